"""Whether a turn names an event, so that a reader can tie a date in it to that event and no other."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from loom_pipeline.checks.event_words import event_index
from loom_pipeline.languages.folded_text import FoldedText, fold
from loom_pipeline.story.session import TimeMention, Turn
from loom_pipeline.timeline.plan import StoryPlan

# The gates and the questions ask about the same turns.
_DATINGS: WeakKeyDictionary[StoryPlan, dict[tuple[str, TimeMention], bool]] = WeakKeyDictionary()


def names_event(plan: StoryPlan, event_id: str, text: str) -> bool:
    """By the words of its title or label, in any tense. The speakers' names do not count."""
    index = event_index(plan)
    if index.words[event_id].name:
        return index.is_named(event_id, set(index.keywords(text)))
    # A title such as "Ines is back" has no telling word, so all of its plain ones must be there.
    split = plan.language.words.split
    people = split(f"{plan.bible.speaker_name('user')} {plan.bible.speaker_name('assistant')}")
    title = plan.events[event_id].title
    wanted = set(plan.language.words.content(title)) - set(plan.language.words.content(" ".join(people)))
    return title in text or (bool(wanted) and wanted <= set(plan.language.words.content(text)))


def dating_turns(plan: StoryPlan, event_id: str, turns: Sequence[Turn]) -> list[int]:
    """The teller's turns from which alone, with the session's date, the event's date can be recovered."""
    teller = plan.events[event_id].teller
    return [
        position
        for position, turn in enumerate(turns)
        if turn.speaker == teller
        and any(time.event_id == event_id and _dates_its_event(plan, turn, time) for time in turn.times)
    ]


def misreading(plan: StoryPlan, passage: FoldedText, time: TimeMention) -> str | None:
    """The words that read badly with a rendered placeholder, if any do: "since on 3 March"."""
    grammar, start, end = plan.language.dates.grammar, time.start, time.start + len(time.phrase)
    if clash := grammar.clash(passage, start, end):
        return passage.text[slice(*clash)]
    if grammar.is_foretold(passage, start, end):
        return passage.text[slice(*grammar.clause(passage, start, end))].strip()
    return None


def _dates_its_event(plan: StoryPlan, turn: Turn, time: TimeMention) -> bool:
    known = _DATINGS.setdefault(plan, {})
    if (turn.text, time) not in known:
        known[turn.text, time] = _is_tied_to_its_event(plan, turn, time)
    return known[turn.text, time]


def _is_tied_to_its_event(plan: StoryPlan, turn: Turn, time: TimeMention) -> bool:
    grammar, passage = plan.language.dates.grammar, FoldedText(turn.text, plan.language.sentences)
    start, end = time.start, time.start + len(time.phrase)
    if not names_event(plan, time.event_id, f"{turn.text[:start]} {turn.text[end:]}"):
        return False
    if grammar.is_limit(passage, start, end) or misreading(plan, passage, time):
        return False
    index = event_index(plan)
    own, title = index.words[time.event_id], plan.events[time.event_id].title
    # A reader ties the phrase to what its clause tells; failing that its sentence; failing that the turn.
    clause, sentence = grammar.clause(passage, start, end), passage.sentence(start, end)
    for first, last in (clause, sentence):
        around = f"{passage.folded[first:start]} {passage.folded[end:last]}"
        said = set(index.keywords(around))
        if _names_another(plan, time.event_id, said):
            return False
        if grammar.denied(around).intersection(own.title[:1]) - grammar.denied(fold(title)):
            return False
        if said & own.known:
            return True
        # "I took the plunge yesterday and signed" is one deed; "my sister visited yesterday" is another.
        if grammar.actions(around) and ((first, last) == sentence or grammar.subject(around) != "speaker"):
            return False
    before = set(index.keywords(turn.text[: sentence[0]][-240:]))
    return not _names_another(plan, time.event_id, before)


def _names_another(plan: StoryPlan, event_id: str, said: set[str]) -> bool:
    """Whether the words fit some other event better than this one."""
    index = event_index(plan)
    own = index.words[event_id]
    if own.title and said.issuperset(own.title):
        return False
    return any(
        len(said & index.words[other].name - own.known) > len(said & own.name - index.words[other].name)
        and len(said & index.words[other].name) > 1
        for other in index.named_by(said)
        if other != event_id
    )
