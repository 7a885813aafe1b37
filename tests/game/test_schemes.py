"""The edges of targets, transfers, resets, knock-outs and plain points."""

import pytest

from scorekeeper import InputError, check, count, load_rules, solve
from scorekeeper.game.actions import Adjust, Choices, Edit, End, Join, Leave, Redeal, Undo
from scorekeeper.report.story import echo
from scorekeeper.rummy.scheme import MAX_DEALS, Position
from scorekeeper.talk.line import understand_from
from tests.scorer import ANA, BEN, CY, DEE


def said(scorer):
    return " ".join(echo(scorer.receipt.change))


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("ana gin ben kq9", [49, 0]),
        ("ben kq9 ana gin", [49, 0]),
        ("ana=gin ben=kq9", [49, 0]),
        ("ana out gin, ben has 29", [49, 0]),
        ("ana 9 ben 4 undercut", [0, 15]),
        ("ana 7 ben 7 undercut", [0, 10]),
        ("ana out ben 0", [0, 0]),
    ],
)
def test_a_deal_of_gin_is_one_line_and_one_step(scorer, line, totals):
    game = scorer.start("Ana Ben", "gin").do(line).game
    assert (game.totals(), len(game.closed), scorer.warnings) == (totals, 1, {})
    assert not scorer.do(Undo()).game.open.touched


def test_a_bonus_that_is_won_with_cards_does_not_stand_for_a_hand(scorer):
    scorer.start("Ana Ben", "gin").refused("ben undercut ana 9", "no-hand")
    assert understand_from(ANA, "gin", scorer.game).hands[ANA].out
    scorer.refused(Adjust(ANA, "game"), "unknown-bonus")


def test_gin_called_after_a_knock_is_for_the_next_deal(scorer):
    scorer.start("Ana Ben", "gin").do("ana 3 ben 20", "ana gin", "ben 15")
    assert [scorer.game.scored_in(deal)[ANA] for deal in (1, 2)] == [17, 35]


def test_hands_score_nothing_until_the_deal_is_complete(scorer):
    deal = scorer.start(rules="tile-rummy").do("ben 20 cy 5").summary["deals"][0]
    assert (deal["scores"], deal["hands"]) == (
        {"Ana": None, "Ben": 0, "Cy": 0},
        {"Ben": 20, "Cy": 5},
    )
    scorer.refused("ana -1", "score-out-of-range")
    assert scorer.do("ana 8").game.totals() == [-3, -15, 18]
    assert "Cy collects 18 in deal 1" in said(scorer)


def test_a_late_bonus_ends_the_game_and_a_fix_reopens_it(scorer):
    scorer.start("Ana Ben", "gin").do("ana out ben 85")
    assert "Ana leads with 85, 15 from 100." in said(scorer)
    assert scorer.do("ana gin").game.totals() == [105 + 100 + 100 + 20, 0]
    assert list(scorer.warnings) == ["game-finished"]
    assert scorer.fix("ben 58").game.totals() == [78, 0]
    assert (list(scorer.warnings), scorer.game.status) == (["game-reopened"], "playing")


def test_an_earlier_end_keeps_the_later_deals(scorer):
    scorer.start(rules="hearts").deals((10, 90, 0), (5, 5, 16), (1, 1, 24)).do("ana 4")
    assert scorer.fix("ben 96", 1).game.totals() == [15, 101, 16]
    assert [deal["number"] for deal in scorer.summary["after_the_end"]] == [3, 4]
    assert scorer.fix("ben 90", 1).game.totals() == [20, 96, 40]


def test_a_tie_plays_on_past_the_last_deal(scorer, house):
    scorer.start("Ana Ben", house('ties = "play-on"\ndeals_per_game = 1', "golf")).deals((4, 4))
    assert "another deal" in said(scorer) and scorer.game.stage == "2"
    assert scorer.deals((3, 2)).game.winners() == ["Ben"]


def test_the_deals_repeat_and_a_target_ends_them_early(scorer, house):
    scorer.start(rules=house("deals_per_game = 9\ntarget = 500")).deals(*[(0, 20, 30)] * 7)
    assert scorer.summary["deal"]["contract"] == "2 sets"
    assert check("777 / 888", scorer.game.rules, 8)
    assert scorer.deals((0, 20, 290)).game.status == "finished"


@pytest.mark.parametrize(("target", "status"), [(None, "finished"), (100, "ended")])
def test_stopping_finishes_only_a_game_with_no_other_end(scorer, target, status):
    assert (
        scorer.start(rules="points", target=target).deals((1, 2, 3)).do(End()).game.status == status
    )
    assert scorer.do(Undo()).game.status == "playing"


