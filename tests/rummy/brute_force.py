"""A slow solver that tries every lay-down. It shares only the rules data with the real one."""

from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.rummy.cards import RANKS, SUITS, Card
from scorekeeper.rummy.rules import bound


class Try(NamedTuple):
    kind: str
    suit: str
    ranks: tuple
    naturals: tuple  # from the hand
    wilds: int  # in the meld, whether held or not
    lacking: int  # natural cards that the hand does not have


def wilds_allowed(rules, contract, kind, length, wilds):
    switches = rules.sets if kind == "set" else rules.runs
    if wilds > min(switches.wild_limit(length), contract.wilds_per_meld):
        return False
    if wilds == length:
        return switches.all_wild
    return rules.wilds.outnumber_naturals or wilds <= length - wilds


def every_set(rules, contract, held, length, wilds, lacking):
    for rank in RANKS:
        cards = [card for card in held.elements() if card.rank == rank]
        suits = sum(not rules.is_wild(Card(rank, suit)) for suit in SUITS)
        room = suits if not rules.sets.repeat_suits else length * bool(suits)
        for wild, lack in product(range(wilds + 1), range(lacking + 1)):
            if not wild + lack <= length <= room + wild:
                continue
            for naturals in set(combinations(cards, length - wild - lack)):
                suits_fit = rules.sets.repeat_suits or len(set(naturals)) == len(naturals)
                if suits_fit and wilds_allowed(rules, contract, "set", length, wild):
                    yield Try("set", "", (rank,) * length, naturals, wild, lack)


def ladders(ace, length):
    ladder = {
        "low": [*RANKS],
        "high": [*RANKS[1:], 1],
        "low-or-high": [*RANKS, 1],
        "wraps": [*RANKS, *RANKS[: length - 1]],
    }[ace]
    return [tuple(ladder[start : start + length]) for start in range(len(ladder) - length + 1)]


def fillings(rules, cards, held, wilds, lacking):
    """Each place of a run is (h)eld, (w)ild or (l)acking."""
    if not cards:
        yield ""
        return
    card, rest = cards[0], cards[1:]
    if held[card]:
        yield from ("h" + f for f in fillings(rules, rest, held - Counter([card]), wilds, lacking))
    if wilds:
        yield from ("w" + f for f in fillings(rules, rest, held, wilds - 1, lacking))
    if lacking and not rules.is_wild(card):
        yield from ("l" + f for f in fillings(rules, rest, held, wilds, lacking - 1))


def every_run(rules, contract, held, length, wilds, lacking):
    for suit, ranks in product(SUITS, ladders(rules.runs.ace, length)):
        cards = [Card(rank, suit) for rank in ranks]
        if sum(not held[card] for card in cards) > wilds + lacking:
            continue
        for filling in fillings(rules, cards, held, wilds, lacking):
            ring = filling + filling[0] if rules.runs.ace == "wraps" and length == 13 else filling
            spaced = rules.runs.adjacent_wilds or "ww" not in ring
            if spaced and wilds_allowed(rules, contract, "run", length, filling.count("w")):
                naturals = tuple(c for c, how in zip(cards, filling, strict=True) if how == "h")
                yield Try("run", suit, ranks, naturals, filling.count("w"), filling.count("l"))


def sits_on(upper, lower):
    same_suit = upper.kind == lower.kind == "run" and upper.suit == lower.suit
    return same_suit and lower.ranks[-1] not in (13, 1) and lower.ranks[-1] + 1 == upper.ranks[0]


def ninth_card(rules, upper, lower):
    lengths = len(lower.ranks), len(upper.ranks) - 1
    right = rules.runs.same_suit == "ninth-card" and lengths == (rules.runs.shortest,) * 2
    return right and sits_on(upper, lower)


def clash(rules, one, other):
    if (one.kind, one.suit) != (other.kind, other.suit):
        return False
    if one.kind == "set":
        return one.ranks[0] == other.ranks[0] and not rules.sets.same_rank
    touching = any(
        sits_on(a, b) and not ninth_card(rules, a, b) for a, b in ((one, other), (other, one))
    )
    return {
        "free": False,
        "never": True,
        "not-identical": sorted(one.ranks) == sorted(other.ranks),
    }.get(rules.runs.same_suit, touching)


def every_laydown(rules, contract, hand, missing, longer):
    """Every legal lay-down that lacks at most `missing` cards."""
    held = Counter(card for card in hand if not rules.is_wild(card))
    wilds = len(hand) - held.total()
    slots = [("set", n) for n in contract.sets] + [("run", n) for n in contract.runs]
    extra = longer and rules.runs.same_suit == "ninth-card" and contract.ending == "normal"

    def tries(kind, need):
        most = len(hand) if longer and contract.longer_melds else need + (extra and kind == "run")
        every = every_set if kind == "set" else every_run
        return [
            meld
            for length in range(need, min(most, rules.longest(kind)) + 1)
            for meld in every(rules, contract, held, length, wilds + missing, missing)
            if meld.lacking + max(meld.wilds - wilds, 0) <= missing
        ]

    def legal(melds):
        used = Counter(card for meld in melds for card in meld.naturals)
        spent = sum(meld.wilds for meld in melds)
        return (
            sum(meld.lacking for meld in melds) + max(spent - wilds, 0) <= missing
            and spent <= bound(rules.laydown.wilds_in_all)
            and all(held[card] >= copies for card, copies in used.items())
            and not any(clash(rules, melds[-1], other) for other in melds[:-1])
        )

    def extend(melds, options):
        if not options:
            yield melds
            return
        for index, meld in enumerate(options[0]):
            chosen = [*melds, meld]
            same = slots[len(melds)]
            later = [
                [m for m in (options[0][index:] if slot == same else o) if legal([*chosen, m])]
                for slot, o in zip(slots[len(chosen) :], options[1:], strict=True)
            ]
            if all(later):
                yield from extend(chosen, later)

    by_slot = {slot: [m for m in tries(*slot) if legal([m])] for slot in set(slots)}
    for melds in extend([], [by_slot[slot] for slot in slots]):
        if contract.longer_melds or all(
            len(meld.ranks) == need or any(ninth_card(rules, meld, other) for other in melds)
            for meld, (_, need) in zip(melds, slots, strict=True)
        ):
            yield melds


def points_left(rules, contract, hand):
    """The fewest points that going down can leave, or None if the hand cannot go down."""
    wild_values = sorted((rules.value(card) for card in hand if rules.is_wild(card)), reverse=True)
    spare_cards = {"normal": len(hand), "whole-hand": 0}.get(contract.ending, 1)
    fewest = max(contract.fewest_cards, len(hand) - spare_cards)
    melded = [
        sum(rules.value(card) for meld in melds for card in meld.naturals)
        + sum(wild_values[: sum(meld.wilds for meld in melds)])
        for melds in every_laydown(rules, contract, hand, 0, longer=True)
        if sum(len(meld.ranks) for meld in melds) >= fewest
    ]
    return sum(map(rules.value, hand)) - max(melded) if melded else None


def cards_short(rules, contract, hand):
    return next(
        missing
        for missing in range(contract.size + 1)
        if any(every_laydown(rules, contract, hand, missing, longer=False))
    )
