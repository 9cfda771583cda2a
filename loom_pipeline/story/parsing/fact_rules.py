"""Rules that keep the fact ledger free of contradictions, so that each question has one right answer."""

from collections import defaultdict
from typing import NamedTuple

from loom_pipeline.story.parsing.fact_shapes import check_shape, check_units, with_article
from loom_pipeline.story.parsing.history_rules import check_history
from loom_pipeline.story.parsing.link_rules import KeyIndex, check_links, check_questions, check_recalled_keys
from loom_pipeline.story.parsing.mistakes import Mistakes, Suggester, quote
from loom_pipeline.story.parsing.parts import Part
from loom_pipeline.story.parsing.spellings import fold_key


class _Use(NamedTuple):
    """One fact under its key. The day is None where the event's own is wrong."""

    fact: Part
    day: int | None


def check_facts(bible: Part, mistakes: Mistakes) -> None:
    by_key = _group_by_key(bible.parts("events"))
    described = Suggester(key for key, uses in by_key.items() if any(use.fact.has("about") for use in uses))
    kinds = {key: _read_kind(key, uses, described, mistakes) for key, uses in by_key.items()}
    unsound = {key for key, uses in by_key.items() if not _check_uses(uses, kinds[key], mistakes)}
    keys = KeyIndex({key: [use.fact for use in uses] for key, uses in by_key.items()}, kinds)
    unsound.update(check_recalled_keys(bible.parts("events"), keys, mistakes))
    check_history(bible, by_key.keys() - check_links(keys, unsound, mistakes), mistakes)
    check_questions(bible.parts("questions"), keys, mistakes)
    topics = _index_topics(by_key, mistakes)
    _check_unknowns(bible.parts("unknowns"), by_key, topics, mistakes)
    _warn_of_unnamed_speakers(bible.parts("events"), mistakes)


def _group_by_key(events: list[Part]) -> dict[str, list[_Use]]:
    """Also respells a key that has no `about` and differs from a described key only in case or style."""
    uses = [_Use(fact, event.get("day_offset")) for event in events for fact in event.parts("facts")]
    uses = [use for use in uses if use.fact.get("key")]
    described = dict.fromkeys(use.fact.get("key") for use in uses if use.fact.has("about"))
    spellings: dict[str, list[str]] = defaultdict(list)
    for key in described:
        spellings[fold_key(key)].append(key)
    by_key: dict[str, list[_Use]] = defaultdict(list)
    for use in uses:
        key = use.fact.get("key")
        if key not in described and len(meant := spellings[fold_key(key)]) == 1:
            use.fact.values["key"] = key = meant[0]
        by_key[key].append(use)
    return by_key


def _read_kind(key: str, uses: list[_Use], described: Suggester, mistakes: Mistakes) -> str | None:
    """None where a mistake leaves it open."""
    # Events may be listed in any order, so a key's first use is its first in the file or in time.
    firsts = [min(uses, key=lambda use: use.day or 0).fact, uses[0].fact]
    if not any(fact.has("about") for fact in firsts):
        _report_missing_about(key, firsts[0], described, mistakes)
        if not any(use.fact.has("about") for use in uses):
            return None
    return _agreed_kind(key, firsts, uses, mistakes)


def _check_uses(uses: list[_Use], kind: str | None, mistakes: Mistakes) -> bool:
    """Whether each is sound on its own."""
    if kind is None:
        return False
    sound = [use.fact for use in uses if check_shape(use.fact, kind, use.day, mistakes)]
    adds_up = kind != "amount" or check_units(sound, mistakes)
    return adds_up and len(sound) == len(uses) and all(use.day is not None for use in uses)


def _report_missing_about(key: str, fact: Part, described: Suggester, mistakes: Mistakes) -> None:
    advice = "Add one, such as about: the monthly rent of the studio."
    if (meant := described.closest(key)) and meant != key:
        advice = f"Did you mean the key {quote(meant)}? If not, add about."
    mistakes.add(
        fact.place("key"), f"This is the first use of the key {quote(key)}, so it needs an about. {advice}"
    )


def _agreed_kind(key: str, firsts: list[Part], uses: list[_Use], mistakes: Mistakes) -> str | None:
    if any("kind" in use.fact.faulty for use in uses):
        return None
    first = next((fact for fact in firsts if fact.get("kind")), firsts[0])
    kind: str = first.get("kind") or "state"
    dissenters = [use.fact for use in uses if use.fact.get("kind") not in (None, kind)]
    for fact in dissenters:
        mistakes.add(
            fact.place("kind"),
            f"The key {quote(key)} is {with_article(kind)} on line {first.place('kind').line} and "
            f"{with_article(fact.get('kind'))} here. "
            "Give its kind on its first use, or use another key.",
        )
    return None if dissenters else kind


def _warn_of_unnamed_speakers(events: list[Part], mistakes: Mistakes) -> None:
    partners = (fact for event in events if event.get("who") == "partner" for fact in event.parts("facts"))
    for fact in partners:
        if not fact.has("speaker"):
            mistakes.warn(
                fact.place("key"),
                "The event is the partner's, but the persona will say this fact. "
                "Add speaker: assistant for the partner to say it, or speaker: user to keep it so.",
            )


def _index_topics(by_key: dict[str, list[_Use]], mistakes: Mistakes) -> dict[str, str]:
    """The key that each `about` describes."""
    topics: dict[str, str] = {}
    for key, uses in by_key.items():
        for fact, _ in uses:
            if fact.get("about") and (other := topics.setdefault(fact.get("about").casefold(), key)) != key:
                mistakes.warn(
                    fact.place("about"),
                    f"The keys {quote(other)} and {quote(key)} have the same about, so a question cannot "
                    "tell them apart. Use one key, or reword one about.",
                )
    return topics


def _check_unknowns(
    unknowns: list[Part], by_key: dict[str, list[_Use]], topics: dict[str, str], mistakes: Mistakes
) -> None:
    facts = [use.fact for uses in by_key.values() for use in uses]
    spellings = [text for fact in facts for text in (fact.get("value"), *(fact.get("aliases") or ())) if text]
    said, suggester = {text.casefold() for text in spellings}, Suggester(spellings)
    seen: dict[str, Part] = {}
    for unknown in unknowns:
        key, decoy = unknown.get("key"), unknown.get("decoy")
        if key in by_key:
            mistakes.add(
                unknown.place("key"),
                f"{quote(key)} is also the key of the fact on line {by_key[key][0].fact.place('key').line}, "
                "but an unknown is never said. Use another key, or remove one of the two.",
            )
        elif key and (first := seen.setdefault(key, unknown)) is not unknown:
            mistakes.add(
                unknown.place("key"),
                f"The unknown {quote(key)} is already on line {first.place('key').line}. Rename one.",
            )
        elif answer := topics.get((unknown.get("about") or "").casefold()):
            mistakes.add(
                unknown.place("about"),
                f"The fact {quote(answer)} has the same about, so it settles this unknown. Reword one.",
            )
        if decoy and decoy.casefold() not in said:
            mistakes.warn(
                unknown.place("decoy"),
                f"The decoy {quote(decoy)} is not the value of any fact, so it may never be said. "
                + suggester.hint(decoy, "A value that is said tempts more."),
            )
