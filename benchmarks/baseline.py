"""The least that a Typer program with a Rich table can cost."""

import typer
from rich.console import Console
from rich.table import Table


def main():
    table = Table("Deal", "Ana", "Ben", "Cy", "Dee")
    for deal in range(1, 8):
        table.add_row(str(deal), "0", "25", "35", "40")
    Console().print(table)


typer.run(main)
