"""The game that a reading comes to, by the rules and with the date that its sheet gives."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice
from scorekeeper.game.actions import Choices
from scorekeeper.game.game import Game
from scorekeeper.importing.sheets import evenings, evidence, proof, writer
from scorekeeper.importing.sheets.cells import NO_GAME_HERE, Row, bad_cell, entries_in
from scorekeeper.importing.sheets.lines import Line, of_kind, points_in
from scorekeeper.importing.sheets.notes import Context, Facts, read_facts
from scorekeeper.importing.sheets.reading import UNPLAYED, Reading
from scorekeeper.importing.sheets.scores import stated_totals, sums
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.importing.sheets.writer import ANY_GAME, PRESETS, Round, Writer
from scorekeeper.rummy.rules import MAX_PLAYERS, Rules
from scorekeeper.wording import deals_text


def game_of(reading: Reading, context: Context) -> tuple[Game, Facts]:
    players, lines, options = reading.players, reading.lines, context.options
    if len(players) > MAX_PLAYERS:
        message = f"It has {len(players)} players, and a game has at most {MAX_PLAYERS}."
        raise InputError("player-count", f"{message} Name them with --players.")
    days = [[key] for line in lines[:1] for key in line.keys if key.is_a_day]
    inside = [line.row for line in of_kind("note", lines) if line.label.deal is None]
    facts = read_facts([*days, *reading.notes, *inside], players, context)
    contracts = tuple(line.contract for line in of_kind("deal", reading.scores))
    rules, rules_doubts = context.rules.for_sheet(facts.rules, contracts * all(contracts))
    if reading.totals:
        game, doubts = (
            writer.from_totals(players, lines[0].cells, rules, facts.choices),
            list[Notice](),
        )
    else:
        game, doubts = _played(reading, rules, facts.choices, options)
    return game, facts._replace(doubts=reading.doubts + facts.doubts + doubts + rules_doubts)


def _played(
    reading: Reading, rules: Rules, choices: Choices, options: Options
) -> tuple[Game, list[Notice]]:
    if not (deals := of_kind("deal", reading.scores)):
        totalled = any(any(line.points) for line in of_kind("total", reading.lines))
        raise evenings.refusal() if totalled else InputError(NO_GAME_HERE, UNPLAYED)
    if rules.scheme.entry.outcome:
        message = f"{rules.title} is a ladder, and the sheet does not say who made each contract."
        raise InputError("not-a-sheet", f"{message} Give other rules with --rules.", PRESETS)
    doubts = list[Notice]()
    if proof.goes_out(rules):
        deals, doubts = _with_blanks_for_out(_without_marks_for_absence(deals))
        usual = evidence.are_deals(points := points_in(deals))
        sure = [bool(reading.proof or x.contract or (usual and x.label.deal)) for x in deals]
        stated = options.are_points or bool(options.running)
        doubts += proof.check_zeros(points, reading.players, stated, sure)
        doubts += proof.check_falls(points) if reading.running else []
    first, length = deals[0].label.deal or 0, rules.scheme.end.most_deals
    if 1 < first <= length - len(deals) + 1 and first != rules.contract(1).cards:
        message = f"Its first deal is numbered {first}, and was read as deal 1."
        doubts.append(Notice("renumbered", message))
    rounds = [_round(number, deal, reading.players, rules) for number, deal in enumerate(deals, 1)]
    above = 0
    for line in reading.scores:
        above += line.kind == "deal"
        number = min((first == 1 and line.label.deal) or above or 1, len(rounds))
        extras = [(column, p, line.why) for column, p in enumerate(line.points) if p]
        rounds[number - 1].adjustments += [] if line.kind == "deal" else extras
    game, unruly = _with_its_totals(reading, rounds, rules, choices)
    return game, [*unruly, *_absences(game, rounds, reading.players), *doubts]


def _with_its_totals(
    reading: Reading, rounds: list[Round], rules: Rules, choices: Choices
) -> tuple[Game, list[Notice]]:
    """A cap, a reset or an end bonus is the rules' to add only if the sheet's totals have it."""
    players, stated = reading.players, stated_totals(reading.lines)[0]
    # With no set end, adding it all up is how a table stops.
    totalled = [line.kind for line in reading.lines if line.kind != "note"][-1] == "total"
    stopped = totalled and rules.scheme.end.is_open and len(rounds[-1].hands) == len(players)
    game = Writer(players, rounds, rules, choices).write(stopped=stopped)
    totals, wrong = [game.totals()[seat] for seat in game.order], writer.wrong_totals(game, stated)
    if totals == sums(reading.scores) or (entries_in(stated) and not wrong):
        return game, wrong
    bonuses = {name: bonus for name, bonus in rules.bonuses.items() if not bonus.at_end}
    plain = replace(rules, max_hand=None, resets={}, bonuses=bonuses)
    game = Writer(players, rounds, plain, choices).write(stopped=stopped)
    message = (
        f"By {rules.title}, a cap, a reset or an end bonus would change the sheet's totals, "
        "so this game is kept without those."
    )
    return game, [Notice("as-written", message), *writer.wrong_totals(game, stated)]


def _round(number: int, deal: Line, players: Row, rules: Rules) -> Round:
    """A sheet's numbers are what counted, so the hands are worked back from them."""
    cells, times = deal.cells, rules.deal(min(number, rules.last_number)).times or 1
    points = {column: p for column, p in enumerate(deal.points) if p is not None}
    for column in (column for column in points if points[column] % times):
        problem = f"that deal counts {times} times, so no hand scores {points[column]} in it."
        raise bad_cell(cells[column], players[column], problem)
    if not rules.scheme.tally.transfers:
        out = [c for c in points if cells[c].says_out and rules.scheme.entry.cards]
        out = [column for column in out if not points[column]]
        hands = {column: p // times for column, p in points.items()}
        return Round(cells, hands, out=None if out[1:] else next(iter(out), None))
    points = dict.fromkeys(range(len(cells)), 0) | points
    if (gained := [column for column in points if points[column] > 0])[1:]:
        problem = f"in {rules.title} only a deal's winner scores, and here several do. {ANY_GAME}"
        raise bad_cell(cells[gained[1]], players[gained[1]], problem)
    # Unless there is only one other, a sum that was collected does not say who gave what.
    given = {c: max(-points[c], points[1 - c] if len(cells) == 2 else 0, 0) for c in points}
    hands = {column: p // times for column, p in given.items()}
    return Round(cells, hands, points, dict.fromkeys(gained, "collected"), next(iter(gained), None))


def _with_blanks_for_out(deals: list[Line]) -> tuple[list[Line], list[Notice]]:
    lacking = [deal for deal in deals if 0 not in deal.points]
    if len(lacking) < 2 or any(deal.points.count(None) != 1 for deal in lacking):
        return deals, []
    deals = [d._replace(points=[p or 0 for p in d.points]) if d in lacking else d for d in deals]
    message = "Where a deal has no 0, its one empty cell was read as going out."
    return deals, [Notice("empty-for-out", message)]


def _without_marks_for_absence(deals: list[Line]) -> list[Line]:
    """Dashes that open or close a column, in deals where another went out, mean "not here"."""
    stretch: dict[tuple[int, int], int] = {}  # by deal and seat, how long its row of marks is
    for seat in range(len(deals[0].points)):
        for order in (range(len(deals)), range(len(deals))[::-1]):
            length = len(list(takewhile(bool, (deals[n].cells[seat].is_mark for n in order))))
            stretch |= {(n, seat): length for n in order[:length]}

    def points(n: int, deal: Line) -> list[int | None]:
        zeros = [stretch.get((n, seat), 0) for seat, p in enumerate(deal.points) if p == 0]
        shortest = min(zeros, default=0)
        return [None if stretch.get((n, s), 0) > shortest else p for s, p in enumerate(deal.points)]

    return [deal._replace(points=points(n, deal)) for n, deal in enumerate(deals)]


def _absences(game: Game, rounds: list[Round], players: Row) -> Iterator[Notice]:
    """A player may come late or go early, but any other blank is a score that was forgotten."""
    excused = {column for deal in rounds for column, _, why in deal.adjustments if "missed" in why}
    for column, (seat, who) in enumerate(zip(game.order, players, strict=True)):
        played = [number for number, deal in enumerate(rounds, 1) if column in deal.hands]
        deals = game.counted[: len(rounds)]
        missed = [deal.number for deal in deals if seat not in (*deal.seated, *deal.aside)]
        for number in () if column in excused else missed:
            deal = rounds[number - 1]
            out = proof.goes_out(game.rules) and 0 not in deal.hands.values() and not missed[1:]
            if out or (played and played[0] < number < played[-1]):
                advice = "the score is missing. Fill it in, with 0 or a dash for nothing."
                raise bad_cell(deal.cells[column], who, advice)
        if missed:
            message = f"{who.text} has no score in {deals_text(missed)}, so did not play then."
            yield Notice("sat-out", message)
