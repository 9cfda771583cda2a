import pytest

from loom_pipeline.languages import get_language


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("en", ["My new dentist is Dr. Obi at St. Mary's.", "She's great!", "Want her number?"]),
        ("en", ["We live on Main St.", "It costs 4.50 a day, e.g. for parking.", "ok then.", "bye"]),
        ("en", ["J. R. Okafor opens at 9 a.m. on Jan. 5 in No. 12.", "I take vitamin D.", "That's all."]),
        ("en", ['She said "no."', "Really?!", "Well...", "See example.com for more."]),
        ("zh", ["我的牙医是Dr. Obi。", "一次3.5元！", "她说：“好吗？”", "那就这样"]),
    ],
)
def test_a_quote_is_a_whole_sentence(code, sentences):
    rules, text = get_language(code).sentences, " ".join(sentences)
    assert rules.split(text) == sentences
    for sentence in sentences:
        middle = text.index(sentence) + len(sentence) // 2
        assert rules.around(text, middle, middle + 1) == sentence
