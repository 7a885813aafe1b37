"""Doubled hands, and wild cards that move. The sums are done on paper."""

import pytest

from scorekeeper import count
from scorekeeper.game.actions import Adjust, Join, Undo
from tests.game.house_rules import SHORT_LADDER
from tests.scorer import ANA, BEN, CY


def test_a_whole_game_of_kalooki(scorer):
    scorer.start(rules="kalooki").do("ana=out ben=ah as w cy=k 4")  # 66 and 14
    scorer.do("ana down-and-out", Adjust(CY, "over-call", deal=1))  # 132 and 28, and 50
    scorer.deals(*[(10, 0, 20)] * 7).do("cy out", "cy down-and-out", "ana wrong-contract")
    game = scorer.do("ana=ad 5 ben=40").game  # 12 and 80
    assert scorer.totals == {"Ana": 70 + 12 + 50, "Ben": 132 + 80, "Cy": 28 + 50 + 140}
    assert game.winners() == ["Ana"]
    first = [(p.seat, p.points, p.kind) for p in game.ledger() if p.deal == 1]
    assert first[:3] == [(ANA, 0, "hand"), (BEN, 66, "hand"), (CY, 14, "hand")]
    assert first[3:] == [(BEN, 66, "multiplier"), (CY, 14, "multiplier"), (CY, 50, "adjustment")]


def test_a_whole_game_of_three_thirteen(scorer):
    scorer.start(rules="three-thirteen")
    for wild in ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]:
        assert list(scorer.summary["deal"]["wilds"]) == [wild]
        assert not scorer.do(f"ana=out ben=0 cy=a {wild}").warnings
    assert scorer.totals == {"Ana": 0, "Ben": 0, "Cy": 11 + 52 + 30}
    assert scorer.game.winners() == ["Ana", "Ben"]


def test_a_game_of_nothing_but_doubled_deals(scorer, house):
    scorer.start("Ana Ben", house("deals = [{ cards = 9, sets = 2, times = 2 }]"))
    assert scorer.do("ana=out ben=20").totals == {"Ana": 0, "Ben": 40}


def test_an_empty_hand_has_nothing_to_multiply(doubled):
    ledger = doubled.deals((0, 10, 15)).game.ledger()
    assert [(p.seat, p.points) for p in ledger if p.kind == "multiplier"] == [(BEN, 10), (CY, 15)]


@pytest.mark.parametrize("start", [None, 50])
def test_nobody_pays_to_join_once_hands_are_not_counted(ladder, house, start):
    scorer = ladder().do("ana out ben 20 down cy 30 missed", "ana out")
    assert scorer.do(Join("Dee", next_deal=True, start=start)).game.postings(3)
    scorer.edit(rules=house(SHORT_LADDER + "count_hands = false", "ten-phases"))
    assert scorer.game.postings(3) == []


def test_multipliers_multiply_each_other_and_no_bonus(doubled):
    doubled.do("ben bust", "ben cut", "ana out", "ana sweep", "ben=10pts cy=15")
    assert doubled.totals == {"Ana": 0, "Ben": 20 + 120 - 25, "Cy": 30 + 60}
    assert doubled.fix("cy 5pts").totals["Cy"] == 30 + 20
    assert doubled.do(Adjust(BEN, "free")).totals["Ben"] == 20 - 25
    assert doubled.do(Undo()).totals["Ben"] == 115


def test_a_wild_card_has_its_own_value_only_while_it_is_wild(scorer, house):
    scorer.start("Ana Ben", house("[values]\nwild = 20", "three-thirteen"))
    assert [count("3 4 w", scorer.game.rules, deal) for deal in (1, 2, 3)] == [39, 38, 22]
    scorer.refused("ben 3", "ambiguous-hand")
    assert scorer.do("ana=out ben=3 4", "ben 3").totals["Ben"] == 27
    assert scorer.fix("ben 4", deal=1).totals["Ben"] == 7
    assert scorer.fix("ben 3h", deal=1).edit(rules="three-thirteen").totals["Ben"] == 6
