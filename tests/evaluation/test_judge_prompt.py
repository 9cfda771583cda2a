import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.judge import Judge
from loom_pipeline.evaluation.judge_prompt import read_judge_prompt, read_verdict


def filled(tmp_path, text, encoding="utf-8"):
    (tmp_path / "judge.txt").write_bytes(text.encode(encoding))
    return read_judge_prompt(tmp_path / "judge.txt").fill(question="Q", gold="G", prediction="P {gold}")


@pytest.mark.parametrize(
    "text",
    [
        '{question}|{gold}|{prediction} as {"label": 1}',
        '{question}|{gold_answer}|{generated_answer} as {{"label": 1}}\r\n',
        '{{ question }}|{{ answer }}|{{ response }} as {"label": 1}',
        '{question}|{gold}|{answer} as {"label": 1}',
        '{}|{}|{} as {"label": 1}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_prompt_is_filled_however_its_harness_writes_it(tmp_path, text, encoding):
    assert filled(tmp_path, text, encoding) == 'Q|G|P {gold} as {"label": 1}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Is it right?", "does not say where"),
        ("{gold} {prediction} {context}", "{context}"),
        ("{} {}", "does not say"),
    ],
)
def test_a_prompt_that_cannot_be_filled_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        filled(tmp_path, text)


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ('{"reason": "No WRONG detail.", "label": "CORRECT"}', True),
        ('{"is_correct": false}', False),
        ("Yes.", True),
        ("no", False),
        ("No detail differs, so it is CORRECT", True),
        ("The dates differ.\n**Wrong**", False),
        ("It is not CORRECT but INCORRECT.", False),
        ("I like turtles.", None),
    ],
)
def test_verdicts_are_read_in_the_usual_forms(reply, verdict):
    assert read_verdict(reply) is verdict


def test_looms_own_prompt_is_the_released_one_so_that_kept_verdicts_still_count():
    assert Judge().prompt_id == "564d8ff5db2d"
