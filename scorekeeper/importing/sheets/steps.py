"""A sheet's rows as the steps of a game."""

from collections.abc import Collection

from scorekeeper.errors import InputError
from scorekeeper.game import record as r
from scorekeeper.game.course import Game
from scorekeeper.game.names import MAX_TEXT, clean_text
from scorekeeper.game.replay import apply
from scorekeeper.importing.sheets.attendance import Attended
from scorekeeper.importing.sheets.cells import Row
from scorekeeper.importing.sheets.refusals import bad_cell
from scorekeeper.importing.sheets.scores import Scored
from scorekeeper.wording import TIMES


class Writer:
    """Enters a sheet deal by deal, since on a ladder what a hand is worth depends on the last."""

    def __init__(self, record: r.Record, players: Row, lines: list[Scored], exact: bool) -> None:
        self.record, self._game = record, Game(record, 0)
        self._players, self._exact = players, exact
        self._deals = [scored for scored in lines if scored.is_deal]
        self._adjustments: list[tuple[int, Scored]] = []  # each with the deal that it is in
        above = 0
        for scored in lines:
            above += scored.is_deal
            if not scored.is_deal:
                named = scored.line.label.deal if self._deals[0].line.label.deal == 1 else None
                own = scored._replace(points=list(scored.points))
                self._adjustments.append((max(named or above, 1), own))

    def write(self, deals: list[Attended], left: Collection[int], ended: bool) -> r.Record:
        game = self._game
        for number, deal in enumerate(deals, 1):
            if game.over:
                message = f"By {game.rules.title}, the game ends before deal {number}."
                raise InputError("too-few-deals", f"{message} Give the right rules.")
            self._step(self._seating(number, deal))
            entries: list[r.Entry] = [self._hand(number, deal, seat) for seat in deal.hands]
            if number == len(deals):  # those who left once their last hand was counted
                entries += [r.Leave(number, seat) for seat in left if seat in deal.hands]
            self._step(entries)
        self._step(self._extras(left, ended))
        self._step([r.End()] if ended and not game.over else [])
        return self.record

    def _step(self, entries: list[r.Entry]) -> None:
        if entries:
            self.record = self.record.with_step("import", tuple(entries))
            apply(self._game, entries)

    def _seating(self, number: int, deal: Attended) -> list[r.Entry]:
        """Players sit down and get up as the blanks show."""
        names, seated = self._game.names, set(self._game.present)
        entries: list[r.Entry] = [
            r.Join(number, seat, names[seat], start=0) for seat in sorted(deal.seated - seated)
        ]
        entries += [r.Seating(tuple(range(len(names))))] if entries else []
        return entries + [r.Leave(number, seat) for seat in sorted(seated - deal.seated)]

    def _hand(self, number: int, deal: Attended, seat: int) -> r.Hand:
        rules, points = self._game.rules, self._unmultiplied(number, seat, deal.hands[seat])
        made = deal.outcomes[seat] != "missed" if deal.outcomes and rules.ladder else None
        return r.Hand(number, seat, points, "", seat == deal.out, made, rules.count_hands)

    def _unmultiplied(self, number: int, seat: int, points: int) -> int:
        """A sheet's numbers are what counted, so what the rules will multiply is taken out."""
        times = self._game.times(self._game.open, seat)
        if times == 1:
            return points
        # Our own exports keep the hand as counted, with a row for what multiplying it added.
        for deal, (line, added, _) in self._adjustments:
            ours = self._exact or line.why.startswith(TIMES)
            if deal == number and ours and (so_far := added[seat]) is not None:
                added[seat] = so_far - points * (times - 1)
                return points
        if points % times:
            problem = f"that deal counts {times} times, so no hand scores {points} in it."
            raise bad_cell(self._deals[number - 1].line.cells[seat], self._players[seat], problem)
        return points // times

    def _extras(self, left: Collection[int], ended: bool) -> list[r.Entry]:
        game = self._game
        entries: list[r.Entry] = []
        away = set() if game.over else set(game.left) - set(left)
        last = len(game.closed if ended else game.reached)  # the last deal that counts
        for number, (line, scores, _) in self._adjustments:
            deal, why = min(number, max(last, 1)), clean_text(line.why[:MAX_TEXT], "reason")
            charge = deal == game.open.number and (self._exact or why.startswith("missed"))
            for seat, points in enumerate(scores):
                if points is not None and charge and seat in away:
                    entries.append(r.Join(deal, seat, game.names[seat], start=0))  # no hand yet
                    away.remove(seat)
                if points:
                    entries.append(r.Adjustment(deal, seat, points, why))
        return entries
