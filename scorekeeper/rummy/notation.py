"""Reading cards from the way people type them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

from scorekeeper.errors import InputError
from scorekeeper.language import tr
from scorekeeper.rummy.cards import (
    DECKS,
    JOKER,
    RANK_LABELS,
    RANK_NAMES,
    RANKS,
    STANDARD,
    SUIT_NAMES,
    Card,
    Deck,
    spell,
)
from scorekeeper.rummy.interpreter import as_notation, how_many, is_known
from scorekeeper.rummy.numbered import reader
from scorekeeper.rummy.speech import without_articles
from scorekeeper.rummy.vocabulary import CARDS, table
from scorekeeper.wording import did_you_mean, nearest, quoted

MAX_CARDS = 60

_RANKS = {
    **{label.lower(): rank for rank, label in enumerate(RANK_LABELS)},
    **{name: rank for rank, name in enumerate(RANK_NAMES)},
    "t": 10,
    "w": JOKER,
    "🃏": JOKER,
}
_SUITS = dict(zip("cdhs♣♦♥♠♧♢♡♤❤", "CDHSCDHSCDHSH", strict=True))
_SYMBOL = "[♣♦♥♠♧♢♡♤❤]"
_SUIT = f"[{''.join(_SUITS)}]"
_RANK = "10|[2-9tjqka]"

# A rank's name is a word by itself: "jacks" must not be read as J, A♣, K♠, nor "kings" as K♠.
_NAMED = re.compile(rf"({'|'.join(RANK_NAMES)}|jk)({_SYMBOL})?(?:=({_RANK})({_SUIT})?)?")
_SHORT = re.compile(rf"(joker|w|🃏|{_RANK})({_SUIT})?(?:=({_RANK})({_SUIT})?)?")
_SPELT_SUIT = re.compile(rf"\s+(?:of\s+)?({'|'.join(SUIT_NAMES.values())})\b")
_SYMBOL_OF = dict(zip(SUIT_NAMES.values(), "♣♦♥♠", strict=True))
_NUMBERS = {**{name: n for n, name in enumerate(RANK_NAMES[2:11], 2)}, "one": 1}
_SINGULARS = {STANDARD.plural(rank): name for rank, name in enumerate(RANK_NAMES)}
# A count goes only with a plural, since `2 5s` is two cards already.
_COUNTED = re.compile(
    rf"(?<![^\s,+-])(?:([1-9]\d?|{'|'.join(_NUMBERS)}) ({'|'.join(_SINGULARS)})"
    rf"|(?:1|(?<=\s)one) ({'|'.join(RANK_NAMES)}))({_SYMBOL})?(?![^\s,+-])"
)
_AND = re.compile(r"(?<=\S),? (?:and|&) ")
_TIDY = str.maketrans("−–—", "---", "\ufe0e\ufe0f\ufeff\u200b")


def normalise(text: str) -> str:
    """Lower case, with the dashes, digits and emoji of any keyboard made plain."""
    return unicodedata.normalize("NFKC", text).translate(_TIDY).lower().strip()


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,+-]+", normalise(text))


def read_cards(text: str, deck: Deck = STANDARD) -> list[Card]:
    """Cards exactly as typed, for counting."""
    return read_keys(_plain(text, deck), deck)


def read_keys(text: str, deck: Deck = STANDARD) -> list[Card]:
    """Cards that a program wrote, which are in English whatever language is typed."""
    return _checked([card for word in _words(text, deck) for card in word], deck)


def reads_as_cards(text: str, deck: Deck = STANDARD) -> bool:
    try:
        return bool(read_cards(text, deck))
    except InputError:
        return False


def read_holding(text: str, deck: Deck = STANDARD) -> list[Card]:
    """Loose cards for the referee: a suit at the end of a word covers its run (`3456h`)."""
    words = _words(_plain(text, deck), deck)
    return _checked([card for word in words for card in _spread_suit(word)], deck)


def read_meld(text: str, deck: Deck = STANDARD) -> list[Card]:
    """One meld: a suit at the very end covers the run, however it is spaced (`3 4 5 6h`)."""
    text = _plain(text, deck)
    words = [_spread_suit(word) for word in _words(text, deck)]
    # A colour is said first, so `red 3 4 5` is all red.
    opening = deck.is_numbered and text.partition(" ")[0] in deck.suit_names.values()
    return _checked(_spread_suit([card for word in words for card in word], opening), deck)


def read_melds(text: str, deck: Deck = STANDARD) -> list[list[Card]]:
    melds = [read_meld(part, deck) for part in normalise(text).split("/") if tokens(part)]
    _checked([card for meld in melds for card in meld], deck)
    return melds


def to_stored(cards: Sequence[Card]) -> str:
    """Any but the standard pack is named, since a game's rules can change under its hands."""
    named = cards and cards[0].deck is not STANDARD
    return f"{cards[0].deck.name}: {spell(cards)}" if named else spell(cards)


