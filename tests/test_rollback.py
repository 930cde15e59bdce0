"""Two peers that predict and redo end as a lockstep run does, over any network."""

import copy
import os
import random
import socket
import subprocess
import sys

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, InputQueue, Key
from tests.conftest import ROOT
from tests.rigs.random_play import CONDITIONS
from tests.test_driven import answers, played


class Match:
    """Its state is everything that its players' actions have ever answered."""

    def __init__(self, controls):
        self.players, self.story, self.specials = [Actions(controls, driven=True) for _ in range(2)], 0, 0

    def tick(self, snapshots):
        for actions, snapshot in zip(self.players, snapshots, strict=True):
            actions.apply(snapshot)
            timed = actions.held_for("punch"), actions.consume("kick", 0.1), actions.aim("aim", (5, 5))
            self.story = hash((self.story, repr(answers(actions, ["move", "punch", "look"])), timed, *actions.events))
            self.specials += sum(map(actions.presses, ("one_two", "dash", "uppercut", "boom")))
            actions.facing *= -1 if actions.pressed("dodge") else 1


class Peer:
    def __init__(self, controls):
        self.queue, self.match, self.saved, self.tick, self.redone = InputQueue(controls, 2), Match(controls), {}, 0, 0

    def run_to(self, end):
        if (wrong := self.queue.redo_from()) is not None:
            self.match, self.tick, self.redone = self.saved[wrong], wrong, self.redone + 1
        for tick in range(self.tick, end):
            self.saved[tick] = copy.deepcopy(self.match)
            self.match.tick(self.queue.get(tick))
        self.tick = end
        self.queue.forget(end)


@pytest.mark.parametrize("seed", range(6))
def test_both_peers_end_as_lockstep_does(seed):
    rng, inputs = random.Random(seed), []
    for player in range(2):
        esper.switch_world(f"player {player}")
        controls, snapshots = played(2 * seed + player, CONDITIONS, Actions.snapshot)
        inputs.append(snapshots)
    lockstep, peers, in_flight, ticks = Match(controls), [Peer(controls), Peer(controls)], [], len(inputs[0])
    for both in zip(*inputs, strict=True):
        lockstep.tick(both)
    now = 0
    while min(peer.queue.confirmed for peer in peers) < ticks - 1:
        now += 1
        for player, peer in enumerate(peers):
            made = min(now, ticks)
            peer.queue.add(player, made - 1, inputs[player][made - 1])
            for tick in range(peers[1 - player].queue.confirmed + 1, made):
                copies = rng.choice([0, 0, 0, 1, 2])
                in_flight += [
                    (now + rng.randrange(9), player, tick, bytes(inputs[player][tick])) for _ in range(copies)
                ]
        rng.shuffle(in_flight)
        for _, player, tick, data in (each for each in in_flight if each[0] == now):
            peers[1 - player].queue.add(player, tick, controls.decode(data))
        in_flight = [each for each in in_flight if each[0] > now]
        for peer in peers:
            peer.run_to(min(now, ticks))
    assert [peer.match.story for peer in peers] == [lockstep.story] * 2
    assert lockstep.specials > 2 and all(peer.redone > 20 for peer in peers)


def test_the_queue_predicts_tells_once_and_refuses():
    controls = ActionMap({"gameplay": {"jump": "key.space"}})
    bot, queue = Actions(controls, driven=True), InputQueue(controls, 1)
    rest, _, press = bot.snapshot(), bot.drive({"jump": True}), bot.snapshot()
    assert [queue.get(tick) for tick in range(4)] == [(rest,)] * 4 and queue.confirmed == -1
    queue.add(0, 2, press), queue.add(0, 2, press), queue.add(0, 0, rest)
    queue.forget(9)
    assert (queue.confirmed, queue.redo_from(), queue.redo_from()) == (0, 2, None)
    assert [queue.get(tick) for tick in (1, 2, 3)] == [(rest,), (press,), (press.predict(),)]
    for arguments in ((0, 2, rest), (0, 10**9, rest), (0, -1, rest), (1, 3, rest), (-1, 3, rest), (0, 1.0, rest)):
        with pytest.raises(ControlsError):
            queue.add(*arguments)
    queue.add(0, 0, press)  # it has been forgotten
    with pytest.raises(ControlsError, match="from 1 on"):
        queue.get(0)


def free_ports():
    with socket.socket(type=socket.SOCK_DGRAM) as a, socket.socket(type=socket.SOCK_DGRAM) as b:
        return [each.bind(("127.0.0.1", 0)) or each.getsockname()[1] for each in (a, b)]


def test_the_example_loses_no_press_through_loss_and_stalls(game):
    from examples import rollback

    random.seed(1)
    ports, taps = free_ports(), 0
    ours, theirs = rollback.Peer(0, ports), rollback.Peer(1, ports)
    esper.create_entity(local := Actions(rollback.CONTROLS))
    has_waited = game.steps(lambda: ours.step(local.snapshot()) or ours.unsent is not None)
    for frame in range(700):
        if frame < 600 and random.random() < 0.2:
            taps += 1
            game.v.tap(random.choice([Key.U, Key.J]))
        game.frame()
        ours.exchange()
        if frame % 150 < 100:  # the other machine stalls for the rest
            theirs.step(rollback.AT_REST), theirs.exchange()
    ours.socket.close(), theirs.socket.close()
    assert (rollback.LOSS, ours.fighters[0].moves.total(), theirs.fighters[0].moves.total()) == (
        0.2,
        taps,
        taps,
    ) and sum(has_waited) > 100


def test_the_example_over_udp_ends_as_lockstep_does():
    ports = map(str, free_ports())
    command = [sys.executable, ROOT / "examples" / "rollback.py", "--bot", "--ticks", "240", "--ports", *ports]
    options = {"env": os.environ | {"PYTHONPATH": str(ROOT)}, "stdout": subprocess.PIPE, "text": True}
    games = [subprocess.Popen([*command, who], **options) for who in ("0", "1", "lockstep")]
    try:
        first, second, lockstep = (game.communicate(timeout=60)[0].splitlines() for game in games)
    finally:
        for game in games:
            game.kill()
    assert first[-1] == second[-1] == lockstep[-1] and "fireball" in lockstep[-1]
    assert any(int(lines[-2].split()[0]) for lines in (first, second))  # one that starts late may redo no tick
