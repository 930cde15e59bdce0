"""From each menu's actions to its moves and choices, in the order that the player made them."""

from collections import deque
from collections.abc import Iterator, Mapping
from math import inf
from typing import Any, NamedTuple, cast

from engine_plugin.components.actions.claimant import Claimant
from engine_plugin.components.actions.track import ActionEdge
from engine_plugin.components.common.vectors import NEUTRAL, Pair, Way, straightened, way_of
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED
from engine_plugin.components.history.view import View
from engine_plugin.components.menus.menu import Menu, place_at
from engine_plugin.components.menus.results import Kind
from engine_plugin.systems.actions.activation import Activation, Threshold
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.input.system import InputSystem

_MOST_WAITING = 1000
_LONGEST_WAIT = 0.25  # seconds, for a step


class MenuSystem:
    """One world's menus. `next_timer` is when a game that waits must run its next frame for them."""

    def __init__(self, inputs: InputSystem) -> None:
        self.next_timer = inf
        self._inputs = inputs
        self._followers: dict[Player, _Follower] = {}

    def process(self, claimants: Mapping[Player, Claimant]) -> None:
        """Do what this frame's edges say."""
        followers, frame = self._followers, self._inputs.views.frame
        if followers.keys() != claimants.keys():
            for player in followers.keys() - claimants.keys():
                followers.pop(player).leave(frame.start)
            for player in (player for player in claimants if player not in followers):
                followers[player] = _Follower(cast(Menu, claimants[player]), player, self._inputs)
        self.next_timer = inf
        for follower in followers.values():
            try:
                follower.follow()
            except Exception as error:  # the game's own, which must not cost the frame its other input
                self._inputs.errors.append(error)
            if follower.waiting:
                self.next_timer = frame.now


class _Command(NamedTuple):
    """One of a menu's actions or "drop" or "abandon", with the `way` of a move or the `place` of the pointer."""

    name: str
    position: float
    device: DeviceState
    way: Way = NEUTRAL
    place: Pair | None = None


