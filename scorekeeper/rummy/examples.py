"""Sample melds and lay-downs, made from the rules so that they are always legal."""

from collections import Counter
from itertools import cycle

from msgspec.structs import replace

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.contract import Contract, Kind
from scorekeeper.rummy.rules import DealRules, Rules

_SUIT_ORDER = "SHCD"
_RANK_ORDER = (13, 8, 12, 9, 11, 10, 7, 6, 5, 4, 3, 2, 1)


def sample_laydown(rules: Rules, contract: Contract) -> list[list[Card]]:
    lengths: list[tuple[Kind, int]] = [("set", length) for length in contract.sets]
    lengths += [("run", length) for length in contract.runs]
    for _ in range(contract.fewest_cards - contract.size):
        roomy = [i for i, (kind, length) in enumerate(lengths) if length < rules.longest(kind)]
        if roomy:
            index = min(roomy, key=lambda i: lengths[i][1])
            lengths[index] = (lengths[index][0], lengths[index][1] + 1)
    runs = _runs(rules, [length for kind, length in lengths if kind == "run"])
    in_runs = Counter(card.rank for run in runs for card in run)
    ranks = sorted(_RANK_ORDER, key=lambda rank: (_wilds_of_rank(rules, rank), in_runs[rank]))
    sets = [
        [Card(rank, suit) for suit, _ in zip(cycle(_SUIT_ORDER), range(length))]
        for rank, length in zip(ranks, [n for kind, n in lengths if kind == "set"], strict=False)
    ]
    return sets + runs


def sample_meld(rules: Rules, kind: Kind) -> list[Card]:
    alone = DealRules(1, sets=int(kind == "set"), runs=int(kind == "run"))
    rules = replace(rules, deals=(alone,))
    return sample_laydown(rules, rules.contract(1))[0]


def _wilds_of_rank(rules: Rules, rank: int) -> int:
    return sum(rules.is_wild(Card(rank, suit)) for suit in _SUIT_ORDER)


def _runs(rules: Rules, lengths: list[int]) -> list[list[Card]]:
    """Each in a suit of its own while the suits last, then overlapping, which is not touching."""
    lowest = 2 if rules.runs.ace == "high" else 1
    runs = []
    for index, length in enumerate(lengths):
        suit = _SUIT_ORDER[index % 4]
        starts = range(lowest, lowest + rules.runs.span - length + 1)
        choices = [
            [Card((start + n - 1) % 13 + 1, suit) for n in range(length)] for start in starts
        ]
        liked = 3 + index % 4 + index // 4
        runs.append(
            min(
                choices,
                key=lambda run: (
                    sum(map(rules.is_wild, run)),
                    run in runs,
                    abs(run[0].rank - liked),
                ),
            )
        )
    return runs
