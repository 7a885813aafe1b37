"""An address as a QR code, with a few words beside it."""

from collections.abc import Sequence

import segno
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from scorekeeper.cli.views.grid import ForWidth, Trimmed
from scorekeeper.cli.views.text import Verbatim, say

_WORDS_WIDTH = 24
# These two are outside the sixteen colours that a terminal's theme can change.
_WHITE_ON_BLACK = "color(231) on color(16)"


def invitation(url: str, lines: Sequence[str]) -> RenderableType:
    code, words = _qr_code(url), [say(line) for line in lines]
    side = len(code.plain.partition("\n")[0])

    def layout(width: int) -> list[RenderableType]:
        if width < side + 2 + _WORDS_WIDTH:
            return [*words, code, Verbatim(url)]
        beside = Table.grid(Column(width=side + 2), Column(max_width=40, vertical="middle"))
        beside.add_row(code, Group(*(part for line in words for part in (line, ""))))
        return [Trimmed(beside), Verbatim(url)]

    return ForWidth(layout)


def _qr_code(url: str) -> Text:
    """Two rows of the code to a line, with its light squares drawn."""
    rows = list(map(tuple, segno.make_qr(url, error="L").matrix_iter(border=4)))
    rows.append((0,) * len(rows[0]))
    lines = (
        "".join("█▄▀ "[bool(top) + 2 * bool(bottom)] for top, bottom in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return Text("\n", no_wrap=True).join(Text.assemble((line, _WHITE_ON_BLACK)) for line in lines)
