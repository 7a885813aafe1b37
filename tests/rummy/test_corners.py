"""Corners of the rules that random hands seldom reach."""

import pytest
from msgspec.structs import replace

from scorekeeper import InputError, check, count, layoff, load_rules, meld, solve, swap
from scorekeeper.rummy.cards import spell
from scorekeeper.rummy.examples import sample_laydown
from scorekeeper.rummy.hands import doubts, read_hand
from scorekeeper.rummy.notation import read_holding
from scorekeeper.rummy.rules import NO_LIMIT, Alternative, DealRules, OwnRun, OwnSet, Pack
from scorekeeper.rummy.terms import Terms
from tests.rummy import brute_force


def house(preset, deal, values=(), **sections):
    rules = load_rules(preset)
    changed = {name: replace(getattr(rules, name), **keys) for name, keys in sections.items()}
    return replace(rules, deals=(deal,), values=rules.values | dict(values), **changed)


ONE_RUN, TWO_RUNS, TWO_SETS = DealRules(20, runs=1), DealRules(20, runs=2), DealRules(20, sets=2)
ACE_TO_ACE = DealRules(20, runs=(14,))
HANDS = {
    "both aces in one run": (house("may-i", ONE_RUN), "a23456789tjqkh ah"),
    "a joker for the second ace": (house("may-i", ACE_TO_ACE), "a23456789tjqkh w"),
    "one ace is not two": (house("may-i", ACE_TO_ACE), "a23456789tjqkh"),
    "a joker for the cheapest card": (house("may-i", ACE_TO_ACE), "a23456789tjqkh ah w"),
    "the ace at the end that keeps jokers apart": (
        house("may-i", ACE_TO_ACE, runs={"adjacent_wilds": False}),
        "a23456789tjqh w w",
    ),
    "a card left for a run at its limit": (
        house("carioca", TWO_RUNS),
        "3456h 7h 8h w w",
    ),
    "a card ceded by the lower run": (house("carioca", TWO_RUNS), "345h 6h 7h 5h w w"),
    "a shared middle card": (house("carioca", TWO_RUNS), "2h 3h 4h 5h 6h 8h w w"),
    "a joker placed to avoid touching": (house("standard", TWO_RUNS), "345h w 789th"),
    "a joker placed at the other end": (house("standard", TWO_RUNS), "3456h w 89th"),
    "two sets sharing out the suits": (house("contract", TWO_SETS), "kc kd kh kh ks ks"),
    "two sets of one rank are not allowed": (house("shanghai", TWO_SETS), "kc kd kh kh ks ks"),
    "the dearest colour goes in the set": (
        house("standard", DealRules(20, sets=1), {"red-K": 1}),
        "kh kd kc ks",
    ),
    "more jokers than the gaps may take": (house("carioca", TWO_SETS), "kh 9c w w w w"),
    "jokers that may not be neighbours": (
        house("may-i", ONE_RUN, runs={"adjacent_wilds": False}),
        "3h 6h w w",
    ),
    "a missing wild card for an all-wild set": (house("continental", DealRules(20, sets=1)), "w w"),
    "a missing red ace counts as wild": (house("continental", ONE_RUN), "2h w w w"),
    "the most cards before the most points": (
        house("contract", DealRules(6, runs=1, ending="whole-hand-optional-discard")),
        "234567h w",
    ),
}


@pytest.mark.parametrize("corner", HANDS)
def test_solve_agrees_with_brute_force(corner):
    rules, typed = HANDS[corner]
    hand, contract = read_holding(typed), rules.contract(1)
    answer, points = solve(typed, rules), brute_force.points_left(rules, contract, hand)
    if points is None:
        assert (answer.valid, answer.short) == (
            False,
            brute_force.cards_short(rules, contract, hand),
        )
        assert len(answer.nearest) == contract.melds
    else:
        assert (answer.valid, answer.points) == (True, points)


def standard(deal, **sections):
    """Runs of 4 and sets of 3, at just those lengths. Suits may repeat, and runs may not touch."""
    return house("standard", deal, **sections)


def dealt(**melds):
    return DealRules(20, **melds)


