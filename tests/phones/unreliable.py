"""An evening on a bad network: requests are delayed, repeated and lost, while the scorer meddles.

The model knows nothing of versions. It says that a request may be entered only if nothing has
happened to what it is about since the first tap, and then that it must be.
"""

import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from scorekeeper import load_rules
from scorekeeper.errors import InputError
from scorekeeper.game.actions import Choices, NewGame, Redeal, Undo, request_for, request_on
from scorekeeper.keeper import Keeper
from scorekeeper.phones import submissions, view
from scorekeeper.phones.tables import CardTable

PLAYERS = ["Ana", "Ben", "Cy"]
KINDS = ["contract", "ten-phases", "points", "tile-rummy", "canasta"]


class Sent(NamedTuple):
    request: submissions.Move
    is_due: Callable[[], bool]
    happen: Callable[[], None]


class Moment(NamedTuple):
    """After a step that is in force."""

    hands: dict
    bonuses: int = 0
    is_redeal: bool = False


class Evening:
    def __init__(self, store, seed):
        self.store, self.random = store, random.Random(seed)
        self.keeper, self.scorer = Keeper(store), Keeper(store)
        self.in_flight, self.entered, self.taps, self.steps = [], set(), 0, 0
        self.rematch()

    def run(self, moves):
        phones = {self.hand: 30, self.withdrawal: 6, self.bonus: 4, self.undo_or_redeal: 6}
        others = {self.deliver: 60, self.undo: 6, self.redeal: 4, self.restart: 5, self.rematch: 1}
        kinds = phones | others
        for move in self.random.choices(list(kinds), kinds.values(), k=moves):
            move()
            deals = self.game.counted
            hands = {(d.number, PLAYERS[s]): h.points for d in deals for s, h in d.hands.items()}
            assert (hands, len(deals[0].adjustments)) == self.now[:2]
        return len(self.entered)

    @property
    def game(self):
        return self.scorer.games.get()

    @property
    def now(self):
        return self.history[-1]

    @property
    def deal(self):
        return len(self.now.hands) // len(PLAYERS) + 1

    def rematch(self):
        rules = load_rules(self.random.choice(KINDS))
        self.scorer.submit(request_for(NewGame(PLAYERS, Choices(rules))))
        self.history = [Moment({})]
        self.happenings = Counter()  # by deal and player

    def restart(self):
        self.keeper = Keeper(self.store)

    def tap(self, kind, is_due, happen, **fields):
        self.taps += 1
        request = kind(id=str(self.taps), game=self.game.record.uuid, **fields)
        self.in_flight.append(Sent(request, is_due, happen))

    def tap_a_hand(self, kind, place, worth, is_due=lambda: True, **fields):
        (deal, player), seen = place, self.happenings[place]
        self.tap(
            kind,
            lambda: self.happenings[place] == seen and deal <= self.deal and is_due(),
            lambda: self.changed(place, worth),
            deal=deal,
            player=player,
            version=view.state(self.game)["versions"][str(deal)][player],
            **fields,
        )

    def hand(self):
        deal = self.random.choice([*range(1, self.deal), *[self.deal] * 4])
        points, made = self.taps + 1, False if self.game.scheme.entry.outcome else None
        place = deal, self.random.choice(PLAYERS)
        self.tap_a_hand(submissions.Hand, place, points, points=points, made=made)

    def withdrawal(self):
        if places := [place for place in self.now.hands if place[0] == self.deal]:
            place = self.random.choice(places)
            self.tap_a_hand(submissions.Withdraw, place, None, lambda: place[0] == self.deal)

    def bonus(self):
        def given():
            self.took(Moment(self.now.hands, self.now.bonuses + 1))

        self.tap(
            submissions.Adjust, lambda: True, given, deal=1, player="Ana", points=self.taps + 1
        )

    def undo_or_redeal(self):
        seen, step = self.steps, self.game.record.latest
        choices = [(submissions.Undo, self.undone)] * (len(self.history) > 1)
        choices += [(submissions.Redeal, self.redealt)] * self.can_redeal
        for kind, happen in self.random.sample(choices, min(len(choices), 1)):
            self.tap(kind, lambda: self.steps == seen, happen, step=step)

    def deliver(self):
        if not self.in_flight:
            return
        sent = self.random.choice(self.in_flight[-self.random.choice([1, 2, 99]) :])
        if self.random.random() < 0.6:  # or else the answer is lost, and it will be sent again
            self.in_flight.remove(sent)
        request, game = sent.request, self.game
        due = request.game == game.record.uuid and sent.is_due()
        try:
            receipt = request.send(
                submissions.Desk(self.keeper, {game.record.uuid: CardTable(game)})
            )
        except InputError:
            assert not due and request.id not in self.entered
            return
        assert (receipt.change is None) == (request.id in self.entered)
        if receipt.change:
            assert due
            self.entered.add(request.id)
            sent.happen()

    def undo(self):
        if len(self.history) > 1:
            self.scorer.submit(request_on(self.game, Undo()))
            self.undone()

    @property
    def can_redeal(self):
        return bool(len(self.now.hands) % len(PLAYERS))

    def redeal(self):
        if self.can_redeal:
            self.scorer.submit(request_on(self.game, Redeal()))
            self.redealt()

    def took(self, moment):
        self.steps += 1
        self.history.append(moment)

    def changed(self, place, points):
        hands = {at: n for at, n in (self.now.hands | {place: points}).items() if n}
        self.took(Moment(hands, self.now.bonuses))
        self.happenings[place] += 1

    def undone(self):
        deal, gone = self.deal, self.history.pop()
        was, now = gone.hands, self.now.hands
        self.steps += 1
        self.happenings.update(place for place in was | now if was.get(place) != now.get(place))
        if gone.is_redeal or self.deal != deal:
            self.happenings.update((deal, player) for player in PLAYERS)

    def redealt(self):
        deal = self.deal
        kept = {place: n for place, n in self.now.hands.items() if place[0] != deal}
        self.took(Moment(kept, self.now.bonuses, is_redeal=True))
        self.happenings.update((deal, player) for player in PLAYERS)
