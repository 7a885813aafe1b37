"""Playing a game through `submit`, as any front end does. `table.py` is for the command line."""

import pytest

from scorekeeper import InputError, load_rules
from scorekeeper.game.actions import Choices, Edit, NewGame, Score, request_for, request_on
from scorekeeper.keeper import Keeper
from scorekeeper.report.shapes import summarise
from scorekeeper.rummy.hands import Held
from scorekeeper.talk.line import correction, understand

ANA, BEN, CY, DEE, EVE = range(5)
# A whole game of the usual rules: Ana 280, Ben 113, Cy 261.
WHOLE_GAME = [
    (0, 25, 35),
    (48, 0, 12),
    (15, 61, 0),
    (0, 9, 77),
    (30, 0, 44),
    (102, 18, 0),
    (85, 0, 93),
]


class Scorer:
    """A move is an action, or a line of table talk such as `ana=out ben=kq5` or `ben buy`."""

    def __init__(self, store):
        self.keeper = Keeper(store)

    def start(self, names="Ana Ben Cy", rules="contract", **choices):
        names = names.split() if isinstance(names, str) else names
        new = NewGame(names, Choices(load_rules(rules), **choices))
        self.receipt = self.keeper.submit(request_for(new))
        return self

    @property
    def game(self):
        return self.keeper.games.get()

    def do(self, *moves, **seen):
        for move in moves:
            action = understand([move], self.game) if isinstance(move, str) else move
            self.receipt = self.keeper.submit(request_on(self.game, action, **seen))
        return self

    def fix(self, line, deal=None):
        return self.do(correction([line], self.game, deal))

    def deals(self, *deals):
        """Score whole deals, with the points in seating order."""
        for points in deals:
            self.do(Score(dict(zip(self.game.waiting, map(Held, points), strict=True))))
        return self

    def refused(self, move, code=None, **seen):
        """The error of a move that must fail and leave the store as it was."""
        before = self.keeper.path.read_bytes()
        with pytest.raises(InputError) as raised:
            move() if callable(move) else self.do(move, **seen)
        assert self.keeper.path.read_bytes() == before
        assert code in (None, raised.value.code), raised.value.message
        return raised.value

    @property
    def warnings(self):
        """Of the last move, by code."""
        return {notice.code: notice.message for notice in self.receipt.warnings}

    @property
    def summary(self):
        """The game as `--json` gives it."""
        return summarise(self.game)

    @property
    def totals(self):
        return {standing.player: standing.total for standing in self.game.standings()}

    @property
    def places(self):
        return [(standing.place, standing.player) for standing in self.game.standings()]

    @property
    def waiting(self):
        return self.game.named(self.game.waiting)

    @property
    def dealer(self):
        return self.game.names[self.game.open.dealer]

    @property
    def contracts(self):
        """The number of the contract that each player of the open deal is on."""
        game, deal = self.game, self.game.open
        return {game.names[seat]: game.contract_number(deal.number, seat) for seat in deal.seated}

    @property
    def made(self):
        """How many contracts each player has behind them."""
        return dict(zip(self.game.names, self.game.contracts_made(), strict=True))

    def dealers(self, deals):
        """Play some deals, and give the dealer of each."""
        seen = []
        for _ in range(deals):
            seen.append(self.dealer)
            self.deals([0] + [20] * (len(self.waiting) - 1))
        return seen

    def remedies(self, code):
        """Of the last move's one warning with this code."""
        (notice,) = (notice for notice in self.receipt.warnings if notice.code == code)
        return remedies(notice)

    def edit(self, order=None, rules=None, **choices):
        return self.do(Edit(Choices(rules and load_rules(rules), **choices), order))

    def again(self):
        self.receipt = self.keeper.submit(request_for(NewGame(again=self.game.record.uuid)))
        return self

    def result(self, rules="contract", date=None, **totals):
        """Add a game of which only the totals are known. It gives the game and its warnings."""
        choices = Choices(load_rules(rules), date=date)
        return self.keeper.past.add_result(list(totals.items()), choices)

    def league(self, rules=None, period=None):
        return self.keeper.seasons.league(rules, period)[0]


def remedies(notice):
    """Each as its action, followed by its arguments."""
    return [(remedy.action, *remedy.arguments) for remedy in notice.remedies]
