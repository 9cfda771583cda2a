"""Questions that reach a value through other people, each known only by their present role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from loom_pipeline.questions.proofs import Proof, together
from loom_pipeline.questions.said_facts import UNSAID, KeyHistory
from loom_pipeline.questions.transcript import TurnRef, TurnSpan
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.people import NameMention

_MOST_PEOPLE = 3
_MOST_ROLES_OF_A_PERSON = 2


def chain_questions(bench: Workbench) -> Iterator[Candidate]:
    chains = _Chains(bench)
    for target in chains.holding:
        for link in chains.links_to([target])[:_MOST_ROLES_OF_A_PERSON]:
            yield from chains.ask(chains.longest([link, target]))


class _Chains:
    """A chain is a list of keys. Each one's value is the person whom the next one's `about` names."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._people = bench.plan.ledger.people
        histories = bench.histories("state", "preference") if bench.plan.bible.people else []
        self.holding = [history for history in histories if not history.spells[-1].ending]
        self._roles_of: dict[str, list[KeyHistory]] = defaultdict(list)
        # The keys that differ only in whom they are about: "the town where ... lives".
        self._alike: dict[tuple[str, ...], list[KeyHistory]] = defaultdict(list)
        for history in self.holding:
            person = self._people.named(history.spells[-1].value)
            if person and len(bench.keys_asked_by(history.about)) == 1:
                self._roles_of[person.name].append(history)
            self._alike[self._without_name(history.about)].append(history)

    def links_to(self, chain: Sequence[KeyHistory]) -> list[KeyHistory]:
        mention = self._only_mention(chain[0].about)
        if not mention or any(self._people.named(each.spells[-1].value) == mention.person for each in chain):
            return []
        return self._roles_of.get(mention.person.name, [])

    def longest(self, chain: list[KeyHistory]) -> list[KeyHistory]:
        while len(chain) <= _MOST_PEOPLE and (links := self.links_to(chain)):
            chain = [links[0], *chain]
        return chain

    def ask(self, chain: list[KeyHistory]) -> list[Candidate]:
        bench, target = self._bench, chain[-1]
        proofs = [bench.proofs.of_current(history) for history in chain]
        names = [
            self._of_name(history, link, said)
            for history, (link, said) in zip(chain[1:], pairwise(proofs), strict=True)
        ]
        if (proof := together(*proofs, *names)) is None:
            return bench.drop(UNSAID, target.key)
        value = target.spells[-1].value
        people = [person for link in chain[:-1] if (person := self._people.named(link.spells[-1].value))]
        hidden = [name for person in people for name in (person.name, *person.aliases)]
        others = [*target.values_other_than(value), *self._through_former_links(chain)]
        return bench.make(
            "chain",
            [history.key for history in chain],
            self._wordings(chain),
            value,
            proof,
            events=[entry.event_id for history in chain for entry in history.spells[-1].rests_on],
            fact=target.key,
            aliases=target.spellings(value),
            secrets=[value, *target.spellings(value), *hidden],
            superseded=[other for other in dict.fromkeys(others) if other.casefold() != value.casefold()],
            also=target.places_giving(value),
            topics=[history.about for history in chain],
        )

    def _wordings(self, chain: list[KeyHistory]) -> list[list[str]]:
        bench, target = self._bench, chain[-1]
        role = bench.wording.role(chain[0].about, bench.cast)
        for link in chain[1:-1]:
            about = bench.wording.role(link.about, bench.cast)
            mention = self._only_mention(about or "")
            if not (role and about and mention):
                return []
            role = bench.wording.role_through(about, (mention.start, mention.end), role, bench.cast)
        has_changed = any(len(history.spells) > 1 for history in chain)
        return [
            [
                bench.wording.ask_through(text, (mention.start, mention.end), role, bench.cast)
                for text in tier
                if role and (mention := self._only_mention(text))
            ]
            for tier in bench.wordings("current" if has_changed else "value", target, target.about)
        ]

    def _of_name(self, history: KeyHistory, link: Proof, said: Proof) -> Proof:
        """A turn that says whom this key is about, by a name that the link to them also uses."""
        transcript, mention = self._bench.transcript, self._only_mention(history.about)
        if not (link and said and mention):
            return None

        def names_in(place: TurnRef) -> Iterator[tuple[TurnSpan, set[str]]]:
            text = transcript.turn(place).text
            for each in self._people.mentioned(text):
                if each.person == mention.person:
                    words = self._bench.plain(text[each.start : each.end])
                    yield TurnSpan(place, each.start, each.end), set(words)

        known = {word for span in link for _, words in names_in(span.place) for word in words}
        first = said[0].place
        turns = sorted(
            range(len(transcript.sessions[first.session].turns)), key=lambda n: abs(n - first.turn)
        )
        places = (TurnRef(first.session, turn) for turn in turns)
        return next(([span] for place in places for span, words in names_in(place) if words & known), None)

    def _through_former_links(self, chain: list[KeyHistory]) -> Iterator[str]:
        former = [self._people.named(value) for value in chain[-2].values_other_than()]
        for other in self._alike[self._without_name(chain[-1].about)]:
            if (mention := self._only_mention(other.about)) and mention.person in former:
                yield other.spells[-1].value

    def _only_mention(self, text: str) -> NameMention | None:
        mentions = self._people.mentioned(text)
        return mentions[0] if len(mentions) == 1 else None

    def _without_name(self, about: str) -> tuple[str, ...]:
        mention = self._only_mention(about)
        return self._bench.plain(f"{about[: mention.start]} {about[mention.end :]}" if mention else about)
