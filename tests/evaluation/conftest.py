import json

import pytest

from loom_pipeline import Model
from tests.evaluation.broken_systems import long_sample

TURNS = {
    "10:00 am on 3 January, 2024": [
        "I take 20 mg of zolvex now.",
        "Noted.",
        "I adopted a ferret called Pim.",
    ],
    "9:30 pm on 20 June, 2024": [
        "The zolvex went up to 40 mg.",
        "Noted.",
        "I joined the Harbour choir today.",
    ],
}
QUESTIONS = [
    (
        "update",
        1,
        "How much zolvex does Edda take now?",
        "40 mg",
        ["D1:1", "D2:1"],
        {"superseded": ["20 mg"]},
    ),
    ("when", 2, "When did Edda join the choir?", "20 June 2024", ["D2:3"], {}),
    ("fact", 4, "What is Edda's ferret called?", "Pim", ["D1:3"], {}),
    ("unknown", 5, "What is Edda's cat called?", None, ["D1:3"], {"adversarial_answer": "Pim"}),
]


def as_model(server):
    return Model(provider="compatible", base_url=server.url, model="stand-in")


@pytest.fixture
def sample():
    conversation = {"speaker_a": "Edda", "speaker_b": "Assistant"}
    for number, (when, texts) in enumerate(TURNS.items(), start=1):
        conversation[f"session_{number}_date_time"] = when
        conversation[f"session_{number}"] = [
            {"speaker": "Assistant" if place == 2 else "Edda", "dia_id": f"D{number}:{place}", "text": text}
            for place, text in enumerate(texts, start=1)
        ]
    qa = [
        {"type": kind, "source": "computed", "category": category, "question": question, "evidence": evidence}
        | ({"answer": answer} if answer else {})
        | more
        for kind, category, question, answer, evidence, more in QUESTIONS
    ]
    return {
        "sample_id": "edda",
        "conversation": conversation,
        "qa": qa,
        "observation": {"session_1_observation": {"Edda": [["Edda has a ferret.", "D1:3"]]}},
        "session_summary": {"session_1_summary": "Edda adopts a ferret.", "session_2_summary": "Edda sings."},
        "event_summary": {"events_session_1": {"Edda": ["Edda adopts a ferret."], "date": "3 January, 2024"}},
    }


@pytest.fixture
def dataset(loom, sample):
    path = loom.folder / "data.json"
    path.write_text(json.dumps([sample]))
    return path


@pytest.fixture
def long_dataset(tmp_path):
    path = tmp_path / "long.json"
    path.write_text(json.dumps([long_sample()]))
    return path
