"""`speaker-mismatch`: the question is about one speaker, and the other said it of themselves."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.reading import SampleReading, quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn

_QUESTION_MARKS = ("?", "？")
_NEARBY_TURNS = 2
_ENOUGH_OF_THE_ANSWER = 0.3


def check_speaker(reading: SampleReading, question: SampleQuestion) -> Iterator[Finding]:
    evidence = reading.sample.evidence_turns(question)
    subject = reading.subject_of(question.question)
    if not (subject and evidence and question.answer) or any(turn.speaker == subject for turn in evidence):
        return
    if any(name != subject for name, _ in reading.names_in(question.answer)):
        return
    # A date or a count is worked out, not said, so the question's own words must find the place.
    asks = question.question
    is_derived = reading.cues.asks_when.search(asks) or reading.cues.asks_count.search(asks)
    claim = reading.topic(asks) if is_derived else reading.topic(question.answer) - reading.topic(asks)
    claim = claim or reading.topic(question.answer)
    turn = max(evidence, key=lambda turn: reading.share_in(claim, reading.words_of([turn])))
    share = reading.share_in(claim, reading.words_of([turn]))
    own_turns = [near for near in reading.around(evidence, _NEARBY_TURNS) if near.speaker == subject]
    if reading.cues.gives_advice.search(asks):
        # Whoever is advised tends to repeat the advice.
        own_turns = [near for near in own_turns if near.position < turn.position]
    # If the subject says it close by, the citation is off and the answer is right.
    own_share = reading.share_in(claim, reading.words(" ".join(_own_claims(reading, own_turns, turn))))
    if share < _ENOUGH_OF_THE_ANSWER or (own_share >= share and not question.quotes):
        return
    sentence = reading.best_sentence(turn.text, claim)
    if _is_speakers_own(reading, question, subject, turn, sentence):
        message = f"The question is about {subject}, but it is {turn.speaker} who says {quoted(sentence)}"
        yield reading.finding("speaker-mismatch", "warning", message, question, turn)


def _own_claims(reading: SampleReading, turns: list[SampleTurn], cited: SampleTurn) -> Iterator[str]:
    """What those turns state. After the cited turn, only what they say of themselves: the rest is an echo."""
    for turn in turns:
        for sentence in reading.sentences(turn.text_and_caption):
            is_echo = turn.position > cited.position and not reading.cues.first_person.search(sentence)
            if not is_echo and not sentence.endswith(_QUESTION_MARKS):
                yield sentence


def _is_speakers_own(
    reading: SampleReading, question: SampleQuestion, subject: str, turn: SampleTurn, sentence: str
) -> bool:
    cues = reading.cues
    named = reading.names_in(question.question)
    if len(named) == 2 and cues.gives_advice.search(question.question):
        # Advice is about the listener, so only who gives it counts. Taking it up is not giving it.
        return not cues.first_person.search(sentence) or bool(cues.advice.search(sentence))
    before, after = question.question[: named[0][1].start()], question.question[named[0][1].end() :]
    is_source = cues.after_source.match(after) and not cues.before_listener.search(before)
    if sentence.endswith(_QUESTION_MARKS) or (cues.gives_advice.search(sentence) and not is_source):
        return False
    mine, yours = cues.first_person.search(sentence), cues.second_person.search(sentence)
    if reading.is_assistant(turn.speaker) or question.type == "assistant-fact":
        return bool(mine and not yours and not cues.advice.search(sentence))
    if question.source == "computed" and question.events and reading.sample.loom:
        # Either of two people may tell of the other's event; then the turn names them.
        return bool(mine and not yours and not reading.names_in(sentence))
    if yours and not (mine and mine.start() < yours.start()):
        return False
    return bool(cues.first_person.search(turn.text)) or not reading.names_in(sentence)
