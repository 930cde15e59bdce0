"""The monitor's panels for the keyboard, the mouse and a controls file's actions."""

from collections.abc import Sequence
from time import monotonic

from engine_plugin import Actions, Key, MouseButton, Plugin, Vec2
from engine_plugin.components.devices.device import printable
from engine_plugin.components.keyboard.key_table import NUMPAD_CHARACTERS
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import MUTED, NIGHT, TEAL, WHITE
from .monitor_readings import GLOW, reading_of

ACTIONS_PER_PANEL = 27
_COLUMNS = 22.6
# Each key, with its width and its print where they are not the usual. A dash is a gap.
_ROWS = """
escape:1:Esc -:1 f1 f2 f3 f4 -:.5 f5 f6 f7 f8 -:.5 f9 f10 f11 f12 -:.3 print_screen:1:Prt scroll_lock:1:Scr pause:1:Brk
grave digit_1 digit_2 digit_3 digit_4 digit_5 digit_6 digit_7 digit_8 digit_9 digit_0 minus equal backspace:2:Back \
-:.3 insert:1:Ins home:1:Hm page_up:1:PU -:.3 num_lock:1:Nm numpad_divide numpad_multiply numpad_minus
tab:1.5 q w e r t y u i o p left_bracket right_bracket backslash:1.5 -:.3 delete:1:Del end page_down:1:PD \
-:.3 numpad_7 numpad_8 numpad_9 numpad_plus
caps_lock:1.75:Caps a s d f g h j k l semicolon apostrophe enter:2.25 -:3.6 numpad_4 numpad_5 numpad_6
left_shift:2.25:Shift z x c v b n m comma period slash right_shift:2.75:Shift -:1.3 up:1:↑ \
-:1.3 numpad_1 numpad_2 numpad_3 numpad_enter:1:Ent
left_ctrl:1.5:Ctrl left_super:1.25:Sup left_alt:1.25:Alt space:6 right_alt:1.25:Alt right_super:1.25:Sup menu:1:≡ \
right_ctrl:1.5:Ctrl -:.3 left:1:← down:1:↓ right:1:→ -:.3 numpad_0:2 numpad_period
"""


def _caps() -> dict[Key, tuple[float, int, float, str]]:
    """Each key's middle and row, its width, and any print of its own. A letter's is 1 wide."""
    caps = {}
    for row, line in enumerate(_ROWS.strip().splitlines()):
        left = 0.0
        for name, _, rest in (word.partition(":") for word in line.split()):
            units, _, print_on_it = rest.partition(":")
            width = float(units or 1)
            if name != "-":
                key = Key[name.upper()]
                caps[key] = left + width / 2, row, width, print_on_it or NUMPAD_CHARACTERS.get(key, "")
            left += width
    return caps


class Desk:
    """The panel for the keyboard and the mouse. Call `note` once a frame, so that a tap outlasts its frame."""

    def __init__(self, canvas: Canvas, plugin: Plugin) -> None:
        self._canvas, self._keyboard, self._pointer = canvas, plugin.keyboard, plugin.pointer
        self._caps = _caps()
        self._pressed_at: dict[str, float] = {}
        self._typed, self._scrolled = "", Vec2(0, 0)

    def note(self) -> None:
        """Take the frame's input."""
        self._pressed_at |= dict.fromkeys((*self._keyboard.just_pressed, *self._pointer.just_pressed), monotonic())
        for character in self._keyboard.text:
            self._typed = self._typed[:-1] if character == "\b" else (self._typed + character.replace("\n", " "))[-24:]
        self._scrolled += self._pointer.scroll

    @property
    def status(self) -> str:
        """The keys that are down, as a controls file spells them, or else what was typed."""
        down = [str(key) for key in Key if self._is_lit(key)]
        return " ".join(down)[:64] or (f"Typed: {printable(self._typed)}" if self._typed else "Press a key")

    def draw(self, corner: complex, width: float) -> None:
        """Draw it in a panel."""
        unit = (width - 28) / _COLUMNS
        size = 12 if unit > 30 else 8
        for key, (middle, row, units, label) in self._caps.items():
            at, label = corner + 14 + middle * unit - 1j * (66 + row * 24), label or self._keyboard.label(key)
            _chip(self._canvas, at, complex(units * unit, 24), label, self._is_lit(key), size)
        for place, button in enumerate(MouseButton):
            _chip(self._canvas, corner + 40 + place * 52 - 220j, 52 + 22j, button.name.title(), self._is_lit(button), 9)
        (x, y), (across, up) = self._pointer.position, self._scrolled
        words = f"at {x:.0f}, {y:.0f}   wheel {across:+g}, {up:+g}"
        self._canvas.text(corner + width - 14 - 220j, words, 11, MUTED, "right")

    def _is_lit(self, control: str) -> bool:
        is_held = (self._keyboard if isinstance(control, Key) else self._pointer).held(control)
        return is_held or monotonic() - self._pressed_at.get(control, -GLOW) < GLOW


def draw_actions(canvas: Canvas, actions: Actions, names: Sequence[str], corner: complex, width: float) -> None:
    """Draw some of a layer's actions in a panel."""
    column = (width - 30) / 3
    for place, name in enumerate(names):
        reading = reading_of(actions, name)
        at = corner + 15 + (place % 3 + 0.5) * column - 1j * (66 + place // 3 * 20)
        _chip(canvas, at, column + 20j, printable(reading or name)[-24:], bool(reading), 10)


def _chip(canvas: Canvas, at: complex, area: complex, label: str, is_lit: bool, size: float) -> None:
    canvas.box(at, area.real - 2, area.imag - 2, TEAL if is_lit else NIGHT, 4)
    canvas.text(at, label, size, NIGHT if is_lit else WHITE if size > 9 else MUTED)
