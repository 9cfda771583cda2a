"""Every question that code can answer from the ledger and the calendar, where the text agrees with them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from functools import partial

from loom_pipeline.questions.computed import current_values, lists, past_values, times, unanswerable
from loom_pipeline.questions.computed.authors import author_questions
from loom_pipeline.questions.computed.chains import chain_questions
from loom_pipeline.questions.computed.giveaways import without_giveaways
from loom_pipeline.questions.computed.plans import plan_questions
from loom_pipeline.questions.computed.totals import total_questions
from loom_pipeline.questions.workbench import AMBIGUOUS, Candidate, Workbench
from loom_pipeline.story.question import QUESTION_TYPES, QuestionType

# None where only a model can write the type.
BUILDERS: Mapping[QuestionType, Callable[[Workbench], Iterable[Candidate]] | None] = {
    "fact": partial(current_values.only_value_questions, kind="fact"),
    "assistant-fact": partial(current_values.only_value_questions, kind="assistant-fact"),
    "preference": partial(current_values.only_value_questions, kind="preference"),
    "update": current_values.update_questions,
    "cascade": current_values.cascade_questions,
    "corrected": current_values.corrected_questions,
    "disputed": current_values.disputed_questions,
    "lapsed": current_values.lapsed_questions,
    "forgotten": current_values.forgotten_questions,
    "as-of": past_values.as_of_questions,
    "history": past_values.history_questions,
    "stale-premise": past_values.stale_premise_questions,
    "list": lists.list_questions,
    "count": lists.count_questions,
    "chain": chain_questions,
    "total": total_questions,
    "plan": plan_questions,
    "when": times.when_questions,
    "order": times.order_questions,
    "duration": times.duration_questions,
    "unknown": unanswerable.unknown_questions,
    "false-premise": unanswerable.false_premise_questions,
    "custom": author_questions,
    "cause": None,
    "inference": None,
}


def computed_questions(bench: Workbench) -> list[Candidate]:
    """Those of the types that the settings choose. All are built, since any two may read the same."""
    wanted = bench.plan.settings.types or tuple(QUESTION_TYPES)
    for history in bench.facts.histories.values():
        if history.doubt:
            bench.drop(history.doubt, history.key)
    found: list[Candidate] = []
    for kind in QUESTION_TYPES:
        if build := BUILDERS[kind]:
            with nullcontext() if kind in wanted else bench.uncounted():
                found += build(bench)
    # Two questions that read the same have two right answers. Only the author's own can stay.
    uses = Counter(bench.plain(each.question.question) for each in found)
    kept = []
    for each in (each for each in found if each.question.type in wanted):
        if uses[bench.plain(each.question.question)] == 1 or each.question.source == "author":
            kept.append(each)
        else:
            bench.drop(AMBIGUOUS, each.question.fact or each.question.events[0])
    return without_giveaways(bench, kept, taken=set(uses))
