"""A sheet's rows as the steps of a game."""

from scorekeeper.game import record as r
from scorekeeper.game.names import MAX_TEXT, clean_text
from scorekeeper.game.replay import replay
from scorekeeper.importing.attendance import Attended
from scorekeeper.importing.cells import Row
from scorekeeper.importing.refusals import bad_cell
from scorekeeper.importing.scores import Scored
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import TIMES


def unmultiplied(lines: list[Scored], players: Row, rules: Rules) -> list[Scored]:
    """A sheet's numbers are what counted, so what the rules will multiply is taken out of them."""
    result = [Scored(line, list(points)) for line, points in lines]
    starts = [index for index, scored in enumerate(result) if scored.line.why is None]
    for start, end, deal in zip(starts, [*starts[1:], None], rules.deals, strict=False):
        (line, hands), *below = result[start:end]
        # Our own exports keep the hand as counted, with a row for what multiplying it added.
        shown = [points for row, points in below if (row.why or "").startswith(TIMES)]
        for seat, hand in enumerate(hands) if deal.times != 1 else ():
            if own := [added for added in shown if added[seat] is not None]:
                own[0][seat] = (own[0][seat] or 0) - (hand or 0) * (deal.times - 1)
            elif hand and hand % deal.times:
                problem = f"that deal counts {deal.times} times, so no hand scores {hand} in it."
                raise bad_cell(line.cells[seat], players[seat], problem)
            elif hand:
                hands[seat] = hand // deal.times
    return result


def with_deals(record: r.Record, deals: list[Attended]) -> r.Record:
    """A step for each deal, with players sitting down and getting up as the blanks show."""
    names = record.setup.players
    seated = set(range(len(names)))
    for number, deal in enumerate(deals, 1):
        entries: list[r.Entry] = [
            r.Join(number, s, names[s], start=0) for s in sorted(deal.seated - seated)
        ]
        if entries:
            entries.append(r.Seating(tuple(range(len(names)))))
        entries += [r.Leave(number, seat) for seat in sorted(seated - deal.seated)]
        entries += [
            r.Hand(number, s, points, out=s == deal.out) for s, points in deal.hands.items()
        ]
        record, seated = record.with_step("import", tuple(entries)), deal.seated
    return record


def with_adjustments(record: r.Record, lines: list[Scored]) -> r.Record:
    """One more step, with each adjustment in the deal that it names, or else the one above it."""
    game, deal_above = replay(record), 0
    entries: list[r.Entry] = []
    away = set() if game.over else set(game.left)
    for line, scores in lines:
        if line.why is None:
            deal_above += 1
            continue
        deal = min(max(line.label.deal or deal_above, 1), len(game.reached))
        why = clean_text(line.why[:MAX_TEXT], "reason")
        for seat, points in enumerate(scores):
            if points is not None and line.is_charge and seat in away and deal == game.open.number:
                entries.append(r.Join(deal, seat, game.names[seat], start=0))  # no hand yet
                away.remove(seat)
            if points:
                entries.append(r.Adjustment(deal, seat, points, why))
    return record.with_step("import", tuple(entries)) if entries else record
