"""Just enough grammar to tell what a date in a sentence is the date of."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from loom_pipeline.languages.folded_text import FoldedText

Subject = Literal["speaker", "listener", "other"]


class ClauseGrammar(NamedTuple):
    """The patterns read folded text."""

    # The words that could name an event, in order, in one form for all tenses.
    keywords: Callable[[str], list[str]]
    # Those of them that look like something done.
    actions: Callable[[str], set[str]]
    clause_break: re.Pattern[str]
    past: re.Pattern[str]
    future: re.Pattern[str]
    # Denied, wished, merely planned, or done once more.
    unreal: re.Pattern[str]
    # Its group is the verb that is denied.
    denial: re.Pattern[str]
    # One named group for each `Subject`.
    pronoun: re.Pattern[str]
    # Around a time that is a limit or a topic, and not when something happened: "since", "until".
    limit_before: re.Pattern[str]
    limit_after: re.Pattern[str]
    # All that stands between two phrases for one time.
    joiner: re.Pattern[str]
    # Before a time that is said of the last thing told: "that was".
    points_back: re.Pattern[str]
    # Around a whole adverbial that then reads badly. Both see the phrase, set off by `|`.
    clash_before: re.Pattern[str]
    clash_after: re.Pattern[str]

    def clause(self, passage: FoldedText, start: int, end: int) -> tuple[int, int]:
        """The bounds of the clause that a time phrase belongs to, even if a comma sets the phrase off."""
        first, last = passage.sentence(start, end)
        opens = [first, *(m.end() for m in self.clause_break.finditer(passage.folded, first, start))]
        closes = [*(m.start() for m in self.clause_break.finditer(passage.folded, end, last)), last]

        def is_bare() -> bool:
            return not self.keywords(f"{passage.text[opens[-1] : start]} {passage.text[end : closes[0]]}")

        while len(closes) > 1 and is_bare() and not self.past.search(passage.folded, opens[-1], closes[0]):
            if len(opens) > 1 and passage.folded[closes[0]].isalpha():
                break
            closes.pop(0)
        while len(opens) > 1 and is_bare():
            opens.pop()
        return opens[-1], closes[0]

    def tense(self, passage: FoldedText, start: int, end: int) -> int:
        """-1 for the past, 1 for the future, 0 if the sentence does not say. The nearest verb decides."""
        lead, rest = passage.lead(start), passage.rest(end)
        near = max(len(lead) - 100, 0)
        signs = ((self.past, -1), (self.future, 1))
        earlier = [(match.end(), sign) for pattern, sign in signs for match in pattern.finditer(lead, near)]
        if earlier:
            return max(earlier)[1]
        later = [(match.start(), sign) for pattern, sign in signs if (match := pattern.search(rest, 0, 100))]
        return min(later, default=(0, 0))[1]

    def subject(self, clause: str) -> Subject | None:
        match = self.pronoun.search(clause)
        subjects: tuple[Subject, ...] = ("speaker", "listener", "other")
        return next((subject for subject in subjects if match and match[subject]), None)

    def denied(self, clause: str) -> set[str]:
        return set(self.keywords(" ".join(self.denial.findall(clause))))

    def is_limit(self, passage: FoldedText, start: int, end: int) -> bool:
        return bool(
            self.limit_before.search(passage.before(start)) or self.limit_after.match(passage.after(end))
        )

    def clash(self, passage: FoldedText, start: int, end: int) -> tuple[int, int] | None:
        """The bounds of a whole adverbial and the word beside it that it cannot take: "since on 3 March"."""
        phrase = passage.folded[start:end]
        reach = max(start - 40, 0)
        if match := self.clash_before.search(f"{passage.folded[reach:start]}|{phrase}"):
            return reach + match.start(), end
        if match := self.clash_after.search(f"{phrase}|{passage.folded[end : end + 40]}"):
            return start, start + match.end() - 1
        return None

    def is_foretold(self, passage: FoldedText, start: int, end: int) -> bool:
        """Whether the phrase's own clause speaks of something still to come."""
        first, last = self.clause(passage, start, end)
        clause = f"{passage.folded[first:start]} {passage.folded[end:last]}"
        return bool(self.future.search(clause)) and not self.past.search(clause)