TWOS = {"extra": ("2",), "natural_as_itself": True}
OUTNUMBERED = TWOS | {"outnumber_naturals": False}
NINTH, NO_REPEATS = {"same_suit": "ninth-card"}, {"repeat_suits": False}
LOOSE = {"shortest": 3, "same_suit": "free"}
FLUSH, ONE_SET = dealt(flushes=(5,)), dealt(sets=1)
TWO_FOR_ONE = {"swap_from": ("sets",), "set_swap_cards": 2}
ANY_KIND = "5h w w /"  # a set, a run or a flush
# What it shows: the rules, the question, and a yes, a no or the code of a refusal.
VERDICTS = {
    "no meld beyond the contract": (standard(TWO_SETS), (check, "777 / 888 / 999"), False),
    "a flush is never an extra meld": (
        standard(dealt(flushes=(5,), extra_melds=True)),
        (check, "2579jh / 368tqs"),
        False,
    ),
    "six melds that could each be anything": (
        standard(dealt(runs=5, flushes=(3,)), runs=LOOSE),
        (check, ANY_KIND * 6),
        True,
    ),
    "and a seventh as an extra one": (
        standard(dealt(runs=5, flushes=(3,), extra_melds=True), runs=LOOSE),
        (check, ANY_KIND * 7),
        True,
    ),
    "far too many melds are a no at once": (
        standard(TWO_SETS, runs=LOOSE),
        (check, ANY_KIND * 14),
        False,
    ),
    "so are many melds beside one that is none": (
        standard(dealt(sets=1, flushes=(3,), extra_melds=True), runs=LOOSE),
        (check, "456h /" * 14 + "4h 5h 9s"),
        False,
    ),
    "and many that are not the whole hand": (
        standard(
            DealRules(39, sets=1, flushes=(3,), extra_melds=True, ending="whole-hand"), runs=LOOSE
        ),
        (check, "456h /" * 13),
        False,
    ),
    "many extra melds": (standard(dealt(sets=6, extra_melds=True)), (check, "777 /" * 13), True),
    "a reading that needs no suit is preferred": (
        standard(dealt(runs=2, alternatives=(Alternative(sets=1, runs=1),)), runs=LOOSE),
        (check, "345h / 5 w w"),
        True,
    ),
    "a joker moves to suit one run's own ace": (
        standard(dealt(sets=(OwnSet(3, max_wilds=1),), runs=(OwnRun(4, ace="low"),))),
        (check, "777 / jh qh kh w"),
        True,
    ),
    "a set of jokers takes a rank that is free": (
        standard(TWO_SETS, sets={"all_wild": True, "same_rank": False}),
        (check, "w w w / a a a"),
        True,
    ),
    "a run of jokers takes a suit that is free": (
        standard(
            TWO_RUNS, runs={"all_wild": True, "same_suit": "never"}, sets={"same_rank": False}
        ),
        (check, "w w w w / 3456c"),
        True,
    ),
    "a joker moves to make the ninth card": (
        standard(TWO_RUNS, runs=NINTH),
        (check, "a234c / 6789c w"),
        True,
    ),
    "no ninth card on another suit": (
        standard(TWO_RUNS, runs=NINTH),
        (check, "a234c / 56789h"),
        False,
    ),
    "no ninth card on a set": (
        standard(dealt(sets=(4,), runs=1), runs=NINTH),
        (check, "ac ac ac ac / 56789c"),
        False,
    ),
    "no ninth card where runs are in any suits": (
        standard(dealt(runs=2, run_suits="any"), runs=NINTH),
        (check, "a234c / 56789c"),
        False,
    ),
    "no ninth card in place of the discard": (
        standard(DealRules(8, runs=2, ending="whole-hand-with-discard"), runs=NINTH),
        (check, "a234c / 56789c"),
        False,
    ),
    "runs do not touch across the ace": (standard(TWO_RUNS), (check, "jqkac / 2345c"), True),
    "a two that has gone round the corner is low": (
        standard(TWO_RUNS, runs={"ace": "wraps", "same_suit": "two-apart"}),
        (check, "qka2h / 4567h"),
        False,
    ),
    "the ends of thirteen cards meet in a ring": (
        standard(ONE_RUN, runs={"ace": "wraps", "adjacent_wilds": False}),
        (meld, "w=a 23456789tjqh w=k"),
        False,
    ),
    "and only in a ring": (
        standard(ONE_RUN, runs={"ace": "low", "adjacent_wilds": False}),
        (meld, "w=a 23456789tjqh w=k"),
        True,
    ),
    "jokers for both aces": (standard(ONE_RUN), (meld, "w 23456789tjqkh w"), True),
    "five cards are never of different suits": (
        standard(dealt(sets=1, pure=1, longer_melds=True)),
        (check, "77777"),
        False,
    ),
    "a flush needs suits where runs do not": (
        standard(dealt(flushes=(5,), run_suits="any")),
        (meld, "a 3 5 8 q"),
        "suit-needed",
    ),
    "a flush with every rank takes a joker": (
        standard(FLUSH),
        (meld, "a23456789tjqkh 5h w"),
        True,
    ),
    "a two may be natural in a flush": (
        standard(FLUSH, wilds=OUTNUMBERED),
        (meld, "9h jh 2 w w"),
        "suit-needed",
    ),
    "but only in its own suit": (
        standard(FLUSH, wilds=OUTNUMBERED, sets={"longest": 4}),
        (meld, "2h 2s 2d 2c 2h"),
        False,
    ),
    "a joker never stands for itself": (
        standard(FLUSH, wilds=OUTNUMBERED),
        (meld, "3 9 w w w"),
        False,
    ),
    "a two's suit is no matter far from the twos": (
        standard(ONE_RUN, wilds=TWOS, runs={"max_wilds": 1}),
        (meld, "2 7h w 9h"),
        False,
    ),
    "twos of one suit are both natural": (
        standard(ONE_SET, wilds=TWOS, sets={"max_wilds": 0}),
        (meld, "2h 2h 2d"),
        True,
    ),
    "unless suits must differ": (
        standard(ONE_SET, wilds=TWOS, sets={"max_wilds": 0} | NO_REPEATS),
        (meld, "2h 2h 2d"),
        False,
    ),
    "twos without suits are taken to differ": (
        standard(ONE_SET, wilds=TWOS, sets={"max_wilds": 0} | NO_REPEATS),
        (meld, "2 2 2"),
        True,
    ),
    "a second two is wild where its set needs another suit": (
        standard(dealt(sets=(OwnSet(3, repeat_suits=False), OwnSet(3, max_wilds=2))), wilds=TWOS),
        (check, "2h 2h 2d / 7h 7h 7d"),
        True,
    ),
    "a wild card's suit says nothing of a run's colour": (
        standard(dealt(runs=1, run_suits="one-colour"), wilds=TWOS),
        (meld, "5 3 2h 4"),
        "suit-needed",
    ),
    "jokers declared without a suit need one": (
        standard(ONE_RUN, runs={"all_wild": True}),
        (meld, "w=3 w=4 w=5 w=6"),
        "suit-needed",
    ),
    "a joker declared without a suit takes its place's colour": (
        standard(dealt(runs=1, run_suits="alternating")),
        (meld, "3h w=4 5d 6c"),
        True,
    ),
    "in a run of any suits, any suit frees a joker": (
        standard(dealt(runs=1, run_suits="any")),
        (swap, "5s", "3h 4s w=5h 6d"),
        True,
    ),
    "both cards of a swap must be natural": (
        standard(ONE_SET, wilds=TWO_FOR_ONE | {"extra": ("red-7",)}),
        (swap, "7s 7h", "7c 7s w"),
        False,
    ),
    "the one without a suit may be the joker's": (
        standard(ONE_SET, wilds=TWO_FOR_ONE, sets=NO_REPEATS),
        (swap, "7s 7", "7h 7d w=7c"),
        True,
    ),
    "the shorter of two pure sets stays pure": (
        standard(dealt(sets=(3, 4), pure=2), sets={"stay_pure": True}),
        (layoff, "w", "7h 7d 7s"),
        False,
    ),
    "a set that may be of another contract is open": (
        standard(dealt(sets=1, pure=1, alternatives=(Alternative(2),)), sets={"stay_pure": True}),
        (layoff, "w", "7h 7d 7s"),
        True,
    ),
    "cards are shared past a meld that takes none": (
        standard(ONE_SET),
        (layoff, "7h kc", ["999", "3456h", "kkk"]),
        True,
    ),
    "a shared joker fills a gap": (standard(ONE_SET), (layoff, "w 8h kc", ["3456h", "kkk"]), True),
    "but never two": (standard(ONE_SET), (layoff, "w 9h kc", ["3456h", "kkk"]), False),
    "a shared joker goes on a set": (
        standard(ONE_SET, runs={"max_wilds": 0}),
        (layoff, "w 7h", ["3456h", "kkk"]),
        True,
    ),
    "a share that hangs on a suit asks for it": (
        standard(ONE_SET),
        (layoff, "kc 7", ["3456h", "kkk"]),
        "suit-needed",
    ),
    "unless another share needs none": (
        standard(ONE_SET),
        (layoff, "kc 7 3h", ["777", "4567h", "3456s", "kkk"]),
        True,
    ),
}


