"""What a restart keeps: the secret key, the port and the games, in a file beside the store."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from scorekeeper.phones.tables import EVENING

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that is mistaken for something else


class Evening(msgspec.Struct):
    key: Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9]{10}\Z")]
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0  # the usual port that was last used
    games: list[str] = []  # their UUIDs


def fresh() -> Evening:
    return Evening("".join(secrets.choice(_ALPHABET) for _ in range(10)))


def recall(path: Path) -> Evening:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        if time.time() - path.stat().st_mtime < EVENING.total_seconds():
            return msgspec.json.decode(path.read_bytes(), type=Evening)
    return fresh()


def remember(path: Path, evening: Evening) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)  # there may be no store yet
    path.unlink(missing_ok=True)  # so that it is private, whatever was there
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(evening))
