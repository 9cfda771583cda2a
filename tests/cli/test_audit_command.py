import json
import subprocess
import sys

from tests.locomo_samples import plain_sample, question

# Any import of Dagster fails the run.
LAUNCH = "import sys; sys.modules['dagster'] = None; from loom_pipeline.cli.main import main; main()"


def run_audit(tmp_path, data, *flags):
    (tmp_path / "data.json").write_text(json.dumps(data))
    command = [sys.executable, "-X", "utf8", "-c", LAUNCH, "audit", "data.json", *flags]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)


def test_warnings_alone_pass_and_the_files_text_stays_text(tmp_path):
    sample = plain_sample()
    sample["sample_id"] = "[/bold]\x1b[2J:smile:"
    question(sample, "rent")["answer"] = "710 euros"
    result = run_audit(tmp_path, [sample])
    assert result.returncode == 0
    assert "[/bold] [2J:smile: qa[0] D1:1  The answer is “710 euros”" in result.stdout
    assert "0 errors, 1 warning." in result.stdout


def test_errors_exit_1_and_json_has_the_promised_keys(tmp_path):
    sample = plain_sample()
    question(sample, "dog")["evidence"] = ["D1:19"]
    result = run_audit(tmp_path, [sample], "--json")
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert report["stats"]["turns"] == 11
    assert report["findings"] == [
        {
            "sample_id": "potter",
            "code": "evidence-unresolved",
            "severity": "error",
            "qa_index": 1,
            "dia_id": "D1:19",
            "message": "The evidence D1:19 names no turn: session 1 has 5 turns.",
        }
    ]


def test_a_file_that_is_not_locomo_exits_2(tmp_path):
    result = run_audit(tmp_path, [{"sample_id": "a", "qa": []}])
    assert (result.returncode, result.stdout) == (2, "")
    assert "sample [0] has no `conversation`" in result.stderr
