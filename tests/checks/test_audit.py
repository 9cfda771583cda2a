"""Each kind of fault that the audit can see, planted in an invented sample."""

import json

import pytest

from loom_pipeline.checks.audit import audit, dataset_stats
from loom_pipeline.errors import InputError
from loom_pipeline.formats.locomo_reader import parse_samples
from tests.locomo_samples import INDEX, loom_sample, plain_sample, question, say

either_kind = pytest.mark.parametrize("make", [plain_sample, loom_sample])


def findings(*samples):
    return audit(parse_samples(list(samples))).findings


def flags(sample):
    return [(finding.code, finding.qa_index) for finding in findings(sample)]


def changed(make, name, **keys):
    sample = make()
    question(sample, name).update(keys)
    return sample


@either_kind
def test_a_sound_sample_has_no_findings(make):
    assert findings(make()) == ()


@pytest.mark.parametrize(
    ("evidence", "code"),
    [
        (["D1:2; D1:3"], "evidence-malformed"),
        (["D1:02"], "evidence-malformed"),
        ([12], "evidence-malformed"),
        (["D1:19"], "evidence-unresolved"),
        (["D7:1"], "evidence-unresolved"),
        ([], "evidence-empty"),
    ],
)
def test_bad_pointers_are_errors(evidence, code):
    (finding,) = findings(changed(plain_sample, "dog", evidence=evidence))
    assert (finding.code, finding.severity, finding.qa_index) == (code, "error", INDEX["dog"])


@either_kind
@pytest.mark.parametrize(
    ("name", "keys", "code"),
    [
        ("shelves", {"evidence": ["D1:3"]}, "answer-unsupported"),
        ("shelves", {"answer": "mahogany"}, "answer-unsupported"),
        ("rent", {"answer": "710 euros"}, "answer-unsupported"),
        ("fairs", {"answer": "Braga, Aveiro, Coimbra"}, "answer-unsupported"),
        (
            "dog",
            {"question": 'What did Rui name his greyhound after reading "Moby Dick"?'},
            "answer-unsupported",
        ),
        ("adoption", {"answer": "The Monday before 4 March 2025"}, "answer-date"),
        ("lease", {"answer": "4 March 2025"}, "answer-date"),
        ("lease", {"answer": "2 March 2025"}, "answer-date"),
        ("lease", {"answer": "1 March 2024"}, "answer-date"),
        ("lease", {"answer": "Friday, 1 March 2025"}, "answer-date"),
        ("lease", {"answer": "29 February 2025"}, "answer-date"),
        ("injury", {"question": "What did Ines sprain in April 2025?"}, "answer-date"),
        ("injury", {"question": "What did Ines sprain in April?"}, "answer-date"),
        ("rent", {"question": "What monthly rent did Ines agree to in March 2026?"}, "answer-date"),
        ("wait", {"answer": "12 weeks"}, "answer-date"),
        ("wait", {"answer": "59 days"}, "answer-date"),
        ("order", {"answer": "the kiln's arrival"}, "answer-date"),
        ("rent", {"question": "What is Rui's monthly rent?"}, "speaker-mismatch"),
        ("lease", {"question": "When did Rui sign the studio lease?"}, "speaker-mismatch"),
        ("advice", {"question": "What did Ines recommend to Rui for his wrist?"}, "speaker-mismatch"),
    ],
)
def test_a_wrong_question_or_answer_is_flagged(make, name, keys, code):
    assert flags(changed(make, name, **keys)) == [(code, INDEX[name])]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("lease", {"answer": "March 2025"}),
        ("lease", {"answer": "Saturday, March 1st, 2025"}),
        ("lease", {"answer": "the week of 24 February 2025"}),
        ("lease", {"answer": "a few days before 4 March 2025"}),
        ("wait", {"answer": "two months"}),
        ("wait", {"answer": "8 weeks"}),
        ("injury", {"question": "What did Ines sprain in March?"}),
        ("rent", {"answer": "€640"}),
        ("rent", {"question": "What was Ines's monthly rent on 20 April 2025?", "category": 2}),
        ("advice", {"question": "What was Ines told to put on her wrist?"}),
        ("dog", {"question": "Which greyhound do Ines and Rui talk about?"}),
        ("dog", {"question": "Would Rui enjoy a dog show?", "answer": "Likely yes", "category": 3}),
        ("deposit", {"answer": "Not mentioned in the conversation"}),
    ],
)
def test_other_right_wordings_pass(name, keys):
    assert flags(changed(plain_sample, name, **keys)) == []


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("rent", {"quotes": ["My rent is 640 euros."]}),
        ("rent", {"superseded": ["640 euros"]}),
        ("rent", {"answer": "640 dollars"}),
        ("fairs", {"answer": "Braga"}),
        ("fair-count", {"answer": "3"}),
        ("fair-count", {"answer": "1"}),
        ("lease", {"answer": "March 2025"}),
        ("wait", {"answer": "160 days"}),
    ],
)
def test_looms_own_keys_make_a_fault_certain(name, keys):
    (finding,) = findings(changed(loom_sample, name, **keys))
    assert (finding.severity, finding.qa_index) == ("error", INDEX[name])


