"""Opening the pads for a command."""

import sys
from typing import TYPE_CHECKING

import click
import esper

from engine_plugin import Plugin, Source, install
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


def plugin_for(source: Source) -> Plugin:
    """A plugin that lasts as long as the command, under any esper. Its frames are run with `update`."""
    world = getattr(esper, "World", lambda: None)()
    return click.get_current_context().with_resource(install(sources=[source], auto=False, world=world))
