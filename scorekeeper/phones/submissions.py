"""What a phone sends, read as a request to the keeper."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple, TypeVar
from uuid import NAMESPACE_URL, uuid5

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.errors import InputError
from scorekeeper.game import actions
from scorekeeper.game.actions import Request, Seen
from scorekeeper.game.change import change_made_by
from scorekeeper.game.game import Game
from scorekeeper.keeper import Keeper
from scorekeeper.keeper.requests import Receipt
from scorekeeper.language import tr
from scorekeeper.phones import seats
from scorekeeper.phones.echoes import refuse_echoes
from scorekeeper.phones.tables import CardTable
from scorekeeper.rummy.cards import Card, Deck
from scorekeeper.rummy.hands import Held, within_limits
from scorekeeper.rummy.notation import read_keys
from scorekeeper.rummy.rules import OneLine
from scorekeeper.talk.line import understand, understand_from
from scorekeeper.wording import quoted

MOST_TABLES, MOST_TALK = 50, 500
_Body = TypeVar("_Body", bound=Struct)
Cards = Annotated[list[str], Meta(min_length=1, max_length=60)]


class Desk(NamedTuple):
    """What a request is carried out with."""

    keeper: Keeper
    tables: Mapping[str, CardTable]
    hands_only: bool = False


class Submission(Struct, kw_only=True):
    id: Annotated[str, Meta(pattern=r"\A[ -~]{1,100}\Z")]
    by: OneLine = ""
    preview: bool = False

    def send(self, desk: Desk) -> Receipt:
        request = self.request(desk)
        return desk.keeper.preview(request) if self.preview else desk.keeper.submit(request)

    def request(self, desk: Desk) -> Request:
        raise NotImplementedError


class Start(Submission, kw_only=True):
    players: list[OneLine] = []
    rules: OneLine | None = None
    again: OneLine | None = None

    def salted(self, key: str) -> "Start":
        """Its id becomes the game's UUID, which no other evening may come upon."""
        return replace(self, id=str(uuid5(NAMESPACE_URL, f"{key}/{self.id}")))

    def request(self, desk: Desk) -> Request:
        if self.id not in desk.tables:
            self._require_room(desk)
        rules = None if self.rules is None else desk.keeper.rulebooks.listed(self.rules).rules
        new = actions.NewGame(self.players, actions.Choices(rules), again=self.again)
        return Request(self.id, new)

    def _require_room(self, desk: Desk) -> None:
        if self.again is not None and self.again not in desk.tables:
            raise _wrong_game()
        if self.again and desk.tables[self.again].rematch:
            raise InputError("changed-meanwhile", tr("Somebody has just started the next game."))
        if len(desk.tables) >= MOST_TABLES:
            message = tr(
                "This evening has had {n} games. Start the next at the laptop.", n=MOST_TABLES
            )
            raise InputError("too-many-games", message)


class Move(Submission, kw_only=True):
    game: OneLine
    step: OneLine | None = None
    deal: int | None = None
    wary: bool = False  # ask before a hand is counted in two deals

    def request(self, desk: Desk) -> Request:
        table = desk.tables.get(self.game)
        game = table.game if table else desk.keeper.games.with_uuid(self.game)
        if game and (step := game.record.step_for(self.id)):
            game = change_made_by(step, game).before  # a repeat means what it meant then
        elif game and table:
            self.check(table, desk)
        else:
            raise _wrong_game()
        move = self.move(game)
        owner = self.by if self.by in game.names else ""
        return Request(self.game, move, self.seen(game, move), self.id, owner)

    def check(self, table: CardTable, desk: Desk) -> None:
        """Refuse what the keeper would take, but a phone should not send."""
        game = table.game
        is_wary = self.wary and self.deal == game.open.number
        if is_wary and isinstance(move := self.move(game), actions.Score):
            refuse_echoes(game, move, self.by)

    def move(self, game: Game) -> actions.Move:
        raise NotImplementedError

    def seen(self, game: Game, move: actions.Move) -> Seen:
        return Seen(game.id, game.names, self.deal, step=self.step)


class _OfTheGame(Move, kw_only=True):
    action: ClassVar[actions.Move]
    step: OneLine

    def move(self, game: Game) -> actions.Move:
        return self.action


class Undo(_OfTheGame):
    action = actions.Undo()


class Redo(_OfTheGame):
    action = actions.Redo()


class Redeal(_OfTheGame):
    action = actions.Redeal()


class End(_OfTheGame):
    action = actions.End()


class Join(Move, kw_only=True):
    player: OneLine
    after: OneLine = ""
    next_deal: bool = False

    def move(self, game: Game) -> actions.Move:
        after = seats.named(game, self.after) if self.after else None
        return actions.Join(self.player, self.next_deal, after)


class _OfAPlayer(Move, kw_only=True):
    player: OneLine
    seat: OneLine | None = None  # its tag, which outlasts a rename

    def seat_in(self, game: Game) -> int:
        return (
            seats.named(game, self.player) if self.seat is None else seats.tagged(game, self.seat)
        )


class Leave(_OfAPlayer, kw_only=True):
    def move(self, game: Game) -> actions.Move:
        return actions.Leave(self.seat_in(game))


class Rename(_OfAPlayer, kw_only=True):
    name: OneLine

    def move(self, game: Game) -> actions.Move:
        return actions.Rename(self.seat_in(game), self.name)


