"""Corrections, rules, plans and the like: from the brief, through each writer, to their proof."""

import asyncio
import json

import pytest

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.checks.statements import confirming_spans, recalling_spans, spoiled_keys
from loom_pipeline.generation.draft.writer import DraftWriter
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.story.bible import Condition, Fact, Person
from loom_pipeline.story.session import Session
from tests.generation.model_stories import Written, shipped, write_story
from tests.timeline.plans import event, plan


def shop_in_chinese():
    def told(event_id, day, title, *facts, **fields):
        return event(event_id, day, title=title, facts=[Fact(**fact) for fact in facts], **fields)

    moved = Condition(key="shop", value="平江路")
    events = [
        told(
            "rent", 0, "林晚租下店面",
            {"key": "shop", "about": "书店所在的街道", "value": "仓街"},
            {"key": "parking", "about": "林晚的车位", "value": "B区14号", "depends_on": "shop"},
            {"key": "bus", "about": "林晚上班坐的公交", "value": "502路", "condition": moved},
        ),
        told(
            "hospital", 30, "林晚陪父亲住院",
            {"key": "allergy", "about": "父亲过敏的药", "value": "青霉素"},
            {"key": "born", "about": "父亲的出生地", "value": "绍兴"},
            {"key": "debt", "about": "林晚的欠款", "value": "38700元"},
        ),
        told(
            "shelves", 60, "周远装好书架",
            {"key": "wood", "about": "木料的花费", "kind": "amount", "value": "420元",
             "speaker": "assistant"},
            {"key": "check", "about": "消防检查", "kind": "plan", "due_offset": 130},
            {"key": "fair", "about": "旧书市集", "kind": "plan", "due_offset": 400},
            who="partner", told_offset=75,
        ),
        told(
            "records", 100, "林晚翻出病历",
            {"key": "allergy", "value": "磺胺", "change": "corrected"},
            {"key": "born", "value": "宁波", "change": "disputed"},
            {"key": "debt", "change": "forgotten"},
            {"key": "check", "due_offset": 150},
        ),
        told(
            "move", 150, "书店迁往新址",
            {"key": "shop", "value": "平江路"},
            {"key": "check", "change": "done"},
            {"key": "fair", "change": "cancelled"},
        ),
        told("photos", 200, "林晚整理老照片", recalls=["shop"]),
    ]  # fmt: skip
    people = {"persona": Person(name="林晚"), "partner": Person(name="周远")}
    return plan(events, bible={"language": "zh", **people}, turns=16)


def draft_story(story):
    writer, checker = DraftWriter(story), SessionChecker(story)

    async def write(brief):
        raw = await writer.write(Assignment(brief))
        analysis = await writer.analyze(brief, checker.read(brief, raw))
        return Written(checker.check(brief, raw, analysis), analysis)

    return [asyncio.run(write(brief)) for brief in story.briefs]


def published(story, written):
    return [
        Session(
            index=brief.index,
            number=brief.index + 1,
            key=brief.key,
            version="",
            event_ids=[told.id for told in brief.foreground],
            turns=each.report.turns,
            analysis=each.analysis,
        )
        for brief, each in zip(story.briefs, written, strict=True)
    ]


def unproven(story, sessions):
    told_in = story.calendar.told_in
    return [
        (entry.event_id, entry.key)
        for entry in story.ledger.entries
        if not confirming_spans(story, entry, sessions[told_in[entry.event_id].index])
    ]


@pytest.mark.parametrize(
    ("make", "by_model"),
    [
        (lambda: shipped("night-baker", filler=4), False),
        (lambda: shipped("night-baker", filler=4), True),
        (shop_in_chinese, True),
    ],
)
def test_every_kind_of_statement_is_said_and_proven(model_server, make, by_model):
    story = make()
    written = write_story(model_server, story) if by_model else draft_story(story)
    sessions = published(story, written)
    assert [finding.message for each in written for finding in each.report.findings] == []
    assert unproven(story, sessions) == []
    assert [spoiled for session in sessions if (spoiled := spoiled_keys(story, session))] == []
    recalls = [(b.index, fact.key) for b in story.briefs for fact in b.recalls]
    assert recalls
    assert all(recalling_spans(story, key, sessions[index]) for index, key in recalls)
    assert len(model_server.requests) == 2 * len(sessions) * by_model


def test_a_statement_that_the_analyzer_does_not_confirm_proves_nothing(model_server):
    def doubting(prompt, text):
        marks = json.loads(text)
        return json.dumps(marks | {"claims": [each | {"turn": 0} for each in marks.get("claims", ())]})

    story = shop_in_chinese()
    model_server.intercept = doubting
    assert unproven(story, published(story, write_story(model_server, story))) == [
        *[("rent", "parking"), ("rent", "bus"), ("shelves", "check"), ("shelves", "fair")],
        *[("records", "allergy"), ("records", "debt"), ("records", "check")],
        *[("move", "check"), ("move", "fair")],
    ]


def test_no_prompt_holds_a_forgotten_or_implied_value_once_it_is_unspoken(model_server):
    story = shipped("night-baker", filler=4)
    write_story(model_server, story)
    for value, event_id in [("3,870", "clear-the-air"), ("bay 14", "move-kitchen"), ("2:45", "move-kitchen")]:
        first = 2 * story.calendar.told_in[event_id].index
        assert any(value in prompt.text for prompt in model_server.requests[:first])
        assert not any(value in prompt.text for prompt in model_server.requests[first:])


def test_a_value_told_only_after_it_lapsed_gives_the_lapse_away():
    def spoiled(told_offset):
        parking = Fact(key="parking", about="the parking space", value="bay 14", depends_on="studio")
        events = [
            event("rent", 0, facts=[Fact(key="studio", about="the town of the studio", value="Gaia")]),
            event("park", 30, facts=[parking], told_offset=told_offset),
            event("move", 60, facts=[Fact(key="studio", value="Maia")]),
        ]
        story = plan(events)
        return [spoiled_keys(story, session) for session in published(story, draft_story(story))]

    assert spoiled(45) == [{}, {}, {}]
    assert spoiled(90) == [{}, {}, {"parking": "settled"}]


def test_a_bare_list_of_turns_needs_no_re_ask(model_server):
    model_server.intercept = lambda _, text: json.dumps(json.loads(text).get("turns") or json.loads(text))
    story = shop_in_chinese()
    assert unproven(story, published(story, write_story(model_server, story))) == []
    assert len(model_server.requests) == 2 * len(story.briefs)
