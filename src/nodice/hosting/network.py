"""This computer's address on its network."""

from ipaddress import IPv4Address

import ifaddr

# Adapters of containers, virtual machines and VPNs, which no phone on the Wi-Fi can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vmware", "tailscale", "vpn")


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
