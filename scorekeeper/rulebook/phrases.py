"""Single rules in plain words, made from the data that the engine enforces."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

from scorekeeper.rummy.cards import JOKER, PLAIN_CLASSES, RANK_LABELS, ranks_name
from scorekeeper.rummy.contract import Contract, Kind
from scorekeeper.rummy.rules import NO_LIMIT, MeldRules, Rules
from scorekeeper.wording import deals_text, listing, numbers_text, plural

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

ACES = {
    "low-or-high": "ace low or high",
    "high": "ace high only",
    "low": "ace low only",
    "wraps": "ace wraps round",
}
SAME_SUIT = {
    "free": "Two runs may be in one suit, and may touch.",
    "not-identical": "Two runs may be in one suit, but may not be the same cards.",
    "apart": "Two runs in one suit must overlap or leave a gap; they may not touch.",
    "ninth-card": "Two runs in one suit may touch only if the higher has one extra card.",
    "never": "The runs must all be in different suits.",
}


def melds_in_brief(rules: Rules) -> str:
    suits = "" if rules.sets.repeat_suits else " in different suits"
    extra = f", {wild_cards(rules)} wild" if rules.wilds.extra else ""
    return (
        f"Sets of {rules.sets.shortest}{suits}, runs of {rules.runs.shortest}, "
        f"{ACES[rules.runs.ace]}{extra}."
    )


def ending(contract: Contract) -> str:
    return {
        "normal": "",
        "whole-hand": "The lay-down is your whole hand after drawing, with no discard: "
        f"{contract.fewest_cards} cards or more.",
        "whole-hand-with-discard": "The lay-down is your whole hand but for one discard, "
        "so no meld is longer than the contract says.",
        "whole-hand-optional-discard": "The lay-down is your whole hand, but for one discard "
        f"if you like: {contract.fewest_cards} cards or more.",
    }[contract.ending]


def buys(limit: int) -> str:
    if limit == NO_LIMIT:
        return "any number of buys"
    return f"at most {plural(limit, 'buy')} each" if limit else "no buys"


def contract_terms(rules: Rules, contract: Contract) -> list[str]:
    """The conditions that bear on one deal."""
    terms = [ending(contract)]
    if len(contract.runs) > 1:
        terms.append(SAME_SUIT[rules.runs.same_suit])
    if len(contract.sets) > 1 and not rules.sets.same_rank:
        terms.append("The sets must all be of different ranks.")
    if any(other.buys for other in rules.contracts()):
        terms.append(f"This deal allows {buys(contract.buys)}.")
    return [term for term in terms if term]


def grouped(items: Iterable[tuple[_Key, _Value]]) -> dict[_Value, list[_Key]]:
    """The keys that share each value."""
    groups: dict[_Value, list[_Key]] = {}
    for key, value in items:
        groups.setdefault(value, []).append(key)
    return groups


def by_deal(rules: Rules, phrase: Callable[[Contract], str]) -> str:
    """One phrase, or if it varies, each with the deals that it holds in."""
    groups = grouped((contract.number, phrase(contract)) for contract in rules.contracts())
    if len(groups) == 1:
        return next(iter(groups))
    return ", and ".join(f"{text} in {deals_text(numbers)}" for text, numbers in groups.items())


def card_class(name: str) -> str:
    """`red aces` for `red-A`."""
    colour, _, label = name.rpartition("-")
    rank = JOKER if label == "joker" else RANK_LABELS.index(label)
    return f"{colour} {ranks_name(rank)}".strip()


def wild_cards(rules: Rules) -> str:
    return listing(map(card_class, ["joker", *rules.wilds.extra]))


def wild_limit(meld_rules: MeldRules, kind: Kind) -> str:
    limits = meld_rules.max_wilds
    if limits == "any":
        return ""
    if isinstance(limits, int):
        return f"A {kind} may hold {at_most_wilds(limits)}."
    steps = listing(
        f"{wilds} once it has {length} cards" for length, wilds in sorted(limits.items())
    )
    return f"A {kind} may hold more wild cards as it grows: {steps}."


def at_most_wilds(limit: int) -> str:
    if limit == NO_LIMIT:
        return "any number of wild cards"
    return f"at most {plural(limit, 'wild card')}" if limit else "no wild card"


def values(rules: Rules) -> list[tuple[str, str]]:
    """Cards and their points, with neighbours of one value together."""
    plain = [(name, rules.values[name]) for name in PLAIN_CLASSES]
    worded = [
        (name, "its number" if name == str(points) else str(points)) for name, points in plain
    ]
    # A five worth 5, among other cards worth 5, is not "its number".
    for index, (name, points) in enumerate(plain):
        around = [worded[n][1] for n in (index - 1, index + 1) if 0 <= n < len(plain)]
        if "its number" not in around:
            worded[index] = name, str(points)
    rows = []
    for points_text, group in groupby(worded, key=lambda pair: pair[1]):
        names = [name for name, _ in group]
        span = len(names) > 3 and names[-1] != "joker"
        rows.append((f"{names[0]} to {names[-1]}" if span else ", ".join(names), points_text))
    coloured = [name for name in rules.values if name not in PLAIN_CLASSES]
    return rows + [(card_class(name), str(rules.values[name])) for name in coloured]


def packs(rules: Rules) -> str:
    counts = range(rules.min_players, rules.max_players + 1)
    groups = grouped((players, str(rules.pack(players))) for players in counts)
    if len(groups) == 1:
        return next(iter(groups))
    return "; ".join(
        f"{pack} for {numbers_text(players)} players" for pack, players in groups.items()
    )
