"""A real MQTT broker on loopback."""

import getpass
import json
import shutil
import socket
import subprocess

from paho.mqtt import publish

from tests.rigs.waiting import wait_for

HOST, TOPIC = "127.0.0.1", "byu_sss/input"
MOSQUITTO = shutil.which("mosquitto") or "/usr/sbin/mosquitto"


class Broker:
    def __init__(self, folder):
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.config, self.process = folder / "mosquitto.conf", None

    def start(self, settings="allow_anonymous true"):
        self.config.write_text(
            f"user {getpass.getuser()}\nmax_queued_messages 0\nlistener {self.port} {HOST}\n{settings}\n"
        )
        self.process = subprocess.Popen([MOSQUITTO, "-c", self.config], stderr=subprocess.DEVNULL)
        wait_for(self._listens)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def send(self, *payloads, retain=False, **options):
        publish.multiple([(TOPIC, each, 0, retain) for each in payloads], HOST, self.port, **options)


def token(text, kind="demo"):
    return json.dumps({"type": kind, "input": text})
