"""The gate's replay and the fact timeline must agree on every bible that loads, or a sound run would fail."""

import random
from contextlib import suppress

import yaml

from loom_pipeline.checks.recomputation import replay_facts
from loom_pipeline.errors import InputError
from loom_pipeline.story.bible import Bible
from loom_pipeline.story.ledger import Ledger
from loom_pipeline.story.loading import parse_bible

KEYS = ("studio", "bus", "parking", "alarm")
VALUES = ("Zorath", "Quilemp", "Vexinx")


def tangled_bible(seed):
    """Few keys and values, so that rules, lapses, corrections and restatements run into each other."""
    draw = random.Random(seed)
    events = [
        {"id": f"e{day}", "dayOffset": day * 9, "title": f"Thing {day}", "facts": []} for day in range(7)
    ]
    bible = {"persona": {"name": "Ines"}, "startDate": "2025-03-01", "timezone": "UTC", "events": events}
    for event in events:
        for _ in range(3):
            key = draw.choice(KEYS)
            base = draw.choice(KEYS[: KEYS.index(key)] or [None])
            extras = [{}, {}, {"ended": True}, {"change": "corrected"}] if key != "studio" else [{}, {}]
            extras += [{"dependsOn": base}, {"if": {"key": base, "value": draw.choice(VALUES)}}] * bool(base)
            fact = {"key": key, "about": f"Ines's {key}", "value": draw.choice(VALUES), **draw.choice(extras)}
            event["facts"].append(fact)
            if Ledger(Bible(**bible)).timeline.conflicts:
                event["facts"].pop()
    return bible


def test_the_gate_and_the_timeline_agree(seeds=range(60)):
    compared = 0
    for seed in seeds:
        with suppress(InputError):
            bible = parse_bible(yaml.safe_dump(tangled_bible(seed))).bible
            timeline, compared = Ledger(bible).timeline, compared + 1
            for name, key in replay_facts(bible).items():
                replayed = [(v.text, v.event.id, v.is_held, v.is_said, v.is_corrected) for v in key.values]
                spells = [
                    (s.value, s.began_by.event_id, not s.ending, s.is_said, bool(s.corrects))
                    for s in timeline.spells(name)
                ]
                assert replayed == spells or name in timeline.unclear, (seed, name)
    assert compared > len(seeds) / 4
