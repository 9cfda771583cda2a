import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from loom_pipeline.formats.loading import load_dataset
from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.review.page import build_page
from tests.locomo_samples import INDEX, plain_sample
from tests.sample_corpus import draft_corpus
from tests.system.browser import browser, page  # noqa: F401

pytestmark = pytest.mark.system

EXAMPLE = Path(__file__).parents[2] / "stories" / "example"
MARKUP = "</script><img src=x onerror=document.title=1><b>{{x}} &amp; __proto__"


class Reviewer:
    def __init__(self, page, folder):  # noqa: F811
        self.page, self.folder, self.errors = page, folder, []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, samples, name="page.html"):
        (self.folder / name).write_text(build_page(parse_samples(samples)), encoding="utf-8")
        self.visit(self.folder / name)

    def visit(self, path):
        self.page.goto("about:blank")
        self.page.goto(path.as_uri())

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def search(self, text):
        self.press("/")
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def retype(self, text):
        self.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def texts(self, selector):
        return self.page.locator(selector).all_inner_texts()

    def download(self, start=None):
        with self.page.expect_download() as download:
            start() if start else self.press("d")
        download.value.save_as(self.folder / "decisions.json")
        samples = json.loads((self.folder / "decisions.json").read_bytes())["samples"]
        return [decision for sample in samples for decision in sample["decisions"]]


@pytest.fixture
def reviewer(page, tmp_path):  # noqa: F811
    reviewer = Reviewer(page, tmp_path)
    yield reviewer
    assert (reviewer.errors, page.blocked) == ([], [])


@pytest.fixture
def example():
    return draft_corpus(EXAMPLE)


