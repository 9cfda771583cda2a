"""Seeded bibles in which each event id and each key is a word of its own, for the independent checker."""

import random
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

import yaml

from loom_pipeline.errors import InputError
from loom_pipeline.story.loading import parse_bible

THINGS = "canoe piano kiln loom tractor tent drone harp wardrobe telescope greenhouse anvil barrow".split()  # noqa: SIM905
TOPICS = "mascot password motto nickname callsign emblem playlist recipe".split()  # noqa: SIM905
ZONES = ["America/New_York", "Europe/Lisbon", "Australia/Lord_Howe", "Asia/Kolkata", "Pacific/Auckland"]
PEOPLE = ["Odile", "Bashir", "Thandi", "Kasimir"]


@cache
def random_bible(seed):
    """An odd seed's bible has rules, corrections and the rest. One that Loom refuses is drawn again."""
    for attempt in range(200):
        text = yaml.safe_dump(_Bible(seed, attempt).build())
        with suppress(InputError):
            parse_bible(text)
            return text
    raise AssertionError(f"Seed {seed} gives no valid bible.")


class _Bible:
    def __init__(self, seed, attempt):
        self.seed, self.is_hard = seed, seed % 2
        self.draw = draw = random.Random(f"{seed} {attempt}")
        self.has_partner = draw.random() < 0.4
        stems = ("Zor", "Quil", "Vex", "Jun", "Bral")
        self.codes = (f"{a}{b}{c}" for a in stems for b in "aeiou" for c in ("th", "mp", "nx"))
        self.events, day = [], 0
        for thing in draw.sample(THINGS, draw.randint(9 if self.is_hard else 4, 12)):
            who = "partner" if self.has_partner and draw.random() < 0.5 else "persona"
            verb = draw.choice(["buys", "repairs", "sells", "borrows"])
            event = {"id": thing, "dayOffset": day, "who": who, "facts": []}
            event["title"] = f"{'Rui' if who == 'partner' else 'Ines'} {verb} a {thing}"
            event["precision"] = draw.choice(["day", "day", "week", "month"])
            if draw.random() < 0.4:
                event["label"] = f"the business with the {thing}"
            if draw.random() < (0.2 if self.is_hard else 0.3):
                event["toldOffset"] = day + draw.randint(1, 300)
            self.events.append(event)
            day += draw.choice([1, 2, 6, 20, 45, 130])

    def build(self):
        draw = self.draw
        for key in draw.sample(TOPICS, 2 if self.is_hard else 6):
            self.add_plain(key)
        decoy = next(fact["value"] for event in self.events for fact in event["facts"])
        if self.is_hard:
            self.add_consequences()
            self.add_second_thoughts()
            self.add_amounts_and_plans()
            self.add_chain()
        draw.shuffle(self.events)
        settings = {"seed": self.seed, "turns": 30 if self.is_hard else 16}
        return {
            "persona": {"name": "Ines", "summary": "A potter."},
            "startDate": str(date(2023, 10, 1) + timedelta(days=draw.randint(0, 500))),
            "timezone": draw.choice(ZONES),
            "settings": settings | {"gapDays": draw.choice([0, 14]), "filler": draw.choice([0, 2])},
            "events": self.events,
            "unknowns": [{"key": "horoscope", "about": "Ines's horoscope", "decoy": decoy}],
            **({"people": [{"name": name} for name in PEOPLE]} if self.is_hard else {}),
            **({"partner": {"name": "Rui", "summary": "A cook."}} if self.has_partner else {}),
        }

    def places(self, number, start=0):
        return sorted(self.draw.sample(range(start, len(self.events)), min(number, len(self.events) - start)))

    def say(self, place, key, value=None, **fields):
        fact = {"key": key, "about": f"Ines's {key}", **({"value": value} if value else {}), **fields}
        self.events[place]["facts"].append(fact)

    def add_plain(self, key):
        draw = self.draw
        kind = draw.choice(["state", "state", "preference", "list"])
        speaker = draw.choice(["user", "user", "assistant"])
        owner = "Rui" if self.has_partner and speaker == "assistant" else "Ines"
        about = f"the entries in {owner}'s {key} collection" if kind == "list" else f"{owner}'s {key}"
        held, gone = [], []
        for place in self.places(draw.randint(2, 4) if kind == "list" else draw.choice([1, 1, 2, 3, 4])):
            if held and draw.random() < 0.2:
                gone.append(held.pop(draw.randrange(len(held))))
                self.say(place, key, gone[-1], about=about, kind=kind, speaker=speaker, ended=True)
                continue
            value = gone.pop() if gone and draw.random() < 0.4 else next(self.codes)
            if kind != "list":
                gone, held = gone + held, []
            held.append(value)
            self.say(place, key, value, about=about, kind=kind, speaker=speaker)

    def add_consequences(self):
        """A move that sets off two rules, one through the other, and lets a chain of two lapse."""
        draw, codes = self.draw, self.codes
        home, away, first_bus, second_bus = (next(codes) for _ in range(4))
        self.say(0, "studio", home)
        self.say(0, "bus", first_bus)
        self.say(draw.randint(0, 1), "parking", next(codes), dependsOn="studio")
        self.say(2, "charger", next(codes), dependsOn=draw.choice(["parking", "bus"]))
        self.say(draw.randint(1, 3), "bus", second_bus, **{"if": {"key": "studio", "value": away}})
        self.say(draw.randint(1, 4), "alarm", next(codes), **{"if": {"key": "bus", "value": second_bus}})
        for place in self.places(draw.randint(1, 3), start=3):
            self.say(place, "studio", draw.choice([away, away, away, home, next(codes)]))
        for key in ("parking", "bus"):
            if draw.random() < 0.3:
                self.say(draw.randrange(5, len(self.events)), key, next(codes))

    def add_second_thoughts(self):
        draw, codes = self.draw, self.codes
        first, second, third, fourth = self.places(4)
        earlier = next(codes)
        if has_earlier := draw.random() < 0.5:
            self.say(first, "allergy", earlier)
        self.say(second, "allergy", next(codes))
        right = earlier if has_earlier and draw.random() < 0.4 else next(codes)
        self.say(third, "allergy", right, change="corrected")
        if draw.random() < 0.3:
            self.say(fourth, "allergy", next(codes))
        first, second = self.places(2)
        self.say(first, "birthplace", next(codes))
        self.say(second, "birthplace", next(codes), change="disputed")
        *said, request = self.places(draw.randint(2, 3))
        for place in said:
            self.say(place, "overdraft", next(codes))
        self.say(request, "overdraft", change="forgotten")

    def add_amounts_and_plans(self):
        draw = self.draw
        for place in self.places(draw.randint(2, 6)):
            value = f"{draw.choice([42, 57, 118, 260, 1340])} euros"
            self.say(place, "clay", value, about="Ines's spending on clay", kind="amount")
        *arranged, last = self.places(draw.randint(2, 3))
        for place in arranged:
            self.say(
                place,
                "inspection",
                kind="plan",
                dueOffset=self.events[last]["dayOffset"] + draw.randint(1, 90),
            )
        if change := draw.choice([None, "cancelled", "done"]):
            self.say(last, "inspection", change=change)

    def add_chain(self):
        draw = self.draw
        *landlords, accountant, dentist = draw.sample(PEOPLE, 4)
        for place, name in zip(self.places(2), landlords, strict=True):
            self.say(place, "landlord", name)
        about = {
            f"hometown-{landlords[0]}": next(self.codes),
            f"hometown-{landlords[1]}": next(self.codes),
            f"accountant-{landlords[1]}": accountant,
            f"dentist-{accountant}": dentist,
            f"hobby-{dentist}": next(self.codes),
        }
        for key, value in about.items():
            noun, name = key.split("-")
            self.say(draw.randrange(len(self.events)), key, value, about=f"{name}'s {noun}")
