"""What every kind of question is made from, and the one place where a question is put together."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from loom_pipeline.hashing import digest, seeded_random
from loom_pipeline.languages.question_wording import Ask, Speaker
from loom_pipeline.questions.said_events import SaidEvents
from loom_pipeline.questions.said_facts import KeyHistory, SaidFacts
from loom_pipeline.questions.transcript import Transcript, TurnRef, TurnSpan
from loom_pipeline.story.bible import Role
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import ADVERSARIAL, QUESTION_TYPES, Question, QuestionType
from loom_pipeline.timeline.plan import StoryPlan

UNSAID = "a fact was not plainly said"
AMBIGUOUS = "its subject could mean two things"
ONE_SESSION = "a single session answers it"
_SUBJECTS_NAMED = 5


@dataclass(frozen=True)
class Candidate:
    question: Question
    places: tuple[TurnRef, ...]
    # What a turn must speak of to matter to a second look: the `about`, a value, each member of a list.
    topics: tuple[str, ...] = ()
    # Where it asks what followed a day, nothing said before that day matters.
    since: date = date.min


class Workbench:
    def __init__(self, plan: StoryPlan, corpus: Corpus) -> None:
        self.plan = plan
        self.wording = plan.language.questions
        self.transcript = Transcript(plan, corpus)
        self.facts = SaidFacts(plan, self.transcript)
        self.events = SaidEvents(plan, self.transcript)
        persona, partner = plan.bible.persona, plan.bible.partner
        assistant = Speaker(plan.bible.speaker_name("assistant"), is_person=False)
        self.speakers: dict[Role, Speaker] = {
            "user": Speaker(persona.name, persona.pronouns),
            "assistant": Speaker(partner.name, partner.pronouns) if partner else assistant,
        }
        self.cast = tuple(self.speakers.values())
        self._dropped: dict[str, list[str]] = defaultdict(list)
        self._keys_asked_by: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for entry in plan.ledger.entries:
            for text in filter(None, (entry.about, entry.question)):
                self._keys_asked_by[self.plain(text)].add(entry.key)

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
        if len(self.keys_asked_by(about)) == 1:
            tiers.append(self.wording.ask(ask, about, self.cast, day))
        return tiers

    def make(
        self,
        kind: QuestionType,
        subject: Sequence[str],
        wordings: Sequence[Sequence[str]],
        answer: str,
        passages: Iterable[TurnSpan],
        *,
        events: Sequence[str],
        fact: str | None = None,
        aliases: Sequence[str] = (),
        secrets: Sequence[str] | None = None,
        superseded: Sequence[str] = (),
        also: Iterable[TurnRef] = (),
        topics: Sequence[str] = (),
        since: date = date.min,
        source: Literal["computed", "model"] = "computed",
    ) -> list[Candidate]:
        """One question, or none if each wording gives away `secrets` (by default, the answer's spellings).

        `subject` alone decides the id and the choice of wording, so edits elsewhere change neither.
        """
        is_adversarial = QUESTION_TYPES[kind].category == ADVERSARIAL
        secrets = (answer, *aliases) if secrets is None else secrets
        contains = self.plan.language.values.contains
        tiers = ([text for text in tier if not any(contains(text, s) for s in secrets)] for tier in wordings)
        fitting = next(filter(None, tiers), None)
        if not fitting:
            self.drop(
                "it would hold its own answer" if any(wordings) else AMBIGUOUS, fact or "".join(events[:1])
            )
            return []
        text = self.random(kind, *subject).choice(fitting)
        quotes = self.transcript.quotes(passages)
        question = Question(
            id=f"{kind}-{digest(kind, *subject)[:12]}",
            type=kind,
            source=source,
            # LoCoMo's own scorer passes an adversarial question through `str.format`.
            question=text.replace("{", "(").replace("}", ")") if is_adversarial else text,
            answer=None if is_adversarial else answer,
            adversarial_answer=answer if is_adversarial else None,
            evidence=tuple(map(self.transcript.dia_id, quotes)),
            quotes=tuple(quotes.values()),
            also_said_in=tuple(map(self.transcript.dia_id, sorted(set(also) - quotes.keys()))),
            fact=fact,
            events=tuple(dict.fromkeys(events)),
            aliases=tuple(aliases),
            superseded=tuple(superseded),
        )
        return [Candidate(question, tuple(quotes), tuple(topics), since)]

    def drop(self, reason: str, subject: str = "") -> None:
        self._dropped[reason].append(subject)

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
