"""The `Menu` component."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from math import dist
from typing import Any, ClassVar, cast

from engine_plugin.components.action_map.bindings.parsing import Specs
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.claimant import Claimant, Rank
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.common.rectangles import Rectangle, centre_of, checked_rectangles, next_along, smallest_at
from engine_plugin.components.common.vectors import Pair, Way
from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.devices.state import DeviceEdge
from engine_plugin.components.pointer.pointer import PointerState
from .menu_actions import DEFAULTS, POINTING, MenuActions
from .results import Results

Items = list[Any] | dict[Any, Rectangle]

_LOOK_BACK = 32  # items, for a neighbour that is still there


class Menu(Claimant):
    """On an entity, a menu that keys, a pad and the pointer all work. It draws nothing.

    The game's actions do not hear its controls, and only the newest menu hears a device. Beside a `Seat` it hears only
    the seat's. With `wrap`, a move past the end comes in at the other. Left and right adjust the items in `sliders`.
    `controls` replaces the bindings of `move`, `choose` or `cancel`, as in `{"cancel": ["key.escape", "pad.start"]}`.
    """

    __slots__ = ("_current", "_index", "_items", "_rectangle", "_results", "sliders", "wrap")

    _rank = Rank.MENU
    _shared = tuple(POINTING)
    _defaults: ClassVar[Mapping[str, Specs]] = DEFAULTS

    def __init__(
        self,
        items: Iterable[Any] | Mapping[Any, Any],
        wrap: bool = False,
        sliders: Collection[Any] = (),
        controls: Mapping[str, Specs] | None = None,
    ) -> None:
        self._items: Items = checked_items(items)
        self._current: Any = None
        self._rectangle: Rectangle | None = None
        self._index, self._results = 0, Results()
        self.wrap, self.sliders = wrap, [sliders] if isinstance(sliders, str) else list(sliders)
        super().__init__(MenuActions(self._defaults, controls))

    @property
    def actions(self) -> Actions:
        """Its own, which have `move`, `choose` and `cancel`, for prompts."""
        return self._state

    @property
    def items(self) -> Any:
        """A list, which up and down go through, or a dict from item to rectangle, which all four ways and the pointer
        work. It can be assigned again, and if `current` is not among the new ones, its nearest neighbour takes over.
        """
        return self._items

    @items.setter
    def items(self, items: Iterable[Any] | Mapping[Any, Any]) -> None:
        self._settle()
        old, new = list(self._items), checked_items(items)
        self._items = new
        if isinstance(new, list) and len(new) != len(old) and self._current not in new:
            earlier = (item for item in reversed(old[: self._index][-_LOOK_BACK:]) if item in new)
            self._index = next((new.index(item) + 1 for item in earlier), 0)
        self._settle()

    @property
    def current(self) -> Any:
        """The item to highlight, or None if there are none. It can be set to any of them."""
        self._settle()
        return self._current

    @current.setter
    def current(self, item: Any) -> None:
        if item not in list(self._items):
            raise ControlsError(f"{quote(item)} is not one of this menu's items")
        self._go_to(item)

    @property
    def chosen(self) -> Any:
        """The item that the player chose in this frame or step, or None."""
        return next(iter(self._results.shown("chosen")), None)

    @property
    def cancelled(self) -> bool:
        """Whether the player backed out in this frame or step."""
        return bool(self._results.shown("cancelled"))

    @property
    def adjusted(self) -> int:
        """The presses of right, less those of left, on the `current` slider in this frame or step."""
        return sum(self._results.shown("adjusted"))

    @property
    def slid(self) -> float | None:
        """How far along the `current` slider the pointer is dragging, from 0 at its left to 1, or None."""
        slid = self._results.slid()
        return slid[1] if slid and slid[0] == self.current and self._is_a_slider(slid[0]) else None

    def _go_to(self, item: Any) -> None:
        self._current = item
        self._settle()

    def _is_a_slider(self, item: Any) -> bool:
        return item in self.sliders

    def _choose(self) -> Any:
        """Act on the current item, and give what the game is to be told was chosen, if anything."""
        return self.current

    def _act(self, action: str) -> None:
        """Take a press of an action that a subclass has added."""

    def _carry_on(self) -> None:
        """Finish what a subclass has left for a later frame."""

    def _leave(self) -> None:
        """It has been taken off its entity."""

    def _move(self, way: Way, up: int) -> None:
        """Go a straight way. `up` is the sign of the rectangles' y, going up."""
        current, items = self.current, self._items
        if isinstance(items, dict):
            self._go_to(self._ahead(current, (way[0], way[1] * up)) if items else None)
        elif items and (self.wrap or 0 <= self._index - way[1] < len(items)):
            self._index = (self._index - way[1]) % len(items)
            self._go_to(items[self._index])

    def _ahead(self, item: Any, way: Way) -> Any:
        rectangles = cast(dict[Any, Rectangle], self._items)
        origin, listed = rectangles[item], list(rectangles.values())
        found = next_along(way, origin, listed) or (self.wrap and next_along(way, _behind(way, origin, listed), listed))
        return self._item_in(found) if found and found != origin else item

    def _unreachable(self) -> list[Any]:
        if not (self._items and isinstance(self._items, dict)):
            return []
        reached, waiting = {self.current}, [self.current]
        while waiting:
            item = waiting.pop()
            ways = [(0, 1), (0, -1)] if self._is_a_slider(item) else [(0, 1), (0, -1), (1, 0), (-1, 0)]
            new = {self._ahead(item, way) for way in ways} - reached
            reached |= new
            waiting += new
        return [item for item in self._items if item not in reached]

    def _item_at(self, place: Pair) -> Any:
        found = smallest_at(place, self._items.values()) if isinstance(self._items, dict) else None
        return self._item_in(found) if found else None

    def _item_in(self, rectangle: Rectangle) -> Any:
        return next(item for item, own in cast(dict[Any, Rectangle], self._items).items() if own is rectangle)

    def _wants(self, press: DeviceEdge) -> bool:
        place = place_at(press.track.owner, press.position) if press.track.control == MouseButton.LEFT else None
        return place is not None and self._item_at(place) is not None

    def _settle(self) -> None:
        """Keep `_current` on an item, and note where that is. The game may have changed the items in place."""
        items, current = self._items, self._current
        if not items:
            self._current = None
        elif isinstance(items, dict):
            if not isinstance(current, Hashable) or current not in items:
                near = centre_of(self._rectangle or next(iter(items.values())))
                self._current = min(items, key=lambda item: dist(centre_of(items[item]), near))
            self._rectangle = items[self._current]
        elif items[self._index : self._index + 1] != [current]:
            self._index = items.index(current) if current in items else min(self._index, len(items) - 1)
            self._current = items[self._index]


def place_at(pointer: object, position: float) -> Pair | None:
    """Where the pointer was at a position in the log. One that is locked, or was never seen, points at nothing."""
    if not isinstance(pointer, PointerState) or pointer.locked or not (motion := pointer.motion.at(position).value):
        return None
    return pointer.fit(pointer.views.frame).place(motion)


def checked_items(items: Iterable[Any] | Mapping[Any, Any]) -> Items:
    """A list or a dict of our own, or `TypeError`."""
    if isinstance(items, Mapping):
        return dict(zip(items, checked_rectangles(items.values(), "a Menu's rectangles"), strict=True))
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(f"a Menu takes a list of items, or a dict from item to rectangle, not {quote(items)}")
    return list(items)


def _behind(way: Way, origin: Rectangle, rectangles: list[Rectangle]) -> Rectangle:
    """A rectangle that is level with another, and has all of these ahead of it."""
    along, sign = (0, way[0]) if way[0] else (1, way[1])
    ends = [one[along] + one[along + 2] * (sign < 0) for one in rectangles]
    end = (min(ends) if sign > 0 else max(ends)) - sign
    return (end, origin[1], 0, origin[3]) if way[0] else (origin[0], end, origin[2], 0)
