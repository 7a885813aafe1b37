"""Serving the tables under a secret key, from a thread, until it is told to stop."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Any

import uvicorn

from scorekeeper.errors import InputError, Notice
from scorekeeper.game.game import Game
from scorekeeper.keeper import Keeper
from scorekeeper.language import tr
from scorekeeper.phones import addresses
from scorekeeper.phones.evening import Evening, fresh, recall, remember
from scorekeeper.phones.room import Room
from scorekeeper.phones.routes import application
from scorekeeper.phones.tables import Grant

GLANCE_SECONDS = 0.1
_GLANCES_TO_A_LOOK_ROUND = 30  # for a change of network
_MOST_CONNECTIONS, _IDLE_SECONDS = 300, 15
# A browser trusts loopback as it does https. Under `table.test`, it is as wary as a phone's is.
_LOOPBACK_NAMES = ("localhost", "table.test")


class Server:
    """If its address was chosen, with others `passed_over`, it follows a change of network."""

    def __init__(
        self,
        store: Path,
        game: Game | None,
        address: addresses.Address,
        port: int | None,
        new_key: bool,
        passed_over: list[addresses.Interface] | None = None,
        hands_only: bool = False,
    ) -> None:
        keeper = Keeper(store)
        self._key_file = keeper.phone_key_path
        evening = recall(self._key_file)
        usual = sorted(addresses.USUAL_PORTS, key=lambda each: each != evening.port)
        self._ports, self._passed_over = usual if port is None else [port], passed_over
        evening = fresh() if new_key else evening
        self._key = evening.key
        self.room = Room(keeper, Grant(game, hands_only, evening.games))
        self._listen(address)
        try:
            self._remember()
        except OSError as error:
            message = tr(
                "Cannot write {path}: {why}. A restart needs a new scan.",
                path=self._key_file,
                why=error.strerror,
            )
            self.room.warnings.put(Notice("key-not-kept", message))
        for name in ("uvicorn.error", "uvicorn.access", "asyncio", "wakepy"):
            logging.getLogger(name).disabled = True  # they would write on the prompt
        self._stopping = False
        self._idle_since: dict[Any, float] = {}
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _remember(self) -> None:
        """So that a restart keeps the address, and every table."""
        self._remembered = list(self.room.tables)
        remember(self._key_file, Evening(self._key, self.port, self._remembered))

    def _listen(self, address: addresses.Address) -> None:
        self._socket = addresses.listen(address, self._ports)
        self.address, self.port = address, self._socket.getsockname()[1]
        names = [f"[{address}]" if address.version == 6 else str(address)]
        names += _LOOPBACK_NAMES if address.is_loopback else ()
        hosts = [name if self.port == 80 else f"{name}:{self.port}" for name in names]
        config = uvicorn.Config(
            application(self.room, self._key, hosts),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self.url = f"http://{hosts[0]}/{self._key}/"

    def stop(self) -> None:
        self._stopping = True
        self._thread.join(1.5)
        self.room.stop_work()
        with suppress(OSError):
            self._key_file.touch()  # the evening runs from when the key was last in use

    def _run(self) -> None:
        # Windows' usual loop stops listening for good if a phone drops while it is connecting.
        with self._awake(), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            while not self._stopping:
                runner.run(self._serve())

    def _awake(self) -> AbstractContextManager[object]:
        """Nobody touches the laptop, which would go to sleep in mid-game."""
        if self.address.is_loopback:
            return nullcontext()
        from wakepy import keep

        return keep.running(on_fail="pass")

    async def _serve(self) -> None:
        """Until it is stopped, or listens somewhere else."""
        server = self._uvicorn
        serving = asyncio.create_task(server.serve([self._socket]))
        for glance in count(1):
            if self._remembered != list(self.room.tables):
                with suppress(OSError):
                    self._remember()
            if self._stopping or server is not self._uvicorn:
                break
            await self.room.look()
            self._drop_idlers(server.server_state.connections)
            if self._passed_over is not None and glance % _GLANCES_TO_A_LOOK_ROUND == 0:
                found = await asyncio.to_thread(addresses.interfaces)
                with suppress(InputError):  # a new address may not be ready yet
                    if moved := addresses.replacement(self.address, found, self._passed_over):
                        self._listen(moved)
            await asyncio.sleep(GLANCE_SECONDS)
        if self._stopping:
            self.room.close()
        server.should_exit = True
        await serving

    def _drop_idlers(self, connections: Iterable[Any]) -> None:
        """Uvicorn waits for ever for the rest of a request's head."""
        now, since = time.monotonic(), self._idle_since
        idle = (each for each in connections if not each.cycle or each.cycle.response_complete)
        # Each request has a cycle of its own, so a connection that is in use starts afresh.
        keys = ((each, each.cycle) for each in idle)
        self._idle_since = since = {key: since.get(key, now) for key in keys}
        for newer, key in enumerate(sorted(since, key=since.__getitem__, reverse=True)):
            if newer >= _MOST_CONNECTIONS // 2 or now - since[key] > _IDLE_SECONDS:
                key[0].transport.close()
