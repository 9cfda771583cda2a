"""Whole stories through the model writer, with the stand-in's replies."""

import json
from dataclasses import dataclass
from pathlib import Path

from loom_pipeline.checks.session import SessionChecker, SessionReport
from loom_pipeline.generation.continuity import History
from loom_pipeline.generation.model_writer import ModelWriter
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.story.bible import Fact, Unknown
from loom_pipeline.story.loading import load_bible
from loom_pipeline.story.session import Analysis
from loom_pipeline.story.settings import resolve_settings
from loom_pipeline.timeline.plan import plan_story
from tests.model_server.client import ask
from tests.timeline.plans import event, plan

STORIES = Path(__file__).parents[2] / "stories"
RENT = "the monthly rent of Ines's studio"


@dataclass
class Written:
    report: SessionReport
    analysis: Analysis


def shipped(name, **settings):
    bible = load_bible(STORIES / name / "story.yaml").bible
    return plan_story(name, bible, resolve_settings(bible.settings).model_copy(update=settings))


def studio(**settings):
    """Three sessions: a lease with its rent, a kiln with its photo, and a rise in the rent."""
    events = [
        event(
            "sign-lease",
            0,
            title="Ines signs the lease on a studio",
            detail="It is a former bakery with bad wiring.",
            facts=[Fact(key="rent", about=RENT, value="640 euros", question="What does she pay?")],
        ),
        event("buy-kiln", 40, title="Ines buys a kiln", photo="a steel kiln", caused_by=["sign-lease"]),
        event(
            "rent-rise", 90, title="The landlord raises the rent", facts=[Fact(key="rent", value="715 euros")]
        ),
    ]
    unknowns = [Unknown(key="deposit", about="the deposit on Ines's studio", decoy="640 euros")]
    return plan(events, bible={"unknowns": unknowns}, **settings)


def write_story(server, story, **assignment):
    checker = SessionChecker(story)
    history = History(story, checker.values)

    async def work(model):
        written = []
        for brief in story.briefs:
            writer = ModelWriter(model, story, checker)
            raw = await writer.write(Assignment(brief, history.continuity(brief, 1), **assignment))
            turns = checker.read(brief, raw)
            analysis = await writer.analyze(brief, turns)
            history.add_turns(brief, turns)
            history.add_analysis(brief, analysis)
            written.append(Written(checker.check(brief, raw, analysis), analysis))
        return written

    return ask(server, work)


def editing(change, times=1):
    """An intercept that lets `change` alter the parsed JSON of the first replies."""
    left = [times]

    def intercept(prompt, text):
        left[0] -= 1
        if left[0] < 0:
            return None
        data = json.loads(text)
        change(data)
        return json.dumps(data)

    return intercept
