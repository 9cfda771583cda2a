"""How often Python looks for garbage. Imports and long stories make millions of objects that all last."""

import gc

_FEW_SESSIONS = 50


def collect_seldom() -> None:
    gc.set_threshold(100_000, 50, 20)


def collect_to_suit(sessions_to_write: int) -> None:
    """Little but the calls to a model leaves garbage, so a run with few of them need hardly look."""
    if sessions_to_write > _FEW_SESSIONS:
        collect_seldom()
    else:
        gc.set_threshold(2_000_000)