class Adjust(_OfAPlayer, kw_only=True):
    points: int | None = None
    bonus: OneLine | None = None
    why: OneLine = ""
    retract: bool = False

    def move(self, game: Game) -> actions.Move:
        amount = self.points if self.bonus is None else self.bonus
        if amount is None or None not in (self.points, self.bonus):
            raise InputError("unreadable", tr("Send just one of points and bonus."))
        if self.retract and self.bonus is None:
            raise InputError("unreadable", tr("Only a bonus can be taken away. Send its name."))
        return actions.Adjust(self.seat_in(game), amount, self.deal, self.why, self.retract)

    def seen(self, game: Game, move: actions.Move) -> Seen:
        return Seen(game.id, game.names, step=self.step)  # any deal can be adjusted


class _OfAHand(_OfAPlayer, kw_only=True):
    deal: int
    version: OneLine | None = None
    rematch: OneLine = ""  # the one that its sender knew of

    def check(self, table: CardTable, desk: Desk) -> None:
        game = table.game
        if table.rematch not in ("", self.rematch) and not (game.over or table.is_usual):
            raise _wrong_game()
        if desk.hands_only and self.deal < len(game.counted) - (not game.over):
            message = tr("Deal {deal} can be changed only at the laptop.", deal=self.deal)
            raise InputError("wrong-deal", message)
        super().check(table, desk)

    def seen(self, game: Game, move: actions.Move) -> Seen:
        deal = None if isinstance(move, actions.Fix) else self.deal
        versions = {(self.deal, self.seat_in(game)): self.version}
        return Seen(game.id, game.names, deal, versions, step=self.step)


class Buy(_OfAHand, kw_only=True):
    def move(self, game: Game) -> actions.Move:
        return actions.Buy(self.seat_in(game))


class Withdraw(_OfAHand, kw_only=True):
    version: OneLine

    def move(self, game: Game) -> actions.Move:
        return actions.Withdraw(self.seat_in(game))


class Hand(_OfAHand, kw_only=True):
    version: OneLine
    cards: Cards | None = None
    points: int | None = None
    out: bool = False
    made: bool | None = None
    bonuses: list[OneLine] = []

    def check(self, table: CardTable, desk: Desk) -> None:
        if desk.hands_only and self.bonuses:
            raise hands_only()
        super().check(table, desk)

    def move(self, game: Game) -> actions.Move:
        """A new hand, or a correction of the one that the sender saw."""
        if (self.cards is not None) + (self.points is not None) + self.out > 1:
            raise InputError("ambiguous-hand", tr("Send just one of cards, points and out."))
        seat = self.seat_in(game)
        points = None if self.points is None else within_limits(self.points, game.scheme.entry.most)
        cards = tuple(_card(text, game.rules.deck) for text in self.cards or ())
        held = Held(points, cards, self.out, self.made)
        if not any(deal.number == self.deal and seat in deal.hands for deal in game.counted):
            return actions.Score({seat: held}, [(seat, name) for name in self.bonuses])
        if self.bonuses:
            message = tr("That hand is there already. Give its bonus by itself.")
            raise InputError("changed-meanwhile", message)
        return actions.Fix({seat: held}, self.deal)


class Talk(Move, kw_only=True):
    """A line as it is typed at the prompt. A hand with no name is its sender's."""

    deal: int
    text: Annotated[str, Meta(pattern=r"\S", max_length=MOST_TALK)]
    versions: dict[str, OneLine] = {}  # of the open deal's hands, by player

    def move(self, game: Game) -> actions.Move:
        if self.by in game.names:
            return understand_from(game.names.index(self.by), self.text, game)
        return understand([self.text], game)

    def seen(self, game: Game, move: actions.Move) -> Seen:
        hands = move.hands if isinstance(move, actions.Score) else {}
        versions = {(self.deal, seat): self.versions.get(game.names[seat]) for seat in hands}
        return Seen(game.id, game.names, self.deal, versions, step=self.step)


class Asked(Struct, kw_only=True):
    """A question for the referee, which changes nothing."""

    game: OneLine
    kind: Literal["check", "layoff", "swap", "solve"]
    cards: Cards
    on: Annotated[list[str], Meta(max_length=60)] = []
    player: OneLine | None = None


BY_ROUTE: dict[str, type[Submission]] = {
    "hands": Hand,
    "buys": Buy,
    "games": Start,
    "talk": Talk,
    "withdraw": Withdraw,
    "adjust": Adjust,
    "undo": Undo,
    "redo": Redo,
    "redeal": Redeal,
    "join": Join,
    "leave": Leave,
    "rename": Rename,
    "end": End,
}


def read(body: bytes, kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        message = tr("The request cannot be read: {why}.", why=error)
        raise InputError("unreadable", message) from None


def hands_only() -> InputError:
    return InputError(
        "hands-only", tr("Here the phones enter hands and buys. Do that at the laptop.")
    )


def _wrong_game() -> InputError:
    return InputError(
        "wrong-game", tr("That was meant for another game than the one being played.")
    )


def _card(text: str, deck: Deck) -> Card:
    if len(cards := read_keys(text, deck)) != 1:
        message = tr("{text} is not one card. Send each by itself.", text=quoted(text))
        raise InputError("unknown-card", message)
    return cards[0].face
