"""The ways in which a test can spoil a reply."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fault:
    status: int = 200
    # The whole response body: JSON, or text sent as it is.
    body: dict | list | str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    # Close the connection without a response.
    drop: bool = False
    # Never respond.
    hang: bool = False
    # Seconds to wait before responding.
    delay: float = 0.0
    # While it hangs or waits, send blank lines, as DeepSeek does under load.
    keep_alive: bool = False
    # Only spaces, with a normal finish.
    blank: bool = False
    # Half of the reply, marked as stopped by the token limit.
    truncated: bool = False
    # Half of the reply, with a normal finish.
    cut_off: bool = False
    fenced: bool = False
    no_usage: bool = False
    finish_reason: str | None = None
    # Keys to set in an OpenAI-style message, such as `tool_calls`.
    message: dict = field(default_factory=dict)

    def spoil(self, text):
        if self.blank:
            return "   "
        if self.truncated or self.cut_off:
            return text[: len(text) // 2]
        return f"Here it is:\n```json\n{text}\n```" if self.fenced else text


# One of each fault that a retry mends, but for the hang, which takes a deadline to notice.
PASSING_FAULTS = (
    Fault(status=429, headers={"retry-after-ms": "10"}),
    Fault(status=500),
    Fault(status=503, body="<html>Service Unavailable</html>"),
    Fault(drop=True),
    Fault(blank=True),
    Fault(truncated=True),
    Fault(cut_off=True),
    Fault(fenced=True),
)
