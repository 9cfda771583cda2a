"""A small bible, and ways to read changed copies of it."""

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.story.loading import parse_bible

BIBLE = """\
persona:
  name: Yusuf Demir
  summary: A locksmith who takes up chess.
startDate: "2024-09-03"
timezone: America/Los_Angeles
events:
  - id: join-club
    dayOffset: 0
    title: Yusuf joins a chess club
    detail: He loses to a child.
  - id: first-win
    dayOffset: 1200
    title: Yusuf wins a game
    causedBy: [join-club]
"""


def changed(old, new, text=BIBLE):
    assert old in text
    return text.replace(old, new, 1)


def read(text):
    return parse_bible(text).bible


def mistakes_in(text):
    with pytest.raises(InputError) as raised:
        parse_bible(text)
    return [line for line in str(raised.value).splitlines() if line.startswith("story.yaml")]


def assert_one_mistake(text, line, *words):
    (message,) = mistakes_in(text)
    assert message.startswith(f"story.yaml:{line}: "), message
    for word in words:
        assert word in message


def with_events(*events, text=BIBLE):
    """One line for each (day, fact, ...), from line 15. A day may bring other keys: "5, toldOffset: 9"."""
    for number, (day, *facts) in enumerate(events):
        listed = ", ".join(f"{{{fact}}}" for fact in facts)
        text += f"  - {{id: e{number}, title: x, dayOffset: {day}, facts: [{listed}]}}\n"
    return text
