"""The component that gameplay asks for "jump" instead of Space."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from math import inf
from typing import TYPE_CHECKING, Any, Self, cast

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.action_map.bindings.vocabulary import AnyKind, checked_kind
from engine_plugin.components.action_map.routes import Route, Stack, uncovered
from engine_plugin.components.action_map.slots import Slot
from engine_plugin.components.common.component import Component, Subscriber, Subscribers, note_in_use
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.pads.pad import Pad
from engine_plugin.components.prompts.glyph import picture_of
from engine_plugin.components.prompts.last_used import last_used, presumed
from engine_plugin.components.prompts.prompts import Prompts, Situation, StandIns, pieces_of
from engine_plugin.components.prompts.wording import Prompt, Worded, Wording, kind_of
from engine_plugin.components.seat import DeviceComponent
from engine_plugin.components.snapshots.driven import DrivenState
from engine_plugin.components.snapshots.snapshot import Snapshot, check_snapshot
from engine_plugin.components.snapshots.taking import snapshot_of_values, take_snapshot
from .capture import Capture, Wanted
from .open_plugin import open_plugin
from .queries import ActionQueries, Name
from .state import unplaced_state

if TYPE_CHECKING:
    from PIL.Image import Image

_NO_STAND_INS = StandIns()


class Actions(ActionQueries[Name]):
    """One player's actions, live once on an entity. Alone it hears every device; beside a `Seat`, only the seat's.

    With `driven` it hears no device and needs no plugin, and `apply` or `drive` gives it each tick. For a type checker,
    `Actions[MyEnum]` takes only that enum's members as names.
    """

    __slots__ = ("_capture", "_facing", "_shown", "_stack", "_subscribers")

    def __init__(self, map: ActionMap, *, driven: bool = False) -> None:
        if not isinstance(map, ActionMap):
            raise TypeError(f"Actions takes an ActionMap, not {quote(map)}")
        self._stack: Stack = ((map.layers[0], False),)
        super().__init__(DrivenState(map, self._stack) if driven else unplaced_state(map.actions()))
        note_in_use(type(self))
        self._map, self._facing = map, 1
        self._capture: Capture | None = None
        self._shown: Prompts | None = None
        self._subscribers = Subscribers()

    def __class_getitem__(cls, names: object) -> type[Self]:
        return cls  # esper finds a component by its exact class

    @property
    def __deepcopy__(self) -> Callable[[dict[int, Any]], Self] | None:
        """A rollback copies a driven one many times in a frame, so that shares its map and its unchanging state."""
        is_plain = type(self._state) is DrivenState and type(self).__reduce__ is Component.__reduce__
        return self._copy_driven if is_plain else None

    @property
    def map(self) -> ActionMap:
        """The `ActionMap` that it was made with."""
        return self._map

    @property
    def facing(self) -> int:
        """1 if `forward` in a sequence is right, and -1 if it is left. It applies from the next frame or tick."""
        return self._facing

    @facing.setter
    def facing(self, facing: int) -> None:
        if facing not in (1, -1):
            raise ControlsError(f"facing must be 1 or -1, not {quote(facing)}")
        self._facing = int(facing)

    @property
    def driven(self) -> bool:
        """Whether it was made with `driven=True`."""
        return type(self._state) is DrivenState

    def snapshot(self) -> Snapshot:
        """What this frame or step shows of the actions, before sequences are matched and presses consumed."""
        state = self._state
        return state.snapshot if isinstance(state, DrivenState) else take_snapshot(self._map, state)

    def apply(self, snapshot: Snapshot, dt: float = 1 / 60) -> None:
        """Give a driven `Actions` its next tick, which lasts `dt` seconds. Every query answers for it at once."""
        state = self._driven_state()
        check_snapshot(snapshot, state.snapshot._fingerprint, "apply")
        if dt is None or not 0 <= dt < inf:
            raise ControlsError(f"dt must be 0 or more seconds, not {quote(dt)}")
        self._state = state.after(snapshot, dt, self._stack, self._facing)

    def drive(self, values: Mapping[Name, Any], dt: float = 1 / 60) -> None:
        """`apply` a tick such as `{"jump": True, "move": (1, 0)}`. It makes the edges. What is left out is at rest."""
        self.apply(snapshot_of_values(self._map, values, self._driven_state().snapshot), dt)

    @property
    def layer(self) -> str:
        """The layer on top of the stack."""
        return self._stack[-1][0]

    def push(self, layer: str, overlay: bool = False) -> None:
        """Put a layer on top, from the next frame. It blocks those below; an overlay takes only what it binds."""
        self._change((*self._stack, (self._map._layer_names[layer], bool(overlay))), self._capture)

    def pop(self) -> str:
        """Take the top layer off, from the next frame, and return its name. The base layer cannot be popped."""
        if len(self._stack) == 1:
            raise ControlsError(f"cannot pop {quote(self.layer)}, which is the base layer")
        layer = self.layer
        self._change(self._stack[:-1], self._capture)
        return layer

    def switch(self, layer: str) -> None:
        """Make a layer the only one on the stack, from the next frame."""
        self._change(((self._map._layer_names[layer], False),), self._capture)

    @property
    def last_device(self) -> DeviceComponent | None:
        """The device that the player last used: by a press, a push or a deliberate move of the mouse. None at first."""
        last = self._state.last_device
        return cast(DeviceComponent, last.component) if last else None

    def prompt(self, action: Name, device: AnyKind | None = None) -> Prompt | None:
        """The action's control on the last device, or on a kind of device. None if that kind has no binding for it.

        The keyboard and the pointer count as one.
        """
        kind = None if device is None else checked_kind(device)
        worded = self._prompts().on(self._map._action_names[action], kind)
        return worded.prompt if worded else None

    def label(self, action: Name) -> str:
        """The words of its `prompt`, such as "Space" or "Cross", or "". A player at the keys may be shown a pad's."""
        return _label(self._prompts().best(self._map._action_names[action]))

    def label_of(self, control: str | None) -> str:
        """The words for any control or chord, such as a slot's, on this player's keyboard and pad. "" for None."""
        return _label(self._prompts().of_control(control))

    def format(self, text: str) -> str:
        """A text such as "Press {jump}" with each action's `label` in its place. `{{` and `}}` give braces."""
        prompts, names, pieces = self._prompts(), self._map._action_names, list(pieces_of(text))
        pieces[1::2] = [_label(prompts.best(names[action])) for action in pieces[1::2]]
        return "".join(pieces)

    def glyph(self, action: Name, height: int = 32) -> "Image":
        """A picture of what `label` words, as `engine_plugin.glyph` draws it. With no label it is a question mark."""
        return _picture(self._prompts().best(self._map._action_names[action]), height)

    def glyph_of(self, control: str, height: int = 32) -> "Image":
        """A picture of what `label_of` words."""
        return _picture(self._prompts().of_control(control), height)

    def rumble(self, low: float, high: float, seconds: float, fade: float = 0) -> bool:
        """`Pad.rumble` on the pad that this player is using, by their `rumble_strength`. False if there is none."""
        devices = self._devices() if self._state.handle else ()
        pad, strength = devices[0].component if devices else None, self._map.rumble_strength
        if not isinstance(pad, Pad) or (seconds > 0 and not (strength and (low or high))):
            return False
        return pad.rumble(min(low, 1) * strength, min(high, 1) * strength, seconds, fade)

    def capture(
        self,
        slot: Slot | None = None,
        *,
        vector: bool = False,
        devices: Iterable[AnyKind] | None = None,
        cancel: Iterable[str] | None = None,
        chord: bool = False,
        timeout: float | None = None,
    ) -> Capture:
        """Wait for the player to press or move something. Until they do, no action fires.

        Given a `slot`, it takes only what fits there, from that kind of device. Otherwise a stick gives one direction;
        with `vector` it gives the whole stick, and moving the mouse counts too. `devices` lists the kinds to take, and
        `cancel` the controls that give up. With `chord` it takes several controls at once. `timeout` is in seconds.
        """
        if self.driven:
            raise ControlsError("a driven Actions hears no device, so it cannot capture one")
        wanted = Wanted.checked(slot, vector, devices, cancel, chord, timeout)
        older, capture = self._capture, Capture(wanted, self._subscribers)
        self._change(self._stack, capture)
        if older:
            older.cancel()
        return capture

    def _change(self, stack: Stack, capture: Capture | None) -> None:
        if self._state.handle:
            self._state.handle.before_a_change()
        self._stack, self._capture = stack, capture
        self._map._live_together.add(frozenset(uncovered(stack)))
        self._subscribers.notify()

    def _devices(self) -> Sequence[DeviceState]:
        """Those that it hears, with the one that is in use first."""
        state, controls = self._state, self._map
        handle, devices, first = state.handle, state.devices, state.last_device
        plugin = None if handle or self.driven else open_plugin()
        if plugin:  # it is about to be put on an entity, and may be drawn before then
            devices = plugin.devices()
            first = last_used(devices, controls)
        if not first and (machine := handle or plugin):
            first = presumed(devices, controls, machine.expects_a_pad)
        return (first, *devices) if first else devices

    def _prompts(self) -> Prompts:
        """They are the same object for as long as nothing that they depend on changes."""
        handle, controls, devices = self._state.handle, self._map, self._devices()
        family = controls.prompt_family
        situation = Situation(
            controls._bound().entries,
            self._stack,
            tuple(map(kind_of, devices)),
            Wording.of(devices, handle.others_family if family is None and handle else family),
            handle.stand_ins if handle else _NO_STAND_INS,
            self._renamed_on(devices),
        )
        if self._shown is None or self._shown.situation != situation:
            self._shown = Prompts(situation)
        return self._shown

    def _renamed_on(self, devices: Sequence[DeviceState]) -> Mapping[str, str]:
        """The buttons that go by another's name on the first pad among these. Only a menu's do."""
        return {}

    def _copy_driven(self, memo: dict[int, Any]) -> Self:
        other = memo[id(self)] = object.__new__(type(self))
        other._state, other._map, other._stack, other._facing = self._state, self._map, self._stack, self._facing
        other._capture, other._shown, other._subscribers = None, None, self._subscribers
        if type(self) is not Actions:
            parts: Any = self.__getstate__()
            for name, value in (*(parts[0] or {}).items(), *parts[1].items()):
                if name not in (*Actions.__slots__, *ActionQueries.__slots__):
                    setattr(other, name, deepcopy(value, memo))
        return other

    def _driven_state(self) -> DrivenState:
        if not isinstance(self._state, DrivenState):
            raise ControlsError("this Actions hears devices; make one with Actions(map, driven=True) to drive it")
        return self._state


def _label(worded: Worded | None) -> str:
    return worded.prompt.label if worded else ""


def _picture(worded: Worded | None, height: int) -> "Image":
    return picture_of(worded.chords if worded else (), worded.prompt.family if worded else "", height, None)


def routing_of(actions: Actions) -> tuple[Stack, Capture | None]:
    """Its live layers, or none and its open capture."""
    return ((), actions._capture) if actions._capture and actions._capture.open else (actions._stack, None)


def subscribe(actions: Actions, subscriber: Subscriber) -> None:
    """Have a system hear when those or its bindings change."""
    actions._subscribers.add(subscriber)
    actions._map._subscribers.add(subscriber)


def routes_under(actions: Actions, stack: Stack) -> list[Route]:
    """The routes that a stack of its layers leaves live. The list is the same object until something is rebound."""
    return actions._map._live_routes(stack)
