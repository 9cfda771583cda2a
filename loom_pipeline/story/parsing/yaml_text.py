"""What happens to a bible's text before the YAML parser sees it, and after the parser refuses it."""

import re

import yaml

from loom_pipeline.story.parsing.mistakes import Mistakes, Place

# Control characters other than tab and line feed, halves of surrogate pairs, and non-characters.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_BLANK_LINE = re.compile(r"^[ \t\xa0\u3000]+$", re.MULTILINE)
# Web pages and word processors put no-break spaces where YAML needs plain ones.
_LAYOUT = re.compile(r"^[ \xa0]*+(?:-[ \xa0]++)?(?:[\w-]++:[ \xa0]++)?", re.MULTILINE)
# YAML 1.1 counts these as line breaks, and editors do not.
_HIDDEN_BREAK = re.compile("[\x85\u2028\u2029]")
_SURROGATE_ESCAPES = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)
_KEY = re.compile(r"[\s-]*([A-Za-z_][\w-]{0,40})\s*[:：]")

_QUOTE_IT = "Put the whole value in double quotes, or write it on the next lines after |."
# What a refused line looks like, and what to tell its author. The first match wins.
_LIKELY_CAUSES = tuple(
    (re.compile(pattern), advice)
    for pattern, advice in (
        (r" *\t", "The line is indented with a tab, which YAML does not allow. Indent with spaces."),
        (r"<{7}|={7}|>{7}", "This is the marker of a merge conflict. Resolve the conflict."),
        (r"```", "This is a Markdown fence. Remove the line."),
        (r"[ -]*\w+：", "The colon after the key is a full-width one. Write ':' and a space."),
        (r"[ -]*\w+:\S", "Put a space after the key's colon."),
        (r" *-[A-Za-z]", "Put a space after the dash."),
        (r"[ -]*\w+: +[^\s\"'\[{|>].*:(\s|$)", f"The value holds a colon. {_QUOTE_IT}"),
        (r"[ -]*\w+: +([@`%*&!,]|- )", f"The value starts with a sign that YAML reserves. {_QUOTE_IT}"),
        (r"[ -]*\w+: +[\"']", "Check the quotes: they must close, at the very end of the value."),
        (r"[ -]*(\w+: +)?[\[{]", "Check that the brackets close, and quote text that holds , : [ or {."),
    )
)


def tidy_source(text: str, mistakes: Mistakes) -> str:
    """Mend invisible slips without moving a line. Unprintable characters are reported and blanked."""
    text = _BLANK_LINE.sub("", _HIDDEN_BREAK.sub(" ", text))
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        # Pasted from a chat, with its Markdown fence.
        text = re.sub("```.*", "", text.rstrip().removesuffix("```"), count=1)
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    if UNPRINTABLE.search(text):
        for number, line in enumerate(text.split("\n"), start=1):
            if found := UNPRINTABLE.search(line):
                mistakes.add(_place(number, line), explain_unprintable(found[0]))
        text = UNPRINTABLE.sub(" ", text)
    return text


def explain_unprintable(character: str) -> str:
    kind = "half of a surrogate pair" if "\ud800" <= character <= "\udfff" else "a control character"
    return f"The text holds U+{ord(character):04X}, {kind}. Remove it."


def join_surrogate_escapes(text: str) -> str:
    """JSON writers escape an emoji as two halves, where YAML wants one escape."""

    def join(pair: re.Match[str]) -> str:
        character = bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
        return f"\\U{ord(character):08x}"

    return _SURROGATE_ESCAPES.sub(join, text)


def explain_syntax_error(error: yaml.MarkedYAMLError, text: str) -> tuple[Place, str]:
    lines = text.rstrip("\n").split("\n")
    problem = str(error.problem)
    noticed = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    began = min(error.context_mark.line, noticed) if error.context_mark else noticed
    if "escape" in problem or "hexdecimal" in problem:
        advice = "In double quotes, a backslash must escape a whole character. Write \\\\ for a backslash."
        return _place(noticed + 1, lines[noticed]), f"This is not valid YAML. {advice}"
    if re.search("quoted scalar|flow|simple key", str(error.context)):
        # The parser notices an unclosed quote or bracket only on some later line.
        suspects = [began, noticed]
    elif "mapping values" in problem and noticed and not re.search(r":(\s|$)", lines[noticed - 1]):
        suspects = [noticed - 1, noticed]
    else:
        suspects = [noticed]
    for index in suspects:
        for pattern, advice in _LIKELY_CAUSES:
            if pattern.match(lines[index]) and not _is_valid_alone(lines[index]):
                return _place(index + 1, lines[index]), f"This is not valid YAML. {advice}"
    return (
        _place(suspects[0] + 1, lines[suspects[0]]),
        f"This is not valid YAML ({problem}). Check the indentation, colons and quotes here and just above.",
    )


def _is_valid_alone(line: str) -> bool:
    """A well-formed `key: "value"` line was refused for where it stands, not for its quotes or brackets."""
    if len(line) > 1000:
        return False
    try:
        return any(
            isinstance(event, yaml.MappingStartEvent) for event in list(yaml.parse(line, yaml.BaseLoader))
        )
    except yaml.YAMLError:
        return False


def _place(number: int, line: str) -> Place:
    key = _KEY.match(line)
    return Place(number, key[1] if key else "")
