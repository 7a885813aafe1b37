"""What an import read, and what became of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.views.game import heading, whats_next
from scorekeeper.cli.views.games import games_table
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.errors import RETRY, Notice, Remedy
from scorekeeper.game.game import Game
from scorekeeper.game.names import person, usual_spelling
from scorekeeper.importing.merge import Outcome
from scorekeeper.importing.sheets.cells import letters
from scorekeeper.importing.sheets.reading import NO_SCORES, Reading
from scorekeeper.report import sheet
from scorekeeper.report.shapes import summarise
from scorekeeper.wording import listing, numbers_text, plural, quoted

_MOST_SHOWN_WHOLE, _MOST_LISTED = 5, 30
_MOST_ALIKE = _MOST_TABLES = 3
_FATES = {
    "added": "added",
    "updated": "brought up to date",
    "unchanged": "already here",
    "deleted": "deleted here",
    "conflict": "left alone",
}


def import_reply(outcomes: Sequence[Outcome], house_rules: list[str], dry_run: bool) -> Reply:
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
        view += _who_played(games)
    view += _how_read([outcome.arrival.reading for outcome in outcomes if outcome.arrival.reading])
    fates = [outcome.fate for outcome in outcomes]
    tally = listing(
        f"{fates.count(fate)} {words}" for fate, words in _FATES.items() if fate in fates
    )
    view.append(f"Read {plural(len(outcomes), 'game')}{': ' if tally else ''}{tally}.")
    view += [f"House rules: {listing(house_rules)}."] if house_rules else []
    view += ["That was a dry run, so nothing was stored."] if dry_run else _inverses(outcomes)
    data = [
        {
            **summarise(outcome.game),
            "outcome": outcome.fate,
            "reading": _as_data(outcome.arrival.reading),
        }
        for outcome in outcomes
    ]
    return Reply(
        {"games": data, "house_rules_taken": house_rules, "dry_run": dry_run},
        view,
        acted=not dry_run,
    )


def _who_played(games: list[Game]) -> list[Part]:
    spellings: dict[str, list[str]] = defaultdict(list)
    for name in (name for game in games for name in game.names):
        spellings[person(name)].append(name)
    people = sorted(spellings.values(), key=len, reverse=True)
    counts = ", ".join(f"{usual_spelling(each)} {len(each)}" for each in people)
    return [f"Games played: {counts}.", Remedy("If two are one person", "rename", help=True)]


def _how_read(readings: list[Reading]) -> list[str]:
    """A few lines for each table, under the names of the options that correct them."""
    tables = [
        list(some)
        for _, some in groupby(readings, lambda reading: id(reading.table.corners or reading.table))
    ]
    lines = []
    for some in tables[:_MOST_TABLES]:
        first, names = some[0], {player.text: 0 for each in some for player in each.players}
        kinds = listing({_kind_of_numbers(reading): 0 for reading in some}, "or")
        lines.append(f"Table: {first.area}. Players: {listing(names)}.")
        lines.append(f"{'Columns' if first.table.turned else 'Rows'}: {_rows(some)}, as {kinds}.")
    if more := tables[_MOST_TABLES:]:
        tally = Counter(_kind_of_numbers(reading) for some in more for reading in some)
        ways = listing(f"{plural(count, 'game')} as {kind}" for kind, count in tally.most_common())
        lines.append(f"And {plural(len(more), 'more table')}, which --json lists: {ways}.")
    played = {player.text for reading in readings for player in reading.players}
    by_reason: dict[str, dict[str, None]] = defaultdict(dict)
    for what, why in (pair for reading in readings for pair in reading.passed_over.items()):
        if not (why == NO_SCORES and what in played):
            by_reason[why][quoted(what)] = None
    if by_reason:
        parts = (f"{listing(_few(list(whats)))} ({why})" for why, whats in by_reason.items())
        lines.append(f"Passed over: {'; '.join(parts)}.")
    flags = "To read it another way: --table, --players, --rows, --running or --totals."
    return lines + [flags] * bool(tables)


def _few(items: list[str]) -> list[str]:
    return items if len(items) <= _MOST_LISTED else [*items[:_MOST_LISTED], "more"]


def _kind_of_numbers(reading: Reading) -> str:
    kind = "whole games" if reading.totals else "running totals" if reading.running else "deals"
    return f"{kind} ({reading.proof})" if reading.proof else kind


def _rows(readings: list[Reading]) -> str:
    """As --rows takes them."""
    numbers = sorted({number for reading in readings for number in reading.rows})
    name = letters if readings[0].table.turned else str
    stretches = ([n for _, n in s] for _, s in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ",".join(_few(["-".join(map(name, sorted({s[0], s[-1]}))) for s in stretches]))


def _as_data(reading: Reading | None) -> dict[str, Any] | None:
    return reading and {
        "table": reading.area,
        "players": [player.text for player in reading.players],
        "rows": _rows([reading]),
        "totals": reading.totals,
        "running": reading.running,
        "proof": reading.proof,
        "passed_over": [{"what": what, "why": why} for what, why in reading.passed_over.items()],
    }


def without_repeats(warnings: Sequence[Notice]) -> list[Notice]:
    """A habit of the family's earns the same warning in every game, which would bury the rest."""
    alike: dict[tuple[str, object], list[Notice]] = defaultdict(list)
    for warning in warnings:
        cures = (tuple(r.options.items()) for r in warning.remedies if r.action == RETRY)
        alike[warning.code, tuple(cures)].append(warning)
    shown = []
    for (code, _), some in alike.items():
        if len(some) > _MOST_ALIKE:
            more = f"There are {len(some) - 1:,} more like that. --json lists them all."
            some = [some[0], Notice(code, more)]
        shown += some
    return shown


def _inverses(outcomes: Sequence[Outcome]) -> list[Part]:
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
