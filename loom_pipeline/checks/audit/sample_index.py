"""What every check needs of a sample, worked out once: its words and its speakers' names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from math import log

from loom_pipeline.checks.audit.speaker_names import SpeakerNames
from loom_pipeline.checks.finding import Finding, Severity
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion, SampleTurn
from loom_pipeline.formats.turn_ids import TurnIds
from loom_pipeline.languages import Language
from loom_pipeline.languages.date_mention import DateMention

# A word in more turns than this singles none of them out. The cap keeps every search short.
_MOST_TURNS_SEARCHED = 200
# In letters: what two forms of a word share, and the most that they may differ by.
_OPENING, _SHORTEST_ROOT, _LONGEST_ENDING = 4, 3, 3
_LIST_NUMBER = re.compile(r"(?<![^\s(*])\d\d?[.)](?=[ *]+\S)")
_NUMBERED_LINE = re.compile(rf"^[ \t*(]{{0,8}}{_LIST_NUMBER.pattern}", re.MULTILINE)
_BLANK = "#"
_LONGEST_QUOTATION = 90


class SampleIndex:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.language = sample.language
        self.cues = sample.language.audit
        self.turn_words = [self.words(turn.text_and_caption) for turn in sample.turns]
        self.names = SpeakerNames(sample.speaker_a, sample.speaker_b, self.cues)
        self.turn_ids = TurnIds([turn.dia_id for turn in sample.turns])
        self._without_titles: dict[str, str] = {}

    @cached_property
    def cites_turns(self) -> bool:
        """False for a sample that has no evidence at all."""
        answerable = [question for question in self.sample.questions if not question.is_adversarial]
        return len(answerable) < 2 or any(question.raw_evidence for question in self.sample.questions)

    @cached_property
    def initials(self) -> frozenset[str]:
        """Of each name that is said."""
        pattern = self.cues.name
        names = (name for turn in self.sample.turns for name in pattern.findall(turn.text)) if pattern else ()
        return frozenset(map(initials_of, names))

    def words(self, text: str) -> frozenset[str]:
        return frozenset(self.language.words.content(text))

    def words_of(self, turns: Iterable[SampleTurn]) -> frozenset[str]:
        return frozenset().union(*(self.turn_words[turn.position] for turn in turns))

    def topic(self, text: str) -> frozenset[str]:
        """The words of a question or an answer, without its framing and the speakers' names."""
        return self.words(self.names.removed_from(text)) - self._framing

    def is_said(self, word: str) -> bool:
        """In any of its forms. In a whole conversation many words open alike, so most of it must agree."""
        if any(other in self._postings for other in (word, *_irregular_forms(self.language).get(word, ()))):
            return True
        for other in self._by_opening.get(word[:_OPENING], ()):
            shorter, longer = sorted((word, other), key=len)
            if shorter.startswith(longer[:-_LONGEST_ENDING]):
                return True
        return False

    def has_form_of(self, word: str, words: Iterable[str]) -> bool:
        """Forms of a word, and typing slips, keep its opening: "Italy" and "Italian", "fun" and "funny"."""
        irregular = _irregular_forms(self.language).get(word, ())
        for other in words:
            shorter, longer = sorted((word[:_OPENING], other[:_OPENING]), key=len)
            is_root = len(shorter) == _SHORTEST_ROOT and shorter.isalpha() and longer.startswith(shorter)
            if is_root or shorter == longer or other in irregular:
                return True
        return False

    def share_in(self, words: frozenset[str], found: frozenset[str]) -> float:
        """How much of `words` is in `found`, with rare words counting most."""
        weights = {
            word: log(1 + len(self.turn_words) / (1 + len(self._postings.get(word, ()))))
            for word in sorted(words)
        }
        return sum(weights[word] for word in weights if word in found) / (sum(weights.values()) or 1)

    def turns_about(self, words: frozenset[str]) -> list[SampleTurn]:
        """The turns that hold the rarest of those words that is said at all."""
        postings = [self._postings[word] for word in sorted(words) if word in self._postings]
        rarest = min(postings, key=len, default=[])
        return [self.sample.turns[position] for position in rarest[:_MOST_TURNS_SEARCHED]]

    def around(self, turns: Iterable[SampleTurn], reach: int) -> list[SampleTurn]:
        """Those turns and their neighbours in the same session."""
        near = {
            other.position: other
            for turn in turns
            for other in self.sample.turns[max(0, turn.position - reach) : turn.position + reach + 1]
            if other.session == turn.session
        }
        return list(near.values())

    def sentences(self, text: str) -> list[str]:
        return self.language.sentences.split(text)

    def best_sentence(self, text: str, words: frozenset[str]) -> str:
        return max(self.sentences(text) or [""], key=lambda each: self.share_in(words, self.words(each)))

    def day_of(self, turn: SampleTurn) -> date | None:
        moment = self.sample.time_of(turn)
        return moment and moment.date()

    def without_titles(self, text: str) -> str:
        """Titles, quotations and the numbers of a list are blanked, as they may look like dates."""
        if text not in self._without_titles:
            blanked = _blanked(self.cues.looks_like_time, _blanked(self.cues.title, text))
            self._without_titles[text] = without_list_numbers(blanked)
        return self._without_titles[text]

    def dates_in(self, text: str, day: date) -> list[DateMention]:
        return self.language.dates.find(self.without_titles(text), day)

    def finding(
        self,
        code: str,
        severity: Severity,
        message: str,
        about: SampleQuestion,
        turn: SampleTurn | None = None,
    ) -> Finding:
        return Finding(
            code=code,
            severity=severity,
            message=message,
            sample_id=self.sample.sample_id,
            qa_index=about.index,
            dia_id=turn.dia_id if turn else None,
        )

    @cached_property
    def _framing(self) -> frozenset[str]:
        return self.words(self.cues.framing)

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        for position, words in enumerate(self.turn_words):
            for word in words:
                postings[word].append(position)
        return dict(postings)

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self._postings:
            words[word[:_OPENING]].append(word)
        return dict(words)


@cache
def _irregular_forms(language: Language) -> dict[str, list[str]]:
    families = [language.words.content(family) for family in language.audit.word_families]
    return {word: family for family in families for word in family}


def without_list_numbers(text: str) -> str:
    """Within a line, "12." may as well end a sentence, so it takes a 1 and a 2 to make a list."""
    if not (numbers := {number[:-1] for number in _LIST_NUMBER.findall(text)}):
        return text
    return _blanked(_LIST_NUMBER if {"1", "2"} <= numbers else _NUMBERED_LINE, text)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Everything else keeps its position."""
    return pattern.sub(lambda found: _BLANK * len(found[0]), text)


def quoted(text: str) -> str:
    """Someone's text, short enough for a message."""
    text = " ".join(text.split())
    return f"“{text[: _LONGEST_QUOTATION - 1]}…”" if len(text) > _LONGEST_QUOTATION else f"“{text}”"


def without(text: str, mentions: Sequence[DateMention]) -> str:
    for mention in reversed(mentions):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    return text


def initials_of(name: str) -> str:
    return "".join(word[0] for word in name.split())


def ids_of(turns: Iterable[SampleTurn]) -> str:
    return ", ".join(turn.dia_id for turn in turns)
