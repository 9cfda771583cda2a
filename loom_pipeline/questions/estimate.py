"""The calls to expect for a story's questions, for `loom plan`."""

from math import ceil
from typing import NamedTuple

from loom_pipeline.questions import model_questions, second_look
from loom_pipeline.questions.certify.batches import ITEMS_PER_CALL
from loom_pipeline.questions.selection import chosen_types
from loom_pipeline.story.question import QUESTION_TYPES
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.plan import StoryPlan

_TOKENS_PER_TURN = 50
_TOKENS_PER_PROMPT = 550
_TOKENS_TO_CERTIFY = (290, 100)
# A second look rests on turns from about so many sessions, and an edit of any repeats it.
_SESSIONS_IN_A_LOOK = 4
# Rewording, reading, guessing and grading.
_CERTIFYING_STEPS = 4


class Calls(NamedTuple):
    """So many calls, with their tokens in all."""

    calls: int
    input_tokens: int
    output_tokens: int


def estimate_question_calls(plan: StoryPlan, last: Settings | None = None, changed: float = 1) -> Calls:
    """After a run with the settings `last`, only the `changed` share of the story is paid for again."""
    settings = plan.settings
    if settings.qa == 0:
        return Calls(0, 0, 0)
    share = changed if last and (last.qa, chosen_types(last)) == (settings.qa, chosen_types(settings)) else 1
    calls = [_writing(plan, share), _looking(min(share * _SESSIONS_IN_A_LOOK, 1) * _looked_at(plan))]
    if settings.certify:
        calls.append(_certifying(plan, share if last and last.certify else 1))
    if settings.checkpoints:
        lists = sum(entries[0].kind == "list" for entries in plan.ledger.by_key.values())
        share = changed if last and last.checkpoints == settings.checkpoints else 1
        calls.append(_looking(share * settings.checkpoints * (lists + len(plan.bible.unknowns)) / 2))
    return Calls(*map(sum, zip(*calls, strict=True)))


def _computed(plan: StoryPlan) -> int:
    """About how many questions code can compute."""
    count = 2 * len(plan.bible.events) + len(plan.ledger.entries) + len(plan.bible.unknowns)
    return ceil(count * len(plan.settings.types or QUESTION_TYPES) / len(QUESTION_TYPES))


def _written(plan: StoryPlan) -> int:
    total, types = plan.settings.qa or 0, chosen_types(plan.settings)
    if types:
        share = len(set(types) & set(model_questions.WRITTEN_TYPES.values())) / len(types)
        count = max(total * share, total - _computed(plan)) if share else 0
    else:
        from_facts = min(2 * len(plan.ledger.by_key), total * 3 // 5)
        count = total - min(total // 5, 2 * len(plan.bible.events)) - from_facts
    return min(ceil(count), len(plan.bible.events) * 40)


def _looked_at(plan: StoryPlan) -> int:
    total, types = plan.settings.qa, plan.settings.types
    if types and set(types).isdisjoint(second_look.TYPES):
        return 0
    count = len(plan.ledger.by_key) // 2 + len(plan.bible.unknowns) + _written(plan) // 3
    return count if total is None else min(total * 2 // 5, count)


def _writing(plan: StoryPlan, share: float) -> Calls:
    written = share * _written(plan)
    count = ceil(written * 1.5 / model_questions.QUESTIONS_PER_CALL)
    return _calls(count, count * 2 * min(plan.settings.turns, 40) * _TOKENS_PER_TURN, written * 120)


def _looking(questions: float) -> Calls:
    count = ceil(questions / second_look.QUESTIONS_PER_CALL)
    return _calls(count, questions * 15 * _TOKENS_PER_TURN, questions * 25)


def _certifying(plan: StoryPlan, share: float) -> Calls:
    questions = _computed(plan) + _written(plan)
    due = share * min(questions, plan.settings.qa or questions)
    tokens_in, tokens_out = _TOKENS_TO_CERTIFY
    return _calls(_CERTIFYING_STEPS * ceil(due / ITEMS_PER_CALL), due * tokens_in, due * tokens_out)


def _calls(count: int, tokens_in: float, tokens_out: float) -> Calls:
    return Calls(count, count * _TOKENS_PER_PROMPT + round(tokens_in), round(tokens_out))
