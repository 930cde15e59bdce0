"""Pairing motion sensors and touchpads with their pads, and opening them."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from time import monotonic

from engine_plugin.components.common import logger
from engine_plugin.components.devices.device import DeviceKind
from . import codes
from .classify import classify
from .description import Description
from .motion import MotionNode
from .node import Node
from .sensors import SensorNode
from .touchpad import MULTITOUCH, TRACKPADS, TouchpadNode

Opener = Callable[[str, Description, Node], SensorNode]
Pairing = tuple[str, Description, Node, Opener]  # a node's path and what it is, its pad, and how to open it

_DECK = (0x28DE, 0x1205)


class SensorFinder:
    """The pads' sensors, which go to the finder's `news`. `denied` has the pads that go without, and when to say so."""

    def __init__(self, news: deque[tuple[Node | SensorNode, bool]]) -> None:
        self.opened: dict[Pairing, SensorNode | None] = {}  # None if it could not be
        self.denied: dict[Node, float] = {}
        self._news = news

    def look_at(self, known: Mapping[str, Description], nodes: list[Node], patience: float) -> None:
        """Catch up with the nodes that there are, by path, and those that are open. They come in any order."""
        pads = [node for node in nodes if node.device and node.device.kind is DeviceKind.GAMEPAD]
        pairings = list(_pairings(known, pads))
        for pairing in self.opened.keys() - set(pairings):
            if sensor := self.opened.pop(pairing):
                self._news.append((sensor, False))
        denied = {}
        for pairing in (pairing for pairing in pairings if pairing not in self.opened):
            path, description, pad, opener = pairing
            try:
                self.opened[pairing] = sensor = opener(path, description, pad)
                self._news.append((sensor, True))
            except PermissionError:
                denied[pad] = self.denied.get(pad, monotonic() + patience)
            except Exception as error:
                self.opened[pairing] = None
                if os.path.exists(description.sysfs):
                    logger.warning("%s (%s) could not be opened: %r", path, description.name, error)
        self.denied = denied

    def warn_of_permission(self) -> None:
        """Log each pad that has stayed without, once."""
        for pad, deadline in self.denied.items():
            if deadline <= monotonic():
                pad.warn_of_permission("motion sensors or touchpad")


def _pairings(known: Mapping[str, Description], pads: list[Node]) -> Iterator[Pairing]:
    """Where several pads could own a node, they take such nodes in the order that all were made."""
    if not pads:
        return
    pads = sorted(pads, key=lambda pad: _age(pad.description))
    taken: set[tuple[Node, Opener]] = set()
    for path, node in sorted(known.items(), key=lambda item: _age(item[1])):
        if opener := _opener(node):
            owners = (pad for pad in pads if (pad, opener) not in taken and _home(pad.description) == _home(node))
            if owner := next(owners, None):
                taken.add((owner, opener))
                yield path, node, owner, opener


def _opener(node: Description) -> Opener | None:
    kind = classify(node)
    if kind == "sensor" and node.axes >= {codes.ABS_X, codes.ABS_Y, codes.ABS_Z}:
        return MotionNode
    is_deck = (node.vendor, node.product) == _DECK and node.axes.issuperset(TRACKPADS)
    return TouchpadNode if is_deck or (kind == "touchpad" and node.axes >= {codes.ABS_MT_SLOT, *MULTITOUCH}) else None


def _home(node: Description) -> object:
    """One pad's nodes are children of one device. Virtual ones have no parent, and only their ids to go by."""
    return node.parent or (node.bus, node.vendor, node.product, node.serial, re.sub(r"/input\d+$", "", node.port))


def _age(node: Description) -> tuple[int, str]:
    name = os.path.basename(node.sysfs)
    return len(name), name