def test_a_reviewers_correction_is_never_an_error():
    (finding,) = findings(changed(loom_sample, "wait", answer="61 days", review="corrected"))
    assert finding.severity == "warning"


def test_a_computed_answer_is_checked_against_the_text_too():
    sample = loom_sample()
    turn = sample["conversation"]["session_1"][0]
    turn["text"] = turn["text"].replace("three days ago", "five days ago")
    assert flags(sample) == [("answer-date", INDEX["lease"]), ("answer-date", INDEX["wait"])]


def test_filler_that_states_a_value():
    sample = loom_sample()
    sample["loom"]["sessions"][0]["filler"] = True
    assert [(finding.code, finding.dia_id) for finding in findings(sample)] == [
        ("answer-unsupported", "D1:1")
    ]


@either_kind
@pytest.mark.parametrize(
    ("speaker", "text", "answered"),
    [
        ("Ines", "The deposit on my studio was 1,200 euros.", "deposit"),
        ("Ines", "I got a greyhound too, and named him Fig.", "other-dog"),
        ("Ines", "The deposit on my studio went out on 3 March.", None),
        ("Ines", "I borrowed a greyhound for the afternoon walk.", None),
        ("Ines", "I never paid a deposit on the studio.", None),
        ("Ines", "Should I ask for the studio deposit back?", None),
        ("Ines", "Your greyhound Biscuit is a darling.", None),
        ("Rui", "The deposit on my studio was 900 euros.", None),
    ],
)
def test_an_unanswerable_question_answered_in_another_session(make, speaker, text, answered):
    sample = make()
    say(sample, 3, speaker, text)
    assert flags(sample) == ([("adversarial-answerable", INDEX[answered])] if answered else [])


def test_the_same_question_as_answerable_and_not():
    found = findings(changed(plain_sample, "deposit", question="what is  Ines’s monthly rent"))
    assert [(finding.code, finding.severity) for finding in found] == [
        ("question-duplicate", "error"),
        ("adversarial-answerable", "warning"),
    ]
    assert "question 0, once as answerable" in found[0].message


def test_a_decoy_in_answer_is_noted_unless_loom_was_asked_for_it():
    plain, official = plain_sample(), loom_sample()
    for entry in plain["qa"] + official["qa"]:
        entry.setdefault("answer", entry.get("adversarial_answer"))
    assert flags(plain) == [("structure", INDEX["deposit"])]
    assert flags(official) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Today is Monday, so the shop is shut.", "dialogue-date"),
        ("See you on 31 June.", "dialogue-date"),
        (
            "Congratulations! I adopted a greyhound last Tuesday, and I named her Biscuit.",
            "dialogue-repetition",
        ),
        ("so very good and " * 12, "dialogue-repetition"),
    ],
)
def test_faults_in_the_dialogue(text, code):
    sample = plain_sample()
    say(sample, 3, "Rui", text)
    assert [(finding.code, finding.dia_id) for finding in findings(sample)] == [(code, "D3:3")]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda s: s["conversation"].update(topic="pots"), "extra key 'topic'"),
        (lambda s: say(s, 3, "Ana", "Hello."), "“Ana” is neither"),
        (lambda s: s["conversation"].pop("session_2"), "`session_3` follows `session_1`"),
        (lambda s: s["conversation"].pop("session_2_date_time"), "`session_2_date_time` is missing"),
        (lambda s: s["conversation"].update(session_3_date_time="1:00 pm on 1 May, 2024"), "dated before"),
        (lambda s: s["conversation"]["session_3"][1].update(dia_id="D3:1"), "Two turns have the id D3:1"),
        (lambda s: s["conversation"]["session_3"][1].update(dia_id="D4:2"), "not D3:2"),
        (lambda s: question(s, "rent").pop("answer"), "no `answer`"),
        (lambda s: question(s, "deposit").pop("adversarial_answer"), "no `adversarial_answer`"),
        (lambda s: question(s, "rent").update(category=6), "from 1 to 5"),
        (lambda s: question(s, "rent").update(evidence="D1:1"), "must be a list"),
    ],
)
def test_structure_errors(spoil, told):
    sample = plain_sample()
    spoil(sample)
    assert any(
        f.code == "structure" and f.severity == "error" and told in f.message for f in findings(sample)
    )


