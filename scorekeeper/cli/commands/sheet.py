"""Where a game stands."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import Podium, game_reply, heading, standings_view, whats_next
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.errors import Remedy
from scorekeeper.language import tr
from scorekeeper.report.sheet import lines, outlook, with_running_totals


def overview(session: Session) -> Reply:
    """Bare `scorekeeper`."""
    if session.game_if_any():
        return sheet(session)
    remedies = (
        Remedy(tr("To keep score for a whole evening"), "play"),
        Remedy(tr("To score a command at a time"), "new", "Ana", "Ben", "Cy"),
        Remedy(tr("For everything else"), "", help=True),
    )
    return Reply({"game": None}, [tr("No game is under way."), *remedies])


def sheet(
    session: Session,
    running: Annotated[bool, typer.Option("--running", help="Show running totals.")] = False,
    game_id: options.GameId = None,
) -> Reply:
    """Show the score sheet.

    Example: `scorekeeper sheet --running`
    """
    game = session.game(game_id)
    shown = lines(game, unplayed=True)
    table = sheet_view(game, with_running_totals(game, shown) if running else shown)
    return game_reply(game, [heading(game), table], [*outlook(game), *whats_next(game)])


def standings(session: Session, game_id: options.GameId = None) -> Reply:
    """Show places, totals and the gap to the leader.

    Example: `scorekeeper standings`
    """
    game = session.game(game_id)
    podium = [Podium(game)] if game.winners() else []
    return game_reply(game, [heading(game), *podium, *standings_view(game)])
