"""Opening a file to import, within the limits."""

import codecs
import csv
import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from scorekeeper.errors import InputError
from scorekeeper.exporting.as_csv import unguarded
from scorekeeper.files import decode_text, real_path
from scorekeeper.importing.cells import Cell, Page
from scorekeeper.wording import quoted

MEGABYTE = 1_000_000
MAX_SHEET, MAX_UNPACKED, MAX_JSON = 5 * MEGABYTE, 50 * MEGABYTE, 200 * MEGABYTE
MAX_CELLS = 200_000  # between a page's corners; a score sheet has a few hundred
MAX_ROWS, MAX_COLUMNS = 5_000, 1_000
_MOST_LINES = 1 << 20  # empty ones included, as in a spreadsheet
MAX_WORKBOOK_CELLS = 10 * MAX_CELLS

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(c|row)(?=[\s/>])([^<>]*)>")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']\$?([A-Za-z]{0,9})\$?(\d{1,12})""")


def read_file(path: Path) -> tuple[bytes, bool]:
    """The file's contents, and whether it is JSON."""
    try:
        path = path if path.exists() else real_path(path)  # `play` has no shell to expand ~
        with path.open("rb") as file:
            opening = file.peek(1)[:64].translate(None, b"\x00\xff\xfe\xef\xbb\xbf \t\r\n")
            is_json = path.suffix.lower() == ".json" or opening.startswith(b'{"')
            limit = MAX_JSON if is_json else MAX_SHEET
            data = b"" if path.stat().st_size > limit else file.read(limit + 1)
            if max(path.stat().st_size, len(data)) > limit:
                raise _too_large(f"it is over {limit // MEGABYTE} MB")
    except OSError as error:
        raise InputError("unreadable-file", f"{error.strerror}. Check the file's name.") from None
    return data, is_json


def as_text(data: bytes, encoding: str | None) -> str:
    try:
        text = decode_text(data) if encoding is None else codecs.decode(data, encoding)
    except (LookupError, ValueError, TypeError):
        text = None
    if not isinstance(text, str) or "\0" in text:
        how = "in a usual encoding" if encoding is None else f"in the encoding {quoted(encoding)}"
        raise InputError(
            "bad-encoding",
            f"It is not text {how}. Save it as CSV UTF-8 or XLSX, or give the right --encoding.",
        )
    return text.removeprefix("\ufeff")


def pages(data: bytes, encoding: str | None) -> list[Page]:
    if data.startswith(_OLD_EXCEL):
        raise _not_a_workbook("an old or password-protected Excel file")
    return list(_worksheets(data)) if data.startswith(_ZIP) else [_csv(as_text(data, encoding))]


def _csv(text: str) -> Page:
    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def scores_found(delimiter: str) -> int:
        opening = (cell for row in islice(rows(delimiter), 200) for cell in row[:100])
        return sum(Cell(cell, 0, 0).points is not None for cell in opening)

    try:
        # Commas come last, so that 25,0 in a sheet of semicolons does not count as two scores.
        delimiter = max("\t;|,", key=lambda d: scores_found(d) * (1 if d == "," else 2))
        return _page("", ([unguarded(cell) for cell in row] for row in rows(delimiter)))
    except csv.Error as error:
        raise InputError(
            "not-a-sheet", f"It is not CSV ({error}). Save it as CSV or XLSX."
        ) from None


def _worksheets(data: bytes) -> Iterator[Page]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        _check_workbook(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                yield _page(about.name, (map(_shown, row) for row in values))
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, EOFError, ValueError):
        raise _not_a_workbook("a damaged workbook") from None


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """The reader lays out every cell between the corners, so a small file can fill the memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise _too_large(f"it unpacks to over {MAX_UNPACKED // MEGABYTE} MB")
    if "xl/workbook.xml" not in archive.namelist():
        raise _not_a_workbook("not an XLSX workbook")
    longest_text = most_cells = area = tags = 0
    for member in archive.infolist():
        with archive.open(member) as file:
            xml = file.read(member.file_size + 1)
        if member.filename.lower().endswith("sharedstrings.xml"):
            texts = re.finditer(rb"(?s)si>.*?(?=si>|\Z)", xml)
            longest_text = max((text.end() - text.start() for text in texts), default=0)
        else:
            tags += xml.count(b"<") - xml.count(b"</")
            _check_area(tags, MAX_WORKBOOK_CELLS)
            cells, spread = _measure_cells(xml)
            most_cells, area = max(most_cells, cells), area + spread
            _check_area(area, MAX_WORKBOOK_CELLS)
    if longest_text * most_cells > MAX_UNPACKED:
        raise _too_large("its text is far longer than a score sheet's")


def _measure_cells(xml: bytes) -> tuple[int, int]:
    """How many are filled, and the area between the corners. One with no address follows on."""
    cells = rows = columns = row = column = 0
    for tag in _ROW_OR_CELL.finditer(xml):
        address = _ADDRESS.search(tag[2])
        if tag[1] == b"row":
            row, column = int(address[2]) if address else row + 1, 0
            continue
        letters = address[1].upper()[::-1] if address else b""
        column = sum((letter - 64) * 26**n for n, letter in enumerate(letters)) or column + 1
        if not tag[2].endswith(b"/"):
            cells, columns = cells + 1, max(columns, column)
            rows = max(rows, int(address[2]) if address else row)
            _check_area(max(cells, rows * columns))
    return cells, rows * columns


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value.date() if isinstance(value, dt.datetime) else value)


def _page(name: str, rows: Iterable[Iterable[str]]) -> Page:
    filled: dict[int, dict[int, str]] = {}
    columns: set[int] = set()
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            if text and (text := " ".join(text.replace("\u200b", "").split())):
                filled.setdefault(number, {})[column] = text
                columns.add(column)
                _check_area(len(filled) * len(columns))
        if len(filled) > MAX_ROWS or len(columns) > MAX_COLUMNS or number > _MOST_LINES:
            raise _too_large(f"it has over {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns")
    return Page(
        name,
        [
            [Cell(texts.get(c, ""), number, c) for c in sorted(columns)]
            for number, texts in filled.items()
        ],
    )


def _check_area(cells: int, limit: int = MAX_CELLS) -> None:
    if cells > limit:
        raise _too_large(f"its cells spread over more than {limit:,} places")


def _too_large(how: str) -> InputError:
    return InputError(
        "file-too-large", f"It is too large to import: {how}. Copy just the scores to a new file."
    )


def _not_a_workbook(what: str) -> InputError:
    return InputError("not-a-sheet", f"It is {what}. Open it and save it as XLSX or CSV.")
