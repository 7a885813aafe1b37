"""The solver against the brute force, under every preset and under scrambled house rules."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from scorekeeper import check, load_rules, meld, solve
from scorekeeper.rulebook.loader import preset_names
from scorekeeper.rulebook.playable import impossibilities
from scorekeeper.rummy.cards import JOKER, RANKS, SUITS, Card, spell
from scorekeeper.rummy.rules import DealRules
from scorekeeper.rummy.solver import runs
from tests.rummy import brute_force

MOST_SHORT = 3  # the brute force takes minutes beyond this


def near_miss(rng, contract, wilds):
    """The contract, from a few crowded ranks and suits, with some cards changed."""
    suits, middle = rng.sample(SUITS, rng.choice([1, 2, 4])), rng.choice(RANKS)

    def rank(offset):
        return (middle + offset) % 13 + 1

    hand = []
    for length in contract.sets:
        of = rank(rng.randint(0, 4))
        hand += [Card(of, suit) for suit in rng.sample(SUITS * rng.choice([2, 2, 3]), length)]
    for length in contract.runs:
        suit, start = rng.choice(suits), rng.choice([0, 0, 1, 2, length, length, 7])
        hand += [Card(rank(start + n), suit) for n in range(length)]
    rng.shuffle(hand)
    del hand[: rng.randint(0, 2)]
    hand += [Card(rank(rng.randint(-1, 8)), rng.choice(suits)) for _ in range(rng.randint(0, 2))]
    return hand + [Card(JOKER)] * rng.randint(0, wilds) or [Card(middle, "H")]


def house_rules(rng):
    """Every switch thrown at random, over one small deal."""
    base, limits = load_rules("standard"), ["any", "any", 0, 1, 2, {3: 1, 5: 3}]

    def flip():
        return rng.random() < 0.5

    while True:
        melds = rng.choice([(2, 0), (1, 1), (0, 2), (0, 2), (0, 1), (1, 2), (0, 3)])
        lengths = [
            tuple(rng.choice(kind) for _ in range(n))
            for kind, n in zip(([2, 3], [3, 3, 4]), melds, strict=True)
        ]
        endings = ["normal"] * 4 + [
            "whole-hand",
            "whole-hand-with-discard",
            "whole-hand-optional-discard",
        ]
        rules = replace(
            base,
            deals=(DealRules(sum(map(sum, lengths)), *lengths, rng.choice(endings)),),
            values=base.values | rng.choice([{}, {"red-A": 1, "black-7": 40, "joker": 0}]),
            sets=replace(
                base.sets,
                repeat_suits=flip(),
                same_rank=flip(),
                all_wild=flip(),
                max_wilds=rng.choice(limits),
            ),
            runs=replace(
                base.runs,
                shortest=3,
                longest=rng.choice(["any", "any", 4]),
                ace=rng.choice(["low-or-high", "high", "low", "wraps"]),
                same_suit=rng.choice(["free", "not-identical", "apart", "ninth-card", "never"]),
                adjacent_wilds=flip(),
                all_wild=flip(),
                max_wilds=rng.choice(limits),
            ),
            wilds=replace(
                base.wilds, extra=rng.choice([(), ("2",), ("red-A",)]), outnumber_naturals=flip()
            ),
            laydown=replace(
                base.laydown,
                longer_melds=flip(),
                wilds_per_meld=rng.choice(["any", "any", 1]),
                wilds_in_all=rng.choice(["any", "any", 2]),
            ),
        )
        if not any(impossibilities(rules)):
            return rules


def ordinary(rules):
    return replace(rules, deals=tuple(replace(deal, ending="normal") for deal in rules.deals))


def assert_exact(rng, rules, contract, hand):
    deal, typed = contract.number, spell(hand)
    answer = solve(typed, rules, deal)
    points = brute_force.points_left(rules, contract, hand)
    assert answer.valid == (points is not None), (deal, typed)
    rng.shuffle(hand)
    again = solve(spell(hand), rules, deal)
    assert (again.valid, again.points, again.short) == (answer.valid, answer.points, answer.short)
    if not answer.valid:
        # Adding the cards named proves that they are enough; the brute force, that fewer are not.
        assert not answer.short or solve(spell([*hand, *answer.needs]), ordinary(rules), deal)
        if answer.short <= MOST_SHORT - (len(contract.runs) > 3):
            assert answer.short == brute_force.cards_short(rules, contract, hand), (deal, typed)
        assert answer.reasons
        assert len(answer.needs) == answer.short
        assert bool(answer.nearest) == bool(answer.short), (deal, typed)
        return
    assert (answer.points, answer.short) == (points, 0), (deal, typed)
    groups = [[card.face for card in found.cards] for found in answer.melds]
    assert Counter(card for group in groups for card in group) + Counter(answer.left) == Counter(
        hand
    )
    assert check(" / ".join(spell(found.cards) for found in answer.melds), rules, deal)
    assert check(" ".join(map(spell, groups)), rules, deal)
    for group in (groups, *groups):
        rng.shuffle(group)
    assert check(" / ".join(map(spell, groups)), rules, deal)


@pytest.mark.parametrize("preset", preset_names())
def test_solve_agrees_with_brute_force(preset):
    rng, rules = random.Random(preset), load_rules(preset)
    for contract in rules.contracts() * 4:
        hand = near_miss(rng, contract, 2 if contract.size < 12 else 1)
        assert_exact(rng, rules, contract, hand)


@pytest.mark.parametrize("seed", range(4))
def test_solve_agrees_with_brute_force_under_any_house_rules(seed, monkeypatch):
    if seed % 2:  # also use the bound that is kept for suits too big for the brute force
        monkeypatch.setattr(runs, "_CROWDED", 0)
    rng = random.Random(seed)
    for _ in range(60):
        rules = house_rules(rng)
        contract = rules.contract(1)
        assert_exact(rng, rules, contract, near_miss(rng, contract, 4 if contract.size < 8 else 1))


@pytest.mark.parametrize("preset", preset_names())
def test_no_verdict_depends_on_the_order_of_cards_or_melds(preset):
    rng, rules = random.Random(preset), load_rules(preset)
    for contract in rules.contracts() * 2:
        nearest = solve(spell(near_miss(rng, contract, 3)), rules, contract.number)
        groups = [[card.face for card in found.cards] for found in nearest.melds or nearest.nearest]
        groups = groups or [near_miss(rng, contract, 3)[:4]]
        groups[0][0] = rng.choice([Card(JOKER), Card(rng.choice(RANKS), "H"), groups[0][0]])
        first, verdicts = groups[0], set()
        for _ in range(3):
            typed = " / ".join(map(spell, groups))
            verdicts.add(
                (check(typed, rules, contract.number).valid, meld(spell(first), rules).valid)
            )
            for group in (groups, *groups):
                rng.shuffle(group)
        assert len(verdicts) == 1, typed
