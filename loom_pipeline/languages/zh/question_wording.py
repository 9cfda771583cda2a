"""Questions in Chinese. A clause can stand wherever a noun can, so titles need no reshaping."""

import re

from loom_pipeline.languages.question_wording import Ask, Cast, EventName, Speaker

_ASSISTANT = "助手"
_ASKS = re.compile("什么|多少|哪|谁|几|怎么|怎样|如何|多[大长高远久重]")
_AMOUNT = re.compile(
    "(?:[租金费价额款薪量率数温]|价格|价钱|费用|工资|收入|预算|面积|[体]重|[高长速温]度|号码|年龄|成绩)$"
)
_PERSON = re.compile(
    "(?:[师医友东板理练长邻]|医生|师傅|教授|同事|邻居|搭档|学徒|徒弟|顾问|伙伴|主管|员|的人|合伙人)$"
)
_PLACE = re.compile("(?:地方|地点|地址|位置|住处|街道|城市)$")
_PINNED_IN_TIME = re.compile(
    r"最初|最早|起初|一开始|原来|原先|以前|之前|曾经|当时|那时|那天|那次|这次|后来|之后|以后|新|旧|第[一二三]|了|时[，,]|\d"
)
# Nobody is advised what these should be.
_NOT_CHOSEN = re.compile("最爱|最喜欢|原因|生日|年龄|过敏")
_IN_THE_PAST = re.compile(
    "最初|最早|起初|一开始|原来|原先|以前|之前|曾经|当时|那时|那天|那次|之后|以后|旧|第[一二三]|了"
)
_NOW = re.compile("现在|目前|如今")


class ChineseQuestionWording:
    cancelled: tuple[str, ...] = ("已取消", "取消")
    yes_or_no: tuple[str, ...] = ("是", "否", "不", "对", "能", "会", "有", "没")
    first_person: tuple[str, ...] = ("我",)

    def ask(self, ask: Ask, about: str, cast: Cast, date: str = "") -> list[str]:
        topic = _trim(about)
        if ask == "history":
            return _history(about, cast)
        if ask == "total":
            return _total(about, date)
        if ask == "plan":
            return _plan(about)
        if ask == "last-change":
            return []
        if ask == "count":
            return [
                f"{topic}，现在一共有多少？",
                f"截至目前，{topic}总数是多少？",
                f"算到目前，{topic}的数量是多少？",
            ]
        if ask == "members" and not _ASKS.search(topic):
            return [f"目前，{topic}都有哪些？", f"如今，{topic}包括哪些？", f"{topic}，现在有哪些？"]
        return _in_time(ask, _plain_questions(topic, cast), date)

    def reword(self, ask: Ask, question: str, date: str = "") -> list[str]:
        core = _trim(question)
        if ask == "value":
            return [f"{core}？"]
        if ask in ("history", "total", "plan"):
            cue = {"total": "一共|总共|合计|总计|累计", "plan": "哪一?天|什么时候|几号"}.get(ask)
            return [f"{core}？"] if cue and not date and re.search(cue, core) else []
        wanted = {"members": "哪些|都有", "count": "多少|几"}.get(ask)
        pinned = _IN_THE_PAST if ask == "standing" else _PINNED_IN_TIME
        if pinned.search(core) or not re.search(wanted or _ASKS, core):
            return []
        if _NOW.search(core):
            return [] if ask == "as-of" else [f"{core}？"]
        return _in_time(ask, [core], date)

    def asks_who(self, question: str) -> bool:
        return "谁" in question

    def given_by(self, speaker: Speaker, about: str, value: str, cast: Cast) -> list[str]:
        topic, name = _trim(about), _call(speaker)
        if name in topic or _ASKS.search(topic) or _NOT_CHOSEN.search(topic):
            return []
        if _what(topic, cast) == "多少":
            return [f"关于{topic}，{name}给出的数字是多少？"]
        if _what(topic, cast) == "谁":
            return [f"说到{topic}，{name}推荐的是谁？"]
        return [f"关于{topic}，{name}给出的建议是什么？", f"说到{topic}，{name}提议的是什么？"]

    def changed_after(self, about: str, event: EventName, cast: Cast) -> list[str]:
        topic = _trim(about)
        change = "变成" if _what(topic, cast) == "多少" else "换成"
        return (
            []
            if _ASKS.search(topic)
            else [f"{_quoted(event)}之后，{topic}又{change}了{_what(topic, cast)}？"]
        )

    def can_end(self, about: str, cast: Cast) -> bool:
        """Its questions open with a word for "now", and the verb has no tense to contradict that."""
        return True

    def stale_premise(self, about: str, old_value: str, cast: Cast) -> list[str]:
        premise = f"{_topic(about)}是{old_value}"
        return [f"既然{premise}，今天填表时这一项该写什么？", f"既然{premise}，今天有朋友问起，该怎么回答？"]

    def year(self, year: int) -> str:
        return f"{year}年"

    def conflict(self, one: str, other: str) -> str:
        return f"对话中既说是{one}，又说是{other}，两者矛盾"

    def role(self, about: str, cast: Cast) -> str | None:
        return None if _ASKS.search(about) else _trim(about).removesuffix("的名字")

    def role_through(self, about: str, name: tuple[int, int], role: str, cast: Cast) -> str:
        return about[: name[0]] + role + about[name[1] :]

    def ask_through(self, question: str, name: tuple[int, int], role: str, cast: Cast) -> str:
        return self.role_through(question, name, role, cast)

    def kind_asked(self, about: str, cast: Cast, value: str = "") -> str:
        topic = _trim(about)
        asked = next(iter(_ASKS.findall(topic)), _what(topic, cast))
        kinds = {"多少": "number", "几": "number", "谁": "person", "哪里": "place"}
        return kinds.get(asked, "number" if value[:1].isdigit() else "thing")

    def when(self, event: EventName, precision: str, cast: Cast) -> list[str]:
        name = _name(event)
        if re.search("[，。；：！？,;:!?]", name):
            name = _quoted(event)
        unit = {"day": "哪一天", "week": "哪一周", "month": "哪个月"}[precision]
        # 什么时候 would not say that a week or a month is all that is wanted.
        asked = "什么时候" if precision == "day" else unit
        return [f"{name}是{asked}的事？", f"{name}是在{unit}？", f"{name}这件事发生在{unit}？"]

    def order(self, one: EventName, other: EventName, cast: Cast) -> list[str]:
        a, b = _quoted(one), _quoted(other)
        return [
            f"{a}和{b}，哪件事发生得更早？",
            f"哪件事在先：{a}，还是{b}？",
            f"{a}与{b}这两件事，先发生的是哪一件？",
        ]

    def duration(self, earlier: EventName, later: EventName, cast: Cast) -> list[str]:
        a, b = _quoted(earlier), _quoted(later)
        return [f"从{a}到{b}，过了多少天？", f"{a}和{b}相隔多少天？", f"{b}比{a}晚了多少天？"]

    def names(self, text: str, speaker: Speaker) -> bool:
        return _call(speaker) in text

    def swap(self, text: str, speaker: Speaker, other: Speaker) -> str | None:
        if not self.names(text, speaker) or self.names(text, other) or re.search("[他她]", text):
            return None
        return text.replace(_call(speaker), _call(other))


