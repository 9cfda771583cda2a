"""LoCoMo, LongMemEval and the tables, read as their consumers read them."""

import json
import re
from datetime import datetime

from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.locomo import build_sample, dump_samples
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.longmemeval import estimated_bytes, stream_entries
from loom_pipeline.formats.tables import build_tables
from loom_pipeline.story.bible import Person, Unknown
from loom_pipeline.story.session import AgentTrace
from tests.formats.corpora import HOSTILE, QUESTIONS, corpus, question, session, usual_sessions


def exported(story=None, questions=QUESTIONS, official=False):
    return json.loads(dump_samples([build_sample(story or corpus(), questions, official)]).encode())[0]


def longmemeval(*samples):
    return json.loads("".join(stream_entries(samples)))


def test_conversation_holds_only_what_the_harnesses_expect():
    conversation = exported()["conversation"]
    sessions = [f"session_{number}{suffix}" for number in (1, 2, 3) for suffix in ("_date_time", "")]
    assert list(conversation) == ["speaker_a", "speaker_b", *sessions]
    assert [conversation[key] for key in sessions[::2]] == [
        "8:04 pm on 31 March, 2025",
        "12:30 pm on 2 April, 2025",
        "9:00 am on 8 May, 2025",
    ]
    assert conversation["session_1"] == [
        {
            "speaker": "Ines Duarte",
            "dia_id": "D1:1",
            "text": "The rent is 640 euros.",
            "blip_caption": "a tiled oven",
            "img_url": ["https://photos.invalid/1-1.jpg"],
        },
        {"speaker": "Assistant", "dia_id": "D1:2", "text": "Try Olaria Sul."},
    ]


def test_summaries_and_observations():
    sample = exported()
    assert sample["session_summary"]["session_2_summary"] == "Summary 2."
    assert sample["event_summary"]["events_session_3"] == {
        "Ines Duarte": ["The rent rises"],
        "Assistant": [],
        "date": "8 May, 2025",
    }
    assert sample["observation"]["session_3_observation"]["Ines Duarte"] == [["Observed 3", "D3:1"]]


def test_categories_and_decoys():
    qa = exported()["qa"]
    assert [entry["category"] for entry in qa] == [4, 4, 4, 1, 1, 2, 5, 5]
    assert ["answer" in entry for entry in qa] == [True] * 6 + [False] * 2
    official = exported(official=True)["qa"][6]
    assert official["answer"] == official["adversarial_answer"] == "640 euros"
    assert (official["question"] + " (a) {}").format("x") == "What (deposit) did Ines pay? (a) x"


def test_loom_reads_what_it_writes():
    [sample] = parse_samples([exported()])
    assert not sample.departures
    assert [event.session for event in sample.loom.events] == [1, 3]


def test_the_loom_key_says_who_wrote_it_and_what_is_missing():
    draft = exported(corpus(usual_sessions()[:1]), [])["loom"]
    assert "No model wrote" in draft["authorship"]
    assert (draft["partial"], [event["session"] for event in draft["events"]]) == (True, [1, None])
    written = exported(corpus(provider="openai", model="gpt-x"))["loom"]
    assert "gpt-x wrote" in written["authorship"]
    assert not written["partial"]


def test_hostile_text_and_agent_traces_survive():
    reply = {"text": "好", "agent": AgentTrace(reasoning="Hm", tool_calls=[{"name": "search"}])}
    story = corpus([session(1, "2025-03-31T10:00:00-04:00", ["lease"], [HOSTILE, reply])])
    sample = exported(story, QUESTIONS[:1])
    user, agent = sample["conversation"]["session_1"]
    assert user["text"] == HOSTILE
    assert agent["agent_trace"] == {"reasoning": "Hm", "tool_calls": [{"name": "search"}]}
    assert longmemeval(sample)[0]["haystack_sessions"][0][0]["content"] == HOSTILE
    rows = build_tables([sample])["tables/turns.jsonl"].splitlines()
    assert [json.loads(row)["text"] for row in rows] == [HOSTILE, "好"]


