"""People, arcs and events for `loom new`, put together from word lists."""

import json
import re
from dataclasses import dataclass

from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import detect_language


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
    return None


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
    persona = re.search(r"^Persona: (\S+?)[ .]", text, re.MULTILINE)[1]
    partner = re.search(r"^Partner, .*?: (\S+?)[ .]", text, re.MULTILINE)
    written = max(map(int, re.findall(r"^- job-(\d+),", text, re.MULTILINE)), default=-1) + 1
    events = []
    for place in range(count):
        number, day = written + place, first + (last - first + 1) * place // count
        is_partners = bool(partner) and number % 4 == 3
        who, thing = partner[1] if is_partners else persona, words.nth_thing(number)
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