@pytest.mark.parametrize("corner", VERDICTS)
def test_the_verdict(corner):
    rules, (ask, *cards), expected = VERDICTS[corner]
    try:
        answer = ask(*cards, rules).valid
    except InputError as refusal:
        answer = refusal.code
    assert answer == expected


def test_a_set_whose_own_suits_must_differ_stops_at_four_cards():
    rules = standard(dealt(sets=(OwnSet(3, repeat_suits=False),), longer_melds=True))
    found = solve("7h 7d 7s 7c w", rules)
    assert (found.valid, len(found.left)) == (True, 1)


@pytest.mark.parametrize(
    ("melds", "longest"),
    [
        ({"sets": (OwnSet(3, longest=6),)}, 6),
        ({"sets": (OwnSet(3, repeat_suits=False),)}, 4),
        ({"sets": (OwnSet(2, longest=3, repeat_suits=False),)}, 3),
        ({"sets": (OwnSet(3, max_wilds=1),)}, NO_LIMIT),
        ({"runs": (OwnRun(4, max_wilds=1),)}, 14),
        ({"runs": (OwnRun(4, ace="low"),)}, 13),
    ],
)
def test_the_most_cards_that_a_limited_meld_goes_down_with(melds, longest):
    rules = standard(dealt(**melds))
    contract = rules.contract(1)
    assert Terms(rules, contract).longest(*contract.limited) == longest


