"""What Tab offers in a shell."""

from contextlib import suppress

import typer

from scorekeeper.cli.session import session_of
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.names import unaccented
from scorekeeper.keeper import Keeper


def _keeper(ctx: typer.Context) -> Keeper:
    # While completing, no command runs, so nothing has applied --db yet.
    db = ctx.find_root().params.get("db")
    session = session_of(ctx)
    session.db = session.db or db
    return session.keeper


def players(ctx: typer.Context, incomplete: str) -> list[str]:
    with suppress(ScorekeeperError):
        names = _keeper(ctx).sheet(ctx.params.get("game")).players
        # Typer keeps only the offers that begin with exactly what was typed.
        return [
            incomplete + name[len(incomplete) :]
            for name in names
            if unaccented(name).startswith(unaccented(incomplete))
        ]
    return []


def game_ids(ctx: typer.Context) -> list[tuple[str, str]]:
    with suppress(ScorekeeperError):
        return [(str(sheet.id), ", ".join(sheet.players)) for sheet in _keeper(ctx).games().sheets]
    return []


def rules_names(incomplete: str) -> list[str]:
    from glob import escape, glob

    from scorekeeper.rulebook.loader import preset_names

    return [*preset_names(), *sorted(glob(f"{escape(incomplete)}*.toml"))]  # noqa: PTH207
