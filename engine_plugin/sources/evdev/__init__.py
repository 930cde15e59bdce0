"""Pads, joysticks and the lid from the kernel.

`watcher` finds nodes; `classify` and `choose_mapping` say what each is; `node` reads one through a `mapper`.
`sense_finder` pairs motion sensors and touchpads with their pads, and `sensors` reads them.
"""

from engine_plugin.sources.evdev.source import EvdevSource

__all__ = ["EvdevSource"]
