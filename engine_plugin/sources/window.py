"""What every source that stands for a game's window has in common."""

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER, WINDOW, Battery
from engine_plugin.components.devices.observation import DETACH, STATE, Observation
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.systems.platform.built_in import BuiltInSource


class WindowSource(BuiltInSource):
    """A source that has a keyboard, a pointer and a window."""

    def __init__(self) -> None:
        super().__init__()
        self.latest: float | None = None  # the host's last stamp, which stands in for an event that has none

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
