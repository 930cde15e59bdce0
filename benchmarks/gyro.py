"""What a 1 kHz gyro costs beside a 1 kHz stick, on the frame's thread and on the others. It needs uinput."""

import os
import statistics
import time

import esper

from benchmarks.frames import XBOX
from benchmarks.worker import timed
from engine_plugin import ActionMap, Actions, install
from tests.rigs.pads import EV_ABS, EV_MSC, Uinput, report, sensor_of

ROUNDS, TURN, WARM_UP = 10, 30, 3
REPORTS = 17  # in a frame
IDLE, STICK, GYRO = LOADS = ("nothing", "a stick", "a gyro")


def moved(codes, number):
    return [(EV_ABS, code, 9000 + number % 999) for code in codes]


def send_a_frames_worth(pad, sensor, load, first):
    """Four reports at a time, as the gyro's thread finds them."""
    for start in range(first, first + REPORTS, 4):
        numbers = range(start, min(start + 4, first + REPORTS))
        if load == STICK:
            data = (report(*moved((3, 4), number)) for number in numbers)
            os.write(pad.device.fd, b"".join(data))
        elif load == GYRO:
            data = (report(*moved(range(6), number), (EV_MSC, 5, number * 1000)) for number in numbers)
            os.write(sensor.device.fd, b"".join(data))
        time.sleep(0.004)


def other_threads():
    return time.process_time_ns() - time.thread_time_ns()


if __name__ == "__main__":
    pad, sensor, readings = Uinput(XBOX), Uinput(sensor_of(XBOX, 8192, 1024)), []
    install()
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"look": ["pad.right_stick", "pad.gyro"]}})))
    time.sleep(5)  # for what the plugin still loads on another thread

    def frame():
        esper.process()
        readings.append(actions.delta("look", 1 / 60))

    times, elsewhere, sent = {load: [] for load in LOADS}, dict.fromkeys(LOADS, 0), 1
    for load in LOADS * ROUNDS:
        before = other_threads()
        for number in range(TURN):
            send_a_frames_worth(pad, sensor, load, sent := sent + REPORTS)
            spent = timed(frame)
            times[load] += [spent] * (number >= WARM_UP)
        elsewhere[load] += other_threads() - before
        assert any(readings[-1]) == (load != IDLE), load
        pad.send((EV_ABS, 3, 0), (EV_ABS, 4, 0))
    print("| one pad, moving | the frame's thread, µs | other threads, µs a frame |\n|---|---|---|")
    for load in LOADS:
        own, others = statistics.median(times[load]) / 1000, elsewhere[load] / ROUNDS / TURN / 1000
        print(f"| {load} | {own:,.0f} | {others:,.0f} |")
