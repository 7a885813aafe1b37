"""What stays in view above the prompt, and what ends the game."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.text import Text

from scorekeeper.cli.output import console
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import PODIUM_WIDTH, Podium, deal_lines
from scorekeeper.cli.views.grid import ForWidth, Grid, beside
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.cli.views.text import LEADER, STAR, say
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.change import steps_since
from scorekeeper.game.game import Game
from scorekeeper.language import tr
from scorekeeper.report import sheet
from scorekeeper.report.layout import layout
from scorekeeper.report.sheet import sparkline
from scorekeeper.rummy.examples import examples
from scorekeeper.wording import listing

_CHART_WIDTH = 34
_MOST_DEALS_BELOW_A_SUM = 6
_AROUND_THE_BOARD = 4  # lines: a gap above it, and the prompt and toolbar below
_WIDEST_BAR, _WIDEST_NAME = 3, 12


class Recent(NamedTuple):
    """The last reply, which the board shrinks to keep in view."""

    lines: int = 0
    is_answer: bool = False  # it was asked for, so it matters more than the sheet for now


def board(game: Game, seat: int | None, screen: Console, height: int, recent: Recent) -> str:
    """The fullest board that leaves the recent lines in view or, failing that, fits `height`."""
    foot = [*map(say, sheet.outlook(game)), *deal_lines(game)]
    if layout(game).contracts:
        contract = game.contract(game.open.number, game.starter if seat is None else seat)
        whose = f"{contract.number}: " if len(game.contracts(game.open.number)) > 1 else ""
        ways = listing(examples(game.rules, contract), "or")
        foot.append(say(whose + tr("e.g. {examples}", examples=ways)))
    if not game.record.steps and not recent.is_answer:  # an empty sheet has nothing to say yet
        return "\n".join(drawn(screen, Group(*foot)).split("\n")[-height:])
    room = max(height - recent.lines, 0)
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
    leaders, figures = game.leaders(), sheet.decisive_figures(game)
    return Text(" · ").join(
        Text(f"{STAR * (seat in leaders)}{name} {figures[seat][0]}", LEADER * (seat in leaders))
        for place, seat, name, _ in game.standings()
        if place
    )


def _ever_shorter(game: Game, height: int) -> Iterator[list[sheet.Line]]:
    """Every deal, then those reached, then with more and more of the early ones added up."""
    closed = len(game.closed)
    if closed < max(height, 2):
        yield sheet.lines(game, unplayed=True)
        yield sheet.lines(game)
    for deals in range(max(2, closed - min(height, _MOST_DEALS_BELOW_A_SUM)), closed + 1):
        yield sheet.lines(game, added_up=deals)


def finale(game: Game) -> list[RenderableType]:
    outcome = Text(sheet.outcome(game), LEADER)
    if not game.closed:
        return [outcome]

    def fitted(width: int) -> list[RenderableType]:
        if width < PODIUM_WIDTH + _CHART_WIDTH:
            return [race_chart(game), Podium(game)]
        chart = race_chart(game, _CHART_WIDTH - 1)
        return [beside([(Podium(game), PODIUM_WIDTH), (chart, _CHART_WIDTH - 1)], "bottom")]

    return [sheet_view(game, sheet.lines(game)), ForWidth(fitted), outcome]


class LiveBoard:
    """Shows entries from elsewhere as they land. Whose hand is asked for does not change."""

    def __init__(self, session: Session, turn: Turn, recent: Recent) -> None:
        self._session, self._turn, self._recent, self._game = session, turn, recent, turn.game
        self._seen: object = None
        self._by_phone = False
        self._drawn: dict[object, str] = {}

    def glance(self) -> bool:
        """Has anything changed since the last?"""
        keeper, phones = self._session.keeper, self._session.phones
        seen, self._seen = self._seen, (keeper.signature(), phones and phones.company())
        if seen != self._seen:
            with suppress(ScorekeeperError):
                self._game = keeper.games.latest(self._game)
            self._by_phone = any(step.phone for step in steps_since(self._turn.game, self._game))
        return seen != self._seen

    @property
    def has_news(self) -> bool:
        """Is there something to say, as soon as that would disturb no typing?"""
        phones = self._session.phones
        if phones and phones.has_doings_elsewhere(self._game):
            return True
        return self._by_phone or bool(phones and (phones.has_news() or phones.has_moved()))

    def remark(self, line: str) -> tuple[str, bool] | None:
        """For the toolbar, in place of its usual commentary."""
        turn, now, phones = self._turn, self._game, self._session.phones
        waited_for = turn.seat in now.waiting if turn.seat is not None else now.over
        if not waited_for or now.open.number != turn.game.open.number:
            if self._by_phone:
                return tr("A phone has moved the game on. Enter catches up."), False
            return tr("Another terminal has moved the game on. Enter catches up."), False
        if phones and not line and turn.seat is not None:
            company = phones.company() or tr("none open yet")
            return tr("Phones: {company} · or type here", company=company), True
        return None

    def draw(self) -> str:
        if self._game.over:
            return ""
        screen = narrowed()
        key = len(self._game.record.steps), screen.size
        if key not in self._drawn:
            height = max(screen.height - _AROUND_THE_BOARD, 1)
            shown = board(self._game, self._turn.seat, screen, height, self._recent)
            self._drawn[key] = shown and f"\n{shown}"
        return self._drawn[key]


def narrowed() -> Console:
    screen = console()
    screen.width -= 1  # the last column is the cursor's
    return screen


def race_chart(game: Game, at_most: int | None = None) -> ForWidth:
    """Each player's total as it grew, deal by deal, all on one scale."""
    series, leaders = game.race(), game.leaders()
    target = game.scheme.end.target
    totals = [
        0,
        target or 0,
        *(total for history in series.values() for total in history if total is not None),
    ]
    heading = tr("The race to {target}", target=target) if target else tr("The race")
    finals = game.contracts_made() if layout(game).climb else game.totals()

    def fitted(width: int) -> list[Grid]:
        names = min(max(map(cell_len, game.names)), _WIDEST_NAME)
        room = max(min(width, at_most or width) - names - len(str(max(totals))) - 5, 1)
        stride = -(-len(game.closed) // room)  # a long game is sampled, ending on its last deal
        bar_width = min(max(room // len(game.closed), 1), _WIDEST_BAR)
        rows = []
        for _, seat, player, _ in game.standings():
            total = finals[seat]
            bars = sparkline(series[seat][::-stride][::-1], min(totals), max(totals), bar_width)
            style = LEADER if seat in leaders else ""
            rows.append([Text(player, style), Text(bars, style or "cyan"), Text(str(total), style)])
        return [Grid("lLr", ["", heading[:room], ""], rows)]

    return ForWidth(fitted)
