"""Play the sample game for a few seconds on a virtual screen, through real X input, and save a screenshot."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine_plugin import Key
from tests.rigs.xserver import XServer

SCREENSHOT = Path("build/sample-game.png").resolve()


def play(hands, window):
    hands.tap(Key.SPACE, Key.ENTER)
    for turn in range(36):
        hands.move_to(window, 100 + turn * 173 % 760, 110 + turn * 67 % 260)
        hands.tap(1, Key.ENTER)
        if turn % 6 == 0:
            hands.let_go()
            hands.press(Key.D if turn % 18 < 12 else Key.A)
            hands.press(Key.LEFT if turn % 18 < 12 else Key.RIGHT)
        hands.tap(Key.SPACE if turn % 2 else Key.UP)
        time.sleep(0.14)
    hands.screenshot(window, SCREENSHOT)
    hands.let_go()
    hands.tap(Key.Q)


def main():
    print("There is no display, so the game is played on a virtual one.", flush=True)
    with XServer() as server, tempfile.TemporaryDirectory() as config:
        environment = server.environment | {"XDG_CONFIG_HOME": config}  # the default keys, whatever the user has saved
        game = subprocess.Popen([sys.executable, "-m", "sample_game", *sys.argv[1:]], env=environment)
        try:
            if window := server.hands.wait_for_window(game):
                play(server.hands, window)
                print(f"Two players ran, jumped and shot for five seconds, and Q quit.\nScreenshot: {SCREENSHOT}")
            return game.wait(20)
        finally:
            game.kill()


if __name__ == "__main__":
    sys.exit(main())
