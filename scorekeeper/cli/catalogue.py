"""Which commands there are, and building one on demand."""

import inspect
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from scorekeeper.cli.parsing import Command
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session

# Under each heading of the help, the modules in `commands`, each named after its first command.
_CATALOGUE = {
    "Keeping score": "play, phones, new, house, score fix adjust buy redeal, undo redo, "
    "join leave, edit rename end",
    "Looking things up": "contract, sheet standings, log, count, rules",
    "Refereeing": "meld check layoff swap solve",
    "Stored games": "games resume delete, result, stats, settle, export, import, recover",
}
COMMANDS = {
    name: (heading, group.split()[0])
    for heading, groups in _CATALOGUE.items()
    for group in groups.split(",")
    for name in group.split()
}


@cache
def load_command(name: str) -> Command:
    heading, module = COMMANDS[name]
    suffix = "_" * (name == "import")
    function = getattr(import_module(f"scorekeeper.cli.commands.{module}{suffix}"), name + suffix)
    holder = typer.Typer(add_completion=False, rich_markup_mode="markdown")
    holder.command(name, cls=Command, rich_help_panel=heading)(_with_shared_options(function))
    command = typer.main.get_command(holder)
    assert isinstance(command, Command)
    return command


def _with_shared_options(function: Callable[..., Reply]) -> Callable[..., Reply]:
    """Typer reads a signature, so `--db` and `--json` are added to that, in place of `session`."""

    def command(
        ctx: typer.Context,
        *,
        db: Annotated[Path | None, typer.Option(readable=False, hidden=True)] = None,
        as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
        **own: Any,
    ) -> Reply:
        session: Session = ctx.obj
        session.as_json |= as_json
        session.use_store(db)
        return session.carry_out(lambda: function(session, **own))

    ctx, db, as_json, _ = inspect.signature(command).parameters.values()
    _, *own = inspect.signature(function).parameters.values()
    parameters = [ctx, *own, db] if function.__name__ == "play" else [ctx, *own, db, as_json]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = function.__doc__
    return command
