"""Over random edits and runs, Dagster's own stale status and `loom plan` name the same sessions."""

import copy
import json
import random
import shutil

import pytest
import yaml

from loom_pipeline.cli.main import app
from tests.plain_story import plain_bible, write_story

STAGES = ("brief", "transcript", "analysis", "lint")
STEPS = 9


class Life:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.bible = plain_bible(5, facts=True)
        self.earlier = [copy.deepcopy(self.bible)]
        self.save()

    def save(self):
        write_story(self.folder / "stories/life", self.bible)

    def edit(self, change):
        before = copy.deepcopy(self.bible)
        change(self, self.random.choice(self.bible["events"]))
        self.earlier.append(before)
        self.save()

    def reword(self, event):
        event["detail"] = f"It takes {self.random.randint(2, 99)} tries."

    def move(self, event):
        event["dayOffset"] += 1

    def revalue(self, _):
        event = self.random.choice([each for each in self.bible["events"] if "facts" in each])
        event["facts"][0]["value"] = f"{self.random.randint(500, 999)} euros"

    def insert(self, event):
        number = len(self.earlier)
        added = {
            "id": f"new{number}",
            "dayOffset": event["dayOffset"] + 7,
            "title": f"Edda buys chisel {number}",
        }
        self.bible["events"].append(added)

    def remove(self, _):
        causes = {cause for each in self.bible["events"] for cause in each.get("causedBy", ())}
        spare = [each for each in self.bible["events"] if each["id"] not in causes and "facts" not in each]
        if spare:
            self.bible["events"].remove(self.random.choice(spare))

    def undo(self, _):
        self.bible = copy.deepcopy(self.random.choice(self.earlier))

    def lose_a_file(self, _):
        kind = self.random.choice(["transcripts", "analyses"])
        self.random.choice(
            sorted(self.folder.glob(f"dagster_home/loom/stories/life*/{kind}/*.json"))
        ).unlink()

    def ask_for_a_rewrite(self, _):
        (sample,) = json.loads((self.folder / "datasets/life/locomo.json").read_bytes())
        session = self.random.choice(sample["loom"]["sessions"])
        decision = {"action": "rewrite", "session": session["key"], "version": session["version"]}
        review = yaml.safe_dump({"format_version": 1, "decisions": [decision]})
        (self.folder / "stories/life/review.yaml").write_text(review)

    CHANGES = (reword, move, revalue, insert, remove, undo, undo, lose_a_file, ask_for_a_rewrite)


def not_fresh_in_plan(capsys):
    capsys.readouterr()
    app(["plan", "--story", "stories/life", "--json"], standalone_mode=False)
    (story,) = json.loads(capsys.readouterr().out)["stories"]
    return {each["index"] for each in story["sessions"] if each["status"] != "fresh"}, len(story["sessions"])


def not_fresh_in_dagster(ui, count):
    fresh = ui.having_status("life", "FRESH")
    return {index for index in range(count) if not {f"{stage}[{index}]" for stage in STAGES} <= fresh}


@pytest.mark.parametrize("seed", [1])
def test_dagster_and_the_plan_agree(ui, folder, capsys, monkeypatch, seed):
    monkeypatch.setenv("LOOM_PROVIDER", "draft")
    for name in ("LOOM_BASE_URL", "LOOM_MODEL"):
        monkeypatch.delenv(name)
    shutil.rmtree(folder / "stories/boat")
    life = Life(folder, seed)
    ui.reload()
    assert ui.run_job("life") == "SUCCESS"
    seen, shown = [], 5
    for change in life.random.sample(Life.CHANGES, STEPS):
        life.edit(change)
        stale, count = not_fresh_in_plan(capsys)
        if count != shown:
            ui.reload()
            shown = count
        assert ui.materialize("life/bible", "life/calendar") == "SUCCESS"
        assert not_fresh_in_dagster(ui, count) == stale, change.__name__
        assert ui.metadata("life/calendar")["to write"] == len(stale)
        seen.append(stale)
        if stale and (stages := life.random.choice([(), STAGES[1:2], STAGES])):
            chosen = life.random.choice(sorted(stale))
            assert ui.materialize(*(f"life/{stage}" for stage in stages), partition=chosen) == "SUCCESS"
            assert not_fresh_in_dagster(ui, count) == not_fresh_in_plan(capsys)[0], (change.__name__, stages)
    assert len({frozenset(each) for each in seen}) > 2

    assert ui.run_job("life") == "SUCCESS"
    assert (
        ui.having_status("life", "STALE")
        == not_fresh_in_dagster(ui, shown)
        == not_fresh_in_plan(capsys)[0]
        == set()
    )
