"""`install()`, and the plugin that it returns. This wires the systems up; they do the work."""

import atexit
import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self, TypeVar

import esper

from engine_plugin.attachments import Attachments, Shared
from engine_plugin.components.action_map.bindings.vocabulary import buttons_of
from engine_plugin.components.actions.open_plugin import OPEN_PLUGINS
from engine_plugin.components.common import logger
from engine_plugin.components.common.component import state_of
from engine_plugin.components.common.files import AnyPath
from engine_plugin.components.devices.observation import Observation
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.components.pads.gamepad import Gamepad
from engine_plugin.components.pads.joystick import Joystick
from engine_plugin.components.pointer.viewport import Viewport
from engine_plugin.components.seat import DeviceComponent, Seat
from engine_plugin.formats.recording import Header, Opening
from engine_plugin.game import RunningGame
from engine_plugin.host_events import HostEvents
from engine_plugin.hosts.choose import host_of, pad_source, window_source
from engine_plugin.recording.recorder import Recorder
from engine_plugin.recording.replay import Replay
from engine_plugin.recording.restore_opening import OpeningRestorer
from engine_plugin.recording.save_opening import take_opening
from engine_plugin.sources.remote.driver import Driver, Start
from engine_plugin.sources.steam import is_played_with_a_pad
from engine_plugin.systems.actions.claims import ClaimsByWorld
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import BetweenFrames
from engine_plugin.systems.platform.outside import OutsideSource
from engine_plugin.systems.platform.poller import fine_clock
from engine_plugin.systems.platform.source import Source
from engine_plugin.systems.platform.system import PlatformSystem, Reason
from engine_plugin.systems.worlds import Loop

Event = TypeVar("Event")
_MAX_HZ = 10_000


