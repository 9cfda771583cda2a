import json

import pytest

from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.story.discovery import find_stories
from tests.plain_story import plain_bible, write_story


class Desk:
    """Runs stories in this process, without Dagster, through the stand-in server."""

    def __init__(self, folder, server):
        self.folder = folder
        self.server = server
        self.home = Home(folder / "home")
        self.model = {"provider": "compatible", "base_url": server.url, "model": "stand-in"}
        self.calls = 0

    def create(self, path, sessions=2, **options):
        bible = plain_bible(sessions, facts=True, **options)
        write_story(self.folder / path, bible)
        return bible

    def move(self, old, new):
        (self.folder / new).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / old).rename(self.folder / new)

    def open(self, path, out="out", **options):
        [source] = find_stories([self.folder / path])
        options = {"members": [source.name], "formats": ["locomo"], "out": str(self.folder / out)} | options
        return StoryPipeline(source, self.home, RunOptions.from_flat(options))

    def run(self, path, **options):
        """Returns the notices."""
        pipeline, before, results = self.open(path, **options), self.server.stats.calls, []
        try:
            with pipeline.running():
                if not pipeline.options.write_only:
                    pipeline.start()
                    list(pipeline.write_sessions())
                    pipeline.gather_corpus()
                    results.append(pipeline.ask_questions())
                results += [pipeline.publish("locomo"), pipeline.publish("card")]
        finally:
            self.calls = self.server.stats.calls - before
        return "\n".join(notice for result in results for notice in result.notices)

    def read(self, name, out="out"):
        return json.loads((self.folder / out / name).read_bytes())

    def sample(self, out="out"):
        return self.read("locomo.json", out)[0]


@pytest.fixture
def desk(tmp_path, model_server):
    return Desk(tmp_path, model_server)
