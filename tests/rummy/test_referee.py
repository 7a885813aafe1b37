import random
from contextlib import suppress

import pytest

import scorekeeper
from scorekeeper import InputError, check, count, layoff, load_rules, meld, solve, swap
from scorekeeper.language import codes, speaking
from scorekeeper.rummy import vocabulary
from scorekeeper.rummy.cards import spell


def cards(verdict):
    assert verdict, verdict.reasons
    return " / ".join(spell(found.cards) for found in verdict.melds)


def why(verdict):
    assert not verdict
    return " ".join(verdict.reasons)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("4H 5H 6H JK", "4H 5H 6H JK=7H"),
        ("JK 4H 5H 6H", "JK=3H 4H 5H 6H"),
        ("4H 5H 7H 8H JK", "4H 5H JK=6H 7H 8H"),
        ("6H 5H 4H JK", "JK=3H 4H 5H 6H"),
        ("JK 6H 4H 5H", "JK=3H 4H 5H 6H"),
        ("QH KH AH JK", "JK=JH QH KH AH"),
        ("JK AH 2H", "AH 2H JK=3H"),
        ("4H 5H JK=3", "JK=3H 4H 5H"),
        ("9H 9C JK", "9H 9C JK=9D"),
        ("99w", "9 9 JK=9"),
    ],
)
def test_a_joker_keeps_its_typed_place_or_goes_where_it_fits(typed, shown):
    assert cards(meld(typed)) == shown


def test_a_wild_two_out_of_order_stands_for_itself():
    assert cards(meld("4S 2S 3S 5S", load_rules("progressive-15"))) == "2S=2S 3S 4S 5S"


def test_other_readings_are_shown_with_how_to_declare_one():
    verdict = meld("5H JK JK")
    assert cards(verdict) == "5H JK=5C JK=5D"
    assert verdict.notes == (
        "Or the run 5♥ JK=6♥ JK=7♥.",
        "Or the run JK=3♥ JK=4♥ 5♥.",
        "Or the run JK=4♥ 5♥ JK=6♥.",
        "To declare one, type it as 5H JK=6H JK=7H.",
    )
    assert cards(meld("5H JK JK", deal=3)) == "5H JK=6H JK=7H"


@pytest.mark.parametrize(
    ("preset", "typed", "reasons"),
    [
        ("contract", "5D 5D 5H", ["not a set. 5♦ appears twice", "With 5♣ or 5♠ in place of 5♦"]),
        ("contract", "3S 4H 5S", ["4♥ is not in spades", "With 4♠ in place of 4♥"]),
        ("contract", "4H 5H 7H", ["6♥ is missing.", "Adding 6♥ would"]),
        ("contract", "4H 8H JK", ["5♥, 6♥ and 7♥ are missing. There is only 1 wild card"]),
        ("contract", "3S 4S", ["at least 3 cards", "Adding 2♠ or 5♠"]),
        ("contract", "4H 4H 5S 7H", ["5♠ is not in hearts", "4♥ appears twice", "6♥ is missing"]),
        ("contract", "9H 9S 9D 8D", ["8♦ is not of the same rank as the nines", "Leaving out 8♦"]),
        ("contract", "KS AS 2S", ["round the corner"]),
        ("contract", "JK JK JK", ["at least one natural card"]),
        ("contract", "9H 9S 9D 9C JK", ["at most 4 cards"]),
        ("standard", "9H 9S", ["Adding any nine"]),
        ("shanghai", "a234h", ["An ace is only high"]),
        ("shanghai", "9C JK JK", ["2 wild cards. The limit is 1"]),
        ("shanghai-10", "5H JK 7H JK", ["With 4 cards, the limit is 1"]),
        ("continental", "AS AH AD", ["may not outnumber"]),
        ("carioca-chile", "4H JK JK 7H", ["next to each other"]),
    ],
)
def test_a_no_names_each_card_and_rule(preset, typed, reasons):
    said = why(meld(typed, load_rules(preset)))
    assert [reason for reason in reasons if reason not in said] == []


