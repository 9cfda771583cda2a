"""`adversarial-answerable`: a question meant to have no answer has one."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted, without
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn
from loom_pipeline.languages.date_mention import DateMention

_CODE = "adversarial-answerable"
_NEARLY_ALL = 0.8
_MOST = 0.6


def check_adversarial(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    answer, decoy = question.answer, question.adversarial_answer
    if answer and answer != decoy and not index.cues.abstains.search(answer):
        message = f"It is marked unanswerable, and has the `answer` {quoted(answer)}."
        yield index.finding(_CODE, "warning", message, question)
        return
    if index.names.are_unclear(question.question) or _cites_its_end(index, question):
        return
    topic = index.topic(question.question)
    subject = index.names.subject_of(question.question)
    if subject is None and index.cues.first_person.search(question.question):
        subject = index.sample.speaker_a
    for turn in index.turns_about(topic):
        if subject not in (None, turn.speaker):
            continue
        if index.share_in(topic, index.words_of([turn])) < _NEARLY_ALL:
            continue
        if sentence := _answering_sentence(index, question, topic, turn):
            message = (
                f"It is marked unanswerable, but in {turn.dia_id} {turn.speaker} says {quoted(sentence)}"
            )
            yield index.finding(_CODE, "warning", message, question, turn)
            return


def _cites_its_end(index: SampleIndex, question: SampleQuestion) -> bool:
    """A value that was said, and then said to be over, answers nothing now."""
    values, decoy = index.language.values, question.adversarial_answer
    if not decoy or len(question.evidence) < 2:
        return False
    cited = (turn for turn in index.turns_about(index.topic(decoy)) if turn.dia_id in question.evidence)
    return any(values.read(t.text, *span) == "ended" for t in cited for span in values.spans(t.text, decoy))


def _answering_sentence(
    index: SampleIndex, question: SampleQuestion, topic: frozenset[str], turn: SampleTurn
) -> str | None:
    """A statement of the speaker's own that gives the decoy, or some other answer."""
    cues, day = index.cues, index.day_of(turn)
    decoy = index.topic(question.adversarial_answer or "") - topic
    for sentence in index.sentences(turn.text):
        if cues.second_person.search(sentence) and not index.names.is_assistant(turn.speaker):
            continue
        if _is_about_another(index, question.question, topic, sentence):
            continue
        words = index.words(sentence)
        gives_decoy = index.share_in(decoy, words) >= _MOST and bool(topic & words or len(decoy) > 1)
        if not gives_decoy:
            # A comment on the other's news would otherwise pass for an answer.
            if not topic <= words or (
                _is_reply(index, topic, turn) and not cues.first_person.search(sentence)
            ):
                continue
            dates = index.dates_in(sentence, day) if day else []
            if not _offers_answer(index, question.question, topic, sentence, dates):
                continue
        end = len(sentence.rstrip(".!?。！？"))
        if not index.language.values.is_hedged(sentence, end - 1, end, question.question):
            return sentence
    return None


def _is_about_another(index: SampleIndex, question: str, topic: frozenset[str], sentence: str) -> bool:
    """Whether another word stands in the very place of one of the topic's, as "goat" for "dog"."""
    asked, said = (index.language.words.content(text) for text in (question, sentence))
    gaps = {(before, after) for before, word, after in _triples(asked) if word in topic and word not in said}
    return any((before, after) in gaps and word not in asked for before, word, after in _triples(said))


def _triples(words: list[str]) -> Iterator[tuple[str, str, str]]:
    padded = ["", *words, ""]
    return zip(padded, words, padded[2:], strict=False)


def _offers_answer(
    index: SampleIndex, question: str, topic: frozenset[str], sentence: str, dates: list[DateMention]
) -> bool:
    """Whether a sentence on the question's topic adds the kind of thing that is asked for."""
    cues = index.cues
    if cues.asks_when.search(question):
        return bool(dates)
    undated = without(sentence, dates)
    added = index.topic(undated) - topic
    has_figure = any(word[0].isdigit() for word in added)
    if cues.asks_amount.search(question):
        # "One" is more often a pronoun.
        return has_figure or any(cues.number_words.get(w, 0) > 1 for w in index.language.words.split(undated))
    if cues.naming.search(question):
        is_theirs = cues.first_person.search(sentence) or not index.names.find(question)
        return bool(added and is_theirs and cues.naming.search(sentence))
    # One word in common is chance. And what is new tends to come last: "my vet is…", not "I rang my vet".
    last = index.language.words.content(undated)[-1:]
    return has_figure or (len(topic) > 1 and bool(added.intersection(last)))


def _is_reply(index: SampleIndex, topic: frozenset[str], turn: SampleTurn) -> bool:
    """Whether the other speaker has just told of the same thing."""
    before = [near for near in index.around([turn], 1) if near.position < turn.position]
    told = [text for near in before for text in index.sentences(near.text) if not text.endswith(("?", "？"))]
    return bool(topic & index.words(" ".join(told)))
