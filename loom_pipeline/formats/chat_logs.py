"""A file of chats, read one at a time: JSON Lines or a JSON list, in OpenAI's layout or ShareGPT's."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from loom_pipeline.decoding import decode_chunks
from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import JsonStream, as_text, kind_of
from loom_pipeline.formats.limits import MAX_VALUE_MEGABYTES, MEGABYTE
from loom_pipeline.story.bible import Role

_MESSAGE_LISTS = ("messages", "conversations", "conversation")
_SPEAKERS: dict[str, Role | None] = {
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "bard", "bing", "model", "bot", "ai"), "assistant"),
    # What neither side typed or read.
    **dict.fromkeys(("system", "developer", "tool", "function", "function_call", "observation", "ipython")),
}
_TEXT_PARTS = ("text", "input_text", "output_text")
# Colour codes and other control characters, which terminal output brings along.
_CONTROL = re.compile(r"\x1b\[[\d;]*m|\r(?=\n)|[\x00-\x08\x0e-\x1f\x7f]")
# A list, or an object that is spread over lines. Anything else, such as "[INFO] export", is one bad line.
_ONE_DOCUMENT = re.compile(r'[\s\ufeff]*(?:\[\s*[{\[\]\n]|\{\s*\n\s*")')


class LoggedChat(NamedTuple):
    # Such as "line 3".
    place: str
    # The user speaks first, and the speakers alternate.
    turns: tuple[str, ...] = ()
    # Why it is no chat, if it is none.
    fault: str | None = None


class _NoChat(Exception):
    pass


def read_chats(path: Path) -> Iterator[LoggedChat]:
    """A bad line is yielded with its fault. Raises InputError if the file itself cannot be read."""
    try:
        with path.open("rb") as file:
            chunks = decode_chunks(iter(partial(file.read, MEGABYTE), b""), str(path))
            head = next(chunks, "")
            if _ONE_DOCUMENT.match(head):
                yield from (_chat(f"entry {n}", entry) for n, entry in enumerate(JsonStream(path), start=1))
                return
            for number, line in enumerate(_lines(chain([head], chunks), path), start=1):
                if line := line.strip().strip("\ufeff\x1a"):
                    yield _chat_on_line(f"line {number}", line)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _lines(chunks: Iterator[str], path: Path) -> Iterator[str]:
    """Not `splitlines`: JSON text may hold U+2028 and its like."""
    pending: list[str] = []
    after_return = False
    for chunk in chunks:
        *whole, rest = re.split("\r\n?|\n", chunk.removeprefix("\n") if after_return else chunk)
        after_return = chunk.endswith("\r")
        for end in whole:
            yield "".join([*pending, end])
            pending = []
        pending.append(rest)
        if sum(map(len, pending)) > MAX_VALUE_MEGABYTES * MEGABYTE:
            raise InputError(
                f"{path} has a line of over {MAX_VALUE_MEGABYTES} MB. Put one chat on each line."
            )
    yield "".join(pending)


def _chat_on_line(place: str, line: str) -> LoggedChat:
    try:
        return _chat(place, json.loads(line))
    except json.JSONDecodeError as error:
        return LoggedChat(place, fault=f"it is not JSON ({error.msg}, column {error.colno})")
    except (ValueError, RecursionError):
        return LoggedChat(place, fault="it is nested too deeply, or holds too long a number")


def _chat(place: str, entry: Any) -> LoggedChat:
    try:
        said = [_message(number, message) for number, message in enumerate(_messages(entry), start=1)]
    except _NoChat as fault:
        return LoggedChat(place, fault=str(fault))
    runs = groupby(((speaker, text) for speaker, text in said if speaker and text), lambda each: each[0])
    turns = [(speaker, "\n\n".join(text for _, text in run)) for speaker, run in runs]
    if turns and turns[0][0] == "assistant":
        del turns[0]
    return LoggedChat(place, tuple(text for _, text in turns))


def _messages(entry: Any) -> list[Any]:
    if not isinstance(entry, dict):
        raise _NoChat(f"it is {kind_of(entry)}, not an object")
    for name in _MESSAGE_LISTS:
        if isinstance(messages := entry.get(name), list):
            return messages
    raise _NoChat('it has no list called "messages" or "conversations"')


def _message(number: int, message: Any) -> tuple[Role | None, str]:
    if not isinstance(message, dict):
        raise _NoChat(f"message {number} is {kind_of(message)}, not an object")
    role = (as_text(message.get("role") or message.get("from")) or "").strip().casefold()
    if role not in _SPEAKERS:
        found = f"the unknown role {role[:40]!r}" if role else 'no "role" or "from"'
        raise _NoChat(f"message {number} has {found}")
    if not (_SPEAKERS[role] is None or message.keys() & {"content", "value", "tool_calls", "function_call"}):
        raise _NoChat(f'message {number} has no "content" or "value"')
    content = message.get("content", message.get("value"))
    parts = map(_text_of, content if isinstance(content, list) else [content])
    return _SPEAKERS[role], _CONTROL.sub("", "\n\n".join(filter(None, parts))).strip()


def _text_of(part: Any) -> str | None:
    """Images, tool calls and thoughts have none."""
    if isinstance(part, dict):
        return as_text(part.get("text")) if part.get("type", "text") in _TEXT_PARTS else None
    return as_text(part)
