"""What an import read, and what became of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType

from scorekeeper.cli.reply import Reply
from scorekeeper.cli.views.game import heading, whats_next
from scorekeeper.cli.views.games import games_table
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.report import sheet as grid
from scorekeeper.report.shapes import summarise
from scorekeeper.wording import argument, listing, numbers_text, plural

if TYPE_CHECKING:
    from scorekeeper.importing.merge import Outcome

_MOST_SHOWN_WHOLE, _MOST_LISTED = 5, 30
_FATES = {
    "added": "added",
    "updated": "brought up to date",
    "unchanged": "already here",
    "deleted": "deleted here",
    "conflict": "left alone",
}


def import_reply(outcomes: Sequence["Outcome"], warnings: list[str], dry_run: bool) -> Reply:
    view: list[RenderableType] = []
    if len(outcomes) <= _MOST_SHOWN_WHOLE:
        for outcome in outcomes:
            sheet = outcome.sheet
            view += [heading(sheet), sheet_view(sheet, grid.lines(sheet)), *whats_next(sheet)]
            if len(sheet.waiting) == 1 and outcome.arrival.from_sheet:
                name = argument(sheet.names[sheet.waiting[0]])
                view.append(f"If they had left: `scorekeeper leave {name} --game {sheet.id}`.")
            view += [*outcome.arrival.notes, ""]
    elif len(outcomes) <= _MOST_LISTED:
        view.append(games_table([outcome.sheet for outcome in outcomes], None))
    fates = [outcome.fate for outcome in outcomes]
    tally = listing(
        f"{fates.count(fate)} {words}" for fate, words in _FATES.items() if fate in fates
    )
    view.append(f"Read {plural(len(outcomes), 'game')}{': ' if tally else ''}{tally}.")
    view += ["That was a dry run, so nothing was stored."] if dry_run else _inverses(outcomes)
    data = [{**summarise(outcome.sheet), "outcome": outcome.fate} for outcome in outcomes]
    warnings = [*warnings, *(text for outcome in outcomes for text in _warnings(outcome))]
    return Reply({"games": data, "dry_run": dry_run}, view, warnings=warnings)


def _inverses(outcomes: Sequence["Outcome"]) -> list[str]:
    lines = [
        f"Game {o.sheet.id} gained {plural(o.new_steps, 'step')}: `scorekeeper log --game "
        f"{o.sheet.id}` shows them, and `scorekeeper undo --game {o.sheet.id}` takes one back."
        for o in outcomes
        if o.fate == "updated"
    ]
    if added := [outcome.sheet.id for outcome in outcomes if outcome.fate == "added"]:
        others = f", and the same for {numbers_text(added[1:])}" if added[1:] else ""
        lines.append(f"To take it back: `scorekeeper delete {added[0]}`{others}.")
    return lines


def _warnings(outcome: "Outcome") -> list[str]:
    game, theirs = outcome.sheet.id, outcome.arrival.game.setup
    if outcome.fate == "conflict":
        return [f"Game {game} has changed both here and in the file, so it was left as it is here."]
    if outcome.fate == "deleted":
        return [f"Game {game} was deleted here. `scorekeeper resume {game}` brings it back."]
    differs = theirs.date not in (None, outcome.sheet.date) or theirs.rules != outcome.sheet.rules
    if outcome.fate == "unchanged" and outcome.arrival.from_sheet and differs:
        return [
            f"Game {game} keeps its date and rules. `scorekeeper edit --game {game}` changes them."
        ]
    return list(outcome.arrival.warnings)
