"""Listing, resuming and hiding games."""

import sys
from typing import Annotated

import typer

from scorekeeper.cli.advice import worded
from scorekeeper.cli.completion import game_ids
from scorekeeper.cli.period import Since, Until, read_period
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import switch_reply
from scorekeeper.cli.views.games import Screenful, games_table
from scorekeeper.errors import RETRY, InputError, Remedy, StorageError
from scorekeeper.report.shapes import headline, summarise
from scorekeeper.wording import listing

GameId = Annotated[
    int, typer.Argument(metavar="ID", help="From `scorekeeper games`.", autocompletion=game_ids)
]


def games(
    session: Session,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted games.")] = False,
    since: Since = None,
    until: Until = None,
    every: Annotated[bool, typer.Option("--all", help="Even if they fill the screen.")] = False,
) -> Reply:
    """List the games. A terminal shows the latest that fit.

    Example: `scorekeeper games --since 2026`
    """
    period = read_period(since, until)
    listed, warnings = session.keeper.games.listing(deleted, period)
    current = session.keeper.games.current_id()
    data = [{**headline(game), "current": game.id == current} for game in listed]
    view: Part = games_table(listed, current)
    if not listed:
        none = f"No game is dated {period}." if period else "No game is deleted." * deleted
        view = none or Remedy("No games yet. To start one", "play")
    elif sys.stdout.isatty() and not every:
        view = Screenful(listed, current, worded(session, Remedy("For the rest", RETRY, all=True)))
    return Reply({"games": data}, [view], (), warnings)


def resume(session: Session, game_id: GameId) -> Reply:
    """Make a game the current one, even a deleted one.

    Example: `scorekeeper resume 3`
    """
    previous = session.readable_game()
    session.pinned = session.keeper.games.resume(game_id)
    return switch_reply(session.pinned, previous)


def delete(
    session: Session,
    game_id: GameId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> Reply:
    """Hide a game from lists, statistics and exports. `resume` brings it back.

    Example: `scorekeeper delete 3 --yes`
    """
    try:
        game = session.game(game_id)
    except StorageError as error:
        if error.code != "game-damaged":
            raise
        game = None
    name = f"game {game_id} ({listing(game.players) if game else 'damaged'})"
    if not yes and not _agrees(f"Delete {name}?"):
        remedy = Remedy("To delete it", "delete", game_id, yes=True)
        raise InputError("not-confirmed", f"Game {game_id} was kept.", remedy)
    session.keeper.games.delete(game_id)
    done = Remedy(f"Deleted {name}. To bring it back", "resume", game_id)
    return Reply({"deleted": game_id, "game": game and summarise(game)}, [done], acted=True)


def _agrees(question: str) -> bool:
    try:
        return sys.stdin.isatty() and typer.confirm(question, err=True)
    except typer.Abort:
        return False
