"""The edge and step rules, against a model that keeps every event and searches them for each answer."""

import random

import pytest

from engine_plugin import Key
from tests.rigs.timeline import Timeline

KEYS = (Key.A, Key.B, Key.SPACE)


def model(history, window):
    """What a view must read, given all events so far and those that are its own."""
    keys = []
    for key in KEYS:
        kinds = [kind for _, kind, what in history if what is key]
        mine = [kind for _, kind, what in window if what is key]
        keys.append((kinds[-1:] == ["press"], mine.count("press"), "release" in mine))
    moved, scrolled = (sum(what for _, kind, what in window if kind == name) for name in ("move", "scroll"))
    return keys, moved, scrolled, "".join(what for _, kind, what in window if kind == "type")


@pytest.mark.parametrize("seed", range(40))
def test_frames_and_steps_read_as_the_model_says(seed):
    rng = random.Random(seed)
    hertz = rng.uniform(10, 240)
    game = Timeline(fixed_hz=hertz)
    keyboard, pointer, v = game.keyboard, game.pointer, game.v

    def read():
        keys = [(keyboard.held(key), keyboard.presses(key), keyboard.released(key)) for key in KEYS]
        return keys, pointer.delta.x, pointer.scroll.y, keyboard.text

    steps = game.steps(read)
    events, stepped, down, x, due, ran = [], 0, set(), 0, 0.0, 0
    for _ in range(80):
        start, first, length = v.clock(), len(events), 10 ** rng.uniform(-3, 0)
        for moment in sorted(rng.uniform(0, length) for _ in range(rng.randrange(6))):
            v.advance(start + moment - v.clock())
            kind, what = rng.choice([("key", rng.choice(KEYS))] * 3 + [("move", 3), ("scroll", -1), ("type", "é")])
            if kind == "key":
                kind = "release" if what in down else "press"
                down ^= {what}
            x += what if kind == "move" else 0
            getattr(v, kind)(*{"move": (x, 0), "scroll": (0, what)}.get(kind, (what,)))
            events.append((v.clock(), kind, what))
        steps.clear()
        game.frame(start + length - v.clock())

        assert read() == model(events, events[first:])
        for number, seen in enumerate(steps, start=1):
            end = start + length * number / len(steps)
            upto = len(events) if number == len(steps) else sum(time < end for time, _, _ in events)
            assert seen == model(events[:upto], events[stepped:upto])
            stepped = upto
        due, ran = due + min(length, 0.25) * hertz, ran + len(steps)
        assert abs(ran - due) < 1
