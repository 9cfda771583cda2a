"""Server URLs. They are remembered and shown, so one that may hold a secret is refused, and never quoted."""

import ipaddress
import re
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from loom_pipeline.errors import InputError
from loom_pipeline.providers.keys import holds_a_key

_HARMLESS_PARAMETERS = {"api-version"}


def clean_base_url(typed: str, flag: str, key_variable: str) -> str:
    """The URL without a final slash, or the endpoint's own path, which people often paste along."""
    typed = typed.strip()
    malformed = InputError(f"{flag} must be an http or https URL, such as http://127.0.0.1:8080/v1.")
    try:
        url = urlsplit(typed)
        is_whole = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        raise malformed from None
    if not is_whole or " " in typed or not typed.isprintable():
        raise malformed
    parameters = {name for name, _ in parse_qsl(url.query, keep_blank_values=True)}
    if "@" in typed or parameters - _HARMLESS_PARAMETERS or holds_a_key(typed):
        raise InputError(
            f"{flag} holds a key, a password or a query, and Loom stores and shows its URLs. "
            f"Give the plain URL, and put the key in {key_variable}."
        )
    path = re.sub(r"/(chat/completions|messages)$", "", url.path.rstrip("/"))
    return urlunsplit((url.scheme, url.netloc, path, url.query, ""))


def endpoint(base_url: str, path: str) -> str:
    url = urlsplit(base_url)
    # Anthropic's own clients take a base URL without the version, and OpenAI's one with it.
    prefix = url.path.removesuffix("/v1") if path.startswith("/v1/") else url.path
    return urlunsplit(url._replace(path=prefix + path))


def host_of(url: str) -> str:
    """Empty if the URL is malformed."""
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(url: str) -> bool:
    host = host_of(url)
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    # Local servers print 0.0.0.0 as their address, and a connection to it stays on this machine.
    return address.is_loopback or address.is_unspecified
