"""LoCoMo's relatives, LongMemEval and BEAM, each read into the one record."""

import hashlib
import json
import tracemalloc
from datetime import datetime

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.errors import InputError
from loom_pipeline.formats import json_file, longmemeval_reader
from loom_pipeline.formats.json_file import JsonStream
from loom_pipeline.formats.loading import load_dataset
from loom_pipeline.formats.timestamps import read_time
from loom_pipeline.formats.turn_ids import TurnIds
from tests.locomo_samples import INDEX, plain_sample, question


@pytest.fixture
def load(tmp_path):
    def saved_and_loaded(data):
        (tmp_path / "data.json").write_text(json.dumps(data), encoding="utf-8")
        return load_dataset(tmp_path / "data.json")

    return saved_and_loaded


def errors(dataset):
    return [finding.message for finding in audit(dataset.samples).findings if finding.severity == "error"]


def turns_of(sample):
    return [turn for turns in sample["conversation"].values() if isinstance(turns, list) for turn in turns]


def test_a_flat_sample_is_the_same_as_a_nested_one(load):
    raw = plain_sample()
    parts = ("conversation", "session_summary", "observation", "event_summary")
    flat = {key: value for part in parts for key, value in raw[part].items()} | {"qa": raw["qa"]}
    (nested,), (first, second) = load({"data": [raw]}).samples, load([flat, flat]).samples
    assert (first.sessions, first.questions) == (nested.sessions, nested.questions)
    assert (first.sample_id, second.sample_id) == ("sample-0", "sample-1")


def test_realtalks_layout(load):
    def turn(speaker, dia_id, time):
        return {"speaker": speaker, "dia_id": dia_id, "clean_text": "Hello there", "date_time": time}

    dataset = load(
        {
            "name": {"speaker_1": "Noor", "speaker_2": "teo"},
            "session_1": [
                turn("teo", "D1:1", "29.12.2023, 23:58:04"),
                turn("Noor", "D1:2", "30.12.2023, 08:00:00"),
            ],
            "session_2": [turn("Noor", "D2:1", "02.01.2024, 10:00:00")],
            "session_2_date_time": "02.01.2024, 10:00:00",
            "events_session_1": {"agent_a": [{"sub-event": "Noor says hello.", "date": "30.12.2023"}]},
            "qa": [],
        }
    )
    (sample,) = dataset.samples
    assert [session.start for session in sample.sessions] == [
        datetime(2023, 12, 29, 23, 58),
        datetime(2024, 1, 2, 10),
    ]
    assert (sample.turns[1].text, sample.time_of(sample.turns[1])) == (
        "Hello there",
        datetime(2023, 12, 30, 8),
    )
    assert (sample.speaker_a, sample.sessions[0].events) == ("Noor", {"Noor": ("Noor says hello.",)})
    assert errors(dataset) == []


@pytest.mark.parametrize(
    "text",
    [
        *("24.03.2025, 14:00:05", "3/24/2025 2pm", "24-Mar-2025 14:00", "March-24-2025 2 p.m."),
        *(
            "2025年3月24日 下午2:00",
            "Monday the 24th of March 2025, 14:00",
            "1742824800000",
            "2025.03.24 14:00",
        ),
    ],
)
def test_times_with_one_reading(text):
    assert read_time(text) == datetime(2025, 3, 24, 14)


def test_a_date_with_two_readings_is_not_guessed(load):
    raw = plain_sample()
    raw["conversation"]["session_1_date_time"] = "04/03/2025"
    assert errors(load(raw))[0].startswith("`session_1_date_time` is '04/03/2025', which may have its day or")


@pytest.mark.parametrize("spell", ["m{}".format, int, "turn-{}".format])
def test_own_turn_ids(load, spell):
    raw = plain_sample()
    own = {turn["dia_id"]: spell(number) for number, turn in enumerate(turns_of(raw))}
    for turn in turns_of(raw):
        turn["dia_id"] = own[turn["dia_id"]]
    for entry in raw["qa"]:
        entry["evidence"] = [own[dia_id] for dia_id in entry["evidence"]]
    del raw["observation"]
    dataset = load(raw)
    (sample,) = dataset.samples
    assert [turn.position for turn in sample.evidence_turns(sample.questions[INDEX["wait"]])] == [0, 9]
    assert [finding.severity for finding in audit(dataset.samples).findings] == ["warning"]
    assert dataset.notices == ()


