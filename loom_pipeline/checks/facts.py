"""Whether a session says the values of its facts: by the right speaker, and in the right way."""

from collections.abc import Sequence

from loom_pipeline.checks.finding import Finding
from loom_pipeline.languages import Language
from loom_pipeline.languages.value_matching import HEDGES, Reading
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.session import Stance, Turn, ValueMention
from loom_pipeline.timeline.brief import BriefFact
from loom_pipeline.timeline.plan import StoryPlan

_Mention = tuple[int, Turn, ValueMention]


def confirming_turns(
    language: Language, entry: LedgerEntry | BriefFact, turns: Sequence[Turn], outdated: bool = False
) -> list[int]:
    """The turns in which the right speaker says it in the right way, by both the analyzer and code.

    An `outdated` fact no longer holds when it is told, so it must be said of the past.
    """
    wanted = _wanted_stance(entry.ended, outdated)
    return [
        position
        for position, turn, mention in _mentions(language, entry, turns)
        if turn.speaker == entry.speaker
        and mention.stance is not None
        and _is_meant(language, wanted, entry, turn, mention)
    ]


def check_value(plan: StoryPlan, fact: BriefFact, turns: Sequence[Turn]) -> Finding | None:
    """Works on marked turns, with or without the analyzer's stances."""
    wanted = _wanted_stance(fact.ended, fact.outdated)
    said = [found for found in _mentions(plan.language, fact, turns) if found[2].stance != "unrelated"]
    own = [(position, turn, mention) for position, turn, mention in said if turn.speaker == fact.speaker]
    if any(_is_meant(plan.language, wanted, fact, turn, mention) for _, turn, mention in own):
        return None
    speaker = plan.bible.speaker_name(fact.speaker)
    subject = f'"{fact.value}" ({fact.about})'
    manner = {"ended": "something that has ended", "past": "how things were at the time"}.get(
        wanted, "a fact"
    )
    if own:
        code, position = "fact-unconfirmed", own[0][0]
        message = f"{speaker} mentions {subject}, but does not plainly state it as {manner}."
    elif said:
        code, position = "fact-speaker", said[0][0]
        message = f"{subject} is for {speaker} to say, and only the other speaker says it."
    else:
        code, position, message = "fact-unsaid", None, f"{speaker} never says {subject}."
    correction = (
        f'{speaker} must say "{fact.value}" in exactly those words, and make clear in the same message '
        f"that it is {fact.about}. State it as {manner}, with no question, doubt or plan in that sentence."
    )
    is_agents = any(turn.agent for turn in turns if turn.speaker == fact.speaker)
    return Finding(
        code=code,
        severity="warning",
        message=f"{message} Nothing is asked about it.",
        correction=None if is_agents else correction,
        turn=position,
    )


def reading_of(language: Language, turn: Turn, mention: ValueMention, about: str) -> Reading:
    return language.values.read(turn.text, mention.start, mention.start + len(mention.quote), about)


def _wanted_stance(ended: bool, outdated: bool) -> Stance:
    return "ended" if ended else "past" if outdated else "asserted"


def _mentions(language: Language, fact: LedgerEntry | BriefFact, turns: Sequence[Turn]) -> list[_Mention]:
    """The fact's last mention in each turn that has one, since a speaker may take back an earlier one."""
    found: dict[int, _Mention] = {}
    for position, turn in enumerate(turns):
        for mention in turn.values:
            if mention.key != fact.key or mention.value.casefold() != fact.value.casefold():
                continue
            # Asking or musing about a value does not take it back.
            if position not in found or reading_of(language, turn, mention, fact.about) not in (
                "asked",
                "planned",
            ):
                found[position] = (position, turn, mention)
    return list(found.values())


def _is_meant(
    language: Language, wanted: Stance, fact: LedgerEntry | BriefFact, turn: Turn, mention: ValueMention
) -> bool:
    """By the analyzer's stance, if there is one yet, and unless code reads it otherwise."""
    # An amount is one occurrence, so it is as true in the past tense as in the present.
    is_one_off = fact.kind == "amount"
    if mention.stance not in (None, wanted) and not (is_one_off and mention.stance == "past"):
        return False
    reading = reading_of(language, turn, mention, fact.about)
    if isinstance(fact, BriefFact) and not fact.is_plain:
        # "I was wrong" and "only if" belong to such a statement, which the analyzer confirms as a whole.
        return reading != "asked"
    # Code knows few ways to say that a thing is over, so there it only rules out a hedge.
    return reading == "asserted" if wanted == "asserted" and not is_one_off else reading not in HEDGES
