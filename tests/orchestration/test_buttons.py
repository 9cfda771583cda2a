"""What each way to materialize does, judged by the calls that it makes and by what the UI then shows."""

import json
import re
import shutil
from pathlib import Path

import loom_pipeline
from tests.model_server import Fault
from tests.small_story import BIBLE, EDITED, is_screenwriting, misdating, write_story

STAGES = ["boat/brief", "boat/transcript", "boat/analysis", "boat/lint"]
PUBLISHING = ["boat/corpus", "boat/qa", "boat/locomo", "boat/previously", "boat/card"]
GROUP = ["boat/bible", "boat/calendar", *STAGES, *PUBLISHING, "boat/longmemeval"]


def written(server):
    """How many sessions were written since the last look."""
    count = sum(map(is_screenwriting, server.requests))
    server.requests.clear()
    return count


def merged(folder):
    return [sample["sample_id"] for sample in json.loads((folder / "datasets/locomo.json").read_bytes())]


def test_each_stage_runs_alone_and_says_when_its_input_is_missing(ui, model_server):
    for stage in ("lint", "analysis"):
        failure = ui.materialize(f"boat/{stage}", partition=1)
        assert f"{stage} needs its transcript" in failure and "Run again" not in failure
    assert model_server.requests == []

    assert ui.materialize("boat/transcript", partition=1) == "SUCCESS"
    assert "lint needs its analysis" in ui.materialize("boat/lint", partition=1)
    assert [is_screenwriting(prompt) for prompt in model_server.requests] == [True]
    assert [ui.materialized(stage) for stage in STAGES] == [[1], [1], [], []]
    assert ui.check_page("boat/transcript")["succeeded"] == [1]

    assert ui.materialize("boat/analysis", partition=1, force=True) == "SUCCESS"
    assert ui.materialized("boat/lint") == []
    assert ui.materialize("boat/lint", partition=1) == "SUCCESS"
    assert [is_screenwriting(prompt) for prompt in model_server.requests] == [True, False]
    assert ui.materialized("boat/lint") == ui.check_page("boat/lint")["succeeded"] == [1]


def test_the_group_writes_only_the_chosen_partitions_and_then_publishes(ui, folder, model_server):
    assert re.search(r"session 0\b.*not written yet", ui.materialize(*GROUP, partition=(1, 2)))
    assert written(model_server) == 2
    assert ui.run_job("boat") == "SUCCESS"
    assert written(model_server) == 1

    assert ui.materialize(*GROUP, partition=(1, 2), force=True) == "SUCCESS"
    assert written(model_server) == 2
    assert [ui.metadata("boat/transcript", index)["take"] for index in range(3)] == [1, 2, 2]

    before = (folder / "datasets/locomo.json").read_bytes()
    write_story(folder, "boat", BIBLE.replace("bottle green", "signal red"))
    assert ui.materialize(*GROUP, partition=1) == "SUCCESS"
    assert written(model_server) == 1
    assert b"signal red" not in before
    for path in ("boat/locomo.json", "boat/longmemeval.json", "locomo.json"):
        assert b"signal red" in (folder / "datasets" / path).read_bytes()
    assert ui.having_status("boat", "STALE") == ui.having_status("dataset", "STALE") == set()


def test_a_failed_check_shows_on_its_partition_with_the_text(ui, model_server):
    model_server.intercept = misdating("It leans a little.")
    failure = ui.run_job("boat")
    page = ui.check_page("boat/lint")
    assert (page["status"], page["failed"], page["succeeded"]) == ("FAILED", [0], [1, 2])
    assert re.search(r"Turn 3, .*31 February", page["preview"])
    for message in (failure, page["description"].replace("\\", "")):
        assert re.search(r"ession 0\b.*\(number 1\b", message)

    model_server.script()
    assert ui.run_job("boat") == "SUCCESS"
    for asset in ("boat/lint", "boat/transcript"):
        page = ui.check_page(asset)
        assert (page["status"], page["failed"], page["succeeded"]) == ("SUCCEEDED", [], [0, 1, 2])
        assert page["targetMaterialization"]


def test_a_failed_rewrite_fails_its_check_until_the_next_run(ui, model_server):
    assert ui.run_job("boat") == "SUCCESS"
    model_server.intercept = lambda *_: Fault(status=400)
    failure = ui.materialize(*STAGES, partition=2, force=True)
    assert "--" not in failure
    assert ui.check_page("boat/transcript")["failed"] == [2]
    model_server.requests.clear()
    assert ui.run_job("boat") == "SUCCESS"
    assert model_server.requests == []
    assert ui.check_page("boat/transcript")["succeeded"] == [0, 1, 2]


