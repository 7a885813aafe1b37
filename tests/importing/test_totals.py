import pytest

from tests.importing.test_import import HEADER, ROWS, TOTALS, saved, turned, workbook
from tests.importing.test_layouts import totals_of

SEASON = [
    ["Date", "Ana", "Ben", "Cy"],
    ["2024-01-05", 210, 185, ""],
    ["2024-01-12", 140, "", 305],
    ["2024-02-02", 275, 275, 410],
]
RESULTS = [{"Ana": 210, "Ben": 185}, {"Ana": 140, "Cy": 305}, {"Ana": 275, "Ben": 275, "Cy": 410}]
SAME_SEASON = {
    "plain": SEASON,
    "turned": turned(SEASON),
    "dashes": [[cell or "-" for cell in row] for row in SEASON],
    "with sums": [*SEASON, ["Total", 625, 460, 715], ["Average", 208.3, 230, 357.5]],
    "with an unlabelled sum": [*SEASON, ["", 625, 460, 715]],
    "with winners": [[*r, w] for r, w in zip(SEASON, ["Winner", "Ben", "Ana", "tie"], strict=True)],
    "numbered": [[n or "Game", *row] for n, row in enumerate(SEASON)],
    "a row per total": [
        ["Date", "Player", "Score"],
        *([r[0], SEASON[0][n], r[n]] for r in SEASON[1:] for n in (1, 2, 3) if r[n]),
    ],
}


@pytest.mark.parametrize("way", SAME_SEASON)
def test_a_row_or_column_per_evening(table, way):
    line = saved(SAME_SEASON[way])
    assert "--totals" in table.refused(line, "no-game-here")
    answer = table.json([*line, "--totals"])
    assert (totals_of(answer), answer["warnings"]) == (RESULTS, [])
    assert [game["date"] for game in answer["games"]] == [row[0] for row in SEASON[1:]]
    assert {game["outcome"] for game in table.json([*line, "--totals"])["games"]} == {"unchanged"}


@pytest.mark.parametrize("labels", [["", 1, 2, 3], ["", "Jan", "Feb", "Easter"], [""] * 4])
def test_totals_are_known_by_their_size_whatever_their_labels(table, labels):
    rows = [[label, *row[1:]] for label, row in zip(labels, SEASON, strict=True)]
    assert "--totals" in table.refused(saved(rows), "no-game-here")
    assert totals_of(table.json([*saved(rows), "--totals"])) == RESULTS


def test_what_is_doubtful_in_totals_is_said(table):
    assert "row 2, column D" in table.warnings([*saved([SEASON[0], ["", 9, 8, 0]]), "--totals"])
    assert "two totals" in table.refused([*saved([*SEASON, ["2024-03-01", 5]]), "--totals"])
    so_far = [["Game", "A", "B"], *([n, 100 * n, 150 * n + n * n] for n in range(1, 5))]
    table.refused([*saved(so_far), "--totals"], "running-or-not")
    answer = table.json([*saved(so_far), "--totals", "--running"])
    assert totals_of(answer)[-1] == {"A": 100, "B": 157}


def test_a_summary_does_not_count_a_game_twice(table):
    summary = [["", *HEADER[1:]], ["Game 1", *TOTALS.values()], ["Game 2", 200, 300, 400]]
    answer = table.json([*workbook(Season=summary, First=ROWS), "--totals"])
    assert [(game["id"], game["outcome"]) for game in answer["games"]] == [
        (1, "added"),
        (1, "unchanged"),
        (2, "added"),
    ]


def test_the_deals_of_a_known_result_are_pointed_out(table):
    table.ok("result Ana=280 José=113 Cy=261")
    assert "`scorekeeper delete 1 --yes`" in table.warnings(saved(ROWS))


def test_a_result_is_a_finished_game_that_does_not_become_current(trio):
    game = trio.json("result ana=120 ben=95 Mary Ann=95 --date 2017-03-28 --title Shoebox")["game"]
    assert (game["totals_only"], game["status"], game["deals"]) == (True, "finished", [])
    assert (game["winners"], game["date"]) == (["Ben", "Mary Ann"], "2017-03-28")
    assert trio.game()["id"] == 1
    ana = trio.json("stats ana")["players"][0]
    assert (ana["games"], ana["average"], ana["average_by_deal"]) == (1, 120, [])


def test_a_result_shows_everywhere_and_can_be_corrected(table):
    table.ok("result Ana=120 Ben=95")
    for line in ("sheet", "sheet --running", "standings", "log", "export --format md"):
        assert "120" in table.ok(f"{line} --game 1")
    assert "Ben wins with 95" in table.ok("export --format html --game 1")
    assert table.json("fix ana 90 --game 1")["game"]["winners"] == ["Ana"]
    assert table.json("undo --game 1")["game"]["winners"] == ["Ben"]
    for line in ("score ana 5", "adjust ana 5", "fix ana K Q", "join Cy", "end", "undo"):
        table.refused(f"{line} --game 1")
    table.refused("edit --rules frustration --game 1", "not-by-points")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("ana=120", "player-count"),
        ("ana=120 ben", "bad-total"),
        ("ana=120 ben=", "bad-total"),
        ("ana 120 ben=95 cy=5", "bad-total"),
        ("ana=12.5 ben=9", "bad-total"),
        ("ana=1,200 ben=9", "bad-total"),
        ("ana=5 Ana=9", "duplicate-player"),
        ("ana=5 ben=99999", "score-out-of-range"),
        ("ana=5 ben=9 --rules ten-phases", "not-by-points"),
        ("ana=5 ben=9 --date 3/4/2017", "bad-date"),
        ("ana=5 ben=9 --date 14/3/17", "bad-date"),
        ("ana=5 ben=9 --date 30.2.2017", "bad-date"),
    ],
)
def test_a_result_that_cannot_be_read(table, words, code):
    table.refused(f"result {words}", code)


@pytest.mark.parametrize(
    "words", ["a=5 b=-9", "a 5 b -9", "a = 5, b = -9", "a=5,b=-9", "a: 5 and b: -9"]
)
def test_ways_of_typing_a_result(table, words):
    assert table.json(f"result {words}")["game"]["standings"][0] == {
        "place": 1,
        "player": "b",
        "total": -9,
    }


@pytest.mark.parametrize("date", ["14 March 2017", "3/14/2017", "14.3.2017", "Tue, Mar 14th 2017"])
def test_a_date_with_one_meaning(table, date):
    assert table.json(["new", "Ana", "Ben", "--date", date])["game"]["date"] == "2017-03-14"


def test_a_small_total_is_never_taken_for_a_card(table):
    table.ok("result Ana=120 Ben=95 --rules shanghai")
    assert table.totals("fix ana=7 --game 1") == {"Ana": 7, "Ben": 95}


@pytest.mark.parametrize("words", ["ana=kq5", "ana=out", "ana=20 --deal 1"])
def test_a_total_is_no_hand(table, words):
    table.ok("result Ana=120 Ben=95")
    assert "totals" in table.refused(f"fix {words} --game 1")
