"""The reader quotes the best-matching excerpt, and the judge looks for the gold answer's words."""

import json

from loom_pipeline.languages import detect_language


def reply(prompt):
    if prompt.system.startswith("You grade one answer"):
        return _verdict(json.loads(prompt.user_text))
    if prompt.system.startswith(("You answer a question from excerpts", "You list the events")):
        return _best_excerpt(prompt.user_text)
    return None


def _verdict(case):
    language = detect_language(case["question"])
    if case["gold"] is None:
        correct = language.answers.abstains(case["answer"])
    else:
        correct = set(language.words.split(case["gold"])) <= set(language.words.split(case["answer"]))
    return json.dumps({"reason": "The words were compared.", "correct": correct})


def _best_excerpt(text):
    excerpts, _, question = text.rpartition("\nQuestion: ")
    language = detect_language(question)
    asked = set(language.words.content(question))
    lines = [line.partition("] ")[2] or line for line in excerpts.partition("Excerpts:\n")[2].splitlines()]
    lines = [line for line in lines if line.strip() and line != "(none)"]
    best = max(lines, key=lambda line: len(asked.intersection(language.words.content(line))), default=None)
    return best[:300] if best else language.answers.abstention
