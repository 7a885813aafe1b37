"""Taking games out as files, and bringing them in."""

import sys
from codecs import BOM_UTF8
from pathlib import Path
from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session, named_rules, session_of
from scorekeeper.cli.views.imports import import_reply
from scorekeeper.errors import InputError
from scorekeeper.exporting import EXTENSIONS, FORMATS, exporter
from scorekeeper.exporting.output import write_export
from scorekeeper.game.setup import read_date
from scorekeeper.game.state import Sheet
from scorekeeper.keeper import usual_rules
from scorekeeper.report.shapes import headline
from scorekeeper.wording import listing, plural, quoted

_BLANK_COLUMNS = 5


def export(
    ctx: typer.Context,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", readable=False, help="Without one, standard output."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every game.")] = False,
    form: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(FORMATS), help="In place of the extension's."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
    blank: Annotated[bool, typer.Option("--blank", help="An empty sheet to print.")] = False,
    rules: options.Rules = None,
    game: options.Game = None,
) -> Reply:
    """Write a game as CSV, JSON, Markdown, HTML or XLSX.

    JSON is complete, so `--all` to a JSON file is a backup. `--rules` goes with `--blank`.

    Example: `scorekeeper export friday.html`
    """
    session = session_of(ctx)
    keeper, file = session.keeper, None if file == Path("-") else file
    if file and keeper.file.owns(file):
        raise InputError("target-is-store", f"{file} is the store's own. Choose another file.")
    form = _format(file, form, session.as_json)
    for clash, advice in (
        (every and (blank or game is not None), "--all goes with neither --game nor --blank"),
        (rules and not blank, "--rules only goes with --blank"),
        (blank and form == "json", "A blank sheet cannot be JSON"),
    ):
        if clash:
            raise InputError("usage", f"{advice}. Leave one of them out.")
    sheets: list[Sheet] = []
    warnings: list[str] = []
    if blank:
        what, data = "a blank sheet", _blank(session, form, rules, game)
    else:
        sheets, _, warnings = keeper.games() if every else ([keeper.sheet(game)], None, [])
        what = plural(len(sheets), "game") if every else f"game {sheets[0].id}"
        data = exporter(form).games(keeper.track(sheets, "Writing"), every)
    if file is None:
        _print(data, form)
        return Reply(None, warnings=warnings)
    write_export(file, data, force)
    summary = {"file": str(file), "games": list(map(headline, sheets))}
    return Reply(summary, [f"Wrote {what} to {file} as {form.upper()}."], warnings=warnings)


def _format(file: Path | None, named: str | None, as_json: bool) -> str:
    if as_json and (named or "json").lower() != "json":
        raise InputError("usage", "--json means --format json. Give one of them.")
    named = "json" if as_json else named
    form = EXTENSIONS.get(f".{named}".lower() if named else file.suffix.lower() if file else ".csv")
    if form is None:
        cause = (
            f"There is no format {quoted(named)}" if named else f"{file} does not say which format"
        )
        raise InputError(
            "unknown-format",
            f"{cause}. Use {listing(FORMATS, 'or')}, as the extension or --format.",
        )
    return form


def _blank(session: Session, form: str, name: str | None, game: int | None) -> bytes:
    rules, _, sheet = session.rules_in_use(name, None, game)
    names = sheet.named(sheet.present) if sheet and not sheet.over else [""] * _BLANK_COLUMNS
    data: bytes = exporter(form).blank(rules, names)
    return data


def _print(data: bytes, form: str) -> None:
    if sys.stdout.isatty():
        if form == "xlsx":
            raise InputError("usage", "XLSX cannot be shown here. Name a file: scores.xlsx.")
        data = data.removeprefix(BOM_UTF8)
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def import_(
    ctx: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A JSON export, or a CSV, TSV or XLSX score sheet."),
    ],
    rules: options.Rules = None,
    date: options.Date = None,
    running: Annotated[
        bool | None,
        typer.Option("--running/--no-running", help="Are the numbers running totals?"),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="A text encoding, such as cp1251.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it, and store nothing.")] = False,
) -> Reply:
    """Bring in an export, or a score sheet that you already keep.

    Importing the same thing twice adds nothing.

    Example: `scorekeeper import friday.xlsx --rules shanghai`
    """
    from scorekeeper.importing.arrivals import read_games
    from scorekeeper.importing.reading import Options

    keeper = session_of(ctx).keeper
    chosen = None if rules is None else named_rules(rules)
    day = None if date is None else read_date(date)
    choices = Options(usual_rules, chosen, day, running, encoding)
    arrivals, warnings = read_games(file, choices, keeper.track)
    return import_reply(keeper.take_in(arrivals, dry_run), warnings, dry_run)
