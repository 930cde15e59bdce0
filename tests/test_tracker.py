"""From a gyro's samples to turns: gravity, drift and lost samples."""

import random
from math import cos, degrees, hypot, pi, radians, sin

import pytest

from engine_plugin.sources.motion import Tracker, between

LEVEL = (0, 1, 0)


class Imu:
    def __init__(self, hertz=250, drift=(0, 0, 0), noise=0.0):
        self.tracker, self.hertz, self.drift, self.noise, self.rng = Tracker(), hertz, drift, noise, random.Random(3)

    def run(self, seconds, rate=(0, 0, 0), up=LEVEL):
        """The turn over this time. `rate` is in degrees a second, and it and `up` may be functions of the time."""
        before = self.tracker.total
        for number in range(round(seconds * self.hertz)):
            now, way = (each((number + 1) / self.hertz) if callable(each) else each for each in (rate, up))
            gyro = [radians(a + b + self.rng.gauss(0, self.noise)) for a, b in zip(now, self.drift, strict=True)]
            acceleration = [each * 9.81 + self.rng.gauss(0, self.noise / 10) for each in way]
            self.tracker.take(1 / self.hertz, tuple(gyro), tuple(acceleration))
        return between(before, self.tracker.total)


@pytest.mark.parametrize("up", [LEVEL, (0, 0, 1), (0, 0.6, 0.8), (1, 0, 0), (0.48, -0.6, 0.64)])
def test_a_turn_to_the_right_about_gravity_reads_90_however_the_pad_is_tilted(up):
    turn = Imu().run(1, [-90 * each for each in up], up)
    assert turn.aim == pytest.approx((90, 0), abs=0.01)


def test_raising_it_is_all_pitch():
    turn = Imu().run(1, (60, 0, 0), lambda time: (0, cos(radians(60 * time)), -sin(radians(60 * time))))
    assert turn.aim == pytest.approx((0, 60), abs=0.01)


def test_gravity_is_followed_through_a_quick_roll():
    imu = Imu()
    imu.run(0.2, (0, 0, 450), lambda time: (sin(radians(450 * time)), cos(radians(450 * time)), 0))
    assert imu.run(0.2, (-450, 0, 0), (1, 0, 0)).aim[0] == pytest.approx(90, rel=0.01)


@pytest.mark.parametrize("hertz", [66, 250, 1000])
@pytest.mark.parametrize("drift", [(0.3, -0.2, 0.1), (2, -4, 3)])
def test_drift_is_under_a_tenth_of_a_degree_a_second_once_it_has_lain_still(hertz, drift):
    imu = Imu(hertz, drift, noise=0.3)
    imu.run(2)
    assert degrees(hypot(*imu.run(5).turned)) / 5 < 0.1
    assert imu.run(1, (0, -90, 0)).aim[0] == pytest.approx(90, rel=0.01)


def test_a_slow_even_turn_is_not_taken_for_drift():
    imu = Imu(drift=(0, 1, 0), noise=0.1)
    imu.run(2)
    assert imu.run(15, (0, -3, 0)).aim[0] == pytest.approx(45, rel=0.01)
    assert Imu().run(9, (0, -10, 0)).aim[0] == pytest.approx(90)


@pytest.mark.parametrize("seconds", [20, 45])
def test_nor_is_a_slow_turn_that_eases_in_and_out(seconds):
    imu = Imu(drift=(0.5, -0.3, 0), noise=0.1)
    imu.run(10)
    turn = imu.run(seconds, lambda time: (0, -45 * pi / seconds * sin(pi * time / seconds), 0))
    assert turn.aim[0] == pytest.approx(90, rel=0.01)


@pytest.mark.parametrize(("later", "seconds"), [(1.6, 4), (4, 21)])
def test_a_drift_that_grows_is_learnt_again(later, seconds):
    imu = Imu(drift=(0, 1, 0), noise=0.1)
    imu.run(2)
    imu.drift = (0, later, 0)
    imu.run(seconds)
    assert abs(imu.run(1).aim[0]) < 0.1


def test_a_shaking_hand_teaches_it_nothing():
    assert Imu().run(5, lambda time: (3 * sin(50 * time), -2, 0)).aim[0] == pytest.approx(10, rel=0.01)


def test_a_wrong_drift_is_put_right_on_the_table():
    imu = Imu()
    imu.run(2, (0, 4, 0))
    imu.run(1.5)
    assert imu.run(1).aim == pytest.approx((0, 0), abs=0.01)


def test_lost_samples_are_bridged_and_a_clock_that_starts_again_adds_nothing():
    tracker, up = Tracker(), (0, 9.8, 0)
    for seconds, rate in ((0, -80), (0.5, -100), (4000, -100), (-3, -100)):
        tracker.take(seconds, (0, radians(rate), 0), up)
    assert tracker.total.aim == pytest.approx((45, 0))
