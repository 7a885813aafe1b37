"""The rules of one variant, as data.

These structs are at once the keys of a rules file and the copy that a stored game keeps.
"""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from scorekeeper.errors import InputError, Remedy
from scorekeeper.language import later, tr, translated, trn
from scorekeeper.rummy import scheme as s
from scorekeeper.rummy.cards import (
    DECKS,
    JOKER,
    SKIP,
    SUITS,
    Card,
    Deck,
    DeckName,
    class_names,
    possible_cards,
    to_type,
)
from scorekeeper.rummy.contract import Ace, Contract, Ending, Kind, Need, RunSuits, name_of
from scorekeeper.rummy.scheme import MAX_DEALS, MAX_POINTS, MAX_TARGET
from scorekeeper.wording import listing

MIN_PLAYERS, MAX_PLAYERS = 2, 12
MAX_MELDS = 6
MAX_ALTERNATIVES = 5
MAX_TIMES = 100
MAX_DECKS, MAX_JOKERS = 20, 80

SameSuit = Literal["free", "not-identical", "apart", "two-apart", "ninth-card", "never"]
Swap = Literal["replay", "keep", "move", "none"]

# The bounds keep every count small enough to show and to search.
Count = Annotated[int, Meta(ge=0, le=60)]
Limit = Count | Literal["any"]
Length = Annotated[int, Meta(ge=2, le=14)]
Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
MAX_TOTAL = 10 * MAX_TARGET + 9
TotalPoints = Annotated[int, Meta(ge=-MAX_TOTAL, le=MAX_TOTAL)]
Start = Literal["worst", "average"] | TotalPoints
PlayerCount = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
MeldCount = Annotated[int, Meta(ge=0, le=MAX_MELDS)]
WildLimit = Limit | Annotated[dict[int, Count], Meta(min_length=1)]
Times = Annotated[int, Meta(ge=0, le=MAX_TIMES)]
OneLine = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z", max_length=200)]

NO_LIMIT = 999
WILD_VALUE = "wild"  # a key of `values`, beside the cards
_Switch = TypeVar("_Switch")


def bound(limit: Limit) -> int:
    return NO_LIMIT if limit == "any" else limit


def at_length(limits: dict[int, int], length: int) -> int:
    """Each limit holds from its length upwards, and the first also below that."""
    return limits[max((step for step in limits if step <= length), default=min(limits))]


