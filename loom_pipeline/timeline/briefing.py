"""Building every session's brief, in one pass through the calendar."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain, islice

from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import get_language
from loom_pipeline.story.bible import Bible, Event, OtherPerson, Role
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.ledger import Change, Ledger, LedgerEntry
from loom_pipeline.story.settings import Settings
from loom_pipeline.story.spell import Ending, Spell
from loom_pipeline.timeline.brief import (
    Brief,
    BriefEvent,
    BriefFact,
    Chat,
    Filler,
    NearMiss,
    Statement,
    Topic,
    Trigger,
)
from loom_pipeline.timeline.calendar import Calendar, Slot
from loom_pipeline.timeline.filler_shape import filler_turn_count, turn_shapes
from loom_pipeline.timeline.load import uneven_length
from loom_pipeline.timeline.near_misses import NearMissRota, near_miss_count
from loom_pipeline.timeline.topics import TopicShelf
from loom_pipeline.timeline.unknowns import unknowns_by_session
from loom_pipeline.timeline.unspoken import Unspoken

MAX_BACKGROUND = 5
MAX_CAUSES = 5
MAX_LISTS = 6
MAX_KNOWN_TOPICS = 8
MAX_UNKNOWNS = 8
MAX_UNSPOKEN = 6
# A shorter filler session has room only for near misses on keys.
_TURNS_FOR_AN_EVENT = 10

_STATEMENTS: dict[Change, Statement | None] = {
    Change.STATED: None,
    Change.ENDED: None,
    Change.CORRECTED: "corrected",
    Change.FORGOTTEN: "forgotten",
    Change.DISPUTED: "disputed",
    Change.RULE: "rule",
    Change.CANCELLED: "cancelled",
    Change.DONE: "done",
}


def build_briefs(
    bible: Bible,
    settings: Settings,
    ledger: Ledger,
    calendar: Calendar,
    unspoken: Unspoken,
    chats: Sequence[Chat] = (),
) -> tuple[Brief, ...]:
    briefer = _Briefer(bible, settings, ledger, calendar, unspoken)
    return tuple(briefer.brief(slot, chats) for slot in calendar.slots)


class _Briefer:
    """Takes the slots in order, and knows only what they have told so far. A filler teaches it nothing."""

    def __init__(
        self, bible: Bible, settings: Settings, ledger: Ledger, calendar: Calendar, unspoken: Unspoken
    ) -> None:
        self._bible, self._settings, self._ledger, self._calendar = bible, settings, ledger, calendar
        self._events = {event.id: event for event in bible.events}
        self._unspoken = unspoken
        self._ever_unspoken = {silence.key for silence in unspoken.silences}
        # A change on a session's own day counts once it is told.
        self._ahead = deque(sorted(ledger.entries, key=lambda entry: (*self._moment(entry), entry.position)))
        self._so_far = FactTimeline()
        self._told: set[str] = set()
        self._recent: deque[str] = deque(maxlen=MAX_BACKGROUND)
        self._told_effects: dict[str, list[str]] = defaultdict(list)
        self._newest_told: dict[str, LedgerEntry] = {}
        self._event_sessions = 0
        words = get_language(bible.language).words
        self._lists = TopicShelf(words, MAX_LISTS)
        self._known = TopicShelf(words, MAX_KNOWN_TOPICS)
        self._unknowns = TopicShelf(words, MAX_UNKNOWNS)
        self._unknowns_due = unknowns_by_session(bible, calendar)
        self._silenced = TopicShelf(words, MAX_UNSPOKEN)
        self._imitated_keys, self._imitated_events = NearMissRota(), NearMissRota()

    def brief(self, slot: Slot, chats: Sequence[Chat]) -> Brief:
        events = [self._events[event_id] for event_id in slot.event_ids]
        background = self._background(events)
        self._told.update(slot.event_ids)
        self._advance(slot)
        foreground = tuple(self._tell(event) for event in events)
        own_keys = [fact.key for event in events for fact in event.facts]
        near_keys = own_keys + [fact.key for event in background for fact in event.facts]
        subject = " ".join(f"{event.title} {event.detail}" for event in events)
        people = self._people_in(text for event in foreground for text in _texts_of(event))
        in_passing = self._people_in(event.title for event in background)

        def is_unspoken(key: str) -> bool:
            return self._unspoken.reason(key, slot.index) is not None

        def is_open(key: str) -> bool:
            return not is_unspoken(key)

        implied = [key for event in foreground for key in event.implies]
        recalled = [fact.key for event in foreground for fact in event.recalls]
        said_here = [key for event in foreground for key in _keys_said(event)]
        brief = Brief(
            index=slot.index,
            key=slot.key,
            start=slot.start,
            turn_count=self._settings.turns,
            opener=self._opener(slot),
            language=self._bible.language,
            seed=self._settings.seed,
            persona=self._bible.persona,
            partner=self._bible.partner,
            foreground=foreground,
            background=tuple(self._outline(event) for event in background),
            closed_lists=self._lists.pick(subject, near_keys, only=is_open),
            known_topics=self._known.pick(subject, near_keys, without=[*own_keys, *recalled], only=is_open),
            unknowns=self._unknowns.pick(subject),
            ordinal=self._event_sessions if events else slot.index - self._event_sessions,
            people=people,
            background_people=tuple(person for person in in_passing if person not in people),
            unspoken=self._silenced.pick(subject, implied + near_keys, without=said_here, only=is_unspoken),
        )
        self._event_sessions += bool(events)
        if slot.filler_number is not None and chats:
            chat = chats[slot.filler_number]
            return replace(brief, turn_count=len(chat), opener="user", imported=chat)
        if slot.filler_number is not None:
            return self._as_filler(brief, slot.filler_number)
        if self._bible.turn_spread:
            return replace(brief, turn_count=uneven_length(brief, self._bible.turn_spread))
        return brief

    def _as_filler(self, brief: Brief, number: int) -> Brief:
        """Unknowns get no near miss: a reader could take the invented value for the answer."""
        bible = self._bible
        turn_count = filler_turn_count(bible, self._settings, number)
        near_misses = self._imitated_keys.take(near_miss_count(turn_count))
        near_misses += self._imitated_events.take(int(turn_count >= _TURNS_FOR_AN_EVENT))
        topic = bible.topics[number % len(bible.topics)] if bible.topics else None
        shapes = tuple(turn_shapes(bible, brief.seed, number, turn_count))
        return replace(brief, turn_count=turn_count, filler=Filler(number, topic, shapes, near_misses))

    def _moment(self, entry: LedgerEntry) -> tuple[int, int]:
        return entry.day_offset, self._calendar.told_in[entry.event_id].index

    def _advance(self, slot: Slot) -> None:
        now = (slot.start.date() - self._bible.start_date).days, slot.index
        while self._ahead and self._moment(self._ahead[0]) <= now:
            self._so_far.apply(self._ahead.popleft())
        for unknown in self._unknowns_due.get(slot.index, ()):
            self._unknowns.add(unknown)
        for event_id in slot.event_ids:
            for silence in self._unspoken.caused_by(event_id):
                if self._is_known(silence.key):
                    self._silenced.add(self._topic(silence.key))

    def _is_known(self, key: str) -> bool:
        return any(entry.event_id in self._told for entry in self._ledger.by_key[key])

    def _topic(self, key: str) -> Topic:
        return Topic(key, self._ledger.by_key[key][0].about)

    def _people_in(self, texts: Iterable[str]) -> tuple[OtherPerson, ...]:
        if not self._bible.people:
            return ()
        return tuple(dict.fromkeys(name.person for name in self._ledger.people.mentioned("\n".join(texts))))

    def _opener(self, slot: Slot) -> Role:
        if self._bible.partner and seeded_random(self._settings.seed, slot.key, "opener").random() < 0.5:
            return "assistant"
        return "user"

    def _background(self, events: list[Event]) -> list[Event]:
        """Causes, then what a late disclosure led to, then the most recent."""
        if not events:
            return []
        causes = (cause for event in events for cause in event.caused_by if cause in self._told)
        effects = (effect for event in events for effect in self._told_effects.get(event.id, ()))
        event_ids = dict.fromkeys(chain(causes, effects, reversed(self._recent)))
        return [self._events[event_id] for event_id in islice(event_ids, MAX_BACKGROUND)]

    def _tell(self, event: Event) -> BriefEvent:
        self._recent.append(event.id)
        # A title may give a forgotten or implied value away in other words.
        if not any(fact.key in self._ever_unspoken for fact in event.facts):
            self._imitated_events.add(NearMiss(event.id, event.title, "event"))
        for cause in event.caused_by:
            self._told_effects[cause].append(event.id)
        causes = [self._events[cause].title for cause in event.caused_by if cause in self._told]
        return BriefEvent(
            id=event.id,
            title=event.title,
            detail=event.detail,
            teller=event.teller,
            date=self._calendar.event_dates[event.id],
            precision=event.precision,
            photo=event.photo,
            causes=tuple(causes[:MAX_CAUSES]),
            facts=tuple(self._state(entry) for entry in self._ledger.of_event(event.id)),
            recalls=tuple(self._recall(spell, event.teller) for spell in self._ledger.recalled(event.id)),
            implies=tuple(
                each.key for each in self._unspoken.caused_by(event.id) if each.reason == "implied"
            ),
        )

    def _outline(self, event: Event) -> BriefEvent:
        day = self._calendar.event_dates[event.id]
        return BriefEvent(event.id, event.title, "", event.teller, day, event.precision, None, (), ())

    def _state(self, entry: LedgerEntry) -> BriefFact:
        topic = Topic(entry.key, entry.about)
        (self._lists if entry.kind in ("list", "amount") else self._known).add(topic)
        self._imitated_keys.add(NearMiss(entry.key, entry.about, entry.kind))
        # A late disclosure may bring up a key that has been implied since.
        if self._unspoken.reason(entry.key, self._moment(entry)[1]):
            self._silenced.add(topic)
        when = entry.condition
        return BriefFact(
            key=entry.key,
            about=entry.about,
            value=entry.value,
            aliases=entry.aliases,
            kind=entry.kind,
            speaker=entry.speaker,
            ended=entry.ended,
            outdated=self._is_outdated(entry),
            replaces=self._replaces(entry),
            statement=_STATEMENTS[entry.change],
            depends_on=self._topic(entry.depends_on) if entry.depends_on else None,
            trigger=Trigger(when.key, self._topic(when.key).about, when.value) if when else None,
            due=self._due(entry),
        )

    def _recall(self, spell: Spell, teller: Role) -> BriefFact:
        entry = spell.start
        said = (entry.key, entry.about, entry.value, entry.aliases, entry.kind, teller)
        return BriefFact(*said, ended=False, outdated=True, replaces=False, due=self._due(entry))

    def _due(self, entry: LedgerEntry) -> date | None:
        return None if entry.due_offset is None else self._bible.start_date + timedelta(entry.due_offset)

    def _is_outdated(self, entry: LedgerEntry) -> bool:
        """What is yet to be corrected or forgotten in this chat is still said as true."""
        if entry.change not in (Change.STATED, Change.CORRECTED) or entry.kind == "amount":
            return False
        spell = self._so_far.spell_of(entry)
        if spell and spell.ending in (Ending.CORRECTED, Ending.FORGOTTEN):
            return False
        return not any(_is_same(entry, held.start) for held in self._so_far.holding(entry.key))

    def _replaces(self, entry: LedgerEntry) -> bool:
        """Also notes the entry as the newest that is told of its key, if it is."""
        previous = self._newest_told.get(entry.key)
        if entry.change is Change.RULE or (previous and previous.day_offset > entry.day_offset):
            return False
        self._newest_told[entry.key] = entry
        return (
            previous is not None
            and entry.change is Change.STATED
            and previous.change in (Change.STATED, Change.CORRECTED)
            and entry.kind not in ("list", "amount")
            and not _is_same(entry, previous)
        )


def _is_same(one: LedgerEntry, other: LedgerEntry) -> bool:
    if one.kind == "plan":
        return one.due_offset == other.due_offset
    return one.value.casefold() == other.value.casefold()


def _keys_said(event: BriefEvent) -> list[str]:
    """Its own, and those that its rules and dependences must name."""
    facts = (*event.facts, *event.recalls)
    return [part.key for fact in facts for part in (fact, fact.trigger, fact.depends_on) if part]


def _texts_of(event: BriefEvent) -> list[str]:
    facts = (*event.facts, *event.recalls)
    texts = [text for fact in facts for text in (fact.about, fact.value)]
    texts += [text for fact in facts if fact.trigger for text in (fact.trigger.about, fact.trigger.value)]
    return [event.title, event.detail, *texts]
