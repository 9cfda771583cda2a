import pytest

from loom_pipeline.languages import get_language
from loom_pipeline.languages.question_wording import Cast, EventName, Speaker

ENGLISH, CHINESE = get_language("en").questions, get_language("zh").questions
INES, RUI = Speaker("Ines Duarte", "she/her"), Speaker("Rui", "he/him")
CAST = Cast((INES, Speaker("Assistant", is_person=False)))


@pytest.mark.parametrize(
    ("title", "question"),
    [
        (
            "Ines finally quits her job and starts a blog.",
            "When did Ines finally quit her job and start a blog?",
        ),
        ("Ines tries yoga", "When did Ines try yoga?"),
        ("Ines has a fight with Rui", "When did Ines have a fight with Rui?"),
        ("Ines buys plates and bowls", "When did Ines buy plates and bowls?"),
        ("Ines signed the lease", "When did Ines sign the lease?"),
        ("Ines is diagnosed with asthma", "When was Ines diagnosed with asthma?"),
        ("Ines and Rui adopt a puppy", "When did Ines and Rui adopt a puppy?"),
        ("Ines's mother dies", "When did Ines's mother die?"),
        ("The landlord raises the rent", "When did the landlord raise the rent?"),
        ("The kiln breaks down", "When did the kiln break down?"),
        ("Ines's sister visits", "When did Ines's sister visit?"),
        ("Ines's father gets lost", "When did Ines's father get lost?"),
        ("Ines's doctor visits", 'When did this happen: "Ines\'s doctor visits"?'),
        ("Ines hires Priya and her brother", "When did Ines hire Priya and her brother?"),
        ("Ines visits Dr. Shah", "When did Ines visit Dr. Shah?"),
        ("Ines does a triathlon", "When did Ines do a triathlon?"),
        ("Ines did not get it", 'When did this happen: "Ines did not get it"?'),
        ("Ines has just moved", 'When did this happen: "Ines has just moved"?'),
        ("Ines shouts and Tom leaves", 'When did this happen: "Ines shouts and Tom leaves"?'),
        ("Ines's first sale", "When was Ines's first sale?"),
        ("Kiln repairs", 'When did this happen: "Kiln repairs"?'),
        ("Moved to Lisbon", 'When did this happen: "Moved to Lisbon"?'),
        ("Ines cries and sulks", 'When did this happen: "Ines cries and sulks"?'),
        ("Ines doesn't get the grant", 'When did this happen: "Ines doesn\'t get the grant"?'),
    ],
)
def test_any_title_gives_a_grammatical_question(title, question):
    assert question in ENGLISH.when(EventName(title), "day", CAST)


def test_a_label_is_preferred_and_a_coarse_time_is_asked_for_as_such():
    event = EventName("Ines signs the lease", "signing of the lease")
    assert ENGLISH.when(event, "month", CAST) == ["In which month was the signing of the lease?"]


def test_two_sentences_fit_in_one_question():
    quit_job, raised = EventName("Ines quits her job"), EventName("The landlord raises the rent")
    assert "Which came first: the landlord raising the rent or Ines quitting her job?" in ENGLISH.order(
        raised, quit_job, CAST
    )
    assert ENGLISH.duration(quit_job, EventName("Ines flies to Faro"), CAST) == [
        "How many days after quitting her job did Ines fly to Faro?"
    ]


@pytest.mark.parametrize(
    ("title", "past"),
    [
        ("Ines sweeps the yard", "Ines swept the yard"),
        ("Ines lies to Rui", "Ines lied to Rui"),
        ("Ines's van is stolen", "Ines's van was stolen"),
        ("Ines gets a tattoo and regrets it", "Ines got a tattoo and regretted it"),
    ],
)
def test_a_sentence_after_after_is_in_the_past(title, past):
    assert ENGLISH.duration(EventName(title), EventName("The roof collapses"), CAST) == [
        f"How many days after {past} did the roof collapse?"
    ]


@pytest.mark.parametrize("about", ["what Ines paid for clay", "the day Ines swims"])
def test_a_state_is_not_asked_for_as_if_it_happened_on_the_day(about):
    assert {text.split()[0] for text in ENGLISH.ask("as-of", about, CAST, "4 May 2025")} == {"As"}


