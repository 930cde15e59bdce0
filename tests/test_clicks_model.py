"""Each press is exactly one click, one drop or one cancel, at its own place, at any frame rate."""

import os
import random
from math import dist

import esper
import pytest

from engine_plugin import ActionMap, Actions, Key, MouseButton, Replay, install
from tests.rigs.timeline import Call, Timeline

SEEDS = int(os.environ.get("HANDS", "12"))
BUTTONS = (MouseButton.LEFT, MouseButton.RIGHT, Key.E)
CONTROLS = {"play": {str(button): str(button) for button in BUTTONS}}


def random_hand(rng):
    """Timed calls to a `VirtualInput`, and what each button's presses must come to."""
    script, time, at, down, last_click = [], 0.0, (0, 0), {}, {}
    wanted = {button: {"presses": [], "clicks": [], "drops": [], "cancels": 0} for button in BUTTONS}
    for _ in range(250):
        time += rng.choice([0, 0.001, 0.03, 0.07, 0.31])
        choice, button = rng.random(), rng.choice([BUTTONS[0], *BUTTONS])
        if choice < 0.35:
            for _ in range(rng.choice([1, 1, 1, 1, 1, 1, 150])):
                reach = rng.choice([1, 1, 1, 4]) if rng.random() < 0.9 else 30
                at = (at[0] + rng.randint(-reach, reach), at[1] + rng.randint(-reach, reach))
                script.append((time, "move", at))
                for press in down.values():
                    press["strayed"] |= dist(press["at"], at) > 10
        elif choice < 0.37:
            script += [
                (time, "focus", (False,)),
                *((time, "release", (one,)) for one in down),
                (time, "focus", (True,)),
            ]
            for one in down:
                wanted[one]["cancels"] += 1
                last_click.pop(one, None)
            down.clear()
        elif button not in down:
            script.append((time, "press", (button,)))
            down[button] = {"at": at, "time": time, "strayed": False}
            wanted[button]["presses"].append(at)
        else:
            script.append((time, "release", (button,)))
            press, before = down.pop(button), last_click.pop(button, None)
            if press["strayed"]:
                wanted[button]["drops"].append((press["at"], at, True))
                continue
            follows = before and press["time"] - before["time"] <= 0.5 + 1e-9 and dist(press["at"], before["at"]) <= 5
            last_click[button] = press | {"count": before["count"] + 1 if follows else 1}
            wanted[button]["clicks"].append((press["at"], last_click[button]["count"]))
    for button in down:
        wanted[button]["cancels"] += 1
    return [*script, (time, "focus", (False,))], wanted


def watch(plugin):
    """What the frames and the steps make of each button, through the pointer and through actions."""
    esper.create_entity(actions := Actions(ActionMap(CONTROLS)))
    seen = {}

    def note(view):
        for button in BUTTONS:
            for component in (actions, plugin.pointer)[: 1 + isinstance(button, MouseButton)]:
                blank = {"presses": [], "clicks": [], "drops": [], "cancels": 0}
                mine, drag = seen.setdefault((button, view, component is actions), blank), component.drag(button)
                mine["presses"] += component.pressed_at(button)
                mine["clicks"] += component.clicks(button)
                mine["drops"] += [drag] if drag and drag.dropped else []
                if component is actions:
                    mine["cancels"] += [event[1:] for event in actions.events].count((button, "cancelled"))
                    cancels = mine["cancels"]
                else:  # which cannot count them
                    assert component.cancelled(button) == actions.cancelled(button)
                    mine["cancels"] = cancels

    esper.add_processor(Call(lambda: note("frame")))
    plugin.add_fixed_processor(Call(lambda: note("step")))
    return seen


@pytest.mark.parametrize("fps", [1, 7, 60, 240, "uneven"])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_each_press_ends_once_at_its_own_place_and_so_it_does_in_a_replay(tmp_path, seed, fps):
    game, rng = Timeline(), random.Random(seed)
    script, wanted = random_hand(rng)
    seen, next_frame = watch(game.plugin), 0.0
    game.plugin.record(tmp_path / "run")
    for time, call, arguments in script:
        while next_frame <= time:
            game.frame(next_frame - game.v.clock())
            next_frame += 10 ** rng.uniform(-2.5, 0.3) if fps == "uneven" else 1 / fps
        game.v.advance(time - game.v.clock())
        getattr(game.v, call)(*arguments)
    game.frame(times=30)
    game.plugin.close()
    assert len(seen) == 10 and all(found == wanted[button] for (button, _, _), found in seen.items())
    assert all(len(one["presses"]) == len(one["clicks"]) + len(one["drops"]) + one["cancels"] for one in seen.values())

    if fps == "uneven":
        esper.switch_world("replay")
        replayed = watch(install(sources=[replay := Replay(tmp_path / "run")]))
        while not replay.finished:
            esper.process()
        assert replayed == seen
