import pytest

from scorekeeper.cli.play.terminal import commentary, offers_for
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.session import Session
from scorekeeper.keeper import Keeper
from scorekeeper.talk.quoting import split_words


def play(table, *lines, command="play"):
    return table.run(command, stdin="".join(f"{line}\r\n" for line in lines))


def test_a_game_can_be_scripted(table):
    deals = ["0", "kq5", "35"] * 7
    outcome = play(table, "\ufeffAna, Ben, Cy", "standard", *deals, "quit", "never read")
    assert (outcome.code, table.game()["rules"]) == (0, "standard")
    assert "Ana wins with 0." in outcome.out
    assert table.totals() == {"Ana": 0, "Ben": 175, "Cy": 245}


def test_a_refused_line_stops_a_script_and_a_no_does_not(table):
    outcome = play(table, "20", "meld 34h", "zz", "30", command="play Ana Ben Cy")
    assert (outcome.code, outcome.err[:15]) == (2, "Error: Line 3: ")
    assert table.totals() == {"Ana": 20, "Ben": 0, "Cy": 0}


def test_an_empty_line_skips_and_comes_round_again(trio):
    assert play(trio, "", "20", "", "", "cy=30", "0").code == 0
    assert trio.game()["deals"][0]["scores"] == {"Ana": 0, "Ben": 20, "Cy": 30}


def test_a_new_deal_starts_with_the_first_seat_whoever_was_skipped(trio):
    play(trio, "", "20", "30", "0", "15")
    assert trio.game()["deals"][1]["scores"]["Ana"] == 15


def test_enter_takes_the_last_games_players_and_rules(table):
    table.ok("new Ana Ben Cy --rules king")
    table.ok("end")
    play(table, "", "")
    game = table.game()
    assert (game["id"], game["players"], game["rules"]) == (2, ["Ana", "Ben", "Cy"], "king")


def test_commands_typed_at_the_prompt_are_the_commands(trio):
    lines = ["join O'Brien", "fix --help", "help undo", "help", "scorekeeper SCORE o 20"]
    lines += ['rename cy "Mary Ann"', "mary ann=15", "new Dee Eve", "25", "resume 1", "30"]
    assert play(trio, *lines).code == 0
    assert trio.totals() == {"Ben": 0, "Mary Ann": 15, "O'Brien": 20, "Ana": 30}
    assert trio.totals("sheet --game 2")["Dee"] == 25


def test_nothing_is_started_without_an_answer(table):
    assert "No game was started" in play(table).out
    assert table.contents() is None


@pytest.fixture
def turn(table):
    table.ok("new Ben Jack Ana End")
    table.deals((85, 0, 20, 20))
    return Turn(Keeper(table.store).games.get(), 0)


@pytest.mark.parametrize(
    ("line", "shown", "accepted"),
    [
        ("kkq5", "K K Q 5 = 35 → total 120", True),
        ("55", "55 points → total 140 (for cards, type 5 5)", True),
        ("5 5", "5 5 = 10 → total 95", True),
        ("q", "Q = 10 → total 95", True),
        ("qu", "Tab: quit", True),
        ("quit", "Leave.", True),
        ("a 5", "A 5 = 20 → total 105", True),
        ("j 5", "J 5 = 15 → total 100", True),
        ("jack=5", "Jack: 5 points → total 5", True),
        ("jack 25", "Jack: 25 points → total 25", True),
        ("an kq", "Ana: K Q = 20 → total 40", True),
        ("end=20", "End: 20 points", True),
        ("end", "Stop the game early.", True),
        ("400", "very large", True),
        ("jack 5", "Type `Ben=jack 5` or `Jack=5`.", False),
        ("a 25", "mixes the number 25", False),
        ("unod", 'Did you mean "undo"?', False),
        ("kz", '"kz" is not a card', False),
        ("play", "already", False),
    ],
)
def test_the_toolbar_says_how_a_line_will_be_read(turn, line, shown, accepted):
    text, fine = commentary(Session(), turn, line)
    assert (shown in text, fine) == (True, accepted), text


def test_tab_offers_commands_names_options_and_presets(turn):
    assert {"undo", "quit", "Jack="} <= set(offers_for(Session(), turn, []))
    assert {"Jack", "--deal"} <= set(offers_for(Session(), turn, ["fix"]))
    assert "shanghai" in offers_for(Session(), turn, ["edit", "--rules"])


def test_words_are_split_without_a_shells_traps():
    line = """export C:\\scores\\O'Brien.csv "a b" 'c d' “e f” """
    assert split_words(line) == ["export", "C:\\scores\\O'Brien.csv", "a b", "c d", "e f"]


def test_a_quoted_name_and_a_hand_before_another_players(table):
    play(table, '"Mary Ann"=20', "25 cy=out", command="play Ben 'Mary Ann' Cy")
    assert table.totals() == {"Cy": 0, "Mary Ann": 20, "Ben": 25}


def test_game_does_not_go_with_starting_another(trio):
    for options in ("Dee Eve", "--again", "--rules king", "--dealer ben"):
        outcome = trio.run(f"play {options} --game 1")
        assert (outcome.code, "--game" in outcome.err) == (2, True)
    assert len(trio.json("games")["games"]) == 1


def test_no_piped_line_is_padded(table):
    shown = play(table, *["0", "kq5", "35"] * 7, command="play Ana Ben Cy").out
    assert "The race" in shown
    assert [line for line in shown.splitlines() if len(line) > 120 or line.endswith(" ")] == []


def test_the_store_cannot_be_changed_at_the_prompt(trio):
    assert play(trio, f"sheet --db {trio.store}").code == 0
    assert play(trio, "score ben 20 --db other.json").code == 2


def test_the_toolbar_says_which_bonus_would_be_taken_away(scorer):
    scorer.start(rules="kalooki").do("ben down and out")
    turn = Turn(scorer.game, 0)
    taken = "Ben, deal 1: no longer the others' hands ×2 (down-and-out)"
    assert commentary(Session(), turn, "ben no down and out") == (taken, True)
    assert commentary(Session(), turn, "cy no down and out")[1] is False
