from dataclasses import replace

from loom_pipeline.hashing import digest
from loom_pipeline.story.bible import Condition, Fact, OtherPerson, Person, Unknown
from tests.timeline.plans import event, events_on, plan


def rent(value, **fields):
    return [Fact(key="rent", about="the rent", value=value, **fields)]


def flags(story):
    told = [(e.id, fact) for brief in story.briefs for e in brief.foreground for fact in e.facts]
    return {event_id: (fact.outdated, fact.replaces) for event_id, fact in told}


def test_a_brief_holds_nothing_from_the_future_and_no_question():
    story = plan(
        [
            event(
                "secret",
                0,
                told_offset=90,
                facts=[Fact(key="debts", about="the debts", value="9", kind="list")],
            ),
            event("move", 20, caused_by=["secret"], facts=rent("640 euros", question="How much is it?")),
            event("rise", 50, facts=rent("700 euros")),
        ]
    )
    first = repr(story.briefs[0])
    assert "640 euros" in first
    assert not [word for word in ("secret", "debts", "rise", "700", "How much") if word in first]
    assert story.briefs[2].background[0].id == "move"


def test_background_is_bounded_with_causes_first_and_no_values():
    events = [event("root", 0, detail="Private", photo="a key", facts=rent("640 euros"))]
    events += [*events_on(*range(20, 400, 20)), event("last", 500, caused_by=["root"])]
    brief = plan(events).briefs[-1]
    assert [e.id for e in brief.background] == ["root", "e18", "e17", "e16", "e15"]
    assert brief.foreground[0].causes == ("Title of root",)
    assert not [word for word in ("640", "Private", "a key") if word in repr(brief.background)]


def test_a_late_fact_is_outdated_unless_its_value_has_returned():
    events = [
        event("first", 0, facts=rent("640 euros")),
        event("late", 20, told_offset=70, facts=rent("660 euros")),
        event("rise", 40, facts=rent("700 euros")),
    ]
    assert flags(plan(events)) == {"first": (False, False), "late": (True, False), "rise": (False, True)}
    assert flags(plan([*events[:2], event("same", 40, facts=rent("660 euros"))]))["late"] == (False, False)


def test_list_members_replace_nothing_and_their_list_is_closed():
    story = plan([event(name, day, facts=rent(name, kind="list")) for name, day in (("a", 0), ("b", 30))])
    assert flags(story) == {"a": (False, False), "b": (False, False)}
    assert [[topic.key for topic in brief.closed_lists] for brief in story.briefs] == [["rent"], ["rent"]]


def test_topics_are_bounded_and_the_relevant_come_first():
    abouts = ["the kiln's make", *(f"matter number {n}" for n in range(60))]
    events = [
        event(f"e{n}", n * 20, facts=[Fact(key=f"k{n}", about=about, value="x")])
        for n, about in enumerate(abouts)
    ]
    unknowns = [Unknown(key=f"u{n}", about=about) for n, about in enumerate(reversed(abouts))]
    last = event("last", 2000, title="The kiln breaks", caused_by=["e7"])
    brief = plan([*events, last], bible={"unknowns": unknowns}).briefs[-1]
    assert [topic.key for topic in brief.known_topics if topic.key in ("k7", "k0")] == ["k7", "k0"]
    assert brief.unknowns[0].about == "the kiln's make"
    assert (len(brief.known_topics), len(brief.unknowns)) == (8, 8)


def test_filler_changes_no_event_brief_and_knows_only_told_topics():
    events = [event("a", 0), event("b", 40, facts=rent("640 euros")), event("c", 80, facts=rent("700 euros"))]
    story = plan(events, filler=30)
    told = [brief for brief in story.briefs if not brief.is_filler]
    assert [replace(brief, index=brief.ordinal) for brief in told] == list(plan(events).briefs)
    fillers = [brief for brief in story.briefs if brief.is_filler]
    assert [brief.ordinal for brief in fillers] == list(range(30))
    assert all(bool(brief.known_topics) == (brief.start > told[1].start) for brief in fillers)


def test_editing_a_detail_changes_only_that_sessions_own_content():
    old = plan([event("a", 0), event("b", 40, caused_by=["a"])])
    new = plan([event("a", 0, title="Other", detail="New"), event("b", 40, caused_by=["a"])])
    same = [a.own_content() == b.own_content() for a, b in zip(old.briefs, new.briefs, strict=True)]
    assert same == [False, True]


def test_only_a_partner_may_open_in_the_users_place():
    events = events_on(*range(0, 400, 20))
    assert {brief.opener for brief in plan(events).briefs} == {"user"}
    together = plan(events, bible={"partner": Person(name="Rui")})
    assert {brief.opener for brief in together.briefs} == {"user", "assistant"}


def test_an_unknown_is_named_only_once_the_story_has_come_to_it():
    events = [
        event("plot", 0, title="Ines finds a plot"),
        event("show", 90, title="Ines enters a honey show"),
    ]
    unknowns = [
        Unknown(key="judge", about="the judge at the honey show"),
        Unknown(key="age", about="Ines's age"),
    ]
    briefs = plan(events, bible={"unknowns": unknowns}).briefs
    assert [{topic.key for topic in brief.unknowns} for brief in briefs] == [{"age"}, {"age", "judge"}]


def test_a_brief_introduces_the_people_whom_it_names_and_no_others():
    people = [OtherPerson(name="Odile", summary="Her sister", aliases=["Dili"]), OtherPerson(name="Rui")]
    events = [event("a", 0, title="Dili visits"), event("b", 40, facts=rent("Rui"))]
    first, second = plan(events, bible={"people": people}).briefs
    assert (first.people, first.background_people) == ((people[0],), ())
    assert (second.people, second.background_people) == ((people[1],), (people[0],))


def test_uneven_sessions_keep_their_lengths_and_have_room_for_their_facts():
    events = events_on(*range(0, 800, 20))
    lengths = [brief.turn_count for brief in plan(events, bible={"turn_spread": 0.8}, turns=20).briefs]
    assert len(set(lengths)) > 8
    assert 17 < sum(lengths) / len(lengths) < 23
    facts = [Fact(key=f"k{n}", about=f"matter {n}", value=f"v{n}") for n in range(9)]
    crowded = plan([event("e1", 20, facts=facts), *events[2:]], bible={"turn_spread": 0.8}, turns=20)
    assert [brief.turn_count for brief in crowded.briefs] == [40, *lengths[2:]]


def test_each_new_key_makes_its_session_stale():
    def content(*facts, **fields):
        earlier = [Fact(key="town", about="the town", value="Porto"), *rent("1 euro")]
        events = [event("a", 0, facts=earlier), event("b", 40, facts=rent("2 euros"))]
        return digest(plan([*events, event("c", 80, facts=facts, **fields)]).briefs[-1].own_content())

    variants = [
        content(*rent("3 euros")),
        content(*rent("3 euros"), recalls=["rent"]),
        content(*rent("3 euros", change="corrected")),
        content(*rent("3 euros", depends_on="town")),
        content(*rent("3 euros", condition=Condition(key="town", value="Faro"))),
        content(*rent("3 euros", condition=Condition(key="town", value="Braga"))),
    ]
    assert len(set(variants)) == len(variants)
