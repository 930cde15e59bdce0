"""No run of input to a `ControlsMenu` takes an action's last control on a device, or puts two live ones on one."""

import os
import random
from itertools import combinations

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsMenu

KEYS = [f"key.{key}" for key in "w a s d space enter escape e left_shift".split()] + ["mouse.left", "mouse.right"]
BUTTONS = [f"pad.{button}" for button in "south east west north dpad_up dpad_down".split()]
GROUPS = ["wasd", "pad.dpad", "pad.left_stick", "pad.right_stick", "key.shift + key.e", "key.shift"]
WAYS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def random_layers(rng):
    usual = {f"a{number}": rng.sample(KEYS + BUTTONS + GROUPS, rng.randint(1, 3)) for number in range(7)}

    def layer():
        names = rng.sample(sorted(usual), rng.randint(1, 4))
        return {name: usual[name] if rng.random() < 0.7 else rng.sample(KEYS + BUTTONS, 2) for name in names}

    return {f"l{number}": layer() for number in range(rng.randint(1, 4))}


def presses_of(control):
    """Each press that works a slot's control, worked out apart from the plugin's own rules."""
    if control in ("pad.dpad", "pad.left_stick", "pad.right_stick"):
        return {f"{control}_{way}" for way in WAYS}
    return {control.replace("key.shift", "key.left_shift")} if control else set()


def devices(controls):
    slots = (slot for action in controls.actions() for slot in controls.slots(action) if slot.control)
    return {(slot.layer, slot.action, slot.device == "gamepad") for slot in slots}


def sharing(controls, together):
    slots = [slot for action in controls.actions() for slot in controls.slots(action)]
    return {
        frozenset(((one.layer, one.action), (other.layer, other.action)))
        for one, other in combinations(slots, 2)
        if one.action != other.action
        and any({one.layer, other.layer} <= layers for layers in together)
        and presses_of(one.control) & presses_of(other.control)
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCREENS", 25))))
def test_random_input_on_a_random_map(game, tmp_path, seed):
    rng, (hand, _), path = random.Random(seed), game.pad(), tmp_path / "player.toml"
    actions = Actions(controls := ActionMap(layers := random_layers(rng)))
    together = [{"l0"}]
    for layer in controls.layers[1:]:
        actions.push(layer, is_overlay := rng.random() < 0.6)
        together.append({layer} | (together[-1] if is_overlay else set()))
    esper.create_entity(actions, menu := ControlsMenu(actions, path))
    game.frame()
    had, shared, changes = devices(controls), sharing(controls, together), set()
    for _ in range(120):
        if not menu.capture and rng.random() < 0.8:
            menu.current = rng.choice(menu.items)
            game.v.tap(rng.choice(["enter"] * 5 + ["delete"]))
        for control in rng.choices([*KEYS, *BUTTONS, "left_stick", "right_stick"], k=rng.choice((0, 1, 1, 2))):
            game.frame() if rng.random() < 0.9 else None
            if control.endswith("stick"):
                hand.set(**{control: WAYS[rng.choice(sorted(WAYS))]})
                hand.set(**{control: (0, 0)})
            else:
                (hand if control in BUTTONS else game.v).tap(control)
        game.frame(rng.choice((0.016, 0.016, 3)))
        assert had <= devices(controls) and sharing(controls, together) <= shared
        changes.add(str([controls.bindings(action) for action in controls.actions()]))
    saved = ActionMap(layers, overrides=path)
    assert all(saved.slots(action) == controls.slots(action) for action in controls.actions())
    assert len(changes) > 2
