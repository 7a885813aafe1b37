"""Judging a first lay-down against the deal's contract."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from scorekeeper.rummy.cards import SUIT_NAMES, Card, ranks_name, show
from scorekeeper.rummy.contract import USUAL_KINDS, Contract, Kind
from scorekeeper.rummy.melds import Meld, Readings, likely_kind, read_as, require_suit
from scorekeeper.rummy.rules import MAX_MELDS, Rules, bound
from scorekeeper.rummy.terms import Terms
from scorekeeper.rummy.verdict import Verdict
from scorekeeper.wording import listing, plural, sentence


def judge_laydown(groups: Sequence[Sequence[Card]], rules: Rules, contract: Contract) -> Verdict:
    """Yes if any reading of the groups, in any order, meets the contract."""
    terms = Terms(rules, contract, first_laid=True)
    readings = [{kind: read_as(kind, group, terms) for kind in USUAL_KINDS} for group in groups]
    reasons, kinds = [], []
    for group, by_kind in zip(groups, readings, strict=True):
        possible = [kind for kind in USUAL_KINDS if by_kind[kind].melds]
        if not possible:
            reasons.append(not_a_meld(group, by_kind, terms))
        kinds.append(possible or [likely_kind(group, terms)])
    if len(groups) > MAX_MELDS:  # too many whatever they are, so one reading will do
        kinds = [possible[:1] for possible in kinds]
    choices = list(product(*kinds))
    wanted = ["run"] * len(contract.runs) + ["set"] * len(contract.sets)
    choices = [choice for choice in choices if sorted(choice) == wanted] or choices[:1]
    attempts = [
        _attempt(groups, [(k, r[k].melds) for k, r in zip(choice, readings, strict=True)], terms)
        for choice in choices
    ]
    faults, melds = min(attempts, key=lambda attempt: len(attempt[0]))
    reasons += map(sentence, faults + _total_faults(groups, terms))
    if reasons:
        return Verdict(False, tuple(reasons))
    return Verdict(True, (), tuple(map(require_suit, melds)), suit_conditions(melds, rules))


def not_a_meld(cards: Sequence[Card], readings: dict[Kind, Readings], terms: Terms) -> str:
    kind = likely_kind(cards, terms)
    return f"{show(cards)} is not a {kind}: {'; '.join(readings[kind].faults)}."


def suit_conditions(melds: Sequence[Meld], rules: Rules) -> tuple[str, ...]:
    return tuple(
        f"The {ranks_name(meld.rank)} must all be of different suits."
        for meld in melds
        if meld.kind == "set" and not meld.suit and not rules.sets.repeat_suits
    )


def _attempt(
    groups: Sequence[Sequence[Card]], choice: list[tuple[Kind, list[Meld]]], terms: Terms
) -> tuple[list[str], list[Meld]]:
    """The faults of the best reading in which each group is of the kind chosen for it."""
    options = [melds for _, melds in choice if melds]
    sizes: dict[Kind, list[int]] = {kind: [] for kind in USUAL_KINDS}
    for group, (kind, _) in zip(groups, choice, strict=True):
        sizes[kind].append(len(group))
    first = [melds[0] for melds in options]
    if any(len(sizes[kind]) != len(terms.contract.lengths(kind)) for kind in USUAL_KINDS):
        these = listing(plural(len(sizes[kind]), kind) for kind in USUAL_KINDS if sizes[kind])
        wrong = f"deal {terms.contract.number} needs {terms.contract.text}; this is {these}"
        return [wrong, *_clashes([melds[0] for melds in options if len(melds) == 1], terms)], first
    outcome = None
    for melds in _placements(options, [], terms):
        outcome = _length_faults(sizes, melds, terms), melds
        if not outcome[0] or not terms.ninth_card_is_extra:
            break
    return outcome or (_length_faults(sizes, first, terms) + _clashes(first, terms), first)


def _placements(
    options: list[list[Meld]], placed: list[Meld], terms: Terms
) -> Iterator[list[Meld]]:
    """Each choice of one reading per group in which no two melds clash."""
    if not options:
        yield placed
        return
    for meld in options[0]:
        rest = [[m for m in melds if not _clash(meld, m, terms)] for melds in options[1:]]
        if all(rest):
            yield from _placements(rest, [*placed, meld], terms)


def _clashes(melds: list[Meld], terms: Terms) -> list[str]:
    found = (_clash(one, other, terms) for one, other in combinations(melds, 2))
    return list(dict.fromkeys(filter(None, found)))


def _clash(one: Meld, other: Meld, terms: Terms) -> str:
    if one.kind != other.kind:
        return ""
    if one.kind == "set":
        if one.rank == other.rank and not terms.rules.sets.same_rank:
            return f"two sets are of {ranks_name(one.rank)}, and sets must differ in rank"
    elif one.suit and one.suit == other.suit and terms.runs_clash(one.span, other.span):
        return _why_runs_clash(one, other, terms)
    return ""


def _why_runs_clash(one: Meld, other: Meld, terms: Terms) -> str:
    runs, both = terms.rules.runs, "both" if len(terms.contract.runs) < 3 else "two"
    if runs.same_suit == "never":
        return f"{both} runs are in {SUIT_NAMES[one.suit]}, and runs must be in different suits"
    pair = f"{show(one.cards)} and {show(other.cards)}"
    if runs.same_suit == "not-identical":
        return f"{pair} are the same run, and runs must differ"
    ninth = f", unless the lower has {runs.shortest} cards and the higher {runs.shortest + 1}"
    unless = ninth if runs.same_suit == "ninth-card" else ""
    return f"{pair} touch, and two runs of one suit need a gap or an overlap{unless}"


def _length_faults(sizes: dict[Kind, list[int]], melds: list[Meld], terms: Terms) -> list[str]:
    runs, shortest = sorted(sizes["run"]), terms.rules.runs.shortest
    best = _mismatches("run", runs, terms)
    for _ in range(_ninth_cards(melds, terms) if terms.ninth_card_is_extra else 0):
        runs[runs.index(shortest + 1)] = shortest
        best = min(best, _mismatches("run", runs, terms), key=len)
    return list(dict.fromkeys(_mismatches("set", sizes["set"], terms) + best))


def _ninth_cards(melds: list[Meld], terms: Terms) -> int:
    runs = [meld for meld in melds if meld.kind == "run"]
    return sum(
        any(low.suit == high.suit and terms.has_ninth_card(low.span, high.span) for low in runs)
        for high in runs
    )


def _mismatches(kind: Kind, sizes: list[int], terms: Terms) -> list[str]:
    contract, faults = terms.contract, []
    for size, wanted in zip(sorted(sizes), sorted(contract.lengths(kind)), strict=True):
        if terms.length_faults(kind, size):
            continue  # already reported of the meld itself
        if size < wanted:
            faults.append(f"deal {contract.number} needs a {kind} of {wanted}, and this has {size}")
        elif size > wanted and not contract.longer_melds:
            later = "" if contract.whole_hand else "; lay the rest off later"
            faults.append(
                f"a {kind} in deal {contract.number} goes down as exactly {wanted} cards, "
                f"not {size}{later}"
            )
    return faults


def _total_faults(groups: Sequence[Sequence[Card]], terms: Terms) -> list[str]:
    rules, contract, faults = terms.rules, terms.contract, []
    cards = [card for group in groups for card in group]
    wilds, limit = sum(map(rules.is_wild, cards)), bound(rules.laydown.wilds_in_all)
    if wilds > limit:
        faults.append(f"the lay-down has {plural(wilds, 'wild card')}, and may have {limit} in all")
    if contract.whole_hand and len(cards) < contract.fewest_cards:
        faults.append(too_few_for_a_whole_hand(contract, len(cards)))
    return faults


def too_few_for_a_whole_hand(contract: Contract, cards: int) -> str:
    return (
        f"deal {contract.number} takes the whole hand at once, which is at least "
        f"{contract.fewest_cards} cards, and this is {cards}"
    )
