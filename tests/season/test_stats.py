import csv
import io

import pytest

from scorekeeper.cli import progress_bar


@pytest.fixture
def season(table):
    """Four-deal games, with totals simple enough to check by eye."""

    def game(line, *deals):
        table.ok(f"new {line}")
        table.deals(*deals)

    king = "--rules king --date"
    game(f"Ana Ben Cy {king} 2025-01-01", *[(0, 20, 30)] * 4)  # 0 80 120
    game(f"ANA Ben Cy {king} 2025-02-01", *[(0, 20, 30), (20, 0, 30)] * 2)  # 40 40 120
    game(f"Ana Ben Cy {king} 2025-03-01", (50, 0, 30))  # ended early, with Ben ahead
    table.ok("end")
    game(f"Ana Ben Cy {king} 2025-04-01", (20, 40, 0))
    table.ok("leave ben")
    table.ok("join Dee --start 0")
    table.deals(*[(20, 20, 0)] * 3)  # 80, left, 60, and Dee 0
    game("Ana Ben --date 2025-05-01", *[(0, 100)] * 7)  # other rules: 0 700
    game(f"Ana Ben {king} 2025-06-01", *[(90, 0)] * 4)
    table.ok("delete 6 --yes")
    game("Ana Ben Eve", (90, 0, 90))  # still in play
    return table


def league(table, options=""):
    keys = ("games", "wins", "average", "best", "outs")
    return {p["player"]: tuple(map(p.get, keys)) for p in table.json(f"stats {options}")["players"]}


def test_the_league_table(season):
    assert list(league(season).items()) == [
        ("Ana", (5, 3, 40, 0, 13)),
        ("Ben", (5, 2, 60, 40, 3)),
        ("Dee", (1, 1, None, None, 3)),
        ("Cy", (4, 0, 100, 60, 1)),
    ]
    ben = season.json("stats")["players"][1]
    assert ben["win_rate"] == 0.4
    assert ben["by_rules"][1] == {"rules": "contract", "games": 1, "average": 700, "best": 700}


def places(table, options=""):
    return [(p["place"], p["player"]) for p in table.json(f"stats {options}")["players"]]


def test_equal_wins_are_ranked_by_average_and_level_players_share_a_place(table):
    table.ok("result Abe=340 Zed=900 Cy=950")
    table.ok("result Bo=120 Zed=900 Di=950")
    table.ok("result Yan=120 Zed=900")
    assert places(table) == [(1, "Bo"), (1, "Yan"), (3, "Abe"), (4, "Zed"), (5, "Cy"), (5, "Di")]
    assert "\n1st Yan " in table.ok("stats")


def test_without_averages_equal_wins_are_ranked_by_win_rate(season):
    spring = "--since 2025-03 --until 2025-04"
    assert places(season, spring) == [(1, "Dee"), (2, "Ben"), (3, "Cy"), (4, "Ana")]


def test_equal_wins_and_averages_are_level_however_many_games_were_played(table):
    table.ok("result Ana=10 Cy=20")
    table.ok("result Ben=10 Cy=20")
    table.ok("result Ben=10 Cy=5")
    assert places(table) == [(1, "Ana"), (1, "Ben"), (3, "Cy")]


def test_an_early_end_and_a_leaver_set_no_record_for_a_finish(table):
    table.ok("new Ana Ben Cy --rules king")
    table.deals((50, 0, 51))
    table.ok("leave cy")
    table.deals((0, 60), (0, 20), (0, 20))
    table.ok("new Ana Ben --rules king")
    table.deals((90, 0), (0, 91))
    table.ok("end")
    book = {each["record"]: each["value"] for each in table.json("stats --records")["records"]}
    assert (book["closest_finish"], book["biggest_comeback"], book["worst_hand"]) == (50, 50, 91)


def test_one_lucky_evening_does_not_take_the_trophy(season):
    assert places(season, "--rank place")[0] == (1, "Dee")
    assert places(season, "--rank place --min-games 2")[::3] == [(1, "Ana"), (None, "Dee")]
    assert places(season, "--rank average")[2:] == [(3, "Cy"), (None, "Dee")]
    assert "under 2 games have no place" in season.ok("stats --min-games 2")
    assert "no average, and so no place" in season.ok("stats --rank average")
    assert season.ok("stats --rank place --format csv").splitlines()[1].endswith(",3,1.0,1")


@pytest.mark.parametrize(
    ("dates", "ids"),
    [
        ("--since 2024", [2, 3, 4, 5]),
        ("--until 2024", [1, 2, 3, 4]),
        ("--since 2024-02 --until 2024-02", [3]),
        ("--since 'March 2024' --until 12/2024", [4]),
        ("--since 2024-02-29 --until '29 February 2024'", [3]),
        ("--since 2030", []),
    ],
)
def test_a_year_or_a_month_is_all_of_it(table, dates, ids):
    for day in ("2023-12-31", "2024-01-01", "2024-02-29", "2024-12-31", "2025-01-01"):
        table.ok(f"result Ana=1 Ben=2 --date {day}")
    table.ok("result Ana=1 Ben=2")
    assert table.json(f"stats {dates}")["game_count"] == len(ids)
    assert table.json(f"settle --per-game 1 {dates}")["game_count"] == len(ids)
    for line in ("games", "export --all all.json"):
        reply = table.json(f"{line} {dates}")
        assert [game["id"] for game in reply["games"]] == ids
        assert reply["warnings"] == ["Left out for having no date: 1 game."]


