"""A player at the terminal with one pad, as `map` and `calibrate` need."""

import os
import select
import sys
import time

import click

from engine_plugin import Joystick
from engine_plugin.formats.profile import Profile, ProfileError, find_profile, load_profile, profile_path, save_profile
from .opening import open_evdev, plugin_for

_FRAME = 0.004


class PadSession:
    """A player at the terminal, who presses a button to say which pad is meant. `pad` reads it raw, as SDL would."""

    def __init__(self) -> None:
        self.source = open_evdev(unmapped=True)
        self._plugin = plugin = plugin_for(self.source)
        self._typed = b""
        self._has_terminal = True
        self._plugin.update()
        if not plugin.joysticks:
            raise click.ClickException("no gamepad or joystick can be read. Try `esper-input doctor`")
        click.echo("Let go of the sticks, and press any button on the pad.")
        while not (
            pressed := [pad for pad in plugin.joysticks if pad.just_pressed or _is_alone(pad, plugin.joysticks)]
        ):
            self._frame()
        self.pad: Joystick = pressed[0]
        self.node = next(node for _, node in self.source.finder.opened.values() if node.device is self.pad.device)
        self._path = find_profile(self.pad.guid, self.pad.serial)
        try:
            self.profile = load_profile(self._path) if self._path else Profile()
        except ProfileError as error:
            raise click.ClickException(f"{error}. Correct or delete that file first") from error
        click.echo(f"Using {self.pad.name}.")
        buttons = self.pad.just_pressed
        while any(map(self.pad.held, buttons)):
            self.step()

    def step(self) -> None:
        """Run a frame."""
        self._frame()
        if not self.pad.connected:
            raise click.ClickException("the pad was unplugged, and nothing was saved")

    def line(self) -> str | None:
        """A line that the player has finished typing, or None."""
        if self._has_terminal and select.select([sys.stdin], [], [], 0)[0]:
            typed = os.read(sys.stdin.fileno(), 1024)
            self._typed, self._has_terminal = self._typed + typed, bool(typed)
        line, newline, rest = self._typed.partition(b"\n")
        if not newline:
            return None
        self._typed = rest
        return line.decode(errors="replace").strip().lower()

    @property
    def can_type(self) -> bool:
        """Whether more lines can come."""
        return self._has_terminal or b"\n" in self._typed

    def save(self, *, for_this_unit: bool) -> None:
        """Save the profile, for this one unit or else wherever it was read from."""
        self.profile.name = self.pad.name
        guid = self.pad.guid
        path = profile_path(guid, self.pad.serial) if for_this_unit else self._path or profile_path(guid)
        try:
            save_profile(path, self.profile)
        except (OSError, ProfileError) as error:
            raise click.ClickException(f"the profile could not be saved: {error}") from error
        click.echo(f"Saved {path}")

    def _frame(self) -> None:
        time.sleep(_FRAME)
        self._plugin.update()


def _is_alone(pad: Joystick, pads: list[Joystick]) -> bool:
    """Pedals have no button to press, so they count as chosen when they are the only device."""
    return len(pads) == 1 and not pad.device.buttons
