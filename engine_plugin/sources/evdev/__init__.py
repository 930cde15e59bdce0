"""Pads, joysticks and the lid from the kernel.

`hot_plug` and `finder` find nodes; `classify` and `choose_mapping` say what each is, and `node` reads one.
`sensor_finder` pairs motion sensors and touchpads with their pads, and `sensors` reads them.
"""

from .source import EvdevSource

__all__ = ["EvdevSource"]
