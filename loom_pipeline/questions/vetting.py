"""Code's checks on a question that a model wrote. What fails any of them is dropped."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict

from loom_pipeline.checks.topics import TopicIndex
from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.questions.excerpts import Excerpt
from loom_pipeline.questions.transcript import TurnRef, TurnSpan
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import QuestionType

_MOST_QUOTES = 4
_LONGEST_ANSWER = 80
_LONGEST_QUESTION = 300
_TOPICS_COMPARED = 8
_TURNS_SEARCHED = 50
_MOST = 0.75
_ALIKE = 0.6


class Citation(BaseModel):
    turn: str = ""
    speaker: str = ""
    quote: str = ""


class Proposal(BaseModel):
    """Every field has a default, so that one broken question does not cost the others in its reply."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    type: str = ""
    evidence: list[Citation] = []
    question: str = ""
    answer: str | None = None


class _Rejected(Exception):
    """Says what is wrong with a proposal."""


class Vetting:
    def __init__(self, bench: Workbench, computed: Iterable[Candidate]) -> None:
        self._bench = bench
        self._language = bench.plan.language
        self._values = ValueFinder(bench.plan)
        self.topics = TopicIndex(bench.plan)
        self._asked: set[frozenset[str]] = set()
        self._asked_for: dict[frozenset[str], list[frozenset[str]]] = defaultdict(list)
        for each in computed:
            self._asked.add(self._words(each.question.question))

    def vet(self, proposal: Proposal, excerpt: Excerpt) -> list[Candidate]:
        question, answer = (" ".join((text or "").split()) for text in (proposal.question, proposal.answer))
        answer = answer.rstrip(".。")
        try:
            self._check_form(proposal, question, answer)
            passages = [self._locate(citation, excerpt) for citation in proposal.evidence]
            kind = self._kind(proposal.type, question, passages)
            self._check_dates(question, answer, passages)
            self._check_ledger(kind, question, answer)
            self._check_support(kind, question, answer, passages)
            events = self._cause_and_effect(question, answer, passages, excerpt) if kind == "cause" else ()
            self._check_new(question, answer)
        except _Rejected as rejected:
            self._bench.drop(f"a model's question {rejected}")
            return []
        return self._bench.make(
            kind,
            ("model", excerpt.session.key, question),
            [[question]],
            answer,
            passages,
            events=events,
            also=self._also_said(question, answer) if kind in ("fact", "assistant-fact") else (),
            source="model",
        )

    def _check_form(self, proposal: Proposal, question: str, answer: str) -> None:
        is_sized = len(answer) <= _LONGEST_ANSWER and len(question) <= _LONGEST_QUESTION
        has_words = self._bench.topic_words(question) and self._bench.plain(answer)
        is_in_language = self._language.words.weight(question) > 0
        is_cited = 0 < len(proposal.evidence) <= _MOST_QUOTES
        if not (is_sized and has_words and is_in_language and is_cited and (question + answer).isprintable()):
            raise _Rejected("is malformed")
        if self._words(answer) and self._words(answer) <= self._words(question):
            raise _Rejected("holds its own answer")

    def _locate(self, citation: Citation, excerpt: Excerpt) -> TurnSpan:
        place, quote = excerpt.places.get(citation.turn.strip().upper()), citation.quote.strip()
        turn = self._bench.transcript.turn(place) if place else None
        start = turn.text.replace("’", "'").find(quote.replace("’", "'")) if turn else -1
        if not place or not turn or start < 0 or not self._bench.plain(quote):
            raise _Rejected("misquotes its evidence")
        speaker = self._bench.speakers[turn.speaker]
        if citation.speaker != speaker.name and not self._bench.wording.names(citation.speaker, speaker):
            raise _Rejected("has the wrong speaker")
        return TurnSpan(place, start, start + len(quote))

    def _kind(self, proposed: str, question: str, passages: list[TurnSpan]) -> QuestionType:
        bench = self._bench
        if proposed == "unknown":
            return "unknown"
        roles = {bench.transcript.turn(passage.place).speaker for passage in passages}
        named = {role for role, speaker in bench.speakers.items() if bench.wording.names(question, speaker)}
        if named and not named & roles:
            raise _Rejected("has the wrong speaker")
        if proposed == "fact":
            return "assistant-fact" if roles == {"assistant"} else "fact"
        if proposed == "cause":
            return "cause"
        if proposed == "inference":
            return "inference"
        raise _Rejected("is malformed")

    def _check_dates(self, question: str, answer: str, passages: list[TurnSpan]) -> None:
        """A question may name only a time that its evidence gives to an event; an answer, none."""
        transcript, dated = self._bench.transcript, self._bench.events.dated
        said_on = transcript.sessions[passages[0].place.session].start.date()
        times = (time for passage in passages for time in transcript.turn(passage.place).times)
        said = [dated[time.event_id] for time in times if time.event_id in dated]
        for mention in self._language.dates.find(question, said_on):
            fits = any(mention.allows(each.first) and mention.allows(each.last) for each in said)
            if mention.is_relative or not fits:
                raise _Rejected("has a date that code cannot confirm")
        if self._language.dates.find(answer, said_on):
            raise _Rejected("has a date that code cannot confirm")

    def _check_ledger(self, kind: QuestionType, question: str, answer: str) -> None:
        """The ledger's topics are left to code, which knows whether a value changes outside the excerpt."""
        asked = self._bench.topic_words(question)
        for topic in self.topics.touched_by(question, _TOPICS_COMPARED):
            if _share(self._bench.topic_words(topic.about), asked) >= _MOST:
                raise _Rejected("is about a topic of the ledger")
        if kind != "unknown" and self._values.find(answer, question):
            raise _Rejected("is about a topic of the ledger")

    def _check_support(
        self, kind: QuestionType, question: str, answer: str, passages: list[TurnSpan]
    ) -> None:
        values = self._language.values
        quotes = list(self._bench.transcript.quotes(passages).values())
        given, quoted = self._bench.topic_words(answer), self._words(" ".join(quotes))
        if kind == "inference":
            if any(word[0].isdigit() for word in given - quoted):
                raise _Rejected("has an answer that its evidence lacks")
            return
        spans = [(quote, span) for quote in quotes for span in values.spans(quote, answer)]
        # A cause may be reworded a little. A fact or a decoy must stand in the text.
        if not spans and not (kind == "cause" and given and given <= quoted):
            raise _Rejected("has an answer that its evidence lacks")
        if (
            kind != "unknown"
            and spans
            and all(values.is_hedged(text, *span, question) for text, span in spans)
        ):
            raise _Rejected("takes a plan, a question or a denial for a fact")

    def _cause_and_effect(
        self, question: str, answer: str, passages: list[TurnSpan], excerpt: Excerpt
    ) -> tuple[str, str]:
        bench = self._bench
        later = self._words(" ".join(turn.text for turn in excerpt.session.turns))
        is_one_session = len({passage.place.session for passage in passages}) < 2
        if is_one_session or _share(bench.topic_words(answer), later) >= _MOST:
            raise _Rejected("on a cause is answered by a single session")
        cited = bench.topic_words(" ".join([question, *bench.transcript.quotes(passages).values()]))

        def likeness(pair: tuple[str, str]) -> int:
            return len(cited & bench.topic_words(" ".join(bench.plan.events[each].title for each in pair)))

        return max(excerpt.causes, key=likeness)

    def _check_new(self, question: str, answer: str) -> None:
        asked, same_answer = self._words(question), self._asked_for[self._words(answer)]
        if asked in self._asked or any(len(asked & old) >= _ALIKE * len(asked | old) for old in same_answer):
            raise _Rejected("repeats another")
        self._asked.add(asked)
        same_answer.append(asked)

    def _also_said(self, question: str, answer: str) -> list[TurnRef]:
        """Turns that hold the answer and a word of the question."""
        transcript, asked = self._bench.transcript, self._bench.topic_words(question)
        texts = {
            place: transcript.turn(place).text for place in transcript.best_matches(answer, _TURNS_SEARCHED)
        }
        contains = self._language.values.contains
        return [
            place for place, text in texts.items() if asked & self._words(text) and contains(text, answer)
        ]

    def _words(self, text: str) -> frozenset[str]:
        return frozenset(self._language.words.content(text))


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / len(part) if part else 1.0