def test_of_equal_points_the_lay_down_with_more_cards_is_chosen():
    assert solve("345h w", house("may-i", DealRules(9, runs=(3,)), {"joker": 0})).left == ()


@pytest.mark.parametrize("ace", ["high", "low", "low-or-high", "wraps"])
@pytest.mark.parametrize("runs", [(13,), (12, 4), (4,) * 6])
def test_examples_are_legal_under_unusual_house_rules(ace, runs):
    rules = house("carioca-chile", DealRules(30, runs=runs), runs={"ace": ace})
    assert check(" / ".join(map(spell, sample_laydown(rules, rules.contract(1)))), rules)


def test_a_pack_must_leave_a_discard_and_a_stock():
    def decks(cards, jokers):
        rules = replace(house("contract", DealRules(cards, sets=1)), packs=(Pack(4, 1, jokers),))
        return rules.pack(4).decks

    assert (decks(13, 1), decks(13, 2)) == (2, 1)
    assert Pack(4, 2, 3).with_decks(3).jokers == 4


def test_only_a_lone_two_to_ten_can_be_a_card():
    rules = house("standard", ONE_RUN, {"2": 20, "10": 5})
    for typed in ("2", "10"):
        with pytest.raises(InputError, match=f"{typed}pts"):
            read_hand(typed, rules)
    assert [read_hand(typed, rules).points for typed in ("1", "11")] == [1, 11]
    assert read_hand("Out!", rules).out
    assert doubts(read_hand("0", rules), rules, rules.contract(1), rules.pack(4)) == []


def test_a_meld_that_could_not_be_laid_first_says_so():
    assert "only come about by laying off" in meld("4h w w 7h", "carioca").notes[-1]
    assert meld("4h w 6h 7h", "carioca").notes == ()


