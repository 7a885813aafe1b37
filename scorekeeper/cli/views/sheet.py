"""The score sheet, turned on its side when the players do not fit across."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.grid import Content, ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, LEADER, POINTER, STAR
from scorekeeper.game.game import Game
from scorekeeper.language import tr
from scorekeeper.report import sheet
from scorekeeper.report.layout import layout


def sheet_view(game: Game, lines: list[sheet.Line], footnotes: bool = True) -> ForWidth:
    shown = layout(game)

    def fitted(width: int) -> list[RenderableType]:
        across = _players_across(game, lines)
        key = [Text(shown.key, "dim")] if footnotes and shown.key and game.closed else []
        labelled = any(
            line.label if not shown.rungs and line.deal else line.adjustment for line in lines
        )
        if across.width <= width and labelled and not game.totals_only:
            return [across, *key]
        bare = across.only([0, *range(2, len(across.align))])
        fitting = (g for g in (bare, bare._replace(gap=1)) if g.width <= width)
        return [
            next(fitting, None) or _players_down(game, lines, width),
            *_footnotes(game, lines if footnotes else []),
            *key,
        ]

    return ForWidth(fitted)


def _players_across(game: Game, lines: list[sheet.Line]) -> Grid:
    rows = [
        [_deal(game, line), _label(game, line), *(_score(line, s) for s in line.scores)]
        for line in lines
    ]
    names, foot = _players(game, tr("Place"))
    footer: list[list[Content]] = [[name, "", *values] for name, values in foot]
    return Grid(
        "rl" + "r" * len(names),
        ["" if game.totals_only else tr("Deal"), layout(game).about_deal, *names],
        rows,
        footer,
    )


def _players_down(game: Game, lines: list[sheet.Line], width: int) -> Grid:
    lines = [line for line in lines if line.deal <= len(game.counted) or line.adjustment]
    names, foot = _players(game, "")
    rows = [
        [name, *(_score(x, x.scores[n]) for x in lines), *(values[n] for _, values in foot)]
        for n, name in enumerate(names)
    ]
    labels = [name.plain for name, _ in foot]
    header: list[Content] = ["", *(_deal(game, line) for line in lines), *labels]
    turned = Grid("l" + "r" * (len(header) - 1), header, rows)
    return turned if turned.width <= width else turned._replace(gap=1)


def _players(game: Game, over_places: str) -> tuple[list[Text], list[tuple[Text, list[Text]]]]:
    """The names, and the lines at the foot of the sheet, all in seating order."""
    places = {standing.seat: standing.place for standing in game.standings()}
    leaders = game.leaders()
    playing = [seat for seat in game.order if places[seat] and seat not in game.knocked_out]
    styles = [LEADER if s in leaders else "bold" if s in playing else "dim" for s in game.order]

    def styled(values: Iterable[object]) -> list[Text]:
        return [Text(str(value), style) for value, style in zip(values, styles, strict=True)]

    foot = [(Text(name, "bold"), styled(values)) for name, values in sheet.sums(game)]
    if game.has_places:
        words = {each.seat: sheet.place_text(game, each) for each in game.standings()}
        ranks = (STAR * (s in leaders) + words[s] for s in game.order)
        unbold = (style.removeprefix("bold") for style in styles)
        foot.append((Text(over_places), list(map(Text, ranks, unbold))))
    foot += [
        (Text(name, "dim"), [Text(str(v)) for v in values]) for name, values in sheet.buys(game)
    ]
    return styled(game.players), foot


def _style(game: Game, line: sheet.Line) -> str:
    if line.adjustment or line.deal > len(game.counted):
        return "dim"
    return CURRENT if line.deal > len(game.closed) else ""


def _deal(game: Game, line: sheet.Line) -> Text:
    style = _style(game, line)
    mark = "±" if line.adjustment else POINTER if style == CURRENT else ""
    return Text(f"{mark}{line.deal or line.label}", style)


def _label(game: Game, line: sheet.Line) -> Text:
    return Text(line.label if line.deal else tr("earlier deals"), _style(game, line))


def _score(line: sheet.Line, score: sheet.Box) -> Text:
    if score.points is not None or score.waiting:
        shown = Text(score.figure, "green" if score.out else CURRENT if score.waiting else "")
        if not score.rung:
            return shown
        rung = Text(score.rung, "green" if score.made else "dim")
        # The rung comes last, so that a column of them lines up.
        return Text(" ").join(part for part in (shown, rung) if part)
    played = any(other.points is not None or other.waiting for other in line.scores)
    return Text("-" if played and not line.adjustment else "", "dim")


def _footnotes(game: Game, lines: list[sheet.Line]) -> list[Text]:
    """What the adjustments were for, when there is no room to say so in the table."""
    return [
        Text(f"±{line.deal} {name}: {line.label}", "dim")
        for line in lines
        for name, score in zip(game.players, line.scores, strict=True)
        if line.adjustment and score.points is not None and line.postings[0].why
    ]
