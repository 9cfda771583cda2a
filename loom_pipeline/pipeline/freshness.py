"""The one answer to "what is stale, and why", for the CLI, the UI, the schedule and the gates."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Literal

from loom_pipeline.checks.finding import Finding, errors_in
from loom_pipeline.checks.session import SessionReport, Text
from loom_pipeline.generation.imported_filler import describe_chat, imported_turns
from loom_pipeline.pipeline import digests
from loom_pipeline.pipeline.session_store import Analyzed, Replayed, Take
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.session import RawTurn
from loom_pipeline.timeline.brief import Brief

Status = Literal["fresh", "stale", "missing"]
# The stages that may call a model.
Step = Literal["transcript", "replay", "analysis"]
SESSION_STAGES = ("brief", "transcript", "replay", "analysis", "lint")


@dataclass(frozen=True)
class SessionState:
    """How far one session has come, under the bible and flags as they are now."""

    brief: Brief
    inputs: dict[str, str]
    # The next step to pay for. None when the session is finished.
    needs: Step | None = "transcript"
    reason: str = ""
    take: Take | None = None
    replayed: Replayed | None = None
    analyzed: Analyzed | None = None
    raw: tuple[RawTurn, ...] = ()
    report: SessionReport | None = None
    # Set while a reviewer's request to write it again is open.
    request: str | None = None
    is_edited: bool = False

    @cached_property
    def fingerprint(self) -> str:
        return digests.fingerprint(self.inputs)

    @property
    def version(self) -> str:
        """A digest of the text as written, which a reviewer's decisions refer to."""
        written = self.replayed or self.take
        return digests.text_version(written.turns if written else None)

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.report.findings) if self.report else []

    @property
    def failure(self) -> str | None:
        errors = "; ".join(describe_finding(finding) for finding in self.errors)
        return (
            f"{errors} On the review page, edit that turn again or take the edit back, then run "
            "`loom apply`. Or delete the edit in review.yaml."
            if errors and self.is_edited
            else errors or None
        )

    @property
    def is_fresh(self) -> bool:
        return self.needs is None and not self.errors

    def has_passed(self, stage: str) -> bool:
        """Whether that one of `SESSION_STAGES` has a current result. Lint has one once all else has."""
        return self.needs is None or SESSION_STAGES.index(stage) < SESSION_STAGES.index(self.needs)

    @property
    def usage(self) -> Usage:
        return sum((part.usage for part in (self.take, self.replayed, self.analyzed) if part), Usage())

    @cached_property
    def published_digest(self) -> str:
        """A digest of the take as it reads now, with its time phrases and a reviewer's edits."""
        return digests.published_digest(self)

    @cached_property
    def signature(self) -> str:
        """Changes whenever anything that the UI shows of this session does."""
        return digests.signature(self)


@dataclass
class Survey:
    states: tuple[SessionState, ...]
    # By session key, the inputs with which each session was last finished.
    finished_with: Mapping[str, Mapping[str, str]]

    def status_of(self, state: SessionState) -> tuple[Status, str]:
        before = self.finished_with.get(state.brief.key)
        if state.is_fresh and state.brief.imported:
            return "fresh", "taken from --filler-from, at no cost"
        if state.is_fresh:
            return "fresh", "up to date" if before == state.inputs else "restored from the store, at no cost"
        if state.reason:
            return "stale", state.reason
        if before is None:
            return "missing", "not written yet"
        changed = [name for name, value in state.inputs.items() if before.get(name) != value]
        return (
            "stale",
            f"{', '.join(changed)} changed" if changed else "its stored text is missing or damaged",
        )


def survey_story(story: Story, finished_with: Mapping[str, Mapping[str, str]] | None = None) -> Survey:
    story.sessions.rescan()
    blanks = [_blank(story, brief) for brief in story.plan.briefs]
    takes = [story.sessions.takes(blank.fingerprint) for blank in blanks]
    newest = [list(islice(each, 1)) for each in takes]
    # The checker is faster on many texts at once, and keeps the reports. A replay would change the texts.
    if not story.choices.replay:
        story.checker.check_texts(
            [Text(blank.brief, own[0].turns) for blank, own in zip(blanks, newest, strict=True) if own]
        )
    states = map(partial(_inspect_takes, story), blanks, map(chain, newest, takes))
    return Survey(tuple(states), finished_with or {})


