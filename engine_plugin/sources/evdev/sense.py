"""What a pad's motion sensors and its touchpad have in common, as open nodes."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from engine_plugin.components.names.controls import Fact
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.node import Node
from engine_plugin.sources.mapping.mapper import Emit


class Sense:
    """It belongs to `pad`. `lanes` gives the reader for each descriptor that the frame is to watch at present."""

    fact: ClassVar[Fact]
    emit: Emit

    def __init__(self, description: Description, pad: Node) -> None:
        self.description, self.pad = description, pad
        self.lanes: dict[int, Callable[[int], None]] = {}

    def start(self, emit: Emit) -> None:
        """Begin with whatever it reports unasked."""
        self.emit = emit

    def switch_on(self, wake_frame: Callable[[], None]) -> None:
        """Report all that it senses from now on. This is called once."""

    def report(self, moments: Sequence[float]) -> None:
        """Hand over what a thread has gathered, merging nothing across any of these moments."""

    def let_go(self) -> None:
        """Report everything as at rest."""

    def close(self) -> None:
        """Close its descriptors. That is slow, so it is not for the frame's thread. It may be called twice."""
