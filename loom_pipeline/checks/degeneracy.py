"""Text that no person would have typed: repeats, loops, leaked instructions, the wrong language.

Whatever the bible itself says may be quoted, however odd it looks.
"""

import re
from collections.abc import Iterator, Sequence

from loom_pipeline.checks.finding import Finding
from loom_pipeline.checks.values import MASK
from loom_pipeline.languages import Language
from loom_pipeline.languages.words import word_runs
from loom_pipeline.story.session import Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.placeholders import inert
from loom_pipeline.timeline.plan import StoryPlan

# Beyond the bible's own text, which a crowded turn may have to carry.
_MAX_TURN_CHARACTERS = 4000
# People do say "ok" or "thanks a lot" twice.
_MIN_REPEAT_WORDS = 6
_MIN_LOOP_WORDS = 16
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_STUTTER = re.compile(r"(\S.{0,11}?)\1{39}", re.DOTALL)
_LEAK = re.compile(
    r'"(?:speaker|turns)"\s*:|<\|\w+\|>|</?think>|^\s*(?:user|assistant):'
    r"|\b(?:Teller|Placeholder|Follows from|Leave alone): |\b(?:Fact|Say): (?:user|assistant)\b"
    r"|\bEvent \d+: \"|(?<!\{)\{\s*when\s*:|\[(?:when|photo|date|time)\b[^\]\n]{0,80}\]",
    re.MULTILINE,
)
# A pasted or drafted document has ruled lines and blanks to fill in.
_LAYOUT = re.compile(r"[-=_*.─━|: ]{8,200}|\[(?:photo|date|time)\b[^\]\n]{0,80}\]")


def check_degeneracy(plan: StoryPlan, brief: Brief, turns: Sequence[Turn]) -> list[Finding]:
    borrowed = _bible_text(plan, brief)
    written = {position: turn.text for position, turn in enumerate(turns) if not turn.agent}
    findings = [
        _error(code, position, fault, remedy)
        for position, text in written.items()
        for code, fault, remedy in _faults(
            _LAYOUT.sub(" ", text) if brief.is_filler else text, borrowed, plan.language
        )
    ]
    return [
        *findings,
        *_check_repeats(written, borrowed, plan.language),
        *_check_language(written, borrowed, plan.language),
    ]


def _faults(text: str, borrowed: str, language: Language) -> Iterator[tuple[str, str, str]]:
    if len(text) > _MAX_TURN_CHARACTERS + 3 * len(borrowed):
        yield "text-too-long", f"runs to {len(text):,} characters", "Keep it to a chat message."
    if _loops(text, language) and not _loops(borrowed, language):
        yield "text-loop", "says the same thing over and over", "Say it once."
    if found := _first_unquoted(_CONTROL, text, borrowed):
        yield "text-control", f"holds the character U+{ord(found):04X}", "Use plain text."
    if (":" in text or "<" in text or "[" in text) and (found := _first_unquoted(_LEAK, text, borrowed)):
        yield "text-leak", f"holds notes or markup ({found!r})", "Write only what the speaker types."
    if MASK in text and MASK not in borrowed:
        yield "text-mask", f"copies {MASK}, which stands for a hidden detail", "Talk around that detail."


def _first_unquoted(pattern: re.Pattern[str], text: str, borrowed: str) -> str | None:
    return next((found for found in pattern.findall(text) if found.lstrip(" \n") not in borrowed), None)


def _loops(text: str, language: Language) -> bool:
    # The search is slow. A stutter covers one of these blocks, whose opening then comes again within it.
    blocks = range(0, len(text) - 19, 20)
    if any(text[at : at + 8] in text[at + 1 : at + 20] for at in blocks) and _STUTTER.search(text):
        return True
    return repeats_itself(language.words.split(text), 4)


def repeats_itself(words: Sequence[str], times: int) -> bool:
    """Whether its runs of four words come that many times each, on average."""
    # All but three of the different words open a run of their own.
    if len(words) < _MIN_LOOP_WORDS or (len(set(words)) - 3) * times > len(words) - 3:
        return False
    return len(set(word_runs(words, 4))) * times <= len(words) - 3


def _check_repeats(written: dict[int, str], borrowed: str, language: Language) -> Iterator[Finding]:
    first_said: dict[str, int] = {}
    short_repeats = 0
    for position, text in written.items():
        words = language.words.split(text)
        first = first_said.setdefault(" ".join(words) or text, position)
        if first == position or not text.strip():
            continue
        if len(words) < _MIN_REPEAT_WORDS or text in borrowed:
            short_repeats += 1
            if short_repeats * 3 <= len(written):
                continue
        yield _error("text-repeated", position, f"repeats turn {first + 1}", "Say something new.")


def _check_language(written: dict[int, str], borrowed: str, language: Language) -> Iterator[Finding]:
    """One foreign turn may be someone practising. A third of the chat is the model's mistake."""
    foreign = [position for position, text in written.items() if language.chat.is_foreign(text, borrowed)]
    if len(foreign) * 3 > len(written):
        remedy = f"Write every turn in {language.name}."
        yield _error("text-language", foreign[0], f"is not in {language.name}", remedy)


def _bible_text(plan: StoryPlan, brief: Brief) -> str:
    labels = (plan.events[event.id].label or "" for event in (*brief.foreground, *brief.background))
    parts = [brief.story_text(), *labels]
    parts += [topic.about for topic in (*brief.closed_lists, *brief.known_topics, *brief.unknowns)]
    # The model sees, and so may quote, the inert spelling.
    return "\n".join(dict.fromkeys([*parts, *map(inert, parts)]))


def _error(code: str, position: int, fault: str, remedy: str) -> Finding:
    message = f"Turn {position + 1} {fault}."
    return Finding(
        code=code, severity="error", message=message, correction=f"{message} {remedy}", turn=position
    )
