"""The MQTT source, against a real broker on loopback."""

import getpass
import json
import socket
import subprocess
import time

import pytest
from paho.mqtt import publish

from engine_plugin import Mqtt, PadButton
from engine_plugin.systems.platform.source import DRAIN_LIMIT
from tests.rigs.xserver import wait_for

HOST = "127.0.0.1"


class Broker:
    def __init__(self, folder):
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.config, self.process = folder / "mosquitto.conf", None

    def start(self, settings="allow_anonymous true"):
        self.config.write_text(
            f"user {getpass.getuser()}\nmax_queued_messages 0\nlistener {self.port} {HOST}\n{settings}\n"
        )
        self.process = subprocess.Popen(["mosquitto", "-c", self.config], stderr=subprocess.DEVNULL)
        wait_for(self._listens)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def send(self, *payloads, retain=False, **options):
        publish.multiple([("byu_sss/input", each, 0, retain) for each in payloads], HOST, self.port, **options)


def token(text, kind="demo"):
    return json.dumps({"type": kind, "input": text})


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/sbin", prepend=":")
    broker = Broker(tmp_path)
    yield broker
    broker.kill()


def connected_pad(game):
    return wait_for(lambda: next((pad for pad in game.plugin.gamepads if pad.connected), None), game.frame, seconds=20)


def test_it_connects_late_cancels_when_the_broker_dies_and_comes_back(game, broker, caplog):
    game.plugin.add_source(source := Mqtt(HOST, broker.port))
    wait_for(lambda: "cannot connect" in caplog.text, game.frame)
    assert not source.available
    for _ in range(2):
        broker.start()
        pad = connected_pad(game)
        broker.send(token("LEFT_P"))
        wait_for(lambda pad=pad: pad.pressed(PadButton.DPAD_LEFT), game.frame)
        broker.kill()
        wait_for(lambda pad=pad: pad.cancelled(PadButton.DPAD_LEFT), game.frame)


def test_retained_malformed_and_oversized_messages_are_ignored(game, broker, caplog):
    broker.start()
    broker.send(token("PRI_P"), retain=True)
    game.plugin.add_source(Mqtt(HOST, broker.port))
    pad, messages = connected_pad(game), game.frames(lambda: game.plugin.app.messages)
    bad = [b"\xff", "[" * 4000, "5", '{"type": []}', token("x", "other"), token("x" * 5000), token("x" * 5_000_000)]
    broker.send(*bad, token("hello"), token("QUIT", "system"))
    wait_for(lambda: game.plugin.app.close_requested, game.frame)
    assert [each for each in messages if each] == [["hello"]] and not pad.held(PadButton.SOUTH)
    assert caplog.text.count("ignoring messages") == 1


def test_a_flood_waits_in_bounded_memory(game, broker):
    broker.start()
    game.plugin.add_source(source := Mqtt(HOST, broker.port))
    pad = connected_pad(game)
    presses = game.frames(lambda: pad.presses(PadButton.SOUTH))
    broker.send(*[token("PRI_P"), token("PRI_R")] * 5000)
    wait_for(lambda: len(source._queue) >= DRAIN_LIMIT)
    time.sleep(0.2)
    assert len(source._queue) == DRAIN_LIMIT
    wait_for(lambda: sum(presses) == 5000, game.frame)


def test_the_password_and_the_certificate_are_checked(game, broker, tmp_path, caplog):
    key, certificate, passwords = (tmp_path / name for name in ("key.pem", "certificate.pem", "passwords"))
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:{HOST}".split()
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    subprocess.run(["mosquitto_passwd", "-c", "-b", passwords, "player", "secret"], check=True)
    broker.start(f"certfile {certificate}\nkeyfile {key}\npassword_file {passwords}")
    game.plugin.add_source(Mqtt(HOST, broker.port, username="player", password="secret", tls=True))
    game.plugin.add_source(Mqtt(HOST, broker.port, username="player", password="wrong", ca_file=certificate))
    wait_for(lambda: "CERTIFICATE_VERIFY_FAILED" in caplog.text and "refused the connection" in caplog.text, game.frame)
    assert not game.plugin.gamepads
    game.plugin.add_source(Mqtt(HOST, broker.port, username="player", password="secret", ca_file=certificate))
    assert connected_pad(game) and "secret" not in caplog.text
