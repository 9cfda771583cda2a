"""A session is stored under its fingerprint, so a changed one makes every user pay for that session again.

The pins are those of the first release. Mend the code, never a pin.
"""

import json
from pathlib import Path

import pytest

from loom_pipeline.pipeline.choices import StoryFlags
from loom_pipeline.pipeline.freshness import survey_story
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.story import open_story
from loom_pipeline.story.discovery import find_stories

ROOT = Path(__file__).parents[1]
PINS = json.loads((ROOT / "tests" / "released" / "fingerprints.json").read_bytes())
MODEL = {"provider": "compatible", "model": "pinned", "base_url": "http://127.0.0.1:9/v1"}
FLAGS = {
    "draft": {"provider": {"provider": "draft"}},
    "model": {"provider": MODEL},
    "settings": {"provider": MODEL, "settings": {"turns": 14, "seed": 7, "filler": 5, "max_events": 1}},
    "replay": {"provider": MODEL, "replay_url": "http://127.0.0.1:9/v1", "replay_model": "agent"},
}


def fingerprints(story, flags, home):
    [source] = find_stories([ROOT / "stories" / story])
    opened = open_story(source, Home(home), StoryFlags.model_validate(FLAGS[flags]))
    return [state.fingerprint for state in survey_story(opened).states]


@pytest.mark.parametrize(("story", "flags"), [(story, flags) for story in PINS for flags in PINS[story]])
def test_a_shipped_story_keeps_its_released_fingerprints(story, flags, tmp_path):
    assert fingerprints(story, flags, tmp_path) == PINS[story][flags].split()
