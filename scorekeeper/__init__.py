"""A scorekeeper and referee for Contract Rummy and other family games.

The names in `__all__` are the public API. They load on first use, so start-up does not pay.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorekeeper.errors import InputError, ScorekeeperError
    from scorekeeper.referee import check, count, layoff, meld, solve, swap
    from scorekeeper.rulebook.loader import load_rules
    from scorekeeper.rummy.cards import Card
    from scorekeeper.rummy.melds import Meld, Solution, Verdict
    from scorekeeper.rummy.rules import Rules

__version__ = "1.2.0"
__all__ = [
    "Card",
    "InputError",
    "Meld",
    "Rules",
    "ScorekeeperError",
    "Solution",
    "Verdict",
    "check",
    "count",
    "layoff",
    "load_rules",
    "meld",
    "solve",
    "swap",
]

_HOMES = ("errors", "referee", "rummy.melds", "rulebook.loader")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        module = import_module(f"{__name__}.{home}")
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