@pytest.mark.parametrize(
    ("entry", "meant"),
    [
        *((text, "D1:1 D1:2 D1:3") for text in ("D1:1-D1:3", "D1:1–3", "d1:1 to d1:3", "[D1:1..D1:3]")),
        ("D1:3-D2:1", "D1:3 D2:1"),
        ("D1:1-D1:2; D2:1", "D1:1 D1:2 D2:1"),
        ("D1:2-D1:999999999", "D1:2 D1:3 D1:999999999"),
        ("D1-3", "D1:3"),
    ],
)
def test_evidence_ranges(entry, meant):
    assert TurnIds(["D1:1", "D1:2", "D1:3", "D2:1"]).cited(entry).ids == meant.split()


def test_a_range_of_own_ids():
    assert TurnIds(["m-1", "m-2", "m-3"]).cited("m-1 - m-3").ids == ["m-1", "m-2", "m-3"]


def test_a_speaker_spelled_loosely_keeps_their_role(load):
    raw = plain_sample()
    turns_of(raw)[0]["speaker"] = " ines "
    dataset = load(raw)
    assert (dataset.samples[0].role_of(dataset.samples[0].turns[0]), errors(dataset)) == ("user", [])


def test_several_right_answers(load):
    raw = plain_sample()
    question(raw, "shelves")["answer"] = ["a hardwood", "chestnut"]
    dataset = load(raw)
    assert dataset.samples[0].questions[INDEX["shelves"]].answers == ("a hardwood", "chestnut")
    assert [finding.code for finding in audit(dataset.samples).findings] == ["structure"]
    assert dataset.notices == ()
    question(raw, "fairs")["answer"] = ["Braga", "Aveiro"]
    assert "If they are parts of one answer" in load(raw).notices[0]


def test_the_original_looms_events_and_categories(load):
    raw = plain_sample()
    raw["event_summary"] = {
        "events_session_1": [{"speaker": "Ines", "events": [{"id": "a", "title": "A lease"}]}]
    }
    raw["qa"] = [question(raw, "rent") | {"category": 1}, question(raw, "deposit")]
    dataset = load(raw)
    assert dataset.samples[0].sessions[0].events == {"Ines": ("A lease",)}
    assert [each.category for each in dataset.samples[0].questions] == [4, 5]
    assert "1 single-hop" in dataset.notices[0]
    assert errors(dataset) == []


@pytest.mark.parametrize(
    "text",
    [
        "Ich habe gestern einen Mietvertrag unterschrieben, und die Miete ist nicht so hoch.",
        "Ayer firmé el contrato del taller y me parece que el alquiler no es muy caro.",
        "Вчера я подписала договор аренды.",
        "昨日アトリエの契約をしました。家賃は高くないです。",
    ],
)
def test_a_language_without_rules_gets_a_notice_and_no_judgement(load, text):
    raw = plain_sample()
    for number, turn in enumerate(turns_of(raw)):
        turn["text"] = f"{text} {number}"
    dataset = load(raw)
    assert "neither English nor" in dataset.notices[0]
    assert audit(dataset.samples).findings == ()


def test_evidence_that_names_no_turn_gets_a_notice(load):
    raw = plain_sample()
    question(raw, "rent")["evidence"] = ["m1"]
    assert "evidence of 1 of 13 questions names no turn" in load(raw).notices[0]


def entry(question_id, *sessions, **fields):
    return {
        "question_id": question_id,
        "question_type": "single-session-user",
        "question": f"What is my {question_id}?",
        "answer": "teal",
        "question_date": "2025/03/09 (Sun) 10:00",
        "haystack_session_ids": [f"s{day}" for day, _ in sessions],
        "haystack_dates": [f"2025/03/{day:02} (Tue) 14:10" for day, _ in sessions],
        "haystack_sessions": [
            [
                {"role": "user", "content": text, "has_answer": question_id in text},
                {"role": "assistant", "content": "Noted."},
            ]
            for _, text in sessions
        ],
    } | fields


