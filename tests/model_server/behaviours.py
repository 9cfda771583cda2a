"""Intercepts that make the stand-in behave as real servers and models do."""

import math
import time
from collections import deque

from loom_pipeline.providers.tokens import estimate_tokens
from tests.model_server.faults import Fault

THOUGHT = "Hmm {}. "


def error(status, message="", **fields):
    return Fault(status=status, body={"error": {"message": message, **fields}})


class Thinker:
    """Spends `tokens` of the output limit before every answer, whatever it is asked.

    Its thoughts are `counted` in the usage, `hidden` altogether, in a `field`, in `tags`, or before
    the `closing` tag alone.
    """

    STYLES = ("counted", "hidden", "field", "tags", "closing")

    def __init__(self, tokens, style="counted"):
        self.tokens = tokens
        self.style = style
        self.cut = 0

    def __call__(self, prompt, text):
        spent = min(self.tokens, prompt.max_tokens)
        room = prompt.max_tokens - spent
        is_cut = estimate_tokens(text) > room
        self.cut += is_cut
        answer = text[: 4 * room] if is_cut else text
        thoughts = THOUGHT * (spent // 2)
        inline = f"{thoughts}</think>\n\n{answer}" if room else thoughts
        content = {"tags": f"<think>{inline}", "closing": inline}.get(self.style, answer)
        sent, output = estimate_tokens(prompt.text), spent + estimate_tokens(answer)
        if prompt.is_anthropic:
            blocks = [{"type": "thinking", "thinking": ""}, {"type": "text", "text": answer}]
            usage = {"input_tokens": sent, "output_tokens": output}
            reason = "max_tokens" if is_cut else "end_turn"
            return Fault(body={"content": blocks, "stop_reason": reason, "usage": usage})
        message = {"content": content} | ({"reasoning_content": thoughts} if self.style == "field" else {})
        usage = {"prompt_tokens": sent, "completion_tokens": output}
        if self.style == "counted":
            usage["completion_tokens_details"] = {"reasoning_tokens": spent}
        choice = {"message": message, "finish_reason": "length" if is_cut else "stop"}
        return Fault(body={"choices": [choice], "usage": usage})


class RateLimit:
    """`requests` in any `seconds`, or with `refills`, a bucket of that size that fills at that rate."""

    def __init__(self, requests, seconds, *, refills=False, says_when=False):
        self.requests, self.seconds = requests, seconds
        self.refills, self.says_when = refills, says_when
        self.replies = self.refusals = 0
        self._times = deque()
        self._full_at = 0.0

    def __call__(self, prompt, text):
        if wait := self.wait(time.monotonic()):
            self.refusals += 1
            headers = {"retry-after-ms": str(math.ceil(1000 * wait))} if self.says_when else {}
            return Fault(status=429, headers=headers)
        self.replies += 1
        return None

    def wait(self, now):
        if self.refills:
            full_at = max(self._full_at, now) + self.seconds / self.requests
            if full_at - now > self.seconds:
                return full_at - now - self.seconds
            self._full_at = full_at
            return 0
        while self._times and self._times[0] <= now - self.seconds:
            self._times.popleft()
        if len(self._times) >= self.requests:
            return self._times[0] + self.seconds - now
        self._times.append(now)
        return 0
