import json
from datetime import date, datetime

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.formats.loading import load_dataset
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.timestamps import read_time
from loom_pipeline.formats.turn_ids import read_ids
from tests.locomo_samples import INDEX, loom_sample, plain_sample, question, say


def test_reads_every_part_of_a_sample():
    (sample,) = parse_samples([loom_sample()])
    first = sample.sessions[0]
    assert (sample.sample_id, sample.speaker_a, sample.speaker_b) == ("potter", "Ines", "Rui")
    assert first.start == datetime(2025, 3, 4, 10, 5)
    assert first.turns[2].caption == "a wall with pots on it"
    assert first.summary == "Ines has a studio, and Rui a dog."
    assert [(seen.speaker, seen.evidence) for seen in first.observations] == [("Rui", ("D1:2",))]
    assert first.events == {"Ines": ("Ines signs a lease.",)}
    assert sample.questions[INDEX["fair-count"]].answer == "2"
    assert sample.questions[INDEX["wait"]].events == ("lease", "kiln")
    assert sample.loom.events[1].date == date(2025, 4, 30)
    assert [turn.position for turn in sample.evidence_turns(sample.questions[INDEX["wait"]])] == [0, 9]
    assert sample.departures == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("layout", ["[{0},{0}]", "{0}\r\n\r\n{0}\r\n"])
def test_reads_files_as_people_save_them(tmp_path, encoding, layout):
    sample = plain_sample()
    say(sample, 3, "Ines", "Até já! 再见\u2028🙂")
    path = tmp_path / "data.json"
    path.write_bytes(layout.format(json.dumps(sample, ensure_ascii=False)).encode(encoding))
    assert list(load_dataset(path).samples) == parse_samples([sample, sample])


def test_takes_a_lone_sample_with_loose_values():
    raw = plain_sample()
    raw["conversation"]["session_9_date_time"] = "1:00 pm on 9 May, 2025"
    question(raw, "rent").update(category="4", evidence=["D1:01; d2:2"], answer=640.0)
    say(raw, 3, "Ines", "half a pair \ud83d")
    (sample,) = parse_samples(raw)
    rent = sample.questions[0]
    assert (rent.category, rent.answer, rent.evidence) == (4, "640", ("D1:1", "D2:2"))
    assert rent.raw_evidence == ("D1:01; d2:2",)
    assert sample.turns[-1].text == "half a pair \ufffd"
    assert [session.number for session in sample.sessions] == [1, 2, 3]
    assert [fault.severity for fault in sample.departures] == ["warning"]


def test_nan_is_a_missing_value(tmp_path):
    raw = plain_sample()
    question(raw, "deposit")["answer"] = float("nan")
    path = tmp_path / "data.json"
    path.write_text(json.dumps(raw))
    assert list(load_dataset(path).samples) == parse_samples(plain_sample())


def test_a_broken_question_does_not_shift_the_others():
    raw = plain_sample()
    raw["qa"][0] = None
    (sample,) = parse_samples(raw)
    assert sample.questions[0].index == 1


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("12:04 am on 8 May, 2023", datetime(2023, 5, 8, 0, 4)),
        ("12:04 PM on 08 May, 2023", datetime(2023, 5, 8, 12, 4)),
        ("Sept 8th, 2023 1:04 p.m.", datetime(2023, 9, 8, 13, 4)),
        ("2023-05-08T13:04:00+02:00", datetime(2023, 5, 8, 13, 4)),
        ("2023/05/30 (Tue) 23:17", datetime(2023, 5, 30, 23, 17)),
        ("1:04 pm on 30 February, 2023", None),
        ("05/08/2023", None),
    ],
)
def test_session_times(text, meant):
    assert read_time(text) == meant


def test_turn_ids_are_made_out_where_they_can_be():
    assert read_ids("D:11:26, (d3:02) Ｄ４：５ D") == ["D11:26", "D3:2", "D4:5"]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "is empty"),
        (b"[]", "holds no samples"),
        (b'"hello"', "sample [0] is text"),
        (b'[\n{"qa": }]', "line 2, column 8"),
        (b"```json\n[]", "Markdown fence"),
        (b'[{"qa": [],\n}]', "no comma before"),
        (b'["caf\xe9"]', "Save the file as UTF-8"),
        (b'{"data": []}', "has no `conversation` or `qa` (its keys: 'data')"),
        (b'[{"haystack_sessions": []}, {}]', "entry [1] has no `haystack_sessions`"),
        (b'[{"sample_id": "a", "conversation": {}, "qa": []}, 7]', "sample [1] is a number"),
        (b'[{"sample_id": "a", "conversation": [], "qa": []}]', "a list as its `conversation`"),
        (b'[{"qa": [], "qa": []}]', "'qa' twice"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_says_where_a_file_departs(tmp_path, content, told):
    path = tmp_path / "data.json"
    path.write_bytes(content)
    with pytest.raises(InputError) as caught:
        load_dataset(path)
    assert told in str(caught.value)
    assert str(path) in str(caught.value)


def test_a_folder_or_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        load_dataset(tmp_path)
    with pytest.raises(InputError, match="Cannot read"):
        load_dataset(tmp_path / "absent.json")
