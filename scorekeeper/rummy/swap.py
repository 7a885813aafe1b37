"""Freeing a wild card from a meld on the table."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, Card, ranks_name, show
from scorekeeper.rummy.laid import judge_laid, no_such_meld, reading_condition, whole_hand_note
from scorekeeper.rummy.laydown import suit_conditions
from scorekeeper.rummy.melds import Meld, require_suit
from scorekeeper.rummy.readings import read_as, wild_faults
from scorekeeper.rummy.rules import WildRules
from scorekeeper.rummy.runs import fits
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Verdict
from scorekeeper.wording import listing, plural, sentence

NEVER_SWAPPED = "A wild card is never swapped once it is melded."
_FATES = {
    "replay": "The freed wild card must be played again in the same turn.",
    "keep": "The freed wild card goes into your hand.",
    "move": "The wild card stays in this run, and moves to either end of it.",
}


def fate(wilds: WildRules, kind: str) -> str:
    """What becomes of a wild card that is freed from this kind of meld."""
    return _FATES["keep" if (kind, wilds.swap) == ("set", "move") else wilds.swap]


def judge_swap(cards: Sequence[Card], on: Sequence[Card], terms: Terms) -> Verdict:
    wilds = terms.rules.wilds
    most = wilds.set_swap_cards if "sets" in wilds.swap_from else 1
    if len(cards) > most:
        count = "one card" if most == 1 else "at most two cards"
        raise InputError("usage", f"A swap is {count} at a time. Start with {cards[0]}.")
    verdict = judge_laid(on, terms, partial(_swap, [card.face for card in cards], on))
    return no_such_meld(on, terms) if verdict is None else verdict


def _swap(cards: list[Card], on: Sequence[Card], bases: list[Meld], terms: Terms) -> Verdict:
    rules = terms.rules
    sources = {source.removesuffix("s").removesuffix("-end") for source in rules.wilds.swap_from}
    faults = [NEVER_SWAPPED] if rules.wilds.swap == "none" or not sources else []
    traded = [run for base in bases if base.kind == "run" for run in _traded(base, on, terms)]
    with_wilds = [base for base in (*bases, *traded) if base.wild_places(rules)]
    open_to_it = [base for base in with_wilds if base.kind in sources]
    if not with_wilds:
        faults.append(f"{show(on)} has no wild card to free.")
    elif not open_to_it:
        kind = with_wilds[0].kind
        faults.append(
            f"{show(with_wilds[0].cards)} is a {kind}, and a wild card in a {kind} stays there."
        )
    elif any(card.rank == JOKER for card in cards):
        faults.append("Only the card that a wild card stands for can free it, not a joker.")
    if faults:
        return Verdict(False, tuple(faults))
    noes = []
    for base in open_to_it:
        verdict = (
            _from_set(cards, base, on, terms)
            if base.kind == "set"
            else _from_run(cards, base, terms)
        )
        if verdict:
            freed, *conditions = verdict.notes
            conditions += reading_condition(base, list(dict.fromkeys([*bases, base])))
            conditions.append(fate(rules.wilds, base.kind))
            return Verdict(True, (), verdict.melds, (freed, *conditions, *whole_hand_note(terms)))
        noes += [verdict] if verdict.reasons else []
    return noes[0] if noes else _not_the_card(cards, open_to_it[0], terms)


def _traded(run: Meld, typed: Sequence[Card], terms: Terms) -> Iterator[Meld]:
    """The run with two undeclared wild cards in each other's places, since either may lie there."""
    undeclared = [card for card in run.cards if card.stands_for and card not in typed]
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
    for place in run.wild_places(rules):
        wild = run.cards[place]
        if wild.counts_as.rank != card.rank or wild.face == card:
            continue
        if not card.suit and mode != "any":
            example = f"{card}{wild.counts_as.suit or 'H'}"
            raise InputError("suit-needed", f"{card} needs its suit, as in {example}.")
        if not fits(card.suit, require_suit(run, terms).cards[place].counts_as.suit, mode):
            continue
        if "runs" not in rules.wilds.swap_from and 0 < place < len(run.cards) - 1:
            reasons = (f"{wild.pretty} is inside the run, and can be freed only at an end.",)
            continue
        swapped = list(run.cards)
        swapped[place] = _as_itself(card, terms)
        melds, faults = read_as("run", swapped + [wild.face] * (rules.wilds.swap == "move"), terms)
        if melds:
            return Verdict(True, (), (melds[0],), (f"{card.pretty} frees {wild.face.pretty}.",))
        reasons = (sentence(f"the wild card would have nowhere to go: {'; '.join(faults)}"),)
    return Verdict(False, reasons)


def _from_set(cards: list[Card], base: Meld, typed: Sequence[Card], terms: Terms) -> Verdict:
    rules, reasons = terms.rules, tuple[str, ...]()
    natural = rules.wilds.natural_as_itself or not any(map(rules.is_wild, cards))
    if not natural or [card.rank for card in cards] != [base.rank] * rules.wilds.set_swap_cards:
        return Verdict(False)
    places, put_in = base.wild_places(rules), [_as_itself(card, terms) for card in cards]
    # A card that stands for itself keeps its suit. Any other undeclared wild takes a free one.
    laid = [typed[place] if place in places else card for place, card in enumerate(base.cards)]
    for place in places:
        wild, declared = typed[place], typed[place].stands_for
        suits = {"", *(card.suit for card in cards)}
        if (
            declared
            and not rules.sets.repeat_suits
            and declared.suit not in suits
            and all(c.suit for c in cards)
        ):
            reasons = (f"{wild.pretty} is freed only by {declared.pretty}.",)
            continue
        melds, faults = read_as("set", [*laid[:place], *put_in, *laid[place + 1 :]], terms)
        if melds := [meld for meld in melds if meld.rank == base.rank]:
            verb = "frees" if len(cards) == 1 else "free"
            freed = f"{listing(card.pretty for card in cards)} {verb} {wild.face.pretty}."
            return Verdict(True, (), (melds[0],), (freed, *suit_conditions(melds[:1], terms)))
        reasons = (sentence(f"that would not leave a set: {'; '.join(faults)}"),)
    return Verdict(False, reasons)


def _as_itself(card: Card, terms: Terms) -> Card:
    return card._replace(stands_for=card) if terms.rules.is_wild(card) else card


def _not_the_card(cards: list[Card], base: Meld, terms: Terms) -> Verdict:
    if base.kind == "set":
        needed = plural(terms.rules.wilds.set_swap_cards, "natural card")
        only = f": that takes {needed} from among the {ranks_name(base.rank)}"
    else:
        freers = [
            c.stands_for.pretty for c in base.cards if c.stands_for and c.stands_for != c.face
        ]
        by_itself = " by itself" if len(cards) > 1 else ""
        only = f", only {listing(freers, 'or')} does{by_itself}" if freers else ""
    return Verdict(False, (f"{show(cards)} frees no wild card in {show(base.cards)}{only}.",))
