import csv
import datetime as dt
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.files import decode_text
from tests.table import PROGRAM, TESTS

SAMPLES = TESTS / "cases" / "sheets"
CLEAN = (SAMPLES / "clean.csv").read_text(encoding="utf-8")
HEADER, *DEALS, TOTAL = ROWS = list(csv.reader(io.StringIO(CLEAN)))
TOTALS = {"Ana": 280, "José": 113, "Cy": 261}
with (SAMPLES / "expected.tsv").open(encoding="utf-8") as file:
    EXPECTED = list(csv.reader(file, delimiter="\t"))[1:]


def saved(content, name="sheet.csv", encoding="utf-8"):
    if not isinstance(content, str):
        text = io.StringIO()
        csv.writer(text).writerows(content)
        content = text.getvalue()
    Path(name).write_bytes(content.encode(encoding))
    return ["import", name]


def workbook(**pages):
    book = openpyxl.Workbook()
    for title, rows in pages.items():
        page = book.create_sheet(title.replace("_", " "))
        for row in rows:
            page.append([float(v) if isinstance(v, str) and v.isdigit() else v for v in row])
    book.save("book.xlsx")
    return ["import", "book.xlsx"]


def turned(rows):
    return list(map(list, zip(*rows, strict=True)))


@pytest.mark.parametrize(("name", "options", "expected"), EXPECTED)
def test_the_samples(table, name, options, expected):
    line = ["import", SAMPLES / name, *options.split()]
    if expected.startswith("refused"):
        wanted = {"asks": "--running", "names": "row 4, column C, for José", "rows": "evenings"}
        assert wanted[expected.split()[1]] in table.refused(line)
        return
    warnings = table.warnings(line)
    assert table.totals() == {n: int(t) for n, t in (p.split("=") for p in expected.split()[:3])}
    assert (
        all(figure in warnings for figure in ("113", "103")) if "103" in expected else not warnings
    )


SAME_SHEET = {
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", " , "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": "\n".join(";".join(c + ",0" * c.isdigit() for c in row) for row in ROWS),
    "decimal points": [[cell + ".00" * cell.isdigit() for cell in row] for row in ROWS],
    "offset from the corner": [[], *(["", "", *row, ""] for row in ROWS)],
    "no deal column": [row[1:] for row in ROWS],
    "no deal column or total": [row[1:] for row in ROWS[:-1]],
    "no corner heading": [["", *HEADER[1:]], *DEALS, TOTAL],
    "a foreign heading": [["Giro", *HEADER[1:]], *DEALS, ["Totale", *TOTAL[1:]]],
    "an unlabelled total": [HEADER, *DEALS, ["", *TOTAL[1:]]],
    "the total on top": [HEADER, TOTAL, *DEALS],
    "a subtotal": [HEADER, *DEALS[:2], ["Subtotal", 48, 25, 47], *DEALS[2:], TOTAL],
    "newest deal first": [HEADER, *DEALS[::-1], TOTAL],
    "worded deals": [HEADER, *([f"Round {row[0]}", *row[1:]] for row in DEALS), TOTAL],
    "contracts for labels": [
        ["Contract", *HEADER[1:]],
        *(["2 sets", *d[1:]] for d in DEALS),
        TOTAL,
    ],
    "places and notes below": [
        *ROWS,
        ["Place", 3, 1, 2],
        [],
        ["Cy dealt badly"],
        ["Wins", 2, 3, 2],
    ],
    "two titles": [["Rummy", "at Gran's"], ["Page", "1"], *ROWS],
    "a notes column": [[*row, "close" if row[0] == "3" else ""] for row in [[*HEADER], *DEALS]],
    "cards dealt": [["Deal", "Cards", *HEADER[1:]], *([d[0], 10, *d[1:]] for d in DEALS)],
    "a sum for each deal": [[*HEADER, "Total"], *([*d, sum(map(int, d[1:]))] for d in DEALS)],
    "the deal column last": [[*row[1:], row[0]] for row in ROWS],
    "en dashes": [["–" if cell == "0" else cell for cell in row] for row in ROWS],
    "a total in another script": [HEADER, *DEALS, ["Итого", *TOTAL[1:]]],
    "an export stamp": [["Exported", "2022-05-09"], *ROWS],
    "turned": turned(ROWS),
    "turned, names last": [[*row[1:], row[0]] for row in turned(ROWS)],
    "turned, under a title": [["Rummy", "night"], *turned(ROWS), [], ["Well played"]],
    "turned, with seat numbers": [[n or "#", *row] for n, row in enumerate(turned(ROWS))],
    "turned, with places": [[*r, p] for r, p in zip(turned(ROWS), ["Place", 3, 1, 2], strict=True)],
    "turned, with dealers": [*turned(ROWS), ["Dealer", *["Ana"] * 7, ""]],
    "turned, by contract": [["Name", *["2 sets"] * 7, "Total"], *turned(ROWS)[1:]],
}


