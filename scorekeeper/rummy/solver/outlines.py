"""The shapes that a meld could take, before it is settled which cards go in it.

With `gaps`, a meld may lack cards, as the shortfall needs.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, cycle
from typing import NamedTuple

from scorekeeper.rummy.cards import JOKER, Card, Deck, class_names
from scorekeeper.rummy.contract import KINDS, Kind, Need, RunSuits
from scorekeeper.rummy.rules import WildRules
from scorekeeper.rummy.solver.budget import Budget
from scorekeeper.rummy.solver.supply import HandSupply, Take
from scorekeeper.rummy.terms import Span, ace_allows

WILD = Card(JOKER)
Place = tuple[Take, ...]  # the cards in hand that could be natural there


class Role(NamedTuple):
    """What a meld counts as: one of the contract's or, with no `slot`, an extra one."""

    slot: Take
    need: Need
    ninth_card: bool = False  # it is this long only if it sits on another run


class Mix(NamedTuple):
    """How many cards of each sort a meld has, and what it takes besides its natural cards."""

    length: int
    naturals: int  # from the hand
    wilds: int  # held or not
    take: Take
    role: Role


class Outline(NamedTuple):
    """A run has a place for each card, in order. A set or flush picks any few of its places."""

    kind: Kind
    family: int  # which rank, suit or pattern of suits
    places: Sequence[Place]
    mixes: list[Mix]
    turn: Take
    stand_ins: Sequence[Card]  # natural cards to name for the gaps; in a run, one for each place
    span: Span | None = None


def _patterns(mode: RunSuits, deck: Deck) -> list[list[Sequence[str]]]:
    """For each way that a run can go, the suits that fit its places, in a cycle."""
    patterns: dict[RunSuits, list[list[Sequence[str]]]] = {
        "one": [[(suit,)] for suit in deck.suits],
        "any": [[(*deck.suits, "")]],
        "one-colour": [[("C", "S")], [("D", "H")]],
        "alternating": [[("C", "S"), ("D", "H")], [("D", "H"), ("C", "S")]],
    }
    return patterns[mode]


@cache
def _natural_suits(wilds: WildRules, deck: Deck) -> dict[int, list[str]]:
    """By rank, the suits in which a card could be natural, whether or not it is held."""
    wild = set(() if wilds.natural_as_itself else wilds.extra)
    return {
        r: [s for s in deck.suits if wild.isdisjoint(class_names(deck.card(r, s)))]
        for r in deck.ranks
    }


@cache
def _run_families(
    wilds: WildRules, mode: RunSuits, deck: Deck
) -> list[tuple[list[list[Card]], list[Card]]]:
    """For each pattern of suits, twice round the ranks: the cards that fit, and the one to name.

    That is `WILD` if every card that fits is a wild one.
    """
    families, natural = [], _natural_suits(wilds, deck)
    for pattern in _patterns(mode, deck):
        steps = zip([*deck.ranks] * 2, cycle(pattern))
        fitting = [[deck.card(rank, suit) for suit in suits] for rank, suits in steps]
        named = [next((c for c in cards if c.suit in natural[c.rank]), WILD) for cards in fitting]
        families.append((fitting, named))
    return families


def _fewest_wilds(outlines: list[Outline], count: int) -> list[int]:
    """What each of that many melds takes at least, were no natural card wanted by two of them."""
    by_turn: dict[Take, int] = {}
    for outline in outlines:
        fewest = min(mix.wilds for mix in outline.mixes)
        by_turn[outline.turn] = min(fewest, by_turn.get(outline.turn, fewest))
    return sorted(n for turn, n in by_turn.items() for _ in range(1 if turn else count))[:count]


