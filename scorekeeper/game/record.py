"""What is stored of a game: how it was set up, and every step since.

Entries are checked and resolved before they are written, so replaying them only folds and sums.
Each format is a superset of the one before, so these structs read every format as it stands.
Any change to them is a new version, and a default is part of the format, since it is left out.
"""

import datetime as dt
import os
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from scorekeeper.rummy.rules import (
    MAX_DECKS,
    MAX_JOKERS,
    MIN_PLAYERS,
    Count,
    OneLine,
    Rules,
    Start,
    Stored,
    Times,
    TotalPoints,
)
from scorekeeper.rummy.scheme import MAX_DEALS, MAX_TARGET

FORMAT_VERSION = 3

Seat = Annotated[int, Meta(ge=0)]  # an index into the players, in the order that they arrived
DealNumber = Annotated[int, Meta(ge=1, le=MAX_DEALS)]
_STANDARD_CARDS = r"(?:(?:JK|(?:10|[2-9JQKA])[CDHS]?)(?: |\Z)){0,60}"
_BOXED_CARDS = r"boxed:(?: (?:wild|skip|(?:1[0-2]|[1-9])[RBGY]?)){1,60}"
Cards = Annotated[str, Meta(pattern=rf"\A(?:{_STANDARD_CARDS}|{_BOXED_CARDS})\Z")]
Scored = Annotated[int, Meta(ge=-MAX_TARGET, le=MAX_TARGET)]
Decks = Annotated[int, Meta(ge=1, le=MAX_DECKS)]
Jokers = Annotated[int, Meta(ge=0, le=MAX_JOKERS)]


class _Entry(Stored, frozen=True, tag_field="is", tag=str.lower):
    pass


class Hand(_Entry, frozen=True):
    """A player's score for a deal. A later one for the same deal and seat replaces it."""

    deal: DealNumber
    seat: Seat
    points: Scored
    cards: Cards = ""
    out: bool = False
    made: bool | None = None  # on a ladder, whether the player went down
    counted: bool = True  # False in a game with no points, where 0 says nothing


class Withdrawal(_Entry, frozen=True):
    """Takes a hand out of the open deal, with any bonus that it won by going out."""

    deal: DealNumber
    seat: Seat


class Adjustment(_Entry, frozen=True):
    deal: DealNumber
    seat: Seat
    points: Scored
    why: OneLine = ""
    bonus: OneLine = ""  # its name in the rules, if it is one of theirs
    going_out: bool = False  # then it does not outlast a misdeal


class Multiplier(_Entry, frozen=True):
    """Multiplies the seat's hand in a deal, or the `others`', whenever those are entered."""

    deal: DealNumber
    seat: Seat
    times: Times
    why: OneLine
    others: bool = False
    going_out: bool = False
    bonus: OneLine = ""


class Allowance(_Entry, frozen=True):
    """More buys for one player, in a game that limits them."""

    deal: DealNumber
    seat: Seat
    buys: Count
    why: OneLine


Award = Adjustment | Multiplier | Allowance


def bonus_of(award: Award) -> str:
    """Only a bonus multiplies or allows buys, so there the reason surely starts with its name."""
    stored = "" if isinstance(award, Allowance) else award.bonus
    return stored if stored or isinstance(award, Adjustment) else award.why.partition(": ")[0]


class Retraction(_Entry, frozen=True):
    """Takes one bonus out of its deal again, however long ago it was given."""

    award: Award

    @property
    def deal(self) -> int:
        return self.award.deal


class Charge(_Entry, frozen=True):
    """What a player who sits down at `deal` pays for the deals missed. A later one replaces it."""

    deal: DealNumber
    seat: Seat
    points: int
    missed: tuple[DealNumber, ...]


class Restart(_Entry, frozen=True):
    """Puts a player on a total as `deal` begins, in a game with knock-outs."""

    deal: DealNumber
    seat: Seat
    total: TotalPoints
    if_knocked_out: bool = False  # it is ignored while a correction has lifted that


class Total(_Entry, frozen=True):
    """Corrects a total, in a game of which only the totals are known."""

    seat: Seat
    points: TotalPoints


class Buy(_Entry, frozen=True):
    deal: DealNumber
    seat: Seat


