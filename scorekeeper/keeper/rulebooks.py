"""Which rules apply. Most commands use a game's stored copy, so the loader is imported late."""

import os
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.game.course import Game
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.rules import Rules

if TYPE_CHECKING:
    from scorekeeper.rulebook.loader import Rulebook

RULES_VARIABLE = "SCOREKEEPER_RULES"


class InUse(NamedTuple):
    """`game` is set if it is played by these rules, and `loaded` if they came from a file."""

    rules: Rules
    contracts: list[Contract]  # several, if players on a ladder differ and none was named
    game: Game | None
    loaded: "Rulebook | None"

    @property
    def contract(self) -> Contract:
        return self.contracts[0]

    def rulebook(self) -> "Rulebook":
        from scorekeeper.rulebook.loader import rulebook_for

        return self.loaded or rulebook_for(self.rules)


class Rulebooks:
    def named(self, name: str) -> "Rulebook":
        from scorekeeper.rulebook.loader import load_rulebook

        return load_rulebook(name)

    def presets(self) -> list["Rulebook"]:
        from scorekeeper.rulebook.loader import preset_names

        return list(map(self.named, preset_names()))

    def usual(self) -> "Rulebook":
        """The rules wherever none are named and no game supplies them."""
        from scorekeeper.rulebook.loader import DEFAULT_PRESET

        try:
            return self.named(os.environ.get(RULES_VARIABLE) or DEFAULT_PRESET)
        except InputError as error:
            raise error.after(f"{RULES_VARIABLE} is set, but ") from None

    def in_use(
        self, name: str | None, game: Game | None, deal: int | None = None, seat: int | None = None
    ) -> InUse:
        """The rules and the deal asked for, or else those of `game`, or of one `seat` in it."""
        if game and name is None:
            rules, loaded = game.rules, None
        else:
            loaded = self.usual() if name is None else self.named(name)
            rules = loaded.rules
        own = game if game and game.rules == rules else None
        numbers = [1] if deal is None else [deal]
        if deal is None and game and (own or not game.over):
            in_hand = game.in_hand
            seats = in_hand.seated if seat is None else [seat]
            played = {game.contract_number(in_hand.number, each) for each in seats}
            numbers = sorted(number for number in played if number <= len(rules.deals)) or [1]
        return InUse(rules, list(map(rules.contract, numbers)), own, loaded)
