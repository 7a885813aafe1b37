"""Knowing our own exports, in which every column is a player and every empty cell is meant."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.importing.sheets.cells import Cell, Row, Table, filled
from scorekeeper.report.sheet import ONLY_TOTALS
from scorekeeper.report.tables import ADJUSTMENT, LADDER, LEFT, PIVOT_HEADER

RESULT = re.compile(r"(?: wins| share the win) with .*\.$|^Still in play|^The game ended|^Buys: ")
Hand = dict[str, Cell]  # by heading


def is_our_header(row: Row) -> bool:
    return [cell.text for cell in row[:2]] == ["Deal", "Contract"] and len(filled(row)) > 3


def adds_up(table: Table) -> bool:
    """Has it our header, and the right total under every column after that?"""
    if not is_our_header(table.header):
        return False
    deals = [row for row in table.body if row[0].deal and row[1].text != LADDER]
    totals = [row for row in table.body if row[0].text == "Total"]
    if not totals:
        return not deals and any(row[1].text == LADDER for row in table.body)
    return all(
        total.points is not None
        and (not deals or total.points == sum(r[n].points or 0 for r in deals))
        for n, total in enumerate(totals[0])
        if n > 1 and table.header[n].text
    )


def is_ours(table: Table) -> bool:
    remarked = any(r[1].text == LADDER or (r[0].text == "Total" and r[1].text) for r in table.body)
    resulted = any(RESULT.search(cell.text) for row in table.notes for cell in row)
    return bool(remarked or resulted) and adds_up(table)


def is_our_pivot(header: Row) -> bool:
    return [cell.text for cell in header[: len(PIVOT_HEADER)]] == PIVOT_HEADER


def from_pivot(table: Table) -> Iterator[Table]:
    """Each game of `export --all`, laid out as its own export is."""
    games: dict[str, list[Hand]] = defaultdict(list)
    for row in table.body:
        games[row[0].text].append({head.word: c for head, c in zip(table.header, row, strict=True)})
    for hands in games.values():
        first = hands[0]
        notes = [[first[n].saying(n), first[n]] for n in ("date", "title", "rules", "status")]
        people = list({hand["player"].text: hand for hand in hands}.values())
        deals: dict[str, list[Hand]] = defaultdict(list)
        for hand in hands:
            deals[hand["deal"].text].append(hand)
        body = [line for some in deals.values() for line in _lines(some, people)]
        corner = first["deal"]
        if any(hand["place"].text for hand in people):
            places = (hand["place"].saying(hand["place"].text or LEFT) for hand in people)
            body.append([corner.saying("Place"), corner.saying(""), *places])
        header = [corner.saying("Deal"), corner.saying("Contract"), *(p["player"] for p in people)]
        yield Table(header, body, notes, exact=True)


def _lines(hands: list[Hand], people: list[Hand]) -> Iterator[Row]:
    deal, by_name = hands[0]["deal"], {hand["player"].text: hand for hand in hands}
    seats = [by_name.get(person["player"].text) for person in people]

    def line(label: str, about: str, column: str) -> Row:
        cells = (hand[column] if hand else deal.saying("") for hand in seats)
        return [deal.saying(label), deal.saying(about), *cells]

    if not deal.text:
        yield line("Total", ONLY_TOTALS, "points")
        return
    for hand in hands:
        out, made = hand["out"].text == "1", hand.get("made", deal.saying("")).text
        outcome = "out on 1" if out else "made 1" if made == "1" else "missed 1"
        hand["outcome"] = hand["out"].saying(outcome if made else "")
        if out and hand["hand"].points == 0:
            hand["hand"] = hand["hand"].saying("out")
    yield line(deal.text, hands[0]["contract"].text, "hand")
    yield line(deal.text, LADDER, "outcome")
    yield line(deal.text, ADJUSTMENT, "adjustments")
