import json
import os
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from scorekeeper.cli.registry import COMMANDS
from tests.table import installed

EIGHT = ["Alexandra", "Bartholomew Montgomery-Smythe", "Cy", "美咲", "Eve", "Fay", "Gus", "Hal"]


@pytest.mark.parametrize("width", [20, 40, 50, 80])
@pytest.mark.parametrize("view", ["sheet", "sheet --running", "standings"])
def test_no_number_is_cut_short(table, monkeypatch, width, view):
    table.ok(["new", *EIGHT])
    deals = [[1000 + 100 * seat + deal for seat in range(8)] for deal in range(7)]
    table.deals(*deals)
    monkeypatch.setenv("COLUMNS", str(width))
    shown = table.ok(view)
    wanted = set(table.totals().values())
    if view == "sheet":
        wanted |= {points for deal in deals for points in deal}
    assert wanted <= set(map(int, re.findall(r"\d+", shown)))
    assert max(map(cell_len, shown.splitlines())) <= width
    assert "…" not in shown


@pytest.mark.parametrize("name", ["Ann [jr]", "[/x]", ":smile:", "[bold]B", "a\\"])
def test_names_stay_text(table, name):
    lines = [["new", name, "Ben", "--title", name], ["score", f"{name}=20", "ben=0"], "sheet"]
    for line in [*lines, "standings", "log", "games", "undo", "redo", "end"]:
        assert name in table.ok(line)
    assert name in table.run("fix zed 20").err


def test_the_leader_and_the_open_deal_stand_out_without_colour(trio):
    trio.deals((20, 0, 30))
    shown = trio.ok("sheet")
    assert "\x1b" not in shown
    assert re.search(r"Place +2nd +★1st +3rd", shown)
    assert re.search(r"▸2  1 set and 1 run +\? +\? +\?", shown)
    assert not any(line.endswith(" ") for line in shown.splitlines())


def test_running_totals(trio):
    trio.deals((20, 0, 30), (15, 40, 0))
    assert re.search(r"1 set and 1 run +35 +40 +30", trio.ok("sheet --running"))


def test_suits_are_coloured_unless_no_color_is_set(table, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "31mK♥" in installed("count kh").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "31m" not in installed("count kh").out


def test_a_windows_pipe_takes_suit_symbols():
    outcome = installed("count kh", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (outcome.code, outcome.out) == (0, "K♥ (10) = 10 points\n")


def test_errors_and_warnings_go_to_standard_error(trio):
    refused, warned = trio.run("score bob 20"), trio.run("score ben 400")
    assert (refused.out, refused.err[:6]) == ("", "Error:")
    assert "Warning" in warned.err
    assert "Warning" not in warned.out


def test_a_mistyped_command_gets_a_suggestion(table):
    assert 'Did you mean "score"?' in table.refused("scroe ben 20", "unknown-command")


def test_db_may_follow_the_command(trio):
    assert trio.json("games --db other.json")["games"] == []


def test_json_after_two_dashes_is_a_word(trio):
    refused = trio.run("rename zed -- --json")
    assert (refused.code, refused.out) == (2, "")
    assert "Ana is now --json" in trio.ok("rename ana -- --json")


def test_the_usual_rules_apply_wherever_no_game_supplies_them(table, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_RULES", "shanghai")
    assert table.json("count a w")["points"] == 70
    assert table.json("rules")["rules"]["name"] == "shanghai"
    assert table.json("contract")["deals"][0]["cards"] == 11
    assert table.run("meld 345h").code == 1
    assert "Shanghai" in table.ok("export --blank --format md")


def test_looking_things_up_needs_no_game_and_creates_nothing(table):
    assert "No game is under way" in table.ok([])
    assert table.json([])["game"] is None
    assert table.json("count K a") == {
        "points": 25,
        "cards": [{"card": "K", "points": 10}, {"card": "A", "points": 15}],
        "warnings": [],
    }
    deals = table.json("contract --all")["deals"]
    assert [(deal["cards"], deal["contract"]) for deal in deals] == [
        (10, "2 sets"),
        (10, "1 set and 1 run"),
        (10, "2 runs"),
        (10, "3 sets"),
        (12, "2 sets and 1 run"),
        (12, "1 set and 2 runs"),
        (12, "3 runs"),
    ]
    table.refused("contract 8", "unknown-deal")
    assert not table.store.parent.exists()


def test_contract_follows_the_current_game(trio):
    trio.deals((0, 20, 30))
    assert "Deal 2 of 7: 1 set and 1 run · 10 cards each · Ben deals" in trio.ok("contract")
    assert trio.json("contract 5")["deals"][0]["number"] == 5


def test_the_default_store_is_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("SCOREKEEPER_DB")
    assert installed("new Ana Ben Cy").code == 0
    assert len(list((tmp_path / "home").rglob("games.json"))) == 1


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(table, command):
    shown = table.ok([command, "--help"])
    assert f"Example: scorekeeper {command}" in shown
    assert ("--json" in shown) == (command != "play")


def test_showing_a_sheet_loads_nothing_that_it_does_not_need(trio):
    probe = (
        "import json, sys; from scorekeeper.cli.app import execute; "
        "execute(['sheet']); print(json.dumps(list(sys.modules)))"
    )
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", probe], encoding="utf-8")
    heavy = {"prompt_toolkit", "jinja2", "xlsxwriter", "tomllib", "pydantic", "rich.table"}
    heavy |= {"scorekeeper.game.change", "scorekeeper.rummy.notation"}
    assert not heavy & set(json.loads(output.splitlines()[-1]))
