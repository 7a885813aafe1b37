"""Who is ahead, which deals count, and when a game is over."""

import pytest

from scorekeeper.game.actions import Adjust, End, Join, Leave, Score
from scorekeeper.rummy.hands import Held
from tests.scorer import ANA, BEN, CY

MOST_DEALS_WON = 'ties = "most-deals-won"'


def test_equal_totals_share_the_place_and_the_win(scorer):
    scorer.start().deals((0, 120, 100), (120, 0, 50)).do(End())
    assert scorer.places == [(1, "Ana"), (1, "Ben"), (3, "Cy")]
    assert scorer.game.winners() == ["Ana", "Ben"]


def test_deals_won_break_a_tie_for_first_place_and_no_other(scorer, house):
    scorer.start("Ana Ben Cy Dee", house(MOST_DEALS_WON, "king"))
    scorer.deals((0, 10, 30, 20), (10, 0, 10, 20), (10, 0, 10, 5), (10, 20, 0, 5))
    assert scorer.places == [(1, "Ben"), (2, "Ana"), (3, "Cy"), (3, "Dee")]


def test_a_tie_lower_down_stands_whoever_won_more_deals(scorer, house):
    scorer.start(rules=house(MOST_DEALS_WON, "king"))
    scorer.deals((5, 0, 20), (5, 0, 20), (0, 50, 20), (5, 10, 0))
    assert scorer.places == [(1, "Ana"), (2, "Ben"), (2, "Cy")]


def test_there_is_a_winner_when_every_total_is_below_zero(scorer):
    scorer.start().do(Adjust(ANA, -25), Adjust(BEN, -90), Adjust(CY, -50)).deals((0, 20, 30))
    assert scorer.do(End()).totals == {"Ben": -70, "Ana": -25, "Cy": -20}
    assert scorer.game.winners() == ["Ben"]


def test_nobody_wins_a_game_with_no_completed_deal(scorer):
    assert scorer.start().do(End()).game.winners() == []


def test_a_latecomer_has_a_place_while_the_game_goes_on_and_none_if_it_ends_first(scorer):
    scorer.start().deals((0, 20, 30)).do(Join("Dee", start=10))
    assert (2, "Dee") in scorer.places
    assert scorer.do(End()).places[-1] == (None, "Dee")


def test_a_latecomer_does_not_win_a_game_that_ends_at_once(scorer):
    scorer.start().deals((0, 20, 30)).do(Join("Dee", start=-5), End())
    assert scorer.game.winners() == ["Ana"]
    assert scorer.places[-1] == (None, "Dee")


def test_whoever_leaves_a_ladder_in_play_has_no_place(scorer):
    scorer.start(rules="ten-phases").do("ana=10 down ben=20 down cy=out", Leave(CY))
    assert scorer.places == [(1, "Ana"), (2, "Ben"), (None, "Cy")]


def test_leaving_after_the_end_keeps_a_place_and_leaving_before_it_does_not(ladder):
    scorer = ladder().do("ana=10 missed ben=out cy=20 down", "ana=out ben=10 missed cy=20 missed")
    scorer.do("ben 10 missed", Leave(CY), "ana=out", Join("Dee"), Leave(BEN))
    scorer.fix("ana down", deal=1)  # so Ana finished in deal 3, while Ben was still there
    assert scorer.places == [(1, "Ana"), (2, "Ben"), (None, "Dee"), (None, "Cy")]


@pytest.mark.parametrize(
    ("winner", "status", "winners"),
    [
        ("lowest", "finished", ["Cy"]),
        ("first-to-finish", "finished", ["Ben"]),
        ("out-on-last", "playing", []),
    ],
)
def test_who_wins_a_ladder(ladder, winner, status, winners):
    scorer = ladder(f'winner = "{winner}"').do(*["ana=out ben=15 down cy=5pts missed"] * 2)
    game = scorer.do("ana=50 down ben=15 down cy=out").game
    assert (game.status, game.winners()) == (status, winners)


def test_a_ladder_stops_at_200_deals(ladder):
    scorer = ladder(extends="frustration")
    scorer.do(*[Score(dict.fromkeys(range(3), Held(made=False)))] * 199)
    assert scorer.game.status == "playing"
    game = scorer.do("ana=missed ben=down cy=missed").game
    assert (game.status, game.winners()) == ("finished", ["Ben"])


def test_a_ladder_that_a_fix_ends_early_drops_the_charges_and_buys_after_it(scorer, house):
    keys = "buys = 3\nbuys_per_game = 5\ndeals = [{ cards = 7, sets = 1 }]"
    scorer.start("Ana Ben", house(keys, "ten-phases"))
    scorer.do("ana=10 missed ben=20 missed", Join("Cy", start=50), "ben buy")
    scorer.fix("ana down", deal=1)
    assert (scorer.totals["Cy"], scorer.game.buys_left(BEN)) == (0, 5)


def test_after_the_game_the_deal_in_hand_is_the_last_one_played(scorer):
    game = scorer.start().deals(*[(0, 20, 30)] * 3).do(End()).game
    assert game.in_hand.number == scorer.keeper.in_use(None, game).contract.number == 3


def test_the_race_has_each_total_after_each_closed_deal(scorer):
    scorer.start().deals((0, 20, 30)).do(Adjust(BEN, -5), Join("Dee", next_deal=True))
    scorer.deals((40, 0, 15), (25, 35, 0, 50)).do("ana 60", Adjust(CY, 7))
    assert scorer.game.race() == {
        0: [0, 40, 65],
        1: [20, 15, 50],
        2: [30, 45, 45],
        3: [None, None, 95],
    }


def test_the_race_of_a_leaver_ends_at_their_total(scorer):
    scorer.start().deals((0, 20, 30)).do(Adjust(CY, -25), Leave(CY)).deals((0, 20), (0, 20))
    assert scorer.game.race()[CY] == [30, 5, None]


def test_the_race_is_of_contracts_and_a_latecomer_waits_on_the_lowest(ladder):
    scorer = ladder().do("ana=out ben=10 down cy=20 down", "ana=out ben=10 missed cy=20 down")
    scorer.do("ana=5 missed", Join("Dee", next_deal=True))
    assert scorer.made["Dee"] == 1
    assert scorer.game.race()[ANA] == [1, 2]
    assert scorer.contracts["Ben"] == 2
