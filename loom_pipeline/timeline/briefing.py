"""Building every session's brief, in one pass through the calendar."""

from collections import defaultdict, deque
from itertools import chain, islice

from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import get_language
from loom_pipeline.story.bible import Bible, Event, Role
from loom_pipeline.story.ledger import Ledger, LedgerEntry
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.brief import Brief, BriefEvent, BriefFact, Topic
from loom_pipeline.timeline.calendar import Calendar, Slot
from loom_pipeline.timeline.topics import TopicShelf

MAX_BACKGROUND = 5
MAX_CAUSES = 5
MAX_LISTS = 6
MAX_KNOWN_TOPICS = 8
MAX_UNKNOWNS = 8


def build_briefs(bible: Bible, settings: Settings, ledger: Ledger, calendar: Calendar) -> tuple[Brief, ...]:
    briefer = _Briefer(bible, settings, ledger, calendar)
    return tuple(briefer.brief(slot) for slot in calendar.slots)


class _Briefer:
    """Takes the slots in order, and knows only what they have told so far. A filler teaches it nothing."""

    def __init__(self, bible: Bible, settings: Settings, ledger: Ledger, calendar: Calendar) -> None:
        self._bible, self._settings, self._ledger, self._calendar = bible, settings, ledger, calendar
        self._events = {event.id: event for event in bible.events}
        self._truth = _Truth(ledger, calendar)
        self._told: set[str] = set()
        self._recent: deque[str] = deque(maxlen=MAX_BACKGROUND)
        self._told_effects: dict[str, list[str]] = defaultdict(list)
        self._newest_told: dict[str, LedgerEntry] = {}
        self._event_sessions = 0
        words = get_language(bible.language).words
        self._lists = TopicShelf(words, MAX_LISTS)
        self._known = TopicShelf(words, MAX_KNOWN_TOPICS)
        self._unknowns = TopicShelf(words, MAX_UNKNOWNS)
        for unknown in reversed(bible.unknowns):
            self._unknowns.add(Topic(unknown.key, unknown.about))

    def brief(self, slot: Slot) -> Brief:
        events = [self._events[event_id] for event_id in slot.event_ids]
        background = self._background(events)
        self._told.update(slot.event_ids)
        self._truth.advance((slot.start.date() - self._bible.start_date).days, slot.index)
        foreground = tuple(self._tell(event) for event in events)
        own_keys = [fact.key for event in events for fact in event.facts]
        near_keys = own_keys + [fact.key for event in background for fact in event.facts]
        subject = " ".join(f"{event.title} {event.detail}" for event in events)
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
            closed_lists=self._lists.pick(subject, near_keys),
            known_topics=self._known.pick(subject, near_keys, without=own_keys),
            unknowns=self._unknowns.pick(subject),
            ordinal=self._event_sessions if events else slot.index - self._event_sessions,
        )
        self._event_sessions += bool(events)
        return brief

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
        )

    def _outline(self, event: Event) -> BriefEvent:
        day = self._calendar.event_dates[event.id]
        return BriefEvent(event.id, event.title, "", event.teller, day, event.precision, None, (), ())

    def _state(self, entry: LedgerEntry) -> BriefFact:
        (self._lists if entry.kind == "list" else self._known).add(Topic(entry.key, entry.about))
        previous = self._newest_told.get(entry.key)
        is_newest = previous is None or previous.day_offset <= entry.day_offset
        if is_newest:
            self._newest_told[entry.key] = entry
        replaces = (
            previous is not None
            and is_newest
            and entry.kind != "list"
            and not (entry.ended or previous.ended)
            and previous.value.casefold() != entry.value.casefold()
        )
        return BriefFact(
            key=entry.key,
            about=entry.about,
            value=entry.value,
            aliases=entry.aliases,
            kind=entry.kind,
            speaker=entry.speaker,
            ended=entry.ended,
            outdated=not entry.ended and not self._truth.holds(entry),
            replaces=replaces,
        )


class _Truth:
    """The values that hold as time passes. A change on a session's own day counts once it is told."""

    def __init__(self, ledger: Ledger, calendar: Calendar) -> None:
        changes = [((e.day_offset, calendar.told_in[e.event_id].index), e) for e in ledger.entries]
        self._ahead = deque(sorted(changes, key=lambda change: change[0]))
        self._held: dict[str, set[str]] = defaultdict(set)

    def advance(self, day: int, session_index: int) -> None:
        while self._ahead and self._ahead[0][0] <= (day, session_index):
            _, entry = self._ahead.popleft()
            held = self._held[entry.key]
            if entry.ended:
                held.discard(entry.value.casefold())
                continue
            if entry.kind != "list":
                held.clear()
            held.add(entry.value.casefold())

    def holds(self, entry: LedgerEntry) -> bool:
        return entry.value.casefold() in self._held[entry.key]
