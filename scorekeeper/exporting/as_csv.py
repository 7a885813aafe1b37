"""CSV that Excel opens with its accents intact, and without running anything."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from scorekeeper.exporting import Extras
from scorekeeper.game.game import Game
from scorekeeper.report import sheet, tables
from scorekeeper.report.blank import blank_table, notes
from scorekeeper.report.layout import layout
from scorekeeper.report.tables import Table, Value
from scorekeeper.rulebook.loader import DEFAULT_PRESET, load_preset, preset_names
from scorekeeper.rummy.rules import Rules

# What a spreadsheet would take for a formula. Text that already looks guarded is guarded again.
_RISKY = re.compile(r"'*[=+\-@]")


def games(games: Iterable[Game], extras: Extras) -> bytes:
    if extras.every:
        return render(tables.pivot_table(games))
    (game,) = games
    # Only a limit for the whole game makes them part of the sheet.
    buys: Table = [["Buys", None, *map(game.buys, game.order)]]
    remark = "; ".join([*_rules_named(game), *tables.remarks(game)])
    limited = game.rules.buys_per_game != "any" and not game.totals_only
    return render(tables.score_table(game, remark) + buys * limited)


def totals(games: Iterable[Game]) -> bytes:
    return render(tables.totals_table(games))


def _rules_named(game: Game) -> list[str]:
    """Unless they are the standard ones, or the contracts give them away."""
    if not layout(game).classic:
        return [f"rules: {game.rules.name}"]
    if game.rules.name == DEFAULT_PRESET:
        return []
    written = [sheet.label(game, deal.number) for deal in game.counted if deal.hands]
    alike = [
        name for name in preset_names() if tables.has_contracts(load_preset(name).rules, written)
    ]
    return [] if alike == [game.rules.name] else [f"rules: {game.rules.name}"]


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    below: Table = [[note] for note in notes(rules)]
    return render([*blank_table(rules, players), [], *below])


def render(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(value) for value in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def _guarded(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and _RISKY.match(value) else value


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text
