"""Where a game stands, and who is ahead."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.views.grid import Content, Grid, beside
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.cli.views.text import CURRENT, LEADER, STAR, say
from scorekeeper.errors import Remedy
from scorekeeper.game.game import Game
from scorekeeper.language import tr, translated, trn
from scorekeeper.report import sheet
from scorekeeper.report.layout import layout, layout_for
from scorekeeper.report.sheet import decisive_figures, outcome
from scorekeeper.rulebook.phrases import grouped, title
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import deals_named, listing, ordinal, out_of

_MOST_DEALS_ECHOED, _LATEST_DEALS = 16, 4
_STEP_STYLES = ("yellow", "white", "red")
PODIUM_WIDTH = 42


def heading(game: Game) -> Text:
    parts = [
        game.title,
        translated(game.rules.title),
        str(game.date or "")
        if game.over
        else game.pack.text(game.rules.deck) * bool(game.rules.packs),
        tr("to {target}", target=game.scheme.end.target) if game.scheme.end.target else "",
        tr(sheet.ONLY_TOTALS) * game.totals_only,
    ]
    return say("".join(f" · {part}" for part in parts if part), label=tr("Game {id}", id=game.id))


def contract_line(rules: Rules, contract: Contract, game: Game | None = None) -> Text:
    """With who deals or, on a ladder, whose it is, if it is being played for in `game`."""
    seats = game.contracts(game.open.number).get(contract) if game and not game.over else None
    count = len(rules.deals) if layout_for(rules).rungs else rules.scheme.end.length or 0
    stage = out_of(contract.number, count)
    which = (
        tr("Contract {stage}", stage=stage)
        if layout_for(rules).rungs
        else tr("Deal {stage}", stage=stage)
    )
    label, about = f"{which}: {title(rules, contract)}", _cards_each(contract.cards)
    if game and seats:
        about += f" · {listing(game.named(seats)) if layout(game).rungs else _dealing(game)}"
    return say(about, label, CURRENT)


def _cards_each(cards: int) -> str:
    return " · " + trn("{n} card each", "{n} cards each", cards)


def deal_lines(game: Game) -> list[Text]:
    """The open deal, and everybody's contract in it."""
    rules, contracts = game.rules, game.contracts(game.open.number)
    which = tr("Deal {stage}", stage=game.stage)
    if not layout(game).rungs:
        (contract,) = contracts
        about = (
            title(rules, contract) if layout(game).contracts else sheet.label(game, contract.number)
        )
        each = _cards_each(contract.cards) if contract.cards else ""
        label = f"{which}: {about}" if about else which
        lines = [say(f"{each} · {_dealing(game)}", label, CURRENT)]
    else:
        cards = {contract.cards for contract in contracts}
        each = _cards_each(min(cards)) if len(cards) == 1 else ""
        lines = [say(f"{each} · {_dealing(game)}", which, CURRENT)]
        for contract, seats in reversed(contracts.items()):
            stage, text = out_of(contract.number, len(rules.deals)), title(rules, contract)
            if not each:
                text += ", " + trn("{n} card", "{n} cards", contract.cards)
            # Translators: it follows the names of those who are on that contract.
            where = tr("on {stage}: {contract}", stage=stage, contract=text)
            lines.append(say(f" {where}", listing(game.named(seats))))
    deal = game.open
    multiplied = grouped((s, game.times(deal, s)) for s in deal.seated if deal.multipliers_of(s))
    for times, seats in multiplied.items():
        lines.append(
            say(tr("×{times} in this deal: {names}", times=times, names=listing(game.named(seats))))
        )
    return lines


def _dealing(game: Game) -> str:
    return tr(
        "{dealer} deals, {starter} starts",
        dealer=game.names[game.open.dealer],
        starter=game.names[game.starter],
    )


def whats_next(game: Game) -> list[Part]:
    if not game.over:
        return [*deal_lines(game), *[waiting_line(game)] * bool(game.open.hands)]
    spare = [deal.number for deal in game.after_the_end]
    kept = [tr("Kept, but after the end: {deals}.", deals=deals_named(spare))] if spare else []
    return [*kept, Text(sheet.outcome(game), LEADER)]


