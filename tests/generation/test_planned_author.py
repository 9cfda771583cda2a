"""Medium and hard bibles: code plans the facts, and mends or turns down what the model gets wrong."""

import json
import re
from random import Random

import pytest

from loom_pipeline.checks.audit.shortcuts import shortcut_scores
from loom_pipeline.formats.locomo import build_sample, dump_samples
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.story.ledger import Change, Ledger
from loom_pipeline.story.question import HARD_TYPES
from tests.generation.authoring import PREMISE, authored
from tests.questions.stories import questions_of
from tests.sample_corpus import draft_corpus


def spoiling(server, outline=None, scenes=None):
    """Change the first outline and the first batch of events. Each function also gets the prompt's text."""
    waiting = {"facts": outline, "events": scenes}

    def intercept(prompt, text):
        reply = json.loads(text)
        for name in waiting.keys() & reply.keys():
            if spoil := waiting.pop(name):
                spoil(reply, prompt.user_text)
        return json.dumps(reply)

    server.intercept = intercept


def blanks(reply, text, pattern):
    wanted = re.findall(rf"^- (f\d+): {pattern},", text, re.MULTILINE)
    return [fact for fact in reply["facts"] if fact["id"] in wanted]


def test_a_hard_story_of_forty_events_takes_four_calls(model_server):
    bible = authored(model_server, "hard", 40).bible
    assert len(model_server.requests) == 4
    assert {entry.change for entry in Ledger(bible).entries} >= set(Change) - {Change.ENDED}
    assert bible.people and bible.topics and bible.unknowns and bible.turn_spread
    assert any(event.recalls for event in bible.events) and any(event.told_offset for event in bible.events)


def test_a_hard_story_of_sixty_events_gives_every_hard_type_and_defeats_the_newest_mention(model_server):
    plan, corpus = draft_corpus(authored(model_server, "hard", 60).text)
    questions = questions_of(plan, corpus).questions
    hard = [question.type for question in questions if question.type in HARD_TYPES]
    assert len(hard) >= 60 and set(hard) == set(HARD_TYPES)
    samples = parse_samples(json.loads(dump_samples([build_sample(corpus, questions, False)])))
    assert shortcut_scores(samples)["newest_mention"]["rate"] <= 0.5


def test_an_easy_story_has_people_and_topics_and_no_hard_mechanism(model_server):
    bible = authored(model_server, "easy", 12).bible
    assert bible.people and bible.topics and bible.turn_spread
    assert {entry.change for entry in Ledger(bible).entries} == {Change.STATED}


def test_another_premise_gets_another_plan(model_server):
    bibles = [authored(model_server, "hard", 24, premise=each).bible for each in (PREMISE, "A diver retires")]
    first, second = ([(e.day_offset, e.change) for e in Ledger(bible).entries] for bible in bibles)
    assert first != second


@pytest.mark.parametrize("seed", range(12))
def test_any_size_and_form_gives_a_bible_without_a_mistake_or_a_warning(model_server, seed):
    draw, events = Random(seed), [1, 2, 5, 13, 30, 61][seed % 6]
    loaded = authored(
        model_server,
        ["medium", "hard"][seed // 6],
        events,
        premise=draw.choice([PREMISE, "Two friends row", "两个朋友开书店", "木匠开店"]),
        days=draw.choice([None, -(-events // 4), events, 5000]),
        seed=seed,
    )
    assert (len(loaded.bible.events), loaded.warnings) == (events, ())


def test_small_slips_are_mended_without_another_call(model_server):
    secret = {}

    def outline(reply, text):
        [person, *_], [detail, *_] = blanks(reply, text, "person"), blanks(reply, text, "detail")
        secret["value"] = blanks(reply, text, "forgotten")[0]["values"][0]
        detail["about"] = detail["about"].replace(person["values"][0], person["values"][0].split()[0])
        blanks(reply, text, "anchor")[0]["values"].append("One Too Many")
        blanks(reply, text, "plan")[0]["values"] = None
        blanks(reply, text, "corrected")[0]["question"] = f"Is it {secret['value']}?"
        reply["facts"][0]["id"], reply["facts"][1]["key"] = 1, reply["facts"][0]["key"]
        reply["people"][0]["summary"] = f"A neighbour. She knows about {secret['value']}."
        reply["topics"].append(f"hiding {secret['value']}")

    def scenes(reply, _):
        for event in reply["events"]:
            event["detail"] = f"It rains. It is about {secret['value']}. It is 3 March 2021."
            event |= {"label": secret["value"], "photo": "none", "precision": "year", "caused_by": [99, "x"]}

    clean = authored(model_server, "hard", 40).bible
    spoiling(model_server, outline, scenes)
    loaded = authored(model_server, "hard", 40)
    assert len(model_server.requests) == 4 + 4
    assert loaded.text.count(secret["value"]) == 1 and "One Too Many" not in loaded.text
    assert (loaded.bible.events[0].detail, loaded.bible.people[-1].summary) == ("It rains.", "A neighbour.")
    abouts = [[entry.about for entry in Ledger(bible).entries] for bible in (clean, loaded.bible)]
    assert abouts[0] == abouts[1]


def test_an_event_with_a_bad_title_is_asked_for_with_the_next_batch(model_server):
    def scenes(reply, _):
        reply["events"][3]["title"] = "It happens on 3 March 2021"
        del reply["events"][5]

    spoiling(model_server, scenes=scenes)
    bible = authored(model_server, "hard", 40).bible
    assert len(model_server.requests) == 4
    assert 'Its title held "3 March 2021"' in model_server.requests[-1].user_text
    assert [event.id for event in bible.events] == [f"job-{number}" for number in range(1, 41)]


def test_an_outline_that_loses_a_pattern_is_asked_for_again(model_server):
    def outline(reply, text):
        for fact in blanks(reply, text, "amount"):
            fact["values"][0] = "12 hours"

    spoiling(model_server, outline)
    bible = authored(model_server, "hard", 40).bible
    assert "the same unit" in model_server.requests[2].messages[-1]["content"]
    assert any(entry.kind == "amount" for entry in Ledger(bible).entries)


def test_a_fact_that_the_outline_loses_is_reported(model_server, caplog):
    def outline(reply, text):
        blanks(reply, text, "corrected")[0]["values"][0] = "3 March 2021"

    spoiling(model_server, outline)
    authored(model_server, "hard", 60)
    (warning,) = (record.getMessage() for record in caplog.records if "goes without" in record.getMessage())
    assert "(corrected: 1)" in warning and '"3 March 2021" is a date. Add' in warning


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_model_writes_the_bible_loads(model_server, seed):
    draw = Random(seed)

    def scramble(prompt, text):
        reply = json.loads(text)
        texts = [
            *re.findall(r'"([^"]+)"', prompt.user_text + text),
            "",
            "null",
            "7 May 2024",
            "x" * 3000,
            "?!",
        ]
        # The stand-in heeds no correction, so it would never give up a title that another event had taken.
        titles = {event["title"] for event in reply.get("events", ())}
        texts = [each for each in texts if each not in titles]
        for part in (part for name in ("facts", "events", "unknowns") for part in reply.get(name, ())):
            name = draw.choice([name for name in part if name != "number"])
            if draw.random() < 0.25:
                part[name] = draw.sample(texts, 3) if isinstance(part[name], list) else draw.choice(texts)
        return json.dumps(reply)

    model_server.intercept = scramble
    assert len(authored(model_server, "hard", 30, seed=seed).bible.events) == 30
