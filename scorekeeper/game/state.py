"""Who sits where and what has been entered: the facts that replaying a record gives."""

from msgspec import Struct, field

from scorekeeper.game.record import Adjustment, Charge, Hand, Join, Multiplier, Record
from scorekeeper.rummy.rules import Pack, Rules


class Deal(Struct):
    """A seat that is in `seated` but not in `hands` is still waited for."""

    number: int
    dealer: int
    seated: list[int]
    hands: dict[int, Hand] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    multipliers: list[Multiplier] = field(default_factory=list)
    buys: list[int] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return len(self.hands) == len(self.seated)

    @property
    def empty_handed(self) -> list[int]:
        hands = self.hands.values()
        return [
            h.seat for h in hands if h.out or (not h.points and h.counted and h.made is not False)
        ]

    @property
    def touched(self) -> bool:
        return bool(self.hands or self.adjustments or self.multipliers or self.buys)

    def went_down(self, seat: int) -> bool:
        made = self.hands[seat].made
        return seat in self.empty_handed if made is None else made

    def multipliers_of(self, seat: int) -> list[Multiplier]:
        return [each for each in self.multipliers if (each.seat != seat) == each.others]

    @property
    def out(self) -> int | None:
        """The player marked out, or else the only one with 0."""
        zeros = self.empty_handed
        candidates = [seat for seat in zeros if self.hands[seat].out] or zeros
        return candidates[0] if len(candidates) == 1 else None


class State:
    """Only `replay` changes one."""

    def __init__(self, record: Record, game_id: int) -> None:
        setup = record.setup
        self.id = game_id
        self.record = record
        self.rules: Rules = setup.rules
        self.title, self.date = setup.title, setup.date
        self.decks, self.jokers = setup.decks, setup.jokers
        self.names = list(setup.players)
        self.order = list(range(len(self.names)))  # of play, empty seats included
        self.left: dict[int, int] = {}  # the deal in which each seat was left
        self.joins: dict[tuple[int, int], Join] = {}  # by deal and seat
        self.charges: dict[tuple[int, int], Charge] = {}  # likewise
        self.entered: list[Deal] = []  # every complete deal, even past the end of the game
        self.open = Deal(1, setup.dealer, list(self.order))  # past the last deal once finished
        self.ended = False
        self.bare_totals = list(setup.totals)

    def deal(self, number: int) -> Deal:
        return self.open if number == self.open.number else self.entered[number - 1]

    @property
    def totals_only(self) -> bool:
        return bool(self.bare_totals)

    @property
    def players(self) -> list[str]:
        return self.named(self.order)

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.left]

    @property
    def arriving(self) -> list[Join]:
        """The players who sit down at the next deal."""
        return [join for join in self.joins.values() if join.deal > self.open.number]

    @property
    def pack(self) -> Pack:
        usual = self.rules.pack(len(self.present))
        pack = usual.with_decks(self.decks or usual.decks)
        return pack if self.jokers is None else Pack(pack.up_to_players, pack.decks, self.jokers)

    @property
    def starter(self) -> int:
        return self.after(self.open.dealer, self.open.seated)

    def named(self, seats: list[int]) -> list[str]:
        return [self.names[seat] for seat in seats]

    def after(self, seat: int, among: list[int]) -> int:
        """The next player in the order of play."""
        place = self.order.index(seat) + 1
        return next(other for other in self.order[place:] + self.order[:place] if other in among)
