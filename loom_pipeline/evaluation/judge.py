"""A strict model judge, and a test of that judge on answers whose verdict is known."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import BaseModel

from loom_pipeline.evaluation.calls import Caller
from loom_pipeline.evaluation.intervals import summarize
from loom_pipeline.evaluation.predictions import Predictions
from loom_pipeline.evaluation.scoring import pair_up, share
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.hashing import digest, seeded_random
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.templates import render_prompt

PROBES_OF_A_KIND = 25
# Typical of one verdict, in and out.
VERDICT_TOKENS = (300, 30)


@dataclass(frozen=True)
class Case:
    question: SampleQuestion
    answer: str

    def as_json(self) -> str:
        gold = None if self.question.is_adversarial else self.question.answer
        return json.dumps(
            {"question": self.question.question, "gold": gold, "answer": self.answer}, ensure_ascii=False
        )


class Verdict(BaseModel):
    reason: str = ""
    correct: bool


def build_probes(samples: Sequence[Sample]) -> dict[str, list[Case]]:
    """Only the "right" ones deserve to pass. A kind that the dataset cannot supply is empty."""
    probes: dict[str, list[Case]] = {"right": [], "vague": [], "stale": [], "decoy": []}
    for sample in samples:
        language = sample.language
        for question in sample.questions:
            if question.is_adversarial:
                decoy = question.adversarial_answer or question.answer
                probes["decoy"] += [Case(question, decoy)] if decoy else []
            elif question.answer:
                probes["right"].append(Case(question, language.answers.as_sentence(question.answer)))
                probes["stale"] += [Case(question, value) for value in question.superseded[:1]]
                topics = [
                    word
                    for word in language.words.split(question.question)
                    if word not in question.answer.lower()
                ]
                probes["vague"] += (
                    [Case(question, language.answers.vague(max(topics, key=len)))] if topics else []
                )
    return {
        kind: seeded_random("judge", kind).sample(cases, min(len(cases), PROBES_OF_A_KIND))
        for kind, cases in probes.items()
    }


def measure_judge(probes: dict[str, list[Case]], caller: Caller) -> dict[str, Any]:
    """For each kind of known answer, how often the judge got it wrong. A failed call is no verdict."""
    verdicts = iter(caller.map([case for cases in probes.values() for case in cases], _judge))
    return {
        kind: share(each != (kind == "right") for each in islice(verdicts, len(cases)) if each is not None)
        for kind, cases in probes.items()
    }


def judge_predictions(samples: Sequence[Sample], predictions: Predictions, caller: Caller) -> dict[str, Any]:
    answered = pair_up(samples, predictions)
    verdicts = iter(caller.map([Case(question, text) for _, question, text in answered if text], _judge))
    scores = [(sample, question, float(bool(text and next(verdicts)))) for sample, question, text in answered]
    answerable = summarize([score for score in scores if not score[1].is_adversarial])
    return {
        **summarize(scores),
        "without_adversarial": answerable["overall"],
        "prompt": digest(_system())[:12],
    }


async def _judge(model: ChatModel, case: Case) -> bool:
    request = Request("verdict", _system(), (Message("user", case.as_json()),), max_tokens=200, temperature=0)
    return (await ask_json(model, request, Verdict)).correct


def _system() -> str:
    return render_prompt("loom_pipeline.evaluation", "judge.jinja")
