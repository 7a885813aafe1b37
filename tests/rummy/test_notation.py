from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import InputError
from scorekeeper.rulebook.loader import load_rules
from scorekeeper.rummy.cards import RANKS, SUITS, Card, show, spell
from scorekeeper.rummy.hands import read_hand
from scorekeeper.rummy.notation import read_cards, read_holding, read_meld, read_melds
from scorekeeper.talk.labels import split_hands

RULES = load_rules()


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("K Q 5", "K Q 5"),
        ("kkq5w", "K K Q 5 JK"),
        ("10h10s", "10H 10S"),
        ("3-4-5-6s", "3 4 5 6S"),
        ("k,q+5", "K Q 5"),
        ("T th", "10 10H"),
        ("King ace JACK ten two", "K A J 10 2"),
        ("queen of hearts, 5 spades", "QH 5S"),
        ("K♣ 2♦ 3♥ 4♠", "KC 2D 3H 4S"),
        ("K♧2♢3♡4♤", "KC 2D 3H 4S"),
        ("K♥️ 5♠️ 3❤️", "KH 5S 3H"),
        ("jk joker 🃏 W kjoker", "JK JK JK JK K JK"),
        ("j k", "J K"),
        ("kj", "K J"),
        ("as ad", "AS AD"),
        ("K H", "KH"),
        ("JK=7H w = 8h 2s=9", "JK=7H JK=8H 2S=9"),
        ("ＫＱ５\u00a0３–４", "K Q 5 3 4"),
    ],
)
def test_cards_are_read_however_they_are_typed(typed, cards):
    assert spell(read_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "code", "shown"),
    [
        ("K zz", "unknown-card", '"zz"'),
        ("kq1", "unknown-card", 'from "1" on'),
        ("kings", "unknown-card", "How many kings?"),
        ("jacks", "unknown-card", "How many jacks?"),
        ("wh", "unknown-card", "no suit"),
        ("ajk", "ambiguous-card", '"aw"'),
        ("jk5", "ambiguous-card", '"j k5"'),
        (" , ", "no-cards", "K Q 5"),
        ("knock", "unknown-card", '"knock" is not a card. Cards are'),
        ("5 kign", "unknown-card", '"kign" is not a card. Did you mean "king"?'),
        ("ten of harts", "unknown-card", '"harts" is not a card. Did you mean "hearts"?'),
        ("k" * 61, "too-many-cards", "60"),
        ("\x1b[2J", "unknown-card", r"\x1b"),
    ],
)
def test_unreadable_cards_are_pointed_at(typed, code, shown):
    with pytest.raises(InputError) as raised:
        read_cards(typed)
    assert raised.value.code == code
    assert shown in raised.value.message


def test_sixty_cards_are_within_the_limit():
    assert len(read_cards("k" * 60)) == 60


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("3456h", "3H 4H 5H 6H"),
        ("3 4 5 6h", "3H 4H 5H 6H"),
        ("3456 h", "3H 4H 5H 6H"),
        ("3-4-jk-6s", "3S 4S JK 6S"),
        ("345wh", "3H 4H 5H JK"),
        ("345h w", "3H 4H 5H JK"),
        ("777", "7 7 7"),
        ("777h", "7 7 7H"),
        ("3h 4 5", "3H 4 5"),
        ("a23456789tjqkas", "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS"),
    ],
)
def test_a_closing_suit_covers_a_run_and_never_a_set(typed, cards):
    assert spell(read_meld(typed)) == cards


def test_among_loose_cards_a_suit_covers_only_its_own_word():
    assert spell(read_holding("k 345h 9,10s")) == "K 3H 4H 5H 9 10S"


@pytest.mark.parametrize(
    ("typed", "points", "cards"),
    [
        ("35", 35, ""),
        ("-10", -10, ""),
        ("−10", -10, ""),
        ("+7", 7, ""),
        ("35pts", 35, ""),
        ("35 points", 35, ""),
        ("10", 10, ""),
        ("10 5", 15, "10 5"),
        ("5 5", 10, "5 5"),
        ("kq55", 30, "K Q 5 5"),
        ("9999", 9999, ""),
        ("a w", 30, "A JK"),
    ],
)
def test_a_lone_number_is_points_and_anything_else_is_cards(typed, points, cards):
    count = read_hand(typed, RULES)
    assert (count.worth(RULES), spell(count.cards), count.out) == (points, cards, False)


def test_the_other_meaning_is_shown_only_where_there_is_one():
    hints = [read_hand(typed, RULES).hint for typed in ("234", "41", "55pts", "jk", "w")]
    assert hints == [
        "for cards, type 2 3 4",
        "",
        "",
        "JK is a joker; for jack and king, type j k",
        "",
    ]


@pytest.mark.parametrize("typed", ["25 K", "25+k", "10 55", "k 11"])
def test_a_number_above_ten_beside_other_things_is_ambiguous(typed):
    with pytest.raises(InputError) as raised:
        read_hand(typed, RULES)
    assert raised.value.code == "ambiguous-hand"


@pytest.mark.parametrize("typed", ["10000", "-10000", "9" * 5000])
def test_points_past_the_limit_are_refused(typed):
    with pytest.raises(InputError, match="9,999"):
        read_hand(typed, RULES)


@settings(max_examples=400)
@given(st.text() | st.text("0123456789tjqkawcdhsoerpu♥🃏=/+-, ²٣", max_size=14))
def test_any_text_gives_a_result_or_one_of_our_errors(text):
    for read in (read_cards, read_holding, read_meld):
        with suppress(InputError):
            assert 0 < len(read(text)) <= 60
    with suppress(InputError):
        assert all(read_melds(text))
    with suppress(InputError):
        assert abs(read_hand(text, RULES).worth(RULES)) <= 9999
    with suppress(InputError):
        assert set(split_hands([text], ["Al", "J K", "=1"])) <= {0, 1, 2}


@given(
    st.lists(
        st.builds(Card, st.sampled_from(RANKS), st.sampled_from([*SUITS, ""]), st.none()),
        min_size=1,
    )
)
def test_cards_read_back_as_they_are_printed(cards):
    assert read_cards(spell(cards)) == read_cards(show(cards)) == cards
