import os
import tomllib

import pytest

from scorekeeper import load_rules, meld
from scorekeeper.cli.house import changes, topics
from scorekeeper.errors import InputError
from scorekeeper.rulebook.loader import preset_names
from scorekeeper.rulebook.playable import contradiction
from tests.cli.screen import Screen

STANDARD = load_rules("standard")


def interview(table, *lines, command="house ours"):
    return table.run(command, stdin="".join(f"{line}\n" for line in lines))


def keys_of(table, name="ours"):
    return table.json(["rules", name])["rules"]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("columns", [80, 40])
def test_a_family_describes_its_game_in_under_150_keys(table, columns):
    screen = Screen("play", columns)
    screen.sees("Who is playing?")
    screen.enters("Ana Ben Cy", "Which rules?")
    answers = [
        ("house", "call your game?"),
        ("", "Which game is it like?"),
        ("", "same contract"),
        ("y", "wild card change"),
        ("n", "in a run?"),
        ("4", "How many deals"),
        ("7", "Change which?"),
        ("234567", "Cards dealt?"),
        ("11", "Which cards are wild?"),
        ("twos", "wild cards in a meld?"),
        ("", "from a run?"),
        ("", "from a set?"),
        ("y", "score what?"),
        ("jokers 50, twos 20, 3-9 5", "3-9: 5"),
        ("", "Buys in a deal?"),
        ("3", "A bonus?"),
        ("perfect cut -25", "perfect-cut -25"),
        ("", "Which deals double?"),
        ("last", "Doubling deal 7 ×2"),
        ("", "105 points"),
        ("", "every new game?"),
        ("", "Ana ▸"),
    ]
    for line, next_up in answers:
        screen.enters(line, next_up)
    assert sum(len(line) + 1 for line, _ in answers) < 150
    screen.enters("an cut", "±1")
    keys = keys_of(table)
    assert (table.game()["rules"], table.totals()["Ana"]) == ("ours", -25)
    assert [(d["cards"], d.get("times", 1)) for d in keys["deals"]] == [(11, 1)] * 6 + [(11, 2)]
    assert [keys["values"][card] for card in ("2", "3", "9", "10", "joker")] == [20, 5, 5, 10, 50]
    assert (keys["wilds"]["extra"], keys["buys"]) == (["2"], 3)
    assert table.json("swap ks --on kh kd w")["valid"]
    assert table.game("new Dee Eli")["rules"] == "ours"


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_contradiction_is_caught_at_its_question_and_nothing_is_lost(table):
    screen = Screen("house ours")
    screen.sees("Which game is it like?")
    screen.enters("contract", "Change which?")
    screen.enters("deals", "Deal 1?")
    screen.enters("4444", "Not entered. In deal 1, 4 runs of 4 takes 16 cards", "Deal 1? 4444")
    screen.enters(" 15 cards", "Deal 2?")
    screen.enters("?", "Type quit to leave.\nDeal 2?")
    screen.types("\x03", "Save what you have?")
    screen.enters("", "Saved ours.")
    assert keys_of(table)["deals"][0] == {"cards": 15, "runs": [4, 4, 4, 4]}


@pytest.mark.parametrize(
    ("answers", "preset"),
    [
        (["y", "n", "3"], "contract"),
        (["y", "n", "4", "7"], "standard"),
        (["y", "n", "4", "10"], "shanghai-10"),
        (["y", "y"], "three-thirteen"),
        (["n", "n"], "frustration"),
        (["n", "y"], "ten-phases"),
        (["", "", "", "", ""], "contract"),
    ],
)
def test_a_few_questions_find_the_nearest_preset(table, answers, preset):
    assert interview(table, "", *answers, "", "", "n").code == 0
    assert keys_of(table)["preset"] == preset


@pytest.mark.parametrize("preset", preset_names())
def test_enter_keeps_everything(table, preset):
    assert interview(table, preset, "all", *[""] * 50).code == 0
    ours, theirs = keys_of(table), keys_of(table, preset)
    differing = {key for key in ours if ours[key] != theirs[key]}
    assert differing <= {"name", "title", "min_players", "max_players"}


def test_saved_rules_are_the_start_of_their_next_interview(table):
    interview(table, "standard", "1", "33, 34 44", "end", "", "", "n")
    interview(table, "1", "", "", "", "a run of 7", "", "", "", "n")
    deals = table.json("contract --all --rules ours")["deals"]
    assert [d["contract"] for d in deals] == ["2 sets", "1 set and 1 run", "2 runs", "1 run of 7"]


