"""A bible's events and facts as sentences of the chat, escaped for a raw turn."""

import re
from collections.abc import Hashable, Sequence
from functools import cached_property

from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.generation.draft.phrasebook import Dealer
from loom_pipeline.languages.en.retelling import notes
from loom_pipeline.languages.en.retelling.people import Character, describe
from loom_pipeline.languages.en.retelling.voice import Voice
from loom_pipeline.story.bible import Person, Role
from loom_pipeline.timeline.brief import Brief, BriefEvent, BriefFact
from loom_pipeline.timeline.placeholders import escape, when
from loom_pipeline.timeline.plan import StoryPlan

_ASSISTANT = Character(("the ai assistant", "the assistant", "the ai"), "")
_BEFORE_A_DATE = re.compile(
    r"(?:\b(?:on|in|at|by|for|from|since|until|during|of|early|late|the|a|her|his) )*$", re.I
)
_HAS_SECOND_PART = re.compile(
    r"[,;:(—\"“]|\b(?:and|but|after|before|when|while|because|that|who|which|without|until|since|to)\b"
    r"|\b(?:in|on|at|for|from|of|by|up|off|out|back|over)$"
)
_ADVICE = re.compile(
    r"^the (?P<thing>.+?) (?:that |which )?the (?:ai )?assistant (?:has )?(?P<verb>recommend|suggest)(?:s|ed)"
    r"(?P<rest> .+)?$",
    re.IGNORECASE,
)


class Cast:
    """What holds for the whole story: its two people, and which event first uses each piece of text."""

    def __init__(self, plan: StoryPlan) -> None:
        self.plan = plan
        self.values = ValueFinder(plan)
        bible = plan.bible
        self.characters: dict[Role, Character] = {
            "user": self._describe(bible.persona, "user", ("the persona", "the user")),
            "assistant": self._describe(bible.partner, "assistant", ()) if bible.partner else _ASSISTANT,
        }

    @cached_property
    def names(self) -> frozenset[str]:
        bible = self.plan.bible
        values = (f"is {entry.value}" for entry in self.plan.ledger.entries if " " not in entry.value)
        people = {person.first_name for person in self.characters.values()}
        return frozenset(people) | notes.proper_names(
            (bible.persona.summary, *(event.detail for event in bible.events), *values)
        )

    def is_first_use(self, event: BriefEvent, text: Hashable) -> bool:
        return self._first_uses.get(text) == event.id

    @cached_property
    def _first_uses(self) -> dict[Hashable, str]:
        first: dict[Hashable, str] = {}
        for event_id in self.plan.calendar.told_in:
            event = self.plan.events[event_id]
            values = ((e.about, e.value, e.ended) for e in self.plan.ledger.of_event(event_id))
            for text in (event.title, event.detail, *values):
                first.setdefault(text, event_id)
        return first

    def _describe(self, person: Person, role: Role, more_names: tuple[str, ...]) -> Character:
        own = (f"{event.title}. {event.detail}" for event in self.plan.bible.events if event.teller == role)
        found = describe(person.name, person.pronouns, person.summary, own)
        return Character((*found.names, *more_names), found.first_name, found.gender)


