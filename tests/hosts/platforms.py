"""Where the games run. The hands are always on an X server, of which Wine and weston are clients."""

import os
import subprocess
import sys
from typing import NamedTuple

from tests.conftest import ROOT
from tests.rigs.packages import FOLDER, environment_with

WITH_WINDOWS = str(ROOT / "scripts/with-windows")
_WITH_WAYLAND = ("env", "WESTON_WIDTH=400", "WESTON_HEIGHT=300", str(ROOT / "scripts/with-wayland"))
_PYGLET_3 = ("pyglet==3.0.dev11", "arcade==4.0.0.dev8")
_OLD_TCODS = {"tcod16": "tcod==16.0.0", "tcod18": "tcod==18.1.0", "tcod19": "tcod==19.0.0"}
_LOCALES = {"fr": "fr_FR.ISO-8859-1", "de": "de_DE.ISO-8859-1", "ru": "ru_RU.KOI8-R"}
_WINE_LIMITS = {
    "test_alt_gr_is_not_alt": "Wine 8 has its own key for AltGr; test_windows.py sends Windows' messages",
    "counts[pygame-scaled]": "pygame 2 finds no renderer for SCALED under Wine",
    "wheels[pyglet's own events]": "pyglet has no event for the sideways wheel on Windows",
    "test_a_dead_key_accents": "Wine 8 sends no press for a dead key",
}
_OLD_TCOD_LIMITS = {
    "test_tcods_text_input": "these tcods have no call to start it",
    "test_a_drag_goes_on": "their SDLs do not follow the pointer out of the window",
}
_WAYLAND_LIMITS = {
    "test_mouse_look": "a nested weston's lock does not hold the X server's pointer",
    "adds_nothing[pygame-ce]": "under a nested weston, SDL 2 itself reports too much as a lock begins",
    "test_the_click_that_brings": "weston's kiosk shows one window at a time",
    "test_a_drag_goes_on": "there is nothing outside weston's one window",
    "test_alt_enter": "weston's kiosk has every window fullscreen",
    "test_the_windows_life": "resizing, minimising and closing would reach weston, and not the game",
}


class Platform(NamedTuple):
    """`hosts` are words of the hosts' names. `limits` says, by a part of a test's id, what the rig cannot do."""

    name: str
    command: tuple[str, ...]
    hosts: tuple[str, ...] = ("",)
    limits: dict[str, str] = {}  # noqa: RUF012
    only_size: list[int] | None = None

    @property
    def reads_the_layout_once(self):
        return self.name in ("wine", "wayland")

    def environment(self, host, layout):
        if self.name == "pyglet3":
            return environment_with(*_PYGLET_3)
        if self.name.startswith("tcod"):
            return environment_with(_OLD_TCODS[self.name])
        is_wine = self.name == "wine"
        environment = environment_with("pygame==2.6.1", windows=is_wine) if host == "pygame" else dict(os.environ)
        return environment | (_eight_bit_locale(_LOCALES[layout]) if is_wine and layout in _LOCALES else {})


def _eight_bit_locale(name):
    """In a UTF-8 locale, Wine 8 invents the scan codes of keys that are not ASCII."""
    if not (FOLDER / name).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        language, _, encoding = name.partition(".")
        subprocess.run(["localedef", "-i", language, "-f", encoding, FOLDER / name], check=True)
    return {"LOCPATH": str(FOLDER), "LC_ALL": name}


PLATFORMS = (
    Platform("x11", (sys.executable,)),
    Platform("pyglet3", (sys.executable,), ("pyglet", "arcade")),
    *(Platform(name, (sys.executable,), ("tcod",), _OLD_TCOD_LIMITS) for name in _OLD_TCODS),
    Platform("wine", (WITH_WINDOWS, "join"), limits=_WINE_LIMITS),
    Platform("wayland", (*_WITH_WAYLAND, sys.executable), ("pygame-ce", "tcod"), _WAYLAND_LIMITS, [400, 300]),
)
PLATFORM = {each.name: each for each in PLATFORMS}[os.environ.get("PLATFORM", "x11")]
ON_WAYLAND = PLATFORM.name == "wayland"

if __name__ == "__main__":
    print(environment_with(*_PYGLET_3)["PYTHONPATH"])
