"""The complete export: each game's results for reading, and its record for importing."""

from collections.abc import Iterable

import msgspec

from scorekeeper.game.records import FORMAT_VERSION
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.summary import summarise


def games(sheets: Iterable[Sheet], every: bool) -> bytes:
    # A game to a line keeps a large file quick to write and easy to compare.
    lines = (msgspec.json.encode({**summarise(sheet), "record": sheet.game}) for sheet in sheets)
    return b'{"scorekeeper_export": %d, "games": [\n%b\n]}\n' % (FORMAT_VERSION, b",\n".join(lines))
