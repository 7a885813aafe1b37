"""Reading our own JSON, an export, a store or a journal, and holding it to the usual limits."""

from codecs import BOM_UTF8
from itertools import chain

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode

from scorekeeper.errors import InputError, Notice, StorageError
from scorekeeper.game import record as r
from scorekeeper.game.incidents import require_modest
from scorekeeper.game.names import MAX_NAME, clean_name, clean_text
from scorekeeper.game.record import FORMAT_VERSION
from scorekeeper.game.replay import replay, walk
from scorekeeper.game.setup import require_distinct, seat_players
from scorekeeper.importing.merge import Arrival, Contents
from scorekeeper.importing.source import MEGABYTE, as_text, is_journal
from scorekeeper.progress import Track
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.loader import is_reserved
from scorekeeper.rulebook.playable import impossibilities
from scorekeeper.rummy.hands import within_limits
from scorekeeper.rummy.rules import OneLine, Rules
from scorekeeper.store.format import HEADER_ID, GameId, Saved, plain
from scorekeeper.store.recovery import store_from
from scorekeeper.wording import in_plain_order, numbers_text

# Checked as each game is met, so that a file of millions of tiny ones stops at the first.
_FEWEST_BYTES, _MOST_BYTES = 300, MEGABYTE
_UNREADABLE = (ValueError, RecursionError, msgspec.DecodeError)
_MOST_DECODED = 30 * MEGABYTE
_MOST_CHARGED = 10**9  # far past any sum of hands, and still a number that every export can hold


def _check_size(size: int) -> None:
    if not _FEWEST_BYTES <= size <= _MOST_BYTES:
        raise ValueError("A game is far too " + ("large" if size > _MOST_BYTES else "small"))


class _Exported(Struct):
    """The results beside the record are for people and scripts, and are worked out afresh."""

    id: GameId
    record: Raw

    def __post_init__(self) -> None:
        _check_size(len(self.record))


class _Stored(Struct, omit_defaults=True):
    uuid: Raw
    setup: Raw
    steps: Raw = Raw(b"[]")
    deleted: bool = False

    def __post_init__(self) -> None:
        _check_size(len(self.setup) + len(self.steps))


class _Version(Struct):
    format: int


class _File(Struct):
    """An export or a store. Its contents stay undecoded until its format is known."""

    scorekeeper_export: int | None = None
    scorekeeper: dict[int, _Version] = {}
    games: Raw = Raw(b"[]")
    house_rules: Raw = Raw(b"[]")
    default: Raw = Raw(b"null")


def read_backup(data: bytes, encoding: str | None, track: Track) -> Contents:
    if is_journal(data):
        return _from_journal(data, track)
    # Ours is plain UTF-8. Anything else has been through an editor or a PowerShell redirect,
    # and is decoded first if there is the memory for that.
    ours = data.startswith(b'{"') or (len(data) > _MOST_DECODED and b"\0" not in data[:8])
    source = data.removeprefix(BOM_UTF8) if ours and not encoding else as_text(data, encoding)
    try:
        file = decode(source, type=_File)
        header = file.scorekeeper.get(HEADER_ID)
        if (version := header.format if header else file.scorekeeper_export) is None:
            raise ValueError("it does not say that it is one")
        if version > FORMAT_VERSION:
            message = f"It is in format {version}, from a newer scorekeeper. Upgrade."
            raise InputError("export-too-new", message)
        saved = _house_rules(file)
        if header:
            return _from_store(decode(file.games, type=dict[GameId, _Stored]), saved, track)
        games = decode(file.games, type=list[_Exported])
    except _UNREADABLE as error:
        message = f"It is not a whole scorekeeper export or store ({error}). Make another copy."
        raise InputError("bad-export", message) from None
    return Contents([_arrival(game.id, game.record) for game in track(games, "Reading")], saved, [])


def _from_journal(journal: bytes, track: Track) -> Contents:
    try:
        store, intact = store_from(journal)
    except StorageError as error:
        raise InputError("bad-export", error.message) from None
    found = read_backup(store, None, track)
    if not (intact or found.arrivals or found.house_rules):
        raise InputError("bad-export", "It is a journal, in which no game can be read.")
    if not intact:
        message = "The journal is damaged in places, so some of its entries may be missing."
        found.warnings.append(Notice("journal-damaged", message))
    return found


