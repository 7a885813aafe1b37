"""Melds on the table: what one is, and freeing its wild cards."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from scorekeeper.errors import InputError
from scorekeeper.language import later, tr, trn
from scorekeeper.rummy.cards import JOKER, Card, show, to_type
from scorekeeper.rummy.laydown import mend, suit_conditions
from scorekeeper.rummy.melds import Meld, Verdict, require_suit
from scorekeeper.rummy.readings import fits, kinds_in, not_a_meld, read_as, wild_faults
from scorekeeper.rummy.rules import WildRules, needs_suit
from scorekeeper.rummy.terms import Terms
from scorekeeper.wording import listing

_MOST_ALTERNATIVES = 5
NEVER_SWAPPED = later("A wild card is never swapped once it is melded.")
ONLY_JOKERS = later("Only a joker can be freed. Any other wild card stays where it is.")
_FATES = {
    "replay": later("The freed wild card must be played again in the same turn."),
    "keep": later("The freed wild card goes into your hand."),
    "move": later("The wild card stays in this run, and moves to either end of it."),
}
_STAYS = {
    "set": later("{cards} is a set, and a wild card in a set stays there."),
    "run": later("{cards} is a run, and a wild card in a run stays there."),
    "flush": later("{cards} is a flush, and a wild card in a flush stays there."),
}


def judge_laid(
    cards: Sequence[Card], terms: Terms, judge: Callable[[list[Meld], Terms], Verdict]
) -> Verdict | None:
    """Judge the readings of a meld under each choice of contract. None if it has no reading."""
    noes, doubts = [], []
    for choice in terms.choices:
        try:
            if melds := table_readings(cards, choice):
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
    if faults := wild_faults(first, terms._replace(first_laid=True)):
        notes.append(" ".join([tr("It could only come about by laying off."), faults[0]]))
    return Verdict(True, (), (first,), tuple(notes))


def table_readings(cards: Sequence[Card], terms: Terms) -> list[Meld]:
    """With the kinds that this contract asks for first."""
    kinds = sorted(kinds_in(terms), key=lambda kind: not terms.contract.lengths(kind))
    melds = [meld for kind in kinds for meld in read_as(kind, cards, terms).melds]
    return sorted(melds, key=lambda meld: meld.hangs_on_suits(terms))


def _mend(cards: Sequence[Card], terms: Terms) -> tuple[str, ...]:
    return mend([cards], lambda groups: bool(table_readings(groups[0], terms)))


def _alternatives(melds: list[Meld], terms: Terms) -> list[str]:
    distinct: dict[object, Meld] = {}
    for meld in melds:
        if not meld.hangs_on_suits(terms):
            distinct.setdefault((meld.kind, *sorted(c.counts_as for c in meld.cards)), meld)
    others = list(distinct.values())[1:]
    if not others:
        return []
    shown = [tr("Or {meld}.", meld=meld.name) for meld in others[:_MOST_ALTERNATIVES]]
    if more := len(others) - len(shown):
        shown.append(trn("There is {n} more reading.", "There are {n} more readings.", more))
    return [*shown, tr("To declare one, type it as {cards}.", cards=to_type(*others[0].cards))]


def no_such_meld(on: Sequence[Card], terms: Terms) -> Verdict:
    reason = " ".join([tr("That cannot be on the table."), not_a_meld(on, terms)])
    return Verdict(False, (reason, *_mend(on, terms)))


def reading_condition(base: Meld, bases: list[Meld]) -> list[str]:
    if len(bases) == 1 or all(base.kind == other.kind != "run" for other in bases):
        return []
    condition = tr(
        "That holds only if the meld was laid as {meld}. "
        "A wild card never changes what it was declared to be.",
        meld=base.name,
    )
    return [condition]


def whole_hand_note(terms: Terms) -> list[str]:
    note = tr("With this contract, though, the first lay-down ends the deal.")
    return [note] if terms.contract.whole_hand else []


def fate(wilds: WildRules, kind: str) -> str:
    """What becomes of a wild card that is freed from this kind of meld."""
    fate = "keep" if (kind, wilds.swap) == ("set", "move") else wilds.swap
    return tr(_FATES[fate])


def judge_swap(cards: Sequence[Card], on: Sequence[Card], terms: Terms) -> Verdict:
    wilds = terms.rules.wilds
    most = wilds.set_swap_cards if "sets" in wilds.swap_from else 1
    if len(cards) > most:
        message = (
            later("A swap is one card at a time. Start with {card}.")
            if most == 1
            else later("A swap is at most two cards at a time. Start with {card}.")
        )
        raise InputError("usage", tr(message, card=to_type(cards[0])))
    verdict = judge_laid(on, terms, partial(_swap, [card.face for card in cards], on))
    return no_such_meld(on, terms) if verdict is None else verdict


def _swap(cards: list[Card], on: Sequence[Card], bases: list[Meld], terms: Terms) -> Verdict:
    rules = terms.rules
    sources = {source.removesuffix("s").removesuffix("-end") for source in rules.wilds.swap_from}
    faults = [tr(NEVER_SWAPPED)] if rules.wilds.swap == "none" or not sources else []
    traded = [run for base in bases if base.kind == "run" for run in _traded(base, on, terms)]
    with_wilds = [base for base in (*bases, *traded) if base.wild_places(rules)]
    in_reach = [base for base in with_wilds if base.kind in sources]
    open_to_it = [base for base in in_reach if _freeable(base, terms)]
    if not with_wilds:
        faults.append(tr("{cards} has no wild card to free.", cards=show(on)))
    elif not in_reach:
        faults.append(tr(_STAYS[with_wilds[0].kind], cards=show(with_wilds[0].cards)))
    elif not open_to_it:
        faults.append(tr(ONLY_JOKERS))
    elif any(card.rank == JOKER for card in cards):
        faults.append(tr("Only the card that a wild card stands for can free it, not a joker."))
    if faults:
        return Verdict(False, tuple(faults))
    noes = []
    for base in open_to_it:
        if base.kind == "set":
            verdict = _from_set(cards, base, on, terms)
        else:
            verdict = _from_run(cards, base, terms)
        if verdict:
            freed, *conditions = verdict.notes
            conditions += reading_condition(base, list(dict.fromkeys([*bases, base])))
            conditions.append(fate(rules.wilds, base.kind))
            return Verdict(True, (), verdict.melds, (freed, *conditions, *whole_hand_note(terms)))
        noes += [verdict] if verdict.reasons else []
    return noes[0] if noes else _not_the_card(cards, open_to_it[0], terms)


def _freeable(meld: Meld, terms: Terms) -> list[int]:
    places, any_wild = meld.wild_places(terms.rules), terms.rules.wilds.swap_extra
    return [place for place in places if any_wild or meld.cards[place].rank == JOKER]


def _traded(run: Meld, typed: Sequence[Card], terms: Terms) -> Iterator[Meld]:
    """The run with two undeclared wild cards in each other's places, since either may lie there."""
    undeclared = [card for card in run.cards if card not in typed]
    for one, other in combinations(undeclared, 2):
        if one.face != other.face:
            trade = {
                one: other._replace(stands_for=one.stands_for),
                other: one._replace(stands_for=other.stands_for),
            }
            traded = Meld("run", tuple(trade.get(card, card) for card in run.cards))
            if not wild_faults(traded, terms):
                yield traded


