"""What every source that stands for a game's window has in common."""

from collections import deque
from collections.abc import Collection
from math import dist

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER, WINDOW, Battery
from engine_plugin.components.devices.observation import DETACH, STATE, Observation
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.mouse import HostMouse
from engine_plugin.systems.platform.built_in import BuiltInSource

_MOST_WARPS = 64
_LATEST_ECHO = 0.25  # seconds; a host merges motions, so some warps never come back


class WindowSource(BuiltInSource):
    """A source that has a keyboard, a pointer and a window. `warps` are where a cursor has lately put the pointer."""

    locked = False

    def __init__(self) -> None:
        super().__init__()
        self.latest: float | None = None  # the host's last stamp, which stands in for an event that has none
        self.warps: deque[Pair] = deque(maxlen=_MOST_WARPS)
        self.mouse: HostMouse | None = None
        self._acted_at = 0.0

    def act_as_mouse(self, made: Observation, place: Pair, held: Collection[str]) -> None:
        self.mouse = self.mouse or self.open_mouse()
        self.mouse.act(made, place, held, self.locked)
        self._acted_at = self.clock()

    def open_mouse(self) -> HostMouse:
        """Make what posts a cursor's events to its host."""
        raise NotImplementedError

    def is_an_echo(self, x: float, y: float) -> bool:
        """Whether the pointer is reported here only because of one of the `warps`, which come back in order."""
        if self.warps and self.clock() - self._acted_at > _LATEST_ECHO:
            self.warps.clear()
        while self.warps and dist(self.warps[0], (x, y)) >= 1:
            self.warps.popleft()
        return bool(self.warps)

    def close(self) -> None:
        super().close()
        if self.mouse:
            self.mouse.close()

    def open_window(self, size: tuple[int, int], *, y_down: bool) -> None:
        """Announce the window and its devices."""
        self._attached = dict.fromkeys((KEYBOARD, POINTER), Battery())
        self.emit(POINTER, STATE, Fact.Y_DOWN, y_down, self.latest)
        self.tell(Fact.OPEN, True)
        self.tell(Fact.SIZE, tuple(size))

    def report_layout(self, labels: dict[Key, str], has_alt_gr: bool) -> None:
        """Report the active layout."""
        self.emit(KEYBOARD, STATE, Fact.LAYOUT, labels, self.latest)
        self.emit(KEYBOARD, STATE, Fact.ALT_GR, has_alt_gr, self.latest)

    def tell(self, fact: Fact, value: object) -> None:
        """Report a fact about the window."""
        self.emit(WINDOW, STATE, fact, value, self.latest)

    def endings(self, time: float) -> list[Observation]:
        """With no word from the window, it counts as focused and not minimised."""
        return [*super().endings(time), Observation(time, WINDOW, DETACH)]