def _house_rules(file: _File) -> list[Saved]:
    """They meet the limits of those that are made here."""
    if len(file.house_rules) > _MOST_BYTES:
        raise ValueError("its house rules are far too large")
    found = decode(plain(bytes(file.house_rules)), type=list[Rulebook] | dict[str, Saved])
    saved = (
        [*found.values()]
        if isinstance(found, dict)
        else [Saved(b.rules.name, book=b) for b in found]
    )
    for written, rules in ((each.name, each.book.rules) for each in saved if each.book):
        try:
            name = clean_text(written, "name", MAX_NAME)
        except InputError as error:
            raise ValueError(error.message.rstrip(".")) from None
        if not name or is_reserved(name) or rules.name != written:
            raise ValueError("House rules have a name that they cannot have")
        _require_playable(rules)
    default = decode(file.default, type=OneLine | None)
    return [*saved, Saved("", refers_to=in_plain_order(default))] if default else saved


def _require_playable(rules: Rules) -> None:
    for fault in impossibilities(rules):
        raise ValueError(fault.rstrip("."))


def _from_store(games: dict[int, _Stored], saved: list[Saved], track: Track) -> Contents:
    """A store goes on working with a damaged game in it, so here too that hides no other."""
    arrivals, damage = [], []
    deleted = sorted(game_id for game_id, game in games.items() if game.deleted)
    for game_id in track(sorted(games.keys() - deleted), "Reading"):
        try:
            arrivals.append(_arrival(game_id, msgspec.json.encode(games[game_id])))
        except InputError as error:
            damage.append(error)
    if damage and not arrivals:
        raise damage[0]
    notices = [Notice(error.code, f"{error.message} It was passed over.") for error in damage]
    if deleted:
        message = f"Passed over, as deleted in the file: game {numbers_text(deleted)}."
        notices.append(Notice("deleted-game", message))
    return Contents(arrivals, saved, notices)


def _arrival(game_id: int, data: bytes | Raw) -> Arrival:
    try:
        _check(record := decode(plain(bytes(data)), type=r.Record))
    except (*_UNREADABLE, InputError) as error:
        message = f"Game {game_id} in the file is damaged or past a limit: {error}"
        raise InputError("bad-export", message.rstrip(".") + ".") from None
    return Arrival(record, former_id=game_id)


def _check(record: r.Record) -> None:
    """Raises `InputError`, or `BrokenRecordError` if the steps do not fit together."""
    seat_players(record.setup.players)
    clean_text(record.setup.title, "title")
    entries = [entry for step in record.steps for entry in step.entries]
    _check_sizes(record.setup, entries)
    for entry in entries:
        if isinstance(entry, r.Join | r.Rename):
            clean_name(entry.name)
        elif isinstance(entry, r.Retitle):
            clean_text(entry.title, "title")
        elif isinstance(entry, r.Adjustment | r.Multiplier):
            clean_text(entry.why, "reason")
    game = replay(record, thorough=True)
    if any(isinstance(entry, r.Join | r.Leave | r.Rename) for entry in entries):
        for each in chain((before for _, _, before in walk(record) if before), [game]):
            seat_players(each.named(each.present))
            require_distinct(each.names)
    for deal in (*game.entered, game.open):
        require_modest(deal)
        if sum(hand.out for hand in deal.hands.values()) > 1:
            raise InputError("second-out", f"Two players go out in deal {deal.number}.")
    _require_playable(game.rules)


def _check_sizes(setup: r.Setup, entries: list[r.Entry]) -> None:
    """A number outlasts a change of rules, so any that the game has had may allow it."""
    every = [setup.rules, *(entry.rules for entry in entries if isinstance(entry, r.NewRules))]
    most, in_all = max(e.scheme.entry.most for e in every), max(e.most_in_all for e in every)
    limits = {r.Hand: most, r.Adjustment: most, r.Total: in_all, r.Charge: _MOST_CHARGED}
    for entry in (*entries, *(r.Total(0, total) for total in setup.totals)):
        if isinstance(entry, r.Hand | r.Adjustment | r.Total | r.Charge):
            within_limits(entry.points, limits[type(entry)])
        elif isinstance(entry, r.Join) and isinstance(entry.start, int):
            within_limits(entry.start, in_all)
