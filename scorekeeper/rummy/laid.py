"""Melds on the table: what one is, what may be added to it, and freeing its wild cards."""

from collections.abc import Sequence

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, Card, show, spell
from scorekeeper.rummy.contract import USUAL_KINDS
from scorekeeper.rummy.laydown import not_a_meld, suit_conditions
from scorekeeper.rummy.melds import Meld, read_as, require_suit
from scorekeeper.rummy.mending import mend
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Verdict
from scorekeeper.wording import listing, sentence

_MOST_ALTERNATIVES = 5

SWAP_CONDITIONS = {
    "replay": "The freed wild card must be played again in the same turn.",
    "keep": "The freed wild card goes into your hand.",
    "move": "The wild card stays in this run, and moves to either end of it.",
    "none": "A wild card is never swapped once it is melded.",
}


def judge_meld(cards: Sequence[Card], terms: Terms) -> Verdict:
    melds = _readings(cards, terms)
    if not melds:
        return Verdict(False, (_why_not(cards, terms), *_mend(cards, terms)))
    first = require_suit(melds[0])
    notes = [*suit_conditions([first], terms.rules), *_alternatives(melds)]
    if later := terms._replace(first_laid=True).wild_faults(
        first.kind, len(cards), sum(map(terms.rules.is_wild, cards))
    ):
        notes.append(f"It could only come about by laying off: {later[0]}.")
    return Verdict(True, (), (first,), tuple(notes))


def _readings(cards: Sequence[Card], terms: Terms) -> list[Meld]:
    """Sets and runs, with the kind that this deal asks for first."""
    kinds = sorted(USUAL_KINDS, key=lambda kind: not terms.contract.lengths(kind))
    melds = [meld for kind in kinds for meld in read_as(kind, cards, terms).melds]
    return sorted(melds, key=lambda meld: meld.kind == "run" and not meld.suit)


def _why_not(cards: Sequence[Card], terms: Terms) -> str:
    return not_a_meld(cards, {kind: read_as(kind, cards, terms) for kind in USUAL_KINDS}, terms)


def _mend(cards: Sequence[Card], terms: Terms) -> tuple[str, ...]:
    return mend([cards], lambda groups: bool(_readings(groups[0], terms)))


def _alternatives(melds: list[Meld]) -> list[str]:
    distinct: dict[object, Meld] = {}
    for meld in melds:
        if meld.kind == "set" or meld.suit:
            distinct.setdefault((meld.kind, *sorted(c.counts_as for c in meld.cards)), meld)
    others = list(distinct.values())[1:]
    if not others:
        return []
    shown = [f"Or the {meld.kind} {show(meld.cards)}." for meld in others[:_MOST_ALTERNATIVES]]
    if more := len(others) - len(shown):
        shown.append(f"There are {more} more readings.")
    return [*shown, f"To declare one, type it as {spell(others[0].cards)}."]


def judge_layoff(cards: Sequence[Card], on: Sequence[Card], terms: Terms) -> Verdict:
    """Yes if all the cards fit on some reading of the meld, in whatever order they go on."""
    bases = _readings(on, terms)
    if not bases:
        return _no_such_meld(on, terms)
    for base in bases:
        if grown := _grow(base, on, cards, terms):
            require_suit(base)
            notes = [*_reading_condition(base, bases), *suit_conditions([grown], terms.rules)]
            return Verdict(True, (), (require_suit(grown),), (*notes, *_whole_hand_note(terms)))
    base = bases[0]
    faults = _only_wilds_fault(base, cards, terms)
    faults += read_as(base.kind, [*_pinned(base, on), *cards], terms).faults
    cause = "; ".join(faults or ["the cards that are there would have to move"])
    reasons = [f"{show(cards)} cannot go on the {base.kind} {show(base.cards)}: {cause}."]
    if len(cards) > 1:
        reasons += mend([cards], lambda groups: bool(_grow(base, on, groups[0], terms)))
    elif takers := [c for c in _neighbours(base) if _grow(base, on, [c], terms)]:
        reasons.append(f"It would take {listing((card.pretty for card in takers), 'or')}.")
    return Verdict(False, tuple(reasons))


def _pinned(base: Meld, typed: Sequence[Card]) -> Sequence[Card]:
    """In a run a wild card keeps its place. In a set, an undeclared one takes any free suit."""
    return base.cards if base.kind == "run" else typed


