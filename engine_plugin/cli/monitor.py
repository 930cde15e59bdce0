"""`esper-input monitor`."""

import math
import os
import sys
import time

import click

from engine_plugin import Actions, Gamepad, Joystick, PadButton, Plugin
from engine_plugin.components.devices.device import printable
from .monitor_readings import ReportRates, one_for_each_layer, reading_of
from .opening import open_controls, open_pads, plugin_for

RUMBLE_HINT = "Press Start (a joystick's button 0) to test the rumble."


@click.command()
@click.argument("controls", type=click.Path(), required=False)
@click.option("--overrides", type=click.Path(exists=True), help="A player's saved changes to lay over CONTROLS.")
@click.option("--terminal", is_flag=True, help="Use the terminal even though there is a display.")
@click.option("--seconds", type=click.FloatRange(0), default=math.inf, help="Stop after this long.")
def monitor(controls: str | None, overrides: str | None, terminal: bool, seconds: float) -> None:
    """Show the keyboard, the mouse and every pad live, and the actions of a CONTROLS file.

    The window's history shows what each control did, and why a sequence did not match. The wheel scrolls it.
    The terminal shows pads, and the actions that they work.
    """
    if overrides and not controls:
        raise click.UsageError("--overrides needs a CONTROLS file to go over")
    layers = one_for_each_layer(open_controls(controls, overrides)) if controls else []
    source = open_pads()
    plugin = plugin_for(source, *layers)
    rates, end = ReportRates(source), time.monotonic() + seconds
    click.get_current_context().call_on_close(rates.close)
    rumbles: dict[Gamepad | Joystick, str] = {}

    def frame() -> dict[Gamepad | Joystick, str] | None:
        """Run a frame and give each pad's status line, or None when the time is up."""
        plugin.update()
        for pad in _pads(plugin):
            if {PadButton.START, "joy.button_0"}.intersection(pad.just_pressed):
                rumbles[pad] = "rumble started" if pad.rumble(0.8, 0.8, 0.4) else "no rumble"
        status = {pad: _status(pad, rates.read(pad.device), rumbles.get(pad)) for pad in _pads(plugin)}
        return status if time.monotonic() < end else None

    if (sys.platform != "linux" or os.environ.get("DISPLAY")) and not terminal:
        try:
            from engine_plugin.cli.monitor_window import MonitorWindow

            window = MonitorWindow(plugin, layers, RUMBLE_HINT)
        except Exception as error:
            click.echo(f"No window could be opened ({error}), so this uses the terminal.", err=True)
        else:
            return window.run(frame)
    shown = None
    while (status := frame()) is not None:
        text = "\n".join(f"{pad.name}: {line}\n  {_controls(pad)}" for pad, line in status.items())
        text += "".join(f"\n{_actions(layer)}" for layer in layers if text)
        if text != shown:
            shown = text
            if sys.stdout.isatty():
                click.clear()
            click.echo(f"{text}\n{RUMBLE_HINT} Ctrl+C quits." if text else "Waiting for a pad. Ctrl+C quits.")
        time.sleep(1 / 30)


def _pads(plugin: Plugin) -> list[Gamepad | Joystick]:
    pads: list[Gamepad | Joystick] = [*plugin.gamepads, *plugin.joysticks]
    return [pad for pad in pads if pad.connected]


def _status(pad: Gamepad | Joystick, rate: float | None, rumble: str | None) -> str:
    state, percent = pad.battery
    battery = "battery unknown" if state == "unknown" else f"{state} {percent}%" if percent >= 0 else state
    return ", ".join(filter(None, (None if rate is None else f"{rate:.0f} reports/s", battery, rumble)))


def _actions(actions: Actions) -> str:
    readings = (reading_of(actions, name) for name in actions.map.actions(actions.layer))
    return printable(f"[{actions.layer}] {', '.join(filter(None, readings))}")


def _controls(pad: Gamepad | Joystick) -> str:
    buttons = pad.device.buttons if isinstance(pad, Joystick) else PadButton
    down = [button for button in buttons if pad.held(button) or pad.pressed(button)]
    if isinstance(pad, Joystick):
        return " ".join([*(f"{value:+.2f}" for value in pad.axes), *(name.removeprefix("joy.") for name in down)])
    sticks = "left {:+.2f} {:+.2f}  right {:+.2f} {:+.2f}".format(*pad.left_stick, *pad.right_stick)
    parts = [sticks, f"triggers {pad.left_trigger:.2f} {pad.right_trigger:.2f}"]
    if pad.motion:
        parts.append("gyro {:+d} {:+d} {:+d}".format(*(round(math.degrees(rate)) for rate in pad.motion.gyro)))
    parts += (f"finger {x:.2f} {y:.2f}" for _, x, y in (pad.touchpad.fingers if pad.touchpad else ()))
    return "  ".join([*parts, ", ".join(map(pad.label, down))])
