"""The MQTT source, against a real broker on loopback."""

import re
import subprocess
import threading
import time

import esper
import pytest

from engine_plugin import Mqtt, PadButton, install
from engine_plugin.systems.platform.source import DRAIN_LIMIT
from tests.rigs.broker import HOST, Broker, token
from tests.rigs.waiting import wait_for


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
        broker.start("allow_anonymous true\nallow_zero_length_clientid false")
        pad = connected_pad(game)
        broker.send(token("LEFT_P"), client_id="player")
        wait_for(lambda pad=pad: pad.pressed(PadButton.DPAD_LEFT), game.frame)
        broker.kill()
        wait_for(lambda pad=pad: pad.cancelled(PadButton.DPAD_LEFT), game.frame)


def test_every_connection_starts_clean_and_a_message_ends_a_wait(broker, caplog):
    broker.start(f"allow_anonymous true\nlog_dest file {broker.config}.log")
    plugin = install(sources=[Mqtt(HOST, broker.port)])
    for _ in range(2):
        wait_for(lambda: any(pad.connected for pad in plugin.gamepads), esper.process, seconds=20)
        sender, start = threading.Timer(0.05, broker.send, [token("LEFT_P")]), time.monotonic()
        sender.start()
        plugin.wait(10)
        esper.process()
        assert plugin.gamepads[0].pressed(PadButton.DPAD_LEFT) and time.monotonic() - start < 10
        sender.join()
        broker.kill()
        wait_for(lambda: not plugin.gamepads, esper.process)
        broker.start(f"allow_anonymous true\nlog_dest file {broker.config}.log")
    log = broker.config.with_suffix(".conf.log").read_text()
    assert re.findall(r"as esper\w+ \(p5, (c\d)", log)[:2] == ["c1", "c1"]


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
