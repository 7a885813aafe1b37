import json
from pathlib import Path

import pytest


def outcomes(table, line="import all.json"):
    return [game["outcome"] for game in table.json(line)["games"]]


@pytest.fixture
def home(trio):
    for line in ("score ana=out ben=kq5 cy=30", "fix cy 7h 7d", "undo", "edit --rules king"):
        trio.ok(line)
    for line in ("new Gone Away", "delete 2 --yes", "new Dee Eve", "score dee 20"):
        trio.ok(line)
    trio.ok("export --all all.json")
    return trio


def test_an_empty_store_gets_the_same_games_and_twice_adds_nothing(home, other):
    assert outcomes(other) == ["added", "added"]
    for game in (1, 3):
        assert other.json(f"log --game {game}") == home.json(f"log --game {game}")
    assert other.ok("export --all --json") == home.ok("export --all --json")
    assert other.game()["id"] == 3
    before = other.contents()
    assert (outcomes(other), other.contents()) == (["unchanged"] * 2, before)


def test_a_game_that_has_moved_on_is_brought_up_to_date_and_never_back(home, other):
    other.ok("import all.json")
    other.ok("score eve out")
    assert outcomes(other) == ["unchanged"] * 2
    other.ok("export --all all.json --force")
    assert outcomes(home) == ["unchanged", "updated"]
    assert home.game() == other.game()


def test_a_game_changed_on_both_sides_is_left_alone(home, other):
    other.ok("import all.json")
    other.ok("score eve 30")
    home.ok("score eve 40")
    home.ok("export --all all.json --force")
    assert "both here and in the file" in other.warnings("import all.json")
    assert other.totals()["Eve"] == 30


def test_importing_keeps_the_current_game_and_existing_ids(home, other):
    other.ok("new Zed Yan")
    assert [game["id"] for game in other.json("import all.json")["games"]] == [2, 3]
    assert other.game()["players"] == ["Zed", "Yan"]


def test_a_deleted_game_stays_deleted(home):
    home.ok("delete 1 --yes")
    assert "resume 1" in home.warnings("import all.json")
    assert [game["id"] for game in home.json("games")["games"]] == [3]


def test_a_dry_run_stores_nothing(home, other):
    assert outcomes(other, "import all.json --dry-run") == ["added", "added"]
    assert other.contents() is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_resaved_by_an_editor(home, other, encoding):
    text = json.dumps(json.loads(Path("all.json").read_bytes()), indent=2)
    Path("backup.txt").write_text(text, encoding)
    assert outcomes(other, "import backup.txt") == ["added", "added"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"scorekeeper_export": 1', '"scorekeeper_export": 2', "export-too-new"),
        ('"scorekeeper_export"', '"other"', "bad-export"),
        ("\n]}", "", "bad-export"),
        ('"seat":0,"points":20', '"seat":7,"points":20', "bad-export"),
        ('"seat":0,"points":20', '"seat":0,"points":20,"colour":1', "bad-export"),
        ('"Dee"', '"D\\u001bee"', "bad-export"),
        ('"Dee"', '"Eve"', "bad-export"),
    ],
)
def test_a_bad_export_imports_nothing(home, other, old, new, code):
    Path("all.json").write_text(Path("all.json").read_text().replace(old, new))
    other.refused("import all.json", code)
