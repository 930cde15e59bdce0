"""SDL 2's text input, input method and clipboard, for pygame and for tcod up to 18."""

from collections.abc import Callable
from ctypes import CDLL, c_char_p, c_void_p, string_at

from .library import VIDEO

_SCREEN_KEYBOARD = b"SDL_ENABLE_SCREEN_KEYBOARD"
_TEXT_INPUT, _ENABLE = 0x303, 1
_TYPE_WITH_NO_INPUT_METHOD = (b"windows", b"wayland")  # where stopping text input ends only that, and the events


class Sdl2Text:
    """Text input is on from the start, and so is any input method, which swallows the keys that it composes with."""

    def __init__(self, sdl: CDLL) -> None:
        self._sdl = sdl
        self.is_on: Callable[[], int] = sdl.SDL_IsTextInputActive  # whether SDL makes text events
        sdl.SDL_GetClipboardText.restype = c_void_p
        sdl.SDL_GetHint.restype = sdl.SDL_GetCurrentVideoDriver.restype = c_char_p
        self._game_had_it_on: bool | None = None  # None unless a field has it on
        self._is_input_method_off = self.has_stopped = False
        self.allow_input_method(False)

    def set_typing(self, typing: bool) -> None:
        """Start text input, which raises any on-screen keyboard, or leave it as it was before."""
        had_it_on, sdl = self._game_had_it_on, self._sdl
        if not sdl.SDL_WasInit(VIDEO):
            self._game_had_it_on = None
        elif typing:
            self._game_had_it_on = bool(self.is_on()) if had_it_on is None else had_it_on
            sdl.SDL_StartTextInput()
        elif had_it_on is not None:
            self._game_had_it_on = None
            self.start_afresh() if had_it_on else sdl.SDL_StopTextInput()

    def start_afresh(self) -> None:
        """Drop a pending accent or an unfinished word, and go on with no on-screen keyboard, as SDL does at first."""
        sdl = self._sdl
        sdl.SDL_StopTextInput()
        if self._is_input_method_off:
            sdl.SDL_EventState(_TEXT_INPUT, _ENABLE)
            return
        hint = sdl.SDL_GetHint(_SCREEN_KEYBOARD)
        sdl.SDL_SetHint(_SCREEN_KEYBOARD, b"0")
        sdl.SDL_StartTextInput()
        sdl.SDL_SetHint(_SCREEN_KEYBOARD, hint)

    def allow_input_method(self, is_allowed: bool) -> None:
        """Turn it on or off outside a field, if the game can have its text events either way."""
        sdl = self._sdl
        if self._is_input_method_off == is_allowed and sdl.SDL_GetCurrentVideoDriver() in _TYPE_WITH_NO_INPUT_METHOD:
            self._is_input_method_off = not is_allowed
            if self._game_had_it_on is None and self.is_on():
                self.start_afresh()

    def end_input_method(self) -> None:
        """Be rid of one that is composing. On X11 that ends the text events too, which `has_stopped` then says."""
        self.has_stopped = self._sdl.SDL_GetCurrentVideoDriver() not in _TYPE_WITH_NO_INPUT_METHOD
        self._is_input_method_off = not self.has_stopped
        self._sdl.SDL_StopTextInput() if self.has_stopped else self.start_afresh()

    def close(self) -> None:
        """Leave text input as the game had it."""
        self.set_typing(False)
        self.allow_input_method(True)
        if self.has_stopped and self._sdl.SDL_WasInit(VIDEO):
            self.start_afresh()

    def read_clipboard(self) -> str:
        """Its text, or ""."""
        address = c_void_p(self._sdl.SDL_GetClipboardText() if self._sdl.SDL_WasInit(VIDEO) else None)
        text = string_at(address).decode(errors="ignore") if address else ""
        self._sdl.SDL_free(address)
        return text
