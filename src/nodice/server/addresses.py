"""The address at which other devices find this server."""

from ipaddress import IPv4Address

import ifaddr
from starlette.requests import HTTPConnection

from nodice.server.context import context
from nodice.server.settings import Settings, host_name, http_url, is_loopback

EVERY_ADDRESS = ("0.0.0.0", "::")

# Adapters of containers, virtual machines and VPNs, which no phone on the Wi-Fi can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vmware", "tailscale", "vpn")


def shared_url(connection: HTTPConnection) -> str | None:
    """The start of a link for a phone, without a final slash. None if no phone can get here."""
    settings = context(connection).settings
    host = connection.headers.get("host", "")
    if settings.public_url or is_loopback(host_name(host)) or host_name(host) in EVERY_ADDRESS:
        return announced_url(settings)
    return f"{'https' if connection.url.is_secure else 'http'}://{host}"


def announced_url(settings: Settings) -> str | None:
    """Where other devices find the server, as far as it can tell by itself."""
    if settings.public_url or settings.loopback_only:
        return settings.public_url
    host = lan_address() if settings.host in EVERY_ADDRESS else settings.host
    return http_url(host, settings.port) if host else None


def lan_address() -> str | None:
    """This machine's likeliest address on the local network. Nothing is sent to find it."""
    found = [
        (_is_virtual(adapter.nice_name), _rank(address), str(address))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not (address := IPv4Address(ip.ip)).is_loopback
    ]
    return min(found)[-1] if found else None


def _is_virtual(adapter_name: str) -> bool:
    name = adapter_name.lower()
    return name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)


def _rank(address: IPv4Address) -> tuple[bool, ...]:
    """Home routers hand out 192.168.x.x; a link-local address means that none answered."""
    return address.is_link_local, not address.is_private, not str(address).startswith("192.168.")
