"""Finding the one card that would turn a no into a yes."""

from collections.abc import Callable, Sequence

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, RANK_NAMES, RANKS, SUITS, Card
from scorekeeper.wording import listing

Group = Sequence[Card]
_MOST_OFFERED = 4
_LARGEST_TRIED = 20


def mend(groups: Sequence[Group], legal: Callable[[list[Group]], bool]) -> tuple[str, ...]:
    """A sentence on one card to add, or else to leave out, or else to exchange, if any will do."""
    if sum(map(len, groups)) > _LARGEST_TRIED:
        return ()

    def works(index: int, cards: Group) -> bool:
        try:
            return bool(cards) and legal([*groups[:index], cards, *groups[index + 1 :]])
        except InputError:  # it would hang on a suit that was not given
            return False

    for index, group in enumerate(groups):
        if extra := [card for card in _kin(group) if works(index, [*group, card])]:
            return (f"Adding {_either(extra)} would mend it.",)
    without = [
        (index, card, [*group[:place], *group[place + 1 :]])
        for index, group in enumerate(groups)
        for place, card in reversed(list(enumerate(group)))
    ]
    for index, card, rest in without:
        if works(index, rest):
            return (f"Leaving out {card.pretty} would mend it.",)
    for index, card, rest in without:
        if instead := [other for other in _kin(rest) if works(index, [*rest, other])]:
            return (f"With {_either(instead)} in place of {card.pretty}, it would do.",)
    return ()


def _kin(group: Group) -> list[Card]:
    """The cards that share a rank or a suit with most of the group."""
    known = [card.counts_as for card in group if card.counts_as.rank != JOKER]

    def shared(matches: list[bool]) -> bool:
        return 2 * sum(matches) >= len(matches)

    return [
        Card(rank, suit)
        for rank in RANKS
        for suit in SUITS
        if shared([c.rank == rank for c in known]) or shared([c.suit == suit for c in known])
    ]


def _either(cards: list[Card]) -> str:
    if len(cards) == len(SUITS) and len({card.rank for card in cards}) == 1:
        return f"any {RANK_NAMES[cards[0].rank]}"
    return listing((card.pretty for card in cards[:_MOST_OFFERED]), "or")
