"""Redraw docs/play.svg from a real `scorekeeper play`, run in a pseudo-terminal."""

import io
import os
import tempfile
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

from tests.cli.screen import Screen

COLUMNS, ROWS = 80, 21
EVENING = ["0", "kq5", "35", "aw9", "48", "0", "t2", "jj8", "ah 4", "61", "0", "q77", "0", "9 3"]


def styled(cell):
    colour = {"default": None, "brown": "yellow"}.get(cell.fg, cell.fg)
    return cell.data, Style(color=colour, bold=cell.bold)


with tempfile.TemporaryDirectory() as folder:
    os.environ["SCOREKEEPER_DB"] = str(Path(folder, "games.json"))
    screen = Screen("play Ana Ben Cy Dee --decks 2", COLUMNS, ROWS)
    screen.sees("Ana ▸")
    screen.types("".join(f"{hand}\r" for hand in EVENING), "Ben: 9 3", "Cy ▸")
    screen.types("kkq5", "K K Q 5 = 35")

console = Console(record=True, width=COLUMNS, file=io.StringIO())
for row in screen.cells():
    console.print(Text.assemble(*map(styled, row)))
picture = console.export_svg(title="scorekeeper play", unique_id="play")
# The picture is shown in the reader's own monospaced font, and fetches nothing.
picture = picture[: picture.index("@font-face")] + picture[picture.index(".play-matrix") :]
Path(__file__).parents[1].joinpath("docs", "play.svg").write_text(picture, encoding="utf-8")
