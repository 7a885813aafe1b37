"""Files of each released format. They are never regenerated: a later program must open them."""

import json
import shutil
from typing import get_args

import msgspec
import pytest

from scorekeeper import check, count, load_rules
from scorekeeper.game import record as records
from scorekeeper.keeper import Keeper
from scorekeeper.rulebook.loader import load_rulebook
from tests.table import TESTS

FORMAT_1 = TESTS / "formats" / "1"
SINCE_FORMAT_1 = {"copy_of", "made", "counted", "totals", records.Multiplier, records.Total}


def stored(name):
    return json.loads((FORMAT_1 / name).read_bytes())


def assert_games_are_whole(table):
    for exported in stored("export.json")["games"]:
        record, game = exported.pop("record"), table.game(f"sheet --game {exported['id']}")
        assert {key: game[key] for key in exported} == exported
        opened = Keeper(table.store).games.get(exported["id"]).record
        assert json.loads(msgspec.json.encode(opened)) == record
        assert len(table.json(f"log --game {exported['id']}")["log"]) == len(record["steps"]) + 1
    # Added up on paper from the log of game 1.
    assert table.totals("sheet --game 1") == {
        "Ana": 0 - 30 + 20 + 15,
        "Dee": 43 + 0,
        "美咲": 45 + 14 + 5 + 5,
        "Fay": 100 + 10,
        "José": 75 + 0 + 30,
        "Evie": 100 + 30,
    }
    assert table.totals("score ana=out cy=30") == {"Ana": 0, "Ben": 25, "Cy": 30}


def test_a_format_1_store_opens_whole(table):
    table.store.parent.mkdir()
    shutil.copyfile(FORMAT_1 / "store.json", table.store)
    assert_games_are_whole(table)
    assert table.game("resume 3")["players"] == ["Gone", "Away"]
    sheet = table.json(["import", TESTS / "cases" / "sheets" / "clean.csv"])["games"][0]
    assert (sheet["id"], sheet["outcome"]) == (2, "unchanged")


def test_a_format_1_export_imports_whole(table):
    table.ok(["import", FORMAT_1 / "export.json"])
    assert_games_are_whole(table)


def test_a_format_1_rules_file_loads_whole():
    rules = load_rules(FORMAT_1 / "house.toml")
    steps = stored("store.json")["games"]["1"]["steps"]
    (kept,) = (e["rules"] for step in steps for e in step.get("entries", ()) if "rules" in e)
    assert json.loads(msgspec.json.encode(rules)) == kept
    assert count("ah as qs qh 2c w", rules) == 1 + 15 + 13 + 10 + 25 + 40
    assert check("kh ks / 3h 2c 5h w 7h 8h", rules, 2)
    assert load_rulebook(FORMAT_1 / "house.toml").notes.other == "The loser washes up."


@pytest.mark.parametrize(
    "kind", [k for k in (*get_args(records.Entry), records.Setup) if k not in SINCE_FORMAT_1]
)
def test_the_files_use_every_field_of_every_record(kind):
    games = stored("store.json")["games"].values()
    entries = [e for game in games for step in game["steps"] for e in step.get("entries", ())]
    samples = [e for e in entries if e["is"] == kind.__name__.lower()]
    samples = [game["setup"] for game in games] if kind is records.Setup else samples
    assert samples
    assert set(kind.__struct_fields__) - SINCE_FORMAT_1 <= {
        key for sample in samples for key in sample
    }
