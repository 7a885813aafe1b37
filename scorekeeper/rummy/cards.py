"""Playing cards."""

from collections.abc import Iterable
from typing import NamedTuple

JOKER, ACE, KING = 0, 1, 13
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

# How rules files name cards.
PLAIN_CLASSES = (*RANK_LABELS[2:], "A", "joker")
CARD_CLASSES = (
    *PLAIN_CLASSES,
    *(f"{colour}-{label}" for colour in ("red", "black") for label in PLAIN_CLASSES[:-1]),
)


class Card(NamedTuple):
    """A card. `suit` is empty when it was not given; `stands_for` is set on a declared wild."""

    rank: int
    suit: str = ""
    stands_for: "Card | None" = None

    def __str__(self) -> str:
        """The notation that JSON uses and that can be typed back: `10H`, `JK=6H`."""
        face = RANK_LABELS[self.rank] + self.suit
        return f"{face}={self.stands_for}" if self.stands_for else face

    @property
    def pretty(self) -> str:
        face = RANK_LABELS[self.rank] + SUIT_SYMBOLS[self.suit]
        return f"{face}={self.stands_for.pretty}" if self.stands_for else face

    @property
    def face(self) -> "Card":
        """The physical card, without any declaration."""
        return Card(self.rank, self.suit)

    @property
    def counts_as(self) -> "Card":
        return self.stands_for or self


def show(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def ranks_name(rank: int) -> str:
    """`kings`, `sixes`."""
    name = RANK_NAMES[rank]
    return f"{name}es" if name.endswith("x") else f"{name}s"


def class_names(card: Card) -> tuple[str, ...]:
    """What a rules file can call this card, the most particular first: `red-A`, `A`."""
    if card.rank == JOKER:
        return ("joker",)
    label = RANK_LABELS[card.rank]
    return (f"{COLOURS[card.suit]}-{label}", label) if card.suit else (label,)


def possible_cards(card: Card) -> list[Card]:
    """Every card that this one could be, given that its suit may have been left out."""
    if card.suit or card.rank == JOKER:
        return [card.face]
    return [Card(card.rank, suit) for suit in SUITS]
