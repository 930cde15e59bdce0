"""Play random scripts on an earlier commit and on this checkout, and compare every query in every frame and step.

    python -m scripts.compare_release COMMIT [--seeds N] [--with layers pauses worlds ...]

Each difference is a rule that has changed, which CHANGELOG.md must name, or a bug.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXTRAS = ("faults", "layers", "rebinding", "seats", "captures", "pauses", "worlds", "wheel", "chords")
OPERATIONS = 400


def play(seed, extras):
    import esper

    from engine_plugin import ActionMap, Actions, Seat
    from tests.rigs.random_play import BINDINGS, CONTROLS, RandomPlayer
    from tests.rigs.timeline import Timeline
    from tests.rigs.transcript import transcribe

    rng, lines, worlds = random.Random(seed), [], set()
    esper.switch_world(f"{seed} a")
    game = Timeline(fixed_hz=rng.choice([10, 60, 240]))
    player = RandomPlayer(rng, game.v, notches=(-1, 0.5, 1) if "wheel" in extras else (0.5, 1))
    game.frame()
    devices = [game.keyboard, game.pointer, *game.plugin.gamepads]

    def unchorded(specs):
        return [each for each in specs if "+" not in each] if isinstance(specs, list) else specs

    controls, bindings = CONTROLS, BINDINGS
    if "chords" not in extras:
        controls = {
            name: {action: unchorded(each) for action, each in layer.items()} for name, layer in controls.items()
        }
        bindings = unchorded(bindings)

    def enter(name):
        esper.switch_world(f"{seed} {name}")
        game.plugin.attach()
        if name not in worlds:
            worlds.add(name)
            transcribe(game.plugin, lines)
            for seat in ([], [Seat(*rng.sample(devices, 2))]):
                esper.create_entity(Actions(ActionMap(controls)), *seat)
        game.frame(times=6)

    def actions():
        return rng.choice(sorted(esper.get_component(Actions)))[1]

    def change_layer(player):
        player.pop() if player.layer == "menu" else player.push("menu", overlay=rng.random() < 0.5)

    operations = {
        "faults": player.disturb,
        "layers": lambda: change_layer(actions()),
        "rebinding": lambda: actions().map.rebind(rng.choice(list(CONTROLS["gameplay"])), rng.choice(bindings)),
        "seats": lambda: setattr(esper.get_component(Seat)[0][1], "devices", rng.sample(devices, 2)),
        "captures": lambda: actions().capture(vector=rng.random() < 0.5),
        "pauses": lambda: setattr(game.plugin.clock, "scale", rng.choice([0, 0.5, 1, 1])),
        "worlds": lambda: enter(rng.choice("ab")),
    }
    weights = {player.act: 50, lambda: game.frame(10 ** rng.uniform(-3, -0.7)): 25, lambda: game.v.advance(0.01): 10}
    weights |= {operations[name]: 3 for name in extras if name in operations}
    enter("a")
    for operation in rng.choices(list(weights), list(weights.values()), k=OPERATIONS):
        operation()
    game.plugin.close()
    return [{query: comparable(query, answer) for query, answer in line.items()} for line in lines]


def comparable(query, answer):
    """Cancels that come together have no order among themselves, and no stamp of a player's."""
    if not query.endswith("events"):
        return answer
    return [each for each in answer if each[2] != "cancelled"] + sorted({e[1] for e in answer if e[2] == "cancelled"})


def transcripts(package_folder, arguments):
    """Run this file again, with that folder's `engine_plugin` first on the path."""
    command = [sys.executable, "-P", __file__, "--child", *arguments]
    path = os.pathsep.join(map(str, (package_folder, ROOT)))
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("commit")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--with", dest="extras", nargs="*", choices=EXTRAS, default=EXTRAS)
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        return print(json.dumps([play(seed, options.extras) for seed in range(options.seeds)]))
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", options.commit, "engine_plugin", "components", "systems"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        old = transcripts(folder, sys.argv[1:])
    counts, examples = Counter(), {}
    for seed, (theirs, ours) in enumerate(zip(old, transcripts(ROOT, sys.argv[1:]), strict=True)):
        for number, (before, now) in enumerate(zip(theirs, ours, strict=True)):
            for query in (query for query in before | now if before.get(query) != now.get(query)):
                kind = f"{now['view']} {query.split()[0].strip(':')} {query.partition(': ')[2]}"
                counts[kind] += 1
                examples.setdefault(kind, f"seed {seed}, line {number}: {before.get(query)} is now {now.get(query)}")
    print(f"{sum(map(len, old)):,} frames and steps compared; {counts.total():,} answers differ")
    for kind, count in counts.most_common():
        print(f"{count:6} {kind:34} {examples[kind]}"[:200])
    sys.exit(bool(counts))


if __name__ == "__main__":
    main()
