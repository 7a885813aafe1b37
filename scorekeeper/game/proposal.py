"""What an action asks to have recorded, and the checks that many of them share."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.game import Game
from scorekeeper.game.record import Entry
from scorekeeper.game.state import Deal
from scorekeeper.language import tr


class Proposal(NamedTuple):
    """The checked entries of one step. `hints` say how a seat's hand could be read otherwise."""

    entries: Sequence[Entry] = ()
    warnings: Sequence[Notice] = ()
    hints: Mapping[int, str] = MappingProxyType({})


def open_deal(game: Game) -> Deal:
    if game.over:
        raise InputError(
            "game-over",
            tr("Game {id} is over.", id=game.id),
            *_reopening(game),
            Remedy(tr("To correct a hand"), "fix", help=True),
            Remedy(tr("For a rematch"), "new", again=True, game=game.id),
        )
    return game.open


def counted_deal(game: Game, number: int) -> Deal:
    if game.totals_only:
        remedy = Remedy(
            tr("To correct one"), "fix", {game.names[0]: game.totals()[0]}, game=game.id
        )
        raise InputError(
            "unknown-deal", tr("Game {id} has no deals, only totals.", id=game.id), remedy
        )
    if not 1 <= number <= len(game.counted):
        message = tr("Game {id} has not played a deal {deal}.", id=game.id, deal=number)
        if not game.counted:
            raise InputError("unknown-deal", message, *_reopening(game))
        choice = tr("Choose 1 to {last}.", last=len(game.counted))
        raise InputError("unknown-deal", f"{message} {choice}")
    return game.deal(number)


def require_seated(game: Game, deal: Deal, seat: int) -> None:
    if seat in deal.seated:
        return
    who, is_open = {"name": game.names[seat], "deal": deal.number}, deal is game.open
    if is_open and any(s == seat and n > deal.number for n, s in (*game.joins, *game.restarts)):
        message = tr("{name} sits out deal {deal}. Enter that once the next has begun.", **who)
        raise InputError("not-seated", message)
    message = tr("{name} is not playing in deal {deal}.", **who)
    if seat in deal.aside:
        message = tr("{name} was knocked out before deal {deal}.", **who)
    if is_open and (seat in game.left or seat in deal.aside):
        raise InputError("not-seated", message, rejoining(game, seat))
    raise InputError("not-seated", message, Remedy(tr("To see who is"), "sheet", game=game.id))


def rejoining(game: Game, seat: int) -> Remedy:
    return Remedy(tr("If they are back"), "join", game.names[seat], game=game.id)


def _reopening(game: Game) -> list[Remedy]:
    just_ended = game.ended and game.record.history().done[-1].command == "end"
    return [Remedy(tr("To reopen it"), "undo", game=game.id)] if just_ended else []
