"""The facts that replaying a record gives: the seats, the entries, and each seat's contract."""

from collections.abc import Collection
from copy import copy
from math import prod
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import astuple

from scorekeeper.game.record import (
    Adjustment,
    Allowance,
    Award,
    Charge,
    Hand,
    Join,
    Multiplier,
    Record,
    Restart,
)
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.rules import Pack, Rules

_BySeat = dict[int, int]


class Deal(Struct):
    """A seat that is in `seated` but not in `hands` is still waited for."""

    number: int
    dealer: int
    seated: list[int]
    zero_is_out: bool = True
    hands: dict[int, Hand] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    multipliers: list[Multiplier] = field(default_factory=list)
    allowances: list[Allowance] = field(default_factory=list)
    buys: list[int] = field(default_factory=list)
    leavers: list[int] = field(default_factory=list)  # those who left while it was played
    # Those who had been knocked out, each with any hand that was entered and does not count.
    aside: dict[int, Hand | None] = field(default_factory=dict)

    def set_aside(self, knocked_out: Collection[int]) -> None:
        for seat in [seat for seat in self.aside if seat not in knocked_out]:
            self.seated.append(seat)
            if hand := self.aside.pop(seat):
                self.hands[seat] = hand
        for seat in [seat for seat in self.seated if seat in knocked_out]:
            self.seated.remove(seat)
            self.aside[seat] = self.hands.pop(seat, None)

    def retract(self, award: Award) -> None:
        if isinstance(award, Adjustment):
            self.adjustments.remove(award)
        elif isinstance(award, Multiplier):
            self.multipliers.remove(award)
        else:
            self.allowances.remove(award)

    @property
    def awards(self) -> list[Award]:
        return [*self.adjustments, *self.multipliers, *self.allowances]

    @property
    def complete(self) -> bool:
        return 0 < len(self.hands) == len(self.seated)

    @property
    def empty_handed(self) -> list[int]:
        return [
            h.seat
            for h in self.hands.values()
            if h.out or (self.zero_is_out and not h.points and h.counted and h.made is not False)
        ]

    @property
    def touched(self) -> bool:
        return bool(self.hands or self.awards or self.buys) or any(self.aside.values())

    @property
    def for_going_out(self) -> list[Adjustment | Multiplier]:
        """The bonuses that only its winner can have earned."""
        bonuses: list[Adjustment | Multiplier] = [*self.adjustments, *self.multipliers]
        return [bonus for bonus in bonuses if bonus.going_out]

    def went_down(self, seat: int) -> bool:
        made = self.hands[seat].made
        return seat in self.empty_handed if made is None else made

    def multipliers_of(self, seat: int) -> list[Multiplier]:
        counting = (each for each in self.multipliers if each.seat not in self.aside)
        return [each for each in counting if (each.seat != seat) == each.others]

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
        self.title, self.date = setup.title, setup.date
        self.decks, self.jokers = setup.decks, setup.jokers
        self.names = list(setup.players)
        self.order = list(range(len(self.names)))  # of play, empty seats included
        self.left: dict[int, int] = {}  # the deal in which each seat was left
        self.joins: dict[tuple[int, int], Join] = {}  # by deal and seat
        self.charges: dict[tuple[int, int], Charge] = {}  # likewise
        self.restarts: dict[tuple[int, int], Restart] = {}  # likewise
        self.entered: list[Deal] = []  # every complete deal, even past the end of the game
        self.open = Deal(1, setup.dealer, list(self.order))  # past the last deal once finished
        self.ended = False
        self.bare_totals = list(setup.totals)
        self._rungs: list[tuple[_BySeat, _BySeat]] = []  # on a ladder, in each deal and after it
        self.has_had_knock_outs = False  # under these rules or earlier ones
        self.play_by(setup.rules)

    def play_by(self, rules: Rules) -> None:
        self.rules, self.scheme = rules, rules.scheme
        self.has_had_knock_outs |= self.scheme.end.knocks_out
        self._last_number = rules.last_number
        self.some_deal_is_multiplied = any(deal.times != 1 for deal in rules.deals)
        for deal in (*self.entered, self.open):
            deal.zero_is_out = self.scheme.entry.cards
        self.reconsider(1)

    def reconsider(self, deal: int) -> None:
        """Forget what was worked out for this deal and those after it."""
        del self._rungs[deal - 1 :]

    def fork(self, record: Record) -> Self:
        """A copy that can take entries for the open deal, without replaying the closed ones."""
        fork = copy(self)
        vars(fork).update(
            {key: copy(v) for key, v in vars(self).items() if type(v) in (list, dict)}
        )
        fork.record, fork.open = record, Deal(*map(copy, astuple(self.open)))
        return fork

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
        if not self.rules.packs:
            return usual
        pack = usual.with_decks(self.decks or usual.decks)
        return pack if self.jokers is None else Pack(pack.up_to_players, pack.decks, self.jokers)

    @property
    def called_bonuses(self) -> list[str]:
        """Those that a player has to claim. The others are paid unasked."""
        return [name for name, bonus in self.rules.bonuses.items() if not bonus.at_end]

    @property
    def starter(self) -> int:
        return self.after(self.open.dealer, self.open.seated)

    def named(self, seats: list[int]) -> list[str]:
        return [self.names[seat] for seat in seats]

    def after(self, seat: int, among: list[int]) -> int:
        """The next player in the order of play."""
        place = self.order.index(seat) + 1
        return next(filter(among.__contains__, self.order[place:] + self.order[:place]))

    def _rung(self, deal: int, seat: int) -> int:
        """A latecomer starts level with the lowest. It is past the last contract at the top."""
        if not self.scheme.advance.own_contracts:
            return deal
        while len(self._rungs) < min(deal, self.open.number):
            self._climb(self.deal(len(self._rungs) + 1))
        rungs = self._rungs[deal - 1][0] if deal <= self.open.number else self._rungs[-1][1]
        return rungs.get(seat) or min((rungs[s] for s in self.present if s in rungs), default=1)

    def _climb(self, deal: Deal) -> None:
        first = dict.fromkeys(range(len(self.record.setup.players)), 1)
        at = self._rungs[-1][1] if self._rungs else first
        lowest = min((at[seat] for seat in deal.seated if seat in at), default=1)
        at = dict.fromkeys(deal.seated, lowest) | at
        self._rungs.append((at, {s: rung + self._makes(deal, s, rung) for s, rung in at.items()}))

    def _makes(self, deal: Deal, seat: int, rung: int) -> bool:
        if self.scheme.advance.out_on_last and rung >= len(self.rules.deals):
            return deal.out == seat
        return seat in deal.hands and deal.went_down(seat)

    def contract_number(self, deal: int, seat: int) -> int:
        return min(self._rung(deal, seat), self._last_number)

    def contract(self, deal: int, seat: int) -> Contract:
        return self.rules.contract(self.contract_number(deal, seat))

    def contracts(self, deal: int) -> dict[Contract, list[int]]:
        """What is played for in a deal, and by which seats. The lowest contract comes first."""
        seated = self.deal(deal).seated if deal <= self.open.number else self.present
        seats: dict[int, list[int]] = {}
        for seat in filter(seated.__contains__, self.order):
            seats.setdefault(self.contract_number(deal, seat), []).append(seat)
        return {self.rules.contract(number): seats[number] for number in sorted(seats)}

    def rules_in(self, deal: int) -> Rules:
        """With that deal's wild cards, which on a ladder are the same for every contract."""
        return self.rules.for_deal(self.contract_number(deal, 0))

    def made(self, deal: Deal, seat: int) -> bool:
        """Did this hand take its player up the ladder?"""
        return self._makes(deal, seat, self.contract_number(deal.number, seat))

    def made_after(self, deals: int) -> list[int]:
        """By seat, the contracts that are behind them after that many deals."""
        return [self._rung(deals + 1, seat) - 1 for seat in range(len(self.names))]

    def outcome(self, deal: Deal, seat: int) -> Literal["out", "down", "missed"] | None:
        """The word that enters a hand, if the scheme asks for one."""
        if not self.scheme.entry.outcome:
            return None
        return "out" if deal.out == seat else "down" if deal.went_down(seat) else "missed"

    def winner_of(self, deal: Deal) -> int | None:
        """Whoever went out or, where hands go to the winner, else has the one lowest."""
        tally = self.scheme.tally
        if not tally.transfers:
            return deal.out
        if not deal.complete:
            return None
        hands = {seat: (not h.out, tally.capped(h.points)) for seat, h in deal.hands.items()}
        lowest = [seat for seat, hand in hands.items() if hand == min(hands.values())]
        return lowest[0] if len(lowest) == 1 else None

    def times(self, deal: Deal, seat: int) -> int:
        """What a hand is multiplied by."""
        usual = self.rules.deal(self.contract_number(deal.number, seat)).times
        return usual * prod(each.times for each in deal.multipliers_of(seat))
