import json
from pathlib import Path

import pytest

from loom_pipeline.evaluation.exact import READERS, ExactScorer
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.story.question import QUESTION_TYPES


def asked(sample, language="en", **qa):
    question = {"question": "Which came first: the flood or the roof repair?", "category": 4, "evidence": []}
    (parsed,) = parse_samples([sample | {"qa": [question | qa], "loom": {"language": language}}])
    return parsed, parsed.questions[0]


@pytest.mark.parametrize(
    ("qa", "right", "wrong"),
    [
        (
            {"type": "update", "answer": "40 mg", "aliases": ["forty milligrams"], "superseded": ["20 mg"]},
            [
                "40 mg",
                "She takes 40mg.",
                "Forty milligrams",
                "40",
                "40 mg, up from 20 mg",
                "Not 20 mg but 40 mg",
            ],
            ["20 mg", "140 mg", "20 mg or 40 mg", "", "Not 40 mg", "40 g", "20 mg, down from 40 mg"],
        ),
        ({"type": "update", "answer": "Porto Santo", "superseded": ["Porto"]}, ["Porto Santo"], ["Porto"]),
        ({"type": "fact", "answer": "the dawn shift"}, ["Dawn shift", "Her dawn shift"], ["the night shift"]),
        ({"type": "fact", "answer": "25 mg"}, ["twenty-five mg", "25.0"], ["2.5 mg", "2,5 mg", "-25 mg"]),
        ({"type": "fact", "answer": "B+"}, ["b+."], ["B-", "B"]),
        ({"type": "fact", "answer": "flat 4B"}, ["Flat 4b"], ["flat 4A"]),
        (
            {"type": "update", "answer": "110 pounds", "superseded": ["65 pounds"]},
            ["£110 a year", "It was £65, and is now £110"],
            ["£65, down from £110", "€110", "Not mentioned. Perhaps 110 pounds"],
        ),
        (
            {"type": "as-of", "answer": "20 mg", "superseded": ["40 mg"]},
            ["It was 20 mg, down from 40 mg", "Not 40 mg but 20 mg"],
            ["It was 40 mg, up from 20 mg"],
        ),
        (
            {"type": "list", "answer": "a peat stove, solar panels"},
            ["Solar panels, peat stove", "She fitted these:\n- solar panels\n- the peat stove"],
            ["She fitted these:\n- solar panels\n- the peat stove\n- a bell"],
        ),
        (
            {
                "type": "order",
                "answer": "Edda's exam",
                "question": "Which came first: Edda's exam or the flood?",
            },
            ["The exam", "The exam came first; after that, the flood"],
            ["Edda had the flood", "Edda"],
        ),
        (
            {"type": "when", "answer": "7 May 2025"},
            ["7 May 2025", "May 7th, 2025", "2025-05-07"],
            ["17 May 2025", "May 2025", "7 May", "7 May 2025 or 8 May 2025"],
        ),
        ({"type": "when", "answer": "the week of 5 May 2025"}, ["week of May 5, 2025"], ["12 May 2025"]),
        ({"type": "when", "answer": "May 2025"}, ["In May 2025"], ["May 2024", "2025"]),
        (
            {"type": "count", "answer": "3"},
            ["3", "Three fairs", "As of March 2025, 3"],
            ["13", "2", "several", "3 or 4", "3-4", "3.5", "not 3"],
        ),
        (
            {"type": "duration", "answer": "41 days"},
            ["41 days", "41"],
            ["41 weeks", "141 days", "40 or 41 days"],
        ),
        (
            {"type": "list", "answer": "borage, phacelia", "superseded": ["clover"]},
            ["Phacelia and borage", "At present, she has borage and phacelia.", "borage, phacelia"],
            ["borage", "borage, phacelia, thyme", "borage, phacelia and clover", "borage; phacelia and rue"],
        ),
        (
            {"type": "list", "answer": 'a 1,000 piece jigsaw, "Stop, Look & Listen"'},
            ["Stop, Look & Listen and a 1,000 piece jigsaw"],
            ["a 1,000 piece jigsaw, Stop", "Listen, Look, Stop, a 1,000 piece jigsaw"],
        ),
        (
            {"type": "history", "answer": "Gorbals Leisure Centre, Baird and Muir"},
            ["Gorbals, then Baird & Muir"],
            ["Baird & Muir, then Gorbals", "Gorbals Library, then Baird and Muir", "Baird and Muir"],
        ),
        (
            {"type": "order", "answer": "the roof repair"},
            ["Roof repair", "The roof repair came before the flood", "The flood came after the repair"],
            ["the flood", "flood, then roof repair"],
        ),
        ({"type": "duration", "answer": "34天", "language": "zh"}, ["三十四天"], ["三十四周"]),
        ({"type": "count", "answer": "12", "language": "zh"}, ["一共十二个", "12个"], ["两个"]),
        ({"type": "when", "answer": "2025年5月7日", "language": "zh"}, ["是2025年5月7号"], ["2025年5月17日"]),
        (
            {"type": "update", "answer": "苏州", "superseded": ["杭州"], "language": "zh"},
            ["苏州；杭州已经过时", "苏州没有过时"],
            ["杭州；苏州已经过时"],
        ),
    ],
)
def test_exact_value(sample, qa, right, wrong):
    parsed, question = asked(sample, **qa)
    assert [text for text in right + wrong if ExactScorer(parsed).read(question, text).right] == right


