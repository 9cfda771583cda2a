"""The memory tree, read as the Previously kernel reads it."""

import json
import re
from datetime import datetime, timedelta

import pytest
import yaml

from loom_pipeline.formats.previously import build_tree, dump_manifest, persona_entry
from loom_pipeline.story.bible import Person
from loom_pipeline.story.session import AgentTrace, Observation
from tests.formats.corpora import HOSTILE, corpus, session, usual_sessions

FIRST = "episodic/slices/2025/04/01/0004"
START = "2025-03-31T20:04:00-04:00"
STAMP = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z"
DIRECTION = "evolution/direction.md"


def read_matter(text):
    head, body = text.removeprefix("---\n").split("\n---\n", 1)
    return yaml.safe_load(head), body


def read_core(text):
    matter, body = read_matter(text)
    turn = rf"## Turn ([\w-]{{6}}) — ({STAMP}) \((user|agent)\)\n(.*?)(?=## Turn |\Z)"
    return matter, [(label, at, role, said.strip()) for label, at, role, said in re.findall(turn, body, re.S)]


def read_card(text):
    parts = re.split(r"^## (.*)\n", text, flags=re.M)
    return {title: body.strip().split("\n") for title, body in zip(parts[1::2], parts[2::2], strict=True)}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def daily_sessions(count, **marks):
    first = datetime.fromisoformat(START)
    return [session(n + 1, (first + timedelta(n)).isoformat(), ["lease"], **marks) for n in range(count)]


def trait(text, *refs, section="Patterns & loops"):
    return {"section": section, "text": text, "refs": refs}


def test_a_slice_is_named_by_its_utc_minute_and_quotes_every_string():
    matter, turns = read_core(build_tree(corpus()).files[f"{FIRST}/timeline/core.md"])
    assert matter == {
        "slice_id": "2025-04-01-0004",
        "focus": "Focus 1",
        "status": "closed",
        "start": "2025-04-01T00:04:00.000Z",
        "end": "2025-04-01T00:04:20.000Z",
        "timezone": "America/New_York",
        "summary": "Summary 1.",
        "open_loops": [],
        "decisions": [],
        "tags": ["kiln"],
        "related_slices": [],
        "loops": [],
        "emotional_tone": "neutral",
        "closed_by": "user_explicit",
    }
    assert [turn[1:] for turn in turns] == [
        (matter["start"], "user", "The rent is 640 euros.\n\n[Photo: a tiled oven]"),
        (matter["end"], "agent", "Try Olaria Sul."),
    ]


def test_a_message_and_its_reply_share_a_label_when_the_partner_opens():
    story = corpus([session(1, START, texts="abcde", opener="assistant")], partner=Person(name="Rui"))
    files = build_tree(story).files
    labels = [turn[0] for turn in read_core(files[f"{FIRST}/timeline/core.md"])[1]]
    assert [labels.index(label) for label in labels] == [0, 1, 1, 3, 3]
    assert "Rui" in files["user/profile.md"]


def test_indexes_agree_with_the_front_matter():
    marks = {"focus": HOSTILE, "summary": HOSTILE, "open_loops": [HOSTILE], "decisions": ["no", "1: 2", " "]}
    tags = [" Kiln ", "ＫＩＬＮ", "Studio\u3000 Rent", "a,b", "陶艺", ""]
    files = build_tree(corpus([session(1, START, tags=tags, **marks), *usual_sessions()[1:]])).files
    matter, _ = read_core(files[f"{FIRST}/timeline/core.md"])
    assert matter["tags"] == ["kiln", "studio rent", "a b", "陶艺"]
    assert matter["decisions"] == ["no", "1: 2"]
    shared = ("focus", "summary", "tags", "status", "start", "open_loops", "decisions")
    entry = {"id": matter["slice_id"]} | {key: matter[key] for key in shared}
    april = json.loads(files["episodic/slices/2025/04/_index.json"])
    assert (april["month"], april["slices"][0], len(april["slices"])) == ("2025-04", entry, 2)
    strands = json.loads(files["episodic/strands.json"])
    assert list(strands) == matter["tags"]
    assert strands["kiln"] == ["2025/04/01/0004", "2025/04/02/1630", "2025/05/08/1300"]
    index = json.loads(files["episodic/timeline/index.json"])
    extra = {"date": "2025-04-01", "end": matter["end"], "turn_count": 2, "tone": "neutral"}
    assert index.pop("slices")[0] == entry | extra | {"strands": matter["tags"], "needs_marking": False}
    assert index == {
        "_schema": 1,
        "updated_at": "2025-05-08T13:00:20.000Z",
        "slice_count": 3,
        "needs_marking": 0,
    }


