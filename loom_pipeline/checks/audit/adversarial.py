"""`adversarial-answerable`: a question meant to have no answer has one."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.reading import SampleReading, quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn

_CODE = "adversarial-answerable"
_NEARLY_ALL = 0.8
_MOST = 0.6


def check_adversarial(reading: SampleReading, question: SampleQuestion) -> Iterator[Finding]:
    answer, decoy = question.answer, question.adversarial_answer
    if answer and answer != decoy and not reading.cues.abstains.search(answer):
        message = f"It is marked unanswerable, and has the `answer` {quoted(answer)}."
        yield reading.finding(_CODE, "warning", message, question)
        return
    topic = reading.topic(question.question)
    subject = reading.subject_of(question.question)
    for turn in reading.turns_about(topic):
        if subject not in (None, turn.speaker):
            continue
        if reading.share_in(topic, reading.words_of([turn])) < _NEARLY_ALL:
            continue
        if sentence := _answering_sentence(reading, question, topic, turn):
            message = (
                f"It is marked unanswerable, but in {turn.dia_id} {turn.speaker} says {quoted(sentence)}"
            )
            yield reading.finding(_CODE, "warning", message, question, turn)
            return


def _answering_sentence(
    reading: SampleReading, question: SampleQuestion, topic: frozenset[str], turn: SampleTurn
) -> str | None:
    """A statement of the speaker's own that gives the decoy, or that covers the question and adds to it."""
    cues = reading.cues
    decoy = reading.topic(question.adversarial_answer or "") - topic
    framing = reading.framing_of(question.question)
    for sentence in reading.sentences(turn.text):
        words = reading.words(sentence)
        gives_decoy = reading.share_in(decoy, words) >= _MOST and bool(topic & words or len(decoy) > 1)
        has_figure = any(word[0].isdigit() for word in words - topic)
        # One word in common is chance, unless the sentence also gives a figure or echoes the question's verb.
        covers = topic <= words and bool(words - topic) and (len(topic) > 1 or has_figure or framing & words)
        # Without the decoy, a comment on the other's news would pass for an answer.
        is_own = has_figure or cues.first_person.search(sentence) or not _is_reply(reading, topic, turn)
        if not (gives_decoy or (covers and is_own)):
            continue
        if cues.second_person.search(sentence) and not reading.is_assistant(turn.speaker):
            continue
        end = len(sentence.rstrip(".!?。！？"))
        if not reading.language.values.is_hedged(sentence, end - 1, end, question.question):
            return sentence
    return None


def _is_reply(reading: SampleReading, topic: frozenset[str], turn: SampleTurn) -> bool:
    """Whether the other speaker has just told of the same thing."""
    before = [near for near in reading.around([turn], 1) if near.position < turn.position]
    told = [
        text for near in before for text in reading.sentences(near.text) if not text.endswith(("?", "？"))
    ]
    return bool(topic & reading.words(" ".join(told)))