@pytest.mark.parametrize("way", SAME_SHEET)
def test_the_same_sheet_saved_another_way_is_the_same_game(table, way):
    assert table.warnings(saved(SAME_SHEET[way])) == ""
    assert (table.totals(), table.game()["status"], table.game()["date"]) == (
        TOTALS,
        "finished",
        None,
    )
    assert table.json(saved(CLEAN))["games"][0]["outcome"] == "unchanged"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings(table, encoding):
    table.ok(saved(CLEAN, encoding=encoding))
    assert table.totals() == TOTALS


@pytest.mark.parametrize("name", ["½", "€uro", "Ольга é", "美咲 ñ", "😀", "Łukasz"])
def test_utf_8_is_never_taken_for_a_windows_encoding(table, name):
    assert table.json(saved(f"{name},B\n0,2\n"))["games"][0]["players"] == [name, "B"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "a,b"])
def test_the_smallest_files_are_text_too(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_another_encoding_can_be_named(table):
    line = saved(CLEAN.replace("José", "Ольга"), encoding="cp1251")
    table.refused([*line, "--encoding", "klingon"], "bad-encoding")
    table.refused([*line, "--encoding", "utf-8"], "bad-encoding")
    assert table.json([*line, "--encoding", "cp1251"])["games"][0]["winners"] == ["Ольга"]


OTHER_SHEETS = {
    "stacked, unnumbered": ([HEADER, *DEALS[:2], TOTAL, ["", 1, 2, 0]], "Number the deals"),
    "a row per day": (
        [["", *HEADER[1:]], ["14 Mar", 280, 113, 261], ["21 Mar", 1, 2, 3]],
        "evenings",
    ),
    "one evening": ([["Date", *HEADER[1:]], ["2025-03-14", 280, 113, 261]], "evenings"),
    "a column per evening": (
        [["Name", "2025-03-14", "2025-03-21"], ["A", 9, 8], ["B", 7, 6]],
        "evenings",
    ),
    "too many deals": ([HEADER, *DEALS, [8, 0, 5, 5]], "8 deals"),
    "a deal missing": ([HEADER, DEALS[0], DEALS[2]], "row 3, column A"),
    "a deal twice": ([HEADER, *DEALS[:2], DEALS[1]], "deal 2 is there twice"),
    "a hole": ([HEADER, DEALS[0], [2, 48, 0, ""], *DEALS[2:]], "row 3, column D, for Cy"),
    "a rounded number": ([HEADER, [1, 0, "1.2E+02", 35]], "row 2, column C"),
    "a fraction": ([HEADER, [1, 0, 2.5, 35]], "row 2, column C"),
    "a typo in the only deal": ([HEADER, [1, 0, "2S", 35]], "row 2, column C"),
    "a typo in a turned sheet": (turned([HEADER, *DEALS[:2], [3, 15, "6l", 0]]), "row 3, column D"),
    "a column of typos": ([HEADER, [1, "o0", 25, 35], [2, "4B", 0, 12]], "row 2, column B"),
    "turned, with no names": ([["Deal 1", "Deal 2"], [0, 25], [48, 0]], "no table"),
    "thirteen players": ([["Deal", *"abcdefghijklm"], [1, *range(13)]], "at most 12"),
    "a huge score": ([HEADER, [1, 0, 10000, 35]], "9,999"),
    "no name": ([["Deal", "Ana", "", "Cy"], *DEALS], "no name"),
    "one name twice": ([["Deal", "Ana", "ana", "Cy"], *DEALS], "twice"),
    "no header": (DEALS, "no table"),
    "no scores": ([HEADER], "no table"),
    "prose": ("Dear Ana,\nsee you on Friday.", "no table"),
    "empty": ("", "empty"),
    "binary": ("\x00\x01\x02" * 50, "not text"),
}


@pytest.mark.parametrize("kind", OTHER_SHEETS)
def test_anything_else_is_refused_with_the_reason(table, kind):
    content, reason = OTHER_SHEETS[kind]
    assert reason in table.refused(saved(content))


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2025-03-14", "2025-03-14"),
        ("Friday 14th March 2025", "2025-03-14"),
        ("Played March 14, 2025", "2025-03-14"),
        ("14.03.2025", "2025-03-14"),
        ("3/14/25", "2025-03-14"),
        ("04/04/2025", "2025-04-04"),
        ("Friday rummy", None),
    ],
)
def test_the_date_comes_from_the_sheet_and_is_never_todays(table, written, date):
    assert table.json(saved([[written], *ROWS]))["games"][0]["date"] == date