def from_stored(text: str) -> list[Card]:
    name, _, cards = text.rpartition(": ")
    deck = next((deck for deck in DECKS.values() if deck.name == name), STANDARD)
    return read_keys(cards, deck) if cards else []


def stored_faces(text: str) -> list[str]:
    return text.rpartition(": ")[2].split()


def _plain(text: str, deck: Deck) -> str:
    return as_notation(normalise(text), deck)


def _words(text: str, deck: Deck) -> list[list[Card]]:
    if deck.is_numbered:
        return reader(deck).words(normalise(text))
    text = _SPELT_SUIT.sub(lambda match: _SYMBOL_OF[match[1]], normalise(text))
    text = re.sub(r" ?= ?", "=", " ".join(text.split()))
    text = re.sub(rf" ({_SUIT})(?![^\s,+-])", r"\1", text)
    text = without_articles(text)
    text = re.sub(rf"\b(?:a )?pair of (?={'|'.join(_SINGULARS)})", "2 ", text)
    text = _COUNTED.sub(_each_card, _AND.sub(" ", text))
    return [
        [card for token in tokens(word) for card in _read_token(token, text)]
        for word in re.split(r"[ ,]", text)
    ]


def _each_card(counted: re.Match[str]) -> str:
    count, plural, singular, suit = counted.groups()
    copies = _NUMBERS.get(count) or int(count or 1)
    return " ".join([_SINGULARS.get(plural, singular) + (suit or "")] * copies)


def _read_token(token: str, text: str) -> list[Card]:
    if named := _NAMED.fullmatch(token):
        return [_card(named)]
    if token in _SINGULARS:
        raise how_many(token)
    if "jk" in token:
        raise InputError(
            "ambiguous-card",
            tr(
                "{text} could hold a joker, or a jack and a king. Type {joker} for the joker, "
                "or {cards} for the two cards.",
                text=quoted(token),
                joker=quoted(token.replace("jk", "w")),
                cards=quoted(token.replace("jk", "j k")),
            ),
        )
    if "jack" in token:
        raise _unreadable(token, token, text)
    cards = []
    position = 0
    while position < len(token):
        match = _SHORT.match(token, position)
        if not match:
            raise _unreadable(token, token[position:], text)
        cards.append(_card(match))
        position = match.end()
    return cards


def _card(match: re.Match[str]) -> Card:
    rank, suit, declared_rank, declared_suit = match.groups()
    declared = Card(_RANKS[declared_rank], _SUITS.get(declared_suit, "")) if declared_rank else None
    return Card(_RANKS[rank], _SUITS.get(suit, ""), declared)


def _spread_suit(cards: list[Card], opening: bool = False) -> list[Card]:
    """Give a closing suit to the cards before it, if they could be a run."""
    ranked = [card for card in cards if card.rank in RANKS]
    suited = [card for card in cards if card.suit]
    if len(suited) != 1 or not ranked or not (opening or suited[0] in (ranked[-1], cards[-1])):
        return cards
    repeats = len(ranked) - len({card.rank for card in ranked})
    # Only the longest run of all, ace to ace, holds a rank twice.
    if repeats > (len(cards) == 14) and not opening:
        return cards
    return [card._replace(suit=suited[0].suit if card.rank in RANKS else "") for card in cards]


def _checked(cards: list[Card], deck: Deck) -> list[Card]:
    if not cards:
        raise InputError(
            "no-cards",
            tr("No cards were given. Type them like this: {cards}.", cards=tr(deck.example_hand)),
        )
    if len(cards) > MAX_CARDS:
        raise InputError(
            "too-many-cards",
            tr(
                "That is {count} cards, and a hand holds at most {most}.",
                count=len(cards),
                most=MAX_CARDS,
            ),
        )
    if any(card.rank == JOKER and card.suit for card in cards):
        raise InputError(
            "unknown-card", tr("A joker has no suit. Type JK, or JK=7H to say what it stands for.")
        )
    return cards


def _unreadable(token: str, rest: str, text: str) -> InputError:
    """A misspelt word is blamed first, since it can strand a good one: `ten of harts`."""
    known = [*RANK_NAMES, *_SINGULARS, *SUIT_NAMES.values(), *chain(*table(CARDS).values())]
    for word in re.findall(r"[^\W\d]{4,}", text):
        if word not in known and not is_known(word) and (guess := nearest(word, known, 0.75)):
            fault = tr("{text} is not a card.", text=quoted(word))
            return InputError("unknown-card", fault + did_you_mean(word, [guess]))
    message = tr("{text} is not a card.", text=quoted(token))
    if rest != token and not token.isalpha():  # part of a word looks like lost keys
        message = tr(
            "{text} is not a card (from {rest} on).", text=quoted(token), rest=quoted(rest)
        )
    return InputError("unknown-card", f"{message} {tr(STANDARD.how_to_type)}")