def test_longmemeval(load):
    history = ((4, "My bike is teal."), (2, "My kayak is teal."))
    dataset = load(
        [
            entry("bike", *history),
            entry("kayak", *history, question_type="knowledge-update"),
            entry("car_abs", *history, answer="You did not mention a car."),
            entry("van", (1, "Teal it is."), answer_session_ids=["s1"]),
        ]
    )
    shared, own = dataset.samples
    assert [(each.id, each.category, each.answer, each.evidence) for each in shared.questions] == [
        ("bike", 4, "teal", ("D2:1",)),
        ("kayak", 1, "teal", ("D1:1",)),
        ("car_abs", 5, None, ()),
    ]
    assert (own.sample_id, own.questions[0].evidence) == ("van", ("D1:1", "D1:2"))
    assert shared.asked_at(shared.questions[0]) == datetime(2025, 3, 9, 10)
    assert (dataset.layout, dataset.notices, audit(dataset.samples).findings) == ("longmemeval", (), ())


def test_a_question_dated_before_the_last_session(load):
    (finding,) = audit(load([entry("bike", (12, "My bike is teal."))]).samples).findings
    assert "before the last session" in finding.message


def test_longmemeval_keeps_a_repeated_history_once(tmp_path, monkeypatch):
    monkeypatch.setattr(json_file, "_CHUNK_BYTES", 50_000)
    path = tmp_path / "data.json"
    path.write_text(json.dumps([entry(f"q{n}", (1, "It is teal. " * 4_000)) for n in range(200)]))
    load_dataset(path)
    tracemalloc.start()
    dataset = load_dataset(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 5
    assert dataset.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


def test_beam_with_its_questions_as_text(load):
    chat = [[{"role": "user", "content": "My bike is teal.", "id": 0, "time_anchor": "March-15-2024"}]]
    probes = {
        "abstention": [{"question": "And my car?", "ideal_response": "Never said."}],
        "knowledge_update": [{"question": "My bike?", "answer": "teal", "source_chat_ids": {"updated": [0]}}],
    }
    dataset = load([{"conversation_id": 7, "chat": chat, "probing_questions": repr(probes)}])
    (sample,) = dataset.samples
    assert (sample.sample_id, sample.sessions[0].start) == ("7", datetime(2024, 3, 15))
    assert [(each.category, each.evidence) for each in sample.questions] == [(5, ()), (1, ("D1:1",))]
    assert errors(dataset) == []


def test_a_file_past_the_limit_is_refused_before_it_is_read(tmp_path):
    path = tmp_path / "data.json"
    with path.open("w") as file:
        file.write(f"[{json.dumps(plain_sample())},")
        file.truncate(301_000_000)
    with pytest.raises(InputError, match=r"has 301 MB, and Loom's limit .* is 300 MB"):
        load_dataset(path)


def test_too_many_different_histories_are_refused(load, monkeypatch):
    monkeypatch.setattr(longmemeval_reader, "MAX_TURNS", 5)
    assert load([entry(f"q{n}", (1, "Same.")) for n in range(3)]).samples
    with pytest.raises(InputError, match="Split its entries"):
        load([entry(f"q{n}", (1, f"Other {n}.")) for n in range(3)])


@pytest.mark.parametrize("chunk", [4, 5, 7, 64])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_stream_reads_the_same_wherever_it_is_cut(tmp_path, monkeypatch, chunk, encoding):
    monkeypatch.setattr(json_file, "_CHUNK_BYTES", chunk)
    values = [1234.5e3, "再见 🙂" * 30, {"a": [True, None, -1]}, [], 7]
    path = tmp_path / "data.json"
    path.write_text(json.dumps(values, ensure_ascii=False, indent=1), encoding=encoding)
    assert list(JsonStream(path)) == values
    path.write_text("[" + '"padding",\n' * 40 + '"long", ' * 20 + '{"a": oops}]', encoding=encoding)
    with pytest.raises(InputError, match="line 41, column 167"):
        list(JsonStream(path))
