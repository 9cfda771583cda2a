"""An answer taken apart into clauses, and how it means each value that it holds."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from loom_pipeline.languages import Language
from loom_pipeline.thoughts import without_thoughts

Span = tuple[int, int]

# Any day will do for reading a date that states its year.
ANY_DAY = date(2000, 1, 1)

# Markdown's emphasis, headings and table heads, and citations such as [2] or (D3:4).
_MARKUP = re.compile(
    r"^\|.*\n\|[-:| ]+$|\*+|__|`|^\s*#+|\[\^?\d+\]|[(\[]?\bD\d+:\d+\b[)\]]?", flags=re.MULTILINE
)
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)](?=\s)", flags=re.MULTILINE)
# "Current city:" and "Total:" belong to the value that follows.
_LABEL = re.compile(r"(?:^|\. )\W*(?:[A-Za-z]+ ){0,2}[A-Za-z]+:\Z", flags=re.MULTILINE)
# How far from a value its cues are looked for, so that a long answer costs no more for each value.
_REACH = 160


class Stance(IntEnum):
    """From "not X" to "now X". Of two values, an answer gives the one with the higher stance."""

    DENIED = 0
    REPLACED = 1  # "up from X"
    OVER = 2  # "used to be X"
    PAST_TENSE = 3  # "it was X"
    PLAIN = 4
    CHANGED = 5  # "rose to X"
    LATER = 6  # "then X"
    NOW = 7


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    text: str
    sentence: int


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    # What it is a mention of, in the caller's terms.
    label: str
    stance: Stance
    clause: Clause


class Prediction:
    def __init__(self, text: str, language: Language, question: str) -> None:
        text = _MARKUP.sub("", without_thoughts(text)).replace("’", "'").strip()
        # "7. She first said 9" opens with its answer.
        self.text = _LIST_NUMBER.sub("", text).strip() if len(_LIST_NUMBER.findall(text)) > 1 else text
        self.question = question
        self.language = language
        self.cues = language.answers.cues

    @cached_property
    def clauses(self) -> list[Clause]:
        clauses = []
        cuts = [0, *self.language.sentences.ends(self.text), len(self.text)]
        for number, (start, end) in enumerate(pairwise(cuts)):
            breaks = [found.span() for found in self.cues.clause_break.finditer(self.text, start, end)]
            for stop, resume in [*breaks, (end, end)]:
                if any(map(str.isalnum, self.text[start:stop])):
                    clauses.append(Clause(start, stop, self.text[start:stop], number))
                start = resume
        return clauses or [Clause(0, len(self.text), self.text, 0)]

    @cached_property
    def abstentions(self) -> list[Clause]:
        return [clause for clause in self.clauses if self.cues.no_information.search(clause.text)]

    @cached_property
    def asked_words(self) -> set[str]:
        return self.words(self.question)

    def is_about_something_else(self, abstention: Clause) -> bool:
        """ "No city is given", of a country; "she didn't say where", of a price."""
        topic = {
            word
            for word in self.words(abstention.text)
            if not self.cues.no_information.search(f"no {word}") and not self.cues.reporting.match(word)
        }
        return self.leaves_another_open(abstention) or bool(topic and not topic & self.asked_words)

    def leaves_another_open(self, abstention: Clause) -> bool:
        asked, left_open = (
            self.cues.interrogative.findall(text.lower()) for text in (self.question, abstention.text)
        )
        return bool(asked and left_open) and not set(asked) & set(left_open)

    def clause_at(self, position: int) -> Clause:
        return self.clauses[max(0, bisect_right(self.clauses, position, key=lambda each: each.start) - 1)]

    def before(self, position: int, since: int = 0) -> str:
        """The words of its clause that lead up to that place."""
        start = self.clause_at(position).start
        label = _LABEL.search(self.text, max(0, start - _REACH), start)
        if label and not self.cues.negation.search(label[0]):
            start = label.start()
        return self.text[max(start, since, position - _REACH) : position]

    def after(self, position: int) -> str:
        return self.text[position : position + _REACH]

    def words(self, text: str) -> set[str]:
        """What `text` says, without the words that any answer may hold."""
        plain = self.language.answers.without_tense(self.cues.padding.sub(" ", re.sub(r"'s\b", "", text)))
        return set(self.language.words.content(self.cues.padding.sub(" ", plain)))

    def mentions(self, spans: Mapping[str, Iterable[Span]]) -> list[Mention]:
        """In order, without those inside another: "Porto" in "Porto Santo" is no value of its own."""
        found = [(start, end, label) for label, some in spans.items() for start, end in some]
        kept: list[tuple[int, int, str]] = []
        for start, end, label in sorted(found, key=lambda each: (each[0], -each[1])):
            if not kept or start >= kept[-1][1]:
                kept.append((start, end, label))
        mentions: list[Mention] = []
        for position, (start, end, label) in enumerate(kept):
            limit = kept[position + 1][0] if position + 1 < len(kept) else len(self.text)
            stance = self._stance(start, end, limit, mentions[-1] if mentions else None)
            mentions.append(Mention(start, end, label, stance, self.clause_at(start)))
        return mentions

    def are_joined(self, first: Mention, second: Mention) -> bool:
        """As two members of a list are."""
        is_one_sentence = first.clause.sentence == second.clause.sentence
        return is_one_sentence and bool(self.cues.joins.match(self.text[first.end : second.start]))

    def _stance(self, start: int, end: int, limit: int, previous: Mention | None) -> Stance:
        cues = self.cues
        lead = self.before(start, previous.end if previous else 0)
        tail = self.after(end)[: limit - end].partition("\n")[0]
        if cues.denied_after.match(tail):
            return Stance.DENIED
        if previous and previous.clause == self.clause_at(start) and cues.joins.match(lead):
            return previous.stance
        if cues.bound.search(lead) and self.language.answers.numbers(self.text[start:end]):
            return Stance.DENIED
        if cues.asks_what_is_avoided.search(self.question):
            lead = cues.inability.sub(" ", lead)
        ends = {
            stance: max((found.end() for found in cue.finditer(lead)), default=-1)
            for stance, cue in (
                (Stance.DENIED, cues.denied),
                (Stance.REPLACED, cues.replaced),
                (Stance.OVER, cues.over),
                (Stance.CHANGED, cues.changed),
                (Stance.LATER, cues.later),
                (Stance.NOW, cues.now),
            )
        }
        # "Not currently X" denies it, whatever follows the "not".
        if ends[Stance.DENIED] >= 0:
            return Stance.DENIED
        if ends[Stance.REPLACED] > ends[Stance.NOW] and (previous is None or ends[Stance.CHANGED] < 0):
            return Stance.REPLACED
        if cues.replaced_after.match(tail):
            return Stance.REPLACED
        if ends[Stance.OVER] > ends[Stance.NOW] or cues.over_after.match(tail):
            return Stance.OVER
        if cues.now_after.match(tail):
            return Stance.NOW
        for stance in (Stance.NOW, Stance.LATER, Stance.CHANGED):
            if ends[stance] >= 0:
                return stance
        is_past = cues.past_tense.search(lead) or (previous and cues.past_after.match(tail))
        return Stance.PAST_TENSE if is_past else Stance.PLAIN
