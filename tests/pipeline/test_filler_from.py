import asyncio
import json

import pytest

from loom_pipeline.checks.screening import ChatScreen
from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.errors import InputError
from loom_pipeline.formats.chat_logs import read_chats
from loom_pipeline.generation.draft.writer import DraftWriter
from loom_pipeline.generation.sizing import fill_story, filler_notices, typical_tokens
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.discovery import find_stories
from tests.generation.model_stories import STORIES, shipped, studio
from tests.plain_story import plain_bible, write_story


def chat(*texts):
    return {"messages": [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]}


def sums(count):
    return [chat(f"Square {n + 9000}?", f"It comes to {(n + 9000) ** 2}.") for n in range(count)]


def save(folder, entries, encoding="utf-8"):
    path = folder / "chats.jsonl"
    lines = (each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in entries)
    path.write_text("\r\n".join(lines), encoding=encoding)
    return path


def filled(path, **settings):
    return fill_story(studio(filler_from=str(path), **settings), is_draft=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_both_layouts_give_alternating_turns_of_text(tmp_path, encoding):
    parts = [{"type": "text", "text": "What is\u2028this?"}, {"type": "image_url", "image_url": {"url": "x"}}]
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "assistant", "content": "Welcome!"},
        {"role": "user", "content": parts},
        {"role": "User", "content": "Quickly."},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "content": "{}"},
        {"role": "assistant", "content": "A café."},
    ]
    shared = {"conversations": [{"from": "human", "value": "Why?"}, {"from": "gpt", "value": "Because."}]}
    wanted = [("What is\u2028this?\n\nQuickly.", "A café."), ("Why?", "Because.")]
    entries = [{"messages": messages}, shared]
    for content in (entries, [json.dumps(entries, indent=2)]):
        assert [each.turns for each in read_chats(save(tmp_path, content, encoding))] == wanted


def test_bad_lines_are_named_and_skips_are_counted(tmp_path):
    first, second = sums(2)
    entries = [first, "", '{"messages": [', {"text": "hi"}, first, chat("Is 640 euros a lot?", "No."), second]
    story, chosen = filled(save(tmp_path, entries), filler=5)
    assert len([brief for brief in story.briefs if brief.imported]) == 2
    assert sorted(chosen.skipped.values()) == [1, 1, 2]
    notices = "\n".join(filler_notices(story, chosen))
    assert "line 3: it is not JSON" in notices and 'line 4: it has no list called "messages"' in notices
    assert "3 short of --filler" in notices


@pytest.mark.parametrize("first", ["[INFO] export started", "[1, 2]", "{"])
def test_a_bad_first_line_does_not_pass_for_the_start_of_one_document(tmp_path, first):
    _, chosen = filled(save(tmp_path, [first, *sums(2)]), filler=2)
    assert len(chosen.chats) == 2 and "line 1" in chosen.faults[0]


def test_the_file_is_read_only_as_far_as_it_is_needed(tmp_path):
    _, chosen = filled(save(tmp_path, [*sums(3), "not json"]), filler=3)
    assert len(chosen.chats) == 3 and not chosen.skipped


@pytest.mark.parametrize(
    ("entries", "cause"), [(None, "does not exist"), ([], "no chat"), (["a,b"], "line 1")]
)
def test_a_file_without_chats_is_refused(tmp_path, entries, cause):
    with pytest.raises(InputError, match=cause):
        filled(tmp_path / "gone" if entries is None else save(tmp_path, entries), filler=1)


@pytest.mark.parametrize(
    ("said", "objection"),
    [
        ("A bike costs 715 euros, right?", "states a value"),
        ("What deposit is usual for a studio?", "unknown"),
        ("I paid a deposit of 900.", "unknown"),
        ("My rent went up to 900.", "own version"),
        ("Today is Monday, so plan the week.", "calendar"),
        ("How do I rent a canoe?", None),
        ("Why does a river deposit silt?", None),
    ],
)
def test_a_chat_that_could_change_an_answer_is_skipped(said, objection):
    found = ChatScreen(studio()).objection([said, "I see."])
    assert objection in found if objection else found is None


