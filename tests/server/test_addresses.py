from types import SimpleNamespace

import ifaddr
import pytest
from starlette.requests import Request

from nodice.errors import Malformed
from nodice.server.door import shared_url
from nodice.server.reach import Reach
from nodice.server.settings import Settings, origin_of

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7"}


def url_for_phones(monkeypatch, settings, host_header, adapters=LAPTOP):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    host = SimpleNamespace(reach=Reach(settings, print))
    state = {"context": SimpleNamespace(settings=settings, host=host)}
    headers = [(b"host", host_header.encode())]
    return shared_url(Request({"type": "http", "state": state, "path": "/", "headers": headers}))


@pytest.mark.parametrize(
    ("settings", "host_header", "expected"),
    [
        (Settings("127.0.0.1", 80), "127.0.0.1", None),
        (Settings("127.0.0.1", 80, "https://cards.test"), "localhost", "https://cards.test"),
        (Settings("0.0.0.0", 8052), "127.0.0.1:8052", "http://10.0.0.7:8052"),
        (Settings("0.0.0.0", 8052), "0.0.0.0:8052", "http://10.0.0.7:8052"),
        (Settings("0.0.0.0", 8052), "laptop.test:8052", "http://laptop.test:8052"),
    ],
)
def test_the_address_for_phones(monkeypatch, settings, host_header, expected):
    assert url_for_phones(monkeypatch, settings, host_header) == expected


def test_a_machine_on_no_network_has_no_address_for_phones(monkeypatch):
    alone = {"lo": "127.0.0.1"}
    assert url_for_phones(monkeypatch, Settings("0.0.0.0", 1), "localhost", alone) is None


def test_a_public_url_is_written_as_a_browser_writes_it():
    assert origin_of("HTTPS://Cards.test:443/") == "https://cards.test"
    assert origin_of("http://[::1]:8052") == "http://[::1]:8052"


@pytest.mark.parametrize("url", ["cards.test", "ftp://x.test", "http://x.test/a", "http://x:y"])
def test_a_public_url_that_would_make_broken_links_is_refused(url):
    with pytest.raises(Malformed, match="public URL"):
        origin_of(url)
