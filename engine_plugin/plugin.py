"""`install()`, and the plugin that it returns. This wires the systems up; they do the work."""

import atexit
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self, TypeVar

import esper

from engine_plugin.components.bindings.vocabulary import buttons_of
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.components.gamepad import Gamepad
from engine_plugin.components.joystick import Joystick
from engine_plugin.components.records.observation import Observation
from engine_plugin.components.seat import DeviceComponent, Seat
from engine_plugin.formats.files import AnyPath
from engine_plugin.formats.recording import Header
from engine_plugin.hosts.choose import default_sources, host_of
from engine_plugin.recording.recorder import Recorder, present_state
from engine_plugin.recording.replay import Replay
from engine_plugin.sources.remote.driver import Driver, Start
from engine_plugin.sources.window import WindowSource
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.fixed_step import FixedStepSystem
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem
from engine_plugin.systems.platform.source import Source
from engine_plugin.systems.platform.source_set import SourceSet, log
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.turns import Turns
from engine_plugin.systems.world import World

Event = TypeVar("Event")
_MAX_HZ = 10_000


class _Systems(NamedTuple):
    platform: PlatformSystem
    input: InputSystem
    actions: ActionSystem
    fixed: FixedStepSystem


class Plugin:
    """Made by `install`. `keyboard`, `pointer` and `app` are the components of those names. A context manager."""

    def __init__(self, fixed_hz: float, clock: Callable[[], float], auto: bool, background: bool) -> None:
        self._fixed_hz, self._auto = fixed_hz, auto
        self._sources = SourceSet(clock)
        self._devices = Devices(self._sources, background)
        self._turns = Turns()
        self._worlds: dict[str, tuple[World, _Systems]] = {}
        self._triggers: dict[str, Callable[[], Any]] = {}
        self._feeds: list[tuple[Any, Callable[[list[Any]], None]]] = []
        self._recorder: Recorder | None = None
        self._closed = self._needs_a_window = False
        self.keyboard, self.pointer, self.app = self._devices.keyboard, self._devices.pointer, self._devices.app
        self.attach()
        self._first_world = self._world

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def gamepads(self) -> list[Gamepad]:
        """The pads that have entities, oldest first. An unplugged one stays until its last edges have shown."""
        return [each for each in self._world.frame.states if type(each) is Gamepad]

    @property
    def joysticks(self) -> list[Joystick]:
        """The joysticks that have entities, oldest first."""
        return [each for each in self._world.frame.states if type(each) is Joystick]

    @property
    def clock(self) -> FixedClock:
        """The current world's step clock."""
        return self._world.clock

    @property
    def observations(self) -> list[Observation]:
        """What the sources reported for this frame, stamped and in order, before any rule is applied."""
        return self._world.observations

    def joining(self, *controls: str) -> list[DeviceComponent]:
        """The devices that are in no `Seat` and have just pressed one of these controls, or with none given, any."""
        seated = [device for _, seat in esper.get_component(Seat) for device in seat.devices]
        devices: list[DeviceComponent] = [self.keyboard, self.pointer, *self.gamepads, *self.joysticks]
        wanted = {button for control in controls for button in buttons_of(control)}
        return [
            device
            for device in devices
            if device.just_pressed and device not in seated and not (wanted and wanted.isdisjoint(device.just_pressed))
        ]

    def add_fixed_processor(self, processor: esper.Processor, priority: int = 0) -> None:
        """Call `processor.process(dt)` in each of the current world's steps. Higher priorities run first."""
        if isinstance(processor, type) or not hasattr(processor, "process"):
            raise TypeError(f"add_fixed_processor takes an instance of esper.Processor, not {processor!r}")
        self._systems.fixed.add(processor, priority)

    def remove_fixed_processor(self, processor_type: type[esper.Processor]) -> None:
        """Stop running the fixed processors of this type. Nothing happens if there are none."""
        self._systems.fixed.remove(processor_type)

    def feed(self, events: Iterable[Event]) -> list[Event]:
        """Hand over pygame's or tcod's events, once a frame and before `esper.process`. They come back as a list."""
        if self._needs_a_window:
            self._needs_a_window = False
            log.warning("feed() has nowhere to send keys, as install() was given no window")
        listed = events if isinstance(events, list) else list(events)
        for link, feed in self._feeds:
            self._sources.guard(link, feed, listed)
        return listed

    def add_source(self, source: Source) -> None:
        """Read another source, from the next frame."""
        self._require_open()
        if missing := [name for name in vars(Source) if name[0] != "_" and not hasattr(source, name)]:
            raise TypeError(f"{source!r} is not a Source: it lacks {', '.join(missing)}. BaseSource provides them all")
        if isinstance(source, WindowSource):
            source.claims_escape, self._needs_a_window = self._claims_escape, False
        if link := self._sources.add(source):
            if feed := getattr(source, "feed", None):
                self._feeds.append((link, feed))
            self._devices.update_lock(again=True)

    def add_driver(self, start: Start, blocking: bool = False) -> None:
        """Add a `start_processing_input(system_queue, demo_input_queue)` function as a `Gamepad`.

        Its generator is advanced once a frame, or with `blocking`, continuously on a thread of its own.
        """
        self._require_open()
        self.add_source(Driver(start, blocking))

    def add_trigger(self, name: str, check: Callable[[], Any]) -> None:
        """Call `check` once a frame, and dispatch the event `name` with its result unless that is None."""
        self._triggers[name] = check

    def remove_trigger(self, name: str) -> None:
        """Stop calling a trigger. Nothing happens if there is none of that name."""
        self._triggers.pop(name, None)

    def record(self, path: AnyPath | None) -> None:
        """Stream every frame from the next one to a file that `Replay` plays, replacing the file. None stops."""
        self._require_open()
        if self._recorder:
            self._recorder.close()
        self._recorder = None
        if path is not None:
            self._recorder = Recorder(path, self._begin_recording)
        self._sources.listener = self._recorder.write if self._recorder else None

    def attach(self) -> None:
        """Run in the current world too. It shares the devices, and has its own clock and fixed processors."""
        self._require_open()
        name = esper.current_world
        present = esper.get_processor(PlatformSystem)
        if name in self._worlds and self._world.registry is esper.event_registry:
            return
        if isinstance(present, PlatformSystem) and not present.closed:
            raise RuntimeError(f"the world {name!r} already has the input plugin; close() that one first")
        world = World(name, 1 / self._fixed_hz, esper.event_registry)
        systems = _Systems(
            PlatformSystem(world, self._sources),
            InputSystem(world, self._devices, self._turns, self._triggers),
            ActionSystem(world),
            FixedStepSystem(world),
        )
        self._worlds = {other: kept for other, kept in self._worlds.items() if other in esper.list_worlds()}
        self._worlds[name] = world, systems
        for place, system in enumerate(systems if self._auto else ()):
            esper.remove_processor(type(system))
            esper.add_processor(system, priority=sys.maxsize - place)

    def update(self) -> None:
        """Run one frame of the plugin in the current world. Call it only after `install(auto=False)`."""
        if self._auto:
            raise RuntimeError("esper.process already runs the plugin; use install(auto=False) to call update()")
        for system in self._systems:
            system.process()

    def close(self) -> None:
        """Cancel every hold, stop the steps, and give back all that was opened. It is safe to call anywhere, twice."""
        if self._closed:
            return
        self.record(None)
        self._closed = True
        atexit.unregister(self.close)
        self._devices.close()
        self._sources.close()
        # The systems stay, idle, because removing a processor inside esper.process makes esper skip another.
        for _, systems in self._worlds.values():
            systems.input.shut()
        if esper.current_world in self._worlds:
            self._systems.input.entities.announce()
            self._systems.input.entities.delete_all()
        else:
            esper.dispatch_event("app_destroyed")

    @property
    def _world(self) -> World:
        attached = self._worlds.get(esper.current_world)
        return attached[0] if attached else self._turns.current or self._first_world

    @property
    def _systems(self) -> _Systems:
        if esper.current_world not in self._worlds:
            raise RuntimeError(f"the plugin does not run in the world {esper.current_world!r}; call attach() there")
        return self._worlds[esper.current_world][1]

    def _claims_escape(self) -> bool:
        running = [world.name for world in self._turns.running] if esper.current_world in self._worlds else []
        return any(systems.actions.claims_escape() for name, (_, systems) in self._worlds.items() if name in running)

    def _require_open(self) -> None:
        if self._closed:
            raise RuntimeError("the plugin is closed")

    def _begin_recording(self) -> tuple[Header, list[Observation]]:
        world = self._world
        start = None if world.start is None else world.frame.now
        header = Header(self._fixed_hz, self._devices.background, start, world.clock.alpha)
        return header, present_state(self._devices, world.frame.now)

    def _resume(self, header: Header) -> None:
        self._world.clock._alpha = header.alpha
        if header.start is not None:
            self._world.start = self._world.frame.now = header.start


def install(
    window: Any = None,
    *,
    fixed_hz: float = 60,
    sources: Iterable[Source] | None = None,
    clock: Callable[[], float] = time.monotonic,
    auto: bool = True,
    background: bool = False,
) -> Plugin:
    """Add the input systems to the current world, ahead of the game's own, and return the plugin.

    `window` is a pyglet or arcade window, pygame's display surface or window, or a tcod context; with none, there
    are pads only. `sources` replaces the default sources, and `[]` opens nothing. With `auto=False` the game calls
    `plugin.update()` itself. `background` keeps pads live while the window is unfocused. A `Replay` among the
    sources brings its own `clock`, `fixed_hz` and `background`.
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
    plugin = Plugin(fixed_hz, clock, auto, background)
    plugin._needs_a_window = host is None and given is None
    atexit.register(plugin.close)
    if replay:
        plugin._resume(replay.header)
    try:
        for source in default_sources(host, window) if given is None else given:
            plugin.add_source(source)
    except BaseException:
        plugin.close()
        raise
    return plugin
