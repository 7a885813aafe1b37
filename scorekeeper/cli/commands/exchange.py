"""Taking games out as files."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import keeper_of
from scorekeeper.errors import InputError
from scorekeeper.game.summary import summarise
from scorekeeper.sheets import as_csv, rows
from scorekeeper.sheets.output import write_export


def export(
    ctx: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="FILE")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
    game: options.Game = None,
) -> Reply:
    """Write the score sheet as CSV.

    Example: `scorekeeper export friday.csv`
    """
    keeper = keeper_of(ctx)
    sheet = keeper.sheet(game)
    data = as_csv.render(rows.score_table(sheet))
    if file is None:
        sys.stdout.buffer.write(data)
        return Reply(None)
    if keeper.file.owns(file):
        raise InputError("target-is-store", f"{file} is the store itself. Choose another file.")
    write_export(file, data, force)
    return Reply({"game": summarise(sheet)}, [f"Wrote {file}."])
