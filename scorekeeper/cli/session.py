"""What the commands of one run share."""

from functools import cached_property
from pathlib import Path

import typer

from scorekeeper.cli.progress_bar import ProgressBar
from scorekeeper.errors import StorageError
from scorekeeper.game.state import Sheet
from scorekeeper.keeper import Keeper
from scorekeeper.rummy.rules import Contract, Rules


class Session:
    def __init__(self, db: Path | None = None) -> None:
        self.db = db
        self.as_json = False
        self.progress = ProgressBar()

    @cached_property
    def keeper(self) -> Keeper:
        return Keeper(self.db, self.progress)

    def rules_in_use(
        self, name: str | None, deal: int | None, game: int | None
    ) -> tuple[Rules, Contract, Sheet | None]:
        """The rules and deal asked for, with the game's as the default, and that game."""
        try:
            sheet = self.keeper.sheet_if_any(game)
        except StorageError:
            if name is None or game is not None:
                raise
            sheet = None  # given the rules, the referee can do without a store
        rules = sheet.rules if sheet and name is None else named_rules(name)
        if sheet and rules != sheet.rules and sheet.over:
            sheet = None
        if deal is None:
            deal = sheet.contract.number if sheet else 1
            deal = deal if deal <= len(rules.deals) else 1
        return rules, rules.contract(deal), sheet if sheet and rules == sheet.rules else None


def named_rules(name: str | None) -> Rules:
    from scorekeeper.rulebook.loader import load_rules  # most commands use a game's stored copy

    return load_rules() if name is None else load_rules(name)


def session_of(ctx: typer.Context) -> Session:
    session: Session = ctx.obj
    return session


def keeper_of(ctx: typer.Context) -> Keeper:
    return session_of(ctx).keeper
