"""What a failed attempt means: try again, give up on this request, or give up on the server."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Literal

from loom_pipeline.errors import ProviderError, ProviderUnusable
from loom_pipeline.providers.wire import Json, as_list, as_object, as_text

# "spoiled": a reply came, and was paid for, but is of no use. "overflow": the model filled its token limit.
FailureKind = Literal["unreachable", "timeout", "server", "spoiled", "overflow", "adapted"]
LONGEST_RETRY_AFTER_SECONDS = 900
_LONGEST_QUOTE = 300
_NO_MONEY = re.compile(
    r"insufficient_quota|credit_balance_exhausted|_spend_limit_(exceeded|reached)"
    r"|organization_usage_limit_exceeded|credit balance is too low"
)
_NO_SUCH_MODEL = re.compile(
    r"model.not.(found|exist)|(unknown|invalid|not a valid|no such) model"
    r"|model \S+ (does not exist|not found)",
    re.I,
)
_TOO_LONG = re.compile(r"context.(length|size|window)|prompt is too long", re.I)


class RetryableError(Exception):
    """An attempt failed in a way that another may not."""

    def __init__(self, kind: FailureKind, cause: str, retry_after: float = 0.0) -> None:
        super().__init__(cause)
        self.kind = kind
        self.retry_after = retry_after


@dataclass(frozen=True)
class Rejection:
    """An error from the server. Its text is already free of the key."""

    status: int
    # The server's own words, and those with the error's codes.
    message: str
    details: str
    retry_after: float

    @classmethod
    def read(cls, status: int, headers: Mapping[str, str], body: Json, text: str) -> "Rejection":
        error = error_in(body)
        fields = as_object(error)
        if status == 200:
            # OpenRouter reports an upstream failure inside a 200.
            code = str(fields.get("code"))
            status = int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 502
        said = as_text(error) or as_text(fields.get("message")) or as_text(body.get("message")) or text
        return cls(status, quoted(said), text, _retry_after(headers))

    def verdict(self, server: str, purpose: str, key_variable: str) -> Exception:
        said = f"HTTP {self.status}: {self.message}" if self.message else f"HTTP {self.status}"
        is_busy = self.status == 402 and "in_flight_budget_exhausted" in self.details
        if not is_busy and (self.status == 402 or _NO_MONEY.search(self.details)):
            return ProviderUnusable(
                f"The account at {server} has no balance left, or is at its spending limit ({said}). "
                "Top it up, then run again."
            )
        if self.status == 401 or (self.status == 403 and not re.search("moderat|flagged", self.details)):
            return ProviderUnusable(f"{server} did not accept the key ({said}). Check {key_variable}.")
        if 300 <= self.status < 400:
            return ProviderUnusable(
                f"{server} redirects elsewhere (HTTP {self.status}), and Loom sends no key or story after a "
                "redirect. Give the final URL."
            )
        if self.status in (404, 405, 501) or (self.status == 400 and _NO_SUCH_MODEL.search(self.details)):
            return ProviderUnusable(
                f"{server} has no such model or endpoint ({said}). "
                "Check the model's name, and the URL, which usually ends in /v1."
            )
        if is_busy or self.status in (408, 409, 429) or self.status >= 500:
            if (wait := self.retry_after) > LONGEST_RETRY_AFTER_SECONDS:
                return ProviderUnusable(
                    f"{server} asks for a wait of {wait / 60:.0f} minutes ({said}). Run again then."
                )
            return RetryableError("server", said, wait)
        remedy = "Check that the model and the provider fit this server."
        if _TOO_LONG.search(self.details):
            remedy = "Give the model a larger context, or lower --turns."
        return ProviderError(f"{server} refused a {purpose} request ({said}). {remedy}")


def error_in(body: Json) -> object:
    first_choice = as_object(next(iter(as_list(body.get("choices"))), None))
    return body.get("error") or first_choice.get("error")


def quoted(text: str) -> str:
    """A server's words as one short line, with no control character to act on a terminal."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 10 * _LONGEST_QUOTE]).split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"


def _retry_after(headers: Mapping[str, str]) -> float:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(seconds, 0.0)
    with suppress(KeyError, ValueError, OverflowError):
        when = parsedate_to_datetime(headers["retry-after"])
        return max((when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0.0)
    return 0.0
