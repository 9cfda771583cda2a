"""What is true in a bible on a given day, worked out naively for the independent checker."""

from datetime import date


def true_facts(facts):
    """In order, with each correction written over its mistake. `said` lists the facts that prove one."""
    true = []
    for fact in facts:
        if fact.get("change") == "corrected":
            mistake = next(each for each in reversed(true) if each["key"] == fact["key"])
            mistake |= {"value": fact["value"], "said": [*mistake["said"], fact], "corrected": True}
        else:
            true.append(fact | {"said": [fact]})
    return true


class World:
    def __init__(self, facts, day=date.max):
        # By key: the facts that hold, all that ever began to hold, and those that prove the last one over.
        self.held, self.ever, self.voided = {}, {}, {}
        self.rules = []
        for fact in true_facts(facts):
            if fact["event"]["day"] <= day:
                self.take(fact)

    def values(self, key):
        return [fact["value"] for fact in self.held.get(key, ())]

    def take(self, fact):
        key = fact["key"]
        if "if" in fact:
            self.rules.append(fact)
        elif fact.get("ended"):
            self.held[key] = [each for each in self.held.get(key, ()) if each["value"] != fact["value"]]
            self.voided[key] = [fact]
        elif fact["kind"] in ("amount", "plan") or fact.get("change"):
            self.held.setdefault(key, []).append(fact)
        elif fact["value"] not in self.values(key):
            self.begin(fact)

    def begin(self, fact):
        key = fact["key"]
        self.held[key] = [*self.held.get(key, ()), fact] if fact["kind"] == "list" else [fact]
        self.ever.setdefault(key, []).append(fact)
        self.lapse(key, fact["said"])
        for rule in [rule for rule in self.rules if rule["if"] == {"key": key, "value": fact["value"]}]:
            self.rules.remove(rule)
            if rule["value"] not in self.values(rule["key"]):
                self.begin(rule | {"event": fact["event"], "said": [*rule["said"], *fact["said"]]})

    def lapse(self, base, proof):
        for key, held in self.held.items():
            if held and held[0].get("dependsOn") == base:
                self.held[key], self.voided[key] = [], [*held[0]["said"], *proof]
                self.lapse(key, self.voided[key])
