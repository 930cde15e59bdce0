"""The shipped fighter's special moves as players make them: each way that the lever goes, for so many seconds."""

from math import atan2, cos, pi, sin

from engine_plugin import Key
from engine_plugin.components.common.vectors import WAYS

# The numbers are a numpad's, as fighting games write them.
NUMPAD = dict(zip("82467913", WAYS.values(), strict=True)) | {"5": (0, 0)}
MOVES = {
    "a fireball from a crouch": ("2:0.9 3:0.04 6:0.04 punch", ["fireball"]),
    "an uppercut from a walk": ("6:0.7 5:0.03 2:0.04 3:0.04 punch", ["uppercut"]),
    "an uppercut that overshoots": ("6:0.7 3:0.03 2:0.04 3:0.04 6:0.02 punch", ["uppercut"]),
    "a flash kick from down-back": ("1:1.0 4:0.02 7:0.04 kick", ["flash"]),
    "two taps": ("6:0.04 5:0.04 6:0.04", ["dash"]),
    "forward, back and forward": ("6:0.04 4:0.04 6:0.04", []),
    "rocking to a diagonal": ("6:0.04 3:0.04 6:0.04", []),
}
_KEYS = {Key.W: (1, 1), Key.S: (1, -1), Key.A: (0, -1), Key.D: (0, 1)}


def steps_of(script):
    """Each way with its seconds, or a button's action. It ends at rest, for long enough that no move is unfinished."""
    for word in [*script.split(), "5:0.5"]:
        number, _, seconds = word.partition(":")
        yield (NUMPAD[number], float(seconds)) if seconds else word


def on_keys(script, hands, sleep):
    down = set()
    for step in steps_of(script):
        if isinstance(step, str):
            hands.tap({"punch": Key.U, "kick": Key.J}[step])
            continue
        wanted = {key for key, (axis, sign) in _KEYS.items() if step[0][axis] == sign}
        for key in sorted(down - wanted):
            hands.release(key)
        for key in sorted(wanted - down):
            hands.press(key)
        down = wanted
        sleep(step[1])


def on_a_stick(script):
    """A sample for every 4 ms, or a button's action. It rolls round the rim to a neighbour, and else goes straight."""
    at = (0, 0)
    for step in steps_of(script):
        if isinstance(step, str):
            yield step
            continue
        (x, y), seconds = step
        start, turn = atan2(at[1], at[0]), (atan2(y, x) - atan2(at[1], at[0]) + pi) % (2 * pi) - pi
        for number in range(round(seconds / 0.004)):
            share, tremble = min(1, (number + 1) / 4), 0.03 * (-1) ** number
            if any(at) and (x or y) and abs(turn) < 1:
                yield cos(start + turn * share + tremble), sin(start + turn * share + tremble)
            else:
                yield at[0] + (x - at[0]) * share + tremble, at[1] + (y - at[1]) * share
        at = (x, y)
