"""The temporal lint: what any text gets wrong about the calendar, given the day on which it was said."""

from datetime import date

from loom_pipeline.checks.finding import Finding
from loom_pipeline.languages import Language
from loom_pipeline.languages.date_reading import DateFault, describe_day


def lint_text(text: str, said_on: date, language: Language, previous: str = "") -> list[Finding]:
    """`previous` is the message before: after "When is the party?", "It's Friday" says nothing of today."""
    return [report_fault(fault, said_on) for fault in language.dates.faults(text, said_on, previous)]


def report_fault(fault: DateFault, said_on: date) -> Finding:
    return Finding(
        code="dialogue-date",
        severity="error",
        message=f'"{fault.text}" does not fit the calendar: {fault.reason}.',
        correction=(
            f'"{fault.text}" does not fit the calendar: this chat takes place on {describe_day(said_on)}. '
            "Say it without naming a weekday or a date."
        ),
    )
