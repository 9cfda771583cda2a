"""Works out every computed answer again, from an exported sample and its bible's text.

It imports nothing of Loom's, and does not trust a question's `fact` or `events`. It finds what a question
is about from its wording: in the bibles that it reads, each event id and each key is a word of its own.
"""

import calendar
import re
from datetime import date, datetime, timedelta

import yaml

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
MONTH = "|".join(MONTHS)
DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
DATE = rf"(?:(?:the )?{DAY} (?:of )?({MONTH})|({MONTH}) {DAY}\b)(?:,? (\d{{4}}))?"
CATEGORIES = {
    1: ("list", "count", "update"),
    2: ("when", "order", "duration", "as-of"),
    4: ("fact", "assistant-fact", "preference"),
    5: ("unknown", "false-premise"),
}


def wrong_answers(sample, bible_text):
    """(question, what is wrong) for each question that does not hold up."""
    checker, wrong = Checker(sample, yaml.safe_load(bible_text)), []
    for qa in sample["qa"]:
        try:
            checker.check(qa)
        except AssertionError as error:
            wrong.append((qa["question"], str(error)))
    return wrong


def week_of(day):
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def month_of(day):
    return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])


def written(day):
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def has(text, phrase):
    return bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE))


def read_times(text, today):
    """The (first day, last day) of each time phrase."""

    def latest(month, day, year):
        month = MONTHS.index(month.capitalize()) + 1
        if year:
            return date(int(year), month, day)
        return date(today.year - ((month, day) > (today.month, today.day)), month, day)

    def dated(m):
        return latest(m[2] or m[3], int(m[1] or m[4]), m[5])

    def ago(days):
        return (today - timedelta(days=days),) * 2

    readers = {
        f"week of {DATE}": lambda m: week_of(dated(m)),
        DATE: lambda m: (dated(m), dated(m)),
        rf"in ({MONTH})(?: (\d{{4}}))?": lambda m: month_of(latest(m[1], 1, m[2])),
        "day before yesterday": lambda m: ago(2),
        "yesterday": lambda m: ago(1),
        "today": lambda m: ago(0),
        f"({'|'.join(NUMBERS)}) days ago": lambda m: ago(NUMBERS[m[1].lower()]),
        "week before last": lambda m: week_of(ago(14)[0]),
        "last week": lambda m: week_of(ago(7)[0]),
        "this week": lambda m: week_of(today),
        "last month": lambda m: month_of(ago(today.day)[0]),
        "this month": lambda m: month_of(today),
    }
    found = []
    for pattern, read in readers.items():
        found += map(read, re.finditer(pattern, text, re.IGNORECASE))
        text = re.sub(pattern, " ", text, flags=re.IGNORECASE)
    return found


