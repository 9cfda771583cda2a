"""A long history in which values change, and memory systems that are each broken in one way."""

from datetime import date, timedelta

from tests.evaluation.memory_service import WordStore

THINGS = ["dentist", "landlord", "plumber", "tutor", "barber", "accountant"]
FIRST = ["Abara", "Bexley", "Corvin", "Dunmore", "Elstow", "Farrow"]
SECOND = ["Garnet", "Hollis", "Ingram", "Jessop", "Kestrel", "Lomax"]
PETS = {"ferret": "Pim", "parrot": "Quill", "tortoise": "Rusk", "rabbit": "Sorrel"}
SESSIONS = 24


def long_sample():
    """Each value is set in the first six sessions and changed in the last six. Pets come early."""
    said = {number: [] for number in range(1, SESSIONS + 1)}
    qa = []

    def ask(kind, category, question, answer, sessions, **more):
        evidence = [f"D{number}:{len(said[number])}" for number in sessions]
        entry = {"type": kind, "source": "computed", "category": category, "question": question}
        qa.append(entry | {"answer": answer, "evidence": evidence} | more)

    for place, (thing, old, new) in enumerate(zip(THINGS, FIRST, SECOND, strict=True)):
        early, late = place + 1, SESSIONS - place
        said[early].append(f"My {thing} is {old}.")
        said[late].append(f"My {thing} is now {new}.")
        ask("update", 1, f"Who is the {thing} now?", new, [early, late], superseded=[old])
    for number, (pet, name) in enumerate(PETS.items(), start=7):
        said[number].append(f"My {pet} answers to {name}.")
        ask("fact", 4, f"What does the {pet} answer to?", name, [number])
    conversation = {"speaker_a": "Edda", "speaker_b": "Assistant"}
    for number, texts in said.items():
        day = date(2024, 1, 1) + timedelta(days=9 * number)
        conversation[f"session_{number}_date_time"] = f"10:00 am on {day.day} {day:%B, %Y}"
        chatter = [f"It is just a bit of small talk, in round {number}0{turn}." for turn in range(5)]
        conversation[f"session_{number}"] = [
            {"speaker": "Edda", "dia_id": f"D{number}:{place}", "text": text}
            for place, text in enumerate(texts + chatter, start=1)
        ]
    return {"sample_id": "edda", "conversation": conversation, "qa": qa}


class DropsOldSessions(WordStore):
    def add(self, messages):
        self.messages = (self.messages + messages)[-50:]


class NeverUpdates(WordStore):
    def add(self, messages):
        known = {thing for thing in THINGS for each in self.messages if thing in each["content"]}
        self.messages += [each for each in messages if not any(thing in each["content"] for thing in known)]


class RanksBadly(WordStore):
    """Worst first, so that not even a turn's own words find it among the first hundred."""

    def search(self, query, k):
        return super().search(query, len(self.messages))[::-1][:k]


FAULTS = {DropsOldSessions: "not-stored", NeverUpdates: "stale", RanksBadly: "not-retrieved"}
