from datetime import date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loom_pipeline.errors import InputError
from loom_pipeline.story.session import RawTurn
from loom_pipeline.timeline.rendering import render_turns
from tests.timeline.plans import event, events_on, plan

AWKWARD_STARTS = [
    ("America/New_York", "2025-03-07"),  # clocks go forward
    ("America/New_York", "2025-10-31"),  # and back
    ("America/Sao_Paulo", "2018-11-02"),  # a day without a midnight
    ("Australia/Lord_Howe", "2025-10-03"),  # half an hour of daylight saving
    ("Asia/Kolkata", "2024-02-27"),  # a half-hour zone, on a leap day
    ("Asia/Kathmandu", "2100-02-27"),  # a quarter-hour zone, in a century without one
    ("Pacific/Apia", "2011-12-28"),  # skipped 30 December
    ("Pacific/Kwajalein", "1969-09-28"),  # repeated 30 September
    ("Africa/Khartoum", "2000-01-13"),  # changed its clocks at noon
    ("Africa/Monrovia", "1972-01-04"),  # an offset with seconds
    ("UTC", "1000-01-01"),
]
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def starts(story):
    return {slot.key: slot.start for slot in story.calendar.slots}


def assert_well_scheduled(story):
    zone = ZoneInfo(story.bible.timezone)
    for slot in story.calendar.slots:
        local = slot.start.astimezone(zone)
        assert slot.start.replace(tzinfo=None) == local.replace(tzinfo=None, second=0)
        assert time(9) <= local.time() < time(20, 31)
        if slot.event_ids:
            waited = (local.date() - story.bible.start_date).days - story.events[slot.event_ids[-1]].told_day
            assert waited in (0, 1)
    for earlier, later in pairwise(story.calendar.slots):
        assert later.start - earlier.start >= timedelta(minutes=30)
        assert later.index == earlier.index + 1
    told = [event_id for slot in story.calendar.slots for event_id in slot.event_ids]
    assert told == [e.id for e in sorted(story.bible.events, key=lambda e: e.told_day)]


@pytest.mark.parametrize(("zone", "start"), AWKWARD_STARTS)
@settings(seeded, max_examples=12)
@given(
    days=st.lists(st.integers(0, 5), min_size=1, max_size=22), seed=st.integers(), filler=st.integers(0, 30)
)
def test_sessions_keep_their_order_day_and_hours(zone, start, days, seed, filler):
    story = plan(events_on(*days), start, zone, seed=seed, max_events=1, filler=filler)
    assert_well_scheduled(story)
    for each in story.bible.events:
        assert story.calendar.event_dates[each.id] == date.fromisoformat(start) + timedelta(each.day_offset)


def test_daylight_saving_shifts_no_date_and_types_are_plain():
    calendar = plan([event("recital", 153)], "2025-07-01", "America/New_York").calendar
    assert calendar.event_dates["recital"] == date(2025, 12, 1)
    assert calendar.slots[0].start.utcoffset() == timedelta(hours=-5)
    assert (type(calendar.event_dates["recital"]), type(calendar.slots[0].start)) == (date, datetime)


def test_a_session_ends_at_a_long_gap_or_when_full():
    events = [*events_on(0, 14, 29, 29, 29, 29), event("late", 1, told_offset=30)]
    groups = [slot.event_ids for slot in plan(events).calendar.slots]
    assert groups == [("e0", "e1"), ("e2", "e3", "e4"), ("e5", "late")]


@pytest.mark.parametrize("seed", range(10))
def test_full_days_are_never_refused_for_unlucky_draws(seed):
    assert_well_scheduled(plan(events_on(*[0] * 48), max_events=1, seed=seed))
    assert_well_scheduled(plan(events_on(*[0] * 24, *[1] * 24, *[2] * 48), max_events=1, seed=seed))


def test_more_than_a_day_can_hold_is_bad_input():
    with pytest.raises(InputError, match=r"2025-03-03.*49 of them.*--max-events"):
        plan(events_on(*[0] * 49), max_events=1)


def test_a_skipped_day_holds_no_session():
    story = plan(events_on(*[0] * 24), "2011-12-30", "Pacific/Apia", max_events=1)
    assert {start.date() for start in starts(story).values()} == {date(2011, 12, 31)}
    with pytest.raises(InputError):
        plan(events_on(*[0] * 25), "2011-12-30", "Pacific/Apia", max_events=1)


def test_a_story_past_the_last_year_is_bad_input():
    with pytest.raises(InputError, match="outside the calendar"):
        plan(events_on(400), "9999-01-01")


@seeded
@given(seed=st.integers(), edited=st.integers(0, 7), shift=st.integers(-3, 3), remove=st.booleans())
def test_editing_one_session_moves_no_other(seed, edited, shift, remove):
    before = events_on(*range(5, 85, 10))
    after = list(before)
    after[edited : edited + 1] = [] if remove else [event("renamed", before[edited].day_offset + shift)]
    old, new = (starts(plan(events, gap_days=0, seed=seed)) for events in (before, after))
    assert {key for key in old if old[key] != new.get(key)} == {f"e{edited}"}


def test_the_seed_moves_sessions_and_turns_do_not():
    events = events_on(0, 0, 0, 0, 30)
    usual = starts(plan(events, max_events=1, filler=5))
    assert usual == starts(plan(events, max_events=1, filler=5, turns=200))
    assert usual != starts(plan(events, max_events=1, filler=5, seed=1))


@pytest.mark.parametrize("count", [2, 10, 60, 200])
def test_turn_times_rise_unevenly_within_half_an_hour(count):
    story = plan(events_on(0), turns=count)
    brief = story.briefs[0]
    raw = [RawTurn(speaker=brief.speaker_of(n), text="Hi") for n in range(count)]
    times = [turn.at for turn in render_turns(story, brief, raw)]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert (len(times), times[0]) == (count, brief.start)
    assert min(gaps) > timedelta()
    assert times[-1] - times[0] < timedelta(minutes=30)
    assert len(set(gaps)) >= min(5, len(gaps))
    assert [turn.at for turn in render_turns(story, brief, raw[:2])] == times[:2]


def test_filler_is_spread_between_event_sessions_and_moves_none():
    events = events_on(0, 30, 60, 90, 120)
    bare, few, many = (starts(plan(events, filler=count)) for count in (0, 40, 2000))
    assert bare.items() <= few.items() <= many.items()
    assert (len(many), min(many, key=many.get), max(many, key=many.get)) == (2005, "e0", "e4")
    for earlier, later in pairwise(bare.values()):
        assert 4 <= sum(earlier < start < later for start in few.values()) <= 18
    assert_well_scheduled(plan(events, filler=2000))


def test_filler_follows_the_story_only_when_it_has_no_room():
    story = plan(events_on(0, 20), filler=2000)
    assert_well_scheduled(story)
    last = story.calendar.told_in["e1"].index
    inside = [slot.start for slot in story.calendar.slots[: last + 1]]
    assert len(story.calendar.slots) == 2002
    assert all(b - a < timedelta(minutes=60) for a, b in pairwise(inside) if a.date() == b.date())
    assert len({start.date() for start in inside}) == (inside[-1].date() - inside[0].date()).days + 1


def test_a_longer_story_moves_few_fillers():
    old, new = (starts(plan(events_on(*days), filler=100)) for days in ([0, 400], [0, 400, 440]))
    assert sum(old[key] != new[key] for key in old) < 20


def test_a_filler_never_takes_an_event_id_as_its_key():
    story = plan([event("filler-1", 0), event("filler-1+", 40)], filler=2)
    assert len(starts(story)) == 4
