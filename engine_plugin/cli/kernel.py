"""Opening the kernel's devices for a command."""

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from engine_plugin.sources.evdev import EvdevSource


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
