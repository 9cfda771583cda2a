"""API keys: read from the environment when a call needs one, and kept out of everything else."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import quote, urlsplit

from loom_pipeline.errors import InputError
from loom_pipeline.providers.vendors import VENDORS, Vendor

HIDDEN = "[key]"
# What comes along when a key is copied from a web page or a Windows file.
_WRAPPING = " \t\r\n\"'\u00a0\u200b\ufeff“”‘’"


@dataclass(frozen=True)
class ApiKey:
    variable: str
    # Empty for a server that needs none.
    value: str = field(repr=False)

    @property
    def is_secret(self) -> bool:
        """Local servers are given dummies such as "none" or "password", which also occur in ordinary text."""
        return len(self.value) >= (16 if self.value.isalpha() else 8)

    def hide_in_reply(self, text: str) -> str:
        if not self.is_secret:
            return text
        return text.replace(self.value, HIDDEN).replace(quote(self.value, safe=""), HIDDEN)

    def hide_in_error(self, text: str) -> str:
        if self.is_secret or not self.value:
            return self.hide_in_reply(text)
        return re.sub(rf"(?<!\w){re.escape(self.value)}(?!\w)", HIDDEN, text)


def find_key(provider: str) -> ApiKey:
    """Whatever the provider's variable holds, unchecked."""
    return _key_in(VENDORS[provider].key_variable)


def usable_key(provider: str) -> ApiKey:
    key = checked_key(VENDORS[provider].key_variable)
    if not key.value and VENDORS[provider].needs_key:
        raise InputError(
            f"The provider {provider} needs a key, and {key.variable} is not set. "
            "Set it in the environment or in .env."
        )
    return key


def checked_key(variable: str) -> ApiKey:
    """Fit for a header, or empty."""
    key = _key_in(variable)
    if stray := re.search(r"[^!-~]", key.value):
        raise InputError(
            f"{key.variable} has a space, a line break or a non-ASCII character at position "
            f"{stray.start() + 1}, which no key has. Copy the key again."
        )
    return key


def key_headers(key: ApiKey, vendor: Vendor, url: str) -> dict[str, str]:
    headers = {"authorization": f"Bearer {key.value}"} if key.value else {}
    if key.value and "api-version" in urlsplit(url).query:
        # Azure's dated API takes its keys in this header, and only its tokens in the other.
        headers["api-key"] = key.value
    for header, variable in vendor.header_variables.items():
        if value := checked_key(variable).value:
            headers[header] = value
    return headers


def holds_a_key(text: str) -> bool:
    return any(find_key(provider).hide_in_reply(text) != text for provider in VENDORS)


def _key_in(variable: str) -> ApiKey:
    return ApiKey(variable, os.environ.get(variable, "").strip(_WRAPPING))
