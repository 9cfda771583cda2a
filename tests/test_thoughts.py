import pytest

from loom_pipeline.thoughts import split_thoughts


@pytest.mark.parametrize(
    ("text", "thoughts", "answer"),
    [
        ("<think>Porto? No.</think>\n\nBraga", "Porto? No.", "Braga"),
        ("Porto? No.\n</think>\n\nBraga", "Porto? No.", "Braga"),
        ("\n<think></think><think>Hm.</think>Braga", "Hm.", "Braga"),
        ("<thought>Hm.</thought>Braga", "Hm.", "Braga"),
        ("<think>Porto, or", "Porto, or", ""),
        ('{"text": "It ends in </think>."}', "", '{"text": "It ends in </think>."}'),
        (" Braga ", "", " Braga "),
        ("Wrap it in <think> and </think>.", "", "Wrap it in <think> and </think>."),
    ],
)
def test_thoughts_are_told_from_the_answer(text, thoughts, answer):
    assert split_thoughts(text) == (thoughts, answer)
