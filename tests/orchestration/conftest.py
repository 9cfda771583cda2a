import warnings

import dagster as dg
import pytest

from tests import small_story
from tests.orchestration.screen import Screen
from tests.plain_story import plain_bible, write_story


class StoryUnderTest:
    """A story named `life`, written through the stand-in server, whose calls are counted there."""

    def __init__(self, loom, server):
        self.loom = loom
        self.server = server
        self.calls = 0

    def create(self, sessions, **options):
        self.bible = plain_bible(sessions, **options)
        self.events = self.bible["events"]
        self.save()

    def save(self):
        write_story(self.loom.folder / "life", self.bible)

    def start(self, *flags, **options):
        return self.loom.start("generate", "--story", "life", "--json", *self.server.flags, *flags, **options)

    def generate(self, *flags, code=0, **options):
        before = self.server.stats.calls
        result = self.start(*flags, **options).wait()
        assert result.code == code, result.err
        self.calls = self.server.stats.calls - before
        return result

    def plan(self, *flags):
        return self.loom("plan", "--story", "life", "--json", *flags).json["stories"][0]["sessions"]

    def unfinished(self, *flags):
        return {each["index"]: each["reason"] for each in self.plan(*flags) if each["status"] != "fresh"}


@pytest.fixture
def story(loom, model_server):
    return StoryUnderTest(loom, model_server)


@pytest.fixture
def folder(loom, monkeypatch, model_server):
    """The working folder, with the three-session story `boat`, and the stand-in as the default model."""
    monkeypatch.chdir(loom.folder)
    for name, value in small_story.model_environment(model_server).items():
        monkeypatch.setenv(name, value)
    small_story.write_story(loom.folder, "boat")
    return loom.folder


@pytest.fixture
def ui(folder):
    warnings.filterwarnings("ignore", category=dg.PreviewWarning)
    with Screen() as screen:
        yield screen
