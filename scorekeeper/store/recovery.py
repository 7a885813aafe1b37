"""Bringing back the last good copy, without destroying what was damaged."""

import datetime as dt
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scorekeeper.errors import InputError, StorageError
from scorekeeper.files import write_whole
from scorekeeper.game.state import Sheet
from scorekeeper.store.disk import StoreFile
from scorekeeper.store.format import DAMAGED, decode
from scorekeeper.store.shelf import Shelf, read


class Recovery(NamedTuple):
    restored: list[Sheet]
    saved_at: dt.datetime
    set_aside: Path | None


def recover(file: StoreFile) -> Recovery:
    """Restore the whole store or, if only some games are damaged, just those."""
    _survey(file)  # refuse before the lock creates anything
    with file.locked(), file.failing_to("write"):
        shelf, damaged = _survey(file)
        good = _last_good(file)
        readable = {n: sheet.game for n in good.ids() if (sheet := good.first_readable([n]))}
        if shelf is None:
            shelf, restored = good, list(readable)
        else:
            restored = [game_id for game_id in damaged if game_id in readable]
            if not restored:
                raise StorageError(
                    "no-good-copy",
                    f"Game {damaged[0]} is damaged in the last good copy too. Nothing was touched. "
                    f"Import it from an export, or hide it with `scorekeeper delete {damaged[0]}`.",
                )
            shelf.save({game_id: readable[game_id] for game_id in restored})
        saved_at = dt.datetime.fromtimestamp(file.last_good.stat().st_mtime).astimezone()
        set_aside = _set_aside(file)
        write_whole(file.path, shelf.encoded())
    return Recovery([shelf.sheet(game_id) for game_id in restored], saved_at, set_aside)


def _survey(file: StoreFile) -> tuple[Shelf | None, list[int]]:
    """The store, if it can be read at all, and its damaged games."""
    try:
        shelf = read(file)
    except StorageError as error:
        if error.code != DAMAGED:
            raise
        return None, []
    damaged = [n for n in shelf.ids() if not shelf.is_deleted(n) and not shelf.first_readable([n])]
    if not damaged:
        raise InputError(
            "store-healthy",
            f"Nothing is wrong with {file.path}, so there is nothing to recover. "
            "To take back an entry, type `scorekeeper undo`.",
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
            "`scorekeeper import` any export that you have.",
        ) from None


def _set_aside(file: StoreFile) -> Path | None:
    data = file.read()
    if data is None:
        return None
    names = (Path(f"{file.path}.damaged-{number}") for number in count(1))
    target = next(name for name in names if not name.exists())
    write_whole(target, data)
    return target
