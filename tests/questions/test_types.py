from typing import get_args

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.story.question import HARD_TYPES, QUESTION_TYPES, QuestionType, parse_types


def test_every_type_has_a_row():
    assert set(QUESTION_TYPES) == set(get_args(QuestionType))


@pytest.mark.parametrize(
    "typed",
    ["update,as-of", "as-of, update,", " Update  AS_OF", "update，as-of", ["as-of", "update", "update"]],
)
def test_types_are_read_as_people_type_them(typed):
    assert parse_types(typed) == ("update", "as-of")


def test_hard_stands_for_ten_types_and_mixes_with_others():
    assert len(HARD_TYPES) == 10
    assert set(parse_types("hard,when")) == {*HARD_TYPES, "when"}


@pytest.mark.parametrize(
    ("typed", "said"), [("updates", "Did you mean update?"), (" , ", "No question type")]
)
def test_a_wrong_type_is_refused_with_the_choices(typed, said):
    with pytest.raises(InputError, match=said) as refusal:
        parse_types(typed)
    assert "stale-premise" in str(refusal.value)
