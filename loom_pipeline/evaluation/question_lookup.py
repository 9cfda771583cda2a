"""Find the question that a row of a result file answers: by its id, its index or its text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from loom_pipeline.evaluation.result_files import EXAMPLE, Row
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.json_values import as_number
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion

# Ids that harnesses make up: "conv0_q3", "conv-26_q3", "conv-26-q3".
_MADE_UP_ID = re.compile(r"(?P<sample>.+)[-_:]q(?P<index>[0-9]{1,9})", re.DOTALL)
_TRAILING_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,9}$")


class NoSuchQuestion(ValueError):
    """Its message goes on from the row's place."""


class Match(NamedTuple):
    sample: Sample
    question: SampleQuestion

    @property
    def key(self) -> tuple[str, int]:
        return self.sample.sample_id, self.question.index


class QuestionLookup:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self._samples = samples
        self._by_name = {sample.sample_id: sample for sample in samples}
        self._by_key: dict[tuple[str, int], Match] = {}
        # Each under its sample's name, and under None for the whole dataset.
        self._by_id: dict[tuple[str | None, str], list[Match]] = defaultdict(list)
        self._by_text: dict[tuple[str | None, str], list[Match]] = defaultdict(list)
        for sample in samples:
            for question in sample.questions:
                match = self._by_key[sample.sample_id, question.index] = Match(sample, question)
                for scope in (sample.sample_id, None):
                    for name in filter(None, {question.id, as_text(question.raw.get("question_id"))}):
                        self._by_id[scope, name].append(match)
                    for wording in _wordings(question):
                        self._by_text[scope, wording].append(match)

    def named_by(self, row: Row) -> Match | None:
        """The question at the row's id or index. None leaves it to the row's text."""
        try:
            return self._named_by(row)
        except NoSuchQuestion:
            if row.question is None:
                raise
            return None

    def worded_like(self, row: Row) -> list[Match]:
        """The questions of one sample that have the row's text, likeliest first."""
        wording, sample = _wording(row.question or ""), self._sample_of(row)
        matches = self._by_text.get((_name(sample), wording), [])
        # A position counts the samples that were run, which need not be all.
        if not matches and row.sample_id not in self._by_name:
            matches = self._by_text.get((None, wording), [])
        if not matches:
            where = repr(sample.sample_id) if sample else "the dataset"
            raise NoSuchQuestion(
                f"{where} has no question {row.question!r}. Check that the results are for this dataset"
            )
        if len({match.sample.sample_id for match in matches}) > 1:
            raise NoSuchQuestion(f"several samples ask {row.question!r}. Give the row its sample_id")
        fitting = [match for match in matches if match.question.category == row.category] or matches
        # Most harnesses leave out category 5.
        return sorted(fitting, key=lambda match: match.question.is_adversarial)

    def _named_by(self, row: Row) -> Match:
        sample = self._sample_of(row)
        if sample is None and row.sample_id is not None:
            close = get_close_matches(row.sample_id, self._by_name, n=1) or list(self._by_name)
            raise NoSuchQuestion(f"the dataset has no sample {row.sample_id!r}. The closest is {close[0]!r}")
        # An id outlives a change in the order of the questions, so it goes before an index.
        same_id = self._by_id.get((_name(sample), (row.question_id or "").strip()), [])
        if len(same_id) == 1:
            return same_id[0]
        index = row.qa_index
        if index is None and (made_up := _MADE_UP_ID.fullmatch(row.question_id or "")):
            index = made_up["index"]
        sample = sample or (self._samples[0] if len(self._samples) == 1 and not row.question_id else None)
        if sample and index is not None:
            number = as_number(index)
            if number is None or (sample.sample_id, number) not in self._by_key:
                raise NoSuchQuestion(
                    f"qa_index is {index}, but {sample.sample_id!r} has {len(sample.questions)} questions, "
                    "counted from 0"
                )
            return self._by_key[sample.sample_id, number]
        if same_id:
            raise NoSuchQuestion(f"several questions have the id {row.question_id!r}. Add its sample_id")
        if row.question_id is not None:
            raise NoSuchQuestion(f"the dataset has no question with the id {row.question_id!r}")
        lacking = "sample_id" if index is not None else "qa_index, and has no id or question instead"
        raise NoSuchQuestion(f"it lacks {lacking}. Write lines such as {EXAMPLE}")

    def _sample_of(self, row: Row) -> Sample | None:
        if row.sample_id is not None:
            named = self._by_name.get(row.sample_id) or self._by_name.get(row.sample_id.strip())
            # Some harnesses number the samples. Only a row's text can show that they count from 0.
            return named or (self._at_position(row.sample_id, "") if row.question else None)
        made_up = _MADE_UP_ID.fullmatch(row.question_id or "")
        if made_up and (None, made_up[0]) not in self._by_id:
            return self._by_name.get(made_up["sample"]) or self._at_position(made_up["sample"], "conv")
        return self._by_name.get(row.group) or self._at_position(row.group) if row.group else None

    def _at_position(self, label: str, prefix: str | None = None) -> Sample | None:
        """ "locomo_exp_user_3" is the fourth sample. With `prefix`, nothing else may precede the number."""
        number = _TRAILING_NUMBER.search(label)
        if number is None or prefix not in (None, label[: number.start()]):
            return None
        return self._samples[int(number[0])] if int(number[0]) < len(self._samples) else None


def asks(row: Row, question: SampleQuestion) -> bool:
    """Whether the row's text, if it has any, is that question. A harness may add an instruction after it."""
    text = _wording(row.question or "")
    return not text or any(text == each or text.startswith(each) for each in _wordings(question))


def _name(sample: Sample | None) -> str | None:
    return sample.sample_id if sample else None


def _wordings(question: SampleQuestion) -> set[str]:
    return {_wording(text) for text in (question.question, question.question_first_person) if text}


def _wording(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
