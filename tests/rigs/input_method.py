"""Fcitx with its Korean engine, on a session bus of its own."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from tests.rigs.waiting import wait_for

PROFILE = """[Groups/0]
Name=Default
Default Layout=us
DefaultIM=hangul
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=hangul
[GroupOrder]
0=Default
"""


@contextmanager
def korean_input_method(folder):
    """Give the environment variables that lead a game to it."""
    (folder / "fcitx5").mkdir()
    (folder / "fcitx5" / "profile").write_text(PROFILE)
    (folder / "fcitx5" / "config").write_text("[Behavior]\nActiveByDefault=True\n")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    variables = {"DBUS_SESSION_BUS_ADDRESS": f"unix:abstract=fcitx-test-{os.getpid()}", "XMODIFIERS": "@im=fcitx"}
    environment = os.environ | variables | {"XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    with ExitStack() as cleanup:

        def start(*command):
            process = cleanup.enter_context(subprocess.Popen(command, env=environment, **quiet))
            cleanup.callback(process.kill)

        def has_owner(name):
            ask = [
                "dbus-send",
                "--print-reply",
                "--dest=org.freedesktop.DBus",
                "/",
                "org.freedesktop.DBus.GetNameOwner",
            ]
            return not subprocess.run([*ask, f"string:{name}"], env=environment, **quiet).returncode

        start("dbus-daemon", "--session", "--nofork", "--address", variables["DBUS_SESSION_BUS_ADDRESS"])
        wait_for(lambda: has_owner("org.freedesktop.DBus"))
        start("fcitx5", "--disable=xcb,xim,wayland")
        wait_for(lambda: has_owner("org.freedesktop.portal.Fcitx"))
        yield variables
