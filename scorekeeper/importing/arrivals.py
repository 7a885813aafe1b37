"""Every game in some files, or an error and none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import InputError, Notice
from scorekeeper.game.names import exact_matches
from scorekeeper.importing import source
from scorekeeper.importing.backup import read_backup
from scorekeeper.importing.merge import Arrival
from scorekeeper.importing.sheets import our_season, workbook
from scorekeeper.importing.sheets.cells import Page
from scorekeeper.importing.sheets.columns import going_out
from scorekeeper.importing.sheets.notes import day_order
from scorekeeper.importing.sheets.reading import Context, Draft, Options, drafts, read_game
from scorekeeper.importing.sheets.refusals import NO_GAME_HERE
from scorekeeper.importing.sheets.serial_dates import with_serials_as_dates
from scorekeeper.importing.sheets.tables import find_tables
from scorekeeper.importing.sheets.text import text_page
from scorekeeper.progress import Track
from scorekeeper.store.format import Saved
from scorekeeper.wording import quoted

_NO_TABLE = (
    "It has no table of scores. That takes a row of two or more names, with a row of points under "
    "it for each deal, or the same turned on its side."
)


class Contents(NamedTuple):
    arrivals: list[Arrival]
    house_rules: list[Saved]
    warnings: list[Notice]  # about the files, and not about one game


def read_files(paths: Sequence[Path], context: Context, track: Track) -> Contents:
    found, options = Contents([], [], []), context.options
    for path in paths:
        try:
            arrivals, saved, warnings = _read(path, context, track, alone=len(paths) == 1)
        except InputError as error:
            others = ", or from the other files" * (len(paths) > 1)
            raise error.after(f"Nothing was imported from {path}{others}. ") from None
        which = f"{path}: " * (len(paths) > 1)
        found.arrivals.extend(_from(which, arrival) for arrival in arrivals)
        found.house_rules.extend(saved)
        found.warnings.extend(warning.after(which) for warning in warnings)
    seen = [name for arrival in found.arrivals for name in arrival.record.setup.players]
    for name in options.players or ():
        if not exact_matches(name, list(set(seen))):
            message = f"Nothing was imported, since no column of scores is headed {quoted(name)}."
            raise InputError("unknown-player", f"{message} Check the names in --players.")
    return found


def _read(path: Path, context: Context, track: Track, alone: bool) -> Contents:
    (data, is_json), encoding = source.read_file(path), context.options.encoding
    if is_json:
        if alone and context.options != Options(encoding=encoding):
            message = "An export has its own rules, dates and scores. Leave those options out."
            raise InputError("usage", message)
        return Contents(*read_backup(data, encoding, track))
    if workbook.is_workbook(data):
        pages, hidden = workbook.worksheets(data, track)
    else:
        pages, hidden = [text_page(source.as_text(data, encoding))], []
    passed_over: list[InputError] = []
    pages = [with_serials_as_dates(page) for page in pages if page.rows]
    ours = [page for page in pages if our_season.is_header(page.rows[0])]
    arrivals = _games([page for page in pages if page not in ours], context, track, passed_over)
    arrivals += [game for page in ours for game in _season(page, context, passed_over)]
    if not arrivals:
        why = [*(error for error in passed_over if error.remedies), *passed_over, *hidden]
        first = why[0] if why else Notice("", "It is empty.")
        raise InputError(NO_GAME_HERE, first.message, *first.remedies)
    notices = [Notice(e.code, f"{e.message} It was passed over.", *e.remedies) for e in passed_over]
    return Contents(arrivals, [], hidden + notices)


def _games(
    pages: list[Page], context: Context, track: Track, passed_over: list[InputError]
) -> list[Arrival]:
    tables = []
    for page in track(pages, "Finding tables"):
        where = f"Worksheet {quoted(page.name)}: " if page.name else ""
        with _about(where, passed_over):
            if not (found := list(find_tables(page.rows, context.people.all))):
                raise InputError(NO_GAME_HERE, _NO_TABLE)
            own = context._replace(page=page.name, day_order=day_order(page.rows))
            tables += [(where, table, own, len(found) > 1) for table in found]
    seen = set(context.people.all).union(*(going_out(table) for _, table, _, _ in tables))
    people = context.people._replace(all=seen)
    games: list[tuple[str, Draft, Context]] = []
    for where, table, own, several in track(tables, "Reading tables"):
        with _about(where + f"The table at {table.header[0].place}: " * several, passed_over):
            some = list(drafts(table, own._replace(people=people)))
            for draft in some:
                place = f"The game at {draft.sheet.lines[0].row[0].place}: "
                games.append((where + place * (several or len(some) > 1), draft, own))
    arrivals = []
    for where, draft, own in track(games, "Reading games"):
        with _about(where, passed_over):
            arrivals.append(_from(where, read_game(draft, own)))
    return arrivals


def _season(page: Page, context: Context, passed_over: list[InputError]) -> Iterator[Arrival]:
    header, *rows = page.rows
    own = context._replace(day_order=day_order(rows))
    for row in (row for row in rows if row[0].kind != "total"):
        with _about(where := f"The game at {row[0].place}: ", passed_over):
            yield _from(where, our_season.read_row(header, row, own))


@contextmanager
def _about(where: str, passed_over: list[InputError]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if error.code != NO_GAME_HERE:
            raise error.after(where) from None
        passed_over.append(error.after(where))


def _from(where: str, arrival: Arrival) -> Arrival:
    return arrival._replace(warnings=[warning.after(where) for warning in arrival.warnings])
