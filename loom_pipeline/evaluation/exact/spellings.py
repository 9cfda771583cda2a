"""Where an answer holds a value, in any spelling that the sample knows or that people use."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from loom_pipeline.evaluation.exact.prediction import ANY_DAY, Prediction, Span
from loom_pipeline.formats.locomo_records import Sample

_SIGN = re.compile(r"(?<=\w)[+#]+|(?<=\w)-(?!\w)|(?<!\w)-(?=\d)")
_UNIT_BESIDE = re.compile(r"[£$€¥\-.,/:]\Z")
_ACCENTED = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
_STROKED = str.maketrans("øØłŁđĐı", "oOlLdDi")
_WORD = re.compile(r"[^\W_]+(?:['\-][^\W_]+)*")


class Spellings:
    def __init__(self, sample: Sample) -> None:
        self._language = sample.language
        self._answers = sample.language.answers
        # A question lists the aliases of its answer only. Those of other values are elsewhere in the sample.
        self._aliases: dict[str, set[str]] = defaultdict(set)
        for same in _spelling_groups(sample):
            for spelling in same:
                self._aliases[spelling.casefold()].update(same)

    def known(self, *values: str) -> set[str]:
        aliases = (alias for value in values for alias in self._aliases.get(value.casefold(), ()))
        return {value for value in (*values, *aliases) if value.strip()}

    def find(self, prediction: Prediction, values: Iterable[str]) -> list[Span]:
        spans: set[Span] = set()
        text = _without_accents(prediction.text)
        for value in values:
            forms = {value, self._without_period(value)}
            for variant in forms.union(*map(self._answers.variants, forms)):
                found = self._language.values.spans(text, _without_accents(variant))
                spans.update(span for span in found if not self._is_other_half_day(text, span[1], value))
            spans.update(_however_spaced(text, _without_accents(value)))
            if self._answers.numbers(value):
                spans.update(self._as_figure(prediction, value))
            elif not _SIGN.search(value):
                spans.update(self._in_other_forms(prediction, value))
        # The 12 of "12 May" is no count.
        days = [span for span in spans if span[1] - span[0] <= 2 and text[slice(*span)].isdecimal()]
        for mention in self._language.dates.find(text, ANY_DAY) if days else ():
            if mention.kind == "date":
                spans -= {span for span in days if mention.start <= span[0] < mention.end}
        return sorted(spans)

    def is_same(self, text: str, value: str) -> bool:
        """Tokens lose their punctuation: alone, they take "2.5 mg" for "25 mg", and "B+" for "B-"."""
        answers = self._answers
        return (
            answers.tokens(text) == answers.tokens(value) != []
            and answers.numbers(text) == answers.numbers(value)
            and _SIGN.findall(text) == _SIGN.findall(value)
        )

    def _is_other_half_day(self, text: str, end: int, value: str) -> bool:
        """ "6:30" will do for "6:30 am", but "6:30 pm" will not."""
        half_day = self._answers.cues.half_day
        given, meant = half_day.match(text, end), half_day.search(value)
        return bool(given and meant and given[1].lower() != meant[1].lower())

    def _without_period(self, value: str) -> str:
        for period in self._answers.cues.periods.values():
            if self._answers.numbers(shorter := period.sub("", value).strip()) and shorter != value:
                return shorter
        return value

    def _as_figure(self, prediction: Prediction, value: str) -> Iterator[Span]:
        """Its number, in digits or words, with its unit or with none."""
        answers, text = self._answers, prediction.text
        numbers = answers.numbers(value)
        if len(numbers) > 1 or _SIGN.search(value) or re.search(r"\d[A-Za-z]\b", value):
            return
        forms = " ".join([value, *answers.variants(value)])
        unit = set(answers.tokens(answers.without_numbers(forms)))
        own = unit | prediction.words(f"{value} {prediction.question}")
        for start, end in answers.number_spans(text):
            if answers.numbers(text[start:end]) != numbers or _UNIT_BESIDE.search(text[:start][-1:]):
                continue
            rest = text[end : prediction.clause_at(start).end]
            is_spelt_out = not text[start].isdigit() and numbers != [1]
            if (is_spelt_out and value.isdecimal()) or (value.endswith("%") and rest.startswith("%")):
                yield start, end
                continue
            for period in answers.cues.periods.values():
                rest = period.sub(".", rest)
            if re.match(r" ?°|%|[€£$¥]|[\-–/:,.]\d", rest) or re.search(r"\d,\Z", text[:start][-2:]):
                continue
            following = self._language.words.split(re.split(r"[^\w\s]", rest.removeprefix("-"))[0])
            is_bare = not (following and self._language.words.content(following[0]))
            # "216 quail eggs" counts eggs, but "216 Canadian dollars" is another unit.
            is_counted = (
                not is_bare and prediction.words(answers.without_numbers(value)) <= prediction.asked_words
            )
            has_unit = set(answers.tokens(" ".join(following[: 2 if is_counted else 1]))) & unit
            said = prediction.words(answers.without_numbers(prediction.before(start)))
            if has_unit or (is_bare and not following and said <= own):
                yield start, end

    def _in_other_forms(self, prediction: Prediction, value: str) -> Iterator[Span]:
        """Its words side by side, inflected or reordered. Those in the question may be left out."""
        wanted = prediction.words(value)
        needed = wanted - prediction.asked_words or wanted
        if not needed or len(value) <= 2:
            return
        start, end, found = 0, 0, set[str]()
        for word in _WORD.finditer(prediction.text):
            stems = prediction.words(word[0])
            is_apart = bool(re.search(r"[^\w\s'\"]", prediction.text[end : word.start()]))
            if stems - wanted or is_apart:
                if needed <= found:
                    yield start, end
                found = set()
            if stems and stems <= wanted:
                start, end = start if found else word.start(), word.end()
                found |= stems
        if needed <= found:
            yield start, end


def _however_spaced(text: str, value: str) -> Iterator[Span]:
    """ "Foodbank" for "food bank", and "corn starch" for "cornstarch"."""
    if re.fullmatch(r"[A-Za-z]{7,30}\d?", letters := re.sub("[ -]", "", value)):
        for found in re.finditer(rf"(?<![\w-]){'[ -]?'.join(letters)}(?![\w-])", text, re.IGNORECASE):
            if min(map(len, re.split("[ -]", found[0]))) > 2:
                yield found.span()


def _without_accents(text: str) -> str:
    """Every character stays in its place."""
    return _ACCENTED.sub(lambda found: normalize("NFD", found[0])[0], text).translate(_STROKED)


def _spelling_groups(sample: Sample) -> Iterator[tuple[str, ...]]:
    for question in sample.questions:
        if question.answer and question.aliases:
            yield (question.answer, *question.aliases)
    for session in sample.loom.sessions if sample.loom else ():
        for said in session.values:
            if said.value and said.quote:
                yield (said.value, said.quote)
