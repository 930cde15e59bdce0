"""The devices that all worlds share, and the rules about focus, suspension and replugging."""

from collections import deque
from collections.abc import Collection, Iterable
from math import inf
from typing import Any, TypeVar
from weakref import ref

from engine_plugin.components.app_state import AppState
from engine_plugin.components.common.component import state_of
from engine_plugin.components.devices.controls import (
    BATTERY,
    MESSAGES,
    MOUSE_MOTION,
    SENSORS,
    TRIGGER_AXES,
    TRIGGER_BUTTONS,
    TYPED,
    Fact,
)
from engine_plugin.components.devices.device import KEYBOARD, LID, POINTER, SHARED_DEVICES, WINDOW, Device, DeviceKind
from engine_plugin.components.devices.observation import (
    AXIS,
    CANCEL,
    FOUND_DOWN,
    LEVEL,
    MOTION,
    PRESS,
    RELEASE,
    TEXT,
    TRACKS,
    Kind,
    Observation,
    UiObservation,
)
from engine_plugin.components.devices.state import AnyDevice, DeviceEdge, DeviceQueries, DeviceState
from engine_plugin.components.history.edges import CHANGED, FOUND
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import HasViews, Views
from engine_plugin.components.keyboard.keyboard import Keyboard
from engine_plugin.components.pads.gamepad import Gamepad
from engine_plugin.components.pads.joystick import Joystick
from engine_plugin.components.pads.pad import Pad, PadState
from engine_plugin.components.pointer.pointer import Pointer
from engine_plugin.systems.platform.latest import LatestState, as_pull
from engine_plugin.systems.platform.system import PlatformSystem
from .controls import as_found, come_to_rest, is_play, pull_trigger, switch
from .pads import PadHandle, Triggers, adopt, most_like
from .text_fields import TextFields

S = TypeVar("S", bound=DeviceState)
_REMEMBERED_PADS = 64
_AWAKE_SECONDS = 0.5
_DEVICE_FACTS = (Fact.LAYOUT, Fact.ALT_GR, Fact.COMPOSING, Fact.INSIDE, Fact.Y_DOWN, Fact.SCALE)
_CONTROL_KINDS = frozenset((PRESS, RELEASE, FOUND_DOWN, CANCEL, AXIS, LEVEL, *TRACKS))


