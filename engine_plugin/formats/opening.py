"""A recording's second line: where the game's input stood when the recording began.

Each record is stored as a list of its fields. A `position` is a time, raised by the least that keeps edges in order.
A `device` counts through the four shared devices, and then through the opening's `attach` observations.
"""

from collections.abc import Sequence
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

from engine_plugin.components.history.edges import PRESSED, EdgeKind
from engine_plugin.components.history.view import Freeze
from engine_plugin.systems.platform.checks import number, text
from engine_plugin.systems.worlds import Habit


class Stamp(NamedTuple):
    """When a device did something, and whether the clock was paused."""

    time: float
    position: float
    paused: bool


class SavedSkip(NamedTuple):
    """A range that a view has yet to skip. It has no end while the world is away."""

    start: float
    end: float | None
    is_absence: bool


class SavedView(NamedTuple):
    """How far the frames or the steps had got, and where they last came back from an absence."""

    now: float
    end: float
    joined: float | None = None
    skips: Sequence[SavedSkip] = ()


class SavedSwitch(NamedTuple):
    """A button, or an axis that is read as one through the named input."""

    device: int
    control: str
    input: str | None
    dead_zone: float | None


class SavedCrossing(NamedTuple):
    """Where in the log an axis went down."""

    switch: SavedSwitch
    position: float


class SavedRoute(NamedTuple):
    """Which binding of which action."""

    action: str
    chord: Sequence[str]
    direction: Sequence[float]
    hold: float
    taps: int
    tap: float = 0.0
    toggle: bool = False


class SavedBinding(NamedTuple):
    """One use of a binding, or with no chord in its route, of a sequence.

    `due` is when its timer fires, and `tapped_at` is set while it counts towards `taps`."""

    route: SavedRoute
    switches: Sequence[SavedSwitch]
    causes: Sequence[Stamp]
    is_down: bool
    due: float | None
    tapped_at: float | None
    is_waiting: bool = False  # for the rest of a chord that has `together`


class SavedEdge(NamedTuple):
    """An action's edge. `bindings` and `binding` count through the player's bindings, and `began` through its edges."""

    action: str
    time: float
    position: float
    kind: EdgeKind
    bindings: Sequence[int]
    binding: int | None
    began: int | None


class SavedDistance(NamedTuple):
    """Mouse motion, or a turn of the wheel, that an action has yet to show in a step."""

    action: str
    time: float
    position: float
    x: float
    y: float


class SavedWay(NamedTuple):
    """A new way of a vector action's."""

    action: str
    time: float
    position: float
    way: Sequence[int]


class SavedCharge(NamedTuple):
    """Each `hold` that an action was charging from a position on: each one's binding, and when it began."""

    action: str
    time: float
    position: float
    bindings: Sequence[int]
    since: Sequence[float]


class SavedConsumed(NamedTuple):
    """The last press of an action that the steps, or the frames, have consumed."""

    by_steps: bool
    action: str
    position: float
    presses: int


class SavedProgress(NamedTuple):
    """How far a sequence has got."""

    sequence: int
    step: int
    is_charging: bool
    since: float
    at: float
    inputs: Sequence[int]


class SavedMatcher(NamedTuple):
    """The unfinished sequences. `has_paused` is no longer read."""

    inputs: int
    progress: Sequence[SavedProgress]
    facing: int
    has_paused: bool


class SavedLayer(NamedTuple):
    """One layer of a stack."""

    name: str
    is_overlay: bool


class SavedPlayer(NamedTuple):
    """One `Actions`. `pushed` has the axes that count as down, and `wheel` the fractions of a notch."""

    layers: Sequence[SavedLayer]
    devices: Sequence[int]
    last_device: int | None
    bindings: Sequence[SavedBinding]
    edges: Sequence[SavedEdge]
    distances: Sequence[SavedDistance]
    pushed: Sequence[SavedSwitch]
    crossings: Sequence[SavedCrossing]
    wheel: Sequence[float]
    ways: Sequence[SavedWay] = ()
    charges: Sequence[SavedCharge] = ()
    consumed: Sequence[SavedConsumed] = ()
    matcher: SavedMatcher | None = None
    travel: Sequence[float] = ()  # since when, and how far, the mouse has been moving
    notches: Sequence[SavedDistance] = ()
    covered_toggles: Sequence[str] = ()


class SavedWorld(NamedTuple):
    """One world. `paused` picks the observations that its steps missed. A player that has not run is None."""

    name: str
    tick: int
    alpha: float
    scale: float
    frame: SavedView
    step: SavedView
    paused: Sequence[int] = ()
    players: Sequence[SavedPlayer | None] = ()
    waited: float = 0.0
    habit: Habit = Habit()
    freezes: Sequence[Freeze] = ()


def is_sound(player: SavedPlayer, devices: int) -> bool:
    """Whether a player's parts agree with each other, and with the number of devices."""
    bindings, edges = dict(enumerate(player.bindings)), player.edges
    switches = (*player.pushed, *(switch for binding in player.bindings for switch in binding.switches))
    if not set(range(devices)).issuperset((*player.devices, *(switch.device for switch in switches))):
        return False
    if any(consumed.presses < 0 for consumed in player.consumed):
        return False
    for edge in edges:
        numbers = {*edge.bindings, edge.binding} - {None}
        routes = [bindings[number].route for number in numbers if number in bindings]
        if len(routes) < len(numbers) or len(set(edge.bindings)) < len(edge.bindings):
            return False
        is_a_sequence = edge.kind is PRESSED and not any(route.chord for route in routes)
        owner = "" if is_a_sequence else edge.action
        if (edge.kind is PRESSED and edge.binding is None) or any(route.action != owner for route in routes):
            return False
    down = {number for edge in {edge.action: edge for edge in edges}.values() for number in edge.bindings}
    timed = ((number, binding) for number, binding in bindings.items() if binding.due is not None)
    return all(bindings[number].route.chord for number in down) and all(
        (
            binding.causes
            if binding.is_waiting
            else binding.route.hold or (number in down and (binding.switches or binding.causes))
        )
        for number, binding in timed
    )


def read_as(kind: Any, data: Any) -> Any:
    """Turn JSON's values into one of these records, or raise `ValueError` or `TypeError`."""
    if isinstance(kind, UnionType):
        return None if data is None else read_as(get_args(kind)[0], data)
    if get_origin(kind) is Sequence:
        return tuple(read_as(get_args(kind)[0], item) for item in data)
    if issubclass(kind, tuple):
        fields = list(kind.__annotations__.values())[: len(data)]  # those with defaults may be left out
        return kind(*(read_as(field, item) for field, item in zip(fields, data, strict=True)))
    return kind(text(data) if issubclass(kind, str) else number(data))
