"""The addresses at which phones may reach this computer, likeliest first."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from urllib.parse import quote

import ifaddr

from stillroom.settings import Settings

_EVERYWHERE = ("0.0.0.0", "::", "")
_NOT_THE_WIFI = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|cni|podman|lx[cd]|u?tun|tap|wg|zt|ppp|ipsec|[cg]scotun|gpd)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|mullvad|anyconnect|fortinet"
    r"|pangp|juniper|zscaler|cloudflare|hamachi",
    re.IGNORECASE,
)
_WIFI = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# An iPhone's hotspot, and Windows's own hotspot, whose adapter is named as a virtual one.
_HOTSPOTS = ("172.20.10.", "192.168.137.")


def join_addresses(settings: Settings) -> list[str]:
    if settings.public_url:
        return [settings.public_url]
    hosts = ranked(_interfaces()) if settings.host in _EVERYWHERE else [settings.host]
    return [_url(host, settings.port) for host in hosts or ["localhost"]]


def own_address(settings: Settings) -> str:
    """Return the address for the teacher. It is localhost if it can be, since that may keep the screen awake."""
    return settings.public_url or _url("localhost" if settings.host in _EVERYWHERE else settings.host, settings.port)


def sign_in_link(settings: Settings, key: str) -> str:
    return f"{own_address(settings)}/sign-in?key={quote(key)}"


def is_this_computer_only(url: str) -> bool:
    return bool(re.match(r"https?://(localhost|127(\.\d+){3}|\[::1\])(:|$)", url))


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Return the addresses of (name, IPv4 address) pairs, likeliest first.

    The order is a hotspot, then Wi-Fi, then other real adapters, with home ranges first.
    """
    usable = [(name, ip) for name, ip in interfaces if not IPv4Address(ip).is_loopback]

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = interface
        return (
            IPv4Address(ip).is_link_local,
            not ip.startswith(_HOTSPOTS),
            bool(_NOT_THE_WIFI.search(name)),
            not _WIFI.search(name),
            not ip.startswith("192.168."),
            not ip.startswith("10."),
        )

    return [ip for _, ip in sorted(usable, key=unlikeliness)]


def _interfaces() -> list[tuple[str, str]]:
    return [
        (adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
