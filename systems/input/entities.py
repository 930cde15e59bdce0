"""Keeping one entity per device in a world, and announcing what happens to them."""

from collections.abc import Iterable
from math import inf
from typing import Any, cast

from engine_plugin.components.common.component import Component, connect, state_of
from engine_plugin.components.devices.controls import BATTERY, SENSORS, Fact
from engine_plugin.components.devices.device import WINDOW
from engine_plugin.components.devices.state import DeviceEdge, DeviceQueries, DeviceState, DeviceTrack
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.components.history.view import Views
from engine_plugin.components.pads.gamepad import Gamepad, GamepadState
from engine_plugin.components.pads.pad import Pad
from engine_plugin.systems.esper_world import EsperWorld, Found
from .devices import Devices

_EVENT_FACTS = (Fact.CONNECTED, Fact.OPEN, Fact.SIZE, Fact.SUSPENDED, *SENSORS)
_OF_PADS = (Fact.CONNECTED, *SENSORS)
Announced = dict[DeviceTrack | str, object]  # what the handlers have been told of each fact, and of the start
_STARTED = "app_started"


class Entities:
    """The components that the plugin shows in one world, and the esper events that the world has yet to hear."""

    def __init__(self, world: EsperWorld, devices: Devices, clock: FixedClock, announced: Announced) -> None:
        self.world, self.views = world, Views()
        self._devices, self._clock = devices, clock
        self._own: dict[Component[object], int] = {}
        self._announced = announced
        self._pads_announced: Announced = {}
        self.clears = 0  # how often the game has called `clear_database()`, as far as can be told
        self.shown: list[Component[object]] = [devices.keyboard, devices.pointer, devices.app, clock]
        self.leaving: dict[Pad, tuple[int, float]] = {}  # the tick and the position at which each was unplugged
        self.unsent: list[tuple[str, tuple[object, ...]]] = [] if _STARTED in announced else [(_STARTED, ())]
        announced[_STARTED] = True

    def restore(self) -> dict[object, int]:
        """Make the entities that are missing, as after `clear_database()`, and give each state's entity.

        Where a saved game has brought back its own copy of a component, that copy is made live instead.
        """
        world = self.world
        found = [(entity, one) for entity, _, one in world.find() if isinstance(one, DeviceQueries | FixedClock)]
        self._devices.adopt([component for _, component in found if isinstance(component, DeviceQueries)])
        for _, clock in found:
            if isinstance(clock, FixedClock) and not state_of(clock).views:
                connect(clock, state_of(self._clock))
        self.clears += self._clock in self._own and not world.has(self._own[self._clock], self._clock)
        self._own = {component: entity for component, entity in self._own.items() if world.has(entity, component)}
        entities = {state_of(component): entity for entity, component in found}
        for component in self.shown:
            if component not in self._own and state_of(component) not in entities:
                self._own[component] = world.api.create_entity(component)
        for component, entity in self._own.items():
            if isinstance(component, Gamepad):
                self._show_sensors(entity, component)
        world.watch([Found(entity, type(component), component) for component, entity in self._own.items()])
        return entities | {state_of(component): entity for component, entity in self._own.items()}

    def hear(self, edges: Iterable[DeviceEdge]) -> None:
        """Admit new pads, and queue an event for each edge that is news to this world."""
        for edge in edges:
            track, value = edge.track, edge.value
            announced = self._pads_announced if track.control in _OF_PADS else self._announced
            if track.control == BATTERY:
                self.unsent.append(("device_changed", (track.owner,)))
            elif track.control in _EVENT_FACTS and (value or None) != (before := announced.pop(track, None)):
                self._tell(track, before, value)
            if value and track.control in _EVENT_FACTS:
                announced[track] = value

    def catch_up(self, position: float) -> None:
        """Hear how things stood at a position, having missed how they got there."""
        known: list[DeviceState] = [state_of(component) for component in self.shown if isinstance(component, Pad)]
        known += (edge.track.owner for edge in self._devices.log.between(position, inf))  # some may have gone since
        states = dict.fromkeys((*known, *self._devices.states.values()))
        edges = (state.tracks[fact].at(position) for state in states for fact in _EVENT_FACTS)
        self.hear(edge for edge in edges if edge.value is not None)

    def announce(self) -> None:
        """Dispatch the queued events. If a handler raises or switches worlds, the rest wait for the next frame."""
        while self.unsent and self.world.is_current:
            name, arguments = self.unsent.pop(0)
            if name.startswith("device_"):
                arguments = (self.restore().get(arguments[0]),)
            if None not in arguments:
                self.world.dispatch_event(name, *arguments)

    def staying(self) -> list[Component[object]]:
        """Those of `shown` that the next frame will still show."""
        return [component for component in self.shown if component not in self._retiring()]

    def _retiring(self) -> list[Pad]:
        """The unplugged pads whose last edges both views have shown."""
        tick, end = self._clock.tick, self.views.step.end
        return [pad for pad, (then, position) in self.leaving.items() if tick > then and end >= position]

    def retire(self) -> bool:
        """Delete the entities of those pads, and say whether there were any."""
        done = self._retiring()
        if not self.unsent:
            for pad in done:
                del self.leaving[pad]
                self._delete(pad)
        return bool(done)

    def say_goodbye(self) -> None:
        """Queue the last events."""
        if self._announced.pop(self._devices.states[WINDOW].tracks[Fact.OPEN], None):
            self.unsent.append(("window_closed", ()))
        if self._announced.pop(_STARTED, None):
            self.unsent.append(("app_destroyed", ()))

    def delete_all(self) -> None:
        """Delete every entity that is still ours."""
        self.leaving.clear()
        for component in list(self.shown):
            self._delete(component)

    def _tell(self, track: DeviceTrack, before: Any, value: Any) -> None:
        if track.control == Fact.CONNECTED:
            pad = cast(Pad, track.owner.component)
            if value:
                self.leaving.pop(pad, None)
                self.shown += [] if pad in self.shown else [pad]
            else:
                self.leaving[pad] = (self._clock.tick, self.views.frame.end)
            self.unsent.append(("device_added" if value else "device_removed", (track.owner,)))
        elif track.control in SENSORS:
            if not any(arguments == (track.owner,) for _, arguments in self.unsent):
                self.unsent.append(("device_changed", (track.owner,)))
        elif track.control == Fact.SUSPENDED:
            self.unsent.append(("app_paused" if value else "app_resumed", ()))
        elif track.control == Fact.OPEN:
            self.unsent.append(("window_opened" if value else "window_closed", ()))
        elif before:
            self.unsent.append(("window_resized", tuple(value)))

    def _show_sensors(self, entity: int, pad: Gamepad) -> None:
        for sensor in cast(GamepadState, state_of(pad)).sensors:
            is_shown = self.world.has(entity, sensor)
            if sensor in (pad.motion, pad.touchpad) and not is_shown:
                self.world.api.add_component(entity, sensor)
            elif sensor not in (pad.motion, pad.touchpad) and is_shown:
                self.world.api.remove_component(entity, type(sensor))

    def _delete(self, component: Component[object]) -> None:
        self.shown.remove(component)
        entity = self._own.pop(component, None)
        if entity is not None and self.world.has(entity, component) and self.world.api.entity_exists(entity):
            self.world.api.delete_entity(entity, immediate=True)
