"""A connection to the X server. python-xlib opens it and encodes the requests; replies come back in the stream.

Reading replies in order with the events lets nothing slip between asking for a state and hearing of its changes.
"""

import contextlib
import io
import os
import select
from collections.abc import Callable
from time import monotonic
from typing import Any, ClassVar

from Xlib import error, xauth
from Xlib.protocol import display, request
from Xlib.support import connect

from .decoder import REPLY, Decoder, Record

_FAMILY_WILD = 0xFFFF
_READ_BYTES = 1 << 16  # a larger buffer would be mapped and unmapped for every read
_FLOOD_BYTES = 3 << 16
_TIMEOUT = 2.0
_MERGE_SECONDS = 0.008  # after a hitch, motion is merged in pieces about this long, so each step gets its own
_HITCH = 0.03


class _Display(display.Display):  # type: ignore[misc]
    """The protocol layer alone, which imports in half the time. Windows are plain numbers."""

    resource_classes: ClassVar[dict[str, Any]] = {}


class Connection:
    """A connection to the X server. `handlers[record[0]]` is called with each record that is read."""

    def __init__(self, name: str | None) -> None:
        self._display = _open(name)
        self.screen = self._display.info.roots[self._display.default_screen]
        self.decoder = Decoder()
        self.handlers: dict[int, Callable[[Record], None]] = dict.fromkeys(range(REPLY), lambda record: None)
        self.handlers[REPLY] = self._reply
        self._socket = self._display.socket
        self._socket.settimeout(_TIMEOUT)
        self.descriptor = self._socket.fileno()
        self._poll = select.poll()
        self._poll.register(self.descriptor, select.POLLIN)
        self._sequence = 0
        self._waiting: dict[int, tuple[Any, Callable[[Any], None] | None]] = {}

    def send(self, kind: Any, then: Callable[[Any], None] | None = None, **fields: Any) -> None:
        """Send a request. `then` gets its reply, when that is read, unless the request fails."""
        self._sequence = (self._sequence + 1) & 0xFFFF
        if hasattr(kind, "_reply"):
            self._waiting[self._sequence] = (kind, then)
        self._socket.sendall(kind._request.to_binary(**fields))

    def ask(self, kind: Any, **fields: Any) -> Any:
        """Send a request and wait for its reply. None if it fails."""
        replies: list[Any] = []
        self.send(kind, replies.append, **fields)
        deadline = monotonic() + _TIMEOUT
        while self._waiting:
            if not self._poll.poll(max(0.0, deadline - monotonic()) * 1000) or monotonic() > deadline:
                raise TimeoutError("the X server does not answer")
            self.read()
        return replies[0] if replies else None

    def sync(self) -> None:
        """Wait until the server has carried out all that was sent."""
        self.ask(request.GetInputFocus)

    def read(self, waited: float = 0.0) -> None:
        """Read and handle a bounded amount, which has built up over `waited` seconds. Some must be waiting."""
        data = os.read(self.descriptor, _READ_BYTES)
        size = len(data)
        if size == _READ_BYTES and self._poll.poll(0):
            data += os.read(self.descriptor, _FLOOD_BYTES)
        elif not size:
            raise ConnectionError("the X server closed the connection")
        merge_bytes = _FLOOD_BYTES if waited < _HITCH else int(len(data) * _MERGE_SECONDS / min(waited, 1.0))
        for record in self.decoder.decode(data, merge_bytes):
            self.handlers[record[0]](record)

    def close(self) -> None:
        """Close the socket, which ends all of our selections."""
        self._socket.close()

    def _reply(self, record: Record) -> None:
        _, sequence, packet = record
        kind, then = self._waiting.pop(sequence, (None, None))
        if then and packet:
            then(kind._reply.parse_binary(packet, self._display)[0])


def _open(name: str | None) -> Any:
    usual = connect.get_auth

    def get_auth(*arguments: Any) -> Any:
        # Wayland desktops give XWayland a wildcard entry, which python-xlib does not match.
        found = usual(*arguments)
        with contextlib.suppress(error.XauthError):
            for family, _, number, method, cookie in xauth.Xauthority().entries:
                if not found[0] and family == _FAMILY_WILD and number in (b"", str(arguments[-1]).encode()):
                    return method, cookie
        return found

    connect.get_auth = get_auth
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # it prints a warning about an empty authority file
            return _Display(name)
    finally:
        connect.get_auth = usual
