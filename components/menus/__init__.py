"""Menus: models that keys, a pad and the pointer work, and that a game draws."""
