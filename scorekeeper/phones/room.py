"""The tables as every phone sees them, kept up to date, and their way of changing them."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, ScorekeeperError, StorageError
from scorekeeper.game.change import Change
from scorekeeper.game.copies import holds
from scorekeeper.game.game import Game
from scorekeeper.keeper import Keeper
from scorekeeper.keeper.requests import Receipt
from scorekeeper.language import speaking, tr, writing, written
from scorekeeper.phones import view
from scorekeeper.phones.errands import Errands
from scorekeeper.phones.submissions import Desk, Submission
from scorekeeper.phones.tables import CardTable, CardTables, Grant
from scorekeeper.rulebook.book import Rulebook

PING_SECONDS = 3
_Result = TypeVar("_Result")


class Drawn(NamedTuple):
    board: str
    event: bytes


class Scene:
    """What one screen shows: a table, or all of them."""

    def __init__(self, board: Callable[[], str], state: Callable[[], dict[str, Any]]) -> None:
        self._board, self.state = board, cache(state)
        self._drawn: dict[str, Drawn] = {}

    def drawn(self) -> Drawn:
        """Once for each language that asks."""
        if (language := written.get()) not in self._drawn:
            data = msgspec.json.encode(self.state() | {"html": (board := self._board())})
            self._drawn[language] = Drawn(board, b"event: state\ndata: %b\n\n" % data)
        return self._drawn[language]


class _Shown(NamedTuple):
    setting: view.Setting
    book: Rulebook
    scene: Scene


class Room:
    """It has a keeper of its own, on one thread, so that waiting for the store stalls no stream."""

    def __init__(self, keeper: Keeper, grant: Grant) -> None:
        self._keeper, self._tables = keeper, CardTables(keeper.games, grant)
        self.hands_only, self.errands = grant.hands_only, Errands(keeper.path)
        self._worker = ThreadPoolExecutor(1, "phones-store")
        self._changed, self._closing = asyncio.Event(), False
        self._signature: object = ()
        self._language = written.get()  # the terminal's
        self.warnings: SimpleQueue[Notice] = SimpleQueue()  # for the terminal
        self.watching: Counter[str] = Counter()  # open streams, by owner; a count stays, even at 0
        self.starters: dict[str, str] = {}  # by UUID, whose phone started a game
        self.changes: dict[str, Change] = {}  # by step, so that telling one needs no replay
        self._unsaved: set[str] = set()  # requests that are neither saved nor at fault
        self._went_back = False
        self._amiss = keeper.warnings()  # with the store; the terminal says these itself
        self.tables: Mapping[str, CardTable] = {}
        self._shown: dict[str, _Shown] = {}
        self.lobby = self._show_lobby({})
        self._refresh()

    def all_is_saved(self) -> bool:
        """Once it has stopped."""
        self._refresh()
        trouble = any(table.trouble and not table.is_gone for table in self.tables.values())
        return not (trouble or self._amiss or self._unsaved or self._went_back)

    def lead(self, game: Game) -> None:
        """From any thread."""

        def turn_to_it() -> None:
            self._tables.lead(game)
            self._signature = ()

        self._worker.submit(turn_to_it)

    async def look(self) -> None:
        if self._keeper.signature() != self._signature:
            await self._work(self._refresh)

    def table(self, uuid: str | None) -> CardTable:
        """With no UUID, the usual one."""
        for each, table in self.tables.items():
            if table.is_usual if uuid is None else each == uuid and not table.is_gone:
                return table
        raise InputError("no-table", tr("There is no such game this evening."))

    def scene(self, uuid: str | None) -> Scene | None:
        with suppress(InputError):
            return self.lobby if uuid == view.LOBBY else self.scene_of(self.table(uuid))
        return None

    def scene_of(self, table: CardTable) -> Scene:
        return self._shown[table.game.record.uuid].scene

    async def consult(self, job: Callable[[Desk], _Result]) -> _Result:
        """For whatever saves nothing."""
        return await self._work(lambda: job(self._desk()))

    async def submit(self, sent: Submission) -> Receipt:
        def work() -> Receipt:
            try:
                desk = self._desk()
                foreseen = self._foresee_warnings(sent, desk)
                receipt = sent.send(desk)
            except StorageError as error:
                self.warnings.put(error.after("A phone's entry was not saved. "))
                raise
            except InputError:
                self._unsaved.discard(sent.id)
                raise
            self._unsaved.discard(sent.id)
            if change := receipt.change:
                # A hint at how else to type it belongs to the preview.
                self.changes[change.step.id] = change = change._replace(hints={})
            elif not receipt.repeated:
                self.starters[receipt.game.record.uuid] = sent.by * (sent.by in receipt.game.names)
            for warning in receipt.warnings and (foreseen or receipt.warnings):
                self.warnings.put(warning)
            self._refresh()
            return receipt._replace(change=change, warnings=[*receipt.warnings, *self._amiss])

        self._unsaved.add(sent.id)
        return await self._work(work)

    async def events(self, uuid: str | None) -> AsyncIterator[bytes]:
        """Each state is whole, so a slow phone skips some and queues none."""
        yield b"retry: 1000\n"
        sent, ping_at = None, time.monotonic() + PING_SECONDS
        while not self._closing:
            if not (scene := self.scene(uuid)) and uuid:
                return
            if scene and (event := scene.drawn().event) != sent:
                yield (sent := event)
            elif time.monotonic() >= ping_at:
                ping_at = time.monotonic() + PING_SECONDS
                yield b"event: ping\ndata: {}\n\n"
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(ping_at - time.monotonic()):
                        await self._changed.wait()
        yield b"event: bye\ndata: {}\n\n"

    def close(self) -> None:
        self._closing = True
        self._changed.set()

    def stop_work(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        self.errands.stop()

    async def _work(self, job: Callable[[], _Result]) -> _Result:
        try:
            return await asyncio.wrap_future(self._worker.submit(copy_context().run, job))
        finally:
            self._changed.set()
            self._changed.clear()

    def _desk(self) -> Desk:
        self._refresh()
        return Desk(self._keeper, self.tables, self.hands_only)

    def _foresee_warnings(self, sent: Submission, desk: Desk) -> Sequence[Notice]:
        """In the terminal's language, if the sender's is another."""
        if written.get() != self._language:
            with writing(self._language), suppress(ScorekeeperError):
                return replace(sent, preview=True).send(desk).warnings
        return []

    def _refresh(self) -> None:
        if (signature := self._keeper.signature()) != self._signature:
            with speaking(self._language):
                self._look_again()
            self._signature = signature

    def _look_again(self) -> None:
        tables, amiss = self._tables.look(), self._keeper.warnings()
        known = [notice.message for notice in self._amiss]
        for notice in amiss:
            if notice.message not in known:
                self.warnings.put(notice)
        for uuid in () if amiss or known else tables.keys() & self.tables.keys():
            self._notice_going_back(self.tables[uuid].game, tables[uuid].game)
        self._amiss = amiss
        self._shown |= {uuid: self._show(table, tables) for uuid, table in tables.items()}
        self.tables, self.lobby = tables, self._show_lobby(tables)

    def _notice_going_back(self, seen: Game, now: Game) -> None:
        """If the journal was replaced along with the store, nothing else knows."""
        if seen is not now and not holds(now.record, seen.record):
            self._went_back = True
            message = tr(
                "Game {id} has lost entries that the phones had shown. Check its sheet.", id=now.id
            )
            self.warnings.put(Notice("entries-gone", message))

    def _show(self, table: CardTable, tables: Mapping[str, CardTable]) -> _Shown:
        game, uuid = table.game, table.game.record.uuid
        others = [each.game for each in tables.values() if each is not table and not each.is_gone]
        alarms = view.alarms(table.trouble, self._amiss)
        in_play = sum(not other.over for other in others)
        setting = view.Setting(table.rematch, in_play, alarms, self.hands_only)
        seen, shown = self.tables[uuid].game if uuid in self.tables else None, self._shown.get(uuid)
        if seen and shown and (seen.record, shown.setting) == (game.record, setting):
            return shown
        if seen and shown and seen.rules == game.rules:
            book = shown.book
        else:
            book = self._keeper.in_use(None, game).rulebook()
        board = partial(view.board, game, seen, book, setting)
        return _Shown(setting, book, Scene(board, partial(view.state, game)))

    def _show_lobby(self, tables: Mapping[str, CardTable]) -> Scene:
        games = [table.game for table in tables.values() if not table.is_gone]
        board = partial(view.lobby, games, view.alarms(None, self._amiss), self.hands_only)
        return Scene(board, partial(view.tables, games))
