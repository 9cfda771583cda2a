"""`dialogue-date` and `dialogue-repetition`: faults in the conversation itself."""

from collections import defaultdict
from collections.abc import Iterator

from loom_pipeline.checks.audit.sample_index import SampleIndex, ids_of, quoted
from loom_pipeline.checks.degeneracy import repeats_itself
from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.temporal import lint_text
from loom_pipeline.formats.locomo_records import Sample, SampleTurn

# People do repeat short lines, and over months, longer ones too.
_REPEAT_WORDS_IN_SESSION = 6
_REPEAT_WORDS_ACROSS_SESSIONS = 12
_IDS_SHOWN = 5


def check_dialogue_dates(index: SampleIndex) -> Iterator[Finding]:
    """Warnings all: a person may misspeak, and the reading of a sentence is a judgement."""
    for session in index.sample.sessions:
        previous = ""
        for turn in session.turns:
            day = index.day_of(turn)
            if day and (faults := lint_text(turn.text, day, index.language, previous)):
                # Blanking a title may also blank the quotation marks that excuse a date.
                rest = lint_text(index.without_titles(turn.text), day, index.language, previous)
                for fault in (fault for fault in faults if fault in rest):
                    yield _warning("dialogue-date", fault.message, index.sample, turn)
            previous = turn.text


def check_repetition(sample: Sample) -> Iterator[Finding]:
    sayings: dict[tuple[int | None, str], list[SampleTurn]] = defaultdict(list)
    for turn in sample.turns:
        words = sample.language.words.split(turn.text)
        if repeats_itself(words, 3):
            yield _warning("dialogue-repetition", f"The turn loops: {quoted(turn.text)}", sample, turn)
        elif len(words) >= _REPEAT_WORDS_IN_SESSION:
            scope = None if len(words) >= _REPEAT_WORDS_ACROSS_SESSIONS else turn.session
            sayings[scope, " ".join(words)].append(turn)
    for turns in sayings.values():
        if len(turns) > 1:
            places = ids_of(turns[:_IDS_SHOWN]) + (", …" if len(turns) > _IDS_SHOWN else "")
            message = f"Said {len(turns)} times ({places}): {quoted(turns[0].text)}"
            yield _warning("dialogue-repetition", message, sample, turns[1])


def _warning(code: str, message: str, sample: Sample, turn: SampleTurn) -> Finding:
    return Finding(
        code=code, severity="warning", message=message, sample_id=sample.sample_id, dia_id=turn.dia_id
    )