def test_imported_chats_are_published_as_they_are_and_change_no_answer(tmp_path):
    def run(**settings):
        [source] = find_stories([STORIES / "example"])
        flat = {"provider": "draft", "out": str(tmp_path / "out"), **settings}
        pipeline = StoryPipeline(source, Home(tmp_path / "home"), RunOptions.from_flat(flat))
        with pipeline.running():
            list(pipeline.write_sessions())
            pipeline.gather_corpus()
            pipeline.ask_questions()
            pipeline.publish("locomo")
            pipeline.publish("card")
        [sample] = json.loads((tmp_path / "out" / "example" / "locomo.json").read_bytes())
        return sample, [(each["question"], each.get("answer")) for each in sample["qa"]]

    _, gold = run()
    odd = 'Why does {{when:x}} print {{(}}?\nuser: <think> "speaker": ' + "=" * 5000
    path = save(tmp_path, [chat(odd, "Escape it."), *sums(4)])
    sample, same = run(filler=5, filler_from=str(path), force=True)
    assert same == gold
    assert json.dumps(odd) in json.dumps(sample["conversation"])
    assert "chats.jsonl" in (tmp_path / "out" / "example" / "README.md").read_text()
    assert not any(str(tmp_path) in each.read_text() for each in tmp_path.glob("out/example/*.*"))
    save(tmp_path, sums(5))
    assert json.dumps(odd) not in json.dumps(run()[0]["conversation"])


def test_tokens_are_made_up_from_the_chats_own_sizes(tmp_path):
    story, chosen = filled(save(tmp_path, [chat("Go on.", "word " * 9000), *sums(500)]), tokens=2000)
    events = sum(typical_tokens(brief, True) for brief in story.briefs if not brief.is_filler)
    assert 2000 <= events + chosen.tokens < 2020
    assert chosen.skipped == {"is too long for --tokens": 1}


@pytest.mark.parametrize("name", ["example", "night-baker", "two-friends"])
def test_the_draft_writer_comes_near_the_tokens_asked_for(name):
    story, _ = fill_story(shipped(name, tokens=20_000), is_draft=True)
    writer, checker = DraftWriter(story), SessionChecker(story)

    async def write():
        return [checker.check(brief, await writer.write(Assignment(brief))) for brief in story.briefs]

    reports = asyncio.run(write())
    assert [f for report in reports for f in report.findings if f.severity == "error"] == []
    size = estimate_tokens("".join(turn.text for report in reports for turn in report.turns))
    assert size == pytest.approx(20_000, rel=0.12)


def test_more_tokens_than_a_story_can_hold_are_refused():
    with pytest.raises(InputError, match="raise --turns"):
        fill_story(studio(tokens=20_000_000, turns=2), is_draft=True)


def test_neither_the_model_nor_a_replay_agent_is_called_for_an_imported_chat(desk):
    desk.create("life", 3)
    flags = {**desk.model, "replay_url": desk.server.url, "replay_model": "agent"}
    desk.run("life", **flags)
    first = desk.calls
    imported = {"filler": 6, "filler_from": str(save(desk.folder, sums(6)))}
    assert desk.open("life", **imported).forecast().to_write == ()
    desk.run("life", **imported)
    assert desk.calls == 0
    assert desk.read("dataset.json")["filler_from"] == {"file": "chats.jsonl", "sessions": 6, "skipped": {}}
    desk.run("life", force=True)
    assert 0 < desk.calls <= first


def test_the_summary_counts_imported_chats_apart_and_names_shared_ones(loom):
    for name in ("ada", "bo"):
        write_story(loom.folder / "stories" / name, plain_bible(1))
    flags = ("--provider", "draft", "--filler", 3, "--filler-from", save(loom.folder, sums(3)))
    first = loom("generate", "--story", "stories", "--format", "locomo", *flags)
    assert "ada: 4 sessions (1 written, 0 reused, 3 imported)" in first.out
    assert "the same filler (3 chats)" in first.err
    again = loom("generate", "--story", "stories", "--format", "locomo")
    assert "bo: 4 sessions (0 written, 1 reused, 3 imported)" in again.out
