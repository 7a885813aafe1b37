"""The stored games as a whole."""

import sys
from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli.completion import game_ids
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import keeper_of
from scorekeeper.cli.views.game import switch_reply
from scorekeeper.cli.views.games import games_table
from scorekeeper.errors import InputError, StorageError
from scorekeeper.report import story
from scorekeeper.report.shapes import headline, summarise
from scorekeeper.wording import listing, plural

GameId = Annotated[
    int, typer.Argument(metavar="ID", help="From `scorekeeper games`.", autocompletion=game_ids)
]


def games(
    ctx: typer.Context,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted games.")] = False,
) -> Reply:
    """List the games.

    Example: `scorekeeper games`
    """
    sheets, current, warnings = keeper_of(ctx).games(deleted)
    data = [{**headline(sheet), "current": sheet.id == current} for sheet in sheets]
    none = "No game is deleted." if deleted else "No games yet. `scorekeeper new` starts one."
    return Reply({"games": data}, [games_table(sheets, current) if sheets else none], (), warnings)


def resume(ctx: typer.Context, game: GameId) -> Reply:
    """Make a game the current one, even a deleted one.

    Example: `scorekeeper resume 3`
    """
    return switch_reply(keeper_of(ctx).resume(game))


def delete(
    ctx: typer.Context,
    game: GameId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> Reply:
    """Hide a game from lists, statistics and exports. `resume` brings it back.

    Example: `scorekeeper delete 3 --yes`
    """
    keeper = keeper_of(ctx)
    try:
        sheet = keeper.sheet(game)
    except StorageError as error:
        if error.code != "game-damaged":
            raise
        sheet = None
    name = f"game {game} ({listing(sheet.players) if sheet else 'damaged'})"
    if not yes and not _agrees(f"Delete {name}?"):
        raise InputError(
            "not-confirmed",
            f"Game {game} was kept. To delete it: `scorekeeper delete {game} --yes`.",
        )
    keeper.delete(game)
    return Reply(
        {"deleted": game, "game": sheet and summarise(sheet)},
        [f"Deleted {name}. `scorekeeper resume {game}` brings it back."],
    )


def _agrees(question: str) -> bool:
    try:
        return sys.stdin.isatty() and typer.confirm(question, err=True)
    except typer.Abort:
        return False


def recover(ctx: typer.Context) -> Reply:
    """Set a damaged store aside and restore the last good copy.

    Example: `scorekeeper recover`
    """
    recovery = keeper_of(ctx).recover()
    sheets, saved_at, set_aside = recovery.restored, recovery.saved_at, recovery.set_aside
    view: list[str | Text] = [
        f"Restored {plural(len(sheets), 'game')} from the copy of {saved_at:%Y-%m-%d %H:%M}.",
        "It may lack the last change made before the damage. Check with `scorekeeper log`.",
    ]
    if sheets:
        latest = max(sheets, key=lambda sheet: sheet.game.last_played)
        steps = [told.text for told in story.tell(latest.game)] or ["its start."]
        view.append(f"The last entry in it is from game {latest.id}: {steps[-1]}")
    if set_aside:
        view.append(f"The damaged file is kept as {set_aside}.")
    data = {
        "games": [headline(sheet) for sheet in sheets],
        "saved_at": saved_at.isoformat(timespec="seconds"),
        "set_aside": set_aside and str(set_aside),
    }
    return Reply(data, view)