@pytest.mark.parametrize("text", ["26", "2026-13", "0000", "spring", "3/4/2026"])
def test_a_date_that_is_none_or_two_is_refused(table, text):
    assert text in table.refused(f"games --since {text}", "bad-date")


def test_two_spellings_get_a_hint_unless_they_have_met(table):
    for line in ("Zoë=1 Ben=2", "Zoë=1 Ben=3", "Zoe=1 Ben=4", "René=1 Rene=2"):
        table.ok(f"result {line}")
    (hint,) = table.json("stats")["warnings"]
    table.ok(hint.split("`scorekeeper ")[1].split("`")[0])
    assert places(table)[0] == (1, "Zoë")
    assert table.json("stats")["warnings"] == []


def test_an_evening_in_lower_case_respells_nobody(table):
    table.ok("result Ana=1 Ben=2")
    table.ok("new ana ben cy")
    table.deals((0, 5, 5))
    table.ok("end")
    assert places(table) == [(1, "Ana"), (2, "Ben"), (3, "cy")]
    assert table.game("result ana=1 Cy=2")["players"] == ["Ana", "Cy"]
    assert "ana is now Ana in 1 game" in table.ok("rename ana Ana --all")


def test_a_slip_in_a_result_is_pointed_out(table):
    table.ok("result Ben=1 'Mary Ann=2'")
    said = table.warnings("result Bne=1 Mary=2 --date 2999-01-01")
    assert all(doubt in said for doubt in ("but Ben has", "but Mary Ann has", "not come yet"))


def test_one_set_of_rules(season):
    assert league(season, "--rules Contract") == {
        "Ana": (1, 1, 0, 0, 7),
        "Ben": (1, 0, 700, 700, 0),
    }
    season.refused("stats --rules kign", "unknown-rules")


def test_rules_with_the_same_deals_and_values_are_averaged_together(table):
    for rules, points in (("standard", 20), ("liverpool", 40), ("may-i", 90)):
        table.ok(f"new Ana Ben --rules {rules}")
        table.deals(*[(0, points)] * 7)
    assert league(table)["Ben"] == (3, 0, 210, 140, 0)


def test_two_versions_of_one_rules_file_are_kept_apart(table, tmp_path):
    for joker in (20, 30):
        (tmp_path / "ours.toml").write_text(f'extends = "king"\n[values]\njoker = {joker}')
        table.ok("new Ana Ben --rules ours.toml")
        table.deals(*[(0, joker)] * 4)
    (ben,) = table.json("stats ben --rules ours")["players"]
    assert [(each["rules"], each["best"]) for each in ben["by_rules"]] == [
        ("ours (2)", 120),
        ("ours", 80),
    ]


def test_recent_form_is_in_order_of_date_and_a_shared_zero_is_not_going_out(table):
    for date, points in (("2025-02-01", (0, 20, 30)), ("2025-01-01", (0, 40, 0))):
        table.ok(f"new Ana Ben Cy --rules king --date {date}")
        table.deals(*[points] * 4)
    assert table.json("stats ben")["players"][0]["recent_totals"] == [160, 80]
    assert league(table)["Ana"][-1] == 4


def test_one_player(season):
    (ben,) = season.json("stats be")["players"]
    assert (ben["recent_totals"], ben["recent_places"]) == ([80, 40], [2, 1, 1, None, 2])
    assert ben["average_by_deal"] == [20, 10, 20, 10]
    assert ben["opponents"][0] == {"opponent": "Ana", "ahead": 1, "level": 1, "behind": 3}
    assert "Recent totals: █▅" in season.ok("stats ben")
    assert "Dee" in season.ok("stats dee")
    season.refused("stats eve", "unknown-player")


def test_csv_and_markdown(season):
    season.ok("rename dee =Dee --all")
    rows = list(csv.reader(io.StringIO(season.ok("stats --rules king --format csv"))))
    assert rows[1:4:2] == [
        ["Ana", "4", "2", "50", "40.0", "0", "6"],
        ["'=Dee", "1", "1", "100", "", "", "3"],
    ]
    assert "| Ana    |     5 |    3 |    60 |" in season.ok("stats --format md")


def test_with_nothing_to_count(trio):
    assert "No finished game" in trio.ok("stats")
    trio.refused("stats --since 2025-02-01 --until 2025-01-01", "bad-date")


@pytest.mark.parametrize(("terminal", "patience", "shown"), [(1, -1, 1), (0, -1, 0), (1, 60, 0)])
def test_only_slow_work_in_a_terminal_shows_progress(monkeypatch, terminal, patience, shown):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress_bar, "PATIENCE", patience)
    assert list(progress_bar.ProgressBar()([1, 2, 3], "Reading")) == [1, 2, 3]
    assert ("Reading" in screen.getvalue()) == shown
