"""The `scorekeeper` program: its commands, and the one place where errors become messages."""

import io
import os
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from scorekeeper import __version__
from scorekeeper.cli.catalogue import COMMANDS, load_command
from scorekeeper.cli.parsing import Command, unknown_command, usage_error
from scorekeeper.cli.reply import Reply, print_error, print_reply
from scorekeeper.cli.session import Session, session_of
from scorekeeper.errors import ScorekeeperError, StorageError

PROGRAM = "scorekeeper"


class _LazyGroup(TyperGroup):
    """Builds only the command that is run: building all of them would slow every start."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Command | None:
        return load_command(cmd_name.lower()) if cmd_name.lower() in COMMANDS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if args[0].lower() not in COMMANDS and not ctx.resilient_parsing:
            raise unknown_command(args[0], COMMANDS)
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_LazyGroup,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback(invoke_without_command=True)
def _program(
    ctx: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", envvar="SCOREKEEPER_DB", readable=False, help="The file of games."
        ),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> Reply | None:
    """A scorekeeper and referee for Contract Rummy and its variants.

    With no command, it shows the current game.

    Example: `scorekeeper play Ana Ben Cy`
    """
    session = session_of(ctx)
    session.db = session.db or db
    session.as_json = as_json
    session.progress.restart()
    if ctx.invoked_subcommand:
        return None
    if version:
        return Reply({"version": __version__}, [f"{PROGRAM} {__version__}"])
    from scorekeeper.cli.commands.sheet import overview

    return overview(session)


@cache
def program() -> Any:
    return typer.main.get_command(app)


def run(args: Sequence[str], session: Session) -> Reply:
    """Run one command line. Raises only `ScorekeeperError` for anything a user did."""
    try:
        result = program().main(args, PROGRAM, standalone_mode=False, obj=session)
    except typer.TyperException as error:
        raise usage_error(error) from None
    # Typer answers --help by itself, and gives an exit code for it and for Ctrl-C.
    return result if isinstance(result, Reply) else Reply(None, exit_code=result or 0)


def execute(args: Sequence[str]) -> int:
    """Run one command line, print its outcome, and return its exit code."""
    session = Session()
    try:
        reply = run(args, session)
    except ScorekeeperError as error:
        print_error(error, as_json="--json" in args)
        return 3 if isinstance(error, StorageError) else 2
    print_reply(reply, session.as_json)
    return reply.exit_code


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A pipe on Windows is cp1252, which has no suit symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(execute(sys.argv[1:]))
    except OSError as error:  # every other file's errors have become messages by now
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        advice = "`scorekeeper log` shows whether an entry was saved."
        print_error(StorageError("output-failed", f"Cannot print: {error.strerror}. {advice}"))
        sys.exit(3)
