"""What one search maximises, and the values that its parts pass around."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.rummy.cards import JOKER, RANKS, SUITS, Card
from scorekeeper.rummy.contract import Kind
from scorekeeper.rummy.rules import bound
from scorekeeper.rummy.terms import Terms

Counts = tuple[int, ...]  # the copies held of each of a pile's cards
Needs = tuple[int, ...]  # the contract's lengths for the melds to be made, longest first
WILD = Card(JOKER)


class Draft(NamedTuple):
    """A meld, with `WILD` for each wild card. `missing` is the part that the hand lacks."""

    kind: Kind
    cards: tuple[Card, ...]
    missing: tuple[Card, ...] = ()


class Best(NamedTuple):
    """Some melds and their weight. Few are ever looked at, so each is drafted on demand."""

    weight: int
    drafts: tuple[Callable[[], Draft], ...] = ()


class Goal:
    """With `gaps`, melds have exactly the contract's lengths and may lack cards."""

    def __init__(
        self, hand: Sequence[Card], terms: Terms, weigh: Callable[[Card], int], gaps: bool
    ) -> None:
        self.terms, self.gaps = terms, gaps
        rules = terms.rules
        self.weights = {card: weigh(card) for card in set(hand)}
        self.wilds = sorted(filter(rules.is_wild, hand), key=self.weights.__getitem__, reverse=True)
        self.naturals = Counter(hand) - Counter(self.wilds)
        self.longer = terms.contract.longer_melds and not gaps
        self.ninth_card = terms.ninth_card_is_extra and not gaps
        # A missing card may be a wild one, unless the lay-down's wild cards are being counted.
        self.missing_wilds = gaps and rules.laydown.wilds_in_all == "any"
        pack = (Card(rank, suit) for rank in RANKS for suit in SUITS)
        self.wild_cards = set(filter(rules.is_wild, pack)) if rules.wilds.extra else set()
        self._cards = len(hand)
        self.allows = cache(self._allows)
        self.lengths = cache(self._lengths)
        self.wilds_shown = cache(self._wilds_shown)
        self.room_in_runs = cache(self._room_in_runs)

    def wild_gains(self) -> list[int]:
        """What spending 0, 1, 2... wild cards adds to the weight."""
        weights = [self.weights[wild] for wild in self.wilds]
        size, allowed = self.terms.contract.size, bound(self.terms.rules.laydown.wilds_in_all)
        if self.gaps and not self.missing_wilds:
            weights += [0] * size
        return [0, *accumulate(weights[: min(allowed, size) if self.gaps else allowed])]

    def _allows(self, kind: Kind, length: int, wilds: int) -> bool:
        return not self.terms.wild_faults(kind, length, wilds)

    def _lengths(self, kind: Kind, need: int, spent: int, any_wilds: bool = False) -> list[int]:
        """The lengths, longest first, that meet `need` with `spent` of the hand's wild cards."""
        rules = self.terms.rules
        ninth = self.ninth_card and kind == "run" and need == rules.runs.shortest
        spare = self._cards - self.terms.contract.size if self.longer else ninth
        return [
            length
            for length in range(min(rules.longest(kind), need + spare), max(need, spent) - 1, -1)
            if any_wilds or self.wilds_shown(kind, length, spent, length)
        ]

    def _wilds_shown(self, kind: Kind, length: int, spent: int, holes: int) -> list[int]:
        """How many wild cards the finished meld could have, once its holes are filled."""
        most = holes if self.missing_wilds else spent
        return [wilds for wilds in range(spent, most + 1) if self.allows(kind, length, wilds)]

    def _room_in_runs(self, needs: Needs, wilds: int, any_wilds: bool) -> tuple[int, int]:
        """The fewest and the most natural cards in these runs. If no way, fewest is above most."""
        if not needs:
            return (1, 0) if wilds else (0, 0)
        sizes = [
            (0 if self.gaps else lengths[-1] - spent, lengths[0] - spent, rest)
            for spent in range(wilds + 1)
            if (rest := self.room_in_runs(needs[1:], wilds - spent, any_wilds))[0] <= rest[1]
            and (lengths := self.lengths("run", needs[0], spent, any_wilds))
        ]
        fewest = min((low + rest[0] for low, _, rest in sizes), default=1)
        return fewest, max((high + rest[1] for _, high, rest in sizes), default=0)
