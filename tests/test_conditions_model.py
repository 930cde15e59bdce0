"""Each condition, in frames and in steps, against a model that looks through a whole list of key events."""

import random

import pytest

from engine_plugin import Key
from tests.rigs.timeline import Timeline

LEFT, RIGHT, UP, PUNCH, KICK, BUTTON = KEYS = Key.A, Key.D, Key.W, Key.U, Key.J, Key.E
SLACK = 2e-5  # a sequence's times are in whole stamps
WAYS = {"left": LEFT, "right": RIGHT, "up": UP}
CONTROLS = {
    "last": {**WAYS, "opposite": "last"},
    "first": {**WAYS, "opposite": "first"},
    "grid": {**WAYS, "grid": True},
    "four": {**WAYS, "grid": 4},
    "tap": {"bind": BUTTON, "tap": 0.1},
    "toggle": {"bind": BUTTON, "toggle": True},
    "punch": PUNCH,
    "throw": {"bind": f"{PUNCH} + {KICK}", "together": 0.05},
    "jab": BUTTON,
    "charged": {"sequence": [{"step": "last.left", "hold": 0.1}, "jab"], "within": 0.1},
}


def holds(events, key):
    """When it went down and came up."""
    times = [time for time, each in events if each is key]
    return list(zip(times[::2], times[1::2], strict=True))


def down_at(events, time):
    """The keys that are down just after a time, oldest first."""
    return [key for _, key in sorted((a, key) for key in KEYS for a, b in holds(events, key) if a <= time < b)]


def across(events, time, opposite):
    sides = [1 if key is RIGHT else -1 for key in down_at(events, time) if key in (LEFT, RIGHT)]
    return {"first": sum(sides[:1]), "last": sum(sides[-1:])}[opposite]


def grid_moves(events):
    """A key moves at once if it makes a diagonal. Otherwise it waits for 0.04 s, its release, or the opposite key."""
    moves, waiting, moved = [], None, set()
    for time, key in (event for event in events if event[1] in WAYS.values()):
        is_down = key in down_at(events, time)
        if waiting:
            since, first = waiting
            is_late, is_across = time - since > 0.04, (key is UP) != (first is UP)
            if is_late or is_down or key is first:
                moves += [since + 0.04] if is_late else [] if is_down and is_across else [time]
                waiting, moved = None, moved | {first}
        if not is_down:
            moved.discard(key)
        elif any((key is UP) != (other is UP) for other in moved):
            moves, moved = [*moves, time], moved | {key}
        else:
            waiting = time, key
    return moves


def model(events):
    """The times of each action's presses."""
    pairs = [(p, k) for p in holds(events, PUNCH) for k in holds(events, KICK) if abs(p[0] - k[0]) <= 0.05]
    throws = [(p, k) for p, k in pairs if max(p[0], k[0]) < min(p[1], k[1])]
    punches = [hold for hold in holds(events, PUNCH) if hold not in [p for p, _ in throws]]
    charged, jabs, since, ready = [], [], None, None
    for time, key in events:
        is_left = across(events, time, "last") < 0
        ready = time if since is not None and time - since >= 0.1 - SLACK else ready
        since = (time if since is None else since) if is_left else None
        if key is BUTTON and key in down_at(events, time):
            is_charged = ready is not None and time - ready <= 0.1
            (charged if is_charged else jabs).append(time)
            ready, since = (None, since and since_after(since, time)) if is_charged else (ready, since)
    return {
        "grid": grid_moves(events),
        "four": [time for time, key in events if key in WAYS.values() and key in down_at(events, time)],
        "tap": [up for down, up in holds(events, BUTTON) if up - down <= 0.1],
        "toggle": [down for down, _ in holds(events, BUTTON)[::2]],
        "throw": sorted(max(p[0], k[0]) for p, k in throws),
        "punch": [min(down + 0.05, up) for down, up in punches],
        "jab": jabs,
        "charged": charged,
    }


def since_after(since, time):
    """A hold that was used charges again from now. A newer one, which was not, carries on."""
    return time if time - since >= 0.1 - SLACK else since


@pytest.mark.parametrize("seed", range(25))
def test_frames_and_steps_read_as_the_model_says(seed):
    rng = random.Random(seed)
    game = Timeline(fixed_hz=rng.uniform(20, 240))
    actions, v, events, still, down = game.actions(**CONTROLS), game.v, [], [], set()

    frames, steps = game.frames(lambda: actions.events), game.steps(lambda: actions.events)
    sides = game.steps(lambda: [actions.direction(each)[0] for each in ("last", "first")])
    for key in [*rng.choices(KEYS, k=300), None]:
        for each in [key] if key else list(down):
            v.advance(rng.expovariate(60))
            (v.release if each in down else v.press)(each)
            down ^= {each}
            events.append((v.clock(), each))
        if rng.random() < 0.3:
            game.frame(1e-6)
        if rng.random() < 0.05:
            game.frame(0.11, times=2)
            still.append((v.clock(), [actions.direction(each)[0] for each in ("last", "first")], sides[-1]))
    game.frame(0.2, times=2)
    for action, times in model(events).items():
        for seen in (frames, steps):
            presses = [each.time for shown in seen for each in shown if each[1:] == (action, "pressed")]
            assert times and presses == pytest.approx(times), action
    for time, *seen in still:
        assert seen == [[across(events, time, "last"), across(events, time, "first")]] * 2
