import socket
from types import SimpleNamespace

import psutil
import pytest

from competitions.runtime.network import addresses_to_share


@pytest.fixture
def interfaces(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "down0": "192.0.2.1",
        "unplugged0": "169.254.3.4",
        "wlan0": "192.0.2.20",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down0") for name in entries}
    )
    return entries


def test_the_real_network_comes_before_virtual_ones(interfaces):
    assert addresses_to_share("0.0.0.0", 80) == ["http://192.0.2.20:80", "http://172.17.0.1:80"]


def test_a_machine_with_no_network_shares_its_own_address(interfaces):
    interfaces.clear()
    assert addresses_to_share("0.0.0.0", 80) == ["http://127.0.0.1:80"]


def test_a_chosen_address_is_kept(interfaces):
    assert addresses_to_share("::1", 80) == ["http://[::1]:80"]
