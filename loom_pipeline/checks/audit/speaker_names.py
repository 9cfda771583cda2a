"""Where a text names one of a sample's two speakers."""

import re
import unicodedata

from loom_pipeline.languages.audit_cues import AuditCues

_SHORTEST_NICKNAME = 3
_LONGEST_NAME = 40


class SpeakerNames:
    def __init__(self, speaker_a: str, speaker_b: str, cues: AuditCues) -> None:
        self._cues = cues
        pairs = [
            (name, other) for name, other in ((speaker_a, speaker_b), (speaker_b, speaker_a)) if name.strip()
        ]
        self._patterns = {name: self._pattern(name, other) for name, other in pairs}
        self._in_any_case = {name: _as_word(f"(?i:{re.escape(_given_name(name))})") for name, _ in pairs}

    def find(self, text: str) -> list[tuple[str, re.Match[str]]]:
        """The speakers whom `text` names, each with the first mention, in order."""
        found = [(name, pattern.search(text)) for name, pattern in self._patterns.items()]
        return sorted(((name, match) for name, match in found if match), key=lambda pair: pair[1].start())

    def are_unclear(self, text: str) -> bool:
        """Whether a name stands only in lower case, where "mark" or "will" may be a plain word."""
        return any(
            pattern.search(text) and not self._patterns[name].search(text)
            for name, pattern in self._in_any_case.items()
        )

    def removed_from(self, text: str) -> str:
        for pattern in self._patterns.values():
            text = pattern.sub(" ", text)
        return text

    def subject_of(self, question: str) -> str | None:
        """The one speaker whose own words should answer the question, if it points to one."""
        named, cues = self.find(question), self._cues
        if len(named) < 2:
            return named[0][0] if named else None
        (first, first_match), (second, second_match) = named
        if cues.joins_names.fullmatch(question[first_match.end() : second_match.start()]):
            return None
        if cues.before_source.search(question[: second_match.start()]):
            return second
        if cues.after_source.match(question, first_match.end()):
            return first
        return second if cues.after_source.match(question, second_match.end()) else first

    def is_assistant(self, speaker: str) -> bool:
        return any(self._cues.assistant.fullmatch(name) for name in (speaker, _given_name(speaker)))

    def _pattern(self, name: str, other: str) -> re.Pattern[str]:
        """The full name, the given name or its first letters, unless the other speaker shares them."""
        if self.is_assistant(name):
            return _as_word(f"(?i:{re.escape(name)}|{self._cues.assistant.pattern})")
        given = _given_name(name)
        # The file may have "ilse" or "ILSE" where its questions have "Ilse".
        whole = [given, given.capitalize(), given.upper(), _without_accents(given).capitalize()]
        short = [given.capitalize()[:end] for end in range(len(given) - 1, _SHORTEST_NICKNAME - 1, -1)]
        own = [text for text in (*whole, *short) if not other.lower().startswith(text.lower())]
        spellings = [re.escape(text) for text in dict.fromkeys((name, name.title(), *own))]
        if given in own:
            spellings.append(f"(?i:{re.escape(given)})(?=['’]s)")
        if self.is_assistant(other):
            spellings.append(f"(?i:{self._cues.user.pattern})")
        return _as_word("|".join(spellings))


def _given_name(name: str) -> str:
    """Of "Dr. Ilse Maas" and of "ilse_2"."""
    parts = (part for part in name.replace("_", " ").split() if not part.endswith("."))
    return next(parts, name)[:_LONGEST_NAME]


def _without_accents(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def _as_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z])(?:{pattern})(?:['’]s)?(?![A-Za-z])")
