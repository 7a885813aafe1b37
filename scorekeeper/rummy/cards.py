"""Playing cards, and the packs that they come in."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from scorekeeper.language import ENGLISH, later, translated, typed, written

DeckName = Literal["standard", "boxed"]

JOKER, ACE, KING, SKIP = 0, 1, 13, 14
RANKS = range(ACE, KING + 1)
RANK_LABELS = ("JK", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
COLOURS = {"C": "black", "D": "red", "H": "red", "S": "black"}
RANK_NAMES = (
    *("joker", "ace", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "jack", "queen", "king"),
)
WORD_LISTS = (
    # Translators: keep the order and the commas. Each stands with no article, as in "any king".
    later(
        "joker, ace, two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, "
        "one, eleven, twelve, wild, skip"
    ),
    # Translators: keep the order and the commas. Each stands with no article, as in "set of kings".
    later(
        "jokers, aces, twos, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, "
        "queens, kings, ones, elevens, twelves, wilds, skips"
    ),
    # Translators: keep the order and the commas.
    later("clubs, diamonds, hearts, spades, red, black, blue, green, yellow"),
)

# How rules files name cards.
PLAIN_CLASSES = (*RANK_LABELS[2:], "A", "joker")


class Card(NamedTuple):
    """A card. `suit` is empty when it was not given; `stands_for` is set on a declared wild."""

    rank: int
    suit: str = ""
    stands_for: "Card | None" = None

    def __str__(self) -> str:
        """The notation that JSON uses and that can be typed back: `10H`, `JK=6H`."""
        face = self.deck.labels[self.rank] + self.suit
        return f"{face}={self.stands_for}" if self.stands_for else face

    @property
    def pretty(self) -> str:
        face = RANK_LABELS[self.rank] + SUIT_SYMBOLS[self.suit]
        return f"{face}={self.stands_for.pretty}" if self.stands_for else face

    @property
    def face(self) -> "Card":
        """The physical card, without any declaration."""
        return type(self)(self.rank, self.suit)

    @property
    def counts_as(self) -> "Card":
        return self.stands_for or self

    @property
    def deck(self) -> "Deck":
        return STANDARD


class BoxedCard(Card):
    """Its `rank` is its number and its `suit` its colour. It never equals a standard card."""

    __slots__ = ()
    __hash__ = Card.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoxedCard) and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    @property
    def pretty(self) -> str:
        label = BOXED.labels[self.rank]
        face = (label if self.rank in BOXED.ranks else shown(label)) + self.suit
        return f"{face}={self.stands_for}" if self.stands_for else face

    @property
    def deck(self) -> "Deck":
        return BOXED


class Deck(Struct, frozen=True, eq=False, kw_only=True, dict=True):
    """What one deck of a pack holds, and every word for it."""

    name: DeckName
    card: type[Card]
    ranks: range  # those that can be in a meld
    suits: tuple[str, ...]
    skips: int = 0
    labels: dict[int, str]
    names: dict[int, str]
    suit_names: dict[str, str]
    colours: dict[str, str]
    classes: tuple[str, ...]  # how a rules file names cards, without a colour
    values: dict[str, int]  # until the rules give others
    example_suits: tuple[str, str]
    example_hand: str
    example_keys: str
    how_to_type: str
    how_to_name: str  # in a rules file
    keys: dict[int, str] = {}  # for the cards that have no number
    articles: tuple[str, ...] = ()
    own_words: str = ""  # in place of the standard pack's

    @property
    def is_numbered(self) -> bool:
        """It has no ace, and its suits are colours."""
        return self is not STANDARD

    @property
    def size(self) -> int:
        return len(self.ranks) * len(self.suits) + self.skips

    @cached_property
    def all_classes(self) -> tuple[str, ...]:
        colours = sorted(set(self.colours.values()), reverse=True)
        ranked = [name for name in self.classes if self.rank_of(name) in self.ranks]
        return (*self.classes, *(f"{colour}-{name}" for colour in colours for name in ranked))

    def rank_of(self, name: str) -> int:
        """Of one of `classes`."""
        return next(rank for rank in self.labels if name in (self.labels[rank], self.names[rank]))

    def plural(self, rank: int) -> str:
        name = self.names[rank]
        return f"{name}es" if name.endswith("x") else f"{name}s"

    def worded(self, text: str) -> str:
        """A sentence of ours about suits, ranks or jokers, in this pack's words."""
        if not self.own_words:
            return text
        words = dict(pair.split("=") for pair in translated(self.own_words).split(", "))

        def own(found: re.Match[str]) -> str:
            word = words[found[0].lower()]
            return word.capitalize() if found[0][0].isupper() else word

        return re.sub(rf"(?i)\b(?:{'|'.join(words)})\b", own, text)


