"""Every public call, mixed with every fault. Nothing may be lost, doubled or stuck.

OPERATIONS=1000000 makes the long run.
"""

import os
import random
from collections import Counter
from math import hypot

import esper
import pytest

from engine_plugin import ActionMap, Actions, Seat
from tests.rigs.press_model import STICK, PressModel
from tests.rigs.random_play import BINDINGS, BUTTONS, CONDITIONS, CONTROLS, KEYS, RandomPlayer
from tests.rigs.timeline import Timeline

PER_SEED = 500
SEEDS = int(os.environ.get("OPERATIONS", "20000")) // PER_SEED


class Watch:
    """Follows one view of one world. It counts the presses, and checks that each control's edges explain its state."""

    def __init__(self, chaos):
        self.chaos, self.runs = chaos, 0
        self.presses, self.action_presses = Counter(), Counter()
        self.armed, self.maybe_armed = set(), set()  # within one view, an end may come before or after a press

    def __call__(self):
        chaos = self.chaos
        if chaos.closed:
            return
        self.runs += 1
        devices = [(chaos.keyboard, KEYS[:-1]), (chaos.pointer, KEYS[-1:])]
        devices += [(pad, BUTTONS) for pad in chaos.plugin.gamepads]
        players = [(actions, actions.map.actions()) for _, actions in esper.get_component(Actions)]
        for component, controls in devices + players:
            for control in controls:
                self.check(component, control)
        for device, controls in devices:
            if getattr(device, "serial", "") or device in (chaos.keyboard, chaos.pointer):  # not a driver's pad
                self.presses.update({(getattr(device, "serial", ""), each): device.presses(each) for each in controls})
        for serial, witness in chaos.scene.witnesses.items():
            self.action_presses.update({(serial, name): witness.presses(name) for name in witness.map.actions()})

    def check(self, component, control):
        key = (component, control)
        pressed, released, cancelled, held = (
            getattr(component, query)(control) for query in ("pressed", "released", "cancelled", "held")
        )
        assert not released or pressed or key in self.maybe_armed, "released without a press of its own"
        assert not pressed or held or released or cancelled, "a press vanished"
        assert key not in self.armed or held or released or cancelled, "a hold vanished"
        assert not (pressed and key in self.armed) or released or cancelled or control in ("next", "step"), (
            "pressed twice"
        )
        if not held or (not pressed and (released or cancelled)):
            self.armed.discard(key)
            self.maybe_armed.discard(key)
        elif pressed:
            (self.armed.discard if cancelled or released else self.armed.add)(key)
            self.maybe_armed.add(key)


class Scene:
    """One world, and the presses that its steps are still owed."""

    def __init__(self, chaos):
        self.frames, self.steps = Watch(chaos), Watch(chaos)
        self.owed, self.owed_to_witness = Counter(), Counter()
        chaos.frames(self.frames)
        chaos.steps(self.steps)

    def add_witnesses(self, chaos):
        """An action for each key, each of a pad's buttons and its stick, which nothing edits."""
        self.witnesses = {}
        self.owed_to_witness.clear()
        for serial, devices in chaos.seats.items():
            controls = (*BUTTONS, STICK) if serial else KEYS
            self.witnesses[serial] = Actions(ActionMap({"gameplay": {control: control for control in controls}}))
            esper.create_entity(self.witnesses[serial], Seat(*devices))


def settle(seen, expected, what):
    assert +seen == +expected, f"{what} lost {expected - seen} and doubled {seen - expected}"
    seen.clear()


class FirmPlayer(RandomPlayer):
    def tilt(self):
        """Never between the two thresholds, where a press depends on when a witness began to look."""
        x, y = super().tilt()
        return (x, y) if not 0.45 < hypot(x, y) < 0.6 else (x / 2, y / 2)


