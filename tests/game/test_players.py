import datetime as dt

import pytest

from scorekeeper.keeper import Keeper


def dealers(table, deals):
    seen = []
    for _ in range(deals):
        deal = table.game()["deal"]
        seen.append(deal["dealer"])
        table.deals([0] + [20] * (len(deal["waiting_for"]) - 1))
    return seen


def test_everything_follows_the_seats_not_the_alphabet(table):
    game = table.game("new Zoe Al Mo")
    assert game["players"] == game["deal"]["waiting_for"] == ["Zoe", "Al", "Mo"]
    assert game["deal"]["starts"] == "Al"
    assert game["date"] == dt.date.today().isoformat()
    assert dealers(table, 4) == ["Zoe", "Al", "Mo", "Zoe"]


@pytest.mark.parametrize(
    "names",
    [
        "Ann, Bo, Cy",
        "'Ann, Bo, Cy'",
        "Ann,Bo,Cy,",
        "Ann , Bo ,Cy",
        "Ann Bo and Cy",
        "Ann, Bo & Cy",
        "'Ann, Bo and Cy'",
        "'Ann, Bo, and Cy'",
    ],
)
def test_commas_separate_names(table, names):
    assert table.game(f"new {names}")["players"] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("new Ann ann Bo", "duplicate-player"),
        ("new José Jose\u0301 Bo", "duplicate-player"),
        ("new Mary Ann, Bo, Cy", "ambiguous-player"),
        ("new Ann", "player-count"),
        ("new " + " ".join("abcdefghijklm"), "player-count"),
        ("new Ann " + "x" * 41, "text-too-long"),
        ("new Ann 'B\x1b[31m'", "bad-text"),
        ("new Ann 'B\u202ec'", "bad-text"),
        ("new Ann Bo ' '", "bad-text"),
        ("new Ann Bo --dealer Cy", "unknown-player"),
        ("new Ann Bo --date 03/04/2025", "bad-date"),
        ("new Ann Bo --date 2025-02-30", "bad-date"),
        ("new Ann Bo --decks 0", "usage"),
        ("new Ann Bo --ruels x", "usage"),
        ("new Ann Bo --rules nope", "unknown-rules"),
        ("new Ann Bo --cut '3h 3s'", "bad-cut"),
        ("new Ann Bo --cut '3h jk'", "bad-cut"),
        ("new Ann Bo --cut 3h", "bad-cut"),
        ("new Ann Bo --cut '3h 4h' --dealer Bo", "usage"),
        ("new --again", "no-game"),
        ("score ann 20", "no-game"),
    ],
)
def test_a_refused_start_creates_nothing(table, line, code):
    table.refused(line, code)
    assert not table.store.parent.exists()


def test_the_limits_themselves_are_allowed(table):
    assert len(table.game(["new", "x" * 40, *"abcdefghijk"])["players"]) == 12


def test_the_lowest_cut_deals_and_an_ace_is_low(table):
    assert table.game("new Ana Ben Cy --cut '9h as 2d'")["deal"]["dealer"] == "Ben"


@pytest.mark.parametrize(("players", "decks"), [(3, 1), (4, 1), (5, 2), (8, 2), (9, 3), (12, 3)])
def test_the_pack_grows_until_it_can_be_dealt(table, players, decks):
    assert table.game(["new", *"abcdefghijkl"[:players]])["pack"] == {
        "decks": decks,
        "jokers": decks,
    }


def test_an_unusual_table_is_pointed_out(table):
    assert table.warnings("new Ana Ben Cy") == ""
    assert "--decks 2" in table.warnings("new Ana Ben Cy Dee")
    assert "3 to 5 players" in table.warnings("new Ana Ben")
    assert table.game("new Ana Ben Cy Dee --decks 2")["pack"] == {"decks": 2, "jokers": 2}
    assert table.game("new --again")["pack"] == {"decks": 2, "jokers": 2}


