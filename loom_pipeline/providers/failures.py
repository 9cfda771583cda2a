"""What a failed attempt means: try again, give up on this request, or give up on the server."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

from loom_pipeline.errors import ProviderError, ProviderUnusable
from loom_pipeline.providers.json_text import is_cut_off
from loom_pipeline.providers.wire import Completion, Json, as_list, as_object, as_text

FailureKind = Literal[
    "unreachable",
    "dropped",
    "timeout",
    "rate_limited",
    # The server, or a gateway before it, says that it cannot serve anyone now.
    "unavailable",
    # Any other error of the server's.
    "server",
    # A reply came, and was paid for, but is of no use.
    "spoiled",
    # The answer filled its token limit.
    "overflow",
    # Thoughts filled the limit.
    "thinking",
    # The next attempt differs from this one, in a way that can be tried only a few times.
    "adapted",
]
LONGEST_RETRY_AFTER_SECONDS = 900
_LONGEST_QUOTE = 300
_NO_MONEY = re.compile(
    r"insufficient_quota|credit_balance_exhausted|_spend_limit_(exceeded|reached)"
    r"|organization_usage_limit_exceeded|credit balance is too low"
    r"|specified (workspace )?API usage limits|budget_exceeded|Budget has been exceeded"
)
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)|pass a valid API key", re.I)
_NO_ENDPOINT = re.compile(r"Unexpected endpoint", re.I)
_NO_ROUTE = re.compile(r"No endpoints found that (can handle|support)", re.I)
_SOME_OPTION = re.compile(r"parameter|argument|field|unsupported|unrecogni[sz]ed|not permitted", re.I)
_OUTPUT_LIMIT = re.compile(r"output limit was reached|max completion tokens reached", re.I)
_NO_SUCH_MODEL = re.compile(
    r"model.not.(found|exist)|(unknown|invalid|not a valid|no such) model"
    r"|model \S+ (does not exist|not found)",
    re.I,
)
_TOO_LONG = re.compile(r"context.(length|size|window)|prompt is too long", re.I)
_LIMIT_TOO_HIGH = re.compile(r"too large|max_\w*tokens.{0,80}(maximum|at most|less than|exceed|range)", re.I)


class RetryableError(Exception):
    """An attempt failed in a way that another may not."""

    def __init__(self, kind: FailureKind, cause: str, retry_after: float = 0.0) -> None:
        super().__init__(cause)
        self.kind = kind
        self.retry_after = retry_after


class Rejection(NamedTuple):
    """An error from the server. Its text is already free of the key."""

    status: int
    # The server's own words, and those with the error's codes.
    message: str
    details: str
    retry_after: float
    # Groq sends a reply that missed its schema as an error, with the reply inside.
    failed_generation: str = ""

    @classmethod
    def read(cls, status: int, headers: Mapping[str, str], body: Json, text: str) -> "Rejection":
        error = error_in(body)
        fields = as_object(error)
        if status == 200:
            # OpenRouter reports an upstream failure inside a 200.
            code = str(fields.get("code"))
            status = int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else status
        said = as_text(error) or as_text(fields.get("message")) or as_text(body.get("message")) or text
        return cls(
            status, quoted(said), text, _retry_after(headers), as_text(fields.get("failed_generation"))
        )

    @property
    def finds_no_route(self) -> bool:
        """OpenRouter has the model, but no endpoint that takes all of the request's options."""
        return self.status == 404 and bool(_NO_ROUTE.search(self.message))

    @property
    def is_about_size(self) -> bool:
        return self.status in (400, 413, 422) and bool(
            _TOO_LONG.search(self.details) or _LIMIT_TOO_HIGH.search(self.message)
        )

    @property
    def blames_some_option(self) -> bool:
        is_vague = self.status in (400, 422) and _SOME_OPTION.search(self.message) and not self.is_about_size
        return self.finds_no_route or bool(is_vague)

    def completion(self) -> Completion | None:
        """The reply that this error stands for, if the model did write one."""
        if self.status != 400:
            return None
        if _OUTPUT_LIMIT.search(self.details):
            return Completion("", "length")
        if "json_validate_failed" not in self.details:
            return None
        text = self.failed_generation
        return Completion(text, "length" if is_cut_off(text) or not text.strip() else "whole")

    def as_error(self, server: str, purpose: str, key_variable: str) -> Exception:
        said = f"HTTP {self.status}: {self.message}" if self.message else f"HTTP {self.status}"
        is_busy = self.status == 402 and "in_flight_budget_exhausted" in self.details
        if not is_busy and (self.status == 402 or _NO_MONEY.search(self.details)):
            return ProviderUnusable(
                f"The account at {server} has no balance left, or is at its spending limit ({said}). "
                "Top it up, then run again."
            )
        if "anthropic-workspace-id" in self.details:
            return ProviderUnusable(
                f"{server} needs the key's workspace ({said}). Set ANTHROPIC_WORKSPACE_ID to its id."
            )
        is_forbidden = self.status == 403 and not re.search("moderat|flagged", self.details)
        if self.status == 401 or is_forbidden or _BAD_KEY.search(self.details):
            return ProviderUnusable(f"{server} did not accept the key ({said}). Check {key_variable}.")
        if 300 <= self.status < 400:
            return ProviderUnusable(
                f"{server} redirects elsewhere (HTTP {self.status}), and Loom sends no key or story after a "
                "redirect. Give the final URL."
            )
        is_unknown = _NO_ENDPOINT.search(self.message) or (
            self.status == 400 and _NO_SUCH_MODEL.search(self.details)
        )
        if self.status in (404, 405, 501) or is_unknown:
            return ProviderUnusable(
                f"{server} has no such model or endpoint ({said}). "
                "Check the model's name, and the URL, which usually ends in /v1."
            )
        if is_busy or self.status in (200, 408, 409, 429) or self.status >= 500:
            if (wait := self.retry_after) > LONGEST_RETRY_AFTER_SECONDS:
                return ProviderUnusable(
                    f"{server} asks for a wait of {wait / 60:.0f} minutes ({said}). Run again then."
                )
            if is_busy or self.status == 429:
                return RetryableError("rate_limited", said, wait)
            return RetryableError("unavailable" if self.status > 501 else "server", said, wait)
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
