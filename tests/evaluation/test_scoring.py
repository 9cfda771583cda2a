import json

import pytest

from loom_pipeline.evaluation.f1 import locomo_f1
from loom_pipeline.evaluation.intervals import bootstrap_interval
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.languages import get_language
from tests.model_server import Fault


def asked(sample, language="en", **qa):
    question = {"question": "Which came first: the flood or the roof repair?", "category": 4, "evidence": []}
    (parsed,) = parse_samples([sample | {"qa": [question | qa], "loom": {"language": language}}])
    return parsed, parsed.questions[0]


def write_predictions(loom, *texts):
    rows = [{"sample_id": "edda", "qa_index": index, "prediction": text} for index, text in enumerate(texts)]
    (loom.folder / "p.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("language", "category", "gold", "prediction", "expected"),
    [
        ("en", 4, "40 mg", "20 mg", 0.5),
        ("en", 4, "The running dogs", "a dog runs!", 1),
        ("en", 4, "salt and pepper", "pepper", 2 / 3),
        ("en", 4, "the", "the", 0),
        ("en", 4, "1,000 well-made", "1000 wellmade", 1),
        ("en", 2, 2022, "in 2022", 2 / 3),
        ("en", 1, "kiln, glaze mix, wheel", "wheel, glaze, anvil, tongs", (0 + 2 / 3 + 1) / 3),
        ("en", 3, "Likely no; she hates boats", "likely no", 1),
        ("en", 4, "yes; often", "yes", 2 / 3),
        ("en", 5, "Pim", "That is NOT MENTIONED anywhere", 1),
        ("en", 5, "Pim", "I don't know", 0),
        ("zh", 4, "青石巷书店", "青石巷。", 0.75),
        ("zh", 1, "桂花、腊梅", "腊梅，桂花", 1),
        ("zh", 5, "桂花", "对话中没有提到", 1),
    ],
)
def test_f1_is_the_authors(sample, language, category, gold, prediction, expected):
    _, question = asked(sample, category=category, answer=gold)
    assert locomo_f1(question, prediction, get_language(language).answers) == pytest.approx(expected)


def test_the_interval_matches_the_binomial_one():
    assert bootstrap_interval([1.0, 0.0] * 200) == pytest.approx([0.451, 0.549], abs=0.008)
    assert bootstrap_interval([0.5]) == [0.5, 0.5]


def test_score_reports_missing_stale_and_decoy_answers(loom, dataset):
    write_predictions(loom, "20 mg", "20 June 2024", None, "Pim")
    result = loom("score", dataset, "p.jsonl", "--json")
    report = result.json
    assert report["f1"]["overall"] == 1.5 / 4
    assert report["f1"]["by_category"] == {"1": 0.5, "2": 1, "4": 0, "5": 0}
    assert report["f1"]["by_evidence_age"] == {"0-30 days": 1, "91-365 days": 0.5 / 3}
    assert report["exact"]["by_type"] == {"fact": 0, "unknown": 0, "update": 0, "when": 1}
    assert (report["missing"], report["gave_superseded"]["rate"], report["gave_decoy"]["rate"]) == (1, 1, 1)
    assert "1 of 4 predictions are missing" in result.err
    assert "0.375" in loom("score", dataset, "p.jsonl").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"sample_id": "eda", "qa_index": 0, "prediction": "x"}', "closest is 'edda'"),
        ('{"sample_id": "edda", "qa_index": 4, "prediction": "x"}', "has 4 questions"),
        ('{"sample_id": "edda", "qa_index": 0, "prediction": "other"}', "already has another"),
        ('{"sample_id": "edda", "qa_index": 1, "answer": "x"}', "lacks prediction"),
        ('{"sample_id": "edda", "qa_index": 1, "prediction": ["x"]}', "is a list"),
        ("{oops", "not JSON"),
    ],
)
def test_a_bad_prediction_is_named_with_its_line(loom, dataset, line, message):
    write_predictions(loom, "40 mg")
    with (loom.folder / "p.jsonl").open("a") as file:
        file.write(line)
    error = loom("score", dataset, "p.jsonl", code=2).err
    assert "line 2" in error and message in error


def test_the_judge_is_tested_before_it_is_believed(loom, dataset, model_server):
    write_predictions(loom, "20 mg", "20 June 2024", "Pim")
    assert "needs a model" in loom("score", dataset, "p.jsonl", "--judge", code=2).err
    command = ("score", dataset, "p.jsonl", "--judge", *model_server.flags)
    strict = loom(*command, "--json").json["judge"]
    assert strict["overall"] == 0.5
    assert {kind: (each["count"], each["of"]) for kind, each in strict["error_rates"].items()} == {
        "right": (0, 3), "vague": (0, 3), "stale": (0, 1), "decoy": (0, 1),
    }  # fmt: skip

    model_server.intercept = lambda prompt, text: '{"correct": true}'
    assert "vague accepted 100% (3 of 3)" in loom(*command, "--model", "lenient").out

    model_server.script(Fault(status=400))
    failing = loom(*command, "--model", "shaky", "--concurrency", 1, code=1)
    assert "right answers refused 0% (0 of 2)" in failing.out and "1 call failed" in failing.err


def test_only_a_verdict_that_was_nonsense_is_asked_for_again(loom, dataset, model_server):
    write_predictions(loom, "20 mg", "20 June 2024", "Pim")
    command = ("score", dataset, "p.jsonl", "--judge", "--concurrency", 1, *model_server.flags)
    model_server.script(*["I like turtles."] * 3)
    assert "1 call failed" in loom(*command, code=1).err
    model_server.requests.clear()
    loom(*command)
    assert len(model_server.requests) == 1


def test_without_turns_the_questions_show_the_language():
    qa = {"question": "她养的猫叫什么名字？", "answer": "小花猫", "category": 4, "evidence": []}
    (parsed,) = parse_samples([{"sample_id": "s", "conversation": {}, "qa": [qa]}])
    assert locomo_f1(parsed.questions[0], "小花", parsed.language.answers) == pytest.approx(0.8)
