"""Every game in a file, or an error and none."""

from pathlib import Path

from scorekeeper.errors import InputError, Notice
from scorekeeper.importing import source
from scorekeeper.importing.backup import read_backup
from scorekeeper.importing.cells import Page
from scorekeeper.importing.merge import Arrival
from scorekeeper.importing.reading import Options, read_page
from scorekeeper.importing.refusals import NO_GAME_HERE
from scorekeeper.progress import Track
from scorekeeper.store.format import Saved
from scorekeeper.wording import quoted


def read_games(
    path: Path, options: Options, track: Track
) -> tuple[list[Arrival], list[Saved], list[Notice]]:
    """The games, any house rules, and warnings about the file as a whole."""
    try:
        data, is_json = source.read_file(path)
        if not is_json:
            arrivals, warnings = _from_pages(source.pages(data, options.encoding), options, track)
            return arrivals, [], warnings
        if (options.rules, options.date, options.running) != (None, None, None):
            raise InputError(
                "usage", "An export has its own rules, dates and scores. Leave those options out."
            )
        return read_backup(data, options.encoding, track)
    except InputError as error:
        raise error.after(f"Nothing was imported from {path}. ") from None


def _from_pages(
    pages: list[Page], options: Options, track: Track
) -> tuple[list[Arrival], list[Notice]]:
    arrivals, passed_over = [], []
    for page in track([page for page in pages if page.rows], "Reading"):
        where = f"Worksheet {quoted(page.name)}: " if page.name else ""
        try:
            arrival = read_page(page, options)
        except InputError as error:
            if error.code != NO_GAME_HERE:
                raise error.after(where) from None
            passed_over.append(where + error.message)
        else:
            arrivals.append(arrival._replace(warnings=[w.after(where) for w in arrival.warnings]))
    if not arrivals:
        raise InputError(NO_GAME_HERE, passed_over[0] if passed_over else "It is empty.")
    return arrivals, [Notice(NO_GAME_HERE, f"{text} It was passed over.") for text in passed_over]
