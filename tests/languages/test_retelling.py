import pytest

from loom_pipeline.languages.en.retelling import notes
from loom_pipeline.languages.en.retelling.people import describe
from loom_pipeline.languages.en.retelling.voice import Voice

INES = describe("Ines Duarte", "she/her", "", [])
RUI = describe("Rui", "he/him", "", [])


def retell(text, speaker=INES):
    voice = Voice(speaker, RUI)
    retold = [voice.retell(notes.with_subject(each, speaker)) for each in notes.split_sentences(text)]
    return " ".join(each.text for each in retold if each.is_sure)


@pytest.mark.parametrize(
    ("note", "spoken"),
    [
        ("Ines Duarte signs her lease", "I signed my lease"),
        ("Ines finally quits and goes home", "I finally quit and went home"),
        ("She picks a cello and names it Walter.", "I picked a cello and named it Walter."),
        ("Her hands shake, but she gets through it.", "My hands shook, but I got through it."),
        ("Ines buys clay and glazes for the studio", "I bought clay and glazes for the studio"),
        ("Ines and Marta open a shop. They argue.", "Marta and I opened a shop. We argued."),
        ("Ines and Rui go to Faro", "You and I went to Faro"),
        ("Rui is late and Ines borrows Rui's van", "You were late and I borrowed your van"),
        ("Ines's mother dies. She is 84.", "My mother died. She was 84."),
        ("Ines visits her mother. She is frail.", "I visited my mother."),
        ("Ines adopts a cat. She hates Ines.", "I adopted a cat. She hated me."),
        ("Marta quits. She moves to Lyon.", "Marta quit. She moved to Lyon."),
        (
            "The landlord gives her a key and helps her move.",
            "The landlord gave me a key and helped me move.",
        ),
        ("The terrier appoints herself guard.", "The terrier appointed herself guard."),
        ("Ines, who never cooks, blames herself.", "I, who never cooked, blamed myself."),
        ("The studio lights flicker.", "The studio lights flickered."),
        ("Now she has a kiln and doesn't rent one.", "Now I have a kiln and don't rent one."),
        ("She fell, and has been sore since.", "I fell, and have been sore since."),
        ('Ines says "she is mad" to Ines Ferreira', 'I said "she is mad" to Ines Ferreira'),
        ("She's thrilled.", "I was thrilled."),
        ("It is a former bakery.", "It is a former bakery."),
        ("Signs the lease", "I signed the lease"),
        ("Adopted a dog", "I adopted a dog"),
        ("Diagnosed with asthma", "I was diagnosed with asthma"),
        ("Moving to Faro", "I moved to Faro"),
        ("Boiler breaks down", "the boiler broke down"),
        ("Ines and her son, Tom, argue. They sulk.", "My son Tom and I argued. We sulked."),
        ("Ines, exhausted, oversleeps.", "Exhausted, I overslept."),
        ("Ines visits Faro with her parents. They eat well.", "I visited Faro with my parents. We ate well."),
        ("The roof leaks and the windows rattle.", "The roof leaked and the windows rattled."),
        ("First recital", "First recital"),
        ("Ana, who sold her the kiln, says it is sound.", "Ana, who sold me the kiln, said it was sound."),
        ("She gives it to the chef, who laughs at her.", "I gave it to the chef, who laughed at me."),
        ("She sees the bill and vows never to go back.", "I saw the bill and vowed never to go back."),
        ("She gives Marta her keys.", "I gave Marta my keys."),
        ("It rains. She makes the girl empty her pockets.", "It rained."),
    ],
)
def test_notes_become_speech(note, spoken):
    assert retell(note) == spoken


def test_pronouns_are_inferred_or_stated():
    marcus = describe("Dr. Marcus Webb", None, "A dentist.", ["Marcus retires. He cries."])
    assert retell("Dr. Webb meets Ana. She likes his hat.", marcus) == "I met Ana. She liked my hat."
    assert retell("Ana wins. He is proud of her.", marcus) == "Ana won. I was proud of her."
    kai = describe("Kai", "they/them", "", [])
    assert retell("Kai sells their van. They are sad.", kai) == "I sold my van. I was sad."


def test_a_contraction_is_lowered_within_a_sentence():
    assert [notes.mid_sentence(each) for each in ("You're well.", "I'm well.")] == [
        "you're well.",
        "I'm well.",
    ]


def test_title_case_is_undone_but_names_stay():
    assert notes.without_title_case("Ines Buys A Kiln From Rose", {"Rose"}) == "Ines buys a kiln from Rose"
    assert notes.without_title_case("Ines visits Green Street") == "Ines visits Green Street"
