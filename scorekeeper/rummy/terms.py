"""The limits on a meld's shape. The judge and the solver both ask here, so they cannot differ."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.language import later, tr, trn
from scorekeeper.rummy.cards import ACE, KING, RANKS, SUITS
from scorekeeper.rummy.contract import Ace, Contract, Kind, Need, melds_named
from scorekeeper.rummy.rules import NO_LIMIT, Rules, at_length

STAYS_PURE = later(
    "Once down, the contract's pure set takes only a natural card of a suit that it lacks."
)
NO_WILDS = later("A wild card is never laid off.")
_OWN_ACES = {
    "low-or-high": later("The contract needs {meld} that does not go round the corner."),
    "high": later("The contract needs {meld} with any ace high."),
    "low": later("The contract needs {meld} with any ace low."),
}
_RANK_AT = (KING, *RANKS, *RANKS, *RANKS)  # by place


class Span(NamedTuple):
    """The places that a run covers. A low ace is place 1, a high one 14, and a wrapped two 15."""

    start: int
    length: int

    @property
    def ranks(self) -> tuple[int, ...]:
        return _RANK_AT[self.start : self.start + self.length]

    def is_just_below(self, other: "Span") -> bool:
        """Runs do not touch across the ace."""
        top = self.ranks[-1]
        return top not in (KING, ACE) and top + 1 == other.start

    def ranks_between(self, other: "Span") -> int:
        """Where they come closest, and never across the ace. It is -1 if they overlap."""
        return min(abs(own - theirs) for own in self._places for theirs in other._places) - 1

    @property
    def _places(self) -> list[int]:
        """With whatever goes round the corner back at the bottom."""
        places = range(self.start, self.start + self.length)
        return [place - KING if place > KING + 1 else place for place in places]


@cache
def spans(ace: Ace, length: int, top: int = KING) -> list[Span]:
    if ace == "wraps":
        return [Span(start, length) for start in range(ACE, KING + 1) if length <= KING]
    lowest, highest = (2 if ace == "high" else 1), (top if ace == "low" else top + 1)
    return [Span(start, length) for start in range(lowest, highest - length + 2)]


@cache
def _too_close(one: Span, other: Span) -> bool:
    return one.ranks_between(other) < 2


def ace_allows(need: Need, span: Span) -> bool:
    return need.ace == "wraps" or span in spans(need.ace, span.length)


def _too_many_wilds(wilds: int, rule: str) -> str:
    return " ".join([trn("It has {n} wild card.", "It has {n} wild cards.", wilds), rule])


class Terms(NamedTuple):
    """The rules for a meld in one deal, as it is first laid or once it is on the table.

    `rules` are those of `Rules.for_deal`, and `contract` is one of its `choices`.
    """

    rules: Rules
    contract: Contract
    first_laid: bool = False

    @property
    def choices(self) -> list["Terms"]:
        return [self._replace(contract=choice) for choice in self.contract.choices]

    def shortest(self, kind: Kind) -> int:
        usual = [] if kind == "flush" else [self.rules.of(kind).shortest]
        return min([*usual, *self.contract.lengths(kind)], default=NO_LIMIT)

    def length_faults(self, kind: Kind, length: int) -> list[str]:
        if length < (shortest := self.shortest(kind)):
            return [tr("It needs at least {number} cards.", number=shortest)]
        if length > (longest := self.rules.longest(kind)):
            return [tr("It may have at most {number} cards.", number=longest)]
        return []

    def wild_faults(self, kind: Kind, length: int, wilds: int) -> list[str]:
        meld_rules, faults = self.rules.of(kind), []
        limit = meld_rules.wild_limit(length)
        if wilds > limit and not (wilds == length and meld_rules.all_wild):
            if isinstance(meld_rules.max_wilds, dict):
                rule = tr("With {length} cards, the limit is {limit}.", length=length, limit=limit)
            else:
                rule = tr("The limit is {limit}.", limit=limit)
            faults.append(_too_many_wilds(wilds, rule))
        elif self.first_laid and wilds > (limit := self.contract.wilds_per_meld):
            rule = tr("The limit is {limit} when it is first laid.", limit=limit)
            faults.append(_too_many_wilds(wilds, rule))
        if wilds == length:
            if not meld_rules.all_wild:
                faults.append(tr("It needs at least one natural card."))
        elif 2 * wilds > length and not self.rules.wilds.outnumber_naturals:
            faults.append(tr("Wild cards may not outnumber the natural ones."))
        return faults

    def breaches(
        self, need: Need, length: int, wilds: int, suits_differ: bool, span: Span | None = None
    ) -> tuple[str, ...]:
        """Which of its own limits a meld would break as this one of the contract's."""
        broken = []
        limit = at_length(dict(need.max_wilds), length) if need.max_wilds else NO_LIMIT
        if need.longest and length > need.longest:
            broken.append(
                later(
                    "The contract needs {meld} with at most {longest} cards, and this has {length}."
                )
            )
        if wilds > limit:
            broken.append(
                later("The contract needs {meld} with at most {limit} wild, and this has {wilds}.")
                if limit
                else later("The contract needs {meld} with no wild card.")
            )
        if not need.repeat_suits and (length > len(SUITS) or not suits_differ):
            broken.append(later("The contract needs {meld} with no suit twice."))
        if span and not ace_allows(need, span):
            broken.append(_OWN_ACES[need.ace])
        if not broken:
            return ()
        meld = melds_named(need.kind, 1, need.length)
        numbers = {"longest": need.longest, "length": length, "limit": limit, "wilds": wilds}
        return tuple(tr(each, meld=meld, **numbers) for each in broken)

    def spans(self, length: int) -> list[Span]:
        return spans(self.rules.runs.ace, length, self.rules.deck.ranks[-1])

    def spans_for(self, need: Need, length: int) -> list[Span]:
        return [span for span in self.spans(length) if ace_allows(need, span)]

    def longest(self, need: Need) -> int:
        """The most cards that this one of the contract's melds could go down with."""
        longest = min(self.rules.longest(need.kind), need.longest or NO_LIMIT)
        while need.kind == "run" and not self.spans_for(need, longest):
            longest -= 1
        return longest if need.repeat_suits else min(longest, len(SUITS))

    def wilds_too_close(self, length: int, places: Sequence[int]) -> bool:
        """Are wild cards at these places of a run, counted from 0, next to each other?"""
        runs = self.rules.runs
        if runs.adjacent_wilds:
            return False
        ring = runs.ace == "wraps" and length == KING
        return any((place + 1) % (length if ring else length + 1) in places for place in places)

    def runs_clash(self, one: Span, other: Span) -> bool:
        """May two runs of one suit not be in the same lay-down?"""
        match self.rules.runs.same_suit:
            case "free":
                return False
            case "never":
                return True
            case "not-identical":
                return sorted(one.ranks) == sorted(other.ranks)
            case "two-apart":
                return _too_close(one, other)
        return any(
            lower.is_just_below(upper) and not self.has_ninth_card(lower, upper)
            for lower, upper in ((one, other), (other, one))
        )

    def has_ninth_card(self, lower: Span, upper: Span) -> bool:
        """Two runs may touch, in some rules, if the higher has one card more than it needs."""
        runs = self.rules.runs
        return (
            runs.same_suit == "ninth-card"
            and (lower.length, upper.length) == (runs.shortest, runs.shortest + 1)
            and lower.is_just_below(upper)
        )

    @property
    def ninth_card_is_extra(self) -> bool:
        """Is the ninth card the one way for a first meld to be longer than the contract says?"""
        exact = not (self.contract.longer_melds or self.contract.whole_hand)
        allowed = self.rules.runs.same_suit == "ninth-card"
        return exact and allowed and self.contract.run_suits == "one"


def too_many_ways() -> InputError:
    return InputError(
        "too-many-ways",
        tr(
            "There are too many ways to try these cards under these rules. Leave out cards that "
            "play no part, or say what the wild cards stand for and put a / between the melds."
        ),
    )
