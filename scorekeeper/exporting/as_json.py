"""The complete export: each game's results for reading, and its record for importing."""

from collections.abc import Iterable

import msgspec

from scorekeeper.game.course import Game
from scorekeeper.game.record import FORMAT_VERSION
from scorekeeper.report.shapes import summarise


def games(games: Iterable[Game], every: bool) -> bytes:
    # A game to a line keeps a large file quick to write and easy to compare.
    lines = (msgspec.json.encode({**summarise(game), "record": game.record}) for game in games)
    return b'{"scorekeeper_export": %d, "games": [\n%b\n]}\n' % (FORMAT_VERSION, b",\n".join(lines))