def test_one_deal_can_be_changed_without_passing_the_others(table):
    skips = ("deal 3", "3 sets", "last", "4 sets", "deal 1", "done")
    assert interview(table, "standard", "1", *skips, "", "", "n").code == 0
    assert [deal.get("sets", 0) for deal in keys_of(table)["deals"]] == [2, 1, 3, 3, 2, 1, 4]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "ending"), [("", "whole-hand"), ("n", None)])
def test_a_deal_that_is_typed_again_may_keep_its_ending(table, answer, ending):
    screen = Screen("house ours")
    screen.sees("Which game is it like?")
    screen.enters("shanghai", "Change which?")
    screen.enters("1", "Deal 1?")
    screen.enters("last", "Deal 7?")
    screen.enters("2 sets and 2 runs 13 cards", "still laid down as a whole hand?")
    screen.enters(answer, "Deal 8?")
    screen.types("\x03", "Save what you have?")
    screen.enters("", "Saved ours.")
    assert keys_of(table)["deals"][6].get("ending") == ending


def test_a_script_that_stops_short_saves_nothing(table):
    assert (interview(table, "standard", "2", "11").code, table.contents()) == (2, None)


@pytest.mark.parametrize(
    ("line", "contract"),
    [
        ("2 sets", "2 sets"),
        ("1 set 1 run", "1 set and 1 run"),
        ("One set, and two runs", "1 set and 2 runs"),
        ("344", "1 set and 2 runs"),
        ("3 3 4", "2 sets and 1 run"),
        ("three sets", "3 sets"),
        ("2 threes and a four", "2 sets and 1 run"),
        ("a set of 4 + a run of seven", "1 set of 4 and 1 run of 7"),
        ("2books", "2 sets"),
        ("3 runs, no discard, 12 cards", "3 runs, whole hand"),
        ("a flush of 7", "1 flush of 7"),
    ],
)
def test_a_deal_as_people_write_it(line, contract):
    assert changes.deal(0, STANDARD, line).contract(1).title == contract


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("3-9 5", dict.fromkeys("346789", 5)),
        ("3 to 4 score 5 points", {"3": 5, "4": 5}),
        ("Jokers = 50; deuces: 20", {"joker": 50, "2": 20}),
        ("J, Q, K 15", dict.fromkeys("JQK", 15)),
        ("face cards 15", dict.fromkeys("JQK", 15)),
        ("3-9 5 10-k 10 a 20", dict.fromkeys("346789", 5) | {"A": 20}),
        ("red aces 1", {"red-A": 1}),
        ("a-5 face value", {"A": 1}),
        ("2 20 jk 50", {"2": 20, "joker": 50}),
    ],
)
def test_values_as_people_write_them(line, changed):
    assert changes.values(STANDARD, line).values == STANDARD.values | changed


def test_the_boxed_pack_is_spoken_of_in_its_own_cards():
    boxed = load_rules("ten-phases-boxed")
    said = changes.values(boxed, "1-11 face value, twelves 20, skips 30, wilds 50, green 7 0")
    numbers = {str(number): number for number in range(1, 12)}
    assert said.values == numbers | {"12": 20, "skip": 30, "wild": 50, "green-7": 0}
    assert changes.wild_cards(boxed, "wilds and blue ones").wilds.extra == ("blue-1",)


def test_an_answer_that_the_store_could_not_hold_is_refused():
    assert "from 1 to 100" in contradiction(changes.doubling(STANDARD, "last x0"))


@pytest.mark.parametrize(
    ("topic", "line", "summary"),
    [
        ("Cards", "7 8 9 10 11 12 13", "7 8 9 10 11 12 13"),
        ("Wild", "jokers and red 2s", "jokers and red twos, taken from runs"),
        ("Wild", "from 3", "jokers, and by deal 3 4 5 6 7 8 9, taken from runs"),
        ("Buys", "three buys", "at most 3 buys each"),
        ("Buys", "none", "no buys"),
        ("Buys", "7 a game", "7 buys each in the game"),
        ("Bonuses", "-25 for a perfect cut", "perfect-cut -25"),
        ("Bonuses", "25 off for going out in one go", "going-out-in-one-go -25"),
        ("Bonuses", "box +20 for every hand won", "box +20 each deal won"),
        ("Bonuses", "misdeal plus 10", "misdeal +10"),
        ("Bonuses", "down and out x2 others", "down-and-out the others' hands ×2"),
        ("Doubling", "the last deal counts double", "deal 7 ×2"),
        ("Doubling", "6 and 7 x3", "deals 6-7 ×3"),
        ("Pack", "three decks, 6 jokers", "3 decks and 6 jokers"),
    ],
)
def test_other_answers_as_people_write_them(topic, line, summary):
    (topic,) = (each for each in topics.TOPICS if each.name == topic)
    assert topic.summary(topic.points[0].change(STANDARD, line)) == summary


