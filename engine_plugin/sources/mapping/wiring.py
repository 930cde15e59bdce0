"""Building a mapper's table from a gamepad's row or a joystick's bare inputs, and describing the result."""

from dataclasses import replace

from engine_plugin.components.common.vectors import STICK_DEAD_ZONE
from engine_plugin.components.devices.controls import TRIGGER_AXES, TRIGGER_BUTTONS, PadAxis
from engine_plugin.components.devices.device import Device, DeviceKind
from engine_plugin.components.pads.gamepad import family_of
from engine_plugin.formats.mapping_rows import BUTTON_TARGETS, HAT_MASKS, Row, Rule
from engine_plugin.formats.profile import Profile
from engine_plugin.sources import steam
from .mapper import BUTTON, EV_ABS, EV_KEY, PLAIN_AXIS, STICK, TRIGGER, Inputs, Output, Wire, event_id, type_and_code
from .stored import Choice

_RANGES = {"": (-1.0, 1.0), "+": (0.0, 1.0), "-": (0.0, -1.0)}
_HAT_ENDS = {"up": (1, -1.0), "down": (1, 1.0), "left": (0, -1.0), "right": (0, 1.0)}  # which axis, and its end
_STICKS = {"left": PadAxis.LEFT_STICK, "right": PadAxis.RIGHT_STICK}
_MOST_FLAT = 0.5


def gamepad_outputs(row: Row, inputs: Inputs, profile: Profile) -> list[Output]:
    """The outputs that a row gives. Those whose inputs the device lacks are left out."""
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
        for wire in _wires(rule, inputs, profile, low, high):
            if shape is BUTTON and not wire.step:
                wire = replace(wire, step=0.5)
            elif shape is TRIGGER and rule.kind == "a":
                wire = replace(wire, flat=flat_share(inputs, inputs.axes[rule.number]) / abs(wire.span))
            output = outputs.setdefault(control, Output(control, shape))
            (output.y if shape is STICK and rule.target.endswith("y") else output.x).append(wire)
    return list(outputs.values())


def joystick_outputs(
    inputs: Inputs, profile: Profile, hidden_keys: frozenset[int] = frozenset(), use_flat: bool = False
) -> list[Output]:
    """An output for each button, axis and hat direction."""
    outputs = [
        Output(f"joy.button_{number}", BUTTON, _wires(Rule("", "", "b", number), inputs, profile, 0.0, 1.0))
        for number, _ in enumerate(inputs.buttons)
    ]
    for output, code in zip(outputs, inputs.buttons, strict=True):
        if code in hidden_keys:
            output.x.clear()
    for number, code in enumerate(inputs.axes):
        wires = _wires(Rule("", "", "a", number), inputs, profile, -1.0, 1.0)
        # A pedal passes its centre half way down, where a flat spot would only get in the way.
        axis = inputs.ranges[code]
        is_its_own = axis.flat != (axis.max - axis.min) >> 4  # which the kernel gives every generic axis
        flat = flat_share(inputs, code) if use_flat and is_its_own and axis.is_centred else 0.0
        outputs.append(Output(f"joy.axis_{number}", PLAIN_AXIS, [replace(wire, flat=flat) for wire in wires]))
    for number, _ in enumerate(inputs.hats):
        for direction, mask in HAT_MASKS.items():
            wires = _wires(Rule("", "", "h", number, mask), inputs, profile, 0.0, 1.0)
            outputs.append(Output(f"joy.hat_{number}_{direction}", BUTTON, wires))
    return outputs


def flat_share(inputs: Inputs, code: int) -> float:
    """The device's own dead spot, as a share of the way from the centre to an end."""
    axis = inputs.ranges[code]
    return min(_MOST_FLAT, max(0.0, 2 * axis.flat / (axis.max - axis.min))) if axis.max > axis.min else 0.0


def _wires(rule: Rule, inputs: Inputs, profile: Profile, low: float, high: float) -> list[Wire]:
    """The wires for one input: none if the device lacks it, and two for a hat's diagonal mask."""
    width = high - low
    if rule.kind == "b" and rule.number < len(inputs.buttons):
        return [Wire(event_id(EV_KEY, inputs.buttons[rule.number]), 0, 1, 1, 0.0, 1.0, low, width, step=0.5)]
    if rule.kind == "h" and rule.number < len(inputs.hats):
        ways = [_HAT_ENDS[direction] for direction, mask in HAT_MASKS.items() if mask & rule.mask]
        scales = [(_scale(inputs, inputs.hats[rule.number] + axis, None), end) for axis, end in ways]
        return [Wire(*scale, 0.0, end, low, width, step=1 / 3) for scale, end in scales if scale]
    if rule.kind == "a" and rule.number < len(inputs.axes):
        start, end = _RANGES[rule.half][:: -1 if rule.inverted else 1]
        scale = _scale(inputs, inputs.axes[rule.number], profile.calibration.get(f"axis_{rule.number}"))
        return [Wire(*scale, start, end - start, low, width)] if scale else []
    return []


def _scale(
    inputs: Inputs, code: int, calibration: tuple[float, float, float] | None
) -> tuple[int, float, float, float] | None:
    axis = inputs.ranges.get(code)
    if axis is None or axis.max <= axis.min:
        return None
    low, centre, high = calibration or (axis.min, (axis.min + axis.max) / 2, axis.max)
    return event_id(EV_ABS, code), centre, centre - low, high - centre


def as_mapped(device: Device, inputs: Inputs, choice: Choice, outputs: list[Output]) -> Device:
    """Complete a device that has only its name and ids so far."""
    axes = tuple(output.control for output in outputs if output.shape is not BUTTON)
    buttons = tuple(output.control for output in outputs if output.shape is BUTTON)
    dead_zones = {
        output.control: max(STICK_DEAD_ZONE, *(flat_share(inputs, type_and_code(wire.event)[1]) for wire in analog))
        for output in outputs
        if output.shape is STICK and (analog := [wire for wire in output.x + output.y if not wire.step])
    }
    for name, size in choice.profile.dead_zones.items():
        dead_zones["joy." + name if name.startswith("axis_") else PadAxis("axis." + name)] = size
    is_steams = (device.vendor, device.product) == steam.VIRTUAL_PAD
    names = f"{device.name} {choice.row.name if choice.row else ''}"
    return replace(
        device,
        kind=DeviceKind.GAMEPAD if choice.row else DeviceKind.JOYSTICK,
        family=steam.real_family(device.name) if is_steams else family_of(device.vendor, names),
        mapping=choice.origin,
        buttons=buttons + tuple(TRIGGER_BUTTONS[axis] for axis in axes if axis in TRIGGER_BUTTONS),
        axes=axes,
        dead_zones=dead_zones,
    )
