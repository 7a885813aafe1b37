"""Which deal a bonus goes to, and what it does there."""

import pytest

from scorekeeper.game.actions import Adjust, Buy, Redeal, Undo
from tests.scorer import ANA, BEN

CLEAN = "[bonuses]\nclean = { points = -25, going_out = true }"
EXTRA = "buys = 1\nbuys_per_game = 1\n[bonuses]\nexact-cut = { buys = 2 }"
CALL, ANA_WINS, BEN_WINS = "ben down and out", "0 20 30", "40 0 50"


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ([ANA_WINS, CALL, "ana 40", "ben 0", "cy 50"], [80, 20, 130]),
        ([ANA_WINS, "ana 40", CALL, "ben 0", "cy 50"], [80, 20, 130]),
        ([ANA_WINS, BEN_WINS, CALL], [80, 20, 130]),
        ([CALL, BEN_WINS], [80, 0, 100]),
        ([BEN_WINS, CALL, ANA_WINS], [80, 20, 130]),
        ([BEN_WINS, "ana 0", CALL], [80, 0, 100]),
        ([BEN_WINS, CALL, CALL, BEN_WINS], [160, 0, 200]),
        ([BEN_WINS, "cy buys", CALL, "ana=10pts ben=0 cy=20"], [60, 0, 90]),
    ],
)
def test_a_bonus_for_going_out_finds_the_deal_that_was_won(scorer, lines, totals):
    scorer.start(rules="kalooki")
    assert [scorer.do(line).warnings for line in lines] == [{}] * len(lines)
    assert scorer.game.totals() == totals


def test_a_misdeal_takes_away_a_bonus_that_was_called_in_it(scorer, house):
    scorer.start(rules=house(CLEAN)).do("ben clean", Adjust(ANA, -5))
    assert scorer.do(Redeal()).game.totals() == [-5, 0, 0]


def test_a_bonus_is_not_known_by_its_reason(scorer, house):
    scorer.start(rules=house(CLEAN)).do(Adjust(BEN, -5, why="clean: the table"))
    assert scorer.do("ben 20").warnings == {}
    scorer.do(Undo(), Adjust(BEN, "clean", why="at last"))
    assert "Ben's clean in deal 1" in scorer.do("ben 20").warnings["unearned-bonus"]


def test_a_bonus_of_buys_adds_to_one_allowance_and_nothing_else(scorer, house):
    game = scorer.start(rules=house(EXTRA)).do("ben exact cut", Buy(ANA), Redeal()).game
    assert ([game.buys_left(seat) for seat in game.order], game.totals()) == ([1, 3, 1], [0, 0, 0])
    assert scorer.do(Buy(BEN)).warnings == {}
    assert "Deal 1 allows 1 buy" in scorer.do(Buy(BEN)).warnings["too-many-buys"]
    assert scorer.deals((0, 20, 30)).do(Buy(BEN)).warnings == {}
    assert "allows 3 buys" in scorer.deals((0, 20, 30)).do(Buy(BEN)).warnings["too-many-buys"]


@pytest.mark.parametrize(
    "lines",
    [
        ["ana gin", "ben 31"],
        ["gin ana", "ben 31"],
        ["ben 31", "ana gin"],
        ["ana out", "ana gin", "ben 31"],
        ["ana out ben 31", "ana gin"],
    ],
)
def test_gin_is_one_hand_and_one_bonus_in_any_order(scorer, lines):
    scorer.start("Ana Ben", "gin").do(*lines)
    assert (scorer.game.totals(), len(scorer.game.closed)) == ([51, 0], 1)
    assert not scorer.game.open.touched


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("gin", "ana 5 undercut ben 2"),
        ("gin", "ana 27 gin ben 30"),
        ("kalooki", "ana 20 down and out"),
    ],
)
def test_a_bonus_after_a_hand_that_cannot_have_earned_it_is_refused(scorer, rules, line):
    assert "Ana did not" in scorer.start("Ana Ben", rules).refused(line, "ambiguous-hand").message


def test_level_hands_may_be_an_undercut(scorer):
    assert scorer.start("Ana Ben", "gin").do("ana 5 ben 5 undercut").game.totals() == [0, 10]


def test_a_correction_that_changes_the_winner_points_to_their_bonus(scorer):
    scorer.start("Ana Ben", "gin").do("ana 8 ben 5 undercut").fix("ana 2")
    assert scorer.remedies("unearned-bonus") == [("adjust", "Ben", "no", "undercut")]


def test_the_deal_that_ends_a_game_still_takes_its_bonus(scorer):
    scorer.start("Ana Ben", "gin", target=3).do("ana 7 ben 4")
    before = scorer.totals["Ben"]
    assert scorer.do("ben undercut").totals["Ben"] == before + 10
    scorer.refused("ben 4", "game-over")


@pytest.mark.parametrize("knock", ["ana knocks with 4", "ana knocked with a four", "ana knock 4"])
def test_a_knock_is_the_hand_that_it_is_made_with(scorer, knock):
    assert scorer.start("Ana Ben", "gin").do(f"{knock} ben 23").game.totals()[ANA] == 19


@pytest.mark.parametrize(
    ("hands", "claim"),
    [("ana 4 ben 120", "ben gin"), ("ana 4 ben 120", "ben undercut"), ("ana 7", "ana gin")],
)
def test_a_claim_that_the_hands_rule_out_is_refused(scorer, hands, claim):
    assert "did not" in scorer.start("Ana Ben", "gin").do(hands).refused(claim).message


def test_a_winner_with_cards_left_is_told_that_gin_is_for_going_out(scorer):
    scorer.start("Ana Ben", "gin").do("ana 3", Adjust(ANA, "gin"), "ben 20")
    assert "for going out" in scorer.warnings["unearned-bonus"]
