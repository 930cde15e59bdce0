"""The plugin's answers to what a source may ask."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from math import inf

from engine_plugin.attachments import Attachments, Shared
from engine_plugin.components.common.component import state_of
from engine_plugin.components.common.vectors import ZERO
from engine_plugin.components.devices.observation import Observation
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import Moment
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.keyboard.text_field import TextField
from engine_plugin.sources.window import WindowSource
from engine_plugin.systems.actions.claims import Ui
from engine_plugin.systems.actions.seating import states_of
from engine_plugin.systems.platform.built_in import Game
from engine_plugin.systems.platform.system import Reason
from engine_plugin.systems.worlds import SHORTEST_BUSY_GAP

_LONG_FRAME = 0.05  # seconds


class RunningGame(Game):
    """The game as it stands at this moment, which may be between two frames."""

    def __init__(self, shared: Shared, attachments: Attachments) -> None:
        self._shared, self._platform, self._attachments = shared, shared.platform, attachments
        self._ui, self.expects_a_pad = Ui(ZERO), shared.expects_a_pad
        self._frame, self._pumps, self._frame_time = -1, 0, 0.0
        self._is_waiting = self._is_asking = False

    def needs_every_sample(self) -> bool:
        """In a long frame a whole flick can come and go."""
        return bool(self._shared.devices.sample_readers) or self._platform.time() - self._platform.now > _LONG_FRAME

    def pause_check(self) -> Callable[[], bool]:
        clock, loop = self._attachments.latest.clock, self._shared.loop
        return lambda: not clock.scale or loop.leader is None

    def host_pumped(self) -> None:
        """Count the pumps since a frame. If they go on, the game is pausing, so each reads the sources for the loop."""
        platform = self._platform
        if self._is_waiting:
            return
        if self._frame != platform.frames:
            self._frame, self._pumps, self._frame_time = platform.frames, 1, platform.now
            return
        self._pumps += 1
        is_busy = self._pumps > 2 and platform.time() - self._frame_time > SHORTEST_BUSY_GAP
        if is_busy and not (platform.closed or self._shared.is_replaying):
            self._shared.between_frames.read(Reason.PUMP)

    @contextmanager
    def as_one_pump(self) -> Iterator[None]:
        """For a wait, however often it has the host look for events."""
        self._is_waiting = True
        try:
            yield
        finally:
            self._is_waiting = False
        self.host_pumped()

    def end_of_pump(self) -> Moment | None:
        """pyglet calls a game's handlers before its pump ends, by which time their input is queued or logged."""
        shared, platform, log = self._shared, self._platform, self._shared.devices.log
        if platform.closed or platform.is_polling or self._is_asking:
            return None
        has_pumped = self._frame == platform.frames
        if shared.replay and shared.is_replaying:
            if has_pumped:
                shared.replay.play_to_a_change(shared.between_frames)
        elif has_pumped or any(source.queue for source in platform.sources if isinstance(source, WindowSource)):
            shared.between_frames.read(Reason.CHANGE)
        is_unseen = log.edges and shared.loop.ran_last and log.edges[-1].position > shared.loop.ran_last.views.frame.end
        return Moment(platform.now, log.mark(platform.now)) if is_unseen else None

    def devices(self) -> Sequence[DeviceState]:
        """The keyboard, the pointer and the pads that are plugged in."""
        return states_of(state.component for state in self._shared.devices.states.values())

    def uses_escape(self) -> bool:
        """Whether a text field or a capture is open, or a live layer binds it."""
        return self._is_typing() or self._has_a_use_for(Key.ESCAPE, tuple(Key))

    def fires_an_action(self, key: Key, down: Collection[Key]) -> bool:
        """Whether a live layer binds it, and neither a UI nor a text field takes it."""
        return not (self._ui.took_the_last_key or self._is_typing()) and self._has_a_use_for(key, down)

    def add_ui(
        self, wants_pointer: Callable[[float, float], object] | None, wants_keys: Callable[[], object] | None
    ) -> Callable[[], None]:
        """Ask these too, and give the function that stops that."""
        if not self.has_ui:
            self.has_ui, self._ui = True, Ui(state_of(self._shared.devices.pointer).path().at(inf))
        return self._ui.add(wants_pointer, wants_keys)

    def ui_wants(self, observation: Observation) -> bool:
        """Ask the UIs. An error of theirs must not be taken for the source's, so it is raised in the next frame."""
        self._is_asking = True
        try:
            return self._ui.wants(observation)
        except Exception as error:
            self._attachments.latest.input.errors[:] = [error]
            return False
        finally:
            self._is_asking = False

    def _is_typing(self) -> bool:
        """Whether a field is on an entity, even if no frame has seen it yet."""
        found = (component for attached in self._attachments.listening() for _, _, component in attached.world.find())
        return any(isinstance(component, TextField) for component in found)

    def _has_a_use_for(self, key: Key, down: Collection[Key]) -> bool:
        return any(attached.actions.has_a_use_for(key, down) for attached in self._attachments.listening())
