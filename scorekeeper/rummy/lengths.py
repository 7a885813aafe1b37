"""Matching the melds of a lay-down to the lengths that its contract asks for."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from scorekeeper.rummy.cards import SUITS
from scorekeeper.rummy.contract import KINDS, Kind
from scorekeeper.rummy.melds import Meld, repeats
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.terms import Terms
from scorekeeper.wording import plural


class _Size(NamedTuple):
    length: int
    pure: bool = True  # a group that is no meld has been blamed already
    ninth_card: bool = False


def is_pure(meld: Meld, rules: Rules) -> bool:
    suited = [card.face for card in meld.cards if card.suit]
    return len(meld.cards) <= len(SUITS) and not meld.wild_places(rules) and not repeats(suited)


def length_faults(
    melds: Sequence[Meld],
    unread: Sequence[tuple[Kind, int]],
    terms: Terms,
    step: Callable[[int], None],
) -> list[str]:
    """The fewest faults, whichever melds are taken for the contract's and whichever for extras."""
    faults: list[str] = []
    for kind in KINDS:
        sizes = [_size(meld, melds, terms) for meld in melds if meld.kind == kind]
        sizes = sorted([*sizes, *(_Size(length) for each, length in unread if each == kind)])
        wanted = len(terms.contract.lengths(kind))
        step(comb(len(sizes), wanted) // 20)
        choices = dict.fromkeys(combinations(sizes, wanted))
        step(len(choices))
        fewest = min((_faults(kind, own, sizes, terms) for own in choices), key=len)
        faults += fewest
    return list(dict.fromkeys(faults))


def _size(meld: Meld, melds: Sequence[Meld], terms: Terms) -> _Size:
    ninth = terms.ninth_card_is_extra and any(
        low.kind == meld.kind == "run"
        and low.suit == meld.suit
        and terms.has_ninth_card(low.span, meld.span)
        for low in melds
    )
    return _Size(len(meld.cards), meld.kind != "set" or is_pure(meld, terms.rules), ninth)


def _faults(kind: Kind, own: Sequence[_Size], every: list[_Size], terms: Terms) -> list[str]:
    contract, shortest, extras = terms.contract, terms.rules.of(kind).shortest, list(every)
    lengths = [size.length for size in own]
    faults = _mismatches(kind, lengths, terms)
    for index, size in enumerate(own):
        extras.remove(size)
        if size.ninth_card:
            lengths[index] -= 1
            faults = min(faults, _mismatches(kind, lengths, terms), key=len)
    if any(terms.shortest(kind) <= size.length < shortest for size in extras):
        faults.append(f"a {kind} beyond the contract needs at least {shortest} cards")
    if kind == "set" and sum(size.pure for size in own) < contract.pure:
        pure = plural(contract.pure, "pure set")
        faults.append(f"{terms.deal} needs {pure}, with no wild card and no suit twice")
    return faults


def _mismatches(kind: Kind, lengths: list[int], terms: Terms) -> list[str]:
    contract, faults = terms.contract, []
    for length, wanted in zip(sorted(lengths), sorted(contract.lengths(kind)), strict=True):
        if terms.length_faults(kind, length):
            continue  # already reported of the meld itself
        if length < wanted:
            faults.append(f"{terms.deal} needs a {kind} of {wanted}, and this has {length}")
        elif length > wanted and not contract.longer_melds:
            later = "" if contract.whole_hand else "; lay the rest off later"
            faults.append(
                f"a {kind} in {terms.deal} goes down as exactly {wanted} cards, not {length}{later}"
            )
    return faults
