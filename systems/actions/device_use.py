"""Following which device a player is using."""

from collections.abc import Callable, Collection, Sequence

from engine_plugin.components.action_map.layers import Layers
from engine_plugin.components.actions.state import LiveState
from engine_plugin.components.devices.controls import MOUSE_MOTION, MOUSE_WHEEL, Fact
from engine_plugin.components.devices.device import KEYBOARD, SHARED_DEVICES
from engine_plugin.components.devices.state import DeviceEdge, DeviceState
from engine_plugin.components.history.edges import PRESSED
from engine_plugin.components.prompts.last_used import counts_as_use, is_a_push, last_used
from .mouse import Travel

WORDING_FACTS = (Fact.LAYOUT, Fact.HAS_MOTION)


class DeviceUse:
    """What keeps one player's `last_device`, and calls `reword` when their prompts may have changed.

    It `is_behind` while it is new, and after its world has been away. With no seat, it counts the keys that any of its
    world's players binds, which `bound_by_anyone` gives.
    """

    def __init__(self, state: LiveState, controls: Layers, reword: Callable[[], None]) -> None:
        self.travel, self.reword, self.is_behind = Travel(), reword, True
        self.bound_by_anyone: Callable[[], Collection[str]] = tuple
        self._state, self._controls = state, controls

    def take_devices(self, devices: Sequence[DeviceState]) -> None:
        """Take those that the player now hears, after any change."""
        if self.is_behind:
            self._state.last_device, self.is_behind = last_used(devices, self._controls), False
        elif self._state.last_device not in devices:
            self._state.last_device = None
        self.reword()

    def note(self, edge: DeviceEdge, is_wanted: bool = False) -> None:
        """Take a press or a push. One that `is_wanted` by something else counts even if the map does not bind it."""
        device, before = edge.maker or edge.track.owner, self._state.last_device
        if device is before:
            return
        is_wanted = is_wanted or counts_as_use(edge, self._controls)
        if is_wanted or (device.device is KEYBOARD and edge.track.control in self.bound_by_anyone()):
            self._state.last_device, device.followed_at = device, edge.position
            if not (before and before.device in SHARED_DEVICES and device.device in SHARED_DEVICES):
                self.reword()

    def hear_motion(self, edge: DeviceEdge) -> None:
        """Take a motion of the pointer's."""
        if self._state.last_device is not edge.track.owner and not edge.maker and self.travel.is_deliberate(edge):
            self.note(edge)

    def hear_claimed(self, edge: DeviceEdge, is_wanted: bool = False) -> None:
        """Take any edge that is kept from the actions."""
        if edge.track.control == MOUSE_MOTION:
            self.hear_motion(edge)
        elif edge.kind is PRESSED or is_a_push(edge) or edge.track.control == MOUSE_WHEEL:
            self.note(edge, is_wanted)

    def hear_typing(self, edge: DeviceEdge) -> None:
        """Take an edge of the keyboard's while a text field has that. A key that types something counts."""
        self.hear_claimed(edge, is_wanted=bool(edge.value))
