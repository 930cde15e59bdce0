"""Parsing and checking sequences, such as a fighting game's special moves."""

from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.common.vectors import WAYS, Way
from .options import checked_seconds, tidy_keys

MAX_STEPS = 32
MAX_NESTING = 8
_WITHIN = 0.3  # seconds
_FACED_WAYS = {name.replace("right", "forward").replace("left", "back"): way for name, way in WAYS.items() if way[0]}


class Step(NamedTuple):
    """A press of an action, or with a `way`, a direction of one. If it `is_faced`, the way is for facing right."""

    action: str
    way: Way | None = None
    is_faced: bool = False
    hold: float = 0.0


class Sequence(NamedTuple):
    """The steps that press an action, and the seconds that they may take."""

    action: str
    steps: tuple[Step, ...]
    within: float


def sequence_options(table: dict[str, Any]) -> dict[str, Any]:
    """Check the shape of a table that has a `sequence`, and give it tidied."""
    for key in table.keys() - {"sequence", "within"}:
        raise ControlsError(f"{quote(key)} cannot stand beside 'sequence', whose only option is 'within'")
    steps = table["sequence"]
    if not isinstance(steps, list | tuple) or not 2 <= len(steps) <= MAX_STEPS:
        raise ControlsError(f"sequence must be a list of 2 to {MAX_STEPS} steps, not {quote(steps)}")
    tidied = [_tidy_step(number, step) for number, step in enumerate(steps, start=1)]
    if isinstance(tidied[-1], dict):
        raise ControlsError("a sequence's last step cannot be held; give the action itself a 'hold'")
    return {"sequence": tidied, "within": checked_seconds("within", table.get("within", _WITHIN))}


def _tidy_step(number: int, step: object) -> str | dict[str, Any]:
    table = tidy_keys(step) if isinstance(step, Mapping) else {"step": step}
    if not isinstance(table.get("step"), str) or table.keys() - {"step", "hold"}:
        raise ControlsError(f"step {number} must be an action, or a table of 'step' and 'hold', not {quote(step)}")
    name = str.__str__(table["step"])
    return {"step": name, "hold": checked_seconds("hold", table["hold"])} if "hold" in table else name


def sequence_of(action: str, options: dict[str, Any], actions: Collection[str], buttons: Collection[str]) -> Sequence:
    """Look a sequence's steps up among a map's actions, of which `buttons` have no directions."""
    steps = []
    for spec in options["sequence"]:
        name, hold = (spec["step"], spec["hold"]) if isinstance(spec, dict) else (spec, 0.0)
        steps.append(_step(name if name in actions else name.strip(), actions, buttons)._replace(hold=hold))
    return Sequence(action, tuple(steps), options["within"])


def _step(name: str, actions: Collection[str], buttons: Collection[str]) -> Step:
    if name in actions:
        return Step(name)
    action, dot, way = name.rpartition(".")
    action, way = action.strip(), tidy(way)
    way = "_".join(sorted(way.split("_"), key=lambda word: word not in ("up", "down")))
    if action not in actions:
        if action in ("key", "char", "pad", "mouse", "joy"):
            raise ControlsError(f"the step {quote(name)} is a control; bind it to an action, and name that action")
        raise unknown("step", action if dot else name, actions)
    if way not in WAYS | _FACED_WAYS:
        raise unknown("step", name, (f"{action}.{name}" for name in WAYS | _FACED_WAYS))
    if action in buttons:
        raise ControlsError(f"the step {quote(name)} is a direction, and {quote(action)} has none")
    return Step(action, (WAYS | _FACED_WAYS)[way], way in _FACED_WAYS)


def badly_nested(sequences: Iterable[Sequence]) -> tuple[str, str] | None:
    """The action of a sequence that contains itself or is nested too deeply, and which of those it is."""
    steps: dict[str, set[str]] = {}
    for sequence in sequences:
        steps.setdefault(sequence.action, set()).update(step.action for step in sequence.steps)
    depths: dict[str, int] = {}
    try:
        for action in TopologicalSorter(steps).static_order():
            depths[action] = max((depths[step] + 1 for step in steps.get(action, ())), default=0)
            if depths[action] > MAX_NESTING:
                return action, f"sequences can be nested at most {MAX_NESTING} deep"
    except CycleError as error:
        circle = error.args[1][::-1]
        return circle[0], f"the sequence contains itself: {', then '.join(map(quote, circle[:MAX_NESTING]))}"
    return None
