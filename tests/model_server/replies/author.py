"""People, arcs and events for `loom new`, put together from word lists."""

import json
import re
from dataclasses import dataclass

from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import detect_language

_BLANK = re.compile(r"^- (f\d+): (\w+), (\d+) values?\.(.*)", re.MULTILINE)


@dataclass(frozen=True)
class Vocabulary:
    """Word lists are separated by "|". Templates take the names that they use."""

    given: str
    family: str
    trades: str
    zones: str
    verbs: str
    qualities: str
    things: str
    name: str
    summary: str
    thing: str
    title: str
    label: str
    detail: str
    price_about: str
    price: str
    list_about: str
    unknown_about: str
    topic_about: str
    amount_about: str
    plan_about: str
    person_about: str
    members_about: str
    question: str
    value: str
    everyday: str

    def pick(self, field, draw):
        return draw.choice(getattr(self, field).split("|"))

    def nth_thing(self, number):
        """A different thing for each of the first 625 numbers, and then again with a counter."""
        qualities, things = self.qualities.split("|"), self.things.split("|")
        lap, place = divmod(number, len(qualities) * len(things))
        quality = qualities[(place + place // len(things)) % len(qualities)]
        return self.thing.format(quality=quality, thing=things[place % len(things)]) + f" K{lap}" * (lap > 0)


VOCABULARIES = {
    "en": Vocabulary(
        given="Abena|Bruno|Carys|Dmitri|Esme|Farid|Greta|Hollis|Imani|Jarek|Kiona|Lorcan|Mirela|Nils|Oona|Pavel",
        family="Ashdown|Brightwater|Castellanos|Drummond|Eriksdottir|Fontaine|Galloway|Hartigan|Iwasaki|Jovanovic",
        trades="glazier|midwife|surveyor|baker|archivist|tram driver|translator|arborist|locksmith|florist",
        zones="Europe/Dublin|America/Denver|Australia/Adelaide|Asia/Kolkata|America/Halifax|Africa/Nairobi",
        verbs="repairs|paints|sells|borrows|restores|polishes|measures|delivers",
        qualities="oak|brass|wicker|velvet|copper|marble|bamboo|pewter|walnut|leather|canvas|slate|maple|bronze|"
        "cedar|granite|linen|enamel|teak|ceramic|iron|rattan|birch|tin|cork",
        things="cabinet|lantern|canoe|trunk|bench|telescope|easel|wardrobe|sundial|cradle|lectern|hammock|"
        "birdcage|dresser|gramophone|wheelbarrow|mirror|sledge|chandelier|bookcase|urn|tripod|barometer|stool|kiosk",
        name="{given} {family}",
        summary="A {age}-year-old {trade} who restores old furniture on the side.",
        thing="{quality} {thing}",
        title="{who} {verb} the {thing}",
        label="the work on the {thing}",
        detail="It takes longer than planned, and the neighbours come to look.",
        price_about="the monthly rent of {who}'s shed number {number}",
        price="{amount} euros",
        list_about="the customers in {who}'s ledger number {number}",
        unknown_about="the deposit on {who}'s shed number {number}",
        topic_about="the maker of {who}'s {thing}",
        amount_about="{who}'s spending on the {thing}",
        plan_about="the valuation of {who}'s {thing}",
        person_about="the buyer of {who}'s {thing}",
        members_about="the bidders for {who}'s {thing}",
        question="What is {about}?",
        value="{family} Works {number}",
        everyday="caring for the {thing}",
    ),
    "zh": Vocabulary(
        given="思远|雨桐|建国|晓梅|子涵|文博|静怡|浩然|婉清|志刚|若曦|承泽",
        family="欧阳|林|赵|沈|韩|陶|邵|尹|孟|黎",
        trades="木匠|护士|会计|厨师|邮递员|翻译|园丁|裁缝",
        zones="Asia/Shanghai|Asia/Singapore",
        verbs="修好了|卖掉了|借来了|擦亮了|送走了",
        qualities="橡木|黄铜|藤编|紫檀|青瓷|竹制|皮面|铁艺|楠木|银边|漆面|石雕",
        things="柜子|灯笼|屏风|箱子|长凳|画架|摇篮|镜子|书架|花瓶|茶几|座钟",
        name="{family}{given}",
        summary="一位{age}岁的{trade}，业余修旧家具。",
        thing="{quality}{thing}",
        title="{who}{verb}{thing}",
        label="处理{thing}的事",
        detail="花的时间比想的长，邻居都来看热闹。",
        price_about="{who}第{number}间库房的租金",
        price="{amount}元",
        list_about="{who}第{number}本账上的主顾",
        unknown_about="{who}第{number}间库房的押金",
        topic_about="{who}的{thing}的厂家",
        amount_about="{who}在{thing}上的花费",
        plan_about="{who}的{thing}的估价",
        person_about="{who}的{thing}的买主",
        members_about="{who}的{thing}的竞拍人",
        question="{about}是什么？",
        value="{family}记{number}号",
        everyday="怎样保养{thing}",
    ),
}


def reply(prompt):
    text = prompt.user_text
    if prompt.system.startswith("You invent the main characters"):
        return json.dumps(_cast(text))
    if prompt.system.startswith("You plan a stretch"):
        return json.dumps({"arcs": [_vocabulary(text).detail] * 3})
    if prompt.system.startswith("You write the next events"):
        return json.dumps(_batch(text))
    if prompt.system.startswith("You outline a stretch"):
        return json.dumps(_outline(text))
    if prompt.system.startswith("You write the events of"):
        return json.dumps(_scenes(text))
    if prompt.system.startswith("You read the events"):
        return json.dumps(_circle(_vocabulary(text), seeded_random(text)))
    return None


def _outline(text):
    words, draw = _vocabulary(text), seeded_random(text)
    persona, partner = _speakers(text)
    written = max(map(int, re.findall(r"^- (\d+), day", text, re.MULTILINE)), default=0)
    taken = set(re.findall(r"^(?:- |Persona: |Partner, .*?: )(.+?)(?:[:.]|$| \()", text, re.MULTILINE))
    facts, owners = {}, {}
    for place, (blank, pattern, count, rest) in enumerate(_BLANK.findall(text)):
        number = 2 * written + place
        base = re.search(r"(?:while|if|of) (f\d+)", rest)
        who = owners[blank] = owners[base[1]] if base else partner if f" In {partner}" in rest else persona
        if holder := re.search(r"who is value (\d) of (f\d+)", rest):
            who = facts[holder[2]]["values"][int(holder[1]) - 1]
        template = {"amount": "amount", "plan": "plan", "person": "person", "list": "members"}.get(
            pattern, "topic"
        )
        about = getattr(words, f"{template}_about").format(who=who, thing=words.nth_thing(300 + number))
        values = [_value(words, pattern, 100 + 5 * number + each, taken, draw) for each in range(int(count))]
        question = words.question.format(about=about) if template == "topic" else None
        facts[blank] = {
            "id": blank,
            "key": f"k{number}",
            "about": about,
            "question": question,
            "values": values,
        }
    decoys = [fact["values"][0] for fact in facts.values() if fact["values"]]
    about = words.unknown_about.format(who=persona, number=written + 1)
    return {
        "arcs": [words.detail] * 3,
        "facts": list(facts.values()),
        "unknowns": [{"about": about, "decoy": decoy} for decoy in decoys[:3]],
        **_circle(words, draw),
    }


def _value(words, pattern, number, taken, draw):
    if pattern == "amount":
        return words.price.format(amount=number)
    if pattern != "person":
        return words.value.format(family=words.pick("family", draw), number=number)
    name = next((name for _ in range(50) if (name := _name(words, draw)) not in taken), f"Guest {number}")
    taken.add(name)
    return name


def _circle(words, draw):
    return {
        "people": [
            {"name": words.pick("family", draw) * 2, "pronouns": "they/them", "summary": words.detail}
        ],
        "topics": [words.everyday.format(thing=words.nth_thing(600 + number)) for number in range(4)],
    }


def _scenes(text):
    words, draw = _vocabulary(text), seeded_random(text)
    persona, partner = _speakers(text)
    events = []
    for typed, rest in re.findall(r"^Event (\d+), (.*)", text, re.MULTILINE):
        number, who = int(typed), partner if f", {partner}" in rest else persona
        thing = words.nth_thing(number)
        events.append(
            {
                "number": number,
                "id": f"job-{number}",
                "title": words.title.format(who=who, verb=words.pick("verbs", draw), thing=thing),
                "detail": words.detail,
                "label": words.label.format(thing=thing),
                "caused_by": [number - 2] * (number % 2),
                "precision": ("day", "week", "month")[number % 3],
            }
        )
    return {"events": events}


def _speakers(text):
    partner = re.search(r"^Partner, .*?: (\S+?)[ .]", text, re.MULTILINE)
    return re.search(r"^Persona: (\S+?)[ .]", text, re.MULTILINE)[1], partner and partner[1]


def _cast(text):
    premise = text.splitlines()[0].removeprefix("Premise: ")
    code = "zh" if "chinese" in premise.lower() else detect_language(premise).code
    words, draw = VOCABULARIES[code], seeded_random(text)
    taken = set(re.findall(r"^- (.+?): ", text, re.MULTILINE))

    def person():
        while (name := _name(words, draw)) in taken:
            pass
        taken.add(name)
        summary = words.summary.format(age=draw.randrange(19, 90), trade=words.pick("trades", draw))
        return {"name": name, "pronouns": "they/them", "summary": f"{summary} ({name})"}

    has_partner = re.search(r"\btwo\b|两", premise.lower())
    people = [
        {**person(), "timezone": words.pick("zones", draw), "partner": person() if has_partner else None}
        for _ in range(int(re.search(r"^People to write: (\d+)", text, re.MULTILINE)[1]))
    ]
    return {"language": code, "people": people}


def _batch(text):
    words, draw = _vocabulary(text), seeded_random(text)
    count, first, last, unknowns = map(
        int, re.findall(r"\d+", re.findall(r"^Write \d+ events.*", text, re.M)[-1])
    )
    persona, partner = _speakers(text)
    written = max(map(int, re.findall(r"^- job-(\d+),", text, re.MULTILINE)), default=-1) + 1
    events = []
    for place in range(count):
        number, day = written + place, first + (last - first + 1) * place // count
        is_partners = bool(partner) and number % 4 == 3
        who, thing = partner if is_partners else persona, words.nth_thing(number)
        events.append(
            {
                "id": f"job-{number}",
                "day": day,
                "title": words.title.format(who=who, verb=words.pick("verbs", draw), thing=thing),
                "detail": words.detail,
                "label": words.label.format(thing=thing),
                "caused_by": [event["id"] for event in events[-2:-1] if event["day"] < day],
                "precision": ("day", "week", "month")[number % 3],
                "told_days_later": 25 * (number % 8 == 7),
                "who": "partner" if is_partners else "persona",
                "facts": _facts(words, persona, written, number, is_new_day=last - first >= count, draw=draw),
            }
        )
    decoys = [fact["value"] for event in events for fact in event["facts"] if fact["kind"] == "state"]
    about = words.unknown_about.format(who=persona, number=written + 1)
    hidden = [
        {"key": f"deposit-{written}", "about": about, "decoy": decoy} for decoy in decoys[: min(1, unknowns)]
    ]
    return {"events": events, "unknowns": hidden}


def _facts(words, who, batch, number, is_new_day, draw):
    names = {"who": who, "number": batch + 1}
    if number == batch or (number % 4 == 0 and is_new_day):
        value = words.price.format(amount=300 + 7 * number)
        return [
            {
                "key": f"rent-{batch}",
                "about": words.price_about.format(**names),
                "value": value,
                "kind": "state",
            }
        ]
    if number % 4 == 2:
        value = _name(words, draw)
        return [
            {
                "key": f"customers-{batch}",
                "about": words.list_about.format(**names),
                "value": value,
                "kind": "list",
            }
        ]
    return []


def _name(words, draw):
    return words.name.format(given=words.pick("given", draw), family=words.pick("family", draw))


def _vocabulary(text):
    return VOCABULARIES["zh" if re.search(r"^Language: .*Chinese", text, re.MULTILINE) else "en"]