class Statements:
    def __init__(self, cast: Cast, brief: Brief, dealer: Dealer) -> None:
        self._cast = cast
        self._brief = brief
        self._dealer = dealer
        self._language = cast.plan.language

    def tell(self, event: BriefEvent) -> tuple[str, str]:
        """The sentence that names and dates the event, and its detail, which may come out empty."""
        voice = self._voice(event.teller, event.teller)
        title = voice.retell(self._tidy_title(event.title, event.teller))
        told = []
        for sentence in notes.split_sentences(event.detail):
            owner = self._cast.characters[event.teller]
            # Even a sentence that is left out may settle whom the next one is about.
            retold = voice.retell(notes.with_subject(sentence, owner, self._cast.names))
            if retold.is_sure and self._is_safe(sentence, event.facts):
                told.append(notes.as_sentence(retold.text))
            elif not retold.is_sure:
                break
        return self._headline(event, title.text, title.has_verb), escape(" ".join(told))

    def recall(self, title: str, speaker: Role, teller: Role) -> str | None:
        """An earlier event as a clause, or None where that would repeat a fact or not be a clause."""
        if self._cast.values.find(title):
            return None
        retold = self._voice(speaker, teller).retell(self._tidy_title(title, teller))
        return escape(notes.mid_sentence(retold.text, self._cast.names)) if retold.has_verb else None

    def state(self, fact: BriefFact, teller: Role) -> str:
        about, value = self._topic(fact.about, fact.speaker, teller), fact.value
        if (advice := self._advice(fact, fact.speaker)) and not (fact.ended or fact.outdated):
            return escape(
                notes.as_sentence(self._dealer.phrase("facts.advice").format(**advice, value=value))
            )
        is_plural = notes.is_plural_phrase(about)
        was_once = bool(
            re.search(r"\b(?:that|where|which|who|when)\b.* (?:\w+ed|paid|got|took|won)\b", about)
        )
        verb = ("is", "are", "was", "were")[is_plural + 2 * (was_once and not fact.replaces)]
        shape = "clause" if notes.is_question_like(about) else "plural" if is_plural else "single"
        change = (
            "ended" if fact.ended else "outdated" if fact.outdated else "changed" if fact.replaces else "new"
        )
        if fact.kind == "list":
            change = "dropped" if fact.ended else "outdated_member" if fact.outdated else "member"
        wanted = "ended" if fact.ended else "past" if fact.outdated else "asserted"
        # The last frame keeps the value in a clause of its own, whatever words the topic holds.
        for path in (f"facts.{change}.{shape}", f"facts.{change}.clause"):
            frame = self._dealer.phrase(path)
            before, after = (
                part.format(about=about, verb=verb, was="were" if is_plural else "was")
                for part in frame.split("{value}")
            )
            sentence = notes.as_sentence(before + value + after)
            span = (len(before), len(before) + len(value))
            if self._language.values.read(sentence, *span, fact.about) == wanted:
                break
        return escape(sentence)

    def ask_for(self, fact: BriefFact, asker: Role, teller: Role) -> str:
        if advice := self._advice(fact, asker):
            return escape(self._dealer.phrase("facts.ask_advice").format(**advice))
        return escape(self._dealer.phrase("facts.ask").format(about=self._topic(fact.about, asker, teller)))

    def someone_elses(self, about: str) -> str | None:
        """ "the rent of Ines's studio" as "the rent of their studio"."""
        names = "|".join(map(re.escape, self._cast.characters["user"].names))
        theirs, count = re.subn(rf"\b(?:{names})['’]s\b", "their", about)
        everyone = (name for person in self._cast.characters.values() for name in person.names)
        is_plain = count == 1 and not any(name in theirs for name in everyone) and theirs.islower()
        if not is_plain or notes.is_question_like(about) or not self._is_safe(theirs, ()):
            return None
        return None if self._cast.values.find(theirs) else escape(theirs)

    def _headline(self, event: BriefEvent, title: str, is_clause: bool) -> str:
        if not is_clause:
            frame, title = "events.dated_phrase", notes.with_article(title, self._cast.names)
        elif _HAS_SECOND_PART.search(title):
            # At the end, the time would seem to belong to the second part.
            frame = "events.dated_first"
        else:
            frame = "events.dated"
        template = self._dealer.phrase(frame)
        said = (
            notes.as_sentence(title)[: len(title)]
            if template.startswith("{title}")
            else notes.mid_sentence(title, self._cast.names)
        )
        return template.format(title=escape(said), when=when(event.id))

    def _tidy_title(self, title: str, teller: Role) -> str:
        """Without a date of its own: the calendar alone says when it happened."""
        undated = title
        for mention in reversed(self._language.dates.find(title, self._brief.start.date())):
            before, after = undated[: mention.start], undated[mention.end :]
            undated = f"{_BEFORE_A_DATE.sub('', before)} {re.sub(r'^.s(?= )', '', after)}"
        undated = re.sub(r" (?=[,:])|\( ?\)", "", " ".join(undated.split())).strip(" ,:;-–—.!")
        undated = undated if any(map(str.isalpha, undated)) else title
        names = self._cast.names
        return notes.with_subject(
            notes.without_title_case(undated, names), self._cast.characters[teller], names
        )

    def _is_safe(self, sentence: str, due: Sequence[BriefFact]) -> bool:
        """A note's own dates were not written for the session's day, and its values may not hold on it."""
        today = self._brief.start.date()
        if self._language.dates.find(sentence, today):
            return False
        plan = self._cast.plan
        allowed = {fact.value for fact in due if not (fact.ended or fact.outdated)}
        return all(
            mention.value in allowed
            or any(
                entry.value == mention.value
                and plan.calendar.told_in[entry.event_id].index < self._brief.index
                for entry in plan.ledger.holding(mention.key, (today - plan.bible.start_date).days)
            )
            for mention in self._cast.values.find(sentence)
        )

    def _advice(self, fact: BriefFact, speaker: Role) -> dict[str, str] | None:
        if not (match := _ADVICE.match(fact.about)):
            return None
        voice = self._voice(speaker, "user")
        thing, rest = (voice.retell(f"on {match[part] or ''}", False).text[2:] for part in ("thing", "rest"))
        return {"thing": thing.strip(), "verb": match["verb"].lower(), "rest": f" {rest.strip()}".rstrip()}

    def _topic(self, about: str, speaker: Role, teller: Role) -> str:
        # A word in front keeps the topic's first word from being taken for the start of a sentence.
        retold = self._voice(speaker, teller).retell(f"; {about.rstrip('.?')}", past=False)
        spoken = re.sub(r" (?:that|which|whom) (?=(?:I|you|we|my) )", " ", retold.text[1:].strip() or about)
        return notes.with_article(notes.mid_sentence(spoken, self._cast.names), self._cast.names)

    def _voice(self, speaker: Role, teller: Role) -> Voice:
        characters = self._cast.characters
        listener = characters["assistant" if speaker == "user" else "user"]
        return Voice(characters[speaker], listener, "speaker" if speaker == teller else "listener")
