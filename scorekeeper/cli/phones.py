"""The laptop's side of the phones: the code to scan, and news of what they do."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.cli.output import console
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.invitation import invitation
from scorekeeper.cli.views.text import say
from scorekeeper.errors import Notice
from scorekeeper.game.course import Game
from scorekeeper.phones import addresses
from scorekeeper.phones.server import Server
from scorekeeper.wording import listing

PATIENCE_SECONDS = 30
_FIREWALL = (
    "If a firewall asks, allow scorekeeper (or Python) on private networks. On Windows, Cancel "
    "blocks the phones for good."
)


class Where(NamedTuple):
    host: str | None = None
    port: int | None = None
    new_key: bool = False


class Phones:
    """Listens from when it is made until `stop`."""

    def __init__(self, session: Session, game: Game, where: Where) -> None:
        address, self._others = addresses.choose(where.host, addresses.interfaces())
        if not address.is_loopback:
            console(stderr=True).print(say(_FIREWALL))
        store = session.keeper.path
        self._server = Server(store, game, address, where.port, where.new_key)
        self.room, self.stop = self._server.room, self._server.stop
        self._give_up_at: float | None = time.monotonic() + PATIENCE_SECONDS

    def invite(self, *notes: str) -> Reply:
        server, others = self._server, [str(each.address) for each in self._others]
        data = {"url": server.url, "host": str(server.address), "port": server.port}
        lines = ["Scan this with each phone's camera, on the same Wi-Fi.", *notes]
        if server.address.is_loopback:
            lines[0] = "Only this computer can open this address."
        lines += [f"Other addresses here, for --host: {listing(others)}."] if others else []
        return Reply(data | {"other_hosts": others}, [invitation(server.url, lines)], acted=True)

    def company(self) -> str:
        """Who has the page open."""
        watching = +self.room.watching.copy()
        unnamed = watching.pop("", 0)
        return listing([*watching, *[f"{unnamed} watching"] * bool(unnamed)])

    def has_news(self) -> bool:
        if self.room.watching:
            self._give_up_at = None
        return not self.room.warnings.empty() or time.monotonic() > (
            self._give_up_at or float("inf")
        )

    def news(self) -> Iterator[Notice]:
        while self.has_news():
            if self.room.warnings.empty():
                self._give_up_at = None
                yield self._checklist()
            else:
                yield self.room.warnings.get()

    def _checklist(self) -> Notice:
        checks = [
            "Is each phone on the same Wi-Fi as this computer? A guest network keeps them apart; a "
            "phone's hotspot does not.",
            "Does this computer's firewall allow scorekeeper, or Python?",
            "Is a VPN on, here or on the phone? Turn it off.",
            *(f"Try --host {each.address} ({each.name})." for each in self._others),
        ]
        if self._server.address.is_loopback:
            checks = ["This address is for this computer alone. Leave out --host."]
        listed = "".join(f"\n{number}. {check}" for number, check in enumerate(checks, 1))
        return Notice("no-phones", f"No phone has opened {self._server.url} yet.{listed}")
