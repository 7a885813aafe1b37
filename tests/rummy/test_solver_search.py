"""Hands too large for the brute force, and the limit on the solver's work."""

import random

import pytest

from scorekeeper import InputError, check, load_rules, solve
from scorekeeper.rummy.cards import JOKER, RANKS, SUITS, Card, spell
from scorekeeper.rummy.rules import Alternative, DealRules
from scorekeeper.rummy.solver import budget, search
from scorekeeper.rummy.solver.answers import solve_hand
from tests.rummy.test_corners import house

TWO_SUITS = "a23456789tjqkh " * 2 + "w w w w"


@pytest.mark.parametrize("runs", [(3, 4, 5, 6), (2, 3, 4, 5, 6, 7)])
def test_many_runs_round_two_whole_suits(runs):
    rules = house("standard", DealRules(30, runs=runs, longer_melds=True), runs={"ace": "wraps"})
    assert solve(TWO_SUITS, rules).left == ()
    assert check(TWO_SUITS, rules)


@pytest.mark.parametrize(
    ("preset", "deal"),
    [("kalooki", 7), ("zioncheck", 5), ("three-thirteen", 6), ("king", 3), ("frustration", 13)],
)
def test_limits_and_plain_branching_find_the_same_best(preset, deal, monkeypatch):
    rng, rules = random.Random(preset), load_rules(preset)
    pack = [Card(rank, suit) for rank in RANKS[:10] for suit in SUITS[:3]] * 2
    for _ in range(12):
        hand, points = spell(rng.sample(pack, 17) + [Card(JOKER)] * rng.randint(0, 3)), set()
        for glance in (-(10**9), 10**9):
            monkeypatch.setattr(search, "_GLANCE", glance)
            answer = solve(hand, rules, deal)
            points.add((answer.valid, answer.points, answer.short))
        assert len(points) == 1, hand


@pytest.mark.parametrize("ask", [solve, check])
def test_too_much_work_is_refused_and_never_a_no(ask, monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", 1000)
    with pytest.raises(InputError) as refusal:
        ask(TWO_SUITS, "may-i", 7)
    assert refusal.value.code == "too-many-ways"


def test_guesses_at_suits_share_the_budget(monkeypatch):
    rules, alone = load_rules("standard"), budget.Budget()
    cards = [Card(7, "C")] * 3 + [Card(rank, "H") for rank in (2, 3, 4, 5)] + [Card(13, "S")]
    solve_hand(cards, rules, rules.contract(2), alone)
    assert solve("7c 7c 7c 2345h k", rules, 2).notes == ()
    monkeypatch.setattr(budget, "MOST_STEPS", 2 * alone.spent)
    unsure = solve("7c 7c 7c 2345h k", rules, 2)
    assert unsure.valid and unsure.notes == ("The suits of K could change the best lay-down.",)


def test_suits_are_never_asked_for_where_they_cannot_matter():
    assert solve("777 3 4 5 6 k q 9", "ten-phases", 2).points == 25
    assert check("777 3 4 5 6", "ten-phases", 2)
    for ask, typed in ((solve, "2 3 4 5 6 8 9"), (check, "777 345")):
        with pytest.raises(InputError, match="Suits matter"):
            ask(typed, *(("ten-phases", 8) if ask is solve else ("telefunken", 1)))


def test_with_no_contract_a_no_still_shows_the_cheapest_hand():
    answer = solve("4h 5h 6h kd qs", "three-thirteen", 1)
    assert (answer.valid, answer.short, answer.points) == (False, 0, 20)
    assert [len(meld.cards) for meld in answer.melds] == [3]
    assert solve("4h 9c kd qs", "three-thirteen", 1).reasons


def test_the_nearest_alternative_is_the_one_named():
    rules = house("standard", DealRules(12, runs=3, alternatives=(Alternative(sets=2),)))
    answer = solve("7c 7d 7s kh kd 2c", rules)
    assert (answer.short, answer.reasons) == (1, ("It is 1 card short of 2 sets.",))
