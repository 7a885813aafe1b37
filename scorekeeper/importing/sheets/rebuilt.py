"""The game in one of our own tables. What the rules derive is worked out again, and checked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice
from scorekeeper.game.actions import Choices
from scorekeeper.game.game import Game
from scorekeeper.game.names import person
from scorekeeper.importing.sheets import evenings
from scorekeeper.importing.sheets.cells import NO_GAME_HERE, Row, Table, filled, require_scores
from scorekeeper.importing.sheets.notes import Context, Facts, read_facts
from scorekeeper.importing.sheets.reading import UNPLAYED
from scorekeeper.importing.sheets.writer import PRESETS, Round, Writer, from_totals, wrong_totals
from scorekeeper.report import tables as t
from scorekeeper.report.layout import layout_for
from scorekeeper.report.sheet import ONLY_TOTALS
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import TIMES, listing, quoted

_BACKUP = "A JSON export has the whole game."


class _Said(NamedTuple):
    """What a table says, whatever its rules."""

    players: Row
    deals: list[Row]
    feet: dict[str, Row]
    notes: dict[str, str]
    remarks: str  # each between semicolons, which a name may itself hold
    choices: Choices

    def has(self, remark: str) -> bool:
        return f"; {remark};" in self.remarks


def game_of(table: Table, context: Context) -> tuple[Game, Facts]:
    options = context.options
    named = [n for n, c in enumerate(table.header) if options.names(c) or not options.players]
    columns = [0, 1, *(n for n in named if n > 1 and table.header[n].text)]
    header, *body = ([row[n] for n in columns] for row in (table.header, *table.body))
    deals = [row for row in body if row[0].deal]
    feet = {row[0].text: row[2:] for row in body if not row[0].deal}
    notes = {row[0].text: row[1].text for row in table.notes if row[1:]}
    if "Winner" in notes and not options.totals:
        raise evenings.refusal()  # a summary, and the games themselves may be to hand
    written = [*(row[1].text for row in body if not row[0].deal), notes.get("Note", "")]
    remarks, facts = f"; {'; '.join(written)};", read_facts(table.notes, header, context)
    stated = dict(re.findall(r"; (rules|target): (.*?)(?=; |;$)", remarks))
    target = int(n) if re.fullmatch(r"[1-9][0-9]{0,4}", n := stated.get("target", "")) else None
    said = _Said(header[2:], deals, feet, notes, remarks, replace(facts.choices, target=target))
    name = stated.get("rules", facts.rules)
    contracts = tuple(r[1].text for r in deals if r[1].is_contract and ":" not in r[1].text)
    rules, doubts = context.rules.for_sheet(name, contracts)
    # With a target, a transfer or a knock-out, one thing amiss moves the rest.
    kinds = {"", t.HANDS, t.RESET, t.END_BONUS} & _labels(deals)
    delicate = bool(target or kinds) or header[1].text == "Note"
    if delicate and any(doubt.code == "rules-not-known" for doubt in doubts):
        message = f"Its rules, {quoted(name)}, are not known here. Give them with --rules."
        raise InputError(NO_GAME_HERE, f"{message} {_BACKUP}")
    game, lost = _by_the_rules_that_fit(said, [rules, *context.rules.namesakes(rules)])
    misread = delicate and any(each.code == "wrong-total" for each in lost)
    if misread or (lost and not layout_for(game.rules).classic):
        why = "It was not played to its end by all." if game.totals_only else lost[0].message
        raise InputError(NO_GAME_HERE, f"{why} {_BACKUP}")
    return game, facts._replace(doubts=facts.doubts + lost + doubts)


def _labels(deals: list[Row]) -> set[str]:
    return {row[1].text.partition(":")[0] for row in deals if filled(row[2:])}


def _by_the_rules_that_fit(said: _Said, namesakes: list[Rules]) -> tuple[Game, list[Notice]]:
    """Where the table was written, the name may have meant other rules than it does here."""
    misfits: list[tuple[Game, list[Notice]] | InputError] = []
    for rules in namesakes:
        try:
            game, lost = _by(rules, said)
            if not lost:
                return game, lost
            misfits.append((game, lost))
        except InputError as error:
            misfits.append(error)
    if isinstance(misfits[0], InputError):
        raise misfits[0]
    return misfits[0]


def _by(rules: Rules, said: _Said) -> tuple[Game, list[Notice]]:
    """The game, and how it differs from what is said of it."""
    players, deals, feet, notes, _, choices = said
    entry, labels = rules.scheme.entry, _labels(deals)
    ladder, scored = t.LADDER in labels, bool(labels - {t.LADDER, t.OUT})
    if deals and (ladder, scored) != (entry.outcome, entry.points):
        message = f"It is {'not ' * (not ladder)}a game on a ladder, and {rules.title}"
        message += " does not fit it. Give its rules with --rules."
        raise InputError("not-a-sheet", message, PRESETS)
    choices = replace(choices, target=None) if rules.scheme.advance.own_contracts else choices
    status = "ended" if said.has(t.ENDED) else "finished" if said.has(t.FINISHED) else ""
    status = notes.get("Status", status)
    places = {n: c.deal for n, c in enumerate(feet.get("Place", ())) if c.deal or c.text == t.LEFT}
    places |= {n: None for n, who in enumerate(players) if said.has(f"{who.text} {t.LEFT}")}
    too_late = [n for n, who in enumerate(players) if said.has(f"{who.text} {t.TOO_LATE}")]
    if said.has(ONLY_TOTALS) and not deals and "Total" in feet:
        whole = f"It now counts as a whole game for everyone ({notes.get('Note')})."
        partial = status == "ended" or None in places.values() or bool(too_late)
        game = _result(players, feet["Total"], rules, choices, notes)
        return game, [Notice("made-whole", whole)] * partial
    if not (deals and players[1:]):
        raise InputError(NO_GAME_HERE, UNPLAYED)
    left = [column for column, place in places.items() if place is None]
    writer = Writer(players, _rounds(deals, players, rules), rules, choices, too_late)
    try:
        game = writer.write(left, stopped=status in ("ended", "finished"))
    except InputError as error:
        if error.code != "too-few-deals" or layout_for(rules).classic:
            raise
        message = f"As its table has it, the game ends before its last deal. {_BACKUP}"
        raise InputError(NO_GAME_HERE, message) from None
    return game, [*wrong_totals(game, feet.get("Total", [])), *_lost(game, status, places, feet)]


def _result(players: Row, cells: Row, rules: Rules, choices: Choices, said: dict[str, str]) -> Game:
    """One whose totals would tell another story is passed over."""
    require_scores(cells, players, totals=True)
    if said.get("Status") == "playing":
        raise InputError(NO_GAME_HERE, f"It is still in play. {_BACKUP}")
    if not (players[1:] and rules.scheme.order.totals_decide):
        raise InputError(NO_GAME_HERE, f"Totals do not say who won it. {_BACKUP}")
    game, winner = from_totals(players, cells, rules, choices), said.get("Winner")
    # Joint winners are named in the order that they sat, which the columns do not keep.
    if winner and _words(listing(game.winners())) != _words(winner):
        raise InputError(NO_GAME_HERE, f"{winner} won, but not by the totals. {_BACKUP}")
    if winner == "" and said["Status"] == "ended":
        raise InputError(NO_GAME_HERE, "It ended with no winner.")
    return game


def _words(names: str) -> list[str]:
    return sorted(person(names).replace(",", " ").split())


def _rounds(rows: list[Row], players: Row, rules: Rules) -> list[Round]:
    rounds: dict[int, Round] = {}
    for number, label, *cells in rows:
        deal = rounds.setdefault(number.deal or 0, Round(cells))
        kind, _, why = label.text.partition(": ")
        texts = {column: cell.text for column, cell in enumerate(cells) if cell.text}
        deal.out = next((c for c in texts if texts[c].startswith("out")), deal.out)
        if kind == t.LADDER:
            deal.made = [column for column in texts if not texts[column].startswith("missed")]
            deal.hands = dict.fromkeys(texts, 0) | deal.hands
        elif kind == t.CALLED:
            deal.called += [(c, bonus) for c in texts for bonus in texts[c].split("; ")]
        elif kind not in (t.OUT, t.RESET, t.END_BONUS):
            cells = [cell.saying(cell.text.removeprefix("held ")) for cell in cells]
            require_scores(cells, players)
            points = {column: cells[column].points or 0 for column in texts}
            if kind not in (t.HANDS, t.ADJUSTMENT, *t.DERIVED) and deal.hands:
                message = f"At {number.place}: deal {number.deal} is there twice. Keep one."
                raise InputError("bad-cell", message)
            _take(deal, kind, why, points, rules)
    blank = [rows[-1][0]] * len(players)
    return [rounds.get(number) or Round(blank) for number in range(1, max(rounds) + 1)]


def _take(deal: Round, kind: str, why: str, points: dict[int, int], rules: Rules) -> None:
    if kind == t.HANDS:
        deal.hands = points if rules.scheme.tally.transfers else deal.hands
    elif kind in (t.RETURN, t.LATECOMER) or re.fullmatch(r"missed deals? \d[-\d, and]*", why):
        deal.charges |= points
    elif kind == t.ADJUSTMENT and why and not why.startswith(TIMES):
        deal.adjustments += [(column, each, why) for column, each in points.items()]
    else:  # the scores, and what may have been added to them by multiplying
        deal.hands = deal.hands if kind in (t.ADJUSTMENT, t.MULTIPLIER) else points
        for column, each in points.items():
            deal.points[column] += each
            deal.why[column] = why or deal.why.get(column, "")


def _lost(
    game: Game, status: str, places: dict[int, int | None], feet: dict[str, Row]
) -> Iterator[Notice]:
    """Where the game differs from what the sheet says of it."""
    if status in ("playing", "finished", "ended") and status != game.status:
        message = f"The sheet says that it is {status}, but here it is {game.status}."
        yield Notice("other-status", message)
    if status == "playing" and layout_for(game.rules).classic:
        message = "It is still in play, and the file does not say if anyone has left."
        yield Notice("still-in-play", message)
    standings = game.standings() if game.has_places else []
    moved = [
        s.player for s in standings if places.get(game.order.index(s.seat), s.place) != s.place
    ]
    if moved:
        message = f"The sheet gives {listing(moved)} another place than the scores do."
        yield Notice("other-place", message)
    for seat, cell in zip(game.order, feet.get(t.KNOCKED_OUT, ()), strict=False):
        if cell.deal != game.knocked_out.get(seat):
            message = f"The scores do not knock {game.names[seat]} out as the sheet says."
            yield Notice("other-place", message)