def _from_run(cards: list[Card], run: Meld, terms: Terms) -> Verdict:
    """A no has reasons only if this is the card that a wild card stands for."""
    rules, mode, card = terms.rules, terms.contract.run_suits, cards[0]
    if len(cards) > 1:
        return Verdict(False)
    reasons: tuple[str, ...] = ()
    for place in _freeable(run, terms):
        wild = run.cards[place]
        if wild.counts_as.rank != card.rank or wild.face == card:
            continue
        if not card.suit and mode != "any":
            raise needs_suit(card, suit=wild.counts_as.suit)
        if not fits(card.suit, require_suit(run, terms).cards[place].counts_as.suit, mode):
            continue
        if "runs" not in rules.wilds.swap_from and 0 < place < len(run.cards) - 1:
            reasons = (
                tr("{wild} is inside the run, and can be freed only at an end.", wild=wild.pretty),
            )
            continue
        swapped = list(run.cards)
        swapped[place] = _as_itself(card, terms)
        melds, faults = read_as("run", swapped + [wild.face] * (rules.wilds.swap == "move"), terms)
        if melds:
            return Verdict(True, (), (melds[0],), (_frees(cards, wild),))
        trouble = (
            tr("The wild card would have nowhere to go.")
            if rules.wilds.swap == "move"
            else tr("That would not leave a run.")
        )
        reasons = (" ".join([trouble, *faults]),)
    return Verdict(False, reasons)