def test_a_date_with_two_meanings_is_not_guessed(table):
    line = saved([["Date:", "03/04/2025"], *ROWS])
    answer = table.json([*line, "--dry-run"])
    assert answer["games"][0]["date"] is None
    assert "2025-03-04 or 2025-04-03" in answer["warnings"][0]
    assert table.warnings([*line, "--date", "2025-04-03"]) == ""
    assert table.game()["date"] == "2025-04-03"


@pytest.mark.parametrize("save", [saved, lambda rows: workbook(Scores=rows)])
@pytest.mark.parametrize(
    "rows",
    [
        [["Date:", "43831"], *ROWS],
        [["Played on", "", "43831.8125"], [], *ROWS],
        [["Date", *HEADER], *(["43831", *deal] for deal in DEALS)],
    ],
)
def test_a_date_that_lost_its_format_is_still_read(table, save, rows):
    assert table.warnings(save(rows)) == ""
    assert (table.game()["date"], table.totals()) == ("2020-01-01", TOTALS)


@pytest.mark.parametrize("arrange", [list, turned])
def test_so_are_the_dates_of_totals(table, arrange):
    rows = [["Date", "Ana", "Ben", "Cy"], [43831, 120, 80, 45], [43838, 60, 95, 200]]
    games = table.json([*saved(arrange(rows)), "--totals"])["games"]
    assert [game["date"] for game in games] == ["2020-01-01", "2020-01-08"]


@pytest.mark.parametrize("written", [["Date", "31/31/2025"], ["Date", "Xmas 2019"], ["28 March"]])
def test_a_date_that_cannot_be_read_is_not_dropped_in_silence(table, written):
    line = saved([written, *ROWS])
    assert written[-1] in table.json([*line, "--dry-run"])["warnings"][0]
    assert table.warnings([*line, "--date", "2025-04-03"]) == ""


def test_running_totals(table):
    dashed = [HEADER, [1, "-", 25, 35], [2, 48, "-", 47], [3, 63, 86, "-"]]
    assert "For totals of 63, 86 and 47" in table.refused(saved(dashed), "running-or-not")
    table.ok([*saved(dashed), "--no-running"])
    assert table.totals() == {"Ana": 111, "José": 111, "Cy": 82}
    with_bonus = [HEADER, [1, 0, 25, 35], [2, 48, 25, 47], [3, 13, 86, 47], [4, 13, 95, 124]]
    table.refused(saved(with_bonus), "running-or-not")
    rising = [HEADER, [1, 0, 25, 35], [2, 0, 30, 40], ["Total", 0, 55, 75]]
    assert table.warnings(saved(rising)) == ""


def test_blanks(table):
    def imported(*deals):
        answer = table.json(saved([HEADER, *deals]))
        return answer["games"][0], " ".join(answer["warnings"])

    game, warning = imported([1, "", 25, 35], [2, 48, "", 12], [3, 15, 61, ""])
    assert ([deal["out"] for deal in game["deals"]], "going out" in warning) == (HEADER[1:], True)
    game, warning = imported(DEALS[0], [2, 48, 0, ""])
    assert (game["deal"]["waiting_for"], warning) == (["Cy"], "")
    game, warning = imported([1, 0, 25, ""], *DEALS[1:3])
    assert ("Cy" in game["deals"][0]["scores"], "Cy has no score in deal 1" in warning) == (
        False,
        True,
    )
    game, warning = imported([1, 0, 25, ""], [2, 48, 0, ""])
    assert (game["players"], "left out" in warning) == (["Ana", "José"], True)


def test_a_bonus_below_the_total_still_counts(table):
    assert (
        table.warnings(saved([*ROWS, ["Bonus", -25, "", ""], ["Grand total", 255, 113, 261]])) == ""
    )
    assert table.totals()["Ana"] == 255


