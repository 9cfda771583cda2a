"""`--system URL`."""

import json
import os
import signal
import threading
import time

import pytest

from loom_pipeline import LoomError, evaluate
from loom_pipeline.evaluation.systems import service_client
from tests.evaluation.conftest import as_model
from tests.evaluation.memory_service import Service


@pytest.fixture
def service(monkeypatch, loom):
    monkeypatch.setattr(service_client, "_WAITS", (0, 0, 0))
    monkeypatch.chdir(loom.folder)
    with Service().running() as running:
        yield running


def failing_on(word, status=500, body=None):
    return lambda route, request: (status, body or {}) if word in request.get("query", "") else None


def queries(service):
    return [request["query"] for request in service.sent_to("/search")]


def test_the_requests_follow_the_protocol(loom, dataset, service):
    env = {"LOOM_SYSTEM_API_KEY": " sk-0123456789abcdef\n"}
    result = loom("eval", dataset, "--system", f"{service.url}/search/", "--json", env=env)
    first, second = service.sent_to("/add")
    assert first.keys() == {"request_id", "user_id", "session_id", "messages"}
    assert first["messages"][1] == {
        "role": "assistant",
        "content": "Assistant: Noted.",
        "timestamp": 1704276000000,
    }
    assert first["request_id"] != second["request_id"] and first["session_id"] != second["session_id"]
    assert {
        "query": "What is Edda's cat called?",
        "user_id": first["user_id"],
        "top_k": 10,
    } in service.sent_to("/search")
    assert service.keys == {"Bearer sk-0123456789abcdef"} and "sk-0123" not in result.out
    assert result.json["recall"]["overall"] == 1
    assert result.json["ingestion_seconds"] > 0 and result.json["search_latency_seconds"]["p95"] > 0


def test_each_run_and_conversation_has_a_user_of_its_own(dataset, sample, service):
    dataset.write_text(json.dumps([sample, sample | {"sample_id": "twin"}]))
    for _ in range(2):
        evaluate(dataset, service.url)
    assert [len(store.messages) for store in service.stores.values()] == [6] * 4


def test_the_reader_sees_when_a_memory_was_said_but_not_when_it_was_stored(dataset, service, model_server):
    found = [
        {"content": "old", "created_at": "2024-01-03T10:00:00Z"},
        {"content": "new", "created_at": time.time()},
    ]
    service.intercept = lambda route, request: route == "/search" and (200, {"data": found})
    evaluate(dataset, service.url, limit=1, model=as_model(model_server))
    assert "\n[2024-01-03 10:00] old\nnew\n" in model_server.requests[0].user_text


def test_the_date_of_asking_is_sent_on_request(dataset, service):
    evaluate(dataset, service.url, send_date=True)
    assert {request["timestamp"] for request in service.sent_to("/search")} == {1719005400000}


def test_a_passing_fault_is_retried_with_the_same_request(dataset, service):
    faults = [(503, {}), (429, {})]
    service.intercept = lambda route, request: faults and faults.pop()
    assert evaluate(dataset, service.url).summary["failures"] == {}
    assert len({request["request_id"] for request in service.sent_to("/add")[:3]}) == 1


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (500, {"error": "index is locked"}, "index is locked"),
        (422, None, "HTTP 422"),
        (200, {"data": ["x"]}, "must answer"),
    ],
)
def test_a_failing_question_is_a_row_and_can_be_retried(dataset, service, status, body, said):
    service.intercept = failing_on("choir", status, body)
    run = evaluate(dataset, service.url)
    assert [row["failure"] for row in run.questions] == [None, "error", None, None]
    assert said in run.failed[0]["error"] and run.summary["recall"]["overall"] == 0.75

    service.intercept, service.requests = failing_on("nothing at all"), []
    assert evaluate(dataset, service.url, resume=True).failed == []
    assert not service.sent_to("/add") and [text for text in queries(service) if "?" in text] == [
        run.failed[0]["question"]
    ]


def test_a_search_that_hangs_times_out(dataset, service):
    released = threading.Event()
    service.intercept = lambda route, request: "choir" in request.get("query", "") and not released.wait(60)
    run = evaluate(dataset, service.url, timeout=1)
    released.set()
    assert "no reply in 1 s" in run.questions[1]["error"]


