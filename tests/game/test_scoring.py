import pytest


def test_equal_totals_share_the_place_and_the_win(trio):
    trio.deals((0, 120, 100), (120, 0, 50))
    assert "Ana and Ben share the win with 120 after 2 deals." in trio.ok("end")
    assert trio.places() == [(1, "Ana"), (1, "Ben"), (3, "Cy")]
    assert trio.game()["winners"] == ["Ana", "Ben"]
    for view in ("sheet", "standings", "games"):
        assert "Ana and Ben" in trio.ok(view)


def test_a_missing_score_is_named_and_never_shown_as_zero(trio):
    trio.ok("score ana=out ben=20")
    assert trio.game()["deals"][0]["scores"] == {"Ana": 0, "Ben": 20, "Cy": None}
    assert trio.game()["deals"][0]["complete"] is False
    assert "Deal 1 is incomplete: waiting for Cy." in trio.ok("standings")
    assert trio.game()["winners"] == []


def test_zero_fills_the_deal_as_going_out(trio):
    assert "Ana went out" in trio.ok("score ana 0")
    trio.ok("score ben=20 cy=30")
    deals = trio.game("score ana 40")["deals"]
    assert [(deal["out"], deal["scores"]["Ana"]) for deal in deals] == [("Ana", 0), (None, 40)]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("score ben 400", "very large"),
        ("score ben 151", "very large"),
        ("score ben -10", "adjust"),
        ("score ben 1", "no hand is worth 1"),
        ("score ben kh kh", "2 of K♥, and the pack has 1"),
        ("score ben kkkkk", "5 of K, and the pack has 4"),
        ("score ben w w", "2 of JK, and the pack has 1"),
        ("score ana=0 ben=0", "only one goes out"),
        ("score ana=out ben=0", "only one goes out"),
        ("score ana=15 ben=15 cy=15", "Nobody went out"),
    ],
)
def test_the_unusual_is_recorded_with_a_warning(trio, line, warning):
    assert warning in trio.warnings(line)
    assert trio.game()["deals"]


@pytest.mark.parametrize("line", ["score ben 150", "score ben 2", "score ben kh kd k k w"])
def test_the_usual_has_no_warning(trio, line):
    assert trio.warnings(line) == ""


def test_the_marked_player_went_out_and_two_unmarked_zeros_mean_nobody_did(trio):
    trio.ok("score ana=0 ben=out cy=20")
    trio.ok("score ana=0 ben=0 cy=20")
    assert [deal["out"] for deal in trio.game()["deals"]] == ["Ben", None]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("score ben 25+k", "ambiguous-hand"),
        ("score ben 25 K", "ambiguous-hand"),
        ("score ana=out ben=kq5 cy=zz", "unknown-card"),
        ("score ana=out ben=out", "second-out"),
        ("score ben", "no-hand"),
        ("score ben= cy=20", "no-hand"),
        ("score ben=20 ben=30", "duplicate-player"),
        ("score bob 20", "unknown-player"),
        ("score ana=20 bob=20", "unknown-player"),
        ("score ben 10000", "score-out-of-range"),
        ("score ben 20 --dael 2", "usage"),
        ("score ben 20 --deal 2", "wrong-deal"),
        ("score ben 20 --game 9", "unknown-game"),
        ("fix ben 20", "nothing-to-fix"),
        ("fix ben 20 --deal 1", "nothing-to-fix"),
        ("fix ben 20 --deal 2", "unknown-deal"),
        ("fix ben 20 --deal 0", "unknown-deal"),
        ("adjust ben", "unknown-bonus"),
        ("adjust ben lots", "unknown-bonus"),
        ("adjust ben -10000", "score-out-of-range"),
        ("adjust ben 5 --why 'a\x1bb'", "bad-text"),
        ("buy ben", "no-buys"),
        ("redeal", "nothing-to-clear"),
        ("undo", "nothing-to-undo"),
        ("redo", "nothing-to-redo"),
        ("edit", "usage"),
    ],
)
def test_bad_input_is_refused_whole(trio, line, code):
    trio.refused(line, code)


def test_a_second_score_points_to_fix(trio):
    trio.ok("score ben 20")
    assert "`scorekeeper fix Ben=K Q --deal 1`" in trio.refused("score ben k q", "already-scored")


def test_two_hands_need_no_equals_signs(trio):
    assert trio.totals("score ana 10 be k 5") == {"Ana": 10, "Ben": 15, "Cy": 0}


def test_a_second_out_points_to_the_first(trio):
    trio.ok("score ben out")
    assert "If it was not Ben" in trio.refused("score cy OUT", "second-out")


@pytest.mark.parametrize(
    "line",
    [
        "score ben=K Q 5 cy=35",
        "score 'ben=K Q 5 cy=35'",
        "score ben = K Q 5, cy = 35",
        "score B=kq5,C=35",
        "score ben K Q 5 cy=35",
    ],
)
def test_each_hand_runs_until_the_next_name(trio, line):
    assert trio.totals(line) == {"Ana": 0, "Ben": 25, "Cy": 35}