class Plugin:
    """What `install` returns. `keyboard`, `pointer` and `app` are the components of those names. A context manager."""

    def __init__(
        self,
        fixed_hz: float,
        clock: Callable[[], float],
        auto: bool,
        background: bool,
        replay: Replay | None,
        world: Any,
    ) -> None:
        self._platform = platform = PlatformSystem(clock, replay)
        self._devices = devices = Devices(platform, background)
        self._loop = loop = Loop(devices.log, platform.now)
        reads = BetweenFrames(platform, devices, loop)
        expects_a_pad = is_played_with_a_pad()
        self._shared = Shared(platform, devices, loop, reads, ClaimsByWorld(), {}, fixed_hz, replay, expects_a_pad)
        self._auto, self._process_id = auto, os.getpid()
        self._attachments = Attachments(self._shared)
        self._game = platform.game = RunningGame(self._shared, self._attachments)
        self._host_events = HostEvents(self._shared, self._game)
        self._recorder: Recorder | None = None
        self._has_warned = False
        self.keyboard, self.pointer, self.app = devices.keyboard, devices.pointer, devices.app
        self._restorer = OpeningRestorer(replay.header, replay.take_opening(), devices) if replay else None
        self.attach(world)
        OPEN_PLUGINS[self._game] = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def gamepads(self) -> list[Gamepad]:
        """The pads that have entities, oldest first. An unplugged one stays until its last edges have shown."""
        return [pad for pad in self._attachments.latest.input.entities.shown if isinstance(pad, Gamepad)]

    @property
    def joysticks(self) -> list[Joystick]:
        """The joysticks that have entities, oldest first."""
        return [pad for pad in self._attachments.latest.input.entities.shown if isinstance(pad, Joystick)]

    @property
    def clock(self) -> FixedClock:
        """The current world's step clock."""
        return self._attachments.latest.clock

    @property
    def observations(self) -> list[Observation]:
        """What the sources reported for this frame, stamped and in order, before any rule is applied."""
        return self._attachments.latest.input.observations

    def joining(self, *controls: str) -> list[DeviceComponent]:
        """The devices that are in no `Seat` and have just pressed one of these controls, or with none given, any."""
        wanted = {button for control in controls for button in buttons_of(control)}
        entities = self._attachments.latest.input.entities
        devices = [device for device in entities.shown if isinstance(device, DeviceComponent) and device.just_pressed]
        free = (device for device in devices if self.seat_of(device) is None)
        return [device for device in free if not wanted or wanted.intersection(device.just_pressed)]

    def seat_of(self, device: DeviceComponent | None) -> int | None:
        """The entity of the first `Seat` that has a device, or None."""
        seats = ((entity, seat) for entity, _, seat in self._attachments.latest.world.find() if isinstance(seat, Seat))
        own = (entity for entity, seat in seats if device and state_of(device) in map(state_of, seat.devices))
        return next(own, None)

    def add_fixed_processor(self, processor: esper.Processor, priority: int = 0) -> None:
        """Call `processor.process(dt)` in each of the current world's steps. Higher priorities run first."""
        if isinstance(processor, type) or not hasattr(processor, "process"):
            raise TypeError(f"add_fixed_processor takes an instance of esper.Processor, not {_kind_of(processor)}")
        if self._platform.closed and not self._has_warned:
            self._has_warned = True
            logger.warning("a fixed processor was added after the plugin had closed, so it will never run")
        self._attachments.current.fixed_step.add(processor, priority)

    def remove_fixed_processor(self, processor_type: type[esper.Processor]) -> None:
        """Stop running the fixed processors of this type. Nothing happens if there are none."""
        self._attachments.current.fixed_step.remove(processor_type)

    def feed(self, events: Iterable[Event]) -> list[Event]:
        """Hand over pygame's or tcod's events, once a frame and before `esper.process`. They come back as a list."""
        listed = events if isinstance(events, list) else _listed(events)
        if listed or self._host_events.wants_every_feed:
            listed = self._host_events.feed(listed)
        self._game.host_pumped()
        return listed

    def wait(self, timeout: float | None = None) -> list[Any]:
        """Sleep until there is input from any source, a timer is due, or `timeout` seconds are up.

        On pygame and tcod it stands in for the host's `wait`, and returns the host's events, already fed. Elsewhere it
        returns `[]`; on pyglet it dispatches the window's events. Inside a processor it also brings the components up
        to date, and runs no steps.
        """
        self._require_open()
        timers = [attached.actions.next_timer for attached in self._attachments.running()]
        timers += (handle.mixer.next_change(self._platform.time()) for handle in self._devices.rumbling())
        if state_of(self.pointer).has_more_to_show(frame := self._attachments.latest.input.views.frame):
            timers.append(frame.now)
        events = self._host_events.wait(timeout, min(self._devices.text_fields.next_edit, *timers))
        self._attachments.latest.update_inside_a_processor()
        return events

    def add_ui(
        self,
        wants_pointer: Callable[[float, float], object] | None = None,
        wants_keys: Callable[[], object] | None = None,
    ) -> Callable[[], None]:
        """Keep from the actions what a UI wants, from its press to its release. The devices still show it.

        `wants_pointer(x, y)` is asked at each click and notch, and `wants_keys()` at each key's press. The result is a
        function that takes this UI away again.
        """
        return self._game.add_ui(wants_pointer, wants_keys)

    def set_viewport(
        self, size: Iterable[float] | None, rect: Iterable[float] | Literal["window"] | None = None
    ) -> None:
        """Give the pointer's places in a picture of this size, such as 320 by 180 pixels or 80 by 50 tiles.

        `rect` is where the game draws it in the window. By default that is the largest centred fit, and "window"
        stretches it over all of it; both follow a resize. A `size` of None goes back to the window's pixels.
        """
        state_of(self.pointer).viewport = None if size is None else Viewport.checked(size, rect)

    def flush(self) -> None:
        """Forget the input that is waiting, as after loading a level. What is down is cancelled, then `held` only."""
        self._require_open()
        self._host_events.take_for_flush()
        if self._shared.replay and self._shared.is_replaying:
            self._shared.replay.play(self._shared.between_frames, Reason.FLUSH)
        else:
            self._shared.between_frames.flush()

    def add_source(self, source: Source) -> None:
        """Read another source, from the next frame."""
        self._require_open()
        if missing := [name for name in vars(Source) if name[0] != "_" and not hasattr(source, name)]:
            lacks = ", ".join(missing)
            raise TypeError(f"{_kind_of(source)} is not a Source: it lacks {lacks}. BaseSource provides them all")
        sources = self._platform.sources
        if any(source is (other.source if isinstance(other, OutsideSource) else other) for other in sources):
            return
        if self._shared.replay and source is not self._shared.replay:
            self._shared.replay.other_sources.append(source)
        self._host_events.add(self._platform.add(source))
        self._devices.update_lock(again=True)
        self._devices.text_fields.update(again=True)

    def add_driver(self, start: Start, blocking: bool = False) -> None:
        """Add a `start_processing_input(system_queue, demo_input_queue)` function as a `Gamepad`.

        Its generator is advanced once a loop, or with `blocking`, continuously on a thread of its own.
        """
        self._require_open()
        self.add_source(Driver(start, blocking))

    def add_trigger(self, name: str, check: Callable[[], Any]) -> None:
        """Call `check` once a frame, and dispatch the event `name` with its result unless that is None."""
        self._devices.triggers[name] = check

    def remove_trigger(self, name: str) -> None:
        """Stop calling a trigger. Nothing happens if there is none of that name."""
        self._devices.triggers.pop(name, None)

    def record(self, path: AnyPath | None) -> None:
        """Stream every frame from the next one to a file that `Replay` plays, replacing the file. None stops."""
        self._require_open()
        if self._recorder:
            self._recorder.close()
        self._recorder = self._platform.recording = None
        if path is not None:
            self._recorder = Recorder(path, self._begin_recording)
        self._platform.recording = self._recorder

    def attach(self, world: Any = None) -> None:
        """Run in the current world too. It shares the devices, and has its own clock and fixed processors.

        With esper 2, give the `World`. The one that was last attached or run then counts as the current one.
        """
        self._require_open()
        attachment = self._attachments.attach(world)
        if attachment and self._restorer and not self._loop.ran_last:
            self._restorer.restore(attachment, self._loop)
        if attachment and self._auto:
            attachment.add_to_world()

    def update(self) -> None:
        """Run one frame of the plugin in the current world. Call it only after `install(auto=False)`."""
        if self._auto:
            raise RuntimeError("esper.process already runs the plugin; use install(auto=False) to call update()")
        for system in self._attachments.current.systems:
            system.process()

    def close(self) -> None:
        """Cancel what is down, stop the steps, and give back all that was opened. It is safe to call anywhere, twice.

        In a forked child it leaves the devices, the window and any recording to the parent.
        """
        if self._platform.closed:
            return
        atexit.unregister(self.close)
        OPEN_PLUGINS.pop(self._game, None)
        is_parent = os.getpid() == self._process_id
        if is_parent:
            self.record(None)
        else:
            _keep_for_ever((self, self._platform.sources))
            self._platform.close(leave_open=True)
        for attachment in self._attachments:
            self._loop.leave(attachment.input.presence)
        self._devices.close()
        self._platform.close()
        end = self._devices.log.mark(self._platform.now)
        for attachment in self._attachments:
            attachment.close(end, say_goodbye=is_parent)
        if is_parent and not any(attachment.world.is_current for attachment in self._attachments):
            self._attachments.latest.world.dispatch_event("app_destroyed")

    def _begin_recording(self) -> tuple[Header, Opening]:
        start = max(attached.input.views.frame.now for attached in self._attachments) if self._loop.ran_last else None
        header = Header(self._shared.fixed_hz, self._devices.background, start, self.clock.alpha)
        return header, take_opening(self._devices, self._attachments)

    def _require_open(self) -> None:
        if self._platform.closed:
            raise RuntimeError("the plugin is closed")


