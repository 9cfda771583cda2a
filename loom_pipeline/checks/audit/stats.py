"""A dataset's size, variety and difficulty. `docs/audit.md` defines each figure."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import fmean, median
from typing import Any

from loom_pipeline.checks.audit.shortcuts import shortcut_scores
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.languages.words import word_runs
from loom_pipeline.story.question import CATEGORY_NAMES, SINGLE_HOP

_SESSION_SPANS = {"0": 0, "1": 1, "2-4": 4, "5-9": 9, "10-19": 19}
_WIDEST_SPAN = "20+"


def dataset_stats(samples: Sequence[Sample]) -> dict[str, Any]:
    """JSON-ready figures for the whole file, with each sample's own under `by_sample`."""
    measures = [_Measures(sample) for sample in samples]
    by_sample = [{"sample_id": each.sample.sample_id, **_summarize([each])} for each in measures]
    return {
        "samples": len(samples),
        **_summarize(measures),
        "shortcuts": shortcut_scores(samples),
        "by_sample": by_sample,
    }


class _Measures:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        texts = [sample.language.words.split(turn.text) for turn in sample.turns]
        self.words = sum(map(len, texts))
        self.bigrams = _distinct_share(texts, 2)
        self.trigrams = _distinct_share(texts, 3)
        cited = [sample.evidence_turns(question) for question in sample.questions]
        self.evidence_turns = len({turn.position for turns in cited for turn in turns})
        several = [turns for turns in cited if len(turns) > 1]
        self.turn_spans = [_span([turn.position for turn in turns]) for turns in several]
        self.session_spans = [_span([turn.session for turn in turns]) for turns in several]
        overlaps = (self._overlap(q) for q in sample.questions if q.category == SINGLE_HOP)
        self.overlaps = [overlap for overlap in overlaps if overlap is not None]
        days = [session.day for session in sample.sessions if session.day]
        self.days = (max(days) - min(days)).days + 1 if days else 0

    def _overlap(self, question: SampleQuestion) -> float | None:
        content = self.sample.language.words.content
        asked = set(content(question.question))
        said = {word for turn in self.sample.evidence_turns(question) for word in content(turn.text)}
        return len(asked & said) / len(asked) if asked and said else None


def _summarize(measures: Sequence[_Measures]) -> dict[str, Any]:
    sessions = sum(len(each.sample.sessions) for each in measures)
    turns = sum(len(each.sample.turns) for each in measures)
    words = sum(each.words for each in measures)
    questions = [question for each in measures for question in each.sample.questions]
    categories = Counter(question.category for question in questions)
    turn_spans = [span for each in measures for span in each.turn_spans]
    session_spans = [span for each in measures for span in each.session_spans]
    buckets = Counter(map(_bucket, session_spans))
    return {
        "sessions": sessions,
        "turns": turns,
        "words": words,
        "questions": len(questions),
        "days": max((each.days for each in measures), default=0),
        "turns_per_session": _ratio(turns, sessions),
        "words_per_turn": _ratio(words, turns),
        "categories": {str(category): categories[category] for category in CATEGORY_NAMES},
        "types": dict(sorted(Counter(question.type for question in questions if question.type).items())),
        "distinct_bigrams": _mean([each.bigrams for each in measures]),
        "distinct_trigrams": _mean([each.trigrams for each in measures]),
        "evidence_distance": {
            "questions": len(turn_spans),
            "median_turns": median(turn_spans) if turn_spans else None,
            "median_sessions": median(session_spans) if session_spans else None,
            "by_sessions": {name: buckets[name] for name in (*_SESSION_SPANS, _WIDEST_SPAN)},
        },
        "single_hop_overlap": _mean([overlap for each in measures for overlap in each.overlaps]),
        "evidence_turn_share": _ratio(sum(each.evidence_turns for each in measures), turns),
    }


def _distinct_share(texts: list[list[str]], size: int) -> float | None:
    grams = set(chain.from_iterable(word_runs(words, size) for words in texts))
    return _ratio(len(grams), sum(max(len(words) - size + 1, 0) for words in texts))


def _span(places: list[int]) -> int:
    return max(places) - min(places)


def _bucket(span: int) -> str:
    return next((name for name, most in _SESSION_SPANS.items() if span <= most), _WIDEST_SPAN)


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 4) if known else None
