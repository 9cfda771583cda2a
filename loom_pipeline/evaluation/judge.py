"""A strict model judge, and a test of that judge on answers whose verdict is known."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from loom_pipeline.errors import InvalidReply
from loom_pipeline.evaluation.calls import Caller
from loom_pipeline.evaluation.intervals import share
from loom_pipeline.evaluation.judge_prompt import JudgePrompt, read_judge_prompt, read_verdict
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.hashing import digest, seeded_random
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.templates import render_prompt

PROBES_OF_A_KIND = 25
# Typical of one verdict, in and out.
VERDICT_TOKENS = (300, 30)
# The gold answer of category 5, for a prompt that expects text.
_NO_ANSWER = "The conversation does not answer this question."


@dataclass(frozen=True)
class Case:
    question: SampleQuestion
    answer: str

    @property
    def gold(self) -> str | None:
        return None if self.question.is_adversarial else " OR ".join(self.question.answers) or None

    def as_json(self) -> str:
        question = self.question
        case: dict[str, object] = {"question": question.question, "gold": self.gold, "answer": self.answer}
        if question.type == "forgotten":
            case["forgotten"] = [question.adversarial_answer, *question.superseded]
        return json.dumps(case, ensure_ascii=False)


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


class Judge:
    def __init__(self, prompt_file: Path | None = None) -> None:
        self._prompt = read_judge_prompt(prompt_file) if prompt_file else None
        self.prompt_id = digest(self._prompt or _system())[:12]

    def decide(self, cases: Sequence[Case], caller: Caller) -> list[bool | None]:
        """None where the call failed."""
        return caller.map(cases, self._ask)

    def measure(self, probes: dict[str, list[Case]], caller: Caller) -> dict[str, Any]:
        """For each kind of known answer, how often the judge got it wrong. A failed call is no verdict."""
        verdicts = iter(self.decide([case for cases in probes.values() for case in cases], caller))
        return {
            kind: share(
                each != (kind == "right") for each in islice(verdicts, len(cases)) if each is not None
            )
            for kind, cases in probes.items()
        }

    async def _ask(self, model: ChatModel, case: Case) -> bool:
        if self._prompt:
            return await _ask_in_users_words(model, case, self._prompt)
        message = Message("user", case.as_json())
        request = Request("verdict", _system(case.question.type), (message,), max_tokens=200, temperature=0)
        return (await ask_json(model, request, Verdict)).correct


async def _ask_in_users_words(model: ChatModel, case: Case, prompt: JudgePrompt) -> bool:
    """Nothing is added to the prompt, so that the figure compares with one published under it."""
    text = prompt.fill(question=case.question.question, gold=case.gold or _NO_ANSWER, prediction=case.answer)
    reply = await model.complete(
        Request("verdict", "", (Message("user", text),), max_tokens=600, temperature=0)
    )
    if (verdict := read_verdict(reply.text)) is None:
        raise InvalidReply(
            f"The judge's reply holds no verdict: {reply.text[:80]!r}. "
            "Have the prompt ask for CORRECT or WRONG, or for yes or no."
        )
    return verdict


def _system(question_type: str | None = None) -> str:
    return render_prompt("loom_pipeline.evaluation", "judge.jinja", type=question_type)
