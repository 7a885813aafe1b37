"""The score sheet: the state of a game, derived from its record."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

from scorekeeper.game.record import Adjustment, Charge, Game, Hand, Join
from scorekeeper.rummy.rules import Contract, Pack, Rules
from scorekeeper.wording import deals_text

Status = Literal["playing", "finished", "ended"]


class Row(Struct):
    """One deal. A seat that is in `seated` but not in `hands` is still waited for."""

    number: int
    dealer: int
    seated: list[int]
    hands: dict[int, Hand] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    buys: list[int] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return len(self.hands) == len(self.seated)

    @property
    def out(self) -> int | None:
        """The player marked out, or else the only one with 0."""
        zeros = [hand for hand in self.hands.values() if hand.points == 0]
        candidates = [hand for hand in zeros if hand.out] or zeros
        return candidates[0].seat if len(candidates) == 1 else None

    def points(self, seat: int) -> int:
        """The hand with its bonuses and penalties."""
        extra = sum(entry.points for entry in self.adjustments if entry.seat == seat)
        return extra + (self.hands[seat].points if seat in self.hands else 0)


class Standing(NamedTuple):
    place: int | None  # None for a player who left
    seat: int
    player: str
    total: int


class Sheet:
    """A game after its steps so far. Only `replay` changes one."""

    def __init__(self, game: Game, game_id: int) -> None:
        setup = game.setup
        self.id = game_id
        self.game = game
        self.rules: Rules = setup.rules
        self.title, self.date = setup.title, setup.date
        self.decks, self.jokers = setup.decks, setup.jokers
        self.names = list(setup.players)
        self.order = list(range(len(self.names)))  # round the table, empty seats included
        self.left: set[int] = set()
        self.joins: dict[tuple[int, int], Join] = {}  # by deal and seat
        self.charges: dict[tuple[int, int], Charge] = {}  # likewise
        self.closed: list[Row] = []
        self.next = Row(1, setup.dealer, list(self.order))  # past the last deal once finished
        self.ended = False

    @property
    def status(self) -> Status:
        if len(self.closed) >= len(self.rules.deals):
            return "finished"
        return "ended" if self.ended else "playing"

    @property
    def over(self) -> bool:
        return self.status != "playing"

    @property
    def contract(self) -> Contract:
        """The open deal's contract, or the last one played."""
        return self.rules.contract(max(len(self.closed), 1) if self.over else self.next.number)

    @property
    def rows(self) -> list[Row]:
        """The deals that have been reached."""
        return self.closed if self.status == "finished" else [*self.closed, self.next]

    @property
    def counted(self) -> list[Row]:
        """The deals that the totals are made of."""
        return self.closed if self.over else self.rows

    @property
    def players(self) -> list[str]:
        return self.named(self.order)

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.left]

    @property
    def waiting(self) -> list[int]:
        row = self.next
        missing = [seat for seat in self.order if seat in row.seated and seat not in row.hands]
        return [] if self.over else missing

    @property
    def arriving(self) -> list[Join]:
        """The players who sit down at the next deal."""
        return [join for join in self.joins.values() if join.deal > self.next.number]

    @property
    def pack(self) -> Pack:
        usual = self.rules.pack(len(self.present))
        pack = usual.with_decks(self.decks or usual.decks)
        return pack if self.jokers is None else Pack(pack.up_to_players, pack.decks, self.jokers)

    @property
    def starter(self) -> int:
        return self.after(self.next.dealer, self.next.seated)

    def named(self, seats: list[int]) -> list[str]:
        return [self.names[seat] for seat in seats]

    def after(self, seat: int, among: list[int]) -> int:
        """The next player round the table."""
        place = self.order.index(seat) + 1
        return next(other for other in self.order[place:] + self.order[:place] if other in among)

    def totals(self) -> list[int]:
        """By seat."""
        totals = [0] * len(self.names)
        for row in self.counted:
            for hand in row.hands.values():
                totals[hand.seat] += hand.points
            for adjustment in row.adjustments:
                totals[adjustment.seat] += adjustment.points
        for charge in self.charges.values():
            totals[charge.seat] += charge.points
        return totals

    def standings(self) -> list[Standing]:
        """Best first. Equal totals share a place, and players who left come last."""
        totals = self.totals()
        played = {seat for row in self.closed for seat in row.hands}
        # Nobody wins a game by sitting down just as it ends.
        placed = [s for s in self.present if s in played or not self.over] or self.present
        ranking = {seat: (totals[seat], 0) for seat in placed}
        if self.rules.ties == "most-deals-won":
            best = min(ranking.values())[0]
            outs = [row.out for row in self.closed]
            ranking |= {s: (best, -outs.count(s)) for s in ranking if totals[s] == best}
        keys = sorted(ranking.values())
        places: list[tuple[int | None, int]] = [
            *sorted(((keys.index(key) + 1, s) for s, key in ranking.items()), key=lambda p: p[0]),
            *(
                (None, seat)
                for seat in sorted(set(self.order) - set(placed), key=totals.__getitem__)
            ),
        ]
        return [Standing(place, seat, self.names[seat], totals[seat]) for place, seat in places]

    def leaders(self) -> list[int]:
        """The seats in first place, once a deal has been completed."""
        return [s.seat for s in self.standings() if s.place == 1] if self.closed else []

    def winners(self) -> list[str]:
        return self.named(self.leaders()) if self.over else []

    def joining_charges(self, deal: int) -> list[Adjustment]:
        return [
            Adjustment(deal, charge.seat, charge.points, f"missed {deals_text(charge.missed)}")
            for charge in self.charges.values()
            if charge.deal == deal
        ]

    def extras(self, deal: int) -> list[Adjustment]:
        """A deal's joining charges, bonuses and penalties."""
        rows = self.rows
        return self.joining_charges(deal) + (
            rows[deal - 1].adjustments if deal <= len(rows) else []
        )
