"""A model's wording of a computed question, and code's check that it still asks the same thing."""

import re
from collections.abc import Sequence
from datetime import date

from loom_pipeline.checks.topics import TopicIndex
from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.questions.asking import Asker
from loom_pipeline.questions.certify.batches import Item, Numbered, StoredAnswers
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Record

_KIND = "wordings"
_LONGEST_QUESTION = 300
_SHARE_OF_SUBJECT_KEPT = 1 / 3
_RIVALS_COMPARED = 8
_ANY_DAY = date(2000, 1, 1)


class _Reworded(Numbered):
    question: str = ""
    first_person: str = ""


class _Wordings(Record):
    # A model's wording, and Loom's that it was made from.
    made_from: dict[str, str] = {}  # noqa: RUF012


def with_earlier_wordings(candidates: Sequence[Candidate], store: RecordStore) -> list[Candidate]:
    """A reviewer may have seen any model's wording, whatever this run's settings are."""
    reworded = set(store.keys(_KIND))
    return [_with_stored(each, store) if each.question.id in reworded else each for each in candidates]


def _with_stored(candidate: Candidate, store: RecordStore) -> Candidate:
    question = candidate.question
    stored = store.get(_KIND, question.id, _Wordings) or _Wordings()
    own = [text for text, source in stored.made_from.items() if source in question.other_wordings]
    return candidate.updated(other_wordings=(*question.other_wordings, *own)) if own else candidate


class Rewording:
    def __init__(self, bench: Workbench, asker: Asker, pool: Sequence[Candidate]) -> None:
        self.answers = StoredAnswers(asker, "reword", _Reworded, tokens_per_item=120)
        self._bench = bench
        self._store = asker.store
        self._language = bench.plan.language
        self._values = ValueFinder(bench.plan)
        self._topics = TopicIndex(bench.plan)
        self._asked_by = {bench.plain(each.question.question): each.question.id for each in pool}

    async def reword(self, candidates: Sequence[Candidate]) -> dict[str, Candidate]:
        """By id. The model is told neither a question's type nor its answer, so it can hint at neither."""
        worded = {each.question.id: each for each in candidates if each.question.source != "computed"}
        computed = {each.question.id: each for each in candidates if each.question.source == "computed"}
        items = {
            question_id: Item({"question": each.question.question, "keep": list(each.verbatim)})
            for question_id, each in computed.items()
        }
        context = {"language": self._language.name, "speaker": self._bench.speakers["user"].name}
        for question_id, reply in (await self.answers.get(items, context)).items():
            worded[question_id] = self._accept(computed[question_id], reply)
        return worded

    def _accept(self, candidate: Candidate, reply: _Reworded) -> Candidate:
        question = candidate.question
        text, first_person = (" ".join(each.split()) for each in (reply.question, reply.first_person))
        changes: dict[str, object] = {}
        if self._is_faithful(candidate, text, in_first_person=False):
            seen = tuple(dict.fromkeys((*question.other_wordings, text)))
            changes = {"question": text, "other_wordings": seen}
            self._remember(candidate, text)
        if self._is_faithful(candidate, first_person, in_first_person=True):
            changes["question_first_person"] = first_person
        return candidate.updated(**changes)

    def _remember(self, candidate: Candidate, text: str) -> None:
        question = candidate.question
        if text not in question.other_wordings:
            stored = self._store.get(_KIND, question.id, _Wordings) or _Wordings()
            self._store.put(
                _KIND, question.id, _Wordings(made_from=stored.made_from | {text: question.question})
            )

    def _is_faithful(self, candidate: Candidate, text: str, in_first_person: bool) -> bool:
        bench, original = self._bench, candidate.question.question
        is_well_formed = (
            len(text) <= max(_LONGEST_QUESTION, 2 * len(original))
            and text.isprintable()
            and not {"{", "}"} & set(text)
            and self._language.words.weight(text) > 0
        )
        return (
            is_well_formed
            and not bench.fault_in(text, candidate.secrets)
            and all(self._language.values.contains(text, kept) for kept in candidate.verbatim)
            and self._particulars(text) == self._particulars(original)
            and self._names_the_same_people(original, text, in_first_person)
            and self._keeps_subject(candidate, text)
            # Two questions that read the same would have two right answers.
            and self._asked_by.setdefault(bench.plain(text), candidate.question.id) == candidate.question.id
        )

    def _particulars(self, text: str) -> tuple[set[str], set[str], int]:
        """Its numbers, the ledger's values in it, and how many dates it names."""
        values = {mention.value for mention in self._values.find(text)}
        dates = [mention for mention in self._language.dates.find(text, _ANY_DAY) if not mention.is_relative]
        return set(re.findall(r"\d+", text)), values, len(dates)

    def _names_the_same_people(self, original: str, text: str, in_first_person: bool) -> bool:
        bench = self._bench
        persona, other = bench.cast
        speakers = {word for each in bench.cast for word in re.findall(r"\w+", each.name.lower())}
        if bench.names.used_in(text) - speakers != bench.names.used_in(original) - speakers:
            return False
        # Its user calls the assistant "you".
        may_be_you = in_first_person and not other.is_person and not bench.wording.names(text, other)
        if bench.wording.names(text, other) != bench.wording.names(original, other) and not may_be_you:
            return False
        if not in_first_person:
            return bench.wording.names(text, persona) == bench.wording.names(original, persona)
        says_i = not set(bench.plain(text)).isdisjoint(bench.wording.first_person)
        return not bench.wording.names(text, persona) and (
            says_i or not bench.wording.names(original, persona)
        )

    def _keeps_subject(self, candidate: Candidate, text: str) -> bool:
        """It keeps some words of each thing that it names, and names no other key better than its own."""
        bench, question = self._bench, candidate.question
        was, now = bench.topic_words(question.question), bench.topic_words(text)
        names = (bench.events.names.get(event_id) for event_id in question.events)
        about = self._topics.about(question.fact or "")
        subjects = [about, *candidate.topics] if about else [n.label or n.title for n in names if n]
        named = [words for subject in subjects if (words := bench.topic_words(subject) & was)] or [was]
        if any(_share(words, now) < _SHARE_OF_SUBJECT_KEPT for words in named):
            return False
        own = _share(bench.topic_words(about or ""), now)
        rivals = (bench.topic_words(topic.about) for topic in self._topics.touched_by(text, _RIVALS_COMPARED))
        return not any(_share(rival, now) > max(own, _share(rival, was), 1 / 2) for rival in rivals)


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / len(part) if part else 1.0
