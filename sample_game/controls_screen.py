"""The controls screen: a keyboard column and a pad column, sliders and switches, worked by keys, pad or mouse."""

from typing import Literal, NamedTuple

from engine_plugin import ActionMap, Actions, Capture, Slot
from sample_game import menu_layout as layout
from sample_game.controls import LAYER, Controls
from sample_game.menu_mouse import MenuMouse
from sample_game.roster import LEFT_KEYS

CAPTURE_SECONDS = 5


class Keys(NamedTuple):
    label: str
    action: str
    part: str = ""
    columns: tuple[int, ...] = (0, 1, 2, 3)  # two for the keyboard and the mouse, and two for a pad


class Slider(NamedTuple):
    label: str
    actions: tuple[str, ...]
    option: Literal["scale", "dead_zone"]
    low: float
    high: float
    notch: float


class Switch(NamedTuple):
    label: str
    action: str
    option: Literal["invert", "toggle"]
    on: object
    device: Literal["gamepad"] | None = None


RESET, BACK = "Reset to defaults", "Back"
ROWS: tuple[Keys | Slider | Switch | str, ...] = (
    Keys("Left", "move", "left"),
    Keys("Right", "move", "right"),
    Keys("Jump", "jump"),
    Keys("Shoot", "shoot"),
    Keys("Aim", "aim", columns=(2,)),
    Keys("Aim by gyro", "steady", columns=(2, 3)),
    Slider("Stick sensitivity", ("move",), "scale", 1, 2.5, 0.1),
    Slider("Stick dead zone", ("move", "aim"), "dead_zone", 0, 0.5, 0.05),
    Switch("Invert the stick's aim", "aim", "invert", "y", "gamepad"),
    Switch("Charge without holding", "shoot", "toggle", True),
    RESET,
    BACK,
)


class ControlsScreen:
    """The keyboard column is that of one `scheme`. All pads share the pad column."""

    def __init__(self, mouse: MenuMouse, shell: Actions, controls: Controls, scheme: str, column: int) -> None:
        self.row, self.column, self.notice = 0, column, ""
        self.capture: Capture | None = None
        self.is_open = True
        self._mouse, self._shell, self._controls, self._scheme = mouse, shell, controls, scheme

    def slot(self, row: Keys, column: int) -> Slot:
        """A cell's slot, which is a new and empty one if the map has none."""
        is_pad = column >= 2
        slots = self._map(is_pad).slots(row.action)
        own = [slot for slot in slots if slot.part == row.part and (slot.device == "gamepad") == is_pad]
        blank = Slot(row.action, LAYER, row.part, device="gamepad" if is_pad else "keyboard")
        return [*own, blank, blank][column % 2]

    def level(self, row: Slider) -> float:
        return float(self._map(True).option(row.actions[0], row.option, "gamepad"))

    def is_on(self, row: Switch) -> bool:
        return bool(self._map(row.device == "gamepad").option(row.action, row.option, row.device))

    def process(self) -> None:
        shell = self._shell
        if self.capture:
            return self._finish(self.capture)
        self.row = (self.row + shell.presses("down") - shell.presses("up")) % len(ROWS)
        is_chosen = self._point() or shell.pressed("confirm")
        row, sideways = ROWS[self.row], shell.presses("right") - shell.presses("left")
        self.is_open = not (shell.pressed("back") or (row == BACK and is_chosen))
        if isinstance(row, Keys):
            self.column = min(max(self.column + sideways, row.columns[0]), row.columns[-1])
            slot = self.slot(row, self.column)
            if is_chosen:
                cancel = self._controls.shell.bindings("pause")
                self.capture, self.notice = shell.capture(slot, cancel=cancel, timeout=CAPTURE_SECONDS), ""
            elif shell.pressed("clear"):
                self._map(self.column >= 2).assign(slot, None)
                self._keep("Cleared")
        elif isinstance(row, Slider):
            self._slide(row, self.level(row) + sideways * row.notch)
        elif isinstance(row, Switch) and (is_chosen or sideways):
            value = None if self.is_on(row) else row.on
            self._map(row.device == "gamepad").set_option(row.action, row.option, value, row.device)
            self._keep("Saved")
        elif row == RESET and is_chosen:
            self._reset()

    def _map(self, is_pad: bool) -> ActionMap:
        return self._controls.maps[LEFT_KEYS if is_pad else self._scheme]

    def _point(self) -> bool:
        """Follow the mouse, and say whether it has clicked on a row."""
        for start, end in self._mouse.pulls:
            place = layout.CONTROLS.row_at(start)
            if place is not None and layout.column_at(start) is not None and isinstance(row := ROWS[place], Slider):
                self.row = place
                self._slide(row, row.low + layout.share_of_slider(end) * (row.high - row.low))
        at = self._mouse.point
        if at is None or (place := layout.CONTROLS.row_at(at)) is None:
            return False
        column = layout.column_at(at)
        self.row, self.column = place, self.column if column is None else column
        return self._mouse.clicked is not None

    def _slide(self, row: Slider, level: float) -> None:
        level = round(min(max(round(level / row.notch) * row.notch, row.low), row.high), 2)
        if level != self.level(row):
            for action in row.actions:
                self._map(True).set_option(action, row.option, level, "gamepad")
            self._keep("Saved")

    def _finish(self, capture: Capture) -> None:
        row, is_pad = ROWS[self.row], self.column >= 2
        if capture.open or not isinstance(row, Keys):
            return
        self.capture = None
        if capture.binding is None:
            self.notice = "Nothing changed"
        elif user := self._controls.other_user(LEFT_KEYS if is_pad else self._scheme, capture.binding):
            self.notice = f"{self._shell.label_of(capture.binding)} is used for {user}"
        elif capture.binding.startswith("mouse.") and self._scheme != LEFT_KEYS:
            self.notice = "The mouse is the other player's"
        else:
            clashed = self._map(is_pad).assign(self.slot(row, self.column), capture.binding, swap=True)
            others = [other for other in clashed if other not in self._map(is_pad).slots(other.action)]
            verb = "Swapped with" if others else "Shared with"
            self._keep(f"{verb} {(clashed[0].part or clashed[0].action).title()}" if clashed else "Saved")

    def _reset(self) -> None:
        for is_pad in (False, True):
            self._map(is_pad).reset()
        self._keep("Back to the defaults")

    def _keep(self, notice: str) -> None:
        self.notice = self._controls.keep() or notice
