from loom_pipeline.review.decisions import Review
from loom_pipeline.review.entries import read_decision
from loom_pipeline.review.verdicts import apply_review
from tests.formats.corpora import corpus, question, session, usual_sessions

RENT = question("fact", "D1:1", aliases=["€640"], superseded=["600 euros", "60 euros"])
DEPOSIT = question("unknown", "D1:1", question="What {deposit}?")


def verdict(action, seen=RENT, **other):
    was = {"question": seen.question, "answer": seen.answer or seen.adversarial_answer}
    return {"action": action, "id": seen.id, "was": was, "sessions": {"lease": "v"}} | other


def reviewed(*entries, questions=(RENT,), sessions=None, rewritten=()):
    return apply_review(Review([*map(read_decision, entries)]), corpus(sessions), questions, rewritten)


def counted(result):
    return {name: number for name, number in result.counts.items() if number}


def rewritten_sessions():
    first, *rest = usual_sessions()
    return [first.model_copy(update={"version": "v2"}), *rest]


def test_questions_are_accepted_and_rejected():
    result = reviewed(verdict("accept"), verdict("reject", DEPOSIT), questions=[RENT, DEPOSIT])
    assert [(each.id, each.review) for each in result.questions] == [("fact", "accepted")]
    assert (counted(result), result.notices) == ({"questions_accepted": 1, "questions_rejected": 1}, ())


def test_a_corrected_answer_is_scored_by_itself_alone():
    (corrected,) = reviewed(verdict("correct", answer="600 euros")).questions
    assert (corrected.answer, corrected.aliases, corrected.superseded) == ("600 euros", (), ("60 euros",))
    (reworded,) = reviewed(verdict("correct", question="What rent?")).questions
    assert (reworded.question, reworded.aliases, reworded.review) == ("What rent?", ("€640",), "corrected")


def test_a_superseded_value_inside_a_longer_number_stays_superseded():
    (corrected,) = reviewed(verdict("correct", answer="660 euros")).questions
    assert corrected.superseded == RENT.superseded


def test_a_decoy_is_corrected_as_the_page_showed_it():
    made = verdict(
        "correct", DEPOSIT, answer="700", was={"question": "What (deposit)?", "answer": "640 euros"}
    )
    (corrected,) = reviewed(made, questions=[DEPOSIT]).questions
    assert (corrected.answer, corrected.adversarial_answer) == (None, "700")


def test_later_rounds_build_on_a_correction():
    first = verdict("correct", question="What rent?")
    (seen,) = reviewed(first).questions
    assert reviewed(first, verdict("accept", seen)).questions == (seen,)
    assert reviewed(first, verdict("reject", seen)).questions == ()
    (twice,) = reviewed(first, verdict("correct", seen, answer="€640")).questions
    assert (twice.question, twice.answer, twice.aliases) == ("What rent?", "€640", ("640 euros",))


def test_a_decision_on_what_has_changed_is_reported_and_not_applied():
    changed = RENT.model_copy(update={"answer": "700 euros"})
    for result, why in [
        (reviewed(verdict("reject"), questions=[changed]), "wording or answer has changed"),
        (reviewed(verdict("accept"), sessions=rewritten_sessions()), "written again"),
        (reviewed(verdict("reject"), questions=[DEPOSIT]), "no longer asked"),
    ]:
        assert (len(result.questions), counted(result)) == (1, {"outdated": 1})
        assert why in result.notices[0]


def test_a_rejected_question_stays_out_when_its_session_is_written_again():
    correction = verdict("correct", question="What rent?")
    (seen,) = reviewed(correction).questions
    for entries in ([verdict("reject")], [correction, verdict("reject", seen)]):
        result = reviewed(*entries, sessions=rewritten_sessions())
        assert (result.questions, counted(result)) == ((), {"questions_rejected": 1})


def test_a_clear_takes_back_one_round_or_all():
    first = verdict("correct", question="What rent?", decided="2026-01-01")
    (seen,) = reviewed(first).questions
    second, clear = verdict("reject", seen, decided="2026-02-01"), {"action": "clear", "id": RENT.id}
    assert reviewed(first, second, clear | {"since": "2026-02-01"}).questions == (seen,)
    assert reviewed(first, second, clear).questions == (RENT,)
    assert reviewed(clear, first).questions == (seen,)


def test_a_new_decision_silences_the_outdated_one():
    again = verdict("accept", sessions={"lease": "v2"})
    assert counted(reviewed(verdict("reject"), again, sessions=rewritten_sessions())) == {
        "questions_accepted": 1
    }


def test_shifted_turn_ids_outdate_nothing():
    days = ["2025-03-01T10:00:00+00:00", "2025-03-31T10:00:00+00:00", "2025-04-02T10:00:00+00:00"]
    sessions = [session(1, days[0]), session(2, days[1], ["lease"]), session(3, days[2])]
    moved = RENT.model_copy(update={"evidence": ("D2:1",)})
    assert counted(reviewed(verdict("reject"), questions=[moved], sessions=sessions)) == {
        "questions_rejected": 1
    }


def test_a_partial_dataset_outdates_nothing_that_it_lacks():
    edit = {"action": "edit", "session": "lease", "version": "v", "turn": 1, "was": "a", "text": "b"}
    assert reviewed(verdict("reject"), edit, questions=[], sessions=usual_sessions()[1:]).notices == ()


def test_questions_that_lose_their_evidence_are_reported():
    edit = {
        "action": "edit",
        "session": "lease",
        "version": "v",
        "turn": 2,
        "was": "Try Barro.",
        "text": "Try Olaria Sul.",
        "cited_by": [{"id": "gone", "question": "Which shop?", "quote": "Barro"}],
    }
    stale = question("preference", "D1:2").model_copy(update={"quotes": ("Barro",)})
    result = reviewed(edit, questions=[RENT, stale])
    assert result.questions == (RENT,)
    assert counted(result) == {"turns_edited": 1, "questions_without_evidence": 2}
    assert "'Which shop?' lost its evidence to the edit of D1:2" in result.notices[0]
    assert counted(reviewed(edit, sessions=rewritten_sessions())) == {"outdated": 1}


def test_a_rewrite_is_done_open_or_outdated():
    request = {"action": "rewrite", "session": "lease", "version": "v"}
    done = reviewed(request, sessions=rewritten_sessions(), rewritten={("lease", "v")})
    assert counted(done) == {"sessions_rewritten": 1}
    assert counted(reviewed(request)) == {}
    assert counted(reviewed(request, sessions=rewritten_sessions())) == {"outdated": 1}


def test_looms_own_rewording_outdates_no_decision():
    reworded = RENT.model_copy(update={"question": "How dear is it?", "other_wordings": (RENT.question,)})
    result = reviewed(verdict("accept"), questions=[reworded])
    assert [(each.question, each.review) for each in result.questions] == [("How dear is it?", "accepted")]
    assert reviewed(verdict("reject"), questions=[reworded]).questions == ()