def test_timeline_page():
    sessions = usual_sessions()
    sessions[1] = session(2, "2025-04-02T12:30:00-04:00", focus="", summary="", tags=[])
    assert build_tree(corpus(sessions)).files["episodic/timeline.md"] == (
        "# Timeline\n\n_Generated: 2025-05-08T13:00:20.000Z_\n_Slices: 3_\n_Needs marking: 1_\n"
        "_Schema: 1_\n\n"
        "## 2025-05\n### 05-08\n- **2025-05-08-1300** Focus 3 · 2轮 · mixed [kiln]\n\n"
        "## 2025-04\n### 04-02\n- **2025-04-02-1630** · 2轮 · neutral\n\n"
        "### 04-01\n- **2025-04-01-0004** Focus 1 · 2轮 · neutral [kiln]\n"
    )


@pytest.mark.parametrize(
    ("summary", "ending"),
    [
        ("Ines and Dr. Reis settled on an electric kiln. " + "Then more " * 9, "electric kiln."),
        ("word " * 40, "word…"),
        ("她签了工作室的租约，" * 5 + "很高兴。" + "还有" * 40, "很高兴。"),
        ("🙂" * 80, "🙂…"),
    ],
)
def test_a_long_summary_is_cut_cleanly(summary, ending):
    files = build_tree(corpus([session(1, START, summary=summary)])).files
    written = read_core(files[f"{FIRST}/timeline/core.md"])[0]["summary"]
    assert units(written) <= 100
    assert written.endswith(ending)


def test_hostile_text_adds_and_cuts_no_turn_or_cognition():
    reply = {"text": HOSTILE, "agent": AgentTrace(reasoning=HOSTILE, tool_calls=[{"name": "search"}])}
    files = build_tree(corpus([session(1, START, texts=[{"text": "##", "caption": HOSTILE}, reply])])).files
    _, turns = read_core(files[f"{FIRST}/timeline/core.md"])
    assert [turn[3][-4:] for turn in turns] == ["END]", " END"]
    before, block = files[f"{FIRST}/timeline/agent.md"].split("## Cognition ")
    assert before == ""
    assert block.startswith(f"{turns[1][0]} — {turns[1][1]}\n\n")
    assert block.endswith('END\n\nTool call: {"name":"search"}\n')
    assert not [path for path, text in files.items() if re.search("[\r\x00]", text)]


def test_a_card_knows_only_what_had_been_said():
    files = build_tree(corpus()).files
    assert (
        files[f"{FIRST}/previously.md"]
        == build_tree(corpus(usual_sessions()[:1])).files[f"{FIRST}/previously.md"]
    )
    assert files["episodic/current-previously.md"] == (
        "# Previously On\n\n"
        "_Active slice: 2025-05-08-1300 | Format: user card v2 | Updated: 2025-05-08T13:00:20.000Z_\n\n"
        "## Identity\n\n- Name: Ines Duarte\n- Address them as: Ines\n- Pronouns: she/her\n\n"
        "## Past\n\nObserved 1. Observed 3.\n\n- Summary 1. — refs: [2025/04/01/0004]\n\n"
        "## Now\n\n- Summary 3. — refs: [2025/05/08/1300] | since: 2025-05-08\n"
    )


def test_a_card_keeps_its_caps_and_shape_on_hostile_text():
    long = "- # " + HOSTILE * 9
    observations = [Observation(speaker="user", text=f"_{n}{long}", turn=0) for n in range(20)]
    sessions = daily_sessions(
        20, summary=long, decisions=[long], open_loops=[long], observations=observations
    )
    text = build_tree(corpus(sessions, persona=Person(name="Ines (Nês) Duarte"))).files[
        "episodic/current-previously.md"
    ]
    card = read_card(text)
    assert list(card) == ["Identity", "Past", "Now"]
    assert card["Identity"] == ["- Name: Ines Duarte", "- Address them as: Ines", "- Alias: Nês"]
    paragraph, _, *past = card["Past"]
    assert (len(past), len(card["Now"])) == (8, 5)
    assert not paragraph.startswith(("- ", "_", "#"))
    assert units(paragraph) <= 2400
    assert units(text) <= 8192
    assert "---" not in text
    assert all(units(line) <= 300 and line.count("refs:") == 1 for line in past + card["Now"])


