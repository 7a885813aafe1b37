"""An XLSX workbook as pages."""

import datetime as dt
import io
import zipfile
import zlib
from string import digits
from xml.etree import ElementTree as Xml

from scorekeeper.errors import InputError, Notice
from scorekeeper.importing.sheets.cells import Page, check_area, column_number, page_of
from scorekeeper.importing.source import MAX_UNPACKED, MEGABYTE, too_large
from scorekeeper.progress import Track
from scorekeeper.wording import quoted

MAX_WORKBOOK_CELLS = 2_000_000

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
OPENINGS = b"PK\x03\x04", _OLD_EXCEL
_BOOK = "xl/workbook.xml"
_DAMAGE = (zipfile.BadZipFile, zlib.error, Xml.ParseError, RuntimeError, EOFError, ValueError)
_PAST_ANY_DATE = 10_000_000


def worksheets(data: bytes, track: Track) -> tuple[list[Page], list[Notice]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_OLD_EXCEL):
        raise _not_a_workbook("an old or password-protected Excel file")
    pages, warnings = [], []
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        book = CalamineWorkbook.from_filelike(_made_safe(archive))
        from_1904 = any(e.get("date1904") in ("1", "true") for e in Xml.XML(archive.read(_BOOK)))
        for about in track(book.sheets_metadata, "Opening"):
            if about.visible != SheetVisibleEnum.Visible:
                message = f"Worksheet {quoted(about.name)} is hidden, so it was passed over."
                warnings.append(Notice("hidden-worksheet", message))
            elif about.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                page = page_of(about.name, (map(_shown, row) for row in values))
                pages.append(page._replace(day_zero=dt.date(1904, 1, 1)) if from_1904 else page)
    except (CalamineError, *_DAMAGE):
        raise _not_a_workbook("a damaged workbook") from None
    return pages, warnings


def _made_safe(archive: zipfile.ZipFile) -> io.BytesIO:
    """The reader lays out every cell between the corners, so a small file can fill the memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise too_large(f"it unpacks to over {MAX_UNPACKED // MEGABYTE} MB")
    if _BOOK not in archive.namelist():
        raise _not_a_workbook("not an XLSX workbook")
    result, longest_text, most_cells, area, tags = io.BytesIO(), 0, 0, 0, 0
    with zipfile.ZipFile(result, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as file:
                xml = file.read(archive.getinfo(name).file_size + 1)
            check_area(tags := tags + xml.count(b"<") - xml.count(b"</"), MAX_WORKBOOK_CELLS)
            if name.lower().endswith("sharedstrings.xml"):
                longest_text = max((sum(map(len, s.itertext())) for s in Xml.XML(xml)), default=0)
            elif b"sheetData" in xml:
                cells, spread = _filled_cells(sheet := Xml.XML(xml))
                check_area(area := area + spread, MAX_WORKBOOK_CELLS)
                most_cells = max(most_cells, len(cells))
                xml = Xml.tostring(sheet) if sum(map(_spell_out, cells)) else xml
            copy.writestr(name, xml)
    if longest_text * most_cells > MAX_UNPACKED:
        raise too_large("its text is far longer than a score sheet's")
    result.seek(0)
    return result


def _filled_cells(sheet: Xml.Element) -> tuple[list[Xml.Element], int]:
    """With the area between the corners. A row or cell with no address follows on."""
    cells, rows, columns, number = [], 0, 0, 0
    for row in sheet.iterfind(".//{*}row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            letters = (address := cell.get("r", "")).rstrip(digits)
            column = column_number(letters[:9]) or column + 1
            if len(cell):
                cells.append(cell)
                rows = max(rows, int(address.removeprefix(letters) or number))
                columns = max(columns, column)
    check_area(max(len(cells), rows * columns))
    return cells, rows * columns


def _spell_out(cell: Xml.Element) -> bool:
    """The reader takes an error or an uncalculated formula for nothing, and dies on a vast date."""
    parts = {part.tag.rpartition("}")[2]: part.text or "" for part in cell}
    kind, value = cell.get("t", "n"), parts.get("v", "")
    if kind == "e":
        value = value or "#N/A"
    elif "f" in parts and not value and not (kind == "str" and "v" in parts):
        value = f"={parts['f'] or '?'}"
    elif kind != "n" or abs(float(value or 0)) < _PAST_ANY_DATE:
        return False
    cell[:], cell.attrib = [], {"t": "str"} | {k: v for k, v in cell.items() if k == "r"}
    Xml.SubElement(cell, f"{cell.tag[:-1]}v").text = value
    return True


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value.date() if isinstance(value, dt.datetime) else value)


def _not_a_workbook(what: str) -> InputError:
    return InputError("not-a-sheet", f"It is {what}. Open it and save it as XLSX or CSV.")
