"""Single rules in plain words, made from the data that the engine enforces."""

from scorekeeper.rummy.rules import NO_LIMIT, Contract, Rules
from scorekeeper.wording import plural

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
    return (
        f"Sets of {rules.sets.shortest}{suits}, runs of {rules.runs.shortest}, "
        f"{ACES[rules.runs.ace]}."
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
        terms.append(f"This deal has {buys(contract.buys)}.")
    return [term for term in terms if term]
