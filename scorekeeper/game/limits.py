"""Holding a record from elsewhere to the limits that typed entries meet."""

from scorekeeper.errors import InputError
from scorekeeper.game import record as r
from scorekeeper.game.course import Game
from scorekeeper.game.incidents import require_modest
from scorekeeper.game.names import clean_name, clean_text
from scorekeeper.game.replay import replay, walk
from scorekeeper.game.setup import require_distinct, seat_players

_MOST_CHARGED = 10**9  # far past any sum of hands, and still a number that every export can hold


def checked(record: r.Record) -> Game:
    """Raises `InputError`, or `BrokenRecordError` if the steps do not fit together."""
    seat_players(record.setup.players)
    clean_text(record.setup.title, "title")
    entries = [entry for step in record.steps for entry in step.entries]
    for entry in entries:
        if isinstance(entry, r.Join | r.Rename):
            clean_name(entry.name)
        elif isinstance(entry, r.Retitle):
            clean_text(entry.title, "title")
        elif isinstance(entry, r.Adjustment | r.Multiplier):
            clean_text(entry.why, "reason")
        elif isinstance(entry, r.Charge) and abs(entry.points) > _MOST_CHARGED:
            raise InputError("score-out-of-range", "A joining charge is past the limit.")
    game = replay(record, thorough=True)
    if any(isinstance(entry, r.Join | r.Leave | r.Rename) for entry in entries):
        for _, _, before in walk(record):
            _check_seats(before or game)
        _check_seats(game)
    for deal in (*game.entered, game.open):
        require_modest(deal)
        if sum(hand.out for hand in deal.hands.values()) > 1:
            raise InputError("second-out", f"Two players go out in deal {deal.number}.")
    return game


def _check_seats(game: Game) -> None:
    seat_players(game.named(game.present))
    require_distinct(game.names)
