"""Each person's results across games, and who stands where."""

from datetime import date

import pytest

from scorekeeper.game.actions import End
from scorekeeper.season.league import Ranking, Rivalry, Totals, average_by_contract, league_table
from scorekeeper.season.period import Period
from tests.game.house_rules import DOUBLE_LAST
from tests.scorer import remedies


def places(league, *ranking):
    return [(place, career.player) for place, career in league_table(league, Ranking(*ranking))]


def career(league, name):
    return league.career(league.results_of(name))


def figures(league):
    """Games, wins, average, best and deals won, in the order of the table."""
    scale, rows = league.scales_by_use()[0], {}
    for _, each in league_table(league, Ranking()):
        _, _, average, best = each.totals.get(scale, [None] * 4)
        rows[each.player] = (each.games, each.wins, average, best, each.outs)
    return rows


def test_the_table_of_a_year(year):
    league = year.league()
    assert places(league) == [(1, "Ana"), (2, "Ben"), (3, "Cy")]
    assert [
        (*row[:4], career(league, name).mean_place) for name, row in figures(league).items()
    ] == [
        (5, 3, 87.5, 40, 1.6),
        (5, 2, pytest.approx(145 / 3), 35, 2),
        (5, 1, 98.25, 38, 2.2),
    ]


def test_the_table_of_games_that_count_only_in_part(season):
    assert list(figures(season.league()).items()) == [
        ("Ana", (5, 3, 40, 0, 13)),
        ("Ben", (5, 2, 60, 40, 3)),
        ("Dee", (1, 1, None, None, 3)),
        ("Cy", (4, 0, 100, 60, 1)),
    ]
    ben = career(season.league(), "ben")
    assert ben.win_rate == 0.4
    assert list(ben.totals.values())[1] == Totals("contract", 1, 700, 700)


def test_equal_wins_are_ranked_by_average_and_level_players_share_a_place(scorer):
    scorer.result(Abe=340, Zed=900, Cy=950)
    scorer.result(Bo=120, Zed=900, Di=950)
    scorer.result(Yan=120, Zed=900)
    table = [(1, "Bo"), (1, "Yan"), (3, "Abe"), (4, "Zed"), (5, "Cy"), (5, "Di")]
    assert places(scorer.league()) == table


def test_without_averages_equal_wins_are_ranked_by_win_rate(season):
    spring = season.league(period=Period(date(2025, 3, 1), date(2025, 4, 30)))
    assert places(spring) == [(1, "Dee"), (2, "Ben"), (3, "Cy"), (4, "Ana")]


def test_equal_wins_and_averages_are_level_however_many_games_were_played(scorer):
    scorer.result(Ana=10, Cy=20)
    scorer.result(Ben=10, Cy=20)
    scorer.result(Ben=10, Cy=5)
    assert places(scorer.league()) == [(1, "Ana"), (1, "Ben"), (3, "Cy")]


def test_one_lucky_evening_does_not_take_the_trophy(season):
    league = season.league()
    assert places(league, "place")[0] == (1, "Dee")
    assert places(league, "place", 2)[::3] == [(1, "Ana"), (None, "Dee")]
    assert places(league, "average")[2:] == [(3, "Cy"), (None, "Dee")]


def test_two_spellings_get_a_hint_unless_they_have_met(scorer):
    scorer.result(Zoë=1, Ben=2)
    scorer.result(Zoë=1, Ben=3)
    scorer.result(Zoe=1, Ben=4)
    scorer.result(René=1, Rene=2)
    (hint,) = scorer.league().spelling_doubts()
    assert (hint.code, remedies(hint)) == ("two-spellings", [("rename", "Zoe", "Zoë")])
    scorer.keeper.past.rename("Zoe", "Zoë")
    assert places(scorer.league())[0] == (1, "Zoë")
    assert scorer.league().spelling_doubts() == []


def test_an_evening_in_lower_case_respells_nobody(scorer):
    scorer.result(Ana=1, Ben=2)
    scorer.start("ana ben cy").deals((0, 5, 5)).do(End())
    assert places(scorer.league()) == [(1, "Ana"), (2, "Ben"), (3, "cy")]
    assert scorer.result(ana=1, Cy=2)[0].players == ["Ana", "Cy"]
    assert [game.id for game in scorer.keeper.past.rename("ana", "Ana").games] == [2]


def test_one_set_of_rules(season):
    assert figures(season.league("Contract")) == {
        "Ana": (1, 1, 0, 0, 7),
        "Ben": (1, 0, 700, 700, 0),
    }
    season.refused(lambda: season.league("kign"), "unknown-rules")


def test_rules_with_the_same_deals_and_values_are_averaged_together(scorer):
    for rules, points in (("standard", 20), ("liverpool", 40), ("may-i", 90)):
        scorer.start("Ana Ben", rules).deals(*[(0, points)] * 7)
    assert figures(scorer.league())["Ben"] == (3, 0, 210, 140, 0)


def test_two_versions_of_one_rules_file_are_kept_apart(scorer, house):
    for joker in (20, 30):
        scorer.start("Ana Ben", house(f"[values]\njoker = {joker}", "king")).deals(
            *[(0, joker)] * 4
        )
    totals = career(scorer.league("ours"), "ben").totals.values()
    assert [(each.rules, each.best) for each in totals] == [("ours (2)", 120), ("ours", 80)]


def test_games_that_multiply_differently_are_not_averaged_together(scorer, house):
    for keys in (DOUBLE_LAST, DOUBLE_LAST.replace(", times = 2 }]", " }]")):
        scorer.start(rules=house(keys)).deals((0, 20, 30), (0, 10, 10))
    totals = career(scorer.league(), "ben").totals.values()
    assert sorted(each.average for each in totals) == [30, 40]


@pytest.mark.parametrize(("values", "scales"), [("values.wild = 20", 2), ("", 1)])
def test_other_wild_cards_matter_to_an_average_only_if_they_have_a_value(
    scorer, house, values, scales
):
    for last in "45":
        deals = ", ".join(f'{{ cards = 9, sets = 2, wilds = ["{n}"] }}' for n in ("3", last))
        scorer.result(house(f"{values}\ndeals = [{deals}]"), Ana=1, Ben=2)
    assert len(career(scorer.league(), "ana").totals) == scales


def test_results_are_in_order_of_date_and_a_shared_zero_is_not_going_out(scorer):
    for month, points in ((2, (0, 20, 30)), (1, (0, 40, 0))):
        scorer.start(rules="king", date=date(2025, month, 1)).deals(*[points] * 4)
    league = scorer.league()
    assert [result.standing.total for result in league.results_of("ben")] == [160, 80]
    assert career(league, "ana").outs == 4


def test_one_player(season):
    league = season.league()
    results = league.results_of("be")
    assert average_by_contract([r for r in results if r.scale == 0]) == [20, 10, 20, 10]
    assert league.rivalries(results)[0] == Rivalry("Ana", ahead=1, level=1, behind=3)
    season.refused(lambda: league.results_of("eve"), "unknown-player")
