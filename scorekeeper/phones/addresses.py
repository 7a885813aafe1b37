"""Which of this computer's addresses the phones can reach, and listening on it."""

import errno
import os
import socket
from collections.abc import Collection, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr

from scorekeeper.errors import InputError, Remedy
from scorekeeper.language import tr
from scorekeeper.wording import quoted

Address = IPv4Address | IPv6Address
USUAL_PORTS = range(8377, 8397)

# Homes mostly use the first, and VPNs and containers the others.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Interface(NamedTuple):
    name: str
    address: IPv4Address
    prefix: int = 24

    @property
    def network(self) -> IPv4Network:
        return IPv4Network((self.address, self.prefix), strict=False)

    @property
    def is_shared(self) -> bool:
        """A tunnel has no room for phones, and the first address is its own network's router."""
        return self.network.num_addresses > 4 and self.address != self.network[1]


def interfaces() -> list[Interface]:
    """Asks the system, and sends nothing."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # as in a sandbox, where a given address may still work
        return []
    return [  # Windows gives 255 for a prefix that it does not know
        Interface(adapter.nice_name, IPv4Address(each.ip), min(each.network_prefix, 32))
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]


def _ranked(found: Collection[Interface]) -> list[Interface]:
    """The private addresses, with the likeliest to be the home's first."""
    private = [each for home in _HOME_NETWORKS for each in found if each.address in home]
    return sorted(private, key=lambda each: not each.is_shared)


def choose(host: str | None, found: Collection[Interface]) -> tuple[Address, list[Interface]]:
    """The address to listen on, and the others that might do."""
    candidates = _ranked(found)
    if host is None:
        if not candidates:
            raise InputError(
                "no-network",
                tr(
                    "This computer is not on a home network. Join the Wi-Fi that the phones are "
                    "on, or a phone's hotspot, and try again. If it is on one, give its address "
                    "with --host."
                ),
                Remedy(tr("To try the page on this computer alone"), "phones", host="127.0.0.1"),
            )
        return candidates[0].address, candidates[1:]
    try:
        address = ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[] "))
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        example = candidates[0].address if candidates else "192.168.1.20"
        message = tr(
            "--host takes one address of this computer, such as {example}, not {text}.",
            example=example,
            text=quoted(host),
        )
        raise InputError("bad-address", message)
    return address, []


def replacement(
    address: Address, found: Collection[Interface], passed_over: Collection[Interface]
) -> Address | None:
    """Another, once this one is lost. A network that was passed over, such as a VPN, stays so."""
    if any(each.address == address for each in found):
        return None
    for each in _ranked(found):
        if each.is_shared and (each not in passed_over or address in each.network):
            return each.address
    return None


def listen(address: Address, ports: Sequence[int]) -> socket.socket:
    """On the first of `ports` that is free."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    for port in ports:
        # Unless the protocol is named, asyncio leaves Nagle's algorithm on: 40 ms for each tap.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":  # for a quick restart; on Windows it would share a port in use
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((str(address), port))
            listener.listen()
            return listener
        except OSError as error:
            listener.close()
            failure = error
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                message = tr(
                    "Cannot listen on {address}: {why}.", address=address, why=error.strerror
                )
                advice = tr("Give --host an address of this computer, or leave it out.")
                raise InputError("bad-address", f"{message} {advice}") from None
    raise InputError(
        "port-in-use",
        tr("Cannot listen on port {port}: {why}.", port=ports[0], why=failure.strerror),
        Remedy(tr("To take any free port"), "phones", host=str(address), port=0),
    )
