"""How long a filler session and each of its turns are. Code decides, so a story's size is known early."""

from typing import Literal, NamedTuple

from loom_pipeline.hashing import seeded_random
from loom_pipeline.story.bible import Bible
from loom_pipeline.story.settings import Settings

Form = Literal["message", "paste", "answer"]

# Most chats are a question or three, and a few run on.
_LENGTHS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 0.8, 1, 1, 1.3, 1.8)
_MOST_TURNS = 200
# Keeps the longest session within the output limit of common models.
_MOST_LONG_TURNS = 6
_PASTE_SHARE = 0.45
_LONG_ANSWER_SHARE = 0.45


class TurnShape(NamedTuple):
    form: Form
    tokens: int


def filler_turn_count(bible: Bible, settings: Settings, number: int) -> int:
    """A bible that asks for neither topics nor uneven sessions keeps `--turns` exactly."""
    if not (bible.topics or bible.turn_spread):
        return settings.turns
    share = seeded_random(settings.seed, bible.persona.name, number, "filler length").choice(_LENGTHS)
    return min(max(2 * round(settings.turns * share / 2), 2), _MOST_TURNS)


def turn_shapes(bible: Bible, seed: int, number: int, turn_count: int) -> list[TurnShape]:
    """The opener has the even positions. A friend answers at less length than an assistant."""
    draw = seeded_random(seed, bible.persona.name, number, "filler shape")
    paste_at = 2 * draw.randrange(min(turn_count // 2, 3)) if draw.random() < _PASTE_SHARE else None
    shapes, long_left = [], _MOST_LONG_TURNS
    for position in range(turn_count):
        is_machine = position % 2 and not bible.partner
        if position == paste_at:
            shapes.append(TurnShape("paste", draw.randint(120, 320)))
        elif is_machine and long_left and (position == 1 or draw.random() < _LONG_ANSWER_SHARE):
            long_left -= 1
            shapes.append(TurnShape("answer", draw.randint(120, 320)))
        else:
            shapes.append(TurnShape("message", draw.randint(25, 75) if is_machine else draw.randint(12, 50)))
    return shapes
