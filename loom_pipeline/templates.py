"""Text templates that ship beside the code that uses them."""

from functools import cache

import jinja2


def render_prompt(package: str, name: str, /, **values: object) -> str:
    """Fill `<package>/prompts/<name>`. Values are inserted as text and never evaluated."""
    return _prompts_of(package).get_template(name).render(values).strip()


@cache
def _prompts_of(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, "prompts"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
