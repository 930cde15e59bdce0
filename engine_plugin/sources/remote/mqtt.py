"""A pad that is played over MQTT."""

import json
import os
import sys
from threading import Thread
from typing import Any

from engine_plugin.components.common import logger
from engine_plugin.components.common.files import AnyPath
from .driver import TokenSource

MAX_PAYLOAD_BYTES = 4096
_KEEP_ALIVE = 5  # seconds, so a link that dies silently cancels its buttons within about twice that
_LONGEST_RETRY = 4
_CLOSE_WAIT = 0.2


def parse_payload(payload: bytes) -> tuple[Any, bool] | None:
    """Give a message's input and whether it is for the system queue, or None if it is malformed or too large."""
    try:
        data = json.loads(payload) if len(payload) <= MAX_PAYLOAD_BYTES else None
    except (ValueError, RecursionError):
        return None
    if isinstance(data, dict) and data.get("type") in ("demo", "system") and "input" in data:
        return data["input"], data["type"] == "system"
    return None


class Mqtt(TokenSource):
    """A source that reads `{"type": "demo", "input": "LEFT_P"}` from a topic on an MQTT 5 broker.

    Its `Gamepad` is plugged in while the link is up. It connects and reconnects on its own thread. `tls=True`
    verifies the broker against the system's authorities, or against `ca_file`, which implies it.
    """

    def __init__(
        self,
        host: str,
        port: int = 1883,
        *,
        topic: str = "byu_sss/input",
        username: str | None = None,
        password: str | None = None,
        tls: bool = False,
        ca_file: AnyPath | None = None,
    ) -> None:
        try:
            from paho.mqtt import client, enums, packettypes, properties
        except ImportError as error:
            raise ImportError("Mqtt needs paho-mqtt: install esper-input with its [mqtt] extra") from error
        if not topic or (password is not None and username is None):
            raise ValueError("Mqtt needs a topic, and a username to go with a password")
        super().__init__(f"MQTT {host}:{port}", f"{host}:{port}/{topic}")
        self.available, self.has_a_thread = False, True
        self._topic = topic
        self._warned: set[str] = set()
        identity = "esper" + os.urandom(8).hex()  # a broker need only accept 1 to 23 letters and digits
        self._client = client.Client(enums.CallbackAPIVersion.VERSION2, identity, protocol=client.MQTTv5)
        if username is not None:
            self._client.username_pw_set(username, password)
        if tls or ca_file is not None:
            self._client.tls_set(ca_certs=None if ca_file is None else os.path.expanduser(ca_file))
        self._client.on_connect = self._on_connect
        self._client.on_connect_fail = lambda *_: self._warn_once(f"cannot connect: {sys.exception()}; retrying")
        self._client.on_subscribe = self._on_subscribe
        self._client.on_disconnect = self._on_disconnect
        self._client.on_message = self._on_message
        self._client.reconnect_delay_set(1, _LONGEST_RETRY)
        # paho reads a packet whole before we see it, so only the broker can keep a huge one out of memory.
        limits = properties.Properties(packettypes.PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = 4 * MAX_PAYLOAD_BYTES
        self._client.connect_async(host, port, _KEEP_ALIVE, clean_start=True, properties=limits)
        self._failure: Exception | None = None
        self._thread = Thread(target=self._run, name=self.name, daemon=True)
        self._thread.start()

    def poll(self) -> bool:
        """Say whether anything has arrived."""
        if self._failure:
            raise self._failure
        return bool(self._queue)

    def close(self) -> None:
        """Disconnect. A connection attempt that is under way ends by itself."""
        super().close()
        self._client.disconnect()
        self._thread.join(_CLOSE_WAIT)

    def _run(self) -> None:
        try:
            self._client.loop_forever(retry_first_connection=True)
        except Exception as error:
            self._failure = error
        else:
            self._failure = ConnectionError("the client gave up")
        self.poller.sleeper.wake()

    def _on_connect(self, client: Any, data: Any, flags: Any, reason: Any, properties: Any) -> None:
        if self._closed.is_set():
            client.disconnect()
        elif reason.is_failure:
            self._warn_once(f"the broker refused the connection: {reason}; retrying")
        else:
            client.subscribe(self._topic)

    def _on_subscribe(self, client: Any, data: Any, identifier: int, reasons: list[Any], properties: Any) -> None:
        if reasons[0].is_failure:
            self._warn_once(f"the broker refused the topic {self._topic!r}: {reasons[0]}")
        elif not self._closed.is_set():
            self._warned.clear()
            self.attach(self.device)
            self.available = True

    def _on_disconnect(self, *details: Any) -> None:
        if not self.available and not self._warned:
            self._warn_once("the broker hung up; does it speak MQTT 5, and does this port need tls=True? Retrying")
        self.available = False
        self.detach(self.device)

    def _on_message(self, client: Any, data: Any, message: Any) -> None:
        if message.retain:  # an old press, which nobody is holding now
            return
        if parsed := parse_payload(message.payload):
            self.wait_for_room()
            self.receive(*parsed)
        else:
            self._warn_once('ignoring messages that are too large, or are not JSON with a "type" and an "input"')

    def _warn_once(self, problem: str) -> None:
        if problem not in self._warned and not self._closed.is_set():
            self._warned.add(problem)
            logger.warning("%s: %s", self.name, problem)
