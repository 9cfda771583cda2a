"""A story's questions: computed first, then checked and filled up by a model, where there is one."""

from collections.abc import Sequence

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import ChatModel, Usage
from loom_pipeline.questions.asking import Asker
from loom_pipeline.questions.certify import Certification
from loom_pipeline.questions.certify.rewording import with_earlier_wordings
from loom_pipeline.questions.computed import BUILDERS, computed_questions
from loom_pipeline.questions.screening import Screening
from loom_pipeline.questions.selection import chosen_types, select
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import Checkpoint, Question
from loom_pipeline.story.session import Record
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.plan import StoryPlan


class QuestionSet(Record):
    questions: tuple[Question, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()
    certification: Certification | None = None
    notices: tuple[str, ...] = ()
    # What the replies behind these questions cost when they were first made.
    usage: Usage = Usage()
    # How many questions were left out, by reason.
    dropped: dict[str, int] = {}  # noqa: RUF012
    # Requests that got no valid reply, which the next run makes again.
    unanswered: int = 0

    def reviewed(self, questions: Sequence[Question]) -> "QuestionSet":
        """A question that a reviewer rejected or corrected is not asked at a checkpoint either."""
        untouched = {each.id for each in questions if each.review != "corrected"}
        faulted = {each.id for each in self.questions} - untouched
        checkpoints = tuple(checkpoint.without(faulted) for checkpoint in self.checkpoints)
        return self.model_copy(update={"questions": tuple(questions), "checkpoints": checkpoints})


async def build_questions(
    plan: StoryPlan, corpus: Corpus, model: ChatModel | None, store: RecordStore
) -> QuestionSet:
    """With no model, computed questions alone. Replies and verdicts are kept in `store`."""
    settings = plan.settings
    if settings.qa == 0:
        return QuestionSet()
    bench = Workbench(plan, corpus)
    computed = with_earlier_wordings(computed_questions(bench), store)
    asker = Asker(model, store, digest("questions", corpus.provider, corpus.model)) if model else None
    usage, certification = Usage(), None
    if asker is None:
        chosen = select(computed, settings)
        notices = ["Nothing is certified: --certify needs a model. Give a --provider."] * settings.certify
    else:
        screening = Screening(bench, asker, computed)
        if settings.qa is not None:
            await screening.fill(settings.qa)
        chosen = await (screening.select_certified() if settings.certify else screening.select_sound())
        screening.report_unchecked()
        usage, certification, notices = screening.usage, screening.certification, screening.notices
    checkpoints = []
    for count in checkpoint_positions(len(corpus.sessions), settings.checkpoints):
        checkpoint, cost = await _checkpoint(plan, corpus, count, asker)
        checkpoints.append(checkpoint)
        usage += cost
    notices += _passed_over(bench, chosen)
    notices += _shortfalls(settings, chosen, len(checkpoints), has_model=model is not None)
    return QuestionSet(
        questions=_in_story_order(chosen),
        checkpoints=tuple(checkpoints),
        certification=certification,
        # In a partial dataset, most questions are left out only because their sessions are missing.
        notices=(*notices, *(() if corpus.is_partial else bench.describe_dropped())),
        usage=usage,
        dropped=bench.dropped(),
        unanswered=asker.unanswered if asker else 0,
    )


def checkpoint_positions(sessions: int, count: int) -> list[int]:
    """Evenly spaced numbers of sessions. The whole history has the story's own questions."""
    count = min(count, sessions - 1)
    return [step * sessions // (count + 1) for step in range(1, count + 1)]


async def _checkpoint(
    plan: StoryPlan, corpus: Corpus, count: int, asker: Asker | None
) -> tuple[Checkpoint, Usage]:
    sessions = corpus.sessions[:count]
    last_day = (sessions[-1].start.date() - plan.bible.start_date).days
    bench = Workbench(plan, corpus.model_copy(update={"sessions": sessions}), last_day)
    # An author's answer is the one at the end of the story.
    computed = [each for each in computed_questions(bench) if each.question.source == "computed"]
    screening = Screening(bench, asker, computed) if asker else None
    chosen = await screening.select_sound() if screening else select(computed, plan.settings)
    checkpoint = Checkpoint.of(count, last_day, _in_story_order(chosen))
    return checkpoint, screening.usage if screening else Usage()


def _in_story_order(chosen: Sequence[Candidate]) -> tuple[Question, ...]:
    ordered = sorted(chosen, key=lambda each: (each.places[-1], each.question.category, each.question.id))
    return tuple(each.question for each in ordered)


def _passed_over(bench: Workbench, chosen: Sequence[Candidate]) -> list[str]:
    """Where a value changes with nobody saying so, an author may not see that the tense matters."""
    silent = (each.question for each in chosen if each.question.type in ("lapsed", "cascade"))
    keys = sorted(bench.passed_over.intersection(question.fact for question in silent))
    notice = (
        f"Loom's wording is used in place of the `question` of: {', '.join(keys)}. For a value that changes "
        "or lapses, give one question in the present tense that names no particular moment."
    )
    return [notice] if keys else []


def _shortfalls(
    settings: Settings, chosen: Sequence[Candidate], checkpoints: int, has_model: bool
) -> list[str]:
    notices, types = [], chosen_types(settings)
    is_short = settings.qa is not None and len(chosen) < settings.qa
    if is_short:
        remedy = "use a more capable --model" if has_model else "use a model provider"
        notices.append(
            f"Only {len(chosen)} of the {settings.qa} questions asked for could be made. "
            f"Give the bible more events and facts, or {'choose more --types' if types else remedy}."
        )
    if types and (is_short or settings.qa is None):
        made = {each.question.type for each in chosen}
        missing = [kind for kind in BUILDERS if kind in types and kind not in made]
        if computed := [kind for kind in missing if BUILDERS[kind]]:
            notices.append(
                f"The story gives no question of these types: {', '.join(computed)}. "
                "docs/questions.md says what each needs in the bible."
            )
        if (written := [kind for kind in missing if not BUILDERS[kind]]) and not (has_model and settings.qa):
            notices.append(
                f"Only a model writes {' and '.join(written)} questions. Give a --provider and --qa N."
            )
    if checkpoints < settings.checkpoints:
        notices.append(
            f"The story has room for only {checkpoints} of the {settings.checkpoints} checkpoints: "
            "one after each session but the last."
        )
    return notices
