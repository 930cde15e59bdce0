"""A DualSense and a DualShock 4 that are bound to the kernel's own drivers. They need scripts/with-kernel."""

import threading
import zlib
from pathlib import Path

from hidtools.device.sony_gamepad import PS4ControllerUSB, PS5ControllerBluetooth, PSTouchPoint
from hidtools.uhid import UHIDDevice


class Plugged:
    """Answers the kernel on a thread of its own, until it is unplugged."""

    def plug(self):
        def serve():
            while not self._unplugged.is_set():
                UHIDDevice.dispatch(10)

        self.create_kernel_device()  # first: hid-tools drops a request that it reads before this returns
        self._unplugged, self._thread = threading.Event(), threading.Thread(target=serve)
        self._thread.start()
        return self

    def unplug(self):
        if not self._unplugged.is_set():
            self._unplugged.set()
            self._thread.join()
            self.destroy()


class Sony(Plugged):
    """hid-tools leaves out the pad's clock and the touchpad's click."""

    microseconds, is_clicked = 4000, False

    def sample(self, gyro=(0, 0, 0), up=(0, 1, 0), times=1, between=lambda: None):
        """Send samples that are 4 ms apart by its own clock, in degrees a second and in g."""
        report = self.create_report(gyro=[each * 1024 for each in gyro], accel=[each * 8192 for each in up])
        for _ in range(times):
            self.microseconds += 4000
            self.call_input_event(self.completed(report))
            between()

    def touch(self, *fingers):
        self.store_touchpad_state([PSTouchPoint(number, *at) for number, at in enumerate(fingers)])
        self.touch_reports = (getattr(self, "touch_reports", None) and self.touch_reports[:1]) or []
        self.sample()

    def lamp(self, ending, file="brightness"):
        (path,) = Path(self.sys_path).glob(f"leds/*:{ending}/{file}")
        return path


class DualSense(Sony, PS5ControllerBluetooth):
    motors, bar, lamps = (0, 0), None, None
    touchpad_size = (1919, 1079)

    def completed(self, report):
        report[29:33] = (self.microseconds * 3 % 2**32).to_bytes(4, "little")
        report[11] = 2 * self.is_clicked
        return [*report[:74], *zlib.crc32(bytes([0xA1, *report[:74]])).to_bytes(4, "little")]

    def output_report(self, data, size, rtype):
        if data[3] & 3:
            self.motors = (data[6], data[5])
        if data[4] & 4:
            self.bar = tuple(data[47:50])
        if data[4] & 16:
            self.lamps = data[46]


class DualShock4(Sony, PS4ControllerUSB):
    bar = None
    touchpad_size = (1919, 941)

    def completed(self, report):
        report[10:12] = (self.microseconds * 3 // 16 % 2**16).to_bytes(2, "little")
        report[7] = 2 * self.is_clicked
        return report

    def output_report(self, data, size, rtype):
        self.bar = tuple(data[6:9])