@pytest.mark.parametrize(
    ("preset", "deal", "typed", "reasons"),
    [
        ("contract", 2, "777 / 888", ["contract needs 1 set and 1 run; this is 2 sets"]),
        ("contract", 3, "345h / 9tjh", ["Two runs are in hearts"]),
        ("contract", 1, "5d 5d 5h / 3456s", ["5♦ appears twice", "this is 1 set and 1 run"]),
        ("contract", 2, "5d 5d 5h / 3 4 6s", ["5♦ appears twice", "5♠ is missing"]),
        ("contract", 2, "777 / 3 4 6s", ["Adding 5♠ would mend it"]),
        ("contract", 7, "234c / 678d / jqks", ["at least 12 cards, and this is 9"]),
        ("contract", 2, "7h 7d 7s 345c kd", ["leaves over K♦"]),
        ("contract", 2, "7h 7d 345c", ["1 card short"]),
        ("contract", 1, "5d 5d 5h 8c 8d 8h", ["5♦ appears twice", "make it up is 5♣"]),
        ("contract", 3, "345h 9tjh", ["Two runs are in hearts"]),
        ("contract", 2, "7h 7d 7s 8s 8c w", ["this is 2 sets"]),
        ("carioca", 2, "5 5 5 and 7 7 7", ["needs 1 set and 1 run; this is 2 sets"]),
        ("contract", 2, "777 346", ["5 is missing"]),
        ("standard", 3, "3456h / 789th", ["touch"]),
        ("standard", 1, "7777 / 888", ["exactly 3 cards, not 4", "Leaving out 7"]),
        ("shanghai", 1, "888 / 888", ["sets are of eights"]),
        ("shanghai-10", 5, "888 / 34567h", ["needs 1 run of 7, and this has 5"]),
        ("carioca", 1, "8ww / 999", ["when it is first laid"]),
        ("carioca-chile", 3, "3456h / 3456h", ["the same run"]),
        ("carioca-chile", 4, "33w / 44w / 55w", ["3 wild cards, and may have 2 in all"]),
        ("carioca-chile", 9, "w=a 23456789tjqh w=k", ["next to each other"]),
        ("zioncheck", 3, "a234c / 5678c", ["unless the lower has 4 cards and the higher 5", "9♣"]),
    ],
)
def test_a_refused_lay_down_gives_every_reason(preset, deal, typed, reasons):
    said = why(check(typed, load_rules(preset), deal))
    assert [reason for reason in reasons if reason not in said] == []


@pytest.mark.parametrize(
    ("ask", "question", "said"),
    [
        (
            check,
            ["7777 / 888", "standard"],
            "The contract needs 1 set of 3: exactly 3 cards, not 4. Lay the rest off later. "
            "Leaving out 7 would mend it.",
        ),
        (
            check,
            ["kkk / 345678s", "shanghai-10", 5],
            "The contract needs 1 run of 7, and this has 6 cards. Adding 2♠ or 9♠ would mend it.",
        ),
        (
            swap,
            ["5s", "4h w 6h"],
            "5♠ frees no wild card in the run 4♥ JK=5♥ 6♥. Only 5♥ does.",
        ),
        (solve, ["9h ts 2h ac kh", "ten-phases", 4], "It is 4 cards short of 1 run of 7."),
        (
            meld,
            ["3 4 5 7", "ten-phases-boxed", 2],
            "3 4 5 7 is not a run. 6 is missing.",
        ),
    ],
)
def test_a_no_says_nothing_that_does_not_apply(ask, question, said):
    assert why(ask(*question)) == said


def test_a_set_without_suits_is_judged_on_its_ranks_with_a_condition():
    assert check("777 / 3456h", deal=2).notes == ("The sevens must all be of different suits.",)
    assert check("777 / 3456h", load_rules("standard"), 2).notes == ()


@pytest.mark.parametrize(
    ("typed", "deal", "shown"),
    [
        ("3h 7c 4h 7d 5h 7s", 2, "7C 7D 7S / 3H 4H 5H"),
        ("777 3456h", 2, "7 7 7 / 3H 4H 5H 6H"),
        ("777kkk", 1, "7 7 7 / K K K"),
        ("777 4h 5h jk=3h", 2, "7 7 7 / JK=3H 4H 5H"),
    ],
)
def test_without_slashes_check_finds_a_grouping(typed, deal, shown):
    assert cards(check(typed, deal=deal)) == shown


@pytest.mark.parametrize(
    ("added", "on", "shown"),
    [
        ("JK 9S", "JS QS KS AS", "9S JK=10S JS QS KS AS"),
        ("3S 4S", "5S 6S 7S 8S", "3S 4S 5S 6S 7S 8S"),
        ("9S 4S 10S", "5678s", "4S 5S 6S 7S 8S 9S 10S"),
        ("AS", "a23456789tjqks", "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS"),
        ("9C", "9H 9S JK", "9H 9S JK=9D 9C"),
    ],
)
def test_lay_offs_go_on_in_any_order_and_at_both_ends(added, on, shown):
    assert cards(layoff(added, on)) == shown


def test_a_refused_lay_off_says_what_would_fit():
    assert "It would take 4♠ or 9♠." in why(layoff("3S", "5678s"))
    assert "Adding 4♠" in why(layoff("3S 9S", "5678s"))
    assert "cannot be on the table" in why(layoff("3S", "568s"))


