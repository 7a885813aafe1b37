"""What an import read, and what became of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.views.game import heading, whats_next
from scorekeeper.cli.views.games import games_table
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.errors import Notice, Remedy
from scorekeeper.report import sheet
from scorekeeper.report.shapes import summarise
from scorekeeper.wording import listing, numbers_text, plural

if TYPE_CHECKING:
    from scorekeeper.importing.merge import Outcome

_MOST_SHOWN_WHOLE, _MOST_LISTED = 5, 30
_MOST_ALIKE = 3
_FATES = {
    "added": "added",
    "updated": "brought up to date",
    "unchanged": "already here",
    "deleted": "deleted here",
    "conflict": "left alone",
}


def import_reply(outcomes: Sequence["Outcome"], house_rules: list[str], dry_run: bool) -> Reply:
    view: list[Part] = []
    if len(outcomes) <= _MOST_SHOWN_WHOLE:
        for outcome in outcomes:
            game = outcome.game
            view += [heading(game), sheet_view(game, sheet.lines(game)), *whats_next(game)]
            if len(game.waiting) == 1 and len(game.present) > 2 and outcome.arrival.from_sheet:
                name = game.names[game.waiting[0]]
                view += [] if dry_run else [Remedy("If they had left", "leave", name, game=game.id)]
            view.append("")
    else:
        games = [outcome.game for outcome in outcomes]
        view += [games_table(games, None)] if len(games) <= _MOST_LISTED else []
        people = Counter(name for game in games for name in game.names).most_common()
        view.append(f"Games played: {', '.join(f'{name} {n}' for name, n in people)}.")
    view += dict.fromkeys(note for outcome in outcomes for note in outcome.arrival.notes)
    fates = [outcome.fate for outcome in outcomes]
    tally = listing(
        f"{fates.count(fate)} {words}" for fate, words in _FATES.items() if fate in fates
    )
    view.append(f"Read {plural(len(outcomes), 'game')}{': ' if tally else ''}{tally}.")
    view += [f"House rules: {listing(house_rules)}."] if house_rules else []
    view += ["That was a dry run, so nothing was stored."] if dry_run else _inverses(outcomes)
    data = [{**summarise(outcome.game), "outcome": outcome.fate} for outcome in outcomes]
    return Reply(
        {"games": data, "house_rules_taken": house_rules, "dry_run": dry_run},
        view,
        acted=not dry_run,
    )


def without_repeats(warnings: Sequence[Notice]) -> list[Notice]:
    """A habit of the family's earns the same warning in every game, which would bury the rest."""
    alike: dict[tuple[str, str], list[Notice]] = defaultdict(list)
    for warning in warnings:
        finding = warning.message.rpartition(": ")[2]  # without where it was
        alike[warning.code, re.sub(r"\d+(?:(?:-|, | and )\d+)*", "", finding)].append(warning)
    shown = []
    for (code, _), some in alike.items():
        if len(some) > _MOST_ALIKE:
            more = f"There are {len(some) - 1:,} more like that. --json lists them all."
            some = [some[0], Notice(code, more)]
        shown += some
    return shown


def _inverses(outcomes: Sequence["Outcome"]) -> list[Part]:
    parts: list[Part] = []
    for game, aside in ((o.game, o.aside) for o in outcomes if o.aside or o.fate == "updated"):
        if aside:
            kept = f"The other copy of game {game.id} is kept, hidden. To bring it back"
            parts.append(Remedy(kept, "resume", aside.id))
        else:
            parts.append(Remedy(f"To see what game {game.id} gained", "log", game=game.id))
    if added := [outcome.game.id for outcome in outcomes if outcome.fate == "added"]:
        ranges = numbers_text(added).replace(",", "").replace(" and", "").split()
        parts.append(
            Remedy(f"To take {'them' if added[1:] else 'it'} back", "delete", *ranges, yes=True)
        )
    return parts
