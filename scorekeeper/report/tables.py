"""Games as plain tables, which the CSV, Markdown and XLSX exports share."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from scorekeeper.game.course import Game
from scorekeeper.game.ledger import add_up
from scorekeeper.report import sheet, story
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


def caption(game: Game) -> str:
    parts = [game.title or f"Game {game.id}", game.rules.title, str(game.date or "")]
    return " · ".join(filter(None, parts))


def outcome(game: Game) -> str:
    if game.over:
        return story.result(game)
    waiting = f", waiting for {listing(game.named(game.waiting))}" if game.open.hands else ""
    return f"Still in play, at deal {game.stage}{waiting}."


def score_table(game: Game) -> Table:
    """A header, a row for each deal and adjustment, and the totals."""
    header: list[Value] = ["Deal", "Contract", *game.players]
    rows: Table = [
        [line.deal, _label(line), *(cell.points for cell in line.scores)]
        for line in sheet.lines(game)
        if any(cell.points is not None for cell in line.scores)
    ]
    totals = game.totals()
    return [header, *rows, ["Total", None, *(totals[seat] for seat in game.order)]]


def _label(line: sheet.Line) -> str:
    if not line.adjustment:
        return line.label
    return ADJUSTMENT if line.label == sheet.UNEXPLAINED else f"{ADJUSTMENT}: {line.label}"


def pivot_table(games: Iterable[Game]) -> Table:
    """A row per game, deal and player, whose Points add up to the totals."""
    table: Table = [PIVOT_HEADER]
    for game in games:
        date = game.date.isoformat() if game.date else None
        about: list[Value] = [game.id, date, game.title, game.rules.name, game.status]
        places = {s.seat: s.place for s in game.standings()} if game.winners() else {}
        for number, group in groupby(game.ledger(), attrgetter("deal")):
            postings, contract = list(group), game.contract(number).text
            points = add_up(postings)
            hands = add_up(posting for posting in postings if posting.kind == "hand")
            out = game.deal(number).out if hands else None
            for seat in filter(points.__contains__, game.order):
                hand, where = hands.get(seat), [contract, game.names[seat]]
                scores = [hand, points[seat] - (hand or 0), points[seat], int(seat == out)]
                table.append([*about, number, *where, *scores, places.get(seat)])
    return table
