"""Everything that is done in an evening, as data, and the request that carries it."""

import datetime as dt
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, field

from scorekeeper.game.state import State
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules import Rules, Start

if TYPE_CHECKING:
    from scorekeeper.rummy.hands import Held

Hands = Mapping[int, "Held"]  # by seat


class Choices(Struct, frozen=True):
    """What a new game is given, or an edit changes. None leaves one as it is."""

    rules: Rules | None = None
    dealer: str | None = None  # a name, or the start of one
    decks: int | None = None
    jokers: int | None = None
    title: str | None = None
    date: dt.date | None = None
    target: int | None = None  # in place of the rules' own


class NewGame(Struct, frozen=True):
    """With `again`, a game's UUID, it is a rematch: what is not given is as it was there."""

    players: Sequence[str] = ()
    choices: Choices = Choices()
    cut: Sequence[Card] | None = None  # a card for each player, of which the lowest deals
    again: str | None = None


class _Move(Struct, frozen=True):
    """An action that adds a step to a game. Its name, in lower case, is stored with that."""

    @property
    def command(self) -> str:
        return type(self).__name__.lower()

    @property
    def seats(self) -> Sequence[int]:
        """Those that it names, which must not have changed hands on the way."""
        return ()


class _OfHands(_Move, frozen=True):
    hands: Hands

    @property
    def seats(self) -> Sequence[int]:
        return list(self.hands)


class _OfASeat(_Move, frozen=True):
    seat: int

    @property
    def seats(self) -> Sequence[int]:
        return [self.seat]


class Score(_OfHands, frozen=True):
    """Hands for the open deal, with any bonuses that were won with them."""

    bonuses: Sequence[tuple[int, str]] = ()  # each with the seat of one of the hands


class Fix(_OfHands, frozen=True):
    deal: int | None = None  # by default, the latest in which all of these seats have a hand


class Adjust(_OfASeat, frozen=True):
    amount: int | str  # points, or the name of a bonus
    deal: int | None = None
    why: str = ""
    retract: bool = False  # take the named bonus away again


class Buy(_OfASeat, frozen=True):
    pass


class Withdraw(_OfASeat, frozen=True):
    """Takes a hand of the open deal away, so that it is awaited again."""


class Redeal(_Move, frozen=True):
    pass


class Undo(_Move, frozen=True):
    pass


class Redo(_Move, frozen=True):
    pass


class Join(_Move, frozen=True):
    name: str
    next_deal: bool = False
    after: int | None = None
    start: Start | None = None  # by default, as the rules say

    @property
    def seats(self) -> Sequence[int]:
        return [] if self.after is None else [self.after]


class Leave(_OfASeat, frozen=True):
    pass


class Rename(_OfASeat, frozen=True):
    name: str


class Edit(_Move, frozen=True):
    choices: Choices = Choices()
    order: Sequence[int] | None = None

    @property
    def seats(self) -> Sequence[int]:
        return self.order or ()


class End(_Move, frozen=True):
    pass


_OfPlay = Score | Fix | Withdraw | Adjust | Buy | Redeal
Move = _OfPlay | Undo | Redo | Join | Leave | Rename | Edit | End
Action = NewGame | Move


class Seen(Struct, frozen=True):
    """What the sender was looking at. Whatever is given has to be so still."""

    game_id: int = 0
    names: Sequence[str] = ()  # by seat
    deal: int | None = None  # the open one
    versions: Mapping[tuple[int, int], str | None] = {}  # of hands, by deal and seat
    last_done: str | None = None  # the id of the step that `undo` would take back
    step: str | None = None  # the record's `latest`


class Request(Struct, frozen=True):
    """Sending it again changes nothing, since its `id` is stored with its step."""

    game: str  # a UUID, which for a new game is the sender's choice
    action: Action
    seen: Seen = Seen()
    id: str = field(default_factory=lambda: os.urandom(4).hex())
    phone: str | None = None  # whose phone it came from; empty if that is not known


def request_on(
    game: State, move: Move, deal: int | None = None, last_done: str | None = None
) -> Request:
    """From somebody who is looking at `game`."""
    return Request(game.record.uuid, move, Seen(game.id, game.names, deal, {}, last_done))


def request_for(new: NewGame) -> Request:
    from uuid import uuid4

    return Request(str(uuid4()), new)
