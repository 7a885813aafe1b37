"""Reading back `export --all --totals`, which says what each row's totals leave out."""

from scorekeeper.errors import InputError
from scorekeeper.game.course import by_points
from scorekeeper.game.names import person
from scorekeeper.game.replay import replay
from scorekeeper.game.setup import Choices, new_record
from scorekeeper.importing.merge import Arrival, fingerprinted
from scorekeeper.importing.sheets import evenings
from scorekeeper.importing.sheets.cells import Row
from scorekeeper.importing.sheets.reading import Context
from scorekeeper.importing.sheets.refusals import (
    NO_GAME_HERE,
    doubt,
    require_in_range,
    require_scores,
)
from scorekeeper.report.sheet import ONLY_TOTALS
from scorekeeper.report.tables import TOTALS_HEADER
from scorekeeper.wording import listing

_LABELS = len(TOTALS_HEADER)
_BACKUP = "A JSON export has the whole game."


def is_header(row: Row) -> bool:
    return [cell.text for cell in row[:_LABELS]] == TOTALS_HEADER


def read_row(header: Row, row: Row, context: Context) -> Arrival:
    """A game whose totals would tell another story is passed over."""
    if not context.options.totals:
        raise evenings.refusal()
    _, day, title, named, status, winner, note = row[:_LABELS]
    scored = [n for n in range(_LABELS, len(header)) if row[n].text and not row[n].is_mark]
    names, totals = [header[n] for n in scored], [row[n] for n in scored]
    require_scores(totals, names, totals=True)
    for cell, name in zip(totals, names, strict=True):
        require_in_range(cell.points, cell, name)
    rules, doubts = context.rules.for_sheet(named.text, ())
    if status.text == "playing":
        raise InputError(NO_GAME_HERE, f"It is still in play. {_BACKUP}")
    if len(scored) < 2 or not by_points(rules):
        raise InputError(NO_GAME_HERE, f"Totals do not say who won it. {_BACKUP}")
    date = day.dates[-(context.day_order == "month first")] if day.dates else None
    choices = Choices(title=title.text, date=context.options.date or date)
    points = [cell.points or 0 for cell in totals]
    game = replay(new_record([name.text for name in names], rules, choices, points))
    # Joint winners are named in the order that they sat, which the columns do not keep.
    if winner.text and _words(listing(game.winners())) != _words(winner.text):
        raise InputError(NO_GAME_HERE, f"{winner.text} won, but not by the totals. {_BACKUP}")
    if status.text == "ended" and not winner.text:
        raise InputError(NO_GAME_HERE, "It ended with no winner.")
    if note.text not in ("", ONLY_TOTALS):
        doubts = [*doubts, doubt(f"It now counts as a whole game for everyone ({note.text}).")]
    if len(day.dates) > 1 and not context.day_order:
        doubts = [*doubts, doubt(f"Its date, {day.text}, was read as {date}.")]
    return Arrival(fingerprinted(game), own_date=date, warnings=doubts)


def _words(names: str) -> list[str]:
    return sorted(person(names).replace(",", " ").split())
