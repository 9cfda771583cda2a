"""The stand-in screenwriter: it says every event and fact of the notes, among seeded small talk."""

import json
import re
from datetime import date

from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import get_language, language_codes
from tests.model_server.small_talk import PHRASEBOOKS

QUOTED = r'"(?:[^"\\]|\\.)*"'
_ORDER = re.compile(r"^Write exactly (\d+) turns, alternating: the (\w+) has", re.MULTILINE)
_TELLER = re.compile(r"^Teller: (\w+)\..*? Placeholder: (.*)$", re.MULTILINE)
_DETAIL = re.compile(r"^Detail: (.*)$", re.MULTILINE)
_PHOTO = re.compile(rf'^Photo: .*"photo":({QUOTED})$', re.MULTILINE)
_FACT = re.compile(rf"^Fact: (\w+) says ({QUOTED}), about ({QUOTED}) \((.*)\)$", re.MULTILINE)
_SAY = re.compile(r"^Say: (\w+) (.*)$", re.MULTILINE)
# The words by which a note or a claim shows its kind, once its quotations are taken out.
CUES = {
    "corrected": "was a mistake",
    "forgotten": "to forget",
    "cancelled": "is cancelled",
    "done": "has taken place",
    "rule": "says that if",
    "plan": "is set for|as a date for which",
    "depends": "rests on",
}
_LONGEST_DETAIL = 240
_LONG_TURN = re.compile(r"turn (\d+), about (\d+) (words|characters)")


def reply(prompt):
    if not prompt.system.startswith("You write one session of a long-running text chat"):
        return None
    language = language_named(re.search(r"^Language: ([^.]+)\.", prompt.system, re.MULTILINE)[1])
    book = PHRASEBOOKS[language.code]
    draw = seeded_random(prompt.text)
    count, opener = _ORDER.search(prompt.user_text).groups()
    speakers = (opener, "assistant" if opener == "user" else "user")
    turns = [{"n": n + 1, "speaker": speakers[n % 2], "text": []} for n in range(int(count))]
    # A re-ask most likely objects to something quoted from a detail.
    beats = list(_beats(prompt.user_text, language, draw, with_details=len(prompt.messages) == 1))
    for speaker in speakers:
        own = [turn for turn in turns if turn["speaker"] == speaker]
        _spread([beat[1:] for beat in beats if beat[0] == speaker], own)
    refused = re.findall(r'Leave "(.+?)" out', prompt.messages[-1]["content"])
    said = set()
    for turn in turns:
        extra = draw.choice((0, 1) if turn["text"] else (1, 1, 2, 2, 2, 3))
        chatter = [book.remark(draw, said, refused) for _ in range(extra)]
        turn["text"] = book.gap.join([*turn["text"], *chatter])
    for number, length, unit in _LONG_TURN.findall(prompt.user_text):
        turn = turns[int(number) - 1]
        while len(turn["text"].split() if unit == "words" else turn["text"]) < int(length):
            turn["text"] += f"\n- {book.remark(draw, said, refused)}"
    return json.dumps({"turns": turns}, ensure_ascii=False)


def language_named(name):
    return next(language for language in map(get_language, language_codes()) if language.name == name)


def _beats(notes, language, draw, with_details):
    """Each thing to say: its speaker, its text, and the event whose photo goes with it."""
    book = PHRASEBOOKS[language.code]
    for block in re.split(r"^Event \d+: ", notes, flags=re.MULTILINE)[1:]:
        title = json.loads(block.partition("\n")[0]).rstrip(".!?。！？").replace("[…]", "it")
        teller, placeholder = _TELLER.search(block).groups()
        text = draw.choice(book.news).format(title=title, when=placeholder)
        detail = _DETAIL.search(block)
        if (
            detail
            and with_details
            and "[…]" not in detail[1]
            and not language.dates.find(detail[1], date(2025, 1, 1))
        ):
            text += book.gap + _opening_sentences(detail[1], book.stop)
        photo = _PHOTO.search(block)
        yield teller, text, photo and json.loads(photo[1])
        for speaker, value, about, manner in _FACT.findall(block):
            forms = {"no longer": book.ended, "only back then": book.past}.get(manner.partition(":")[0])
            fact = draw.choice(forms or book.facts).format(about=json.loads(about), value=json.loads(value))
            kinds, quotes = read_note(manner)
            said = [book.statements[kind].format(json.loads(about), *quotes) for kind in kinds]
            yield speaker, book.gap.join([fact, *said]), None
        for speaker, note in _SAY.findall(block):
            kinds, quotes = read_note(note)
            yield speaker, book.gap.join(book.statements[kind].format(*quotes) for kind in kinds), None


def read_note(note):
    """The kinds of statement that it names, and its quotations."""
    bare = re.sub(QUOTED, "", note)
    kinds = [kind for kind, cue in CUES.items() if re.search(cue, bare)]
    return kinds, [json.loads(quote) for quote in re.findall(QUOTED, note)]


def _opening_sentences(detail, stop):
    if len(detail) > _LONGEST_DETAIL:
        detail = re.sub(r"(?<=[.!?。！？])[^.!?。！？]*$", "", detail[:_LONGEST_DETAIL])
    return detail if detail[-1] in ".!?。！？" else detail + stop


def _spread(beats, turns):
    for number, (text, photo) in enumerate(beats):
        turn = turns[number * len(turns) // len(beats)]
        turn["text"].append(text)
        if photo:
            free = next((each for each in (turn, *turns) if "photo" not in each), {})
            free["photo"] = photo
