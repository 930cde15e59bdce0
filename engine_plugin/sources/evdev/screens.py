"""Whether a laptop has another screen, so that closing its lid need not suspend the game."""

from contextlib import suppress
from pathlib import Path

DRM = Path("/sys/class/drm")
_BUILT_IN = ("eDP", "LVDS", "DSI", "DPI", "SPI", "Unknown", "Writeback", "Virtual")


def has_external_screen() -> bool:
    """Whether an outside connector is driving a screen. `enabled` is read, since `status` can probe the cable."""
    for connector in DRM.glob("card*-*"):
        if not connector.name.partition("-")[2].startswith(_BUILT_IN):
            with suppress(OSError):
                if (connector / "enabled").read_text().strip() == "enabled":
                    return True
    return False
