"""The boxed pack: what is typed, what is stored, what is said, and the referee's exactness."""

import random
import re

import pytest
from msgspec.structs import replace

from scorekeeper import Card, InputError, check, count, layoff, load_rules, meld, solve, swap
from scorekeeper.game.actions import Score
from scorekeeper.phones.submissions import Hand
from scorekeeper.report.story import tell
from scorekeeper.rulebook.loader import load_rulebook
from scorekeeper.rulebook.playable import impossibilities
from scorekeeper.rulebook.template import template
from scorekeeper.rummy.cards import BOXED, JOKER, KING, SKIP, SUITS, BoxedCard, spell
from scorekeeper.rummy.hands import read_hand
from scorekeeper.rummy.keypad import keys
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.rules import DealRules
from scorekeeper.talk.line import understand_from
from tests.rummy import brute_table
from tests.rummy import test_solver as standard
from tests.rummy.test_table_moves import laid, swapping_rules

PRESET = "ten-phases-boxed"
RULES = load_rules(PRESET)
FOREIGN = re.compile(
    r"(?i)\b(?:ace|king|queen|jack|suit|heart|spade|joker|jk|flush|rank)(?:e?s)?\b|[♣♦♥♠]"
)


@pytest.mark.parametrize(
    ("typed", "cards", "points"),
    [
        ("12 11 5 skip wild", "12 11 5 skip wild", 65),
        ("1 1 s w", "1 1 skip wild", 50),
        ("r5 b12", "5R 12B", 15),
        ("r5b12sw", "5R 12B skip wild", 55),
        ("5r12b", "5R 12B", 15),
        ("Red 5", "5R", 5),
        ("5 red 12 blue", "5R 12B", 15),
        ("3 red 5 blue twelve", "3 5R 12B", 20),
        ("5 red, 6", "5R 6", 10),
        ("two skips and a wild", "skip skip wild", 55),
        ("has a 12", "12", 10),
        ("an eleven, two red fives and one skip", "11 5R 5R skip", 35),
        ("a pair of ones", "1 1", 10),
        ("a red one", "1R", 5),
        ("twelve", "12", 10),
        ("10 5", "10 5", 15),
        ("1 2", "1 2", 10),
        ("1+skip", "1 skip", 20),
        ("12+5", "12 5", 15),
        ("12pts", "", 12),
        ("10", "", 10),
        ("115", "", 115),
        ("25+10", "", 35),
        ("twenty five", "", 25),
    ],
)
def test_a_hand_is_read_and_reads_back(typed, cards, points):
    held = read_hand(typed, RULES)
    assert (spell(held.cards), held.worth(RULES)) == (cards, points)
    assert read_hand(str(held), RULES)[:2] == held[:2]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("11", "11pts or eleven"),
        ("12", "12pts or twelve"),
        ("1", "1pts or one"),
        ("112", "1 1 2 or 11 2"),
        ("112w", '"1 1 2" or "11 2"'),
        ("25 s", "mixes the number 25"),
        ("1 skip", '"1+skip"'),
        ("2 wilds and 1 skip", '"1+skip"'),
        ("two 5s", "2 fives"),
        ("skips", "How many"),
        ("5 skpi", '"skip"'),
        ("red", "needs its number"),
        ("w=s", "one number"),
        *((foreign, "Cards are 1 to 12") for foreign in ("k", "7h", "5 a", "jk", "5 b", "0r")),
    ],
)
def test_what_could_be_misread_is_refused(typed, advice):
    with pytest.raises(InputError) as raised:
        read_hand(typed, RULES)
    assert advice in raised.value.message


def test_initials_beside_cards(scorer):
    game = scorer.start("Ana Ben Sam", PRESET).game

    def hands(line):
        found = understand_from(0, line, game).hands
        return {seat: spell(held.cards) or held.points for seat, held in found.items()}

    assert hands("s w") == {0: "skip wild"}
    assert hands("b5") == {0: "5B"}
    assert hands("b 5 s") == {1: "5 skip"}
    assert hands("s 25") == {2: 25}
    assert hands("ana 5 b 10") == {0: 5, 1: 10}
    assert hands("ben two skips and a wild sam red 5") == {1: "skip skip wild", 2: "5R"}
    assert "Sam=10" in scorer.refused(lambda: hands("s 10"), "ambiguous-hand").message
    scorer.refused(lambda: hands("ben b"))


