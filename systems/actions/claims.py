"""The one way to keep input from the actions.

A capture, a text field, a menu or a cursor makes a `Claim`, which stands until it ends. A game's UI is asked about each
press as that arrives, and keeps it until its release. Either way the device still shows it, and no source knows of it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine_plugin.components.action_map.bindings.parsing import Binding
from engine_plugin.components.actions.claimant import Rank
from engine_plugin.components.common.component import Subscribers
from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.device import KEYBOARD, POINTER
from engine_plugin.components.devices.observation import FOUND_DOWN, MOTION, PRESS, SCROLL, TEXT, Observation
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.systems.worlds import Presence

Listener = Callable[[DeviceEdge], None]


class Claim(NamedTuple):
    """Some devices, or only some `controls` of theirs and the presses that a menu `wants`.

    A cursor's has its bindings for the controls that it `works`.
    """

    rank: Rank
    devices: tuple[DeviceState, ...]
    controls: frozenset[str] | None = None
    works: Mapping[str, Sequence[Binding]] = {}
    wants: Callable[[DeviceEdge], bool] | None = None

    def covers(self, track: DeviceTrack) -> bool:
        """Whether it has a control."""
        return track.owner in self.devices and (self.controls is None or track.control in self.controls)

    def takes(self, press: DeviceEdge) -> bool:
        """Whether it has a press."""
        return self.covers(press.track) or bool(self.wants and press.track.owner in self.devices and self.wants(press))


class Claims(NamedTuple):
    """The claims that come before one player's actions, in order, and the devices that are that player's `own`."""

    before: tuple[Claim, ...] = ()
    own: tuple[DeviceState, ...] = ()
    is_after_a_ui: bool = True

    def on(self, track: DeviceTrack) -> Claim | None:
        """The first that has a control, if any."""
        return next((claim for claim in self.before if claim.covers(track)), None)

    def takes(self, press: DeviceEdge) -> bool:
        """Whether a press is kept from the actions. One pointer serves the mouse and everyone's cursors."""
        if press.taken_by_ui and self.is_after_a_ui:
            return True
        is_anothers = bool(self.before) and (press.maker or press.track.owner) not in self.own
        return is_anothers or any(claim.takes(press) for claim in self.before)


class ClaimsByWorld:
    """The claims of each running world's captures, menus and cursors. `subscribers` hear when those change."""

    def __init__(self) -> None:
        self.subscribers = Subscribers()
        self._claims: dict[Presence, list[Claim]] = {}

    def put(self, world: Presence, claims: Sequence[Claim] = ()) -> None:
        """Replace a world's."""
        if self._claims.pop(world, []) != list(claims):
            self.subscribers.notify()
        self._claims |= {world: list(claims)} if claims else {}

    def of_others(self, world: Presence) -> list[tuple[bool, Claim]]:
        """Those of the worlds that take turns with this one, and not of a scene that the game has just left.

        Each comes with whether its world was attached later than this one.
        """
        others = (one for one in self._claims if one is not world and max(one.shared_gaps, world.shared_gaps) > 1)
        return [(other.order > world.order, claim) for other in others for claim in self._claims[other]]


class Ui:
    """A game's UIs. They are asked at once, since by the frame one may have closed because of that very press."""

    def __init__(self, position: Pair) -> None:
        self.took_the_last_key = False
        self._want_pointer: dict[object, Callable[[float, float], object]] = {}
        self._want_keys: dict[object, Callable[[], object]] = {}
        self._position = position

    def add(
        self, wants_pointer: Callable[[float, float], object] | None, wants_keys: Callable[[], object] | None
    ) -> Callable[[], None]:
        """Ask these too, and give the function that stops that."""
        for name, question in (("wants_pointer", wants_pointer), ("wants_keys", wants_keys)):
            if not (question is None or callable(question)):
                raise TypeError(f"{name} takes a function, not {type(question).__name__}")

        def remove() -> None:
            self._want_pointer.pop(remove, None)
            self._want_keys.pop(remove, None)

        self._want_pointer |= {remove: wants_pointer} if wants_pointer else {}
        self._want_keys |= {remove: wants_keys} if wants_keys else {}
        return remove

    def wants(self, observation: Observation) -> bool:
        """Whether any wants this. It is shown every observation, so that it knows where the pointer is."""
        _, device, kind, control, value = observation
        if kind is MOTION:
            self._position = value[:2]
        elif device is POINTER and kind in (PRESS, FOUND_DOWN, SCROLL):
            return any(wants(*self._position) for wants in list(self._want_pointer.values()))
        elif device is KEYBOARD and (kind in (PRESS, FOUND_DOWN) or (kind is TEXT and control is None)):
            self.took_the_last_key = any(wants() for wants in list(self._want_keys.values()))
            return self.took_the_last_key
        return False
