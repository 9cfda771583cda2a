"""An invented LoCoMo sample with no fault in it, for tests to spoil."""

SESSIONS = {
    "10:05 am on 4 March, 2025": [
        ("Ines", "Big news: I signed the studio lease three days ago. My monthly rent is 640 euros."),
        ("Rui", "Congratulations! I adopted a greyhound last Tuesday, and I named her Biscuit."),
        ("Ines", "Look at this!"),
        ("Rui", "What am I looking at?"),
        ("Ines", "My new shelves. I built them out of chestnut."),
    ],
    "6:30 pm on 2 April, 2025": [
        ("Rui", "How is life among the pots?"),
        ("Ines", "Sore. I sprained my wrist on 28 March, carrying clay."),
        ("Rui", "Ouch. I recommend arnica for that."),
        ("Ines", "I still sold mugs at the Braga fair."),
    ],
    "12:15 pm on 1 May, 2025": [
        ("Ines", "My kiln arrived yesterday! And I sold bowls at the Aveiro fair."),
        ("Rui", "Fire it up, then."),
    ],
}
QUESTIONS = {
    "rent": ("What is Ines's monthly rent?", "640 euros", ["D1:1"], 4),
    "dog": ("What is the name of Rui's greyhound?", "Biscuit", ["D1:2"], 4),
    "shelves": ("What wood did Ines use for her shelves?", "chestnut", ["D1:5"], 4),
    "advice": ("What did Rui recommend to Ines for her wrist?", "arnica", ["D2:3"], 4),
    "injury": ("What did Ines sprain in March 2025?", "her wrist", ["D2:2"], 4),
    "lease": ("When did Ines sign the studio lease?", "1 March 2025", ["D1:1"], 2),
    "adoption": ("When did Rui adopt a greyhound?", "The Tuesday before 4 March 2025", ["D1:2"], 2),
    "wait": (
        "How many days passed between the lease and the kiln's arrival?",
        "60 days",
        ["D1:1", "D3:1"],
        2,
    ),
    "order": (
        "Which came first, the kiln's arrival or the studio lease?",
        "the studio lease",
        ["D1:1", "D3:1"],
        2,
    ),
    "fairs": ("At which fairs has Ines sold her work?", "Braga, Aveiro", ["D2:4", "D3:1"], 1),
    "fair-count": ("At how many fairs has Ines sold her work?", 2, ["D2:4", "D3:1"], 1),
    "deposit": ("How much was the deposit on Ines's studio?", "640 euros", ["D1:1"], 5),
    "other-dog": ("What is the name of Ines's greyhound?", "Biscuit", ["D1:2"], 5),
}
INDEX = {name: index for index, name in enumerate(QUESTIONS)}


def plain_sample():
    conversation = {"speaker_a": "Ines", "speaker_b": "Rui"}
    for number, (time, turns) in enumerate(SESSIONS.items(), 1):
        conversation[f"session_{number}_date_time"] = time
        conversation[f"session_{number}"] = [
            {"speaker": speaker, "dia_id": f"D{number}:{place}", "text": text}
            for place, (speaker, text) in enumerate(turns, 1)
        ]
    conversation["session_1"][2]["blip_caption"] = "a wall with pots on it"
    qa = [
        {
            "question": question,
            "adversarial_answer" if category == 5 else "answer": answer,
            "evidence": list(evidence),
            "category": category,
        }
        for question, answer, evidence, category in QUESTIONS.values()
    ]
    return {
        "sample_id": "potter",
        "conversation": conversation,
        "qa": qa,
        "session_summary": {"session_1_summary": "Ines has a studio, and Rui a dog."},
        "observation": {"session_1_observation": {"Rui": [["Rui has a greyhound.", "D1:2"]]}},
        "event_summary": {"events_session_1": {"Ines": ["Ines signs a lease."], "date": "4 March, 2025"}},
    }


def loom_sample():
    """The same sample, with the keys that Loom adds."""
    sample = plain_sample()
    extras = {
        "rent": {"type": "fact", "fact": "rent", "quotes": ["My monthly rent is 640 euros."]},
        "lease": {"type": "when", "events": ["lease"]},
        "wait": {"type": "duration", "events": ["lease", "kiln"]},
        "order": {"type": "order", "events": ["lease", "kiln"]},
        "fairs": {"type": "list", "fact": "fairs"},
        "fair-count": {"type": "count", "fact": "fairs"},
    }
    for name, keys in extras.items():
        question(sample, name).update(keys, id=name, source="computed")
    events = [
        ("lease", "Ines signs the studio lease", "2025-03-01"),
        ("kiln", "The kiln arrives", "2025-04-30"),
    ]
    values = [("D1:1", "rent", "640 euros"), ("D2:4", "fairs", "Braga"), ("D3:1", "fairs", "Aveiro")]
    sample["loom"] = {
        "language": "en",
        "events": [
            {"id": key, "title": title, "date": day, "precision": "day"} for key, title, day in events
        ],
        "sessions": [
            {
                "number": number,
                "filler": False,
                "times": [],
                "values": [{"dia_id": at, "fact": key, "value": value, "quote": value, "stance": "asserted"}],
            }
            for number, (at, key, value) in enumerate(values, 1)
        ],
    }
    return sample


def question(sample, name):
    return sample["qa"][INDEX[name]]


def say(sample, session, speaker, text):
    turns = sample["conversation"][f"session_{session}"]
    turns.append({"speaker": speaker, "dia_id": f"D{session}:{len(turns) + 1}", "text": text})
