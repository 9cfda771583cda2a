"""What the rules make of one answer."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["right", "stale", "decoy", "abstained", "wrong", "undecided"]


@dataclass(frozen=True)
class Reading:
    kind: Kind
    # In plain words, for the question's row.
    reason: str

    @property
    def right(self) -> bool:
        return self.kind == "right"

    @property
    def decided(self) -> bool:
        return self.kind != "undecided"


RIGHT = Reading("right", "it gives the gold answer")
STALE = Reading("stale", "it gives a value that does not hold at the time asked about")
ABSTAINED = Reading("abstained", "it says that it does not know")
HEDGED = Reading("wrong", "it offers more than one answer")
OTHER = Reading("wrong", "it gives another answer")
