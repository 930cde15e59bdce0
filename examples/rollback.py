"""Two-player rollback over UDP on this machine. Run `rollback.py 0` and `rollback.py 1`, each in its own terminal.

The window that has the focus takes the keys of fight.toml. With --bot a script plays instead, and there is no window.
Packets are dropped on purpose, so that there is something to put right.
"""

import argparse
import copy
import random
import socket
import struct
import time
from collections import Counter
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import esper

from engine_plugin import ActionMap, Actions, ControlsError, InputQueue, install

CONTROLS = ActionMap.load(Path(__file__).with_name("fight.toml"))
DAMAGE = {"punch": 1, "kick": 2, "throw": 4, "fireball": 8, "uppercut": 8, "flash": 8, "boom": 8}
HEADER = struct.Struct("!8sii")  # the map's fingerprint, the last tick that the sender has confirmed, and the tick
FINGERPRINT = bytes.fromhex(CONTROLS.fingerprint)
MOST_AHEAD, LOSS = 12, 0.2
DELAY = 2  # ticks between a press and its effect, in which it can reach the other player
AT_REST = Actions(CONTROLS, driven=True).snapshot()


class Fighter:
    def __init__(self, x):
        self.actions, self.x, self.damage, self.last_move = Actions(CONTROLS, driven=True), x, 0, ""
        self.moves = Counter()


def simulate(fighters, snapshots):
    """One tick. It must depend on nothing but its arguments."""
    for fighter, other, snapshot in zip(fighters, fighters[::-1], snapshots, strict=True):
        actions = fighter.actions
        actions.facing = 1 if fighter.x <= other.x else -1
        actions.apply(snapshot)
        step = 3 * actions.direction("move")[0] + 40 * actions.facing * actions.presses("dash")
        fighter.x = min(max(fighter.x + step, 20), 620)
        for move in (action for _, action, edge in actions.events if edge == "pressed" and action in DAMAGE):
            other.damage += DAMAGE[move] * (DAMAGE[move] > 4 or abs(fighter.x - other.x) < 70)
            fighter.last_move = move
            fighter.moves[move] += 1


class Peer:
    def __init__(self, player, ports):
        self.player, self.queue = player, InputQueue(CONTROLS, players=2)
        self.fighters, self.tick, self.saved, self.redone = [Fighter(120), Fighter(520)], 0, {}, 0
        self.unacknowledged, self.address = {}, ("127.0.0.1", ports[1 - player])
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", ports[player]))
        self.socket.setblocking(False)
        self.unsent = None
        for tick in range(DELAY):
            self.send(tick, AT_REST)

    def step(self, snapshot):
        """Take a step's input. While the game waits for the other player, that adds up, so no press is lost."""
        self.unsent = self.unsent.then(snapshot) if self.unsent else snapshot
        if self.can_advance:
            self.send(self.tick + DELAY, self.unsent)
            self.unsent = None
            self.run(self.tick, self.tick + 1)

    def send(self, tick, snapshot):
        self.queue.add(self.player, tick, snapshot)
        self.unacknowledged[tick] = bytes(snapshot)

    def run(self, start, end):
        for tick in range(start, end):
            self.saved[tick] = copy.deepcopy(self.fighters)
            simulate(self.fighters, self.queue.get(tick))
        self.tick = end

    def exchange(self):
        for tick, data in list(self.unacknowledged.items()) or [(-1, b"")]:
            if random.random() > LOSS:
                self.socket.sendto(HEADER.pack(FINGERPRINT, self.queue.confirmed, tick) + data, self.address)
        with suppress(BlockingIOError, ConnectionError):
            while True:
                self.receive(self.socket.recv(2048))
        if (wrong := self.queue.redo_from()) is not None:
            self.fighters, self.redone = self.saved[wrong], self.redone + self.tick - wrong
            self.run(wrong, self.tick)
        self.queue.forget(self.tick)
        self.saved = {tick: state for tick, state in self.saved.items() if tick > self.queue.confirmed}

    def receive(self, packet):
        with suppress(ControlsError, struct.error):  # anything can arrive on a socket
            fingerprint, confirmed, tick = HEADER.unpack_from(packet)
            if fingerprint == FINGERPRINT:
                self.unacknowledged = {
                    number: data for number, data in self.unacknowledged.items() if number > confirmed
                }
                self.queue.add(1 - self.player, tick, CONTROLS.decode(packet[HEADER.size :]))

    @property
    def can_advance(self):
        return self.tick - self.queue.confirmed < MOST_AHEAD


def bot(player):
    """Snapshots of a player who wanders, and throws fireballs."""
    rng, actions, forward = random.Random(player), Actions(CONTROLS, driven=True), 1 - 2 * player
    while True:
        for way in [(rng.choice([-1, 0, 1]), 0)] * 3 + [(0, -1), (forward, -1), (forward, 0), None, (0, 0)]:
            for _ in range(rng.randrange(1, 4)):
                actions.drive({"move": way} if way else {"punch": True})
                yield actions.snapshot()


def play_by_script(peer, ticks):
    snapshots, lingering = bot(peer.player), 60  # frames in which to send what the other still lacks
    while min(peer.tick, peer.queue.confirmed + 1) < ticks or (lingering := lingering - 1):
        if peer.tick < ticks and peer.can_advance:
            peer.step(next(snapshots))
        peer.exchange()
        time.sleep(1 / 240)


def play_by_hand(peer):
    import pygame

    pygame.init()
    screen, font, clock = pygame.display.set_mode((640, 240)), pygame.font.Font(None, 26), pygame.time.Clock()
    pygame.display.set_caption(f"Player {peer.player}")
    plugin = install(screen)
    esper.create_entity(local := Actions(CONTROLS))

    class Tick(esper.Processor):
        def process(self, dt):
            peer.step(local.snapshot())

    plugin.add_fixed_processor(Tick())
    while not plugin.app.close_requested:
        clock.tick(60)
        plugin.feed(pygame.event.get())
        esper.process()
        peer.exchange()
        screen.fill((16, 20, 38))
        for number, (fighter, colour) in enumerate(zip(peer.fighters, ((72, 214, 196), (255, 112, 112)), strict=True)):
            screen.fill(colour, (fighter.x - 20, 130, 40, 80))
            screen.blit(
                font.render(f"{fighter.damage} damage   {fighter.last_move}", True, colour), (20 + 400 * number, 20)
            )
        if not peer.can_advance:
            screen.blit(font.render("Waiting for the other player", True, "white"), (200, 70))
        pygame.display.flip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", choices=["0", "1", "lockstep"], help="lockstep plays both bots, with no network")
    parser.add_argument("--bot", action="store_true")
    parser.add_argument("--ticks", type=int, default=600, help="for how long the bots play")
    parser.add_argument("--ports", type=int, nargs=2, default=[47000, 47001])
    arguments = parser.parse_args()
    if arguments.player == "lockstep":
        fighters = [Fighter(120), Fighter(520)]
        for snapshots in islice(chain([(AT_REST, AT_REST)] * DELAY, zip(bot(0), bot(1), strict=True)), arguments.ticks):
            simulate(fighters, snapshots)
    else:
        peer = Peer(int(arguments.player), arguments.ports)
        play_by_script(peer, arguments.ticks) if arguments.bot else play_by_hand(peer)
        fighters = peer.fighters
        print(peer.redone, "ticks were redone")
    print([(fighter.x, fighter.damage, dict(fighter.moves)) for fighter in fighters])


if __name__ == "__main__":
    main()
