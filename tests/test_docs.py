"""The manual's commands run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import loom_pipeline

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need a browser or a cluster, and the system tests run them.
LEFT_TO_SYSTEM_TESTS = ("loom dev", "loom apply")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if line.startswith("loom ") and not line.startswith(LEFT_TO_SYSTEM_TESTS)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_examples_run(loom, model_server, page):
    for shipped in ("stories", "benchmarks"):
        shutil.copytree(ROOT / shipped, loom.folder / shipped)
    (loom.folder / "my_memory.py").write_text("".join(blocks(page, "python")))
    if "out/locomo.json" in commands(page)[0]:
        loom("generate", "--story", "stories/example")
    for command in commands(page):
        loom(*shlex.split(command.replace("http://127.0.0.1:8080/v1", model_server.url), comments=True)[1:])
    for line in blocks(page, "json") if page.name == "evaluation.md" else ():
        (loom.folder / "predictions.jsonl").write_text(line)
        assert loom("score", "out/locomo.json", "predictions.jsonl", "--json").json["exact"]["overall"] > 0


def test_the_concepts_page_quotes_what_its_bible_gives(loom):
    page = ROOT / "docs/concepts.md"
    (loom.folder / "ines.yaml").write_text("".join(blocks(page, "yaml")))
    loom("generate", "--story", "ines.yaml")
    (update,) = [qa for qa in loom.read("out/locomo.json")[0]["qa"] if qa["type"] == "update"]
    (row,) = [line for line in page.read_text(encoding="utf-8").splitlines() if update["question"] in line]
    assert f"| {update['answer']} |" in row
    assert re.findall(r"D\d+:\d+", row) == update["evidence"]


def test_the_python_example_runs(loom, monkeypatch):
    loom("generate", "--story", ROOT / "stories/example")
    monkeypatch.chdir(loom.folder)
    exec("".join(blocks(ROOT / "docs/python.md", "python")), {"__name__": "example"})
    assert (loom.folder / "mine.html").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}, (
                target
            )


def test_the_public_api_is_documented():
    promised = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")
    assert [name for name in loom_pipeline.__all__ if f"`{name}`" not in promised] == []


def test_commands_that_need_no_pipeline_never_import_dagster(tmp_path):
    conversation = {"speaker_a": "A", "speaker_b": "B", "session_1_date_time": "1:04 pm on 8 May, 2023"}
    conversation["session_1"] = [
        {"speaker": who, "dia_id": f"D1:{n}", "text": who} for n, who in ((1, "A"), (2, "B"))
    ]
    qa = [{"question": "Who?", "answer": "A", "category": 4, "evidence": ["D1:1"]}]
    (tmp_path / "d.json").write_text(json.dumps([{"sample_id": "s", "conversation": conversation, "qa": qa}]))
    (tmp_path / "p.jsonl").write_text('{"sample_id": "s", "qa_index": 0, "prediction": "A"}')
    for arguments in (
        "--help",
        "generate --help",
        "audit d.json",
        "score d.json p.jsonl",
        "review d.json --out r.html",
    ):
        command = [sys.executable, "-X", "importtime", "-m", "loom_pipeline", *arguments.split()]
        imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
        assert "typer" in imports and "dagster" not in imports, arguments
