"""Fits a session's news into its turns."""

from dataclasses import dataclass, field
from typing import Literal

from loom_pipeline.generation.draft.mood import News
from loom_pipeline.story.bible import Role
from loom_pipeline.timeline.brief import BriefEvent, BriefFact


@dataclass(frozen=True)
class Point:
    """Something that an event's teller has to say."""

    kind: Literal["headline", "detail", "fact"]
    text: str
    # No earlier event says the same, so a turn that holds it cannot repeat an earlier turn.
    is_fresh: bool
    fact: BriefFact | None = None


@dataclass
class Thread:
    """One event, and how many exchanges it gets."""

    event: BriefEvent
    news: News
    points: list[Point]
    # Facts that the listener must supply.
    answers: list[BriefFact]
    exchanges: int = 1
    asks: int = 0
    has_feeling: bool = False

    def groups(self) -> list[list[Point]]:
        """The points, shared among the exchanges. The news and its detail stand alone where they can."""
        if self.exchanges == 1:
            return [self.points]
        alone = 2 if self.exchanges > 2 and self.points[1].kind == "detail" else 1
        rest, count = self.points[alone:], self.exchanges - alone
        cuts = [len(rest) * part // count for part in range(count + 1)]
        shares = (rest[cuts[part] : cuts[part + 1]] for part in range(count))
        return [*([point] for point in self.points[:alone]), *shares]


@dataclass
class Exchange:
    """What one side says, and the other's reply. With no reply, the other side goes straight on."""

    speaker: Role
    says: list[str]
    reply: list[str] = field(default_factory=list)
    # The part of the reply that states facts, which must be said somewhere.
    owed: list[str] = field(default_factory=list)
    photo_of: str | None = None


@dataclass(frozen=True)
class Outline:
    # Exchanges left over for small talk, and whether there is room to hand over and to say goodbye.
    spare: int
    hands_over: bool
    closes: bool


# More would make an interview of it, so only a crowd of facts gets more.
_MOST_EXCHANGES = 3


def share_out(threads: list[Thread], opener: Role, turn_count: int, wants_goodbye: bool) -> Outline:
    """Give each thread its exchanges. Threads are in the order of telling, the opener's first."""
    tellers = list(dict.fromkeys([opener, *(thread.event.teller for thread in threads)]))
    is_switching = len(tellers) > 1
    has_both = is_switching and threads[0].event.teller == opener
    # A second teller starts in the turn that answers the first; one who does not open waits for a greeting.
    turns = turn_count + (has_both or -is_switching)
    room = (turns + 1) // 2 - len(threads)

    def spread(most_points: int) -> None:
        nonlocal room
        while room > 0 and threads:
            thread = max(threads, key=lambda each: _crowding(each, most_points))
            if not _crowding(thread, most_points):
                return
            thread.exchanges += 1
            room -= 1

    def take() -> bool:
        nonlocal room
        room -= (has_room := room > 0)
        return has_room

    # A last turn with no reply can only be a goodbye.
    closes = bool(turns % 2) and take()
    spread(3)
    for thread in threads:
        thread.asks = sum(take() for _ in thread.answers[:2])
    hands_over = has_both and take()
    spread(2)
    if not closes and wants_goodbye and turn_count > 4:
        closes = take()
    for thread in threads:
        if thread.news.mood == "grave" or len(thread.points) == 1:
            thread.has_feeling = sum(each.has_feeling for each in threads) < 3 and take()
    # One exchange is kept back for small talk.
    kept = take()
    spread(1)
    if threads and room > 2 and not any(thread.has_feeling for thread in threads):
        threads[-1].has_feeling = take()
    return Outline(max(room, 0) + kept, hands_over, closes)


def weave(exchanges: list[Exchange], opener: Role, turn_count: int) -> list[tuple[list[str], str | None]]:
    """Each turn's sentences and photo. What finds no turn of its own joins its speaker's last one."""
    sentences: list[list[str]] = [[] for _ in range(turn_count)]
    photos: list[str | None] = [None] * turn_count
    position = -2
    for exchange in exchanges:
        position += 2 if position % 2 == (exchange.speaker != opener) else 1
        position = max(position, int(exchange.speaker != opener))
        own, answer = (_last_turn_by(each, turn_count) for each in (position, position + 1))
        sentences[own] += exchange.says
        sentences[answer] += [*(exchange.reply if answer == position + 1 else ()), *exchange.owed]
        if exchange.photo_of:
            free = [turn for turn in (own, *range(own % 2, turn_count, 2)) if photos[turn] is None]
            if free:
                photos[free[0]] = exchange.photo_of
    return list(zip(sentences, photos, strict=True))


def _last_turn_by(position: int, turn_count: int) -> int:
    return position if position < turn_count else turn_count - 1 - (position - turn_count + 1) % 2


def _crowding(thread: Thread, most_points: int) -> float:
    """How many points its fullest exchange holds; 0 if no more exchanges would help."""
    fullest = max(map(len, thread.groups()))
    limit = _MOST_EXCHANGES if most_points < 2 else len(thread.points)
    wants_more = fullest > most_points or (thread.exchanges == 1 and fullest > 1)
    return fullest + (thread.exchanges == 1) if wants_more and thread.exchanges < limit else 0
