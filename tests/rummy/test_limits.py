"""Limits on one meld, and on what may be laid off or freed: each verdict with its reason."""

from collections import Counter
from itertools import chain
from pathlib import Path

import pytest

from scorekeeper import check, layoff, load_rules
from scorekeeper.report.blank import rules_card
from scorekeeper.rummy.cards import spell
from scorekeeper.rummy.examples import sample_laydown
from tests.rummy.test_wider_rules import deal

LONGER, WRAPS = "laydown.longer_melds = true\n", 'runs.ace = "wraps"\n'
TWOS = 'wilds.extra = ["2"]\n'
OWN_TWOS, STAY = f"{TWOS}wilds.natural_as_itself = true\n", "sets.stay_pure = true\n"
APART = 'runs.same_suit = "two-apart"\n'
RULES = {
    "longest": deal("sets = [4, { length = 3, longest = 3 }]", LONGER),
    "crossed": deal("sets = [4, { length = 3, max_wilds = 0 }]", LONGER),
    "steps": deal("runs = [{ length = 4, max_wilds = { 4 = 1, 6 = 2 } }]", LONGER),
    "suits": deal("sets = [{ length = 3, repeat_suits = false }, 3]", LONGER),
    "own suits": deal("sets = [{ length = 3, repeat_suits = false }]", OWN_TWOS),
    "ace": deal('runs = [{ length = 4, ace = "low" }]', WRAPS),
    "no ace": deal('runs = [{ length = 4, ace = "low" }]', 'runs.ace = "high"'),
    "or": deal("sets = 2, or = [{ runs = [{ length = 5, max_wilds = 0 }] }]"),
    "ninth": deal("runs = [{ length = 4, longest = 4 }, 4]", 'runs.same_suit = "ninth-card"'),
    "extra": deal("sets = [{ length = 3, max_wilds = 0 }], extra_melds = true", LONGER),
    "apart": deal("runs = 2", APART),
    "apart round": deal("runs = 2", APART + WRAPS),
    "all or none": deal("sets = 1", "sets.all_wild = true\nsets.max_wilds = 0"),
    "all or one": deal("sets = 1", "sets.all_wild = true\nsets.max_wilds = 1"),
    "not all": deal("sets = [{ length = 3, max_wilds = 0 }]", "sets.all_wild = true"),
    "pure": deal("sets = 2, pure = 1", STAY),
    "only pure": deal("sets = 1, pure = 1, or = [{ runs = 2 }]", STAY),
    "long pure": deal("sets = [4], pure = 1, extra_melds = true", STAY),
    "open pure": deal("sets = 1, pure = 1"),
    "no pure": deal("sets = 1", STAY),
    "naturals": deal("runs = 1", f"{OWN_TWOS}wilds.lay_off = false"),
    "jokers": deal(
        "runs = 1", f'{TWOS}wilds.swap_extra = false\nwilds.swap_from = ["runs", "sets"]'
    ),
    "free": deal("extra_melds = true", "runs.shortest = 3"),
    "black threes": deal('extra_melds = true, run_suits = "any", wilds = ["black-3"]'),
    "touching": deal("runs = 2", LONGER),
    "few wilds": deal("runs = [{ length = 4, max_wilds = 1 }]", LONGER),
    "any suits": deal('runs = 1, run_suits = "any"', f"{OWN_TWOS}runs.max_wilds = 0"),
    "declared": deal('runs = 1, run_suits = "any"'),
    "colours": deal('runs = [7], or = [{ runs = [7], run_suits = "alternating" }]'),
}
# The rules, the line, the exit code, and something that the answer says.
CASES = """
longest | check 7777 / 8888 | 1 | 1 set of 3 with at most 3 cards, and this has 4
longest | check 77777 / 888 | 0 | set
longest | solve 7 7 7 7 8 8 8 8 | 0 | Left in hand: 7
longest | meld 8888 | 0 | set
longest | contract | 0 | The set of 3 goes down with exactly 3 cards.
crossed | check 777w / 88888 | 0 | set
crossed | check 77w / 8888 | 1 | with no wild card
crossed | solve 7 7 7 w 8 8 8 8 8 | 0 | Nothing is left
steps | check 3h w w 6h 7h | 1 | at most 1 wild, and this has 2
steps | check 3h w w 6h 7h 8h | 0 | run
steps | contract | 0 | at most 1 wild card (2 from 6 cards)
suits | check 7h 7h 7s / 8h 8d w | 0 | set
suits | check 7h 7h 7s / 8h 8d w=8h | 1 | no suit twice
suits | check 7h 7h 7s / 88888 | 1 | no suit twice
suits | check 7h 7h 7s / 888 | 0 | eights must all be of different suits
suits | solve 7h 7h 7s 8h 8h 8d | 1 | 1 card short
suits | solve 7 7 7 8 8 8 | 2 | Suits matter
own suits | check 2h 2h 2d | 0 | 2♥=2♣
ace | check qh kh ah w | 1 | any ace low
ace | check qh kh w w | 0 | JK=10♥ JK=J♥ Q♥ K♥
ace | layoff ah --on 10jqkh | 0 | A♥
no ace | check jqkah | 1 | any ace low
no ace | check a234h | 1 | only high
or | check 3h 4h w 6h 7h / | 1 | no wild card
or | check 34567h | 0 | run
or | contract | 0 | For 1 run of 5, the run of 5 goes down with no wild card.
ninth | check 2345h / 6789th | 0 | run
extra | solve 7 7 7 7 7 w | 0 | Nothing is left
extra | check 77w / 888 / 99w | 0 | set
apart | check 3456h / 4567h | 1 | two ranks between them
apart | check 2345h / 10jqkh | 0 | run
apart | check a234h / jqkah | 0 | run
apart | check 3456h / w 9 10 jh | 0 | JK=Q♥
apart | check 3456h / 89tjs | 0 | run
apart round | check ka23h / 5678h | 1 | too close
apart round | check ka23h / 6789h | 0 | run
apart round | check ka23h / 89tjh | 1 | too close
all or none | check w w w | 0 | set
all or none | check 7 w w | 1 | The limit is 0
all or none | solve w w 7 | 1 | 1 card short
all or none | layoff 7 --on www | 1 | The limit is 0
all or one | check w w w | 0 | set
not all | check w w w | 1 | no wild card
pure | layoff 7h --on "pure 7h 7s 7d" | 1 | It would take 7♣.
pure | layoff 7c 7c --on "Pure 7h 7s 7d" | 1 | pure set
pure | layoff w --on "pure 7h 7s 7d 7c" | 1 | pure set
pure | layoff 7 --on "pure 777" | 0 | must all be of different suits
pure | layoff 7h --on "7h 7s 7d" | 0 | only if 7♥ 7♠ 7♦ is not the contract's pure set
pure | layoff w --on "pure 7h 7s 7d / 8h 8s w" | 0 | 8♥ 8♠
pure | layoff 7c --on "pure 7h 7s w" | 2 | not a pure set
pure | layoff 7c --on "pure 7h 7s 7h" | 2 | not a pure set
pure | layoff 7h --on "pure 3456h" | 2 | not a pure set
pure | layoff 7h --on pure | 2 | No cards
pure | swap 7c --on "pure 7h 7s 7d" | 1 | no wild card to free
only pure | layoff 7h --on "7h 7s 7d" | 1 | pure set
only pure | layoff 7c --on "7h 7s 7d" | 0 | 7♣
open pure | layoff w --on "pure 7h 7s 7d" | 0 | JK
no pure | layoff w --on "pure 7h 7s 7d" | 0 | no pure set in the contract
naturals | layoff 7h w --on 3456h | 1 | never laid off
naturals | layoff 2h --on 3456h | 0 | 2♥=2♥
naturals | layoff 2s --on 3456h | 1 | never laid off
naturals | layoff 2 --on 3456h | 2 | needs its suit
naturals | layoff 2h --on 4567h | 1 | never laid off
naturals | swap 5h --on "4h w 6h 7h" | 0 | frees JK
jokers | swap 7s --on "7h 7d 2c" | 1 | Only a joker
jokers | swap 7s --on "7h 2c w" | 0 | frees JK
jokers | swap 5h --on "4h 2c=5h w=6h 7h" | 1 | Only 6♥ does
jokers | swap 5h --on "4h 2c w 7h" | 0 | only if the meld was laid
free | check 8 9 10h | 0 | 8♥ 9♥ 10♥
free | check 8 9h w | 0 | 8♥ 9♥
free | check 8 9 10 | 2 | Suits matter
free | layoff 3h kd --on 456h --on "kc ks kh" | 0 | K♣ K♠ K♥ K♦
free | layoff 3h 2h 7h 7s --on 456h --on 777 | 0 | 2♥ 3♥ 4♥
free | layoff 9h w kd --on kkk --on 567h | 0 | JK=8♥ 9♥
free | layoff 3h qd --on 456h --on kkk | 1 | Nor can they be shared
black threes | check 2h w=3 4s 5d | 0 | JK=3
free | layoff ah kd --on a23456789tjqkh --on kkk | 0 | K♥ A♥
suits | check 7h 7h 7s / 8h 8d 8s 8c | 0 | set
touching | check 2345h / 6789th | 1 | touch
few wilds | check a23456789tjqkah | 0 | run
any suits | layoff 2 --on 5678 | 1 | cannot go on
declared | meld 3 w=4s 5 6 | 0 | JK=4♠
pure | check 777 / 8h 8h 8s | 0 | sevens must all be of different suits
colours | contract | 0 | 1 run of 7, or 1 run of 7 in alternating colours
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_case(table, house, case):
    rules, line, code, said = case.split(" | ")
    outcome = table.run(f"{line} --rules {house(RULES[rules])}")
    assert (outcome.code, said in outcome.out + outcome.err) == (int(code), True), outcome


@pytest.mark.parametrize(
    ("rules", "cards", "on"),
    [("pure", "7c", "7h 7s 7d"), ("pure", "7c", "7h 7s 7s"), ("long pure", "w", "7h 7s 7d")],
)
def test_there_is_no_condition_where_purity_cannot_matter(house, rules, cards, on):
    verdict = layoff(cards, on, house(RULES[rules]))
    assert (verdict.valid, verdict.notes) == (True, ())


def test_only_as_many_sets_as_need_different_suits_are_held_to_them(house):
    rules = house(RULES["suits"])
    assert len(check("777 / 888", rules).notes) == 1
    assert check("777 / 8h 8s 8d", rules).notes == ()


def test_a_closing_suit_does_not_cover_a_card_for_another_meld():
    assert layoff("k 3h", ["kc ks kh", "456h"])


def test_a_pure_set_stays_closed_to_a_player_on_another_contract(house):
    deals = "deals = [{ cards = 9, sets = 1, pure = 1 }, { cards = 9, sets = 2 }]"
    assert not layoff("w", "pure 7h 7s 7d", house(f'advance = "when-made"\n{STAY}{deals}'), 2)


@pytest.mark.parametrize("rules", RULES)
def test_the_printed_file_loads_the_same(table, house, rules):
    before = load_rules(name := house(RULES[rules]))
    Path(name).write_text(table.ok(f"rules {name} --toml"), encoding="utf-8")
    assert load_rules(name) == before


@pytest.mark.parametrize(
    "keys",
    [
        deal("flushes = [4, 2, 2]"),
        deal("flushes = [9, 9, 9, 9]"),
        deal("runs = [6, 6, 6, 6, 6]", APART),
        deal("runs = [9, 9, 9, 9, 9]", 'runs.suits = "any"'),
        deal('runs = [{ length = 13, ace = "high" }]'),
        deal("runs = [{ length = 11, max_wilds = 0 }]", 'wilds.extra = ["3"]'),
        deal(
            'sets = [{ length = 3, longest = 3 }, 3], ending = "whole-hand"',
            "[[packs]]\nup_to_players = 5\ndecks = 3\njokers = 0",
        ),
    ],
)
def test_an_example_is_legal_and_comes_from_one_pack(house, keys):
    rules = load_rules(house(keys))
    melds = sample_laydown(rules, rules.contract(1))
    assert check(" / ".join(map(spell, melds)), rules)
    assert max(Counter(chain(*melds)).values()) <= rules.pack(rules.min_players).decks


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (deal("sets = [{ length = 4, longest = 3 }]"), "change its longest"),
        (deal("sets = [{ length = 5, repeat_suits = false }]"), "change its repeat_suits"),
        (deal('runs = [{ length = 13, ace = "low" }]', 'runs.ace = "high"'), "change its ace"),
        (deal("sets = 1, or = [{ runs = [{ length = 5, longest = 4 }] }]"), "deals[1].or[1]"),
        (deal("runs = [{ length = 13, max_wilds = 0 }]", TWOS), "no wild card"),
        (deal('sets = [{ length = 3, longest = 4 }], ending = "whole-hand"'), "can hold 4 cards"),
        (deal("runs = [7, 7, 7, 7, 7]", APART), "too close"),
        (deal("sets = [{ longest = 3 }]"), "deals[1].sets[1]: length is missing"),
        (deal("sets = [{ length = 3, max_wild = 1 }]"), 'Did you mean "max_wilds"?'),
        (deal('sets = [{ length = 3, ace = "low" }]'), "not a key"),
        (deal("flushes = [{ length = 5 }]"), "a table is not a whole number"),
    ],
)
def test_a_meld_that_nobody_could_lay_is_refused(table, house, keys, said):
    assert said in table.refused(f"rules {house(keys)}", "bad-rules")


def test_a_stored_game_keeps_the_limits(table, house):
    table.ok(f"new Ana Ben --rules {house(RULES['steps'])}")
    Path("ours.toml").unlink()
    assert [table.run(f"check 3h w w 6h 7h {more}").code for more in ("", "8h")] == [1, 0]


def test_telefunken_states_its_limit_and_keeps_numbers_in_json(table):
    limit = "In deal 7, the set of 3 goes down with exactly 3 cards."
    assert limit in table.ok("rules telefunken")
    assert limit in table.ok("contract --all --rules telefunken")
    assert limit in rules_card(load_rules("telefunken"))["Melds"]
    last = table.json("rules telefunken")["rules"]["deals"][-1]
    assert (last["sets"], last["set_limits"]) == (1, [{"length": 3, "longest": 3}])


@pytest.mark.parametrize("keys", ['buys_per_game = "any"', "buys_per_game = 0"])
def test_a_file_that_lifts_the_limit_on_buys_drops_the_bonus_that_adds_to_it(house, keys):
    assert list(load_rules("telefunken").bonuses) == ["exact-cut"]
    assert load_rules(house(keys, "telefunken")).bonuses == {}