class Redeal(_Entry, frozen=True):
    deal: DealNumber


class Join(_Entry, frozen=True):
    deal: DealNumber
    seat: Seat
    name: OneLine
    after: Seat | None = None
    start: Start = "worst"  # how the charge is worked out, once the last deal missed has closed


class Leave(_Entry, frozen=True):
    deal: DealNumber
    seat: Seat


class Rename(_Entry, frozen=True):
    seat: Seat
    name: OneLine


class Dealer(_Entry, frozen=True):
    deal: DealNumber
    seat: Seat


class Seating(_Entry, frozen=True):
    order: tuple[Seat, ...]


class Repack(_Entry, frozen=True):
    decks: Decks | None = None
    jokers: Jokers | None = None


class Retitle(_Entry, frozen=True):
    title: OneLine


class Redate(_Entry, frozen=True):
    date: dt.date


class NewRules(_Entry, frozen=True):
    rules: Rules


class End(_Entry, frozen=True):
    pass


Entry = (
    Hand
    | Withdrawal
    | Adjustment
    | Multiplier
    | Allowance
    | Retraction
    | Charge
    | Restart
    | Total
    | Buy
    | Redeal
    | Join
    | Leave
    | Rename
    | Dealer
    | Seating
    | Repack
    | Retitle
    | Redate
    | NewRules
    | End
)

UNDO, REDO = "undo", "redo"
Moment = Annotated[dt.datetime, Meta(tz=True)]


class Phone(Stored, frozen=True):
    """Where a step was sent from. A phone that asks twice gives the same `request`."""

    request: OneLine
    owner: OneLine = ""


class Step(Stored, frozen=True):
    """The entries of one command. `undo` and `redo` are steps with no entries."""

    id: OneLine
    at: Moment
    command: OneLine
    entries: tuple[Entry, ...] = ()
    phone: Phone | None = None


class Setup(Stored, frozen=True):
    """A game as it began. The pack follows the rules unless decks or jokers are given."""

    at: Moment
    rules: Rules
    players: Annotated[tuple[OneLine, ...], Meta(min_length=MIN_PLAYERS)]
    dealer: Seat = 0
    date: dt.date | None = None
    title: OneLine = ""
    decks: Decks | None = None
    jokers: Jokers | None = None
    imported_from: OneLine = ""  # a score sheet's fingerprint, to know it again after corrections
    copy_of: OneLine = ""  # the UUID of a game that went two ways, if this is the second
    totals: tuple[TotalPoints, ...] = ()  # by seat, for a finished game whose deals are not known
    rematch_of: OneLine = ""  # a UUID


class History:
    """The steps in force, and the undone ones, of which `redo` restores the last."""

    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def take(self, step: Step) -> Step:
        """Follow one step, and return it or, for an undo or redo, the step that it acts on."""
        if step.command == UNDO:
            self.undone.append(self.done.pop())
            return self.undone[-1]
        if step.command == REDO:
            self.done.append(self.undone.pop())
        else:
            self.done.append(step)
            self.undone.clear()
        return self.done[-1]


class Record(Stored, frozen=True):
    uuid: OneLine
    setup: Setup
    steps: tuple[Step, ...] = ()

    @property
    def last_played(self) -> dt.datetime:
        return self.steps[-1].at if self.steps else self.setup.at

    @property
    def latest(self) -> str:
        """It changes with every step, even an undo."""
        return self.steps[-1].id if self.steps else "new"

    @property
    def origin(self) -> str:
        """The same for a game and every copy that was split from it."""
        return self.setup.copy_of or self.uuid

    def with_step(
        self,
        command: str,
        entries: tuple[Entry, ...] = (),
        phone: Phone | None = None,
        step_id: str = "",
    ) -> "Record":
        step = Step(step_id or os.urandom(4).hex(), now(), command, entries, phone)
        return replace(self, steps=(*self.steps, step))

    def step_for(self, request: str) -> Step | None:
        """The one that was made for the request with this id."""
        return next(
            (s for s in self.steps if (s.phone.request if s.phone else s.id) == request), None
        )

    def history(self) -> History:
        history = History()
        for step in self.steps:
            history.take(step)
        return history


def now() -> dt.datetime:
    return dt.datetime.now().astimezone().replace(microsecond=0)
