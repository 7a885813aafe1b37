"""Markdown, padded so that it also reads well where it is not rendered."""

import re
from collections.abc import Iterable, Sequence

from scorekeeper.exporting import Extras
from scorekeeper.game.game import Game
from scorekeeper.report import sheet, tables
from scorekeeper.report.blank import blank_table, notes
from scorekeeper.report.layout import layout
from scorekeeper.report.tables import Table
from scorekeeper.rummy.rules import Rules


def games(games: Iterable[Game], extras: Extras) -> bytes:
    return "\n".join(map(_game, games)).encode()


def totals(games: Iterable[Game]) -> bytes:
    return table(tables.totals_table(games)).encode()


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    parts = [f"### {escaped(rules.title)}\n", table(blank_table(rules, players))]
    return "\n".join([*parts, *(f"{escaped(note)}\n" for note in notes(rules))]).encode()


def _game(game: Game) -> str:
    places = {s.seat: sheet.place_text(game, s) for s in game.standings()}
    classic = layout(game).classic  # then the caption and the last lines say enough
    remark = sheet.ONLY_TOTALS * game.totals_only if classic else tables.named_remarks(game)
    scores = tables.score_table(game, remark)
    if game.has_places:
        scores.append(["Place", None, *(places[seat] for seat in game.order)])
    caption, outcome = escaped(tables.caption(game)), escaped(sheet.outcome(game))
    buys = f"Buys: {escaped(line)}\n\n" if (line := tables.buys_line(game)) else ""
    return f"### {caption}\n\n{table(scores)}\n{buys}**{outcome}**\n"


def table(values: Table) -> str:
    cells = [[_cell(value) for value in row] for row in values]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [
        any(isinstance(v, int | float) for v in column) for column in zip(*values, strict=True)
    ]
    rule = [
        "-" * (width - 1) + (":" if right else "-")
        for width, right in zip(widths, numeric, strict=True)
    ]

    def line(row: list[str]) -> str:
        columns = zip(row, widths, numeric, strict=True)
        return f"| {' | '.join(c.rjust(w) if right else c.ljust(w) for c, w, right in columns)} |\n"

    return "".join(map(line, [cells[0], rule, *cells[1:]]))


def _cell(value: tables.Value) -> str:
    return escaped(value) if isinstance(value, str) else "" if value is None else str(value)


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&#$]", r"\\\g<0>", text)
