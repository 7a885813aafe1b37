"""A page of a family's scores, as a game."""

import datetime as dt
import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.course import most_deals
from scorekeeper.game.names import MAX_TEXT, clean_text, person
from scorekeeper.game.replay import replay
from scorekeeper.game.setup import Choices, new_record
from scorekeeper.importing.attendance import attendance
from scorekeeper.importing.cells import Cell, Page, Row
from scorekeeper.importing.layout import Layout, find_layout
from scorekeeper.importing.merge import Arrival, fingerprint
from scorekeeper.importing.refusals import NO_GAME_HERE, bad_cell, stacked_games
from scorekeeper.importing.scores import Scored, read_scores
from scorekeeper.importing.steps import unmultiplied, with_adjustments, with_deals
from scorekeeper.report.tables import LADDER
from scorekeeper.rulebook.loader import load_rules, preset_names
from scorekeeper.rulebook.phrases import particulars
from scorekeeper.rummy.rules import MAX_PLAYERS, Rules
from scorekeeper.wording import listing, quoted

_ONE_EACH = "Keep one column of scores for each player, under their name, and delete the others."
_ABOUT_THE_FILE = re.compile(r"\b(?:export|generat|creat|print|sav|updat|modifi|download)(?:ed)?\b")


class Options(NamedTuple):
    usual_rules: Callable[[], Rules]
    rules: Rules | None = None
    date: dt.date | None = None
    running: bool | None = None
    encoding: str | None = None


def read_page(page: Page, options: Options) -> Arrival:
    _refuse_a_ladder(any(cell.text == LADDER for row in page.rows for cell in row[:3]))
    layout, warnings = _without_absentees(find_layout(page))
    _check_names(layout.players)
    facts = _labelled(layout.around)
    rules = options.rules or _named_preset(facts.get("rules")) or options.usual_rules()
    _refuse_a_ladder(rules.ladder)
    scores = read_scores(layout, options.running)
    deals = [scored for scored in scores.lines if scored.line.why is None]
    if not deals:
        raise InputError(NO_GAME_HERE, "No deal on it has a score yet.")
    if len(deals) > most_deals(rules):
        raise InputError(
            "too-few-deals",
            f"It has {len(deals)} deals, and {rules.title} has only {most_deals(rules)}. Give the "
            "right rules, or each game a sheet of its own.",
            Remedy("To see the presets", "rules", list=True),
        )
    date, doubt = _date([*layout.around, [Cell(page.name, 0, 0)]])
    warnings += scores.warnings + ([] if options.date else doubt)
    warnings += [] if options.rules else _other_rules_fit_better(deals, rules)
    names = [cell.text for cell in layout.players]
    record = new_record(
        names, rules, Choices(title=_title(layout, facts), date=options.date or date)
    )
    lines = unmultiplied(scores.lines, layout.players, rules)
    attended, seating_notes = attendance(lines, layout.players)
    record = with_adjustments(with_deals(record, attended), lines)
    record = replace(record, setup=replace(record.setup, imported_from=fingerprint(replay(record))))
    notes = ["The numbers were read as running totals."] if scores.running else []
    if unused := [quoted(heading) for heading in layout.ignored if heading]:
        notes.append(f"Passed over: {listing(unused)}.")
    doubts = [Notice("doubtful-reading", text) for text in warnings + seating_notes]
    return Arrival(record, own_date=date, notes=notes, warnings=doubts)


def _refuse_a_ladder(is_one: bool) -> None:
    if is_one:
        message = "A game on a ladder cannot be read from a sheet. Import a JSON export of it."
        raise InputError("not-a-sheet", message)


def _without_absentees(layout: Layout) -> tuple[Layout, list[str]]:
    """Leave out a name with nothing under it, unless the first deal is still being scored."""
    columns = [[line.cells[n] for line in layout.lines] for n in range(len(layout.players))]
    played = sum(any(cell.text for cell in line.cells) for line in layout.lines) > 1
    kept = [n for n, cells in enumerate(columns) if not played or any(cell.text for cell in cells)]

    def pick(row: Row) -> Row:
        return [row[n] for n in kept]

    warnings = [
        f"{player.text} has no scores, and was left out."
        for n, player in enumerate(layout.players)
        if n not in kept and player.text
    ]
    lines = [line._replace(cells=pick(line.cells)) for line in layout.lines]
    total = layout.total and pick(layout.total)
    return layout._replace(players=pick(layout.players), lines=lines, total=total), warnings


def _check_names(players: Row) -> None:
    people = [person(cell.text) for cell in players[: 4 * MAX_PLAYERS]]
    for index, cell in enumerate(players[: len(people)]):
        if not cell.text:
            raise bad_cell(cell, cell, f"these numbers have no name. {_ONE_EACH}")
        if people[index] in people[:index]:
            if len(people) >= 2 * len(set(people)):
                raise stacked_games(cell)
            raise bad_cell(cell, cell, f"that name is there twice. {_ONE_EACH}")
    if len(players) < 2:
        raise InputError(NO_GAME_HERE, "It has scores for fewer than two players.")
    if len(players) > MAX_PLAYERS:
        raise InputError(
            "player-count", f"It has {len(players)} players, and a game has at most {MAX_PLAYERS}."
        )


def _labelled(rows: list[Row]) -> dict[str, str]:
    """Rows such as `Rules | shanghai`."""
    pairs = ([cell for cell in row if cell.text] for row in rows)
    return {cells[0].word: cells[1].text for cells in pairs if len(cells) == 2}


def _named_preset(name: str | None) -> Rules | None:
    return load_rules(name) if name in preset_names() else None


def _other_rules_fit_better(deals: list[Scored], rules: Rules) -> list[str]:
    """Our own CSV does not name its rules, but its contracts may give them away."""
    written = [deal.line.contract for deal in deals]

    def fits(rules: Rules) -> bool:
        own = [contract.text + particulars(rules, contract) for contract in rules.contracts()]
        return not rules.ladder and written == own[: len(written)]

    others = (
        []
        if not all(written) or fits(rules)
        else [n for n in preset_names() if fits(load_rules(n))]
    )
    advice = f"Its contracts are those of {listing(others, 'or')}, but it was read as {rules.name}."
    return [f"{advice} Name its rules, or edit the game's."] if others else []


def _title(layout: Layout, facts: dict[str, str]) -> str:
    above = [cell for row in layout.around for cell in row if cell.row < layout.players[0].row]
    titles = [
        cell.text
        for cell in above
        if cell.text and not re.match(r"date\b|sep=|rules\b|\W*\d", cell.word)
    ]
    return clean_text(facts.get("title", titles[0] if titles else "")[:MAX_TEXT], "title")


def _date(rows: list[Row]) -> tuple[dt.date | None, list[str]]:
    rows = [row for row in rows if not any(_ABOUT_THE_FILE.search(cell.word) for cell in row)]
    rows.sort(key=lambda row: not row or row[0].word != "date")
    cell = next((cell for row in rows for cell in row if cell.dates), None)
    if cell is None or len(cell.dates) == 1:
        return cell.dates[0] if cell else None, []
    return None, [
        f"{quoted(cell.text)} could be {listing(cell.dates, 'or')}, so the game has no date. "
        "Name its date, or edit the game's."
    ]
