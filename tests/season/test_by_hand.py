"""A year of one club, with every figure worked out on paper."""

import csv
import io
import json
from pathlib import Path

import pytest


@pytest.fixture
def year(table, house):
    def game(day, line, *deals):
        table.ok(f"new {line} --date 2025-{day}")
        table.deals(*deals)

    king = "Ana Ben Cy --rules king"
    # 1. Ana 60, Ben 70, Cy 150. Ana was 60 behind Ben after the first deal.
    game("01-10", king, (60, 0, 20), (0, 20, 30), (0, 20, 90), (0, 30, 10))
    # 2. Ana and Ben share it with 40, and Cy has 120.
    game("02-14", king, *[(0, 20, 30), (20, 0, 30)] * 2)
    # 3. Ben leaves on 0. Ana 50, Cy 85.
    game("03-14", king, (10, 0, 25))
    table.ok("leave ben")
    table.deals((0, 30), (40, 0), (0, 30))
    # 4. Only the totals.
    table.ok("result Ana=200 Ben=35 Cy=38 --rules king --date 2025-04-11")
    # 5. A ladder, which Cy climbs with 30 points, while Ana has 10 and Ben 50.
    ladder = house('advance = "when-made"\nwinner = "first-to-finish"', "king")
    game("05-09", f"Ana Ben Cy --rules {ladder}")
    for _ in range(3):
        table.ok("score ana=2pts missed ben=10pts missed cy=out")
    table.ok("score ana=4pts missed ben=20pts missed cy=30pts down")
    return table


def test_the_table(year):
    keys = ("place", "player", "games", "wins", "average", "best", "mean_place")
    assert [tuple(map(row.get, keys)) for row in year.json("stats")["players"]] == [
        (1, "Ana", 5, 3, 87.5, 40, 1.6),
        (2, "Ben", 5, 2, pytest.approx(145 / 3), 35, 2),
        (3, "Cy", 5, 1, 98.25, 38, 2.2),
    ]


def records(table, options=""):
    return [
        (r["record"], r["rules"], r["value"], [(*h["players"], h["game"]) for h in r["holders"]])
        for r in table.json(f"stats --records {options}")["records"]
    ]


def test_the_record_book(year):
    assert records(year) == [
        ("best_game", "king", 35, [("Ben", 4)]),
        ("worst_game", "king", 200, [("Ana", 4)]),
        ("worst_hand", "king", 90, [("Cy", 1)]),
        ("closest_finish", "king", 0, [("Ana", "Ben", 2)]),
        ("biggest_comeback", "king", 60, [("Ana", 1)]),
        ("most_deals_won", "king", 3, [("Ana", 1)]),
        ("longest_streak", None, 3, [("Ana", 3)]),
        ("best_game", "ours", 10, [("Ana", 5)]),
        ("worst_game", "ours", 50, [("Ben", 5)]),
        ("worst_hand", "ours", 30, [("Cy", 5)]),
        ("most_deals_won", "ours", 3, [("Cy", 5)]),
    ]
    assert "from 60 behind\n  Ana, 10 Jan 2025, game 1, after deal 1" in year.ok("stats --records")
    assert "Worst hand,90,Cy,2025-01-10,1,3" in year.ok("stats --records --format csv")


def test_records_of_some_months_and_of_one_player(year):
    assert ("closest_finish", "king", 3, [("Ben", "Cy", 4)]) in records(year, "--since 2025-03")
    assert records(year, "cy")[:2] == [
        ("best_game", "king", 38, [("Cy", 4)]),
        ("worst_game", "king", 150, [("Cy", 1)]),
    ]


@pytest.mark.parametrize(
    ("game", "balances", "note"),
    [
        (1, {"Ana": "3.00", "Ben": "-1.10", "Cy": "-1.90"}, None),
        (2, {"Ana": "0.90", "Ben": "0.90", "Cy": "-1.80"}, None),
        (3, {"Ana": "1.35", "Ben": "0.00", "Cy": "-1.35"}, "Ben left game 3"),
        (4, {"Ana": "-2.65", "Ben": "3.68", "Cy": "-1.03"}, None),
        (5, {"Ana": "-1.00", "Ben": "-1.20", "Cy": "2.20"}, "fewer points than the winner"),
    ],
)
def test_settling_each_game(year, game, balances, note):
    reply = year.json(f"settle --per-point 0.01 --per-game 1 --game {game}")
    assert reply["balances"] == balances
    assert [note in each for each in reply["notes"]] == [True] * bool(note)


