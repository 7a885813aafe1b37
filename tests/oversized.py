"""Small or cheap files that would be dear to read. Each is named by its command line."""

import io
import zipfile

import xlsxwriter


def workbook(sheets, rows):
    """Each worksheet holds this XML for its rows."""
    plain, result = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain, {"in_memory": True}) as book:
        for _ in range(sheets):
            book.add_worksheet()
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            copy.writestr(
                name,
                source.read(name).replace(b"<sheetData/>", b"<sheetData>%b</sheetData>" % rows),
            )
    return result.getvalue()


FILES = {
    "rules dotted.toml": lambda: b"a." * 31_000 + b"a=1",
    "rules quoted.toml": lambda: b"[" + b'"a b" . ' * 7_000 + b"a]",
    "rules inline.toml": lambda: b"x = {y = 1, " + b"a." * 31_000 + b"a=1}",
    "rules hex.toml": lambda: b"buys=0x" + b"f" * 5_000,
    "rules nested.toml": lambda: b"deals = [{ cards = 0o" + b"7" * 9_000 + b" }]",
    "import numbers.json": lambda: (
        b'{"scorekeeper_export":1,"games":[' + b"1," * 30_000_000 + b"1]}"
    ),
    "import stubs.json": lambda: (
        b'{"scorekeeper_export":1,"games":[' + b'{"id":1,"record":1},' * 3_000_000 + b"1]}"
    ),
    "import players.json": lambda: (
        b'{"scorekeeper_export":1,"games":[{"id":1,"record":{"setup":{"players":['
        + b'"ab",' * 12_000_000
        + b'"a"]}}}]}'
    ),
    "import store.json": lambda: (
        b'{"scorekeeper":{"1":{"format":1}},"games":{' + b'"1":1,' * 10_000_000 + b'"1":1}}'
    ),
    "import spaced.json": lambda: (
        '{ "scorekeeper_export":1,"t":"😀","games":['.encode() + b"1," * 30_000_000 + b"1]}"
    ),
    "import lines.csv": lambda: b"\n" * 4_900_000,
    "import rows.xlsx": lambda: workbook(1, b"<row/>" * 8_000_000),
    "import deals.csv": lambda: b"Ana,Ben\n" + b"0,25\n" * 99_000,
    "import wide.csv": lambda: b"Ana" + b",0" * 60_000 + b"\nBen" + b",5" * 60_000,
    "import sheets.xlsx": lambda: workbook(
        1500, b'<row r="199001"><c r="A199001"><v>1</v></c></row>'
    ),
    "import unaddressed.xlsx": lambda: workbook(1, b'<row r="1000000"><c><v>1</v></c></row>'),
    "import followers.xlsx": lambda: workbook(
        1, b'<row r="9000"><c r="XFC9000"/><c><v>1</v></c></row>'
    ),
}
