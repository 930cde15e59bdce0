"""What to tell a player who lacks access. The udev rules give it for one model, and for nothing else."""

from engine_plugin.components.common import logger
from engine_plugin.sources.evdev.description import Description

_WHERE = "to /etc/udev/rules.d/70-esper-input.rules and plug it in again"


class PermissionWarning:
    """The one log line for a pad that works, but goes without something."""

    def __init__(self, node: Description) -> None:
        self._name, self._is_made = node.name, False

    def log(self, lacking: str) -> None:
        """Say what it lacks, the first time."""
        if not self._is_made:
            self._is_made = True
            logger.warning("no permission to use the %s of %s; run `esper-input doctor`", lacking, self._name)


def access_advice(node: Description) -> str:
    """For all of a model's nodes: its buttons, its motion sensors and its touchpad."""
    rule = (
        f'SUBSYSTEM=="input", KERNEL=="event*", ATTRS{{id/vendor}}=="{node.vendor:04x}", '
        f'ATTRS{{id/product}}=="{node.product:04x}", ENV{{ID_INPUT_KEYBOARD}}!="1", TAG+="uaccess"'
    )
    return f"add the line {rule} {_WHERE}"


def lights_advice(node: Description) -> str:
    """For its lights. They are not nodes, so `uaccess` does not reach them."""
    rule = (
        f'ACTION=="add", SUBSYSTEM=="leds", KERNELS=="*:{node.vendor:04X}:{node.product:04X}.*", '
        'RUN+="/bin/chmod -f a+w /sys%p/brightness /sys%p/multi_intensity"'
    )
    return f"add the line {rule} {_WHERE}"
