"""The reader model, which answers from what a system retrieved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.templates import render_prompt

_PACKAGE = "loom_pipeline.evaluation"
_PROMPT_TOKENS, _ANSWER_TOKENS = 220, 20
_MAX_TOKENS = {"reader": 200, "events": 500}


@dataclass(frozen=True)
class Reading:
    # The name of its system prompt: "reader" or "events".
    task: str
    sample: Sample
    hits: Sequence[MemoryHit]
    question: str


async def read(model: ChatModel, reading: Reading) -> str:
    """The prompt is the same for every category, and the question comes last, for prefix caches."""
    sample = reading.sample
    system = render_prompt(_PACKAGE, f"{reading.task}.jinja", abstention=sample.language.answers.abstention)
    excerpts = [hit.text for hit in reading.hits]
    text = render_prompt(
        _PACKAGE, "excerpts.jinja", sample=sample, excerpts=excerpts, question=reading.question
    )
    request = Request(
        reading.task, system, (Message("user", text),), _MAX_TOKENS[reading.task], temperature=0
    )
    return (await model.complete(request)).text.strip()


def estimate_reading(readings: Sequence[Reading]) -> tuple[int, int]:
    tokens_of = cache(estimate_tokens)
    excerpts = sum(tokens_of(hit.text) for reading in readings for hit in reading.hits)
    return excerpts + _PROMPT_TOKENS * len(readings), _ANSWER_TOKENS * len(readings)
