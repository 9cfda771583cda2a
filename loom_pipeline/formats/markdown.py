"""Foreign text inside Markdown."""

import re


def plain_markdown(text: str) -> str:
    """One line that Markdown shows as typed."""
    return re.sub(r"([\\`*_\[\]<>#|~&$])", r"\\\1", " ".join(text.split()))