def test_a_first_time_name_close_to_a_known_one_is_pointed_out(table):
    table.ok("new John Ben Cy")
    assert "rename Jon John" in table.warnings("new Jon Ben Cy")
    assert table.warnings("new Jon Ben Cy") == ""


def test_an_ambiguous_prefix_names_both_and_an_exact_name_wins(table):
    table.ok("new Ana Andy Anastasia")
    assert "Ana, Andy or Anastasia" in table.refused("score an 20", "ambiguous-player")
    assert "Ana, Andy and Anastasia" in table.refused("score bo 20", "unknown-player")
    assert table.totals("score ana 20")["Ana"] == 20


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Jack", "jack jack 5"),
        ("JD", "jd jd 5"),
        ("Ace", "ace=ace"),
        ("Mary Ann", "mary ann k5"),
        ("Mary Ann", "'mary a' 15"),
        ("Mary Ann", "zed=20 mary ann=15"),
        ("José", "JOSE 15"),
        ("Mary Ann", "mary ann: 15"),
        ("Søren", "soren 15"),
        ("美咲", "美 15"),
        ("[mum]", "[mum]=15"),
        ("=1+1", "=1+1 15"),
        ("=1+1", "zed=20 =1+1=15"),
        ("Player 2", "player 2 10 5"),
        ("out", "out 15"),
    ],
)
def test_any_name_is_an_ordinary_name(table, name, typed):
    table.ok(["new", name, "Zed", "Yan"])
    assert table.totals(f"score {typed}")[name] == 15


def test_a_line_that_could_start_with_two_names_is_refused(table):
    table.ok("new Ann 'Ann K' Bo")
    table.refused("score ann k 5", "ambiguous-player")
    assert table.totals("score ann=k 5")["Ann"] == 15
    assert table.totals("score 'ann k' 5")["Ann K"] == 5


def test_one_player_joins_and_another_leaves(trio):
    trio.deals((0, 20, 30), (50, 0, 15))
    game = trio.game("join Dee")
    assert game["deals"][2]["adjustments"] == [
        {"player": "Dee", "points": 50, "why": "missed deals 1-2"}
    ]
    assert "Dee" not in game["deals"][0]["scores"]
    assert "missed deals 1-2" in trio.ok("sheet")
    trio.deals((20, 20, 20, 0))
    trio.ok("leave ben")
    assert dealers(trio, 4) == ["Dee", "Ana", "Cy", "Dee"]
    assert trio.totals() == {"Ana": 70, "Dee": 130, "Cy": 145, "Ben": 40}
    assert trio.places()[-1] == (None, "Ben")
    assert trio.game()["winners"] == ["Ana"]


@pytest.mark.parametrize(
    ("start", "charge"), [("worst", 50), ("average", 38), ("-5", -5), ("0", 0)]
)
def test_the_charge_for_the_deals_missed(trio, start, charge):
    trio.deals((0, 20, 30), (50, 0, 15))
    assert trio.totals(f"join Dee --start {start}")["Dee"] == charge


def test_joining_next_is_charged_for_the_open_deal_once_it_closes(trio):
    trio.deals((0, 20, 30))
    assert trio.game("join Dee --next --after ana")["deal"]["waiting_for"] == ["Ana", "Ben", "Cy"]
    assert trio.totals()["Dee"] == 30
    trio.refused("score dee 20", "not-seated")
    trio.deals((0, 70, 15))
    assert trio.totals()["Dee"] == 90
    assert trio.game()["deal"]["waiting_for"] == ["Ana", "Dee", "Ben", "Cy"]
    assert trio.totals("undo")["Dee"] == 30


def test_a_correction_behind_a_charge_says_how_to_follow_it(trio):
    trio.deals((0, 400, 10))
    trio.ok("join Dee")
    assert trio.warnings("score dee 20") == trio.warnings("fix cy 15") == ""
    assert "`scorekeeper adjust Dee -360 --deal 2`" in trio.warnings("fix ben 40")
    assert (trio.totals()["Dee"], trio.warnings("undo")) == (420, "")


