"""Everything that calls SDL: pygame's and tcod's windows, and every host's pads where there is no evdev."""