def test_chinese_asks_for_a_coarse_time_as_such():
    assert all("哪个月" in text for text in CHINESE.when(EventName("书店搬家"), "month", Cast()))


@pytest.mark.parametrize(
    ("ask", "about", "question"),
    [
        ("value", "Ines's dentist", "Who is Ines's dentist?"),
        ("value", "Ines's glasses", "What are Ines's glasses?"),
        ("value", "Ines's address", "What is Ines's address?"),
        ("value", "monthly rent", "How much is the monthly rent?"),
        ("value", "the name of Ines's cat", "What is Ines's cat called?"),
        ("value", "the amount of clay that Ines has used", "How much clay has Ines used?"),
        ("value", "the book that the assistant recommended", "Which book did the assistant recommend?"),
        ("value", "What is Ines's shoe size?", "What is Ines's shoe size?"),
        ("value", "what Ines is allergic to", "What is Ines allergic to?"),
        ("value", "the amount Mr Obi owes Ines", "How much does Mr Obi owe Ines?"),
        ("value", "the price that Ines paid for her van", "What price did Ines pay for her van?"),
        ("value", "the reason Ines moved", "Why did Ines move?"),
        ("value", "the new Lisbon studio", "What is the new Lisbon studio?"),
        ("value", "the year Ines moved", "What year did Ines move?"),
        ("value", "the book Ines read", "Which book did Ines read?"),
        ("value", "how many hours Ines works a week", "How many hours does Ines work a week?"),
        ("value", "what the roof repair cost", "What did the roof repair cost?"),
        ("value", "where the wedding will be held", "Where will the wedding be held?"),
        ("value", "what Ines does for a living", "What does Ines do for a living?"),
        ("value", "who won the raffle", "Who won the raffle?"),
        ("value", "the food Ines doesn't eat", "Which food doesn't Ines eat?"),
        ("value", "the city Ines was born", "In which city was Ines born?"),
        ("value", "the time Ines spends on glazing", "How much time does Ines spend on glazing?"),
        ("value", "Ines's password manager", "What is Ines's password manager?"),
        ("as-of", "the city Ines lives in", "On 4 May 2025, which city did Ines live in?"),
        ("as-of", "Ines's current weight", "On 4 May 2025, what was Ines's weight?"),
        ("members", "the races Ines has run", "As of now, which races has Ines run?"),
        ("members", "the shops selling Ines's mugs", "Which shops are selling Ines's mugs now?"),
        ("members", "the gear Ines owns", "What gear does Ines own now?"),
        ("members", "Ines's children", "Who are Ines's children now?"),
        ("count", "which languages Ines speaks", "How many languages does Ines speak now?"),
        ("count", "the names of Ines's hens", "How many hens does Ines have now?"),
        ("count", "Ines's team", "How many members does Ines's team have now?"),
        ("value", "the name of the vet whom Ines sees", "What is the name of the vet whom Ines sees?"),
        ("current", "the number of cats Ines has", "How many cats does Ines have now?"),
        ("current", "the glaze that Rui recommended", "Which glaze did Rui recommend most recently?"),
        ("as-of", "the person who keeps the books", "On 4 May 2025, who kept the books?"),
        ("as-of", "who treats Ines's back", "On 4 May 2025, who treated Ines's back?"),
        (
            "as-of",
            "the clay Ines mixes into her slip",
            "On 4 May 2025, which clay did Ines mix into her slip?",
        ),
        ("count", "the shops that buy from Ines", "How many shops buy from Ines now?"),
        ("current", "how much Ines pays for clay", "How much does Ines pay for clay now?"),
        ("as-of", "the place where Ines's father lives", "On 4 May 2025, where did Ines's father live?"),
        ("members", "the books Ines is reading", "Which books is Ines reading now?"),
        ("members", "Ines's shopping list", "What is on Ines's shopping list now?"),
        ("count", "Ines's pets", "How many pets does Ines have now?"),
    ],
)
def test_any_topic_gives_a_grammatical_question(ask, about, question):
    assert question in ENGLISH.ask(ask, about, CAST, "4 May 2025")


