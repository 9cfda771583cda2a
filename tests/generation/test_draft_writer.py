import asyncio
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from loom_pipeline.checks.facts import confirming_turns
from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.errors import InputError
from loom_pipeline.generation.draft.mood import read_news
from loom_pipeline.generation.draft.writer import DraftWriter
from loom_pipeline.generation.writer import Assignment, Continuity
from tests.sample_corpus import draft_corpus, draft_plan, draft_sessions

STORIES = Path(__file__).parents[2] / "stories"


def bible(*events, **more):
    listed = [{"id": f"e{n}", "dayOffset": n * 20, **event} for n, event in enumerate(events)]
    persona = {"name": "Ines Duarte", "summary": "A potter.", "pronouns": "she/her"}
    return json.dumps(
        {"persona": persona, "startDate": "2025-03-01", "timezone": "Europe/Lisbon", "events": listed, **more}
    )


def fact(key, value, about=None, **more):
    return {"key": key, "value": value, "about": about or f"the {key} of Ines's studio", **more}


def findings_of(plan, **assignment):
    return [f for *_, report in draft_sessions(plan, **assignment) for f in report.findings]


def texts_of(plan, **assignment):
    return {b.key: [turn.text for turn in raw] for b, raw, *_ in draft_sessions(plan, **assignment)}


def spoken(corpus):
    return " ".join(turn.text for session in corpus.sessions for turn in session.turns)


@pytest.mark.parametrize("story", ["example", "ferry-mate", "two-friends"])
def test_a_shipped_story_has_no_finding_and_no_repeated_turn(story):
    reports = [report for *_, report in draft_sessions(draft_plan(STORIES / story, filler=5))]
    assert [finding for report in reports for finding in report.findings] == []
    texts = [turn.text for report in reports for turn in report.turns]
    assert len(set(texts)) == len(texts)
    assert [text for text in texts if re.search(r"  |[,.] ?[,.]|^[a-z]", text)] == []


@pytest.mark.parametrize("turns", [2, 3, 4, 5, 7, 11, 24])
@pytest.mark.parametrize("story", ["example", "two-friends"])
def test_every_fact_is_confirmed_in_any_number_of_turns(story, turns):
    plan, corpus = draft_corpus(STORIES / story, turns=turns)
    for entry in plan.ledger.entries:
        session = corpus.sessions[plan.calendar.told_in[entry.event_id].index]
        assert confirming_turns(plan.language, entry, session.turns), entry
    for session in corpus.sessions:
        assert {time.event_id for turn in session.turns for time in turn.times} == set(session.event_ids)
        assert turns < 7 or all(len(turn.times) <= 1 for turn in session.turns)


@pytest.mark.parametrize(("turns", "filler"), [(10, 200), (60, 0)])
def test_no_turn_repeats_even_when_every_event_is_the_same(turns, filler):
    event = {"title": "Ines goes for a run", "detail": "It rains.", "facts": [fact("rent", "640 euros")]}
    plan = draft_plan(bible(*[event] * 40), turns=turns, filler=filler)
    writer = DraftWriter(plan)

    async def write_all():
        return [turn.text for brief in plan.briefs for turn in await writer.write(Assignment(brief))]

    counts = Counter(re.sub(r"\{\{.*?\}\}|\W", "", text.lower()) for text in asyncio.run(write_all()))
    assert [text for text, count in counts.items() if count > 1] == []


def test_text_depends_on_the_brief_the_seed_and_the_note_alone():
    story = STORIES / "example"
    plain = texts_of(draft_plan(story))
    renamed = draft_plan((story / "story.yaml").read_text(encoding="utf-8"), filler=9)
    with_filler = texts_of(renamed, continuity=Continuity(summary="Much happened."))
    assert {key: with_filler[key] for key in plain} == plain
    for other in (texts_of(draft_plan(story, seed=1)), texts_of(draft_plan(story), note="Too stiff")):
        assert all(other[key] != plain[key] for key in plain)


