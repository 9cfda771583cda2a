"""The stories, the editor schema and the reference page agree with the models."""

import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from loom_pipeline.story.json_schema import SCHEMA_PATH, build_schema
from loom_pipeline.story.loading import load_bible, parse_bible
from loom_pipeline.story.settings import resolve_settings
from loom_pipeline.timeline.plan import plan_story
from tests.story.bible_texts import BIBLE, changed

ROOT = Path(__file__).parents[2]
SESSIONS = {"example": 8, "ferry-mate": 36, "two-friends": 6, "bookshop-zh": 6, "night-baker": 16}
SCHEMA = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
DESCRIBED_KEYS = [
    entry for part in (SCHEMA, *SCHEMA["definitions"].values()) for entry in part["properties"].items()
]


def load(name):
    return load_bible(ROOT / "stories" / name / "story.yaml")


@pytest.mark.parametrize("name", SESSIONS)
def test_a_story_has_its_sessions_and_none_is_overloaded(name):
    loaded = load(name)
    plan = plan_story(name, loaded.bible, resolve_settings(loaded.bible.settings))
    assert loaded.warnings == ()
    assert len(plan.briefs) == SESSIONS[name]
    for brief in plan.briefs:
        assert sum(1 + len(event.facts) for event in brief.foreground) <= brief.turn_count / 4, brief.key


@pytest.mark.parametrize("name", SESSIONS)
def test_no_event_text_gives_a_value_away(name):
    bible = load(name).bible
    facts = [fact for event in bible.events for fact in event.facts]
    texts = [text for event in bible.events for text in (event.title, event.detail, event.label, event.photo)]
    texts += [text for fact in facts for text in (fact.about, fact.question)]
    prose = " ".join(filter(None, [bible.persona.summary, *texts])).casefold()
    # A chain's link names its person.
    names = {name for person in bible.people for name in (person.name, *person.aliases)}
    values = {said for fact in facts for said in (fact.value, *fact.aliases)} - names - {""}
    assert [said for said in values if said.casefold() in prose] == []


@pytest.mark.parametrize("name", SESSIONS)
def test_an_editor_finds_the_schema_and_accepts_the_story(name):
    text = load(name).text
    link = re.match(r"# yaml-language-server: \$schema=(.+)", text)[1]
    assert (ROOT / "stories" / name / link).read_bytes() == SCHEMA_PATH.read_bytes()
    Draft7Validator(SCHEMA).validate(yaml.safe_load(text))


def test_the_schema_is_in_step_with_the_models():
    assert build_schema() == SCHEMA, "Run: python -m loom_pipeline.story.json_schema"
    Draft7Validator.check_schema(SCHEMA)
    assert [key for key, entry in DESCRIBED_KEYS if not entry.get("description")] == []


@pytest.mark.parametrize(("old", "new"), [("detail", "detial"), ("1200", "-1"), ("first-win", "'{win}'")])
def test_the_schema_refuses_mistakes(old, new):
    assert Draft7Validator(SCHEMA).is_valid(yaml.safe_load(BIBLE))
    assert not Draft7Validator(SCHEMA).is_valid(yaml.safe_load(changed(old, new)))


def test_the_reference_names_every_key_and_its_examples_make_one_valid_bible():
    page = (ROOT / "docs" / "bible.md").read_text(encoding="utf-8")
    assert [key for key, _ in DESCRIBED_KEYS if not re.search(rf"[`.]{key}`", page)] == []
    loaded = parse_bible("".join(re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)))
    assert loaded.warnings == ()
    assert loaded.bible.direction
