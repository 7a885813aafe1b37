"""Judging a first lay-down against the deal's contract, and finding the card that mends it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.language import later, tr, trn
from scorekeeper.rummy.cards import JOKER, SUITS, Card, Deck, show, shown
from scorekeeper.rummy.contract import KINDS, Contract, Kind, melds_named
from scorekeeper.rummy.matching import Matching, breaches
from scorekeeper.rummy.melds import Meld, Verdict, require_suit
from scorekeeper.rummy.readings import likely_kind, not_a_meld, possible_kinds, read_as
from scorekeeper.rummy.rules import MAX_MELDS, Rules, bound
from scorekeeper.rummy.terms import Terms, too_many_ways
from scorekeeper.wording import listing

Group = Sequence[Card]
Groups = Sequence[Group]
_MOST_STEPS = 30_000  # for one choice of contract, which keeps a verdict within a second
_MOST_OFFERED = 4
_LARGEST_TRIED = 20
_RUNS_CLASH = {
    "not-identical": later("{one} and {other} are the same run, and runs must differ."),
    "two-apart": later(
        "{one} and {other} are too close, and two runs of one suit need two ranks between them."
    ),
    "apart": later("{one} and {other} touch, and two runs of one suit need a gap or an overlap."),
    "ninth-card": later(
        "{one} and {other} touch, and two runs of one suit need a gap or an overlap, "
        "unless the lower has {lower} cards and the higher {higher}."
    ),
}


class _Attempt(NamedTuple):
    melds: list[Meld]
    faults: list[str]
    miscounted: bool = False  # it is not even the right number of each kind
    hangs_on_suits: bool = False

    @property
    def distance(self) -> tuple[bool, int, bool]:
        """From a plain yes."""
        return self.miscounted, len(self.faults), self.hangs_on_suits


def judge_laydown(groups: Groups, rules: Rules, contract: Contract) -> Verdict:
    """Yes if any reading of the groups, in any order, meets the contract or an alternative."""
    choices = Terms(rules, contract, first_laid=True).choices
    judged = ((_Judge(groups, terms, contract).best(), terms) for terms in choices)
    best, terms = min(judged, key=lambda pair: pair[0].distance)
    if best.faults:
        return Verdict(False, tuple(best.faults))
    melds = tuple(require_suit(meld, terms) for meld in best.melds)
    return Verdict(True, (), melds, suit_conditions(melds, terms))


def _nearest(attempts: Iterable[_Attempt], will_do: Callable[[_Attempt], bool]) -> _Attempt:
    """Of those as far as the first that will do."""
    tried = []
    for attempt in attempts:
        tried.append(attempt)
        if will_do(attempt):
            break
    return min(tried, key=lambda attempt: attempt.distance)


class _Judge:
    def __init__(self, groups: Groups, terms: Terms, whole: Contract) -> None:
        self._groups, self._terms, self._whole, self._steps = groups, terms, whole, 0
        self._matching = Matching(terms, self._step)

    def best(self) -> _Attempt:
        groups, terms, unreadable = self._groups, self._terms, []
        options: list[list[tuple[Kind, list[Meld]]]] = []
        for group in groups:
            kinds = possible_kinds(group, terms)
            readings = ((kind, read_as(kind, group, terms).melds) for kind in kinds)
            if found := [(kind, self._distinct(melds)) for kind, melds in readings if melds]:
                options.append(found)
            else:
                options.append([(likely_kind(group, terms), [])])
                unreadable.append(not_a_meld(group, terms))
        short = whole_hand_faults(terms.contract, sum(map(len, groups)))
        too_many = len(groups) > MAX_MELDS and not terms.contract.extra_melds
        # If it is a no whatever the groups are, a few readings will do to explain it.
        most = 2**MAX_MELDS if unreadable or short or too_many else None
        attempts = map(self._attempt, islice(product(*options), most))
        best = _nearest(attempts, lambda attempt: not any(attempt.distance))
        return best._replace(faults=[*unreadable, *best.faults, *short])

    def _attempt(self, choice: Sequence[tuple[Kind, list[Meld]]]) -> _Attempt:
        """The best reading in which each group is of the kind chosen for it."""
        self._step(len(choice))
        terms, kinds = self._terms, [kind for kind, _ in choice]
        options = [melds for _, melds in choice if melds]
        first = [melds[0] for melds in options]
        if not self._right_numbers(kinds):
            these = listing(melds_named(kind, kinds.count(kind)) for kind in KINDS if kind in kinds)
            wrong = tr(
                "The contract needs {contract}; this is {melds}.",
                contract=self._whole.text,
                melds=these,
            )
            sure = _clashes([melds[0] for melds in options if len(melds) == 1], terms)
            return _Attempt(first, [wrong, *sure, *self._wild_faults(first)], miscounted=True)
        unread = [
            (k, len(g)) for g, (k, melds) in zip(self._groups, choice, strict=True) if not melds
        ]

        def judged(melds: list[Meld], clashes: Sequence[str] = ()) -> _Attempt:
            faults = [*self._matching.faults(melds, unread), *clashes, *self._wild_faults(melds)]
            hangs = any(meld.hangs_on_suits(terms) for meld in melds)
            return _Attempt(melds, faults, hangs_on_suits=hangs)

        placements = self._placements(options, [])
        if (likeliest := next(placements, None)) is None:
            return judged(first, _clashes(first, terms))
        attempts = map(judged, chain([likeliest], placements if self._placement_matters else ()))
        return _nearest(attempts, lambda attempt: not attempt.faults)

    @property
    def _placement_matters(self) -> bool:
        """Can one placement be better than another?"""
        terms = self._terms
        own_ace = any(need.ace != "wraps" for need in terms.contract.limited)
        return own_ace or terms.ninth_card_is_extra or terms.rules.wilds.natural_as_itself

    def _right_numbers(self, kinds: list[Kind]) -> bool:
        contract = self._terms.contract
        spare = {kind: kinds.count(kind) - len(contract.lengths(kind)) for kind in KINDS}
        return all(
            n == 0 or (n > 0 and contract.extra_melds and k != "flush") for k, n in spare.items()
        )

    def _placements(self, options: list[list[Meld]], placed: list[Meld]) -> Iterator[list[Meld]]:
        """Each choice of one reading per group in which no two melds clash."""
        if not options:
            yield placed
            return
        for meld in options[0]:
            self._step(sum(map(len, options[1:])))
            rest = [[m for m in melds if not _clash(meld, m, self._terms)] for melds in options[1:]]
            if all(rest):
                yield from self._placements(rest, [*placed, meld])

    def _distinct(self, melds: list[Meld]) -> list[Meld]:
        """The likeliest of each sort of reading that the rules can tell from the others."""
        rules, distinct = self._terms.rules, dict[object, Meld]()
        for meld in melds:
            place: object = None
            if meld.kind == "set" and not rules.sets.same_rank:
                place = meld.rank
            elif meld.kind == "run" and self._terms.contract.run_suits == "one":
                places = {"free": None, "never": meld.suit}
                place = places.get(rules.runs.same_suit, (meld.suit, meld.span))
            wilds = len(meld.wild_places(rules))
            distinct.setdefault((place, wilds, breaches(meld, self._terms)), meld)
        return sorted(distinct.values(), key=lambda meld: len(meld.wild_places(rules)))

    def _wild_faults(self, melds: list[Meld]) -> list[str]:
        rules = self._terms.rules
        wilds = sum(len(meld.wild_places(rules)) for meld in melds)
        limit = bound(rules.laydown.wilds_in_all)
        if wilds <= limit:
            return []
        fault = trn(
            "The lay-down has {n} wild card, and may have {limit} in all.",
            "The lay-down has {n} wild cards, and may have {limit} in all.",
            wilds,
            limit=limit,
        )
        return [fault]

    def _step(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise too_many_ways()


def suit_conditions(melds: Sequence[Meld], terms: Terms) -> tuple[str, ...]:
    """What has to be true of the suits that were left out of a set."""
    bare = [at for at, meld in enumerate(melds) if meld.kind == "set" and not meld.suit]
    free: list[int] = []
    for at in reversed(bare) if terms.rules.sets.repeat_suits else ():
        fussy = terms.first_laid and (terms.contract.pure or terms.contract.limited)
        if not (fussy and Matching(terms).faults(melds, doubted=[*free, at])):
            free.append(at)
    return tuple(different_suits(melds[at]) for at in bare if at not in free)


def different_suits(meld: Meld) -> str:
    return tr("The {ranks} must all be of different suits.", ranks=meld.ranks_name)


def _clashes(melds: list[Meld], terms: Terms) -> list[str]:
    pairs = (pair for pair in combinations(melds, 2) if _clash(*pair, terms))
    return list(dict.fromkeys(_why_they_clash(*pair, terms) for pair in pairs))


def _clash(one: Meld, other: Meld, terms: Terms) -> bool:
    if one.kind != other.kind or one.kind == "flush":
        return False
    if one.kind == "set":
        return one.rank == other.rank and not terms.rules.sets.same_rank
    one_suit = terms.contract.run_suits == "one" and "" != one.suit == other.suit
    return one_suit and terms.runs_clash(one.span, other.span)


def _why_they_clash(one: Meld, other: Meld, terms: Terms) -> str:
    if one.kind == "set":
        return tr("Two sets are of {ranks}, and sets must differ in rank.", ranks=one.ranks_name)
    runs = terms.rules.runs
    if runs.same_suit == "never":
        suit = shown(terms.rules.deck.suit_names[one.suit])
        return tr("Two runs are in {suit}, and runs must be in different suits.", suit=suit)
    return tr(
        _RUNS_CLASH[runs.same_suit],
        one=show(one.cards),
        other=show(other.cards),
        lower=runs.shortest,
        higher=runs.shortest + 1,
    )


def whole_hand_faults(contract: Contract, cards: int) -> list[str]:
    if not contract.whole_hand or cards >= contract.fewest_cards:
        return []
    fault = tr(
        "The contract takes the whole hand at once, which is at least {fewest} cards, "
        "and this is {number}.",
        fewest=contract.fewest_cards,
        number=cards,
    )
    return [fault]


def mend(groups: Groups, legal: Callable[[Groups], bool]) -> tuple[str, ...]:
    """A sentence on one card to add, or else to leave out, or else to exchange, if any will do."""
    if sum(map(len, groups)) > _LARGEST_TRIED:
        return ()
    deck = groups[0][0].deck

    def works(index: int, cards: Group) -> bool:
        try:
            return bool(cards) and legal([*groups[:index], cards, *groups[index + 1 :]])
        except InputError:  # it would hang on a suit that was not given
            return False

    for index, group in enumerate(groups):
        if extra := [card for card in _kin(group, deck) if works(index, [*group, card])]:
            return (tr("Adding {card} would mend it.", card=_either(extra)),)
    without = [
        (index, card, [*group[:place], *group[place + 1 :]])
        for index, group in enumerate(groups)
        for place, card in reversed(list(enumerate(group)))
    ]
    for index, card, rest in without:
        if works(index, rest):
            return (tr("Leaving out {card} would mend it.", card=card.pretty),)
    for index, card, rest in without:
        if instead := [other for other in _kin(rest, deck) if works(index, [*rest, other])]:
            new, old = _either(instead), card.pretty
            return (tr("With {new} in place of {old}, it would do.", new=new, old=old),)
    return ()


def _kin(group: Group, deck: Deck) -> list[Card]:
    """The cards that share a rank or a suit with most of the group."""
    known = [card.counts_as for card in group if card.counts_as.rank != JOKER]

    def shared(matches: list[bool]) -> bool:
        return 2 * sum(matches) >= len(matches)

    return [
        deck.card(rank, suit)
        for rank in deck.ranks
        for suit in deck.suits
        if shared([c.rank == rank for c in known]) or shared([c.suit == suit for c in known])
    ]


def _either(cards: list[Card]) -> str:
    if len(cards) == len(SUITS) and len({card.rank for card in cards}) == 1:
        deck, rank = cards[0].deck, cards[0].rank
        return tr("any {rank}", rank=rank if deck.is_numbered else shown(deck.names[rank]))
    return listing((card.pretty for card in cards[:_MOST_OFFERED]), "or")
