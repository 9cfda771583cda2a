"""What a run has learned about one model at one server. All its processes share it, in the budget file."""

from pydantic import BaseModel

# Room for thoughts, on top of a request's own limit. Unused room costs nothing, and a cut reply is lost.
SMALLEST_ALLOWANCE, LARGEST_ALLOWANCE = 8192, 32768
TRIAL_ALLOWANCE = 1024
FIRST_PAUSE_SECONDS = 0.1


class Throttle(BaseModel):
    """Rate limits lower the concurrency and space the requests out. Replies undo both, little by little.

    Times are those of the wall clock, which the machines of a cluster share.
    """

    # None until the first rate limit.
    concurrency: float | None = None
    # Between two starts. One request at a time is still too fast for a limit of so many a minute.
    gap_seconds: float = 0.0
    last_start: float = 0.0
    paused_until: float = 0.0
    # The rate limits since the last reply: how many, the first and the last.
    refusals: int = 0
    first_refusal: float = 0.0
    last_refusal: float = 0.0
    longest_block_seconds: float = 0.0

    def admits(self, in_flight: int, now: float) -> bool:
        # After a rate limit, one request finds out whether it has lifted.
        if self.refusals and self.last_start > self.last_refusal and in_flight:
            return False
        has_room = self.concurrency is None or in_flight + 1 <= self.concurrency
        return has_room and self.seconds_to_wait(now) <= 0

    def seconds_to_wait(self, now: float) -> float:
        return max(self.paused_until, 0 if self.refusals else self.last_start + self.gap_seconds) - now

    def slow_down(
        self, started: float, now: float, in_flight: int, retry_after: float, longest_pause: float
    ) -> None:
        pause = retry_after
        # The requests of one burst are refused together, and count once.
        if started >= self.last_refusal:
            pause = max(pause, min(FIRST_PAUSE_SECONDS * 2.0 ** min(self.refusals, 20), longest_pause))
            self.concurrency = max(1, in_flight / 2)
            self.first_refusal = self.first_refusal if self.refusals else now
            self.last_refusal = now
            self.refusals += 1
        self.paused_until = max(self.paused_until, now + pause)

    def speed_up(self, started: float) -> None:
        if self.concurrency is None or started < self.last_refusal:
            return
        self.concurrency += 0.25
        if self.refusals:
            blocked, self.refusals = started - self.first_refusal, 0
            self.longest_block_seconds = max(blocked, self.longest_block_seconds)
            # The bound keeps a server that refuses at random from slowing the run without end.
            self.gap_seconds = min(2 * self.gap_seconds + min(blocked, 1) / 4, 2 * self.longest_block_seconds)
        else:
            self.gap_seconds *= 0.93


class ServerState(BaseModel):
    replies: int = 0
    slowest_seconds: float = 0.0
    # For each option of a request, how many of its forms the server has refused.
    refused: dict[str, int] = {}
    # The most tokens that one reply spent on thoughts. None until a reply has shown it.
    thinking_tokens: int | None = None
    # Until then, when the latest call without room for thoughts was sent.
    first_calls_started: float = 0.0
    # The highest limit that plain text has filled. It may have been thoughts, cut before their closing tag.
    filled_limit: int = 0
    # The most expensive call that cost more than its worst case, or 0. None until a call has shown it.
    overrun_usd: float | None = None
    throttle: Throttle = Throttle()

    @property
    def thinking_allowance(self) -> int:
        if self.thinking_tokens is None and self.filled_limit:
            # A model that only rambles fills any limit, so the first step is a small one.
            return SMALLEST_ALLOWANCE if self.filled_limit >= TRIAL_ALLOWANCE else TRIAL_ALLOWANCE
        if not self.thinking_tokens:
            return 0
        return min(max(2 * self.thinking_tokens, SMALLEST_ALLOWANCE), LARGEST_ALLOWANCE)

    def record_reply(self, started: float, seconds: float) -> None:
        self.replies += 1
        self.slowest_seconds = max(seconds, self.slowest_seconds)
        self.throttle.speed_up(started)

    def record_refused(self, refused: dict[str, int]) -> None:
        for option, count in refused.items():
            self.refused[option] = max(count, self.refused.get(option, 0))
