"""The vocabulary of a controls file: every name that can be bound, and what it reads."""

import re
from functools import cache
from typing import Literal, NamedTuple, cast, get_args

from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.common.vectors import past_dead_zone
from engine_plugin.components.devices.controls import (
    DIRECTIONS,
    DISTANCES,
    MOUSE_POSITION,
    STICKS,
    TRIGGER_AXES,
    MouseButton,
    PadButton,
)
from engine_plugin.components.devices.device import Device, DeviceKind, is_same_model
from engine_plugin.components.keyboard.keys import MODIFIER_KEYS, MODIFIERS, Key

_JOYSTICK = re.compile(
    r"joy(?:stick)?\.(?:(button)_?([0-9]{1,3})|(hat)_?([0-9])(?:_(up|down|left|right))?"
    r"|(axis)_?([0-9]{1,2})(?:_(plus|minus|from_min|from_max))?)(?:_?@_?([0-9a-f]{32}))?"
)
_ALIASES = {
    "key.return": "key.enter",
    "key.esc": "key.escape",
    "key.control": "key.ctrl",
    **{f"key.{digit}": f"key.digit_{digit}" for digit in range(10)},
}
KindName = Literal["keyboard", "pointer", "gamepad", "joystick"]
AnyKind = KindName | DeviceKind
DEVICE_KINDS: tuple[KindName, ...] = get_args(KindName)
DESK = DEVICE_KINDS[:2]  # the kinds that one player uses together
_KINDS_BY_PREFIX = dict(zip(("char", "key", "mouse", "pad", "joy"), (DEVICE_KINDS[0], *DEVICE_KINDS), strict=True))
SIGNED_PARTS = ("both", "x", "y")
_WAYS = {"both": tuple(DIRECTIONS), "y": ("up", "down")} | dict.fromkeys(
    ("x", "from_min", "from_max"), ("left", "right")
)


class Input(NamedTuple):
    """One name in a binding. Any of `controls` drives it. `part` is "" for a button, else what of an axis it reads."""

    name: str
    controls: tuple[str, ...]
    part: str = ""
    character: str = ""  # for `char.`
    model: str = ""  # for `joy.`: the GUID of the joysticks that it is for, if not for all

    @property
    def is_modifier(self) -> bool:
        """Whether it is Ctrl, Shift, Alt or Super."""
        return self.controls[0] in MODIFIER_KEYS

    @property
    def device(self) -> KindName:
        """The kind of device that it is on."""
        return _KINDS_BY_PREFIX[self.name.partition(".")[0]]

    def is_on(self, device: Device) -> bool:
        """Whether it is for a device's model."""
        return not self.model or is_same_model(self.model, device.guid)

    def covers(self, other: "Input") -> bool:
        """Whether working the other always works this one too."""
        return other._reach <= self._reach and (not self.model or is_same_model(self.model, other.model))

    def meets(self, other: "Input") -> bool:
        """Whether working the other can work this one too."""
        are_apart = self.model and other.model and not is_same_model(self.model, other.model)
        return bool(self._reach & other._reach) and not are_apart

    @property
    def _reach(self) -> set[tuple[str, str]]:
        return {(control, way) for control in self.controls for way in _WAYS.get(self.part, (self.part,))}

    def read(self, raw: float | tuple[float, float] | None, dead_zone: float) -> tuple[float, float]:
        """Take this input's part of an axis's sample. Parts that have no sign run along x."""
        if raw is None:
            return 0.0, 0.0
        part = self.part
        if isinstance(raw, tuple):
            pushed = past_dead_zone(raw[0], raw[1], dead_zone)
        else:
            along = (1 + raw) / 2 if part == "from_min" else (1 - raw) / 2 if part == "from_max" else raw
            pushed = past_dead_zone(along, 0.0, dead_zone)
        return pushed if part == "both" else self.pick(*pushed)

    def pick(self, x: float, y: float) -> tuple[float, float]:
        """Take this input's part of a vector."""
        if self.part in DIRECTIONS:
            along_x, along_y = DIRECTIONS[self.part]
            return max(0.0, x * along_x + y * along_y), 0.0
        return 0.0 if self.part == "y" else x, 0.0 if self.part == "x" else y


class Composite(NamedTuple):
    """One name for four buttons, or for eight."""

    name: str
    buttons: tuple[str, ...]  # in the order of `WAYS`


def _four(name: str, prefix: str) -> Composite:
    return Composite(name, tuple(prefix + direction for direction in DIRECTIONS))


