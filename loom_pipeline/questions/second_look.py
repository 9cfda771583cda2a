"""A model's check for what code cannot see: a detail that settles an unknown or extends a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker, gather_all
from loom_pipeline.questions.transcript import TurnRef
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.session import Record

_VERSION = 1
_KIND = "verdicts"
TYPES = ("unknown", "false-premise", "list", "count")
QUESTIONS_PER_CALL = 8
# The model sees more turns than a verdict depends on. Any edit shifts every BM25 score a little, and the
# margin keeps that from costing a call.
_TURNS_SEARCHED = 40
_TURNS_SHOWN = 10
_REPLIES_SHOWN = 8
_TURNS_THAT_COUNT = 6
_PART_OF_A_TOPIC = 1 / 3
_MOST_OF_A_TOPIC = 0.6

LookResult = Literal["sound", "faulty", "unclear"]


class _Judgement(BaseModel):
    item: int
    found: str = ""
    verdict: Literal["sound", "faulty"]


class _Judgements(BaseModel):
    judgements: list[_Judgement]


class _Look(Record):
    verdict: LookResult
    # Digests of the turns that the model saw.
    seen: tuple[str, ...]
    call: str
    usage: Usage


class _Looks(Record):
    looks: tuple[_Look, ...] = ()


@dataclass(frozen=True)
class _Case:
    """What the model is asked. A list and its count are one case."""

    key: str
    task: dict[str, object]
    shown: list[TurnRef]
    # The turns that speak of its topic. A verdict stands while the model has seen them all.
    deciding: list[TurnRef]


class SecondLook:
    def __init__(self, bench: Workbench, asker: Asker) -> None:
        self._bench = bench
        self._asker = asker
        self._verdicts: dict[str, LookResult] = {}
        self._calls: dict[str, Usage] = {}

    @property
    def usage(self) -> Usage:
        return sum((self._calls[call] for call in sorted(self._calls)), Usage())

    async def faults(self, candidates: Sequence[Candidate]) -> dict[str, LookResult]:
        """The questions that must go, by id."""
        due = [each for each in candidates if each.question.type in TYPES]
        cases = {each.question.id: self._case(each) for each in due if each.question.id not in self._verdicts}
        distinct = {case.key: case for case in cases.values()}
        looks = {key: look for key, case in distinct.items() if (look := self._stored(case))}
        new = [distinct[key] for key in sorted(distinct.keys() - looks.keys())]
        batches = (
            new[start : start + QUESTIONS_PER_CALL] for start in range(0, len(new), QUESTIONS_PER_CALL)
        )
        for judged in await gather_all(map(self._judge, batches)):
            looks |= judged
        for question_id, case in cases.items():
            look = looks[case.key]
            self._verdicts[question_id] = look.verdict
            self._calls[look.call] = look.usage
        verdicts = {each.question.id: self._verdicts[each.question.id] for each in due}
        return {question_id: verdict for question_id, verdict in verdicts.items() if verdict != "sound"}

    def _case(self, candidate: Candidate) -> _Case:
        question, transcript = candidate.question, self._bench.transcript
        task: dict[str, object] = {"kind": "unanswerable", "question": question.question}
        query = " ".join([question.question, *candidate.topics])
        if question.type in ("list", "count") and question.fact:
            history = self._bench.facts.histories[question.fact]
            members = [spell.value for spell in history.spells if not spell.end]
            task = {"kind": "list", "list": history.about, "members": members}
            query = " ".join(candidate.topics)
        found = transcript.best_matches(query, _TURNS_SEARCHED)
        relevant = [
            place
            for place in dict.fromkeys([*found, *candidate.places])
            if self._is_relevant(place, candidate)
        ]
        matches = list(dict.fromkeys([*relevant, *found]))[:_TURNS_SHOWN]
        # A decoy's turn may be about something else.
        cited = [place for place in candidate.places if question.answer or place in relevant]
        deciding = [*cited, *self._with_replies(relevant[:_TURNS_THAT_COUNT])]
        shown = {*candidate.places, *matches, *self._with_replies(matches[:_REPLIES_SHOWN])}
        key = digest(_VERSION, self._asker.scope, task)
        return _Case(key, task, sorted(shown), deciding)

    def _is_relevant(self, place: TurnRef, candidate: Candidate) -> bool:
        question, transcript = candidate.question, self._bench.transcript
        if transcript.sessions[place.session].start.date() < candidate.since:
            return False
        # A passing remark can settle an unknown or extend a list. It takes more to bear out a premise.
        enough = _MOST_OF_A_TOPIC if question.type == "false-premise" else _PART_OF_A_TOPIC
        topics = candidate.topics or (question.question,)
        return any(transcript.share_of_topic(place, topic, question.fact) > enough for topic in topics)

    def _with_replies(self, places: list[TurnRef]) -> list[TurnRef]:
        """The answer to "how much was it?" shares no word with the question, so the next turn counts too."""
        sessions = self._bench.transcript.sessions
        replies = (TurnRef(place.session, place.turn + 1) for place in places)
        return [*places, *(reply for reply in replies if reply.turn < len(sessions[reply.session].turns))]

    def _stored(self, case: _Case) -> _Look | None:
        looks = self._looks(case).looks
        for look in looks:
            if look.verdict == "faulty" and self._all_turns.issuperset(look.seen):
                return look
        deciding = set(map(self._digest, case.deciding))
        return next((look for look in looks if look.verdict == "sound" and deciding <= set(look.seen)), None)

    async def _judge(self, cases: list[_Case]) -> dict[str, _Look]:
        items = [
            {
                "item": number,
                **case.task,
                "turns": [self._bench.transcript.shown(place) for place in case.shown],
            }
            for number, case in enumerate(cases, 1)
        ]

        def missing(reply: _Judgements) -> list[str]:
            judged = {judgement.item for judgement in reply.judgements}
            return [f"Item {n} has no judgement." for n in range(1, len(cases) + 1) if n not in judged]

        reply, usage = await self._asker.ask(
            "second_look", {"items": items}, _Judgements, 300 + 120 * len(cases), missing
        )
        looks = {}
        for number, case in enumerate(cases, 1):
            given = {each.verdict for each in reply.judgements if each.item == number} if reply else set()
            verdict: LookResult = "faulty" if "faulty" in given else "sound" if given else "unclear"
            seen = tuple(map(self._digest, case.shown))
            looks[case.key] = _Look(verdict=verdict, seen=seen, call=digest(items), usage=usage)
            if given:
                stored = _Looks(looks=(*self._looks(case).looks, looks[case.key]))
                self._asker.store.put(_KIND, case.key, stored)
        return looks

    def _looks(self, case: _Case) -> _Looks:
        return self._asker.store.get(_KIND, case.key, _Looks) or _Looks()

    def _digest(self, place: TurnRef) -> str:
        return digest(self._bench.transcript.speaker(place), self._bench.transcript.text(place))

    @cached_property
    def _all_turns(self) -> set[str]:
        return set(map(self._digest, self._bench.transcript.places))
