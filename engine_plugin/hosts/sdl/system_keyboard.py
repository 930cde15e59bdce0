"""What SDL does not know about the keyboard, and the window system does."""

from typing import TYPE_CHECKING

from engine_plugin.components.common import logger
from engine_plugin.components.keyboard.keys import Key

if TYPE_CHECKING:
    from engine_plugin.sources.win32.keymap import Keymap as WindowsKeymap
    from engine_plugin.sources.xkb.keymap import Keymap


class SystemKeyboard:
    """The keyboard as the X server or Windows knows it. Under any other window system it knows nothing."""

    def __init__(self, video_driver: str) -> None:
        self._keymap: Keymap | WindowsKeymap | None = None
        if video_driver == "windows":
            from engine_plugin.sources.win32 import keymap as windows_keymap

            self._keymap = windows_keymap.Keymap()
        elif video_driver == "x11":
            from engine_plugin.sources.xkb import keymap

            try:
                self._keymap = keymap.Keymap(None)
            except OSError as error:
                logger.info("the keymap cannot be read, so SDL's own is used: %s", error)
        self.knows_keys = self._keymap is not None

    def keys_down(self) -> set[Key]:
        """The keys that are down, also those that went down in another window."""
        return self._keymap.keys_down() if self._keymap else set()

    def layout(self) -> tuple[dict[Key, str], bool] | None:
        """The present layout's labels, and whether it has AltGr."""
        if not self._keymap:
            return None
        self._keymap.reload()
        return self._keymap.labels(), self._keymap.has_alt_gr()

    def character(self, key: Key | None, shift: bool, alt_gr: bool) -> str | None:
        """The character that a key stands for."""
        return self._keymap.character_at(key, shift, alt_gr) if self._keymap else None

    def close(self) -> None:
        """Close the connection."""
        if self._keymap:
            self._keymap.close()
        self._keymap = None
