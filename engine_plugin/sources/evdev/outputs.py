"""What a game tells a pad: its rumble, its light bar and its player lamps."""

import os
from collections.abc import Callable
from contextlib import suppress
from ctypes import sizeof
from fcntl import ioctl
from pathlib import Path
from struct import pack

from engine_plugin.components.devices.device import LONGEST_RUMBLE
from .codes import EV_FF, FF_RUMBLE
from .description import Description
from .threads import BackgroundCall

_EVIOCSFF = 0x40004580  # without its size
Writes = dict[Path, object]

# Which lamps show each player, as the consoles light them.
_PATTERNS = {
    "white": ("", "3", "24", "135", "1245", "12345"),
    "green": ("", "1", "12", "123", "1234", "14", "13", "134", "23"),
}
_DRIVERS_BLUE = "0 0 128"  # what a DualSense shows at first, while its file says "0 0 0"


class Rumble:
    """A node's motors. It keeps one effect and uploads over it, so that the device's slots never run out."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._effect_id = -1
        self._background = BackgroundCall()

    def play(self, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it. False if the device refused at once."""
        return self._background.run(self._play, low, high, seconds)

    def close(self) -> None:
        """Wait for the last call. Closing the descriptor then erases the effect."""
        self._background.close()

    def _play(self, low: float, high: float, seconds: float) -> None:
        from evdev import ff  # the hot plug thread has imported it in the background

        if seconds > 0:
            motors = ff.EffectType(ff_rumble_effect=ff.Rumble(round(low * 0xFFFF), round(high * 0xFFFF)))
            length = max(1, round(min(seconds, LONGEST_RUMBLE) * 1000))  # 0 would mean for ever
            effect = ff.Effect(FF_RUMBLE, self._effect_id, 0, ff.Trigger(0, 0), ff.Replay(length, 0), motors)
            ioctl(self._descriptor, _EVIOCSFF | sizeof(effect) << 16, effect)  # python-evdev's would hold the GIL
            self._effect_id = effect.id
        if self._effect_id >= 0:
            os.write(self._descriptor, pack("@llHHi", 0, 0, EV_FF, self._effect_id, seconds > 0))


class Lights:
    """A pad's light bar and player lamps, which are files in sysfs. What is already showing is not written again."""

    def __init__(self, node: Description, on_denied: Callable[[str], None]) -> None:
        self._folder, self._on_denied = Path(node.sysfs, "device", "leds"), on_denied
        self._background = {"colour": BackgroundCall(), "player": BackgroundCall()}
        self._shown: dict[str, object] = {}
        self._as_found: Writes = {}

    def set_colour(self, colour: tuple[int, int, int]) -> bool:
        """Colour the bar, and say whether that was done."""
        return self._shown.get("colour") == colour or self._show("colour", colour, self._colour_writes(colour))

    def set_player(self, number: int) -> bool:
        """Light the lamps for a player, and say whether that was done."""
        return self._shown.get("player") == number or self._show("player", number, self._player_writes(number))

    def lack_permission(self) -> bool:
        """Whether it has any that this user may not set."""
        return not _may_write(self._colour_writes((0, 0, 0)) | self._player_writes(0))

    def close(self) -> None:
        """Wait for the last writes, and put the lights back as they were."""
        for background in self._background.values():
            background.close()
        with suppress(OSError):  # it has been unplugged
            _write(self._as_found)
        self._as_found = {}

    def _change(self, writes: Writes) -> None:
        found = {path: path.read_text().strip() for path in writes if path not in self._as_found}
        self._as_found |= {path: _DRIVERS_BLUE if text == "0 0 0" else text for path, text in found.items()}
        _write(writes)

    def _show(self, what: str, value: object, writes: Writes) -> bool:
        if not _may_write(writes):
            self._on_denied("lights")
        elif writes and self._background[what].run(self._change, writes):
            self._shown[what] = value
            return True
        return False

    def _colour_writes(self, colour: tuple[int, int, int]) -> Writes:
        lamps = self._lamps()
        if bar := _find(lamps, "rgb:indicator"):
            return {bar / "multi_intensity": " ".join(map(str, colour)), bar / "brightness": 255}
        parts = zip((_find(lamps, name) for name in ("red", "green", "blue", "global")), (*colour, 1), strict=True)
        writes: Writes = {part / "brightness": level for part, level in parts if part}
        return writes if len(writes) >= len(colour) else {}

    def _player_writes(self, number: int) -> Writes:
        lamps = self._lamps()
        return {
            lamp / "brightness": int(lamp.name[-1] in patterns[number])
            for colour, patterns in _PATTERNS.items()
            for lamp in lamps
            if lamp.name[:-1].endswith(f":{colour}:player-") and number < len(patterns)
        }

    def _lamps(self) -> list[Path]:
        try:
            return list(self._folder.iterdir())
        except OSError:  # it has none, or has been unplugged
            return []


def _find(lamps: list[Path], ending: str) -> Path | None:
    return next((lamp for lamp in lamps if lamp.name.endswith(":" + ending)), None)


def _may_write(writes: Writes) -> bool:
    return all(os.access(path, os.W_OK, effective_ids=True) for path in writes)


def _write(writes: Writes) -> None:
    for path, value in writes.items():
        path.write_text(f"{value}\n")