def test_a_lay_off_does_not_move_what_is_on_the_table():
    assert not layoff("9h", "jk=4h 5h 6h")
    grown = layoff("456789tjqkh", "a23h").melds[0]
    assert spell(grown.cards).startswith("AH 2H")
    assert spell(layoff("k456789tjqh", "a23h").melds[0].cards).startswith("AH 2H")
    ring = layoff("3456789tjh", "qka2h", "carioca-chile").melds[0]
    assert "QH KH AH 2H" in spell(ring.cards)
    assert spell(layoff("3h 8h", "456h w").melds[0].cards) == "3H 4H 5H 6H JK=7H 8H"


def test_conditions_are_stated_only_where_they_apply():
    assert layoff("9c", "9h 9s w").notes == layoff("7h", "456h").notes == ()
    assert layoff("ah", "w w w", "continental").notes == ()
    assert meld("3 4 5 6", standard(dealt(runs=1, run_suits="any"))).notes == ()
    assert "laid as the set" in layoff("5c", "5h w w").notes[0]
    assert "ends the deal" in layoff("7h", "456h", deal=7).notes[0]


def test_a_wild_card_can_free_another_that_stands_for_it():
    assert (
        spell(
            swap("2h", "ah w 3h 4h", house("standard", ONE_RUN, wilds={"extra": ("2",)}))
            .melds[0]
            .cards
        )
        == "AH 2H=2H 3H 4H"
    )


def test_declared_wild_cards_that_spoil_a_grouping_ask_for_slashes():
    with pytest.raises(InputError, match="put a /"):
        check("7h jk=7c jk=7d 888", "shanghai")
    assert not check("234c 678d jqks", deal=7)


def test_a_contract_is_worded_from_its_lengths():
    rules = house("standard", DealRules(20, sets=(2, 5, 3), runs=(4, 7, 7)))
    (contract,) = rules.contracts()
    assert contract.text == "1 set of 5, 1 set, 1 pair, 2 runs of 7 and 1 run"


def test_one_deal_can_allow_longer_melds():
    assert check("34567h", house("standard", DealRules(9, runs=1, longer_melds=True)))
    assert not check("34567h", house("may-i", DealRules(9, runs=1, longer_melds=False)))


def test_a_card_valued_by_colour_needs_its_suit():
    with pytest.raises(InputError, match="colour"):
        count("a k", house("standard", ONE_RUN, {"red-A": 1}))


def test_the_ends_of_a_run_are_not_neighbours_unless_it_is_a_ring():
    assert meld("w 4h 5h w", "carioca-chile")


def test_wild_cards_stand_for_themselves_where_they_can():
    def shown(typed, preset):
        return spell(meld(typed, preset, deal=4 if "3" in typed else 1).melds[0].cards)

    assert shown("w as ac ah", "continental") == "JK=AD AS AC AH=AH"
    assert shown("2s 2h w", "progressive-15") == "2S=2S 2H=2H JK=2C"
    assert shown("5s w 3s 2s 6s", "progressive-15") == "2S=2S 3S JK=4S 5S 6S"


def test_an_all_wild_run_needs_no_suit_and_any_other_does():
    assert check("w w w w / 3456h", "progressive-15", 4)
    with pytest.raises(InputError, match="as in 3w5h"):
        meld("3 w 5")


def test_a_reading_that_meets_the_lengths_is_preferred_to_one_that_does_not():
    rules = house("standard", DealRules(9, sets=1, runs=1))
    assert check("5h w w w / 9s w w", rules)
    assert check("9s w w / 5h w w w", rules)


def test_faults_are_counted_and_listed_in_full():
    assert "A♥ appears twice" in meld("ah ah 2h 3h").reasons[0]
    assert "5♦ appears 3 times" in meld("5d 5d 5d").reasons[0]
    assert "are not in spades" in meld("3s 4h 5s 6d 7s").reasons[0]
    assert "round the corner" in meld("qka2h", "shanghai").reasons[0]
    assert "two runs" in " ".join(check("345h / 789h", deal=3).reasons).lower()
    assert "Two runs are in hearts" in " ".join(check("345h / 789h / 777", deal=7).reasons)
