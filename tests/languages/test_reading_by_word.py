"""Text is read a word at a time, for speed. Each such reading must equal the plain one."""

import gzip
import re
from datetime import date
from pathlib import Path

import lemminflect
from hypothesis import given
from hypothesis import strategies as st

from loom_pipeline.languages import get_language, value_matching
from loom_pipeline.languages.date_mention import scan
from loom_pipeline.languages.en import date_reading, dictionary
from loom_pipeline.languages.en.date_reading import calendar_forms, relative_forms
from loom_pipeline.languages.folded_text import FoldedText

ENGLISH = get_language("en")
PIECES = """
    4 12 2024 1,000 3/4 2024-03-04 4th 21st fourth twenty March may Sept Friday sat today yesterday day days
    week weeks monthly year summer last next this the of in on ago two a It's don’t A- -5 café 房租 ４ İ
"""
GAPS = [" ", " ", " ", "  ", ", ", ". ", "-", "\n", "\u00a0", "_", "，", ""]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from(GAPS)), max_size=8).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)


@given(TEXTS)
def test_words_and_tokens_are_those_of_the_whole_text(text):
    assert ENGLISH.words.split(text) == re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower().replace("’", "'"))
    tokens = value_matching._TOKEN.findall(value_matching.fold(f"{text}x"))
    assert value_matching.spelling_key(f"{text}x") == tuple(each.replace(",", "") or each for each in tokens)


@given(TEXTS)
def test_no_cue_keeps_a_date_from_being_read(text):
    passage, today = FoldedText(text, ENGLISH.sentences), date(2024, 3, 6)
    forms = [form for _, group in date_reading._CUED_FORMS for form in group]
    if not re.search(r"\d|day,? the", passage.folded):
        forms.remove(calendar_forms.DAY_ALONE)
    uncued = relative_forms.with_anchors(passage, scan(forms, passage, today))
    assert ENGLISH.dates.scan(passage, today) == uncued


def test_the_dictionary_answers_as_the_library_does():
    rows = gzip.decompress(Path(lemminflect.config.lemma_lu_fn).read_bytes()).decode().splitlines()
    words = [row.partition(",")[0] for row in rows[::40]]
    for word in [*words, "be", "can", "leap", "saw", "Saw", "a,b", "", "zzz", "房租"]:
        assert dictionary.lemmas(word) == lemminflect.getAllLemmas(word)
        assert dictionary.past_forms(word) == lemminflect.getAllInflections(word, "VERB").get("VBD", ())
    assert dictionary.past_forms("leap") == ("leapt",)
