"""The words for controls, as one player's devices have them."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self, cast

from engine_plugin.components.action_map.bindings.parsing import Binding, Leg
from engine_plugin.components.action_map.bindings.vocabulary import Input, KindName
from engine_plugin.components.common.vectors import WAYS
from engine_plugin.components.devices.controls import DIRECTIONS, GYRO, Fact, PadButton
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.keyboard.keyboard import label_in
from engine_plugin.components.pads.gamepad import button_label

_BUTTONS = frozenset(PadButton)
_COMPOSITES = {"arrows": "Arrows", "pad.dpad": "D-pad", "mouse.wheel": "Mouse Wheel", "numpad": "Numpad"}
_VI_ORDER, _WASD_ORDER = (2, 1, 0, 3), (0, 2, 1, 3)  # in which up, down, left and right are spoken
_SHORT_WORDS = dict(
    pair.split("=")
    for pair in (
        "Escape=Esc,Backspace=Bksp,Delete=Del,Insert=Ins,Page Up=PgUp,Page Down=PgDn,Caps Lock=Caps,Num Lock=NumLk,"
        "Scroll Lock=ScrLk,Print Screen=PrtSc,Numpad Divide=Num/,Numpad Multiply=Num*,Numpad Minus=Num-,"
        "Numpad Plus=Num+,Numpad Period=Num.,Numpad =Num,Volume Up=Vol+,Volume Down=Vol-,Iso Backslash=<>,"
        "Non Convert=NoConv,Mouse Left=LMB,Mouse Right=RMB,Mouse Middle=MMB,Mouse Back=M4,Mouse Forward=M5,"
        "Mouse Wheel=Wheel,Mouse Motion=Mouse,Mouse Position=Mouse,Left Stick=LS,Right Stick=RS,L Stick=L3,R Stick=R3,"
        "Left =L,Right =R,Paddle =P,Button =B"
    ).split(",")
)

Chord = tuple[tuple[str, str], ...]  # each control's name, and the word for it


def shortened(label: str) -> str:
    """A label as it fits a key cap."""
    return re.sub("|".join(_SHORT_WORDS), lambda found: _SHORT_WORDS[found[0]], label)


class Prompt(NamedTuple):
    """What a game needs to show an action's control, in words or as pictures.

    `controls` has a name such as "pad.south" for each picture: a chord's parts, or the keys of `wasd`. `family` is the
    pad's, and "" for other devices. `device` is "keyboard", "pointer", "gamepad" or "joystick".
    """

    label: str
    controls: tuple[str, ...]
    family: str
    device: KindName

    @property
    def short(self) -> str:
        """The label as it fits a key cap, such as "Esc" or "LShift"."""
        return shortened(self.label)


class Worded(NamedTuple):
    """A binding's prompt, and the chords that its picture shows: the first for each direction."""

    prompt: Prompt
    chords: tuple[Chord, ...]


class Wording(NamedTuple):
    """All that the words depend on. It has a keyboard's `layout`, and the `family` and own `labels` of a pad."""

    layout: Mapping[str, str] = {}
    family: str = ""
    labels: Mapping[str, str] = {}
    lacks_a_gyro: bool = False
    joysticks: tuple[Device, ...] = ()

    @classmethod
    def of(cls, devices: Sequence[DeviceState], family: str | None) -> Self:
        """As the first keyboard and the first pad among these have them, unless the player has chosen a family."""
        first = {kind_of(state): state for state in reversed(devices)}
        layout = first["keyboard"].tracks[Fact.LAYOUT].last.value if "keyboard" in first else None
        joysticks = [state.device for state in devices if kind_of(state) == "joystick"] if "joystick" in first else ()
        pad = first.get("gamepad")
        return cls(
            layout or {},
            (pad.device.family if pad else "") if family is None else family,
            pad.device.labels if pad and family is None else {},
            bool(pad and not pad.tracks[Fact.HAS_MOTION].last.value),
            tuple(dict.fromkeys(joysticks)),
        )

    def first_for(self, bindings: Sequence[Binding], kinds: Collection[KindName]) -> Worded | None:
        """The first binding that these kinds of device can work by themselves, or as much of it as they can."""
        workable = ((one, [leg for leg in one.legs if self._can_work(leg, kinds)]) for one in bindings)
        for binding, legs in ((binding, legs) for binding, legs in workable if legs):
            if len(legs) == 1 and legs[0].direction:  # each direction that a player adds is a binding of its own
                lone = [others[0] for _, others in workable if len(others) == 1 and others[0].direction]
                by_way = {leg.direction: leg for leg in reversed(legs + lone)}
                legs = [by_way[way] for way in WAYS.values() if way in by_way]
            return self.worded(binding, legs)
        return None

    def worded(self, binding: Binding, legs: Sequence[Leg]) -> Worded:
        """Some legs of a binding, whether or not these devices can work them."""
        name, kind = binding.spelling if isinstance(binding.spelling, str) else "", legs[0].device
        is_four = [leg.direction for leg in legs] == list(DIRECTIONS.values())
        order = _VI_ORDER if name == "vi" else _WASD_ORDER if is_four else range(len(legs))
        chords = tuple(tuple((part.name, self._word(part)) for part in legs[place].chord) for place in order)
        if name in _COMPOSITES and kind != "keyboard":
            chords = (((name, _COMPOSITES[name]),),)
        words = ["+".join(word for _, word in chord) for chord in chords]
        joint = "" if name == "vi" or (is_four and all(len(word) == 1 for word in words)) else "/"
        controls = tuple(dict.fromkeys(control for chord in chords for control, _ in chord))
        family = self.family if kind == "gamepad" else ""
        ways = [legs[place].direction for place in order]
        pictured = tuple(chord for number, chord in enumerate(chords) if ways[number] not in ways[:number])
        return Worded(Prompt(_COMPOSITES.get(name) or joint.join(words), controls, family, kind), pictured)

    def _word(self, part: Input) -> str:
        prefix, _, rest = part.name.partition(".")
        if prefix == "char":
            return rest
        if prefix == "key":
            return label_in(self.layout, part.name)
        if part.name in _BUTTONS:
            return self.labels.get(part.name) or button_label(self.family, PadButton(part.name))
        words = (f"mouse {rest}" if prefix == "mouse" else rest.partition("@")[0]).replace("_", " ").title()
        names = [joystick.name for joystick in self.joysticks if part.is_on(joystick)]
        return f"{names[0]} {words}" if part.model and names and len(self.joysticks) > 1 else words

    def _can_work(self, leg: Leg, kinds: Collection[KindName]) -> bool:
        return all(part.device in kinds and not (part.controls[0] == GYRO and self.lacks_a_gyro) for part in leg.chord)


def kind_of(state: DeviceState) -> KindName:
    """The kind of one of a player's devices."""
    return cast(KindName, state.device.kind)
