"""What a filler session is about. No subject is the kind of life event that a bible would hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.generation.prompt_text import one_line
from loom_pipeline.hashing import seeded_random
from loom_pipeline.timeline.brief import Brief


def _items(text: str) -> tuple[str, ...]:
    return tuple(" ".join(item.split()) for item in text.split(";"))


_ERRANDS = _items("""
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
""")
# For a bible without topics. The model fills these in from the persona's summary.
_SIDES_OF_LIFE = _items("""
a technique; the tools or materials; the paperwork; the sums; a difficult kind of person; the jargon;
a rule or regulation; a beginner's usual mistake; the history; the science; safety and strain;
planning the hours; what the season changes; a long-running controversy; how it is done abroad;
judging quality; waste and thrift
""")
# The lengths of these lists are different primes, so a combination returns only after thousands of sessions.
_TASKS = _items("""
finding the cause of a fault; a step-by-step method; two options weighed against each other; a checklist;
a calculation, worked through; a message drafted, then made shorter; an explanation for a complete beginner;
a dubious tip checked; ten ideas, then the best one developed; a hard conversation rehearsed;
a quiz to test understanding; the reason why something works; a rule of thumb and its exceptions;
a blunt critique of an idea; a timetable for a made-up case; terms that are easily confused;
a cheap substitute; wording for a sign or a label; an argument settled; what could go wrong, and how likely;
a small experiment designed; questions to put to an expert; something light: a verse, a riddle or a name
""")
_ANGLES = _items("""
an edge case; a very small scale; a very large scale; no time to spare; no money to spare; bad weather;
the old-fashioned way; something overheard; two sources that disagree; a detail that experts fuss over;
teaching it to a child; the last step; the very first step; measuring it; undoing a mistake;
doing it without the usual equipment; what only shows after a long time; an odd smell, sound or look;
explaining it to a sceptic
""")
_DOCUMENTS = _items("""
an email that an acquaintance forwarded, with its headers; a part of a trade newsletter; a price list;
a page of a manual; a forum post and one reply; a public notice; somebody's rough notes; a cross review;
a few clauses of small print; a table of figures; a course announcement; the minutes of a meeting;
a stranger's invoice, shared as a warning; a passage of an article; an advert; a group chat's messages;
somebody's draft letter
""")
_OPENINGS = _items("""
a bare command; a few keywords, like a search; the background first and the question last;
a claim to be contradicted; a number; a quotation of somebody; a what-if; a grumble;
straight in, mid-thought; two questions at once; a guess at the answer; the constraint, before the request;
a description of something seen
""")
_OUTSIDERS = _items("""
a friend; a neighbour; a cousin; an old classmate; an acquaintance; a former colleague; a pen pal;
a friend's brother; a friend's aunt; someone on a forum; a podcast guest; a former flatmate; a godparent
""")
# Without topics, one session in this many is about a household errand.
_ERRAND_EVERY = 3


@dataclass(frozen=True)
class Subject:
    topic: str
    task: str
    angle: str
    document: str
    opening: str


def filler_subject(brief: Brief, values: ValueFinder) -> Subject:
    """No session knows what another one said, so each takes its own combination from the lists."""
    assert brief.filler
    number = brief.filler.number

    def deal(items: tuple[str, ...], place: int = number) -> str:
        order = _shuffled(items, brief.seed, brief.persona.name)
        place %= len(order)
        return next((item for item in (*order[place:], *order[:place]) if not values.find(item)), "anything")

    if brief.filler.topic:
        topic = one_line(values.mask(brief.filler.topic))
    elif number % _ERRAND_EVERY == _ERRAND_EVERY - 1:
        topic = deal(_ERRANDS, number // _ERRAND_EVERY)
    else:
        topic = f"{deal(_SIDES_OF_LIFE)}, in the user's own line of work or main interest"
    return Subject(topic, deal(_TASKS), deal(_ANGLES), deal(_DOCUMENTS), deal(_OPENINGS))


def outsiders(brief: Brief, checker: SessionChecker) -> list[str]:
    """Whom a near miss may be about. Never "a cousin" in a story that has a fact about one."""
    order = seeded_random(brief.seed, brief.key, "outsiders").sample(_OUTSIDERS, len(_OUTSIDERS))
    free = [who for who in order if not checker.topics.touched_by(who, 1) and not checker.values.find(who)]
    return free or ["a stranger"]


@lru_cache(maxsize=64)
def _shuffled(items: tuple[str, ...], seed: int, persona: str) -> Sequence[str]:
    return seeded_random(seed, persona, "filler subjects", items[0]).sample(items, len(items))
