"""How `loom plan` shows a story: a row for each session, or for a long story a row for each status."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.table import Table
from rich.text import Text

from loom_pipeline.cli.plurals import counted

Row = dict[str, Any]

_STATUS_STYLES = {"fresh": "green", "stale": "yellow", "missing": "cyan"}
_MOST_ROWS = 60
_MOST_STALE_ROWS = 12
_MOST_RANGES = 6


def show_story(story: dict[str, Any], chosen: int | None) -> list[Table | Text]:
    """`story` is as `--json` prints it. The `chosen` session always gets its row."""
    sessions = story["sessions"]
    filler = sum(not session["events"] for session in sessions)
    heading = Text.assemble(
        (story["name"], "bold"),
        f": {counted(len(sessions), 'session')}{f' ({filler:,} of filler)' if filler else ''}, "
        f"{sessions[0]['start'][:10]} to {sessions[-1]['start'][:10]}, about {story['tokens']:,} tokens",
    )
    if len(sessions) <= _MOST_ROWS:
        return [heading, _sessions(sessions)]
    stale = [session for session in sessions if session["status"] == "stale"]
    few = stale if len(stale) <= _MOST_STALE_ROWS else []
    rows = [session for session in sessions if session["index"] == chosen or session in few]
    hint = Text("--json lists every session, and --slice N shows one.")
    return [heading, _summary(sessions), *([_sessions(rows)] if rows else []), hint]


def _sessions(sessions: Sequence[Row]) -> Table:
    table = _table("#", "Start", "Events", "Status", "Why")
    for session in sessions:
        table.add_row(
            str(session["index"]),
            session["start"][:16].replace("T", " "),
            Text(", ".join(session["events"]) or "(filler)"),
            Text(session["status"], _STATUS_STYLES[session["status"]]),
            Text(session["reason"]),
        )
    return table


def _summary(sessions: Sequence[Row]) -> Table:
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for session in sessions:
        # What follows a colon is particular to the session.
        groups[session["status"], session["reason"].partition(": ")[0]].append(session["index"])
    largest = sorted(groups.items(), key=lambda group: -len(group[1]))
    table = _table("Sessions", "Status", "Why", "Which")
    for (status, reason), indexes in largest[:_MOST_STALE_ROWS]:
        table.add_row(
            f"{len(indexes):,}", Text(status, _STATUS_STYLES[status]), Text(reason), _ranges(indexes)
        )
    if rest := sorted(index for _, indexes in largest[_MOST_STALE_ROWS:] for index in indexes):
        table.add_row(f"{len(rest):,}", "", "other reasons", _ranges(rest))
    return table


def _ranges(indexes: Sequence[int]) -> str:
    runs = [[index for _, index in run] for _, run in groupby(enumerate(indexes), lambda at: at[1] - at[0])]
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES]]
    return ", ".join(shown + ["..."] * (len(runs) > _MOST_RANGES))


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, no_wrap=heading not in ("Events", "Why", "Which"), overflow="fold")
    return table
