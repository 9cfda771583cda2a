"""Which value holds when, and what each answer rests on."""

from pathlib import Path
from random import Random

import pytest

from loom_pipeline.story.amounts import read_amount, total_of
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.ledger import Ledger
from loom_pipeline.story.loading import load_bible
from loom_pipeline.story.spell import Ending
from tests.story.bible_texts import BIBLE, read, with_events

BAKER = Ledger(load_bible(Path(__file__).parents[2] / "stories/night-baker/story.yaml").bible)
HOME = "key: home, about: the home, value: Porto"


def timeline_of(*events):
    return Ledger(read(with_events(*events))).timeline


def spans(timeline, key):
    return [(spell.value, spell.since, spell.until) for spell in timeline.spells(key)]


def events_of(entries):
    return [entry.event_id for entry in entries]


def test_a_correction_holds_from_the_day_of_the_mistake():
    assert spans(BAKER.timeline, "allergy") == [("sulfa drugs", 44, None)]
    [spell] = BAKER.timeline.holding("allergy", 50)
    assert events_of(spell.rests_on) == ["father-in-hospital", "read-records"]
    assert [mistake.value for mistake in BAKER.timeline.mistakes("allergy")] == ["penicillin"]


def test_a_change_that_is_corrected_away_never_happened():
    timeline = timeline_of(
        (1, HOME), (5, "key: home, value: Faro"), (9, "key: home, value: Porto, change: corrected")
    )
    assert spans(timeline, "home") == [("Porto", 1, None)]


def test_a_correction_can_be_corrected():
    corrections = [(day, f"key: home, value: V{day}, change: corrected") for day in (5, 9)]
    timeline = timeline_of((1, HOME), *corrections)
    assert spans(timeline, "home") == [("V9", 1, None)]
    assert events_of(timeline.holding("home")[0].rests_on) == ["e0", "e1", "e2"]


def test_a_lapse_passes_down_a_chain():
    [spell] = BAKER.timeline.spells("charger")
    assert (spell.ending, spell.until, spell.is_end_said) == (Ending.LAPSED, 298, False)
    assert [entry.key for entry in spell.end_rests_on] == ["parking", "charger", "kitchen"]


def test_restating_lapses_nothing_and_a_new_value_is_free_of_the_dependence():
    timeline = timeline_of(
        (1, "key: bay, about: the bay, value: B1, dependsOn: home", HOME),
        (2, "key: home, value: porto", "key: bay, value: B1"),
        (3, "key: home, value: Porto, ended: true"),
        (4, "key: bay, value: B2", "key: home, value: Faro"),
        (5, "key: home, value: Braga"),
    )
    assert spans(timeline, "bay") == [("B1", 1, 3), ("B2", 4, None)]


def test_a_rule_sets_off_another():
    assert spans(BAKER.timeline, "radio") == [("Night Tracks", 209, 298), ("Farming Today", 298, None)]
    old, new = BAKER.timeline.spells("radio")
    assert [entry.key for entry in new.rests_on] == ["start-time", "radio", "kitchen"]
    assert (new.is_said, old.end_rests_on) == (False, new.rests_on)


def test_a_rule_fires_once_and_knows_its_condition_by_an_alias():
    timeline = timeline_of(
        (1, HOME, "key: bus, about: the bus, value: N5, if: {key: Home, value: the south}"),
        (2, "key: home, value: Faro, aliases: [The South]"),
        (3, "key: bus, value: N7", "key: home, value: Porto"),
        (4, "key: home, value: Faro"),
    )
    assert spans(timeline, "bus") == [("N5", 2, 3), ("N7", 3, None)]


def test_plans_amounts_disputes_and_forgetting():
    timeline = BAKER.timeline
    assert [(spell.due_offset, spell.ending) for spell in timeline.spells("inspection")] == [
        (190, Ending.REPLACED),
        (226, Ending.DONE),
    ]
    assert total_of([spell.value for spell in timeline.holding("tins", 300)]) == "267 pounds"
    assert [spell.value for spell in timeline.holding("birthplace")] == ["Zahle", "Batroun"]
    assert (timeline.holding("overdraft"), list(timeline.forgotten)) == ((), ["overdraft"])