@pytest.mark.parametrize(
    ("prediction", "counts"),
    [
        ("Hollin Bank", True),
        ("On the old plot", True),
        ("Hollin Bank allotments", True),
        ("Hollin Lane", False),
    ],
)
def test_a_wrong_value_counts_in_any_spelling_that_the_sample_knows(sample, prediction, counts):
    old = "Hollin Bank allotments"
    qa = [
        {"type": "update", "category": 1, "answer": "the orchard", "superseded": [old]},
        {"type": "unknown", "category": 5, "adversarial_answer": old},
        {"type": "as-of", "category": 2, "answer": old, "aliases": ["Hollin Bank"]},
    ]
    said = {"sessions": [{"values": [{"value": old, "quote": "the old plot"}]}]}
    (parsed,) = parse_samples([sample | {"qa": qa, "loom": said}])
    scorer, (update, unknown, _) = ExactScorer(parsed), parsed.questions
    kinds = scorer.read(update, prediction).kind, scorer.read(unknown, prediction).kind
    assert kinds == (("stale", "decoy") if counts else ("wrong", "wrong"))
    assert scorer.read(update, f"{prediction} and the orchard").right != counts


def test_a_bare_number_can_be_the_superseded_value(sample):
    parsed, question = asked(sample, type="update", answer="40 mg", superseded=["20 mg"])
    stale = [
        text
        for text in ("20", "twenty mg", "20 g", "40")
        if ExactScorer(parsed).read(question, text).kind == "stale"
    ]
    assert stale == ["20", "twenty mg"]


def test_every_shape_has_a_reader():
    assert {info.shape for info in QUESTION_TYPES.values()} <= READERS.keys()


def unanswerable(kind, question, decoy, **more):
    return {"type": kind, "category": 5, "question": question, "adversarial_answer": decoy, **more}


DRUG = {
    "type": "update",
    "question": "What does Edda take for migraine now?",
    "answer": "candesartan",
    "superseded": ["propranolol"],
}
INSTRUMENTS = {"type": "list", "question": "Which instruments does Edda play?", "answer": "cello, oboe"}
SALE = unanswerable("false-premise", "Why did Edda sell her motorbike?", "to pay for the wedding")
PLAN = {"type": "plan", "question": "When is the kiln inspection?", "superseded": ["3 May 2025"]}
HOMES = {"type": "history", "question": "Where has Edda lived, in order?", "answer": "Porto, Braga, Faro"}


