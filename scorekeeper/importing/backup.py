"""Reading our own JSON export."""

from typing import Annotated

import msgspec

from scorekeeper.errors import InputError
from scorekeeper.game.record import FORMAT_VERSION, Record
from scorekeeper.game.replay import replay
from scorekeeper.importing.merge import Arrival
from scorekeeper.importing.source import as_text
from scorekeeper.progress import Track
from scorekeeper.rulebook.playable import impossibilities


class _Exported(msgspec.Struct):
    """The results beside the record are for people and scripts, and are worked out afresh."""

    id: Annotated[int, msgspec.Meta(ge=1)]
    record: Record


class _Export(msgspec.Struct):
    scorekeeper_export: int
    games: list[msgspec.Raw] = msgspec.field(default_factory=list)


def read_backup(data: bytes, encoding: str | None, track: Track) -> list[Arrival]:
    # Ours is plain UTF-8. Anything else has been through an editor or a PowerShell redirect.
    source = data if data.startswith(b'{"') and not encoding else as_text(data, encoding)
    try:
        export = msgspec.json.decode(source, type=_Export)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise _not_ours(f"It is not a whole scorekeeper export ({error})") from None
    if export.scorekeeper_export > FORMAT_VERSION:
        raise InputError(
            "export-too-new",
            f"It is in format {export.scorekeeper_export}, from a newer scorekeeper. Upgrade.",
        )
    return [_arrival(raw, n) for n, raw in enumerate(track(export.games, "Reading"), 1)]


def _arrival(raw: msgspec.Raw, position: int) -> Arrival:
    try:
        exported = msgspec.json.decode(raw, type=_Exported)
        for fault in impossibilities(replay(exported.record, thorough=True).rules):
            raise ValueError(fault)
    except (ValueError, msgspec.DecodeError) as error:
        raise _not_ours(f"Its game at position {position} is damaged ({error})") from None
    return Arrival(exported.record, former_id=exported.id)


def _not_ours(cause: str) -> InputError:
    cause = "".join(char if char.isprintable() else "?" for char in cause)
    return InputError("bad-export", f"{cause}. Export the games as JSON again.")