def test_a_returning_player_pays_only_for_the_deals_missed(trio):
    trio.deals((0, 20, 30))
    trio.ok("leave cy")
    assert "join Cy" in trio.refused("score cy 20", "not-seated")
    trio.deals((45, 0))
    assert trio.totals("join CY") == {"Ben": 20, "Ana": 45, "Cy": 75}


def test_changing_ones_mind_about_joining_is_charged_once(trio):
    trio.deals((0, 20, 30))
    for line in ("join Dee --next", "leave dee", "join Dee", "leave dee", "join Dee"):
        trio.ok(line)
    assert trio.totals()["Dee"] == 30


def test_an_earlier_latecomers_charge_counts_towards_the_worst_total(trio):
    trio.deals((0, 20, 30))
    trio.ok("join Dee")
    trio.deals((0, 15, 15, 100))
    assert trio.totals("join Eve")["Eve"] == 130


def test_a_charge_alone_is_not_a_total_that_anyone_made(trio):
    trio.deals((0, 20, 40))
    trio.ok("join Dee --start 500")
    assert (trio.totals("join Eve")["Eve"], trio.totals("join Fay --start average")["Fay"]) == (
        40,
        20,
    )


def test_a_latecomer_does_not_win_a_game_that_ends_at_once(trio):
    trio.deals((0, 20, 30))
    trio.ok("join Dee --start -5")
    assert trio.game("end")["winners"] == ["Ana"]
    assert trio.places()[-1] == (None, "Dee")


def test_the_deal_closes_when_the_only_player_waited_for_leaves(trio):
    trio.ok("score ana=out ben=20")
    assert trio.game("leave cy")["deal"]["number"] == 2


def test_a_leaver_keeps_a_hand_in_the_open_deal(trio):
    trio.ok("score cy 30")
    assert trio.totals("leave cy")["Cy"] == 30
    assert trio.game("redeal")["deal"]["waiting_for"] == ["Ana", "Ben"]


def test_a_dealer_who_has_left_does_not_redeal(trio):
    trio.ok("score ben 20")
    assert trio.game("leave ana")["deal"]["dealer"] == "Ana"
    assert trio.game("redeal")["deal"]["dealer"] == "Ben"


def test_the_deal_passes_on_when_the_dealer_leaves(trio):
    assert trio.game("leave ana")["deal"]["dealer"] == "Ben"
    assert "end" in trio.refused("leave ben", "player-count")
    trio.refused("leave ana", "not-seated")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("join ana", "duplicate-player"),
        ("join Dee --start best", "bad-start"),
        ("rename ana BEN", "duplicate-player"),
        ("edit --seats ana ben", "bad-seats"),
        ("edit --seats ana ben ben cy", "bad-seats"),
    ],
)
def test_bad_seating_is_refused(trio, line, code):
    trio.refused(line, code)


def test_renaming_moves_no_score(trio):
    trio.deals((0, 20, 30))
    assert trio.totals("rename ben Benjamin") == {"Ana": 0, "Benjamin": 20, "Cy": 30}
    assert trio.totals("undo") == {"Ana": 0, "Ben": 20, "Cy": 30}


def test_renaming_everywhere_merges_spellings_and_prints_its_inverse(table):
    for line in ("new Jon Ben", "new John Ben", "new JON Cy"):
        table.ok(line)
    assert "games 1 and 3: `scorekeeper rename John JON --game 1`" in table.ok(
        "rename jon John --all"
    )
    assert [game["players"][0] for game in table.json("games")["games"]] == ["John"] * 3
    assert "`scorekeeper rename Benno Ben --all`" in table.ok("rename ben Benno --all")
    table.refused("rename cy john --all", "duplicate-player")


def test_editing_the_set_up_is_one_step(trio):
    before = trio.game()
    game = trio.game("edit --seats cy ben ana --dealer ben --title Xmas --date 2025-1-2 --jokers 0")
    assert (game["title"], game["date"], game["pack"]["jokers"]) == ("Xmas", "2025-01-02", 0)
    assert (game["players"], game["deal"]["starts"]) == (["Cy", "Ben", "Ana"], "Ana")
    assert trio.game("undo") == before
    trio.ok("redo")
    assert dealers(trio, 3) == ["Ben", "Ana", "Cy"]


