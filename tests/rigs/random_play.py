"""A player who does anything at all."""

from engine_plugin import Battery, BatteryState, Key, MouseButton, PadButton

KEYS = (Key.W, Key.A, Key.S, Key.D, Key.SPACE, Key.LEFT_CTRL, Key.LEFT_SHIFT, Key.PERIOD, MouseButton.LEFT)
BUTTONS = (PadButton.SOUTH, PadButton.WEST, PadButton.LEFT_SHOULDER, PadButton.DPAD_UP, PadButton.RIGHT_TRIGGER)
CONTROLS = {
    "gameplay": {
        "move": ["wasd", "pad.left_stick", "pad.dpad"],
        "jump": ["key.space", "pad.south", "mouse.wheel_up"],
        "save": ["key.ctrl + key.s", "pad.left_shoulder + pad.west"],
        "descend": "char.>",
        "charge": {"bind": ["mouse.left", "pad.right_trigger"], "hold": 0.12},
        "dash": {"bind": ["key.shift", "pad.left_stick_right"], "taps": 2},
        "look": ["mouse.motion", "pad.left_shoulder + pad.left_stick"],
    },
    "menu": {
        "jump": "key.space",
        "move": {"bind": "pad.left_stick", "dead_zone": 0.4},
        "next": {"bind": ["key.s", "pad.left_stick_down"], "repeat": True},
    },
}
CONDITIONS = {
    "gameplay": {
        "move": {"bind": ["wasd", "pad.left_stick"], "opposite": "last"},
        "step": {"bind": ["wasd", "pad.left_stick", "pad.dpad"], "grid": True},
        "punch": ["key.space", "pad.south"],
        "kick": ["key.period", "pad.west"],
        "throw": {"bind": ["key.space + key.period", "pad.south + pad.west"], "together": 0.05},
        "dodge": {"bind": "mouse.left", "tap": 0.05},
        "run": {"bind": "mouse.left", "hold": 0.05},
        "crouch": {"bind": ["key.shift", "pad.right_trigger"], "toggle": True},
        "aim": ["mouse.position", "pad.left_stick"],
        "look": ["mouse.motion", "pad.left_stick"],
        "one_two": {"sequence": ["punch", "kick"], "within": 0.2},
        "dash": {"sequence": ["move.forward", "move.forward"]},
        "uppercut": {"sequence": ["move.down", "move.forward", "punch"], "within": 0.5},
        "boom": {"sequence": [{"step": "move.back", "hold": 0.04}, "kick"], "within": 0.1},
    },
    "menu": {"punch": "key.space"},
}
BINDINGS = ["key.space", "key.w", "wasd", "pad.left_stick", "key.ctrl + key.w", "pad.right_trigger", []]


class RandomPlayer:
    def __init__(self, rng, v, keys=KEYS, buttons=BUTTONS, notches=(-1, 0.5, 1)):
        self.rng, self.v, self.keys, self.buttons, self.notches = rng, v, keys, buttons, notches
        self.pads = [v.add_pad(serial=serial) for serial in "12"]

    def act(self):
        rng, v = self.rng, self.v
        pad, roll = rng.choice(self.pads), rng.random()
        if roll < 0.5:
            rng.choice([v.press, v.release, v.tap])(rng.choice(self.keys))
        elif roll < 0.75:
            rng.choice([pad.press, pad.release, pad.tap])(rng.choice(self.buttons))
        elif roll < 0.9:
            pad.set(left_stick=rng.choice([(0, 0), self.tilt()]))
        elif roll < 0.94:
            v.move(rng.randrange(960), rng.randrange(540))
        elif roll < 0.97:
            v.scroll(0, rng.choice(self.notches))
        else:
            v.type(rng.choice(">é\b"))

    def tilt(self):
        return self.rng.uniform(-1, 1), self.rng.uniform(-1, 1)

    def disturb(self):
        rng, pad = self.rng, self.rng.choice(self.pads)
        battery = Battery(BatteryState.ON_BATTERY, rng.randrange(100))
        faults = [
            pad.unplug,
            pad.plug,
            pad.plug,
            lambda: self.v.focus(rng.random() < 0.7),
            lambda: pad.set_battery(battery),
        ]
        rng.choice(faults)()

    def let_go(self):
        for key in self.keys:
            self.v.release(key)
        for pad in self.pads:
            for button in self.buttons:
                pad.release(button)
            pad.set(left_stick=(0, 0))