def test_dates_and_other_times_values_in_the_bible_stay_out_of_the_chat():
    text = bible(
        {
            "title": "Ines signs a lease on Monday 4 March",
            "detail": "She saw it last week. The rent will rise to 700 euros. The light is good.",
            "facts": [fact("rent", "640 euros")],
        },
        {"title": "Ines renews", "detail": "It was 640 euros.", "facts": [fact("rent", "700 euros")]},
    )
    plan, corpus = draft_corpus(text)
    said = spoken(corpus)
    assert findings_of(plan) == []
    assert "The light was good." in said
    assert (said.count("640 euros"), said.count("700 euros"), said.count("Monday")) == (1, 1, 0)


def test_awkward_facts_are_confirmed():
    facts = [
        fact("kids", "2", "how many children Ines has"),
        fact("insured", "yes", "whether Ines is insured"),
        fact("food", "kale", "the food Ines can't stand", kind="preference"),
        fact("trip", "Peru", "the country Ines plans to visit"),
        fact("rent", "640 euros"),
        fact("deposit", "640 euros"),
        fact("born", "Porto", "Ines's birthplace"),
        fact("island", "Porto Santo", "Ines's favourite island"),
        fact("song", "Why Not?", "Ines's favourite song"),
        fact("slot", "7:30", "the time of Ines's class"),
        fact("code", "{{when:e0}}", "the door code"),
        fact("glaze", "tenmoku", "the glaze that the assistant recommended", speaker="assistant"),
    ]
    for turns in (2, 20):
        plan, corpus = draft_corpus(bible({"title": "Open day", "facts": facts}), turns=turns)
        assert [
            e.key
            for e in plan.ledger.entries
            if not confirming_turns(plan.language, e, corpus.sessions[0].turns)
        ] == []


@pytest.mark.parametrize(
    ("about", "value", "said"),
    [
        ("the car that Ines drives", "a Fiat Panda", "I drive a Fiat Panda."),
        ("the firm Ines works for", "Vista Alegre", "I work for Vista Alegre."),
        ("the clay Ines mixes into her slip", "kaolin", "I mix kaolin into my slip."),
        ("the town where Ines's father lives", "Tavira", "my father lives in Tavira."),
        ("the name of Ines's cat", "Fuse", "my cat is called Fuse."),
        ("the amount Mr Sousa owes Ines", "310 euros", "Mr Sousa owes me 310 euros."),
        ("the price of Ines's kiln", "900 euros", "the price was 900 euros."),
        ("the price of Ines's wheel", "900 euros", "the price of my wheel is 900 euros."),
        ("the number of bowls Ines sells", "12345", "the number of bowls I sell is 12345."),
        ("the day Ines teaches", "Midweek Eve", "the day I teach is Midweek Eve."),
        ("the colour Ines prefers", "blue", "the colour I prefer is blue."),
        ("the shop from which Ines rescued it", "Barro", "the shop from which I rescued it was Barro."),
    ],
)
def test_a_fact_is_said_plainly_where_that_loses_nothing(about, value, said):
    plan, corpus = draft_corpus(bible({"title": "Ines buys a kiln", "facts": [fact("k", value, about)]}))
    assert said.lower() in spoken(corpus).lower()
    assert confirming_turns(plan.language, plan.ledger.entries[0], corpus.sessions[0].turns)


def test_a_further_member_of_a_list_does_not_seem_to_replace_the_first():
    members = [fact("wares", name, "the wares Ines sells", kind="list") for name in ("tagines", "planters")]
    _, corpus = draft_corpus(bible(*({"title": "Ines fires the kiln", "facts": [each]} for each in members)))
    assert re.search(r"I sell tagines now\..*I sell planters (too|as well)\.", spoken(corpus))


def test_a_fact_told_after_it_changed_is_put_in_the_past():
    text = bible(
        {"title": "Ines signs a lease", "toldOffset": 60, "facts": [fact("rent", "640 euros")]},
        {"title": "Ines renews the lease", "facts": [fact("rent", "700 euros")]},
    )
    plan, corpus = draft_corpus(text)
    assert confirming_turns(plan.language, plan.ledger.entries[0], corpus.sessions[1].turns, outdated=True)


