"""The temporal checks on Loom's own sessions, where the calendar knows when every event happened."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from loom_pipeline.checks.event_naming import misreading
from loom_pipeline.checks.event_words import EventWords, bible_text, event_index
from loom_pipeline.checks.finding import Finding, Severity, severity_for
from loom_pipeline.checks.statements import names_day
from loom_pipeline.checks.temporal import report_fault
from loom_pipeline.languages.date_reading import DateFault, DateMention
from loom_pipeline.languages.folded_text import FoldedText, fold
from loom_pipeline.story.bible import Role
from loom_pipeline.story.session import CURRENT_EDITION, TimeMention, Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.placeholders import inert, when
from loom_pipeline.timeline.plan import StoryPlan


def check_times(
    plan: StoryPlan, brief: Brief, turns: Sequence[Turn], editions: Sequence[int] = ()
) -> list[Finding]:
    """A real agent's words are kept whatever they say, so they get warnings and no correction."""
    told = [plan.events[event.id] for event in (*brief.foreground, *brief.background)]
    from_bible = fold("\n".join([*map(bible_text, told), brief.persona.summary]))
    dates, today = plan.language.dates, brief.start.date()
    findings = []
    for position, turn in enumerate(turns):
        previous = turns[position - 1].text if position else ""
        faults, mentions = dates.faults(turn.text, today, previous), dates.find(turn.text, today)
        # Most turns speak of no time at all.
        if not (faults or turn.times or mentions):
            continue
        spared = {"severity": "warning", "correction": None} if turn.agent else {}
        edition = editions[position] if editions else CURRENT_EDITION
        check = _TurnCheck(plan, brief, turn, from_bible, turns[max(position - 2, 0) : position], edition)
        for finding in check.findings(faults, mentions):
            message = f"Turn {position + 1}: {finding.message}"
            findings.append(finding.model_copy(update={"turn": position, "message": message, **spared}))
    return findings


