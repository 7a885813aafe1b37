"""How a game is scored: each seat's contract, when the game ends, and who is ahead."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from scorekeeper.game.ledger import Posting, add_up, ledger
from scorekeeper.game.state import Deal, State
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.rules import Rules

Status = Literal["playing", "finished", "ended"]


class Standing(NamedTuple):
    place: int | None  # None for a player who left
    seat: int
    player: str
    total: int


def most_deals(rules: Rules) -> int:
    return len(rules.deals)


def best(totals: Iterable[int]) -> int:
    return min(totals)


def worst(totals: Iterable[int]) -> int:
    return max(totals)


def goal(rules: Rules) -> str:
    return "lowest wins"


def measure(rules: Rules) -> object:
    """What has to be the same for two games' totals to be compared."""
    return [(c.cards, c.sets, c.runs, c.whole_hand) for c in rules.contracts()], rules.values


class Game(State):
    """A game after its steps so far."""

    @property
    def status(self) -> Status:
        if len(self.closed) >= most_deals(self.rules):
            return "finished"
        return "ended" if self.ended else "playing"

    @property
    def over(self) -> bool:
        return self.status != "playing"

    @property
    def reached(self) -> list[Deal]:
        return self.closed if self.status == "finished" else [*self.closed, self.open]

    @property
    def counted(self) -> list[Deal]:
        """The deals that the totals are made of."""
        return self.closed if self.over else self.reached

    @property
    def to_come(self) -> range:
        """The numbers of the deals that are sure to follow the open one."""
        return range(0) if self.over else range(self.open.number + 1, most_deals(self.rules) + 1)

    @property
    def waiting(self) -> list[int]:
        deal = self.open
        missing = [seat for seat in self.order if seat in deal.seated and seat not in deal.hands]
        return [] if self.over else missing

    @property
    def stage(self) -> str:
        """How far it has come: `2 of 7`."""
        return f"{self.open.number} of {most_deals(self.rules)}"

    def contract(self, deal: int | None = None) -> Contract:
        """What is played for in a deal: by default the open one, or the last one played."""
        latest = max(len(self.closed), 1) if self.over else self.open.number
        return self.rules.contract(deal or latest)

    def ledger(self) -> list[Posting]:
        """The points that count, in the order of the sheet."""
        return ledger(self, len(self.counted))

    def totals(self) -> list[int]:
        """By seat."""
        totals = add_up(self.ledger())
        return [totals[seat] for seat in range(len(self.names))]

    def standings(self) -> list[Standing]:
        """Best first. Level players share a place, and those who left come last."""
        totals = self.totals()
        played = {seat for deal in self.closed for seat in deal.hands}
        # Nobody wins a game by sitting down just as it ends.
        placed = [s for s in self.present if s in played or not self.over] or self.present
        ranking = {seat: (totals[seat], 0) for seat in placed}
        if self.rules.ties == "most-deals-won":
            first, outs = min(ranking.values()), [deal.out for deal in self.closed]
            ranking |= {s: (totals[s], -outs.count(s)) for s in placed if ranking[s] == first}
        keys = sorted(ranking.values())
        places = {seat: keys.index(ranking[seat]) + 1 for seat in placed}
        unplaced = sorted(set(self.order) - set(placed), key=totals.__getitem__)
        return [
            Standing(places.get(seat), seat, self.names[seat], totals[seat])
            for seat in [*sorted(placed, key=places.__getitem__), *unplaced]
        ]

    def leaders(self) -> list[int]:
        """The seats in first place, once a deal has been completed."""
        return [s.seat for s in self.standings() if s.place == 1] if self.closed else []

    def winners(self) -> list[str]:
        return self.named(self.leaders()) if self.over else []
