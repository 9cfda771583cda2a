"""Whether someone else's text is really in the language whose rules fit it best."""

from collections import Counter

from loom_pipeline.languages import Language, get_language, language_codes

_LEAST_KNOWN_LETTERS = 0.75
# In English chat about half of the words are function words. In German, French or Spanish, under a sixth
# happen to be spelled like one.
_LEAST_FUNCTION_WORDS = 0.2
_FEWEST_WORDS_TO_TELL = 15


def is_written_in(text: str, language: Language) -> bool:
    """True where the text is too short to tell."""
    letters = Counter(filter(str.isalpha, text))
    scripts = [get_language(code).words for code in language_codes()]
    known = sum(count for letter, count in letters.items() if any(s.weight(letter) for s in scripts))
    if known < _LEAST_KNOWN_LETTERS * letters.total():
        return False
    # English is what `detect_language` answers for every language in Latin script.
    if language.code != "en":
        return True
    words = [word for word in language.words.split(text) if not word.isdecimal()]
    function_words = sum(not language.words.content(word) for word in words)
    return len(words) < _FEWEST_WORDS_TO_TELL or function_words >= _LEAST_FUNCTION_WORDS * len(words)
