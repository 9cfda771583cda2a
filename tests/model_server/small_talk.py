"""The stand-in screenwriter's wording: bland, so that it says no story's values by chance."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Phrasebook:
    gap: str
    stop: str
    news: tuple[str, ...]
    facts: tuple[str, ...]
    past: tuple[str, ...]
    ended: tuple[str, ...]
    # Corrections, rules and the like. The analyzer knows each by its words after the last field.
    statements: dict[str, str]
    # A remark is one choice from each of these, in order.
    parts: tuple[str, ...]

    def remark(self, draw, said, refused):
        """A sentence that is not yet in `said`, and holds nothing `refused` if that can be helped."""
        for _ in range(200):
            choices = (draw.choice(re.split(r"\s*\|\s*", part)) for part in self.parts)
            text = self.gap.join(choices) + self.stop
            if text not in said and not any(word.casefold() in text.casefold() for word in refused):
                break
        said.add(text)
        return text


ENGLISH = Phrasebook(
    gap=" ",
    stop=".",
    news=("{title}. That was {when}.", "So, {title}. It happened {when}.", "News: {title}. This was {when}."),
    facts=("As it stands, {about} is {value}.", "Oh, and {about} is {value}.", "So {about} is {value}."),
    past=("Back then, {about} used to be {value}.",),
    ended=("As for {about}, it is no longer {value}.",),
    statements={
        "corrected": "As for {0}, what I told you before was a mistake.",
        "forgotten": "As for {0}, please forget what I told you.",
        "cancelled": "As for {0}, it has been called off.",
        "done": "As for {0}, it has taken place.",
        "rule": "If {0} becomes {1}, then {2} will be {3}, for certain.",
        "plan": "So {0} is set for {1}, as arranged.",
        "depends": "Mind, {0} rests on {1}, and lasts only as long as that does.",
    },
    parts=(
        """Honestly,|Anyway,|Mind you,|Oddly enough,|To be fair,|All the same,|Frankly,|Then again,|In a way,|
        Besides,|On reflection,|Granted,|If anything,|Either way,|Somehow|Admittedly,|Between us,""",
        """the whole business|that sort of thing|all the fuss|the waiting|the tidying up|the guesswork|
        the fiddly bit|this muddle|the rigmarole|the dithering|any shortcut|the usual faff|each attempt|
        the back and forth|the groundwork|a fresh start|the small print|the last stretch|every detour""",
        """feels|seems|gets|looks|sounds|turns out|ends up|proves|becomes|stays|comes across as""",
        """simpler|trickier|less daunting|more bearable|oddly soothing|rather tedious|quite manageable|
        a bit absurd|worthwhile|overrated|clearer|messier|fairly harmless|more tempting|less urgent""",
        """after a pause|with some patience|once you begin|from a distance|when nobody hurries|in hindsight|
        with a little practice|on closer inspection|when it is written down|without an audience|
        after a proper think|in good company|bit by bit|than people admit|when you talk it over""",
    ),
)
CHINESE = Phrasebook(
    gap="",
    stop="。",
    news=("跟你说，{when}{title}。", "对了，{when}{title}。", "说个事，{when}{title}。"),
    facts=("{about}是{value}。", "对了，{about}是{value}。", "顺便说一下，{about}就是{value}。"),
    past=("{about}以前是{value}。",),
    ended=("{about}已经不再是{value}了。",),
    statements={
        "corrected": "关于{0}，我上回讲的是错的。",
        "forgotten": "关于{0}，请把我讲过的忘掉。",
        "cancelled": "{0}已经取消了。",
        "done": "{0}已经办完了。",
        "rule": "如果{0}变成{1}，{2}就是{3}，这是定好的。",
        "plan": "{0}定在{1}，都安排好了。",
        "depends": "{0}取决于{1}，那个一变就作废。",
    },
    parts=(
        "说实话，|不过，|其实，|话说回来，|仔细想想，|反正，|怎么说呢，|说来也怪，|总之，|依我看，|老实讲，|你别说，",
        "这种事情|那些琐事|来回折腾|收拾残局|干等着|瞎琢磨|临时变卦|从头再来|拿主意|理清头绪|抄近路|抠细节",
        "慢慢来的话|习惯了以后|换个角度看|有人搭把手|静下心来|真做起来|回头再看|聊开了之后|写下来以后|不着急的时候",
        "也没那么难|还挺有意思|反倒更省心|多少有点烦|比想象中顺|就清楚多了|还算值得|确实费神|倒也踏实|总归有办法",
    ),
)
PHRASEBOOKS = {"en": ENGLISH, "zh": CHINESE}
