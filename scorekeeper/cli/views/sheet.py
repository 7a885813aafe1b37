"""The score sheet, turned on its side when the players do not fit across."""

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.grid import Content, ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, LEADER, POINTER, STAR
from scorekeeper.game.state import Sheet
from scorekeeper.report import sheet as grid
from scorekeeper.wording import ordinal


def sheet_view(sheet: Sheet, lines: list[grid.Line], footnotes: bool = True) -> ForWidth:
    def layout(width: int) -> list[RenderableType]:
        across = _players_across(sheet, lines)
        if across.width <= width:
            return [across]
        bare = across.only([0, *range(2, len(across.align))])
        fitting = (g for g in (bare, bare._replace(gap=1)) if g.width <= width)
        return [
            next(fitting, None) or _players_down(sheet, lines, width),
            *_footnotes(sheet, lines if footnotes else []),
        ]

    return ForWidth(layout)


def _players_across(sheet: Sheet, lines: list[grid.Line]) -> Grid:
    names, totals, places = zip(*_players(sheet), strict=True)
    rows = [
        [_deal(sheet, line), _label(sheet, line), *(_score(line, cell) for cell in line.cells)]
        for line in lines
    ]
    footer: list[list[Content]] = [[Text("Total", "bold"), "", *totals]]
    if sheet.closed:
        footer.append(["Place", "", *places])
    return Grid("rl" + "r" * len(names), ["Deal", "Contract", *names], rows, footer)


def _players_down(sheet: Sheet, lines: list[grid.Line], width: int) -> Grid:
    lines = [line for line in lines if line.deal <= len(sheet.counted) or line.adjustment]
    rows = [
        [name, *(_score(line, line.cells[n]) for line in lines), total, place]
        for n, (name, total, place) in enumerate(_players(sheet))
    ]
    header: list[Content] = ["", *(_deal(sheet, line) for line in lines), "Total", ""]
    turned = Grid("l" + "r" * (len(lines) + 2), header, rows)
    turned = turned.only(range(len(header) - (not sheet.closed)))
    return turned if turned.width <= width else turned._replace(gap=1)


def _players(sheet: Sheet) -> list[tuple[Text, Text, Text]]:
    """Each player's name, total and place, in seating order."""
    standings = {standing.seat: standing for standing in sheet.standings()}
    leaders = sheet.leaders()
    players = []
    for seat in sheet.order:
        place, _, name, total = standings[seat]
        star = STAR if seat in leaders else ""
        style = LEADER if star else "bold" if place else "dim"
        players.append(
            (
                Text(name, style),
                Text(str(total), style),
                Text(f"{star}{ordinal(place)}" if place else "left", style.removeprefix("bold")),
            )
        )
    return players


def _style(sheet: Sheet, line: grid.Line) -> str:
    if line.adjustment or line.deal > len(sheet.counted):
        return "dim"
    return CURRENT if line.deal > len(sheet.closed) else ""


def _deal(sheet: Sheet, line: grid.Line) -> Text:
    style = _style(sheet, line)
    mark = "±" if line.adjustment else POINTER if style == CURRENT else ""
    return Text(f"{mark}{line.deal or line.label}", style)


def _label(sheet: Sheet, line: grid.Line) -> Text:
    return Text(line.label if line.deal else "earlier deals", _style(sheet, line))


def _score(line: grid.Line, cell: grid.Cell) -> Text:
    if cell.out:
        return Text("out", "green")
    if cell.points is not None:
        return Text(str(cell.points))
    if cell.waiting:
        return Text("?", CURRENT)
    played = any(other.points is not None or other.waiting for other in line.cells)
    return Text("-" if played and not line.adjustment else "", "dim")


def _footnotes(sheet: Sheet, lines: list[grid.Line]) -> list[Text]:
    """What the adjustments were for, when there is no room to say so in the table."""
    return [
        Text(f"±{line.deal} {name}: {line.label}", "dim")
        for line in lines
        for name, cell in zip(sheet.players, line.cells, strict=True)
        if line.adjustment and cell.points is not None and line.label != grid.UNEXPLAINED
    ]
