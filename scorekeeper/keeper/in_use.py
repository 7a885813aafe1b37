"""Which rules and deal a question is about. A game's own copy needs no loader, which is slow."""

from contextlib import suppress
from typing import NamedTuple

from scorekeeper.errors import InputError, StorageError
from scorekeeper.game.game import Game
from scorekeeper.game.names import find
from scorekeeper.language import tr
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.rules import Rules
from scorekeeper.store.store import Store


class InUse(NamedTuple):
    """`game` is set if it is played by these rules, and `loaded` if their own notes are at hand."""

    rules: Rules
    contracts: list[Contract]  # several, if players on a ladder differ and none was named
    game: Game | None
    loaded: Rulebook | None

    @property
    def contract(self) -> Contract:
        return self.contracts[0]

    def rulebook(self) -> Rulebook:
        from scorekeeper.rulebook.loader import rulebook_for

        return self.loaded or rulebook_for(self.rules)


def in_use(
    store: Store, name: str | None, game: Game | None, deal: int | None, player: str | None
) -> InUse:
    seat = None
    if game and player is not None:
        if deal is not None and game.scheme.advance.own_contracts:
            raise InputError("usage", tr("--player and --deal both choose the contract. Give one."))
        seat = find(player, game.names)
    if game and name is None:
        rules, loaded = game.rules, _saved_with(store, game.rules)
    else:
        from scorekeeper.keeper.rulebooks import Rulebooks

        loaded = Rulebooks(store).usual() if name is None else Rulebooks(store).named(name)
        rules = loaded.rules
    own = game if game and game.rules == rules else None
    numbers = [1] if deal is None else [deal]
    if deal is None and game and (own or not game.over):
        in_hand = game.in_hand
        seats = in_hand.seated if seat is None else [seat]
        played = {game.contract_number(in_hand.number, each) for each in seats}
        numbers = sorted(number for number in played if number <= rules.last_number) or [1]
    return InUse(rules, list(map(rules.contract, numbers)), own, loaded)


def _saved_with(store: Store, rules: Rules) -> Rulebook | None:
    with suppress(StorageError):
        for each in store.read().saved().values():
            if each.book and each.book.rules == rules:
                return each.book
    return None
