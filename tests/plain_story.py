"""A bible of any length, with one event in each session, for tests and benchmarks that count calls."""

import yaml

from tests.model_server.replies.author import VOCABULARIES


def plain_bible(sessions, *, facts=False, name="Edda Marsh"):
    first = name.split()[0]
    events = []
    for number in range(sessions):
        thing = VOCABULARIES["en"].nth_thing(number)
        event = {
            "id": f"e{number}",
            "dayOffset": 20 * number,
            "title": f"{first} repairs the {thing}",
            "detail": "It takes longer than planned.",
            "causedBy": [f"e{number - 1}"] if number % 3 == 2 else [],
        }
        if facts and number % 2 == 0:
            shed = number // 6 + 1
            about = f"the monthly rent of {first}'s shed number {shed}"
            event["facts"] = [{"key": f"rent-{shed}", "about": about, "value": f"{300 + 7 * number} euros"}]
        events.append(event)
    persona = {"name": name, "summary": "A joiner in Cork who mends what others throw out."}
    return {"persona": persona, "startDate": "2024-01-08", "timezone": "Europe/Dublin", "events": events}


def write_story(folder, bible):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "story.yaml").write_text(yaml.safe_dump(bible, sort_keys=False), encoding="utf-8")
    return folder
