"""Token counts, a simulated prefix cache, and the totals behind `GET /stats`."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from loom_pipeline.providers.tokens import estimate_tokens

# About 64 tokens. Only whole blocks match, and only after every block before them.
CACHE_BLOCK_CHARACTERS = 256


class Tokens(NamedTuple):
    input: int
    cached: int
    output: int


@dataclass
class Stats:
    calls: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    largest_prompt_tokens: int = 0
    in_flight: int = 0
    peak_in_flight: int = 0


class Meter:
    def __init__(self):
        self.stats = Stats()
        self._prefixes = set()

    def begin(self):
        self.stats.calls += 1
        self.stats.in_flight += 1
        self.stats.peak_in_flight = max(self.stats.peak_in_flight, self.stats.in_flight)

    def end(self):
        self.stats.in_flight -= 1

    def cached_tokens(self, prompt):
        """Asked when a request arrives, so that requests sent together do not serve each other."""
        text = prompt.text
        blocks = sum(prefix in self._prefixes for prefix in _prefixes_of(text))
        return estimate_tokens(text[: blocks * CACHE_BLOCK_CHARACTERS])

    def bill(self, prompt, cached, reply):
        self._prefixes.update(_prefixes_of(prompt.text))
        tokens = Tokens(estimate_tokens(prompt.text), cached, min(estimate_tokens(reply), prompt.max_tokens))
        self.stats.input_tokens += tokens.input
        self.stats.cached_tokens += tokens.cached
        self.stats.output_tokens += tokens.output
        self.stats.largest_prompt_tokens = max(self.stats.largest_prompt_tokens, tokens.input)
        return tokens


def _prefixes_of(text):
    running = blake2b(digest_size=8)
    for end in range(CACHE_BLOCK_CHARACTERS, len(text) + 1, CACHE_BLOCK_CHARACTERS):
        running.update(text[end - CACHE_BLOCK_CHARACTERS : end].encode(errors="replace"))
        yield running.digest()
