"""Each language's rules. A language is one subpackage, named by its code, with a module for each part."""

from __future__ import annotations

import pkgutil
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from loom_pipeline.errors import InputError

if TYPE_CHECKING:
    from loom_pipeline.languages.answer_reading import AnswerReading
    from loom_pipeline.languages.audit_cues import AuditCues
    from loom_pipeline.languages.chat_style import ChatStyle
    from loom_pipeline.languages.date_reading import DateReading
    from loom_pipeline.languages.question_wording import QuestionWording
    from loom_pipeline.languages.sentences import Sentences
    from loom_pipeline.languages.time_wording import TimeWording
    from loom_pipeline.languages.value_matching import ValueMatching
    from loom_pipeline.languages.words import Words


@dataclass(frozen=True)
class Language:
    """Parts load on first use: most commands need one or two, and their patterns are slow to compile."""

    code: str

    @cached_property
    def name(self) -> str:
        return str(import_module(f"{__name__}.{self.code}").NAME)

    @cached_property
    def words(self) -> Words:
        return cast("Words", self._rules("words"))

    @cached_property
    def sentences(self) -> Sentences:
        return cast("Sentences", self._rules("sentences"))

    @cached_property
    def time(self) -> TimeWording:
        return cast("TimeWording", self._rules("time_wording"))

    @cached_property
    def dates(self) -> DateReading:
        return cast("DateReading", self._rules("date_reading"))

    @cached_property
    def values(self) -> ValueMatching:
        return cast("ValueMatching", self._rules("value_matching"))

    @cached_property
    def questions(self) -> QuestionWording:
        return cast("QuestionWording", self._rules("question_wording"))

    @cached_property
    def chat(self) -> ChatStyle:
        return cast("ChatStyle", self._rules("chat_style"))

    @cached_property
    def audit(self) -> AuditCues:
        return cast("AuditCues", self._rules("audit_cues"))

    @cached_property
    def answers(self) -> AnswerReading:
        return cast("AnswerReading", self._rules("answer_reading"))

    def _rules(self, part: str) -> Any:
        return import_module(f"{__name__}.{self.code}.{part}").RULES


@cache
def language_codes() -> tuple[str, ...]:
    return tuple(sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg))


@cache
def get_language(code: str) -> Language:
    if code not in language_codes():
        raise InputError(f"Loom cannot write the language {code!r}. Use {' or '.join(language_codes())}.")
    return Language(code)


def detect_language(text: str) -> Language:
    """The language whose script covers most of `text`; English where none does."""
    languages = [get_language(code) for code in language_codes()]
    return max(languages, key=lambda language: (language.words.weight(text), language.code == "en"))
