"""Matching the device components of a saved game with the devices that there now are."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from engine_plugin.components.base.component import Component, connect, state_of
from engine_plugin.components.base.pad import PadState
from engine_plugin.components.history.state import DeviceState
from engine_plugin.systems.input.pads import is_same_unit, likeness, most_like


def adopt(
    components: Collection[Component[Any]],
    known: Sequence[DeviceState],
    wait_for: Callable[[Component[Any]], DeviceState],
) -> None:
    """Connect each restored one of these to a known state, or else to the one that `wait_for` gives.

    A pad that one of the others already has goes to a restored one only if its serial or port says so.
    """
    taken = {state_of(each) for each in components}
    strays = [each for each in dict.fromkeys(components) if state_of(each).component is None]
    pads = [state for state in known if isinstance(state, PadState)]
    strays.sort(key=lambda each: max((likeness(pad.device, state_of(each).device) for pad in pads), default=()))
    matches: dict[tuple[object, ...], DeviceState] = {}  # copies of one pad agree, and no two pads share a device
    for component in reversed(strays):
        stray = state_of(component)
        if not isinstance(stray, PadState):
            connect(component, next(each for each in known if type(each) is type(stray)))
            continue
        device = stray.device
        identity = (device.kind, device.name, device.guid, device.serial, device.port)
        free = (pad for pad in pads if pad not in taken or is_same_unit(pad.device, device))
        match = matches.get(identity) or most_like(device, (pad for pad in free if pad not in matches.values()))
        connect(component, matches.setdefault(identity, match or wait_for(component)))
