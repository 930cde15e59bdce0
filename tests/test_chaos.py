"""Every public call, mixed with every fault. Nothing may be lost, doubled or stuck.

OPERATIONS=1000000 makes the long run.
"""

import os
import random

import esper
import pytest

from engine_plugin import ActionMap, Actions, Key, Seat
from tests.rigs.random_play import BUTTONS, CONTROLS, KEYS, RandomPlayer
from tests.rigs.timeline import Timeline

PER_SEED = 500
SEEDS = int(os.environ.get("OPERATIONS", "20000")) // PER_SEED
BINDINGS = ["key.space", "key.w", "wasd", "pad.left_stick", "key.ctrl + key.w", "pad.right_trigger", []]


class Watch:
    """Follows one view of one world, and checks that each control's edges account for its state."""

    def __init__(self, chaos):
        self.chaos, self.witnessed = chaos, 0
        self.armed, self.maybe_armed = set(), set()  # within one view, an end may come before or after a press

    def __call__(self):
        chaos = self.chaos
        if chaos.closed:
            return
        self.witnessed += chaos.keyboard.presses(Key.Z)
        watched = [
            (chaos.keyboard, KEYS[:-1]),
            (chaos.pointer, KEYS[-1:]),
            *((pad, BUTTONS) for pad in chaos.plugin.gamepads),
        ]
        watched += [(actions, actions.map.actions()) for _, actions in esper.get_component(Actions)]
        for component, controls in watched:
            for control in controls:
                self.check(component, control)

    def check(self, component, control):
        key = (component, control)
        pressed, released, cancelled, held = (
            getattr(component, query)(control) for query in ("pressed", "released", "cancelled", "held")
        )
        assert not released or pressed or key in self.maybe_armed, "released without a press of its own"
        assert not pressed or held or released or cancelled, "a press vanished"
        assert key not in self.armed or held or released or cancelled, "a hold vanished"
        assert not (pressed and key in self.armed) or released or cancelled or control == "next", "pressed twice"
        if not held or (not pressed and (released or cancelled)):
            self.armed.discard(key)
            self.maybe_armed.discard(key)
        elif pressed:
            (self.armed.discard if cancelled or released else self.armed.add)(key)
            self.maybe_armed.add(key)


class Chaos(Timeline):
    def __init__(self, seed):
        self.rng = random.Random(seed)
        super().__init__(fixed_hz=self.rng.choice([10, 60, 240]))
        self.player = RandomPlayer(self.rng, self.v)
        self.closed = False
        self.watches = {}
        self.enter("test")

    def enter(self, name):
        esper.switch_world(name)
        if name not in self.watches:
            self.plugin.attach()
            self.watches[name] = (Watch(self), Watch(self))
            self.frames(self.watches[name][0])
            self.steps(self.watches[name][1])
            self.seat()

    def seat(self):
        devices = [self.keyboard, self.pointer, *self.plugin.gamepads]
        seat = [Seat(*self.rng.sample(devices, 2))] if self.rng.random() < 0.5 else []
        esper.create_entity(Actions(ActionMap(CONTROLS)), *seat)

    def edit(self):
        rng = self.rng
        for _, actions in esper.get_component(Actions)[:1]:
            rng.choice(
                [
                    lambda a: a.push(rng.choice(a.map.layers), rng.random() < 0.5),
                    lambda a: a._stack[1:] and a.pop(),
                    lambda a: a._stack[1:] and a.pop(),
                    lambda a: a.map.rebind(rng.choice(a.map.actions()), rng.choice(BINDINGS)),
                    lambda a: a.map.reset(),
                    lambda a: a.capture(vector=rng.random() < 0.5),
                    lambda a: [(a.label(name), a.value(name), a.held_for(name)) for name in a.map.actions()],
                ]
            )(actions)
        for _, seat in esper.get_component(Seat)[:1]:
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
            lambda: (esper.clear_database(), self.seat()): 0.5,
            lambda: [(pad.rumble(1, 1, 1), pad.battery) for pad in plugin.gamepads]: 1,
            lambda: setattr(self.pointer, "locked", rng.random() < 0.5): 0.5,
            self.failing_source: 0.5,
        }
        for operation in rng.choices(list(operations), list(operations.values()), k=PER_SEED):
            operation()

    def assert_at_rest(self):
        for name in self.watches:
            esper.switch_world(name)
            self.plugin.clock.scale = 1
            self.frame(0.1, times=6)
            for _, actions in esper.get_component(Actions):
                for action in actions.map.actions():
                    assert not actions.held(action) and not actions.step.held(action), action
                    assert actions.vector(action) == (0, 0) == actions._push(action)
            for device, controls in ((self.keyboard, KEYS[:-1]), *((pad, BUTTONS) for pad in self.plugin.gamepads)):
                assert not any(view.held(each) for each in controls for view in (device.frame, device.step)), device


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_is_lost_doubled_or_stuck(seed):
    chaos = Chaos(seed)
    chaos.run()
    if seed % 4:
        chaos.player.let_go()
        chaos.assert_at_rest()
        chaos.v.focus(True)
        before = [watch.witnessed for watch in chaos.watches[esper.current_world]]
        chaos.v.tap(Key.Z)
        chaos.frame(0.1, times=3)
        assert [watch.witnessed - 1 for watch in chaos.watches[esper.current_world]] == before
    else:
        chaos.frames(lambda: (setattr(chaos, "closed", True), chaos.plugin.close()))
        chaos.frame()
        chaos.assert_at_rest()
