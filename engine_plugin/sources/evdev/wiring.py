"""Building a mapper's table, from a row for a gamepad or from the bare layout for a joystick."""

from dataclasses import replace

from engine_plugin.components.names.controls import TRIGGER_AXES, PadAxis
from engine_plugin.formats.mapping_rows import BUTTON_TARGETS, HAT_MASKS, Row, Rule
from engine_plugin.formats.profile import Profile
from engine_plugin.sources.evdev.codes import EV_ABS, EV_KEY
from engine_plugin.sources.evdev.events import event_id
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.evdev.mapper import BUTTON, PLAIN_AXIS, STICK, TRIGGER, Output, Wire

_RANGES = {"": (-1.0, 1.0), "+": (0.0, 1.0), "-": (0.0, -1.0)}
_HAT_ENDS = {"up": (1, -1.0), "down": (1, 1.0), "left": (0, -1.0), "right": (0, 1.0)}  # which axis, and its end
_STICKS = {"left": PadAxis.LEFT_STICK, "right": PadAxis.RIGHT_STICK}
_MOST_FLAT = 0.5


def gamepad_outputs(row: Row, layout: Layout, profile: Profile) -> list[Output]:
    """The outputs that a row gives. Those whose inputs the node lacks are left out."""
    outputs: dict[str, Output] = {}
    for rule in row.rules:
        low, high = _RANGES[rule.target_half]
        control: str
        if rule.target not in BUTTON_TARGETS:
            control, shape = _STICKS[rule.target[:-1]], STICK
            if rule.target.endswith("y"):  # a row's y is down
                low, high = -low, -high
        elif BUTTON_TARGETS[rule.target] in TRIGGER_AXES:
            control, shape, low, high = TRIGGER_AXES[BUTTON_TARGETS[rule.target]], TRIGGER, 0.0, 1.0
        else:
            control, shape, low, high = BUTTON_TARGETS[rule.target], BUTTON, 0.0, 1.0
        for wire in _wires(rule, layout, profile, low, high):
            if shape is BUTTON and not wire.step:
                wire = replace(wire, step=0.5)
            elif shape is TRIGGER and rule.kind == "a":
                wire = replace(wire, flat=flat_share(layout, layout.axes[rule.number]) / abs(wire.span))
            output = outputs.setdefault(control, Output(control, shape))
            (output.y if shape is STICK and rule.target.endswith("y") else output.x).append(wire)
    return list(outputs.values())


def joystick_outputs(layout: Layout, profile: Profile, hidden_keys: frozenset[int], use_flat: bool) -> list[Output]:
    """An output for each button, axis and hat direction."""
    outputs = [
        Output(f"joy.button_{number}", BUTTON, _wires(Rule("", "", "b", number), layout, profile, 0.0, 1.0))
        for number, _ in enumerate(layout.buttons)
    ]
    for output, code in zip(outputs, layout.buttons, strict=True):
        if code in hidden_keys:
            output.x.clear()
    for number, code in enumerate(layout.axes):
        wires = _wires(Rule("", "", "a", number), layout, profile, -1.0, 1.0)
        # A pedal passes its centre half way down, where a flat spot would only get in the way.
        flat = flat_share(layout, code) if use_flat and layout.ranges[code].is_centred else 0.0
        outputs.append(Output(f"joy.axis_{number}", PLAIN_AXIS, [replace(wire, flat=flat) for wire in wires]))
    for number, _ in enumerate(layout.hats):
        for direction, mask in HAT_MASKS.items():
            wires = _wires(Rule("", "", "h", number, mask), layout, profile, 0.0, 1.0)
            outputs.append(Output(f"joy.hat_{number}_{direction}", BUTTON, wires))
    return outputs


def flat_share(layout: Layout, code: int) -> float:
    """The device's own dead spot, as a share of the way from the centre to an end."""
    axis = layout.ranges[code]
    return min(_MOST_FLAT, max(0.0, 2 * axis.flat / (axis.max - axis.min))) if axis.max > axis.min else 0.0


def _wires(rule: Rule, layout: Layout, profile: Profile, low: float, high: float) -> list[Wire]:
    """The wires for one input: none if the node lacks it, and two for a hat's diagonal mask."""
    width = high - low
    if rule.kind == "b" and rule.number < len(layout.buttons):
        return [Wire(event_id(EV_KEY, layout.buttons[rule.number]), 0, 1, 1, 0.0, 1.0, low, width, step=0.5)]
    if rule.kind == "h" and rule.number < len(layout.hats):
        ways = [_HAT_ENDS[direction] for direction, mask in HAT_MASKS.items() if mask & rule.mask]
        scales = [(_scale(layout, layout.hats[rule.number] + axis, None), end) for axis, end in ways]
        return [Wire(*scale, 0.0, end, low, width, step=1 / 3) for scale, end in scales if scale]
    if rule.kind == "a" and rule.number < len(layout.axes):
        start, end = _RANGES[rule.half][:: -1 if rule.inverted else 1]
        scale = _scale(layout, layout.axes[rule.number], profile.calibration.get(f"axis_{rule.number}"))
        return [Wire(*scale, start, end - start, low, width)] if scale else []
    return []


def _scale(
    layout: Layout, code: int, calibration: tuple[float, float, float] | None
) -> tuple[int, float, float, float] | None:
    axis = layout.ranges.get(code)
    if axis is None or axis.max <= axis.min:
        return None
    low, centre, high = calibration or (axis.min, (axis.min + axis.max) / 2, axis.max)
    return event_id(EV_ABS, code), centre, centre - low, high - centre
