"""Players arriving and leaving."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.completion import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import change_reply
from scorekeeper.cli.words import read_start, split_names, whole_names
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.names import find, person


def join(
    session: Session,
    name: Annotated[
        list[str], typer.Argument(metavar="NAME", help="A newcomer, or a player who left.")
    ],
    next_deal: Annotated[bool, typer.Option("--next", help="Sit out the open deal.")] = False,
    after: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Sit after this player, not last.", autocompletion=players
        ),
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="worst|average|N", help="The charge for the deals missed.")
    ] = "worst",
    game_id: options.GameId = None,
) -> Reply:
    """Seat a late arrival, or a player who is back.

    Example: `scorekeeper join Dee --after ana --start average`
    """
    game = session.game_in_play(game_id)
    whole = " ".join(name)
    if len(name) > 1:
        known = session.keeper.games.people()
        parts = whole_names(name, known)
        all_known = {person(part) for part in parts} <= set(map(person, known))
        if len(parts) > 1 and (all_known or len(split_names([whole])) > 1 or "and" in name):
            remedy = Remedy("If that is one name", "join", whole, game=game.id)
            raise InputError("ambiguous-player", "Players join one at a time.", remedy)
    seat = None if after is None else find(after, game.names)
    return change_reply(session.keeper.steps.join(game, whole, next_deal, seat, read_start(start)))


def leave(session: Session, name: options.Player, game_id: options.GameId = None) -> Reply:
    """Skip a player from now on. Their scores are kept.

    Example: `scorekeeper leave cy`
    """
    game = session.game_in_play(game_id)
    return change_reply(session.keeper.steps.leave(game, find(" ".join(name), game.names)))
