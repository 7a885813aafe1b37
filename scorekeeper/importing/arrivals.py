"""Every game in some files, or an error and none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.errors import InputError, Notice
from scorekeeper.game.game import Game
from scorekeeper.game.names import exact_matches, person
from scorekeeper.importing import source
from scorekeeper.importing.backup import read_backup
from scorekeeper.importing.merge import Arrival, Contents, fingerprinted
from scorekeeper.importing.sheets import games, our_own, rebuilt, workbook
from scorekeeper.importing.sheets.cells import NO_GAME_HERE, Page, Table
from scorekeeper.importing.sheets.delimited import text_page
from scorekeeper.importing.sheets.headings import kind
from scorekeeper.importing.sheets.notes import Context, Facts, day_order
from scorekeeper.importing.sheets.players import DOUBTED
from scorekeeper.importing.sheets.reading import Reading, readings, with_scores
from scorekeeper.importing.sheets.regions import find_tables
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.progress import Track, untracked
from scorekeeper.wording import quoted

_NO_TABLE = (
    "It has no table of scores. That takes a row of two or more names, with a row of points under "
    "it for each deal or game, or the same turned on its side."
)


def read_files(paths: Sequence[Path], context: Context, track: Track) -> Contents:
    found, context = Contents([], [], []), context._replace(alone=len(paths) == 1)
    for number, path in enumerate(paths):
        try:
            arrivals, saved, warnings = _read(path, context, track)
        except InputError as error:
            others = ", or from the other files" * (len(paths) > 1)
            raise error.after(f"Nothing was imported from {path}{others}. ") from None
        which = f"{path}: " * (len(paths) > 1)
        found.arrivals.extend(_from(which, a)._replace(file=number) for a in arrivals)
        found.house_rules.extend(saved)
        found.warnings.extend(warning.after(which) for warning in warnings)
    read = [arrival.reading for arrival in found.arrivals if arrival.reading]
    seen = {name for arrival in found.arrivals for name in arrival.record.setup.players}
    seen.update(name for reading in read for name in reading.names)
    for name in context.options.players or ():
        if not exact_matches(name, list(seen)):
            message = f"Nothing was imported, since no column of scores is headed {quoted(name)}."
            raise InputError("unknown-player", f"{message} Check the names in --players.")
    # Whoever goes out in any of the games is a player in all of them, unless headed as a pot is.
    sure = {person(name) for reading in read for name in reading.went_out if not kind(name)}
    return found._replace(arrivals=[_vouched_for(each, sure) for each in found.arrivals])


def _vouched_for(arrival: Arrival, sure: set[str]) -> Arrival:
    if arrival.reading and sure.issuperset(map(person, arrival.reading.names)):
        return arrival._replace(warnings=[w for w in arrival.warnings if w.code != DOUBTED])
    return arrival


def _read(path: Path, context: Context, track: Track) -> Contents:
    (data, is_json), encoding = source.read_file(path), context.options.encoding
    if is_json:
        if context.alone and context.options != Options(encoding=encoding):
            message = "An export has its own rules, dates and scores. Leave those options out."
            raise InputError("usage", message)
        return read_backup(data, encoding, track)
    if data.startswith(workbook.OPENINGS):
        pages, hidden = workbook.worksheets(data, track)
    else:
        pages, hidden = [text_page(source.as_text(data, encoding))], []
    passed_over: list[InputError] = []
    named = context.options.page
    if named and not (pages := [p for p in pages if p.name.casefold() == named.casefold()]):
        advice = "Give --table a worksheet's name, or two corners such as A1:D9."
        raise InputError(NO_GAME_HERE, f"It has no worksheet {quoted(named)}. {advice}")
    pages, arrivals = [page for page in pages if page.rows], list[Arrival]()
    context = context._replace(alone=context.alone and len(pages) == 1)
    for page in track(pages, "Reading"):
        arrivals += _games(page, context, untracked if pages[1:] else track, passed_over)
    if not arrivals:
        why = [*(error for error in passed_over if error.remedies), *passed_over, *hidden]
        first = why[0] if why else Notice("", "It is empty.")
        raise InputError(NO_GAME_HERE, first.message, *first.remedies)
    notices = [Notice(e.code, f"{e.message} It was passed over.", *e.remedies) for e in passed_over]
    return Contents(arrivals, [], hidden + notices)


def _games(
    page: Page, context: Context, track: Track, passed_over: list[InputError]
) -> Iterator[Arrival]:
    sheet = f"Worksheet {quoted(page.name)}: " * bool(page.name)
    area = context.options.table
    context = context._replace(page=page.name, day_order=day_order(page.rows))
    ours: list[Table] = []
    tables: list[Table] = []
    with _about(sheet, passed_over):
        if not (ours := our_own.tables(page.rows)):
            tables = find_tables(page, context)
        ours = [t for t in ours if not area or any(area.has(row[0]) for row in t.body)]
        if not (ours or tables):
            raise InputError(NO_GAME_HERE, _NO_TABLE)
    for table in track(ours, "Reading games"):
        where = f"The game at {table.header[0].place}: " if ours[1:] else ""
        with _about(where := sheet + where, passed_over):
            yield _arrival(where, *rebuilt.game_of(table, context))
    context = context._replace(alone=context.alone and len(tables) == 1)
    some: list[Reading] = []
    for table in track(tables, "Reading tables"):
        where = f"The table at {table.header[0].place}: " if tables[1:] else ""
        with _about(sheet + where, passed_over):
            some += readings(table, context)
    context = context._replace(alone=context.alone and len(some) == 1)
    for reading in track(some, "Reading games"):
        where = f"The game at {reading.lines[0].row[0].place}: " if tables[1:] or some[1:] else ""
        with _about(where := sheet + where, passed_over):
            reading = with_scores(reading, context)
            yield _arrival(where, *games.game_of(reading, context), reading)


def _arrival(where: str, game: Game, facts: Facts, reading: Reading | None = None) -> Arrival:
    return _from(where, Arrival(fingerprinted(game), 0, facts.date, reading, facts.doubts))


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