class Chaos(Timeline):
    def __init__(self, seed):
        self.rng, self.controls = random.Random(seed), CONDITIONS if seed % 3 == 2 else CONTROLS
        super().__init__(fixed_hz=self.rng.choice([10, 60, 240]))
        self.model = PressModel(self.v)
        self.player = FirmPlayer(self.rng, self.v)
        self.closed = False
        super().frame()
        self.seats = {"": (self.keyboard, self.pointer)} | {pad.serial: (pad,) for pad in self.plugin.gamepads}
        self.scenes, self.scene, self.total = {}, None, 0
        self.enter("test")

    def frame(self, seconds=1 / 60, times=1):
        for _ in range(times):
            scene, steps_before = self.scene, self.scene.steps.runs
            of_actions = self.model.take()
            presses = Counter({(serial, name): count for (serial, name), count in of_actions.items() if name != STICK})
            super().frame(seconds)
            if self.closed:
                continue
            self.total += presses.total()
            settle(scene.frames.presses, presses, "a frame")
            settle(scene.frames.action_presses, of_actions, "a frame's actions")
            for serial, witness in scene.witnesses.items():
                assert not serial or witness.vector(STICK) == pytest.approx(self.model.stick(serial)), (
                    "a stick is wrong"
                )
            if self.plugin.clock.scale:
                scene.owed += presses
                scene.owed_to_witness += of_actions
            if scene.steps.runs > steps_before:
                settle(scene.steps.presses, scene.owed, "the steps")
                settle(scene.steps.action_presses, scene.owed_to_witness, "the steps' actions")
                scene.owed, scene.owed_to_witness = Counter(), Counter()

    def enter(self, name):
        """Change the scene, which takes a few frames. What the old one's steps had not seen, they never will."""
        esper.switch_world(name)
        if self.scene and self.scene is not self.scenes.get(name):
            self.scene.owed, self.scene.owed_to_witness = Counter(), Counter()
        if name not in self.scenes:
            self.plugin.attach()
            self.scenes[name] = Scene(self)
            self.seat()
            self.scenes[name].add_witnesses(self)
        self.scene = self.scenes[name]
        self.frame(times=6)

    def seat(self):
        devices = [self.keyboard, self.pointer, *self.plugin.gamepads]
        seat = [Seat(*self.rng.sample(devices, 2))] if self.rng.random() < 0.5 else []
        esper.create_entity(Actions(ActionMap(self.controls)), *seat)

    def edit(self):
        rng = self.rng
        for actions in [each for _, each in esper.get_component(Actions) if each not in self.scene.witnesses.values()]:
            rng.choice(
                [
                    lambda a: a.push(rng.choice(a.map.layers), rng.random() < 0.5),
                    lambda a: a.layer != "gameplay" and a.pop(),
                    lambda a: a.layer != "gameplay" and a.pop(),
                    lambda a: a.map.rebind(rng.choice(a.map.actions()[:10]), rng.choice(BINDINGS)),
                    lambda a: a.map.reset(),
                    lambda a: a.capture(vector=rng.random() < 0.5),
                    lambda a: [(a.label(name), a.value(name), a.held_for(name)) for name in a.map.actions()],
                    lambda a: a.map.decode(bytes(a.snapshot())),
                ]
            )(actions)
        witnesses = self.scene.witnesses.values()
        for seat in [seat for _, (actions, seat) in esper.get_components(Actions, Seat) if actions not in witnesses][
            :1
        ]:
            seat.devices = rng.sample([self.keyboard, self.pointer, *self.plugin.gamepads], 2)

    def failing_source(self):
        def start(_, tokens):
            tokens.put("PRI_P")
            yield
            raise OSError

        self.plugin.add_driver(start)

    def run(self):
        rng, plugin = self.rng, self.plugin
        operations = {
            self.player.act: 50,
            lambda: self.frame(10 ** rng.uniform(-3, -1)): 25,
            lambda: self.v.advance(rng.uniform(0, 0.05)): 8,
            self.player.disturb: 5,
            self.edit: 5,
            lambda: self.v.advance(rng.choice([-1000, 5])): 1,
            lambda: setattr(plugin.clock, "scale", rng.choice([0, 0.5, 1, 1, 3])): 2,
            lambda: self.enter(rng.choice(["test", "menu", "ui"])): 2,
            lambda: (esper.clear_database(), self.seat(), self.scene.add_witnesses(self)): 0.5,
            lambda: [(pad.rumble(1, 1, 1), pad.battery) for pad in plugin.gamepads]: 1,
            lambda: setattr(self.pointer, "locked", rng.random() < 0.5): 0.5,
            self.failing_source: 0.5,
        }
        for operation in rng.choices(list(operations), list(operations.values()), k=PER_SEED):
            operation()

    def assert_at_rest(self):
        for name in self.scenes:
            self.enter(name)
            self.plugin.clock.scale = 1
            self.frame(0.1, times=6)
            for _, actions in esper.get_component(Actions):
                for action in set(actions.map.actions()) - {"crouch"}:  # a toggle may be on
                    assert not actions.held(action) and not actions.step.held(action), action
                    assert actions.vector(action) == (0, 0) and actions.value(action) == 0
            for device, controls in ((self.keyboard, KEYS[:-1]), *((pad, BUTTONS) for pad in self.plugin.gamepads)):
                assert not any(view.held(each) for each in controls for view in (device.frame, device.step)), device


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_is_lost_doubled_or_stuck(seed):
    chaos = Chaos(seed)
    chaos.run()
    assert chaos.total
    if seed % 4:
        chaos.player.let_go()
    else:
        chaos.frames(lambda: (setattr(chaos, "closed", True), chaos.plugin.close()))
        chaos.frame()
    chaos.assert_at_rest()
