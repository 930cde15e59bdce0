"""The plugin on a real kernel, with devices made by uinput."""

import ctypes
import json

import esper
import pytest

from engine_plugin import PadButton, install
from tests.conftest import shared
from tests.rigs.pads import Uinput, plain_pad
from tests.rigs.waiting import wait_for

ANALOG = (PadButton.LEFT_TRIGGER, PadButton.RIGHT_TRIGGER)
RECORDED = [button for button in list(PadButton)[:17] if button not in ANALOG]


def real(name):
    return json.loads(shared(f"devices/{name}.json").read_text())


def until(condition):
    return wait_for(condition, esper.process, seconds=30)


def as_nobody(call):
    """The right to files is per thread, and the threads that the call starts keep it."""
    setfsuid = ctypes.CDLL(None).setfsuid
    setfsuid(65534)
    try:
        return call()
    finally:
        setfsuid(0)


def axes_of(pad):
    values = (*pad.left_stick, *pad.right_stick, pad.left_trigger, pad.right_trigger)
    return dict(zip(("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"), values, strict=True))


def reading(pad):
    """The held buttons and the axes that are well off rest, after one more frame."""
    esper.process()
    pushed = [name + "-+"[value > 0] for name, value in axes_of(pad).items() if abs(value) > 0.6]
    return sorted([button.name for button in RECORDED if pad.held(button)] + pushed)


def start(**options):
    plugin = install(**options)
    esper.process()
    return plugin


@pytest.fixture
def plug():
    made = []

    def plug(description=None, **options):
        made.append(Uinput(description or plain_pad(), **options))
        return made[-1]

    yield plug
    for device in made:
        device.unplug()