def test_after_an_edit_the_calendar_lists_the_work_and_write_only_calls_no_model(
    ui, folder, loom, model_server
):
    assert ui.run_job("boat", price="1,2") == "SUCCESS"
    assert ui.check_page("boat/corpus")["status"] == "SUCCEEDED"
    write_story(folder, "boat", EDITED)
    model_server.requests.clear()
    assert ui.materialize("boat/bible", "boat/calendar") == "SUCCESS"
    (plan,) = loom("plan", "--story", "stories/boat", "--json").json["stories"]
    shown = ui.metadata("boat/calendar")
    (row,) = shown["stale sessions"].splitlines()[2:]
    partition, number, _, reason, cost = (cell.strip() for cell in row.strip("|").split("|"))
    assert (partition, number, reason) == ("1", "2", plan["sessions"][1]["reason"])
    assert 0 < float(cost.removeprefix("$")) <= shown["estimated cost_usd"]

    assert ui.run_job("boat", write_only=True, out="elsewhere") == "SUCCESS"
    assert model_server.requests == []
    assert (folder / "elsewhere/locomo.json").read_bytes() == (folder / "datasets/locomo.json").read_bytes()
    assert ui.having_status("boat", "STALE") == {"transcript[1]", "corpus"}
    assert "`force: true`" in ui.run_job("boat", write_only=True, force=True)
    assert "writes no session" in ui.materialize(*STAGES, partition=1, write_only=True)

    assert ui.run_job("boat", slice=0) == "SUCCESS"
    page = ui.check_page("boat/corpus")
    assert (page["status"], page["severity"]) == ("FAILED", "WARN")
    assert "partial: it has 2 of 3 sessions" in page["description"]


def test_the_merged_dataset_follows_a_broken_story_and_a_renamed_one(ui, folder):
    for name in ("adrift", "wreck"):
        write_story(folder, name, "persona: [")
    ui.reload()
    assert "adrift" in ui.run_job("all_stories")
    assert merged(folder) == ["boat"]
    assert ui.having_status("dataset", "FRESH") == {"dataset"}

    (folder / "stories/boat").rename(folder / "stories/barge")
    ui.reload()
    assert ui.run_job("barge") == "SUCCESS"
    assert merged(folder) == ["barge"]


def test_one_storys_problem_leaves_the_others_working(ui, folder, loom):
    write_story(folder / "away", "moved")
    loom("generate", "--story", "away/stories/moved")
    shutil.move(folder / "away/stories/moved", folder / "stories")
    twice = write_story(folder, "twice")
    shutil.copy(twice, twice.with_suffix(".yml"))
    ui.reload()
    assert ui.groups() == {"boat", "moved", "twice", "dataset"}
    assert "Keep only one" in ui.node("twice/bible", "description")["description"]
    assert "Keep only one" in ui.run_job("twice")
    assert ui.run_job("moved") == "SUCCESS"


def test_an_error_names_the_config_key_and_no_flag(ui):
    for config, remedy in [
        ({"write_only": True}, "story's job once without `write_only: true`"),
        ({"replay_model": "agent"}, "`replay_url`"),
        ({"slice": 9}, "`slice`"),
        ({"price": "100,0", "max_cost": 0.01}, "`max_cost: 0.01`"),
    ]:
        failure = ui.run_job("boat", **config)
        assert remedy in failure and "launchpad" in failure
        assert not re.search(r"--[a-z]|loom generate|the command", failure)


def test_the_graph_the_launchpad_and_the_pages_show_only_what_is_true_and_public(ui):
    edges = {
        node["assetKey"]["path"][-1]: {key["path"][-1] for key in node["dependencyKeys"]}
        for node in ui.ask("{assetNodes {assetKey {path} dependencyKeys {path}}}")
    }
    assert edges["longmemeval"] == edges["locomo"] == {"qa"}
    assert "lint" in edges["corpus"]

    fields = ui.definitions.resolve_job_def("boat").resource_defs["loom"].config_schema.config_type.fields
    assert {"force", "turns", "max_cost"} < set(fields)
    assert not {"batch", "members", "formats"} & set(fields)

    assert ui.run_job("boat") == "SUCCESS"
    labels = {label for asset in GROUP[:-1] for label in ui.metadata(asset)}
    assert "preview" in labels
    assert not labels & {"record", "state", "notices", "signature", "inputs", "session", "fingerprint"}


def test_dagsters_private_names_stand_in_one_package():
    sources = Path(loom_pipeline.__file__).parent.rglob("*.py")
    users = {path for path in sources if re.search(r'dagster\._|"dagster/', path.read_text(encoding="utf-8"))}
    assert {path.parent.name for path in users} == {"internals"}