def loom(folder, *arguments, code=0):
    command = [sys.executable, "-m", "loom_pipeline", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return done


def test_what_needs_a_person_comes_first_and_filters_narrow_it(reviewer):
    sample = plain_sample()
    sample["qa"][INDEX["fairs"]]["evidence"] = ["D9:9"]
    sample["qa"][INDEX["advice"]]["source"] = "model"
    reviewer.open(sample)
    first = [sample["qa"][INDEX[name]]["question"] for name in ("fairs", "advice", "deposit", "other-dog")]
    assert reviewer.texts(".question h3")[:4] == first
    reviewer.page.get_by_label("Category").select_option("5")
    assert reviewer.texts(".question h3") == first[2:]
    reviewer.search("GREYHOUND ines")
    assert reviewer.texts(".question h3") == first[3:]
    reviewer.press("Escape", "4", "Enter")
    assert reviewer.text(".question.current h3") == first[0]


def test_evidence_is_one_click_from_its_turn_and_back(reviewer):
    reviewer.open(plain_sample())
    reviewer.search("recommend")
    reviewer.page.get_by_role("button", name="D2:3").click()
    assert "arnica" in reviewer.text(".turn.current")
    reviewer.press("b")
    assert "recommend" in reviewer.text(".question.current h3")


def test_decisions_survive_a_reload_and_can_be_undone(reviewer):
    reviewer.open(plain_sample())
    reviewer.press("a", "r", "r", "u", "c", "Tab")
    reviewer.retype("650 euros")
    reviewer.page.reload()
    assert reviewer.text("#progress-text").startswith("3 of 13")
    assert [(each["action"], each["qa_index"], each.get("answer")) for each in reviewer.download()] == [
        ("accept", INDEX["deposit"], None),
        ("reject", INDEX["other-dog"], None),
        ("correct", INDEX["rent"], "650 euros"),
    ]


def test_progress_is_kept_apart_per_dataset_and_not_lost_to_a_new_run(reviewer):
    reviewer.open(plain_sample())
    reviewer.press("r")
    changed = plain_sample()
    changed["conversation"]["session_3"][1]["text"] = "Good luck."
    reviewer.open(changed)
    assert reviewer.text("#progress-text").startswith("0 of")
    (earlier,) = reviewer.download(reviewer.page.get_by_role("button", name="Download them").click)
    assert earlier["action"] == "reject"


@pytest.mark.parametrize("leave", [["Enter", "b"], ["F5"]])
@pytest.mark.parametrize("steps", ["aaa", "aaak"])
def test_the_cursor_stays_on_its_question_under_a_status_filter(reviewer, leave, steps):
    reviewer.open(plain_sample())
    reviewer.page.get_by_label("Status").select_option("undecided")
    reviewer.press("Escape", *steps)
    asked = reviewer.text(".question.current h3")
    reviewer.page.reload() if leave == ["F5"] else reviewer.press(*leave)
    assert reviewer.text(".question.current h3") == asked


@pytest.mark.parametrize("label", ["Accept", "Reject"])
def test_a_double_click_decides_one_card(reviewer, label):
    reviewer.page.set_viewport_size({"width": 1360, "height": 420})
    sample = plain_sample()
    sample["qa"] = [sample["qa"][INDEX["rent"]] | {"question": f"Rent {n}?"} for n in range(14)]
    reviewer.open(sample)
    for decided in range(1, 13):
        reviewer.page.locator(".question.current").get_by_role("button", name=label).dblclick()
        assert reviewer.text("#progress-text").startswith(f"{decided} of")
        assert reviewer.text(".question.current h3") == f"Rent {decided}?"


def test_letters_typed_in_a_menu_decide_nothing(reviewer):
    reviewer.open(plain_sample())
    reviewer.press("a")
    for label in ("Status", "Category", "Order"):
        reviewer.page.get_by_label(label).focus()
        reviewer.press("a", "r", "u", "x", "c")
    assert reviewer.text("#progress-text").startswith("1 of") and not reviewer.texts("dialog")


def test_a_question_is_found_by_its_place(reviewer):
    sample = plain_sample()
    reviewer.open(sample)
    reviewer.search("qa[1]")
    assert reviewer.texts(".question h3") == [sample["qa"][1]["question"]]


@pytest.mark.parametrize("width", [360, 620, 860])
def test_a_narrow_timeline_keeps_its_dates_and_titles(example, reviewer, width):
    reviewer.open(build_sample(example[1], [], official=False))
    reviewer.press("3")
    reviewer.page.set_viewport_size({"width": width, "height": 800})
    reviewer.page.wait_for_function(
        "() => document.querySelector('.strip').viewBox.baseVal.width < innerWidth"
    )
    for part, least in ((".row.event .day", 80), (".row.event .title", 200), (".strip text", 55)):
        assert min(each.bounding_box()["width"] for each in reviewer.page.locator(part).all()) > least
    assert reviewer.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_decisions_are_taken_back_from_the_page_and_no_story_is_lost(reviewer, tmp_path):
    for name in ("bees", "wasps"):
        shutil.copytree(EXAMPLE, tmp_path / name)
    loom(tmp_path, "generate", "--story", "bees", "--story", "wasps")
    page_path = tmp_path / "out" / "review.html"

    def apply_and_run(code=0):
        reviewer.download()
        advice = loom(tmp_path, "apply", "decisions.json", "--story", "bees").stdout
        done = loom(tmp_path, *shlex.split(re.search("loom (generate.*)", advice)[1]), code=code)
        reviewer.visit(page_path)
        return done

    reviewer.visit(page_path)
    reviewer.press("2", "e")
    reviewer.retype("It is 3 March 1999 today, and I started the course on 9 August 1998.")
    assert "review page" in apply_and_run(code=1).stderr
    reviewer.press("2", "x", "j", "j", "j", "e")
    reviewer.retype("Tell me everything.")
    apply_and_run()
    samples = json.loads((tmp_path / "out" / "locomo.json").read_bytes())
    assert [sample["sample_id"] for sample in samples] == ["bees", "wasps"]
    reviewer.press("2")
    assert reviewer.texts(".turn:has(.badge.corrected) .text") == ["Tell me everything."]

    reviewer.press("j", "j", "j", "x")
    apply_and_run()
    reviewer.press("2")
    assert "Tell me everything." not in reviewer.texts(".turn .text")


def test_two_tabs_keep_each_others_decisions(reviewer):
    reviewer.open(plain_sample())
    other = reviewer.page.context.new_page()
    other.goto(reviewer.page.url)
    other.keyboard.press("a")
    reviewer.page.get_by_text("1 of 13").wait_for()
    reviewer.press("j", "r")
    assert [each["action"] for each in reviewer.download()] == ["accept", "reject"]


def test_text_stays_text_in_every_view(reviewer):
    sample = plain_sample() | {"sample_id": MARKUP, "event_summary": {"events_session_1": {"Ines": [MARKUP]}}}
    sample["conversation"]["session_1"][0] |= {"text": MARKUP, "speaker": MARKUP, "blip_caption": MARKUP}
    sample["qa"] = [{"question": MARKUP, "answer": MARKUP, "evidence": ["D1:1", MARKUP], "type": MARKUP}]
    reviewer.open(sample)
    for key in "12345":
        reviewer.press(key)
        assert MARKUP in reviewer.text("#view")
        assert reviewer.page.locator("img").count() == 0
    reviewer.search("(<b>[")
    reviewer.press("1", "Escape", "c")
    assert reviewer.page.locator("textarea").first.input_value() == MARKUP


@pytest.mark.parametrize("conversation", [{}, {"session_1": [], "session_2": [{"text": ""}, 5]}])
def test_every_key_is_harmless_on_a_bare_sample(reviewer, conversation):
    reviewer.open({"sample_id": 1, "conversation": conversation, "qa": [{}] if conversation else []})
    for view in "12345":
        reviewer.press(view, "j", "k", "n", "p", "x", "u", "a", "Enter", "e", "Escape", "w", "Escape")
    reviewer.press("?")
    assert "Undo" in reviewer.text("dialog")


def test_facts_times_and_causes_are_shown_in_both_themes(example, reviewer):
    plan, corpus = example
    reviewer.open(build_sample(corpus, [], official=False))
    reviewer.press("2")
    turns = corpus.sessions[0].turns
    assert reviewer.texts(".turn mark.time") == [time.phrase for turn in turns for time in turn.times]
    assert set(reviewer.texts(".turn mark.fact")) == {value.quote for turn in turns for value in turn.values}
    reviewer.press("3")
    links = sum(len(event.caused_by) for event in plan.bible.events)
    assert reviewer.page.locator(".arcs .cause").count() == links
    ink = "getComputedStyle(document.body).color"
    light = reviewer.page.evaluate(ink)
    reviewer.page.emulate_media(color_scheme="dark")
    assert reviewer.page.evaluate(ink) != light
    reviewer.press("t")
    assert reviewer.page.evaluate(ink) == light


def thousand_sessions():
    sample, draw = plain_sample(), random.Random(1)
    words = re.findall("[a-z]{3,}", json.dumps(sample))
    for number in range(4, 1001):
        texts = [" ".join(draw.choices(words, k=25)) for _ in range(20)]
        sample["conversation"][f"session_{number}_date_time"] = f"1:00 pm on 1 May, {2022 + number}"
        sample["conversation"][f"session_{number}"] = [
            {"speaker": ("Rui", "Ines")[turn % 2], "dia_id": f"D{number}:{turn}", "text": text}
            for turn, text in enumerate(texts, 1)
        ]
        sample["qa"] += [
            {"question": text[:60], "answer": text[60:80], "evidence": [f"D{number}:{turn}"], "category": 4}
            for turn, text in enumerate(texts[:2], 1)
        ]
    return parse_samples(sample)


def real_locomo():
    if "LOOM_LOCOMO10" not in os.environ:
        pytest.skip("LOOM_LOCOMO10 is not set")
    return load_dataset(Path(os.environ["LOOM_LOCOMO10"])).samples


@pytest.mark.parametrize("samples", [real_locomo, thousand_sessions])
def test_a_large_page_opens_in_two_seconds(reviewer, samples):
    path = reviewer.folder / "page.html"
    path.write_text(build_page(samples()), encoding="utf-8")
    painted = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
    seconds = []
    for _ in range(3):
        reviewer.visit(path)
        seconds.append(reviewer.page.evaluate(painted) / 1000)
    print(f"{samples.__name__}: {path.stat().st_size / 1e6:.1f} MB, opened in {sorted(seconds)} s")
    assert min(seconds) < 2
    reviewer.press(*"j" * 30)
    assert reviewer.text(".pager").split("\n")[1].startswith("26–50 of")
    reviewer.press("Enter", "3", "4", "5")
    assert reviewer.texts(".tile b")[0] in ("272", "1,000")


def test_the_round_trip(model_server, reviewer, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "bees")
    out = tmp_path / "out"

    def generate(*flags):
        model_server.requests.clear()
        done = loom(tmp_path, "generate", "--story", "bees", "--json", *model_server.flags, *flags)
        (sample,) = json.loads((out / "locomo.json").read_bytes())
        counts = json.loads((out / "dataset.json").read_bytes())["review"]
        reviewer.visit(out / "review.html")
        return sample, {name: number for name, number in counts.items() if number}, done.stderr

    def store():
        reviewer.download()
        loom(tmp_path, "apply", "decisions.json", "--story", "bees")

    def about(sample, fact):
        return next((qa for qa in sample["qa"] if qa.get("fact") == fact and qa["category"] == 4), None)

    before, _, _ = generate()
    for fact, key in [("first-book", "a"), ("mentor", "r"), ("colony-price", "c")]:
        reviewer.search(about(before, fact)["id"])
        reviewer.press(key)
    reviewer.retype("What did the first colony cost? No: 007")
    store()
    sample, counts, _ = generate()
    assert model_server.requests == []
    assert counts == {"questions_accepted": 1, "questions_rejected": 1, "questions_corrected": 1}
    assert about(sample, "mentor") is None
    assert about(sample, "colony-price")["question"] == "What did the first colony cost? No: 007"
    assert (out / "review.yaml").read_bytes() == (tmp_path / "bees" / "review.yaml").read_bytes()

    # Edit the book out of its turn. The session is analyzed again, and the questions on that turn checked.
    book = about(sample, "first-book")
    reviewer.search(book["id"])
    reviewer.press("Enter", "e")
    reviewer.retype("Any good {book} from the library will do.")
    store()
    sample, counts, notices = generate()
    assert [request.system.split()[1] for request in model_server.requests] == ["mark", "check"]
    assert "Any good {book} from the library will do." in [
        t["text"] for t in sample["conversation"]["session_1"]
    ]
    assert about(sample, "first-book") is None and "lost its evidence" in notices
    assert counts["turns_edited"] == 1 and "outdated" not in counts

    # Session 3 is written and analyzed again, its questions checked, and the correction on it is outdated.
    reviewer.press("2", "n", "n", "w")
    reviewer.retype("More about the drive home.")
    store()
    sample, counts, notices = generate()
    assert len(model_server.requests) == 3
    assert "More about the drive home." in model_server.requests[0].user_text
    assert (counts["sessions_rewritten"], counts["outdated"]) == (1, 1) and "is outdated" in notices
    assert about(sample, "colony-price")["question"] == about(before, "colony-price")["question"]

    assert generate()[:2] == (sample, counts) and model_server.requests == []
    shifted, shifted_counts, _ = generate("--filler", "6")
    assert shifted_counts == counts
    assert [qa["evidence"] for qa in shifted["qa"]] != [qa["evidence"] for qa in sample["qa"]]
