"""Bringing back the last good copy, without destroying what was damaged."""

import datetime as dt
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import InputError, Remedy, StorageError
from scorekeeper.files import write_whole
from scorekeeper.game.course import Game
from scorekeeper.store.disk import StoreFile
from scorekeeper.store.format import DAMAGED, decode
from scorekeeper.store.shelf import Shelf, Store


class Recovery(NamedTuple):
    restored: list[Game]
    saved_at: dt.datetime
    set_aside: Path | None


def recover(store: Store) -> Recovery:
    """Restore the whole store or, if only some games are damaged, just those."""
    file = store.file
    _survey(store)  # refuse before the lock creates anything
    with file.locked(), file.failing_to("write"):
        shelf, damaged = _survey(store)
        good = _last_good(file)
        readable = {n: game for n in good.ids() if (game := good.first_readable([n]))}
        if shelf is None:
            shelf, restored = good, list(readable)
        else:
            restored = [game_id for game_id in damaged if game_id in readable]
            if not restored:
                raise StorageError(
                    "no-good-copy",
                    f"Game {damaged[0]} is damaged in the last good copy too. Nothing was touched. "
                    "Import it from an export.",
                    Remedy("To hide it", "delete", damaged[0], yes=True),
                )
            shelf.save([readable[game_id] for game_id in restored])
        saved_at = dt.datetime.fromtimestamp(file.last_good.stat().st_mtime).astimezone()
        set_aside = _set_aside(file)
        write_whole(file.path, shelf.encoded())
    return Recovery([shelf.game(game_id) for game_id in restored], saved_at, set_aside)


def _survey(store: Store) -> tuple[Shelf | None, list[int]]:
    """The store, if it can be read at all, and its damaged games."""
    try:
        shelf = store.read()
    except StorageError as error:
        if error.code != DAMAGED:
            raise
        return None, []
    damaged = [n for n in shelf.ids() if not shelf.is_deleted(n) and not shelf.first_readable([n])]
    if not damaged:
        raise InputError(
            "store-healthy",
            f"Nothing is wrong with {store.file.path}, so there is nothing to recover.",
        )
    return shelf, damaged


def _last_good(file: StoreFile) -> Shelf:
    try:
        return Shelf(decode(file.last_good.read_bytes(), file))
    except (FileNotFoundError, StorageError):
        raise StorageError(
            "no-good-copy",
            f"There is no good copy at {file.last_good}, so nothing was touched. To start afresh, "
            f"move {file.path.name} and any {file.last_good.name} out of that folder; then "
            "import any export that you have.",
        ) from None


def _set_aside(file: StoreFile) -> Path | None:
    data = file.read()
    if data is None:
        return None
    names = (Path(f"{file.path}.damaged-{number}") for number in count(1))
    target = next(name for name in names if not name.exists())
    write_whole(target, data)
    return target