def test_an_undeclared_joker_on_the_table_is_a_stated_condition():
    for verdict in (layoff("6H", "4H 5H JK"), swap("3H", "4H 5H JK")):
        assert verdict
        assert "only if the meld was laid as the run JK=3♥ 4♥ 5♥" in " ".join(verdict.notes)


def test_only_wild_cards_go_on_a_continental_set_of_wild_cards():
    rules = load_rules("continental")
    assert "only wild cards" in why(layoff("9C 9D 9S", "JK JK JK", rules))
    assert layoff("AH", "JK JK JK", rules)
    assert layoff("9C", "JK JK 2H", load_rules("progressive-15"))


def test_a_swap_follows_the_rules_in_use():
    assert "in a set stays there" in why(swap("9D", "9H 9S JK"))
    assert "no wild card to free" in why(swap("5H", "456h"))
    assert "Only 5♥ does" in why(swap("5S", "4H JK 6H"))
    assert "not a joker" in why(swap("JK", "4H JK 6H"))
    assert "same turn" in swap("5H", "4H JK 6H").notes[1]
    assert "your hand" in swap("5H", "4w67h", load_rules("zioncheck")).notes[1]
    carioca = load_rules("carioca")
    assert cards(swap("5H", "4w67h", carioca)) == "4H 5H 6H 7H JK=8H"
    assert "nowhere to go" in why(swap("5H", "AH 2H 3H 4H JK 6789tjqkh AH", carioca))
    assert cards(swap("5S", "4S AH 6S 7S", load_rules("continental"))) == "4S 5S 6S 7S"


def test_a_swap_states_the_conditions_that_it_cannot_see(table, tmp_path):
    assert "another player's" in table.ok("swap 5h --on 4w6h")
    (tmp_path / "ours.toml").write_text('extends = "contract"\n[notes]\nswapping = "Knock first."')
    assert "Knock first." in table.ok("swap 5h --on 4w6h --rules ours.toml")


def test_each_run_gets_a_joker():
    assert cards(solve("4H 5H JK 7H 4S 5S JK 7S", deal=3)) == "4H 5H JK=6H 7H / 4S 5S JK=6S 7S"


def test_two_identical_runs_are_found():
    found = solve("4H 4H 5H 5H 6H 6H 7H 7H", load_rules("standard"), 3)
    assert cards(found) == "4H 5H 6H 7H / 4H 5H 6H 7H"


def test_a_set_late_in_a_long_hand_is_found():
    found = solve("2c 2d 2h 3c 3d 4c 4d 5c 5d 6c 6d 7c 7d 8c 8d 9c kc kd kh")
    assert cards(found) == "2C 2D 2H / KC KD KH"


@pytest.mark.parametrize("typed", ["KH KD KS KS", "KS KH KS KD", "KS KS KD KH"])
def test_a_repeated_suit_has_one_verdict_in_every_order(typed):
    assert not meld(typed)
    assert meld(typed, load_rules("standard"))


def test_suits_are_only_needed_where_they_could_change_the_answer():
    assert spell(solve("7h 7d 7s 345c k", deal=2).left) == "K"
    assert solve("777 3456h", "standard", 2)
    assert "could change the best lay-down" in solve("7h 7d 7s 345c 6", deal=2).notes[0]
    with pytest.raises(InputError, match="Suits matter"):
        solve("777 345c", deal=2)


def test_a_joker_is_melded_in_place_of_a_cheaper_card():
    found = solve("777 kkk w", load_rules("carioca"))
    assert (spell(found.left), found.points) == ("7", 7)


def test_a_hand_that_is_short_is_told_what_would_do(table):
    answer = table.json("solve 4h 6h 9c 9d 9s kd --deal 2", code=1)
    assert (answer["short"], answer["needs"], answer["melds"]) == (1, ["5H"], [])
    assert (len(answer["left"]), answer["points"]) == (6, 47)
    assert "With 5♥ it could lay down" in table.run("solve 4h 6h 9c 9d 9s kd --deal 2").out


def test_a_whole_hand_names_the_cards_that_do_not_fit():
    assert solve("2345c 6789d tjqks kh", deal=7).points == 10
    found = solve("2345c 6789d tjqs kh 2h", deal=7)
    assert found.short == 0
    assert "K♥ 2♥ would be left over" in why(found)
    assert "At least 12 cards must be melded" in why(solve("2345c 6789d tjqs kh", deal=7))
    assert "at least 13 cards" in why(solve("2345c 6789d tjqks", load_rules("standard"), 7))


