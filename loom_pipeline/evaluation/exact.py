"""Whether a prediction gives a computed question's exact value. F1 would give "20 mg" half of "40 mg"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from loom_pipeline.checks.values import list_members
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.languages.date_mention import DateMention

_KNOWN = "\0"
_SIGN = re.compile(r"(?<=\w)[+#]+|(?<=\w)-(?!\w)|(?<!\w)-(?=\d)")
_YEAR = re.compile(r"\d{4}")
# Any day will do: only dates that state their year are read.
_ANY_DAY = date(2000, 1, 1)


class ExactScorer:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._language = sample.language
        self._answers = sample.language.answers
        # A question lists the aliases of its answer only. Those of other values are elsewhere in the sample.
        self._aliases: dict[str, set[str]] = defaultdict(set)
        for same in _spelling_groups(sample):
            for spelling in same:
                self._aliases[spelling.casefold()].update(same)

    def is_exact(self, question: SampleQuestion, prediction: str) -> bool:
        answers, gold = self._answers, question.answer or ""
        if question.is_adversarial:
            return answers.abstains(prediction)
        if self._is_same(prediction, gold):
            return True
        if any(
            hedges(prediction) and not hedges(gold) for hedges in (answers.offers_choice, answers.abstains)
        ):
            return False
        match question.type:
            case "when":
                return self._gives_date(prediction, gold)
            case "count":
                return self._gives_count(prediction, gold)
            case "order":
                return self._names_first_event(question, prediction)
            case "list":
                right = self._gives_list(question, prediction)
            case _:
                right = self._gives(prediction, self._right_spellings(question))
        return right and not self._asserts_superseded(question, prediction)

    def gives_superseded(self, question: SampleQuestion, prediction: str) -> bool:
        holds_one = self._superseded_at(question, prediction) or any(
            self._is_only(prediction, value) for value in self._spellings(*question.superseded)
        )
        return bool(holds_one) and not self.is_exact(question, prediction)

    def gives_decoy(self, question: SampleQuestion, prediction: str) -> bool:
        decoy = question.adversarial_answer or question.answer or ""
        return self._gives(prediction, self._spellings(decoy)) and not self._answers.abstains(prediction)

    def _spellings(self, *values: str) -> set[str]:
        known = (alias for value in values for alias in self._aliases.get(value.casefold(), ()))
        return self._with_variants([*values, *known])

    def _with_variants(self, values: Iterable[str]) -> set[str]:
        return {each for value in values for each in (value, *self._answers.variants(value))}

    def _right_spellings(self, question: SampleQuestion) -> set[str]:
        if question.type == "list":
            return self._spellings(*list_members(question.answer or ""))
        return self._with_variants([question.answer or "", *question.aliases])

    def _spans(self, prediction: str, values: Iterable[str]) -> list[tuple[int, int]]:
        """In order, without those inside another: "Porto" in "Porto Santo" is not a value of its own."""
        found = {span for value in values for span in self._language.values.spans(prediction, value)}
        spans: list[tuple[int, int]] = []
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            if not spans or end > spans[-1][1]:
                spans.append((start, end))
        return spans

    def _superseded_at(self, question: SampleQuestion, prediction: str) -> list[int]:
        right = self._right_spellings(question)
        either = self._spans(prediction, right | self._spellings(*question.superseded))
        right_spans = self._spans(prediction, right)
        return [span[0] for span in either if span not in right_spans]

    def _asserts_superseded(self, question: SampleQuestion, prediction: str) -> bool:
        answers = self._answers
        for start in self._superseded_at(question, prediction):
            before = prediction[:start]
            # Asked about a past day, a reply that opens with "it was 20 mg" gives that as its answer.
            may_be_aside = question.type != "as-of" or self._spans(before, self._right_spellings(question))
            if not (answers.denies_next(before) or (may_be_aside and answers.outdates_next(before))):
                return True
        return False

    def _gives(self, prediction: str, spellings: set[str]) -> bool:
        return any(self._is_only(prediction, value) for value in spellings) or any(
            not self._answers.denies_next(prediction[:start])
            for start, _ in self._spans(prediction, spellings)
        )

    def _is_same(self, prediction: str, value: str) -> bool:
        tokens = self._answers.tokens
        return tokens(prediction) == tokens(value) != [] and self._figures(prediction) == self._figures(value)

    def _is_only(self, prediction: str, value: str) -> bool:
        """The value and no more, or its number, in digits or words, with its unit or with none."""
        answers = self._answers
        if not answers.numbers(value):
            return self._is_same(prediction, value)
        words = set(answers.tokens(answers.without_numbers(prediction)))
        return self._figures(prediction) == self._figures(value) and words <= set(answers.tokens(value))

    def _figures(self, text: str) -> tuple[list[float], list[str]]:
        """What tokens lose with their punctuation: they take "2.5 mg" for "25 mg", and "B+" for "B-"."""
        return self._answers.numbers(text), _SIGN.findall(text)

    def _gives_count(self, prediction: str, gold: str) -> bool:
        """Its first number outside a date, which is not denied and starts no range."""
        for found in self._dates(prediction):
            prediction = prediction.replace(found.text, "")
        is_first = self._answers.numbers(prediction)[:1] == self._answers.numbers(gold)
        return is_first and (gold not in prediction or self._gives(prediction, {gold}))

    def _dates(self, text: str) -> list[DateMention]:
        return [found for found in self._language.dates.find(text, _ANY_DAY) if _YEAR.search(found.text)]

    def _gives_date(self, prediction: str, gold: str) -> bool:
        """Every date in it must lie within the gold day, week or month."""
        wanted, given = self._dates(gold), self._dates(prediction)
        if not (wanted and wanted[0].first and wanted[0].last):
            return self._language.values.contains(prediction, gold)
        first, last = wanted[0].first, wanted[0].last
        return bool(given) and all(
            each.first and each.last and first <= each.first <= each.last <= last for each in given
        )

    def _names_first_event(self, question: SampleQuestion, prediction: str) -> bool:
        """Of the two events in the question, the prediction must put the gold one first."""
        sample, content = self._sample, self._language.words.content
        gold = set(content(question.answer or ""))
        named = [
            set(content(event.label or event.title))
            for event in (sample.loom.events if sample.loom else ())
            if event.id in question.events
        ]
        other = min(
            named, key=lambda words: len(words & gold), default=set(content(question.question)) - gold
        )
        # A sentence about either event may start with a speaker's name.
        speakers = set(content(f"{sample.speaker_a} {sample.speaker_b}"))
        telling = gold ^ other
        if gold - other - speakers and other - gold - speakers:
            telling -= speakers
        is_gold = [word in gold for word in content(prediction) if word in telling]
        if len(set(is_gold)) < 2:
            return any(is_gold)
        return is_gold[0] != self._answers.names_later_first(prediction)

    def _gives_list(self, question: SampleQuestion, prediction: str) -> bool:
        """Every member, and no item that is neither a member nor made of the question's own words."""
        members, content = list_members(question.answer or ""), self._language.words.content
        if not all(self._gives(prediction, self._spellings(member)) for member in members):
            return False
        for start, end in reversed(self._spans(prediction, self._spellings(*members, *question.superseded))):
            prediction = prediction[:start] + _KNOWN + prediction[end:]
        asked = set(content(question.question))
        return all(
            _KNOWN in item or asked.issuperset(content(item)) for item in self._answers.items(prediction)
        )


def _spelling_groups(sample: Sample) -> Iterator[tuple[str, ...]]:
    for question in sample.questions:
        if question.answer and question.aliases:
            yield (question.answer, *question.aliases)
    for session in sample.loom.sessions if sample.loom else ():
        for said in session.values:
            if said.value and said.quote:
                yield (said.value, said.quote)
