"""`answer-date`: a question's or an answer's time against what its evidence says, from the text alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import combinations

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted, without
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn
from loom_pipeline.languages.audit_cues import AuditCues
from loom_pipeline.languages.date_mention import DateMention
from loom_pipeline.languages.date_spans import Span
from loom_pipeline.story.question import TEMPORAL

_CODE = "answer-date"
# News told without a date is taken to be from about this many days around its session.
_RECENT_DAYS = 45
_SLACK_DAYS = 3
_MOST_SPANS_PAIRED = 60
_RUN_TOGETHER = re.compile(r"(?<=\d)(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d)")


@dataclass(frozen=True)
class _Dated:
    """A cited turn with the times that it names."""

    turn: SampleTurn
    day: date
    mentions: list[DateMention]
    cues: AuditCues

    @cached_property
    def is_vague(self) -> bool:
        """It also says when in words that give no date: "a while ago", "for six years"."""
        return bool(self.cues.vague_time.search(self._rest)) or self.names_duration or self.names_season

    @cached_property
    def names_duration(self) -> bool:
        return bool(self.cues.duration.search(self._rest))

    @cached_property
    def names_season(self) -> bool:
        """A time of year that has no fixed days: "over the summer", "at Easter"."""
        return bool(self.cues.season.search(self._rest))

    @property
    def _rest(self) -> str:
        return without(self.turn.text, self.mentions)

    @property
    def spans(self) -> list[Span]:
        return [span for mention in self.mentions for span in mention.readings] or [Span(self.day, self.day)]

    def describe(self) -> str:
        said = ", ".join(f"{quoted(each.text)} ({_show(each.readings[0])})" for each in self.mentions[:3])
        return f"{self.turn.dia_id}, on {self.day}, {f'says {said}' if said else 'names no other time'}"


def check_dates(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    turns = [(turn, index.day_of(turn)) for turn in index.sample.evidence_turns(question)]
    days = [day for _, day in turns if day]
    if not question.answer or not days or len(days) < len(turns):
        return
    cues, dates = index.cues, index.language.dates
    answer = _RUN_TOGETHER.sub(" ", question.answer)
    given = [
        mention for mention in index.dates_in(answer, days[0]) if not mention.is_relative or mention.repeats
    ]
    for fault in dates.faults(index.without_titles(answer), days[0]) if given else ():
        if not any(fault.text in turn.text for turn, _ in turns):
            message = f"The answer {quoted(answer)} does not fit the calendar: {fault.reason}."
            yield index.finding(_CODE, "error", message, question)
            return
    asked = [] if question.category == TEMPORAL else _premises(index, question.question, days[0])
    is_interval = bool(cues.asks_interval.search(question.question))
    is_order = bool(cues.asks_earlier.search(question.question))
    if not (given or asked or is_interval or is_order):
        return
    titles = cues.title.findall(f"{question.question} {answer}")
    if cues.asks_when.search(question.question):
        # It asks for the time, so what it names is none: "When did Noor watch Wednesday?"
        titles.append(question.question)
    evidence = [_read_turn(index, turn, day, titles) for (turn, _), day in zip(turns, days, strict=True)]
    problem = None
    if is_interval:
        problem = _wrong_interval(index, _with_unit(index, question.question, answer), evidence)
    elif is_order:
        problem = _wrong_order(index, question.question, answer, evidence)
    elif len(given) == 1 and _asks_for_date(index, question, answer, given[0]):
        problem = _wrong_weekday(given[0], evidence) or _wrong_date(
            index, question, answer, given[0], evidence
        )
    elif len(asked) == 1:
        problem = _wrong_premise(index, question, asked[0], evidence)
    if problem:
        message = f"{problem}, but {'; '.join(each.describe() for each in evidence[:3])}."
        yield index.finding(_CODE, "warning", message, question, evidence[0].turn)


def _premises(index: SampleIndex, question: str, day: date) -> list[DateMention]:
    """The dates that a question takes for granted."""
    named = [mention for mention in index.dates_in(question, day) if not mention.is_relative]
    return [m for m in named if not m.repeats] or [m for m in named if m.repeats == "yearly"]


def _read_turn(index: SampleIndex, turn: SampleTurn, day: date, titles: Iterable[str] = ()) -> _Dated:
    """`titles` are those that the question quotes. A turn may have them without quotation marks."""
    found = index.dates_in(turn.text, day)
    mentions = [each for each in found if each.readings and not any(each.text in title for title in titles)]
    return _Dated(turn, day, mentions, index.cues)


def _with_unit(index: SampleIndex, question: str, answer: str) -> str:
    """To "How many weeks…?", the answer "12" means 12 weeks."""
    number, unit = answer.strip(" .。"), index.cues.asked_unit.search(question)
    is_bare = number.isdecimal() or number.lower() in index.cues.number_words
    return f"{number} {unit['unit']}" if is_bare and unit else answer


def _asks_for_date(index: SampleIndex, question: SampleQuestion, answer: str, given: DateMention) -> bool:
    if index.cues.asks_when.search(question.question):
        return True
    is_only_a_date = not index.words(without(answer, [given]))
    # Four digits alone may be any number.
    return question.category == TEMPORAL and is_only_a_date and not given.text.isdigit()


def _wrong_weekday(given: DateMention, evidence: list[_Dated]) -> str | None:
    mentions = [mention for each in evidence for mention in each.mentions]
    named = {mention.weekday for mention in mentions} - {None}
    days = {span.first.weekday() for each in evidence for span in each.spans if span.first == span.last}
    if given.weekday is not None and days and given.weekday not in named | days and mentions:
        return f"The answer is {quoted(given.text)}"
    return None


def _wrong_date(
    index: SampleIndex, question: SampleQuestion, answer: str, given: DateMention, evidence: list[_Dated]
) -> str | None:
    if (
        not given.readings
        or given.repeats == "weekly"
        or index.cues.approximate.search(without(answer, [given]))
    ):
        return None
    topic = index.topic(question.question)
    for each in evidence:
        if _gap(given.readings, each.spans) == 0 or (each.names_season and given.first != given.last):
            return None
        # "Eleven years this month" counts back from the time that it names.
        sentence = index.best_sentence(each.turn.text, topic)
        if each.is_vague and index.cues.duration.search(sentence) and given.first != given.last:
            return None
        # A time in a sentence on another subject leaves the event undated.
        is_recent = _gap(given.readings, [Span(each.day, each.day)]) <= (0 if each.mentions else _RECENT_DAYS)
        if (is_recent or each.is_vague) and not _mentions_about(index, each, topic):
            return None
    if not any(each.mentions for each in evidence) and _is_dated_nearby(index, given, evidence):
        return None
    return f"The answer is {quoted(answer)}"


def _wrong_premise(
    index: SampleIndex, question: SampleQuestion, asked: DateMention, evidence: list[_Dated]
) -> str | None:
    """The question dates its event: in the wrong year, say, or by the session in which it was told."""
    cues, text = index.cues, question.question
    if not asked.readings or cues.date_is_bound.search(text[: asked.start]) or asked.text.isdigit():
        return None
    topic = index.topic(f"{without(text, [asked])} {question.answer}")
    is_period = asked.first != asked.last and not cues.asks_what_was_said.search(text)
    for each in evidence:
        named = [span for mention in each.mentions for span in mention.readings]
        if named and _gap(asked.readings, named) <= (0 if is_period else _SLACK_DAYS):
            return None
        if each.names_season:
            return None
        about = _mentions_about(index, each, topic)
        # Without its year, the date is wrong only against one that the event's own sentence gives.
        if asked.repeats and (not about or any(asked.allows(day) for span in named for day in span)):
            return None
        is_told_later = is_period and any(m.last and m.last < each.day for m in about)
        is_earlier = asked.readings[0].first <= each.day
        reach = _RECENT_DAYS if is_earlier else _SLACK_DAYS
        if not is_told_later and _gap(asked.readings, [Span(each.day, each.day)]) <= reach:
            return None
        if each.is_vague and is_earlier and not about:
            return None
    return f"The question says {quoted(asked.text)}"


def _wrong_interval(index: SampleIndex, answer: str, evidence: list[_Dated]) -> str | None:
    cues = index.cues
    lengths = list(cues.duration.finditer(answer))
    if len(lengths) != 1 or len(evidence) == len(evidence[0].mentions) == 1:
        return None
    written, unit = lengths[0]["count"].lower(), cues.unit_days[lengths[0]["unit"].lower()]
    days = unit * (int(written) if written.isdigit() else cues.number_words[written])
    spans = [span for each in evidence for span in each.spans][:_MOST_SPANS_PAIRED]
    if len(evidence) == 2:
        pairs = [(a, b) for a in evidence[0].spans for b in evidence[1].spans]
    else:
        pairs = list(combinations(spans, 2))
    ranges = [(_gap([a], [b]), max((a.last - b.first).days, (b.last - a.first).days)) for a, b in pairs]
    # Rounding either way is fair, and news without a date may be some days old.
    slack = unit if all(each.mentions for each in evidence) else max(unit, _SLACK_DAYS + 1)
    if not ranges or any(least - slack < days < most + slack for least, most in ranges):
        return None
    # A turn may state the length itself.
    if any(each.names_duration or (each.names_season and not each.mentions) for each in evidence):
        return None
    least, most = ranges[0]
    apart = f"{least} days" if least == most else f"{least} to {most} days"
    return f"The answer is {quoted(answer)} for events {apart} apart"


def _wrong_order(index: SampleIndex, question: str, answer: str, evidence: list[_Dated]) -> str | None:
    if len(evidence) != 2 or not all(each.mentions for each in evidence):
        return None
    named = index.topic(answer)
    other = index.topic(question) - named
    first, second = (index.words_of([each.turn]) for each in evidence)
    leaning = index.share_in(named, first) - index.share_in(named, second)
    if leaning * (index.share_in(other, first) - index.share_in(other, second)) >= 0:
        return None
    chosen, passed_over = evidence if leaning > 0 else reversed(evidence)
    if min(span.first for span in chosen.spans) > max(span.last for span in passed_over.spans):
        return f"The answer puts the event of {chosen.turn.dia_id} first"
    return None


def _mentions_about(index: SampleIndex, dated: _Dated, topic: frozenset[str]) -> list[DateMention]:
    sentence = index.best_sentence(dated.turn.text, topic)
    start = dated.turn.text.find(sentence)
    return [mention for mention in dated.mentions if start <= mention.start < start + len(sentence)]


def _is_dated_nearby(index: SampleIndex, given: DateMention, evidence: list[_Dated]) -> bool:
    near = [
        _read_turn(index, turn, index.day_of(turn) or each.day)
        for each in evidence
        for turn in index.around([each.turn], 2)
    ]
    return any(each.is_vague or _gap(given.readings, each.spans) == 0 for each in near)


def _gap(these: Iterable[Span], those: list[Span]) -> int:
    """The days between the nearest two; 0 if any overlap."""
    return min(max((a.first - b.last).days, (b.first - a.last).days, 0) for a in these for b in those)


def _show(span: Span) -> str:
    return str(span.first) if span.first == span.last else f"{span.first} to {span.last}"