def test_json_is_always_valid_utf8():
    assert dump_json({"a\ud800": ["\udc00", float("nan")]}) == '{"a\ufffd":["\ufffd",null]}'


def test_longmemeval_types_and_answers():
    entries = longmemeval(exported(official=True))
    assert [entry["question_type"] for entry in entries[:6]] == [
        "single-session-user",
        "single-session-assistant",
        "single-session-preference",
        "knowledge-update",
        "multi-session",
        "temporal-reasoning",
    ]
    assert re.fullmatch("The response should .*640 euros.*", entries[2]["answer"])
    assert "never mention the deposit on the studio" in entries[6]["answer"]
    assert not [entry for entry in entries[6:] if "640" in entry["answer"]]


def test_longmemeval_answers_in_the_storys_language():
    story = corpus(language="zh", unknowns=[Unknown(key="deposit", about="茶馆的押金")])
    questions = [question("preference", "D1:1", answer="竹叶青"), *QUESTIONS[6:], question("unknown", "D1:1")]
    answers = [entry["answer"] for entry in longmemeval(exported(story, questions))]
    assert "竹叶青" in answers[0]
    assert answers[1] == "提供的信息不足。对话中从未提到茶馆的押金。"
    assert not re.search("[a-z]", "".join(answers))


def test_longmemeval_marks_gold_and_abstention_whatever_the_names():
    questions = [*QUESTIONS, question("fact", "D3:1", id="answer_absent")]
    entries = longmemeval(*(exported(corpus(name=name), questions) for name in ("answer_abs", "other")))
    assert len({entry["question_id"] for entry in entries}) == 18
    for entry, asked in zip(entries, questions * 2, strict=True):
        assert ("_abs" in entry["question_id"]) == (asked.answer is None)
        ids, sessions = entry["haystack_session_ids"], entry["haystack_sessions"]
        gold = [number for number, session_id in enumerate(ids, 1) if "answer" in session_id]
        assert [ids[number - 1] for number in gold] == entry["answer_session_ids"]
        marked = [
            f"D{n}:{t}" for n in gold for t, turn in enumerate(sessions[n - 1], 1) if turn["has_answer"]
        ]
        assert marked == (list(asked.evidence) if asked.answer else [])
        assert entry["haystack_dates"][0] == "2025/03/31 (Mon) 20:04"
        dates = [*entry["haystack_dates"], entry["question_date"]]
        times = [datetime.strptime(re.sub(r"\(...\) ", "", text), "%Y/%m/%d %H:%M") for text in dates]
        assert times == sorted(set(times))


def test_longmemeval_names_two_people_and_shows_photos():
    [entry] = longmemeval(exported(corpus(partner=Person(name="Rui")), QUESTIONS[:1]))
    assert [(turn["role"], turn["content"]) for turn in entry["haystack_sessions"][0]] == [
        ("user", "Ines Duarte: The rent is 640 euros. [Photo: a tiled oven]"),
        ("assistant", "Rui: Try Olaria Sul."),
    ]


def test_longmemeval_size_is_known_beforehand():
    samples = [exported(), exported(questions=[])]
    assert 0.8 < estimated_bytes(samples) / len("".join(stream_entries(samples)).encode()) < 1.2
    assert longmemeval(samples[1]) == []


def test_every_table_column_has_one_type_and_no_gaps():
    partial = corpus(usual_sessions()[:1], name="b", provider="openai", model="gpt-x")
    tables = build_tables([exported(official=True), exported(partial, [])])
    rows = {path: [json.loads(line) for line in text.splitlines()] for path, text in tables.items()}
    assert [len(table) for table in rows.values()] == [8, 8, 4, 3]
    for table in rows.values():
        assert len({tuple((key, type(value)) for key, value in row.items()) for row in table}) == 1
        assert not [value for row in table for value in row.values() if value is None or value == []]
    assert rows["tables/questions.jsonl"][6]["answer"] == ""
    assert "tables/questions.jsonl" not in build_tables([exported(questions=[])])