def test_the_box_holds_four_skips_and_two_of_a_card(scorer):
    scorer.start(rules=PRESET).do("ana 4 skips r5 r5 8 wilds missed")
    assert not scorer.warnings
    assert "the pack has 4" in scorer.do("ben 5 skips missed").warnings["more-than-the-pack"]
    assert scorer.game.pack.size(BOXED) == 108


@pytest.mark.parametrize(
    ("old", "new", "cards"),
    [
        (PRESET, "frustration", "5 7"),
        (PRESET, "contract", "12 1 wild"),
        ("ten-phases", PRESET, "Q A JK"),
    ],
)
def test_cards_are_never_recounted_as_those_of_another_pack(scorer, old, new, cards):
    scorer.start(rules=old).do(f"ana=out ben={cards} missed cy=20 down")
    points, stale = (
        scorer.game.deal(1).hands[1].points,
        read_hand(f"{cards} down", scorer.game.rules),
    )
    assert "another pack" in scorer.edit(rules=new).warnings["not-recounted"]
    assert scorer.game.deal(1).hands[1].points == points
    assert any(f"{cards} = {points}" in told.text for told in tell(scorer.game.record))
    assert scorer.summary["deals"][0]["cards"] == {"Ben": cards.split()}
    scorer.refused(Score({1: stale}))
    assert "not-recounted" not in scorer.edit(rules=old).warnings


def test_a_boxed_card_is_not_a_standard_one():
    assert read_cards("11", BOXED) != [Card(11)]
    assert str(Card(11)) == "J"


def test_every_key_can_be_sent_from_a_phone(scorer):
    game, pad = scorer.start(rules=PRESET).game, keys(RULES)
    assert [key.face for key in pad] == [*map(str, range(1, 13)), "Skip", "Wild"]
    sent = Hand(
        id="1", game="", deal=1, player="Ana", version="", cards=[k.text for k in pad], made=False
    )
    assert scorer.do(sent.move(game)).totals["Ana"] == sum(key.points for key in pad) == 115
    by_colour = keys(replace(RULES, values=RULES.values | {"red-1": 50}))
    assert by_colour[:2] == [("1R", "1R", "red", 50), ("1B", "1B", "blue", 5)]
    assert [key.text for key in keys(load_rules())][-3:] == ["Q", "K", "JK"]


def test_a_house_rules_file_needs_one_key(tmp_path):
    path = tmp_path / "ours.toml"
    start = 'extends = "standard"\ncard_pack = "boxed"\n'
    path.write_text(f'{start}[values]\nwild = 50\n2 = 2\nblue-12 = 1\n[wilds]\nextra = ["1"]')
    rules = load_rules(path)
    assert count("w 2 12b 12r 1 s", rules) == 50 + 2 + 1 + 10 + 5 + 15
    assert meld("9r 10r 1b 12r", rules)
    path.write_text(template(load_rulebook(path)))
    assert load_rules(path) == rules
    for keys_given, fault in (
        ("values.K = 5", "Cards are 1 to 12"),
        ('wilds.extra = ["skip"]', "cannot be wild"),
        ('runs.ace = "wraps"', "within 1 to 12"),
        ('runs.suits = "alternating"', "red and black"),
    ):
        path.write_text(start + keys_given)
        with pytest.raises(InputError, match=fault):
            load_rules(path)


@pytest.mark.parametrize(
    ("cards", "deal", "reason"),
    [
        ("11 12 1 2", 2, "A run stops at 12"),
        ("5 5 skip", 1, "any 5 in place of skip"),
        ("s s s", 1, "A skip is never part of a meld"),
        ("1r 3r 5r 7r 9r 11r 12b", 8, "12B is not red, and all must be of one colour"),
    ],
)
def test_the_reason_for_a_no(cards, deal, reason):
    assert reason in " ".join(meld(cards, RULES, deal).reasons)


