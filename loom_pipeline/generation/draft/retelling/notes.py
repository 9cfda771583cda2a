"""The shapes in which people write titles, details and topics, brought to one that can be retold."""

import re
from collections.abc import Container, Iterable

from loom_pipeline.generation.draft.retelling.people import Character
from loom_pipeline.generation.draft.retelling.tagging import join_words, split_words, tag_verbs
from loom_pipeline.languages.en import lexicon as lex
from loom_pipeline.languages.en.sentences import RULES as SENTENCES

_WRAPPED_LINE = re.compile(r"\n\s*+(?=[a-z])")
_QUESTION_WORDS = lex.words("how what where when who whom which why whether if")
_STATES = lex.words("tired excited worried scared exhausted relieved thrilled married used")
_PASSIVES = {
    ("diagnosed", "with"),
    ("promoted", "to"),
    ("laid", "off"),
    ("fired", "from"),
    ("admitted", "to"),
}
_FAMILY_NAMES = lex.words("mum mom dad grandma grandpa aunt uncle")
# With nothing before it, such a word means the owner's own: "Sister gets married".
_KIN = (lex.WOMEN | lex.MEN) - _FAMILY_NAMES
_KIN -= lex.words("woman girl lady widow actress waitress man boy widower chairman waiter")
_WORDS_THAT_ARE_NAMES = lex.words(
    "rose mark bill pat will may june april grace hope joy faith dawn jack frank sue rob ray max lily ivy "
    "holly daisy ruby amber hazel olive iris violet jade robin martin tom bob nick sam ben dan ken lee joe "
    "john peter harry sally molly carol anna maria victor miles grant dean drew chase pip biscuit pepper"
)


def proper_names(texts: Iterable[str]) -> frozenset[str]:
    """The words that keep a capital within a sentence: Floss the dog, as against floss."""
    found = {name for text in texts for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)}
    return frozenset(name for name in found if name.lower() not in lex.FUNCTION_WORDS | lex.NUMBERS)


def split_sentences(text: str) -> list[str]:
    """A note may be wrapped or be a bullet list. A quotation stays with the sentence that opens it."""
    pieces: list[str] = []
    for sentence in SENTENCES.split(_WRAPPED_LINE.sub(" ", text)):
        last = pieces[-1] if pieces else ""
        if last.count('"') % 2 or last.count("“") != last.count("”") or (last and sentence[0].islower()):
            pieces[-1] += f" {sentence}"
        else:
            pieces.append(re.sub("^[-*•] ", "", sentence))
    return [" ".join(piece.split()) for piece in pieces if any(map(str.isalnum, piece))]


def as_sentence(text: str) -> str:
    text = text.strip().rstrip(",;:")
    first = text.split(" ", 1)[0]
    text = text[:1].upper() + text[1:] if first.islower() else text
    return text if text.rstrip("\"”')").endswith((".", "!", "?", "…")) else f"{text}."


def mid_sentence(text: str, names: Container[str] = ()) -> str:
    """Lower the first letter, unless it starts a name."""
    first, *rest = [word.text for word in split_words(text)[:2]] or [""]
    low = re.sub("'(?:s|re|ve|ll|d)$", "", first.lower())
    is_ordinary = low in lex.FUNCTION_WORDS | lex.NUMBERS or (
        bool(lex.classes(low)) and not (rest and _opens_as_name(first, rest[0]))
    )
    return (
        text[0].lower() + text[1:]
        if is_ordinary and low != "i" and first not in names and not first[1:2].isupper()
        else text
    )


def without_title_case(title: str, names: Container[str] = ()) -> str:
    """A title such as "Ines Signs The Lease" in ordinary case."""
    words = split_words(title)
    long_words = [word for word in words if len(word.text) > 3 and word.text[0].isalpha()]
    known = [word for word in words[1:] if lex.classes(word.low) or word.low in lex.FUNCTION_WORDS]
    if not known or any(word.text[0].islower() for word in long_words):
        return title
    if len(long_words) < 3 and not any(lex.present_lemma(word.low) for word in known) and not title.isupper():
        return title
    for word in known:
        if word.text not in names and word.text != "I":
            word.text = word.text.lower()
    return join_words(words)


