"""Dates in Chinese text, and when the words around them assert one."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from loom_pipeline.languages.date_mention import DateMention, bare_weekday, scan
from loom_pipeline.languages.date_reading import DateReading
from loom_pipeline.languages.date_spans import Span, day_span
from loom_pipeline.languages.folded_text import FoldedText
from loom_pipeline.languages.zh.date_reading.forms import FORMS
from loom_pipeline.languages.zh.date_reading.grammar import GRAMMAR
from loom_pipeline.languages.zh.sentences import RULES as SENTENCES

_CALENDAR_WORD = re.compile(r"[周週月号號年]|星期|礼拜|禮拜|\d[-/.日]")
_BESIDE = re.compile(r" ?[,(]? ?")
_ADVERBS = "(?:已经|正好|刚好|恰好|其实|应该|可|又|才|都|就|还|也|正|终于|总算|居然|竟然){0,3}"
_COPULA = re.compile(rf" ?(?:那天|这天)?{_ADVERBS}(?:是个?|到了?)? ?")
_NAMELY = re.compile(r" ?[,(]? ?(?:也?就是|即|那天是|正好是|刚好是|是个?) ?")
_CLOSES = re.compile(r" ?(?:$|\W|[了啦啊呀呢嘛哦诶耶吧哎]|那天)")
_LIST_GOES_ON = re.compile(r"[、和或到至跟与~-]|还是|,(?:周|星期|礼拜)|的|那(?!天)")
_UNREAL = re.compile(
    "以为|要是|如果|假如|假设|假装|希望|但愿|真想|好想|感觉|觉得|好像|仿佛|像是|当成|当作|梦[见到里]|记成|(?<![话虽别再来])说|写[着道的]|每[当次到]|一到|等到"
)
_FRESH_START = re.compile(".*(?:但|其实|结果|原来|才发现|才想起)")
_ASKS = re.compile(r"[^,]*(?:吗|是不是|对吧|对不对|还是|就好了|该多好|\?)")
_CORRECTED = re.compile(
    "不存在|根本没有|哪有|哪来|[写印打记搞弄说]错|笔误|[写印打]成|开玩笑|只有(?:2[89]|30|二十[八九]|三十)天"
)
_LONG_AGO = re.compile("出生|生于|那一?年|当年|小时候|年前")
_LIMIT = re.compile("(?:不是|从|到|比|除了|不光|还是|或者?|和|跟|、)$")
_NOW = re.compile(rf"(?:现在|今儿|眼下){_ADVERBS}是?$")
_ARRIVED = re.compile(
    "(?:^|[,(]|这|怎么|转眼|一晃|一转眼|想起来?|发现)(?:终于|总算|已经|都|又|才|就)(?:已经)?(?:是|到了?|熬到)?$"
)
_GREETS = re.compile("快乐|愉快|好(?:呀|啊)?(?:$|[!,~。])")
_WEEKEND = re.compile("(?:今天|现在)是?周末(?=$|[\\W了啦嘛呀啊])")


class ChineseDates(DateReading):
    grammar = GRAMMAR
    sentences = SENTENCES

    def may_hold_fault(self, folded: str) -> bool:
        return bool(_CALENDAR_WORD.search(folded))

    def scan(self, passage: FoldedText, said_on: date) -> list[DateMention]:
        return scan(FORMS, passage, said_on)

    def is_one_date(self, passage: FoldedText, left: DateMention, right: DateMention) -> bool:
        gap = passage.between(left.end, right.start)
        if not _BESIDE.fullmatch(gap):
            return False
        if left.kind != "date" and re.search("(?:周|星期|礼拜).[到至和、~-]$", passage.before(left.start)):
            return False
        return "," not in gap or self._stands_apart(passage, left, right)

    def is_same_time(self, passage: FoldedText, left: DateMention, right: DateMention) -> bool:
        gap, after = passage.between(left.end, right.start), passage.after(right.end)
        is_alike = len({(each.kind, each.is_relative, each.weekday is None) for each in (left, right)}) == 1
        if is_alike or _LIST_GOES_ON.match(after) or not _is_asserted(passage, left.start, right.end):
            return False
        if "(" in gap and (_BESIDE.fullmatch(gap) or _NAMELY.fullmatch(gap)):
            return after.startswith((")", ","))
        if _NAMELY.fullmatch(gap) and "," in gap:
            return True
        if _LIMIT.search(passage.before(left.start)):
            return False
        if _COPULA.fullmatch(gap):
            # 今天到周五 is a range, and 今天周五的课 a thing.
            return gap != "到" and (left.kind != "weekday" or "是" in gap or right.kind != "day")
        return gap.strip() == "," and self._stands_apart(passage, left, right)

    def claims(
        self, passage: FoldedText, mentions: Sequence[DateMention], said_on: date, previous: str
    ) -> Iterator[tuple[DateMention, Span]]:
        today = day_span(said_on)
        for mention in mentions:
            if mention.is_relative and mention.kind != "weekday":
                continue
            lead, after = passage.lead(mention.start), passage.after(mention.end)
            has_arrived = _ARRIVED.search(lead) and (
                after.startswith(("了", "啦")) or lead.endswith(("才", "了"))
            )
            has_arrived = has_arrived or (lead == "又是" and mention.kind == "weekday")
            is_greeting = (
                mention.kind == "weekday" and _GREETS.match(after) and (after[0] != "好" or not lead)
            )
            is_now = (_NOW.search(lead) or has_arrived) and _CLOSES.match(after)
            if (
                (is_now or is_greeting)
                and "提前" not in lead
                and _is_asserted(passage, mention.start, mention.end)
            ):
                yield mention, today
        for match in _WEEKEND.finditer(passage.folded):
            if _is_asserted(passage, *match.span()):
                yield bare_weekday(5, said_on, 1).placed(passage, *match.span()), today.widened(1, 1)

    def is_excused(self, passage: FoldedText, mention: DateMention) -> bool:
        lead = passage.lead(mention.start)
        is_corrected = _CORRECTED.search(lead + passage.rest(mention.end))
        return bool(
            passage.is_quoted(mention.start) or is_corrected or re.search("(?:不是|没有|以为今天是?)$", lead)
        )

    def is_long_ago(self, passage: FoldedText, mention: DateMention) -> bool:
        return bool(_LONG_AGO.search(passage.between(*passage.sentence(mention.start, mention.end))))

    def _stands_apart(self, passage: FoldedText, left: DateMention, right: DateMention) -> bool:
        """After a comma, a time may open a clause of its own: 考试在3月12日，周五我得复习."""
        after = passage.after(right.end)
        return bool(_CLOSES.match(after)) and not _LIST_GOES_ON.match(after)


def _is_asserted(passage: FoldedText, start: int, end: int) -> bool:
    is_unreal = _UNREAL.search(_FRESH_START.sub("", passage.lead(start)))
    is_elsewhere = re.search("那边|那儿|那里|时间$", passage.before(start, 8))
    return not (passage.is_quoted(start) or is_unreal or is_elsewhere or _ASKS.match(passage.rest(end)))


RULES = ChineseDates()
