"""The window of `esper-input monitor`, drawn with the sample game's canvas."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pyglet

from engine_plugin import Actions, Gamepad, Joystick, PadAxis, PadButton, Plugin
from engine_plugin.components.devices.device import printable
from engine_plugin.hosts.choose import host_of, window_source
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import AMBER, MUTED, NIGHT, PANEL, SLATE, TEAL, WHITE
from sample_game.drawing.window import open_window
from .monitor_desk import ACTIONS_PER_PANEL, Desk, draw_actions
from .monitor_history import History

_PER_PAGE, _PAGE_SECONDS = 2, 5
_HALF, _WHOLE = 462, 936  # a panel's widths
_HISTORY_LINES = 12
_STICK_RADIUS = 38
_FASTEST_TURN = 3.14  # radians a second, at the end of a bar


class Panel(NamedTuple):
    """One box of the monitor. `draw` is given its top left corner and its width."""

    title: str
    status: str
    draw: Callable[[complex, float], None]


class MonitorWindow:
    """The keyboard and the mouse, the history, and two further panels to a page. With more, the pages take turns."""

    def __init__(self, plugin: Plugin, layers: list[Actions], hint: str) -> None:
        self._window = open_window("esper-input monitor")
        if host := host_of(self._window):
            plugin.add_source(window_source(host, self._window))
        self._window.push_handlers(on_key_press=lambda *_: pyglet.event.EVENT_HANDLED)  # or Escape would close it
        self._canvas = Canvas(self._window)
        self._desk, self._layers, self._hint = Desk(self._canvas, plugin), layers, hint
        self._history, self._pointer, self._lines_back = History(plugin, layers), plugin.pointer, 0.0

    def run(self, frame: Callable[[], dict[Gamepad | Joystick, str] | None]) -> None:
        """Draw what `frame` gives until it gives None or the window is closed."""

        def tick(dt: float) -> None:
            if (status := frame()) is None or not self._window.context:
                pyglet.app.exit()
                return
            self._desk.note()
            new_lines = len(self._history.note()) * bool(self._lines_back)  # what is being read stays where it is
            most = len(self._history.lines) - _HISTORY_LINES
            self._lines_back = max(0, min(self._lines_back + new_lines + 3 * self._pointer.scroll.y, most))
            self._window.on_draw = lambda: self._draw(status)
            self._window.draw(dt)

        pyglet.clock.schedule_interval(tick, 1 / 60)
        pyglet.app.run(None)

    def _panels(self, pads: dict[Gamepad | Joystick, str]) -> list[Panel]:
        panels = [Panel(pad.name, status, partial(self._pad, pad)) for pad, status in pads.items()]
        for actions in self._layers:
            names = actions.map.actions(actions.layer)
            for first in range(0, len(names), ACTIONS_PER_PANEL):
                draw = partial(draw_actions, self._canvas, actions, names[first : first + ACTIONS_PER_PANEL])
                panels.append(Panel(f"[{printable(actions.layer)}]", "Actions, with this layer on top", draw))
        return panels

    def _draw(self, pads: dict[Gamepad | Joystick, str]) -> None:
        canvas, panels = self._canvas, self._panels(pads)
        canvas.begin()
        page = int(time.monotonic() / _PAGE_SECONDS) % max(1, -(-len(panels) // _PER_PAGE))
        others = panels[min(page * _PER_PAGE, max(0, len(panels) - _PER_PAGE)) :][:_PER_PAGE]
        upper = [Panel("Keyboard and mouse", self._desk.status, self._desk.draw), *others[:-1]]
        lower = [*others[-1:], Panel("History", "Seconds, control and actions. The wheel scrolls it", self._lines)]
        for row, shown in enumerate((upper, lower)):
            width = _HALF if len(shown) > 1 else _WHOLE
            for column, (title, status, draw) in enumerate(shown):
                corner = complex(12 + column * 474, 528 - row * 252)
                canvas.box(corner + width / 2 - 121j, width, 242, PANEL, 12)
                canvas.text(corner + 16 - 20j, title[:46], 15, WHITE, "left", bold=True)
                canvas.text(corner + 16 - 40j, status, 11, MUTED, "left")
                draw(corner, width)
        hint = self._hint if pads else "Plug a pad in, and it shows here."
        canvas.text(480 + 16j, f"{hint} Close the window to quit.", 12, MUTED)
        canvas.flush()

    def _lines(self, corner: complex, width: float) -> None:
        canvas, lines = self._canvas, list(self._history.lines)
        for row, line in enumerate(lines[: len(lines) - int(self._lines_back)][-_HISTORY_LINES:]):
            at, room = corner - 1j * (62 + row * 15), int(width / 6)
            canvas.text(at + 64, f"{line.time:.3f}", 10, MUTED, "right")
            if line.is_a_miss:
                canvas.text(at + 76, printable(line.result)[: room - 8], 10, AMBER, "left")
            else:
                canvas.text(at + 76, line.control[:28], 10, MUTED, "left")
                canvas.text(at + 232, printable(line.result)[: room - 34], 10, WHITE, "left")

    def _pad(self, pad: Gamepad | Joystick, corner: complex, width: float) -> None:
        if isinstance(pad, Gamepad):
            self._gamepad(corner, pad)
        else:
            self._joystick(corner, pad)

    def _gamepad(self, corner: complex, pad: Gamepad) -> None:
        canvas = self._canvas
        sticks = (PadAxis.LEFT_STICK, pad.left_stick), (PadAxis.RIGHT_STICK, pad.right_stick)
        for place, (axis, value) in enumerate(sticks):
            if pad.has(axis):
                at = corner + 62 + place * 104 - 98j
                canvas.disc(at, _STICK_RADIUS, NIGHT)
                canvas.disc(at, _STICK_RADIUS * pad.device.dead_zone(axis), SLATE)
                canvas.disc(at + complex(*pad.raw(axis)) * _STICK_RADIUS, 6, AMBER, line=1.5)
                canvas.disc(at + complex(*value) * _STICK_RADIUS, 3.5, TEAL)
                canvas.text(at - 49j, f"{value.x:+.2f} {value.y:+.2f}", 10, MUTED)
        for place, trigger in enumerate(filter(pad.has, (PadButton.LEFT_TRIGGER, PadButton.RIGHT_TRIGGER))):
            self._bar(corner + 262 - 1j * (64 + place * 17), 183, pad.label(trigger), 0, pad.value(trigger))
        width = 84 if pad.touchpad else 183
        for place, rate in enumerate(pad.motion.gyro if pad.motion else ()):
            name, share = ("Pitch", "Yaw", "Roll")[place], min(max(rate / _FASTEST_TURN, -1), 1)
            self._bar(corner + 262 - 1j * (108 + place * 17), width, name, 0.5, (share + 1) / 2)
        if pad.touchpad:
            canvas.box(corner + 400 - 125j, 90, 46, NIGHT, 6)
            for _, x, y in pad.touchpad.fingers:
                canvas.disc(corner + 360 + x * 80 - 1j * (107 + y * 36), 5, TEAL)
        self._buttons(corner - 172j, pad, {button: pad.label(button) for button in PadButton if pad.has(button)}, 7)

    def _joystick(self, corner: complex, pad: Joystick) -> None:
        for number, value in enumerate(pad.axes[:12]):
            at = corner + 40 + number % 3 * 146 - 1j * (66 + number // 3 * 19)
            self._bar(at, 112, str(number), 0.5, (value + 1) / 2)
        labels = {
            name: name.removeprefix("joy.button_").removeprefix("joy.hat_").replace("_", " ")
            for name in pad.device.buttons
        }
        self._buttons(corner - 150j, pad, labels, 10 if len(labels) <= 40 else 20)

    def _bar(self, left: complex, width: float, label: str, start: float, end: float) -> None:
        self._canvas.box(left + width / 2, width, 12, NIGHT, 4)
        self._canvas.box(left + width * (start + end) / 2, max(2, width * abs(end - start)), 12, TEAL, 4)
        self._canvas.text(left - 8, label, 11, MUTED, "right")

    def _buttons(self, left: complex, pad: Gamepad | Joystick, labels: dict[str, str], columns: int) -> None:
        width = 434 / columns
        for place, (button, label) in enumerate(list(labels.items())[: 4 * columns]):
            at = left + 14 + width * (place % columns + 0.5) - 1j * (place // columns) * 19
            is_down = pad.held(button) or pad.pressed(button)
            self._canvas.box(at, width - 3, 16, TEAL if is_down else NIGHT, 4)
            self._canvas.text(at, label, 9, NIGHT if is_down else MUTED)
