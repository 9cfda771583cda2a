"""A story's questions: computed first, then looked at again and filled up by a model, where there is one."""

from collections import Counter
from math import ceil

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import ChatModel, Usage
from loom_pipeline.questions import model_questions, second_look
from loom_pipeline.questions.asking import Asker
from loom_pipeline.questions.computed import computed_questions
from loom_pipeline.questions.model_questions import ModelQuestions
from loom_pipeline.questions.second_look import SecondLook
from loom_pipeline.questions.selection import select, share_out
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import Question
from loom_pipeline.story.session import Record
from loom_pipeline.timeline.plan import StoryPlan

_WRITING_ROUNDS = 3
_UNCHECKED = "the model gave no valid verdict on it"
_TO_RETRY = "got no valid reply. Run again to retry."
_TOKENS_PER_TURN = 50
_TOKENS_PER_PROMPT = 550


class QuestionSet(Record):
    questions: tuple[Question, ...] = ()
    notices: tuple[str, ...] = ()
    # What the replies behind these questions cost when they were first made.
    usage: Usage = Usage()
    # How many questions were left out, by reason.
    dropped: dict[str, int] = {}  # noqa: RUF012
    # Requests that got no valid reply, which the next run makes again.
    unanswered: int = 0


async def build_questions(
    plan: StoryPlan, corpus: Corpus, model: ChatModel | None, store: RecordStore
) -> QuestionSet:
    """With no model, computed questions alone. Replies and verdicts are kept in `store`."""
    total, seed = plan.settings.qa, plan.settings.seed
    if total == 0:
        return QuestionSet()
    bench = Workbench(plan, corpus)
    computed = computed_questions(bench)
    usage, unanswered = Usage(), 0
    notices: list[str] = []
    if model is None:
        chosen = select(computed, total, seed)
    else:
        asker = Asker(model, store, digest("questions", corpus.provider, corpus.model))
        chosen, usage, notices = await _with_model(bench, asker, computed)
        unanswered = asker.unanswered
    if total is not None and len(chosen) < total:
        remedy = "use a model provider" if model is None else "use a more capable --model"
        notices.append(
            f"Only {len(chosen)} of the {total} questions asked for could be made. "
            f"Give the bible more events and facts, or {remedy}."
        )
    chosen.sort(key=lambda each: (each.places[-1], each.question.category, each.question.id))
    return QuestionSet(
        questions=tuple(each.question for each in chosen),
        # In a partial dataset, most questions are left out only because their sessions are missing.
        notices=(*notices, *(() if corpus.is_partial else bench.describe_dropped())),
        usage=usage,
        dropped=bench.dropped(),
        unanswered=unanswered,
    )


def estimate_question_tokens(plan: StoryPlan) -> tuple[int, int]:
    """Typical input and output tokens of all the calls for a story's questions, when none is stored."""
    total, keys = plan.settings.qa, len(plan.ledger.by_key)
    looked_at, written = keys + len(plan.bible.unknowns), 0
    if total is not None:
        most = len(plan.bible.events) * 40
        from_facts = min(2 * keys, total * 3 // 5)
        written = min(total - min(total // 5, 2 * len(plan.bible.events)) - from_facts, most)
        looked_at = min(total * 2 // 5, looked_at + written // 3)
    look_calls = ceil(looked_at / second_look.QUESTIONS_PER_CALL)
    writing_calls = ceil(written * 1.5 / model_questions.QUESTIONS_PER_CALL)
    turns = looked_at * 15 + writing_calls * 2 * min(plan.settings.turns, 40)
    tokens_in = turns * _TOKENS_PER_TURN + (look_calls + writing_calls) * _TOKENS_PER_PROMPT
    return tokens_in, looked_at * 25 + written * 120


async def _with_model(
    bench: Workbench, asker: Asker, computed: list[Candidate]
) -> tuple[list[Candidate], Usage, list[str]]:
    total = bench.plan.settings.qa
    look = SecondLook(bench, asker)
    pool = {each.question.id: each for each in computed}
    usage, notices = Usage(), []
    if total is not None:
        writer = ModelQuestions(bench, asker, computed)
        for _ in range(_WRITING_ROUNDS):
            have = Counter(each.question.category for each in pool.values())
            needed = Counter(share_out(total, have + Counter(writer.prospects()))) - have
            if needed:
                pool |= {each.question.id: each for each in await writer.write(needed)}
            await _select_sound(bench, look, pool)
        usage = writer.usage
        if writer.invalid_replies:
            notices.append(f"{writer.invalid_replies} of the requests for questions {_TO_RETRY}")
    chosen = await _select_sound(bench, look, pool)
    if unchecked := bench.dropped().get(_UNCHECKED):
        notices.append(f"Questions left out: {unchecked}. Their second look {_TO_RETRY}")
    return chosen, usage + look.usage, notices


async def _select_sound(bench: Workbench, look: SecondLook, pool: dict[str, Candidate]) -> list[Candidate]:
    """Select, take from `pool` what fails its second look, and repeat until all that is chosen passes."""
    settings = bench.plan.settings
    examined = chosen = select(pool.values(), settings.qa, settings.seed)
    while faults := await look.faults(examined):
        for question_id, verdict in faults.items():
            key = pool.pop(question_id).question.fact or ""
            if verdict == "unclear":
                bench.drop(_UNCHECKED)
            else:
                bench.drop("a second look found another answer in the chat", key)
        chosen = select(pool.values(), settings.qa, settings.seed)
        # Spares are examined too, so that a run of faults does not cost one call each.
        spares = None if settings.qa is None else settings.qa + 5 * second_look.QUESTIONS_PER_CALL
        examined = [*chosen, *select(pool.values(), spares, settings.seed)]
    return chosen