def test_stock_phrases_avoid_ledger_values():
    words = ["vinegar", "basil", "Thanks", "advice", "newspaper"]
    text = bible({"title": "Ines shops", "facts": [fact(f"k{n}", word) for n, word in enumerate(words)]})
    _, corpus = draft_corpus(text, filler=40)
    filler = " ".join(turn.text for s in corpus.sessions if s.is_filler for turn in s.turns).lower()
    assert [word for word in words if word.lower() in filler] == []


def test_hostile_text_stays_text():
    detail = 'Her notes say: "{{when:e1}}" and {braces} and <b>bold</b>.'
    _, corpus = draft_corpus(bible({"title": "Ines rents {a} cello", "detail": detail}, {"title": "Recital"}))
    assert '"{{when:e1}}" and {braces} and <b>bold</b>' in spoken(corpus)


@pytest.mark.parametrize(
    ("title", "detail", "mood"),
    [
        ("Ines's father dies", "", "grave"),
        ("Ines loses her mother", "", "grave"),
        ("Ines gets a call", "Her brother died in the night.", "grave"),
        ("Ines's battery dies", "", "plain"),
        ("Ines does not pass the exam", "", "bad"),
        ("Ines's party is cancelled", "", "bad"),
        ("Ines wins a prize", "Her late father's funeral is on her mind.", "plain"),
        ("Ines passes the exam", "", "good"),
        ("Ines is found out over the money", "", "bad"),
        ("Ines finds her lost cat", "", "good"),
        ("Ines loses her fear of ladders", "", "good"),
        ("Ines gets only half her fee for the finished mural", "", "bad"),
        ("Ines recovers from the flu", "", "good"),
    ],
)
def test_mood(title, detail, mood):
    assert read_news(title, detail).mood == mood


def test_a_death_is_met_with_sympathy_and_not_followed_by_errands():
    _, corpus = draft_corpus(bible({"title": "Ines's father dies", "detail": "He was 84."}), turns=14)
    session = corpus.sessions[0]
    told = next(n for n, turn in enumerate(session.turns) if turn.times)
    after = " ".join(turn.text for turn in session.turns[told:])
    assert "my father died" in after.lower() and "!" not in after
    assert len(session.turns) - told <= 8
    assert session.analysis.tone == "negative"


def test_turns_for_replay_do_not_react_to_a_reply():
    said = texts_of(draft_plan(bible({"title": "Ines shops"}), filler=20), for_replay=True)
    user_text = " ".join(text for texts in said.values() for text in texts[::2]).lower()
    assert not re.search("makes sense|good tip|worth a try|that's helpful", user_text)


@pytest.mark.parametrize(
    ("edit", "stance"),
    [
        ("I pay 640 euros.", "asserted"),
        ("The rent might be 640 euros.", "planned"),
        ("The rent isn't 640 euros.", "denied"),
        ("My friend's rent is 640 euros.", "unrelated"),
    ],
)
def test_the_analyzer_labels_edited_text(edit, stance):
    plan, corpus = draft_corpus(bible({"title": "Ines signs", "facts": [fact("rent", "640 euros")]}))
    turns = ValueFinder(plan).mark(
        [corpus.sessions[0].turns[0].model_copy(update={"text": edit, "times": ()})]
    )
    analysis = asyncio.run(DraftWriter(plan).analyze(plan.briefs[0], turns))
    assert [label.stance for label in analysis.labels] == [stance]


def test_another_language_is_refused_with_a_remedy():
    with pytest.raises(InputError, match=r"only writes English.*--provider"):
        DraftWriter(draft_plan(STORIES / "bookshop-zh"))


def test_a_partner_who_is_described_by_the_persona_tells_his_own_news():
    event = {"title": "Li wins his first appeal", "detail": "He thanks Ines.", "who": "partner"}
    _, corpus = draft_corpus(bible(event, partner={"name": "Li", "summary": "Her former clerk."}))
    assert "I won my first appeal" in spoken(corpus)
    assert "I thanked you." in spoken(corpus)


def test_tags_come_only_from_what_is_said():
    event = {"title": "Ines buys a kiln", "detail": "On Monday the van comes. The driver sings."}
    _, corpus = draft_corpus(bible(event))
    assert corpus.sessions[0].analysis.tags == ("kiln", "driver")
