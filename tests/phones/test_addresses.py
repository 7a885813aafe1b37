"""The choice of an address, on made-up lists. Nothing here listens."""

from ipaddress import IPv4Address, IPv4Interface

import ifaddr
import pytest

from scorekeeper.errors import InputError
from scorekeeper.phones.addresses import Interface, choose, interfaces, replacement


def found(text):
    each = map(IPv4Interface, text.split())
    return [Interface("", one.ip, one.network.prefixlen) for one in each]


@pytest.mark.parametrize(
    "computer",
    [
        pytest.param("192.168.1.20/24 127.0.0.1/8 172.17.0.1/16 192.168.122.1/24", id="containers"),
        pytest.param("10.0.1.7/24 192.168.200.9/32 192.168.64.1/24", id="a tunnel and a bridge"),
        pytest.param("172.20.10.3/28 192.168.56.1/24 10.8.0.6/30", id="a hotspot"),
        pytest.param("192.168.5.1/22 10.8.0.6/24 100.101.1.2/32", id="a mesh and a VPN"),
        pytest.param("192.168.137.1/24 203.0.113.9/24 169.254.3.3/16", id="its own hotspot"),
    ],
)
def test_the_first_is_chosen_in_any_order(computer):
    listed = found(computer)
    for order in (listed, listed[::-1]):
        best, others = choose(None, order)
        assert best == listed[0].address
        assert all(each.address.is_private and each.address != best for each in others)


def test_the_system_gives_each_address_with_its_network(monkeypatch):
    ips = [ifaddr.IP("10.8.0.6", 255, "a"), ifaddr.IP(("fe80::1", 0, 2), 64, "a")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("a", "Tunnel", ips)])
    assert interfaces() == [Interface("Tunnel", IPv4Address("10.8.0.6"), 32)]


@pytest.mark.parametrize(
    ("now", "moved"),
    [
        ("192.168.1.20/24 172.20.10.2/28", None),
        ("10.8.0.6/24 172.20.10.2/28", "172.20.10.2"),
        ("10.8.0.6/24 192.168.1.21/24", "192.168.1.21"),
        ("10.8.0.6/24 172.17.0.1/16", None),
        ("", None),
    ],
)
def test_a_lost_address_is_replaced_but_never_by_a_network_that_was_passed_over(now, moved):
    home, others = choose(None, found("192.168.1.20/24 192.168.1.21/24 10.8.0.6/24"))
    assert replacement(home, found(now), others) == (moved and IPv4Address(moved))


def test_no_public_address_is_chosen_unasked():
    with pytest.raises(InputError, match="not on a home network"):
        choose(None, found("127.0.0.1/8 203.0.113.9/24 169.254.3.3/16"))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "laptop", "192.168.1", "1.2.3.4:80", ""])
def test_a_host_is_one_address(host):
    with pytest.raises(InputError, match=r"such as 10\.0\.0\.5"):
        choose(host, found("10.0.0.5/24"))
