"""All the worlds that a plugin runs in, and which of them its calls are about."""

from collections.abc import Iterator
from typing import Any
from weakref import ref

from engine_plugin.attachment import Attachment, Shared
from engine_plugin.systems.esper_world import EsperWorld
from engine_plugin.systems.input.system import InputSystem
from engine_plugin.systems.input.views_by_world import views_for_devices


class Attachments:
    """A `World` of esper 2 keeps its own attachment, so that a game which drops the one frees the other."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._references: list[ref[Attachment]] = []
        self._kept: list[Attachment] = []

    def __iter__(self) -> Iterator[Attachment]:
        return filter(None, [reference() for reference in self._references])

    def attach(self, world: Any) -> Attachment | None:
        """Make a world the latest. Give its new attachment, or None if it has one already."""
        esper_world, loop = EsperWorld(world), self._shared.loop
        known = next((each for each in self if each.world.is_same(esper_world)), None)
        present = esper_world.api.get_processor(InputSystem)
        if not known and present and not present.is_closed:
            raise RuntimeError(f"{_name_of(esper_world)} already has the input plugin; close() that one first")
        attachment = known or Attachment(esper_world, self._shared, is_first=not self._references)
        living = list(dict.fromkeys((*(each for each in self if each.world.exists), attachment)))
        self._references = [ref(each) for each in living]
        self._kept = [each for each in living if each is attachment or not each.world.is_an_object]
        if esper_world.is_an_object:
            world._input_attachment = attachment
        loop.follow([each.input.pace for each in living], latest=attachment.input.pace)
        devices, views = self._shared.devices, (each.input.views for each in living)
        devices.show_to(views_for_devices(loop))
        devices.log.views = tuple(view for each in views for view in (each.frame, each.step))
        return None if known else attachment

    @property
    def latest(self) -> Attachment:
        """That of esper 3's current world. If there is none, that of the world that was last attached or run."""
        last = self._kept[-1]
        for reference in self._references:
            if each := reference():
                if each.world.is_current and not each.world.is_an_object:
                    return each
                last = each if each.input.pace is self._shared.loop.latest else last
        return last

    @property
    def current(self) -> Attachment:
        """The same, but it raises if the current world is not attached."""
        if not (latest := self.latest).world.is_current:
            raise RuntimeError(f"the plugin does not run in {_name_of(EsperWorld(None))}; call attach() there")
        return latest

    def running(self) -> list[Attachment]:
        """The latest, and all others that are not away."""
        latest = self.latest
        return [each for each in self if each is latest or not each.input.pace.is_away]

    def listening(self) -> list[Attachment]:
        """The same, or none while the game is in a world without the plugin."""
        return self.running() if self.latest.world.is_current else []


def _name_of(world: EsperWorld) -> str:
    return "this World" if world.is_an_object else f"the world {world.name!r}"
