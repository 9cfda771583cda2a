"""The reader model, which answers from what a system retrieved."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal

from loom_pipeline.evaluation.calls import Caller
from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.question import HARD_TYPES
from loom_pipeline.templates import render_prompt

Prompt = Literal["reader", "reader_hard", "events"]

_PACKAGE = "loom_pipeline.evaluation"
_PROMPT_TOKENS: dict[Prompt, int] = {"reader": 220, "reader_hard": 460, "events": 220}
_MAX_TOKENS: dict[Prompt, int] = {"reader": 200, "reader_hard": 200, "events": 500}
_ANSWER_TOKENS = 20


@dataclass(frozen=True)
class ReaderTask:
    prompt: Prompt
    sample: Sample
    hits: Sequence[MemoryHit]
    question: str
    today: datetime | None = None


def reader_prompt(samples: Sequence[Sample]) -> Prompt:
    """One for the whole dataset, so that it gives away no question's type.

    The plain one tells the reader to take the latest value and to decline a false premise, which is wrong
    for some hard types. Other datasets keep it, since replies to it are stored and its scores published.
    """
    needs_more = (each.type in HARD_TYPES or each.asked_at for sample in samples for each in sample.questions)
    # A blind dataset hides its types.
    return "reader_hard" if any(needs_more) or any(sample.is_blind for sample in samples) else "reader"


def read_all(tasks: Sequence[ReaderTask], caller: Caller) -> list[str | None]:
    """None where the call failed."""
    tokens_of = cache(estimate_tokens)
    tokens = sum(
        _PROMPT_TOKENS[task.prompt] + sum(tokens_of(hit.text) for hit in task.hits) for task in tasks
    )
    caller.expect(tokens, _ANSWER_TOKENS * len(tasks), len(tasks))
    return caller.map(tasks, _read)


async def _read(model: ChatModel, task: ReaderTask) -> str:
    """The question comes last, for prefix caches."""
    system = render_prompt(
        _PACKAGE, f"{task.prompt}.jinja", abstention=task.sample.language.answers.abstention
    )
    text = render_prompt(
        _PACKAGE,
        "excerpts.jinja",
        sample=task.sample,
        excerpts=[hit.text for hit in task.hits],
        question=task.question,
        today=task.today.date() if task.today and task.prompt == "reader_hard" else None,
    )
    purpose = "events" if task.prompt == "events" else "reader"
    request = Request(purpose, system, (Message("user", text),), _MAX_TOKENS[task.prompt], temperature=0)
    return (await model.complete(request)).text.strip()
