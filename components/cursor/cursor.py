"""The `Cursor` component."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.action_map.bindings.parsing import Specs, parse_bindings
from engine_plugin.components.action_map.layers import located
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.claimant import Claimant, Rank
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.devices.controls import DIRECTIONS, MOUSE_MOTION, MOUSE_POSITION, MOUSE_WHEEL, MouseButton

Targets = Callable[[], Iterable[Any]]

JUMPS = {f"jump_{way}": way for way in DIRECTIONS}


class Cursor(Claimant):
    """On an entity, it makes the pad a mouse, for the plugin and for the host's own events.

    `move`, `left`, `right` and `wheel` are each a binding, a list of them, or None, and the game's actions do not hear
    those controls. Alone it hears every pad; beside a `Seat`, only the seat's.
    """

    __slots__ = ("_speed", "_targets")

    _rank = Rank.CURSOR
    _stands_in_for = {  # noqa: RUF012
        MouseButton.LEFT: "left",
        MouseButton.RIGHT: "right",
        **dict.fromkeys((MOUSE_MOTION, MOUSE_POSITION), "move"),
        **dict.fromkeys((f"{MOUSE_WHEEL}_{way}" for way in DIRECTIONS), "wheel"),
    }

    def __init__(
        self,
        move: Specs | None = "pad.left_stick",
        left: Specs | None = "pad.south",
        right: Specs | None = "pad.west",
        wheel: Specs | None = "pad.right_stick",
        speed: float = 1,
        targets: Targets | None = None,
    ) -> None:
        given = {"move": move, "left": left, "right": right, "wheel": wheel}
        own: dict[str, Specs] = {action: () if specs is None else specs for action, specs in given.items()}
        used = {control for action, specs in own.items() for control in _controls_of(action, specs)}
        dpad = {jump: f"pad.dpad_{way}" for jump, way in JUMPS.items()}
        jumps = {jump: {"bind": [] if button in used else button, "repeat": True} for jump, button in dpad.items()}
        super().__init__(Actions(ActionMap({"cursor": own, "jumps": jumps})))
        self.speed, self.targets = speed, targets

    @property
    def speed(self) -> float:
        """Window heights a second, with the stick at its rim. It is slower near the centre. It can be set."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        if not (isinstance(speed, int | float) and 0 <= speed < inf):
            raise ValueError(f"a Cursor's speed is 0 or more window heights a second, not {quote(speed)}")
        self._speed = speed

    @property
    def targets(self) -> Targets | None:
        """A function that gives rectangles in the host's coordinates, or None. The d-pad jumps between their centres.

        It is called at each jump, and it can be set.
        """
        return self._targets

    @targets.setter
    def targets(self, targets: Targets | None) -> None:
        if not (targets is None or callable(targets)):
            raise TypeError(f"targets takes a function that gives rectangles, not {type(targets).__name__}")
        self._targets, actions = targets, self._state
        if (targets is not None) != (actions.layer == "jumps"):
            actions.pop() if targets is None else actions.push("jumps", overlay=True)


def _controls_of(action: str, specs: Specs) -> list[str]:
    with located(f"a Cursor's {action}"):
        parts = [part for binding in parse_bindings(specs) for leg in binding.legs for part in leg.chord]
        for part in parts:
            if part.device == "pointer" or part.character:
                raise ControlsError(f"it takes a key or a pad's control, not {quote(part.name)}")
    return [control for part in parts for control in part.controls]
