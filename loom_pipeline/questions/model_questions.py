"""Having a model write the questions that code cannot, a few from each excerpt."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker, gather_all
from loom_pipeline.questions.excerpts import Excerpt, list_excerpts
from loom_pipeline.questions.proposal_store import (
    KIND,
    Finished,
    Proposals,
    StoredProposals,
    Visit,
    load_proposals,
)
from loom_pipeline.questions.selection import Group, chosen_types
from loom_pipeline.questions.transcript import shortened
from loom_pipeline.questions.vetting import Vetting
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import MULTI_HOP, QuestionType

QUESTIONS_PER_CALL = 10
# By category. 2 is missing: a model never writes a date.
WRITTEN_TYPES: Mapping[int, QuestionType] = {4: "fact", 3: "inference", 5: "unknown", MULTI_HOP: "cause"}
_MOST_OF_A_TYPE_PER_CALL = 12
_MOST_CAUSES_PER_CALL = 3
_TOPICS_TO_AVOID = 20
# Some will fail their checks, and a few more in one reply cost less than another call.
_SPARE = 1.3


class ModelQuestions:
    def __init__(self, bench: Workbench, asker: Asker, computed: Sequence[Candidate]) -> None:
        self.usage = Usage()
        self.invalid_replies = 0
        self._bench = bench
        self._asker = asker
        settings, types = bench.plan.settings, chosen_types(bench.plan.settings)
        # The groups that share `--qa N`, by the category of what a model can write for them.
        self._groups: dict[int, Group] = {
            category: kind if types else category
            for category, kind in WRITTEN_TYPES.items()
            if not types or kind in types
        }
        self._vetting = Vetting(bench, computed)
        self._all = {excerpt.key: excerpt for excerpt in list_excerpts(bench)} if self._groups else {}
        self._stored = load_proposals(asker.store, asker.scope, list(self._all.values()))
        self._rounds = [visits for visits in self._stored.rounds if visits]
        self._mix = digest(settings.qa, types, settings.seed)
        self._finished = self._stored.finished.get(self._mix, Finished())
        done = set(self._finished.excerpts)
        self._excerpts = [excerpt for key, excerpt in self._all.items() if key not in done]
        self._asked: dict[str, list[str]] = defaultdict(list)
        self._visits: Counter[str] = Counter()
        self._exhausted: set[int] = set()

    def recall(self) -> Iterator[list[Candidate]]:
        """What each earlier round brought, from the excerpts that are unchanged."""
        for visits in self._stored.rounds:
            if unchanged := [visit for visit in visits if visit.excerpt in self._all]:
                yield self._vet(unchanged)

    def reopen(self) -> bool:
        """Turn to the unchanged excerpts too, unless they have given all that they can."""
        if self._finished.fell_short or not self._finished.excerpts:
            return False
        self._excerpts, self._exhausted = list(self._all.values()), set()
        return True

    def save(self, fell_short: bool) -> None:
        finished = dict(self._stored.finished)
        if not self._asker.unanswered:
            excerpts = tuple(sorted({*self._finished.excerpts, *self._all}))
            finished[self._mix] = Finished(excerpts=excerpts, fell_short=fell_short)
        record = StoredProposals(rounds=tuple(self._rounds), finished=finished)
        if self._all and record != self._stored:
            self._asker.store.put(KIND, self._asker.scope, record)

    def prospects(self) -> dict[Group, int]:
        """How many more questions of each group one round may bring."""
        counts = dict.fromkeys(WRITTEN_TYPES, len(self._excerpts) * _MOST_OF_A_TYPE_PER_CALL)
        counts[MULTI_HOP] = sum(map(self._open_causes, self._excerpts))
        return {group: counts[each] for each, group in self._groups.items() if each not in self._exhausted}

    async def write(self, needed: Mapping[Group, int]) -> list[Candidate]:
        wanted = {category: ceil(needed.get(group, 0) * _SPARE) for category, group in self._groups.items()}
        orders = self._orders(wanted)
        replies = await gather_all(self._ask(excerpt, order) for excerpt, order in orders)
        visits = []
        for (excerpt, _), (reply, usage) in zip(orders, replies, strict=True):
            if reply:
                visits.append(Visit(excerpt=excerpt.key, proposals=tuple(reply.questions), usage=usage))
            else:
                self.usage += usage
                self.invalid_replies += 1
                self._visits[excerpt.session.key] += 1
        self._rounds += [tuple(visits)] if visits else []
        found = self._vet(visits)
        written = {each.question.category for each in found}
        self._exhausted |= {category for category, count in wanted.items() if count} - written
        return found

    def _vet(self, visits: Sequence[Visit]) -> list[Candidate]:
        found: list[Candidate] = []
        for visit in visits:
            excerpt = self._all[visit.excerpt]
            self.usage += visit.usage
            self._visits[excerpt.session.key] += 1
            for proposal in visit.proposals:
                self._asked[excerpt.session.key].append(shortened(proposal.question))
                found += self._vetting.vet(proposal, excerpt)
        types = self._bench.plan.settings.types
        return [each for each in found if not types or each.question.type in types]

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
        for category, kind in WRITTEN_TYPES.items():
            count = 0 if category == MULTI_HOP else wanted.get(category, 0)
            for _ in range(min(count, len(places) * _MOST_OF_A_TYPE_PER_CALL)):
                order = orders[places[dealt % len(places)]]
                order[kind] = order.get(kind, 0) + 1
                dealt += 1
        return [(excerpts[place], order) for place, order in orders.items() if order]

    def _open_causes(self, excerpt: Excerpt) -> int:
        return 0 if self._visits[excerpt.session.key] else min(len(excerpt.causes), _MOST_CAUSES_PER_CALL)

    async def _ask(self, excerpt: Excerpt, wanted: dict[str, int]) -> tuple[Proposals | None, Usage]:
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
        return await self._asker.ask("questions", task, Proposals, 400 + 220 * sum(wanted.values()))
