"""This machine's addresses, and a socket that listens on one. Nothing here sends a packet."""

import errno
import socket
from ipaddress import IPv4Address

from cardgolf.engine import Refusal

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "bridge")


def lan_addresses() -> list[str]:
    """Where a phone on the same network may reach this machine, the likeliest first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not ip.is_private, ip.packed[0] != 192, str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (IPv4Address(a.address) for a in addresses if a.family == socket.AF_INET)
        if name in up and not (ip.is_loopback or ip.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            cause = "the port is in use. Stop what holds it, or choose another with --port"
        else:
            reason = str(error.args[-1]).partition(" (")[0].lower().rstrip(".")
            cause = (
                reason
                if number > 0 and not isinstance(error, socket.gaierror)
                else "there is no such host"
            )
        raise Refusal("bad_request", f"Cannot listen at {url(host, port)}: {cause}.") from error
    # asyncio does this only for sockets of its own making; without it a reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
