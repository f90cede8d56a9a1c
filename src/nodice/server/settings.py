"""How the host has set the server up."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from nodice.errors import Malformed
from nodice.hosting import LOOPBACK
from nodice.hosting.listeners import EVERY_ADDRESS


@dataclass(frozen=True, slots=True)
class Settings:
    host: str
    port: int
    public_url: str | None = None  # as `origin_of` gives it
    host_key: str | None = None
    anyone_may_start: bool = False
    rate_limit: bool = True
    lan: bool = False
    lan_address: str | None = None
    share: bool = False
    share_wait: int = 0  # seconds

    def __post_init__(self) -> None:
        key = self.host_key
        if key and not (key.isascii() and key.isprintable() and key == key.strip()):
            raise Malformed(
                "bad_host_key", "Write the host key in ASCII, with no space at either end."
            )
        if key and self.anyone_may_start:
            raise Malformed(
                "bad_host_key", "Give either a host key or --anyone-may-start, and not both."
            )

    @property
    def own_address(self) -> str:
        """Where the host's own browser finds the server."""
        return LOOPBACK if self.host in EVERY_ADDRESS else self.host

    @property
    def own_url(self) -> str:
        return http_url(self.own_address, self.port)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def host_name(host_header: str) -> str:
    """`Example.org:8052` is `example.org`, and `[::1]:8052` is `::1`."""
    name, colon, port = host_header.lower().rpartition(":")
    return (name if colon and port.isdigit() else host_header.lower()).strip("[]")


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def origin_of(url: str) -> str:
    """A server's address, written as browsers write it in an Origin header."""
    try:
        parts = urlsplit(url.strip().lower())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        plain = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if plain and parts.hostname and parts.port != 0:
            host = parts.netloc.removesuffix(f":{usual_port}")
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    except (ValueError, KeyError):
        pass
    raise Malformed(
        "bad_public_url", "Give the public URL without a path, like https://cards.example.org."
    )
