"""Where a session makes each of its statements, and which keys it spoils. Questions rest on these proofs.

A correction, a rule or a plan is more than a value. Code finds the words that must be there, and the
analyzer confirms what they mean. Neither is enough without the other.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from loom_pipeline.checks.facts import check_value, confirming_turns
from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.forgotten_dates import leaked_dates
from loom_pipeline.checks.stray_values import StrayValues
from loom_pipeline.languages.date_mention import DateMention
from loom_pipeline.languages.time_wording import needs_year
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.session import Analysis, Session, Turn
from loom_pipeline.story.spell import Ending
from loom_pipeline.timeline.brief import Brief, BriefFact
from loom_pipeline.timeline.plan import StoryPlan

Spoiled = Literal["settled", "leaked", "extra-amount"]


class Span(NamedTuple):
    turn: int
    start: int
    end: int


def confirming_spans(plan: StoryPlan, entry: LedgerEntry, session: Session) -> tuple[Span, ...]:
    """What proves that the session made the statement, in at most one span a turn. Empty if nothing does."""
    brief = plan.briefs[session.index]
    entries = _entries_of(plan, brief)
    if entry not in entries:
        return ()
    return _Statements(plan, brief, session.turns, session.analysis).proof(entries.index(entry))


def recalling_spans(plan: StoryPlan, key: str, session: Session) -> tuple[Span, ...]:
    """Where the session brings up an earlier value of the key, as a thing of the past."""
    brief = plan.briefs[session.index]
    statements = _Statements(plan, brief, session.turns, session.analysis)
    return tuple(span for fact in brief.recalls if fact.key == key for span in statements.words(fact)[:1])


def spoiled_keys(plan: StoryPlan, session: Session) -> dict[str, Spoiled]:
    brief, by_key = plan.briefs[session.index], plan.ledger.by_key
    spoiled: dict[str, Spoiled] = {}
    for key in session.analysis.unplanned:
        if key in by_key and by_key[key][0].kind == "amount":
            spoiled[key] = "extra-amount"
    slips = [key for key in session.analysis.settled if plan.unspoken.reason(key, brief.index)]
    if marked := [(turn, mention) for turn in session.turns for mention in turn.values]:
        stray = StrayValues(plan, brief)
        slips += [mention.key for turn, mention in marked if stray.is_slip(turn, mention)]
    # A value that is first told after it has lapsed must be said of the past, which gives the lapse away.
    for entry, fact in zip(_entries_of(plan, brief), brief.facts, strict=True):
        spell = plan.ledger.timeline.spell_of(entry)
        if (
            fact.outdated
            and spell
            and spell.ending is Ending.LAPSED
            and plan.unspoken.reason(entry.key, brief.index)
        ):
            spoiled[entry.key] = "settled"
    slips += [leak.key for leak in leaked_dates(plan, brief, _own_words(session.turns))]
    for key in slips:
        reason = plan.unspoken.reason(key, brief.index)
        spoiled[key] = "leaked" if reason == "forgotten" else "settled" if reason else "extra-amount"
    return spoiled


def check_facts(
    plan: StoryPlan, brief: Brief, turns: Sequence[Turn], analysis: Analysis | None = None
) -> list[Finding]:
    """Without an analysis, only what code can see for itself."""
    said = _Statements(plan, brief, turns, analysis).findings()
    return [*said, *StrayValues(plan, brief).check(turns), *_check_forgotten_dates(plan, brief, turns)]


def _check_forgotten_dates(plan: StoryPlan, brief: Brief, turns: Sequence[Turn]) -> Iterator[Finding]:
    for key, position, quote in leaked_dates(plan, brief, _own_words(turns)):
        # No new try can avoid the words of a title.
        is_forced = any(quote in event.title for event in brief.foreground)
        about = plan.ledger.by_key[key][0].about
        yield Finding(
            code="fact-forgotten",
            severity="warning" if is_forced else "error",
            message=f'"{quote}" (the date of {about}) is said after the request to forget it.',
            correction=None if is_forced else f'Leave "{quote}" out of message {position + 1}.',
            turn=position,
        )


def _own_words(turns: Sequence[Turn]) -> list[str]:
    """Without the time phrases that code wrote, which date other things."""
    texts = []
    for turn in turns:
        text = turn.text
        for time in turn.times:
            text = text[: time.start] + " " * len(time.phrase) + text[time.start + len(time.phrase) :]
        texts.append(text)
    return texts


def names_day(mention: DateMention, due: date, said_on: date) -> bool:
    """Whether it gives a plan's date so that it has one reading, in whatever spelling."""
    is_complete = mention.repeats is None or (mention.repeats == "yearly" and not needs_year(due, said_on))
    return mention.kind == "date" and is_complete and mention.allows(due)


