import asyncio
from ipaddress import ip_address
from unittest.mock import Mock

from scorekeeper.keeper import Keeper
from scorekeeper.phones.server import Server
from tests.phones.served import Client


def test_the_phones_do_not_rely_on_the_systems_usual_event_loop(trio, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", Mock(side_effect=AssertionError))
    game = Keeper(trio.store).games.get(None)
    server = Server(trio.store, game, ip_address("127.0.0.1"), 0, False)
    try:
        assert Client(server.url).get().json["game"] == trio.game()
    finally:
        server.stop()
