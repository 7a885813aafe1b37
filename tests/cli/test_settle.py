"""The amounts, flags and words of `settle`."""

import pytest

from scorekeeper.game.actions import End
from tests.season.club import play_a_year


@pytest.fixture
def year(table, scorer, house):
    play_a_year(scorer, house)
    return table


@pytest.mark.parametrize(
    "amount", ["0.05", ".05", "0,05", "$0.05", "0,05 €", "5c", "5p", "5¢", "5 cents", "0,050"]
)
def test_an_amount_as_people_write_it(finished, amount):
    reply = finished.json(["settle", "--per-point", amount])
    assert reply["balances"] == {"Ben": "15.75", "Cy": "-7.40", "Ana": "-8.35"}


@pytest.mark.parametrize("amount", ["", "-1", "nan", "1e3", "1,000", "1.2.3", "five", "9" * 40])
def test_what_is_not_one_amount_is_refused(finished, amount):
    finished.refused(["settle", f"--per-game={amount}"], "bad-amount")


def test_what_cannot_be_settled(table):
    table.refused("settle --per-game 1", "no-game")
    table.ok("new Ana Ben")
    assert "--per-point" in table.refused("settle", "usage")
    assert "still in play" in table.refused("settle --per-game 1", "game-not-over")
    table.refused("settle --per-game 1 --game 1 --since 2020", "usage")
    table.ok("end")
    assert "nothing to settle" in table.ok("settle --per-game 1")


def test_settling_the_year(year):
    reply = year.json("settle --per-point 0.01 --per-game 1 --since 2025")
    assert reply["balances"] == {"Ben": "2.28", "Ana": "1.60", "Cy": "-3.88"}
    assert reply["payments"] == [
        {"from": "Cy", "to": "Ben", "amount": "2.28"},
        {"from": "Cy", "to": "Ana", "amount": "1.60"},
    ]


def test_settling_one_game(year):
    reply = year.json("settle --per-point 0.01 --per-game 1 --game 3")
    assert reply["balances"] == {"Ana": "1.35", "Ben": "0.00", "Cy": "-1.35"}
    assert ["Ben left game 3" in note for note in reply["notes"]] == [True]


def test_a_stake_may_be_a_part_of_a_penny(table, scorer):
    scorer.result(Ana=0, Ben=1000)
    assert table.json("settle --per-point 0.0033 --game 1")["balances"]["Ana"] == "3.30"


def test_a_game_with_no_points_says_so(table, scorer):
    scorer.start("Ana Ben", "frustration").do("ana=out ben=missed", End())
    assert "no points in game 1" in table.ok("settle --per-point 1")


def test_one_game_of_several_that_day_offers_the_whole_evening(finished):
    assert "--since" not in finished.ok("settle --per-game 1")
    finished.ok("play --again", "0 20 30\nend")
    offer = finished.ok("settle --per-game 1").split("`scorekeeper ")[1].split("`")[0]
    assert finished.json(offer)["balances"] == {"Ana": "1.00", "Ben": "1.00", "Cy": "-2.00"}
