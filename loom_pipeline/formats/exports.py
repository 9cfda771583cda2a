"""The table of export formats. Each one's asset, `--format` value and clash check follow from its row."""

from loom_pipeline.formats import beam, blind, locomo, longmemeval, previously

_ROWS = (locomo.FORMAT, previously.FORMAT, longmemeval.FORMAT, beam.FORMAT, blind.FORMAT)

FORMATS = {each.name: each for each in _ROWS}
DEFAULT_FORMATS = [name for name, each in FORMATS.items() if each.is_default]

# It has a flag of its own, and comes on top of any `--format`.
BLIND = blind.FORMAT.name
_CHOSEN = [name for name in FORMATS if name != BLIND]
# Each value of `--format`, with the formats that it writes.
FORMAT_CHOICES = {name: [name] for name in _CHOSEN} | {"both": DEFAULT_FORMATS, "all": _CHOSEN}
