"""What the commands that keep score say: echoes, warnings, refusals and the commands they suggest.

When each is due is tested in `tests/game/`.
"""

import pytest

from scorekeeper.game.actions import Join, Leave
from tests.game.house_rules import BLITZ, DOUBLE_LAST
from tests.scorer import CY


def test_every_entry_shows_the_new_total(trio):
    trio.deals((0, 20, 30))
    assert "Ben: K Q 5 = 25, total 45." in trio.ok("score ben k q 5")
    assert "total 60" in trio.ok("fix ben 40")
    assert "total 10" in trio.ok("adjust ben -50")


def test_the_echo_of_going_out_and_of_undo_and_redo(trio):
    assert "Ana went out" in trio.ok("score ana 0")
    trio.ok("score ben 20")
    trio.ok("score cy 30")
    assert "Took back: Cy, deal 1: 30 points." in trio.ok("undo")
    assert "Restored: Cy, deal 1: 30 points." in trio.ok("redo")
    assert [(step["command"], step["undone"]) for step in trio.json("log")["log"][-2:]] == [
        ("undo", False),
        ("redo", False),
    ]


def test_the_echo_of_a_multiplied_hand(table, scorer, house):
    scorer.start(rules=house(DOUBLE_LAST)).deals((0, 20, 30))
    scorer.do("ben bust", "ben cut", "ana out", "ana sweep")
    assert "×12 is 120" in table.ok("score ben=10pts cy=15")


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("score ben 400", "very large"),
        ("score ben -10", "adjust"),
        ("score ben 1", "no hand is worth 1"),
        ("score ben kh kh", "2 of K♥, and the pack has 1"),
        ("score ben kkkkk", "5 of K, and the pack has 4"),
        ("score ben w w", "2 of JK, and the pack has 1"),
        ("score ana=0 ben=0", "only one goes out"),
        ("score ana=15 ben=15 cy=15", "Nobody went out"),
    ],
)
def test_an_unusual_hand(trio, line, warning):
    assert warning in trio.warnings(line)


def test_a_second_score_points_to_fix(trio):
    trio.ok("score ben 20")
    assert "`scorekeeper fix Ben=K Q --deal 1`" in trio.refused("score ben k q", "already-scored")


def test_a_second_out_points_to_the_first(trio):
    trio.ok("score ben out")
    assert "If it was not Ben" in trio.refused("score cy OUT", "second-out")


def test_a_bad_hand_among_several_is_named(trio):
    assert trio.refused("score ana=20 cy=zz").startswith("Cy's hand:")


def test_a_score_for_a_finished_game_points_to_fix_and_a_rematch(finished):
    message = finished.refused("score ana 20", "game-over")
    assert "fix" in message
    assert "new --again" in message


def test_a_repeated_adjustment_and_an_abandoned_deal(trio):
    trio.ok("adjust cy 25")
    assert "already had" in trio.warnings("adjust cy 25")
    assert "not completed" in trio.warnings("end")


def test_a_bonus_that_is_no_longer_earned(table, scorer, house):
    scorer.start(rules=house(BLITZ)).deals((0, 20, 30)).do("ana blitz")
    assert "Ana's blitz in deal 1 is for going out" in table.warnings("fix ana=20 cy=out")


def test_a_buy_too_many_says_which_limit_it_passes(table, scorer, house):
    scorer.start("Ana Ben", "telefunken").do(*["ben buy"] * 7)
    assert "The game allows 7 buys each, and Ben has now made 8" in table.warnings("buy ben")
    scorer.start("Ana Ben", house("buys = 1", "telefunken")).do("ben buy")
    assert "Deal 1 allows 1 buy each" in table.warnings("buy ben")


def test_an_unusual_table(table):
    assert "--decks 2" in table.warnings("new Ana Ben Cy Dee")
    assert "3-5 players" in table.warnings("new Ana Ben")
    assert "a stock of only 9" in table.warnings("new Ana Ben Cy Dee --jokers 6")
    assert "runs out of cards" in table.warnings("new Ana Ben Cy Dee Eve --decks 1")


def test_a_cut_says_why_it_has_to_be_repeated(table):
    assert "Bo cut a joker" in table.refused("new Ann Bo --cut '3h jk'")
    assert "Ann and Bo tie" in table.refused("new Ann Bo --cut '3h 3s'")


def test_a_name_that_may_be_a_slip(table, scorer):
    scorer.start("John Zoë Cy").do(Leave(1))
    assert "If this is Zoë" in table.warnings("join Zoëy")
    assert "rename Jon John" in table.warnings("new Jon Ben Cy")


def test_a_slip_in_a_result_is_pointed_out(table):
    table.ok("result Ben=1 'Mary Ann=2'")
    said = table.warnings("result Bne=1 Mary=2 --date 2999-01-01")
    assert all(doubt in said for doubt in ("but Ben has", "but Mary Ann has", "not come yet"))


def test_a_name_that_fits_several_players_or_none_lists_them(table, scorer):
    scorer.start("Ana Andy Anastasia")
    assert "Ana, Andy or Anastasia" in table.refused("score an 20", "ambiguous-player")
    assert "Ana, Andy and Anastasia" in table.refused("score bo 20", "unknown-player")


def test_the_advice_once_a_player_has_left(table, scorer):
    scorer.start().do(Leave(CY))
    assert "join Cy" in table.refused("score cy 20", "not-seated")
    assert "end" in table.refused("leave ben", "player-count")


def test_a_correction_behind_a_charge_says_how_to_follow_it(table, scorer):
    scorer.start().deals((0, 400, 10)).do(Join("Dee"))
    assert "`scorekeeper adjust Dee -360 --deal 2`" in table.warnings("fix ben 40")


def test_changing_the_rules_says_what_the_hands_lack(table, scorer):
    scorer.start().do("ana=out ben=k 7 cy=30")
    assert "Ben and Cy in deal 1 do not say" in table.warnings("edit --rules ten-phases")
    scorer.fix("ben down").edit(rules="frustration").do("ana=out ben=down cy=missed")
    assert "Ben and Cy in deal 2 have no points" in table.warnings("edit --rules contract")


@pytest.mark.parametrize(("line", "whose"), [("ana 20 cy 7 zzz", "Cy"), ("ana 7 zzz cy 30", "Ana")])
def test_a_strange_word_is_blamed_and_not_the_next_name(trio, line, whose):
    assert trio.refused(f"score {line}").startswith(f'{whose}\'s hand: "zzz"')