def test_searches_run_side_by_side_up_to_the_limit(dataset, service):
    pair, inside, most = threading.Barrier(2, timeout=30), [], []

    def meet(route, request):
        if route == "/search":
            inside.append(request)
            pair.wait()
            most.append(len(inside))
            pair.wait()
            inside.remove(request)

    service.intercept = meet
    assert evaluate(dataset, service.url, concurrency=2).failed == []
    assert max(most) == 2


@pytest.mark.parametrize("resume", [False, True])
def test_a_stopped_run_goes_on_only_when_asked(dataset, service, resume):
    service.intercept = failing_on("ferret", 401)
    with pytest.raises(LoomError, match="LOOM_SYSTEM_API_KEY"):
        evaluate(dataset, service.url, concurrency=1)
    service.intercept, service.requests = failing_on("nothing at all"), []
    run = evaluate(dataset, service.url, resume=resume)
    assert run.summary["recall"]["overall"] == 1
    assert ("When did Edda join the choir?" in queries(service), len(service.stores)) == (
        not resume,
        2 - resume,
    )
    assert ("started again" in run.summary["notices"][0]) != resume


def test_a_service_that_lost_its_memory_is_filled_again(dataset, service):
    service.intercept = failing_on("ferret called?", 401)
    with pytest.raises(LoomError):
        evaluate(dataset, service.url, concurrency=1)
    service.intercept = failing_on("nothing at all")
    service.stores.clear()
    assert evaluate(dataset, service.url, resume=True).summary["recall"]["overall"] == 1


@pytest.mark.parametrize(
    ("route", "reply", "message"),
    [
        ("/add", (200, {"success": True}), "stored nothing"),
        ("/add", (200, {"success": False}), "Session 1 was not added"),
        ("/add", (404, {}), "has no POST /add"),
        ("/search", (500, {}), "Every question failed"),
    ],
)
def test_a_service_that_does_not_work_gets_no_score(dataset, service, model_server, route, reply, message):
    service.intercept = lambda asked, request: asked == route and reply
    with pytest.raises(LoomError, match=message):
        evaluate(dataset, service.url, model=as_model(model_server))
    assert not model_server.requests


def test_a_conversation_that_was_not_stored_earns_nothing_for_abstaining(
    dataset, sample, service, model_server
):
    dataset.write_text(json.dumps([sample, sample | {"sample_id": "twin"}]))
    service.intercept = lambda route, request: (
        route == "/add" and request["user_id"].endswith("-2") and (200, {})
    )
    run = evaluate(dataset, service.url, model=as_model(model_server))
    assert [(row["failure"], row["exact"]) for row in run.questions[4:]] == [("not-stored", 0)] * 4
    assert any("stored nothing of twin" in notice for notice in run.summary["notices"])


def test_a_service_that_has_gone_is_named(dataset, service):
    with Service().running() as gone:
        pass
    with pytest.raises(LoomError, match="Check that the service is running"):
        evaluate(dataset, gone.url)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("127.0.0.1:8000", "starts with http://"), ("http://me:secret@127.0.0.1:8000", "LOOM_SYSTEM_API_KEY")],
)
def test_a_mistyped_url_is_refused_before_any_request(dataset, typed, message):
    with pytest.raises(LoomError, match=message) as raised:
        evaluate(dataset, typed)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_run_resumes_under_its_user(loom, dataset, service, stop, code):
    reached, released = threading.Event(), threading.Event()

    def hang(route, request):
        if "ferret" in request.get("query", ""):
            reached.set()
            released.wait(60)

    service.intercept = hang
    command = ("eval", dataset, "--system", service.url, "--concurrency", 1, "--json")
    running = loom.start(*command)
    assert reached.wait(60)
    os.kill(running.process.pid, stop)
    assert running.wait().code == code
    service.intercept = failing_on("nothing at all")
    released.set()
    assert loom(*command, "--resume").json["recall"]["overall"] == 1
    assert [len(store.messages) for store in service.stores.values()] == [6]
