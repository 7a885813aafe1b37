"""Games as plain tables, which the CSV, Markdown and XLSX exports share."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from scorekeeper.game.course import Game
from scorekeeper.game.ledger import add_up
from scorekeeper.report import sheet, story
from scorekeeper.rulebook import phrases
from scorekeeper.wording import listing

Value = str | int | float | None
Table = list[list[Value]]

ADJUSTMENT, LADDER = "Adjustment", "Own contract"
PIVOT_HEADER: list[Value] = [
    *("Game", "Date", "Title", "Rules", "Status", "Deal", "Contract", "Player"),
    *("Hand", "Adjustments", "Points", "Out", "Place"),
]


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
    rows: Table = []
    for line in (line for line in sheet.lines(game) if line.postings):
        if game.rules.count_hands:
            rows.append([line.deal, _label(line), *(score.points for score in line.scores)])
        if game.rules.ladder and not line.adjustment:
            rows.append([line.deal, LADDER, *map(_attempt, line.scores)])
    foot: Table = [[name, None, *values] for name, values in sheet.sums(game)]
    return [header, *rows, *foot]


def buys_line(game: Game) -> str:
    limit = game.rules.buys_per_game
    tallies = [f"{game.names[seat]} {game.buys(seat)}" for seat in game.order]
    if limit == "any" and not any(map(game.buys, game.order)):
        return ""
    return ", ".join(tallies) + ("" if limit == "any" else f" (of {limit} each)")


def _attempt(score: sheet.Score) -> str | None:
    if score.points is None:
        return None
    return f"{'out on' if score.out else 'made' if score.made else 'missed'} {score.contract}"


def _label(line: sheet.Line) -> str:
    if not line.adjustment:
        return line.label
    return ADJUSTMENT if line.label == sheet.UNEXPLAINED else f"{ADJUSTMENT}: {line.label}"


def pivot_table(games: Iterable[Game]) -> Table:
    """A row per game, deal and player, whose Points add up to the totals."""
    table: Table = []
    for game in games:
        date = game.date.isoformat() if game.date else None
        about: list[Value] = [game.id, date, game.title, game.rules.name, game.status]
        places = {s.seat: s.place for s in game.standings()} if game.winners() else {}
        for number, group in groupby(game.ledger(), attrgetter("deal")):
            postings = list(group)
            points = add_up(postings)
            hands = add_up(posting for posting in postings if posting.kind == "hand")
            out = game.deal(number).out if hands else None
            for seat in filter(points.__contains__, game.order):
                hand, contract = hands.get(seat), game.contract(number, seat)
                where = [
                    contract.text + phrases.particulars(game.rules, contract),
                    game.names[seat],
                ]
                scores: list[Value] = [
                    hand,
                    points[seat] - (hand or 0),
                    points[seat],
                    int(seat == out),
                ]
                scores[:3] = scores[:3] if game.rules.count_hands else [None] * 3
                table.append([*about, number, *where, *scores, places.get(seat)])
                if game.rules.ladder:
                    table[-1].append(
                        None if hand is None else int(game.made(game.deal(number), seat))
                    )
    width = max(map(len, [PIVOT_HEADER, *table]))  # only a ladder adds the last column
    return [[*PIVOT_HEADER, "Made"][:width], *([*row, None][:width] for row in table)]