@pytest.mark.parametrize("label", [[], ["Tally"]])
def test_an_unmarked_total_with_a_slip_is_not_a_deal(table, label):
    rows = [["Contract"][: len(label)] + HEADER[1:]]
    rows += [["2 sets"][: len(label)] + deal[1:] for deal in DEALS[:3]]
    assert "57" in table.warnings(saved([*rows, [*label, 63, 86, 57]]))
    assert table.totals() == {"Ana": 63, "José": 86, "Cy": 47}


def test_dashes_before_a_late_arrival_are_not_wins(table):
    rows = [[*HEADER, "Tom"], [*DEALS[0], "-"], [*DEALS[1], "-"], [*DEALS[2], 20]]
    assert "Tom has no score in deals 1-2" in table.warnings(saved(rows))
    assert [deal["out"] for deal in table.game()["deals"]] == HEADER[1:]
    assert "More than one" in table.warnings(saved([HEADER, [1, "-", "-", 35]]))


def test_deals_filled_with_zeros_are_unplayed(table):
    table.ok(saved([HEADER, *DEALS[:3], *([n, 0, 0, 0] for n in range(4, 8))]))
    assert table.game()["deal"]["number"] == 4


def test_the_same_sheet_is_one_game_even_after_a_correction_and_comes_back_after_deleting(trio):
    line = saved(CLEAN)
    assert "`scorekeeper delete 2 --yes`" in trio.ok(line)
    trio.ok("fix ana 20 --game 2")
    assert "already here" in trio.ok(line)
    trio.ok("delete 2 --yes")
    assert trio.json([*line, "--rules", "standard"])["games"][0]["id"] == 3
    assert trio.game()["id"] == 1


def test_a_workbook_has_a_game_per_worksheet(table):
    evenings = [["Date", "Ana", "Cy"], [dt.date(2025, 3, 14), 9, 8], [dt.date(2025, 3, 21), 7, 6]]
    dated = [[dt.datetime(2025, 3, 14, 20)], *ROWS]
    answer = table.json(workbook(Friday=dated, Season=evenings, **{"21_March_2025": turned(ROWS)}))
    assert [game["date"] for game in answer["games"]] == ["2025-03-14", "2025-03-21"]
    assert table.totals() == TOTALS
    assert 'Worksheet "Season"' in answer["warnings"][0]


def test_one_bad_worksheet_stops_the_whole_workbook(table):
    message = table.refused(workbook(Good=ROWS, Bad=[[], ["", *HEADER], ["", 1, 0, "x5", 5]]))
    assert 'Worksheet "Bad": At row 3, column D' in message


def test_files_that_are_not_workbooks(table):
    workbook(Good=ROWS)
    Path("cut.xlsx").write_bytes(Path("book.xlsx").read_bytes()[:900])
    Path("old.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(500))
    with zipfile.ZipFile("other.ods", "w") as archive:
        archive.writestr("content.xml", "<x/>")
    for name in ("cut.xlsx", "old.xls", "other.ods"):
        assert "save it as XLSX or CSV" in table.refused(f"import {name}", "not-a-sheet")
    table.refused("import missing.csv", "unreadable-file")
    table.refused("import .", "unreadable-file")


def oversized(kind):
    if kind in ("csv", "json"):
        with Path(f"big.{kind}").open("wb") as file:
            file.truncate({"csv": 5_000_001, "json": 200_000_001}[kind])
        return f"big.{kind}"
    if kind == "cells":
        return saved("1,2\n" * 1_200_000)[1]
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576" if kind == "corners" else "B2"] = 1
    book.save("big.xlsx")
    with zipfile.ZipFile("big.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(50_000_001 if kind == "unpacked" else 1))
    return "big.xlsx"


@pytest.mark.skipif(sys.platform != "linux", reason="limits memory as Linux does")
@pytest.mark.parametrize("kind", ["csv", "json", "cells", "unpacked", "corners"])
def test_a_file_past_the_limits_is_refused_without_being_loaded(kind):
    import resource

    done = subprocess.run(
        [PROGRAM, "import", oversized(kind)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (200_000_000,) * 2),
    )
    assert (done.returncode, "too large" in done.stderr) == (2, True), done.stderr


WORDS = ["", "", "0", "1", "2", "25", "-", "Ana", "Cy", "Deal", "Total", "Date", "Bonus", "2 sets"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from([*WORDS, "Deal 1", "1/2/2025"]), max_size=5), max_size=6))
def test_any_grid_gives_a_game_or_a_message(table, rows):
    for content in (
        rows,
        [HEADER, *rows],
        turned([HEADER, *((row + [""] * 4)[:4] for row in rows)]),
    ):
        assert table.run([*saved(content), "--dry-run"]).code in (0, 2)
