"""The rules of one variant, as data.

These structs are at once the keys of a rules file and the copy that a stored game keeps.
"""

from collections import Counter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, SUITS, Card, class_names, possible_cards
from scorekeeper.wording import listing, plural

MIN_PLAYERS, MAX_PLAYERS = 2, 12
MAX_DEALS = 50
MAX_MELDS = 6
MAX_POINTS = 9999
MAX_DECKS, MAX_JOKERS = 20, 80
DECK_SIZE = 52

Kind = Literal["set", "run"]
Ending = Literal["normal", "whole-hand", "whole-hand-with-discard", "whole-hand-optional-discard"]
Ace = Literal["low-or-high", "high", "low", "wraps"]
SameSuit = Literal["free", "not-identical", "apart", "ninth-card", "never"]
Swap = Literal["replay", "keep", "move", "none"]

# The bounds keep every count small enough to show and to search.
Count = Annotated[int, Meta(ge=0, le=60)]
Limit = Count | Literal["any"]
Length = Annotated[int, Meta(ge=2, le=14)]
Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
PlayerCount = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
Melds = Annotated[int, Meta(ge=0, le=MAX_MELDS)] | tuple[Length, ...]
OneLine = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z", max_length=200)]

KINDS: tuple[Kind, ...] = ("set", "run")
NO_LIMIT = 999


def bound(limit: Limit) -> int:
    return NO_LIMIT if limit == "any" else limit


