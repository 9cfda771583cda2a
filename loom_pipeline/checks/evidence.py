"""The gate on a story's questions: each must be well formed, and borne out by the turns that it cites."""

from collections.abc import Iterator, Sequence

from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.values import as_list
from loom_pipeline.languages import get_language
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.ledger import Ledger
from loom_pipeline.story.question import ADVERSARIAL, MULTI_HOP, Question
from loom_pipeline.story.session import Session, Turn

_ONLY_VALUE = ("fact", "assistant-fact", "preference")

Fault = tuple[str, str]


def check_questions(corpus: Corpus, questions: Sequence[Question]) -> list[Finding]:
    """A reviewer's correction is trusted: where only code disagrees with it, the finding is a warning."""
    gate = _Gate(corpus)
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
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._language = get_language(corpus.bible.language)
        self._ledger = Ledger(corpus.bible)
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
        if question.category == MULTI_HOP and len({session.index for session in sessions}) < 2:
            yield "structure", "is multi-hop and cites one session"
        answer = question.answer
        if answer and question.type != "order" and self._language.values.contains(question.question, answer):
            yield "structure", "holds its own answer"
        if answer and question.source == "computed":
            turns = [self._turns[dia_id][1] for dia_id in question.evidence]
            is_dated = question.type in ("when", "order", "duration")
            yield from self._check_time(question, turns) if is_dated else self._check_value(question, turns)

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

    def _check_value(self, question: Question, turns: list[Turn]) -> Iterator[Fault]:
        entries = self._ledger.by_key.get(question.fact or "")
        if not entries:
            yield "answer-unsupported", "is about no key of the ledger"
            return
        held = [entry.value for entry in self._ledger.holding(entries[0].key)]
        if question.type == "as-of":
            held = [e.value for e in entries if e.event_id in question.events[:1] and not e.ended]
        right = {"count": str(len(held)), "list": as_list(held)}.get(question.type, ", ".join(held))
        if (question.answer or "").casefold() != right.casefold():
            yield "answer-unsupported", f"has the answer {question.answer!r}, and the ledger gives {right!r}"
        if question.type in _ONLY_VALUE and len({e.value.casefold() for e in entries if not e.ended}) > 1:
            yield "answer-unsupported", "asks for the only value of a key that has several"
        owed = {(entry.speaker, entry.value.casefold()) for entry in entries}
        said = [(t.speaker, m.value.casefold()) for t in turns for m in t.values if m.key == question.fact]
        for value in held:
            if not (sayings := {each for each in said if each[1] == value.casefold()}):
                yield "answer-unsupported", f"cites no turn that says {value!r}"
            elif not sayings & owed:
                yield "speaker-mismatch", f"cites only the other speaker saying {value!r}"
