"""Having a model write the questions that code cannot, a few from each excerpt."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil

from pydantic import BaseModel

from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker, gather_all, shortened
from loom_pipeline.questions.excerpts import Excerpt, list_excerpts
from loom_pipeline.questions.vetting import Proposal, Vetting
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import MULTI_HOP

QUESTIONS_PER_CALL = 10
# Category 2 is missing: a model never writes a date.
_TYPE_OF_CATEGORY = {4: "fact", 3: "inference", 5: "unknown"}
_MOST_OF_A_TYPE_PER_CALL = 12
_MOST_CAUSES_PER_CALL = 3
_TOPICS_TO_AVOID = 20
# Some will fail their checks, and a few more in one reply cost less than another call.
_SPARE = 1.3


class _Proposals(BaseModel):
    questions: list[Proposal]


class ModelQuestions:
    def __init__(self, bench: Workbench, asker: Asker, computed: Sequence[Candidate]) -> None:
        self.usage = Usage()
        self.invalid_replies = 0
        self._bench = bench
        self._asker = asker
        self._vetting = Vetting(bench, computed)
        self._excerpts = list_excerpts(bench)
        self._asked: dict[str, list[str]] = defaultdict(list)
        self._visits: Counter[str] = Counter()
        self._exhausted: set[int] = set()

    def prospects(self) -> dict[int, int]:
        """How many more questions of each category one round may bring."""
        prospects = dict.fromkeys(_TYPE_OF_CATEGORY, len(self._excerpts) * _MOST_OF_A_TYPE_PER_CALL)
        prospects[MULTI_HOP] = sum(map(self._open_causes, self._excerpts))
        return {category: count for category, count in prospects.items() if category not in self._exhausted}

    async def write(self, needed: Mapping[int, int]) -> list[Candidate]:
        orders = self._orders({category: ceil(count * _SPARE) for category, count in needed.items()})
        replies = await gather_all(self._ask(excerpt, wanted) for excerpt, wanted in orders)
        found: list[Candidate] = []
        for (excerpt, _), (reply, usage) in zip(orders, replies, strict=True):
            self.usage += usage
            self.invalid_replies += reply is None
            self._visits[excerpt.session.key] += 1
            for proposal in reply.questions if reply else ():
                self._asked[excerpt.session.key].append(shortened(proposal.question))
                found += self._vetting.vet(proposal, excerpt)
        written = {each.question.category for each in found}
        self._exhausted |= {category for category, count in needed.items() if count} - written
        return found

    def _orders(self, wanted: Mapping[int, int]) -> list[tuple[Excerpt, dict[str, int]]]:
        """What to ask of which excerpts: those not yet used first, and as few as will do."""
        excerpts = sorted(self._excerpts, key=lambda excerpt: self._visits[excerpt.session.key])
        orders: dict[int, dict[str, int]] = {}
        causes = wanted.get(MULTI_HOP, 0)
        for place, excerpt in enumerate(excerpts):
            if count := min(causes, self._open_causes(excerpt)):
                orders[place] = {"cause": count}
                causes -= count
        calls = ceil(sum(wanted.values()) / QUESTIONS_PER_CALL)
        for place in range(len(excerpts)):
            if len(orders) < calls:
                orders.setdefault(place, {})
        dealt = 0
        places = list(orders)
        for category, kind in _TYPE_OF_CATEGORY.items():
            for _ in range(min(wanted.get(category, 0), len(places) * _MOST_OF_A_TYPE_PER_CALL)):
                order = orders[places[dealt % len(places)]]
                order[kind] = order.get(kind, 0) + 1
                dealt += 1
        return [(excerpts[place], order) for place, order in orders.items() if order]

    def _open_causes(self, excerpt: Excerpt) -> int:
        return 0 if self._visits[excerpt.session.key] else min(len(excerpt.causes), _MOST_CAUSES_PER_CALL)

    async def _ask(self, excerpt: Excerpt, wanted: dict[str, int]) -> tuple[_Proposals | None, Usage]:
        plan, transcript = self._bench.plan, self._bench.transcript
        causes = excerpt.causes[:_MOST_CAUSES_PER_CALL] if "cause" in wanted else ()
        turns = [
            {
                "turn": label,
                "speaker": transcript.speaker(place),
                "text": shortened(transcript.turn(place).text),
            }
            for label, place in excerpt.places.items()
            if causes or place.session == excerpt.session.index
        ]
        topics = self._vetting.topics.touched_by(" ".join(turn["text"] for turn in turns), _TOPICS_TO_AVOID)
        task = {
            "language": plan.language.name,
            "speakers": [speaker.name for speaker in self._bench.cast],
            "turns": turns,
            "causes": [{"earlier": plan.events[a].title, "later": plan.events[b].title} for a, b in causes],
            "avoid": sorted(topic.about for topic in topics),
            "already_asked": self._asked[excerpt.session.key],
            "wanted": wanted,
        }
        return await self._asker.ask("questions", task, _Proposals, 400 + 220 * sum(wanted.values()))
