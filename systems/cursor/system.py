"""From each cursor's actions to moves, clicks and notches, in the order that the player made them."""

from collections.abc import Mapping
from math import copysign, hypot, inf, nextafter
from typing import cast

from engine_plugin.components.actions.claimant import Claimant
from engine_plugin.components.actions.track import ActionEdge
from engine_plugin.components.common.rectangles import centre_of, checked_rectangles, next_along, smallest_at
from engine_plugin.components.common.vectors import WAYS, ZERO, Vec2, as_vec2, limited
from engine_plugin.components.cursor.cursor import JUMPS, Cursor
from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.devices.observation import CANCEL, RELEASE
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import CANCELLED, FOUND, PRESSED, ROUNDING, AnyEdge, by_position
from engine_plugin.components.history.view import View
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.input.system import InputSystem
from .mouse import CursorMouse, Made

_BUTTONS = {"left": MouseButton.LEFT, "right": MouseButton.RIGHT}
_NOTCHES_A_SECOND = 10  # with the stick at its rim
_DEGREES_A_HEIGHT = 40  # of a gyro's, at a speed of 1
_BETWEEN_MOVES = 1 / 60  # seconds, in a game that waits


class CursorSystem:
    """One world's cursors. `next_timer` is when a game that waits must run its next frame for them."""

    def __init__(self, inputs: InputSystem, mouse: CursorMouse) -> None:
        self.next_timer = inf
        self._inputs, self._mouse = inputs, mouse
        self._followers: dict[Player, _Follower] = {}

    def process(self, claimants: Mapping[Player, Claimant]) -> None:
        """Make the pointer do what this frame's edges say."""
        inputs, followers, frame = self._inputs, self._followers, self._inputs.views.frame
        if followers.keys() != claimants.keys():
            for player in followers.keys() - claimants.keys():
                followers.pop(player).cancel()
            for player in (player for player in claimants if player not in followers):
                followers[player] = _Follower(cast(Cursor, claimants[player]), player, inputs, self._mouse)
        self.next_timer = inf
        for follower in followers.values():
            if follower.follow(frame):
                self.next_timer = frame.now + _BETWEEN_MOVES
        if self.next_timer == inf and inputs.log.position > frame.end:  # what it has made is for the next frame
            self.next_timer = frame.now


class _Follower:
    """One cursor. It keeps the rates that its sticks last had, so that it goes as far at any frame rate."""

    def __init__(self, cursor: Cursor, player: Player, inputs: InputSystem, mouse: CursorMouse) -> None:
        self._cursor, self._player, self._inputs, self._mouse = cursor, player, inputs, mouse
        self._velocity = self._spin = ZERO
        self._unmoved = self._turned = ZERO  # the window heights and the notches that have built up
        self._time, self._has_skipped = 0.0, False
        self._maker: DeviceState = player.pointer

    def follow(self, frame: View) -> bool:
        """Work the mouse through one frame, and say whether it is still moving or scrolling."""
        inputs, state = self._inputs, self._player.state
        self._has_skipped = not (inputs.is_routine or inputs.began == frame.start)
        if self._has_skipped:  # the time that its world has missed moves nothing
            self._velocity = self._spin = ZERO
        self._time, table = frame.since, self._player.resolver.chords.table
        heard: list[AnyEdge] = [
            edge
            for edge in inputs.edges
            if (edge.track.control in table.by_axis or edge.track.control in table.by_button)
            and self._player.resolver.chords.hears(edge.track)
        ]
        for edge in sorted(heard + state.log.between(frame.start, frame.end), key=by_position):
            self._go_on_to(edge.time)
            self._velocity, self._spin = self._rate("move", edge), self._rate("wheel", edge)
            if edge.track.owner:
                self._maker = edge.track.owner
            elif edge.track is state.buttons[edge.track.control]:
                self._move()
                self._act(edge)
        self._go_on_to(frame.now)
        if heard:
            self._unmoved += state.buttons["move"].distance(frame) / _DEGREES_A_HEIGHT
        self._move()
        return any(self._velocity) or any(self._spin)

    def cancel(self) -> None:
        """Let go, as it is no longer on an entity."""
        for button in _BUTTONS.values():
            self._mouse.let_go(self._made, button, self, CANCEL)

    @property
    def _made(self) -> Made:
        return Made(self._time, self._maker)

    def _rate(self, action: str, edge: AnyEdge) -> Vec2:
        """An action's push just after an edge. Squaring it makes it fine near the centre."""
        instant = View()
        instant.start = instant.end = nextafter(edge.position, inf)
        push = as_vec2(limited(*self._player.state.buttons[action].push(instant)))
        return push * min(1.0, hypot(*push))

    def _go_on_to(self, time: float) -> None:
        seconds, self._time = time - self._time, max(time, self._time)
        if seconds > 0 and any(self._velocity):
            self._unmoved += self._velocity * seconds
        if not any(self._spin):
            self._turned = ZERO
        elif seconds > 0:
            self._turned += _straightened(self._spin) * (_NOTCHES_A_SECOND * seconds)
            self._scroll(Vec2(*(int(turned + copysign(ROUNDING, turned)) for turned in self._turned)))

    def _move(self) -> None:
        if any(self._unmoved):
            (x, y), self._unmoved = self._unmoved * (self._cursor.speed * self._mouse.window[1]), ZERO
            self._mouse.move_by(self._made, x, y * self._mouse.up)

    def _scroll(self, notches: Vec2) -> None:
        if any(notches):
            self._turned -= notches
            self._move()
            self._mouse.scroll(self._made, (float(notches.x), float(notches.y)))

    def _act(self, edge: ActionEdge) -> None:
        action, mouse, world = edge.track.control, self._mouse, self._inputs.presence
        if action in _BUTTONS and not edge.down:
            is_news = edge.kind is CANCELLED and not self._has_skipped  # a skip has shown its own cancel
            mouse.let_go(self._made, _BUTTONS[action], self, CANCEL if is_news else RELEASE)
        elif action in _BUTTONS and edge.kind is FOUND:
            mouse.keep_down(_BUTTONS[action], self, world)
        elif edge.kind is not PRESSED:
            return
        elif action in _BUTTONS:
            mouse.press(self._made, _BUTTONS[action], self, world)
        elif action == "wheel":  # a flick of the stick, or a button's tap, is one notch at once
            self._turned = Vec2(*(part and copysign(1, part) for part in _straightened(self._spin)))
            self._scroll(self._turned)
        elif action in JUMPS:
            try:
                self._jump(JUMPS[action])
            except Exception as error:  # the game's own, which must not cost the frame its other input
                self._inputs.errors.append(error)

    def _jump(self, way: str) -> None:
        mouse, targets = self._mouse, self._cursor.targets
        mouse.move_by(self._made, 0, 0)
        (x, y), (width, height) = mouse.place, mouse.window
        given = checked_rectangles(targets() if targets else (), "a Cursor's targets")
        shown = [one for one in given if 0 <= one[0] + one[2] / 2 < width and 0 <= one[1] + one[3] / 2 < height]
        here, (across, up) = smallest_at((x, y), shown), WAYS[way]
        target = next_along((across, up * mouse.up), here or (x, y, 0, 0), shown)
        if target:
            mouse.move_by(self._made, *as_vec2(centre_of(target)) - (x, y))


def _straightened(spin: Vec2) -> Vec2:
    """A stick is never pushed quite straight, and a wheel goes one way."""
    return Vec2(spin.x, 0.0) if abs(spin.x) > abs(spin.y) else Vec2(0.0, spin.y)
