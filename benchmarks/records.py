"""How `stats`, `export --all` and `import` grow from 100 games to 1,000; what a refusal costs."""

import random
import tempfile
import zipfile
from pathlib import Path

from measure import command, fill_store, finish, median_ms, peak_megabytes, report, show_times

from scorekeeper.exporting import FORMATS
from tests.importing.sheet_maker import Style, random_games
from tests.oversized import FILES


def stacked_sheet(path, games):
    """Each game under its date, with a running total beside each score, and a pot."""
    rng = random.Random(1)
    style = Style(rng)
    vars(style).update(labels="numbers", running="columns", total="Total", extras=["Pot"])
    vars(style).update(turned=False, several="stacked", text="\t")
    path.write_text(style.write(random_games(rng, games)), encoding="utf-8")


def jobs(folder, games):
    store, fresh = fill_store(folder / f"{games}.json", games), folder / "fresh.json"

    def empty():
        for path in folder.glob("fresh.json*"):
            path.unlink()

    work = {"sheet": (command(store, "sheet"), None), "stats": (command(store, "stats"), None)}
    work["stats --records"] = (command(store, "stats --records"), None)
    for form in FORMATS:
        line = f"export --all --force {folder / f'all.{form}'}"
        work[f"export {form}"] = (command(store, line), None)
    stacked_sheet(folder / "all.tsv", games)
    for form in ("json", "xlsx", "csv", "tsv"):
        name = "import a stacked sheet" if form == "tsv" else f"import {form}"
        work[name] = (command(fresh, f"import {folder / f'all.{form}'}"), empty)
    return work


def oversized(folder):
    (folder / "cells.csv").write_text("1,2\n" * 1_200_000)
    with (folder / "huge.json").open("wb") as file:
        file.truncate(300_000_000)
    with zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(100_000_000))
    for line, make in FILES.items():
        (folder / line.split()[1]).write_bytes(make())
    for line in ("import cells.csv", "import huge.json", "import bomb.xlsx", *FILES):
        argv = command(folder / "unused.json", line.replace(" ", f" {folder}/"))
        yield argv


with tempfile.TemporaryDirectory() as name:
    few, many = (median_ms(jobs(Path(name), games), rounds=5) for games in (100, 1000))
    show_times(many)
    for job in list(many)[1:]:
        report(f"{job}: 1,000 games / 100 games", many[job] / few[job], "x", 10)
    report("stats / sheet, with 1,000 games", many["stats"] / many["sheet"], "x", 3)
    report("stats --records / sheet, likewise", many["stats --records"] / many["sheet"], "x", 4)
    refusals = list(oversized(Path(name)))
    report("memory to refuse a file", max(map(peak_megabytes, refusals)), " MB", 200)
    slowest = max(median_ms({argv[-1]: (argv, None) for argv in refusals}, 1, exit_code=2).values())
    report("time to refuse a file", slowest / 1000, " s", 3)
finish()
