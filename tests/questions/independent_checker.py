"""Works out every computed answer again, from an exported sample and its bible's text.

It imports nothing of Loom's, and does not trust a question's `fact` or `events`. It finds what a question
is about from its wording: in the bibles that it reads, each event id and each key is a word of its own.
"""

import calendar
import re
from datetime import date, datetime, timedelta

import yaml

from tests.questions.independent_world import World

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
MONTH = "|".join(MONTHS)
DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
DATE = rf"(?:(?:the )?{DAY} (?:of )?({MONTH})|({MONTH}) {DAY}\b)(?:,? (\d{{4}}))?"
CATEGORIES = {
    1: (
        "list",
        "count",
        "update",
        "cascade",
        "corrected",
        "chain",
        "total",
        "history",
        "disputed",
        "stale-premise",
    ),
    2: ("when", "order", "duration", "as-of", "plan"),
    4: ("fact", "assistant-fact", "preference"),
    5: ("unknown", "false-premise", "lapsed", "forgotten"),
}


def wrong_answers(sample, bible_text, checkpoint=None):
    """(question, what is wrong) for each question that does not hold up."""
    checker, wrong = Checker(sample, yaml.safe_load(bible_text), checkpoint), []
    for qa in (checkpoint or sample)["qa"]:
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
    def __init__(self, sample, bible, checkpoint):
        talk = sample["conversation"]
        self.names = {"user": talk["speaker_a"], "assistant": talk["speaker_b"]}
        self.turns = {}
        last_session = checkpoint["after_session"] if checkpoint else len(talk)
        for key, turns in talk.items():
            if re.fullmatch(r"session_\d+", key) and int(key[8:]) <= last_session:
                day = datetime.strptime(talk[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").date()
                self.turns |= {turn["dia_id"]: turn | {"day": day, "session": key} for turn in turns}
        self.start = start = date.fromisoformat(bible["startDate"])
        self.unknowns = {unknown["key"]: unknown for unknown in bible.get("unknowns", ())}
        self.people = [person["name"] for person in bible.get("people", ())]
        chat = {
            session: " ".join(turn["text"] for turn in turns) for session, turns in self.sessions().items()
        }
        self.events, self.facts, self.in_order, kinds = {}, {}, [], {}
        # What a checkpoint may not ask about, and what no question may hold.
        self.retracted, self.forgotten = set(), []
        for event in sorted(bible["events"], key=lambda event: event["dayOffset"]):
            day = start + timedelta(days=event["dayOffset"])
            span = {"week": week_of(day), "month": month_of(day)}.get(event.get("precision"), (day, day))
            self.events[event["id"]] = event = event | {"day": day, "span": span}
            is_told = not checkpoint or any(has(text, event["id"]) for text in chat.values())
            for fact in event.get("facts", ()):
                kind = kinds.setdefault(fact["key"], fact.get("kind", "state"))
                fact = {"speaker": "user", "event": event, "kind": kind} | fact
                if fact.get("change") == "forgotten":
                    self.forgotten += [each["value"] for each in self.facts.get(fact["key"], ())]
                if is_told:
                    self.facts.setdefault(fact["key"], []).append(fact)
                    self.in_order.append(fact)
                elif fact.get("change") in ("corrected", "forgotten"):
                    self.retracted.add(fact["key"])
        self.world = World(self.in_order)

    def sessions(self):
        sessions = {}
        for turn in self.turns.values():
            sessions.setdefault(turn["session"], []).append(turn)
        return sessions

    def check(self, qa):
        question, kind = qa["question"], qa["type"]
        assert kind in CATEGORIES[qa["category"]], "wrong category"
        assert qa["evidence"] and all(each in self.turns for each in qa["evidence"]), "dangling evidence"
        cited = [self.turns[each] for each in qa["evidence"]]
        assert all(q in turn["text"] for q, turn in zip(qa["quotes"], cited, strict=True)), "misquoted"
        assert qa["category"] != 1 or len({turn["session"] for turn in cited}) > 1, "one session"
        assert ("answer" in qa) == (qa["category"] != 5), "a decoy as the answer, or no answer"
        if qa["category"] != 5 and kind != "order":
            assert not has(question, qa["answer"]), "holds its answer"
        shown = question if kind == "forgotten" else str(qa)
        assert not any(has(shown, value) for value in self.forgotten), "holds a forgotten value"
        events = [event for word, event in self.events.items() if has(question, word)]
        if kind in ("when", "order", "duration"):
            return self.check_time(qa, cited, events)
        if kind == "chain":
            return self.check_chain(qa, cited)
        keys = [key for key in (*self.facts, *self.unknowns) if all(has(question, w) for w in key.split("-"))]
        assert len(keys) == 1, "not about one key"
        key = keys[0]
        assert key not in self.retracted, "its key is later corrected or forgotten"
        changes = {fact.get("change") for fact in self.facts.get(key, ())}
        for change in ("forgotten", "disputed"):
            assert (kind == change) == (change in changes), f"only a {change} key has a {change} question"
        if kind in ("unknown", "false-premise"):
            return self.check_adversarial(qa, cited, key, events)
        name = {"count": "list", "as-of": "as_of"}.get(kind, kind)
        return getattr(self, f"check_{name}", self.check_current)(qa, cited, key, events)

    def said_span(self, event, cited):
        naming = [turn for turn in cited if has(turn["text"], event["id"])]
        spans = [span for turn in naming for span in read_times(turn["text"], turn["day"])]
        assert event["span"] in spans, f"no cited turn dates {event['id']}"
        return event["span"]

    def says(self, fact, turns):
        """By its value, its rule's two values, its date, or else its topic."""
        words = [fact.get("value", fact["key"]), *([fact["if"]["value"]] if "if" in fact else ())]
        if "dueOffset" in fact:
            words = [written(self.start + timedelta(days=fact["dueOffset"])).rpartition(" ")[0]]
        own = [turn for turn in turns if turn["speaker"] == self.names[fact["speaker"]]]
        return any(all(has(turn["text"], word) for word in words) for turn in own)

    def proves(self, fact, turns):
        return all(self.says(each, turns) for each in fact["said"])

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

    def check_value(self, qa, key, world):
        assert world.values(key) == [qa["answer"]], "not the value that holds"
        others = {fact["value"] for fact in self.facts[key]} - {qa["answer"]}
        assert set(qa.get("superseded", ())) == others, "wrong `superseded`"
        saying = {each for each, turn in self.turns.items() if has(turn["text"], qa["answer"])}
        if qa["answer"] not in self.people and not any("if" in fact for fact in self.in_order):
            assert saying <= {*qa["evidence"], *qa["also_said_in"]}, "`also_said_in` is incomplete"
        assert saying >= set(qa["also_said_in"]), "`also_said_in` has a turn without the answer"
        return world.held[key][0]

    def check_current(self, qa, cited, key, events):
        kind, held = qa["type"], self.check_value(qa, key, self.world)
        earlier = [fact for fact in self.world.ever[key] if fact["value"] != qa["answer"]]
        own = [fact for fact in self.facts[key] if fact["value"] == qa["answer"] and "if" not in fact]
        is_said = any(fact["event"]["day"] >= held["event"]["day"] for fact in own)
        assert self.proves(held, cited) or (is_said and self.says(own[-1], cited)), "a link is not cited"
        if kind == "stale-premise":
            assert any(has(qa["question"], fact["value"]) for fact in earlier), "its premise was never true"
            return
        assert (kind == "cascade") == (not is_said), "only a value that nobody said is a cascade"
        if kind == "cascade":
            after = [turn for turn in self.turns.values() if turn["day"] > max(t["day"] for t in cited)]
            assert all(has(t["text"], "if") for t in after if has(t["text"], qa["answer"])), "it is said"
        elif kind == "corrected":
            (correction,) = (fact for fact in self.facts[key] if fact.get("change"))
            mistake = self.facts[key][self.facts[key].index(correction) - 1]
            assert correction["value"] == qa["answer"], "it has changed since"
            assert self.says(mistake, cited) and self.says(correction, cited), "both are not cited"
        elif kind == "update":
            # A value that lapsed and was said anew is its own old value.
            olds = earlier or self.world.ever[key][:-1]
            assert any(self.says(fact, cited) for fact in olds), "the old value is not cited"
            for event in events:
                before, change = (self.said_span(fact["event"], cited) for fact in self.world.ever[key][-2:])
                assert before[1] < self.said_span(event, cited)[0], "two changes may follow the event"
                assert event["span"][1] < change[0], "the change may not follow the event"
        else:
            assert not earlier, "several right answers"
            assert (kind == "assistant-fact") == (held["speaker"] == "assistant"), "wrong type"

    def check_as_of(self, qa, cited, key, events):
        day = read_times(qa["question"], date.max)[0][0]
        held = self.check_value(qa, key, World(self.in_order, day))
        assert self.proves(held, cited), "a link is not cited"
        assert self.said_span(held["event"], cited)[1] < day, "may be before it began"
        for event in (event for event in self.events.values() if event["day"] > day):
            then = World(self.in_order, event["day"])
            if then.values(key) != [qa["answer"]]:
                ending = then.held[key][0]["said"][:1] if then.held[key] else then.voided[key]
                endings = (ending, then.voided.get(key, ending))
                assert any(all(self.says(f, cited) for f in each) for each in endings), "its end is not cited"
                assert day < self.said_span(event, cited)[0], "may be after it ended"
                break

    def check_history(self, qa, cited, key, events):
        ever = self.world.ever[key]
        assert qa["answer"] == ", ".join(fact["value"] for fact in ever), "not its values in order"
        assert [part["value"] for part in qa["parts"]] == qa["answer"].split(", "), "wrong `parts`"
        assert all(self.proves(fact, cited) for fact in ever), "a value is not cited"

    def check_disputed(self, qa, cited, key, events):
        values = [fact["value"] for fact in self.facts[key]]
        assert [part["value"] for part in qa["parts"]] == values, "wrong `parts`"
        assert all(has(qa["answer"], value) for value in values), "it does not give both"
        assert all(self.says(fact, cited) for fact in self.facts[key]), "a value is not cited"

    def check_lapsed(self, qa, cited, key, events):
        last = self.world.ever[key][-1]
        assert not self.world.held[key], "a value holds"
        assert qa["adversarial_answer"] == last["value"], "the decoy is not the old value"
        assert all(self.says(fact, cited) for fact in (last, *self.world.voided[key])), "a link is not cited"

    def check_forgotten(self, qa, cited, key, events):
        *_, last, request = self.facts[key]
        assert qa["adversarial_answer"] == last["value"], "the decoy is not the value"
        assert self.says(last, cited), "the value is not cited"
        assert any(has(turn["text"], "forget") for turn in cited if self.says(request, [turn])), "no request"

    def check_total(self, qa, cited, key, events):
        facts = self.facts[key]
        if period := re.search(rf"In (?:({MONTH}) )?(\d{{4}})", qa["question"]):
            facts = [fact for fact in facts if written(fact["event"]["day"]).endswith(period[0][3:])]
            for fact in facts:
                self.said_span(fact["event"], cited)
        total = sum(int(fact["value"].split()[0]) for fact in facts)
        assert qa["answer"].replace(",", "") == f"{total} euros", f"should be {total}"
        assert all(self.says(fact, cited) for fact in facts), "an amount is not cited"

    def check_plan(self, qa, cited, key, events):
        last = self.facts[key][-1]
        assert self.says(last, cited), "the last word on it is not cited"
        if last.get("change") == "done":
            first, final = self.said_span(last["event"], cited)
            assert first == final and qa["answer"] == written(first), "not the day on which it was done"
        else:
            right = last.get("change") or written(self.start + timedelta(days=last["dueOffset"]))
            assert qa["answer"] == right, f"should be {right}"

    def check_chain(self, qa, cited):
        nouns = {key.split("-")[0] for key in self.facts if has(qa["question"], key.split("-")[0])}
        named = [
            key for key in self.facts if "-" in key and all(has(qa["question"], w) for w in key.split("-"))
        ]
        key = named[0] if named else "landlord"
        while True:
            nouns.remove(key.split("-")[0])
            (held,) = self.world.held[key]
            assert self.says(held, cited), "a link is not cited"
            if not nouns:
                break
            assert not has(qa["question"], held["value"]), "it names a link"
            following = [
                f"{noun}-{held['value']}" for noun in nouns if f"{noun}-{held['value']}" in self.facts
            ]
            assert len(following) == 1, "the chain is broken"
            (key,) = following
        assert qa["answer"] == held["value"], f"should be {held['value']}"

    def check_list(self, qa, cited, key, events):
        members, facts = self.world.values(key), self.facts[key]
        if qa["type"] == "count":
            assert qa["answer"] == str(len(members)), f"should be {len(members)}"
        else:
            assert sorted(qa["answer"].split(", ")) == sorted(members), f"should be {members}"
        assert all(self.says(fact, cited) for fact in facts), "a change to the list is not cited"
        for turns in self.sessions().values():
            text = " ".join(turn["text"] for turn in turns)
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
