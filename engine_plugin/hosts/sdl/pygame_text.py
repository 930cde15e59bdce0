"""pygame's text input and clipboard. It cannot say whether the one is on, and only pygame-ce reads the other."""

from ctypes import c_char_p, c_void_p, string_at

import pygame

from engine_plugin.hosts.sdl.library import library_of

_SCREEN_KEYBOARD = b"SDL_ENABLE_SCREEN_KEYBOARD"


class PygameText:
    """Asks the SDL 2 that pygame has loaded."""

    def __init__(self) -> None:
        self._sdl = sdl = library_of(pygame.base, pygame.get_sdl_version()[0])
        sdl.SDL_GetClipboardText.restype, sdl.SDL_GetHint.restype = c_void_p, c_char_p
        self._game_had_it_on: bool | None = None  # None unless a field has it on

    def set_typing(self, typing: bool) -> None:
        """Start text input, which raises any on-screen keyboard, or leave it as the game had it."""
        had_it_on = self._game_had_it_on
        if not pygame.display.get_init():
            self._game_had_it_on = None
        elif typing:
            self._game_had_it_on = bool(self._sdl.SDL_IsTextInputActive()) if had_it_on is None else had_it_on
            pygame.key.start_text_input()
        elif had_it_on is not None:
            self._game_had_it_on = None
            self.start_afresh() if had_it_on else pygame.key.stop_text_input()

    def start_afresh(self) -> None:
        """Drop a pending accent or an unfinished word, and go on with no on-screen keyboard, as SDL does at first."""
        pygame.key.stop_text_input()
        hint = self._sdl.SDL_GetHint(_SCREEN_KEYBOARD)
        self._sdl.SDL_SetHint(_SCREEN_KEYBOARD, b"0")
        pygame.key.start_text_input()
        self._sdl.SDL_SetHint(_SCREEN_KEYBOARD, hint)

    def read_clipboard(self) -> str:
        """Its text, or ""."""
        address = c_void_p(self._sdl.SDL_GetClipboardText() if pygame.display.get_init() else None)
        text = string_at(address).decode(errors="ignore") if address else ""
        self._sdl.SDL_free(address)
        return text
