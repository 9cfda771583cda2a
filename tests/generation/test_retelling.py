import pytest

from loom_pipeline.generation.draft.retelling import notes
from loom_pipeline.generation.draft.retelling.people import describe
from loom_pipeline.generation.draft.retelling.voice import Voice

INES = describe("Ines Duarte", "she/her", "", [])
RUI = describe("Rui", "he/him", "", [])


def retell(text, speaker=INES, listener=RUI):
    voice = Voice(speaker, listener)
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
        ("Ines lies to Marta and lies awake", "I lied to Marta and lay awake"),
        ("Ines looks at job adverts", "I looked at job adverts"),
        ("Ines hopes the kiln arrives.", "I hoped the kiln arrived."),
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
        ("Ines visits Rui. They walk to their old school.", "I visited you. We walked to our old school."),
        ("Ines sends Rui photos. They are blurry.", "I sent you photos. They were blurry."),
        ("Ines meets Omar. They talk for hours.", "I met Omar."),
        ("Ines and Omar move. Ana hugs both of them.", "Omar and I moved. Ana hugged both of us."),
        ("Ines calls Vodafone. They put her on hold.", "I called Vodafone. They put me on hold."),
        ("Neither will apologise.", "Neither would apologise."),
        ("Omar calls her daily.", "Omar called me daily."),
        ("Sister gets married", "My sister got married"),
        ("ines loses her visa", "I lost my visa"),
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


@pytest.mark.parametrize(
    ("summary", "note", "gender"),
    [
        ("Her former clerk.", "Li wins his first appeal.", "he"),
        ("Her younger brother, a lawyer.", "", "he"),
        ("Ines's sister.", "", "she"),
        ("Has known her since school. He is a vet.", "", "he"),
        ("A chef who loves her job.", "Li opens her own place.", "she"),
        ("Her brother's lodger.", "", None),
    ],
)
def test_a_partners_summary_may_speak_of_the_persona(summary, note, gender):
    assert describe("Li", None, summary, [note], beside="she").gender == gender


def test_a_pronoun_that_fits_both_people_stays_with_the_subject_or_is_left_out():
    bea = describe("Bea", "she/her", "", [])
    voice = Voice(INES, bea)
    assert voice.retell("Ines lends Bea her car").text == "I lent you my car"
    assert not voice.retell("She dents it.").is_sure
    assert retell("Ines sells her car. She is sad.", listener=bea) == "I sold my car. I was sad."


def test_a_contraction_is_lowered_within_a_sentence():
    assert [notes.mid_sentence(each) for each in ("You're well.", "I'm well.")] == [
        "you're well.",
        "I'm well.",
    ]


def test_a_relative_who_is_named_keeps_her_capital():
    assert notes.mid_sentence("Aunt Jo gave a speech") == "Aunt Jo gave a speech"


def test_title_case_is_undone_but_names_stay():
    assert notes.without_title_case("Ines Buys A Kiln From Rose", {"Rose"}) == "Ines buys a kiln from Rose"
    assert notes.without_title_case("Ines visits Green Street") == "Ines visits Green Street"