class Outliner:
    def __init__(self, supply: HandSupply, gaps: bool, budget: Budget) -> None:
        self._supply, self._terms, self._gaps, self._budget = supply, supply.terms, gaps, budget
        self._deck = supply.terms.rules.deck
        self._natural_suits = _natural_suits(supply.terms.rules.wilds, self._deck)
        self._limited = supply.terms.contract.limited
        self._roles = cache(self._find_roles)
        self._mixes = cache(self._find_mixes)
        self.allowed = cache(self._find_allowed)

    def outlines(self) -> list[Outline]:
        """None at all, if the contract is plainly out of reach."""
        found: list[Outline] = []
        wilds = len(self._supply.wilds)
        for kind, make in zip(KINDS, (self._sets, self._runs, self._flushes), strict=True):
            of_kind = list(make()) if self._lengths(kind) else []
            count = len(self._terms.contract.lengths(kind))
            if count and not of_kind:
                return []
            if count and not self._gaps:
                cheapest = _fewest_wilds(of_kind, count)
                if len(cheapest) < count or (wilds := wilds - sum(cheapest)) < 0:
                    return []
            found += of_kind
        return found

    def parts(self, kind: Kind, mix: Mix) -> list[tuple[int, int]]:
        """The length and wild cards of each first part that leaves both parts legal melds.

        A meld that can be laid as two need never be tried as one.
        """
        rules, contract, length = self._terms.rules, self._terms.contract, mix.length
        free = contract.run_suits != "one" or rules.runs.same_suit == "free"
        if not (contract.extra_melds and {"set": rules.sets.same_rank, "run": free}.get(kind)):
            return []
        need, extra = mix.role.need, rules.of(kind).shortest
        own = need.length
        self._budget.spend(length * (1 + mix.wilds))
        return [
            (size, wilds)
            for size in sorted({*range(own, length - extra + 1), *range(extra, length - own + 1)})
            for wilds in range(max(size - mix.naturals, 0), min(size, mix.wilds) + 1)
            if self.allowed(kind, size, wilds)
            and self.allowed(kind, length - size, mix.wilds - wilds)
            and (
                (own <= size <= length - extra and self._within(need, size, wilds))
                or (
                    extra <= size <= length - own
                    and self._within(need, length - size, mix.wilds - wilds)
                )
            )
        ]

    def _within(self, need: Need, length: int, wilds: int, distinct: bool = True) -> bool:
        return need not in self._limited or not self._terms.breaches(need, length, wilds, distinct)

    def _sets(self) -> Iterator[Outline]:
        supply, lengths = self._supply, self._lengths("set")
        repeat = self._terms.rules.sets.repeat_suits
        by_rank: dict[int, list[Card]] = {rank: [] for rank in self._deck.ranks}
        for card in supply.naturals:
            if card.rank in by_rank:  # a skip is in no meld
                by_rank[card.rank].append(card)
        sorts = [(False, not repeat)]
        sorts += [(False, True)] * (repeat and not all(n.repeat_suits for n in self._limited))
        sorts += [(True, True)] * bool(supply.impure)
        for pure, distinct in sorts:
            # Where suits may repeat, a set is held to different ones only if its role asks it.
            by_role = distinct and repeat and not pure
            for rank, cards in by_rank.items():
                places = self._places(cards, distinct)
                stand_ins = [self._deck.card(rank, suit) for suit in self._natural_suits[rank]]
                room = len(stand_ins) if distinct or not stand_ins else lengths[-1]
                mixes = [
                    mix
                    for length in lengths
                    for mix in self._mixes(
                        "set", length, len(places), max(length - room, 0), pure, distinct
                    )
                    if not (by_role and mix.role.need.repeat_suits)
                ]
                if mixes:
                    yield Outline("set", rank, places, mixes, supply.turn("set", rank), stand_ins)

    def _flushes(self) -> Iterator[Outline]:
        for family, suit in enumerate(self._deck.suits):
            places = self._places([card for card in self._supply.naturals if card.suit == suit])
            stand_ins = [
                self._deck.card(rank, suit)
                for rank, suits in self._natural_suits.items()
                if suit in suits
            ]
            mixes = [
                mix
                for length in self._lengths("flush")
                for mix in self._mixes("flush", length, len(places), 0 if stand_ins else length)
            ]
            if mixes:
                yield Outline("flush", family, places, mixes, 0, stand_ins)

    def _runs(self) -> Iterator[Outline]:
        supply, rules, lengths = self._supply, self._terms.rules, self._lengths("run")
        naturals = supply.naturals
        families = _run_families(rules.wilds, self._terms.contract.run_suits, self._deck)
        for family, (fitting, named) in enumerate(families):
            places = [tuple([naturals[c] for c in cards if c in naturals]) for cards in fitting]
            held_below = [0, *accumulate(map(bool, places))]
            self._budget.spend(50 + 50 * len(lengths))
            for span in (span for length in lengths for span in self._terms.spans(length)):
                low, high = span.start - 1, span.start - 1 + span.length
                held, stand_ins = held_below[high] - held_below[low], named[low:high]
                if held + len(supply.wilds) < span.length and not self._gaps:
                    continue
                mixes = self._mixes("run", span.length, held, stand_ins.count(WILD))
                if self._limited:
                    mixes = [mix for mix in mixes if ace_allows(mix.role.need, span)]
                if mixes:
                    turn = supply.turn("run", family)
                    yield Outline("run", family, places[low:high], mixes, turn, stand_ins, span)

    def _places(self, cards: list[Card], distinct: bool = False) -> list[Place]:
        """Cards typed without suits are taken to differ."""
        supply = self._supply
        return [
            (supply.naturals[card],)
            for card in cards
            for _ in range(1 if distinct and card.suit else supply.copies[card])
        ]

    def _lengths(self, kind: Kind) -> list[int]:
        contract = self._terms.contract
        longest = self._supply.size - contract.size + max(contract.lengths(kind), default=0)
        if self._gaps:
            return sorted(set(contract.lengths(kind)))
        longest = min(longest, self._terms.rules.longest(kind))
        return [length for length in range(2, longest + 1) if self._roles(kind, length, False)]

    def _find_roles(self, kind: Kind, length: int, pure: bool) -> list[Role]:
        supply, terms, contract = self._supply, self._terms, self._terms.contract
        slots, shortest = supply.slots[kind], terms.rules.of(kind).shortest
        impure = supply.impure if kind == "set" and not pure else 0
        met = [
            n for n in slots if n.length == length or (n.length < length and contract.longer_melds)
        ]
        # The longest of the plain needs does for them all.
        plain = [need for need in met if need not in self._limited]
        roles = [Role(slots[need] + impure, need) for need in met if need not in plain[1:]]
        if self._gaps or pure or kind == "flush":
            return roles
        if kind == "run" and terms.ninth_card_is_extra and length == shortest + 1:
            roles += [Role(slots[n], n, ninth_card=True) for n in slots if n.length == shortest]
        if contract.extra_melds and shortest <= length <= supply.size - contract.size:
            roles.append(Role(0, Need(kind, shortest)))
        return roles

    def _find_allowed(self, kind: Kind, length: int, wilds: int) -> bool:
        self._budget.spend(5)
        crowded = 2 * wilds > length + 1 and not self._terms.rules.runs.adjacent_wilds
        return not (kind == "run" and crowded) and not self._terms.wild_faults(kind, length, wilds)

    def _find_mixes(
        self,
        kind: Kind,
        length: int,
        held: int,
        fewest_wilds: int,
        pure: bool = False,
        distinct: bool = False,
    ) -> list[Mix]:
        supply, mixes = self._supply, []
        most_wilds = 0 if pure else length
        for spent in range(0 if self._gaps else max(length - held, 0), len(supply.wilds) + 1):
            # A gap is named as a natural card wherever it can be.
            counts = range(max(spent, fewest_wilds), 1 + (length if self._gaps else spent))
            wilds = next((n for n in counts if n <= length and self.allowed(kind, length, n)), None)
            if wilds is None or wilds > most_wilds:
                continue
            room = min(length - wilds, held)
            for role in self._roles(kind, length, pure):
                take = role.slot + spent * supply.wild + wilds * supply.counted_wild
                if supply.holds(take) and self._within(role.need, length, wilds, distinct):
                    sizes = range(room, -1, -1) if self._gaps else [room]
                    mixes += [Mix(length, size, wilds, take, role) for size in sizes]
        self._budget.spend(5 + len(supply.wilds) + 2 * len(mixes))
        return mixes
