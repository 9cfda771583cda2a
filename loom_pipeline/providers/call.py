"""A request on its way through its attempts."""

from collections import Counter
from dataclasses import dataclass, field

from loom_pipeline.providers.failures import FailureKind
from loom_pipeline.providers.protocol import Request, Usage


@dataclass
class Call:
    # As the caller made it. Limits and options may change on the way, and its cache key must not.
    request: Request
    # The limit for the answer alone, which grows when an answer fills it.
    answer_tokens: int
    # The limit for answer and thoughts together, once the server has refused a higher one.
    most_tokens: int | None = None
    # Options that were left out on a guess. The run adopts them if the call succeeds.
    guessed_refused: dict[str, int] = field(default_factory=dict)
    # A count of prompt tokens so low that the server may have cut the prompt.
    suspect_prompt_tokens: int | None = None
    usage: Usage = field(default_factory=Usage)
    failures: Counter[FailureKind] = field(default_factory=Counter)
    # The failures since the server last replied to any request, and when they began.
    streak: int = 0
    streak_began: float = 0.0
    replies_before_streak: int = -1
    next_wait: float = 0.0
