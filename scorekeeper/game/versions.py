"""A text for each hand that changes whenever the hand does, so that a late request is known."""

from scorekeeper.game import record as r
from scorekeeper.game.course import Game


def versions(game: Game) -> dict[int, dict[int, str]]:
    """By deal and seat, for the open deal and the one before, or for a finished game's last."""
    deals = game.counted[-1 if game.over else -2 :]
    touched = {(deal.number, seat): "new" for deal in deals for seat in deal.seated}
    history = r.History()
    for step in game.record.steps:
        subject = history.take(step)
        reopening = step.command == r.UNDO and subject.command != "fix"
        for entry in subject.entries:
            for deal, seat in touched:
                if _touches(entry, deal, seat, reopening):
                    touched[deal, seat] = step.id
    return {
        deal.number: {
            seat: f"{deal.number}.{seat}.{touched[deal.number, seat]}"
            for seat in game.order
            if seat in deal.seated
        }
        for deal in deals
    }


def _touches(entry: r.Entry, deal: int, seat: int, reopening: bool) -> bool:
    if isinstance(entry, r.Hand | r.Join | r.Leave):
        # Going back into a deal also ends the next, which may have been begun by mistake.
        return (entry.deal, entry.seat) == (deal, seat) or (reopening and entry.deal < deal)
    return isinstance(entry, r.Redeal) and entry.deal == deal
