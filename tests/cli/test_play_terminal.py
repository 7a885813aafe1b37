import json
import os
import signal

import pytest

from tests.cli.screen import Screen

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
BACKSPACE, CLEAR, UP = "\x7f", "\x15", "\x1b[A"


def test_a_whole_evening(table):
    screen = Screen("play")
    screen.sees("Who is playing?")
    screen.enters("Ana Ben Cy", "Which rules?")
    screen.enters("contrat", 'mean "contract"?')
    screen.enters(CLEAR, "Ana ▸", "Deal 1 of 7: 2 sets", "Ana deals", "e.g. K♠ K♥ K♣")

    screen.types("kkq5", "K K Q 5 = 35 → total 35")
    screen.enters("", "Ben ▸")
    screen.enters("kqz", "Not entered.", "Ben ▸ kqz")
    screen.types(f"{BACKSPACE}5", "K Q 5 = 25 → total 25")
    screen.enters("", "Cy ▸")
    screen.enters("40", "Nobody went out", "Deal 2 of 7", "Ana ▸")
    screen.types("und\t", "Ana ▸ undo")
    screen.enters("", "Took back: Cy", "Cy ▸")
    screen.enters("0", "Cy went out", "★1st", "Ana ▸")
    screen.enters("check 777 / 3456h", "Yes.", "run  3♥ 4♥ 5♥ 6♥")
    screen.types(UP, "Ana ▸ check 777")
    screen.enters(CLEAR, "Ben ▸")
    screen.enters("55", "Ben: 55 points, total 80", "Cy ▸")

    screen.process.kill(signal.SIGKILL)
    screen = Screen("play")
    screen.sees("Deal 2 of 7", "Ana ▸")
    screen.enters("0", "Cy ▸")
    screen.enters("5 5", "Deal 3 of 7")
    for deal in range(3, 7):
        screen.types("20\r0\rkq\r", f"Deal {deal + 1} of 7", "Ana ▸")
    screen.types(
        "\x1b[200~20\n0\nkq\n\x1b[201~", "Ben wins with 80.", "The race", "1st", "Rematch?"
    )
    assert table.totals() == {"Ben": 80, "Cy": 110, "Ana": 135}

    screen.enters("fix ben 150 --deal 1", "Cy wins with 110.", "Rematch?")
    screen.enters("undo", "Took back: Ben, deal 1", "Ben wins with 80.")
    screen.enters("y", "Game 2", "Ana ▸")
    screen.enters("quit")
    assert screen.exit_code() == 0


@pytest.mark.parametrize("key", ["\x03", "\x04"])
def test_leaving_loses_nothing(trio, key):
    screen = Screen("play")
    screen.sees("Ana ▸")
    screen.enters("25", "Ben ▸")
    screen.types(key, "Game 1 is saved")
    assert (screen.exit_code(), trio.totals()["Ana"]) == (0, 25)


def test_another_terminal_is_followed_but_never_trusted_with_a_stale_hand(trio):
    screen = Screen("play")
    screen.sees("Ana ▸")
    trio.ok("score ana=0 ben=20 cy=30")
    trio.ok("new Dee Eve Fay")
    screen.sees("Deal 2 of 7", "moved the game on")
    screen.enters("kq", '"kq" was not entered', "Ana ▸\n")
    assert len(trio.game("sheet --game 1")["deals"]) == 1
    screen.enters("45", "Ben ▸")
    assert (trio.totals("sheet --game 1")["Ana"], trio.game()["id"]) == (45, 2)


def test_a_game_from_another_day_is_resumed_only_after_asking(trio):
    store = json.loads(trio.contents())
    store["games"]["1"]["setup"]["at"] = "2020-01-02T12:00:00Z"
    trio.store.write_text(json.dumps(store))
    screen = Screen("play")
    screen.sees("Carry on?", "2020-01-0")
    screen.enters("n", "Enter for Ana, Ben and Cy.")
    screen.enters("", "Enter for contract")
    screen.enters("", "Game 2", "Ana ▸")


@pytest.mark.parametrize("players", [4, 8, 12])
def test_a_small_screen_keeps_the_game_in_view(table, players):
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKL"[:players]]
    table.ok(["new", *names, "--rules", "progressive-15"])
    table.deals(*[[0, *range(105, 100 + 5 * players, 5)]] * 12)
    screen = Screen("play", columns=40, rows=20)
    screen.sees("PlayerA ▸", "Deal 13 of 15", "e.g.", "deals,", "★", "1260", *names)


@pytest.mark.parametrize("correction", ["pts", "7pts"])
def test_a_refused_number_can_be_finished_or_retyped(table, correction):
    table.ok("new Ana Ben Cy --rules shanghai")
    screen = Screen("play")
    screen.sees("Ana ▸")
    screen.enters("7", "Not entered")
    screen.enters(correction, "Ben ▸")
    assert table.totals()["Ana"] == 7


def test_a_verdict_is_not_pushed_off_a_small_screen(table):
    table.ok("new Ana Benjamin Cyrus Deirdre Evelyn Fay Gustav")
    screen = Screen("play", columns=40, rows=20)
    screen.sees("Ana ▸")
    screen.enters("swap 7h on 456wh", "another", "Yes.", "Ana ▸\n")


def test_delete_asks_first(trio):
    screen = Screen("delete 1")
    screen.sees("Delete game 1 (Ana, Ben and Cy)?")
    screen.enters("y", "Deleted")
    assert (screen.exit_code(), trio.json("games")["games"]) == (0, [])


@pytest.mark.parametrize("columns", [40, 80])
def test_a_ladder_asks_with_one_key(table, columns):
    screen = Screen("play Ana Ben Cy --rules ten-phases", columns)
    screen.sees("Ana ▸", "on 1 of 10")
    screen.types("k5", "K 5 = 15 → total 15")
    screen.enters("", "Did Ana go down")
    screen.types("x\r\x1b", "Ana ▸ k5")
    screen.enters("", "Did Ana go down")
    screen.types("y", "Ben ▸")
    screen.enters("20", "Did Ben go down")
    screen.types("n", "Cy ▸")
    screen.enters("0", "Ana and Cy on 2 of 10", "Ben on 1 of 10", "15 1✓", "20 1✗")
    assert table.game()["deals"][0]["made"] == {"Ana": True, "Ben": False, "Cy": True}


def test_a_whole_word_answers_only_its_own_question(table):
    screen = Screen("play Ana Ben Cy Dee --rules ten-phases")
    screen.sees("Ana ▸")
    screen.enters("ana=20 ben=30", "Did Ana go down?")
    screen.enters("down", "Did Ben go down?")
    screen.enters("yes", "Cy ▸")
    screen.enters("0", "Dee ▸")
    assert table.game()["deals"][0]["made"] == {"Ana": True, "Ben": True, "Cy": True}


def test_a_refused_command_is_typed_over_or_added_to(table):
    screen = Screen("play Ana Ben Cy")
    screen.sees("Ana ▸")
    screen.enters("stats --rank palce", "Not entered.")
    screen.enters("kq5", "Ana: K Q 5 = 25")
    screen.enters("fix ana", "Not entered.")
    screen.enters(" 30", "total 30")
    assert table.game()["deals"][0]["scores"]["Ana"] == 30


def test_a_named_hand_with_two_meanings_is_typed_over(table):
    screen = Screen("play Ana Ben Cy --rules shanghai")
    screen.sees("Ana ▸")
    screen.enters("cy 7", "Not entered.")
    screen.enters("cy 7h", "Cy: 7♥ = 5")
    screen.enters("Dee joins", "`join Dee`")
