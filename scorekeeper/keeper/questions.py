"""Putting a question to the referee, under the rules and the contract that are in use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from scorekeeper import referee
from scorekeeper.errors import RETRY, InputError, Remedy
from scorekeeper.keeper.in_use import InUse
from scorekeeper.language import tr, translated
from scorekeeper.rummy.melds import Verdict
from scorekeeper.wording import listing


class Query(NamedTuple):
    kind: Literal["meld", "check", "layoff", "swap", "solve"]
    cards: str
    on: Sequence[str] = ()

    @property
    def is_about_the_contract(self) -> bool:
        return self.kind in ("check", "solve")


def answer(use: InUse, query: Query) -> Verdict:
    """Where players are on different contracts, only if whose makes no difference."""
    undecided = query.is_about_the_contract and len(use.contracts) > 1
    verdicts = [] if undecided else [_ask(use, query, each.number) for each in use.contracts]
    if len(set(map(bool, verdicts))) == 1:
        return verdicts[0]
    contracts = use.game.contracts(use.game.in_hand.number) if use.game else {}
    remedies = (
        Remedy(
            tr("For {players}", players=listing(use.game.named(seats))),
            RETRY,
            player=use.game.names[seats[0]],
        )
        for seats in contracts.values()
        if use.game
    )
    message = tr("The players are on different contracts. Say whose with --player, or give --deal.")
    raise InputError("ambiguous-contract", message, *remedies)


def _ask(use: InUse, query: Query, deal: int) -> Verdict:
    kind, cards, on = query
    if kind == "layoff":
        return referee.layoff(cards, on, use.rules, deal)
    if kind == "swap":
        verdict = referee.swap(cards, on, use.rules, deal)
        unseen = translated(use.rulebook().notes.swapping) if verdict else ""
        return replace(verdict, notes=(*verdict.notes, unseen)) if unseen else verdict
    ask = {"meld": referee.meld, "check": referee.check, "solve": referee.solve}[kind]
    return ask(cards, use.rules, deal)
