"""Which commands there are, and building one on demand."""

from functools import cache
from importlib import import_module

import typer

from scorekeeper.cli.parsing import Command

# Help heading, module in `commands`, and its commands. A function is named after its command.
_CATALOGUE = (
    ("Keeping score", "evening", "play"),
    ("Keeping score", "scoring", "new score fix adjust buy redeal undo redo"),
    ("Keeping score", "table", "join leave edit rename end"),
    ("Looking things up", "lookups", "contract sheet standings log count"),
    ("Looking things up", "rulebooks", "rules"),
    ("Refereeing", "refereeing", "meld check layoff swap solve"),
    ("Records", "records", "games resume delete"),
    ("Records", "statistics", "stats"),
    ("Records", "exchange", "export import"),
    ("Records", "records", "recover"),
)
COMMANDS = {
    name: (heading, module) for heading, module, names in _CATALOGUE for name in names.split()
}


@cache
def load_command(name: str) -> Command:
    heading, module_name = COMMANDS[name]
    module = import_module(f"scorekeeper.cli.commands.{module_name}")
    function = getattr(module, name, None) or getattr(module, f"{name}_")
    holder = typer.Typer(add_completion=False, rich_markup_mode="markdown")
    holder.command(name, cls=Command, rich_help_panel=heading)(function)
    command = typer.main.get_command(holder)
    assert isinstance(command, Command)
    return command