def _listed(events: Iterable[Event]) -> list[Event]:
    if not isinstance(events, Iterable):
        raise TypeError(f"feed takes all of a frame's events, as in feed(pygame.event.get()), not {_kind_of(events)}")
    return list(events)


def _kind_of(thing: object) -> str:
    return f"the class {thing.__name__}" if isinstance(thing, type) else type(thing).__name__


def _keep_for_ever(thing: object) -> None:
    """Spare a forked child's copies from being finalised, which would destroy the window or run a driver's clean-up."""
    import ctypes

    ctypes.pythonapi.Py_IncRef(ctypes.py_object(thing))


def install(
    window: Any = None,
    *,
    fixed_hz: float = 60,
    sources: Iterable[Source] | None = None,
    clock: Callable[[], float] = fine_clock,
    auto: bool = True,
    background: bool = False,
    world: Any = None,
) -> Plugin:
    """Add the input systems to the current world, ahead of the game's own, and return the plugin.

    `window` is a pyglet or arcade window, pygame's display surface or window, or tcod's context or root console; with
    none, there are pads only. `sources` replaces the default sources, and `[]` opens nothing. With `auto=False` the
    game calls `plugin.update()` itself. `background` keeps pads live while the window is unfocused. A `Replay` among
    the sources brings its own `clock`, `fixed_hz` and `background`. With esper 2, `world` is the game's `World`.
    On Windows the default `clock` is `time.perf_counter`. If the window's keys cannot be read, it raises.
    """
    host = host_of(window)
    if sources is not None and not isinstance(sources, Iterable):
        raise TypeError(f"sources takes a list, as in sources=[{type(sources).__name__}(...)]")
    given = None if sources is None else list(sources)
    replay = next((source for source in given or () if isinstance(source, Replay)), None)
    if replay:
        clock, fixed_hz, background = replay.clock, replay.header.fixed_hz, replay.header.background
    if not 0 < fixed_hz <= _MAX_HZ:
        raise ValueError(f"fixed_hz must be above 0 and at most {_MAX_HZ}, not {fixed_hz!r}")
    plugin = Plugin(float(fixed_hz), clock, auto, background, replay, world)
    plugin._host_events.needs_a_window = host is None and given is None
    atexit.register(plugin.close)
    try:
        if given is None and host:
            plugin.add_source(window_source(host, window))
        if given is None and (pads := pad_source(host)):
            plugin.add_source(pads)
        for source in sorted(given or (), key=lambda source: source is not replay):
            plugin.add_source(source)
    except BaseException:
        plugin.close()
        raise
    return plugin
