"""Each kind of fault that users of such datasets have reported, planted in a sound question."""

import pytest

from loom_pipeline.checks.evidence import check_questions
from tests.questions.stories import POTTER, questions_of, saying
from tests.sample_corpus import draft_corpus


@pytest.fixture(scope="module")
def story():
    plan, corpus = draft_corpus(POTTER)
    return plan, corpus, {question.type: question for question in questions_of(plan, corpus).questions}


def codes(corpus, *questions):
    return {(finding.code, finding.severity) for finding in check_questions(corpus, questions)}


def test_sound_questions_pass(story):
    _, corpus, questions = story
    assert codes(corpus, *questions.values()) == set()


@pytest.mark.parametrize(
    ("kind", "fault", "code"),
    [
        ("fact", {"evidence": ("D2:1; D3:2",)}, "evidence-unresolved"),
        ("fact", {"evidence": ("D2:01",)}, "evidence-unresolved"),
        ("fact", {"evidence": ("D2:19",)}, "evidence-unresolved"),
        ("fact", {"evidence": (), "quotes": ()}, "evidence-empty"),
        ("fact", {"quotes": ("words that nobody said",)}, "evidence-malformed"),
        ("fact", {"evidence": ("D1:1",), "quotes": (" ",)}, "answer-unsupported"),
        ("fact", {"answer": "Nabertherm"}, "answer-unsupported"),
        ("fact", {"question": "Is the kiln called Brunhilde?"}, "structure"),
        ("fact", {"answer": None}, "structure"),
        ("update", {"answer": "640 euros"}, "answer-unsupported"),
        ("list", {"answer": "Barcelos"}, "answer-unsupported"),
        ("count", {"answer": "3"}, "answer-unsupported"),
        ("when", {"answer": "the Monday before 19 August 2025"}, "answer-date"),
        ("when", {"evidence": ("D1:14",), "quotes": (" ",)}, "answer-unsupported"),
        ("duration", {"answer": "12 weeks"}, "answer-date"),
        ("order", {"answer": "Ines wins a prize"}, "answer-date"),
        ("unknown", {"answer": "640 euros"}, "structure"),
        ("unknown", {"question": "What is the {deposit}?"}, "structure"),
    ],
)
def test_a_planted_fault_is_an_error(story, kind, fault, code):
    _, corpus, questions = story
    assert codes(corpus, questions[kind].model_copy(update=fault)) == {(code, "error")}


def test_the_same_question_as_answerable_and_not_is_an_error(story):
    _, corpus, questions = story
    twin = questions["unknown"].model_copy(update={"question": questions["fact"].question.upper()})
    assert codes(corpus, questions["fact"], twin) == {("question-duplicate", "error")}


def test_evidence_from_the_wrong_speaker_is_an_error(story):
    plan, corpus, questions = story
    corpus = saying(plan, corpus, "kiln", "It is Brunhilde.", instead_of="Brunhilde", speaker="assistant")
    question = questions["fact"].model_copy(update={"quotes": ("Brunhilde",)})
    assert codes(corpus, question) == {("speaker-mismatch", "error")}


def test_a_reviewers_correction_only_warns(story):
    _, corpus, questions = story
    corrected = questions["fact"].model_copy(update={"answer": "Hilde", "review": "corrected"})
    assert codes(corpus, corrected) == {("answer-unsupported", "warning")}
