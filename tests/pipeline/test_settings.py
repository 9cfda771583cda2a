"""A setting is declared once. These add some to a copy of Loom, as a developer would, and use them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter, ValidationError

import loom_pipeline
from loom_pipeline.story.settings import Count, Names, Settings
from tests.plain_story import plain_bible, write_story

ADDED = """
    kinds: Annotated[Names | None, Flag("A,B")] = Field(default=None, description="Kinds.")
    size: Annotated[Count | None, Flag("N")] = Field(default=None, ge=10, description="Size.")
    loud: bool = Field(default=False, description="Loud.")
    source: Annotated[FilePath | None, Flag("FILE", in_bible=False)] = Field(default=None, description="F.")
"""
USE = """
import json
from loom_pipeline.cli.main import app
from loom_pipeline.errors import InputError
from loom_pipeline.story.json_schema import build_schema
from loom_pipeline.story.settings import Settings

def loom(*arguments):
    try:
        app([*arguments, "--qa", "0"], standalone_mode=False)
    except InputError as error:
        return str(error)
    return json.load(open("out/dataset.json"))["settings"]

print(json.dumps({
    "default": Settings().model_dump(),
    "flagged": loom("generate", "--story", "life", "--size", "1.5k", "--no-loud", "--source", "my.jsonl"),
    "remembered": loom("generate", "--story", "life"),
    "bad flag": loom("plan", "--story", "life", "--size", "lots"),
    "bad bible": loom("plan", "--story", "bad"),
    "schema": sorted(build_schema()["definitions"]["SettingChoices"]["properties"]),
}))
"""


def test_one_new_field_gives_a_bible_key_a_flag_and_a_remembered_value(tmp_path):
    shutil.copytree(Path(loom_pipeline.__file__).parent, tmp_path / "loom_pipeline")
    module = tmp_path / "loom_pipeline/story/settings.py"
    head = "class Settings(SettingValues):"
    module.write_text(module.read_text(encoding="utf-8").replace(head, head + ADDED), encoding="utf-8")
    write_story(
        tmp_path / "life", plain_bible(1) | {"settings": {"kinds": "a, b", "loud": "yes", "size": "2M"}}
    )
    write_story(tmp_path / "bad", plain_bible(1) | {"settings": {"size": 3, "source": "x", "kinds": [","]}})
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout.splitlines()[-1])

    assert seen["default"] == Settings().model_dump()
    expected = seen["default"] | {"qa": 0, "kinds": ["a", "b"], "size": 1500, "source": "my.jsonl"}
    assert seen["flagged"] == seen["remembered"] == expected
    assert seen["bad flag"] == "--size is lots. Write a whole number, such as 50000, 200k or 1.5M."
    for mistake in ("3 is too small", "Unknown key 'source'", "Give one name or more"):
        assert mistake in seen["bad bible"]
    assert {"kinds", "size", "loud"} <= set(seen["schema"]) and "source" not in seen["schema"]


def test_the_defaults_dump_as_in_the_first_release():
    released = {
        "turns": 10,
        "gap_days": 14,
        "max_events": 3,
        "seed": 42,
        "qa": None,
        "window": 1,
        "filler": 0,
    }
    assert Settings().model_dump() == released


@pytest.mark.parametrize(
    "typed", ["200k", "200K", " 200 k", "0.2M", "200,000", "200_000", "２００ｋ", 200_000]
)
def test_a_count_is_read_as_people_type_it(typed):
    assert TypeAdapter(Count).validate_python(typed) == 200_000


@pytest.mark.parametrize("typed", ["", "k", "-5", "1,5M", "200.000", "1.0001k", "1e6", "2G"])
def test_a_count_without_one_reading_is_refused(typed):
    with pytest.raises(ValidationError, match="whole number"):
        TypeAdapter(Count).validate_python(typed)


@pytest.mark.parametrize("typed", ["a,b", "A, b,", "a b", "a，b", ["a", "b", "a"], ["a,b"]])
def test_names_are_read_as_people_type_them(typed):
    assert TypeAdapter(Names).validate_python(typed) == ("a", "b")
