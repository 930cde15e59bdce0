"""Opening the pads, or a controls file, for a command."""

import sys
from typing import TYPE_CHECKING

import click
import esper

from engine_plugin import ActionMap, ControlsError, Plugin, Source, install
from engine_plugin.components.devices.device import printable
from engine_plugin.hosts.choose import pad_source

if TYPE_CHECKING:
    from engine_plugin.sources.evdev import EvdevSource


def open_pads() -> Source:
    """Give this platform's source of pads, which is closed when the command ends."""
    source = open_evdev() if sys.platform == "linux" else pad_source(None)
    if source is None:
        raise click.ClickException("the pads cannot be read")
    click.get_current_context().call_on_close(source.close)
    return source


def open_evdev(*, unmapped: bool = False) -> "EvdevSource":
    """Give the evdev source, which is closed when the command ends."""
    if sys.platform != "linux":
        raise click.ClickException("this command reads the kernel's input devices, so it needs Linux")
    from engine_plugin.sources.evdev import EvdevSource

    try:
        source = EvdevSource(unmapped=unmapped)
    except OSError as error:
        raise click.ClickException(f"the input devices cannot be watched: {error}") from error
    click.get_current_context().call_on_close(source.close)
    return source


def open_controls(path: str, overrides: str | None) -> ActionMap:
    """Load a controls file, or end the command with its mistake."""
    try:
        return ActionMap.load(path, overrides)
    except ControlsError as error:
        raise click.ClickException(printable(str(error))) from error


def plugin_for(source: Source, *components: object) -> Plugin:
    """A plugin that lasts as long as the command, under any esper, and an entity for each component.

    Its frames are run with `update`.
    """
    world = getattr(esper, "World", lambda: None)()
    for component in components:
        (world or esper).create_entity(component)
    plugin = install(sources=[source], auto=False, background=True, world=world)
    return click.get_current_context().with_resource(plugin)