def test_a_run_that_needs_its_colour_asks_with_an_example():
    rules = load_rules("ten-phases-boxed")
    one_suit = replace(rules, deals=(DealRules(10, runs=1, run_suits="one"),))
    with pytest.raises(InputError, match="as in 3r w 5r 6r"):
        meld("3 w 5 6", one_suit)


def test_a_wild_never_goes_past_12():
    assert spell(meld("10 11 12 w", RULES).melds[0].cards) == "wild=9 10 11 12"
    assert layoff("w", "1 2 3 4 5 6 7 8 9 10 11 12", RULES).valid is False
    assert layoff("1", "9 10 11 12", RULES).reasons[-1] == "It would take 8."
    assert check("red 1 3 3 5 9 12 w", RULES, 8)


def test_nothing_shown_speaks_of_another_pack(table):
    shown = [
        table.ok(f"new Ana Ben --rules {PRESET} --cut 12,11"),
        table.ok("score ana=out ben=r5 s down"),
    ]
    shown += map(table.ok, ("rules", "contract 8", "log", "count 12 s w", "sheet"))
    assert FOREIGN.findall(" ".join(shown)) == []
    assert "7 cards of one colour" in shown[2]


def boxed(cards):
    """Standard cards as boxed ones, with a skip for a king."""

    def one(card):
        if card.rank == KING:
            return BoxedCard(SKIP)
        declared = card.stands_for and one(card.stands_for)
        suit = card.suit and BOXED.suits[SUITS.index(card.suit)]
        return BoxedCard(card.rank, suit, declared if declared and declared.suit else None)

    return list(map(one, cards))


def house_rules(rng):
    """Scrambled rules for the boxed pack, and the same for the standard one, to draw cards by."""
    while True:
        plain = swapping_rules(rng)
        extra = rng.choice([(), ("2",)])
        plain = replace(
            plain,
            deals=(replace(plain.deals[0], wilds=None),),
            runs=replace(plain.runs, ace="low"),
            wilds=replace(plain.wilds, extra=extra),
        )
        rules = replace(plain, card_pack="boxed", values=BOXED.values | {"red-3": 40})
        if not any(impossibilities(rules)):
            return plain, rules


def assert_exact(rng, plain, rules, deal):
    contract = rules.contract(deal)
    hand = boxed(standard.near_miss(rng, plain, contract, 1)) + [BoxedCard(SKIP)] * rng.randint(
        0, 1
    )
    standard.assert_solved(rng, rules, contract, hand)
    groups = list(map(boxed, standard.near_laydown(rng, plain, contract)))
    standard.assert_judged(rules, contract, groups)
    standard.assert_examples_are_legal(rules, contract)
    assert_in_own_words(solve(spell(hand), rules, deal))
    assert_in_own_words(check(" / ".join(map(spell, groups)), rules, deal))


def assert_in_own_words(verdict):
    assert not FOREIGN.search(" ".join(verdict.reasons + verdict.notes)), verdict
    cards = [card.counts_as for found in verdict.melds for card in found.cards]
    assert all(card.deck is BOXED and card.rank not in (JOKER, KING, SKIP) for card in cards)


@pytest.mark.parametrize("deal", range(1, 11))
def test_the_referee_agrees_with_brute_force(deal):
    rng, plain = random.Random(deal), load_rules("ten-phases")
    for _ in range(4):
        assert_exact(rng, plain, RULES, deal)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_referee_agrees_with_brute_force_under_any_house_rules(seed):
    rng = random.Random(seed)
    for _ in range(25):
        plain, rules = house_rules(rng)
        assert_exact(rng, plain, rules, 1)
        on, covered, near = map(boxed, laid(rng, plain))
        for card in (covered[0], rng.choice(near)):
            for ask, brute in ((layoff, brute_table.lays_off), (swap, brute_table.swaps)):
                verdict = ask(str(card), spell(on), rules)
                assert verdict.valid == brute(rules, rules.contract(1), [card], on)
                assert_in_own_words(verdict)
