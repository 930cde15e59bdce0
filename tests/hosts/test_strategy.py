"""The strategy example, played through with a real mouse and keyboard, and with only a pad."""

from engine_plugin import Key
from tests.hosts.conftest import PYGAMES, on
from tests.rigs.strategy import SET_UP, play_through, steer

SCALE, BAR = 400 / 480, 37.5  # its picture in the rig's window


class Mouse:
    def __init__(self, play):
        self._play, self._controls = play, {"select": 1, "order": 3, "add": Key.RIGHT_SHIFT}

    def go_to(self, x, y):
        self._play.point(round(x * SCALE), round(BAR + y * SCALE))

    def press(self, button):
        self._play.hands.press(self._controls[button])
        self._play.frames(2)

    def release(self, button):
        self._play.hands.release(self._controls[button])
        self._play.frames(2)

    def zoom_in(self):
        self._play.hands.tap(4)


class Pad:
    def __init__(self, play):
        self._play, self._controls = play, {"select": "south", "order": "west", "add": "left_shoulder"}
        play.do("from tests.hosts.listening import add_pad", "pad = add_pad(game)")

    def go_to(self, x, y):
        steer(self._play, lambda *stick: self._play.ask(f"pad.set(left_stick={stick})"), x, y)

    def press(self, button):
        self._play.ask(f"pad.press('{self._controls[button]}')")
        self._play.frames(2)

    def release(self, button):
        self._play.ask(f"pad.release('{self._controls[button]}')")
        self._play.frames(2)

    def zoom_in(self):
        self._play.ask("pad.set(right_stick=(0, 1)), pad.set(right_stick=(0, 0))")


@on(*PYGAMES)
def test_with_a_mouse(play):
    play.do(*SET_UP)
    play_through(play, Mouse(play))


@on("pygame-ce")
def test_with_only_a_pad(play):
    play.do(*SET_UP)
    play_through(play, Pad(play))