class _TurnCheck:
    def __init__(
        self, plan: StoryPlan, brief: Brief, turn: Turn, from_bible: str, before: Sequence[Turn], edition: int
    ) -> None:
        self._before, self._edition = before, edition
        self._plan, self._brief, self._turn, self._from_bible = plan, brief, turn, from_bible
        self._dates = plan.language.dates
        self._grammar = self._dates.grammar
        self._passage = FoldedText(turn.text, plan.language.sentences)
        self._today = brief.start.date()

    def findings(self, faults: Sequence[DateFault], mentions: Sequence[DateMention]) -> Iterator[Finding]:
        reported: list[tuple[int, int]] = []
        for fault in faults:
            if any(time.start <= fault.start and fault.end <= _end(time) for time in self._turn.times):
                continue
            reported.append((fault.start, fault.end))
            finding = report_fault(fault, self._today)
            if time := self._placeholder_in(fault.start, fault.end):
                yield finding.model_copy(update={"correction": _drop_the_other_time(time)})
            elif fold(fault.text) in self._from_bible:
                # The model was asked to say this, so no re-ask could mend it.
                message = f"{finding.message} The words come from the bible: correct them there."
                yield Finding(code=finding.code, severity="warning", message=message)
            else:
                yield finding
        for time in self._turn.times:
            if words := misreading(self._plan, self._passage, time):
                yield _reads_badly(time, words)
        for mention in mentions:
            if not any(start < mention.end and mention.start < end for start, end in reported):
                yield from self._check_mention(mention)

    def _check_mention(self, mention: DateMention) -> Iterator[Finding]:
        if time := self._placeholder_in(mention.start, mention.end):
            # More words have made another date of the phrase: "two days before yesterday".
            is_grown = mention.start < time.start or mention.end > _end(time)
            if is_grown and not mention.allows(self._date_of(time.event_id)):
                yield self._misdated(time.event_id, mention, _drop_the_other_time(time))
            return
        if not mention.readings:
            return
        if self._passage.is_quoted(mention.start) or self._grammar.is_limit(
            self._passage, mention.start, mention.end
        ):
            return
        if time := self._placeholder_beside(mention):
            is_wrong = not mention.allows(self._date_of(time.event_id))
            if is_wrong and not self._is_from_bible(mention, time.event_id):
                yield self._misdated(time.event_id, mention, _drop_the_other_time(time))
        elif self._is_a_plans_date(mention):
            return
        elif event_id := self._misdated_event(mention):
            yield from self._wrong_time(event_id, mention, "error")
        elif event_id := self._misdated_antecedent(mention):
            yield from self._wrong_time(event_id, mention, severity_for(self._edition))

    def _wrong_time(self, event_id: str, mention: DateMention, severity: Severity) -> Iterator[Finding]:
        if not self._is_from_bible(mention, event_id):
            title = inert(self._plan.events[event_id].title)
            remedy = "leave that out" if self._brief.is_filler else f"write {when(event_id)} in its place"
            correction = f'"{mention.text}" is not when "{title}" happened: {remedy}.'
            yield self._misdated(event_id, mention, correction).model_copy(update={"severity": severity})

    def _is_a_plans_date(self, mention: DateMention) -> bool:
        facts = (*self._brief.facts, *self._brief.recalls)
        return any(fact.due and names_day(mention, fact.due, self._today) for fact in facts)

    def _misdated_antecedent(self, mention: DateMention) -> str | None:
        """ "That was three weeks ago" tells nothing of its own, so it dates the last thing that was told."""
        grammar, passage = self._grammar, self._passage
        first, last = passage.sentence(mention.start, mention.end)
        lead, rest = passage.lead(mention.start), passage.rest(mention.end)
        is_alone = not any(map(str.isalpha, lead + grammar.clause_break.split(rest)[0]))
        if grammar.points_back.search(lead):
            rest = grammar.clause_break.split(rest)[0]
        elif not is_alone:
            return None
        if (
            grammar.keywords(rest)
            or "?" in passage.rest(mention.end)
            or any(span.first > self._today for span in mention.readings[:1])
            or self._placeholder_in(first, last)
            or self._is_backstory(mention)
        ):
            return None
        # "I viewed it, and that was last week" has its antecedent in the same sentence.
        own_start = grammar.clause(passage, mention.start, mention.end)[0] if not is_alone else first
        texts = [*((turn, len(turn.text)) for turn in self._before), (self._turn, own_start)]
        for turn, end in reversed(texts):
            cuts = [0, *self._plan.language.sentences.ends(turn.text[:end]), end]
            for start, stop in reversed(list(pairwise(cuts))):
                if grammar.keywords(turn.text[start:stop]):
                    return self._misdated_in(turn, start, stop, mention)
        return None

    def _misdated_in(self, turn: Turn, start: int, end: int, mention: DateMention) -> str | None:
        if dated := [time.event_id for time in turn.times if start <= time.start < end]:
            return None if any(mention.allows(self._date_of(each)) for each in dated) else dated[-1]
        sentence = fold(turn.text[start:end])
        for clause in (sentence, *self._grammar.clause_break.split(sentence)):
            if not self._grammar.unreal.search(clause) and (
                event_id := self._misdated_by(clause, mention, turn.speaker)
            ):
                return event_id
        return None

    def _is_from_bible(self, mention: DateMention, event_id: str) -> bool:
        """Whether the event's own text holds that time, as a deadline or a detail, in any spelling."""
        return any(
            fold(own.text) == fold(mention.text)
            or (own.kind == mention.kind == "date" and own.first is not None and mention.allows(own.first))
            for own in self._dates.find(bible_text(self._plan.events[event_id]), self._today)
        )

    def _placeholder_in(self, start: int, end: int) -> TimeMention | None:
        return next((time for time in self._turn.times if time.start < end and start < _end(time)), None)

    def _placeholder_beside(self, mention: DateMention) -> TimeMention | None:
        """The placeholder that this mention doubles, with at most a preposition between them."""
        for time in self._turn.times:
            gap = self._passage.between(min(_end(time), mention.end), max(time.start, mention.start))
            if self._grammar.joiner.fullmatch(gap):
                return time
        return None

    def _misdated_event(self, mention: DateMention) -> str | None:
        """The event that the mention's clause plainly tells, if no event of that name fits the date."""
        first, last = self._grammar.clause(self._passage, mention.start, mention.end)
        folded = self._passage.folded
        clause = f"{folded[first : mention.start]} {folded[mention.end : last]}"
        if (
            self._placeholder_in(first, last)
            or self._grammar.unreal.search(clause)
            or self._is_backstory(mention)
        ):
            return None
        return self._misdated_by(clause, mention, self._turn.speaker)

    def _misdated_by(self, clause: str, mention: DateMention, speaker: Role) -> str | None:
        index = event_index(self._plan)
        said = index.keywords(clause)
        foreground = [event.id for event in self._brief.foreground]
        named = [*(e for e in foreground if index.is_named(e, set(said))), *index.named_by(set(said))]
        told = [e for e in named if self._plan.calendar.told_in[e].index <= self._brief.index]
        plain = [
            e for e in told if self._tells(index.words[e], clause, said) and self._is_own(e, clause, speaker)
        ]
        if not plain:
            return None
        best = max(plain, key=lambda event_id: len(index.words[event_id].name.intersection(said)))
        shared = index.words[best].name.intersection(said)
        alike = [e for e in named if e in plain or shared <= index.words[e].name]
        if any(mention.allows(self._date_of(event_id)) for event_id in alike):
            return None
        # Of an event told earlier, "I'll move the hives next week" is a new plan.
        is_ahead = all(span.first > self._today for span in mention.readings)
        if is_ahead and not index.words[best].known.issuperset(said):
            return None
        if best not in foreground and (
            is_ahead or self._grammar.is_foretold(self._passage, mention.start, mention.end)
        ):
            return None
        return best

    def _tells(self, event: EventWords, clause: str, said: list[str]) -> bool:
        """Whether the clause is about the event itself, and not a thought of it or a thing that followed."""
        heard, foreign = set(said), set(said) - event.known
        if not said or said[0] in foreign or self._grammar.actions(clause) - event.name:
            return False
        title, label = set(event.title), set(event.label)
        has_title = len(title & heard) >= max(len(title) / 2, min(2, len(title))) and bool(title)
        # A title opens with its verb. Without that, only all of a name will do.
        if has_title and event.title[0] in heard:
            # In "bought clay for the kiln", the verb has another object.
            has_own_object = title <= heard or foreign.isdisjoint(said[said.index(event.title[0]) :][:2])
            return has_own_object and len(foreign) <= len(event.name & heard)
        return not foreign and any(len(name) > 1 and name <= heard for name in (title, label))

    def _is_own(self, event_id: str, clause: str, speaker: Role) -> bool:
        """Whether the clause's subject can be the one to whom the event happened."""
        subject = self._grammar.subject(clause)
        is_teller = self._plan.events[event_id].teller == speaker
        return subject is None or subject == ("speaker" if is_teller else "listener")

    def _is_backstory(self, mention: DateMention) -> bool:
        """A lease signed years before the story opens is another lease."""
        start = self._plan.bible.start_date
        return mention.kind == "period" and all((start - span.last).days > 365 for span in mention.readings)

    def _date_of(self, event_id: str) -> date:
        return self._plan.calendar.event_dates[event_id]

    def _misdated(self, event_id: str, mention: DateMention, correction: str) -> Finding:
        message = (
            f'"{mention.text}" dates the event {event_id!r}, which happened on {self._date_of(event_id)}.'
        )
        return Finding(code="event-date", severity="error", message=message, correction=correction)


def _reads_badly(time: TimeMention, words: str) -> Finding:
    return Finding(
        code="placeholder-wording",
        severity="warning",
        message=f'The placeholder for {time.event_id!r} reads badly: "{words}".',
        correction=(
            f"{when(time.event_id)} becomes a whole phrase about the past, so this reads badly: "
            f'"{inert(words)}". Put it in a past-tense sentence that says what happened, '
            "with no preposition or article before it."
        ),
    )


def _drop_the_other_time(time: TimeMention) -> str:
    return (
        f"{when(time.event_id)} says all about when it happened. Remove the weekday or other time beside it."
    )


def _end(time: TimeMention) -> int:
    return time.start + len(time.phrase)
