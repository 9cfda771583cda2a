"""The catalogues of a tree's slices: monthly indexes, strands and the timeline."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.previously.slices import Slice

SCHEMA = 1
# Indentation is a third of a catalogue's size, and the kernel's limit on a file is 1,000,000 bytes.
MAX_INDENTED_BYTES = 500_000


def index_files(slices: Sequence[Slice]) -> dict[str, str]:
    """`slices` are in order, and at least one."""
    files = {
        f"episodic/slices/{month.replace('-', '/')}/_index.json": _dump(
            {"month": month, "slices": [_monthly_entry(slice_) for slice_ in members]}
        )
        for month, members in groupby(slices, lambda slice_: slice_.month)
    }
    strands: dict[str, list[str]] = defaultdict(list)
    for slice_ in slices:
        for tag in slice_.tags:
            strands[tag].append(slice_.path)
    unmarked = sum(map(_needs_marking, slices))
    catalogue = {
        "_schema": SCHEMA,
        "updated_at": slices[-1].end,
        "slice_count": len(slices),
        "needs_marking": unmarked,
        "slices": [_timeline_entry(slice_) for slice_ in slices],
    }
    return files | {
        "episodic/strands.json": _dump(strands),
        "episodic/timeline/index.json": _dump(catalogue),
        "episodic/timeline.md": _timeline_page(slices, unmarked),
    }


def _dump(value: object) -> str:
    text = dump_json(value, indent=2)
    return (text if len(text.encode()) <= MAX_INDENTED_BYTES else dump_json(value)) + "\n"


def _needs_marking(slice_: Slice) -> bool:
    return not (slice_.focus or slice_.summary)


def _monthly_entry(slice_: Slice) -> dict[str, object]:
    return {
        "id": slice_.id,
        "focus": slice_.focus,
        "summary": slice_.summary,
        "tags": slice_.tags,
        "status": "closed",
        "start": slice_.start,
        "open_loops": slice_.open_loops,
        "decisions": slice_.decisions,
    }


def _timeline_entry(slice_: Slice) -> dict[str, object]:
    return _monthly_entry(slice_) | {
        "date": slice_.date,
        "end": slice_.end,
        "turn_count": len(slice_.session.turns),
        "tone": slice_.session.analysis.tone,
        "strands": slice_.tags,
        "needs_marking": _needs_marking(slice_),
    }


def _timeline_page(slices: Sequence[Slice], unmarked: int) -> str:
    blocks = [
        "# Timeline",
        f"_Generated: {slices[-1].end}_\n_Slices: {len(slices)}_\n"
        f"_Needs marking: {unmarked}_\n_Schema: {SCHEMA}_",
    ]
    month = None
    for day, members in groupby(reversed(slices), lambda slice_: slice_.date):
        lines = [] if day[:7] == month else [f"## {day[:7]}"]
        month = day[:7]
        blocks.append("\n".join([*lines, f"### {day[5:]}", *map(_timeline_line, members)]))
    return "\n\n".join(blocks) + "\n"


def _timeline_line(slice_: Slice) -> str:
    session = slice_.session
    title = f"**{slice_.id}** {slice_.focus or slice_.summary}".rstrip()
    tags = f" [{','.join(slice_.tags)}]" if slice_.tags else ""
    return f"- {title} · {len(session.turns)}轮 · {session.analysis.tone}{tags}"
