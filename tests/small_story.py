"""A story of three sessions, for the tests that operate Loom through Dagster."""

import json

BIBLE = """\
persona: {name: Maren Holt, summary: A 52-year-old lock keeper who is restoring a narrowboat.}
startDate: "2025-02-03"
timezone: Europe/London
events:
  - id: buy-boat
    dayOffset: 0
    title: Maren buys a narrowboat
    detail: It leans a little.
    facts: [{key: boat, about: the name of Maren's narrowboat, value: Kittiwake}]
  - id: paint-hull
    dayOffset: 40
    title: Maren paints the hull
    detail: The weather holds.
    facts: [{key: paint, about: the colour of the hull, value: bottle green}]
  - id: first-trip
    dayOffset: 80
    title: Maren takes the first trip
    detail: The engine coughs twice.
"""
# Changes session 1 alone.
EDITED = BIBLE.replace("The weather holds.", "A heron watches.")


def write_story(folder, name, text=BIBLE):
    path = folder / "stories" / name / "story.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def model_environment(server):
    return {"LOOM_PROVIDER": "compatible", "LOOM_BASE_URL": server.url, "LOOM_MODEL": "stand-in"}


def is_screenwriting(prompt):
    return prompt.system.startswith("You write one session")


def misdating(detail):
    """An intercept that puts an impossible date into turn 3 of the session whose event has this detail."""

    def intercept(prompt, text):
        if not (is_screenwriting(prompt) and detail in prompt.user_text):
            return None
        script = json.loads(text)
        script["turns"][2]["text"] += " The invoice is dated 31 February."
        return json.dumps(script)

    return intercept
