"""The addresses by which other machines can reach this server. No packet is sent to find them."""

import fcntl
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

_GET_ADDRESS = 0x8915  # Linux's SIOCGIFADDR
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "tap", "wg")
_EVERY_INTERFACE = ("", "0.0.0.0", "::")


def is_local(host: str) -> bool:
    """Whether it means, on any machine, that machine itself."""
    try:
        address = ip_address(host)
    except ValueError:
        return not host or host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def is_closed_to_others(listening_on: str) -> bool:
    return listening_on not in _EVERY_INTERFACE and is_local(listening_on)


def is_for_others(url: str) -> bool:
    """With or without its scheme."""
    try:
        return not is_local(urlsplit(url if "//" in url else f"//{url}").hostname or "")
    except ValueError:
        return False


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def urls_for_others(listening_on: str, port: int, interfaces: Sequence[str]) -> list[str]:
    hosts = interfaces if is_local(listening_on) else [listening_on]
    return [url_of(each, port) for each in hosts if not is_local(each)]


def interface_addresses() -> list[str]:
    """Those of containers and tunnels come last."""
    found = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in sorted(socket.if_nameindex(), key=lambda e: e[1].startswith(_VIRTUAL)):
            with suppress(OSError):  # it has no address
                answer = fcntl.ioctl(handle, _GET_ADDRESS, struct.pack("256s", name.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return found
