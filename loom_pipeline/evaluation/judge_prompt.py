"""A user's own prompt for the judge, as the published harnesses write theirs, and its verdicts."""

import re
from dataclasses import dataclass
from pathlib import Path

from loom_pipeline.decoding import decode_text
from loom_pipeline.errors import InputError

LARGEST_FILE = 100_000
_ROLES = ("question", "gold", "prediction")
_NAMES = {
    "question": ("question", "query"),
    "gold": (
        "gold",
        "gold_answer",
        "golden_answer",
        "ground_truth",
        "reference",
        "correct_answer",
        "expected_answer",
    ),
    "prediction": ("prediction", "generated_answer", "predicted_answer", "response", "hypothesis"),
}
_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}|\{(\w*)\}")
_FORM = "A judge prompt holds {question}, {gold} and {prediction}, or three bare {} in that order."
_YES, _NO = "correct|yes|true|right|1", "wrong|incorrect|not correct|no|false|0"
_LABELLED = re.compile(
    r"""(?i)\b(?:label|verdict|correct|is_correct|judge?ment|result|score"""
    rf"""|grade)["'*]* *[:=][\s"'*]*(?:({_YES})|{_NO})\b"""
)
_ALONE = re.compile(rf"(?im)(?:\A\W*|^\W*(?=\w+\W*\Z))(?:({_YES})|{_NO})\b *(?:[^\w\s]|$)")
_SHOUTED = re.compile(r"\b(?:NOT CORRECT|WRONG|INCORRECT|(CORRECT))\b")


@dataclass(frozen=True)
class JudgePrompt:
    # The text between the placeholders, and what each of those stands for.
    pieces: tuple[str, ...]
    roles: tuple[str, ...]

    def fill(self, **values: str) -> str:
        """In one pass, so that an answer which holds "{gold}" stays as it is."""
        filled = (piece + values[role] for piece, role in zip(self.pieces, self.roles, strict=False))
        return "".join(filled) + self.pieces[-1]


def read_judge_prompt(path: Path) -> JudgePrompt:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read the judge prompt {path}: {error.strerror}.") from error
    if len(content) > LARGEST_FILE:
        raise InputError(f"{path} is larger than {LARGEST_FILE:,} bytes, so it is no judge prompt. {_FORM}")
    text = "\n".join(decode_text(content, str(path)).splitlines()).strip()
    found = list(_PLACEHOLDER.finditer(text))
    named = [each for each in found if each[1] or each[2]]
    roles = _roles_of([each[1] or each[2] for each in named], path) if named else list(_ROLES[: len(found)])
    places = named or found
    if len(places) != len(roles) or not {"gold", "prediction"} <= set(roles):
        raise InputError(f"{path} does not say where the gold answer and the prediction go. {_FORM}")
    edges = [0, *(edge for each in places for edge in each.span()), len(text)]
    pieces = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    # A prompt copied from a Python format string doubles its own braces.
    if "{{" in "".join(pieces):
        pieces = [piece.replace("{{", "{").replace("}}", "}") for piece in pieces]
    return JudgePrompt(tuple(pieces), tuple(roles))


def read_verdict(reply: str) -> bool | None:
    """A labelled verdict, else one that stands alone, else the last one in capitals."""
    for pattern in (_LABELLED, _ALONE, _SHOUTED):
        if found := list(pattern.finditer(reply)):
            return found[-1][1] is not None
    return None


def _roles_of(names: list[str], path: Path) -> list[str]:
    role_of = {name: role for role, known in _NAMES.items() for name in known}
    # Some harnesses call the gold `answer`, and others the prediction.
    open_roles = [role for role in _ROLES[1:] if not any(role_of.get(name.lower()) == role for name in names)]
    if len(open_roles) == 1:
        role_of["answer"] = open_roles[0]
    if unknown := [name for name in names if name.lower() not in role_of]:
        raise InputError(f"{path}: Loom cannot tell what {{{unknown[0]}}} stands for. {_FORM}")
    return [role_of[name.lower()] for name in names]