class Checker:
    def __init__(self, sample, bible):
        talk = sample["conversation"]
        self.names = {"user": talk["speaker_a"], "assistant": talk["speaker_b"]}
        self.turns = {}
        for key, turns in talk.items():
            if re.fullmatch(r"session_\d+", key):
                day = datetime.strptime(talk[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").date()
                self.turns |= {turn["dia_id"]: turn | {"day": day, "session": key} for turn in turns}
        start = date.fromisoformat(bible["startDate"])
        self.unknowns = {unknown["key"]: unknown for unknown in bible.get("unknowns", ())}
        self.events, self.facts = {}, {}
        for event in sorted(bible["events"], key=lambda event: event["dayOffset"]):
            day = start + timedelta(days=event["dayOffset"])
            span = {"week": week_of(day), "month": month_of(day)}.get(event.get("precision"), (day, day))
            self.events[event["id"]] = event = event | {"day": day, "span": span}
            for fact in event.get("facts", ()):
                self.facts.setdefault(fact["key"], []).append({"speaker": "user", "event": event} | fact)

    def check(self, qa):
        assert qa["type"] in CATEGORIES[qa["category"]], "wrong category"
        assert qa["evidence"] and all(each in self.turns for each in qa["evidence"]), "dangling evidence"
        cited = [self.turns[each] for each in qa["evidence"]]
        assert all(q in turn["text"] for q, turn in zip(qa["quotes"], cited, strict=True)), "misquoted"
        assert qa["category"] != 1 or len({turn["session"] for turn in cited}) > 1, "one session"
        assert ("answer" in qa) == (qa["category"] != 5), "a decoy as the answer, or no answer"
        if qa["category"] != 5 and qa["type"] != "order":
            assert not has(qa["question"], qa["answer"]), "holds its answer"
        events = [event for word, event in self.events.items() if has(qa["question"], word)]
        keys = [word for word in (*self.facts, *self.unknowns) if has(qa["question"], word)]
        if qa["type"] in ("when", "order", "duration"):
            return self.check_time(qa, cited, events)
        assert len(keys) == 1, "not about one key"
        if qa["category"] == 5:
            return self.check_adversarial(qa, cited, keys[0], events)
        facts = self.facts[keys[0]]
        if qa["type"] in ("list", "count"):
            return self.check_list(qa, cited, facts)
        return self.check_value(qa, cited, facts)

    def said_span(self, event, cited):
        naming = [turn for turn in cited if has(turn["text"], event["id"])]
        spans = [span for turn in naming for span in read_times(turn["text"], turn["day"])]
        assert event["span"] in spans, f"no cited turn dates {event['id']}"
        return event["span"]

    def says(self, fact, turns):
        own = [turn for turn in turns if turn["speaker"] == self.names[fact["speaker"]]]
        return any(has(turn["text"], fact["value"]) for turn in own)

    def check_time(self, qa, cited, events):
        assert len(events) == (1 if qa["type"] == "when" else 2), "not about the right number of events"
        spans = [self.said_span(event, cited) for event in events]
        first, last = spans[0]
        if qa["type"] == "when":
            by_length = {0: written(first), 6: f"the week of {written(first)}"}
            right = by_length.get((last - first).days, f"{MONTHS[first.month - 1]} {first.year}")
        elif qa["type"] == "order":
            assert last < spans[1][0], "the order cannot be told"
            right = events[0].get("label", events[0]["title"])
        else:
            assert all(first == last for first, last in spans), "an inexact date"
            days = (spans[1][0] - first).days
            right = "1 day" if days == 1 else f"{days} days"
        assert qa["answer"] == right, f"should be {right}"

    def held(self, facts, day=date.max):
        held = []
        for fact in (fact for fact in facts if fact["event"]["day"] <= day):
            others = [each for each in held if each["value"] != fact["value"]]
            if fact.get("ended"):
                held = others
            elif len(others) == len(held):
                held = [*held, fact] if fact["kind"] == "list" else [fact]
        return held

    def check_value(self, qa, cited, facts):
        day = read_times(qa["question"], date.max)[0][0] if qa["type"] == "as-of" else date.max
        held = self.held(facts, day)
        assert [fact["value"] for fact in held] == [qa["answer"]], "not the value that holds"
        assert self.says(held[0], cited), "not said by the right speaker in the evidence"
        others = [fact for fact in facts if fact["value"] != qa["answer"]]
        assert set(qa.get("superseded", ())) == {fact["value"] for fact in others}, "wrong `superseded`"
        saying = {each for each, turn in self.turns.items() if has(turn["text"], qa["answer"])}
        assert saying <= {*qa["evidence"], *qa["also_said_in"]}, "`also_said_in` is incomplete"
        assert saying >= set(qa["also_said_in"]), "`also_said_in` has a turn without the answer"
        if qa["type"] == "update":
            assert any(self.says(fact, cited) for fact in others), "the old value is not cited"
        elif qa["type"] == "as-of":
            assert self.said_span(held[0]["event"], cited)[1] < day, "may be before it began"
            for end in [fact for fact in facts if fact["event"]["day"] > day][:1]:
                assert self.says(end, cited), "its end is not cited"
                assert day < self.said_span(end["event"], cited)[0], "may be after it ended"
        else:
            assert not others, "several right answers"
            assert (qa["type"] == "assistant-fact") == (held[0]["speaker"] == "assistant"), "wrong type"

    def check_list(self, qa, cited, facts):
        members = [fact["value"] for fact in self.held(facts)]
        if qa["type"] == "count":
            assert qa["answer"] == str(len(members)), f"should be {len(members)}"
        else:
            assert sorted(qa["answer"].split(", ")) == sorted(members), f"should be {members}"
        assert all(self.says(fact, cited) for fact in facts), "a change to the list is not cited"
        for session in {turn["session"] for turn in self.turns.values()}:
            text = " ".join(turn["text"] for turn in self.turns.values() if turn["session"] == session)
            assert not all(has(text, member) for member in members), "one session answers it"

    def check_adversarial(self, qa, cited, key, events):
        assert any(has(turn["text"], qa["adversarial_answer"]) for turn in cited), "the decoy is not cited"
        if qa["type"] == "unknown":
            assert key in self.unknowns, "it has an answer"
            assert not any(has(turn["text"], key) for turn in self.turns.values()), "the chat speaks of it"
        elif events:
            assert all(fact["event"]["day"] < events[0]["day"] for fact in self.facts[key]), "may be true"
        else:
            roles = [role for role, name in self.names.items() if has(qa["question"], name)]
            assert set(roles) - {fact["speaker"] for fact in self.facts[key]}, "the premise is true"