def inspect_session(story: Story, brief: Brief) -> SessionState:
    blank = _blank(story, brief)
    return _inspect_takes(story, blank, story.sessions.takes(blank.fingerprint))


def _blank(story: Story, brief: Brief) -> SessionState:
    return SessionState(brief, digests.session_inputs(brief, story.choices))


def _inspect_takes(story: Story, blank: SessionState, takes: Iterable[Take]) -> SessionState:
    """The newest valid take counts. If there is none, the newest says why."""
    if blank.brief.imported:
        return _imported(story, blank)
    newest = None
    for take in takes:
        state = inspect_take(story, blank, take)
        if state.needs != "transcript" or state.request:
            return state
        newest = newest or state
    return newest or blank


def inspect_take(story: Story, blank: SessionState, take: Take) -> SessionState:
    state = SessionState(blank.brief, blank.inputs, take=take, raw=take.turns)
    if dropped := _dropped_value(story, take):
        return replace(state, reason=f"it says {dropped!r}, which the bible no longer holds")
    if story.choices.replay:
        replayed = story.sessions.replayed(digests.replay_key(take, story.choices))
        if replayed is None:
            return _checked(story, state, "replay", "the agent has not answered it yet")
        state = replace(state, replayed=replayed, raw=replayed.turns)
    if story.review.touches(state.brief.key):
        state = _reviewed(story, state, take)
        if state.needs == "transcript":
            return state
    analyzed = story.sessions.analyzed(digests.analysis_key(state, story.choices))
    if analyzed is None:
        why = "a reviewer edited it" if state.is_edited else "it has not been analyzed yet"
        return _checked(story, state, "analysis", why)
    return _checked(story, replace(state, analyzed=analyzed), None, "")


def describe_finding(finding: Finding) -> str:
    if finding.turn is None:
        return finding.message
    return f"turn {finding.turn + 1}: {finding.message.removeprefix(f'Turn {finding.turn + 1}: ')}"


def _imported(story: Story, blank: SessionState) -> SessionState:
    """One of the user's own chats costs nothing, so it is never stored: its file is the source."""
    brief = blank.brief
    raw = imported_turns(brief, brief.imported)
    take = Take(
        fingerprint=blank.fingerprint, number=1, turns=raw, values=(), continuity="", window=1, usage=Usage()
    )
    state = replace(blank, take=take, raw=raw, needs=None)
    report = story.checker.check(brief, raw)
    if story.review.touches(brief.key):
        edited = story.review.edit_turns(brief.key, state.version, raw, report.turns)
        state, report = (
            replace(state, raw=edited, is_edited=edited != raw),
            story.checker.check(brief, edited),
        )
    analyzed = Analyzed(analysis=describe_chat(story.plan, brief, report.turns), usage=Usage())
    return replace(state, report=report, analyzed=analyzed)


def _reviewed(story: Story, state: SessionState, take: Take) -> SessionState:
    key, version = state.brief.key, state.version
    if (request := story.review.rewrite_note(key, version)) and version not in take.replaces:
        return replace(state, request=request, reason="a reviewer asked for it to be written again")
    state = _checked(story, state, None, "")
    if state.needs or not state.report:
        return state
    raw = story.review.edit_turns(key, version, state.raw, state.report.turns)
    return replace(state, raw=raw, is_edited=raw != state.raw)


def _checked(story: Story, state: SessionState, needs: Step | None, reason: str) -> SessionState:
    report = story.checker.check(state.brief, state.raw, state.analyzed.analysis if state.analyzed else None)
    if errors := errors_in(report.findings):
        # Writing it again would throw a reviewer's work away, so a bad edit only blocks.
        needs = None if state.is_edited else "transcript"
        reason = f"it failed a gate: {describe_finding(errors[0])}"
    return replace(state, report=report, needs=needs, reason=reason)


def _dropped_value(story: Story, take: Take) -> str | None:
    by_key = story.plan.ledger.by_key
    for key, value in take.values:
        # A renamed key still holds its value.
        entries = by_key.get(key) or story.plan.ledger.entries
        if not any(value == entry.value or value in entry.aliases for entry in entries):
            return value
    return None