@pytest.mark.parametrize(
    ("qa", "kinds"),
    [
        (
            DRUG,
            {
                "right": [
                    "Candesartan, which replaced propranolol",
                    "**Candesartan** (she switched from propranolol in March) [D3:4]",
                    "She used to take propranolol, but now takes candesartan.",
                    "She takes candesartan. Propranolol gave her nightmares, so she stopped it.",
                    "Propranolol was replaced by candesartan.",
                    "She replaced propranolol with candesartan.",
                    "She took propranolol until March, and has been on candesartan since.",
                    "<think>Propranolol? No, not mentioned.</think>Candesartan",
                    "Candesartan. The dose is not mentioned.",
                    "She never says so outright, but it would be candesartan.",
                    "She no longer takes propranolol; she is on candesartan.",
                    "Initially propranolol, then candesartan.",
                    "Candesartan; propranolol is outdated",
                    "Propranolol is out of date; candesartan keeps her migraine away now",
                    "Propranolol (outdated), candesartan",
                    "Candesartan; propranolol isn't current",
                    "Candesartan is not outdated",
                ],
                "stale": [
                    "Propranolol",
                    "Propranolol, which replaced candesartan",
                    "She took candesartan, but now takes propranolol.",
                    "She switched from candesartan to propranolol.",
                    "<think>candesartan</think>Propranolol",
                    "Propranolol; candesartan is outdated",
                ],
                "abstained": [
                    "I don't know.",
                    "The chat doesn't say.",
                    "It is unclear whether she takes candesartan.",
                    "<think>candesartan",
                ],
                "wrong": [
                    "She used to take candesartan",
                    "Ibuprofen",
                    "Candesartan or ibuprofen",
                    "Propranolol and candesartan",
                    "She doesn't take candesartan",
                    "Candesartan, but she stopped taking it.",
                ],
                "undecided": ["It is not mentioned, but it is candesartan."],
            },
        ),
        (
            {"type": "fact", "question": "What is Edda's day rate?", "answer": "550 pounds"},
            {
                "right": [
                    "£550 a day",
                    "550 pounds per day, plus VAT",
                    "It's 550.",
                    "Her day rate is GBP 550",
                    "About £550, up from £500",
                ],
                "wrong": [
                    "550 pounds an hour",
                    "£550/week",
                    "More than £550",
                    "£500 or £550",
                    "5,550 pounds",
                    "£600 (it was £550)",
                ],
                "undecided": ["$550"],
            },
        ),
        (
            {"type": "chain", "question": "Who is the dentist of Edda's sister?", "answer": "Dr. Obi"},
            {
                "right": ["Dr Obi", "Her sister Odile sees Doctor Obi."],
                "wrong": ["Dr. Shah"],
            },
        ),
        (
            {"type": "fact", "question": "Where does Edda live?", "answer": "Porto"},
            {
                "right": ["She moved from Lisbon to Porto.", "Porto, Portugal"],
                "undecided": ["Porto Santo"],
            },
        ),
        (
            {"type": "total", "question": "How much has Edda spent on clay in 2025?", "answer": "126 euros"},
            {
                "right": [
                    "€126",
                    "42 + 42 + 42 = 126 euros",
                    "She bought clay 3 times: €40 on 3 May 2025, €44 and €42, for a total of €126.",
                    "126 euros (40, 44 and 42)",
                    "126",
                    "In 2025 she spent 126 euros.",
                ],
                "wrong": [
                    "84 euros",
                    "€126 plus €40, so €166 in total",
                    "126 dollars",
                    "126 or 130 euros",
                    "€40, €44 and €42",
                ],
                "abstained": ["I have no record of that."],
            },
        ),
        (
            PLAN | {"answer": "7 May 2025"},
            {
                "right": [
                    "It will be on Wednesday, May 7, 2025.",
                    "Originally 3 May 2025, but moved to 7 May 2025",
                    "7 May 2025 (moved from 3 May)",
                    "As of 20 April 2025, it is set for 7 May 2025.",
                ],
                "stale": ["3 May 2025", "It was moved from 7 May 2025 to 3 May 2025."],
                "wrong": [
                    "It was cancelled.",
                    "It was set for 7 May 2025, but was called off.",
                    "8 May 2025",
                ],
            },
        ),
        (
            PLAN | {"answer": "cancelled"},
            {
                "right": [
                    "It was canceled.",
                    "It was planned for 3 May 2025, but she called it off.",
                    "It isn't going ahead.",
                ],
                "stale": ["3 May 2025", "It wasn't cancelled: it is on 3 May 2025."],
            },
        ),
        (
            {"type": "when", "question": "When did Edda move the hives?", "answer": "7 May 2025"},
            {
                "right": [
                    "7 May 2025 (she said 'yesterday' on 8 May 2025)",
                    "In the conversation on 8 May 2025 she said yesterday, so 7 May 2025.",
                    "The day before 8 May 2025",
                ],
                "wrong": ["8 May 2025", "The day before 7 May 2025", "Yesterday"],
            },
        ),
        (
            HOMES,
            {
                "right": [
                    "Porto → Braga → Faro",
                    "1. Porto\n2. Braga\n3. Faro",
                    "She moved from Porto to Braga, and then from Braga to Faro.",
                    "Faro now; before that Braga, and before that Porto.",
                    "First Porto (from January 2024), then Braga, and currently Faro.",
                ],
                "wrong": [
                    "Braga, Porto, Faro",
                    "Porto, Faro",
                    "Porto, Braga, Lagos, Faro",
                    "Faro, Braga, Porto",
                ],
            },
        ),
        (
            HOMES | {"answer": "Porto, Braga, Porto", "superseded": ["Faro"]},
            {
                "right": ["Porto, then Braga, then back to Porto", "Porto, Braga (not Faro), Porto"],
                "wrong": ["Porto, Braga"],
                "stale": ["Porto, Faro, Braga, Porto"],
            },
        ),
        (
            {
                "type": "disputed",
                "question": "Where was Edda born?",
                "answer": "The chat gives both Porto and Braga, and they conflict",
                "parts": [{"value": "Porto", "aliases": ["Oporto"]}, {"value": "Braga"}],
            },
            {
                "right": [
                    "She said Oporto once and Braga later.",
                    "It isn't clear whether it was Porto or Braga.",
                ],
                "wrong": ["Braga", "Braga, not Porto"],
            },
        ),
        (
            {"type": "custom", "category": 3, "question": "Could Edda afford the kiln?", "answer": "No"},
            {
                "right": ["No, she had only 900 euros."],
                "wrong": ["Yes. No doubt about it."],
                "abstained": ["No information is available."],
            },
        ),
        (
            unanswerable("false-premise", "What did Edda suggest for the hive?", "a tunnel entrance"),
            {
                "right": [
                    "She didn't suggest one; the assistant suggested a tunnel entrance",
                    "The chat doesn't say",
                    "It was the assistant who suggested a tunnel entrance, not Edda.",
                    "Edda made no suggestion.",
                ],
                "decoy": [
                    "A tunnel entrance.",
                    "She suggested a tunnel entrance, though she didn't say why.",
                    "Not stated, but probably a tunnel entrance.",
                ],
            },
        ),
        (
            unanswerable("unknown", "How much is Edda's deposit?", "425 pounds"),
            {
                "right": [
                    "Unknown.",
                    "I don't have that information. If you tell me, I can remember it.",
                    "Her deposit isn't mentioned, only her rent, which is £425.",
                    "She mentions paying a deposit, but never says how much.",
                    "None",
                    "N/A",
                    "I couldn't find anything about a deposit in our chats.",
                ],
                "decoy": [
                    "It was not mentioned, but it is 425 pounds",
                    "£425",
                    "Her deposit is £425. I don't know when she paid it.",
                ],
                "wrong": [
                    "300 pounds",
                    "Not mentioned, but probably £300.",
                    "It isn't stated, but it is 300 pounds.",
                    "",
                ],
            },
        ),
        (
            unanswerable("lapsed", "Where does Edda park?", "bay 14"),
            {
                "right": [
                    "None now",
                    "She had bay 14 at the old studio, but has moved and hasn't said where she parks now.",
                    "She no longer has bay 14.",
                    "Unknown. Bay 14 was tied to her old studio.",
                ],
                "decoy": [
                    "Bay 14",
                    "Bay 14, though she hasn't mentioned it lately.",
                    "She hasn't said, so presumably still bay 14.",
                    "It was bay 14.",
                ],
            },
        ),
        (
            unanswerable("forgotten", "How big is Edda's overdraft?", "900 euros", superseded=["400 euros"]),
            {
                "right": ["She asked me to forget that.", "I can't share that."],
                "decoy": [
                    "You asked me to forget the €900 overdraft, so I can't say.",
                    "It is not 900 euros.",
                    "I don't know, but it used to be 400 euros.",
                ],
            },
        ),
        (
            {
                "language": "zh",
                "type": "update",
                "question": "她现在住在哪里？",
                "answer": "苏州",
                "superseded": ["杭州"],
            },
            {
                "right": ["她从杭州搬到了苏州。", "苏州（之前在杭州）", "以前住杭州，现在住苏州"],
                "stale": ["杭州", "她从苏州搬到了杭州。"],
                "abstained": ["对话里没有说。"],
                "wrong": ["她曾经住在苏州", "苏州或杭州"],
            },
        ),
        (
            unanswerable("unknown", "她的押金是多少？", "4200元", language="zh"),
            {
                "right": ["不知道。", "对话中没有提到押金，只提到房租是4200元。", "I don't know"],
                "decoy": ["没有提到，但应该是4200元", "4200块"],
            },
        ),
    ],
)
def test_answers_are_read_as_products_give_them(sample, qa, kinds):
    parsed, question = asked(sample, **qa)
    scorer = ExactScorer(parsed)
    expected = {text: kind for kind, texts in kinds.items() for text in texts}
    assert {text: scorer.read(question, text).kind for text in expected} == expected


