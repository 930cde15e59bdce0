"""One of SDL's open joysticks, read as a gamepad or as a joystick."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine_plugin.components.devices.device import Control, Device, printable
from engine_plugin.components.devices.observation import CANCEL, RELEASE, Kind
from engine_plugin.formats.mapping_rows import HAT_MASKS, RowError, parse_row
from engine_plugin.sources.mapping.mapper import EV_ABS, EV_KEY, AxisRange, Inputs, Mapper, event_id
from engine_plugin.sources.mapping.stored import Choice, StoredMappings
from engine_plugin.sources.mapping.wiring import as_mapped, gamepad_outputs, joystick_outputs
from .library import AXIS_EVENT, BUTTON_EVENT, HAT_EVENT, Sdl

Input = tuple[int, int]  # the kind of event that reports it, and its number

_FIRST_HAT = 0x1000  # a code that no axis has
_NOT_GAMEPADS = (2, 4, 9)  # wheels, flight sticks and throttles, to which SDL gives XInput's row all the same
_ROUNDING = 2  # pygame's events have an axis as a fraction


class SdlJoystick:
    """One open joystick. Its events are trusted first, as they have every tap, and its state corrects them."""

    def __init__(self, sdl: Sdl, joystick: int, sdl_row: str, mappings: StoredMappings) -> None:
        buttons, axes, hats = (range(count(joystick)) for count in (sdl.count_buttons, sdl.count_axes, sdl.count_hats))
        self._readers = [(sdl.button, buttons), (sdl.axis, axes), (sdl.hat, hats)]
        kinds = ((BUTTON_EVENT, buttons), (AXIS_EVENT, axes), (HAT_EVENT, hats))
        self._values: dict[Input, int] = {(kind, number): 0 for kind, numbers in kinds for number in numbers}
        self._doubted: set[Input] = set()
        ranges = dict.fromkeys(axes, AxisRange(0, -32767, 32767))
        ranges |= {_FIRST_HAT + code: AxisRange(0, -1, 1) for code in range(2 * len(hats))}
        inputs = Inputs([*buttons], [*axes], [_FIRST_HAT + 2 * hat for hat in hats], ranges)
        name, serial = (printable((read(joystick) or b"").decode(errors="replace")) for read in (sdl.name, sdl.serial))
        guid, vendor, product = sdl.guid(joystick), sdl.vendor(joystick), sdl.product(joystick)
        choice = _choose(mappings, guid, serial, sdl_row, sdl.kind(joystick))
        row, profile = choice.row, choice.profile
        outputs = gamepad_outputs(row, inputs, profile) if row else joystick_outputs(inputs, profile)
        controls = () if row else _controls(inputs)
        device = Device(name, guid=guid, vendor=vendor, product=product, serial=serial, controls=controls)
        self.device, self._mapper = as_mapped(device, inputs, choice, outputs), Mapper(outputs)

    def start(self, joystick: int, emit: Callable[..., None]) -> None:
        """Report the state that it is found in, which makes no presses."""
        self._emit = emit
        for raw_input, value in self._differences(joystick):
            self._store(raw_input, value)
        self._report(found=True)

    def hear(self, raw_input: Input, value: int, is_attached: bool = True) -> None:
        """Take an event. As a joystick is unplugged, SDL makes up events that bring it to rest."""
        if raw_input in self._values:
            self._doubted.discard(raw_input)
            self._store(raw_input, value)
            self._report(found=not (is_attached or (value and raw_input[0] != AXIS_EVENT)))

    def correct(self, joystick: int, is_blocked: Callable[[int], bool]) -> None:
        """Take what the state shows and no event has. An event that may be on its way is given one more frame."""
        doubted, self._doubted = self._doubted, set()
        for raw_input, value in self._differences(joystick):
            if is_blocked(raw_input[0]):
                self.hear(raw_input, value)
            elif raw_input in doubted:
                self._store(raw_input, value)
                self._report(found=True)
            else:
                self._doubted.add(raw_input)

    def _differences(self, joystick: int) -> list[tuple[Input, int]]:
        state = [read(joystick, number) for read, numbers in self._readers for number in numbers]
        return [
            (raw_input, value)
            for (raw_input, known), value in zip(self._values.items(), state, strict=True)
            if value != known and (raw_input[0] != AXIS_EVENT or abs(value - known) > _ROUNDING)
        ]

    def _store(self, raw_input: Input, value: int) -> None:
        (kind, number), raw = raw_input, self._mapper.raw
        self._values[raw_input] = value
        if kind == HAT_EVENT:
            up, down, left, right = (bool(value & mask) for mask in HAT_MASKS.values())
            raw[event_id(EV_ABS, _FIRST_HAT + 2 * number)] = right - left
            raw[event_id(EV_ABS, _FIRST_HAT + 2 * number + 1)] = down - up
        else:
            raw[event_id(EV_KEY if kind == BUTTON_EVENT else EV_ABS, number)] = value

    def _report(self, found: bool) -> None:
        self._mapper.report(0.0, self._mapper.outputs, partial(self._pass_on, found), found)

    def _pass_on(self, found: bool, kind: Kind, control: str | None, value: object, _: float) -> None:
        self._emit(self.device, CANCEL if found and kind is RELEASE else kind, control, value)


def _choose(mappings: StoredMappings, guid: str, serial: str, sdl_row: str, sdl_kind: int) -> Choice:
    choice = mappings.from_profile(guid, serial)
    if not choice.is_settled:
        choice = next(mappings.from_databases(guid, choice.profile), choice)
    if not choice.is_settled and sdl_row and (sdl_kind not in _NOT_GAMEPADS or choice.profile.kind):
        with suppress(RowError):
            row = parse_row(f"{guid},{sdl_row.partition(',')[2]}", mappings.environment)
            return Choice(row, "SDL" if row else "", choice.profile)
    return choice.or_by_numbers()


def _controls(inputs: Inputs) -> tuple[Control, ...]:
    kinds = (("button", inputs.buttons, 0, 1), ("axis", inputs.axes, -32767, 32767), ("hat", inputs.hats, -1, 1))
    return tuple(
        Control(f"joy.{kind}_{number}", number, f"{kind} {number}", low, high)
        for kind, codes, low, high in kinds
        for number in range(len(codes))
    )
