"""Corrections, rules, amounts, plans and the like: each misuse is one mistake, with its line and a remedy."""

import pytest

from loom_pipeline.story.loading import parse_bible
from tests.story.bible_texts import BIBLE, assert_one_mistake, read, with_events

HOME = (1, "key: home, about: the home, value: Porto")
MOVE = (5, "key: home, value: Faro")
BAY = "key: bay, about: the bay, value: B14"
RULE = "key: bus, about: the bus, value: N5, if: {key: home, value: Faro}"
CLAY = (1, "key: clay, about: the clay, kind: amount, value: 42 euros")
FAIR = (1, "key: fair, about: the fair, kind: plan, dueOffset: 30")
CLUBS = (1, "key: clubs, about: the clubs, kind: list, value: Rooks")
FORGET = "key: home, change: forgotten"
CORRECT = "key: home, value: Braga, change: corrected"
DISPUTE = "key: home, value: Braga, change: disputed"
LATE_HOME = ("1, toldOffset: 50", HOME[1])

# The last event is the one at fault.
MISTAKES = {
    "value is missing": [HOME, (2, "key: home")],
    "Write ended: true": [HOME, (2, "key: home, value: Porto, change: ended")],
    "Did you mean 'corrected'?": [HOME, (2, "key: home, value: Faro, change: correction")],
    "both ended and change": [HOME, (2, f"{CORRECT}, ended: true")],
    "nothing can be corrected": [(1, f"{CORRECT}, about: the home")],
    "nothing can be forgotten": [(1, f"{FORGET}, about: the home")],
    "already has this value": [HOME, (2, "key: home, value: porto, change: disputed")],
    "changes on line 16": [HOME, MOVE, (9, DISPUTE)],
    "never settled": [HOME, (2, DISPUTE), MOVE],
    "nothing may be said of it afterwards": [HOME, (2, FORGET), MOVE],
    "'Porto' is the value that line 16 asks to forget": [HOME, (2, FORGET), ("3, detail: He misses Porto",)],
    "is an amount, which cannot be corrected": [CLAY, (2, "key: clay, value: 4 euros, change: corrected")],
    "is a list, which cannot be corrected": [CLUBS, (2, "key: clubs, value: Pawns, change: corrected")],
    "is a list, which cannot be disputed": [CLUBS, (2, "key: clubs, value: Pawns, change: disputed")],
    "which cannot end": [CLAY, (2, "key: clay, value: 42 euros, ended: true")],
    "another unit than '42 euros' on line 15": [CLAY, (2, "key: clay, value: 3 kg")],
    "is a change in itself": [FAIR, (2, "key: fair, dueOffset: 40, change: moved")],
    "the days since startDate": [FAIR, (2, "key: fair, dueOffset: 2025-05-01")],
    "Write change: forgotten.": [HOME, (2, "key: home, forgotten: true")],
    "The value that ends": [HOME, (2, "key: home, ended: true")],
    "rests on one key": [HOME, (2, f"{BAY}, dependsOn: [home]")],
    "has no unit": [CLAY, (2, "key: clay, value: 3")],
    "needs the day": [FAIR, (2, "key: fair")],
    "for 7 days later, write 27": [FAIR, (20, "key: fair, dueOffset: 7")],
    "gets no new date": [FAIR, (2, "key: fair, dueOffset: 40, change: cancelled")],
    "in place of ended": [FAIR, (2, "key: fair, ended: true")],
    "two dates on day 1": [FAIR, (1, "key: fair, dueOffset: 31")],
    "no open plan": [FAIR, (2, "key: fair, change: cancelled"), (3, "key: fair, change: done")],
    "Give a new plan its own key": [FAIR, (30, "key: fair, change: done"), (31, "key: fair, dueOffset: 60")],
    "Add kind: plan": [(1, "key: fair, about: the fair, dueOffset: 30")],
    "Only a plan can be cancelled": [HOME, (2, "key: home, change: cancelled")],
    "No fact has the key 'hom'. Did you mean 'home'?": [HOME, (2, f"{BAY}, dependsOn: hom")],
    "No fact has the key 'home'": [(2, RULE)],
    "has no value on day 0": [HOME, (0, f"{BAY}, dependsOn: home")],
    "'clubs' is a list": [CLUBS, (2, f"{BAY}, dependsOn: clubs")],
    "only a state or a preference can have dependsOn": [
        HOME,
        CLUBS,
        (2, "key: clubs, value: P, dependsOn: home"),
    ],
    "'bay' rests on 'bay'": [(1, f"{BAY}, dependsOn: bay")],
    "closes a cycle": [HOME, (2, RULE), (3, "key: home, value: Braga, dependsOn: bus")],
    "already holds on day 6": [HOME, MOVE, (6, RULE)],
    "condition already holds on day 5": [HOME, (5, RULE, MOVE[1])],
    "both dependsOn and if": [HOME, (2, f"{RULE}, dependsOn: home")],
    "This must hold keys": [HOME, (2, f"{BAY}, if: home is Faro")],
    "on which a rule fires": [HOME, (2, RULE), (*MOVE, "key: bus, value: N7")],
    "nobody has said it": [HOME, (2, RULE), MOVE, (6, "key: bus, value: N7, change: corrected")],
    "cannot be corrected, because the rule on line 16": [HOME, (2, RULE), (3, CORRECT)],
    "cannot be disputed, because the rule": [HOME, (2, RULE), (3, DISPUTE)],
    "cannot be forgotten, because the dependence": [HOME, (2, f"{BAY}, dependsOn: home"), (3, FORGET)],
    "does not hold it on day 6": [HOME, (2, f"{BAY}, dependsOn: home"), MOVE, (6, f"{BAY}, ended: true")],
    "told on day 2, before the fact on line 15": [LATE_HOME, (2, CORRECT)],
    "told on day 3, before": [LATE_HOME, (3, FORGET)],
    "told on day 4, before": [LATE_HOME, (4, f"{BAY}, dependsOn: home")],
    "told on day 5, before": [("1, toldOffset: 9", FAIR[1]), (5, "key: fair, change: cancelled")],
    "told on day 6, before": [HOME, ("5, toldOffset: 50", MOVE[1]), (6, FORGET)],
    "no earlier value to recall on day 2": [HOME, MOVE, ("2, recalls: home",)],
    "no earlier value to recall on day 9": [HOME, ("5, toldOffset: 50", MOVE[1]), ("9, recalls: home",)],
    "no earlier value to recall on day 8": [HOME, (2, CORRECT), ("8, recalls: home",)],
    "no earlier value to recall on day 7": [HOME, (2, f"{BAY}, dependsOn: home"), MOVE, ("7, recalls: bay",)],
    "cannot come up again": [HOME, MOVE, (6, FORGET), ("7, recalls: home",)],
    "'clay' is an amount, which has no earlier value": [CLAY, ("7, recalls: clay",)],
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_fact_at_fault(words):
    assert_one_mistake(with_events(*MISTAKES[words]), 14 + len(MISTAKES[words]), words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("people: [{name: Odile}, {name: Dili, aliases: [odile]}]", "already names the person on line 18"),
        ("people: [{name: Yusuf Demir}]", "already names the person on line 2"),
        ("people: [{name: Odile, summary: She shares his B14.}]", "asks to forget"),
        ("questions: [{question: Why?, answer: So}]", "needs evidence"),
        ("questions: [{question: Why?, answer: So, facts: [hme]}]", "Did you mean 'home'?"),
        ("questions: [{question: Why?, answer: So, events: [join-clb]}]", "Did you mean 'join-club'?"),
        ("questions: [{question: Why?, answer: So, facts: bay}]", "no answer may rest on it"),
        ("questions: [{question: Why?, answer: So, facts: home, category: 5}]", "Remove answer"),
        ("questions: [{question: Why?, category: 3}]", "is category 5"),
        ("questions: [{question: Why?, category: 6}]", "over the limit of 5"),
        ("questions: [{question: Why?}, {question: why?}]", "already on line 18"),
        ("turnSpread: 2", "over the limit of 0.9"),
    ],
)
def test_a_top_level_key_at_fault(line, words):
    text = with_events(HOME, (1, BAY), (2, "key: bay, change: forgotten"))
    assert_one_mistake(f"{text}{line}\n", 18, words)


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([HOME, (2, RULE.replace("Faro", "Faaro")), MOVE], "never fires. Did you mean 'Faro'?"),
        ([HOME, (2, RULE), (5, "key: home, value: a flat in Faro")], "Did you mean 'a flat in Faro'?"),
        ([CLAY, (2, "key: clay, value: 1.200 euros")], "is added up as 1.2. If it marks thousands"),
        ([(1, f"{FAIR[1]}, value: 7 May")], "would be said as a second date"),
        (
            [HOME, (2, f"{BAY}, dependsOn: home"), (3, "key: bay, value: B15, change: corrected")],
            "Repeat the",
        ),
    ],
)
def test_what_is_legal_but_doubtful_is_a_warning(events, words):
    [warning] = parse_bible(with_events(*events)).warnings
    assert words in warning


def test_loose_spellings_give_the_same_bible():
    def bible(depends, cancel, recalls, rest):
        events = [
            HOME,
            FAIR,
            (2, f"{BAY}, {depends}"),
            (3, f"key: fair, {cancel}"),
            MOVE,
            (6, "key: bay, value: B2"),
        ]
        return read(with_events(*events, (7, "key: bay, value: B3"), (f"8, {recalls}",), text=BIBLE) + rest)

    assert bible(
        "Depends_On: HOME",
        "Change: Canceled",
        "recalls: 'Home, bay'",
        "License: MIT\nturn spread: 50%\ntopics: chess",
    ) == bible(
        "dependsOn: home",
        "change: cancelled",
        "recalls: [home, bay]",
        "licence: MIT\nturnSpread: 0.5\ntopics: [chess]",
    )
