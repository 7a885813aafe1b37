"""A sheet's rows as the steps of a game."""

from scorekeeper.game import record as r
from scorekeeper.game.names import MAX_TEXT, clean_text
from scorekeeper.game.replay import replay
from scorekeeper.importing.attendance import Attended
from scorekeeper.importing.scores import Scored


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
