"""Ask for JSON of a given shape, with corrective re-asks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from loom_pipeline.errors import InvalidReply, ProviderError, ProviderUnusable
from loom_pipeline.providers.json_text import find_values
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.templates import render_prompt

ShapeT = TypeVar("ShapeT", bound=BaseModel)
MOST_CORRECTIONS_QUOTED = 20


async def ask_json(
    model: ChatModel,
    request: Request,
    shape: type[ShapeT],
    check: Callable[[ShapeT], Sequence[str]] | None = None,
    reasks: int = 2,
) -> ShapeT:
    """The try with the fewest corrections, the later of equals. The caller judges whether it will do."""
    if request.schema is None:
        request = replace(request, schema=_schema_of(shape))
    tries: list[tuple[int, ShapeT]] = []
    corrections: Sequence[str] = ()
    asking = request
    for number in range(1, reasks + 2):
        try:
            reply = await model.complete(asking)
        except ProviderError as error:
            # A re-ask is longer, and may overflow a small context. The earlier try is paid for.
            if not tries or isinstance(error, ProviderUnusable):
                raise
            break
        parsed, corrections = _read(reply.text, shape)
        if parsed is not None:
            corrections = check(parsed) if check else ()
            if not corrections:
                return parsed
            tries.append((len(corrections), parsed))
        asking = _reask(request, reply.text, corrections, number)
    if not tries:
        raise InvalidReply(
            f"The model gave no valid {request.purpose} reply in {reasks + 1} tries. "
            f"{' '.join(corrections[:3])} Run again, or choose a more capable --model."
        )
    return min(reversed(tries), key=lambda each: each[0])[1]


@cache
def _schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    return shape.model_json_schema()


def _read(text: str, shape: type[ShapeT]) -> tuple[ShapeT | None, list[str]]:
    problems: list[str] = []
    try:
        for found in _candidates(text, shape):
            try:
                return shape.model_validate(found), []
            except ValidationError as error:
                problems = problems or [
                    f"{'.'.join(map(str, each['loc'])) or 'The object'}: {each['msg']}."
                    for each in error.errors()
                ]
    except ValueError as error:
        problems = problems or [f"The reply is not valid JSON: {error}."]
    return None, problems or ["The reply holds no JSON object."]


def _candidates(text: str, shape: type[BaseModel]) -> Iterator[dict[str, Any]]:
    """A bare list stands for the object, where a list is all that the object needs."""
    schema = _schema_of(shape)
    needed = schema.get("required") or list(schema.get("properties", ()))
    takes_a_list = len(needed) == 1 and schema["properties"][needed[0]].get("type") == "array"
    for found in find_values(text):
        if isinstance(found, dict):
            yield found
            continue
        if takes_a_list:
            yield {needed[0]: found}
        if len(found) == 1 or not takes_a_list:
            yield from (item for item in found if isinstance(item, dict))


def _reask(request: Request, reply: str, corrections: Sequence[str], number: int) -> Request:
    """Quotes the last try alone. Its number keeps one stored reply from answering two re-asks."""
    text = render_prompt(
        "loom_pipeline.providers",
        "reask.jinja",
        corrections=corrections[:MOST_CORRECTIONS_QUOTED],
        number=number,
    )
    return replace(request, messages=(*request.messages, Message("assistant", reply), Message("user", text)))