def _plain_questions(topic: str, cast: Cast) -> list[str]:
    if _ASKS.search(topic):
        return [topic]
    if topic.endswith("的名字"):
        return [f"{topic}是什么", f"{topic.removesuffix('的名字')}叫什么"]
    return [f"{topic}是{_what(topic, cast)}"]


def _in_time(ask: Ask, cores: list[str], date: str) -> list[str]:
    openings = {"value": [""], "as-of": [f"在{date}那天，", f"{date}的时候，"]}.get(
        ask, ["目前，", "按最新的情况，", "如今，"]
    )
    return [f"{opening}{core}？" for opening in openings for core in cores]


def _history(about: str, cast: Cast) -> list[str]:
    topic = _topic(about)
    return [
        f"按时间先后，{topic}依次是{_what(topic, cast)}？",
        f"从最早到最近，{topic}先后是{_what(topic, cast)}？",
    ]


def _total(about: str, period: str) -> list[str]:
    when = f"在{period}" if period else "把所有对话算在一起"
    return [f"{when}，{_topic(about)}一共是多少？", f"{when}，{_topic(about)}合计多少？"]


def _plan(about: str) -> list[str]:
    topic = _topic(about)
    return [f"{topic}是在哪一天？", f"按最新的消息，{topic}是在哪一天？"]


def _topic(about: str) -> str:
    return f"“{_trim(about)}”的答案" if _ASKS.search(about) else _trim(about)


def _what(topic: str, cast: Cast) -> str:
    if topic in cast.roles and not topic.endswith("的名字"):
        return "谁"
    kinds = ((_AMOUNT, "多少"), (_PERSON, "谁"), (_PLACE, "哪里"))
    return next((word for pattern, word in kinds if pattern.search(topic)), "什么")


def _name(event: EventName) -> str:
    return _trim(event.label or event.title)


def _quoted(event: EventName) -> str:
    return f"“{_name(event)}”"


def _call(speaker: Speaker) -> str:
    return speaker.name if speaker.is_person else _ASSISTANT


def _trim(text: str) -> str:
    return " ".join(text.split()).rstrip("。？！.?! ")


RULES = ChineseQuestionWording()
