"""Asking a game's UI whether it wants a press for itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine_plugin.components.devices.device import KEYBOARD, POINTER, Device
from engine_plugin.components.devices.observation import FOR_UI, HOLD, MOTION, PRESS, SCROLL, TEXT, Kind
from engine_plugin.systems.platform.built_in import BuiltInSource


class Ui:
    """It asks as a source reports the press. By the frame, the UI may have closed because of that very press."""

    def __init__(self, position: tuple[float, float], on_error: Callable[[Exception], None]) -> None:
        self._want_pointer: dict[object, Callable[[float, float], object]] = {}
        self._want_keys: dict[object, Callable[[], object]] = {}
        self.took_the_last_key = False
        self._position, self._on_error = position, on_error

    def add(
        self, wants_pointer: Callable[[float, float], object] | None, wants_keys: Callable[[], object] | None
    ) -> Callable[[], None]:
        """Ask these too, and give the function that stops that."""
        for name, question in (("wants_pointer", wants_pointer), ("wants_keys", wants_keys)):
            if not (question is None or callable(question)):
                raise TypeError(f"{name} takes a function, not {type(question).__name__}")

        def remove() -> None:
            self._want_pointer.pop(remove, None)
            self._want_keys.pop(remove, None)

        self._want_pointer |= {remove: wants_pointer} if wants_pointer else {}
        self._want_keys |= {remove: wants_keys} if wants_keys else {}
        return remove

    def listen_to(self, source: BuiltInSource) -> None:
        """From now on, have a source mark what the UI wants."""
        vars(source)["emit"] = partial(self._emit, source.emit, source.clock)

    def _emit(
        self,
        emit: Callable[..., None],
        clock: Callable[[], float],
        device: Device,
        kind: Kind,
        control: Any = None,
        value: Any = None,
        time: float | None = None,
    ) -> None:
        is_wanted = False
        if kind is MOTION:
            self._position = value[:2]
        elif device is POINTER and kind in (PRESS, HOLD, SCROLL):
            is_wanted = self._ask(self._want_pointer, *self._position)
        elif device is KEYBOARD and (kind in (PRESS, HOLD) or (kind is TEXT and control is None)):
            is_wanted = self.took_the_last_key = self._ask(self._want_keys)
        if is_wanted:
            time = clock() if time is None else time  # so that nothing can come between the two
            emit(device, FOR_UI, None, None, time)
        emit(device, kind, control, value, time)

    def _ask(self, questions: dict[object, Any], *arguments: float) -> bool:
        try:
            return any(question(*arguments) for question in list(questions.values()))
        except Exception as error:  # the game's own, which must not be taken for the source's
            self._on_error(error)
            return False
