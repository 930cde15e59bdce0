"""A menu's own bindings."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.action_map.bindings.parsing import Specs
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.common.names import quote, unknown
from engine_plugin.components.devices.controls import PadButton
from engine_plugin.components.devices.state import DeviceState

DEFAULTS: dict[str, Specs] = {
    "move": ["arrows", "wasd", "pad.dpad", "pad.left_stick"],
    "choose": ["key.enter", "key.space", "key.numpad_enter", "pad.south"],
    "cancel": ["key.escape", "pad.east"],
}
POINTING = {"point": "mouse.left", "hover": "mouse.motion"}
_ON_NINTENDO: dict[str, str] = {PadButton.SOUTH: PadButton.EAST, PadButton.EAST: PadButton.SOUTH}


class MenuActions(Actions):
    """The actions of a menu. South and east trade places on Nintendo's pads, unless the game has named either."""

    __slots__ = ("_trades",)

    def __init__(self, defaults: Mapping[str, Specs], controls: Mapping[str, Specs] | None) -> None:
        if not (controls is None or isinstance(controls, Mapping)):
            raise TypeError(f'controls takes a dict such as {{"cancel": "key.x"}}, not {quote(controls)}')
        for action in (controls or {}).keys() - defaults.keys():
            raise unknown("menu action", action, defaults)
        table: dict[str, Any] = {**defaults, **(controls or {}), **POINTING}
        move = table["move"] if isinstance(table["move"], Mapping) and "bind" in table["move"] else None
        table["move"] = {"grid": 4, "repeat": True, **(move or {"bind": table["move"]})}
        super().__init__(ActionMap({"menu": table}))
        self._trades = not any(slot.control in _ON_NINTENDO for name in controls or () for slot in self.map.slots(name))

    def _renamed_on(self, devices: Sequence[DeviceState]) -> Mapping[str, str]:
        family = next((state.device.family for state in devices if state.device.kind == "gamepad"), "")
        return _ON_NINTENDO if self._trades and family == "nintendo" else {}
