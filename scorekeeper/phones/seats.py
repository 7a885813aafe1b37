"""Knowing a seat again, whatever its player is called by now."""

from collections import Counter
from collections.abc import Callable, Sequence

from scorekeeper.errors import InputError
from scorekeeper.game.game import Game
from scorekeeper.game.names import exact_matches
from scorekeeper.game.record import Join
from scorekeeper.language import tr
from scorekeeper.wording import listing, quoted

_SHORT = 14  # characters


def tags(game: Game) -> list[str]:
    """By seat. A latecomer's has their step, since after an undo the seat can be another's."""
    found = [str(seat) for seat in range(len(game.record.setup.players))]
    for step in game.record.history().done if len(found) < len(game.names) else ():
        for entry in step.entries:
            if isinstance(entry, Join) and entry.seat == len(found):
                found.append(f"{entry.seat}.{step.id}")
    return found


def tagged(game: Game, tag: str) -> int:
    if tag not in (known := tags(game)):
        raise InputError("not-seated", tr("That player is no longer in this game."))
    return known.index(tag)


def named(game: Game, name: str) -> int:
    if len(seats := exact_matches(name, game.names)) == 1:
        return seats[0]
    message = tr(
        "There is no player {name}. They are {players}.",
        name=quoted(name),
        players=listing(game.players),
    )
    raise InputError("unknown-player", message)


def short_names(names: Sequence[str]) -> list[str]:
    """For narrow places. No two are the same."""
    ways: list[Callable[[str], str]] = [
        lambda name: _cut(name.split()[0], _SHORT),
        _first_and_last,
        lambda name: f"{name[:5]}…{name[-8:]}",
    ]
    short = list(names)
    for way in ways:
        tried = [way(name) if len(name) > _SHORT else name for name in names]
        uses = Counter([*tried, *(name for name in short if name not in names)])
        for seat, name in enumerate(names):
            if short[seat] == name and uses[tried[seat]] == 1:
                short[seat] = tried[seat]
    return short


def _first_and_last(name: str) -> str:
    last = _cut((name.replace("-", " ").split() or [name])[-1], 8)
    return f"{_cut(name.split()[0], max(_SHORT - 1 - len(last), 7))} {last}"


def _cut(word: str, most: int) -> str:
    return word if len(word) <= most else f"{word[: most - 1]}…"
