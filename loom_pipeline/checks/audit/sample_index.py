"""What every check needs of a sample, worked out once: its words and its speakers' names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from math import log

from loom_pipeline.checks.finding import Finding, Severity
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion, SampleTurn
from loom_pipeline.languages.date_mention import DateMention

# A word in more turns than this singles none of them out. The cap keeps every search short.
_MOST_TURNS_SEARCHED = 200
_SHORTEST_NICKNAME = 3
_LONGEST_QUOTATION = 90


class SampleIndex:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.language = sample.language
        self.cues = sample.language.audit
        self.turn_words = [self.words(turn.text_and_caption) for turn in sample.turns]
        self._name_patterns = {
            name: self._name_pattern(name, other)
            for name, other in ((sample.speaker_a, sample.speaker_b), (sample.speaker_b, sample.speaker_a))
            if name.strip()
        }

    def words(self, text: str) -> frozenset[str]:
        return frozenset(self.language.words.content(text))

    def words_of(self, turns: Iterable[SampleTurn]) -> frozenset[str]:
        return frozenset().union(*(self.turn_words[turn.position] for turn in turns))

    def topic(self, text: str) -> frozenset[str]:
        """The words of a question or an answer, without its framing and the speakers' names."""
        for pattern in self._name_patterns.values():
            text = pattern.sub(" ", text)
        return self.words(text) - self._framing

    def is_said(self, word: str) -> bool:
        return word in self._postings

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
        return self.sample.sessions_by_number[turn.session].day

    def names_in(self, text: str) -> list[tuple[str, re.Match[str]]]:
        """The speakers whom `text` names, each with the first mention, in order."""
        found = [(name, pattern.search(text)) for name, pattern in self._name_patterns.items()]
        return sorted(((name, match) for name, match in found if match), key=lambda pair: pair[1].start())

    def subject_of(self, question: str) -> str | None:
        """The one speaker whose own words should answer the question, if it points to one."""
        named = self.names_in(question)
        if len(named) < 2:
            return named[0][0] if named else None
        (first, first_match), (second, second_match) = named
        if self.cues.joins_names.fullmatch(question[first_match.end() : second_match.start()]):
            return None
        if self.cues.before_source.search(question[: second_match.start()]):
            return second
        if self.cues.after_source.match(question, first_match.end()):
            return first
        return second if self.cues.after_source.match(question, second_match.end()) else first

    def is_assistant(self, speaker: str) -> bool:
        return self.cues.assistant.fullmatch(speaker) is not None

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

    def _name_pattern(self, name: str, other: str) -> re.Pattern[str]:
        """The full name, the given name or its first letters, unless the other speaker shares them."""
        if self.is_assistant(name):
            spellings = [f"(?i:{re.escape(name)})", f"(?i:{self.cues.assistant.pattern})"]
        else:
            given = next((part for part in name.split() if not part.endswith(".")), name)[:40]
            short = [given, *(given[:end] for end in range(len(given) - 1, _SHORTEST_NICKNAME - 1, -1))]
            spellings = [re.escape(text) for text in (name, *(s for s in short if not other.startswith(s)))]
            if self.is_assistant(other):
                spellings.append(f"(?i:{self.cues.user.pattern})")
        return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(spellings)})(?:['’]s)?(?![A-Za-z])")


def quoted(text: str) -> str:
    """Someone's text, short enough for a message."""
    text = " ".join(text.split())
    return f"“{text[: _LONGEST_QUOTATION - 1]}…”" if len(text) > _LONGEST_QUOTATION else f"“{text}”"


def without(text: str, mentions: Sequence[DateMention]) -> str:
    for mention in reversed(mentions):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    return text


def ids_of(turns: Iterable[SampleTurn]) -> str:
    return ", ".join(turn.dia_id for turn in turns)
