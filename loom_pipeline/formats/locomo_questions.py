"""Read the entries of a sample's `qa`."""

from typing import Any

from loom_pipeline.formats.json_file import as_text, kind_of
from loom_pipeline.formats.json_values import as_number, as_texts, first_key
from loom_pipeline.formats.locomo_extras import read_parts
from loom_pipeline.formats.locomo_records import Departure, SampleQuestion
from loom_pipeline.formats.timestamps import read_time
from loom_pipeline.formats.turn_ids import TurnIds
from loom_pipeline.story.question import (
    ADVERSARIAL,
    CATEGORY_NAMES,
    MULTI_HOP,
    OPEN_DOMAIN,
    SINGLE_HOP,
    TEMPORAL,
)

# LongMemEval's question types, which files that were converted from it keep as their categories.
LONGMEMEVAL_CATEGORIES = {
    "single-session-user": SINGLE_HOP,
    "single-session-assistant": SINGLE_HOP,
    # Its answer is a rubric, which no turn says.
    "single-session-preference": OPEN_DOMAIN,
    "multi-session": MULTI_HOP,
    "knowledge-update": MULTI_HOP,
    "temporal-reasoning": TEMPORAL,
}
_NAMED_CATEGORIES = (
    {name: number for number, name in CATEGORY_NAMES.items()}
    | LONGMEMEVAL_CATEGORIES
    | {"abstention": ADVERSARIAL, "commonsense": OPEN_DOMAIN}
)
_LOOM_TEXT_KEYS = ("id", "type", "source", "fact", "review", "question_first_person")
_LOOM_LIST_KEYS = ("events", "quotes", "also_said_in", "aliases", "superseded")


class QuestionReader:
    def __init__(self, turn_ids: TurnIds, day_first: bool | None, departures: list[Departure]) -> None:
        self._turn_ids = turn_ids
        self._day_first = day_first
        self._departures = departures

    def read(self, entries: list[Any]) -> tuple[SampleQuestion, ...]:
        return tuple(filter(None, (self._question(index, entry) for index, entry in enumerate(entries))))

    def _question(self, index: int, entry: object) -> SampleQuestion | None:
        if not isinstance(entry, dict):
            self._error(f"This entry of `qa` is {kind_of(entry)}, not an object.", index)
            return None
        text = entry.get("question")
        if not isinstance(text, str) or not text.strip():
            self._error("The question has no text under `question`.", index)
        category, type_name = self._category(index, entry.get("category"))
        answers = self._answers(index, entry, first_key(entry, ("answer", "answers")), category)
        decoys = self._answers(index, entry, "adversarial_answer", category)
        # LongMemEval and BEAM have no decoys: they explain why there is no answer.
        is_unanswerable = category in (0, ADVERSARIAL) and (decoys or "explanation" in entry)
        if not answers and not is_unanswerable:
            key = "adversarial_answer" if category == ADVERSARIAL else "answer"
            self._error(f"The question has no `{key}`, so it cannot be scored.", index)
        if not isinstance(entry.get("evidence"), list):
            found = kind_of(entry["evidence"]) if "evidence" in entry else "missing"
            self._error(f'`evidence` is {found}. It must be a list, such as ["D1:3"].', index)
        raw_evidence = as_texts(entry.get("evidence"))
        keys: dict[str, Any] = {"id": as_text(entry.get("question_id")), "type": type_name}
        return SampleQuestion(
            index=index,
            question=as_text(text) or "",
            category=category,
            answer=answers[0] if answers else None,
            other_answers=answers[1:],
            adversarial_answer=decoys[0] if decoys else None,
            raw_evidence=raw_evidence,
            evidence=tuple(
                dict.fromkeys(i for cited in raw_evidence for i in self._turn_ids.cited(cited).ids)
            ),
            asked_at=read_time(as_text(entry.get("question_date")) or "", self._day_first),
            certified=entry.get("certified") is True,
            parts=read_parts(entry.get("parts")),
            raw=entry,
            **keys | self._loom_keys(index, entry),
        )

    def _category(self, index: int, value: object) -> tuple[int, str | None]:
        """Its number, and the question's type where the category was given as one."""
        name = "-".join((as_text(value) or "").lower().replace("_", " ").split())
        category = _NAMED_CATEGORIES.get(name) or as_number(value)
        if category is None or category not in CATEGORY_NAMES:
            self._error("`category` must be a number from 1 to 5.", index)
            return 0, None
        if isinstance(value, str):
            message = f"`category` is the text {value!r}. Harnesses compare it with the number {category}."
            self._departures.append(Departure(message, "warning", index))
        return category, name if name in LONGMEMEVAL_CATEGORIES else None

    def _answers(self, index: int, entry: dict[str, Any], key: str, category: int) -> tuple[str, ...]:
        if (value := entry.get(key)) is None:
            return ()
        listed = value if isinstance(value, list) else [value]
        if any(as_text(each) is None for each in listed if each is not None):
            self._error(f"`{key}` is {kind_of(value)}, not text or a number.", index)
        answers = tuple(text for text in as_texts([e for e in listed if e is not None]) if text.strip())
        if isinstance(value, list) and answers:
            message = (
                f"`{key}` is a list, so each of its entries counts as a right answer. If they are parts of "
                "one answer, join them with commas, as harnesses expect."
            )
            # A multi-hop answer often has parts, and then one of them would earn the full score.
            may_be_parts = category == MULTI_HOP and len(answers) > 1
            self._departures.append(Departure(message, "warning", index, is_notice=may_be_parts))
        return answers

    def _loom_keys(self, index: int, entry: dict[str, Any]) -> dict[str, Any]:
        """Another tool's file may use these names otherwise, so a wrong type is only a warning."""
        keys: dict[str, Any] = {}
        for key in (*_LOOM_TEXT_KEYS, *_LOOM_LIST_KEYS):
            if (value := entry.get(key)) is None:
                continue
            is_list = key in _LOOM_LIST_KEYS
            if is_list and isinstance(value, list):
                keys[key] = as_texts(value)
            elif not is_list and (text := as_text(value)) is not None:
                keys[key] = text
            else:
                message = f"`{key}` is {kind_of(value)}, not {'a list' if is_list else 'text'}."
                self._departures.append(Departure(message, "warning", index))
        return keys

    def _error(self, message: str, index: int) -> None:
        self._departures.append(Departure(message, "error", index))