def test_there_is_a_winner_when_every_total_is_below_zero(trio):
    for line in ("adjust ana -25", "adjust ben -90", "adjust cy -50"):
        trio.ok(line)
    trio.deals((0, 20, 30))
    assert trio.totals("end") == {"Ben": -70, "Ana": -25, "Cy": -20}
    assert trio.game()["winners"] == ["Ben"]


def test_an_adjustment_is_apart_from_the_hand(trio):
    trio.deals((0, 20, 30))
    deal = trio.game("adjust cy +25 --why misdeal again --deal 1")["deals"][0]
    assert deal["scores"]["Cy"] == 30
    assert deal["adjustments"] == [{"player": "Cy", "points": 25, "why": "misdeal again"}]
    assert "already had" in trio.warnings("adjust cy +25 --why misdeal again --deal 1")


def test_every_entry_shows_the_new_total(trio):
    trio.deals((0, 20, 30))
    assert "Ben: K Q 5 = 25, total 45." in trio.ok("score ben k q 5")
    assert "total 60" in trio.ok("fix ben 40")
    assert "total 10" in trio.ok("adjust ben -50")


def test_an_old_deal_is_corrected_without_touching_the_others(trio):
    trio.deals((0, 20, 30), (40, 0, 30), (15, 20, 0), (0, 20, 30))
    before = trio.game()
    after = trio.game("fix ana 140 --deal 2")
    assert trio.places() == [(1, "Ben"), (2, "Cy"), (3, "Ana")]
    assert trio.totals()["Ana"] == 155
    assert (after["deals"][2:], after["deal"]) == (before["deals"][2:], before["deal"])
    assert trio.game("undo") == before


def test_fix_takes_the_latest_deal_in_which_all_those_named_have_a_hand(trio):
    trio.ok("score ana=out ben=20 cy=30")
    trio.ok("score ana 50")
    trio.refused("fix ben out", "second-out")
    first, second = trio.game("fix ana=20 ben=out")["deals"]
    assert (first["out"], first["scores"]["Ana"], second["scores"]["Ana"]) == ("Ben", 20, 50)
    assert trio.game("fix ana 60")["deals"][1]["scores"]["Ana"] == 60


def test_undo_reopens_the_deal_that_a_hand_closed(trio):
    for line in ("score ana out", "score ben 20", "score cy 30"):
        trio.ok(line)
    assert "Took back: Cy, deal 1: 30 points." in trio.ok("undo")
    deal = trio.game()["deal"]
    assert (deal["number"], deal["waiting_for"]) == (1, ["Cy"])
    assert "Restored: Cy, deal 1: 30 points." in trio.ok("redo")


def test_undo_reopens_a_finished_game(finished):
    game = finished.game("undo")
    assert (game["status"], game["winners"], game["deal"]["number"]) == ("playing", [], 7)


def test_a_new_entry_ends_the_chance_to_redo(trio):
    for line in ("score ben 20", "undo", "score ben 30"):
        trio.ok(line)
    trio.refused("redo", "nothing-to-redo")
    assert [(step["command"], step["undone"]) for step in trio.json("log")["log"]] == [
        ("new", False),
        ("score", True),
        ("undo", False),
        ("score", False),
    ]


def test_a_finished_game_takes_corrections_but_no_scores(finished):
    message = finished.refused("score ana 20", "game-over")
    assert "fix" in message
    assert "new --again" in message
    assert finished.game("fix ben=400 ana=out")["winners"] == ["Ana"]
    assert finished.game("adjust cy -200")["deals"][6]["adjustments"][0]["points"] == -200


def test_redeal_clears_only_the_open_deals_hands(trio):
    trio.deals((0, 20, 30))
    trio.ok("score ben 40")
    trio.ok("adjust ana 5")
    assert trio.totals("redeal") == {"Ana": 5, "Ben": 20, "Cy": 30}
    assert trio.game()["deal"]["waiting_for"] == ["Ana", "Ben", "Cy"]


def test_ending_early_counts_the_completed_deals(trio):
    trio.deals((0, 20, 30))
    trio.ok("score ana 90")
    assert "not completed" in trio.warnings("end")
    assert trio.totals() == {"Ana": 0, "Ben": 20, "Cy": 30}
    assert (trio.game()["status"], trio.game()["deal"]) == ("ended", None)
    assert trio.totals("undo")["Ana"] == 90


def test_nobody_wins_a_game_with_no_completed_deal(trio):
    assert trio.game("end")["winners"] == []
    assert "nobody wins" in trio.ok("standings")


def test_a_second_zero_is_only_pointed_out_as_it_is_entered(trio):
    assert trio.warnings("score ana 0") == ""
    assert "only one goes out" in trio.warnings("score ben 0")
    assert trio.warnings("score cy 30") == ""


def test_a_bad_hand_among_several_is_named(trio):
    assert trio.refused("score ana=20 cy=zz").startswith("Cy's hand:")


@pytest.mark.parametrize("words", ["ben=20", "ben buy", "ben perfect-cut"])
def test_the_deal_guards_whatever_score_is_given(table, words):
    table.ok("new Ana Ben Cy --rules liverpool")
    table.refused(f"score {words} --deal 5", "wrong-deal")
    assert table.game(f"score {words} --deal 1")["deals"]
