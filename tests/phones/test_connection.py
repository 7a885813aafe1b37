"""Getting connected, and staying so."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address

import ifaddr
import pytest
import wakepy
from rich.console import Console

from scorekeeper import InputError
from scorekeeper.cli import hosting
from scorekeeper.cli.session import Session
from scorekeeper.phones import addresses, server
from scorekeeper.phones.addresses import Interface
from tests.phones.served import Client

HOME, HOTSPOT = IPv4Address("192.168.1.20"), IPv4Address("172.20.10.2")


def until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture
def host(trio):
    with ExitStack() as stack:

        def start(address="127.0.0.1"):
            session = Session()
            phones = hosting.Phones(session, session.game(), hosting.Where(address, 0))
            stack.callback(phones.stop)
            return phones

        yield start


def test_another_network_gets_a_new_code_and_the_laptop_stays_awake(host, monkeypatch):
    network, listen, awake = [Interface("wlan0", HOME)], addresses.listen, []

    @contextmanager
    def running(**_):
        awake.append(True)
        yield
        awake.clear()

    monkeypatch.setattr(wakepy.keep, "running", running)
    monkeypatch.setattr(server, "_GLANCES_TO_A_LOOK_ROUND", 1)
    monkeypatch.setattr(addresses, "interfaces", lambda: network)
    monkeypatch.setattr(
        addresses, "listen", lambda _, ports: listen(IPv4Address("127.0.0.1"), ports)
    )
    phones = host(None)
    key = phones.invite().data["url"].split("/")[3]
    assert until(lambda: awake) and not phones.new_code()
    network[:] = [Interface("wlan0", HOTSPOT)]
    (code,) = until(phones.new_code)
    assert not phones.new_code()
    port = phones.invite().data["port"]
    assert code.url == f"http://{HOTSPOT}:{port}/{key}/"
    assert Client(f"http://127.0.0.1:{port}/{key}/").get(Host=f"{HOTSPOT}:{port}").status == 200
    phones.stop()
    until(lambda: not awake)


def test_a_system_that_will_not_list_its_addresses(host, monkeypatch):
    def refuse():
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert Client(host().invite().data["url"]).get().status == 200
    with pytest.raises(InputError, match="--host"):
        host(None)


def test_unfinished_requests_shut_nobody_out_and_are_dropped(host, monkeypatch):
    where = host().invite().data

    def is_served():
        with suppress(ConnectionError):  # one that comes with the crowd may be dropped with it
            return Client(where["url"]).get().status == 200

    with ExitStack() as stack:
        stalled = []
        for _ in range(310):
            stalled.append(
                stack.enter_context(socket.create_connection(("127.0.0.1", where["port"])))
            )
            stalled[-1].sendall(b"GET / HT")
        until(is_served)
        monkeypatch.setattr(server, "_IDLE_SECONDS", 0.2)
        stalled[-1].settimeout(30)
        with suppress(ConnectionResetError):  # if it was dropped unread
            assert stalled[-1].recv(1) == b""


def test_a_stream_is_pinged_while_requests_that_change_nothing_keep_coming(host):
    phone = Client(host().invite().data["url"])
    events = phone.events()
    with ThreadPoolExecutor(1) as pool:
        ping = pool.submit(events.next, "ping")
        until(lambda: phone.sends("end", preview=True) and ping.done())
    assert ping.result() == {}


def test_the_code_is_painted_where_there_are_colours():
    console = Console(force_terminal=True, color_system="256", width=40)
    squares = [s for s in console.render(hosting.Invitation("http://x/", [])) if "▄" in s.text]
    assert {square.style.bgcolor.number for square in squares} == {16, 231}
