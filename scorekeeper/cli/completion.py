"""What Tab offers in a shell."""

from contextlib import suppress

import typer

from scorekeeper.cli.session import Session
from scorekeeper.errors import InputError, Remedy, ScorekeeperError
from scorekeeper.game.names import unaccented


def check_installable() -> None:
    """For PowerShell, Typer would run `Set-ExecutionPolicy Unrestricted` without asking."""
    from shellingham import ShellDetectionFailure, detect_shell

    with suppress(ShellDetectionFailure):
        if detect_shell()[0] in ("powershell", "pwsh"):
            raise InputError(
                "usage",
                "In PowerShell that would change which scripts may run, so nothing was installed.",
                Remedy("For the lines to add to your $PROFILE", "", show_completion=True),
            )


def _session(ctx: typer.Context) -> Session:
    # While completing, no command runs, so nothing has applied --db yet.
    session: Session = ctx.obj
    session.use_store(ctx.params.get("db") or ctx.find_root().params.get("db"))
    return session


def players(ctx: typer.Context, incomplete: str) -> list[str]:
    with suppress(ScorekeeperError):
        names = _session(ctx).game(ctx.params.get("game_id")).players
        # Typer keeps only the offers that begin with exactly what was typed.
        return [
            incomplete + name[len(incomplete) :]
            for name in names
            if unaccented(name).startswith(unaccented(incomplete))
        ]
    return []


def game_ids(ctx: typer.Context) -> list[tuple[str, str]]:
    with suppress(ScorekeeperError):
        return [
            (str(game.id), ", ".join(game.players))
            for game in _session(ctx).keeper.games.listing().games
        ]
    return []


def rules_names(ctx: typer.Context, incomplete: str) -> list[str]:
    from glob import escape, glob

    return [*_session(ctx).keeper.rulebooks.names(), *sorted(glob(f"{escape(incomplete)}*.toml"))]  # noqa: PTH207
