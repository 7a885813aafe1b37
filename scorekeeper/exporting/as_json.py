"""The complete export: each game's results for reading, and its record for importing."""

from collections.abc import Iterable, Sequence

import msgspec

from scorekeeper.game.course import Game
from scorekeeper.game.record import FORMAT_VERSION
from scorekeeper.report.shapes import summarise


def games(games: Iterable[Game], every: bool, house_rules: Sequence[object] = ()) -> bytes:
    # A game to a line keeps a large file quick to write and easy to compare.
    lines = (msgspec.json.encode({**summarise(game), "record": game.record}) for game in games)
    saved = b'"house_rules": %b,\n' % msgspec.json.encode(house_rules) if house_rules else b""
    body = b",\n".join(lines)
    return b'{"scorekeeper_export": %d, %b"games": [\n%b\n]}\n' % (FORMAT_VERSION, saved, body)
