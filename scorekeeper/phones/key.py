"""The secret in the phones' address. It is kept for the evening, so a restart needs no new scan."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that is mistaken for something else
_EVENING_SECONDS = 12 * 3600


class Evening(msgspec.Struct):
    key: Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9]{10}\Z")]
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0  # the usual port that was last used


def fresh() -> Evening:
    return Evening("".join(secrets.choice(_ALPHABET) for _ in range(10)))


def recall(path: Path) -> Evening:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        if time.time() - path.stat().st_mtime < _EVENING_SECONDS:
            return msgspec.json.decode(path.read_bytes(), type=Evening)
    return fresh()


def remember(path: Path, evening: Evening) -> None:
    path.unlink(missing_ok=True)  # so that it is private, whatever was there
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(evening))
