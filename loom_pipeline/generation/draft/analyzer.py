"""Marks a session by rule. It reads the text, so it also serves for edited turns and a real agent's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from loom_pipeline.generation.draft.cast import Cast
from loom_pipeline.generation.draft.frames import is_framed
from loom_pipeline.generation.draft.mood import read_news
from loom_pipeline.generation.draft.phrasebook import read_phrases
from loom_pipeline.generation.draft.retelling import notes
from loom_pipeline.languages.en import lexicon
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
from loom_pipeline.timeline.brief import Brief, BriefEvent

_SUMMARY_CHARACTERS = 100
_MOST_TAGS = 6
_INTENTION = re.compile(
    r"(?:^|[.!?] )I(?: still need| need|'m going| am going| plan) to ([^.!?,;]{8,120})[.!]"
)
_WILL_TRY = re.compile(r"\b(?:I'll try it|worth a try|I can do that)\b", re.IGNORECASE)
_TIME_WORDS = lexicon.words("today yesterday tomorrow day week month year time lot lots")
_DECISION = re.compile(
    r"(?<!when )(?<!time )(?<!that )(?<!after )\bI(?:'ve| have)? decided to ([^.!?,;]{4,120})"
)
_SOMEONE_ELSES = re.compile(
    r"\b(?:friend|neighbou?r|colleague|cousin|someone|somebody)(?: else)?'s\b|\btheir\b"
)


def analyze_session(cast: Cast, brief: Brief, turns: Sequence[Turn]) -> Analysis:
    told = [
        (event, place)
        for event in brief.foreground
        if (place := _telling_turn(cast, event, turns)) is not None
    ]
    events = [event for event, _ in told]
    topics = _everyday_topics(turns)
    if brief.filler and brief.filler.topic and brief.filler.topic in turns[0].text:
        topics.insert(0, brief.filler.topic)
    labels = tuple(_labels(cast, brief, turns))
    name = cast.characters[brief.opener].first_name
    if events:
        focus = events[0].title
        summary = " ".join(notes.as_sentence(event.title) for event in events)
    else:
        focus = topics[0][0].upper() + topics[0][1:] if topics else "Everyday talk"
        summary = (
            f"{name} asks about {'; '.join(topics)}." if topics else f"{name} chats about everyday things."
        )
    own_text = " ".join(
        turn.text
        for turn in turns
        if (turn.speaker == "user" or brief.partner) and not _everyday_topics([turn])
    )
    observations = [Observation(speaker=e.teller, text=notes.as_sentence(e.title), turn=at) for e, at in told]
    # A sentence that was left out of the chat may hold a date, or a value that is not yet due.
    spoken = set(cast.plan.language.words.split(own_text))
    details = [word for event in events for word in notes.nouns_of(event.detail) if word in spoken]
    return Analysis(
        focus=focus,
        summary=_fitted(summary),
        tags=_tags(cast, [event.title for event in events] or topics, details),
        open_loops=(*_actions(_INTENTION, own_text), *_advice_to_try(turns)),
        decisions=_actions(_DECISION, own_text),
        tone=_tone(events),
        observations=(*observations, *_stated_facts(brief, turns, labels)),
        labels=labels,
        confirmations=tuple(_confirmations(cast, brief, turns)),
    )


def _labels(cast: Cast, brief: Brief, turns: Sequence[Turn]) -> Iterator[ValueLabel]:
    due = {(fact.key, fact.value): fact.about for fact in (*brief.facts, *brief.recalls)}
    for position, turn in enumerate(turns):
        stances: dict[tuple[str, str], Stance] = {}
        for mention in turn.values:
            identity = (mention.key, mention.value)
            stance = _stance(cast, turn, mention, due.get(identity))
            if identity not in stances or stance not in ("unrelated", "asked", "planned"):
                stances[identity] = stance
        for (key, value), stance in stances.items():
            yield ValueLabel(turn=position, key=key, value=value, stance=stance)


def _confirmations(cast: Cast, brief: Brief, turns: Sequence[Turn]) -> Iterator[Confirmation]:
    """It knows a statement only in the writer's own frame. Of several, that with the topic's words counts."""
    content = cast.plan.language.words.content
    for number, fact in enumerate(brief.facts):
        own = [] if fact.is_plain else [n for n, turn in enumerate(turns) if turn.speaker == fact.speaker]
        if framed := [position for position in own if is_framed(fact, turns[position].text)]:
            words = set(content(f"{fact.about} {fact.value}"))
            best = max(framed, key=lambda position: len(words.intersection(content(turns[position].text))))
            yield Confirmation(fact=number, turn=best)


def _stance(cast: Cast, turn: Turn, mention: ValueMention, due_about: str | None) -> Stance:
    language, end = cast.plan.language, mention.start + len(mention.quote)
    about = due_about or cast.plan.ledger.by_key[mention.key][0].about
    first, last = language.sentences.bounds(turn.text, mention.start, end)
    before, after = turn.text[first : mention.start], turn.text[end:last]
    topic = set(language.words.content(re.sub(r"['’]s\b", "", about))) - _names(cast)
    shared = topic & set(language.words.content(re.sub(r"['’]s\b", "", f"{before} {after}")))
    # A value that the session was not asked for, or an everyday one, needs its topic beside it.
    needed = 0 if due_about and not language.values.is_common(mention.quote) else 1 if due_about else 2
    is_elsewhere = _SOMEONE_ELSES.search(before.lower()) and len(shared) < len(topic)
    if is_elsewhere or len(shared) < min(needed, len(topic) if due_about else max(len(topic), 1)):
        return "unrelated"
    if not due_about and cast.plan.ledger.people.named(mention.value) and len(shared) < len(topic):
        return "unrelated"
    return language.values.read(turn.text, mention.start, end, about)


def _telling_turn(cast: Cast, event: BriefEvent, turns: Sequence[Turn]) -> int | None:
    for position, turn in enumerate(turns):
        if any(time.event_id == event.id for time in turn.times):
            return position
    content = cast.plan.language.words.content
    title = set(content(event.title)) - _names(cast)
    return next(
        (n for n, turn in enumerate(turns) if 2 * len(title & {*content(turn.text)}) > len(title)), None
    )


def _stated_facts(brief: Brief, turns: Sequence[Turn], labels: Sequence[ValueLabel]) -> Iterator[Observation]:
    stated = {
        (label.key, label.value, turns[label.turn].speaker): label.turn
        for label in labels
        if label.stance == "asserted"
    }
    for fact in (fact for event in brief.foreground for fact in event.facts):
        turn = stated.get((fact.key, fact.value, fact.speaker))
        if turn is not None and not (fact.ended or fact.outdated or fact.trigger):
            link = " now include" if fact.kind == "list" and notes.is_plural_phrase(fact.about) else ":"
            yield Observation(
                speaker=fact.speaker, text=notes.as_sentence(f"{fact.about}{link} {fact.value}"), turn=turn
            )


def _everyday_topics(turns: Sequence[Turn]) -> list[str]:
    dialogues = read_phrases("everyday")["dialogues"]
    return list(dict.fromkeys(topic for turn in turns for topic, ask, *_ in dialogues if ask in turn.text))


def _advice_to_try(turns: Sequence[Turn]) -> Iterator[str]:
    for question, reaction in zip(turns, turns[2:], strict=False):
        if _WILL_TRY.search(reaction.text):
            yield from (f"Try the advice on {topic}" for topic in _everyday_topics([question]))


def _tags(cast: Cast, titles: Sequence[str], details: Sequence[str]) -> tuple[str, ...]:
    """The titles' nouns, the most frequent first. Those of the details make up a slice's two."""
    names = {word for person in cast.characters.values() for word in " ".join(person.names).lower().split()}
    nouns: Counter[str] = Counter()
    main = [word for title in titles for word in notes.nouns_of(notes.without_title_case(title, cast.names))]
    for place, word in enumerate((*main, *details)):
        if word not in names | _TIME_WORDS and len(word) > 2 and (place < len(main) or len(nouns) < 2):
            nouns[lexicon.classes(word).get("NOUN", (word,))[0]] += 1
    tags = [noun for noun, _ in nouns.most_common(_MOST_TAGS)]
    return tuple(tags if len(tags) > 1 else dict.fromkeys([*tags, "news" if details else "everyday life"]))


def _actions(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(action[0].upper() + action[1:] for action in pattern.findall(text)))[:3]


def _tone(events: Sequence[BriefEvent]) -> Tone:
    news = [read_news(event.title, event.detail) for event in events]
    is_good, is_bad = any(each.mood == "good" for each in news), any(each.is_heavy for each in news)
    return "mixed" if is_good and is_bad else "positive" if is_good else "negative" if is_bad else "neutral"


def _fitted(summary: str) -> str:
    """Whole sentences where at least one fits."""
    if len(summary) <= _SUMMARY_CHARACTERS:
        return summary
    cut = max(summary.rfind(mark, 0, _SUMMARY_CHARACTERS) for mark in (". ", "; "))
    return f"{summary[:cut]}." if cut > 20 else shorten(summary, _SUMMARY_CHARACTERS, placeholder="…")


def _names(cast: Cast) -> set[str]:
    names = " ".join(name for person in cast.characters.values() for name in person.names)
    return set(cast.plan.language.words.content(names))
