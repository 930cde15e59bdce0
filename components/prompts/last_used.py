"""Which device a player's prompts follow, where their own `Actions` has not seen one being used."""

from collections.abc import Iterator, Sequence
from math import hypot

from engine_plugin.components.action_map.bindings.vocabulary import DESK
from engine_plugin.components.action_map.layers import Layers
from engine_plugin.components.common.vectors import PRESS_AT
from engine_plugin.components.devices.controls import STICKS
from engine_plugin.components.devices.device import KEYBOARD, POINTER
from engine_plugin.components.devices.state import DeviceEdge, DeviceState
from engine_plugin.components.history.edges import CHANGED, NOTHING, PRESSED


def counts_as_use(edge: DeviceEdge, controls: Layers) -> bool:
    """Whether a press or a deliberate move makes its device the one in use. A screenshot key, say, does not."""
    device, bound = (edge.maker or edge.track.owner).device, controls._bound()
    if device is KEYBOARD:
        return edge.track.control in bound.controls or f"char.{edge.value}" in bound.controls
    return device is not POINTER or not bound.kinds.isdisjoint(DESK)


def is_a_push(edge: DeviceEdge) -> bool:
    """Whether the player has a stick far enough out to press."""
    return edge.kind is CHANGED and edge.track.control in STICKS and hypot(*edge.value or ()) >= PRESS_AT


def last_used(devices: Sequence[DeviceState], controls: Layers) -> DeviceState | None:
    """The latest of these that any `Actions` has followed, or whose own edges show a use."""
    has_keys = not controls._bound().kinds.isdisjoint(DESK)
    uses = [(state.followed_at, state) for state in devices if has_keys or state.device.kind not in DESK]
    edges = (edge for state in devices for edge in _latest_uses(state) if counts_as_use(edge, controls))
    uses += ((edge.position, edge.maker or edge.track.owner) for edge in edges)
    position, state = max((use for use in uses if use[1] in devices), key=lambda use: use[0], default=(0.0, None))
    return state if position > NOTHING.position else None


def presumed(devices: Sequence[DeviceState], controls: Layers, expects_a_pad: bool) -> DeviceState | None:
    """The pad that the prompts show before any input, if the machine is played with one and the game can be."""
    pads = (state for state in devices if state.device.kind == "gamepad" and (expects_a_pad or state.device.built_in))
    return next(pads, None) if "gamepad" in controls._bound().kinds else None


def _latest_uses(state: DeviceState) -> Iterator[DeviceEdge]:
    for track in state.tracks.values():
        if track.control in STICKS:
            yield from filter(is_a_push, track.history())
        elif (press := track.last.began or track.last).kind is PRESSED:
            yield press
