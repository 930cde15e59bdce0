"""The kind of source that the platform system reads: our own, and the wrapper round anybody else's."""

from collections.abc import Callable, Collection
from math import inf
from typing import Any

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import DETACH, Kind, Observation, UiObservation
from engine_plugin.components.history.edges import Moment
from engine_plugin.components.keyboard.keys import Key
from .poller import Poller, fine_clock
from .source import BaseSource

_new_tuple = tuple.__new__  # Observation(...) would cost a further Python call
_POLL_INTERVAL = 0.007  # seconds; short enough to wake within 10 ms


class Game:
    """All that a source may ask of the game as an event arrives. These are the answers while no plugin reads it."""

    has_ui = False

    def needs_every_sample(self) -> bool:
        """Whether a stick's last report of this frame will not do."""
        return False

    def pause_check(self) -> Callable[[], bool]:
        """A function that says whether the world that is now running is paused."""
        return bool

    def host_pumped(self) -> None:
        """Note that the game has had its host look for events."""

    def end_of_pump(self) -> Moment | None:
        """If input is on its way from a pump to a frame, have it logged, and give its end."""
        return None

    def uses_escape(self) -> bool:
        """Whether the game has a use for Escape, on which pyglet would otherwise close the window."""
        return False

    def fires_an_action(self, key: Key, down: Collection[Key]) -> bool:
        """Whether a key that was just pressed does, while these are down."""
        return False

    def ui_wants(self, observation: Observation) -> bool:
        """Whether a UI wants this for itself. While the game `has_ui`, every observation is to be shown to it."""
        return False


class BuiltInSource(BaseSource):
    """A source whose observations need no checking, and which costs a frame nothing until it has news.

    Its descriptors are read through `poller`, and `poll` is called only while `needs_poll` is set.
    """

    clock = staticmethod(fine_clock)
    is_in_order = True  # its stamps never run backwards
    is_polled_once_a_loop = False  # however many worlds the loop runs
    takes_host_events = False  # whether `feed` is to be called

    def __init__(self) -> None:
        super().__init__()
        self.name = type(self).__name__
        self.queue = self._queue  # the platform system looks here, which is cheaper than a call
        self.poller = self._own_poller = Poller()
        self.game = Game()

    def emit(
        self, device: Device, kind: Kind, control: Any = None, value: Any = None, time: float | None = None
    ) -> None:
        """Queue an observation, stamped now unless `time` is given."""
        observation = _new_tuple(Observation, (self.clock() if time is None else time, device, kind, control, value))
        is_for_ui = self.game.has_ui and self.game.ui_wants(observation)
        self.queue.append(UiObservation(*observation) if is_for_ui else observation)

    @property
    def needs_poll(self) -> bool:
        """Whether `poll` is to be called in the next frame. Any thread may set it."""
        return self in self.poller.due

    @needs_poll.setter
    def needs_poll(self, needed: bool) -> None:
        if needed:
            self.poller.due.add(self)
            self.poller.sleeper.wake()
        else:
            self.poller.due.discard(self)

    def ask_for_poll(self) -> None:
        """Set `needs_poll`."""
        self.needs_poll = True

    @property
    def patience(self) -> float:
        """For how many seconds a sleeping game may leave it alone."""
        return _POLL_INTERVAL if self.needs_poll else inf

    def hosts_descriptor(self) -> int | None:
        """One that its host reads, and that says when there is news. It is good until the game next runs."""
        return None

    def feed(self, events: list[Any]) -> None:
        """Take the events that a pygame or tcod game has had from its host, and leave them as they are."""

    def take_host_events(self) -> list[Any]:
        """Have its host look for events, and give those that the game is to handle itself."""
        return []

    def act_as_mouse(self, made: Observation, place: Pair, held: Collection[str]) -> None:
        """Have its host see a cursor's input, and report none of it. `held` has the buttons and modifier keys."""

    def keep_awake(self) -> None:
        """Tell the desktop that the player is there."""

    def set_typing(self, typing: bool) -> None:
        """Switch the host's input method and on-screen keyboard on, or leave them as the game had them."""

    def read_clipboard(self) -> str:
        """The clipboard's text, or ""."""
        return ""

    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool:
        """Colour a pad's light bar, and say whether that was done."""
        return False

    def set_player(self, device: Device, number: int) -> bool:
        """Show a player's number on a pad, and say whether that was done."""
        return False

    def switch_on(self, device: Device, sensor: Fact) -> None:
        """Report a pad's motion or its touchpad from now on, or from when it has one."""

    def join(self, poller: Poller, game: Game) -> None:
        """Have a plugin's poller read its descriptors, and ask that plugin's game from now on."""
        for descriptor, reader in self.poller.readers.items():
            poller.watch(descriptor, reader)
        self.poller, self.game = poller, game
        self.needs_poll = True  # a thread may have said so to the old one

    def poll(self) -> bool:
        """Read its descriptors, if nobody else does, and say whether anything is queued."""
        self.needs_poll = False
        if self.poller is self._own_poller and self.poller.readers:
            self.poller.check()
        return bool(self.queue)

    def endings(self, time: float) -> list[Observation]:
        """The end of everything that it was reporting, for when it has failed."""
        return [Observation(time, device, DETACH) for device in self._attached]
