"""The udev rules that give a player access to one model, and to nothing else."""

from engine_plugin.sources.evdev.description import Description

_WHERE = "to /etc/udev/rules.d/70-esper-input.rules and plug it in again"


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
