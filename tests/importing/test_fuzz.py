"""A damaged file gives games or a message. For a longer run, give this module a kind and seeds:

python -m tests.importing.test_fuzz text 0 5000
"""

import csv
import datetime as dt
import io
import json
import random
import sys
from contextlib import chdir
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pytest

from scorekeeper.exporting import FORMATS, Extras, exporter
from scorekeeper.rulebook.loader import preset_names
from tests.importing.sheet_maker import GOING_OUT, Style, padded, random_games
from tests.importing.test_every_game import random_game
from tests.table import TESTS, Table

SAMPLES = sorted((TESTS / "cases" / "sheets").glob("*.csv"))
BACKUPS = sorted((TESTS / "formats").glob("*/*.json"))
WORDS = [
    *["", "", "", "0", "1", "2", "7", "25", "-25", "999", "99999", "9" * 5000, "1e3", "1,5", "²"],
    *["٣", "-", "x", "out", "left", "made", "held 5", "45/120", "#REF!", "=SUM(A1)", "Ana", "ANA"],
    *["Deal", "Deal 1", "Contract", "Note", "Total", "Place", "Player", "Score", "Date", "Game 2"],
    *["Bonus", "Pot", "Dealer", "2 sets", "1/2/2025", "31/2/2025", "43831", "Adjustment", "Hands"],
    *["Latecomer", "Return", "Called", "Knocked out", "rules: gin", "target: 1", "Winner", "Rules"],
    *["Status", "ended", '"', "|", "\\", ",", "\n", "\x85", "\u202e", "\u0301", "ß", "x" * 300],
]
CELLS = [True, 0.5, -1e300, 1e15, dt.date(1900, 1, 1), dt.date.max, dt.time(20), dt.timedelta(-2)]
CELL_FORMATS = ["General", "General", "General", "d/m/yy", "[h]:mm", "0%", "@"]
PARTS = ["entries", "entries", "steps", "setup", "rules", "house_rules", "scorekeeper"]
VALUES = [None, True, 0, 0, 1, 1, 2, 3, 7, -1, 200, 10**5, 10**30, 0.5, "", "any", "\ud800", [], {}]
OPTIONS = [
    *["--totals", "--running", "--no-running", "--totals --running", "--rows 2-4", "--rows B-D"],
    *["--table A1:D6", "--table B2:F9", "--players Ana,Ben", "--rules gin", "--rules hearts"],
]
AFTERWARDS = ["stats --records", "log", "rules", "undo", "end", "score ana 5", "join Zed"]


def some_rows(rng):
    """Of a family's sheet, or of one of our own."""
    if (roll := rng.random()) < 0.3:
        games = random_games(rng, rng.choice([1, 2]), rng.choice(list(GOING_OUT.values())))
        return [list(map(str, row)) for row in Style(rng).grid(games)]
    if roll < 0.6:
        data = rng.choice(SAMPLES).read_bytes()
    else:
        games, writer = [random_game(rng, rng.choice(preset_names()))], exporter("csv")
        data = writer.totals(games) if roll < 0.65 else writer.games(games, Extras(roll < 0.8))
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig", "replace"), newline="")))


def damaged_rows(rng):
    rows = padded(some_rows(rng))
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        if turn := rng.random() < 0.3:
            rows = list(map(list, zip(*rows, strict=True)))
        at, other = rng.randrange(len(rows)), rng.choice(rows)
        match rng.randrange(8):
            case 0:
                rows = rows[:at] + rows[at + 1 :] or rows
            case 1:
                rows.insert(at, list(other))
            case 2:
                rows[at] = [rng.choice(WORDS)] * len(other)
            case 3:
                rows = rng.choice([rows[: at + 1], rows[at:]])
            case _:
                rows[at][rng.randrange(len(other))] = rng.choice([*WORDS, *other])
        if turn and rng.random() < 0.9:
            rows = list(map(list, zip(*rows, strict=True)))
    return rows


def text(rng):
    rows, file = damaged_rows(rng), io.StringIO()
    if (delimiter := rng.choice(",,,,;\t| ")) == "|":
        file.writelines(f"|{'|'.join(row)}|\n" for row in [rows[0], ["---"] * 3, *rows[1:]])
    elif delimiter == " ":
        width = rng.choice([0, 9])
        file.writelines(" ".join(cell.rjust(width) for cell in row) + "\n" for row in rows)
    else:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    Path("fuzzed").write_text(file.getvalue(), "utf-8", newline="")
    return rng.choice(["", rng.choice(OPTIONS)])


def workbook(rng):
    book = openpyxl.Workbook()
    for row in damaged_rows(rng):
        book.active.append([int(c) if c.isdecimal() and len(c) < 9 else c for c in row])
    for cell in rng.choices([cell for row in book.active for cell in row] or [book.active["A1"]]):
        cell.value, cell.number_format = rng.choice([*CELLS, cell.value]), rng.choice(CELL_FORMATS)
    book.save("fuzzed")
    return rng.choice(["", rng.choice(OPTIONS)])


def places(tree, path=()):
    """Each value in some JSON, as its container, its key and the keys above."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key, path
        if isinstance(tree[key], dict | list):
            yield from places(tree[key], (*path, key))


def backup(rng):
    played = [random_game(rng, rng.choice(preset_names()))]
    ours = exporter("json").games(played, Extras())
    tree = json.loads(rng.choice([ours, rng.choice(BACKUPS).read_bytes()]))
    for _ in range(rng.choice([1, 1, 2, 3])):
        part, every = rng.choice(PARTS), list(places(tree))
        holder, key, _ = rng.choice([place for place in every if part in place[2]] or every)
        alike = [h[k] for h, k, path in every if k == key and part in path] or VALUES
        value = deepcopy(rng.choice(rng.choice([alike, alike, VALUES])))
        if (roll := rng.random()) < 0.2:
            del holder[key]
        elif roll < 0.6 and isinstance(holder, list):
            holder.insert(key, value)
        else:
            holder[key] = value
    Path("fuzzed").write_text(json.dumps(tree))
    return ""


KINDS = {kind.__name__: kind for kind in (text, workbook, backup)}


def try_seed(kind, seed):
    """Whatever is taken in can be shown and exported, and is known when it comes again."""
    rng, table = random.Random(seed), Table(Path(f"{kind}{seed}.json"))
    line = f"import fuzzed {KINDS[kind](rng)}"
    outcome = table.run(line)
    assert outcome.code in (0, 2), (seed, outcome.err)
    if outcome.code == 2:
        assert table.contents() is None, seed
        return
    assert "added" not in [game["outcome"] for game in table.json(line)["games"]], seed
    table.ok(f"export --all out --force --format {rng.choice(FORMATS)}")
    assert table.run(rng.choice(AFTERWARDS)).code in (0, 2), seed


@pytest.mark.parametrize(("kind", "count"), [("text", 60), ("workbook", 15), ("backup", 25)])
def test_a_damaged_file_gives_games_or_a_message(kind, count):
    for seed in range(count):
        try_seed(kind, seed)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        for seed in range(*map(int, sys.argv[2:])):
            try_seed(sys.argv[1], seed)
