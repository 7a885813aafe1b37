import csv
import json
import random
from pathlib import Path

import pytest

from tests.importing.sheet_maker import GOING_OUT, Style, random_games
from tests.importing.test_import import DEALS, HEADER, ROWS, TOTALS, saved, turned
from tests.table import TESTS

SAMPLES = TESTS / "cases" / "sheets"
with (SAMPLES / "layouts.tsv").open(encoding="utf-8") as file:
    LAYOUTS = list(csv.reader(file, delimiter="\t"))[1:]


def totals_of(answer):
    return [{s["player"]: s["total"] for s in game["standings"]} for game in answer["games"]]


@pytest.mark.parametrize(("name", "options", "need", "totals"), LAYOUTS)
def test_each_kind_of_layout(table, name, options, need, totals):
    line = ["import", SAMPLES / name, *options.split()]
    if not totals:
        assert {"refused": "--totals", "named": "--running"}[need] in table.refused(line)
        return
    answer = table.json(line)
    games = [(pair.split("=") for pair in game.split(",")) for game in totals.split(";")]
    assert totals_of(answer) == [{name: int(total) for name, total in game} for game in games]
    assert need != "right" or name.endswith(".xlsx") or not answer["warnings"]
    assert {game["outcome"] for game in table.json(line)["games"]} == {"unchanged"}


ONCE_MISREAD = [2313, 2550, 3108, 3178, 4080, 4567, 7157]


@pytest.mark.parametrize("way", GOING_OUT)
def test_random_games_in_random_layouts_come_back_right_or_are_refused(table, way):
    seeds, refused = [*range(400 if way == "nothing" else 100), *ONCE_MISREAD], 0
    for seed in seeds:
        rng = random.Random(seed)
        games, style = random_games(rng, rng.choice([1, 1, 2, 3]), GOING_OUT[way]), Style(rng)
        Path("sheet.txt").write_text(style.write(games), encoding="utf-8")
        outcome = table.run("import sheet.txt --dry-run --json")
        if outcome.code == 2 and style.answers in outcome.err:
            outcome = table.run(f"import sheet.txt --dry-run --json {style.answers}")
        if outcome.code == 2:
            refused += 1
            continue
        answer = json.loads(outcome.out)
        assert totals_of(answer) == [game.totals for game in games], seed
        for read, played in zip(answer["games"], games, strict=True):
            assert read["status"] == "finished", seed
            assert read["date"] in (None, str(played.date)), seed
    assert refused < len(seeds) * 0.03


OTHER = [[1, 10, 0, 5], [2, 0, 20, 5]]
TWO_GAMES = {
    "new names below": [*ROWS, ["Deal", "Dee", "Eve", "Fay"], *OTHER],
    "one header": [*ROWS[:-1], *OTHER],
    "no gap beside": [a + b for a, b in zip(ROWS, [HEADER, *OTHER, *[[]] * 6], strict=True)],
    "lower down, beside": [
        [*a, "", *b] for a, b in zip(ROWS, [[], [], HEADER, *OTHER, *[[]] * 4], strict=True)
    ],
    "numbered once": [
        ["Game", *HEADER],
        *([1 if deal is DEALS[0] else "", *deal] for deal in DEALS),
        [2, *OTHER[0]],
        ["", *OTHER[1]],
    ],
    "titles between": [
        HEADER[1:],
        *(deal[1:] for deal in DEALS),
        ["Game 2"],
        *(deal[1:] for deal in OTHER),
    ],
    "turned, numbered": [
        ["Game", *turned(ROWS[:-1])[0]],
        *([1, *row] for row in turned(ROWS[:-1])[1:]),
        *([2, *row] for row in turned([HEADER, *OTHER])[1:]),
    ],
    "a row per hand, by player": [
        ["Giro", "Nome", "Punti"],
        *([d[0], HEADER[n], d[n]] for game in (DEALS, OTHER) for n in (1, 2, 3) for d in game),
    ],
}


@pytest.mark.parametrize("way", TWO_GAMES)
def test_two_games_on_one_page(table, way):
    first, second = totals_of(table.json(saved(TWO_GAMES[way])))
    assert (first, sorted(second.values())) == (TOTALS, [10, 10, 20])


@pytest.mark.parametrize("below", [False, True])
def test_each_game_has_its_own_date_and_one_date_settles_the_order_of_the_rest(table, below):
    games = [(["19/2/25"], ROWS), (["5/3/25"], [HEADER, *OTHER])]
    rows = [row for date, game in games for row in ([*game, date] if below else [date, *game])]
    dates = [game["date"] for game in table.json(saved(rows))["games"]]
    assert dates == ["2025-02-19", "2025-03-05"]


def with_column(heading, values):
    return saved([[*HEADER, heading], *([*d, v] for d, v in zip(DEALS, values, strict=True))])


