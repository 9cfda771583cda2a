"""An audit as a person reads it: findings by kind, then the figures, then the verdict."""

from collections import defaultdict
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from loom_pipeline.checks.audit import AuditReport
from loom_pipeline.checks.audit.folding import place_of
from loom_pipeline.checks.finding import Finding, errors_in
from loom_pipeline.cli.plurals import counted
from loom_pipeline.story.question import CATEGORY_NAMES

_SHOWN_PER_KIND = 25
_COLOURS = {"error": "red", "warning": "yellow"}


def print_report(report: AuditReport) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    groups: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in report.findings:
        groups[finding.severity, finding.code].append(finding)
    for (severity, code), findings in sorted(groups.items()):
        console.print(f"{code}: {counted(len(findings), severity)}", style=f"bold {_COLOURS[severity]}")
        for finding in findings[:_SHOWN_PER_KIND]:
            line = Text.assemble(
                "  ", (_printable(place_of(finding)), "cyan"), "  ", _printable(finding.message)
            )
            console.print(line, soft_wrap=True)
        if len(findings) > _SHOWN_PER_KIND:
            console.print(f"  and {len(findings) - _SHOWN_PER_KIND:,} more; --json lists them all")
        console.print()
    console.print(_stats_table(report.stats))
    errors = len(errors_in(report.findings))
    verdict = f"{counted(errors, 'error')}, {counted(len(report.findings) - errors, 'warning')}."
    if len(report.findings) > errors:
        verdict += " A warning may be a false alarm: read its turn before you change anything."
    console.print(f"\n{verdict}", style="bold", soft_wrap=True)


def _stats_table(stats: dict[str, Any]) -> Table:
    distance = stats["evidence_distance"]
    mix = (f"{count:,} {CATEGORY_NAMES[int(key)]}" for key, count in stats["categories"].items())
    rows = {
        "Size": ", ".join(counted(stats[f"{noun}s"], noun) for noun in ("sample", "session", "turn", "word")),
        "Density": f"{_figure(stats['turns_per_session'], '.1f')} turns a session, "
        f"{_figure(stats['words_per_turn'], '.1f')} words a turn",
        "Questions": f"{stats['questions']:,}: {', '.join(mix)}",
        "Distinct": f"{_figure(stats['distinct_bigrams'], '.0%')} of bigrams, "
        f"{_figure(stats['distinct_trigrams'], '.0%')} of trigrams",
        "Distance": f"a median of {counted(round(distance['median_turns']), 'turn')} and "
        f"{counted(round(distance['median_sessions']), 'session')} from first evidence to last"
        if distance["questions"]
        else "no question cites two turns",
        "Ease": f"{_figure(stats['single_hop_overlap'], '.0%')} of a single-hop question's words are in its "
        f"evidence; {_figure(stats['evidence_turn_share'], '.0%')} of turns are evidence",
    }
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for name, value in (rows | _shortcuts(stats["shortcuts"])).items():
        table.add_row(name, value)
    return table


def _shortcuts(scores: dict[str, Any]) -> dict[str, str]:
    wording, newest, abstaining = (
        scores[key] for key in ("wording_alone", "newest_mention", "always_abstaining")
    )
    by_wording = "cannot be tried without both answerable and unanswerable questions"
    if wording["rate"] is not None:
        phrases = ", ".join(f"“{_printable(phrase)}”" for phrase in wording["phrases"])
        by_wording = (
            f"tells unanswerable questions from the rest {wording['rate']:.0%} of the time (chance is 50%): "
            f"it finds {_count(wording['unanswerable_found'])}, "
            f"and wrongly marks {_count(wording['false_alarms'])}"
        ) + (f". Only unanswerable ones say {phrases}" if phrases else "")
    return {
        "Wording alone": by_wording,
        "Newest mention": f"answers {_count(newest)} questions about a current value ({newest['rate']:.0%})"
        if newest["of"]
        else "cannot be tried without questions about a current value, and the values that Loom records",
        "Always abstaining": f"answers {_count(abstaining)} questions ({abstaining['rate']:.0%})"
        if abstaining["of"]
        else "cannot be tried without the questions' categories",
    }


def _count(share: dict[str, Any]) -> str:
    return f"{share['count']:,} of {share['of']:,}"


def _printable(text: str) -> str:
    """A file's control characters must not reach the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _figure(value: float | None, spec: str) -> str:
    return "n/a" if value is None else format(value, spec)