def test_the_profile_says_that_no_model_wrote_it():
    story = corpus(usual_sessions()[:1], persona=Person(name="林小雨", summary="书店老板"), language="zh")
    matter, prose = read_matter(build_tree(story).files["user/profile.md"])
    assert matter == {
        "name": "林小雨",
        "timezone": "America/New_York",
        "locale": "zh",
        "address_as": "林小雨",
    }
    assert re.search("书店老板.*No model wrote.*1 of 3 sessions", prose, re.S)


def test_direction_turns_every_kind_of_ref_into_a_slice_id():
    direction = {
        "portrait": [trait("Waits", "lease", "20250401-0004", "20250402-1230", "2025-05-08-1300")],
        "hypotheses": [
            {"proposed": "rise", "guess": "Saves since 2025-04-01-0004", "falsifyIf": "she spends"}
        ],
    }
    tree = build_tree(corpus(direction=direction))
    assert tree.notices == ()
    assert tree.files[DIRECTION] == (
        "# Portrait\n\n## Traits & cognitive style\n\n## Triggers & rhythms\n\n## Patterns & loops\n\n"
        "- Waits — refs: 2025-04-01-0004, 2025-04-02-1630, 2025-05-08-1300\n\n"
        "## Strengths & resilience\n\n## Communication preferences\n\n## Values & boundaries\n\n"
        "# Hypotheses\n\n"
        "- [proposed 2025-05-08-1300] Saves since 2025-04-01 00:04 — falsify if: she spends\n"
    )


def test_without_direction_the_skeleton_is_written():
    text = build_tree(corpus()).files[DIRECTION]
    assert (len(re.findall("^#", text, re.M)), text.count("(Not set yet")) == (8, 2)


def test_direction_gives_notice_of_what_the_kernel_would_mishandle():
    portrait = [trait("Missing", "rise"), trait("Dangling", "20310101-0900"), trait("(Not set yet)", "lease")]
    portrait += [trait("x" * 250, "lease")] * 60
    tree = build_tree(corpus(usual_sessions()[:1], direction={"portrait": portrait}))
    for notice, words in zip(tree.notices, ["'rise'", "20310101-0900", "Not set yet", "12,000"], strict=True):
        assert words in notice
    text = tree.files[DIRECTION]
    assert "Dangling — refs: 2031-01-01-0900" in text
    assert not re.search(r"Missing|\(Not set yet", text)
    assert 11_500 < units(text) <= 12_000


def test_playbooks_are_measured_in_utf16_units():
    tree = build_tree(corpus(playbooks={"recall": "🙂" * 1000, "search": "🙂" * 1001, "thinkdeep": " "}))
    playbooks = {path: units(text) for path, text in tree.files.items() if "playbooks" in path}
    assert playbooks == {"agent-playbooks/recall.md": 2000, "agent-playbooks/search.md": 2003}
    assert [notice[:28] for notice in tree.notices] == ["The search playbook is 2,002"]


def test_long_sessions_and_large_files_get_a_notice():
    turns, size = build_tree(corpus([session(1, START, texts=["x" * 20_000] * 51)])).notices
    assert "more than 50 turns" in turns
    assert re.match(f"{FIRST}/timeline/core.md is .* past Previously's limit", size)


def test_two_thousand_slices_fit_the_timeline_index():
    marks = {"summary": "x" * 90, "tags": ["kiln", "rent", "studio"], "open_loops": ["Call the electrician"]}
    tree = build_tree(corpus(daily_sessions(2000, **marks)))
    assert max(len(text.encode()) for text in tree.files.values()) < 1_000_000


def test_the_manifest_mirrors_the_folder():
    story = corpus()
    files = build_tree(story).files
    manifest = json.loads(dump_manifest({"ines": persona_entry(story, files)}))
    persona = manifest["personas"]["ines"]

    def listed(tree, prefix=""):
        for name, branch in tree.items():
            yield from (
                (prefix + file for file in branch) if name == "_files" else listed(branch, f"{prefix}{name}/")
            )

    assert sorted(listed(persona["tree"])) == sorted(files)
    assert (manifest["version"], persona["name"], persona["topics"]) == (1, "Ines Duarte", ["kiln"])
    assert (persona["sliceCount"], persona["dateRange"]) == (3, ["2025-04", "2025-05"])