class _Statements:
    def __init__(
        self, plan: StoryPlan, brief: Brief, turns: Sequence[Turn], analysis: Analysis | None
    ) -> None:
        self._plan, self._brief, self._turns, self._analysis = plan, brief, turns, analysis
        self._language = plan.language
        self._facts = brief.facts

    def proof(self, number: int) -> tuple[Span, ...]:
        fact = self._facts[number]
        # Two equal amounts in one chat are two occurrences, and each needs a mention of its own.
        rank = sum(_is_same_amount(fact, other) for other in self._facts[:number])
        words = self.words(fact)[rank:]
        if fact.is_plain:
            return tuple(words[:1])
        confirmed = self._confirmed_turn(number)
        if confirmed is None or not (words or _is_wordless(fact)):
            return ()
        nearest = min(
            (span.turn for span in words), key=lambda turn: abs(turn - confirmed), default=confirmed
        )
        return tuple(Span(turn, 0, len(self._turns[turn].text)) for turn in sorted({nearest, confirmed}))

    def words(self, fact: BriefFact) -> list[Span]:
        """Each place where the right speaker gives the fact's value, its date, or both halves of its rule."""
        if fact.due:
            return list(self._dates(fact, fact.due))
        if fact.trigger:
            return [
                Span(position, 0, len(turn.text))
                for position, turn in self._own_turns(fact)
                if self._holds(turn, fact.key, fact.value)
                and self._holds(turn, fact.trigger.key, fact.trigger.value)
            ]
        spans = []
        for position in confirming_turns(self._language, fact, self._turns, fact.outdated):
            same = (fact.key, fact.value.casefold())
            found = [m for m in self._turns[position].values if (m.key, m.value.casefold()) == same]
            each = [Span(position, mention.start, mention.start + len(mention.quote)) for mention in found]
            spans += each if fact.kind == "amount" else [each[0]._replace(end=each[-1].end)]
        return spans

    def findings(self) -> Iterator[Finding]:
        for number, fact in enumerate(self._facts):
            if finding := self._check_words(fact) or self._check_names(fact):
                yield finding
            elif self._analysis and (fact.kind == "amount" or not fact.is_plain) and not self.proof(number):
                speaker = self._plan.bible.speaker_name(fact.speaker)
                message = f"{speaker} does not plainly make the {_name_of(fact)} about {fact.about}."
                yield self._warning("statement-unconfirmed", fact, message, None)
        yield from filter(None, map(self._check_words, self._brief.recalls))

    def _check_words(self, fact: BriefFact) -> Finding | None:
        speaker = self._plan.bible.speaker_name(fact.speaker)
        if _is_wordless(fact):
            if self._analysis or self._names_topic(fact):
                return None
            remedy = f"{speaker} must make the {_name_of(fact)} plainly, and name its topic: {fact.about}."
        elif fact.due:
            if self.words(fact):
                return None
            day = self._language.time.due(fact.due, self._brief.start.date())
            remedy = f'{speaker} must give "{day}", in exactly those words, as the date of {fact.about}.'
        elif fact.trigger:
            if self.words(fact):
                return None
            remedy = (
                f"{speaker} must say in one message that if {fact.trigger.about} becomes "
                f'"{fact.trigger.value}", {fact.about} will be "{fact.value}", with both values exact.'
            )
        else:
            return check_value(self._plan, fact, self._turns)
        message = f"{speaker} never gives the {_name_of(fact)} about {fact.about}."
        return self._warning("statement-unsaid", fact, message, remedy)

    def _check_names(self, fact: BriefFact) -> Finding | None:
        """A fact about somebody else is of use only if the chat says who."""
        if not self._brief.people:
            return None
        mentioned = self._plan.ledger.people.mentioned
        named = {name.person for turn in self._turns for name in mentioned(turn.text)}
        for person in (name.person for name in mentioned(fact.about) if name.person not in named):
            message = f"The chat never names {person.name}, though it gives {fact.about}."
            remedy = f"Name {person.name} in the message that gives {fact.about}."
            return self._warning("person-unnamed", fact, message, remedy)
        return None

    def _warning(self, code: str, fact: BriefFact, message: str, remedy: str | None) -> Finding:
        is_agents = any(turn.agent for _, turn in self._own_turns(fact))
        return Finding(
            code=code,
            severity="warning",
            message=f"{message} Questions that rest on it are left out.",
            correction=None if is_agents else remedy,
        )

    def _confirmed_turn(self, number: int) -> int | None:
        own = dict(self._own_turns(self._facts[number]))
        confirmations = self._analysis.confirmations if self._analysis else ()
        return next((each.turn for each in confirmations if each.fact == number and each.turn in own), None)

    def _own_turns(self, fact: BriefFact) -> Iterator[tuple[int, Turn]]:
        return ((position, turn) for position, turn in enumerate(self._turns) if turn.speaker == fact.speaker)

    def _holds(self, turn: Turn, key: str, value: str) -> bool:
        """The value that a rule waits for may be in no fact, and so unmarked."""
        is_marked = any(m.key == key and m.value.casefold() == value.casefold() for m in turn.values)
        return is_marked or self._language.values.contains(turn.text, value)

    def _dates(self, fact: BriefFact, due: date) -> Iterator[Span]:
        today = self._brief.start.date()
        for position, turn in self._own_turns(fact):
            for mention in self._language.dates.find(turn.text, today):
                is_events = any(
                    time.start <= mention.start < time.start + len(time.phrase) for time in turn.times
                )
                if not is_events and names_day(mention, due, today):
                    yield Span(position, mention.start, mention.end)

    def _names_topic(self, fact: BriefFact) -> bool:
        content, bible = self._language.words.content, self._plan.bible
        names = content(f"{bible.speaker_name('user')} {bible.speaker_name('assistant')}")
        topic = set(content(fact.about)).difference(names)
        return not topic or any(topic.intersection(content(turn.text)) for _, turn in self._own_turns(fact))


def _entries_of(plan: StoryPlan, brief: Brief) -> list[LedgerEntry]:
    """In the order of `Brief.facts`."""
    return [entry for event in brief.foreground for entry in plan.ledger.of_event(event.id)]


def _is_wordless(fact: BriefFact) -> bool:
    return fact.statement in ("forgotten", "cancelled", "done")


def _is_same_amount(one: BriefFact, other: BriefFact) -> bool:
    return one.kind == "amount" and (one.key, one.value, one.speaker) == (
        other.key,
        other.value,
        other.speaker,
    )


def _name_of(fact: BriefFact) -> str:
    names = {
        "corrected": "correction",
        "forgotten": "request to forget",
        "rule": "rule",
        "cancelled": "cancellation",
        "done": "report that it took place",
    }
    otherwise = "dated plan" if fact.due else "dependence" if fact.depends_on else "statement"
    return names.get(fact.statement or "", otherwise)
