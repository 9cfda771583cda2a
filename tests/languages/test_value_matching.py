import pytest

from loom_pipeline.languages import get_language

EN, ZH = get_language("en").values, get_language("zh").values


@pytest.mark.parametrize(
    ("text", "value", "quote"),
    [
        ("I take 40MG now.", "40 mg", "40MG"),
        ("It is ６４０\u00a0 Euros/month", "640 euros", "６４０\u00a0 Euros"),
        ("We met at Joe’s Diner.", "Joe's diner", "Joe’s Diner"),
        ("Straße, then the cafe\u0301!", "Café", "cafe\u0301"),
        ("Walter's bow broke", "Walter", "Walter"),
        ("I paid $1200.", "$1,200", "$1200"),
        ("Room 007, at 7:30.", "7:30", "7:30"),
        ("It was **12.50**.", "12.50", "12.50"),
        ("I read “Dune” twice", '"Dune"', "Dune"),
        ("I work the night shift", "night-shift", "night shift"),
        ("It hit -5 outside", "-5", "-5"),
        ("I got an A- overall", "A-", "A-"),
        ("I write C++ all day", "C++", "C++"),
    ],
)
def test_a_value_is_found_however_it_is_typed(text, value, quote):
    assert [text[start:end] for start, end in EN.spans(text, value)] == [quote]


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("40 mg", ["140 mg", "2.40 mg", "40 mg/ml", "40 mg per kg", "40 mgs", "20-40 mg", "take .40 mg"]),
        ("7", ["7:30", "007", "7.5", "the 7th", "B7", "3/7", "7 million", "7,000", "it hit -7", "7½"]),
        ("007", ["7", "1007"]),
        ("640 euros", ["1,640 euros", "1 640 euros"]),
        ("two", ["twenty-two", "twenty two", "two hundred", "network", "two and a half"]),
        ("Anne", ["Anne-Marie", "Annette", "Joanne"]),
        ("Don", ["I don't"]),
        ("gluten", ["gluten-free"]),
        ("C", ["C++", "C#"]),
        ("A", ["I got a B", "an A+ overall", "an A- overall"]),
        ("", ["anything"]),
    ],
)
def test_a_piece_of_something_longer_is_not_the_value(value, texts):
    assert [text for text in texts if EN.contains(text, value)] == []


@pytest.mark.parametrize(
    ("text", "value", "found"),
    [
        ("我养了三只猫", "三", True),
        ("我养了十三只猫", "三只", False),
        ("三十个", "三", False),
        ("周三见", "三", False),
        ("房租三千五", "三千", False),
        ("房租三千一个月", "三千", True),
        ("房租是３２００ 元", "3200元", True),
        ("房租是13200元", "3200元", False),
        ("一共12，300是押金", "300", True),
        ("我和张三一起去", "张三", True),
        ("七点半到", "七点", False),
        ("买了iPhone手机", "iphone", True),
    ],
)
def test_chinese_boundaries(text, value, found):
    assert ZH.contains(text, value) is found


READINGS = {
    "asserted": [
        "I can't believe the rent is @.",
        "It's @, is that a lot?",
        "It's not cheap, but the rent is @.",
        "I didn't haggle and the rent is @.",
        "No, it's @.",
        "Not bad: @ a month.",
        "The rent is @, which I might regret.",
        "The rent is @. Should I worry?",
        "I signed in May and pay @.",
        "I'd recommend @.",
        "You could try @.",
        "Did I tell you the rent is @?",
        "It's @, not 700.",
        "@ isn't bad for the area.",
        "The rent dropped to @.",
        "I'm getting used to paying @.",
        "I handed over @.",
        "The rent is @, which is over my budget.",
        "It's no less than @.",
        "The rent went up from 500 to @.",
        "As expected the rent is @.",
        "Without warning she raised it to @.",
        "My dream flat costs @.",
        "会费是@。",
        "房租从500涨到了@。",
        "没想到房租是@。",
        "房租是@，贵吗？",
        "不是三千，是@。",
        "这地方不错，房租@。",
    ],
    "planned": [
        "I might drop the @.",
        "I might take zinc, iron and @.",
        "If they agree, the rent is @.",
        "The rent is @, I think.",
        "It goes to @ if I renew.",
        "I'm thinking of switching to @.",
        "I'm going to start @.",
        "I'll try @.",
        "I thought it was @.",
        "It's @. Just kidding.",
        "@ would be nice.",
        "He is threatening to make it @.",
        "Apparently the rent is @.",
        "Let's say the rent is @.",
        "The rent was meant to be @.",
        "There's a chance the rent goes to @.",
        "It's @ or 750, I forget.",
        "It's @. Only joking.",
        "房东开口要@，我没答应。",
        "She might, at some point, raise it to @ maybe.",
        "She's talking about raising it to @.",
        "She proposed @.",
        "It seems to be @.",
        "房租是@就好了。",
        "我打算换成@。",
        "如果续约，房租就是@。",
    ],
    "asked": ["Is the rent @?", "is it @", "It's @, right?", "It's @, isn't it?", "@?", "房租是@吗？"],
    "denied": [
        "The rent isn't @.",
        "It's 700, not @.",
        "I never took zinc, iron or @.",
        "I haven't stopped the @.",
        "I took iron instead of @.",
        "@ is not what I pay.",
        "The rent is nowhere near @.",
        "The rent is less than @.",
        "The rent is well over @.",
        "He asked for @ and I said no.",
        "The rent is @. Actually no, scratch that.",
        "The rent is @. Wait, that's wrong.",
        "I lied when I said the rent was @.",
        "It's between 600 and @.",
        "房租至少@。",
        "房租不是@。",
    ],
    "ended": [
        "I no longer take @.",
        "I don't take @ any more.",
        "I stopped taking @.",
        "It was @, but not any more.",
        "我不再吃@了。",
    ],
    "past": [
        "It used to be @.",
        "I talked him down from @.",
        "Back then, it was 1 and it used to be @.",
        "The rent went from @ to 800.",
        "房租从@涨到了800。",
        "以前房租是@。",
    ],
}


@pytest.mark.parametrize(("reading", "text"), [(r, text) for r, texts in READINGS.items() for text in texts])
def test_how_a_value_is_meant(reading, text):
    rules = EN if text.isascii() else ZH
    start = text.index("@")
    assert rules.read(text.replace("@", "640"), start, start + 3) == reading


def test_a_fact_that_is_itself_a_plan_or_a_dislike_may_be_said_as_one():
    assert EN.is_hedged("I plan to visit Oslo", 16, 20)
    assert not EN.is_hedged("I plan to visit Oslo", 16, 20, "the city Ines plans to visit")
    assert not EN.is_hedged("I can't stand liver", 14, 19, "the food Ines hates")


def test_everyday_values_are_told_from_distinctive_ones():
    assert all(map(EN.is_common, ["2", "yes", "Blue", "two weeks", "7:30", "Tuesdays"]))
    assert not any(map(EN.is_common, ["640 euros", "€640", "Walter", "lisinopril", "40 mg"]))
    assert all(map(ZH.is_common, ["三", "两个", "蓝色"]))
    assert not any(map(ZH.is_common, ["3200元", "杭州"]))
