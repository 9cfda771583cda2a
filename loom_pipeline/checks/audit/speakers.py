"""`speaker-mismatch`: the question is about one speaker, and the other said it of themselves."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn

_QUESTION_MARKS = ("?", "？")
_NEARBY_TURNS = 2
_ENOUGH_OF_THE_ANSWER = 0.3


def check_speaker(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    evidence = index.sample.evidence_turns(question)
    subject = index.names.subject_of(question.question)
    if not (subject and evidence and question.answer) or any(turn.speaker == subject for turn in evidence):
        return
    if index.names.are_unclear(question.question) or any(
        name != subject for name, _ in index.names.find(question.answer)
    ):
        return
    # A date or a count is worked out, not said, so the question's own words must find the place.
    asks = question.question
    is_derived = index.cues.asks_when.search(asks) or index.cues.asks_count.search(asks)
    claim = index.topic(asks) if is_derived else index.topic(question.answer) - index.topic(asks)
    claim = claim or index.topic(question.answer)
    turn = max(evidence, key=lambda turn: index.share_in(claim, index.words_of([turn])))
    share = index.share_in(claim, index.words_of([turn]))
    own_turns = [near for near in index.around(evidence, _NEARBY_TURNS) if near.speaker == subject]
    if index.cues.gives_advice.search(asks):
        # Whoever is advised tends to repeat the advice.
        own_turns = [near for near in own_turns if near.position < turn.position]
    # If the subject says it close by, the citation is off and the answer is right.
    own_share = index.share_in(claim, index.words(" ".join(_own_claims(index, own_turns, turn))))
    if share < _ENOUGH_OF_THE_ANSWER or (own_share >= share and not question.quotes):
        return
    sentence = index.best_sentence(turn.text, claim)
    if _is_speakers_own(index, question, subject, turn, sentence):
        message = f"The question is about {subject}, but it is {turn.speaker} who says {quoted(sentence)}"
        yield index.finding("speaker-mismatch", "warning", message, question, turn)


def _own_claims(index: SampleIndex, turns: list[SampleTurn], cited: SampleTurn) -> Iterator[str]:
    """What those turns state. After the cited turn, only what they say of themselves: the rest is an echo."""
    for turn in turns:
        for sentence in index.sentences(turn.text_and_caption):
            is_echo = turn.position > cited.position and not index.cues.first_person.search(sentence)
            if not is_echo and not sentence.endswith(_QUESTION_MARKS):
                yield sentence


def _is_speakers_own(
    index: SampleIndex, question: SampleQuestion, subject: str, turn: SampleTurn, sentence: str
) -> bool:
    cues = index.cues
    named = index.names.find(question.question)
    if len(named) == 2 and cues.gives_advice.search(question.question):
        # Advice is about the listener, so only who gives it counts. Taking it up is not giving it.
        return not cues.first_person.search(sentence) or bool(cues.advice.search(sentence))
    before, after = question.question[: named[0][1].start()], question.question[named[0][1].end() :]
    is_source = cues.after_source.match(after) and not cues.before_listener.search(before)
    if sentence.endswith(_QUESTION_MARKS) or (cues.gives_advice.search(sentence) and not is_source):
        return False
    mine, yours = cues.first_person.search(sentence), cues.second_person.search(sentence)
    if index.names.is_assistant(turn.speaker) or question.type == "assistant-fact":
        return bool(mine and not yours and not cues.advice.search(sentence))
    if question.source == "computed" and question.events and index.sample.loom:
        # Either of two people may tell of the other's event; then the turn names them.
        return bool(mine and not yours and not index.names.find(sentence))
    if yours and not (mine and mine.start() < yours.start()):
        return False
    return bool(cues.first_person.search(turn.text)) or not index.names.find(sentence)
