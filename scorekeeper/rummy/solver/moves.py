"""Filling outlines with cards. There may be millions of ways, so only the cheap ones are made."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations, islice
from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.outlines import WILD, Mix, Outline, Outliner
from scorekeeper.rummy.solver.supply import HandSupply, Take
from scorekeeper.rummy.terms import Span

_BARGAINS = 10  # enough to move the prices a good way before the outlines are gone through again


class Pick(NamedTuple):
    take: Take
    filled: int  # a bit for each place that has a card
    cards: tuple[tuple[int, Take], ...]  # those places, and their cards


class Position(NamedTuple):
    """Where a run lies, in rules that limit how two runs of a suit may lie."""

    suit: int
    span: Span
    ninth_card: bool


class Move(NamedTuple):
    """A meld or, with no outline, leaving one of the lighter wild cards for its `penalty`."""

    take: Take
    penalty: int = 0
    position: Position | None = None
    outline: Outline | None = None
    mix: Mix | None = None
    pick: Pick | None = None


class Catalogue:
    def __init__(self, supply: HandSupply, gaps: bool, budget: Budget) -> None:
        self.supply, self.budget, self._terms = supply, budget, supply.terms
        outliner = Outliner(supply, gaps, budget)
        self.outlines, self._parts = outliner.outlines(), cache(outliner.parts)
        self.leavings = [Move(take, weight) for take, weight in supply.lighter.items()]
        runs, contract = supply.terms.rules.runs, supply.terms.contract
        self._gaps, self._spaced = gaps, not runs.adjacent_wilds
        self._positioned = (
            contract.run_suits == "one"
            and runs.same_suit not in ("free", "never")
            and (len(contract.runs) > 1 or contract.extra_melds)
        )
        self._held = [tuple(filter(None, outline.places)) for outline in self.outlines]
        self._places = {place for places in self._held for place in places}
        self._takes = {mix.take for outline in self.outlines for mix in outline.mixes}
        self._takes |= {outline.turn for outline in self.outlines} | {*supply.naturals.values()}
        self._size = sum(len(outline.mixes) // 4 + 4 for outline in self.outlines)

    def bargains(self, prices: Sequence[float], below: float) -> list[Move]:
        """A few of the melds whose waste is lowest, and none only if none is `below` that."""
        worth, hopes = self._hopes(prices, below)
        found: dict[int, Move] = {}
        for _, index, mix in sorted(hopes):
            if index not in found:
                for move in islice(self._fill(self.outlines[index], mix, worth, below), 1):
                    found[index] = move
                if len(found) == _BARGAINS:
                    break
        return list(found.values())

    def offers(self, prices: Sequence[float], below: float, width: int) -> tuple[list[Move], bool]:
        """The melds with a waste `below` that, at most `width` to a mix. And is that all?"""
        worth, hopes = self._hopes(prices, below)
        offers, complete = {}, True
        for _, index, mix in hopes:
            outline = self.outlines[index]
            parts = self._parts(outline.kind, mix)
            if not parts or outline.span:
                found = list(islice(self._fill(outline, mix, worth, below, parts), width + 1))
                complete &= len(found) <= width
                offers.update({(move.take, move.position): move for move in found[:width]})
        return list(offers.values()), complete

    def clash(self, one: Position, other: Position) -> bool:
        return one.suit == other.suit and self._terms.runs_clash(one.span, other.span)

    def sits(self, high: Position, low: Position) -> bool:
        """Does the lower run allow the higher its ninth card?"""
        return high.suit == low.suit and self._terms.has_ninth_card(low.span, high.span)

    def cards(self, move: Move) -> list[Card]:
        """A meld's cards, with `WILD` for each wild one and a stand-in for each that it lacks."""
        outline, mix, pick = move.outline, move.mix, move.pick
        assert outline and mix and pick
        names = {take: card for card, take in self.supply.naturals.items()}
        held = {place: names[take] for place, take in sorted(pick.cards)}
        if outline.span:
            wilds = self._wild_places(outline, mix, pick.filled) or ()
            stand_ins = enumerate(outline.stand_ins)
            return [WILD if place in wilds else held.get(place, card) for place, card in stand_ins]
        fresh = [card for card in outline.stand_ins if card not in held.values()]
        naturals = [*held.values(), *fresh, *list(outline.stand_ins) * mix.length]
        return naturals[: mix.length - mix.wilds] + [WILD] * mix.wilds

    def _hopes(
        self, prices: Sequence[float], below: float
    ) -> tuple[dict[Take, float], list[tuple[float, int, Mix]]]:
        """What each take is worth, and the mixes whose dearest cards would bring them `below`."""
        self.budget.spend(self._size + 3 * len(self._takes))
        worth = {take: self.supply.worth(take, prices) for take in self._takes}
        dearest = {place: max(map(worth.__getitem__, place)) for place in self._places}
        hopes, dearest_in = [], dearest.__getitem__
        for index, outline in enumerate(self.outlines):
            values = sorted(map(dearest_in, self._held[index]), reverse=True)
            totals = list(accumulate(values, initial=worth[outline.turn]))
            for mix in outline.mixes:
                if (waste := -totals[mix.naturals] - worth[mix.take]) < below:
                    hopes.append((waste, index, mix))
        self.budget.spend(len(hopes))
        return worth, hopes

    def _fill(
        self,
        outline: Outline,
        mix: Mix,
        worth: dict[Take, float],
        below: float,
        parts: Sequence[tuple[int, int]] = (),
    ) -> Iterator[Move]:
        """Each legal meld with a waste `below` that, unless it is two of these `parts`."""
        span, ninth_card = outline.span, mix.role.ninth_card
        position = Position(outline.family, span, ninth_card) if span and self._positioned else None
        if ninth_card and not position:
            return
        apart = bool(span) and self._spaced
        above = -below - worth[mix.take] - worth[outline.turn]
        spaced = apart and not self._gaps  # with gaps, a hole need not be a wild card
        for pick in picks(outline, mix.naturals, worth, above, spaced, self.budget):
            self.budget.spend(4 + len(parts) // 2)
            if any(
                (pick.filled % (1 << size)).bit_count() == size - wilds for size, wilds in parts
            ):
                continue
            if apart and self._wild_places(outline, mix, pick.filled) is None:
                continue
            if self.supply.holds(take := pick.take + mix.take + outline.turn):
                self.budget.spend(12)
                yield Move(take, 0, position, outline, mix, pick)

    def _wild_places(self, outline: Outline, mix: Mix, filled: int) -> tuple[int, ...] | None:
        """Where a run's wild cards go among its holes, or None if they cannot be kept apart."""
        forced = tuple(place for place, card in enumerate(outline.stand_ins) if card == WILD)
        holes = [p for p in range(mix.length) if not filled >> p & 1 and p not in forced]
        for chosen in combinations(holes, mix.wilds - len(forced)):
            self.budget.spend(15)
            if not self._terms.wilds_too_close(mix.length, forced + chosen):
                return forced + chosen
        return None


def picks(
    outline: Outline,
    count: int,
    worth: Mapping[Take, float],
    above: float,
    spaced: bool,
    budget: Budget,
) -> Iterator[Pick]:
    """Each `count` cards that are worth `above` that. If `spaced`, no two holes are together."""
    price, places = worth.__getitem__, enumerate(outline.places)
    ranked = sorted(
        ((max(map(price, place)), place, n) for n, place in places if place), reverse=True
    )
    totals = list(accumulate((value for value, _, _ in ranked), initial=0.0))
    # The places that can no longer be filled, by how far through the ranking the choice is.
    bits = [1 << n for _, _, n in ranked] if spaced else []
    passed = list(accumulate(bits, initial=(1 << len(outline.places)) - 1 - sum(bits)))
    budget.spend(15 + 3 * len(ranked))
    stack: list[tuple[int, int, float, Take, int, tuple[tuple[int, Take], ...]]]
    stack = [(0, count, above, 0, 0, ())]
    while stack:
        at, wanted, owed, take, filled, cards = stack.pop()
        if at + wanted > len(ranked) or totals[at + wanted] - totals[at] <= owed:
            continue
        if spaced and (holes := passed[at] & ~filled) & holes >> 1:
            continue
        budget.spend(5)
        if not wanted:
            yield Pick(take, filled, cards)
            continue
        _, place, n = ranked[at]
        beyond = at + 1
        while not outline.span and beyond < len(ranked) and ranked[beyond][1] == place:
            beyond += 1  # to pass over a card is to pass over its copies
        stack.append((beyond, wanted, owed, take, filled, cards))
        for card in sorted(place, key=price) if place[1:] else place:
            chosen = take + card, filled | 1 << n, (*cards, (n, card))
            stack.append((at + 1, wanted - 1, owed - price(card), *chosen))
