"""What an everyday session is about. No subject is the kind of life event that a bible would hold."""

from dataclasses import dataclass
from functools import lru_cache

from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.hashing import seeded_random
from loom_pipeline.timeline.brief import Brief

_SUBJECT_LIST = """
a dripping tap; a squeaky door; a stain on a shirt; limescale in the kettle; a smell in the fridge;
a drawer that sticks; hanging a heavy mirror; a tangle of cables; a draught under the door; fruit flies;
a drooping houseplant; a burnt pan; folding fitted sheets; a stuck zip; wet shoes; a blocked drain;
steamed-up windows; sorting the recycling; a wobbly table; sticker glue on a jar; moths in a cupboard;
using up leftovers; rice that turns to mush; an oversalted soup; a quick packed lunch; blunt kitchen knives;
keeping herbs fresh; a missing ingredient; freezing bread; cooking for a fussy guest; picking ripe fruit;
peeling boiled eggs; a cake that sinks; cooking dried beans; a dinner from tins; crisp roast vegetables;
a full phone; patchy wifi; a jammed printer; too many passwords; a suspicious text message;
backing up photos; a spreadsheet formula; an overflowing inbox; a battery that drains; a noisy group chat;
shrinking a PDF; crumbs in a keyboard; echo on video calls; a forgotten subscription; earbuds that won't pair;
a lost parcel; returning a faulty purchase; a polite complaint; a thank-you note; declining an invitation;
a baffling form; a call centre queue; filing old papers; a spare key; comparing unit prices;
an overdue reply; a small present for a host; wrapping an awkward shape; splitting a bill; a borrowed ladder;
remembering names; making small talk; a short toast; apologising for lateness; a neighbour's wind chimes;
the afternoon slump; a stiff neck from sitting; a tune stuck in the head; putting off chores; hiccups;
an endless to-do list; too much scrolling; a strange dream; cold hands; a nap gone wrong;
packing a small bag; a delayed bus; a broken umbrella; a slow queue; reading a paper map;
a crossword clue; the rules of a card game; a quiz question; a plot hole in a film; a word's odd origin;
a grammar quibble; working out percentages; converting units; taking sharper photos; neater handwriting;
why the sky changes colour; how tides work; an unfamiliar bird; shapes of clouds; static shocks;
how microwaves heat food; why onions sting; the phases of the moon; how maps distort; why cats purr;
roadworks outside; an overheard conversation; an annoying advert; odd socks; a spider in the bath;
sewing on a button; a picture that won't hang straight; candle wax on a table; a lost glove; a jigsaw puzzle
"""
_SUBJECTS = tuple(" ".join(subject.split()) for subject in _SUBJECT_LIST.split(";"))
_ANGLES = (
    "wanting the quickest answer",
    "out of idle curiosity",
    "having a grumble first",
    "checking a tip that sounds dubious",
    "to settle a friendly argument",
    "on someone else's behalf",
    "by way of a funny story",
)
_OTHER_PEOPLE = ("a friend's", "a neighbour's", "a cousin's", "an old classmate's", "an acquaintance's")
_TURNS_PER_SUBJECT = 12
_NEAR_MISS_SHARE = 0.35


@dataclass(frozen=True)
class NearMiss:
    """Someone else's version of a story topic, to tempt a memory system."""

    whose: str
    about: str


def filler_subjects(brief: Brief, values: ValueFinder) -> list[str]:
    """A story goes through all the subjects before one returns, and then it comes from another angle."""
    order = _shuffled_subjects(brief.seed, brief.persona.name)
    count = 1 + (brief.turn_count - 1) // _TURNS_PER_SUBJECT
    subjects = []
    for place in range(brief.ordinal * count, (brief.ordinal + 1) * count):
        lap, position = divmod(place, len(order))
        usable = (subject for subject in order[position:] + order[:position] if not values.find(subject))
        subjects.append(f"{next(usable, 'the weather')}, {_ANGLES[(position + lap) % len(_ANGLES)]}")
    return subjects


def near_miss(brief: Brief, values: ValueFinder) -> NearMiss | None:
    """Never of an unknown: a reader could take the invented value for its answer."""
    draw = seeded_random(brief.seed, brief.key, "near miss")
    topics = brief.known_topics + brief.closed_lists
    if not topics or draw.random() >= _NEAR_MISS_SHARE:
        return None
    return NearMiss(draw.choice(_OTHER_PEOPLE), values.mask(draw.choice(topics).about))


@lru_cache(maxsize=64)
def _shuffled_subjects(seed: int, persona: str) -> tuple[str, ...]:
    return tuple(seeded_random(seed, persona, "filler subjects").sample(_SUBJECTS, len(_SUBJECTS)))
