import json

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from loom_pipeline.cli.apply import apply
from loom_pipeline.errors import InputError
from loom_pipeline.review.decisions import STOCK_NOTE, load_review, parse_review
from loom_pipeline.review.entries import Rewrite
from loom_pipeline.review.review_file import with_decisions
from tests.plain_story import plain_bible, write_story

HEAD = "format_version: 1\ndecisions:\n"
REJECT = {"action": "reject", "id": "q1", "qa_index": 3, "decided": "2025-01-01T10:00:00Z"}
ACCEPT = {"action": "accept", "id": "q1", "decided": "2025-01-02T10:00:00Z"}


def run_apply(folder, story, content):
    path = folder / "decisions.json"
    path.write_text(json.dumps(content))
    app = typer.Typer()
    app.command()(apply)
    return CliRunner().invoke(app, [str(path), "--story", str(story)], catch_exceptions=False)


def download(loom=True, **decisions):
    samples = [{"sample_id": name, "loom": loom, "decisions": made} for name, made in decisions.items()]
    return {"format": "loom-review-decisions", "format_version": 1, "samples": samples}


@pytest.fixture
def stories(tmp_path):
    for name in ("ines", "rui"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "story.yaml").write_text("")
    return tmp_path


def test_a_missing_or_blank_file_is_an_empty_review(tmp_path):
    assert (load_review(tmp_path / "review.yaml").text, parse_review("# none yet\n").decisions) == ("", ())


@pytest.mark.parametrize("typed", ["no", "007", "7:30", "2025-03-04", "1.50", "null", "~", "1e3"])
def test_yaml_types_do_not_change_text(typed):
    (verdict,) = parse_review(f"{HEAD}- action: correct\n  id: q\n  answer: {typed}\n").decisions
    assert verdict.answer == typed


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from(" \n\r\x00\x85\xa0\u2028\ufeff#:'\"-\\")))
def test_any_text_is_stored_exactly(note):
    request = Rewrite(action="rewrite", session="a", version="0123", note=note)
    text = with_decisions("", (), [request])
    assert parse_review(text).decisions == (request,)
    assert "laid it out anew" not in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(tmp_path, encoding):
    text = f"{HEAD}- {{action: rewrite, session: é, version: v}}\n".replace("\n", "\r\n")
    (tmp_path / "review.yaml").write_bytes(text.encode(encoding))
    review = load_review(tmp_path / "review.yaml")
    assert (review.rewrite_note("é", "v"), review.rewrite_note("é", "w")) == (STOCK_NOTE, None)
    assert review.touches("é") and not review.touches("e")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("format_version: 2\n", ":1: format_version: A newer Loom"),
        ("persona: x\n", ":1: format_version: A review holds"),
        ("- 1\n", ":1: This is not a review"),
        (f"{HEAD}  a: b\n", ":3: decisions: It must be a list"),
        (f"{HEAD}- action: drop\n", ":3: action: It must be one of accept"),
        (f"{HEAD}- action: reject\n", ":3: id: It is missing"),
        (f"{HEAD}- action: correct\n  id: q\n  anwser: x\n", ":5: anwser: .* Did you mean 'answer'"),
        (f"{HEAD}- action: accept\n  id: q\n  answer: x\n", ":3: .* needs `action: correct`"),
        (f"{HEAD}- action: accept\n  id: q\n  action: reject\n", ":5: 'action' is given twice"),
        (f"{HEAD}- {{action: edit, session: a, version: v, was: a, text: b,\n   turn: 0}}\n", ":4: turn: "),
        (f"{HEAD}- action: accept\n  id: a: b\n", ":4: id: This is not valid YAML"),
    ],
)
def test_a_mistake_is_located(text, expected):
    with pytest.raises(InputError, match=f"review.yaml{expected}"):
        parse_review(text)


