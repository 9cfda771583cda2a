"""Chinese cues for the audit."""

import re

from loom_pipeline.languages.audit_cues import AuditCues

RULES = AuditCues(
    first_person=re.compile("我|咱"),
    second_person=re.compile("你|您"),
    advice=re.compile("建议|推荐|觉得|认为|不妨|可以|试试|我会"),
    gives_advice=re.compile("建议|推荐"),
    assistant=re.compile("(?:AI ?)?助手|助理|(?:AI )?assistant", re.IGNORECASE),
    user=re.compile("用户"),
    joins_names=re.compile("和|与|跟|及|、|还是"),
    before_source=re.compile("(?:据|从|按|听|由)$"),
    after_source=re.compile("说|告诉|提到|建议|推荐|给|向"),
    before_listener=re.compile("[给向对]$"),
    asks_when=re.compile("什么时候|何时|哪一?天|哪一?年|哪个月|哪一?周|几月|几号|日期"),
    asks_place=re.compile("哪个(?:国家|城市|省)"),
    asks_region=re.compile("哪个(?:国家|省)"),
    asks_amount=re.compile("多少|几|价格|费用"),
    naming=re.compile("名字|叫"),
    asks_count=re.compile("几|多少[个种次项天只件位本]|多久|多长时间|一共|总共|总数|数量"),
    asks_interval=re.compile("(?:相隔|间隔|隔了|过了|晚了|早了|之间|之后|到).*(?:多少天|几天|多久|多长时间)"),
    asked_unit=re.compile("(?:多少|几)(?P<unit>天|周|个星期|个月)"),
    asks_earlier=re.compile("先发生|更早|在先|在前|较早"),
    asks_yes_or_no=re.compile(".*(?:吗|是否|有没有|是不是)"),
    asks_what_was_said=re.compile("说|告诉|提到|分享|聊|打算|计划"),
    framing="请问 现在 目前 名字 叫 钱 提到 说 有 多少钱",
    date_is_bound=re.compile("(?:截至|截止|到|从|自)$"),
    abstains=re.compile("未提及|没有?提到|无法回答|不知道|not mentioned|no information", re.IGNORECASE),
    title=re.compile("《([^《》]{2,40})》"),
    name=None,
    word_families=(),
    number_words={character: number for number, character in enumerate("零一二三四五六七八九十")} | {"两": 2},
    scale_words={"千": 1_000, "万": 10_000},
    duration=re.compile(
        r"(?P<count>[0-9]{1,6}|(?<![十百])[一二两三四五六七八九十]) ?(?P<unit>天|周|个星期|个月)"
    ),
    unit_days={"天": 1, "周": 7, "个星期": 7, "个月": 30.44},
    approximate=re.compile("约|左右|大概|将近|几|前|后|或"),
    vague_time=re.compile("最近|前几天|前阵子|不久前|以前|之前|[上下]个?(?:周|星期|月)|去年|明年"),
    season=re.compile(
        "[春夏秋冬][天季]|[寒暑]假|春节|过年|国庆|中秋|端午|清明|五一|元旦|圣诞|学期|年[初中底]"
    ),
    looks_like_time=re.compile("今日头条|黑色星期五"),
)
