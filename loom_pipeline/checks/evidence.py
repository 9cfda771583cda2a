"""The gate on a story's questions: each must be well formed, and borne out by the turns that it cites."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Literal, assert_never

from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.recomputation import Key, replay_facts
from loom_pipeline.checks.values import as_list
from loom_pipeline.languages import get_language
from loom_pipeline.languages.value_matching import ValueIndex
from loom_pipeline.story.amounts import total_of
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import ADVERSARIAL, MULTI_HOP, Question
from loom_pipeline.story.session import Session, Turn

_OfAKey = Literal[
    "fact", "assistant-fact", "preference", "update", "stale-premise", "chain", "cascade", "corrected",
    "lapsed", "forgotten", "disputed", "as-of", "history", "list", "count", "total", "plan",
]  # fmt: skip

Fault = tuple[str, str]


def check_questions(
    corpus: Corpus, questions: Sequence[Question], last_day: int | None = None
) -> list[Finding]:
    """A reviewer's correction is trusted: where only code disagrees with it, the finding is a warning.

    With `last_day`, answers are those that held on that day.
    """
    gate = _Gate(corpus, last_day)
    findings = []
    for index, question in enumerate(questions):
        broken = list(gate.broken(question))
        is_corrected = question.review == "corrected"
        for code, message in broken or gate.doubtful(question):
            findings.append(
                Finding(
                    code=code,
                    severity="warning" if is_corrected and not broken else "error",
                    message=f"Question {question.id} {message}.",
                    sample_id=corpus.name,
                    qa_index=index,
                )
            )
    return findings


class _Gate:
    def __init__(self, corpus: Corpus, last_day: int | None) -> None:
        self._corpus = corpus
        self._language = get_language(corpus.bible.language)
        self._keys = replay_facts(corpus.bible, last_day)
        self._forgotten: ValueIndex[str] = ValueIndex(self._language.values)
        for name, key in self._keys.items():
            for value in key.values if key.outcome == "forgotten" else ():
                self._forgotten.add(value.text, name)
        self._events = {event.id: event for event in corpus.bible.events}
        self._turns: dict[str, tuple[Session, Turn]] = {
            session.dia_id(position): (session, turn)
            for session in corpus.sessions
            for position, turn in enumerate(session.turns)
        }
        self._ids: set[str] = set()
        self._first_asked: dict[tuple[str, ...], str] = {}

    def broken(self, question: Question) -> Iterator[Fault]:
        """What would crash or mislead a harness."""
        if question.id in self._ids:
            yield "structure", "has the id of another"
        self._ids.add(question.id)
        if not question.evidence:
            yield "evidence-empty", "cites no turn"
        for dia_id in (*question.evidence, *question.also_said_in):
            if dia_id not in self._turns:
                yield "evidence-unresolved", f"cites {dia_id!r}, which is no turn"
        if len(question.quotes) != len(question.evidence):
            yield "evidence-malformed", "does not have one quote for each cited turn"
        for dia_id, quote in zip(question.evidence, question.quotes, strict=False):
            if dia_id in self._turns and not (quote and quote in self._turns[dia_id][1].text):
                yield "evidence-malformed", f"quotes words that are not in {dia_id}"
        if question.category == ADVERSARIAL:
            if question.answer is not None or not question.adversarial_answer:
                yield "structure", "is adversarial, so it needs a decoy and no answer"
            if {"{", "}"} & set(question.question):
                yield "structure", "is adversarial and holds a brace, which crashes LoCoMo's scorer"
        elif not (question.answer or "").strip():
            yield "structure", "has no answer"

    def doubtful(self, question: Question) -> Iterator[Fault]:
        first = self._first_asked.setdefault(
            tuple(self._language.words.split(question.question)), question.id
        )
        if first != question.id:
            yield "question-duplicate", f"repeats {first}"
        sessions = [self._turns[dia_id][0] for dia_id in question.evidence]
        if any(session.is_filler for session in sessions):
            yield "answer-unsupported", "is drawn from filler"
        contains = self._language.values.contains
        texts = (question.question, question.question_first_person or "", question.answer or "")
        if any(map(self._forgotten.is_in, texts)):
            yield "structure", "holds a value that was to be forgotten"
        if question.source == "author":
            return
        if question.category == MULTI_HOP and len({session.index for session in sessions}) < 2:
            yield "structure", "is multi-hop and cites one session"
        if question.answer and question.shape != "event" and contains(question.question, question.answer):
            yield "structure", "holds its own answer"
        if question.source == "computed":
            yield from self._check_gold(question, [self._turns[dia_id][1] for dia_id in question.evidence])

    def _check_gold(self, question: Question, turns: list[Turn]) -> Iterator[Fault]:
        match question.type:
            case "when" | "order" | "duration":
                yield from self._check_time(question, turns)
            case "unknown" | "false-premise" | "cause" | "inference" | "custom":
                pass
            case kind:
                key = self._keys.get(question.fact or "")
                if not key or not key.values:
                    yield "answer-unsupported", "is about no key of the ledger"
                elif not (gold := self._gold(kind, question, key)):
                    yield "answer-unsupported", f"is of the type {kind}, which its key does not allow"
                else:
                    yield from self._check_value(question, key, turns, *gold)

    def _check_time(self, question: Question, turns: list[Turn]) -> Iterator[Fault]:
        said = {time.event_id for turn in turns for time in turn.times} & self._events.keys()
        if not question.events or not said.issuperset(question.events):
            yield "answer-unsupported", "cites no turn that dates its events"
            return
        events = sorted((self._events[each] for each in question.events), key=lambda event: event.day_offset)
        first, last = (self._corpus.event_dates[event.id] for event in (events[0], events[-1]))
        right = {
            "when": [self._language.time.answer(first, events[0].precision)],
            "duration": [self._language.time.days((last - first).days)],
            "order": [events[0].label or events[0].title, events[0].title],
        }[question.type]
        if question.answer not in right:
            yield "answer-date", f"has the answer {question.answer!r}, and the calendar gives {right[0]!r}"

    def _gold(self, kind: _OfAKey, question: Question, key: Key) -> tuple[str, list[str]] | None:
        """The answer or decoy, and the values that the evidence must say. None if the type does not fit."""
        held, ever = [value.text for value in key.held], [value.text for value in key.values]
        last = key.values[-1]
        if (key.outcome in ("forgotten", "disputed") or kind in ("forgotten", "disputed")) and (
            kind != key.outcome
        ):
            return None
        current = (last.text, held) if len(held) == 1 else None
        match kind:
            case "fact" | "assistant-fact" | "preference":
                return current if len(ever) == 1 else None
            case "update" | "stale-premise":
                return current if len(ever) > 1 else None
            case "chain":
                return current
            case "cascade":
                return None if last.is_said else current
            case "corrected":
                return current if last.is_corrected else None
            case "lapsed":
                return None if held else (last.text, [last.text])
            case "forgotten":
                decoy = question.adversarial_answer or ""
                return (decoy, []) if key.kind == "plan" else (decoy, [decoy]) if decoy in ever else None
            case "disputed":
                return self._language.questions.conflict(*held), held
            case "as-of":
                begun = [value.text for value in key.values if value.event.id in question.events[:1]]
                return (begun[0], begun) if len(begun) == 1 else None
            case "history":
                return as_list(ever), ever
            case "list":
                return as_list(held), held
            case "count":
                return str(len(held)), held
            case "total":
                amounts = self._amounts_asked(question, key)
                return (total_of(amounts), amounts) if amounts else None
            case "plan":
                return self._plan_answer(key), []
            case _:
                assert_never(kind)

    def _amounts_asked(self, question: Question, key: Key) -> list[str]:
        """Those of the whole story, or of a month or year that it names, if they are its events."""
        days = [self._corpus.event_dates[value.event.id] for value in key.values]
        contains, wording = self._language.values.contains, self._language.questions
        months = [self._language.time.answer(day, "month") for day in days]
        for periods in ([""] * len(days), months, [wording.year(day.year) for day in days]):
            for period in set(periods):
                inside = [value for value, own in zip(key.values, periods, strict=True) if own == period]
                is_named = not period or contains(question.question, period)
                if is_named and {value.event.id for value in inside} == set(question.events):
                    return [value.text for value in inside]
        return []

    def _plan_answer(self, key: Key) -> str:
        if key.outcome == "cancelled":
            return self._language.questions.cancelled[0]
        done = key.outcome_event if key.outcome == "done" else None
        offset = done.day_offset if done else key.values[-1].due_offset or 0
        return self._language.time.answer(self._corpus.bible.start_date + timedelta(days=offset), "day")

    def _check_value(
        self, question: Question, key: Key, turns: list[Turn], right: str, values: list[str]
    ) -> Iterator[Fault]:
        given = question.answer or question.adversarial_answer or ""
        if given.casefold() != right.casefold():
            yield "answer-unsupported", f"has the answer {given!r}, and the ledger gives {right!r}"
        parts = [part.value.casefold() for part in question.parts]
        if question.shape in ("sequence", "conflict") and parts != [value.casefold() for value in values]:
            yield "answer-unsupported", "has parts that are not its answer's"
        said = [(t.speaker, m.value.casefold()) for t in turns for m in t.values if m.key == question.fact]
        for value in values:
            if not (sayings := {each for each in said if each[1] == value.casefold()}):
                yield "answer-unsupported", f"cites no turn that says {value!r}"
            elif not sayings & key.sayings:
                yield "speaker-mismatch", f"cites only the other speaker saying {value!r}"
