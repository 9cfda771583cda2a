"""The parts of a request that a server may refuse. Each has forms, which are tried in order."""

import re
from collections.abc import Mapping, Sequence

from loom_pipeline.providers.wire import Json, Option, as_object


def reasoning_option(forms: Sequence[Json]) -> Option:
    return Option("reasoning", forms, re.compile(r"reasoning|effort|thinking", re.I))


def format_option(forms: Sequence[Json]) -> Option:
    names = r"response.format|output_config|schema|json.object|json.mode|grammar|structured.output"
    return Option("format", forms, re.compile(names, re.I))


def with_options(body: Json, options: Sequence[Option], refused: Mapping[str, int]) -> Json:
    """`refused` counts the forms to pass over, for each option."""
    for option in options:
        form = option.forms[min(refused.get(option.name, 0), len(option.forms) - 1)]
        for name, value in form.items():
            body = body | {name: as_object(body.get(name)) | value if isinstance(value, dict) else value}
    return body


def with_another_form(options: Sequence[Option], refused: Mapping[str, int]) -> list[Option]:
    return [option for option in options if refused.get(option.name, 0) < len(option.forms) - 1]
