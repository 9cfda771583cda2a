"""LoCoMo's question answering task: run a system or take its predictions, then score each question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.evaluation.calls import Models
from loom_pipeline.evaluation.intervals import latency
from loom_pipeline.evaluation.judge import VERDICT_TOKENS, Case, Judge, build_probes
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.predictions import Predictions
from loom_pipeline.evaluation.reader import Prompt, ReaderTask, read_all
from loom_pipeline.evaluation.retrieval import RetrievalScorer
from loom_pipeline.evaluation.rows import Row
from loom_pipeline.evaluation.run import Run
from loom_pipeline.evaluation.scoring import SampleScorer, has_gold
from loom_pipeline.evaluation.selection import Asked
from loom_pipeline.evaluation.summary import summarize, summarize_checkpoints
from loom_pipeline.evaluation.systems.protocol import Conversation, Outcome, Query, Response, System
from loom_pipeline.formats.locomo_records import Sample

# Of the history's turns in one question's hits, or of the hits that no turn matches.
_SHARE_WORTH_A_NOTICE = 0.5
_EMPTIED = "The system lost what it had stored, as after a restart: a search that gave hits now gives none."


@dataclass
class _Item:
    asked: Asked
    scorer: SampleScorer
    row: Row
    response: Response = field(default_factory=Response)


class QaTask:
    """Call `ask` or `take`, then `read` and `judge` if there is a model, then `finish`."""

    def __init__(self, asked: Sequence[Asked], notices: Notices) -> None:
        self._asked = asked
        self._notices = notices
        self._items: list[_Item] = []
        self._is_answered = False
        self._extras: dict[str, Any] = {}
        self._judging: dict[str, Any] = {}

    def ask(self, system: System, top_k: int) -> None:
        by_sample: dict[str, list[Asked]] = defaultdict(list)
        for each in self._asked:
            by_sample[each.sample.sample_id].append(each)
        groups = [sorted(group, key=lambda each: each.after_session) for group in by_sample.values()]
        conversations = [Conversation(group[0].sample, [_query(each) for each in group]) for group in groups]
        outcomes = system.run(conversations)
        items = {
            item.asked: item
            for group, conversation, outcome in zip(groups, conversations, outcomes, strict=True)
            for item in self._take_outcome(system, top_k, group, conversation, outcome)
        }
        self._items = [items[each] for each in self._asked]
        self._is_answered = system.answers
        self._refuse_nothing(system)
        ingestion = [each.ingestion_seconds for each in outcomes if each.ingestion_seconds is not None]
        seconds = [item.response.seconds for item in self._items if not item.row.error]
        self._extras |= {
            "recall": None,
            "ingestion_seconds": round(sum(ingestion), 4) if ingestion else None,
            "system_latency_seconds": latency(seconds),
        }

    def take(self, predictions: Predictions) -> None:
        scorers: dict[str, SampleScorer] = {}
        for each in self._asked:
            if (name := each.sample.sample_id) not in scorers:
                scorers[name] = SampleScorer(each.sample)
            row = scorers[name].blank_row(each)
            row.prediction = predictions.get((name, each.question.index))
            self._items.append(_Item(each, scorers[name], row))
        if all(item.row.prediction is None for item in self._items):
            raise InputError("None of the chosen questions has a prediction, so there is nothing to score.")
        self._is_answered = True

    def read(self, prompt: Prompt, models: Models) -> None:
        items = [item for item in self._items if not item.row.failure]
        tasks = [
            ReaderTask(prompt, item.asked.sample, item.response.hits, item.row.question, item.asked.date)
            for item in items
        ]
        with models.calling(len(tasks)) as caller:
            answers = read_all(tasks, caller)
            self._extras["reader"] = {**caller.report(), "prompt": prompt}
        for place, (item, answer) in enumerate(zip(items, answers, strict=True)):
            item.row.prediction = answer
            if answer is None:
                item.row.failure, item.row.error = "error", f"The reader failed: {caller.failures[place]}"
        self._is_answered = True

    def judge(self, judge: Judge, samples: Sequence[Sample], models: Models) -> None:
        """The judge is first tested on answers whose verdict is known."""
        items = [item for item in self._items if has_gold(item.asked.question)]
        answered = [item for item in items if item.row.prediction]
        cases = [Case(item.asked.question, item.row.prediction or "") for item in answered]
        probes = build_probes(samples)
        total = sum(map(len, probes.values())) + len(cases)
        with models.calling(total) as caller:
            caller.expect(total * VERDICT_TOKENS[0], total * VERDICT_TOKENS[1], total)
            error_rates = judge.measure(probes, caller)
            verdicts = judge.decide(cases, caller)
            self._judging = {"prompt": judge.prompt_id, "error_rates": error_rates, **caller.report()}
        for item in items:
            item.row.judge = 0.0
        for item, verdict in zip(answered, verdicts, strict=True):
            item.row.judge = float(bool(verdict))
            item.row.error = "The judge's call failed." if verdict is None else None

    def finish(self, setup: dict[str, Any]) -> Run:
        for item in self._items:
            row, question = item.row, item.asked.question
            if self._is_answered and has_gold(question):
                item.scorer.score_answer(row, question)
            else:
                row.failure = row.failure or item.scorer.diagnosis.of_retrieval(row, question)
            if row.failure and row.error:
                row.failure = "error"
        rows = [item.row for item in self._items if not item.row.checkpoint]
        earlier = [item.row for item in self._items if item.row.checkpoint]
        summary = {"setup": setup, **self._extras, **summarize(rows)}
        if "judge" in summary:
            summary["judge"] |= self._judging
        if earlier:
            summary["checkpoints"] = summarize_checkpoints(earlier)
        self._warn_of_answers(summary, rows)
        self._warn_of_retrieval(summary, rows)
        return Run(setup, summary | {"notices": list(self._notices)}, rows, earlier)

    def _take_outcome(
        self, system: System, top_k: int, asked: Sequence[Asked], conversation: Conversation, outcome: Outcome
    ) -> list[_Item]:
        scorer = SampleScorer(conversation.sample, outcome.storage.held)
        retrieval = RetrievalScorer(conversation, outcome.storage, top_k)
        items = []
        for each, response in zip(asked, outcome.responses, strict=True):
            row = scorer.blank_row(each)
            row.prediction, row.search_seconds = response.answer, response.search_seconds
            if system.searches:
                retrieval.score(row, response.hits)
            if response.error:
                row.failure, row.error = "error", response.error
            elif outcome.storage.was_emptied and not response.hits:
                row.failure, row.error = "error", _EMPTIED
            elif outcome.storage.is_empty and not system.answers:
                # A reader shown nothing would be right on every question of category 5.
                row.failure, row.reason = "not-stored", "nothing of this conversation was stored"
            items.append(_Item(each, scorer, row, response))
        return items

    def _refuse_nothing(self, system: System) -> None:
        rows = [item.row for item in self._items]
        errors = [row.error for row in rows if row.error]
        if len(errors) == len(rows):
            raise LoomError(f"Every question failed, so there is no score. The first: {errors[0]}")
        if all(row.failure for row in rows):
            system.forget_progress()
            raise LoomError(
                f"{system.name} stored nothing: no search gave a hit, so there is no score. Check that "
                "adding a session returns only once it can be searched, and that searches use the same user."
            )
        if empty := sorted({row.sample_id for row in rows if row.failure == "not-stored"}):
            self._notices.add(
                f"{system.name} stored nothing of {', '.join(empty[:3])}{' and more' * (len(empty) > 3)}: "
                "no search gave a hit. Those questions count as wrong."
            )
        if errors:
            self._notices.add(
                f"{len(errors)} of {len(rows)} questions failed with an error, and count as wrong. "
                f"The first: {errors[0]}"
            )

    def _warn_of_answers(self, summary: dict[str, Any], rows: Sequence[Row]) -> None:
        if missing := summary["failures"].get("missing"):
            self._notices.add(f"{missing} of {len(rows)} predictions are missing, and count as wrong.")
        if undecided := summary.get("undecided"):
            self._notices.add(
                f"The rules could not decide {undecided} of {len(rows)} answers, which count as wrong. "
                "--judge lets a model decide them."
            )
        if self._is_answered and (unscored := sum(row.f1 is None for row in rows)):
            self._notices.add(f"{unscored} of {len(rows)} questions have no gold answer, and are not scored.")

    def _warn_of_retrieval(self, summary: dict[str, Any], rows: Sequence[Row]) -> None:
        if not (context := summary.get("context")):
            return
        if context["share_of_turns"] >= _SHARE_WORTH_A_NOTICE and summary["setup"].get("system") != "oracle":
            self._notices.add(
                f"A question's hits cover {context['share_of_turns']:.0%} of the history's turns on average, "
                "so a high recall says little. Read it beside the context's size.",
                topic="coverage",
            )
        hits = [hit for row in rows for hit in row.hits or ()]
        if (untraced := sum(not hit.turn_ids for hit in hits)) > _SHARE_WORTH_A_NOTICE * len(hits):
            self._notices.add(
                f"{untraced} of {len(hits)} hits cite no turn and match none by their text, so recall may "
                "be too low. Judge this system by its answers."
            )
        if uncited := sum(not row.evidence for row in rows if not row.is_adversarial):
            self._notices.add(f"Recall leaves out {uncited} of {len(rows)} questions, which cite no turn.")


def _query(asked: Asked) -> Query:
    question = asked.question
    evidence = tuple(asked.sample.evidence_turns(question))
    return Query(question.question, asked.after_session, asked.date, evidence, not question.is_adversarial)
