"""A game from what a sheet has for each deal, or from its totals. Players go by their column."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct, field

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game import record as r
from scorekeeper.game.actions import Adjust, Choices
from scorekeeper.game.game import Game
from scorekeeper.game.incidents import adjust
from scorekeeper.game.ledger import add_up
from scorekeeper.game.names import MAX_TEXT, clean_name, clean_text
from scorekeeper.game.replay import apply, replay
from scorekeeper.game.seating import charge_for
from scorekeeper.game.setup import new_record, require_distinct
from scorekeeper.importing.sheets.cells import Cell, Row, bad_cell
from scorekeeper.report.tables import BACK_ON
from scorekeeper.rummy.rules import Rules

PRESETS = Remedy("To see the presets", "rules", list=True)
ANY_GAME = "--rules points or points-high takes any scores as they stand."


class Round(Struct):
    """One deal. Whatever of its `points` the rules do not make of the hands is an adjustment."""

    cells: Row
    hands: dict[int, int] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=lambda: defaultdict(int))
    why: dict[int, str] = field(default_factory=dict)  # for such an adjustment
    out: int | None = None
    made: Collection[int] = ()  # on a ladder
    adjustments: list[tuple[int, int, str]] = field(default_factory=list)
    charges: dict[int, int] = field(default_factory=dict)  # for sitting down at it
    called: list[tuple[int, str]] = field(default_factory=list)  # as our tables word it


def from_totals(players: Row, cells: Row, rules: Rules, choices: Choices) -> Game:
    if len(players) < 2:
        raise bad_cell(cells[0], players[0], "a game takes at least two totals.")
    pairs = zip(cells, players, strict=True)
    totals = [_in_range(cell.points or 0, rules.most_in_all, cell, who) for cell, who in pairs]
    return replay(new_record([player.text for player in players], rules, choices, totals))


def _in_range(points: int, most: int, cell: Cell, player: Cell) -> int:
    if abs(points) > most:
        raise bad_cell(cell, player, f"{points} is past the limit of ±{most:,}.")
    return points


def wrong_totals(game: Game, stated: Row) -> list[Notice]:
    totals = game.totals()
    return [
        Notice(
            "wrong-total",
            f"{game.names[seat]}'s scores add up to {totals[seat]}, but the sheet says "
            f"{cell.text} at {cell.place}.",
        )
        for seat, cell in zip(game.order, stated, strict=False)
        if cell.text and cell.points != totals[seat] and not cell.text.startswith("=")
    ]


class Writer:
    """Enters a sheet deal by deal, since who is still in, and on what, depends on the last."""

    def __init__(
        self,
        players: Row,
        deals: list[Round],
        rules: Rules,
        choices: Choices,
        too_late: Collection[int] = (),
    ) -> None:
        if len(deals) > (most := rules.scheme.end.most_deals):
            message = (
                f"It has {len(deals)} deals, and {rules.title} has only {most}. Give the "
                "right rules or, if it is several games, number the deals from 1 in each."
            )
            raise InputError("too-few-deals", message, PRESETS)
        self._players, self._deals = players, [*deals, afterwards := Round(players)]
        afterwards.charges = {c: 0 for c in too_late if not any(c in d.charges for d in deals)}
        self._names = [clean_name(player.text) for player in players]
        require_distinct(self._names)
        first = [column for column in range(len(players)) if not self._comes_late(column)]
        self._require_two(first, deals[0])
        self._seats = {column: seat for seat, column in enumerate(first)}
        self._record = new_record([self._names[column] for column in first], rules, choices)
        self._game = Game(self._record, 0)

    def write(self, left: Collection[int] = (), stopped: bool = False) -> Game:
        """Unless the table `stopped`, a blank in the last deal is a score still to come."""
        game = self._game
        for number, deal in enumerate(self._deals, 1):
            if game.over and deal.hands:
                message = f"By {game.rules.title}, the game ends before deal {number}."
                advice = f"Give --running for running totals, or other rules: {ANY_GAME}"
                raise InputError("too-few-deals", f"{message} {advice}")
            for column in sorted({*deal.hands, *deal.charges}):
                self._step(list(self._sitting_down(number, deal, column)))
            later = {column for other in self._deals[number:] for column in other.hands}
            if number == game.open.number and not game.over:
                leaving = set(left) - later - {c for d in self._deals[number:] for c in d.charges}
                self._play(deal, leaving, bool(later or (stopped and deal.hands)))
            elif deal.hands:  # so the deal before it was never completed
                self._require_two([], self._deals[game.open.number - 1])
            self._step(list(self._adjustments(min(number, len(game.reached)), deal)))
        self._step([r.End()] * (stopped and not game.over))
        return replay(self._record)

    def _comes_late(self, column: int) -> bool:
        for deal in self._deals:
            if column in deal.hands or column in deal.charges:
                return deal is not self._deals[0] or column in deal.charges
            if deal.points.get(column) or any(column == each[0] for each in deal.adjustments):
                break
        return False

    def _require_two(self, playing: Collection[int], deal: Round) -> None:
        if len(playing) < 2:
            column = min(range(len(self._players)), key=deal.hands.__contains__)
            problem = "the score is missing. Fill it in."
            raise bad_cell(deal.cells[column], self._players[column], problem)

    def _step(self, entries: Sequence[r.Entry]) -> None:
        if entries:
            self._record = self._record.with_step("import", tuple(entries))
            apply(self._game, entries)

    def _within(self, most: int, points: int, deal: Round, column: int) -> int:
        return _in_range(points, most, deal.cells[column], self._players[column])

    def _sitting_down(self, number: int, deal: Round, column: int) -> Iterator[r.Entry]:
        game, seats, most = self._game, self._seats, self._game.rules.most_in_all
        seat = seats.setdefault(column, len(seats))
        points = self._within(most, deal.charges.get(column, 0), deal, column)
        usual, fixed = (
            r.Join(number, seat, self._names[column], start=start)
            for start in (game.rules.late_start, points)
        )
        if seat not in game.present:
            # The charge for a deal that is still being played is worked out again as it closes.
            as_usual = sum(charge.points for charge in charge_for(game, usual)) == points
            yield usual if as_usual and column in deal.charges else fixed
            yield r.Seating(tuple(seats[each] for each in sorted(seats)))
        if column in deal.charges and game.scheme.end.knocks_out:
            so_far = game.after_deal(min(number - 1, game.open.number)).totals.get(seat, 0)
            total = self._within(most, so_far + points, deal, column)
            yield r.Restart(number, seat, total, seat in game.knocked_out)
        elif column in deal.charges:
            yield from charge_for(game, fixed)

    def _play(self, deal: Round, leaving: Collection[int], complete: bool) -> None:
        game, seats, number = self._game, self._seats, self._game.open.number
        back = self._deals[number].charges if deal.hands else {}  # so they had been away
        blank = [c for c in seats if seats[c] in game.open.seated and c not in deal.hands]
        away = [c for c in blank if complete or c in back or c in leaving]
        away = [c for c in away if deal.hands or c not in deal.charges]
        self._require_two(set(game.open.seated) - {seats[c] for c in away}, deal)
        self._step([r.Leave(number, seats[column]) for column in away])
        for column, called in deal.called:
            seat = seats.get(column, -1)
            if seat in game.knocked_out and re.fullmatch(rf"{BACK_ON}-?[0-9]{{1,5}}", called):
                self._step([r.Restart(number + 1, seat, int(called.removeprefix(BACK_ON)), True)])
            else:
                self._step(adjust(game, Adjust(seat, called, number)).entries)
        entries: list[r.Entry] = list(self._hands(number, deal))
        # Going with a last hand reaches no target, but could end a game that another is joining.
        room = {c: (game.scheme.end.target or 0) - game.totals()[seats[c]] for c in deal.hands}
        stays = {c for c in room if back and away == blank and deal.points.get(c, 0) < room[c]}
        going = [seats[c] for c in leaving if c in deal.hands and c not in stays]
        if len(going) >= len(game.present):
            raise InputError("bad-cell", "It has everybody leaving. Check their places.")
        self._step([*entries, *(r.Leave(number, seat) for seat in going)])

    def _hands(self, number: int, deal: Round) -> Iterator[r.Hand]:
        game, entry = self._game, self._game.scheme.entry
        for column, points in deal.hands.items():
            seat, made = self._seats[column], column in deal.made if entry.outcome else None
            if seat in game.open.seated:
                points = self._within(entry.most, points, deal, column)
                yield r.Hand(number, seat, points, "", column == deal.out, made, entry.points)
            elif points:
                problem = (
                    f"by {game.rules.title} they are knocked out in deal {game.knocked_out[seat]}. "
                    f"If they came back in, give the right rules: {ANY_GAME}"
                )
                raise bad_cell(deal.cells[column], self._players[column], problem)

    def _adjustments(self, number: int, deal: Round) -> Iterator[r.Adjustment]:
        postings = self._game.postings(number) if deal.hands else ()
        made = add_up(each for each in postings if each.kind in ("hand", "multiplier"))
        rest = [
            (column, points - made[self._seats.get(column, -1)], deal.why.get(column, ""))
            for column, points in deal.points.items()
        ]
        for column, points, why in (each for each in (*rest, *deal.adjustments) if each[1]):
            points = self._within(self._game.scheme.entry.most, points, deal, column)
            why = clean_text(why[:MAX_TEXT], "reason")
            yield r.Adjustment(number, self._seats[column], points, why)
