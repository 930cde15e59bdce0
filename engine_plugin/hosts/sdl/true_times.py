"""When the player really pressed and let go. SDL 2, and SDL 3 on X11, stamp an event only as they read it."""

from collections import defaultdict, deque
from functools import partial

from engine_plugin.components.keyboard.keys import Key

_MOST_KEPT = 256  # for each key


class TrueTimes:
    """The presses and releases that the window system has told of, and SDL has yet to. A button's key is None.

    This base class hears of none.
    """

    is_known = False

    def __init__(self) -> None:
        self.heard: dict[Key | None, deque[tuple[bool, float]]] = defaultdict(partial(deque, maxlen=_MOST_KEPT))

    def take(self, key: Key | None, is_down: bool, since: float) -> float | None:
        """The time of the first such edge from `since` on. Any before it, which SDL never gave, are dropped."""
        heard = self.heard[key]
        if not heard or heard[-1][1] < since or heard[-1][0] != is_down:
            self.catch_up()
        while heard:
            was_down, time = heard.popleft()
            if was_down == is_down and time >= since:
                return time
        return None

    def forget_earlier_clicks(self) -> None:
        """As the focus changes: all but the last may have been in other windows."""
        self.catch_up()
        heard = self.heard[None]
        presses = [index for index, (is_down, _) in enumerate(heard) if is_down]
        for _ in range(max(presses, default=0)):
            heard.popleft()

    def catch_up(self) -> None:
        """Hear what is waiting."""

    def follow(self, window: int) -> None:
        """Take the window system's number for the game's window, or 0."""

    def end_lost_keys(self) -> list[Key]:
        """Give the keys whose releases will never come."""
        return []

    def close(self) -> None:
        """Stop listening."""
