"""Keyboard, pointer and focus from the X server, on a second connection beside pyglet's."""

from .source import X11Source

__all__ = ["X11Source"]
