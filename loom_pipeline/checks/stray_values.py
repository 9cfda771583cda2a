"""Values that a session was not asked to say: too early, no longer true, or to be left unspoken."""

from collections.abc import Iterator, Sequence

from loom_pipeline.checks.facts import reading_of
from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.values import due_values, is_unspoken
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.session import Turn, ValueMention
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan
from loom_pipeline.timeline.unspoken import Reason

_SLIPS: dict[Reason | None, tuple[str, str]] = {
    "forgotten": ("fact-forgotten", "is said after the request to forget it"),
    "implied": ("fact-settled", "is said, though the reader is meant to work out what holds now"),
    "disputed": ("fact-settled", "is said again, which takes a side in a dispute that must stay open"),
    None: ("amount-extra", "belongs to another session, and a reader would count it twice"),
}


class StrayValues:
    def __init__(self, plan: StoryPlan, brief: Brief) -> None:
        self._plan = plan
        self._brief = brief
        self._rules = plan.language.values
        self._day = (brief.start.date() - plan.bible.start_date).days
        self._due = due_values(brief)

    def check(self, turns: Sequence[Turn]) -> Iterator[Finding]:
        for position, turn in enumerate(turns):
            reported: set[str] = set()
            for mention in turn.values:
                if mention.quote not in reported and (finding := self._judge(position, turn, mention)):
                    reported.add(mention.quote)
                    if turn.agent:
                        finding = finding.model_copy(update={"severity": "warning", "correction": None})
                    yield finding

    def is_slip(self, turn: Turn, mention: ValueMention) -> bool:
        """Whether it gives a value that must stay unspoken, or an amount that belongs to another session."""
        if not self._is_out_of_bounds(mention) or mention.stance == "unrelated":
            return False
        if self._rules.is_common(mention.quote) and mention.stance is None:
            return False
        # The same words may be another key's value, which the chat is free to say.
        others = (other for other in turn.values if other.start == mention.start and other.key != mention.key)
        return not any(
            other.stance != "unrelated" and self._is_told(other) and not self._is_out_of_bounds(other)
            for other in others
        )

    def _is_out_of_bounds(self, mention: ValueMention) -> bool:
        is_amount = self._plan.ledger.by_key[mention.key][0].kind == "amount"
        is_extra = is_amount and (mention.key, mention.value.casefold()) not in self._due
        return is_extra or is_unspoken(self._plan, self._brief, mention, self._due)

    def _report_slip(self, position: int, mention: ValueMention, leave_out: str) -> Finding:
        about = self._plan.ledger.by_key[mention.key][0].about
        reason = self._plan.unspoken.reason(mention.key, self._brief.index)
        # No new try can avoid the words of a title or of a fact's topic.
        own = [text for event in self._brief.foreground for text in (event.title, event.photo or "")]
        own += [fact.about for fact in self._brief.facts]
        is_forced = self._rules.contains("\n.\n".join(own), mention.quote)
        code, fault = _SLIPS[reason]
        message = f'"{mention.quote}" ({about}) {fault}.'
        return Finding(
            code=code,
            severity="error"
            if (reason == "forgotten" or self._brief.is_filler) and not is_forced
            else "warning",
            message=f"{message} The words come from the bible: correct them there." if is_forced else message,
            correction=None if is_forced else leave_out,
            turn=position,
        )

    def _judge(self, position: int, turn: Turn, mention: ValueMention) -> Finding | None:
        if mention.stance == "unrelated" or (mention.key, mention.value.casefold()) in self._due:
            return None
        leave_out = (
            f'Leave "{mention.quote}" out of message {position + 1}, and do not say it in other words. '
            "Another person's detail may get a different value."
        )
        if self._is_out_of_bounds(mention):
            return self._report_slip(position, mention, leave_out) if self.is_slip(turn, mention) else None
        # Only the analyzer can tell an everyday word from the fact that happens to be spelled like it.
        if self._rules.is_common(mention.quote) and mention.stance != "asserted":
            return None
        about = self._plan.ledger.by_key[mention.key][0].about
        is_told = self._is_told(mention)
        is_given = self._rules.contains(self._brief.story_text(), mention.quote)
        is_stale = (
            is_told
            and mention.stance == "asserted"
            and not self._holds(mention)
            and reading_of(self._plan.language, turn, mention, about) == "asserted"
        )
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