class Stored(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Immutable data that is stored. An unknown field is an error, never dropped."""


class DealRules(Stored, frozen=True):
    """One deal as a rules file gives it. A switch left out follows the game's."""

    cards: Annotated[int, Meta(ge=1, le=39)]
    sets: Melds = 0
    runs: Melds = 0
    ending: Ending = "normal"
    longer_melds: bool | None = None
    wilds_per_meld: Limit | None = None
    buys: Limit | None = None


class Pack(Stored, frozen=True):
    up_to_players: PlayerCount
    decks: Annotated[int, Meta(ge=1, le=MAX_DECKS)]
    jokers: Annotated[int, Meta(ge=0, le=MAX_JOKERS)]

    @property
    def size(self) -> int:
        return self.decks * DECK_SIZE + self.jokers

    def with_decks(self, decks: int) -> "Pack":
        """Each deck that is added or taken away brings its share of the jokers."""
        jokers = self.jokers + (decks - self.decks) * (self.jokers // self.decks)
        return Pack(self.up_to_players, decks, jokers)

    def __str__(self) -> str:
        return f"{plural(self.decks, 'deck')} and {plural(self.jokers, 'joker')}"


class MeldRules(Stored, frozen=True):
    shortest: Length
    longest: Length | Literal["any"]
    max_wilds: Limit | Annotated[dict[int, Count], Meta(min_length=1)]
    all_wild: bool

    def wild_limit(self, length: int) -> int:
        if not isinstance(self.max_wilds, dict):
            return bound(self.max_wilds)
        reached = [step for step in self.max_wilds if step <= length]
        return self.max_wilds[max(reached, default=min(self.max_wilds))]


class SetRules(MeldRules, frozen=True):
    repeat_suits: bool
    same_rank: bool


class RunRules(MeldRules, frozen=True):
    ace: Ace
    same_suit: SameSuit
    adjacent_wilds: bool

    @property
    def span(self) -> int:
        """How many places a suit has for a run to cover."""
        return 14 if self.ace == "low-or-high" else 13


class WildRules(Stored, frozen=True):
    extra: tuple[str, ...]
    outnumber_naturals: bool
    swap: Swap


class LaydownRules(Stored, frozen=True):
    longer_melds: bool
    wilds_per_meld: Limit
    wilds_in_all: Limit


class Bonus(Stored, frozen=True):
    points: Points
    going_out: bool = False
    about: OneLine = ""


class Contract(NamedTuple):
    """What one deal asks for, with every switch resolved."""

    number: int
    cards: int
    sets: tuple[int, ...]
    runs: tuple[int, ...]
    ending: Ending
    longer_melds: bool
    wilds_per_meld: int
    buys: int
    text: str

    def lengths(self, kind: Kind) -> tuple[int, ...]:
        return self.sets if kind == "set" else self.runs

    @property
    def size(self) -> int:
        return sum(self.sets) + sum(self.runs)

    @property
    def melds(self) -> int:
        return len(self.sets) + len(self.runs)

    @property
    def whole_hand(self) -> bool:
        return self.ending != "normal"

    @property
    def title(self) -> str:
        return f"{self.text}, whole hand" if self.whole_hand else self.text

    @property
    def fewest_cards(self) -> int:
        """The smallest legal lay-down."""
        held = {"whole-hand": self.cards + 1, "whole-hand-optional-discard": self.cards}
        return max(self.size, held.get(self.ending, 0))


class Rules(Stored, frozen=True):
    """Everything that decides a score or a verdict."""

    name: OneLine
    preset: OneLine  # the nearest preset that these rules extend, for its prose
    title: OneLine
    min_players: PlayerCount
    max_players: PlayerCount
    direction: Literal["left", "right"]
    ties: Literal["shared", "most-deals-won"]
    buys: Limit
    packs: Annotated[tuple[Pack, ...], Meta(min_length=1)]
    deals: Annotated[tuple[DealRules, ...], Meta(min_length=1, max_length=MAX_DEALS)]
    values: dict[str, Annotated[int, Meta(ge=0, le=MAX_POINTS)]]
    sets: SetRules
    runs: RunRules
    wilds: WildRules
    laydown: LaydownRules
    bonuses: dict[OneLine, Bonus] = {}

    def value(self, card: Card) -> int:
        """The card's penalty points. A missing suit is an error only where it matters."""
        values = self.possible_values(card)
        if len(values) > 1:
            raise _needs_suit(card, "its colour decides its points")
        return values.pop()

    def possible_values(self, card: Card) -> set[int]:
        return {
            next(self.values[name] for name in class_names(possible) if name in self.values)
            for possible in possible_cards(card)
        }

    def is_wild(self, card: Card) -> bool:
        if card.rank == JOKER or not self.wilds.extra:
            return card.rank == JOKER
        answers = {
            any(name in self.wilds.extra for name in class_names(possible))
            for possible in possible_cards(card)
        }
        if len(answers) > 1:
            raise _needs_suit(card, "its colour decides whether it is wild")
        return answers.pop()

    def of(self, kind: Kind) -> MeldRules:
        return self.sets if kind == "set" else self.runs

    def longest(self, kind: Kind) -> int:
        if kind == "run":
            return min(bound(self.runs.longest), self.runs.span)
        return min(bound(self.sets.longest), NO_LIMIT if self.sets.repeat_suits else len(SUITS))

    def contract(self, number: int) -> Contract:
        if not 1 <= number <= len(self.deals):
            raise InputError(
                "unknown-deal",
                f"There is no deal {number} in {self.title}. Choose 1 to {len(self.deals)}.",
            )
        deal = self.deals[number - 1]
        sets, runs = self._lengths("set", deal.sets), self._lengths("run", deal.runs)
        longer = self.laydown.longer_melds if deal.longer_melds is None else deal.longer_melds
        if deal.ending != "normal":
            longer = deal.ending != "whole-hand-with-discard"
        wilds = self.laydown.wilds_per_meld if deal.wilds_per_meld is None else deal.wilds_per_meld
        buys = self.buys if deal.buys is None else deal.buys
        text = listing([*self._phrases("set", sets), *self._phrases("run", runs)])
        return Contract(
            number, deal.cards, sets, runs, deal.ending, longer, bound(wilds), bound(buys), text
        )

    def contracts(self) -> list[Contract]:
        return [self.contract(number) for number in range(1, len(self.deals) + 1)]

    def stock(self, pack: Pack, players: int) -> int:
        """The cards left to draw from in the largest deal, after one is turned up."""
        return pack.size - players * max(deal.cards for deal in self.deals) - 1

    def pack(self, players: int) -> Pack:
        """The listed pack for this many players, grown until it can be dealt."""
        by_size = sorted(self.packs, key=lambda pack: pack.up_to_players)
        pack = next((pack for pack in by_size if players <= pack.up_to_players), by_size[-1])
        while self.stock(pack, players) < 1:
            pack = pack.with_decks(pack.decks + 1)
        return pack

    def _lengths(self, kind: Kind, melds: int | tuple[int, ...]) -> tuple[int, ...]:
        if isinstance(melds, int):
            return (self.of(kind).shortest,) * melds
        return tuple(sorted(melds, reverse=True))

    def _phrases(self, kind: Kind, lengths: tuple[int, ...]) -> list[str]:
        phrases = []
        for length, count in Counter(lengths).items():
            if length == self.of(kind).shortest:
                phrases.append(plural(count, kind))
            elif (kind, length) == ("set", 2):
                phrases.append(plural(count, "pair"))
            else:
                phrases.append(f"{plural(count, kind)} of {length}")
        return phrases


def _needs_suit(card: Card, why: str) -> InputError:
    face = card.face
    return InputError(
        "suit-needed", f"{face} needs its suit, because {why} here. Type {face}H or {face}S, say."
    )