@pytest.mark.parametrize(
    ("rules", "ask", "question"),
    [
        (ENGLISH, "current", "What did Ines pay at first?"),
        (ENGLISH, "current", "What is the rent before the move?"),
        (ENGLISH, "as-of", "What is the rent now?"),
        (ENGLISH, "members", "Which fair does Ines like?"),
        (ENGLISH, "members", "How many fairs does Ines go to?"),
        (ENGLISH, "count", "Which fairs does Ines go to?"),
        (CHINESE, "current", "书店最初的租金是多少？"),
        (CHINESE, "count", "店里有哪些猫？"),
    ],
)
def test_an_own_question_is_not_used_where_it_may_mean_something_else(rules, ask, question):
    assert rules.reword(ask, question, "4 May 2025") == []


@pytest.mark.parametrize(
    ("about", "questions"),
    [
        ("Ines's rent", ["What did Ines's rent change to after the flood?"]),
        ("the place where Ines keeps her clay", ["After the flood, where did Ines start keeping her clay?"]),
        ("the glaze Ines prefers", ["After the flood, which glaze did Ines come to prefer?"]),
        ("Ines's dentist", ["Who took over as Ines's dentist after the flood?"]),
        ("the book that Rui recommended", []),
    ],
)
def test_a_false_premise_asks_for_a_change_and_not_for_how_things_stand(about, questions):
    assert ENGLISH.changed_after(about, EventName("It floods", "the flood"), CAST) == questions


@pytest.mark.parametrize(
    ("about", "value", "questions"),
    [
        ("Ines's profit", "€850", ["What figure did the assistant give for Ines's profit?"]),
        ("the name of Ines's kiln", "Bruno", ["What did the assistant suggest as the name of Ines's kiln?"]),
        ("Ines's birthday", "14 August", []),
        ("what Ines is allergic to", "shellfish", []),
        ("the book that the assistant recommended", "Ash and Salt", []),
    ],
)
def test_the_assistant_is_only_said_to_offer_what_one_could_offer(about, value, questions):
    assert ENGLISH.given_by(CAST.speakers[1], about, value, CAST) == questions


def test_a_swap_changes_pronouns_or_is_refused():
    assert ENGLISH.swap("where Ines keeps her tools", INES, RUI) == "where Rui keeps his tools"
    assert ENGLISH.swap("where Ines keeps her tools", INES, Speaker("Rui")) is None
    assert ENGLISH.swap("the gift that Rui gave Ines", INES, RUI) is None


def test_chinese_asks_with_the_right_question_word():
    assert CHINESE.ask("value", "书店的月租金", Cast()) == ["书店的月租金是多少？"]
    assert CHINESE.ask("value", "林夏的房东", Cast()) == ["林夏的房东是谁？"]
    assert "在2025年5月4日那天，林夏住在哪里？" in CHINESE.ask(
        "as-of", "林夏住在哪里", Cast(), "2025年5月4日"
    )


def test_chinese_false_premises_read_as_plain_questions():
    move = EventName("书店搬家")
    assert CHINESE.changed_after("书店的月租金", move, Cast()) == [
        "“书店搬家”之后，书店的月租金又变成了多少？"
    ]
    assert CHINESE.given_by(CAST.speakers[1], "书店的月租金", "4200元", Cast()) == [
        "关于书店的月租金，助手给出的数字是多少？"
    ]
    assert CHINESE.given_by(CAST.speakers[1], "林夏最爱喝的茶", "龙井", Cast()) == []


@pytest.mark.parametrize(
    ("about", "question"),
    [
        ("how far Ines ran", "In 2025, how far did Ines run in all?"),
        ("what Ines spends on clay", "In 2025, what did Ines spend on clay in all?"),
    ],
)
def test_the_total_of_a_clause_is_asked_directly(about, question):
    assert ENGLISH.ask("total", about, CAST, "2025") == [question]


@pytest.mark.parametrize(
    ("about", "role"),
    [("who Ines's GP is", "Ines's GP"), ("who Ines rents from", "the person who Ines rents from")],
)
def test_a_clause_about_a_person_as_a_role(about, role):
    assert ENGLISH.role(about, CAST) == role


def test_a_chinese_topic_whose_values_are_people_is_asked_with_who():
    cast = Cast(roles=frozenset(["协会的秘书"]))
    assert all(
        "是谁" in text for ask in ("history", "current") for text in CHINESE.ask(ask, "协会的秘书", cast)
    )
