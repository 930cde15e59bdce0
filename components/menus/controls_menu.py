"""The `ControlsMenu` component."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from engine_plugin.components.action_map.bindings.vocabulary import used_with
from engine_plugin.components.action_map.slots import axes_of, device_of
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.capture import Capture
from engine_plugin.components.common.files import AnyPath
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.common.vectors import Way
from .menu import Menu, checked_items
from .menu_actions import DEFAULTS
from .rebinding import rebind
from .rows import Cell, Row, rows_of, title_of

_CAPTURE_SECONDS = 5
_RESET = Row("Reset to defaults")


class ControlsMenu(Menu):
    """A `Menu` that rebinds the map of some `actions`, and saves each change to `path` unless that is None.

    `titles` chooses and names the actions, as in `{"jump": "Jump"}`. `extra` has the titles of the game's own rows,
    which can be `chosen` or be among the `sliders`. `refuse(control)` can give a reason not to take a control.
    `note` says what the last change swapped, why it was refused or why it could not be saved, or is "".
    """

    __slots__ = ("_column", "_extra", "_open", "_path", "_player", "_refuse", "_row", "_rows", "_titles", "note")

    _defaults = DEFAULTS | {"clear": ["key.delete", "key.backspace", "pad.west"]}

    def __init__(
        self,
        actions: Actions,
        path: AnyPath | None,
        titles: Mapping[str, str] | None = None,
        extra: Iterable[str] = (),
        sliders: Collection[str] = (),
        *,
        refuse: Callable[[str], str | bool | None] | None = None,
    ) -> None:
        if not isinstance(actions, Actions):
            raise TypeError(f"ControlsMenu takes a player's Actions, not {quote(actions)}")
        if not (path is None or isinstance(path, str | os.PathLike)):
            raise TypeError(f"ControlsMenu takes the path of the player's file, or None, not {quote(path)}")
        super().__init__((), sliders=sliders)
        self._player, self._path, self._refuse, self._titles = actions, path, refuse, _checked(actions, titles)
        self._extra = list(dict.fromkeys((*([extra] if isinstance(extra, str) else extra), *self.sliders)))
        self._row = self._column = 0
        self._rows: tuple[object, list[Row]] = None, []
        self._open: tuple[Capture, Cell] | None = None
        self.note = ""
        self.actions.map.prompt_family = actions.map.prompt_family

    @property
    def rows(self) -> list[Row]:
        """One for each action or direction, then one that resets, then the game's own. Each has a `title` and `cells`.

        A cell has a `label` and a `control`, which is None if it is empty. The first is for keys and the mouse, the
        second for a pad, and any further ones hold the game's other defaults.
        """
        if self._rows[0] is not (prompts := self._player._prompts()):
            self._rows = prompts, [*rows_of(self._player, self._titles), _RESET, *map(Row, self._extra)]
        return self._rows[1]

    @property
    def items(self) -> Any:
        """Each `(row, column)`. Assign a dict from those that you show to their rectangles, for the pointer."""
        return self._items or [(number, column) for number, row in enumerate(self.rows) for column in _columns(row)]

    @items.setter
    def items(self, items: Iterable[Any]) -> None:
        if not isinstance(items, Mapping) or not all(isinstance(item, tuple) and len(item) == 2 for item in items):
            raise TypeError(f"a ControlsMenu's items are a dict from (row, column) to rectangle, not {quote(items)}")
        self._items = checked_items(items)

    @property
    def current(self) -> tuple[int, int]:
        """The `(row, column)` to highlight. A row with no cells has only column 0. It can be set."""
        row = min(self._row, len(self.rows) - 1)
        return row, min(self._column, _columns(self.rows[row])[-1])

    @current.setter
    def current(self, item: tuple[int, int]) -> None:
        if not any(item == (number, column) for number, row in enumerate(self.rows) for column in _columns(row)):
            raise ControlsError(f"{quote(item)} is not the (row, column) of one of this menu's cells or rows")
        self._row, self._column = item

    @property
    def capture(self) -> Capture | None:
        """The open `Capture` while it waits for the player to press something, and otherwise None."""
        return self._open[0] if self._open and self._open[0].open else None

    def save(self) -> None:
        """Save the map, as after an option has changed. If that fails, `note` says why."""
        try:
            if self._path is not None:
                self._player.map.save(self._path)
        except (OSError, ControlsError) as error:
            self.note = f"Changed, but not saved: {error.strerror if isinstance(error, OSError) else error}"

    def _go_to(self, item: tuple[int, int]) -> None:
        if 0 <= item[0] < len(self.rows):
            self._row, self._column = item[0], max(0, item[1]) if self.rows[item[0]].cells else self._column

    def _move(self, way: Way, up: int) -> None:
        (row, column), count = self.current, len(self.rows)
        if way[1]:
            self._row = (row - way[1]) % count if self.wrap else min(max(row - way[1], 0), count - 1)
        else:
            self._go_to((row, min(column + way[0], len(self.rows[row].cells) - 1)))

    def _unreachable(self) -> list[Any]:
        return []

    def _is_a_slider(self, item: tuple[int, int]) -> bool:
        return self._extra_at(item[0]) in self.sliders

    def _choose(self) -> str | None:
        self.note, (row, column) = "", self.current
        if self.rows[row] is _RESET:
            self._player.map.reset()
            self.note = "Back to the defaults"
            self.save()
        elif cells := self.rows[row].cells:
            self._listen_for(cells[column])
        return self._extra_at(row)

    def _act(self, action: str) -> None:
        row, column = self.current
        for cell in self.rows[row].cells[column : column + 1]:
            if cell.control and cell.slots:
                self._change(cell, None)

    def _carry_on(self) -> None:
        if self._open and not self._open[0].open:
            (capture, cell), self._open = self._open, None
            if capture.binding and capture.binding != cell.control:
                self._change(cell, capture.binding)
        self.actions.map.prompt_family = self._player.map.prompt_family

    def _leave(self) -> None:
        if self.capture:
            self.capture.cancel()

    def _extra_at(self, row: int) -> str | None:
        number = row - (len(self.rows) - len(self._extra))
        return self._extra[number] if 0 <= number < len(self._extra) else None

    def _listen_for(self, cell: Cell) -> None:
        if not (slot := cell.like):
            self.note = f"{cell.label} cannot be changed"
            return
        ways_out = (str(one.control) for one in self.actions.map.slots("cancel"))
        unfit = [one for one in ways_out if axes_of(slot.default) or device_of(one) not in used_with(slot.device)]
        is_a_chord = " + " in (slot.default or "") or str(slot.default).startswith("char.")  # which may need Shift
        self._open = self.actions.capture(slot, cancel=unfit, chord=is_a_chord, timeout=_CAPTURE_SECONDS), cell

    def _change(self, cell: Cell, control: str | None) -> None:
        controls = self._player.map
        before, label = controls._bound(), self._player.label_of(control)
        if reason := control and self._refuse and self._refuse(control):
            self.note = reason if isinstance(reason, str) else f"{label} cannot be used"
        else:
            self.note = rebind(controls, self._titles, cell.slots, control, label)
        if controls._bound() is not before:
            self.save()


def _checked(actions: Actions, titles: Mapping[str, str] | None) -> dict[str, str]:
    names, sequences = actions.map._action_names, actions.map._outline.sequence_actions
    if titles is None:
        return {action: title_of(action, "", {}) for action in names if not actions.map._follows_others(action)}
    if not isinstance(titles, Mapping):
        raise TypeError(f'titles takes a dict such as {{"jump": "Jump"}}, not {quote(titles)}')
    for action in sequences.intersection(titles):
        raise ControlsError(f"{quote(action)} is a sequence, which has no bindings of its own; list its steps")
    return {names[action]: title for action, title in titles.items()}


def _columns(row: Row) -> range:
    return range(len(row.cells) or 1)
