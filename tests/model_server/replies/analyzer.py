"""The stand-in analyzer: it labels each value from the words around it, as the chat has them."""

import json
import re

from loom_pipeline.languages.value_matching import REACH
from tests.model_server.replies.screenwriter import QUOTED, language_named, read_note
from tests.model_server.small_talk import PHRASEBOOKS

_TURN = re.compile(r"^(\d+) (user|assistant): ?(.*)$", re.MULTILINE)
_VALUE = re.compile(rf"^(\d+)\. turn (\d+), ({QUOTED}), subject: (.*)$", re.MULTILINE)
_TOPIC = re.compile(r"^(\d+)\. (.*)$", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_SOMEONE_ELSE = re.compile(
    r"\b(?:friend|neighbour|cousin|classmate|acquaintance)'s|朋友的|邻居的", re.IGNORECASE
)
_STATES_A_NUMBER = re.compile(r"(?:\b(?:is|was|costs?|came to) |是)\D{0,2}\d")


def reply(prompt):
    if not prompt.system.startswith("You mark a finished chat"):
        return None
    name, user = re.search(
        rf"^Write texts in ([^,]+),.*? is ({QUOTED})", prompt.system, re.MULTILINE
    ).groups()
    language = language_named(name)
    topics, chat, listed, *claims, limit = prompt.user_text.split("\n\n")
    turns = _TURN.findall(chat)
    values = [
        (int(n), turns[int(t) - 1][2], json.loads(q), about) for n, t, q, about in _VALUE.findall(listed)
    ]
    openings = [(int(n), speaker, _SENTENCE_END.split(text)[0][:110]) for n, speaker, text in turns]
    own = [opening for opening in openings if opening[1] == "user"]
    units = re.findall(r"[A-Za-z]{6,}|[\u4e00-\u9fff]{2}", " ".join(text for _, _, text in own))
    subjects = [about for *_, about in values]
    marks = {
        "focus": own[0][2],
        "summary": own[0][2][:100],
        "tags": list(dict.fromkeys(unit.lower() for unit in units))[:4],
        "open_loops": [own[-1][2]],
        "decisions": [],
        "tone": ("positive", "neutral", "mixed")[len(chat) % 3],
        "observations": [
            {"turn": n, "speaker": speaker, "text": text}
            for n, speaker, text in sorted(openings, key=lambda each: each[1] != "user")
        ][: int(re.search(r"\d+", limit)[0])],
        "labels": [{"value": n, "stance": _stance(language, *value, subjects)} for n, *value in values],
        "unplanned": _unplanned(language, json.loads(user), topics, turns, [value[2] for value in values]),
    }
    if claims:
        found = _TOPIC.findall(claims[0])
        marks["claims"] = [{"claim": int(n), "turn": _turn_of(language, claim, turns)} for n, claim in found]
    return json.dumps(marks, ensure_ascii=False)


def _turn_of(language, claim, turns):
    """It knows a statement in the stand-in screenwriter's words, and a giveaway as "no longer"."""
    book = PHRASEBOOKS[language.code]
    kinds, quotes = read_note(claim)
    if claim.startswith("Someone"):
        needed = [book.ended[0].partition("{value}")[0].format(about=quotes[0])]
    else:
        needed = [*quotes, *(book.statements[kind].rpartition("}")[2] for kind in kinds)]
    return next((int(n) for n, _, text in turns if all(each in text for each in needed)), 0)


def _stance(language, text, quote, about, subjects):
    # "Gethin" in "the village where Gethin lives" is not said to be the landlord.
    if about not in text and any(language.values.contains(each, quote) and each in text for each in subjects):
        return "unrelated"
    # "Room 2" in "the rent of room 2 is 640" names the subject, and gives no value.
    named = language.values.spans(text, about) if about != quote else []
    spans = [s for s in language.values.spans(text, quote) if not any(a <= s[0] < b for a, b in named)]
    if not spans:
        return "unrelated"
    # Where several facts share one value, each goes by the mention that follows its own subject.
    start, end = next((span for span in reversed(spans) if about in _lead_in(text, span[0])), spans[-1])
    lead_in = _lead_in(text, start)
    if _SOMEONE_ELSE.search(lead_in) and not _SOMEONE_ELSE.search(about):
        return "unrelated"
    return language.values.read(text, start, end, about)


def _lead_in(text, start):
    return _SENTENCE_END.split(text[max(0, start - REACH) : start])[-1]


def _unplanned(language, user, topics, turns, quotes):
    """The topics that a sentence names in full and gives a number that is none of the listed values."""
    sentences = [
        set(language.words.content(sentence))
        for _, _, text in turns
        for sentence in _SENTENCE_END.split(text)
        if _STATES_A_NUMBER.search(sentence)
        and not _SOMEONE_ELSE.search(sentence)
        and not any(quote in sentence for quote in quotes)
    ]
    name = set(language.words.content(user))
    wanted = {int(n): set(language.words.content(about)) - name for n, about in _TOPIC.findall(topics)}
    return [n for n, words in wanted.items() if words and any(words <= said for said in sentences)]