def _grow(base: Meld, typed: Sequence[Card], cards: Sequence[Card], terms: Terms) -> Meld | None:
    if _only_wilds_fault(base, cards, terms):
        return None
    melds = read_as(base.kind, [*_pinned(base, typed), *cards], terms).melds
    if base.kind == "run":
        ring = terms.rules.runs.ace == "wraps"
        melds = [meld for meld in melds if ring or _contains(meld.cards, base.cards)]
    return melds[0] if melds else None


def _contains(whole: tuple[Card, ...], part: tuple[Card, ...]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


def _only_wilds_fault(base: Meld, cards: Sequence[Card], terms: Terms) -> list[str]:
    rules = terms.rules
    all_wild = all(map(rules.is_wild, base.cards))
    if all_wild and not rules.wilds.outnumber_naturals and not all(map(rules.is_wild, cards)):
        return [f"only wild cards may be added to a {base.kind} of wild cards"]
    return []


def _neighbours(meld: Meld) -> list[Card]:
    if meld.kind == "set":
        return [Card(meld.rank, suit) for suit in "CDHS"]
    below, *_, above = meld.span._replace(start=meld.rank - 1, length=len(meld.cards) + 2).ranks
    return list(dict.fromkeys([Card(below, meld.suit), Card(above, meld.suit)]))


def _no_such_meld(on: Sequence[Card], terms: Terms) -> Verdict:
    return Verdict(
        False, (f"That cannot be on the table. {_why_not(on, terms)}", *_mend(on, terms))
    )


def _reading_condition(base: Meld, bases: list[Meld]) -> list[str]:
    if len(bases) == 1 or (base.kind == "set" and all(b.kind == "set" for b in bases)):
        return []
    return [
        f"That holds only if the meld was laid as the {base.kind} {show(base.cards)}. "
        "A wild card never changes what it was declared to be."
    ]


def _whole_hand_note(terms: Terms) -> list[str]:
    note = f"In deal {terms.contract.number}, though, the first lay-down ends the deal."
    return [note] if terms.contract.whole_hand else []


def judge_swap(card: Card, on: Sequence[Card], terms: Terms) -> Verdict:
    bases, style = _readings(on, terms), terms.rules.wilds.swap
    if not bases:
        return _no_such_meld(on, terms)
    runs = [base for base in bases if base.kind == "run"]
    faults = [SWAP_CONDITIONS["none"]] if style == "none" else []
    if not any(map(terms.rules.is_wild, on)):
        faults.append(f"{show(on)} has no wild card to free.")
    elif not runs:
        faults.append(f"{show(bases[0].cards)} is a set, and a wild card in a set stays there.")
    elif card.rank == JOKER:
        faults.append("Only the card that a wild card stands for can free it, not a joker.")
    return Verdict(False, tuple(faults)) if faults else _swap_in_run(card.face, runs, bases, terms)


def _swap_in_run(card: Card, runs: list[Meld], bases: list[Meld], terms: Terms) -> Verdict:
    stuck: list[str] = []
    for run in runs:
        for place, wild in enumerate(run.cards):
            if not wild.stands_for or wild.stands_for.rank != card.rank or wild.face == card:
                continue
            if not card.suit:
                raise InputError(
                    "suit-needed", f"{card} needs its suit, as in {card}{run.suit or 'H'}."
                )
            if require_suit(run).suit != card.suit:
                continue
            swapped = list(run.cards)
            swapped[place] = card._replace(stands_for=card) if terms.rules.is_wild(card) else card
            moved = [wild.face] if terms.rules.wilds.swap == "move" else []
            melds, faults = read_as("run", swapped + moved, terms)
            if melds:
                freed = f"{card.pretty} frees {wild.face.pretty}."
                notes = [
                    freed,
                    *_reading_condition(run, bases),
                    SWAP_CONDITIONS[terms.rules.wilds.swap],
                ]
                return Verdict(True, (), (melds[0],), (*notes, *_whole_hand_note(terms)))
            stuck = [sentence(f"the wild card would have nowhere to go: {'; '.join(faults)}")]
    freers = [c.stands_for.pretty for c in runs[0].cards if c.stands_for and c.stands_for != c.face]
    only = f", only {listing(freers, 'or')} does" if freers else ""
    reason = f"{card.pretty} frees no wild card in {show(runs[0].cards)}{only}."
    return Verdict(False, tuple(stuck or [reason]))
