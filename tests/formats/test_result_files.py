"""Harnesses' result files, and the ways in which a row finds its question."""

import json

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.predictions import join_predictions, read_predictions
from loom_pipeline.formats.locomo_reader import parse_samples
from tests.locomo_samples import plain_sample, question


def dataset():
    """Two samples that ask the same things, with category 5 first."""
    raw = plain_sample()
    qa = [question(raw, name) for name in ("deposit", "rent", "dog")]
    return [
        raw | {"sample_id": name, "qa": [entry | {"id": f"{name}/{n}"} for n, entry in enumerate(qa)]}
        for name in ("conv-1", "conv-0")
    ]


SAMPLES = parse_samples(dataset())
# Each answerable question's sample position, sample name, index, text, and the system's answer.
ASKED = [
    (position, sample.sample_id, each.index, each.question, f"said {position}{each.index}")
    for position, sample in enumerate(SAMPLES)
    for each in sample.questions[1:]
]
RIGHT = {(name, index): said for _, name, index, _, said in ASKED}


def grouped(key, row):
    return {key.format(at): [row(text, said) for i, _, _, text, said in ASKED if i == at] for at in (0, 1)}


def authors():
    samples = dataset()
    for position, _, index, _, said in ASKED:
        samples[position]["qa"][index] |= {"gpt-4_prediction": said, "gpt-4_f1": 0.5}
    return samples


LAYOUTS = {
    "authors": authors(),
    "mem0": grouped("{}", lambda text, said: {"question": text, "answer": "gold", "response": said}),
    "zep": grouped(
        "locomo_exp_user_{}", lambda text, said: {"question": text, "answer": said, "golden_answer": "x"}
    ),
    "memory-benchmarks": {
        "metadata": {"cutoffs": [10, 200]},
        "evaluations": [
            {
                "question_id": f"conv{position}_q{index}",
                "cutoff_results": {
                    "top_200": {"generated_answer": said},
                    "top_50": {"generated_answer": "x"},
                },
            }
            for position, _, index, _, said in ASKED
        ],
    },
    "vectorize": {"results": [{"query_id": f"{name}_q{j}", "answer": said} for _, name, j, _, said in ASKED]},
    "memorybench": {
        "evaluations": [{"questionId": f"{name}-q{j}", "hypothesis": said} for _, name, j, _, said in ASKED]
    },
    "by id": [{"id": f"{name}/{j}", "qa_index": 0, "prediction": said} for _, name, j, _, said in ASKED],
    "by text": [
        {"sample_id": name, "question": text.upper(), "prediction": said} for _, name, _, text, said in ASKED
    ],
    "numbered samples, beside settings": {
        "models": ["small", "large"],
        "individual_results": [
            {"sample_id": position, "question": text, "prediction": said}
            for position, _, _, text, said in ASKED
        ],
    },
    "wrapped": {"meta": {}, "results": grouped("{}", lambda text, said: {"query": text, "response": said})},
    "other names": [
        {"conversation_id": name, "question": text, "model_answer": said} for _, name, _, text, said in ASKED
    ],
    "a system's own conversations": [
        {"id": f"{name}/{j}", "conversation_id": "thread", "prediction": said}
        for _, name, j, _, said in ASKED
    ],
    "answers by id": {f"{name}/{j}": said for _, name, j, _, said in ASKED},
    "thoughts": [
        {"sample_id": name, "qa_index": j, "prediction": f"<think>Not mentioned?</think>\n{said}"}
        for _, name, j, _, said in ASKED
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_as_it_is(tmp_path, layout):
    (tmp_path / "results.json").write_text(json.dumps(LAYOUTS[layout]))
    assert read_predictions(tmp_path / "results.json", SAMPLES) == RIGHT


@pytest.mark.parametrize(("text", "place"), [("[\n\n{}\n]", "row 1:"), ("{}", "line 1 ")])
def test_a_samples_number_counts_only_beside_the_questions_text(tmp_path, text, place):
    (tmp_path / "p.json").write_text(text.format('{"sample_id": 1, "qa_index": 1, "prediction": "x"}'))
    with pytest.raises(InputError, match=f"{place}.*no sample '1'"):
        read_predictions(tmp_path / "p.json", SAMPLES)


def renumbered():
    return [
        {"sample_id": name, "qa_index": index - 1, "question": text, "prediction": said}
        for _, name, index, text, said in ASKED
    ]


def test_rows_numbered_without_category_5_are_matched_by_text(caplog):
    assert join_predictions(renumbered(), SAMPLES) == RIGHT
    assert "4 of 4 rows differ" in caplog.text


def test_such_rows_without_text_get_a_notice(caplog):
    join_predictions([row | {"question": None} for row in renumbered()], SAMPLES)
    assert "If category 5 was left out" in caplog.text


def test_a_question_asked_twice_takes_its_rows_in_order():
    raw = plain_sample()
    rent = question(raw, "rent")
    raw["qa"] = [question(raw, "deposit") | {"question": rent["question"]}, rent, rent]
    rows = {"0": [{"question": rent["question"], "response": said} for said in ("first", "second")]}
    assert join_predictions(rows, parse_samples(raw)) == {("potter", 1): "first", ("potter", 2): "second"}


def test_one_of_several_models_is_chosen_by_its_name():
    samples = authors()
    samples[0]["qa"][1]["other_prediction"] = "x"
    with pytest.raises(InputError, match="Choose one with --prediction-key"):
        join_predictions(samples, SAMPLES)
    assert join_predictions(samples, SAMPLES, key="gpt-4") == RIGHT


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ([], "nothing can be scored"),
        ([{"sample_id": "conv-0", "qa_index": 0, "prediction": None}], "nothing can be scored"),
        (dataset(), "holds no prediction"),
        (
            grouped("{}", lambda text, _: {"question": text, "answer": "gold", "category": 4}),
            "holds no prediction",
        ),
        ([renumbered()[0] | {"question": "Who won?"}], "'conv-1' has no question 'Who won?'"),
        ([renumbered()[0], renumbered()[1] | {"question": None}], "is not the question at its index"),
        ([{"question": ASKED[0][3], "prediction": "x"}], "several samples ask"),
        ([{"question_id": "nope", "hypothesis": "x"}], "no question with the id 'nope'"),
        ([{"query_id": "conv-0_q9", "answer": "x"}], "has 3 questions"),
    ],
)
def test_what_cannot_be_scored_is_refused(rows, told):
    with pytest.raises(InputError) as caught:
        join_predictions(rows, SAMPLES)
    assert told in str(caught.value)
