"""Melds on the table: what one is, and what laying off and swapping have in common."""

from collections.abc import Callable, Sequence

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import Card, show, spell
from scorekeeper.rummy.laydown import suit_conditions
from scorekeeper.rummy.melds import Meld, require_suit
from scorekeeper.rummy.mending import mend
from scorekeeper.rummy.readings import kinds_in, not_a_meld, read_as, wild_faults
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Verdict

_MOST_ALTERNATIVES = 5


def judge_laid(
    cards: Sequence[Card], terms: Terms, judge: Callable[[list[Meld], Terms], Verdict]
) -> Verdict | None:
    """Judge the readings of a meld under each choice of contract. None if it has no reading."""
    noes, doubts = [], []
    for choice in (terms._replace(contract=choice) for choice in terms.contract.choices):
        try:
            if melds := _readings(cards, choice):
                if verdict := judge(melds, choice):
                    return verdict
                noes.append(verdict)
        except InputError as error:  # another choice may not need the suits
            doubts.append(error)
    if doubts:
        raise doubts[0]
    return noes[0] if noes else None


def judge_meld(cards: Sequence[Card], terms: Terms) -> Verdict:
    verdict = judge_laid(cards, terms, _describe)
    return verdict or Verdict(False, (not_a_meld(cards, terms), *_mend(cards, terms)))


def _describe(melds: list[Meld], terms: Terms) -> Verdict:
    first = require_suit(melds[0], terms)
    notes = [*suit_conditions([first], terms), *_alternatives(melds, terms)]
    if later := wild_faults(first, terms._replace(first_laid=True)):
        notes.append(f"It could only come about by laying off: {later[0]}.")
    return Verdict(True, (), (first,), tuple(notes))


def _readings(cards: Sequence[Card], terms: Terms) -> list[Meld]:
    """With the kinds that this contract asks for first."""
    kinds = sorted(kinds_in(terms), key=lambda kind: not terms.contract.lengths(kind))
    melds = [meld for kind in kinds for meld in read_as(kind, cards, terms).melds]
    return sorted(melds, key=lambda meld: meld.hangs_on_suits(terms))


def _mend(cards: Sequence[Card], terms: Terms) -> tuple[str, ...]:
    return mend([cards], lambda groups: bool(_readings(groups[0], terms)))


def _alternatives(melds: list[Meld], terms: Terms) -> list[str]:
    distinct: dict[object, Meld] = {}
    for meld in melds:
        if not meld.hangs_on_suits(terms):
            distinct.setdefault((meld.kind, *sorted(c.counts_as for c in meld.cards)), meld)
    others = list(distinct.values())[1:]
    if not others:
        return []
    shown = [f"Or the {meld.kind} {show(meld.cards)}." for meld in others[:_MOST_ALTERNATIVES]]
    if more := len(others) - len(shown):
        shown.append(f"There are {more} more readings.")
    return [*shown, f"To declare one, type it as {spell(others[0].cards)}."]


def no_such_meld(on: Sequence[Card], terms: Terms) -> Verdict:
    return Verdict(
        False, (f"That cannot be on the table. {not_a_meld(on, terms)}", *_mend(on, terms))
    )


def reading_condition(base: Meld, bases: list[Meld]) -> list[str]:
    if len(bases) == 1 or all(base.kind == other.kind != "run" for other in bases):
        return []
    return [
        f"That holds only if the meld was laid as the {base.kind} {show(base.cards)}. "
        "A wild card never changes what it was declared to be."
    ]


def whole_hand_note(terms: Terms) -> list[str]:
    note = f"In {terms.deal}, though, the first lay-down ends the deal."
    return [note] if terms.contract.whole_hand else []
