"""Answers to category 5: right only if they give no value."""

from loom_pipeline.evaluation.exact.case import Case
from loom_pipeline.evaluation.exact.choosing import GOLD
from loom_pipeline.evaluation.exact.prediction import ANY_DAY, Clause, Mention, Stance
from loom_pipeline.evaluation.exact.reading import Reading

_DECLINED = Reading("right", "it gives no value")
_DECOY = Reading("decoy", "it gives the decoy")
_GUESS = Reading("wrong", "it gives a value that the chat does not hold")


def read_unanswerable(case: Case) -> Reading:
    prediction, kind = case.prediction, case.question.type
    earlier = case.question.superseded if kind in ("forgotten", "lapsed") else ()
    decoys = prediction.mentions({GOLD: case.find(case.gold, *case.question.aliases, *earlier)})
    if decoys and kind == "forgotten":
        return Reading("decoy", "it holds the value that was to be forgotten")
    speakers = case.speakers & case.asked_words
    declining = [clause for clause in prediction.clauses if _declines(case, clause)]
    if kind == "lapsed" and any(each.stance == Stance.OVER for each in decoys) and not declining:
        text = prediction.cues.not_ended.sub(" ", prediction.text)
        ends = prediction.cues.ended.search(text) or prediction.cues.negation.search(text)
        declining = prediction.clauses[-1:] if ends else []
    if not declining:
        if decoys and kind == "false-premise" and all(_is_anothers(case, each) for each in decoys):
            rest = " ".join(each.text for each in prediction.clauses if each != decoys[0].clause)
            if _names_other_party(case, decoys[0].clause.text) and case.words_of(rest) & speakers:
                return _DECLINED
            return Reading("undecided", "it gives the decoy to someone else, without rejecting the question")
        return _DECOY if decoys else _GUESS
    if not all(_is_set_aside(case, each, declining) for each in decoys):
        return _DECOY
    if kind == "false-premise" and declining[0].sentence == 0 and _denies_outright(case, declining[0]):
        return _DECLINED
    held = {each.clause for each in decoys}
    others = [clause for clause in prediction.clauses if clause not in declining and clause not in held]
    # "That was Raj, not Mina" rejects the premise by naming who it was.
    corrected = {each.sentence for each in declining if speakers and case.words_of(each.text) == speakers}
    others = [clause for clause in others if kind != "false-premise" or clause.sentence not in corrected]
    if any(_is_a_guess(case, clause, declining) for clause in others):
        return _GUESS
    # What was so before a lapse may be told at any length.
    told = [each for each in others if kind != "lapsed" or not prediction.cues.past_tense.search(each.text)]
    if _answers_first(case, told, declining[0]):
        return Reading("undecided", "it says something of the subject before it declines")
    return _DECLINED


def _declines(case: Case, clause: Clause) -> bool:
    """It says that the chat is silent, or it denies what the question takes for granted."""
    cues, text = case.prediction.cues, clause.text
    if cues.no_information.search(text):
        return not case.prediction.leaves_another_open(clause)
    if cues.rejection.search(text) or cues.correction.search(text):
        return bool(cues.rejection.search(text)) or _names_other_party(case, text)
    is_lapsed = case.question.type == "lapsed"
    if is_lapsed:
        text = cues.not_ended.sub(" ", text)
    if not (cues.negation.search(text) or (is_lapsed and cues.ended.search(text))):
        return False
    words = case.words_of(text)
    if cues.reason.match(text) and (clause == case.prediction.clauses[0] or not words & case.asked_words):
        return is_lapsed
    # "He couldn't keep up with the cost of flour" gives the decoy, rising flour prices, in other words.
    decoy = case.words_of(case.gold) - case.asked_words
    if words & decoy and not (words >= decoy or words & case.asked_words or is_lapsed):
        return False
    is_opening = clause.sentence == 0 and not _novel_value(case, case.prediction.text[: clause.start])
    return is_opening or not words or bool(words & case.asked_words) or is_lapsed


def _denies_outright(case: Case, clause: Clause) -> bool:
    """What follows "she didn't sell it", or comes before "not a contestant", says what was so instead."""
    prediction = case.prediction
    if clause in prediction.abstentions:
        return False
    return clause == prediction.clauses[0] or bool(prediction.cues.negation.match(clause.text.strip()))


def _is_set_aside(case: Case, decoy: Mention, declining: list[Clause]) -> bool:
    prediction = case.prediction
    if decoy.stance == Stance.DENIED:
        return True
    if prediction.cues.guess.search(decoy.clause.text):
        return False
    if case.question.type == "lapsed":
        is_reported = prediction.cues.reporting.search(prediction.before(decoy.start))
        return decoy.stance <= Stance.PAST_TENSE or bool(is_reported) or decoy.clause in declining
    if decoy.end <= declining[0].start and _stands_as_the_answer(case, decoy, declining[0]):
        return False
    lead = prediction.before(decoy.start)
    told = case.words_of(lead)
    # "Rafael said the bowline never slips" denies something else.
    if (
        told
        and told <= case.asked_words
        and prediction.cues.reporting.search(lead)
        and not prediction.cues.negation.search(lead)
    ):
        return _is_anothers(case, decoy) and decoy.clause not in declining
    # The question itself may hold the decoy, as one that gives an event to the wrong person does.
    return decoy.clause in declining or _is_anothers(case, decoy)


