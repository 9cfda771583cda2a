"""The words by which the audit reads someone else's questions, answers and dialogue."""

from collections.abc import Mapping
from re import Pattern
from typing import NamedTuple


class AuditCues(NamedTuple):
    # Who a sentence is about.
    first_person: Pattern[str]
    second_person: Pattern[str]
    advice: Pattern[str]
    gives_advice: Pattern[str]
    # A speaker's name that stands for a machine, and the words that a question may use for either role.
    assistant: Pattern[str]
    user: Pattern[str]
    # Text between two names that makes them one subject; text around a name that makes it the source.
    joins_names: Pattern[str]
    before_source: Pattern[str]
    after_source: Pattern[str]
    # Text before a name that makes it the one who is told.
    before_listener: Pattern[str]

    # What a question asks for.
    asks_when: Pattern[str]
    # A country or a city, which may be inferred from a smaller place.
    asks_place: Pattern[str]
    # Larger than a city, so that even one turn's words may imply it.
    asks_region: Pattern[str]
    asks_amount: Pattern[str]
    # Asks for a name, or gives one.
    naming: Pattern[str]
    asks_count: Pattern[str]
    asks_interval: Pattern[str]
    # Group `unit`: the one in which an interval is asked for.
    asked_unit: Pattern[str]
    asks_earlier: Pattern[str]
    asks_yes_or_no: Pattern[str]
    # About the telling, so that a date in it is the session's.
    asks_what_was_said: Pattern[str]
    # Words that frame a question and say nothing of its topic.
    framing: str
    # Just before a date in a question: the date is a limit, or the day on which a state held.
    date_is_bound: Pattern[str]

    # What an answer holds.
    abstains: Pattern[str]
    title: Pattern[str]
    name: Pattern[str] | None
    # Forms of one word that begin differently, and so do not pass for each other by their spelling.
    word_families: tuple[str, ...]
    number_words: Mapping[str, int]
    # What multiplies the figure before it: "415k".
    scale_words: Mapping[str, int]
    # Groups `count` and `unit`, and each unit's length in days.
    duration: Pattern[str]
    unit_days: Mapping[str, float]
    # Beside a date in an answer: it is only a landmark ("a few days before 9 June").
    approximate: Pattern[str]
    # Says when without naming a date that code could work out.
    vague_time: Pattern[str]
    # A season or a holiday, whose days depend on where the speaker lives.
    season: Pattern[str]
    # A name that holds a word of time: "Bookworm Today", "Black Friday".
    looks_like_time: Pattern[str]
