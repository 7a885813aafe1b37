"""The choice of an address, on made-up lists. Nothing here listens."""

from ipaddress import IPv4Address

import pytest

from scorekeeper.errors import InputError
from scorekeeper.phones.addresses import Interface, choose


def found(text):
    pairs = (each.split("=") for each in text.split(", "))
    return [Interface(name, IPv4Address(address)) for name, address in pairs]


@pytest.mark.parametrize(
    "computer",
    [
        "wlp3s0=192.168.1.20, lo=127.0.0.1, docker0=172.17.0.1, virbr0=192.168.122.1",
        "en0=10.0.1.7, utun3=192.168.200.9, bridge100=192.168.64.1",
        "Intel(R) Wi-Fi 6 AX201=172.20.10.3, VirtualBox Host-Only Ethernet Adapter=192.168.56.1",
        "Realtek PCIe GbE=10.0.0.5, TAP-Windows Adapter V9=10.8.0.6, WireGuard Tunnel=192.168.9.2",
        "wlan0=10.1.2.3, eth0=192.168.0.4, tailscale0=100.101.1.2",
        "eth0=192.168.0.4, eth1=203.0.113.9, eth2=192.168.56.1, wlan0=169.254.3.3",
    ],
)
def test_the_first_is_chosen_in_any_order(computer):
    interfaces = found(computer)
    for order in (interfaces, interfaces[::-1]):
        best, others = choose(None, order)
        assert best == interfaces[0].address
        assert all(each.address.is_private and each.address != best for each in others)


def test_no_public_address_is_chosen_unasked():
    with pytest.raises(InputError, match="not on a home network"):
        choose(None, found("lo=127.0.0.1, eth0=203.0.113.9, wlan0=169.254.3.3"))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "laptop", "192.168.1", "1.2.3.4:80", ""])
def test_a_host_is_one_address(host):
    with pytest.raises(InputError, match=r"such as 10\.0\.0\.5"):
        choose(host, found("wlan0=10.0.0.5"))