def test_settling_the_year(year):
    reply = year.json("settle --per-point 0.01 --per-game 1 --since 2025")
    assert reply["balances"] == {"Ben": "2.28", "Ana": "1.60", "Cy": "-3.88"}
    assert reply["payments"] == [
        {"from": "Cy", "to": "Ben", "amount": "2.28"},
        {"from": "Cy", "to": "Ana", "amount": "1.60"},
    ]


def test_the_year_as_a_spreadsheet(year):
    year.ok("new ana Dee --date 2026-01-01")
    text = year.ok("export --all --totals").removeprefix("\ufeff")
    header, *rows = csv.reader(io.StringIO(text))
    assert header == [
        *["Game", "Date", "Title", "Rules", "Status", "Winner", "Note"],
        "Ana",
        "Ben",
        "Cy",
        "Dee",
    ]
    assert [row[4:] for row in rows[1:]] == [
        ["finished", "Ana and Ben", "", "40", "40", "120", ""],
        ["finished", "Ana", "Ben left", "50", "0", "85", ""],
        ["finished", "Ben", "totals only", "200", "35", "38", ""],
        ["finished", "Cy", "", "10", "50", "30", ""],
        ["playing", "", "", "0", "", "", "0"],
    ]
    assert "| Ana and Ben |" in year.ok("export --all --totals --format md")
    assert "--all" in year.refused("export --totals t.csv", "usage")
    assert "HTML" in year.refused("export --all --totals t.html", "usage")


@pytest.mark.parametrize("form", ["csv", "xlsx", "md"])
def test_the_spreadsheet_comes_back_with_its_winners_or_says_why_not(year, other, form):
    year.ok("new Ana Ben")
    year.ok("score ben 20")
    year.ok(f"export --all --totals season.{form}")
    assert "--totals" in other.refused(f"import season.{form}")
    reply = other.json(f"import season.{form} --totals")
    assert [(game["date"], game["rules"], game["winners"]) for game in reply["games"]] == [
        ("2025-01-10", "king", ["Ana"]),
        ("2025-02-14", "king", ["Ana", "Ben"]),
        ("2025-04-11", "king", ["Ben"]),
    ]
    causes = ["Ana won, but not by the totals", "Cy won, but not by the totals", "still in play"]
    assert [cause in said for cause, said in zip(causes, reply["warnings"], strict=True)] == [
        True
    ] * 3
    assert {g["outcome"] for g in year.json(f"import season.{form} --totals")["games"]} == {
        "unchanged"
    }


def test_a_whole_import_is_taken_back_at_once(year, other):
    year.ok("export --all all.json")
    advice = other.ok("import all.json").split("To take them back: `scorekeeper ")[1].split("`")[0]
    other.refused("delete 1 9 --yes", "unknown-game")
    other.refused("delete 3-1 --yes", "usage")
    assert len(other.json(advice)["games"]) == 5
    assert other.json("games")["games"] == []


def test_for_the_chat(year):
    assert year.ok("export --game 3 --format txt").splitlines()[1:] == [
        "1st Ana: 50",
        "2nd Cy: 85",
        "Ben (left): 0",
        "Ana wins with 50.",
    ]
    assert "1st Cy: 4 made, 30 points" in year.ok("export --format txt")
    assert year.ok("stats --format txt --since 2025 --until 2025").splitlines()[:3] == [
        "Rummy league · 5 games · 2025",
        "1st Ana: 3 wins in 5, avg 87.5",
        "2nd Ben: 2 wins in 5, avg 48.3",
    ]


@pytest.mark.parametrize(
    "line", ["export", "export --all", "export --blank", "stats", "stats ana", "stats --records"]
)
def test_no_line_for_a_chat_is_over_forty_characters(year, line):
    year.ok(["rename", "cy", "W" * 40, "--all"])
    year.ok(["edit", "--title", "A very long title " * 8])
    assert 20 < max(map(len, year.ok(f"{line} --format txt").splitlines())) <= 40


def test_a_text_file_is_for_the_chat_unless_json_is_asked_for(year):
    year.ok("export chat.txt")
    year.json("export backup.txt")
    year.json("export both.txt --format txt")
    assert Path("chat.txt").read_bytes() == Path("both.txt").read_bytes()
    assert json.loads(Path("backup.txt").read_bytes())["games"][0]["id"] == 5
