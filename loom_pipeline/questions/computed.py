"""Every question that code can answer from the ledger and the calendar, where the text agrees with them."""

from collections import Counter

from loom_pipeline.questions.adversarial_questions import AdversarialQuestions
from loom_pipeline.questions.list_questions import list_questions
from loom_pipeline.questions.time_questions import time_questions
from loom_pipeline.questions.value_questions import value_questions
from loom_pipeline.questions.workbench import AMBIGUOUS, Candidate, Workbench


def computed_questions(bench: Workbench) -> list[Candidate]:
    adversarial = AdversarialQuestions(bench)
    found = time_questions(bench)
    for history in bench.facts.histories.values():
        if history.doubt:
            bench.drop(history.doubt, history.key)
            continue
        found += list_questions(bench, history) if history.is_list else value_questions(bench, history)
        found += adversarial.false_premise(history)
    for unknown in bench.plan.bible.unknowns:
        found += adversarial.unknown(unknown)
    # Two questions that read the same have two right answers, so neither can stay.
    uses = Counter(bench.plain(each.question.question) for each in found)
    kept = []
    for each in found:
        if uses[bench.plain(each.question.question)] == 1:
            kept.append(each)
        else:
            bench.drop(AMBIGUOUS, each.question.fact or each.question.events[0])
    return kept
