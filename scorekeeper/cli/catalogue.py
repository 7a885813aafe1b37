"""Which commands there are, and building one on demand."""

from functools import cache
from importlib import import_module

import typer

from scorekeeper.cli.parsing import Command

# Help heading, module in `commands`, and its commands. A function is named after its command.
_CATALOGUE = (
    ("Keeping score", "play", "play"),
    ("Keeping score", "score", "new score fix adjust buy redeal undo redo"),
    ("Keeping score", "join", "join leave edit rename end"),
    ("Looking things up", "sheet", "contract sheet standings log count"),
    ("Looking things up", "rules", "rules"),
    ("Refereeing", "referee", "meld check layoff swap solve"),
    ("Records", "games", "games resume delete"),
    ("Records", "stats", "stats"),
    ("Records", "export", "export import"),
    ("Records", "games", "recover"),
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