STANDARD = Deck(
    name="standard",
    card=Card,
    ranks=RANKS,
    suits=SUITS,
    labels=dict(enumerate(RANK_LABELS)),
    names=dict(enumerate(RANK_NAMES)),
    suit_names=SUIT_NAMES,
    colours=COLOURS,
    classes=PLAIN_CLASSES,
    values={label: min(rank, 10) for rank, label in enumerate(("joker", *RANK_LABELS[1:]))},
    example_suits=("H", "S"),
    example_hand=later("K Q 5, or 10h js"),
    example_keys="kq5",
    how_to_type=later(
        "Cards are 2 to 10, J, Q, K and A, each with C, D, H or S if you like, and W for a joker."
    ),
    how_to_name="Cards are 2 to 10, J, Q, K, A and joker, or a colour and a rank, such as red-A.",
)
_NUMBERS = {rank: str(rank) for rank in range(1, 13)}
_BOX_COLOURS = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}
BOXED = Deck(
    name="boxed",
    card=BoxedCard,
    ranks=range(1, 13),
    suits=tuple(_BOX_COLOURS),
    skips=2,
    labels={**_NUMBERS, SKIP: "skip", JOKER: "wild"},
    names={**dict(enumerate(("wild", "one", *RANK_NAMES[2:11], "eleven", "twelve"))), SKIP: "skip"},
    suit_names=_BOX_COLOURS,
    colours=_BOX_COLOURS,
    classes=(*_NUMBERS.values(), "skip", "wild"),
    values={**{n: 5 if rank < 10 else 10 for rank, n in _NUMBERS.items()}, "skip": 15, "wild": 25},
    example_suits=("R", "B"),
    example_hand=later("12 5 skip wild, or 5r 12b"),
    example_keys="12+5+s",
    how_to_type=later(
        "Cards are 1 to 12, each with R, B, G or Y if you like, S for a skip and W for a wild."
    ),
    how_to_name="Cards are 1 to 12, skip and wild, or a colour and a number, such as red-1.",
    keys={SKIP: "s", JOKER: "w"},
    articles=("a", "an"),
    # Translators: with the boxed pack, the words before an = give way to those after it, in every
    # sentence about cards. List as many as you need, in lower case and with phrases first.
    own_words=later(
        "flush=colour group, flushes=colour groups, joker=wild, jokers=wilds, "
        "suit=colour, suits=colours, rank=number, ranks=numbers"
    ),
)
DECKS = {deck.name: deck for deck in (STANDARD, BOXED)}


def show(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def to_type(*cards: Card) -> str:
    """For an example to copy. A suit's letter may mean another suit in another language."""
    return spell(cards) if typed.get() == ENGLISH else show(cards)


def shown(word: str) -> str:
    """A deck's name for a rank, for several of a rank, for a suit or for a colour, translated."""
    if written.get() == ENGLISH:
        return word
    words = next(words for words in WORD_LISTS if word in words.split(", "))
    return translated(words).split(", ")[words.split(", ").index(word)]


@cache
def class_names(card: Card) -> tuple[str, ...]:
    """What a rules file can call this card, the most particular first: `red-A`, `A`."""
    deck = card.deck
    if card.rank == JOKER:
        return (deck.names[JOKER],)
    label = deck.labels[card.rank]
    return (f"{deck.colours[card.suit]}-{label}", label) if card.suit else (label,)


def possible_cards(card: Card) -> list[Card]:
    """Every card that this one could be, given that its suit may have been left out."""
    if card.suit or card.rank not in RANKS:
        return [card.face]
    deck = card.deck
    return [deck.card(card.rank, suit) for suit in deck.suits]