def test_a_subset_knows_only_its_own_statements():
    early = FactTimeline(entry for entry in BAKER.entries if entry.told_day <= 100)
    assert [spell.value for key in ("allergy", "parking") for spell in early.holding(key)] == [
        "penicillin",
        "bay 14",
    ]
    unmoved = FactTimeline(entry for entry in BAKER.entries if entry.value != "Gasferry Road")
    assert [rule.value for rule in unmoved.waiting_rules("start-time")] == ["2:45 am"]
    assert unmoved.holding("radio")[0].value == "Night Tracks"


def test_any_subset_in_any_order_proves_its_values_from_its_own_statements():
    draw = Random(1)
    for _ in range(200):
        subset = draw.sample(BAKER.entries, draw.randrange(len(BAKER.entries)))
        timeline = FactTimeline(subset)
        for spell in (spell for key in BAKER.by_key for spell in timeline.spells(key)):
            assert {*spell.rests_on, *spell.end_rests_on} <= set(subset)
            assert spell.value in [each.value for each in FactTimeline(spell.rests_on).spells(spell.key)]


def test_an_event_recalls_the_latest_value_that_is_over():
    assert [spell.value for spell in BAKER.recalled("sign-papers")] == ["Stoate Mill"]


def test_people_are_found_by_any_of_their_names():
    assert BAKER.people.named("gethin").name == "Gethin Prosser"
    assert [each.person.name for each in BAKER.people.mentioned("Mira's gift to Ottilie")] == [
        "Samira",
        "Ottilie Marsh",
    ]


def test_a_bible_without_the_newer_keys_dumps_as_it_always_did():
    dumped = read(with_events((1, HOME), text=BIBLE)).model_dump()
    assert (
        " ".join(dumped)
        == "persona partner language start_date timezone settings events unknowns direction playbooks"
    )
    assert " ".join(dumped["events"][2]["facts"][0]) == "key value about aliases kind speaker question ended"
    assert "recalls" not in dumped["events"][2]


@pytest.mark.parametrize(
    ("values", "total"),
    [
        (["42 euros", "€84"], "126 euros"),
        (["€1,200.50", "€60"], "€1,260.50"),
        (["1 hour", "2.5 hours", "1.5 Hours"], "5 hours"),
        (["1 box", "1 box"], "2 boxes"),
        (["1 loaf", "3 loaves"], "4 loaves"),
        (["0.1 km", "0,2 kilometres"], "0.3 km"),
        (["twenty-five pounds", "a hundred and six pounds"], "131 pounds"),
        (["USD 12", "$3"], "USD 15"),
        (["1 200 kr", "1.5 million kr"], "1501200 kr"),
        (["12 m2", "3 m²"], "15 m2"),
        (["４２元", "八十四块"], "126元"),
        (["1.5万元", "三百五元", "两千零五元"], "17355元"),
        (["五千米", "2公里"], "7千米"),
        (["三点五公斤", "两公斤"], "5.5公斤"),
        (["3个小时", "两小时"], "5个小时"),
    ],
)
def test_amounts_add_up(values, total):
    assert len({read_amount(value).unit for value in values}) == 1
    assert total_of(values) == total


@pytest.mark.parametrize(
    "value",
    ["42", "a lot", "about 40 euros", "3-4 hours", "2 hours 30 minutes", "-5 euros", "5k euros", "1,2,3 km",
     "one two euros", "9" * 40 + " euros", "三十多元", "三块五", "三四天", "两个半小时",
     "two and a half hours"],
)  # fmt: skip
def test_what_is_not_one_number_and_a_unit_is_no_amount(value):
    with pytest.raises(ValueError, match=r"^(has|is) "):
        read_amount(value)
