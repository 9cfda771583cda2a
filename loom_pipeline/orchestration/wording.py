"""Messages are written for the command line. In Dagster, a flag is a key of the run's config."""

import re

from loom_pipeline.pipeline.options import RunOptions

_VALUE = r"(?:N|IN,OUT|draft)\b|\d+(?:[.,e-]+\d+)*"
_FLAG = re.compile(rf"(?<![\w-])--(?P<name>[a-z]+(?:-[a-z]+)*)(?: (?P<value>{_VALUE}))?")
_RENAMED = {"locomo-compat": "official"}
_COMMANDS = {"Run `loom generate`": "Launch the story's job", "run the command again": "launch it again"}


def in_ui_terms(message: str) -> str:
    """Flags that have no key, and all other text, stay as they are."""
    fields = RunOptions.flat_fields()

    def as_key(flag: re.Match[str]) -> str:
        key = _RENAMED.get(flag["name"], flag["name"].replace("-", "_"))
        if key not in fields:
            return flag[0]
        if fields[key][0] is bool:
            return f"`{key}: true`" + flag[0].removeprefix(f"--{flag['name']}")
        return f"`{key}: {flag['value']}`" if flag["value"] else f"`{key}`"

    for command, button in _COMMANDS.items():
        message = message.replace(command, button)
    return _FLAG.sub(as_key, message)


def failure_in_ui_terms(message: str, *, is_scheduled: bool) -> str:
    """Also says where to set the keys that it names."""
    worded = in_ui_terms(message)
    if is_scheduled and "`max_cost" in worded:
        return (
            f"{worded}\nThe schedule's cap is LOOM_MAX_COST, for each off-peak window. It goes on in the "
            "next window, or in this one if you raise that variable and restart the UI."
        )
    if _FLAG.findall(worded) != _FLAG.findall(message):
        return f"{worded}\nTo set a key, choose Open launchpad, and put it under resources.loom.config."
    return worded