class _Follower:
    """One menu. A view can show one choice, or one slider's changes, so what would make a second is `waiting`."""

    def __init__(self, menu: Menu, player: Player, inputs: InputSystem) -> None:
        self.waiting: deque[_Command] = deque(maxlen=_MOST_WAITING)
        self._menu, self._player, self._inputs = menu, player, inputs
        self._is_sliding = False
        self._grabbed: Any = None  # the item over which the pointer's button went down
        self._shown: set[Kind] = set()
        self._shown_at = -inf

    def follow(self) -> None:
        """Work the menu through one frame."""
        inputs, frame, menu = self._inputs, self._inputs.views.frame, self._menu
        menu._results.views = inputs.views
        if self.waiting:
            self._drop_what_is_stale(frame)
        self.waiting += self._commands(self._player.state.log.between(frame.start, frame.end))
        menu._carry_on()
        if self._shown and not (menu._results.is_waiting_for_a_step() and frame.now < self._shown_at + _LONGEST_WAIT):
            self._shown.clear()
        while self.waiting and self._can_show(self.waiting[0]):
            command = self.waiting.popleft()
            self._obey(command._replace(position=max(command.position, frame.start)))

    def leave(self, position: float) -> None:
        """The menu has been taken off its entity."""
        self.let_go(position)
        self._menu._leave()

    def let_go(self, position: float) -> None:
        """End any press of the pointer's."""
        if self._is_sliding:
            self._menu._results.add(position, "slid", None)
        self._grabbed, self._is_sliding = None, False

    def _drop_what_is_stale(self, frame: View) -> None:
        """That is what came from a device which something else now has, and all that came before an absence."""
        has_skipped = not (self._inputs.is_routine or self._inputs.began == frame.start)
        taken = {device for claim in self._player.claims.before for device in claim.devices}
        kept = [command for command in self.waiting if not (has_skipped or command.device in taken)]
        if len(kept) < len(self.waiting):
            self.waiting = deque(kept, _MOST_WAITING)
            self.let_go(frame.start)

    def _commands(self, edges: list[ActionEdge]) -> Iterator[_Command]:
        buttons, pointer, seen = self._player.state.buttons, self._player.pointer, set()
        for edge in edges:
            name, binding, position = edge.track.control, edge.binding, edge.position
            if name == "hover" and any(cast(Pair, edge.value)):
                yield _Command(name, position, pointer, place=place_at(pointer, position))
            elif edge.track is buttons["point"] and edge.kind in (PRESSED, RELEASED, CANCELLED):
                name = name if edge.kind is PRESSED else "drop" if edge.kind is RELEASED else "abandon"
                yield _Command(name, position, pointer, place=place_at(pointer, position))
            # A binding that joins another counts too, since two players may share a menu.
            elif isinstance(binding, Activation) and binding.causes and (binding, position) not in seen:
                seen.add((binding, position))
                yield _Command(name, position, binding.causes[-1].track.owner, _way_of(binding, position))

    def _can_show(self, command: _Command) -> bool:
        if "chosen" in self._shown or "cancelled" in self._shown:
            return command.name in ("move", "hover") and not self._menu._is_a_slider(self._menu.current)
        if "adjusted" in self._shown:
            return command.name == "move" and not command.way[1]
        return not self._shown or (self._is_sliding and command.name in ("hover", "drop", "abandon"))

    def _obey(self, command: _Command) -> None:
        menu, (name, position, _, way, place) = self._menu, command
        under = menu._item_at(place) if place else None
        if name in ("move", "choose", "abandon"):
            self.let_go(position)
        if name == "move" and way[0] and menu._is_a_slider(menu.current):
            self._show(position, "adjusted", way[0])
        elif name == "move":
            menu._move(way, -1 if self._player.pointer.tracks[Fact.Y_DOWN].last.value else 1)
        elif name == "cancel":
            self._show(position, "cancelled", True)
        elif name == "choose" or (
            name == "drop" and under is not None and under == self._grabbed and not self._is_sliding
        ):
            self._choose(position, under)
        elif name in ("point", "hover", "drop"):
            self._point(command, under)
        elif name != "abandon":
            menu._act(name)

    def _choose(self, position: float, under: Any) -> None:
        self._grabbed = None
        if under is not None:
            self._menu._go_to(under)
        if (chosen := self._menu._choose()) is not None:
            self._show(position, "chosen", chosen)
        elif self._menu.actions._capture and self._menu.actions._capture.open:
            self.waiting.clear()

    def _point(self, command: _Command, under: Any) -> None:
        menu = self._menu
        if command.name == "point":
            self._grabbed, self._is_sliding = under, under is not None and menu._is_a_slider(under)
        if self._is_sliding and command.name != "point" and menu.current != self._grabbed:  # the game has moved on
            self.let_go(command.position)
        if self._is_sliding and command.place and isinstance(menu.items, dict) and self._grabbed in menu.items:
            x, _, width, _ = menu.items[self._grabbed]
            menu._go_to(self._grabbed)
            self._show(
                command.position, "slid", (self._grabbed, min(max((command.place[0] - x) / (width or 1), 0.0), 1.0))
            )
        elif under is not None and command.name != "drop":
            menu._go_to(under)
        if command.name == "drop":
            self.let_go(command.position)

    def _show(self, position: float, kind: Kind, value: object) -> None:
        self._shown.add(kind)
        self._shown_at = self._inputs.views.frame.now
        self._menu._results.add(position, kind, value)


def _way_of(binding: Activation, position: float) -> Way:
    """A binding's own straight way, whatever else is down."""
    push: Pair = (binding.tap.x, binding.tap.y) if binding.tap else NEUTRAL
    for switch in binding.switches:
        if isinstance(switch, Threshold) and not binding.tap:
            push = binding.route.options.aim(None, *switch.input.read(switch.axis.at(position).value, 0.0))
    return way_of(*straightened(*push))
