"""This machine's addresses."""

import socket
from ipaddress import ip_address

ALL_INTERFACES = ("0.0.0.0", "::")
_RESERVED_FOR_EXAMPLES = ("192.0.2.1", 9)


def is_this_computer(host: str) -> bool:
    """Whether a link to this host would lead each reader to their own machine."""
    try:
        return ip_address(host).is_loopback or host in ALL_INTERFACES
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def network_address() -> str | None:
    """The address that others on the network can open, if there is a network."""
    for find in (_address_on_default_route, _address_by_name):
        try:
            if not is_this_computer(address := find()):
                return address
        except OSError:
            continue
    return None


def _address_on_default_route() -> str:
    # Connecting a UDP socket sends nothing. It only makes the system choose an interface.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_RESERVED_FOR_EXAMPLES)
        return str(probe.getsockname()[0])


def _address_by_name() -> str:
    return socket.gethostbyname(socket.gethostname())
