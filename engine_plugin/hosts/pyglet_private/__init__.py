"""Hooks into a pyglet window. Nothing outside this folder touches pyglet's private parts."""
