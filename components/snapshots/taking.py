"""Making snapshots: from what a view shows of local actions, and from what a bot asks for."""

from collections.abc import Mapping
from itertools import takewhile
from math import hypot, inf, isfinite
from numbers import Real
from typing import Any

from engine_plugin.components.action_map.layers import Layers
from engine_plugin.components.actions.matcher import stamp_of
from engine_plugin.components.actions.state import LiveState
from engine_plugin.components.actions.track import LiveTrack, WheelTurn
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.common.vectors import NEUTRAL, RELEASE_BELOW, Pair, is_down, limited, straightened, way_of
from engine_plugin.components.history.edges import CANCELLED, CHANGED, PRESSED, RELEASED, TAKEN, AnyEdge
from engine_plugin.components.history.view import View
from .encoding import RATE_STEP
from .reading import MAX_EDGES, ONE_PIXEL, STAMP_BITS, STILL, Move, Reading, as_float32, is_off_axis
from .snapshot import Snapshot, snapshot_of

_LETTERS = {PRESSED: "P", TAKEN: "P", RELEASED: "R", CANCELLED: "C"}


def take_snapshot(controls: Layers, state: LiveState) -> Snapshot:
    """What the current view shows, as it was before any sequence took a press."""
    outline, view = controls._outline, state.views.current
    readings: list[Reading] = []
    for action in outline.actions:
        track = state.buttons[action]
        is_in_use = track.last.down or track.is_analog or track.pointer or track.charges.last.value or view.missed.skips
        latest = max(track.last.position, track.charges.last.position, track.notches.last.position)
        if is_in_use or latest >= view.start:
            readings.append(_reading(track, view, controls._has_two_axes(action)))
    return snapshot_of(outline, readings, _moves(controls, state, view) if outline.steps else [])


def _reading(track: LiveTrack, view: View, has_two_axes: bool) -> Reading:
    held, edges = view.last(track).down, view.edges(track)
    x, y, limit = track.push(view)
    letters = "".join(map(_letter, edges))[-MAX_EDGES:]
    rate = _rounded(limited(x, y, limit), limit, held or "P" in letters)
    distance, point = as_float32(track.distance(view)), track.point(view)
    turn = track.wheel_turn(view) if track.has_notches else None
    return Reading(
        track.control,
        held,
        letters,
        rate,
        has_two_axes and (is_off_axis(rate) or distance != STILL),
        distance,
        0.0 if held else int(track.charge(view) / RATE_STEP) * RATE_STEP,
        point and (*as_float32(point[:2]), point[2]),
        tuple(filter(None, track.ways_of([edge for edge in edges if edge.kind is PRESSED])))[-MAX_EDGES:],
        0.0,
        as_float32(track.pointer.pixels(view)) if point and track.pointer else ONE_PIXEL,
        turn and WheelTurn(as_float32(turn.notches), _rounded(turn.other_rate, limit)),
        _parting(track, view, rate) if edges and not held else STILL,
    )


def _parting(track: LiveTrack, view: View, rate: Pair) -> Pair:
    """The way that it was let go, unless that is the one which a driven `Actions` takes it for."""
    before = View()
    before.start, before.end = inf, view.start
    x, y = track.push(before)[:2] if before.last(track).down else rate
    across, along = track.parting_push(view)
    is_the_same = abs(x * along - y * across) <= RATE_STEP * hypot(x, y) * hypot(across, along) < x * across + y * along
    return STILL if is_the_same or not (across or along) else _rounded(limited(across, along, 1), 1)


def _letter(edge: AnyEdge) -> str:
    ends_a_taken_press = edge.kind is CHANGED and not edge.down and edge.began and edge.began.kind is TAKEN
    return "R" if ends_a_taken_press else _LETTERS.get(edge.kind, "")


def _rounded(rate: Pair, limit: float, held: bool = False) -> Pair:
    """Towards zero, so that it grows no longer, and keeps its way. Steps of one size suit only the usual scales."""
    if not 0.25 <= limit < 2:
        return as_float32(rate)
    x, y = (int(part / RATE_STEP * (1 + 1e-12)) * RATE_STEP for part in rate)
    is_slight = hypot(*rate) < RELEASE_BELOW  # yet held, if two sticks pull against each other
    is_near_enough = not held if is_slight else way_of(x, y) == way_of(*rate)
    return (x + 0.0, y + 0.0) if is_near_enough else as_float32(rate)


def _moves(controls: Layers, state: LiveState, view: View) -> list[tuple[Move, int | None]]:
    outline = controls._outline
    moves: list[tuple[Move, int | None]] = []
    edges: list[AnyEdge] = []
    for action in outline.steered_steps:
        steers = view.edges(state.buttons[action].ways)
        edges += steers
        moves += [] if steers else [((action, view.last(state.buttons[action].ways).value or NEUTRAL), None)]
    steered = set(edges)
    edges += (edge for action in outline.pressed_steps for edge in view.edges(state.buttons[action]) if _letter(edge))
    for edge in state.log.in_order(view, edges):
        stamp = stamp_of(edge.time - (edge.binding.waited if edge.binding else 0), view) % (1 << STAMP_BITS)
        moves.append(((edge.track.control, edge.value if edge in steered else None), stamp))
    first_ways = list(takewhile(lambda move: move[0][1], moves))
    return [*sorted(first_ways, key=lambda move: move[0][0]), *moves[len(first_ways) :]]


def snapshot_of_values(controls: Layers, values: Mapping[Any, object], before: Snapshot) -> Snapshot:
    """The tick after `before` in which the actions have these values, and all others are at rest."""
    outline, earlier = controls._outline, before._digest.by_action
    if not isinstance(values, Mapping):
        kind = type(values).__name__
        raise TypeError(f'drive takes a dict such as {{"jump": True}}, not {kind}; apply takes a snapshot')
    wanted = {controls._action_names[action]: value for action, value in values.items()}
    for action in wanted.keys() & outline.sequence_actions:
        raise ControlsError(f"{quote(action)} is a sequence, so drive its steps")
    actions = sorted(wanted.keys() | earlier.keys())
    readings = (_driven(controls, earlier.get(name) or Reading(name), wanted.get(name, False)) for name in actions)
    return Snapshot(outline, tuple(reading for reading in readings if reading != Reading(reading.action)))


def _driven(controls: Layers, before: Reading, value: Any) -> Reading:
    is_pair = hasattr(value, "__len__") and len(value) == 2
    x, y = value if is_pair else (value, 0.0)
    if not all(isinstance(part, Real) and isfinite(part) for part in (x, y)):
        action = quote(before.action)
        raise ControlsError(f"drive takes true, false, a number or a pair for {action}, not {quote(value)}")
    grid = controls._grid(before.action) if x or y else False
    x, y = straightened(x, y) if grid == 4 else (x, y)
    limit = controls._longest(before.action) if hypot(x, y) > 1 else 1.0
    rate = _rounded(limited(float(x), float(y), limit), limit)
    held = is_down(hypot(x, y), before.held)
    now = Reading(before.action, held, "", rate, is_pair and is_off_axis(rate))
    is_pressed = held and (not before.held or (now.way != before.way and bool(grid)))
    ways = (now.way,) if is_pressed and grid else ()
    return now._replace(edges="P" if is_pressed else "R" * (before.held and not held), ways=ways)
