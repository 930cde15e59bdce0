"""The `esper-input` command. It exits with 0 when all is well, 1 for a problem that it found, and 2 for wrong usage."""

import io
import sys

import click

from sample_game.main import play
from .calibrate import calibrate
from .check import check
from .devices import devices
from .doctor import doctor
from .import_mappings import import_mappings
from .map_pad import map_pad
from .monitor import monitor


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="esper-input", prog_name="esper-input")
def main() -> None:
    """Look at, set up and try out input devices for esper games."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe a code page that lacks most names
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


for _command in (devices, monitor, map_pad, calibrate, import_mappings, check, doctor):
    main.add_command(_command)
main.add_command(play, "demo")
