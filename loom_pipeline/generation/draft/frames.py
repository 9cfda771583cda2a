"""The fixed sentences in which the draft writer makes corrections, rules, plans and the like."""

from loom_pipeline.generation.draft.phrasebook import read_phrases
from loom_pipeline.timeline.brief import BriefFact


def frames_of(fact: BriefFact) -> dict[str, str]:
    """By their names in facts.yaml, in the order in which they are said. None for a plain fact."""
    names: list[str] = [fact.statement] if fact.statement and fact.statement != "disputed" else []
    if fact.due:
        names.append("was_planned" if fact.outdated else "moved" if fact.replaces else "plan")
    if fact.depends_on:
        names.append("depends")
    return {name: read_phrases("facts")["statement"][name][0] for name in names}


def is_framed(fact: BriefFact, text: str) -> bool:
    """Whether the text holds each of the fact's frames."""
    return all(frame.rpartition("}")[2] in text for frame in frames_of(fact).values())
