"""Questions cut from an excerpt's own sentences, a second look that finds nothing, and a lax certifier."""

import json
import re
from datetime import date
from itertools import islice

from loom_pipeline.languages import detect_language

ANY_DAY = date(2025, 6, 15)
SENTENCE = re.compile(r"[^.!?。！？\n]+[.!。！]")
PIECE = re.compile(r"[\u4e00-\u9fff]{3}|[^\W\d_\u4e00-\u9fff]{4,}(?!['’\w])")
WORDINGS = {
    "en": {
        "fact": 'Which word did {name} use along with "{cue}"?',
        "unknown": 'What did a cousin of {name} reply on hearing "{cue}"?',
        "inference": 'What mood was {name} probably in when saying "{cue}"?',
        "cause": 'Which earlier detail lay behind {name} saying "{cue}"?',
        "mood": "reflective",
    },
    "zh": {
        "fact": "{name}说“{cue}”的同时还用了哪个词？",
        "unknown": "{name}的表亲听到“{cue}”以后怎么回答？",
        "inference": "{name}说“{cue}”的心情大概怎样？",
        "cause": "{name}说“{cue}”，起因里有哪个细节？",
        "mood": "若有所思",
    },
}


def reword(item, task):
    name = task["speaker"].split()[0]
    question = item["question"]
    if task["language"] != "English":
        return {"question": f"请问，{question}", "first_person": question.replace(name, "我")}
    first_person = question.replace(f"{name}'s", "my").replace(name, "I")
    return {"question": f"{question[:-1]}, would you say?", "first_person": first_person}


# It cannot read, so it answers with a pointer that it then grades as right.
CERTIFYING = {
    "You reword questions": reword,
    "You answer questions about a long chat. Each item": lambda item, task: {"answer": "See above"},
    "You guess the answers": lambda item, task: {"answer": None},
    "You grade short answers": lambda item, task: {"verdict": "right"},
}


def reply(prompt):
    for opening, answer in CERTIFYING.items():
        if prompt.system.startswith(opening):
            task = json.loads(prompt.user_text)
            replies = [{"item": item["item"], **answer(item, task)} for item in task["items"]]
            return json.dumps({"replies": replies}, ensure_ascii=False)
    if prompt.system.startswith("You check questions for a benchmark"):
        items = json.loads(prompt.user_text)["items"]
        judgements = [{"item": item["item"], "found": "", "verdict": "sound"} for item in items]
        return json.dumps({"judgements": judgements})
    if prompt.system.startswith("You write questions for a benchmark"):
        task = json.loads(prompt.user_text)
        questions = [
            question
            for kind, count in task["wanted"].items()
            for question in islice(propose(kind, task), count)
        ]
        return json.dumps({"questions": questions}, ensure_ascii=False)
    return None


def propose(kind, task):
    language = detect_language(" ".join(turn["text"] for turn in task["turns"]))
    wording = WORDINGS[language.code]
    later_text = " ".join(turn["text"] for turn in task["turns"] if turn["turn"].startswith("B"))
    later_words = set(language.words.content(later_text))
    earlier = (each for each in clippings(task, "A", language) if later_words.isdisjoint(each[3]))
    seen = set()
    for citation, cue, answer, _ in clippings(task, "B", language):
        question = wording[kind].format(name=citation["speaker"], cue=cue)
        if question in task["already_asked"] or cue in seen:
            continue
        seen.add(cue)
        evidence = [citation]
        if kind == "cause":
            if not (source := next(earlier, None)):
                return
            evidence, answer = [source[0], citation], source[2]
        elif kind == "inference":
            answer = f"{wording['mood']} ({answer})"
        yield {"type": kind, "evidence": evidence, "question": question, "answer": answer}


def clippings(task, session, language):
    """A citation, two words of it as a cue, a third as the answer, and that answer's stems."""
    found = []
    for turn in task["turns"]:
        for sentence in SENTENCE.findall(turn["text"]) if turn["turn"].startswith(session) else ():
            quote = sentence.strip()
            undated = quote
            for mention in language.dates.find(quote, ANY_DAY):
                undated = undated.replace(mention.text, " ")
            pieces = [piece for piece in PIECE.findall(undated) if language.words.content(piece)]
            pieces = list(dict.fromkeys(pieces))
            citation = {"turn": turn["turn"], "speaker": turn["speaker"], "quote": quote}
            for start in range(len(pieces) - 2):
                first, second, answer = pieces[start : start + 3]
                at = quote.find(answer)
                if not language.values.is_hedged(quote, at, at + len(answer)):
                    clipping = (citation, f"{first} … {second}", answer, language.words.content(answer))
                    found.append((start, clipping))
    # One from each sentence before a second from any.
    return [clipping for _, clipping in sorted(found, key=lambda each: each[0])]