def test_a_paused_game_and_a_later_one_are_both_whole(trio):
    first = trio.game("score ben 20")
    assert "`scorekeeper resume 1`" in trio.ok("new Dee Eve Fay")
    second = trio.game("score eve 40")
    assert trio.game("resume 1") == first
    assert trio.game("sheet --game 2") == second
    assert trio.game("score dee out --game 2")["id"] == 2
    assert trio.game()["id"] == 1


def test_a_deleted_game_is_hidden_keeps_its_id_and_comes_back(trio):
    game = trio.game("score ben 20")
    trio.refused("delete 1", "not-confirmed")
    assert "`scorekeeper resume 1`" in trio.ok("delete 1 --yes")
    assert trio.json("games")["games"] == []
    assert [game["id"] for game in trio.json("games --deleted")["games"]] == [1]
    trio.refused("sheet", "no-game")
    trio.refused("sheet --game 1", "deleted-game")
    assert trio.game("new Dee Eve")["id"] == 2
    assert trio.game("resume 1") == game


def test_a_thirteenth_player_cannot_join(table):
    table.ok(["new", *"abcdefghijk"])
    table.ok("join l")
    table.refused("join m", "player-count")


def test_the_last_deal_can_be_joined_but_not_the_one_after(trio):
    trio.deals(*[(0, 20, 30)] * 5)
    trio.ok("join Dee --next")
    trio.deals((0, 20, 30))
    trio.refused("join Eve --next", "unknown-deal")
    assert trio.game("join Eve")["deal"]["waiting_for"][-2:] == ["Dee", "Eve"]


def test_an_accent_can_make_a_new_player_but_need_not_be_typed_by_one_who_is_back(table):
    table.ok("new José Zoë Ben")
    assert table.game("join Jose")["players"][-1] == "Jose"
    table.ok("leave zoe")
    assert "If this is Zoë" in table.warnings("join Zoëy")
    assert table.game("join zoe")["players"] == ["José", "Ben", "Jose", "Zoëy", "Zoë"]


def test_a_second_absence_is_charged_without_the_first(trio):
    trio.deals((0, 20, 30))
    trio.ok("join Dee")
    trio.deals((0, 20, 30, 40))
    trio.ok("leave dee")
    trio.deals((0, 15, 25))
    assert trio.totals("join Dee")["Dee"] == 30 + 40 + 25


def test_with_nobody_there_for_all_the_deals_missed_each_is_taken_alone(table):
    table.ok("new Ana Ben")
    table.deals((0, 20))
    for line in ("join Cy --start 0", "join Dee --start 0", "leave ana", "leave ben"):
        table.ok(line)
    table.deals((0, 30))
    for line in ("join Eve --start 0", "join Fay --start 0", "leave cy", "leave dee"):
        table.ok(line)
    table.deals((0, 45))
    assert table.totals("join Ana")["Ana"] == 30 + 45


def test_the_open_deal_cannot_be_left_to_players_who_sit_it_out(table):
    table.ok("new Ana Ben")
    for line in ("join Cy --next", "join Dee --next", "leave ana"):
        table.ok(line)
    table.refused("leave ben", "player-count")


def test_seats_can_be_named_with_spaces_or_commas(table):
    table.ok("new 'Mary Ann' Mark Ben")
    assert table.game("edit --seats ben mary ann mark")["players"] == ["Ben", "Mary Ann", "Mark"]
    assert table.game("edit --seats mark, mary a, b")["players"] == ["Mark", "Mary Ann", "Ben"]


def test_the_race_of_a_leaver_ends_at_their_total(trio):
    trio.deals((0, 20, 30))
    trio.ok("adjust cy -25")
    trio.ok("leave cy")
    trio.deals((0, 20), (0, 20))
    assert Keeper(trio.store).games.get().race()[2] == [30, 5, None]
