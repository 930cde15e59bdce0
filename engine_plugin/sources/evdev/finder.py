"""Deciding which nodes should be open, and opening them."""

import os
from collections import deque
from contextlib import suppress
from time import monotonic

from engine_plugin.components.common import logger
from engine_plugin.sources import steam
from . import pandora
from .choose_mapping import Mappings
from .classify import CONTROLLER, classify, why_hidden
from .description import Description, access_advice, describe
from .layout import is_shaped_like_a_pad
from .node import Node
from .opener import LID_ONLY, MAPPED, PANDORA_PART, UNMAPPED, open_node
from .sensor_finder import SensorFinder
from .sensors import SensorNode

DEV_INPUT = "/dev/input"
_UDEV_PATIENCE = 1.5  # a new node is unreadable until udev has seen to it


class Finder:
    """All the nodes. `news` gets `(node, True)` for each that it opens, and `(node, False)` for each to drop."""

    def __init__(self, unmapped: bool) -> None:
        self.news: deque[tuple[Node | SensorNode, bool]] = deque()
        self.sensors = SensorFinder(self.news)
        self.known: dict[str, Description] = {}
        self.opened: dict[str, tuple[str, Node]] = {}
        self.skipped: dict[str, str] = {}
        self.denied: dict[str, float | None] = {}  # when to say so, or None once that is done
        self.mappings = Mappings()
        self._unmapped = unmapped
        self.broken: set[str] = set()

    def scan(self, patient: bool = False) -> None:
        """Look at every node."""
        present = os.listdir(DEV_INPUT) if os.path.isdir(DEV_INPUT) else []
        self.look_at({*present, *self.known}, _UDEV_PATIENCE if patient else 0)

    def look_at(self, names: set[str], patience: float = _UDEV_PATIENCE) -> None:
        """Catch up with nodes that have come, gone or changed their permissions."""
        for name in sorted((name for name in names if name.startswith("event")), key=lambda name: (len(name), name)):
            try:
                description = describe(name) if os.path.exists(f"{DEV_INPUT}/{name}") else None
            except (OSError, ValueError):
                description = None
            if description != self.known.get(name):
                self._forget(name)
                if description:
                    self.known[name] = description
        for name, description in self.known.items():
            role = self._role(name, description)
            if name in self.opened and self.opened[name][0] != role:
                self.news.append((self.opened.pop(name)[1], False))
            if role and name not in self.opened and name not in self.broken:
                self._open(name, description, role, patience)
        by_path = {f"{DEV_INPUT}/{name}": description for name, description in self.known.items()}
        self.sensors.look_at(by_path, [node for _, node in self.opened.values()], patience)
        self.warn_of_permission()

    def reconsider(self) -> None:
        """Open again each gamepad whose first report has shown it to be something else, or that Steam has changed."""
        for name, (role, node) in list(self.opened.items()):
            description = node.description
            if (description.vendor, description.product) == steam.VIRTUAL_PAD and role != self._role(name, description):
                return self.look_at(set())
            with suppress(OSError):  # it is being unplugged
                layout = node.present_layout() if node.may_be_a_wheel and node.lanes else None
                if layout and all(layout.ranges[code].value for code in layout.axes[1:]):
                    node.may_be_a_wheel = False
                    if not is_shaped_like_a_pad(node.description, layout):
                        self.news.append((self.opened.pop(name)[1], False))
                        self.look_at(set())

    def warn_of_permission(self) -> None:
        """Log each controller that has stayed unreadable, once."""
        self.sensors.warn_of_permission()
        for name, deadline in self.denied.items():
            if deadline is not None and deadline <= monotonic():
                self.denied[name] = None
                node = self.known[name]
                logger.warning("no permission to read %s/%s (%s): %s", DEV_INPUT, name, node.name, access_advice(node))

    def _role(self, name: str, node: Description) -> str | None:
        if pandora.is_part(node, self.known.values()):
            return UNMAPPED if self._unmapped else PANDORA_PART
        kind = classify(node)
        reason = why_hidden(node, self.mappings.environment) if kind == CONTROLLER else f"not a controller ({kind})"
        if reason is None and (node.vendor, node.product) == steam.VIRTUAL_PAD and not self._unmapped:
            return f"{MAPPED} as {steam.real_family(node.name)}"
        if reason is None:
            return UNMAPPED if self._unmapped else MAPPED
        self.skipped[name] = reason
        return LID_ONLY if node.has_lid else None

    def _open(self, name: str, description: Description, role: str, patience: float) -> None:
        try:
            node = open_node(f"{DEV_INPUT}/{name}", description, role, self.mappings)
        except PermissionError:
            if role != LID_ONLY:  # most users may not read the lid, and need not
                self.skipped[name] = "no permission to read it"
                self.denied.setdefault(name, monotonic() + patience)
        except Exception as error:
            self.broken.add(name)
            self.skipped[name] = f"it could not be opened: {error!r}"
            if os.path.exists(description.sysfs):
                logger.warning("%s/%s (%s) could not be opened: %r", DEV_INPUT, name, description.name, error)
        else:
            self.denied.pop(name, None)
            if role != LID_ONLY:
                self.skipped.pop(name, None)
            self.opened[name] = (role, node)
            self.news.append((node, True))

    def _forget(self, name: str) -> None:
        if name in self.opened:
            self.news.append((self.opened.pop(name)[1], False))
        for table in (self.known, self.skipped, self.denied):
            table.pop(name, None)
        self.broken.discard(name)
