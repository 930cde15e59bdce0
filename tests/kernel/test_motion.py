"""Motion, touch and lights: Sony's pads on their real drivers, and uinput copies of Nintendo's and the Deck's nodes."""

import math
import os
import threading
import time
from pathlib import Path

import esper
import pytest

from engine_plugin import ActionMap, Actions, Gamepad, Motion, PadButton, Touchpad
from tests.kernel.conftest import as_nobody, start, until
from tests.rigs.pads import EV_ABS, EV_MSC, SOUTH, axis, plain_pad, play_in_a_hitch, report, sensor_of
from tests.rigs.sony import DualSense, DualShock4
from tests.rigs.timeline import Call
from tests.rigs.waiting import wait_for
from tests.test_commands import run

SIGNED = axis(-32767, 32767, 0) | {"fuzz": 1}
NINTENDO = {"bustype": 5, "vendor": 0x057E, "version": 0x8001}
PRO = plain_pad(**NINTENDO, product=0x2009)
LEFT = plain_pad(**NINTENDO, product=0x2006, keys=[*range(309, 315), 317, *range(544, 548)], abs={0: SIGNED, 1: SIGNED})
RIGHT = plain_pad(**NINTENDO, product=0x2007, abs={3: SIGNED, 4: SIGNED})
DECK = plain_pad(name="Steam Deck", vendor=0x28DE, product=0x1205, version=0x110)
DECK["keys"] = [289, 290, 294, 304, 305, 307, 308, *range(310, 319), *range(544, 548), *range(704, 708)]
DECK["abs"] = dict.fromkeys((0, 1, 3, 4, 16, 17, 18, 19), SIGNED) | dict.fromkeys((20, 21), SIGNED | {"min": 0})


@pytest.fixture(params=[DualSense, DualShock4])
def sony(request):
    yield (device := request.param().plug())
    device.unplug()


def aiming(binding="pad.gyro"):
    """The list of each frame's aim."""
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"look": binding}})))
    seen = []
    esper.add_processor(Call(lambda: seen.append(actions.vector("look"))))
    esper.process()
    return seen


def total(seen):
    return [sum(each) for each in zip(*seen, strict=True)]


def whole_pad(plugin):
    return until(lambda: next((pad for pad in plugin.gamepads if pad.motion and pad.touchpad), None))


class Imu:
    def __init__(self, device, stamp=1000):
        self.device, self.stamp = device, stamp

    def send(self, *values, times=1, pause=0.004):
        for _ in range(times):
            self.stamp += 4000
            signed = (self.stamp + 2**31) % 2**32 - 2**31
            self.device.send(*((EV_ABS, code, value) for code, value in enumerate(values)), (EV_MSC, 5, signed))
            time.sleep(pause)


def test_a_tilted_turn_of_90_degrees_reads_90_through_a_hitch_once_drift_is_learnt(sony):
    pad, seen = whole_pad(start()), aiming()
    assert [list(each) for _, each in esper.get_components(Gamepad, Motion, Touchpad)] == [
        [pad, pad.motion, pad.touchpad]
    ]
    up, drift = (0, 0.6, 0.8), (1, -2, 0.5)
    sony.sample(drift, up, times=400, between=lambda: time.sleep(0.002))
    until(lambda: pad.motion.acceleration.z and math.hypot(*pad.motion.gyro) < math.radians(0.1))
    assert pad.motion.acceleration == pytest.approx([9.807 * each for each in up], abs=0.1)
    seen.clear()
    turning = [each - 90 * way for each, way in zip(drift, up, strict=True)]
    sony.sample(turning, up, times=125, between=lambda: (time.sleep(0.002), esper.process()))
    sony.sample(turning, up, times=125, between=lambda: time.sleep(0.004))
    sony.sample(drift, up, times=3)
    until(lambda: math.hypot(*pad.motion.gyro) < 0.01)
    assert total(seen) == pytest.approx([90, 0], abs=0.9)


def test_fingers_and_the_click(sony):
    pad = whole_pad(start())
    sony.is_clicked = True
    sony.sample()
    until(lambda: pad.pressed(PadButton.TOUCHPAD))
    assert pad.has(PadButton.TOUCHPAD) and pad.touchpad.fingers == ()
    sony.touch((0, 0), sony.touchpad_size)
    first, second = until(lambda: pad.touchpad.fingers)
    assert [*first[1:], *second[1:]] == pytest.approx([0, 0, 1, 1], abs=0.002) and first.id != second.id
    sony.touch((sony.touchpad_size[0], 0))
    until(lambda: pad.touchpad.fingers == ((first.id, second.x, 0),))
    touchpad = pad.touchpad
    sony.unplug()
    until(lambda: pad.cancelled(PadButton.TOUCHPAD))
    assert touchpad.fingers == ()


def test_lights_reach_the_pad_and_closing_gives_them_back(sony):
    pad = whole_pad(plugin := start())
    as_found = until(lambda: sony.bar), sony.lamps if isinstance(sony, DualSense) else None
    until(lambda: pad.set_light(255, 128, 7))
    until(lambda: sony.bar == (255, 128, 7))
    if isinstance(sony, DualSense):
        until(lambda: pad.set_player(3) and sony.lamps == 0b10101)
    assert not pad.set_player(6)
    plugin.close()
    wait_for(lambda: (sony.bar, getattr(sony, "lamps", None)) == as_found)


