import json

import pytest

from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.questions.estimate import estimate_question_calls
from tests.questions.stories import POTTER, answers, questions_of, saying, stand_in_corpus
from tests.questions.test_hard_types import CHINESE, HARD
from tests.sample_corpus import draft_corpus

STEPS = {"You reword": "reword", "You answer": "read", "You guess": "guess", "You grade": "grade"}


def step_of(prompt):
    return next((step for opening, step in STEPS.items() if prompt.system.startswith(opening)), None)


def requests(server, step, start=0):
    return [json.loads(each.user_text)["items"] for each in server.requests[start:] if step_of(each) == step]


def replying(**changes):
    """For each step, a function from an item to the fields that replace the stand-in's, if any do."""

    def intercept(prompt, reply):
        if not (change := changes.get(step_of(prompt))):
            return None
        pairs = zip(json.loads(prompt.user_text)["items"], json.loads(reply)["replies"], strict=True)
        return json.dumps({"replies": [usual | (change(item) or {}) for item, usual in pairs]})

    return intercept


def only(made, kind, fact):
    (question,) = (each for each in made.questions if (each.type, each.fact) == (kind, fact))
    return question


@pytest.fixture(scope="module")
def potter():
    return draft_corpus(POTTER, certify=True)


def test_questions_are_reworded_and_certified_in_a_few_calls_and_once(model_server, tmp_path):
    plan, corpus = draft_corpus(HARD, certify=True)
    plain = {question.id: question for question in questions_of(*draft_corpus(HARD)).questions}
    made = questions_of(plan, corpus, model_server, tmp_path)
    calls = len(model_server.requests)
    assert {q.id for q in made.questions if q.certified} == plain.keys()
    for question in (each for each in made.questions if each.source == "computed"):
        assert question.question.endswith("would you say?")
        assert "Ines" not in question.question_first_person
        assert plain[question.id].question in question.other_wordings
    assert made.certification.certified == made.certification.reworded + 2 == len(plain)
    assert check_questions(corpus, made.questions) == []
    assert made.usage.calls == calls < len(plain) / 2
    assert questions_of(plan, corpus, model_server, tmp_path) == made
    assert len(model_server.requests) == calls
    estimate = estimate_question_calls(plan)
    assert 1 / 2 < estimate.input_tokens / made.usage.input_tokens < 2


def test_chinese_is_reworded_too(model_server):
    made = questions_of(*stand_in_corpus(model_server, CHINESE, certify=True), model_server)
    chain = only(made, "chain", "town")
    assert chain.question == "请问，林夏的房东住的城市是哪里？"
    assert chain.question_first_person == "我的房东住的城市是哪里？"


def test_no_request_leaks_an_answer(model_server):
    made = questions_of(*draft_corpus(HARD, certify=True), model_server)
    gold = {question.question: question for question in made.questions}
    for step in ("read", "guess"):
        for items in requests(model_server, step):
            assert all(("turns" in item) == (step == "read") for item in items)
            for item in items:
                others = json.dumps([other for other in items if other is not item])
                question = gold[item["question"]]
                if question.shape in ("value", "sequence", "conflict"):
                    assert not any(
                        v in others for v in [p.value for p in question.parts] or [question.answer]
                    )
    guessed = {gold[item["question"]] for items in requests(model_server, "guess") for item in items}
    skipped = {q for q in made.questions if q.category == 5 or q.type == "order" or q.answer == "Yes"}
    assert set(made.questions) - guessed == skipped
    assert all(item.keys() == {"item", "question", "keep"} for item in requests(model_server, "reword")[0])


@pytest.mark.parametrize(
    "wording",
    [
        "Is Ines's kiln called Brunhilde?",
        "What is Ines's dog called?",
        "What is the monthly rent of the studio with Ines's kiln?",
        "What is Rui's kiln called?",
        "What is the kiln that Ines bought on 11 April 2025 called?",
        "What is the kiln in Ines's 640 euros studio called?",
        "What is my kiln called?",
        "窑叫什么？",
        "",
    ],
)
def test_a_rewording_that_holds_the_answer_or_changes_the_subject_is_refused(model_server, potter, wording):
    model_server.intercept = replying(
        reword=lambda item: {"question": wording, "first_person": "Is it Brunhilde?"}
    )
    question = only(questions_of(*potter, model_server), "fact", "kiln-name")
    assert (question.question, question.question_first_person) == ("What is Ines's kiln called?", None)
    assert question.certified


def test_guessable_and_unanswerable_questions_are_dropped_and_counted(model_server, potter):
    model_server.intercept = replying(
        guess=lambda item: {"answer": "Brunhilde"},
        read=lambda item: {"answer": "640 euros"} if "deposit" in item["question"] else None,
    )
    made = questions_of(*potter, model_server)
    assert "fact" not in answers(made, "kiln-name")
    assert answers(made, "deposit") == {}
    assert (made.certification.guessable, made.certification.unanswerable) == (1, 1)
    assert "Dropped 1 guessable and 1 unanswerable" in made.notices[0]


def test_looms_wording_is_tried_when_the_models_fails(model_server, potter):
    model_server.intercept = replying(
        read=lambda item: {"answer": None} if "you say" in item["question"] else None
    )
    question = only(questions_of(*potter, model_server), "fact", "kiln-name")
    assert (question.question, question.certified) == ("What is Ines's kiln called?", True)


def test_a_dropped_question_gives_its_place_to_another(model_server):
    model_server.intercept = replying(
        guess=lambda item: "called" in item["question"] and {"answer": "Brunhilde"}
    )
    made = questions_of(*draft_corpus(POTTER, certify=True, qa=12), model_server)
    assert [question.certified for question in made.questions] == [True] * 12
    assert made.certification.guessable == 1


def test_an_edit_pays_only_for_the_questions_that_it_touches(model_server, potter, tmp_path):
    plan, corpus = potter
    questions_of(plan, corpus, model_server, tmp_path)
    calls = len(model_server.requests)
    edited = saying(plan, corpus, "kiln", "The name of my kiln is Brunhilde, ha.", instead_of="Brunhilde")
    made = questions_of(plan, edited, model_server, tmp_path)
    again = {item["question"] for items in requests(model_server, "read", calls) for item in items}
    assert again == {
        q.question for q in made.questions if only(made, "fact", "kiln-name").evidence[0] in q.evidence
    }
    assert requests(model_server, "reword", calls) == requests(model_server, "guess", calls) == []


def test_nonsense_certifies_nothing_and_is_asked_again(model_server, potter, tmp_path):
    model_server.intercept = lambda prompt, _: "I like turtles." if step_of(prompt) == "read" else None
    made = questions_of(*potter, model_server, tmp_path)
    assert made.questions == ()
    assert made.unanswered
    assert "run again to retry" in made.notices[0]
    model_server.intercept = lambda *_: None
    assert questions_of(*potter, model_server, tmp_path).certification.unchecked == 0


def test_a_models_wording_stays_known_after_certify_is_turned_off(model_server, potter, tmp_path):
    seen = only(questions_of(*potter, model_server, tmp_path), "fact", "kiln-name").question
    plain = only(questions_of(*draft_corpus(POTTER), None, tmp_path), "fact", "kiln-name")
    assert seen in set(plain.other_wordings) - {plain.question}


def test_without_a_model_nothing_is_marked_certified(potter):
    made = questions_of(*potter)
    assert not any(question.certified for question in made.questions)
    assert "--certify needs a model" in made.notices[0]
