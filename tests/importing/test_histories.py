"""Years of games, kept in several ways and brought in at once."""

from itertools import accumulate

import pytest

from tests.importing.test_import import DEALS, HEADER, ROWS, TOTALS, saved, turned, workbook
from tests.importing.test_layouts import OTHER, totals_of
from tests.importing.test_readings import Typist
from tests.importing.test_totals import RESULTS, SEASON

LABELS, *HANDS = turned(DEALS)
SO_FAR = [HEADER, *turned([LABELS, *(list(accumulate(map(int, own))) for own in HANDS)])]
OTHERS = {"Ana": 10, "José": 20, "Cy": 10}


def read(table, line):
    answer = table.json([*line, "--dry-run"])
    return totals_of(answer), answer["warnings"]


def dates(table, line):
    return [game["date"] for game in table.json([*line, "--dry-run"])["games"]]


@pytest.mark.parametrize("deals", [ROWS, ROWS[:-1]])
def test_a_word_on_running_totals_is_for_the_games_that_do_not_show_it(table, deals):
    line = workbook(Deals=deals, Short=[HEADER, *OTHER], Running=SO_FAR)
    assert "holds for every game" in table.refused(line, "running-or-not")
    assert read(table, [*line, "--running"]) == ([TOTALS, OTHERS, TOTALS], [])


def test_so_is_an_answer_in_a_terminal(table, monkeypatch):
    monkeypatch.setattr("scorekeeper.cli.play.listener.listener_for", Typist)
    table.ok(workbook(Short=[HEADER, *OTHER], Running=SO_FAR), "1\n")
    assert [table.totals(f"sheet --game {n}") for n in (1, 2)] == [OTHERS, TOTALS]


def test_running_totals_that_a_total_proves_stay_so(table):
    line = workbook(Short=[HEADER, *OTHER], Running=[*SO_FAR, ROWS[-1]])
    assert read(table, [*line, "--no-running"]) == ([OTHERS, TOTALS], [])


def test_a_word_on_one_game_is_final_and_what_it_does_is_pointed_out(table):
    totals, warnings = read(table, [*saved(ROWS[:-1]), "--running"])
    assert (totals, "several fall" in warnings[0]) == ([{"Ana": 85, "José": 0, "Cy": 93}], True)


@pytest.mark.parametrize("flag", ["--running", "--no-running"])
def test_evenings_with_dates_are_never_taken_for_deals(table, flag):
    assert "--totals" in table.refused([*saved(SEASON), flag], "no-game-here")


def test_the_advice_for_evenings_takes_back_a_word_that_does_not_fit(table):
    line = [*saved(SEASON), "--running"]
    assert "--running --json --totals --no-running`" in table.refused(line)
    assert read(table, [*line, "--totals", "--no-running"]) == (RESULTS, [])


def test_totals_and_running_totals_come_in_together(table):
    unlabelled = [["", *HEADER[1:]], *SO_FAR[1:]]
    line = workbook(Running=unlabelled, Season=SEASON, Lost=[HEADER, ["Final", 5, 6, 7]])
    lost = {"Ana": 5, "José": 6, "Cy": 7}
    assert read(table, [*line, "--totals", "--running"]) == ([TOTALS, *RESULTS, lost], [])


@pytest.mark.parametrize("place", ["2018", "2018!", "'2018'!", "2018!A1:Z99", "2018!A3:D99"])
def test_a_worksheet_or_a_block_may_hold_several_games(table, place):
    games = [["Rummy"], ["Date", "2018-02-03"], *ROWS, [], ["2018-06-17"], HEADER, *OTHER]
    line = [*workbook(Bad=[HEADER, [1, 0, "x5", 5]], **{"2018": games}), "--table", place]
    assert read(table, line) == ([TOTALS, OTHERS], [])
    assert dates(table, line) == ["2018-02-03", "2018-06-17"]


@pytest.mark.parametrize("options", [[], ["--table", "A1:Z40"]])
@pytest.mark.parametrize("arrange", [list, turned])
def test_a_date_in_the_corner_is_its_own_games(table, arrange, options):
    games = {"2018-02-03": DEALS, "2018-06-17": OTHER}
    rows = [r for day, deals in games.items() for r in [*arrange([[day, *HEADER[1:]], *deals]), []]]
    line = [*saved(rows), *options]
    assert (dates(table, line), read(table, line)) == (list(games), ([TOTALS, OTHERS], []))


