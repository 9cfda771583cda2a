"""Whether a session says its facts, and keeps quiet about the ones that are not yet or no longer true."""

from collections.abc import Iterator, Sequence

from loom_pipeline.checks.finding import Finding
from loom_pipeline.languages import Language
from loom_pipeline.languages.value_matching import HEDGES, Reading
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.session import Stance, Turn, ValueMention
from loom_pipeline.timeline.brief import Brief, BriefFact
from loom_pipeline.timeline.plan import StoryPlan


def check_facts(plan: StoryPlan, brief: Brief, turns: Sequence[Turn]) -> list[Finding]:
    """Works on marked turns, with or without the analyzer's stances."""
    facts = [fact for event in brief.foreground for fact in event.facts]
    findings = [finding for fact in facts if (finding := _check_said(plan, fact, turns))]
    return findings + list(_StrayValues(plan, brief).check(turns))


def confirming_turns(
    language: Language, entry: LedgerEntry, turns: Sequence[Turn], outdated: bool = False
) -> list[int]:
    """The turns in which the right speaker says it in the right way, by both the analyzer and code.

    An `outdated` fact no longer holds when it is told, so it must be said of the past.
    """
    wanted = _wanted_stance(entry.ended, outdated)
    return [
        position
        for position, turn, mention in _mentions(language, entry, turns)
        if turn.speaker == entry.speaker
        and mention.stance == wanted
        and _reads_as(language, wanted, entry, turn, mention)
    ]


def _wanted_stance(ended: bool, outdated: bool) -> Stance:
    return "ended" if ended else "past" if outdated else "asserted"


def _mentions(
    language: Language, fact: LedgerEntry | BriefFact, turns: Sequence[Turn]
) -> list[tuple[int, Turn, ValueMention]]:
    """The fact's last mention in each turn that has one, since a speaker may take back an earlier one."""
    found: dict[int, tuple[int, Turn, ValueMention]] = {}
    for position, turn in enumerate(turns):
        for mention in turn.values:
            if mention.key != fact.key or mention.value.casefold() != fact.value.casefold():
                continue
            # Asking or musing about a value does not take it back.
            if position not in found or _reading(language, turn, mention, fact.about) not in (
                "asked",
                "planned",
            ):
                found[position] = (position, turn, mention)
    return list(found.values())


def _reading(language: Language, turn: Turn, mention: ValueMention, about: str) -> Reading:
    return language.values.read(turn.text, mention.start, mention.start + len(mention.quote), about)


def _reads_as(
    language: Language, wanted: Stance, fact: LedgerEntry | BriefFact, turn: Turn, mention: ValueMention
) -> bool:
    """Code's veto. It knows few ways to say that a thing is over, so there it only rules out a hedge."""
    reading = _reading(language, turn, mention, fact.about)
    return reading == "asserted" if wanted == "asserted" else reading not in HEDGES


def _check_said(plan: StoryPlan, fact: BriefFact, turns: Sequence[Turn]) -> Finding | None:
    wanted = _wanted_stance(fact.ended, fact.outdated)
    said = [found for found in _mentions(plan.language, fact, turns) if found[2].stance != "unrelated"]
    own = [(position, turn, mention) for position, turn, mention in said if turn.speaker == fact.speaker]
    if any(
        m.stance in (None, wanted) and _reads_as(plan.language, wanted, fact, turn, m) for _, turn, m in own
    ):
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


class _StrayValues:
    """Values that a session was not asked to say."""

    def __init__(self, plan: StoryPlan, brief: Brief) -> None:
        self._plan = plan
        self._brief = brief
        self._rules = plan.language.values
        self._day = (brief.start.date() - plan.bible.start_date).days
        facts = [fact for event in brief.foreground for fact in event.facts]
        self._due = {(fact.key, fact.value.casefold()) for fact in facts}
        given = [text for p in (brief.persona, brief.partner) if p for text in (p.name, p.summary)]
        for event in brief.foreground:
            given += [event.title, event.detail, event.photo or "", *event.causes]
        given += [event.title for event in brief.background]
        given += [text for fact in facts for text in (fact.about, fact.value, *fact.aliases)]
        self._given_text = "\n.\n".join(given)

    def check(self, turns: Sequence[Turn]) -> Iterator[Finding]:
        for position, turn in enumerate(turns):
            reported: set[str] = set()
            for mention in turn.values:
                if mention.quote not in reported and (finding := self._judge(position, turn, mention)):
                    reported.add(mention.quote)
                    if turn.agent:
                        finding = finding.model_copy(update={"severity": "warning", "correction": None})
                    yield finding

    def _judge(self, position: int, turn: Turn, mention: ValueMention) -> Finding | None:
        if mention.stance == "unrelated" or (mention.key, mention.value.casefold()) in self._due:
            return None
        # Only the analyzer can tell an everyday word from the fact that happens to be spelled like it.
        if self._rules.is_common(mention.quote) and mention.stance != "asserted":
            return None
        about = self._plan.ledger.by_key[mention.key][0].about
        is_told = self._is_told(mention)
        is_given = self._rules.contains(self._given_text, mention.quote)
        is_stale = (
            is_told
            and mention.stance == "asserted"
            and not self._holds(mention)
            and _reading(self._plan.language, turn, mention, about) == "asserted"
        )
        leave_out = f'Leave "{mention.quote}" out of message {position + 1}, and do not reword it.'
        if self._brief.is_filler and (is_stale or not is_given):
            message = f'An everyday session says "{mention.quote}", which is {about} in the story.'
            return Finding(
                code="filler-fact", severity="error", message=message, correction=leave_out, turn=position
            )
        if is_stale:
            message = f'"{mention.quote}" is put as current, but is no longer {about}.'
            correction = None if is_given else leave_out
            return Finding(
                code="fact-superseded",
                severity="warning",
                message=message,
                correction=correction,
                turn=position,
            )
        if is_told:
            return None
        is_excused = is_given or any(o.start == mention.start and self._is_told(o) for o in turn.values)
        if is_excused and mention.stance != "asserted":
            return None
        return Finding(
            code="fact-early",
            severity="warning",
            message=f'"{mention.quote}" ({about}) is said before the session that tells it.',
            correction=None if is_excused else leave_out,
            turn=position,
        )

    def _is_told(self, mention: ValueMention) -> bool:
        return any(
            entry.value.casefold() == mention.value.casefold() and self._is_told_by_now(entry)
            for entry in self._plan.ledger.by_key[mention.key]
        )

    def _is_told_by_now(self, entry: LedgerEntry) -> bool:
        return self._plan.calendar.told_in[entry.event_id].index <= self._brief.index

    def _holds(self, mention: ValueMention) -> bool:
        held = self._plan.ledger.holding(mention.key, self._day)
        return any(entry.value.casefold() == mention.value.casefold() for entry in held)