@cache
def _vocabulary() -> dict[str, Input | Composite]:
    words: list[Input | Composite] = [
        Composite("wasd", ("key.w", "key.s", "key.a", "key.d")),
        Composite("numpad", tuple(f"key.numpad_{digit}" for digit in "82467913")),
        Composite("vi", tuple(f"key.{letter}" for letter in "kjhlyubn")),
        Input(MOUSE_POSITION, (MOUSE_POSITION,)),
        _four("arrows", "key."),
        _four("pad.dpad", "pad.dpad_"),
        _four("mouse.wheel", "mouse.wheel_"),
        *(Input(str(button), (button,)) for button in (*Key, *MouseButton, *PadButton)),
        *(Input(name, sides) for name, sides in MODIFIERS.items()),
        *(Input(f"mouse.wheel_{direction}", (f"mouse.wheel_{direction}",)) for direction in DIRECTIONS),
        *(Input(str(button), (axis,), "right") for button, axis in TRIGGER_AXES.items()),
    ]
    for control in (*DISTANCES, *STICKS):
        name = control.replace("axis.", "pad.")
        parts = ("x", "y") if control in DISTANCES else ("x", "y", *DIRECTIONS)
        words += [Input(name, (control,), "both"), *(Input(f"{name}_{part}", (control,), part) for part in parts)]
    return {word.name: word for word in words}


def look_up(text: str) -> Input | Composite:
    """Find what a name means, whatever its letter case and spaces. The character after `char.` keeps its case."""
    prefix, dot, character = text.partition(".")
    if dot and prefix.strip().lower() == "char":
        name = "char." + (character.strip() or character[:1])
        if len(name) != len("char.") + 1:
            raise ControlsError(f"{quote(text)} needs exactly one character after 'char.'")
        return Input(name, (name,), character=name[-1])
    name = tidy(text)
    if found := _vocabulary().get(_ALIASES.get(name, name)):
        return found
    if match := _JOYSTICK.fullmatch(name):
        *words, model = match.groups("")
        return _joystick(model, *filter(None, words))
    if "@" in name and _JOYSTICK.fullmatch(name.partition("@")[0].rstrip("_")):
        raise ControlsError(f"{quote(text)} needs a GUID of 32 hex digits after '@'; `esper-input devices` lists them")
    if "," in name:
        raise ControlsError(f'{quote(text)} has a comma; several bindings go in a list, as in ["key.a", "key.b"]')
    if "key." + name in _vocabulary():
        raise unknown("control", text.strip(), ["key." + name])
    raise unknown("control", name, [*_vocabulary(), "joy.button_0", "joy.axis_0", "joy.axis_0_plus", "joy.hat_0_up"])


def checked_kind(device: object) -> KindName:
    """Refuse what is not a kind of device."""
    if not isinstance(device, str) or tidy(device) not in DEVICE_KINDS:
        raise ControlsError(f"a kind of device is one of {', '.join(DEVICE_KINDS)}, not {quote(device)}")
    return cast(KindName, tidy(device))


def used_with(kind: KindName) -> tuple[KindName, ...]:
    """The kinds of device that count as one with this."""
    return DESK if kind in DESK else (kind,)


def buttons_of(text: str) -> tuple[str, ...]:
    """The device buttons that a name stands for. It raises if they are not plain buttons."""
    word = look_up(text)
    if "@" in word.name[len("char.@") :]:
        raise ControlsError(f"{quote(text)} names a model, which only a binding can; leave the '@' and the GUID out")
    is_an_axis = isinstance(word, Input) and word.part and word.name not in TRIGGER_AXES
    if is_an_axis or word.name.startswith(("char.", "mouse.wheel", MOUSE_POSITION)):
        raise ControlsError(f"{quote(text)} is not a key or a button")
    return word.buttons if isinstance(word, Composite) else (word.name,) if word.part else word.controls


def _joystick(model: str, kind: str, number: str, suffix: str = "") -> Input | Composite:
    control, at = f"joy.{kind}_{int(number)}", "@" + model if model else ""
    name = f"{control}_{suffix}" if suffix else control
    if kind == "axis":
        part = {"": "x", "plus": "right", "minus": "left"}.get(suffix, suffix)
        return Input(name + at, (control,), part, model=model)
    if kind == "hat" and not suffix:
        return Composite(name + at, tuple(f"{name}_{direction}{at}" for direction in DIRECTIONS))
    return Input(name + at, (name,), model=model)