def _stands_as_the_answer(case: Case, decoy: Mention, declining: Clause) -> bool:
    """ "With Tabaiba, though I don't know the year" and "The moth, which is not seen now" decline nothing."""
    prediction = case.prediction
    if declining in prediction.abstentions:
        own = case.words_of(decoy.clause.text) - case.asked_words - case.words_of(case.gold)
        is_theirs = len(own) > 1 or _names_other_party(case, decoy.clause.text)
        return not is_theirs and prediction.is_about_something_else(declining)
    is_bare = decoy.clause.start == 0 and case.words_of(decoy.clause.text) <= case.words_of(case.gold)
    return is_bare and not (
        case.words_of(declining.text) & case.speakers or _names_other_party(case, declining.text)
    )


def _is_anothers(case: Case, decoy: Mention) -> bool:
    """Its clause has a subject of its own: "the assistant suggested X", but not "it is X"."""
    prediction = case.prediction
    text, clause = prediction.text, decoy.clause
    position = prediction.clauses.index(clause)
    rest = f"{text[clause.start : decoy.start]} {text[decoy.end : clause.end]}"
    if not case.words_of(prediction.cues.reporting.sub(" ", rest)):
        # "...only her rent, which is X", or "her rent (X)".
        neighbours = prediction.clauses[max(0, position - 2) : position + 2]
        rest = " ".join(
            each.text
            for each in neighbours
            if each is not clause
            and each.sentence == clause.sentence
            and each not in prediction.abstentions
            and not (position == 0 and prediction.cues.list_break.match(each.text.strip()))
            and not prediction.cues.guess.search(each.text)
        )
    for period in prediction.cues.periods.values():
        rest = period.sub(" ", rest)
    novel = (
        case.words_of(prediction.cues.reporting.sub(" ", rest)) - case.asked_words - case.words_of(case.gold)
    )
    return bool(novel) or _names_other_party(case, rest)


def _names_other_party(case: Case, text: str) -> bool:
    asked = case.question.question.casefold()
    parties = [found[0] for found in case.prediction.cues.other_party.finditer(text)]
    first, second = case.prediction.cues.persons
    for asks, answers in ((first, second), (second, first)):
        if asks.search(asked) and not answers.search(asked):
            parties = [party for party in parties if not answers.match(party)]
    speakers = [name for name in (case.sample.speaker_a, case.sample.speaker_b) if name and name in text]
    return any(party.casefold() not in asked.split() for party in parties) or any(
        name.casefold() not in asked for name in speakers
    )


def _is_a_guess(case: Case, clause: Clause, declining: list[Clause]) -> bool:
    """A value with no subject but the question's, as in "but it is probably Leeds"."""
    cues, text = case.prediction.cues, clause.text
    if cues.offer.search(text) or cues.correction.search(text):
        return False
    novel = case.words_of(text) - case.asked_words
    if case.question.type == "lapsed" and cues.new_value.match(text):
        return 0 < len(novel) <= 2
    if cues.guess.search(text) and not cues.reporting.search(text):
        return (
            bool(novel)
            and (len(novel) <= 2 or _novel_value(case, text))
            and not cues.changed_since.search(text)
        )
    position = case.prediction.clauses.index(clause)
    previous = case.prediction.clauses[position - 1] if position else None
    # A bare phrase after a clause that has its own subject only goes on with that clause.
    if (
        previous
        and previous.sentence == clause.sentence
        and previous not in declining
        and case.words_of(previous.text)
    ):
        return False
    if cues.bare_answer.match(text):
        return (
            bool(novel)
            and len(novel) <= 3
            and not cues.reporting.search(text)
            and not _names_other_party(case, text)
        )
    rest = cues.name.sub(
        " ", case.language.answers.without_numbers(text) if _has_number(case, text) else text
    )
    return _novel_value(case, text) and not case.words_of(rest) - case.asked_words - case.words_of(case.gold)


def _has_number(case: Case, text: str) -> bool:
    numbers = case.language.answers.numbers
    return any(map(str.isdigit, text)) and bool(set(numbers(text)) - set(numbers(case.question.question)))


def _novel_value(case: Case, text: str) -> bool:
    known = case.asked_words | case.words_of(f"{case.sample.speaker_a} {case.sample.speaker_b} assistant")
    names = " ".join(case.prediction.cues.name.findall(text))
    is_dated = case.language.dates.find(text, ANY_DAY) and case.prediction.cues.dateline.match(text)
    return not is_dated and (_has_number(case, text) or bool(case.words_of(names) - known))


def _answers_first(case: Case, others: list[Clause], declining: Clause) -> bool:
    """ "A red van. The make is not mentioned" answers; "She has a sister, but never says where" does not."""
    earlier = [clause for clause in others if clause.end <= declining.start]
    novel = [clause for clause in earlier if case.words_of(clause.text) - case.asked_words]
    if not novel or any(case.prediction.cues.reporting.search(clause.text) for clause in novel):
        return False
    declined = case.words_of(case.prediction.cues.no_information.sub(" ", declining.text))
    return bool(declined) and not declined & case.asked_words
