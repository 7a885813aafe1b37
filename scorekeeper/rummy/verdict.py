"""What the referee answers."""

from dataclasses import dataclass

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.melds import Meld


@dataclass(frozen=True)
class Verdict:
    """A yes with its melds, or a no with every reason. It is true exactly when it is `valid`."""

    valid: bool
    reasons: tuple[str, ...] = ()
    melds: tuple[Meld, ...] = ()
    notes: tuple[str, ...] = ()  # conditions that the referee cannot see, and other readings

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Solution(Verdict):
    """What a hand can do. If it is `short`, the cards in `needs` would complete `nearest`."""

    left: tuple[Card, ...] = ()
    points: int = 0
    short: int = 0
    needs: tuple[Card, ...] = ()
    nearest: tuple[Meld, ...] = ()