def test_applying_again_changes_nothing_even_after_a_later_decision(stories):
    path = stories / "ines" / "review.yaml"
    first = run_apply(stories, path.parent, download(ines=[REJECT]))
    assert "stored 1 question rejected" in first.stdout and "loom generate --story" in first.stdout
    run_apply(stories, path.parent, download(ines=[ACCEPT]))
    before = path.read_bytes()
    assert "nothing new" in run_apply(stories, path.parent, download(ines=[REJECT])).stdout
    assert path.read_bytes() == before
    assert [each.action for each in load_review(path).decisions] == ["reject", "accept"]
    assert sorted(child.name for child in path.parent.iterdir()) == ["review.yaml", "story.yaml"]


@pytest.mark.parametrize(
    "existing",
    [
        f"{HEAD}  - action: accept  # keep me\n    id: q0",
        "decisions: [{action: accept, id: q0}]  # keep me\nformat_version: 1\n",
    ],
)
def test_a_persons_decisions_and_comments_are_kept(stories, existing):
    path = stories / "ines" / "review.yaml"
    path.write_text(existing)
    run_apply(stories, path.parent, download(ines=[REJECT]))
    assert [each.id for each in load_review(path).decisions] == ["q0", "q1"]
    assert "# keep me" in path.read_text()


def test_apply_names_the_decisions_that_are_outdated_already(loom):
    write_story(loom.folder / "ines", plain_bible(3))
    loom("generate", "--story", "ines")
    (sample,) = loom.read("out/locomo.json")
    first, second, third = (
        {"action": "accept", "id": qa["id"], "was": {"question": qa["question"], "answer": qa["answer"]}}
        for qa in [qa for qa in sample["qa"] if "answer" in qa][:3]
    )
    key, version = (sample["loom"]["sessions"][0][name] for name in ("key", "version"))
    turn = sample["conversation"]["session_1"][-1]["text"]
    edit = {"action": "edit", "session": key, "turn": len(sample["conversation"]["session_1"]), "was": turn}
    current = [first | {"sessions": {key: version}}, edit | {"version": version, "text": "Bye now."}]
    outdated = [
        second | {"sessions": {key: "older"}},
        third | {"was": {"question": "What was it?", "answer": "That"}},
        REJECT,
        edit | {"version": "older", "text": "Bye.", "turn": 1},
        {"action": "rewrite", "session": key, "version": "older"},
    ]

    def notes(result):
        return sorted(line for line in result.err.splitlines() if "is outdated" in line)

    (loom.folder / "d.json").write_text(json.dumps(download(ines=current + outdated)))
    applied = loom("apply", "d.json", "--story", "ines")
    assert "Already outdated: 5 of these" in applied.out
    assert notes(applied) == notes(loom("generate", "--story", "ines"))


def test_each_story_gets_its_own_decisions(stories):
    result = run_apply(stories, stories, download(ines=[REJECT], rui=[ACCEPT], ana=[REJECT]))
    stored = [load_review(stories / name / "review.yaml").decisions for name in ("ines", "rui")]
    assert [[each.action for each in made] for made in stored] == [["reject"], ["accept"]]
    assert "'ana' were not stored" in result.stderr


def test_one_broken_review_stops_all_from_changing(stories):
    (stories / "rui" / "review.yaml").write_text("decisions: [")
    with pytest.raises(InputError, match=r"rui.review\.yaml:1"):
        run_apply(stories, stories, download(ines=[REJECT], rui=[ACCEPT]))
    assert not (stories / "ines" / "review.yaml").exists()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (download(rui=[REJECT]), "decisions on 'rui', but --story gives 'ines'"),
        (download(loom=False, ines=[REJECT]), "which Loom did not write"),
        ([{"sample_id": "ines"}], "does not hold review decisions"),
        (download() | {"format_version": 2}, "newer Loom"),
        (download() | {"samples": [1]}, "is damaged"),
        (download(ines=[REJECT, {"action": "reject"}]), r"decisions\[1\].id: It is missing"),
        (download(ines=[{"action": "correct", "id": "q", "answer": "\ud800"}]), "answer: .*surrogate"),
    ],
)
def test_other_files_are_refused(stories, content, expected):
    with pytest.raises(InputError, match=expected):
        run_apply(stories, stories / "ines", content)
    assert not (stories / "ines" / "review.yaml").exists()