class Stored(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Immutable data that is stored. An unknown field is an error, never dropped."""


class OwnLimits(Stored, frozen=True):
    """One meld of a deal. Its limits hold together with the game's."""

    length: Length
    longest: Length | Literal["any"] = "any"
    max_wilds: WildLimit = "any"

    def need(self, kind: Kind) -> Need:
        wilds = self.max_wilds
        steps = wilds if isinstance(wilds, dict) else {} if wilds == "any" else {0: wilds}
        longest = None if self.longest == "any" else self.longest
        return Need(kind, self.length, longest, tuple(sorted(steps.items())))


class OwnSet(OwnLimits, frozen=True):
    repeat_suits: bool = True

    def need(self, kind: Kind) -> Need:
        return super().need(kind)._replace(repeat_suits=self.repeat_suits)


class OwnRun(OwnLimits, frozen=True):
    ace: Ace = "wraps"

    def need(self, kind: Kind) -> Need:
        return super().need(kind)._replace(ace=self.ace)


Sets = MeldCount | tuple[Length | OwnSet, ...]
Runs = MeldCount | tuple[Length | OwnRun, ...]


def with_limits(melds: Sets | Runs) -> list[OwnLimits]:
    return [] if isinstance(melds, int) else [m for m in melds if isinstance(m, OwnLimits)]


class Alternative(Stored, frozen=True):
    """Other melds that also meet a deal's contract."""

    sets: Sets = 0
    runs: Runs = 0
    flushes: tuple[Length, ...] = ()
    pure: MeldCount = 0
    run_suits: RunSuits | None = None


class DealRules(Stored, frozen=True):
    """One deal as a rules file gives it. A switch left out follows the game's."""

    cards: Annotated[int, Meta(ge=1, le=39)]
    sets: Sets = 0
    runs: Runs = 0
    ending: Ending = "normal"
    longer_melds: bool | None = None
    wilds_per_meld: Limit | None = None
    buys: Limit | None = None
    flushes: tuple[Length, ...] = ()
    pure: MeldCount = 0
    run_suits: RunSuits | None = None
    extra_melds: bool | None = None
    alternatives: Annotated[tuple[Alternative, ...], Meta(max_length=MAX_ALTERNATIVES)] = field(
        default=(), name="or"
    )
    wilds: tuple[str, ...] | None = None
    times: Annotated[int, Meta(ge=1, le=MAX_TIMES)] = 1


class Pack(Stored, frozen=True):
    up_to_players: PlayerCount
    decks: Annotated[int, Meta(ge=1, le=MAX_DECKS)]
    jokers: Annotated[int, Meta(ge=0, le=MAX_JOKERS)]

    def size(self, deck: Deck) -> int:
        return self.decks * deck.size + self.jokers

    def text(self, deck: Deck) -> str:
        if not deck.is_numbered:
            return str(self)
        wilds = trn("{n} wild", "{n} wilds", self.jokers)
        skips = trn("{n} skip", "{n} skips", self.decks * deck.skips)
        return tr(
            "{cards} cards (1 to 12 in four colours, {wilds} and {skips})",
            cards=self.size(deck),
            wilds=wilds,
            skips=skips,
        )

    def with_decks(self, decks: int) -> "Pack":
        """Each deck that is added or taken away brings its share of the jokers."""
        jokers = self.jokers + (decks - self.decks) * (self.jokers // self.decks)
        return Pack(self.up_to_players, decks, jokers)

    def __str__(self) -> str:
        if not self.jokers:
            return trn("{n} deck and no jokers", "{n} decks and no jokers", self.decks)
        decks = trn("{n} deck", "{n} decks", self.decks)
        return listing([decks, trn("{n} joker", "{n} jokers", self.jokers)])


NO_PACK = Pack(MAX_PLAYERS, 0, 0)


class MeldRules(Stored, frozen=True):
    shortest: Length
    longest: Length | Literal["any"]
    max_wilds: WildLimit
    all_wild: bool

    def wild_limit(self, length: int) -> int:
        limit = self.max_wilds
        return at_length(limit, length) if isinstance(limit, dict) else bound(limit)


_FLUSHES = MeldRules(shortest=2, longest="any", max_wilds="any", all_wild=False)


class SetRules(MeldRules, frozen=True):
    repeat_suits: bool
    same_rank: bool
    stay_pure: bool = False


class RunRules(MeldRules, frozen=True):
    ace: Ace
    same_suit: SameSuit
    adjacent_wilds: bool
    suits: RunSuits = "one"


class WildRules(Stored, frozen=True):
    extra: tuple[str, ...]
    outnumber_naturals: bool
    swap: Swap
    swap_from: tuple[Literal["runs", "run-ends", "sets"], ...] = ("runs",)
    set_swap_cards: Annotated[int, Meta(ge=1, le=2)] = 1
    natural_as_itself: bool = False
    lay_off: bool = True
    swap_extra: bool = True


class LaydownRules(Stored, frozen=True):
    longer_melds: bool
    wilds_per_meld: Limit
    wilds_in_all: Limit
    extra_melds: bool = False


class Bonus(Stored, frozen=True):
    """It has `points`, or multiplies hands, or adds `buys` to those of the game."""

    points: Points | None = None
    going_out: bool = False
    about: OneLine = ""
    times: Times | None = None
    to: Literal["player", "others"] | None = None
    buys: Annotated[int, Meta(ge=1, le=60)] | None = None
    at_end: Literal["leader", "only-scorer", "each-deal-scored"] | None = None
    empty_hand: bool = False  # only a player with no cards left can earn it


_ORDERS = {"lowest": s.Lowest, "highest": s.Highest, "last-left": s.Longest}


class Rules(Stored, frozen=True):
    """Everything that decides a score or a verdict."""

    name: OneLine
    preset: OneLine  # the nearest preset that these rules extend, for its prose
    title: OneLine
    min_players: PlayerCount
    max_players: PlayerCount
    direction: Literal["left", "right"]
    ties: Literal["shared", "most-deals-won", "play-on"]
    buys: Limit
    packs: tuple[Pack, ...]
    deals: Annotated[tuple[DealRules, ...], Meta(max_length=MAX_DEALS)]
    values: dict[str, Annotated[int, Meta(ge=0, le=MAX_POINTS)]]
    sets: SetRules
    runs: RunRules
    wilds: WildRules
    laydown: LaydownRules
    bonuses: dict[OneLine, Bonus] = {}
    advance: Literal["together", "when-made"] = "together"
    winner: Literal["lowest", "highest", "last-left", "first-to-finish", "out-on-last"] = "lowest"
    count_hands: bool = True
    buys_per_game: Limit = "any"
    kind: Literal["rummy", "cards", "points"] = "rummy"
    deals_per_game: Annotated[int, Meta(ge=1, le=MAX_DEALS)] | Literal["any"] | None = None
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None
    hands_to: Literal["self", "winner", "both"] = "self"
    max_hand: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None
    resets: dict[TotalPoints, TotalPoints] = {}
    late_start: Start = "worst"
    card_pack: DeckName = "standard"

    @property
    def deck(self) -> Deck:
        return DECKS[self.card_pack]

    @property
    def run_span(self) -> int:
        """How many places a suit has for a run to cover."""
        return self.deck.ranks[-1] + (self.runs.ace == "low-or-high")

    @property
    def scheme(self) -> s.Scheme:
        ladder = self.advance == "when-made"
        return s.Scheme(
            s.WhenMade(self.winner == "out-on-last") if ladder else s.Together(),
            s.HandParts(self.count_hands, ladder, self.kind != "points", self.kind == "rummy"),
            s.Tally(self.hands_to, self.max_hand, self.resets),
            s.TopOfLadder(None, contracts=len(self.deals)) if ladder else self._end(),
            _ORDERS.get(self.winner, s.Furthest)(),
        )

    def _end(self) -> s.AfterDeals:
        length = self.deals_per_game or len(self.deals) or "any"
        deals, plays_on = None if length == "any" else length, self.ties == "play-on"
        if self.target is None:
            return s.AfterDeals(deals, plays_on)
        end = s.LastLeft if self.winner == "last-left" else s.Target
        return end(deals, plays_on, self.target)

    @property
    def unit(self) -> str:
        return self.scheme.advance.unit

    @property
    def has_buys(self) -> bool:
        limits = (self.buys if deal.buys is None else deal.buys for deal in self.deals)
        return bool(self.buys_per_game) and any(limits)

    @property
    def names_only_cards(self) -> bool:
        """Does every card have a value, and is everything that has one, or is wild, a card?"""
        wilds = {*self.wilds.extra, *(name for deal in self.deals for name in deal.wilds or ())}
        deck, valued = self.deck, self.values.keys()
        named = (valued - {WILD_VALUE}) | wilds
        is_skip_wild = deck.labels.get(SKIP) in wilds
        return set(deck.classes) <= valued and named <= set(deck.all_classes) and not is_skip_wild

    @property
    def has_what_it_needs(self) -> bool:
        """Only a game with no melds can do without deals and packs."""
        return self.kind != "rummy" or bool(self.deals and self.packs)

    @property
    def most_in_all(self) -> int:
        """The largest total that may be typed."""
        return MAX_TOTAL if self.kind == "points" or self.target else MAX_POINTS

    def for_deal(self, number: int) -> "Rules":
        """With that deal's wild cards, as the judge and the count of a hand need them."""
        extra = self.deal(number).wilds
        return self if extra is None else replace(self, wilds=replace(self.wilds, extra=extra))

    def value(self, card: Card) -> int:
        """The card's penalty points. A missing suit is an error only where it matters."""
        values = self.possible_values(card)
        if len(values) > 1:
            raise needs_suit(card, tr("Its colour decides its points here."))
        return values.pop()

    def possible_values(self, card: Card) -> set[int]:
        # In a pack with a card called wild, that value is the card's own.
        while_wild = WILD_VALUE in self.values and WILD_VALUE not in self.deck.classes
        return {
            self.values[WILD_VALUE]
            if while_wild and card.rank != JOKER and self.is_wild(possible)
            else next(self.values[name] for name in class_names(possible) if name in self.values)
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
            raise needs_suit(card, tr("Its colour decides whether it is wild here."))
        return answers.pop()

    def of(self, kind: Kind) -> MeldRules:
        return self.sets if kind == "set" else self.runs if kind == "run" else _FLUSHES

    def longest(self, kind: Kind) -> int:
        if kind == "run":
            return min(bound(self.runs.longest), self.run_span)
        if kind == "flush":
            return NO_LIMIT
        return min(bound(self.sets.longest), NO_LIMIT if self.sets.repeat_suits else len(SUITS))

    def contract(self, number: int) -> Contract:
        deal, laydown = self.deal(number), self.laydown
        longer = _either(deal.longer_melds, laydown.longer_melds)
        if deal.ending != "normal":
            longer = deal.ending != "whole-hand-with-discard"

        def resolved(melds: DealRules | Alternative) -> Contract:
            contract = Contract(
                number,
                deal.cards,
                self._lengths("set", melds.sets),
                self._lengths("run", melds.runs),
                self._lengths("flush", melds.flushes),
                melds.pure,
                melds.run_suits or deal.run_suits or self.runs.suits,
                _either(deal.extra_melds, laydown.extra_melds),
                deal.ending,
                longer,
                bound(_either(deal.wilds_per_meld, laydown.wilds_per_meld)),
                bound(_either(deal.buys, self.buys)),
                deal.times,
            )
            usual: dict[Kind, int] = {"set": self.sets.shortest, "run": self.runs.shortest}
            needs = [own.need("set") for own in with_limits(melds.sets)]
            needs += [own.need("run") for own in with_limits(melds.runs)]
            return contract._replace(
                name=name_of(contract, usual, self.runs.suits, self.deck),
                limited=tuple(need for need in needs if need.is_limited),
            )

        return resolved(deal)._replace(alternatives=tuple(map(resolved, deal.alternatives)))

    def contracts(self) -> list[Contract]:
        return [self.contract(number) for number in range(1, len(self.deals) + 1)]

    def stock(self, pack: Pack, players: int) -> int:
        """The cards left to draw from in the largest deal, after one is turned up."""
        each = max((deal.cards for deal in self.deals), default=0)
        return pack.size(self.deck) - players * each - 1

    def pack(self, players: int) -> Pack:
        """The listed pack for this many players, grown until it can be dealt."""
        if not self.packs:
            return NO_PACK
        by_size = sorted(self.packs, key=lambda pack: pack.up_to_players)
        pack = next((pack for pack in by_size if players <= pack.up_to_players), by_size[-1])
        while self.stock(pack, players) < 1:
            pack = pack.with_decks(pack.decks + 1)
        return pack

    def _lengths(self, kind: Kind, melds: Sets | Runs) -> tuple[int, ...]:
        if isinstance(melds, int):
            return (self.of(kind).shortest,) * melds
        return tuple(sorted((m if isinstance(m, int) else m.length for m in melds), reverse=True))

    @property
    def last_number(self) -> int:
        """Of a deal or, on a ladder, of a contract."""
        return len(self.deals) if self.advance == "when-made" else self.scheme.end.most_deals

    def deal(self, number: int) -> DealRules:
        """The list repeats, in a game that outlasts it."""
        if 1 <= number <= len(self.deals):
            return self.deals[number - 1]
        if not 1 <= number <= (most := self.last_number):
            message = (
                later("There is no contract {number} in {rules}. Choose 1 to {most}.")
                if self.scheme.advance.own_contracts
                else later("There is no deal {number} in {rules}. Choose 1 to {most}.")
            )
            title = translated(self.title)
            raise InputError("unknown-deal", tr(message, number=number, rules=title, most=most))
        return self.deals[(number - 1) % len(self.deals)] if self.deals else DealRules(0)


def _either(own: _Switch | None, inherited: _Switch) -> _Switch:
    return inherited if own is None else own


def needs_suit(card: Card, why: str = "", suit: str = "") -> InputError:
    deck = card.deck
    example = to_type(deck.card(card.rank, suit or deck.example_suits[0]))
    ask = tr("{card} needs its suit, as in {example}.", card=card.face.pretty, example=example)
    return InputError("suit-needed", deck.worded(f"{ask} {why}".strip()))


def not_wild(card: Card) -> InputError:
    message = tr("{card} is not wild here, so type it without the =.", card=card.face.pretty)
    return InputError("not-wild", message)


def require_melds(rules: Rules) -> None:
    if not rules.scheme.entry.melds:
        message = later("{rules} only keeps the score, and has nothing for the referee to judge.")
        raise _no_referee(message, rules)


def require_cards(rules: Rules) -> None:
    if not rules.scheme.entry.cards:
        raise _no_referee(later("{rules} is kept in points, not by cards."), rules)


def _no_referee(message: str, rules: Rules) -> InputError:
    remedy = Remedy(tr("To see other rules"), "rules", list=True)
    return InputError("no-referee", tr(message, rules=translated(rules.title)), remedy)
