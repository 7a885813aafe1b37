"""Tables that fit any width without cutting a number short."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

Content = str | Text

# Rules under the header and above the footer, and nothing else.
_RULES = "    \n    \n ── \n    \n ── \n ── \n    \n    \n"
_NARROWEST_WORDS = 9


class Grid(NamedTuple):
    """`align` has a letter per column: `r` for right, `l` for left and wrapping, `L` for left."""

    align: str
    header: Sequence[Content]
    rows: Sequence[Sequence[Content]]
    footer: Sequence[Sequence[Content]] = ()
    gap: int = 2

    def widths(self) -> list[int]:
        lines = [line for line in (self.header, *self.rows, *self.footer) if line]
        return [max(cell_len(str(line[n])) for line in lines) for n in range(len(self.align))]

    @property
    def width(self) -> int:
        return sum(self.widths()) + self.gap * (len(self.align) - 1)

    def only(self, columns: Iterable[int]) -> "Grid":
        kept = list(columns)

        def pick(line: Sequence[Content]) -> list[Content]:
            return [line[n] for n in kept] if line else []

        align = "".join(self.align[n] for n in kept)
        rows, footer = list(map(pick, self.rows)), list(map(pick, self.footer))
        return Grid(align, pick(self.header), rows, footer, self.gap)

    def squeezed(self, width: int) -> list[int]:
        """Column widths, with the widest words wrapped as far as it takes to fit."""
        widths = self.widths()
        words = [n for n, align in enumerate(self.align) if align == "l"]
        for _ in range(self.width - width if words else 0):
            widest = max(words, key=widths.__getitem__)
            widths[widest] -= widths[widest] > _NARROWEST_WORDS
        return widths

    def parts(self, width: int) -> list["Grid"]:
        """The table in as many pieces as it takes, each repeating the first column."""
        pieces = [[0]]
        for column in range(1, len(self.align)):
            wider = self.only([*pieces[-1], column])
            needed = sum(wider.squeezed(width)) + self.gap * len(pieces[-1])
            if needed > width and len(pieces[-1]) > 1:
                pieces.append([0])
            pieces[-1].append(column)
        return [self.only(piece) for piece in pieces]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self.width <= options.max_width:
            yield self._lines()
            return
        for number, part in enumerate(self.parts(options.max_width)):
            if number:
                yield Segment.line()
            widths = part.squeezed(options.max_width)
            yield part._lines() if widths == part.widths() else part._wrapped(widths)

    def _lines(self) -> Text:
        """Where nothing wraps, this is several times as quick as Rich's table."""
        widths = [width or 1 for width in self.widths()]

        def line(cells: Sequence[Content], style: str = "") -> Text:
            parts: list[Content] = []
            for cell, width, align in zip(cells, widths, self.align, strict=True):
                space = " " * (width - cell_len(str(cell)))
                parts += [*((space, cell) if align == "r" else (cell, space)), " " * self.gap]
            text = Text.assemble(*parts, style=style)
            text.rstrip()
            return text

        rule = Text("─" * (sum(widths) + self.gap * (len(widths) - 1)), "dim")
        head = [line(self.header, "bold"), rule] if self.header else []
        foot = [*[rule] * bool(self.rows and self.footer), *map(line, self.footer)]
        lines = [*head, *map(line, self.rows), *foot]
        return Text("\n", no_wrap=True, overflow="ignore").join(lines)

    def _wrapped(self, widths: list[int]) -> RenderableType:
        from rich.box import Box
        from rich.table import Column, Table

        columns = [
            Column(
                _text(self.header[n]) if self.header else "",
                justify="right" if align == "r" else "left",
                overflow="fold",
                width=widths[n] or 1,
                no_wrap=align != "l",
            )
            for n, align in enumerate(self.align)
        ]
        table = Table(
            *columns,
            box=Box(_RULES),
            border_style="dim",
            show_edge=False,
            pad_edge=False,
            padding=(0, self.gap - 1, 0, 0),
            show_header=bool(self.header),
        )
        for row in self.rows:
            table.add_row(*map(_text, row))
        table.add_section()
        for row in self.footer:
            table.add_row(*map(_text, row))
        return _Trimmed(table)


class ForWidth(NamedTuple):
    """Something whose layout is chosen once the width is known."""

    fitted: Callable[[int], Iterable[RenderableType]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from self.fitted(options.max_width)


def beside(
    panes: Sequence[tuple[RenderableType, int]],
    vertical: Literal["middle", "bottom"],
    justify: Literal["left", "center"] = "left",
) -> RenderableType:
    """Side by side, each in its own width, with a space between."""
    from rich.table import Table

    table = Table.grid(padding=(0, 1, 0, 0))
    for _, width in panes:
        table.add_column(width=width, justify=justify, vertical=vertical, overflow="fold")
    table.add_row(*(part for part, _ in panes))
    return _Trimmed(table)


class _Trimmed(NamedTuple):
    """Rich pads every line to the table's width, which is noise in a pipe."""

    table: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in console.render_lines(self.table, options.update(height=None), pad=False):
            text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
            text.rstrip()
            yield text


def _text(cell: Content) -> Text:
    return Text(cell) if isinstance(cell, str) else cell
