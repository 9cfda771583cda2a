import json
import re
from collections import Counter

import pytest

from loom_pipeline.checks.finding import errors_in
from loom_pipeline.checks.screening import ChatScreen
from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.filler_topics import filler_subject
from loom_pipeline.generation.screenwriter import session_request
from loom_pipeline.generation.script import Script, read_script
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.story.bible import Fact, OtherPerson
from loom_pipeline.story.session import Analysis
from loom_pipeline.timeline.plan import plan_story
from tests.generation.model_stories import shipped, studio
from tests.timeline.plans import event, plan

MAIL = """Can you tell what they actually want?

From: Wilhelmina Oduya <w.oduya@brackwater.example>
Date: 3 March
Subject: RE: Order 7731-B
--------------------------------------------------
Dear {{first_name}},

When: 18 April, 9:30 to 12:00
We raised our prices last week. From 1 May a 25 kg sack is £31.85, and the lease that I signed in 2019 ends
next month. I rented a second kitchen two days ago and bought an oven yesterday. Please reply by [date]."""
ANSWER = """## What they want

1. **A reply** before 18 April.
2. Acceptance of the new price.

| Item | Before | From 1 May |
|------------------------------------------|------:|------:|
| Sack, 25 kg | £29.10 | £31.85 |

- Week 1: feed twice a day, at 7:00 and 19:00
- Monday: mix; Tuesday: shape; Wednesday: bake"""


def fillers(story):
    return [brief for brief in story.briefs if brief.filler]


def prompts(story):
    checker = SessionChecker(story)
    requests = {brief: session_request(story, checker, Assignment(brief)) for brief in fillers(story)}
    return {brief: request.system + request.messages[0].content for brief, request in requests.items()}


def written(brief, *texts):
    turns = [{"speaker": brief.speaker_of(n), "text": text} for n, text in enumerate(texts)]
    return read_script(Script.model_validate_json(json.dumps({"turns": turns})), brief)


@pytest.mark.parametrize("name", ["night-baker", "example"])
def test_no_two_fillers_are_asked_for_the_same_thing(name):
    story = shipped(name, filler=400)
    values = SessionChecker(story).values
    subjects = [filler_subject(brief, values) for brief in fillers(story)]
    assert len({(each.topic, each.task, each.angle) for each in subjects}) == 400
    if story.bible.topics:
        assert {each.topic for each in subjects} == set(story.bible.topics)


def test_near_misses_cover_the_told_keys_and_give_nothing_away():
    story = shipped("night-baker", filler=40)
    values = SessionChecker(story).values
    questions = [fact.question for event in story.bible.events for fact in event.facts if fact.question]
    uses = Counter()
    for brief, prompt in prompts(story).items():
        assert [
            found for found in values.find(prompt) if not story.language.values.is_common(found.quote)
        ] == []
        assert not any(question in prompt for question in questions)
        for miss in brief.filler.near_misses:
            first = miss.key if miss.kind == "event" else story.ledger.by_key[miss.key][0].event_id
            assert story.calendar.told_in[first].index < brief.index
            uses[miss.key] += 1
    assert sum(uses[key] >= 3 for key in story.ledger.by_key) >= 0.8 * len(story.ledger.by_key)


def test_a_near_miss_changes_only_where_the_storys_value_does():
    lines = "".join(prompts(shipped("night-baker", filler=80)).values()).splitlines()

    def manners(topic):
        return {line.rpartition('"; ')[2] for line in lines if line.startswith("- ") and topic in line}

    assert manners("father was born") == {"what it is", "what it is, after first getting it wrong"}
    assert "what it is now, and what it was before it changed" in manners('landlord";')


def test_lengths_are_uneven_with_topics_and_exact_without():
    assert len({brief.turn_count for brief in fillers(shipped("night-baker", filler=40))}) >= 6
    assert {brief.turn_count for brief in fillers(studio(filler=40, turns=7))} == {7}


def test_more_fillers_change_none_and_an_edited_topic_changes_only_its_own():
    story = shipped("night-baker", filler=10)
    before = {brief.key: brief.own_content() for brief in fillers(story)}
    bible = story.bible.model_copy(update={"topics": ("rye", *story.bible.topics[1:])})
    after = fillers(plan_story("baker", bible, story.settings.model_copy(update={"filler": 30})))
    changed = [
        brief.key for brief in after if before.get(brief.key, brief.own_content()) != brief.own_content()
    ]
    assert sorted(changed) == ["filler-1", "filler-6"]


def test_the_output_limit_leaves_room_for_the_lengths_that_are_asked_for():
    story = shipped("night-baker", filler=60)
    checker = SessionChecker(story)
    for brief in fillers(story):
        request = session_request(story, checker, Assignment(brief))
        words = sum(map(int, re.findall(r"about (\d+) words", request.messages[0].content)))
        assert 2 * words * 1.35 < request.max_tokens <= 8000


def test_a_pasted_mail_and_a_long_answer_pass_the_checks():
    story = shipped("night-baker", filler=40, turns=2)
    checker = SessionChecker(story)
    for brief in (brief for brief in fillers(story) if brief.turn_count == 2):
        report = checker.check(brief, written(brief, MAIL, ANSWER))
        assert report.findings == ()
        assert report.turns[0].text == MAIL


def test_a_filler_may_not_give_a_stranger_the_name_of_one_of_the_storys_people():
    sister = OtherPerson(name="Halima", summary="Ines's sister")
    alone = studio(filler=1, turns=2)
    story = plan_story("studio", alone.bible.model_copy(update={"people": (sister,)}), alone.settings)
    [brief] = fillers(story)

    def errors(name):
        raw = written(brief, f"A neighbour, {name}, has shin splints.", "She should rest for a week.")
        return [each.code for each in errors_in(SessionChecker(story).check(brief, raw).findings)]

    assert (errors("Halima"), errors("Hedda")) == (["filler-namesake"], [])


def test_a_filler_that_settles_a_lapsed_value_is_written_again():
    story = shipped("night-baker", filler=40, turns=2)
    brief = next(b for b in fillers(story) if b.turn_count == 2 and story.unspoken.reason("parking", b.index))
    raw = written(brief, "I have nowhere to leave the van any more.", "That is a nuisance.")
    report = SessionChecker(story).check(brief, raw, Analysis(focus="", summary="", settled=("parking",)))
    [error] = errors_in(report.findings)
    assert error.code == "fact-settled" and error.correction


@pytest.mark.parametrize(
    ("said", "leaks"),
    [
        ("Was the biopsy on {day}?", True),
        ("The choir sings on {day}.", False),
        ("A friend had a biopsy on 2 January.", False),
    ],
)
def test_a_forgotten_plans_date_is_not_said_again(said, leaks):
    events = [
        event("book", 0, facts=[Fact(key="biopsy", about="Ines's biopsy", kind="plan", due_offset=60)]),
        event("forget", 30, facts=[Fact(key="biopsy", change="forgotten")]),
        event("later", 90),
    ]
    story = plan(events, filler=8, turns=2)
    due = story.briefs[0].facts[0].due
    said = said.format(day=f"{due:%B} {due.day}")
    brief = next(each for each in fillers(story) if story.unspoken.reason("biopsy", each.index))
    report = SessionChecker(story).check(brief, written(brief, said, "I could not say."))
    assert [finding.code for finding in report.findings] == ["fact-forgotten"] * leaks
    assert bool(ChatScreen(story).objection([said, "I could not say."])) == leaks
