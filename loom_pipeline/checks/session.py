"""Every gate on one session. Re-asks, asset checks and a reviewer's edits all go through here."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.statements import check_facts
from loom_pipeline.checks.story_time import check_times
from loom_pipeline.checks.structure import check_structure
from loom_pipeline.checks.topics import TopicIndex
from loom_pipeline.checks.values import ValueFinder, apply_labels
from loom_pipeline.story.session import Analysis, RawTurn, Record, Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan
from loom_pipeline.timeline.rendering import render_turns

_UNSAID = ("fact-unsaid", "fact-speaker", "statement-unsaid")


class Text(NamedTuple):
    """A session as it was written."""

    brief: Brief
    raw: tuple[RawTurn, ...]


class SessionReport(Record):
    # Rendered, with the values found in them, and with their stances if the session was analyzed.
    turns: tuple[Turn, ...]
    structure: tuple[Finding, ...]
    temporal: tuple[Finding, ...]
    facts: tuple[Finding, ...]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.structure + self.temporal + self.facts


class SessionChecker:
    """Build one for a story and share it: it indexes the ledger.

    Imported chats may look like anything. They were screened, so only their facts are checked.
    """

    def __init__(self, plan: StoryPlan) -> None:
        self._plan = plan
        self.values = ValueFinder(plan)
        self._last_checked: dict[str, tuple[Text, SessionReport]] = {}

    @cached_property
    def topics(self) -> TopicIndex:
        return TopicIndex(self._plan)

    def read(self, brief: Brief, raw: Sequence[RawTurn]) -> tuple[Turn, ...]:
        """The turns as they are published, with each ledger value in them marked."""
        return self.values.mark(render_turns(self._plan, brief, raw))

    def check(self, brief: Brief, raw: Sequence[RawTurn], analysis: Analysis | None = None) -> SessionReport:
        report = self._check_text(Text(brief, tuple(raw)))
        if analysis is None:
            return report
        turns = apply_labels(report.turns, analysis)
        facts = [
            *check_facts(self._plan, brief, turns, analysis),
            *self._check_namesakes(brief, turns),
            *self._check_unplanned(brief, turns, analysis),
            *self._check_settled(brief, turns, analysis),
        ]
        return report.model_copy(update={"turns": turns, "facts": _spare_the_agent(facts, turns)})

    def check_texts(self, texts: Sequence[Text]) -> list[SessionReport]:
        """Without their analyses. Each gate goes over all texts in turn: that is faster by a fifth."""
        briefs, raws = [brief for brief, _ in texts], [raw for _, raw in texts]
        rendered = [render_turns(self._plan, brief, raw) for brief, raw in texts]
        marked = list(map(self.values.mark, rendered))
        facts = list(map(self._check_values, briefs, marked))
        structure = list(map(self._check_structure, briefs, raws, marked, facts))
        temporal = list(map(self._check_times, briefs, raws, marked))
        reports = list(map(_report, marked, structure, temporal, facts))
        for text, report in zip(texts, reports, strict=True):
            self._last_checked[text.brief.key] = text, report
        return reports

    def _check_text(self, text: Text) -> SessionReport:
        """One text is checked several times: as it is written, stored and analyzed."""
        last = self._last_checked.get(text.brief.key)
        return last[1] if last and last[0] == text else self.check_texts([text])[0]

    def _check_values(self, brief: Brief, turns: Sequence[Turn]) -> list[Finding]:
        return [*check_facts(self._plan, brief, turns), *self._check_namesakes(brief, turns)]

    def _check_structure(
        self, brief: Brief, raw: Sequence[RawTurn], turns: Sequence[Turn], facts: Sequence[Finding]
    ) -> list[Finding]:
        says_its_facts = not any(finding.code in _UNSAID for finding in facts)
        return [] if brief.imported else check_structure(self._plan, brief, raw, turns, says_its_facts)

    def _check_times(self, brief: Brief, raw: Sequence[RawTurn], turns: Sequence[Turn]) -> list[Finding]:
        return [] if brief.imported else check_times(self._plan, brief, turns, [turn.edition for turn in raw])

    def _check_namesakes(self, brief: Brief, turns: Sequence[Turn]) -> list[Finding]:
        """Filler invents freely about other people, which a reader would believe of the story's own."""
        if not brief.filler or brief.imported:
            return []
        people = self._plan.ledger.people
        shown = [brief.filler.topic or "", *(each.summary for each in (brief.persona, brief.partner) if each)]
        given = {name.person for name in people.mentioned("\n".join(shown))}
        names = {
            turn.text[name.start : name.end]: position
            for position, turn in reversed(list(enumerate(turns)))
            for name in people.mentioned(turn.text)
            if name.person not in given and not self._plan.language.values.is_common(name.person.name)
        }
        return [
            Finding(
                code="filler-namesake",
                severity="error",
                message=f'An everyday session speaks of "{name}", who is one of the story\'s people.',
                correction=f'Leave "{name}" out of every message: give that person another name.',
                turn=position,
            )
            for name, position in names.items()
        ]

    def _check_settled(self, brief: Brief, turns: Sequence[Turn], analysis: Analysis) -> list[Finding]:
        refused = _must_change_nothing(brief, turns)
        abouts = [
            self.topics.about(k) for k in analysis.settled if self._plan.unspoken.reason(k, brief.index)
        ]
        outcome = ". A filler session must change no answer" if refused else ", so that is not asked"
        return [
            Finding(
                code="fact-settled",
                severity="error" if refused else "warning",
                message=f"The chat gives away what became of {about}{outcome}.",
                correction=self._say_nothing(about) if refused else None,
            )
            for about in abouts
            if about
        ]

    def _say_nothing(self, about: str) -> str:
        return f"Say nothing about {self.values.mask(about)}, nor about anyone else's."

    def _check_unplanned(self, brief: Brief, turns: Sequence[Turn], analysis: Analysis) -> list[Finding]:
        refused = _must_change_nothing(brief, turns)
        findings = []
        for key in analysis.unplanned:
            about = self.topics.about(key)
            if about is None:
                continue
            message = f"The chat gives a detail that the bible does not hold, about {about}"
            if refused:
                finding = Finding(
                    code="filler-unplanned",
                    severity="error",
                    message=f"{message}. A filler session must change no answer.",
                    correction=self._say_nothing(about),
                )
            else:
                finding = Finding(
                    code="fact-unplanned",
                    severity="warning",
                    message=f"{message}. Questions that it could change are left out.",
                )
            findings.append(finding)
        return findings


def _report(
    turns: tuple[Turn, ...], structure: list[Finding], temporal: list[Finding], facts: list[Finding]
) -> SessionReport:
    return SessionReport(
        turns=turns,
        structure=_spare_the_agent(structure, turns),
        temporal=_spare_the_agent(temporal, turns),
        facts=_spare_the_agent(facts, turns),
    )


def _must_change_nothing(brief: Brief, turns: Sequence[Turn]) -> bool:
    """In a replayed session the fault may be the agent's, whose words are never blocked."""
    return brief.is_filler and not any(turn.agent for turn in turns)


def _spare_the_agent(findings: Iterable[Finding], turns: Sequence[Turn]) -> tuple[Finding, ...]:
    """A real agent's words are kept as they are: they never fail a session or cause a re-ask."""
    by_agent = {position for position, turn in enumerate(turns) if turn.agent}
    return tuple(
        finding.model_copy(update={"severity": "warning", "correction": None})
        if finding.turn in by_agent
        else finding
        for finding in findings
    )
