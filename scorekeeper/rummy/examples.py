"""Sample melds and lay-downs, made from the rules so that they are always legal."""

from collections import Counter
from itertools import cycle, islice

from msgspec.structs import replace

from scorekeeper.rummy.cards import SUITS, Card, show
from scorekeeper.rummy.contract import KINDS, Contract, Kind, RunSuits
from scorekeeper.rummy.rules import NO_LIMIT, DealRules, Rules

_SUIT_ORDER = "SHCD"
_RANK_ORDER = (13, 8, 12, 9, 11, 10, 7, 6, 5, 4, 3, 2, 1)
_RUN_SUITS = {"any": "SHCD", "one-colour": "SC", "alternating": "SH"}
_FLUSH_RANKS = (3, 6, 9, 12, 4, 7, 13, 10, 5, 8, 11, 2, 1)


def examples(rules: Rules, contract: Contract) -> list[str]:
    """A lay-down for each way to meet a contract."""
    return [" / ".join(map(show, sample_laydown(rules, choice))) for choice in contract.choices]


def sample_laydown(rules: Rules, contract: Contract) -> list[list[Card]]:
    """For the contract itself, and not for its alternatives."""
    rules = rules.for_deal(contract.number)
    lengths = _lengths(rules, contract)
    runs = _runs(rules, contract.run_suits, [length for kind, length in lengths if kind == "run"])
    in_runs = Counter(card.rank for run in runs for card in run)
    ranks = sorted(_RANK_ORDER, key=lambda rank: (_wilds_of_rank(rules, rank), in_runs[rank]))
    sets = [
        [Card(rank, suit) for suit, _ in zip(cycle(_SUIT_ORDER), range(length))]
        for rank, length in zip(ranks, [n for kind, n in lengths if kind == "set"], strict=False)
    ]
    flushes = [_flush(rules, length) for kind, length in lengths if kind == "flush"]
    return sets + runs + flushes


def _lengths(rules: Rules, contract: Contract) -> list[tuple[Kind, int]]:
    """The contract's melds and, to make up a whole hand, longer ones or more of them."""
    lengths = [(kind, length) for kind in KINDS for length in contract.lengths(kind)]
    wanted, fixed = max(contract.fewest_cards, 1), 0 if contract.longer_melds else len(lengths)
    pure = range(len(contract.sets) - contract.pure, len(contract.sets))  # the shortest sets
    while (lacking := wanted - sum(length for _, length in lengths)) > 0:
        roomy = [
            index
            for index, (kind, length) in enumerate(lengths)
            if index >= fixed
            and length < (len(SUITS) if index in pure else NO_LIMIT)
            and length < rules.longest(kind)
        ]
        runs = sum(kind == "run" for kind, _ in lengths)
        kind: Kind = "run" if runs * 2 <= len(lengths) and runs < len(SUITS) else "set"
        if contract.extra_melds and (lacking >= rules.of(kind).shortest or not roomy):
            lengths.append((kind, rules.of(kind).shortest))
        elif roomy:
            index = min(roomy, key=lambda i: (lengths[i] == ("set", len(SUITS)), lengths[i][1]))
            lengths[index] = (lengths[index][0], lengths[index][1] + 1)
        else:
            break
    return lengths


def sample_meld(rules: Rules, kind: Kind) -> list[Card]:
    alone = DealRules(1, sets=int(kind == "set"), runs=int(kind == "run"))
    rules = replace(rules, deals=(alone,))
    return sample_laydown(rules, rules.contract(1))[0]


def _wilds_of_rank(rules: Rules, rank: int) -> int:
    return sum(rules.is_wild(Card(rank, suit)) for suit in _SUIT_ORDER)


def _flush(rules: Rules, length: int) -> list[Card]:
    suits = ([Card(rank, suit) for rank in _FLUSH_RANKS] for suit in "DS")
    cards = max(([c for c in suit if not rules.is_wild(c)] or suit for suit in suits), key=len)
    return sorted(islice(cycle(cards), length))


def _runs(rules: Rules, mode: RunSuits, lengths: list[int]) -> list[list[Card]]:
    """Each in a suit of its own while the suits last, then overlapping, which is not touching."""
    lowest = 2 if rules.runs.ace == "high" else 1
    runs = []
    for index, length in enumerate(lengths):
        suits = _RUN_SUITS.get(mode, _SUIT_ORDER[index % 4])
        starts = range(lowest, lowest + rules.runs.span - length + 1)
        choices = [
            [Card((start + n - 1) % 13 + 1, suits[n % len(suits)]) for n in range(length)]
            for start in starts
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