def test_without_permission_the_pad_works_and_one_line_says_why(sony, caplog):
    with start() as plugin:  # which also imports whatever a pad needs, while its files can be read
        until(lambda: sony.bar and whole_pad(plugin).set_light(1, 1, 1))
    run("doctor")
    nodes = {(path.parent / "name").read_text(): path.name for path in Path(sony.sys_path).glob("input/*/event*")}
    os.chmod("/dev/input/" + nodes[min(nodes, key=len)], 0o666)
    modes = [os.stat("/dev/input/" + name).st_mode for name in nodes.values()]
    (pad,) = as_nobody(start).gamepads
    aiming()
    sony.event(buttons={2: True})
    until(lambda: pad.pressed(PadButton.SOUTH))
    assert (pad.motion, pad.touchpad, as_nobody(lambda: pad.set_light(9, 9, 9))) == (None, None, False)
    assert ["motion sensors" in each.getMessage() for each in caplog.records] == [True]
    code, output = as_nobody(lambda: run("doctor", XDG_CONFIG_HOME="/nowhere"))
    assert code == 1 and f'id/product}}=="{sony.pid:04x}"' in output and f'"*:054C:{sony.pid:04X}.*"' in output
    assert modes == [os.stat("/dev/input/" + name).st_mode for name in nodes.values()]
    for name in nodes.values():
        os.chmod("/dev/input/" + name, 0o666)
    until(lambda: pad.motion and pad.touchpad)


@pytest.mark.parametrize(
    ("description", "per_g", "per_degree", "expected"),
    [
        (PRO, 4096, 14247, (-2, 3, -1)),
        (LEFT, 4096, 14247, (-1, 3, 2)),
        (RIGHT, 4096, 14247, (1, 3, -2)),
        (DECK, 16384, 16, (1, 2, 3)),
    ],
    ids=["Switch Pro", "left Joy-Con", "right Joy-Con", "Steam Deck"],
)
def test_each_drivers_axes_become_sdls_across_a_wrap_of_the_stamp(plug, description, per_g, per_degree, expected):
    plugin = start()
    imu = Imu(plug(sensor_of(description, per_g, per_degree)), 2**31 - 20_000)  # before its pad
    plug(description)
    motion, seen = until(lambda: plugin.gamepads and plugin.gamepads[0].motion), []
    esper.add_processor(Call(lambda: seen.append(motion.turned)))
    esper.process()
    imu.send(*(per_g * each for each in (1, 2, 3)), *(per_degree * 10 * each for each in (1, 2, 3)), times=11)
    until(lambda: total(seen) == pytest.approx([math.radians(0.4 * each) for each in expected]))
    assert motion.gyro == pytest.approx([math.radians(10 * each) for each in expected])
    assert motion.acceleration == pytest.approx([9.80665 * each for each in expected])


def test_a_flick_at_1_khz_reads_90_through_a_hitch_that_holds_pythons_lock(plug):
    _, sensor = plug(), plug(sensor_of(plain_pad(), 100, 1000))
    motion, seen = start().gamepads[0].motion, aiming()
    rates = [0] * 50 + [-450 * (1 - math.cos(math.tau * number / 200)) for number in range(200)] + [0] * 250
    samples = [((EV_ABS, 4, round(rate * 1000)), (EV_MSC, 5, 1000 * n)) for n, rate in enumerate(rates, 1)]
    play_in_a_hitch(sensor, [report((EV_ABS, 1, 100), *each) for each in samples], 0.5)
    until(lambda: motion.acceleration.y and not motion.gyro.y and total(seen)[0])
    assert total(seen) == pytest.approx([90, 0], abs=0.9)


def test_the_decks_two_trackpads(plug):
    deck = plug(DECK)
    (pad,) = start().gamepads
    assert pad.touchpad.fingers == ()
    deck.send((EV_ABS, 16, -32767), (EV_ABS, 17, 32767), (EV_ABS, 18, 32767))
    deck.tap(290)
    esper.process()
    assert pad.touchpad.fingers == ((0, 0, 0), (1, 1, 0.5)) and pad.just_pressed == (PadButton.TOUCHPAD,)


def test_a_finger_that_lifts_near_the_middle_of_a_trackpad_is_gone(plug):
    deck = plug(DECK | {"abs": DECK["abs"] | dict.fromkeys((16, 17, 18, 19), SIGNED | {"fuzz": 256})})
    (pad,) = start().gamepads
    for x, y, times, count in ((0, 0, 1, 0), (9000, 400, 1, 1), (0, 0, 50, 0)):
        for _ in range(times):
            deck.send((EV_ABS, 18, x), (EV_ABS, 19, y))
        esper.process()
        assert len(pad.touchpad.fingers) == count


def test_a_button_gates_the_gyro_in_a_hitch_and_two_pads_keep_their_own(plug):
    pads = [(plug(), Imu(plug(sensor_of(plain_pad(), 100, 10)))) for _ in range(2)]
    (one, two), seen = start().gamepads, aiming("pad.south + pad.gyro")
    device, imu = pads[1]
    for is_down, rate in ((0, 500), (1, 1000), (0, 2000)):
        device.key(SOUTH, is_down)
        imu.send(0, 100, 0, 0, -rate, 0, times=40)
    esper.process()
    assert total(seen) == pytest.approx([16, 0]) and (one.motion.turned.y, two.motion.turned.y < 0) == (0, True)


def test_they_cost_no_thread_until_wanted_and_leak_nothing(plug):
    def census():
        return len(os.listdir("/proc/self/fd")), threading.active_count()

    plugin, before = start(), census()
    devices = plug(DECK), plug(sensor_of(DECK, 100, 10))
    pad, threads = whole_pad(plugin), threading.active_count()
    Imu(devices[1]).send(0, 100, 0, 0, 900, 0, times=5)
    esper.process()
    assert not plugin.observations and pad.motion.turned == (0, 0, 0) and threading.active_count() == threads + 2
    devices[1].unplug()
    until(lambda: not esper.get_component(Motion))
    assert pad.connected
    devices[0].unplug()
    until(lambda: census() == before)