def test_a_target_can_be_moved_but_not_given_to_a_ladder(scorer):
    scorer.start(rules="points", target=100).deals((60, 2, 3)).do(Edit(Choices(target=50)))
    assert (scorer.game.winners(), said(scorer)) == (["Ben"], "The target is 50.")
    scorer.start(rules="ten-phases").refused(Edit(Choices(target=50)), "usage")


def test_whoever_has_left_triggers_no_target(scorer):
    scorer.start(rules="hearts").do("cy 120", Leave(CY), "ana 1 ben 2")
    assert (scorer.game.status, scorer.places[-1]) == ("playing", (None, "Cy"))


def test_a_reset_needs_a_deal_that_moves_the_total(scorer, house):
    scorer.start(rules=house("resets = { 20 = 10, 10 = 5 }", "points")).deals((20, 0, 3))
    assert scorer.game.totals() == [10, 0, 3] and "Ana's 20 becomes 10." in said(scorer)
    assert scorer.do(Join("Dee", start=20)).deals((0, 0, 7, 0)).game.totals() == [10, 0, 5, 20]


def test_a_reset_waits_for_the_last_hand_of_the_deal(scorer, house):
    scorer.start(rules=house("resets = { 20 = 10 }", "points"))
    assert scorer.do("ana 20").totals["Ana"] == 20
    assert scorer.do("ben 1 cy 2").totals["Ana"] == 10


def test_one_point_is_a_deal_scored_and_spoils_a_shutout(scorer):
    scorer.start("Ana Ben", "gin").deals((4, 3), (2, 102))
    assert scorer.totals == {"Ana": 100 + 100 + 20, "Ben": 1 + 20}


def test_nobody_has_a_shutout_if_nobody_scored(scorer, house):
    keys = 'deals_per_game = 1\nbonuses.shutout = { points = 100, at_end = "only-scorer" }'
    game = scorer.start(rules=house(keys, "points-high")).deals((0, 0, 0)).game
    assert (game.status, game.totals()) == ("finished", [0, 0, 0])


def test_any_number_may_be_on_nothing_in_plain_points(scorer):
    assert scorer.start(rules="points").deals((0, 0, 5)).warnings == {}
    assert scorer.deals((1, 2, 3)).warnings == {}


def test_a_ladder_that_is_stopped_is_not_finished(ladder):
    assert ladder().do("ana out ben 20 down cy 30 missed", End()).game.status == "ended"


def test_a_game_of_knock_outs_also_ends_with_its_last_deal(scorer, house):
    scorer.start(rules=house("deals_per_game = 2", "pool-101")).deals((0, 10, 20), (15, 0, 20))
    assert (scorer.game.status, scorer.game.winners()) == ("finished", ["Ben"])
    assert scorer.game.scheme.ends(Position(2, scorer.game.totals(), 0))


def test_staying_in_beats_any_knock_out_whatever_the_totals():
    rank = load_rules("pool-101").scheme.order.rank
    assert rank(100, 0, None) < rank(90, 0, MAX_DEALS) < rank(80, 0, MAX_DEALS - 1)


def test_a_latecomer_starts_as_the_rules_say(scorer, house):
    scorer.start(rules=house('late_start = "average"', "points-high")).deals((10, 20, 60))
    assert scorer.do(Join("Dee")).totals["Dee"] == 30
    assert scorer.do(Join("Eve", start="worst")).totals["Eve"] == 10


@pytest.fixture
def pool(scorer):
    """Cy is knocked out in deal 2, on 120."""
    return scorer.start("Ana Ben Cy Dee", "pool-101").deals((0, 10, 95, 30), (15, 0, 40, 10))


def test_a_knocked_out_player_is_skipped_and_keeps_a_place(pool):
    assert "Cy is knocked out, on 120." in said(pool)
    assert pool.summary["standings"][-1] == {
        "place": 4,
        "player": "Cy",
        "total": 120,
        "knocked_out": 2,
    }
    assert (pool.game.waiting, pool.game.open.dealer) == ([ANA, BEN, DEE], DEE)
    assert pool.refused("cy 20", "not-seated").remedies[0].action == "join"
    pool.refused(Leave(CY), "not-seated")
    pool.do(Leave(DEE)).refused(Leave(BEN), "player-count")


def test_a_return_is_on_a_total_that_never_moves(pool):
    pool.refused(Join("cy", start=101), "bad-start")
    assert pool.do(Join("cy")).totals["Cy"] == 40 and pool.game.players[CY] == "Cy"
    assert pool.fix("cy 60 dee 50", 2).totals["Cy"] == 40
    assert pool.fix("cy 5pts", 2).totals["Cy"] == 85
    assert pool.fix("cy 40", 2).do("cy 20", Redeal()).totals["Cy"] == 40


