"""The analyzer's reply: its schema, and how code makes an `Analysis` of whatever in it is sound."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, OnErrorOmit

from loom_pipeline.generation.prompt_text import drop_broken_word
from loom_pipeline.generation.script import speaker_roles, strict_object
from loom_pipeline.languages import Language
from loom_pipeline.story.session import (
    Analysis,
    Confirmation,
    Observation,
    Stance,
    Tone,
    Turn,
    ValueLabel,
    ValueMention,
)
from loom_pipeline.timeline.brief import Brief

_T = TypeVar("_T")
# A null in place of a list, or one malformed item in it, is not worth paying for a re-ask.
_Items = Annotated[list[OnErrorOmit[_T]], BeforeValidator(lambda v: v if isinstance(v, list) else [])]

_SUMMARY_CHARACTERS = 100
_SENTENCE_CHARACTERS = 300
_TAG_CHARACTERS = 40
_MOST_TAGS = 6
_MOST_PHRASES = 5
_MOST_OBSERVATIONS = 24
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_STANCES: dict[str, Stance] = {stance: stance for stance in get_args(Stance)}
_TONES: dict[str, Tone] = {tone: tone for tone in get_args(Tone)}


class _Observed(BaseModel):
    turn: int
    speaker: str
    text: str


class _Label(BaseModel):
    value: int
    stance: str


class _Finding(BaseModel):
    claim: int
    turn: int | None = None


class Claim(NamedTuple):
    """Something that the chat may say. It confirms a fact, by its place in the brief, or settles a key."""

    text: str
    fact: int | None = None
    settles: str | None = None


class Marks(BaseModel):
    focus: str
    summary: str
    tags: _Items[str] = []
    open_loops: _Items[str] = []
    decisions: _Items[str] = []
    tone: str | None = None
    observations: _Items[_Observed] = []
    labels: _Items[_Label] = []
    # Strict: dropping an item here would hide a detail that makes a gold answer wrong.
    unplanned: list[int] | None = None
    claims: _Items[_Finding] = []


def marks_schema(observations: int, values: int, topics: int, claims: int = 0) -> dict[str, Any]:
    """Every list and text is bounded: at temperature 0, a small model that loops does so on each retry."""
    number = {"type": "integer"}
    sentence = _text(_SENTENCE_CHARACTERS)
    observed = strict_object({"turn": number, "speaker": _choice(("user", "assistant")), "text": sentence})
    return strict_object(
        {
            "focus": sentence,
            "summary": sentence,
            "tags": _array(_text(_TAG_CHARACTERS), _MOST_TAGS),
            "open_loops": _array(sentence, _MOST_PHRASES),
            "decisions": _array(sentence, _MOST_PHRASES),
            "tone": _choice(_TONES),
            "observations": _array(observed, observations),
            "labels": _array(strict_object({"value": number, "stance": _choice(_STANCES)}), values),
            "unplanned": _array(number, topics),
        }
        | ({"claims": _array(strict_object({"claim": number, "turn": number}), claims)} if claims else {})
    )


def _array(items: dict[str, Any], most: int) -> dict[str, Any]:
    # A bound of 0 is an edge case that a server's schema compiler may refuse.
    return {"type": "array", "items": items, "maxItems": max(most, 1)}


def _text(characters: int) -> dict[str, Any]:
    return {"type": "string", "maxLength": characters}


def _choice(options: Iterable[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(options)}


@dataclass(frozen=True)
class MarksReader:
    language: Language
    brief: Brief
    turns: Sequence[Turn]
    # As the prompt numbered them, from 1.
    values: Sequence[tuple[int, ValueMention]]
    topic_keys: Sequence[str]
    claims: Sequence[Claim] = ()

    def corrections(self, marks: Marks) -> list[str]:
        corrections = []
        if not (marks.focus.strip() or marks.summary.strip()):
            corrections.append('"focus" and "summary" are blank. Write both.')
        if self.values and not any(self._labels(marks)):
            corrections.append(f'"labels" needs a stance for each of the values 1 to {len(self.values)}.')
        if not set(range(1, len(self.claims) + 1)) <= {found.claim for found in marks.claims}:
            corrections.append(
                f'"claims" needs a turn, or 0, for each of the claims 1 to {len(self.claims)}.'
            )
        return corrections

    def read(self, marks: Marks) -> Analysis:
        focus, summary = self._undated(marks.focus), self._undated(marks.summary)
        focus = self.language.sentences.first(focus or summary or self._undated(self.turns[0].text))
        unplanned = {number - 1 for number in marks.unplanned or ()}
        answers = {found.claim: found.turn or 0 for found in marks.claims}
        turns = [(claim, answers.get(number)) for number, claim in enumerate(self.claims, start=1)]
        return Analysis(
            focus=self._shorten(focus, _SENTENCE_CHARACTERS),
            summary=self._shorten(summary or focus, _SUMMARY_CHARACTERS),
            tags=self._tags(marks.tags, f"{focus} {summary}"),
            open_loops=self._phrases(marks.open_loops),
            decisions=self._phrases(marks.decisions),
            tone=_TONES.get((marks.tone or "").strip().casefold(), "neutral"),
            observations=tuple(dict.fromkeys(self._observations(marks)))[:_MOST_OBSERVATIONS],
            labels=tuple(dict.fromkeys(self._labels(marks))),
            unplanned=tuple(key for n, key in enumerate(self.topic_keys) if n in unplanned),
            confirmations=tuple(
                Confirmation(fact=claim.fact, turn=turn - 1)
                for claim, turn in turns
                if claim.fact is not None and turn and 1 <= turn <= len(self.turns)
            ),
            # A claim that got no answer has not been ruled out.
            settled=tuple(claim.settles for claim, turn in turns if claim.settles and turn != 0),
        )

    def _labels(self, marks: Marks) -> Iterator[ValueLabel]:
        for label in marks.labels:
            stance = _STANCES.get(label.stance.strip().casefold())
            if stance and 1 <= label.value <= len(self.values):
                turn, mention = self.values[label.value - 1]
                yield ValueLabel(turn=turn, key=mention.key, value=mention.value, stance=stance)

    def _observations(self, marks: Marks) -> Iterator[Observation]:
        roles = speaker_roles(self.brief)
        for observed in marks.observations:
            position, text = observed.turn - 1, self._shorten(_tidy(observed.text), _SENTENCE_CHARACTERS)
            if not text or not 0 <= position < len(self.turns) or self._times_in(text):
                continue
            speaker = self.turns[position].speaker
            if roles.get(observed.speaker.strip().casefold()) == speaker:
                yield Observation(speaker=speaker, text=text, turn=position)

    def _tags(self, tags: Sequence[str], gist: str) -> tuple[str, ...]:
        cleaned = (self._undated(tag).lstrip("#").lower()[:_TAG_CHARACTERS].strip() for tag in tags)
        kept = dict.fromkeys(tag for tag in cleaned if tag)
        # Previously expects two at least. The gist's longest words stand in.
        words = [word for word in self.language.words.split(gist) if self.language.words.content(word)]
        for word in sorted(words, key=len, reverse=True):
            if len(kept) < 2:
                kept[word[:_TAG_CHARACTERS]] = None
        return tuple(kept)[:_MOST_TAGS]

    def _phrases(self, phrases: Sequence[str]) -> tuple[str, ...]:
        cleaned = (self._shorten(self._undated(phrase), _SENTENCE_CHARACTERS) for phrase in phrases)
        return tuple(dict.fromkeys(phrase for phrase in cleaned if phrase))[:_MOST_PHRASES]

    def _shorten(self, text: str, characters: int) -> str:
        if len(text) <= characters:
            return text
        first = self.language.sentences.first(text)
        return first if len(first) <= characters else drop_broken_word(text[: characters - 1]) + "…"

    def _undated(self, text: str) -> str:
        """An analysis is kept when its session moves to another day, so it must hold no time."""
        text = _tidy(text)
        for start, end in reversed(self._times_in(text)):
            text = self.language.chat.cut(text, start, end)
        return text

    def _times_in(self, text: str) -> list[tuple[int, int]]:
        """A date that is a fact's value, such as a birthday, stays true and may stay."""
        found = self.language.dates.find(text, self.brief.start.date())
        quotes = "\n".join(mention.quote for _, mention in self.values)
        return [(time.start, time.start + len(time.text)) for time in found if time.text not in quotes]


def _tidy(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