def with_subject(text: str, owner: Character, names: Container[str] = ()) -> str:
    """Supply what a terse note leaves out: "Signs the lease", "Kiln breaks down"."""
    words = split_words(text)
    if (
        len(words) < 2
        or words[0].text in names
        or words[0].low in {n.lower().split()[0] for n in owner.names}
    ):
        return text
    lead = 1 if lex.is_adverb(words[0].low) and words[0].low != "first" and len(words) > 2 else 0
    first, second = words[lead].low, words[lead + 1]
    tag_verbs(words)
    has_own_verb = any(word.form and (word.subject or 0) <= lead + 1 for word in words[:4])
    takes_object = second.low in lex.DETERMINERS | lex.OBJECTS
    rest = text[0].lower() + text[1:]
    if first in ("goes", "went") and second.low in ("well", "badly", "fine", "wrong", "smoothly"):
        return f"It {rest}"
    if first in _KIN and has_own_verb and not lead:
        return f"{owner.names[0]}'s {rest}"
    if lemma := lex.present_lemma(first):
        is_likely = lex.is_only_verb(first) or lemma in lex.MOSTLY_VERBS
        if takes_object or (is_likely and second.low != "of" and second.form != "auxiliary"):
            return f"{owner.names[0]} {rest}"
    elif first in lex.PAST_AUXILIARIES or (lex.is_past(first) and first not in lex.FUNCTION_WORDS):
        if first in _STATES or second.low == "by" or (first, second.low) in _PASSIVES:
            return f"{owner.names[0]} is {rest}"
        is_adjective = first.startswith(("lost", "burst", "cut", "hit", "split")) and not takes_object
        if takes_object or not (has_own_verb or is_adjective):
            return f"{owner.names[0]} {rest}"
    elif (
        lex.is_base_verb(first)
        and not lead
        and (takes_object or (lex.is_only_verb(first) and not has_own_verb))
    ):
        return f"{owner.names[0]} {lex.past_of(first)}{text[len(first) :]}"
    elif first.endswith("ing") and (verbs := lex.classes(first).get("VERB")) and not (lead or has_own_verb):
        takes_place = verbs[0] in lex.MOSTLY_VERBS and second.low in lex.PREPOSITIONS - {"of"}
        if takes_object or takes_place:
            return f"{owner.names[0]} {lex.past_of(verbs[0])}{text[len(first) :]}"
    return with_article(text) if has_own_verb and not lex.is_plural(first) else text


def with_article(phrase: str, names: Container[str] = ()) -> str:
    words = split_words(phrase)
    if not words or "'" in words[0].low or any(word.is_possessive for word in words[:2]):
        return phrase
    first, kinds = words[0].low, lex.classes(words[0].low)
    is_gerund = first.endswith("ing") and "VERB" in kinds and first not in ("wedding", "meeting", "opening")
    if first != "first" and (first in lex.FUNCTION_WORDS | lex.NUMBERS | _QUESTION_WORDS or is_gerund):
        return phrase
    if first in lex.WOMEN | lex.MEN and words[0].text[0].isupper():
        return phrase
    lowered = mid_sentence(phrase, names)
    return f"the {lowered}" if lowered[0].islower() else phrase


def is_question_like(topic: str) -> bool:
    """ "where Ines lives", as against "the city where Ines lives"."""
    return topic.split(" ", 1)[0].lower() in _QUESTION_WORDS


def is_plural_phrase(phrase: str) -> bool:
    """Whether a noun phrase's head is plural: "the queens in my hives"."""
    head = ""
    for position, word in enumerate(split_words(phrase)):
        is_link = word.low in lex.FUNCTION_WORDS - {"first", "home", "back", "only"}
        is_modifier = word.low.endswith(("ed", "ing")) and lex.is_plural(head)
        # "The amount Tom owes".
        opens_clause = word.text.istitle() and position > 1 and "ADJ" not in lex.classes(head)
        opens_clause = opens_clause and phrase.split()[position - 1 : position] == [head]
        if position and (is_link or is_modifier or opens_clause or not word.is_word):
            break
        head = word.low
    return lex.is_plural(head) or bool(lex.present_lemma(head) and lex.is_only_verb(head))


def nouns_of(text: str) -> list[str]:
    """In lower case. A word that the dictionary lacks is taken for a noun."""
    words = split_words(text)
    tag_verbs(words)
    nouns = []
    for position, word in enumerate(words):
        low, kinds = word.low.removesuffix("'s"), lex.classes(word.low.removesuffix("'s"))
        is_verb = word.form or (position and words[position - 1].low == "to" and lex.is_base_verb(low))
        is_verb = is_verb or ("VERB" in kinds and low.endswith(("ing", "ed")))
        is_noun = ("NOUN" in kinds and "ADJ" not in kinds) or not kinds
        if is_noun and not is_verb and low.isalpha() and low not in lex.FUNCTION_WORDS | lex.NUMBERS:
            nouns.append(low)
    return nouns


def _opens_as_name(first: str, second: str) -> bool:
    """ "Rose calls" and "Green Street" start with names; "Rain ruins" cannot be told from them."""
    low = first.lower()
    if low in lex.WOMEN | lex.MEN or first.endswith(("'s", "’s")) or (second[0].isupper() and second != "I"):
        return low in _FAMILY_NAMES or low not in lex.WOMEN | lex.MEN
    return low in _WORDS_THAT_ARE_NAMES
