"""An XLSX workbook as pages."""

import datetime as dt
import io
import re
import zipfile
import zlib

from scorekeeper.errors import InputError, Notice
from scorekeeper.importing.sheets.cells import Page, check_area, page_of
from scorekeeper.importing.source import MAX_UNPACKED, MEGABYTE, too_large
from scorekeeper.progress import Track
from scorekeeper.wording import quoted

MAX_WORKBOOK_CELLS = 2_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(c|row)(?=[\s/>])([^<>]*)>")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']\$?([A-Za-z]{0,9})\$?(\d{1,12})""")
_CELL = re.compile(rb"<(\w+:|)c(\s[^<>]*|)(?<!/)>((?:[^<]++|<(?!/?\1c[\s/>]))*+)</\1c>")
_TYPE, _STYLE = (re.compile(rb"""\s%b\s*=\s*["'](\w*)["']""" % name) for name in (b"t", b"s"))
_VALUE, _FORMULA = (re.compile(rb"<(?:\w+:)?%b\b[^<>]*>([^<]*)" % name) for name in (b"v", b"f"))
_PAST_ANY_DATE = re.compile(rb"\s*-?(?:\d{8}|.*[eE]\+?\d)")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def worksheets(data: bytes, track: Track) -> tuple[list[Page], list[Notice]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_OLD_EXCEL):
        raise _not_a_workbook("an old or password-protected Excel file")
    pages, warnings = [], []
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check_workbook(archive)
        book = CalamineWorkbook.from_filelike(_with_faults_spelt_out(archive))
        for about in track(book.sheets_metadata, "Opening"):
            if about.visible != SheetVisibleEnum.Visible:
                message = f"Worksheet {quoted(about.name)} is hidden, so it was passed over."
                warnings.append(Notice("hidden-worksheet", message))
            elif about.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                pages.append(page_of(about.name, (map(_shown, row) for row in values)))
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, EOFError, ValueError):
        raise _not_a_workbook("a damaged workbook") from None
    return pages, warnings


def _with_faults_spelt_out(archive: zipfile.ZipFile) -> io.BytesIO:
    """The reader takes an error or an uncalculated formula for an empty cell. Make them text."""
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, _CELL.sub(_spelt_out, archive.read(name)))
    result.seek(0)
    return result


def _spelt_out(cell: re.Match[bytes]) -> bytes:
    prefix, attributes, content = cell.groups()
    kind, value = _found(_TYPE, attributes), _found(_VALUE, content)
    if kind == b"e":
        value = value or b"#N/A"
    elif _FORMULA.search(content) and not value and not (kind == b"str" and _VALUE.search(content)):
        value = b"=" + (_found(_FORMULA, content) or b"?")
    elif kind not in (b"", b"n") or not _PAST_ANY_DATE.match(value):  # which the reader dies on
        return cell[0]
    attributes = _TYPE.sub(b"", _STYLE.sub(b"", attributes))
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (
        prefix,
        attributes,
        prefix,
        value,
        prefix,
        prefix,
    )


def _found(pattern: re.Pattern[bytes], xml: bytes) -> bytes:
    match = pattern.search(xml)
    return match[1] if match else b""


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """The reader lays out every cell between the corners, so a small file can fill the memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise too_large(f"it unpacks to over {MAX_UNPACKED // MEGABYTE} MB")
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
            check_area(tags, MAX_WORKBOOK_CELLS)
            cells, spread = _measure_cells(xml)
            most_cells, area = max(most_cells, cells), area + spread
            check_area(area, MAX_WORKBOOK_CELLS)
    if longest_text * most_cells > MAX_UNPACKED:
        raise too_large("its text is far longer than a score sheet's")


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
            check_area(max(cells, rows * columns))
    return cells, rows * columns


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value.date() if isinstance(value, dt.datetime) else value)


def _not_a_workbook(what: str) -> InputError:
    return InputError("not-a-sheet", f"It is {what}. Open it and save it as XLSX or CSV.")