def test_a_return_can_wait_for_the_next_deal(pool):
    pool.do(Join("Cy", next_deal=True, start=50), Join("Eve", next_deal=True))
    assert (pool.game.waiting, pool.totals["Cy"], pool.totals["Eve"]) == ([ANA, BEN, DEE], 120, 40)
    assert pool.deals((0, 2, 2)).game.totals() == [15, 12, 50, 42, 40]
    assert len(pool.game.waiting) == 5


def test_an_earlier_knock_out_keeps_the_later_hands(pool):
    pool.deals((0, 5, 20)).do("ana 20 ben 0").fix("dee 75", 2)
    assert "later hands are kept" in pool.warnings["knocked-out"]
    assert (pool.summary["deals"][2]["not_counted"], len(pool.game.closed)) == ({"Dee": 20}, 4)
    assert pool.do(Undo()).game.waiting == [DEE]


def test_a_lifted_knock_out_seats_only_who_has_missed_nothing(pool):
    assert CY in pool.fix("cy 4", 2).game.waiting and list(pool.warnings) == ["back-in"]
    pool.do(Undo()).deals((0, 5, 20)).fix("cy 4", 2)
    assert (pool.game.knocked_out, list(pool.warnings)) == ({CY: 2}, ["still-out"])
    assert pool.do(Join("Cy")).totals["Cy"] == 60


def test_other_rules_bring_everyone_back(pool):
    pool.deals((0, 5, 20)).do(Edit(Choices(load_rules("points"))))
    assert (pool.game.waiting, pool.game.totals()) == ([0, 1, 2, 3], [15, 15, 135, 60])


@pytest.mark.parametrize(
    ("line", "points"),
    [
        *(("7", 7), ("9-5", 4), ("10+5", 15), ("-3 + 1", -2), ("seven", 7), ("has 0", 0)),
        *(("1,500", 1500), ("2x50", 100), ("48000", 48_000), ("minus twelve", -12)),
    ],
)
def test_plain_points(scorer, line, points):
    scorer.start(rules="points").do(f"ben {line}")
    assert (scorer.totals["Ben"], scorer.warnings, scorer.game.open.out) == (points, {}, None)


def test_a_whole_deal_of_plain_points_needs_no_zero(scorer):
    game = scorer.start("Ana Ben Jo", "points").game
    for line in ("10 -5 20", "10, -5, 20", "a 10 b -5 j 20"):
        assert [held.points for held in understand_from(ANA, line, game).hands.values()] == [
            10,
            -5,
            20,
        ]
    for line in ("10 -5 -3", "10 5", "kq5"):
        with pytest.raises(InputError):
            understand_from(ANA, line, game)


def test_the_referee_serves_only_games_with_melds():
    assert solve("7h 8h 9h kc kd ks 2c 4d ah qs", "gin").points == 17
    assert count("8 k", "crazy-eights") == 60
    for ask in (lambda: check("777", "yaniv"), lambda: count("k", "points")):
        with pytest.raises(InputError) as raised:
            ask()
        assert raised.value.code == "no-referee"


@pytest.mark.parametrize(
    ("extends", "line", "cause"),
    [
        ("points", 'hands_to = "winner"', 'winner = "highest"'),
        ("points", 'winner = "last-left"', "needs a target"),
        ("yaniv", 'ties = "play-on"', "cannot play on"),
        ("points", "target = 100000", "1 to 99999"),
        ("points", "deals_per_game = 201", "1 to 200"),
        ("points", "resets = { many = 5 }", "whole number"),
        ("points", 'kind = "rummy"', None),
        ("points", 'bonuses.top = { times = 2, at_end = "leader" }', "Give points"),
        *(
            ("ten-phases", key, "ladder")
            for key in ("target = 5", 'winner = "highest"', "max_hand = 9")
        ),
    ],
)
def test_a_bad_key_gets_its_line_and_its_cause(house, extends, line, cause):
    with pytest.raises(InputError) as raised:
        load_rules(house(line, extends))
    assert all(part in raised.value.message for part in ([cause, "line 2"] if cause else ["deals"]))


def test_a_file_needs_only_its_kind_and_can_drop_a_target(house, tmp_path):
    (tmp_path / "bare.toml").write_text('kind = "points"', encoding="utf-8")
    assert load_rules("bare.toml").scheme == load_rules("points").scheme
    assert load_rules(house("target = false", "hearts")).target is None