def test_two_samples_with_one_id():
    (finding,) = findings(plain_sample(), plain_sample())
    assert (finding.code, finding.severity) == ("structure", "error")


def test_a_wrong_type_anywhere_is_reported_and_never_crashes():
    sample = loom_sample()
    sample["qa"] = [question(sample, name) for name in ("rent", "wait", "fairs", "deposit")]
    for parent, key, path in places(sample):
        original = parent[key]
        for wrong in (None, -1.5, "\ud800\x00{", [[]], {"\ud800": {}}):
            parent[key] = wrong
            try:
                report = audit(parse_samples([sample]))
            except InputError:
                continue
            json.dumps(report.to_json(), ensure_ascii=False, allow_nan=False).encode()
            is_required = path[0] in ("conversation", "qa") and len(path) < 3
            if is_required and wrong is None:
                assert any(finding.code == "structure" for finding in report.findings), path
        parent[key] = original


def places(node, path=()):
    """Every place in a JSON value; of a list of turns, only the first."""
    keys = list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys if path == ("qa",) or isinstance(node, dict) else keys[:1]:
        yield node, key, (*path, key)
        yield from places(node[key], (*path, key))


@pytest.mark.parametrize("time", ["1:00 pm on 1 January, 0001", "1:00 pm on 31 December, 9999"])
def test_dates_at_the_ends_of_the_calendar(time):
    sample = loom_sample()
    sample["conversation"]["session_1_date_time"] = time
    assert audit(parse_samples(sample)).stats["days"] > 700_000


def test_chinese():
    turns = [("林梅", "我三天前签了书店的租约。我的月租是6400元。"), ("阿杰", "恭喜！我养了一只猫，叫年糕。")]
    asked = [
        ("林梅是什么时候签的租约？", "2025年3月1日", "D1:1", 2),
        ("林梅哪天签了书店的租约？", "2025年3月4日", "D1:1", 2),
        ("林梅的月租是多少？", "7100元", "D1:1", 4),
        ("林梅的猫叫什么？", "年糕", "D1:2", 4),
        ("阿杰的猫叫什么？", "年糕", "D1:2", 4),
    ]
    conversation = {
        "speaker_a": "林梅",
        "speaker_b": "阿杰",
        "session_1_date_time": "10:05 am on 4 March, 2025",
        "session_1": [{"speaker": s, "dia_id": f"D1:{n}", "text": t} for n, (s, t) in enumerate(turns, 1)],
    }
    qa = [{"question": q, "answer": a, "evidence": [at], "category": c} for q, a, at, c in asked]
    assert flags({"sample_id": "书店", "conversation": conversation, "qa": qa}) == [
        ("answer-date", 1),
        ("answer-unsupported", 2),
        ("speaker-mismatch", 3),
    ]


def test_stats():
    stats = dataset_stats(parse_samples(plain_sample()))
    assert (stats["sessions"], stats["turns"], stats["questions"], stats["days"]) == (3, 11, 13, 59)
    assert stats["categories"] == {"1": 2, "2": 4, "3": 0, "4": 5, "5": 2}
    assert stats["evidence_turn_share"] == round(7 / 11, 4)
    assert stats["evidence_distance"] == {
        "questions": 4,
        "median_turns": 5,
        "median_sessions": 1.5,
        "by_sessions": {"0": 0, "1": 2, "2-4": 2, "5-9": 0, "10-19": 0, "20+": 0},
    }