@pytest.mark.parametrize(
    "words", ["Easter - March 27", "27th of March", "At the lake 3/27", "27-Mar"]
)
def test_a_day_takes_its_year_from_the_worksheets_name(table, words):
    assert dates(table, workbook(Rummy_2016=[[words], *ROWS])) == ["2016-03-27"]
    for name in ("Rummy", "2016-2017"):
        line = workbook(**{name: [[words], *ROWS]})
        assert (dates(table, line), words in read(table, line)[1][0]) == ([None], True)


def test_a_date_is_no_title(table):
    (game,) = table.json(saved([["Sunday 09 April 2023"], *ROWS]))["games"]
    assert (game["date"], game["title"]) == ("2023-04-09", "")


def test_whoever_goes_out_in_another_game_is_not_doubted(table):
    names = [*HEADER, "Kitty"]
    first = [names, *([*deal, 50 + 5 * (n % 3)] for n, deal in enumerate(DEALS))]
    assert '"Kitty" was read as a player' in read(table, saved(first))[1][0]
    assert read(table, workbook(A=first, B=[names, [1, 5, 9, 20, 0], [2, 0, 5, 5, 30]]))[1] == []


@pytest.mark.parametrize("word", ["n/a", "N/A", "absent"])
def test_a_word_for_not_being_there(table, word):
    line = [*saved([[cell or word for cell in row] for row in SEASON]), "--totals"]
    assert read(table, line) == (RESULTS, [])


def test_the_summary_counts_people_and_says_how_each_game_was_read(table):
    pages = {f"Game_{n}": [HEADER, [1, 0, 5 * n, 9], [2, 8, 0, 7]] for n in range(1, 6)}
    shown = table.ok([*workbook(**pages, Last=[["ana", "cy"], [0, 5]], Season=SEASON), "--totals"])
    words = " ".join(shown.split())
    assert "Games played: Ana 9, Cy 8, José 5, Ben 2." in words
    assert "4 games as whole games" in words
    assert "no scores" not in words


def test_a_name_that_is_known_by_now_does_not_change_a_reading(table):
    totals = [["Annie", *HEADER[2:]], *(row[1:] for row in SO_FAR[1:])]
    line = saved([[*a, "", *b] for a, b in zip(ROWS, totals, strict=False)])
    table.ok("new Annie Bo")
    assert read(table, line) == ([TOTALS], [])


def test_a_season_whose_totals_stand_still_has_no_game_there(table):
    rows = [SEASON[0], *([f"2024-01-0{n}", 90, 80, 70] for n in (1, 2))]
    totals, warnings = read(table, [*saved(rows), "--totals", "--running"])
    assert (totals, "passed over" in warnings[0]) == ([{"Ana": 90, "Ben": 80, "Cy": 70}], True)


def dated(*rows):
    return [["Date", "Ana", "Ben"], *([f"2025-03-0{n}", *row] for n, row in enumerate(rows, 1))]


@pytest.mark.parametrize(
    "season",
    [
        [(120, 250), (315, 400)],
        [(100, 200), (350, 190), (500, 610), (700, 810)],
        [(-20, 30), (10, 15), (40, 5)],
    ],
)
def test_a_seasons_running_totals_are_the_same_beside_another_table(table, season):
    flags = ["--totals", "--running"]
    alone = read(table, [*saved(dated(*season)), *flags])[0]
    assert alone[1] == {"Ana": season[1][0] - season[0][0], "Ben": season[1][1] - season[0][1]}
    assert read(table, [*workbook(A=dated(*season), B=SEASON), *flags])[0] == [*alone, *RESULTS]


def test_running_totals_may_fall_for_a_bonus_beside_another_table(table):
    rows = [["Deal", "Ana", "Ben"], [1, 0, 50], [2, 0, 30], [3, 0, 80], [4, 0, 60], [5, 40, 60]]
    line = [*workbook(A=rows, B=SO_FAR), "--running"]
    assert read(table, line)[0] == [{"Ana": 40, "Ben": 60}, TOTALS]


def test_dated_rows_that_fit_the_users_word_are_read_by_it(table):
    deals = read(table, [*saved(dated((0, 25), (15, 0), (0, 10))), "--no-running"])[0]
    assert [sum(game[name] for game in deals) for name in ("Ana", "Ben")] == [15, 35]
