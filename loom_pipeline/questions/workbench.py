"""What every kind of question is made from, and the one place where a question is put together."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from loom_pipeline.hashing import digest, seeded_random
from loom_pipeline.languages.question_wording import Ask, Cast, Speaker
from loom_pipeline.questions.disclosure import ForgottenValues, Names
from loom_pipeline.questions.proofs import Proofs
from loom_pipeline.questions.said_events import SaidEvents
from loom_pipeline.questions.said_facts import KeyHistory, SaidFacts
from loom_pipeline.questions.transcript import Transcript, TurnRef, TurnSpan
from loom_pipeline.story.bible import FactKind, Role
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import (
    ADVERSARIAL,
    MULTI_HOP,
    QUESTION_TYPES,
    AnswerPart,
    Question,
    QuestionType,
)
from loom_pipeline.timeline.plan import StoryPlan

AMBIGUOUS = "its subject could mean two things"
ONE_SESSION = "a single session answers it"
HOLDS_FORGOTTEN = "it would hold a value that was to be forgotten"
_SUBJECTS_NAMED = 5
# No author sets out to get these, so their loss is counted and not reported.
_FROM_ANY_CHANGE = ("update", "history", "stale-premise")


class Candidate(NamedTuple):
    question: Question
    places: tuple[TurnRef, ...]
    # What a turn must speak of to matter to a second look: the `about`, a value, each member of a list.
    topics: tuple[str, ...] = ()
    # Where it asks what followed a day, nothing said before that day matters.
    since: date = date.min
    # The wordings from which this one was drawn, and what none of them may hold.
    wordings: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    # What a rewording must keep letter for letter: a date, or the old value in a stale premise.
    verbatim: tuple[str, ...] = ()
    # The telling words of a frame that false premises use, such as "change to ... after".
    frame: frozenset[str] | None = None
    # Asked only so that a false premise with its frame is not alone in it.
    is_twin: bool = False

    def updated(self, **fields: object) -> "Candidate":
        return self._replace(question=self.question.model_copy(update=fields))


class Workbench:
    def __init__(self, plan: StoryPlan, corpus: Corpus, last_day: int | None = None) -> None:
        self.plan = plan
        self.corpus = corpus
        self.wording = plan.language.questions
        self.transcript = Transcript(plan, corpus)
        self.facts = SaidFacts(plan, self.transcript, last_day)
        self.events = SaidEvents(plan, self.transcript)
        self.proofs = Proofs(self.transcript, self.facts, self.events)
        self.forgotten = ForgottenValues(plan)
        self.names = Names(plan, self.transcript)
        persona, partner = plan.bible.persona, plan.bible.partner
        assistant = Speaker(plan.bible.speaker_name("assistant"), is_person=False)
        self.speakers: dict[Role, Speaker] = {
            "user": Speaker(persona.name, persona.pronouns),
            "assistant": Speaker(partner.name, partner.pronouns) if partner else assistant,
        }
        self.cast = Cast(tuple(self.speakers.values()), _roles(plan))
        # The keys whose own `question` was passed over, where the author would not expect it.
        self.passed_over: set[str] = set()
        self._dropped: dict[str, list[str]] = defaultdict(list)
        self._keys_asked_by: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry in plan.ledger.entries:
            for text in filter(None, (entry.about, entry.question)):
                self._keys_asked_by[self.plain(text)].add(entry.key)

    def histories(self, *kinds: FactKind) -> list[KeyHistory]:
        """The keys of these kinds that are neither in doubt, nor forgotten, nor disputed."""
        return [
            history
            for history in self.facts.histories.values()
            if history.kind in kinds
            and history.spells
            and not (history.doubt or history.forgotten_by or history.disputed_by)
        ]

    def plain(self, text: str) -> tuple[str, ...]:
        return tuple(self.plan.language.words.split(text))

    def topic_words(self, text: str) -> frozenset[str]:
        return frozenset(self.plan.language.words.content(text)) - self.transcript.name_words

    def keys_asked_by(self, text: str) -> set[str]:
        return self._keys_asked_by.get(self.plain(text), set())

    def random(self, *purpose: object) -> random.Random:
        return seeded_random(self.plan.settings.seed, "questions", *purpose)

    def wordings(self, ask: Ask, history: KeyHistory, about: str, day: str = "") -> list[list[str]]:
        """The bible's own question where it fits, then Loom's. Neither where another key shares it."""
        own = list(dict.fromkeys(entry.question for entry in history.entries if entry.question))
        reworded = [self.wording.reword(ask, text, day) for text in own if len(self.keys_asked_by(text)) == 1]
        # Questions that differ from one value to the next are each about their own value.
        tiers = reworded[:1] if len(own) == 1 or ask in ("value", "members", "count") else []
        # A history never has the bible's wording, which may be all that shows its values to be people.
        is_role = ask == "history" and any(map(self.wording.asks_who, own))
        cast = replace(self.cast, roles=frozenset([about])) if is_role else self.cast
        return tiers + self.if_unambiguous(about, self.wording.ask(ask, about, cast, day))

    def if_unambiguous(self, about: str, wordings: list[str]) -> list[list[str]]:
        return [wordings] if len(self.keys_asked_by(about)) == 1 else []

    def fault_in(self, wording: str, secrets: Iterable[str] = ()) -> str | None:
        """Why a question cannot be worded so, if it cannot."""
        if any(self.plan.language.values.contains(wording, secret) for secret in secrets):
            return "it would hold its own answer"
        if self.forgotten.are_in(wording):
            return HOLDS_FORGOTTEN
        return "it would use a name that the chat never says" if self.names.unsaid_in(wording) else None

    def make(
        self,
        kind: QuestionType,
        subject: Sequence[str],
        wordings: Sequence[Sequence[str]],
        answer: str,
        proof: Iterable[TurnSpan],
        *,
        events: Sequence[str],
        fact: str | None = None,
        aliases: Sequence[str] = (),
        secrets: Sequence[str] | None = None,
        superseded: Sequence[str] = (),
        parts: Sequence[AnswerPart] = (),
        also: Iterable[TurnRef] = (),
        topics: Sequence[str] = (),
        verbatim: Sequence[str] = (),
        also_worded: Sequence[str] = (),
        since: date = date.min,
        source: Literal["computed", "model", "author"] = "computed",
        category: int | None = None,
    ) -> list[Candidate]:
        """One question from the first tier of `wordings` that has a faultless one, or none.

        `secrets` are by default the answer's spellings. `also_worded` are further wordings of the last tier,
        which a reviewer may have seen. `subject` alone decides the id and the draw of a wording.
        """
        name = subject[0] if source == "author" else fact or "".join(events[:1])
        own_category = QUESTION_TYPES[kind].category
        is_adversarial = (own_category or category) == ADVERSARIAL
        secrets = (answer, *aliases) if secrets is None else secrets
        faults = {text: self.fault_in(text, secrets) for tier in wordings for text in tier}
        tiers = [[text for text in tier if not faults[text]] for tier in wordings]
        fitting = next(filter(None, tiers), None)
        if not fitting:
            return self.drop(next(filter(None, faults.values()), AMBIGUOUS), name)
        may_show = (lambda _: True) if kind == "forgotten" else (lambda text: not self.forgotten.are_in(text))
        quotes = self.transcript.quotes(proof, may_show)
        if not all(map(may_show, (answer, *quotes.values()))):
            return self.drop(HOLDS_FORGOTTEN, name)
        if own_category == MULTI_HOP and len({place.session for place in quotes}) < 2:
            return self.drop(ONE_SESSION, "" if kind in _FROM_ANY_CHANGE else name)
        others = [text for tier in wordings[: tiers.index(fitting) + 1] for text in tier]
        others += also_worded if fitting is tiers[-1] else ()
        if is_adversarial:
            # LoCoMo's own scorer passes an adversarial question through `str.format`.
            fitting = [text.replace("{", "(").replace("}", ")") for text in fitting]
        question = Question(
            id=f"{kind}-{digest(kind, *subject)[:12]}",
            type=kind,
            source=source,
            question=self.random(kind, *subject).choice(fitting) if fitting[1:] else fitting[0],
            answer=None if is_adversarial else answer,
            adversarial_answer=answer if is_adversarial else None,
            evidence=tuple(map(self.transcript.dia_id, quotes)),
            quotes=tuple(quotes.values()),
            also_said_in=tuple(map(self.transcript.dia_id, sorted(set(also) - quotes.keys()))),
            fact=fact,
            events=tuple(dict.fromkeys(events)),
            aliases=tuple(filter(may_show, aliases)),
            superseded=tuple(filter(may_show, superseded)),
            parts=tuple(parts),
            own_category=category,
            other_wordings=tuple(dict.fromkeys(others)) if source == "computed" else (),
        )
        return [
            Candidate(
                question, tuple(quotes), tuple(topics), since, tuple(fitting), tuple(secrets), tuple(verbatim)
            )
        ]

    def drop(self, reason: str, subject: str = "") -> list[Candidate]:
        """Count a question as left out. Gives no candidates, so that a builder can return it."""
        self._dropped[reason].append(subject)
        return []

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """For questions that nobody asked for, and so nobody misses."""
        counted, self._dropped = self._dropped, defaultdict(list)
        yield
        self._dropped = counted

    def dropped(self) -> dict[str, int]:
        return {reason: len(subjects) for reason, subjects in sorted(self._dropped.items())}

    def describe_dropped(self) -> list[str]:
        """One line for each reason that names keys or events, since a bible's author can act on those."""
        lines = []
        for reason, subjects in sorted(self._dropped.items()):
            if named := [subject for subject in Counter(subjects) if subject]:
                more = f" and {len(named) - _SUBJECTS_NAMED} more" if len(named) > _SUBJECTS_NAMED else ""
                lines.append(
                    f"Questions left out because {reason}: {', '.join(named[:_SUBJECTS_NAMED])}{more}."
                )
        return lines


def _roles(plan: StoryPlan) -> frozenset[str]:
    """The `about` of each key that has one of the `people` as a value."""
    people, entries = plan.ledger.people, plan.ledger.entries
    keys = {entry.key for entry in entries if people.named(entry.value) and people.mentioned(entry.value)}
    return frozenset(entry.about for key in keys for entry in plan.ledger.by_key[key])