@pytest.mark.parametrize("line", ["out with 3 off -10", "out with 7 less +10", "plus 4 card +20"])
def test_a_bonus_with_two_numbers_is_not_guessed_at(line):
    (topic,) = (each for each in topics.TOPICS if each.name == "Bonuses")
    with pytest.raises(InputError):
        topic.points[0].change(STANDARD, line)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        *((lambda r, line: changes.deal(0, r, line), x) for x in ("2", "2 stes", "9 sets", ",")),
        *((changes.values, x) for x in ("a 5 2 20", "50", "kings", "9-3 5", "a -5", "k face")),
        *((changes.bonus, x) for x in ("cut 25", "lay off 25", "cut", "-25", "no cut")),
        (changes.cards_dealt, "10 11"),
        (changes.cards_dealt, "cards"),
        (changes.buys, "buys"),
        (changes.doubling, "8"),
        (changes.wild_cards, "from"),
        (changes.pack, "4 jokers 2 decks"),
    ],
)
def test_an_answer_with_two_meanings_or_none_is_refused(change, line):
    with pytest.raises(InputError):
        change(STANDARD, line)


def test_rules_from_a_file_are_kept_listed_and_printed(table, house, tmp_path):
    table.ok(["house", "Gran's", "--from", house("buys = 5")])
    (tmp_path / "ours.toml").unlink()
    assert [keys["name"] for keys in table.json("rules --list")["house_rules"]] == ["Gran's"]
    assert tomllib.loads(table.ok(["rules", "gran's", "--toml"]))["buys"] == 5


def test_the_default_and_the_variable_that_outranks_it(table, monkeypatch):
    assert table.json("house shanghai --default")["default"] == "shanghai"
    assert table.game("new Ana Ben Cy")["rules"] == "shanghai"
    monkeypatch.setenv("SCOREKEEPER_RULES", "king")
    assert table.game("new Ana Ben Cy")["rules"] == "king"


def test_new_warns_when_the_last_game_had_other_rules(table):
    table.ok("new Ana Ben Cy --rules shanghai")
    assert "`scorekeeper house shanghai --default`" in table.warnings("new Ana Ben Cy")


def test_forgotten_rules_live_on_in_their_games(table):
    table.ok("house ours --from king --default")
    table.ok("new Ana Ben Cy")
    assert table.json("house ours --forget")["default"] is None
    assert table.json("rules --list")["house_rules"] == []
    assert table.game("new Dee Eli Fay --rules ours")["rules"] == "ours"
    table.refused("house ours --forget", "unknown-rules")


def test_a_preset_keeps_its_name(table):
    table.refused("house Shanghai --from king", "name-taken")


def test_a_backup_carries_house_rules_and_the_default(trio, other):
    trio.ok("house ours --from king --default")
    trio.ok("export --all backup.json")
    other.ok("import backup.json")
    assert keys_of(other) == keys_of(trio)
    assert other.game("new Dee Eli Fay")["rules"] == "ours"


def test_house_rules_survive_a_lost_store(trio):
    trio.ok("house ours --from king")
    trio.store.write_text("{")
    trio.ok("recover")
    assert keys_of(trio)["preset"] == "king"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = “Ours”", "curly"),
        ('title = "Ours', "quote"),
        ("{ cards = 9, sets = 2 },", "deals"),
    ],
)
def test_a_slip_in_a_file_shows_its_line_and_cause(table, house, text, cause):
    message = table.refused(["rules", house(text)], "bad-rules")
    assert text in message
    assert cause in message.lower()


def test_what_marks_the_last_deal_stays_with_the_last():
    doubled = changes.doubling(STANDARD, "last")
    longer, shorter = changes.deal(7, doubled, "33 44"), changes.deal(3, doubled, "end")
    assert [deal.times for deal in longer.deals] == [1] * 8 + [2]
    assert [deal.times for deal in shorter.deals] == [1, 1, 2]


def test_back_returns_to_the_question_before(table):
    start = ("", "y", "back", "standard", "2 and 5")
    assert interview(table, *start, "12", "back", "11", "3", "", "", "").code == 0
    assert (keys_of(table)["deals"][0]["cards"], keys_of(table)["buys"]) == (11, 3)


