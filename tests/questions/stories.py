"""A small story with every kind of fact, and ways to spoil its sessions."""

import asyncio
import tempfile
from pathlib import Path

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.generation.model_writer import ModelWriter
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.questions.build import build_questions
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.session import Session
from tests.model_server.client import ask
from tests.sample_corpus import draft_plan

STORIES = Path(__file__).parents[2] / "stories"

POTTER = """
persona: {name: Ines Duarte, summary: A potter., pronouns: she/her}
startDate: "2025-03-01"
timezone: Europe/Lisbon
settings: {turns: 14, gapDays: 5}
events:
  - id: lease
    dayOffset: 0
    title: Ines signs the lease on a studio
    detail: It is a former bakery with good light and bad wiring.
    facts:
      - {key: rent, about: the monthly rent of Ines's studio, value: 640 euros, aliases: ["€640"]}
      - {key: fairs, about: the fairs where Ines has a stall, value: Barcelos, kind: list}
  - id: kiln
    dayOffset: 41
    title: Ines buys a kiln
    detail: Two neighbours carry it up the steps.
    causedBy: [lease]
    facts:
      - {key: kiln-name, about: the name of Ines's kiln, value: Brunhilde}
      - {key: fairs, value: Aveiro}
      - {key: book, about: the book that the assistant recommended, value: Ash and Salt, speaker: assistant}
  - id: raise
    dayOffset: 90
    title: Ines renews her contract
    detail: The landlord brings pastries to soften the blow.
    facts:
      - {key: rent, value: 700 euros}
      - {key: fairs, value: Sintra}
  - id: burn
    dayOffset: 58
    toldOffset: 130
    title: Ines burns her wrist
    detail: She had reached across the hot shelf for a mug.
    causedBy: [kiln]
  - id: prize
    dayOffset: 170
    title: Ines wins a prize
    detail: The jury likes her lopsided teapot.
    facts:
      - {key: fairs, value: Aveiro, ended: true}
unknowns:
  - {key: deposit, about: the deposit on Ines's studio, decoy: 640 euros}
"""


def questions_of(plan, corpus, server=None, folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        store = RecordStore(folder or Path(scratch))
        if server is None:
            return asyncio.run(build_questions(plan, corpus, None, store))
        return ask(server, lambda model: build_questions(plan, corpus, model, store))


def stand_in_corpus(server, bible, **settings):
    """For a language that the draft writer lacks."""
    plan = draft_plan(bible, **settings)
    checker = SessionChecker(plan)

    async def write(model, brief):
        writer = ModelWriter(model, plan, checker)
        raw = await writer.write(Assignment(brief))
        analysis = await writer.analyze(brief, checker.read(brief, raw))
        return Session(
            index=brief.index,
            number=brief.index + 1,
            key=brief.key,
            version="",
            event_ids=tuple(event.id for event in brief.foreground),
            turns=checker.check(brief, raw, analysis).turns,
            analysis=analysis,
        )

    async def write_all(model):
        return [await write(model, brief) for brief in plan.briefs]

    return plan, Corpus(
        name=plan.name,
        bible=plan.bible,
        settings=plan.settings,
        event_dates=plan.calendar.event_dates,
        sessions=ask(server, write_all),
        planned_sessions=len(plan.briefs),
        provider="compatible",
        model="stand-in",
    )


def answers(question_set, fact):
    """For one key, each question type's answers."""
    found = {}
    for question in question_set.questions:
        if question.fact == fact:
            found.setdefault(question.type, []).append(question.answer or question.adversarial_answer)
    return found


def changed(corpus, key, change):
    """The corpus with `change(session)`'s fields set on the session that has this key."""
    sessions = [each.model_copy(update=change(each)) if each.key == key else each for each in corpus.sessions]
    return corpus.model_copy(update={"sessions": tuple(sessions)})


def saying(plan, corpus, key, text, stance="asserted", instead_of=None, **fields):
    """`text` in place of the turns that say `instead_of`, else of the user's last, labelled `stance`."""
    values = tuple(each.model_copy(update={"stance": stance}) for each in ValueFinder(plan).find(text))

    def change(session):
        turns = list(session.turns)
        last = max(place for place, turn in enumerate(turns) if turn.speaker == fields.get("speaker", "user"))
        places = (
            [place for place, turn in enumerate(turns) if instead_of in turn.text] if instead_of else [last]
        )
        assert places
        for place in places:
            turns[place] = turns[place].model_copy(
                update={"text": text, "values": values, "times": ()} | fields
            )
        return {"turns": tuple(turns)}

    return changed(corpus, key, change)


def unplanned(corpus, key, fact):
    return changed(corpus, key, lambda s: {"analysis": s.analysis.model_copy(update={"unplanned": (fact,)})})
