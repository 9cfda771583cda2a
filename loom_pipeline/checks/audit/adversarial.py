"""`adversarial-answerable`: a question meant to have no answer has one."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.reading import SampleReading, quoted, without
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn
from loom_pipeline.languages.date_mention import DateMention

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
    """A statement of the speaker's own that gives the decoy, or some other answer."""
    cues, day = reading.cues, reading.day_of(turn)
    decoy = reading.topic(question.adversarial_answer or "") - topic
    for sentence in reading.sentences(turn.text):
        if cues.second_person.search(sentence) and not reading.is_assistant(turn.speaker):
            continue
        if _is_about_another(reading, question.question, topic, sentence):
            continue
        words = reading.words(sentence)
        gives_decoy = reading.share_in(decoy, words) >= _MOST and bool(topic & words or len(decoy) > 1)
        if not gives_decoy:
            # A comment on the other's news would otherwise pass for an answer.
            if not topic <= words or (
                _is_reply(reading, topic, turn) and not cues.first_person.search(sentence)
            ):
                continue
            dates = reading.language.dates.find(sentence, day) if day else []
            if not _offers_answer(reading, question.question, topic, sentence, dates):
                continue
        end = len(sentence.rstrip(".!?。！？"))
        if not reading.language.values.is_hedged(sentence, end - 1, end, question.question):
            return sentence
    return None


def _is_about_another(reading: SampleReading, question: str, topic: frozenset[str], sentence: str) -> bool:
    """Whether another word stands in the very place of one of the topic's, as "goat" for "dog"."""
    asked, said = (reading.language.words.content(text) for text in (question, sentence))
    gaps = {(before, after) for before, word, after in _triples(asked) if word in topic and word not in said}
    return any((before, after) in gaps and word not in asked for before, word, after in _triples(said))


def _triples(words: list[str]) -> Iterator[tuple[str, str, str]]:
    padded = ["", *words, ""]
    return zip(padded, words, padded[2:], strict=False)


def _offers_answer(
    reading: SampleReading, question: str, topic: frozenset[str], sentence: str, dates: list[DateMention]
) -> bool:
    """Whether a sentence on the question's topic adds the kind of thing that is asked for."""
    cues = reading.cues
    if cues.asks_when.search(question):
        return bool(dates)
    undated = without(sentence, dates)
    added = reading.topic(undated) - topic
    has_figure = any(word[0].isdigit() for word in added)
    if cues.asks_amount.search(question):
        # "One" is more often a pronoun.
        return has_figure or any(
            cues.number_words.get(w, 0) > 1 for w in reading.language.words.split(undated)
        )
    if cues.naming.search(question):
        is_theirs = cues.first_person.search(sentence) or not reading.names_in(question)
        return bool(added and is_theirs and cues.naming.search(sentence))
    # One word in common is chance. And what is new tends to come last: "my vet is…", not "I rang my vet".
    last = reading.language.words.content(undated)[-1:]
    return has_figure or (len(topic) > 1 and bool(added.intersection(last)))


def _is_reply(reading: SampleReading, topic: frozenset[str], turn: SampleTurn) -> bool:
    """Whether the other speaker has just told of the same thing."""
    before = [near for near in reading.around([turn], 1) if near.position < turn.position]
    told = [
        text for near in before for text in reading.sentences(near.text) if not text.endswith(("?", "？"))
    ]
    return bool(topic & reading.words(" ".join(told)))
