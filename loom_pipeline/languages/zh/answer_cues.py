"""How Chinese answers give a value, set it aside, or give none. A system may also abstain in English."""

import re

from loom_pipeline.languages.answer_cues import AnswerCues, cue
from loom_pipeline.languages.en.answer_cues import CUES as ENGLISH

_NOT = "(?:没有?|未曾?|不|无法?|从未|并非|不能)"
_TELL = "(?:提[到及过起供]|说|讲|谈[到及过论]|透露|记[录载]|交代|告诉|涉及|给出|显示|聊[到过])"
_KNOW = "(?:知道|清楚|确定|详|明确|记得|找到|查到|得知|判断|回答|确认|保留|保存|信息|资料)"
_SAME_CLAUSE = "[^，,。；;（）()]"
_THEN = f"{_SAME_CLAUSE}{{0,8}}?(?:[，,](?:但是?|不过)?(?:那|这|她|他)?)?"


def _period(unit: str) -> re.Pattern[str]:
    return cue(f"(?:每|一|/)个?(?:{unit})|(?:{unit})[薪租费]")


CUES = AnswerCues(
    clause_break=cue(r"[，；：（）;()\n]|[,:](?!\d)|——|(?=但|不过|而不?是|因为|所以)"),
    joins=cue(r"\A\W*(?:和|与|及|以及|还有|或者?)?\W*\Z"),
    choice=cue(r"\A[^。；]{0,6}?(?:或者?|还是|/|也可能)是?\W*\Z"),
    or_before=cue(r"或者?是?\W*\Z"),
    or_after=cue(r"\W*或"),
    follows=cue("(?!)"),
    list_break=cue("[,，、;；/\n和与及→]|->|还有|然后"),
    list_end=cue("[。！？：]|\n\n|但是?|不过|因为"),
    aside=cue("[(（][^()（）]*[)）]"),
    denied=cue(
        r"不再|不[是在叫住用吃]|并非|而非|没有?[在住用吃]|误[以说记]|[说记]错|(?:不(?![过错仅但同])|没有?|未)\w{0,2}\Z"
    ),
    inability=cue("不能(?:吃|喝|碰)"),
    bound=cue("超过|不到|至少"),
    replaced=cue(
        r"(?:从|由|取代了?|替换了?|代替了?)\W*\Z|原[为来先本定]|之前|以前|此前|最初|起初|先前|一开始"
    ),
    over=cue("曾经?|过去|当时|停[了掉用]|最后一次"),
    past_tense=cue("那时|以前|曾"),
    present=cue("也|还|仍"),
    changed=cue(r"[改换变涨降调搬推][为成到至]了?\W*\Z"),
    later=cue("后来|然后|之后|随后|最后|接着|再|→|->"),
    now=cue("现在|目前|如今|当前|最新|其实|实际"),
    total=cue(r"(?:共|总计|合计|累计|总额)\D*\Z|=\W*\Z"),
    source=cue(r"(?:截至|根据)\W*\Z"),
    relative=cue(r"(?:早于|晚于)\W*\Z"),
    day_before=cue("(?!)"),
    denied_after=cue(f"{_THEN}是?(?:[说记弄搞]错|错的|口误|有误)"),
    replaced_after=cue(f"{_THEN}(?:是(?:之前|以前|原来|旧)的|已?被(?:取代|替换))"),
    over_after=cue(
        f"{_THEN}(?:现在|后来)?已?经?(?:不再|停了|结束|失效|作废|(?<!没)(?<!没有)(?<!不)(?<!未)过[时期]|取决于)"
    ),
    past_after=cue("(?!)"),
    half_day=ENGLISH.half_day,
    now_after=cue("是(?:现在|目前|最新)的"),
    total_after=cue(r"\W*是总"),
    source_after=cue("(?:的|那天的?)?(?:对话|聊天|会话|消息|记录|提到|说)"),
    no_information=cue(
        f"{_NOT}{_SAME_CLAUSE}{{0,12}}?(?:{_TELL}|{_KNOW})|未知|忘[记掉了]|删除|{ENGLISH.no_information.pattern}"
    ),
    not_in_so_many_words=cue("直接|明确|明说|具体"),
    negation=cue("没|未|无|并非|不(?![过错])"),
    correction=cue("其实|实际上"),
    rejection=cue("前提|记混|搞混"),
    guess=cue("可能|大概|也许|或许|应该|估计|多半|猜|推测|仍然|还是"),
    reporting=cue(f"{_TELL}|只|知道"),
    other_party=cue("自己|本人|助手|用户|我|你"),
    ended=cue("停[了掉止]|结束|失效|作废|取消|退[了掉]|卖[了掉]|辞[了掉职]|搬走"),
    not_ended=cue("(?:没有?|未)(?:停|结束|取消|退|卖|辞|变|换)"),
    new_value=cue("(?!)"),
    cancelled=cue("取消|不[办去]了|作罢|不再举[行办]"),
    changed_since=cue("变|不同|过时|失效"),
    offer=cue("如果你|可以告诉|请告诉|要不要"),
    remark=cue("[她他你我了是在]|都|其中"),
    reason=cue(r"\W*(?:因为|由于)"),
    contrast=cue("(?!)"),
    comes_first=cue("先|更早"),
    bare_answer=cue(r"\W*(?:但是?|不过)?(?:答案)?是"),
    naming=cue("[是叫的]"),
    dateline=cue(r"\W*(?:在|截至|从)"),
    yes=cue(r"\A\W*(?:是的?|对|能|可以|会|有)(?=\W|\Z)"),
    no=cue(r"\A\W*(?:不是?|否|不能|不可以|不会|没有)(?=\W|\Z)"),
    conclusion=cue("(?:^|[。\n])(?:最终)?(?:答案|结论)[：:]"),
    undecided=cue("矛盾|冲突|不一致|不确定是?哪"),
    newest_first=cue("之前|以前|此前|更早"),
    later_first=cue(".在[^，,。；;]+[之以]后|晚于"),
    asks_in_past=cue("[了过]|当时"),
    asks_what_is_avoided=cue("过敏|忌|不能"),
    interrogative=cue("哪里|什么时候|为什么|多少钱"),
    order_words="先发生",
    persons=(cue("我"), cue("你")),
    name=re.compile("[A-Z][A-Za-z]+"),
    padding=cue(
        "据我所知|[一这那][把个只本台辆件条家]|根据|对话|聊天|记录|答案|抱歉|信息|目前|现在|可能|大概|应该|也许|但是?|不过|分别|依次|先后|一共|总共|然后|后来|最后|以及|还有"
    ),
    periods={
        "hour": _period("小时|时"),
        "day": _period("天|日"),
        "week": _period("周|星期"),
        "month": _period("月"),
        "year": _period("年"),
    },
)
