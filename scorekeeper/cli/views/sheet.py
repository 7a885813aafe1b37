"""The score sheet, turned on its side when the players do not fit across."""

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.grid import Content, ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, LEADER, POINTER, STAR
from scorekeeper.game.course import Game
from scorekeeper.report import sheet
from scorekeeper.wording import ordinal


def sheet_view(game: Game, lines: list[sheet.Line], footnotes: bool = True) -> ForWidth:
    def layout(width: int) -> list[RenderableType]:
        across = _players_across(game, lines)
        if across.width <= width:
            return [across]
        bare = across.only([0, *range(2, len(across.align))])
        fitting = (g for g in (bare, bare._replace(gap=1)) if g.width <= width)
        return [
            next(fitting, None) or _players_down(game, lines, width),
            *_footnotes(game, lines if footnotes else []),
        ]

    return ForWidth(layout)


def _players_across(game: Game, lines: list[sheet.Line]) -> Grid:
    names, totals, places = zip(*_players(game), strict=True)
    rows = [
        [_deal(game, line), _label(game, line), *(_score(line, score) for score in line.scores)]
        for line in lines
    ]
    footer: list[list[Content]] = [[Text("Total", "bold"), "", *totals]]
    if game.closed:
        footer.append(["Place", "", *places])
    return Grid("rl" + "r" * len(names), ["Deal", "Contract", *names], rows, footer)


def _players_down(game: Game, lines: list[sheet.Line], width: int) -> Grid:
    lines = [line for line in lines if line.deal <= len(game.counted) or line.adjustment]
    rows = [
        [name, *(_score(line, line.scores[n]) for line in lines), total, place]
        for n, (name, total, place) in enumerate(_players(game))
    ]
    header: list[Content] = ["", *(_deal(game, line) for line in lines), "Total", ""]
    turned = Grid("l" + "r" * (len(lines) + 2), header, rows)
    turned = turned.only(range(len(header) - (not game.closed)))
    return turned if turned.width <= width else turned._replace(gap=1)


def _players(game: Game) -> list[tuple[Text, Text, Text]]:
    """Each player's name, total and place, in seating order."""
    standings = {standing.seat: standing for standing in game.standings()}
    leaders = game.leaders()
    players = []
    for seat in game.order:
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


def _style(game: Game, line: sheet.Line) -> str:
    if line.adjustment or line.deal > len(game.counted):
        return "dim"
    return CURRENT if line.deal > len(game.closed) else ""


def _deal(game: Game, line: sheet.Line) -> Text:
    style = _style(game, line)
    mark = "±" if line.adjustment else POINTER if style == CURRENT else ""
    return Text(f"{mark}{line.deal or line.label}", style)


def _label(game: Game, line: sheet.Line) -> Text:
    return Text(line.label if line.deal else "earlier deals", _style(game, line))


def _score(line: sheet.Line, score: sheet.Score) -> Text:
    if score.out:
        return Text("out", "green")
    if score.points is not None:
        return Text(str(score.points))
    if score.waiting:
        return Text("?", CURRENT)
    played = any(other.points is not None or other.waiting for other in line.scores)
    return Text("-" if played and not line.adjustment else "", "dim")


def _footnotes(game: Game, lines: list[sheet.Line]) -> list[Text]:
    """What the adjustments were for, when there is no room to say so in the table."""
    return [
        Text(f"±{line.deal} {name}: {line.label}", "dim")
        for line in lines
        for name, score in zip(game.players, line.scores, strict=True)
        if line.adjustment and score.points is not None and line.label != sheet.UNEXPLAINED
    ]