class Devices:
    """The devices' states, and their `log`. `last_event` is the position of the last edge that is worth an event."""

    def __init__(self, platform: PlatformSystem, background: bool) -> None:
        self.log: Log[DeviceState] = Log()
        self.background = background
        self.lid_shut = False
        self.triggers: Triggers = {}
        self.last_event = self.log.mark(platform.now)
        self.keyboard, self.pointer, self.app = Keyboard(), Pointer(), AppState()
        self.views: HasViews = Views()
        self.sample_readers: set[ref[object]] = set()  # those for whom a stick's last report of a frame will not do
        shared: list[AnyDevice] = [self.keyboard, self.pointer, self.app]
        self.states = {state_of(component).device: self._make_live(component) for component in shared}
        pointer = state_of(self.pointer)
        pointer.handle, pointer.window_size = self, self.states[WINDOW].tracks[Fact.SIZE]
        self.text_fields = TextFields(platform, self.keyboard)
        self._platform = platform
        self._live = {device: self.states[device] for device in (KEYBOARD, POINTER)}
        self._handles: dict[Device, PadHandle] = {}
        self._unplugged: deque[PadState] = deque(maxlen=_REMEMBERED_PADS)
        self._unfocused_pads = LatestState()  # what the pads do while the window is unfocused
        self._focused = True
        self._locked = False
        self._awake_until = -inf

    def apply(self, observations: Iterable[Observation]) -> list[DeviceEdge]:
        """Apply the rules to observations, in order, and give the edges that they make."""
        log = self.log
        if len(log.edges) > log.trim_at:
            log.trim(state_of(self.pointer).needed_motions(self.states.values()))
        known = len(log.edges)
        self._apply(observations)
        edges = log.edges[known:]
        if self._handles and edges and edges[-1].time > self._awake_until:
            self._keep_awake(edges)
        return edges

    def show_to(self, views: HasViews) -> None:
        """Have every device's queries answer for these views."""
        self.views = views
        for state in (*self.states.values(), *self._unplugged):
            state.views = views

    def adopt(self, components: Collection[AnyDevice]) -> None:
        """Give each restored one of these its device. A pad that is not here waits for it, as an unplugged one does."""
        known = [*self.states.values(), *reversed(self._unplugged)]
        adopt(components, known, self._wait_for)

    def hidden_controls(self) -> list[Observation]:
        """What is down or pushed on the pads that are neutral, buttons before axes."""
        return self._unfocused_pads.observations(0.0)

    def update_lock(self, again: bool = False) -> None:
        """Tell the sources whether the pointer is to be locked, if that has changed or `again` is set."""
        locked = self.pointer.locked and self._focused
        if locked != self._locked or (again and locked):
            self._locked = locked
            for source in self._platform.sources:
                self._platform.guard(source, source.lock_pointer, locked)

    def rumbling(self) -> list[PadHandle]:
        """The handles of the pads that are."""
        return [handle for handle in self.triggers if isinstance(handle, PadHandle)]

    def want_every_sample(self, asker: object, wanted: bool) -> None:
        """Say whether a stick's every report matters, or only its last of each frame."""
        readers = self.sample_readers
        readers.add(ref(asker, readers.discard)) if wanted else readers.discard(ref(asker))

    def close(self) -> None:
        """Cancel every button, stop the motors, free the pointer and let go of every pad."""
        self.pointer.locked = False
        for handle in self._handles.values():
            handle.stop()
        for state in self.states.values():
            come_to_rest(state, self._platform.now)
            if isinstance(state, PadState):
                state.handle = None

    def _apply(self, observations: Iterable[Observation]) -> None:
        log = self.log
        for observation in observations:
            time, device, kind, control, value = observation
            state = self._live.get(device)
            if state is None or kind not in _CONTROL_KINDS:
                self._apply_other(observation)
            elif type(observation) is UiObservation:
                known = len(log.edges)
                self._apply([Observation(*observation)])
                for edge in log.edges[known:]:
                    edge.taken_by_ui = True
            elif kind is MOTION:
                log.add(state.tracks[MOUSE_MOTION], time, CHANGED, value)
            elif kind is AXIS or kind is LEVEL:
                if control in TRIGGER_BUTTONS:
                    pull_trigger(state, time, kind, control, value)
                else:
                    log.add(state.tracks[control], time, CHANGED if kind is AXIS else FOUND, value)
            elif kind is TEXT:
                log.add(state.tracks[TYPED], time, CHANGED, observation)
            elif kind in TRACKS:
                log.add(state.tracks[TRACKS[kind]], time, CHANGED, value)
            elif control in TRIGGER_AXES:
                self._apply([as_pull(observation)])
            else:
                switch(state, time, kind, control, value)
            if self.lid_shut and kind is PRESS and device in self.states and not device.built_in:
                self._set_window_fact(time, Fact.SHUT, False)  # someone is playing, so there is a screen

    def _keep_awake(self, edges: list[DeviceEdge]) -> None:
        """The desktop sees keys and the pointer, and takes a player with a pad for absent."""
        if any(is_play(edge) for edge in edges if edge.track.owner.device in self._handles):
            self._awake_until = edges[-1].time + _AWAKE_SECONDS
            for source in self._platform.sources:
                self._platform.guard(source, source.keep_awake)

    def _make_live(self, component: DeviceQueries[S]) -> S:
        state = state_of(component)
        state.component, state.log, state.views, state.is_live = component, self.log, self.views, True
        return state

    def _wait_for(self, pad: Pad) -> DeviceState:
        self._unplugged.append(self._make_live(pad))
        return self._unplugged[-1]

    def _apply_other(self, observation: Observation) -> None:
        time, device, kind, control, value = observation
        state = self.states.get(device)
        if kind is Kind.MESSAGE:
            self.log.add(self.states[WINDOW].tracks[MESSAGES], time, CHANGED, value)
        elif kind is Kind.CLOSE:
            self.app.close_requested = True
        elif kind is Kind.ATTACH:
            if state is None and device not in SHARED_DEVICES:
                self._plug(time, device)
        elif device is WINDOW or device is LID:
            forgotten = {Fact.SHUT: False} if device is LID else {Fact.FOCUSED: True, Fact.MINIMISED: False}
            facts = {control: value} if kind is Kind.STATE else forgotten if kind is Kind.DETACH else {}
            for fact, news in facts.items():
                self._set_window_fact(time, fact, news)
        elif state is None:
            return
        elif kind is Kind.DETACH:
            self._unplug(time, state)
        elif kind is Kind.STATE and control in _DEVICE_FACTS and state.tracks[control].last.value != value:
            self.log.add(state.tracks[control], time, CHANGED, value)
        elif kind is Kind.STATE and control in SENSORS and device.kind is DeviceKind.GAMEPAD:
            self._log_if_changed(state, time, control, value or None)
        elif kind is Kind.POWER and device in self._handles:
            self.last_event = self.log.add(state.tracks[BATTERY], time, CHANGED, value).position
        elif kind in _CONTROL_KINDS and device in self._handles:
            self._unfocused_pads.note([observation])

    def _plug(self, time: float, device: Device) -> None:
        state = most_like(device, reversed(self._unplugged))
        if state:
            self._unplugged.remove(state)
        else:
            state = self._make_live(Joystick(device) if device.kind is DeviceKind.JOYSTICK else Gamepad(device))
        state.device = device
        state.handle = self._handles[device] = PadHandle(
            self._platform, device, lambda: device in self._live, self.triggers
        )
        self.states[device] = state
        if self._focused or self.background:
            self._live[device] = state
        self._log_if_changed(state, time, Fact.CONNECTED, True)
        for sensor in SENSORS:
            self._log_if_changed(state, time, sensor, None)  # it may have come back without
        state.ask_again()

    def _unplug(self, time: float, state: DeviceState) -> None:
        come_to_rest(state, time)
        if isinstance(state, PadState):
            self.triggers.pop(state.handle, None)
            for table in (self.states, self._live, self._handles):
                table.pop(state.device, None)
            self._unfocused_pads.note([Observation(time, state.device, Kind.DETACH)])
            state.handle = None
            self._unplugged.append(state)
            self._log_if_changed(state, time, Fact.CONNECTED, False)

    def _set_window_fact(self, time: float, fact: str, value: Any) -> None:
        window = self.states[WINDOW]
        if fact == Fact.SHUT:
            self.lid_shut = value
        elif fact != Fact.CONNECTED:
            self._log_if_changed(window, time, fact, value)
        if fact == Fact.FOCUSED and value != self._focused:
            self._focus(time, value)
        is_suspended = bool(self.lid_shut or window.tracks[Fact.MINIMISED].last.value)
        self._log_if_changed(window, time, Fact.SUSPENDED, is_suspended)

    def _focus(self, time: float, focused: bool) -> None:
        self._focused = focused
        pads = () if self.background else self._handles
        if focused:
            self._live |= {device: self.states[device] for device in (KEYBOARD, *pads)}
            found, self._unfocused_pads = self._unfocused_pads.observations(time), LatestState()
            self._apply(found)
        else:
            come_to_rest(self._live.pop(KEYBOARD), time)
            come_to_rest(self._live[POINTER], time)  # it stays live, since a click is what brings the focus back
            for device in pads:
                self._handles[device].stop()
                self._unfocused_pads.note(as_found(self._live[device]))
                come_to_rest(self._live.pop(device), time)
        self.update_lock()

    def _log_if_changed(self, state: DeviceState, time: float, fact: str, value: Any) -> None:
        if state.tracks[fact].last.value != value:
            self.last_event = self.log.add(state.tracks[fact], time, CHANGED, value).position
