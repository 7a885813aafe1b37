"""Adding a proposal to a game as one step."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.charges import charges_falling_due, outdated_charges
from scorekeeper.game.course import Game
from scorekeeper.game.proposal import Proposal
from scorekeeper.game.record import REDO, UNDO, Step
from scorekeeper.game.replay import replay


class Change(NamedTuple):
    """One step, with the game on either side of it."""

    before: Game
    after: Game
    warnings: list[Notice]
    hints: Mapping[int, str]

    @property
    def step(self) -> Step:
        return self.after.record.steps[-1]


def take_step(game: Game, command: str, proposal: Proposal) -> Change:
    entries = tuple(proposal.entries)
    entries += charges_falling_due(game, entries)
    after = replay(game.record.with_step(command, entries), game.id)
    outdated = [] if command in (UNDO, REDO) else outdated_charges(game, after)
    return Change(game, after, [*proposal.warnings, *outdated], proposal.hints)


def undo(game: Game) -> Proposal:
    if not game.record.history().done:
        remedy = Remedy("To remove the game itself", "delete", game.id, yes=True)
        raise InputError("nothing-to-undo", f"Game {game.id} has nothing to undo.", remedy)
    return Proposal()


def redo(game: Game) -> Proposal:
    if not game.record.history().undone:
        remedy = Remedy("To see every step", "log", game=game.id)
        raise InputError("nothing-to-redo", "Nothing was just undone, so there is no redo.", remedy)
    return Proposal()
