"""What the X11 source and the adapter for a host's window ask of each other."""

from collections import deque
from typing import Protocol

from engine_plugin.sources.x11.decoder import Record


class Listener(Protocol):
    """What the X11 source does for the window. The host's loop calls these, so none of them raises."""

    def overhear(self, record: Record) -> None:
        """Take an event that only the host received."""

    def rebind(self) -> None:
        """Select on the new X windows."""

    def measure(self) -> None:
        """Take the window's new size."""

    def before_grab(self, exclusive: bool) -> None:
        """Let go of the pointer, so that the host can grab it."""

    def after_grab(self, exclusive: bool) -> None:
        """Go back to positions, unless the pointer is now exclusive."""

    def escape_is_claimed(self) -> bool:
        """Whether the game had a use for the latest press of Escape."""


class HostHandlers(Protocol):
    """What the game itself listens for. Escape is delivered in any case, as a host may act on it."""

    hears_keys: bool
    hears_motion: bool

    def look_for_handlers(self, pointer_at: tuple[float, float] | None) -> None:
        """Bring those up to date. It is told where the pointer is, since the host may have missed its motion."""


class HostWindow(Protocol):
    """A host's window on X11. The source takes its keys and pointer, and puts them in `undelivered` for the host."""

    undelivered: deque[Record]
    handlers: HostHandlers

    @property
    def display_name(self) -> str:
        """The X display that the window is on."""

    def ids(self) -> tuple[int, int]:
        """The top-level X window and its child, once the server knows of both."""

    def geometry(self) -> tuple[float, int, int]:
        """X's pixels for each of the host's, and the window's width and height."""

    def hook(self, listener: Listener, descriptor: int) -> None:
        """Start forwarding and overhearing. `descriptor` is that of the source's connection."""

    def unhook(self) -> None:
        """Leave the window as it was found."""

    def dispatch_events(self) -> None:
        """Have the host handle its events, unless the window has closed."""

    def own_clipboard(self) -> str:
        """The clipboard's text if the game has put it there, or else ""."""

    def lock(self, locked: bool) -> None:
        """Have the host hide and confine the pointer, or free it."""