def test_house_alone_offers_to_change_the_rules_in_play(table):
    table.ok("house roses --from shanghai")
    table.ok("new Ana Ben Cy --rules roses")
    assert interview(table, "", "2", "13", "", "", "n", command="house").code == 0
    assert keys_of(table, "roses")["deals"][0]["cards"] == 13


@pytest.mark.parametrize("slip", ["--from kalooki", "--forget"])
def test_rules_that_were_replaced_or_forgotten_can_be_had_back(table, slip):
    original = table.json("house ours --from shanghai")["rules"]
    advice = table.ok(f"house ours {slip}").split("as they were: `scorekeeper ")[1].split("`")[0]
    assert table.json(advice)["rules"] == original


@pytest.mark.parametrize(
    ("answers", "preset", "target"),
    [
        (["highest", "y", "y", "100", "y", "y"], "gin", 100),
        (["highest", "y", "n", "500"], "colour-eights", 500),
        (["last", "over 150"], "kaluki-150", 151),
        (["lowest", "n", "100"], "hearts", 100),
        (["lowest", "n", "250"], "points", 250),
        (["high", "n", "5,000"], "canasta", 5000),
    ],
)
def test_the_questions_also_find_a_game_with_no_contracts(table, answers, preset, target):
    assert interview(table, "", "none", *answers, "", "", "").code == 0
    assert (keys_of(table)["preset"], keys_of(table)["target"]) == (preset, target)


def test_a_plain_game_is_asked_only_what_applies(table):
    answers = ["highest", "500", "any", "winner", "80", "100 half", "play on"]
    answers += ["game +100 at the end", "box +20 for each deal won", "", "average"]
    assert interview(table, "points", "all", *answers, "", "n").code == 0
    keys = keys_of(table)
    named = ("winner", "target", "hands_to", "max_hand", "resets", "ties", "late_start")
    assert [keys[key] for key in named] == [
        *("highest", 500, "winner", 80, {"100": 50}, "play-on", "average")
    ]
    assert keys["bonuses"] == {
        "game": {"points": 100, "at_end": "leader"},
        "box": {"points": 20, "at_end": "each-deal-scored"},
    }


def test_what_cannot_go_with_the_winner_gives_way():
    assert changes.winner(load_rules("gin"), "lowest").hands_to == "self"
    rules = changes.winner(load_rules("hearts"), "knocked out over 150")
    assert (rules.winner, rules.target, rules.ties) == ("last-left", 151, "shared")


def test_the_newer_topics_come_after_the_first_nine(table):
    assert interview(table, "standard", "11 2", "50", "y", "12", "", "", "n").code == 0
    keys = keys_of(table)
    assert (keys["late_start"], keys["wilds"]["outnumber_naturals"]) == (50, False)
    assert (keys["deals"][0]["cards"], keys["source"]) == (12, "")
    assert "Adapted from Standard Contract Rummy." in table.ok("rules ours")
    assert list(topics.numbered(load_rules("gin"))) == [2, 3, 4, 6, 8, 9, 10, 11]


@pytest.mark.parametrize(("answer", "legal"), [("y", 1), ("equal", 2), ("n", 3)])
def test_natural_cards_may_have_to_outnumber_wild_ones(answer, legal):
    rules = changes.natural_cards(changes.natural_cards(STANDARD, "y"), answer)
    for each in (rules, changes.wilds_in_a_meld(rules, "3")):
        verdicts = [bool(meld("7" * (4 - wilds) + "w" * wilds, each)) for wilds in (1, 2, 3)]
        assert verdicts == [wilds <= legal for wilds in (1, 2, 3)]
    assert changes.natural_cards(rules, "n") == STANDARD


@pytest.mark.parametrize(
    ("line", "at_end", "empty_hand"),
    [
        ("box +25", "each-deal-scored", False),
        ("box x2", None, False),
        ("gin +25", None, True),
        ("gin x2", None, False),
        ("gin +25 at the end", "leader", False),
    ],
)
def test_a_retyped_bonus_sheds_what_no_longer_fits(line, at_end, empty_hand):
    rules = changes.bonus(load_rules("gin"), line)
    bonus = rules.bonuses[line[:3]]
    assert (bonus.at_end, bonus.empty_hand, contradiction(rules)) == (at_end, empty_hand, None)


def test_a_script_that_picks_all_is_asked_what_it_always_was(table):
    assert interview(table, "contract", "all", *[""] * 23, "", "", "n").code == 0
    assert table.json("rules --list")["default"] is None