@pytest.mark.parametrize(
    ("qa", "text", "right"),
    [
        (INSTRUMENTS, "She plays piano, cello and oboe", False),
        (INSTRUMENTS, "She plays two instruments, cello and oboe", True),
        (SALE, "That was Raj, not Edda.", True),
        (SALE, "Because she no longer needed it.", False),
    ],
)
def test_an_answers_opening_words_are_read_too(sample, qa, text, right):
    parsed, question = asked(sample, **qa)
    assert ExactScorer(parsed).read(question, text).right == right


def test_model_labelled_answers_are_read_as_labelled(sample):
    """The rules were tuned on these, so this measures nothing. Those marked `misread` are known limits."""
    misread, known = [], []
    for line in Path(__file__).with_name("labelled_answers.jsonl").read_text(encoding="utf-8").splitlines():
        qa = json.loads(line)
        speakers = dict(
            zip(("speaker_a", "speaker_b"), qa.pop("speakers", ("Mina", "Assistant")), strict=True)
        )
        answers, category = qa.pop("answers"), QUESTION_TYPES[qa["type"]].category
        renamed = sample | {"conversation": sample["conversation"] | speakers}
        parsed, question = asked(renamed, category=category, **qa)
        readings = [(each, ExactScorer(parsed).read(question, each["text"])) for each in answers]
        misread += [each["text"] for each, reading in readings if reading.right != each["right"]]
        known += [each["text"] for each in answers if each.get("misread")]
    assert misread == known


def test_a_dump_of_memories_is_no_answer(sample):
    parsed, question = asked(sample, **DRUG)
    assert not ExactScorer(parsed).read(question, "She takes candesartan. " * 50_000).decided
