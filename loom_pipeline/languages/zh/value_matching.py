"""Chinese values: where a number ends, which are everyday words, and which clauses hedge them."""

import re

from loom_pipeline.languages.value_matching import HAN, Reading, Surroundings, ValueMatching, spelling_key
from loom_pipeline.languages.zh.sentences import RULES as SENTENCES

_NUMERAL = r"[\d零〇一二两三四五六七八九十百千万亿]"
_NUMBER_BEFORE = re.compile(rf"(?:{_NUMERAL}点?|第|周|星期|礼拜|几|分之)$")
# 一 also opens everyday words: 三千一个月 is 3,000 a month.
_NUMBER_AFTER = re.compile(rf"(?!一[个起直定样共般下天年月次])(?:{_NUMERAL}|点{_NUMERAL}|多|几|分之)")
_FRACTION_AFTER = re.compile(rf"半|(?!一[个起直定样共般下天年月次件斤杯])(?:{_NUMERAL})")
_SMALL_AMOUNT = re.compile(rf"{_NUMERAL}{{1,2}}(?:个?(?:月|小时|星期)|分钟|[个次天周年点只位号岁])?")
_EVERYDAY = re.compile(
    "[红橙黄绿蓝紫黑白灰粉]色|(?:周|星期|礼拜)[一二三四五六日天末]|[早晚]上|[上中下]午|[春夏秋冬]天|每[天周月年]"
    "|没有|不是|是的|可以|喜欢|正常|一般|家里|公司|学校|咖啡|牛奶|米饭|跑步|散步|走路|地铁|公交|开车|手机|微信"
    "|妈妈|爸爸|朋友|同事"
)

_CLAUSE_BREAK = re.compile(r"[,:](?!\d)|[()—~]|(?=但是|不过|可是|所以|因为|而是|结果)")
# Words that hold a hedge's character and leave the statement standing.
_HARMLESS = re.compile(
    "没想到|想不到|不敢相信|不得不|不得已|忍不住|舍不得|不错|不过|不少|不久|不仅|不但|不光|不管|不用说|差不多"
    "|了不起|对不起|怪不得|不好意思|好不容易|不小心|没错|没办法|没事|不妨|不如|特别|别人|别的|分别|区别|级别|告别"
    "|未来|非常|无论|机会|开会|会议|会计|学会|[一等待]会儿?|[聚晚社协体年展约]会|会员|理想|想法|想起|想念|梦想成真"
    "|主要|重要|只要|需要|要求|你(?:可以|应该|要|会)|你知道吗|你猜"
    "|会[费展所场]|按照?计划|想了[很好]久|想来想去"
)
_PLAN = re.compile(
    "可能|也许|或许|大概|说不定|没准|好像|似乎|估计|打算|计划|准备|考虑|希望|想|以为|应该|听说|据说|差点|将来|将要|即将"
    "|会|[我就快]要|要(?:去|换|买|搬|涨|改|加|吃|养)|下个?(?:周|月)|明年|犹豫|不确定|我猜|恐怕|提议"
)
_CONDITION = re.compile("如果|要是|假如|假设|万一|除非")
_DOUBT_AFTER = re.compile(
    "还没定|不确定|就好了|该多好|黄了|我拒绝了|不一定|说不准|再说吧|开玩笑|骗你的|再看看|没答应|没同意|说错了|记错了"
)
# A bound is not the value.
_DENIAL = re.compile("不|没|并非|未|别|拒绝|(?:超过了?|至少要?|[最至]多|[高低多少]于|将近|接近)$")
_DENIAL_AFTER = re.compile("^.{0,3}(?:不对|是错的|不是|没成|没去|没买|没要|才怪)")
_ENDING = re.compile("不再|停了|停掉|停用|戒了|戒掉|退了|退掉|放弃了")
_ENDED_AFTER = re.compile("^.{0,5}(?:停了|停掉|戒了|退了|不再|不.{1,2}了)")
_EARLIER = re.compile("以前|之前|原来|原先|曾经|当时|那时")
_QUESTION = re.compile("是不是|是否|有没有|要不要|会不会|难道")
_DISLIKE = re.compile("不|没|讨厌|过敏|忌")


class ChineseValues(ValueMatching):
    sentences = SENTENCES

    def is_common(self, value: str) -> bool:
        tokens = spelling_key(value)
        spelling = "".join(tokens)
        if not re.search(f"[a-z{HAN}]", spelling):
            return len(spelling) < 6
        if len(spelling) == 1 or spelling in ("yes", "no", "ok"):
            return True
        return bool(_SMALL_AMOUNT.fullmatch(spelling) or _EVERYDAY.fullmatch(spelling))

    def _runs_on(self, before: str, found: str, after: str) -> bool:
        if re.match(_NUMERAL, found) and _NUMBER_BEFORE.search(before):
            return True
        is_number = re.fullmatch(f"{_NUMERAL}+", found) or re.search(r"[\d十百千万]$", found)
        if is_number and _NUMBER_AFTER.match(after):
            return True
        return bool(re.search(f"{_NUMERAL} ?[块点米年岁斤]$", found) and _FRACTION_AFTER.match(after))

    def _read(self, around: Surroundings, about: str) -> Reading:
        # A condition or a question does not reach past a semicolon.
        sentence = _HARMLESS.sub(" ", around.before.rpartition(";")[2])
        lead = _CLAUSE_BREAK.split(sentence)[-1]
        rest, semicolon, _ = around.after.partition(";")
        tail, *later = _CLAUSE_BREAK.split(_HARMLESS.sub(" ", rest))
        asks_it_back = len(later) == 1 and re.fullmatch(" ?(?:对吗|对吧|是吗|是吧|对不对|是不是)", later[0])
        if _QUESTION.search(lead + tail) or tail.endswith("吗") or asks_it_back:
            return "asked"
        if "?" in around.mark and not (later or semicolon):
            return "asked"
        if not _PLAN.search(about) and (
            _PLAN.search(lead) or _CONDITION.search(sentence) or "的话" in tail or _DOUBT_AFTER.search(rest)
        ):
            return "planned"
        if re.search("没有?(?:停|戒|退|放弃)", lead + tail):
            return "denied"
        if _ENDING.search(lead) or _ENDED_AFTER.match(tail) or ("不" in lead and tail.startswith("了")):
            return "asserted" if _ENDING.search(about) else "ended"
        if (_DENIAL.search(lead) or _DENIAL_AFTER.match(tail)) and not _DISLIKE.search(about):
            return "denied"
        is_left = lead.endswith("从") and re.match("[涨降跌变改换搬调][到成为去]", tail) and "从" not in about
        return "past" if is_left or _EARLIER.search(lead) else "asserted"


RULES = ChineseValues()
