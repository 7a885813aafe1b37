import re
from pathlib import Path

import pytest
from msgspec import inspect
from msgspec.structs import replace

from scorekeeper import check, count, load_rules
from scorekeeper.rulebook.loader import load_rulebook, preset_names
from scorekeeper.rulebook.schema import file_keys
from scorekeeper.rulebook.template import KEYS

OURS = """extends = "shanghai"
title = "Chez José"
deals = [{ cards = 9, sets = 2 }, { cards = 11, sets = [4], runs = 1, buys = 5 }]

[values]
red-A = 1

[bonuses]
"on the dot" = { points = -10 }
"""


def write(text, name="ours.toml", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def test_a_file_changes_only_what_it_names(table):
    rules = load_rules(write(OURS))
    assert (count("ah ad as w", rules), rules.runs.ace, rules.title) == (72, "high", "Chez José")
    assert check("7777 / 3456h", rules, 2)
    table.ok("new Ana Ben Cy --rules ours.toml")
    assert "colour" in table.refused("score ben a k", "suit-needed")
    assert table.totals("score ben ah k")["Ben"] == 11
    assert table.totals("adjust ben on the dot")["Ben"] == 1
    assert re.search("red aces +1\n", table.ok("rules"))


def test_a_game_keeps_its_own_copy(table):
    table.ok(["new", "Ana", "Ben", "--rules", write(OURS)])
    Path("ours.toml").unlink()
    table.deals((0, 20), (0, 20))
    assert table.game()["status"] == "finished"
    assert table.game("new --again")["deal"]["cards"] == 9
    assert table.json("count ah")["points"] == 1


def test_a_hand_that_new_rules_cannot_recount_is_kept_with_a_warning(trio):
    trio.ok("score ben=a k cy=w")
    assert "was not recounted" in trio.warnings(["edit", "--rules", write(OURS)])
    assert trio.totals() == {"Ana": 0, "Ben": 25, "Cy": 50}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad(encoding):
    saved = write(OURS.replace("\n", "\r\n"), encoding=encoding)
    assert load_rules(saved) == load_rules(write(OURS))
    assert load_rules(write(OURS.replace("\n", "\r\n"), encoding=encoding)).title == "Chez José"


def test_a_file_extends_another_beside_it_and_can_drop_its_keys():
    Path("club").mkdir()
    write(OURS, "club/base.toml")
    text = 'extends = "base.toml"\n[values]\nred-A = false\n[bonuses]\n"on the dot" = false'
    rules = load_rules(write(text, "club/friday.toml"))
    assert (count("a", rules), rules.bonuses, len(rules.deals)) == (20, {}, 2)
    assert (rules.name, rules.preset, rules.title) == ("friday", "shanghai", "friday (house rules)")


def test_a_file_named_after_a_preset_does_not_pass_for_it():
    assert load_rules(write(OURS, "king.toml")).name == "king.toml"


def test_a_longer_shortest_run_changes_every_deal():
    rules = load_rules(write('extends = "contract"\n[runs]\nshortest = 4'))
    assert [contract.runs for contract in rules.contracts()][1:3] == [(4,), (4, 4)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("max_playrs = 6", ['"max_playrs"', 'Did you mean "max_players"?']),
        ("[runs]\nshortst = 3", ['"runs.shortst"', 'Did you mean "shortest"?']),
        ("[rnus]\nshortest = 3", ['Did you mean "runs"?']),
        ("ace = 'high'", ["belongs under [runs]"]),
        ("[runs]\nbuys = 2", ["top of the file"]),
        ("[values]\nbuys = 2", ["under [values]", "top of the file"]),
        ("name = 'x'", ['"name" is not a key', "title"]),
        ("[runs]\nace = 'wrap'", ["runs.ace", 'Did you mean "wraps"?']),
        ("[runs]\nshortest = '4'", ["runs.shortest", "a whole number from 2 to 14"]),
        ("[runs]\nshortest = 4.0", ["runs.shortest", "4.0 is not"]),
        ("[runs]\nmax_wilds = { four = 1 }", ["runs.max_wilds", '"four"']),
        ("[sets]\nsame_rank = 'no'", ["sets.same_rank", "true or false"]),
        ("buys = true", ["buys: true is not", '"any"']),
        ("runs = 3", ["runs: 3 is not a table"]),
        ('title = "a\\u001bb"', ["title", "plain text"]),
        ("[values]\nace = 1", ['"ace" is not a card', 'Did you mean "A"?']),
        ("[values]\nred_ace = 1", ['Did you mean "red-A"?']),
        ("[values]\n11 = 1", ['"11" is not a card']),
        ("[values]\nA = -1", ["values.A", "0 to 9999"]),
        ("[values]\nA = false", ["A must have a value"]),
        ("[wilds]\nextra = ['twos']", ["wilds.extra", 'Did you mean "2"?']),
        ("[bonuses]\nquick = -5", ["bonuses.quick", "points"]),
        ("[bonuses]\nquick = { about = 'x' }", ["bonuses", "points is missing"]),
        ("[bonuses]\nquick = false", ["bonuses.quick", "no such one"]),
        ("[bonuses]\n10 = { points = 5 }", ["taken for points"]),
        ("[notes]\nbuyng = 'x'", ['Did you mean "buying"?']),
        ("min_players = 6", ["min_players", "max_players"]),
        ("deals = []", ["deals", "1 to 200"]),
        ("deals = [" + "{ cards = 9, sets = 1 }," * 201 + "]", ["a list of 201"]),
        ("deals = [{ cards = 9, set = 2 }]", ['"deals[1].set"', 'Did you mean "sets"?']),
        ("deals = [{ cards = 9, sets = 1 }, { sets = 2 }]", ["deals[2]: cards is missing"]),
        ("deals = [{ cards = 9 }]", ["deals[1]", "1 to 6 melds"]),
        ("deals = [{ cards = 20, runs = [14] }]", ["deals[1]", "the longest is 13"]),
        ("deals = [{ cards = 6, runs = 3, buys = 0 }]", ["takes 12 cards", "cards = 11"]),
        ("deals = [{ cards = 9, sets = 2, ending = 'whole-hand-with-discard' }]", ["cards = 6"]),
        ("deals = [{ cards = 20, runs = 1, ending = 'whole-hand' }]", ["can hold 13 cards"]),
        (
            "deals = [{ cards = 9, runs = 1, ending = 'whole-hand', longer_melds = false }]",
            ["no effect"],
        ),
        ("deals = [{ cards = 20, runs = 5 }]\n[runs]\nsame_suit = 'never'", ["different suits"]),
        ("deals = [{ cards = 9, sets = [5] }]\n[sets]\nrepeat_suits = false", ["repeat_suits"]),
        ("deals = [{ cards = 13, runs = [13] }]\n[wilds]\nextra = ['2', '3']", ["cannot be laid"]),
        ("title = ", ["not valid TOML", "line 2"]),
        ("#" * 65536, ["64 kB"]),
        ("x = " + "[" * 5000, ["not valid TOML"]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_file_and_key(table, text, said):
    name = write(f'extends = "shanghai"\n{text}\n')
    message = table.refused(f"new Ana Ben --rules {name}", "bad-rules")
    assert [part for part in [name, *said] if part not in message] == [], message


def test_what_a_file_extends_must_exist_and_end(table):
    assert 'Did you mean "shanghai"?' in table.refused(["rules", write('extends = "shangai"')])
    assert "extends" in table.refused(["rules", write("buys = 2")], "bad-rules")
    write('extends = "a.toml"', "b.toml")
    assert "a.toml → b.toml → a.toml" in table.refused(
        ["rules", write('extends = "b.toml"', "a.toml")]
    )


@pytest.mark.parametrize("source", [*preset_names(), "ours.toml"])
def test_the_printed_file_gives_the_same_rules_with_or_without_its_comments(
    table, monkeypatch, source
):
    monkeypatch.setenv("COLUMNS", "40")
    write(OURS)
    original, text = load_rules(source), table.ok(["rules", source, "--toml"])
    for version in (text, re.sub("(?m)^# ", "", text)):
        copy = load_rules(write(version, "copy.toml"))
        assert replace(copy, name=original.name, title=original.title) == original


def test_the_printed_file_has_every_key():
    expected = set()
    for key, kind in file_keys().items():
        closed = isinstance(kind, inspect.StructType) and key != "notes"
        expected |= {f"{key}.{field.name}" for field in kind.fields} if closed else {key}
    assert {"extends", *KEYS} == expected


@pytest.mark.parametrize(
    ("extends", "keys", "named"),
    [
        ("standard", 'winner = "first-to-finish"', "winner: "),
        ("standard", "count_hands = false", "count_hands: false needs a ladder"),
        ("frustration", 'winner = "lowest"', "count_hands: "),
        ("frustration", "deals = [{ cards = 9, sets = 1, times = 2 }]", "deals[1].times"),
        ("frustration", "bonuses.cut = { points = -5 }", "bonuses.cut"),
        ("three-thirteen", 'advance = "when-made"', "deals[2].wilds"),
        ("contract", "buys_per_game = 7", "buys_per_game: no deal allows"),
        ("standard", "bonuses.x = { points = 5, times = 2 }", "bonuses.x: times"),
        ("standard", 'bonuses.x = { points = 5, to = "others" }', "bonuses.x: to"),
        ("standard", "bonuses.x = { going_out = true }", "bonuses.x: points is missing"),
        ("standard", "deals = [{ cards = 9 }]", "extra_melds"),
        ("standard", "deals = [{ cards = 9, sets = 1, times = 0 }]", "deals[1].times"),
        ("standard", "deals = [{ cards = 9, sets = 1, pure = 2 }]", "pure is 2"),
        ("standard", "deals = [{ cards = 9, sets = [5], pure = 1 }]", "pure is 1"),
        ("standard", 'deals = [{ cards = 9, sets = 1, wilds = ["three"] }]', '"3"?'),
        ("contract", "deals = [{ cards = 9, sets = 1, or = [{ runs = 4 }] }]", "deals[1].or[1]"),
        ("contract", "deals = [{ cards = 9, sets = 1, or = [{}] }]", "deals[1].or[1]"),
        ("contract", "deals = [{ cards = 9, flushes = [11] }]", "takes 11 cards"),
        (
            "three-thirteen",
            'deals = [{ cards = 2, ending = "whole-hand-with-discard" }]',
            "deals[1]",
        ),
        ("standard", 'wilds.swap_from = ["set"]', '"sets"?'),
        ("standard", "wilds.set_swap_cards = 3", "1 to 2"),
    ],
)
def test_keys_that_contradict_each_other(table, house, extends, keys, named):
    assert named in table.refused(f"rules {house(keys, extends)}", "bad-rules")


@pytest.mark.parametrize(
    ("extends", "keys", "line", "cause"),
    [
        ("gin", 'winner = "lowest"', 2, 'needs winner = "highest"'),
        ("yaniv", "target = false", 2, "needs a target"),
        ("hearts", 'winner = "last-left"', 2, "play on"),
        ("gin", 'advance = "when-made"', 2, "a ladder cannot"),
        ("frustration", "max_hand = 80", 2, "a ladder cannot"),
        ("frustration", "late_start = 'best'", 2, '"worst"'),
        ("points", 'kind = "rummy"', 2, "a game of rummy needs"),
        ("points", "target = 100000", 2, "1 to 99999"),
        ("points", "deals_per_game = 0", 2, '1 to 200 or "any"'),
        ("points", "resets = { 50 = 50 }", 2, "changes nothing"),
        ("points", "resets = { ten = 5 }", 2, "a whole number"),
        ("points", "resets = { 99999999 = 5 }", 2, "a whole number from"),
        ("points", "[resets]\n10 = 5\n20 = 'half'", 4, "a whole number"),
        ("yaniv", "late_start = 300", 2, "at once"),
        ("points", "[bonuses]\na = { points = 1 }\nb = { points = 1, at_end = 'x' }", 4, "leader"),
        ("points", "[bonuses.a]\npoints = 1\n[bonuses.b]\npoints = 'x'", 5, "a whole number"),
        ("points", "[bonuses.b]\ntimes = 2\nat_end = 'leader'", 2, "Give points"),
        ("points", "bonuses.'no cards' = { points = 1, empty_hand = true }", 2, "going_out"),
    ],
)
def test_a_fault_in_the_scoring_has_its_line_and_cause(table, house, extends, keys, line, cause):
    message = table.refused(["rules", house(keys, extends)], "bad-rules")
    assert (cause in message, f"That is line {line}:" in message) == (True, True), message


@pytest.mark.parametrize(
    "text",
    [
        'kind = "points"\ntarget = 30',
        'kind = "cards"\nvalues.A = 11',
        'extends = "shanghai"\nkind = "points"\nbuys = 0',
        'extends = "yaniv"\nresets = {}\nwinner = "lowest"\ntarget = false',
    ],
)
def test_the_printed_file_gives_back_house_rules_of_any_kind(table, text):
    original = load_rulebook(write(text))
    copy = load_rulebook(write(table.ok("rules ours.toml --toml"), "copy.toml"))
    assert (original.has(copy.rules), copy.notes) == (True, original.notes)


def test_a_game_with_no_melds_is_explained_whatever_its_deals_say(table):
    name = write('kind = "cards"\ndeals = [{ cards = 2, runs = [14] }]')
    assert "Each player is dealt 2 cards." in table.ok(["rules", name])
