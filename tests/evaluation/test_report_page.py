"""The report, in Chromium."""

import json

import pytest

from loom_pipeline import compare, evaluate, score
from tests.evaluation.broken_systems import FAULTS, NeverUpdates, long_sample
from tests.evaluation.memory_service import Service, WordStore
from tests.system.browser import browser, page  # noqa: F401

pytestmark = pytest.mark.system
HOSTILE = '</script><img src="x" onerror="document.title=1"> {{ 7*7 }}'


def run_of(store, dataset, **options):
    with Service(store).running() as service:
        return evaluate(dataset, service.url, out=dataset.parent, **options)


@pytest.fixture
def show(page, tmp_path):  # noqa: F811
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))

    def open_report(result):
        result.report(tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    assert faults + page.blocked == []


def test_it_names_each_broken_systems_real_fault(long_dataset, show):
    for store, fault in FAULTS.items():
        headline = show(run_of(store, long_dataset)).inner_text(".verdict h2")
        assert headline == f"Main failure: {fault.replace('-', ' ')}"
    assert show(run_of(WordStore, long_dataset)).inner_text(".verdict h2") == "No question failed"


def test_a_failed_question_stands_beside_its_gold_evidence_and_hits(long_dataset, show):
    shown = show(run_of(NeverUpdates, long_dataset))
    asked, evidence, hits = shown.locator(".question").first.locator("> .column").all_inner_texts()
    assert "Who is the dentist now?" in asked and "Garnet" in asked and "change was not stored" in asked
    assert "hit 1" in evidence and "not stored" in evidence
    assert "My dentist is Abara." in hits and "Garnet" not in hits
    shown.get_by_text("Show 7 more").first.click()
    assert shown.locator(".question").first.locator(".hits li").count() == 10

    shown.get_by_label("Search").fill("PLUMBER")
    assert shown.locator(".question h3").all_inner_texts() == ["Who is the plumber now?"]
    shown.get_by_role("button", name="fact", exact=True).click()
    assert shown.locator(".question.right").count() == 4
    shown.locator("button.stage.stale").click()
    assert shown.get_by_role("status").inner_text() == "6 questions"


def test_text_stays_text_and_a_narrow_page_does_not_scroll_sideways(dataset, sample, show):
    sample["conversation"]["session_1"][2]["text"] = HOSTILE
    sample["qa"] = [sample["qa"][2] | {"question": HOSTILE, "type": HOSTILE}] * 30
    dataset.write_text(json.dumps([sample]))
    shown = show(score(dataset, {("edda", 0): HOSTILE + "x" * 300}))
    assert shown.locator(".question h3").first.inner_text() == HOSTILE and not shown.locator("img").count()
    shown.get_by_text("Show more").click()
    assert shown.locator(".question").count() == 30 and shown.get_by_text("Show more").is_hidden()
    shown.set_viewport_size({"width": 360, "height": 700})
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360
    light = shown.evaluate("getComputedStyle(document.body).color")
    shown.click("#theme")
    assert shown.evaluate("getComputedStyle(document.body).color") != light


def test_the_score_is_plotted_against_the_historys_length(long_dataset, show):
    sample = long_sample()
    points = [{"after_session": number, "qa": sample["qa"][6:]} for number in (10, 16, 24)]
    long_dataset.write_text(json.dumps([sample | {"loom": {"checkpoints": points}}]))
    forgetful = next(store for store, fault in FAULTS.items() if fault == "not-stored")
    dots = show(run_of(forgetful, long_dataset, checkpoints=True)).locator(".plot circle").all()
    across, down = ([float(dot.get_attribute(name)) for dot in dots] for name in ("cx", "cy"))
    assert len(dots) == 3 and across == sorted(across) and down[0] < down[1] < down[2]


def test_a_comparison_shows_both_sides_of_what_changed(long_dataset, show):
    shown = show(compare(run_of(WordStore, long_dataset), run_of(NeverUpdates, long_dataset)))
    assert shown.inner_text(".verdict h2") == "B is worse than A"
    assert shown.locator(".question.worse").count() == 6
    assert shown.locator(".question").first.locator(".side .stage").all_inner_texts() == [
        "Retrieved",
        "Stale",
    ]
