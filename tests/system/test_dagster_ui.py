"""The Dagster UI as a user meets it. One `loom dev` serves all, and each test has a story of its own."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from loom_pipeline.formats.exports import DEFAULT_FORMATS, FORMATS
from loom_pipeline.pipeline.home import dagster_prefix
from tests.model_server import ModelServer
from tests.small_story import BIBLE, EDITED, is_screenwriting, misdating, model_environment, write_story
from tests.system.browser import browser, page  # noqa: F401
from tests.system.dagster_server import PROGRAMS, serving

pytestmark = pytest.mark.system

STORIES = ["运河-boat", "whole-group", "flagged", "edited", "backfilled", "gated", "capped"]
STAGES = ["brief", "transcript", "analysis", "lint"]
OTHER_FORMATS = FORMATS.keys() - DEFAULT_FORMATS


@pytest.fixture(scope="module")
def server():
    with ModelServer().in_background() as running:
        yield running


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("project")
    for name in STORIES:
        write_story(made, name)
    write_story(made, "broken", BIBLE.replace("Europe/London", "Europe/Narnia"))
    return made


@pytest.fixture(scope="module")
def ui(folder, server):
    settings = model_environment(server) | {"LOOM_OUT": "published", "LOOM_MAX_COST": "0.5"}
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    write_story(folder / "away", "moved")
    loom(folder, "generate", "../away/stories/moved")
    with serving(["loom", "dev"], folder, {}) as running:
        yield running


@pytest.fixture(autouse=True)
def fresh_server(server):
    server.requests.clear()
    server.script()


def loom(folder, command, story, *flags):
    arguments = [PROGRAMS / "loom", command, "--story", f"stories/{story}", "--json", *flags]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_each_story_has_a_group_and_a_broken_bible_shows_its_error(ui, page):  # noqa: F811
    assert ui.groups() == {*map(dagster_prefix, STORIES), "broken", "moved", "dataset"}
    page.goto(f"{ui.url}/assets/broken/bible")
    page.get_by_text("Europe/Narnia").first.wait_for()
    assert ui.ask("{shouldShowNux}") is False
    assert page.get_by_role("dialog").count() == 0
    assert page.blocked == []
    assert "Europe/Narnia" in ui.run_job("broken")


def test_the_button_on_a_storys_job_writes_its_files_without_a_dialog(ui, folder, page):  # noqa: F811
    story = dagster_prefix("运河-boat")
    page.goto(f"{ui.url}/locations/loom/jobs/{story}")
    with page.expect_response(re.compile("LaunchPipelineExecution"), timeout=90_000):
        page.get_by_role("button", name="Materialize all").click()
    (run,) = [run for run in ui.runs() if run["jobName"] == story]
    assert ui.ending(run["id"]) == "SUCCESS"

    out = folder / "published"
    for path in (out / "locomo.json", out / "运河-boat" / "locomo.json"):
        assert "运河-boat" in [sample["sample_id"] for sample in json.loads(path.read_bytes())]
    assert (out / "manifest.json").exists()
    assert ui.metadata(f"{story}/locomo")["path"] == str(out / "运河-boat" / "locomo.json")
    assert "运河-boat" in ui.node(f"{story}/bible", "description")["description"]
    assert ui.having_status(story, "STALE") == set()
    assert ui.having_status(story, "MISSING") == OTHER_FORMATS

    page.goto(f"{ui.url}/assets/{story}/transcript?view=partitions&partition=1")
    page.get_by_text("Show Markdown").click()
    page.get_by_role("dialog").get_by_text("bottle green").first.wait_for()


def test_the_ui_and_the_command_agree_whatever_the_flags(ui, folder, server):
    flags = ["--turns", "6", "--gap-days", "50", "--max-events", "2", "--price", "1,2"]
    loom(folder, "generate", "flagged", *flags, *server.flags[:-1], "other-model")
    assert {"jobName": "flagged", "status": "SUCCESS"}.items() <= ui.runs()[0].items()
    ui.reload()
    assert ui.node("flagged/transcript", "partitionKeys")["partitionKeys"] == ["0", "1"]
    assert ui.having_status("flagged", "STALE") == set()
    assert ui.having_status("flagged", "MISSING") == OTHER_FORMATS
    assert ui.having_status("dataset", "STALE") == set()

    shown = ui.metadata("flagged/transcript", 0)
    assert shown["writer"] == "other-model"
    assert "**Maren Holt:**" in shown["preview"]
    assert shown["cost_usd"] == pytest.approx((shown["input_tokens"] + 2 * shown["output_tokens"]) / 1e6)
    assert shown["cost_usd"] > 0
    assert Path(shown["path"]).is_file()

    server.requests.clear()
    assert ui.run_job("flagged") == "SUCCESS"
    assert server.requests == []
    from_ui, from_command = folder / "published/flagged/locomo.json", folder / "out/locomo.json"
    assert from_ui.read_bytes() == from_command.read_bytes()


def test_exactly_the_edited_session_is_stale_until_the_edit_is_undone(ui, folder, server):
    loom(folder, "generate", "edited")
    server.requests.clear()

    write_story(folder, "edited", EDITED)
    assert ui.materialize("edited/bible", "edited/calendar") == "SUCCESS"
    assert ui.having_status("edited", "STALE") == {"transcript[1]", "corpus"}
    assert "session 1" in ui.materialize("edited/locomo")
    assert not (folder / "published/edited").exists()

    write_story(folder, "edited", BIBLE)
    assert ui.materialize("edited/bible", "edited/calendar") == "SUCCESS"
    assert ui.having_status("edited", "STALE") == set()
    assert server.requests == []


def test_one_partition_is_rewritten_only_when_stale(ui, folder, server):
    assets = [f"backfilled/{stage}" for stage in STAGES]
    loom(folder, "generate", "backfilled")
    server.requests.clear()
    assert ui.materialize(*assets, partition=1) == "SUCCESS"
    assert server.requests == []
    assert ui.having_status("backfilled", "STALE") == set()

    write_story(folder, "backfilled", EDITED.replace("It leans a little.", "It smells of diesel."))
    assert ui.materialize(*assets, partition=1) == "SUCCESS"
    assert len(server.requests) == 2
    assert "A heron watches." in server.requests[0].user_text
    (planned,) = loom(folder, "plan", "backfilled")["stories"]
    assert [session["status"] for session in planned["sessions"]] == ["stale", "fresh", "fresh"]


def test_a_failed_gate_names_session_and_turn_and_stops_the_writers(ui, folder, server, page):  # noqa: F811
    server.intercept = misdating("The weather holds.")
    assert "session 1" in ui.run_job("gated")
    status, description = ui.check("gated/lint", "temporal", 1)
    assert status == "FAILED"
    assert re.match(r"Session 1 .*number 2.*, turn 3: (?!Turn).*31 February", description)
    assert [ui.check("gated/lint", "temporal", index)[0] for index in (0, 2)] == ["SUCCEEDED"] * 2
    assert "session 1" in ui.materialize("gated/locomo")
    assert not (folder / "published/gated").exists()

    server.script()
    server.requests.clear()
    page.goto(f"{ui.url}/assets/gated/lint?view=checks")
    page.get_by_text("Failed", exact=True).first.wait_for()
    page.get_by_text("preview", exact=True).wait_for()
    with page.expect_response(re.compile("LaunchPipelineExecution")):
        page.get_by_role("button", name="Execute all").click()
    assert ui.ending(ui.runs()[0]["id"]) == "SUCCESS"
    assert ui.check("gated/lint", "temporal", 1) == (status, description)
    assert server.requests == []

    assert loom(folder, "generate", "gated")["sessions"]["written"] == 1
    assert ui.check("gated/lint", "temporal", 1)[0] == "SUCCEEDED"
    assert ui.having_status("gated", "STALE") == set()


def test_a_run_stops_at_the_cap_of_the_environment(ui, folder, server):
    before = server.stats.input_tokens
    assert re.search(r"Stopped at .*0\.5", ui.run_job("capped", price="100,0"))
    assert 0 < (server.stats.input_tokens - before) * 100 / 1e6 <= 0.5
    assert not (folder / "published/capped").exists()


def test_a_reload_finds_a_moved_story_and_output_goes_beside_the_start(ui, folder):
    shutil.move(folder / "away/stories/moved", folder / "stories")
    shutil.copy(folder / "stories/capped/story.yaml", folder / "stories/capped/story.yml")
    ui.reload()
    assert "Keep only one" in ui.node("capped/bible", "description")["description"]
    assert ui.run_job("moved", out="my-output") == "SUCCESS"
    assert (folder / "my-output/moved/locomo.json").exists()


def test_a_second_ui_on_the_same_port_says_what_to_do(ui, folder):
    arguments = [PROGRAMS / "loom", "dev", "--port", ui.url.rpartition(":")[2]]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "Choose another with --port" in done.stderr


def test_materialize_all_on_a_group_rewrites_the_chosen_sessions_once_and_publishes(ui, folder, server, page):  # noqa: F811
    story = dagster_prefix("whole-group")
    loom(folder, "generate", "whole-group")
    server.requests.clear()
    page.goto(f"{ui.url}/locations/loom/asset-groups/{story}")
    page.get_by_role("button", name="Materialize all").click()
    page.get_by_role("dialog").get_by_role("button", name="All", exact=True).click()

    def choose(route):
        """As if typed into the dialog's partition and config fields."""
        body = route.request.post_data_json
        config = {"resources": {"loom": {"config": {"force": True}}}}
        body["variables"]["backfillParams"] |= {"partitionNames": ["1", "2"], "runConfigData": config}
        route.continue_(post_data=json.dumps(body))

    page.route(re.compile("LaunchPartitionBackfill"), choose)
    with page.expect_response(re.compile("LaunchPartitionBackfill")) as launched:
        page.get_by_role("button", name="Launch").click()
    backfill = launched.value.json()["data"]["launchPartitionBackfill"]["backfillId"]
    page.close()
    assert ui.backfill_ending(backfill) == "COMPLETED_SUCCESS"
    assert sum(map(is_screenwriting, server.requests)) == 2
    assert [ui.metadata(f"{story}/transcript", index)["take"] for index in range(3)] == [1, 2, 2]
    assert (folder / "published/whole-group/longmemeval.json").exists()
    assert "whole-group" in [
        each["sample_id"] for each in json.loads((folder / "published/locomo.json").read_bytes())
    ]
    assert ui.having_status(story, "STALE") | ui.having_status(story, "MISSING") == set()
