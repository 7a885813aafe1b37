"""Reading our own JSON: an export, or a store from elsewhere."""

from codecs import BOM_UTF8

import msgspec
from msgspec import Raw, Struct

from scorekeeper.errors import InputError, Notice
from scorekeeper.game.limits import checked
from scorekeeper.game.record import FORMAT_VERSION, Record
from scorekeeper.importing.house_rules import check
from scorekeeper.importing.merge import Arrival
from scorekeeper.importing.source import MEGABYTE, as_text
from scorekeeper.progress import Track
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.playable import impossibilities
from scorekeeper.rummy.rules import OneLine
from scorekeeper.store.format import HEADER_ID, GameId, Saved
from scorekeeper.wording import numbers_text

# Checked as each game is met, so that a file of millions of tiny ones stops at the first.
_FEWEST_BYTES, _MOST_BYTES = 300, MEGABYTE
_MOST_DECODED = 30 * MEGABYTE


def _check_size(size: int) -> None:
    if not _FEWEST_BYTES <= size <= _MOST_BYTES:
        raise ValueError("A game is far too " + ("large" if size > _MOST_BYTES else "small"))


class _Exported(Struct):
    """The results beside the record are for people and scripts, and are worked out afresh."""

    id: GameId
    record: Raw

    def __post_init__(self) -> None:
        _check_size(len(self.record))


class _Stored(Struct):
    uuid: Raw
    setup: Raw
    steps: Raw = Raw(b"[]")
    deleted: bool = False

    def __post_init__(self) -> None:
        _check_size(len(self.setup) + len(self.steps))


class _Version(Struct):
    format: int


class _HeaderTable(Struct):
    header: _Version = msgspec.field(name=str(HEADER_ID))


class _Versions(Struct):
    scorekeeper_export: int | None = None
    scorekeeper: _HeaderTable | None = None


class _Export(Struct):
    games: tuple[_Exported, ...] = ()
    house_rules: Raw = Raw(b"[]")
    default: OneLine | None = None


class _Store(Struct):
    games: dict[GameId, _Stored]
    house_rules: Raw = Raw(b"{}")


def read_backup(
    data: bytes, encoding: str | None, track: Track
) -> tuple[list[Arrival], list[Saved], list[Notice]]:
    # Ours is plain UTF-8. Anything else has been through an editor or a PowerShell redirect,
    # and is decoded first if there is the memory for that.
    plain = data.startswith(b'{"') or (len(data) > _MOST_DECODED and b"\0" not in data[:8])
    source = data.removeprefix(BOM_UTF8) if plain and not encoding else as_text(data, encoding)
    try:
        versions = msgspec.json.decode(source, type=_Versions)
        version = (
            versions.scorekeeper.header.format
            if versions.scorekeeper
            else versions.scorekeeper_export
        )
        if version is None:
            raise ValueError("it does not say that it is one")
        if version > FORMAT_VERSION:
            message = f"It is in format {version}, from a newer scorekeeper. Upgrade."
            raise InputError("export-too-new", message)
        if versions.scorekeeper:
            store = msgspec.json.decode(source, type=_Store)
            arrivals, warnings = _from_store(store, track)
            return arrivals, _house_rules(store.house_rules), warnings
        export = msgspec.json.decode(source, type=_Export)
        games, saved = export.games, _house_rules(export.house_rules)
        saved += [Saved("", refers_to=export.default)] if export.default else []
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        message = f"It is not a whole scorekeeper export or store ({error}). Make another copy."
        raise InputError("bad-export", message) from None
    return [_arrival(game.id, game.record) for game in track(games, "Reading")], saved, []


def _house_rules(data: Raw) -> list[Saved]:
    if len(data) > _MOST_BYTES:
        raise ValueError("its house rules are far too large")
    found = msgspec.json.decode(data, type=list[Rulebook] | dict[str, Saved])
    if isinstance(found, dict):
        saved = list(found.values())
    else:
        saved = [Saved(book.rules.name, book=book) for book in found]
    try:
        for each in saved:
            check(each)
    except InputError as error:
        raise ValueError(error.message.rstrip(".")) from None
    return saved


def _from_store(store: _Store, track: Track) -> tuple[list[Arrival], list[Notice]]:
    """A store goes on working with a damaged game in it, so here too that hides no other."""
    arrivals, warnings, games = [], [], sorted(store.games.items())
    for game_id, game in track([pair for pair in games if not pair[1].deleted], "Reading"):
        record = {"uuid": game.uuid, "setup": game.setup, "steps": game.steps}
        try:
            arrivals.append(_arrival(game_id, msgspec.json.encode(record)))
        except InputError as error:
            warnings.append(error)
    if warnings and not arrivals:
        raise warnings[0]
    notices = [Notice(error.code, f"{error.message} It was passed over.") for error in warnings]
    if deleted := [game_id for game_id, game in games if game.deleted]:
        message = f"Passed over, as deleted in the file: game {numbers_text(deleted)}."
        notices.append(Notice("deleted-game", message))
    return arrivals, notices


def _arrival(game_id: int, data: bytes | Raw) -> Arrival:
    try:
        game = checked(msgspec.json.decode(data, type=Record))
        for fault in impossibilities(game.rules):
            raise ValueError(fault)
    except (ValueError, RecursionError, msgspec.DecodeError, InputError) as error:
        message = (
            f"Game {game_id} in the file is damaged or past a limit: {str(error).rstrip('.')}."
        )
        raise InputError("bad-export", message) from None
    return Arrival(game.record, former_id=game_id)