def waiting_line(game: Game) -> str:
    return tr("Waiting for {names}.", names=listing(game.named(game.waiting)))


def game_reply(game: Game, view: Sequence[Part], board: Sequence[Part] = ()) -> Reply:
    return Reply({}, view, board, game=game)


def switch_reply(game: Game, previous: Game | None = None, notes: Sequence[Part] = ()) -> Reply:
    """`game` has become the one in hand."""
    view = [heading(game), *notes]
    if previous and previous.id != game.id and not previous.over:
        purpose = tr(
            "Game {id} is kept, at deal {deal}. To go back to it",
            id=previous.id,
            deal=previous.open.number,
        )
        view.append(Remedy(purpose, "resume", previous.id))
    board = [sheet_view(game, latest_lines(game))] if game.record.steps or game.over else []
    return game_reply(game, view, [*board, *whats_next(game)])._replace(acted=True)


def latest_lines(game: Game) -> list[sheet.Line]:
    """A long game's whole sheet is for those who ask for it."""
    deals = len(game.closed)
    return sheet.lines(game, added_up=(deals - _LATEST_DEALS) * (deals > _MOST_DEALS_ECHOED))


def standings_view(game: Game) -> list[RenderableType]:
    standings, leaders, sums = game.standings(), game.leaders(), sheet.sums(game)
    rows, gaps = list[list[Content]](), layout(game).gaps
    for standing in standings:
        place, seat, player, total = standing
        gap = game.scheme.order.behind(total, standings[0].total) if gaps else 0
        style = LEADER if seat in leaders else "" if place else "dim"
        mark = STAR if seat in leaders else f"+{gap}" if place and gap else ""
        figures = [str(values[game.order.index(seat)]) for _, values in sums]
        if game.open.hands and seat in game.waiting:
            style, mark, figures[-1] = "", tr("to come"), f"{figures[-1]}+?"
        if seat in game.knocked_out:
            style, mark = style or "dim", tr("knocked out")
        cells = [sheet.place_text(game, standing), player, *figures, mark]
        rows.append([Text(cell, style) for cell in cells])
    header = [tr("Place"), tr("Player"), *(name for name, _ in sums), tr("Gap") * gaps]
    table = Grid("rl" + "r" * (len(header) - 2), header, rows)
    if game.over:
        return [table, Text(outcome(game), LEADER)]
    if not game.open.hands:
        return [table, *sheet.chances(game)]
    number, waiting = game.open.number, listing(game.named(game.waiting))
    incomplete = tr("Deal {deal} is incomplete: waiting for {names}.", deal=number, names=waiting)
    return [table, say(incomplete)]


class Podium:
    """The three best places on steps, with the winner in the middle."""

    def __init__(self, game: Game) -> None:
        placed = [standing for standing in game.standings() if standing.place]
        groups = [list(group) for _, group in groupby(placed, lambda standing: standing.place)]
        self._figures = decisive_figures(game)
        self.steps = [group for group in groups if (group[0].place or 0) <= len(_STEP_STYLES)]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(options.max_width, PODIUM_WIDTH) // 3 - 1
        order = [n for n in (1, 0, 2) if n < len(self.steps)]
        yield beside([(self._step(n, width), width) for n in order], "bottom", "center")

    def _step(self, index: int, width: int) -> Text:
        group = self.steps[index]
        place, inner = group[0].place or 0, width - 2
        faces = [ordinal(place), *self._figures[group[0].seat], *[""] * (len(_STEP_STYLES) - place)]
        block = [f"┌{'─' * inner}┐", *(f"│{face:^{inner}}│" for face in faces), f"┴{'─' * inner}┴"]
        names = "".join(f"{standing.player}\n" for standing in group)
        return Text.assemble(
            (f"{STAR}\n{names}", LEADER) if place == 1 else (names, "bold"),
            ("\n".join(block), _STEP_STYLES[place - 1]),
        )
