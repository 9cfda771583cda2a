"""Loom with the real programs around it: llama.cpp, mem0, `datasets`, and pip."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.plain_story import plain_bible, write_story

pytestmark = pytest.mark.system
ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "stories/example"


def test_a_tiny_model_gives_valid_output_or_fails_its_gates_cleanly(loom, llama_server):
    write_story(loom.folder / "life", plain_bible(2))
    running = loom.start("generate", "--story", "life", "--turns", 2, "--json", *llama_server.flags)
    result = running.wait(seconds=2400)
    assert result.json["calls"] >= 2
    assert "HTTP" not in result.err and "unexpectedly" not in result.err
    if result.code == 0:
        loom("audit", "out/locomo.json")
    else:
        assert (result.code, "sessions failed" in result.err) == (1, True), result.err
        assert not (loom.folder / "out").exists()


def test_mem0_retrieves_from_a_local_store(loom):
    loom("generate", "--story", EXAMPLE)
    report = loom("eval", "out/locomo.json", "--system", "mem0", "--json", env={"HF_HUB_OFFLINE": "1"}).json
    # Ten of 128 turns drawn at random would give 0.08.
    assert report["recall"]["overall"] > 0.4


def test_the_output_loads_with_datasets(loom):
    loom("generate", "--story", EXAMPLE)
    script = (
        "from datasets import load_dataset as l; print(*(len(l('out', n)['train']) for n in (None, 'turns')))"
    )
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_HOME": str(loom.folder / "cache")}
    sizes = subprocess.check_output([sys.executable, "-c", script], cwd=loom.folder, env=os.environ | offline)
    assert list(map(int, sizes.split())) == [loom.read("out/dataset.json")["questions"], 128]


def test_the_wheel_works_outside_the_checkout(tmp_path):
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--target",
        tmp_path / "site",
        ROOT,
    ]
    subprocess.run(install, check=True)

    def run(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=env, text=True)

    assert run("-c", "import loom_pipeline; print(loom_pipeline.__file__)").startswith(str(tmp_path))
    run("site/bin/loom", "new", "A nurse learns the cello", "--out", "story")
    assert (
        json.loads(run("site/bin/loom", "generate", "--story", "story", "--json").splitlines()[-1])["calls"]
        == 0
    )
    assert (tmp_path / "out/review.html").exists()
