"""What stays in view above the prompt, and what ends the game."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from scorekeeper.cli.views.charts import race_chart
from scorekeeper.cli.views.game import deal_lines
from scorekeeper.cli.views.grid import ForWidth, Trimmed
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.cli.views.standings import PODIUM_WIDTH, Podium
from scorekeeper.cli.views.text import LEADER, STAR, say
from scorekeeper.game.course import Game
from scorekeeper.report import result, sheet
from scorekeeper.rummy.examples import examples

_CHART_WIDTH = 34


class Recent(NamedTuple):
    """The last reply, which the board shrinks to keep in view."""

    lines: int = 0
    is_answer: bool = False  # it was asked for, so it matters more than the sheet for now


def board(game: Game, seat: int | None, screen: Console, height: int, recent: Recent) -> str:
    """The fullest board that leaves the recent lines in view or, failing that, fits `height`."""
    contract = game.contract(game.open.number, game.starter if seat is None else seat)
    whose = f"{contract.number}: " if len(game.contracts(game.open.number)) > 1 else ""
    foot = [*deal_lines(game), say(f"{whose}e.g. {' or '.join(examples(game.rules, contract))}")]
    if not game.record.steps and not recent.is_answer:  # an empty sheet has nothing to say yet
        return "\n".join(drawn(screen, Group(*foot)).split("\n")[-height:])
    room = height - recent.lines
    for lines in _ever_shorter(game, room):
        text = drawn(screen, Group(sheet_view(game, lines, footnotes=False), *foot))
        if text.count("\n") < room:
            return text
    if text.count("\n") >= height or recent.is_answer:
        text = drawn(screen, Group(_standings_in_a_line(game), *foot))
    if recent.is_answer and text.count("\n") >= room:
        return ""
    return "\n".join(text.split("\n")[-height:])


def drawn(screen: Console, part: RenderableType) -> str:
    with screen.capture() as captured:
        screen.print(part, crop=False)
    return captured.get().rstrip("\n")


def _standings_in_a_line(game: Game) -> Text:
    leaders, figures = game.leaders(), result.decisive_figures(game)
    return Text(" · ").join(
        Text(f"{STAR * (seat in leaders)}{name} {figures[seat][0]}", LEADER * (seat in leaders))
        for place, seat, name, _ in game.standings()
        if place
    )


def _ever_shorter(game: Game, height: int) -> Iterator[list[sheet.Line]]:
    """Every deal, then those reached, then with more and more of the early ones added up."""
    yield sheet.lines(game, unplayed=True)
    lines = sheet.lines(game)
    yield lines
    closed = len(game.closed)
    for deals in range(max(2, min(closed - height, closed)), closed + 1):
        folded = sheet.folded(game, lines, deals)
        yield folded if game.rules.count_hands else folded[1:]


def finale(game: Game) -> list[RenderableType]:
    outcome = Text(result.outcome(game), LEADER)
    if not game.closed:
        return [outcome]

    def layout(width: int) -> list[RenderableType]:
        if width < PODIUM_WIDTH + _CHART_WIDTH:
            return [race_chart(game), Podium(game)]
        beside = Table.grid(
            Column(width=PODIUM_WIDTH + 1), Column(width=_CHART_WIDTH - 1, vertical="bottom")
        )
        beside.add_row(Podium(game), race_chart(game, _CHART_WIDTH - 1))
        return [Trimmed(beside)]

    return [sheet_view(game, sheet.lines(game)), ForWidth(layout), outcome]
