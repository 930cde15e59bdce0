"""What SDL does not know about the keyboard, and the window system does."""

from collections.abc import Callable
from ctypes import CDLL
from functools import cache
from typing import TYPE_CHECKING

from engine_plugin.components.common import logger
from engine_plugin.components.keyboard.keys import Key
from .true_times import TrueTimes

if TYPE_CHECKING:
    from engine_plugin.sources.win32.keymap import Keymap as WindowsKeymap
    from engine_plugin.sources.xkb.keymap import Keymap


class SystemKeyboard:
    """The keyboard as the X server or Windows knows it. Under any other window system it knows nothing.

    `sdl_2` is the host's SDL, unless that is a later one.
    """

    def __init__(self, video_driver: str, sdl_2: CDLL | None) -> None:
        self._keymap: Keymap | WindowsKeymap | None = None
        self._forget_keys: Callable[[], None] = lambda: None
        self.times = TrueTimes()
        if video_driver == "windows":
            from engine_plugin.sources.win32 import keymap as windows_keymap
            from .windows_times import WindowsTimes

            self._keymap = windows_keymap.Keymap()
            self.times = WindowsTimes(sdl_2) if sdl_2 else self.times
        elif video_driver == "x11":
            from engine_plugin.sources.xkb import keymap
            from .x11_times import X11Times

            try:
                self._keymap = keymap.Keymap(None)
                key_at = cache(self._keymap.key)
                self._forget_keys, self.times = key_at.cache_clear, X11Times(key_at)
            except Exception as error:
                logger.info("the X server cannot be asked about keys, so SDL's word is taken: %r", error)
        self.knows_keys = self._keymap is not None

    def keys_down(self) -> set[Key]:
        """The keys that are down, also those that went down in another window."""
        return self._keymap.keys_down() if self._keymap else set()

    def layout(self) -> tuple[dict[Key, str], bool] | None:
        """The present layout's labels, and whether it has AltGr."""
        if not self._keymap:
            return None
        self._keymap.reload()
        self._forget_keys()
        return self._keymap.labels(), self._keymap.has_alt_gr()

    def character(self, key: Key | None, shift: bool, alt_gr: bool) -> str | None:
        """The character that a key stands for."""
        return self._keymap.character_at(key, shift, alt_gr) if self._keymap else None

    def close(self) -> None:
        """Close the connection."""
        if self._keymap:
            self._keymap.close()
        self.times.close()
        self._keymap, self.times = None, TrueTimes()
