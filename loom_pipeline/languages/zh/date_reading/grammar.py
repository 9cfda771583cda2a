"""Chinese clauses: aspect, subject, and the words that name an event."""

import re

from loom_pipeline.languages.clause_grammar import ClauseGrammar
from loom_pipeline.languages.zh.words import RULES as WORDS

# Words that any sentence about any event may hold.
_LIGHT_WORDS = re.compile(
    "终于|总算|已经|其实|正式|真的|对了|刚刚|发生|事情|时候|结果|居然|竟然|那会儿|一[个只家间位台辆本次场下]|[刚才还又给个件事儿啦哦嘛哈呗]"
)
_ACTION = re.compile(
    "想起|想到|回想|梦[见到]|告诉|聊[起到天]|[说提]起|听说|后悔|庆祝|商量|讨论|(?P<verb>..)(?=了[^,。!?])"
)


def _keywords(text: str) -> list[str]:
    return WORDS.content(_LIGHT_WORDS.sub(" ", text))


def _actions(text: str) -> set[str]:
    return {word for match in _ACTION.finditer(text) for word in _keywords(match[0])}


GRAMMAR = ClauseGrammar(
    keywords=_keywords,
    actions=_actions,
    clause_break=re.compile("[,:()]|--|但是|可是|不过|因为|所以|然后|之后|以后|后来"),
    past=re.compile("(?<![为除])了(?![解不,。!?]|$)|已经|终于|那天|当时|是[^,。]{1,16}的(?=[,。!?]|$)"),
    future=re.compile(
        "打算|准备(?!好|了)|计划(?![书表])|将[要会在于]|即将|(?<![需重主只不想纪摘])要(?![是求不])|到时|(?<=[我你们就才])会"
    ),
    unreal=re.compile(
        "没|不(?![过错少久])|差点|本来|原本|原定|如果|要是|希望|可能|也许|又|再|也(?![就算])|每|经常|第二"
    ),
    denial=re.compile("(?:没[有能]?|差点儿?|未)(..)"),
    pronoun=re.compile("(?P<speaker>我|咱)|(?P<listener>[你您])|(?P<other>(?<!其)[他她])"),
    limit_before=re.compile("(?:自从|从|直到|截至|截止到?|等到|[推拖改延]到|比)$"),
    limit_after=re.compile("之前|以前|之后|以后|以来|为止|起(?![床来飞诉草])|开始就"),
    joiner=re.compile(" ?的?"),
    points_back=re.compile("[那这](?:件?事儿?)?(?:都|已经|还|大概)*(?:是|发生在)$"),
    clash_before=re.compile(r"(?:每|上个|下个|这个|[\d一二三四五六七八九十]月)\|"),
    clash_after=re.compile(r"前\|[之以]?[前后](?![往后面来])|\|(?:天前|月份|年前)"),
)
