"""Random edits, saves, restarts and updates. No choice is lost or comes back, and no untouched default goes."""

import os
import random
from itertools import count

import pytest

from engine_plugin import ActionMap, Slot

SEEDS = int(os.environ.get("HISTORIES", "150"))
CONTROLS = [*(f"key.{letter}" for letter in "wasdeqjk"), "pad.south", "key.up", "key.ctrl + key.e"]
DEFAULTS = [*CONTROLS, "wasd", "arrows", "pad.dpad"]


def controls_of(controls, layer, action):
    return {slot.control for slot in controls.slots(action, layer)} - {None}


class History:
    """The model is what a player would expect: `chosen` controls stay, and defaults that are not `touched` do too."""

    def __init__(self, seed, path):
        self.rng, self.path, self.names = random.Random(seed), path, (f"layer{number}" for number in count())
        self.game = {next(self.names): {action: self.defaults() for action in "abc"} for _ in range(seed % 2 + 1)}
        self.chosen, self.touched = {}, {}  # by the layer's place and the action
        self.start()

    def defaults(self):
        return self.rng.sample(DEFAULTS, self.rng.randrange(4))

    def start(self):
        self.map = ActionMap(self.game, self.path)

    def update(self):
        rng, layer = self.rng, self.rng.choice(list(self.game))
        actions, action = self.game[layer], rng.choice("abc")
        match rng.randrange(5):
            case 0:
                actions[action] = list(dict.fromkeys([*actions[action], rng.choice(DEFAULTS)]))
            case 1:
                actions[action] = actions[action][1:]
            case 2:
                actions[action] = self.defaults()
            case 3:
                self.game[layer] = {name: specs[::-1] for name, specs in reversed(actions.items())}
            case 4:
                self.game = {next(self.names) if name == layer else name: one for name, one in self.game.items()}

    def edit(self):
        rng, controls, action = self.rng, self.map, self.rng.choice("abc")
        place, layer = rng.choice(list(enumerate(self.game)))
        chosen, touched = (table.setdefault((place, action), set()) for table in (self.chosen, self.touched))
        defaults = controls_of(ActionMap(self.game), layer, action)
        match rng.randrange(6):
            case 0:
                controls.reset(action)
                for (
                    number,
                    other,
                ), own in self.chosen.items():  # a choice gives way only to the one whose default it is
                    gone = own - controls_of(controls, list(self.game)[number], other)
                    assert other == action or all(set(controls.clashes(control)) - {other} for control in gone)
                    own -= gone
                for table in (self.chosen, self.touched):
                    for place in range(len(self.game)):
                        table.pop((place, action), None)
            case 1:
                if (wanted := rng.sample(CONTROLS, 2)) != controls.bindings(action, layer):
                    controls.rebind(action, wanted, layer)
                    self.chosen[place, action], self.touched[place, action] = set(wanted) - defaults, defaults
            case _:
                slot = rng.choice([*controls.slots(action, layer), Slot(action, layer, device="joystick")])
                controls.assign(slot, control := rng.choice([*CONTROLS, None]))
                chosen.discard(slot.control)
                chosen |= {control} - {None, slot.default}
                touched.add(slot.default)

    def check(self):
        fresh, displaced = ActionMap(self.game), self.map.displaced
        for place, layer in enumerate(self.game):
            in_use = {control for action in "abc" for control in controls_of(self.map, layer, action)}
            for action in "abc":
                have, defaults = controls_of(self.map, layer, action), controls_of(fresh, layer, action)
                given_up = {slot.default for slot in displaced if (slot.layer, slot.action) == (layer, action)}
                assert have >= self.chosen.get((place, action), set()), "a choice was lost"
                assert have >= defaults - self.touched.get((place, action), set()) - given_up, "a default went"
                assert given_up <= in_use, "a default gave way to nothing"
                assert (place, action) in self.touched or have <= defaults, "a choice came back"

    def state(self):
        return [sorted(map(repr, self.map.slots(action))) for action in "abc"], set(self.map.displaced)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_player_keeps_their_choices_and_the_defaults_that_they_left_alone(tmp_path, seed):
    history = History(seed, tmp_path / "player.toml")
    for _ in range(6):
        for _ in range(history.rng.randrange(4)):
            history.edit()
            history.check()
            if history.rng.random() < 0.3:
                history.map.save(history.path)
        if history.rng.random() < 0.15:
            history.path.write_text("")
        history.map.save(history.path)
        before = history.state()
        history.start()
        assert history.state() == before, history.path.read_text()
        history.update()
        history.start()
        history.check()
