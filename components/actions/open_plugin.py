"""What a component that is on no entity yet may ask of the plugin."""

from collections.abc import Sequence
from typing import Protocol
from weakref import WeakKeyDictionary

from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import Moment


class OpenPlugin(Protocol):
    """A plugin that has not closed. It `expects_a_pad` on a machine that is mostly played with one."""

    expects_a_pad: bool

    def devices(self) -> Sequence[DeviceState]:
        """All that an `Actions` with no seat would hear."""

    def end_of_pump(self) -> Moment | None:
        """The end of any input that is on its way to a frame."""


OPEN_PLUGINS: WeakKeyDictionary[OpenPlugin, None] = WeakKeyDictionary()  # the oldest first


def open_plugin() -> OpenPlugin | None:
    """The one that was installed last, if there is any."""
    return [*OPEN_PLUGINS][-1] if OPEN_PLUGINS else None
