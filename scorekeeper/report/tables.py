"""Games as plain tables, which the CSV, Markdown and XLSX exports share."""

from collections.abc import Iterable, Sequence

from scorekeeper.game.state import Sheet
from scorekeeper.report import sheet as grid
from scorekeeper.report import story
from scorekeeper.rulebook import phrases
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import listing

Value = str | int | float | None
Table = list[list[Value]]

ADJUSTMENT = "Adjustment"
PIVOT_HEADER: list[Value] = [
    *("Game", "Date", "Title", "Rules", "Status", "Deal", "Contract", "Player"),
    *("Hand", "Adjustments", "Points", "Out", "Place"),
]


def blank_table(rules: Rules, players: Sequence[str]) -> Table:
    empty: list[Value] = [None] * len(players)
    deals: Table = [[c.number, f"{c.title} ({c.cards} cards)", *empty] for c in rules.contracts()]
    return [["Deal", "Contract", *players], *deals, ["Total", None, *empty]]


def values_line(rules: Rules) -> str:
    return "Points: " + " · ".join(f"{cards} = {points}" for cards, points in phrases.values(rules))


def caption(sheet: Sheet) -> str:
    parts = [sheet.title or f"Game {sheet.id}", sheet.rules.title, str(sheet.date or "")]
    return " · ".join(filter(None, parts))


def outcome(sheet: Sheet) -> str:
    if sheet.over:
        return story.result(sheet)
    waiting = f", waiting for {listing(sheet.named(sheet.waiting))}" if sheet.next.hands else ""
    return f"Still in play, at deal {sheet.next.number} of {len(sheet.rules.deals)}{waiting}."


def score_table(sheet: Sheet) -> Table:
    """A header, a row for each deal and adjustment, and the totals."""
    header: list[Value] = ["Deal", "Contract", *sheet.players]
    rows: Table = [
        [line.deal, _label(line), *(cell.points for cell in line.cells)]
        for line in grid.lines(sheet)
        if any(cell.points is not None for cell in line.cells)
    ]
    totals = sheet.totals()
    return [header, *rows, ["Total", None, *(totals[seat] for seat in sheet.order)]]


def _label(line: grid.Line) -> str:
    if not line.adjustment:
        return line.label
    return ADJUSTMENT if line.label == grid.UNEXPLAINED else f"{ADJUSTMENT}: {line.label}"


def pivot_table(sheets: Iterable[Sheet]) -> Table:
    """A row per game, deal and player, whose Points add up to the totals."""
    table: Table = [PIVOT_HEADER]
    for sheet in sheets:
        date = sheet.date.isoformat() if sheet.date else None
        game: list[Value] = [sheet.id, date, sheet.title, sheet.rules.name, sheet.status]
        places = {s.seat: s.place for s in sheet.standings()} if sheet.winners() else {}
        hands: dict[tuple[int, int], grid.Cell] = {}
        extras: dict[tuple[int, int], int] = {}
        for line in grid.lines(sheet):
            for column, cell in enumerate(line.cells):
                if cell.points is not None and line.adjustment:
                    extras[line.deal, column] = extras.get((line.deal, column), 0) + cell.points
                elif cell.points is not None:
                    hands[line.deal, column] = cell
        contracts = sheet.rules.contracts()
        for deal, column in sorted({*hands, *extras}):
            hand, extra = hands.get((deal, column), grid.Cell()), extras.get((deal, column), 0)
            seat = sheet.order[column]
            scores = [hand.points, extra, (hand.points or 0) + extra, int(hand.out)]
            where: list[Value] = [deal, contracts[deal - 1].text, sheet.names[seat]]
            table.append([*game, *where, *scores, places.get(seat)])
    return table
