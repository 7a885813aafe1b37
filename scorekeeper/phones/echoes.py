"""Asking about a hand that somebody else may just have entered, in the deal before."""

import datetime as dt

from scorekeeper.errors import InputError
from scorekeeper.game.actions import Score
from scorekeeper.game.game import Game
from scorekeeper.game.record import Hand, now
from scorekeeper.language import tr
from scorekeeper.report.story import hand_text

JUST_NOW = dt.timedelta(minutes=5)


def refuse_echoes(game: Game, move: Score, sender: str) -> None:
    if not game.closed:
        return
    last, done = game.closed[-1], game.record.history().done
    steps = {
        entry.seat: step
        for step in done
        for entry in step.entries
        if isinstance(entry, Hand) and entry.deal == last.number
    }
    if now() - max(step.at for step in steps.values()) > JUST_NOW:
        return
    for seat in move.hands.keys() & last.hands.keys():
        phone, hand, name = steps[seat].phone, last.hands[seat], game.names[seat]
        same = move.hands[seat].worth(game.rules_in(game.open.number)) == hand.points
        for_them = phone and phone.owner != name
        if (phone and phone.owner == sender) or not (same or (for_them and not game.open.hands)):
            continue
        facts = {"name": name, "deal": last.number, "hand": hand_text(hand)}
        if phone and phone.owner and for_them:
            message = tr(
                "{sender} has just entered {name}'s hand for deal {deal}: {hand}.",
                sender=phone.owner,
                **facts,
            )
        else:
            message = tr("{name}'s hand for deal {deal} has just been entered: {hand}.", **facts)
        question = tr("Is this a new one, for deal {deal}?", deal=game.open.number)
        raise InputError("just-entered", f"{message} {question}")
