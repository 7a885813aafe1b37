"""A sheet's rows as the steps of a game."""

from scorekeeper.game import record as r
from scorekeeper.game.names import MAX_TEXT, clean_text
from scorekeeper.game.replay import replay
from scorekeeper.importing.attendance import Attended
from scorekeeper.importing.scores import Scored


def with_deals(game: r.Game, deals: list[Attended]) -> r.Game:
    """A step for each deal, with players sitting down and getting up as the blanks show."""
    names = game.setup.players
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
        game, seated = game.with_step("import", tuple(entries)), deal.seated
    return game


def with_adjustments(game: r.Game, lines: list[Scored]) -> r.Game:
    """One more step, with each adjustment in the deal that it names, or else the one above it."""
    sheet, deal_above = replay(game), 0
    entries: list[r.Entry] = []
    away = set() if sheet.over else set(sheet.left)
    for line, scores in lines:
        if line.why is None:
            deal_above += 1
            continue
        deal = min(max(line.label.deal or deal_above, 1), len(sheet.rows))
        why = clean_text(line.why[:MAX_TEXT], "reason")
        for seat, points in enumerate(scores):
            if points is not None and line.is_charge and seat in away and deal == sheet.next.number:
                entries.append(r.Join(deal, seat, sheet.names[seat], start=0))  # no hand yet
                away.remove(seat)
            if points:
                entries.append(r.Adjustment(deal, seat, points, why))
    return game.with_step("import", tuple(entries)) if entries else game