def _from_set(cards: list[Card], base: Meld, typed: Sequence[Card], terms: Terms) -> Verdict:
    rules, reasons = terms.rules, tuple[str, ...]()
    natural = rules.wilds.natural_as_itself or not any(map(rules.is_wild, cards))
    if not natural or [card.rank for card in cards] != [base.rank] * rules.wilds.set_swap_cards:
        return Verdict(False)
    places, put_in = base.wild_places(rules), [_as_itself(card, terms) for card in cards]
    # A card that stands for itself keeps its suit. Any other undeclared wild takes a free one.
    laid = [typed[place] if place in places else card for place, card in enumerate(base.cards)]
    suits_count = not rules.sets.repeat_suits and all(card.suit for card in cards)
    for place in _freeable(base, terms):
        wild, declared = typed[place], typed[place].stands_for
        if declared and suits_count and declared.suit not in ("", *(card.suit for card in cards)):
            only = tr("{wild} is freed only by {card}.", wild=wild.pretty, card=declared.pretty)
            reasons = (only,)
            continue
        melds, faults = read_as("set", [*laid[:place], *put_in, *laid[place + 1 :]], terms)
        if melds := [meld for meld in melds if meld.rank == base.rank]:
            freed = _frees(cards, wild)
            return Verdict(True, (), (melds[0],), (freed, *suit_conditions(melds[:1], terms)))
        reasons = (" ".join([tr("That would not leave a set."), *faults]),)
    return Verdict(False, reasons)


def _frees(cards: list[Card], wild: Card) -> str:
    named, freed = listing(card.pretty for card in cards), wild.face.pretty
    return trn("{cards} frees {wild}.", "{cards} free {wild}.", len(cards), cards=named, wild=freed)


def _as_itself(card: Card, terms: Terms) -> Card:
    return card._replace(stands_for=card) if terms.rules.is_wild(card) else card


def _not_the_card(cards: list[Card], base: Meld, terms: Terms) -> Verdict:
    said = [tr("{cards} frees no wild card in {meld}.", cards=show(cards), meld=base.name)]
    wilds = (base.cards[place] for place in _freeable(base, terms))
    if base.kind == "set":
        needed = trn(
            "That takes {n} natural card from among the {ranks}.",
            "That takes {n} natural cards from among the {ranks}.",
            terms.rules.wilds.set_swap_cards,
            ranks=base.ranks_name,
        )
        said.append(needed)
    elif freers := [wild.counts_as.pretty for wild in wilds if wild.stands_for != wild.face]:
        only = later("Only {card} does, by itself.") if cards[1:] else later("Only {card} does.")
        said.append(tr(only, card=listing(freers, "or")))
    stuck = [tr(ONLY_JOKERS)] * (_freeable(base, terms) != base.wild_places(terms.rules))
    return Verdict(False, (" ".join(said), *stuck))
