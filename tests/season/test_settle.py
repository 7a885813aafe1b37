import pytest

from scorekeeper.season.settling import Payment, payments


@pytest.mark.parametrize(
    "amount", ["0.05", ".05", "0,05", "$0.05", "0,05 €", "5c", "5p", "5¢", "5 cents", "0,050"]
)
def test_an_amount_as_people_write_it(finished, amount):
    reply = finished.json(["settle", "--per-point", amount])
    assert reply["balances"] == {"Ben": "15.75", "Cy": "-7.40", "Ana": "-8.35"}


@pytest.mark.parametrize("amount", ["", "-1", "nan", "1e3", "1,000", "1.2.3", "five", "9" * 40])
def test_what_is_not_one_amount_is_refused(finished, amount):
    finished.refused(["settle", f"--per-game={amount}"], "bad-amount")


def test_a_penny_that_cannot_be_shared_is_not_lost(table):
    table.ok("result Ana=5 Ben=5 Cy=5 Dee=6")
    balances = table.json("settle --per-game 1 --game 1")["balances"]
    assert balances == {"Ana": "0.34", "Ben": "0.33", "Cy": "0.33", "Dee": "-1.00"}


def test_a_part_of_a_penny_goes_to_whoever_is_nearest_to_it(table):
    table.ok("result Ana=0 Ben=2 Cy=7")
    balances = table.json("settle --per-point 0.001 --game 1")["balances"]
    assert balances == {"Ana": "0.01", "Ben": "0.00", "Cy": "-0.01"}


def test_those_who_owe_and_are_owed_the_same_pay_each_other():
    assert payments({"A": 7, "B": 5, "C": -5, "D": -6, "E": -1}) == [
        Payment("C", "B", 5),
        Payment("D", "A", 6),
        Payment("E", "A", 1),
    ]


def test_a_game_with_no_points_is_played_for_the_game_alone(table):
    table.ok("new Ana Ben --rules frustration")
    table.ok("score ana=out ben=missed")
    table.ok("end")
    reply = table.json("settle --per-point 1 --per-game 2")
    assert reply["balances"] == {"Ana": "2.00", "Ben": "-2.00"}
    assert "no points in game 1" in table.ok("settle --per-point 1")


def test_what_cannot_be_settled(table):
    table.refused("settle --per-game 1", "no-game")
    table.ok("new Ana Ben")
    assert "--per-point" in table.refused("settle", "usage")
    assert "still in play" in table.refused("settle --per-game 1", "game-not-over")
    table.refused("settle --per-game 1 --game 1 --since 2020", "usage")
    table.ok("end")
    assert "nothing to settle" in table.ok("settle --per-game 1")
