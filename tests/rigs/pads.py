"""Devices made with uinput. They need a kernel that has it: see scripts/with-kernel."""

import ctypes
import os
import struct
import time

from evdev import AbsInfo, UInput

EV_KEY, EV_REL, EV_ABS, EV_MSC, EV_SW = 1, 2, 3, 4, 5
SOUTH, EAST = 304, 305


def axis(low, high, rest=None):
    rest = (low + high + 1) // 2 if rest is None else rest
    return {"min": low, "max": high, "rest": rest, "fuzz": 0, "flat": 0, "resolution": 0}


def plain_pad(**changes):
    """A pad that follows the kernel's convention and is in no database."""
    axes = {code: axis(-32768, 32767) for code in (0, 1, 3, 4)} | {code: axis(0, 255, 0) for code in (2, 5)}
    axes |= {code: axis(-1, 1) for code in (16, 17)}
    keys = [304, 305, 307, 308, 310, 311, 314, 315, 316, 317, 318]
    return {"name": "Test pad", "bustype": 3, "vendor": 0x1D6B, "product": 0x7E57, "version": 1} | {
        "keys": keys,
        "abs": axes,
        **changes,
    }


def sensor_of(pad, per_g, per_degree):
    """The motion node that goes with a pad."""
    axes = {code: axis(-(2**25), 2**25, 0) | {"resolution": per_g if code < 3 else per_degree} for code in range(6)}
    return pad | {"name": pad["name"] + " Motion Sensors", "keys": [], "abs": axes, "props": [6], "misc": [5]}


def play_in_a_hitch(device, reports, seconds):
    """Another process sends reports, evenly over a time, while this one holds Python's lock."""
    if (child := os.fork()) == 0:
        for each in reports:
            os.write(device.device.fd, each)
            time.sleep(seconds / len(reports))
        os._exit(0)
    ctypes.PyDLL(None).waitpid(child, None, 0)


def report(*events):
    """The bytes of one report."""
    return b"".join(struct.pack("llHHi", 0, 0, *event) for event in (*events, (0, 0, 0)))


class _Node(UInput):
    def _find_device(self, fd):  # python-evdev would open the node, which is slow to close
        from evdev import _uinput

        folder = f"/sys/devices/virtual/input/{_uinput.get_sysname(fd)}"
        self.node = "/dev/input/" + next(name for name in os.listdir(folder) if name.startswith("event"))


class Uinput:
    def __init__(self, description, port="test"):
        self.axes = {int(code): each for code, each in description.get("abs", {}).items()}
        fields = ("rest", "min", "max", "fuzz", "flat", "resolution")
        events = {
            EV_KEY: description.get("keys"),
            EV_REL: description.get("rel"),
            EV_ABS: [(code, AbsInfo(*(each[field] for field in fields))) for code, each in self.axes.items()],
            EV_MSC: description.get("misc"),
            EV_SW: description.get("switches"),
        }
        self.device = _Node(
            {kind: codes for kind, codes in events.items() if codes},
            **{key: description[key] for key in ("name", "vendor", "product", "version", "bustype")},
            phys=port,
            input_props=description.get("props"),
            max_effects=0,
        )
        self.node = self.device.node

    def send(self, *events):
        os.write(self.device.fd, report(*events))

    def key(self, code, value):
        self.send((EV_KEY, code, value))

    def tap(self, code):
        self.key(code, 1)
        self.key(code, 0)

    def move(self, code, value):
        """To a raw value, or to "min", "max" or "rest"."""
        self.send((EV_ABS, code, self.axes[code].get(value, value)))

    def unplug(self):
        self.device.close()