@pytest.mark.parametrize(
    ("heading", "values", "kept"),
    [
        ("Tisch", [2] * 7, False),
        ("Karten", [10, 10, 10, 10, 12, 12, 12], False),
        ("Alle", [sum(map(int, deal[1:])) for deal in DEALS], False),
        ("Ana bonus", ["", -25, "", "", "", "", ""], False),
        ("Kitty", [50, 60, 35, 80, 45, 70, 20], True),
        ("Kauf", [1, 3, 2, 1, 4, 2, 3], False),
        ("Zeit", [7, 22, 14, 9, 25, 11, 18], True),
    ],
)
def test_a_column_that_may_not_be_a_player_is_named(table, heading, values, kept):
    line = with_column(heading, values)
    answer = table.json([*line, "--dry-run"])
    assert (heading in answer["games"][0]["players"]) == kept
    assert all(word in answer["warnings"][0] for word in (heading, "--players"))
    answer = table.json([*line, "--players", "ana, jose, Cy"])
    assert (totals_of(answer), answer["warnings"]) == ([TOTALS], [])


@pytest.mark.parametrize("corner", ["Player", "Round", ""])
@pytest.mark.parametrize("seat", [1, 2, 4])
@pytest.mark.parametrize("name", ["Cash", "Day"])
def test_a_name_down_the_side_may_look_like_a_heading(table, name, seat, corner):
    rows = turned([[corner, *HEADER[1:]], *DEALS])
    rows.insert(seat, [name, 50, 60, 35, 80, 45, 70, 20])
    rows.append(["Pot", 10, 25, 40, 15, 55, 30, 20])
    assert totals_of(table.json(saved(rows))) == [TOTALS | {name: 360}]


def test_whoever_has_played_before_is_no_heading(table):
    table.ok("new Ana Money")
    answer = table.json(with_column("Money", [50, 60, 35, 80, 45, 70, 20]))
    assert (totals_of(answer), answer["warnings"]) == ([TOTALS | {"Money": 360}], [])


def test_the_store_knows_who_is_family(table):
    line = [*with_column("Dee", [50, 60, 35, 80, 45, 70, 20]), "--dry-run"]
    assert table.warnings(line) == ""
    table.ok("new Ana José Cy")
    assert '"Dee" was read as a player, but may not be one' in table.warnings(line)
    table.ok("join Dee")
    assert table.warnings(line) == ""


def test_players_must_all_be_on_the_sheet(table):
    assert '"Bob"' in table.refused([*saved(ROWS), "--players", "Ana, Cy, Bob"], "unknown-player")


def test_a_running_total_with_a_slip_is_pointed_out(table):
    rows = [
        ["Ana", "Total", "Cy", "Total"],
        [0, 0, 5, 5],
        [9, 9, 0, 5],
        [0, 9, 7, 12],
        [5, 15, 0, 12],
    ]
    assert "add up to 14, but the sheet says 15" in table.warnings(saved(rows))


@pytest.mark.parametrize(
    "text",
    [
        "Round  Mary Ann  Ben\n1      0         25\n2      40        0\nTotal  40        25",
        "Friday 14 March 2025\n\nMary Ann   Ben\n-      25\n40     -",
        "| | **Mary Ann** | Ben |\n|-|-:|-:|\n|1|0|25|\n|2|40|0|\n| **Total** | **40** | 25 |",
    ],
)
def test_text_that_is_not_csv(table, text):
    assert totals_of(table.json(saved(text))) == [{"Mary Ann": 40, "Ben": 25}]


@pytest.mark.parametrize("text", ["Ana Ben Cy\n0 25 5\n40 0\n5 0 5", "Mary Ann Ben\n0 25\n40 0"])
def test_spaces_that_leave_it_open_whose_score_is_whose(table, text):
    assert "Put commas" in table.refused(saved(text), "bad-cell")


def test_several_files_are_all_or_nothing(table):
    names = [saved(rows, f"{n}.csv")[1] for n, rows in enumerate([ROWS, [HEADER, *OTHER], "no"])]
    assert "from 2.csv, or from the other files" in table.refused(["import", *names])
    answer = table.json(["import", *names[:2], names[0]])
    assert [game["outcome"] for game in answer["games"]] == ["added", "added", "unchanged"]


@pytest.mark.parametrize("corner", ["Round", "Player", ""])
def test_games_with_players_down_the_side_may_touch(table, corner):
    first, second = turned(ROWS), turned([HEADER, *OTHER, ["Total", 10, 20, 10]])
    first[0][0] = second[0][0] = corner
    second[1:] = second[:0:-1]  # they sat another way
    answer = table.json(saved([a + b for a, b in zip(first, second, strict=True)]))
    assert totals_of(answer) == [TOTALS, {"Ana": 10, "José": 20, "Cy": 10}]


def test_running_totals_below_zero_are_no_header(table):
    text = "Round,1,2,3\nAl,-30,5,-20\n,-30,-25,-45\nBo,10,-15,5\n,10,-5,0\nCy,20,10,15\n,20,30,45"
    assert totals_of(table.json(saved(text))) == [{"Al": -45, "Bo": 0, "Cy": 45}]