@pytest.mark.parametrize(
    ("preset", "deal", "typed", "points"),
    [
        ("progressive-15", 12, "a3456789tjqkh " * 3 + "w w w w", 0),
        ("progressive-15", 13, "kh kd ks kc " * 10, 0),
        ("may-i", 7, "a23456789tjqkh " * 2 + "w " * 14, 0),
        ("contract", 4, "w " * 37 + "2h 3h 4h", 28 * 15),
    ],
)
def test_the_largest_hands_are_solved(preset, deal, typed, points):
    found = solve(typed, load_rules(preset), deal)
    assert (found.valid, found.points) == (True, points)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("meld 4h 5x 6h", "unknown-card"),
        ("check 777 / 34z", "unknown-card"),
        ("layoff 3s --on zz", "unknown-card"),
        ("layoff 3s", "usage"),
        ("meld 345", "suit-needed"),
        ("check 777 / 345 --deal 2", "suit-needed"),
        ("check 777 345 --deal 2", "suit-needed"),
        ("check a234 56789 --deal 3 --rules zioncheck", "suit-needed"),
        ("layoff 6 --on 345h", "suit-needed"),
        ("swap 5 --on 4w6h", "suit-needed"),
        ("solve 777 kkk", "suit-needed"),
        ("meld a a a --rules continental", "suit-needed"),
        ("swap 5h 6h --on 4w6h", "usage"),
        ("meld 4h 5h=6h 7h", "not-wild"),
        ("solve 4h jk=5h", "declared-wild"),
        ("solve " + "kh " * 41, "too-many-cards"),
        ("solve kh --deal 8", "unknown-deal"),
    ],
)
def test_what_cannot_be_judged_is_never_a_no(table, line, code):
    table.refused(line, code)
    assert not table.store.parent.exists()


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize(
    ("preset", "keys"),
    [
        ("continental", "4♥ 5♥ 6♥ 456♥ 7♥ 7♠ 777 a♥ a k w w=7♥ w=5 2♥=2♥"),
        ("ten-phases-boxed", "4r 5r 6r 456r r7 7b 777 1 12 s w w=7r w=5 112"),
    ],
)
def test_any_question_gets_a_verdict_or_a_refusal(code, preset, keys):
    rng, rules, verdicts = random.Random(25), load_rules(preset), set()
    with speaking(code):
        own = vocabulary.index(vocabulary.CARDS, vocabulary.NUMBERS, vocabulary.TALK)
        english = "/ = 0 25 ² of and pair pure two fives red hearts skip joker"
        words = [*own, *english.split()]

        def typed():
            pools = rng.choices([keys.split(), words], [6, 1], k=rng.randint(1, 4))
            return "".join(rng.choice(pool) + rng.choice([*"      ,-/", ""]) for pool in pools)

        for ask in (meld, check, solve, layoff, swap) * 40:
            on = [[typed(), typed()]] if ask in (layoff, swap) else []
            with suppress(InputError):
                verdict = ask(typed(), *on, rules, rng.randint(1, len(rules.deals)))
                assert verdict.valid == bool(verdict.melds) != bool(verdict.reasons)
                verdicts.add(verdict.valid)
    assert verdicts == {True, False}


def test_the_referee_follows_the_current_game(trio):
    assert trio.run("check 777 / 345h").code == 1
    trio.deals((0, 20, 30))
    assert trio.ok("check 777 / 345h").startswith("Yes. Contract Rummy, deal 2")
    assert "3♠ 4♠ 5♠ 6♠" in trio.ok("layoff 6s --on 3s 4s 5s")
    assert "3♠ 4♠ 5♠ 6♠" in trio.ok("layoff --on 345s 6s") == trio.ok("layoff 6s on 345s")


def test_the_public_api():
    assert (count("K Q 5"), count("w", "shanghai")) == (25, 50)
    assert "solve" in dir(scorekeeper)
    assert all(getattr(scorekeeper, name) for name in scorekeeper.__all__)
    assert not hasattr(scorekeeper, "Terms")
    with pytest.raises(InputError):
        count("zz")


@pytest.mark.parametrize(
    ("line", "melds"),
    [
        ("layoff 4s --on 5678s --on 999", ["4S 5S 6S 7S 8S"]),
        ("layoff 4s --on 999 --on 5678s", ["4S 5S 6S 7S 8S"]),
        ("layoff 9s on 5 6 7 8s on 9c 9d 9h", ["5S 6S 7S 8S 9S", "9C 9D 9H 9S"]),
        ("layoff 4s --on '5678s / 999'", ["4S 5S 6S 7S 8S"]),
        ("swap 5h --on 4w6s --on 4w6h", ["4H 5H 6H"]),
        ("layoff ks --on 5678s --on 999", []),
    ],
)
def test_any_of_several_melds_will_do(table, line, melds):
    verdict = table.json(line, code=0 if melds else 1)
    assert [" ".join(found["cards"]) for found in verdict["melds"]] == melds
    assert sum("cannot go on" in reason for reason in verdict["reasons"]) == (0 if melds else 2)
