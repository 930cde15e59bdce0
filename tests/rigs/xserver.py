"""A real X server with a window manager, and a player's hands on it."""

import os
import subprocess

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError
from Xlib.ext import xtest
from Xlib.protocol import display as protocol
from Xlib.protocol import event

from engine_plugin.components.keyboard.key_table import BY_KERNEL_CODE
from tests.rigs.waiting import wait_for

KEYCODES = {key: code + 8 for code, key in BY_KERNEL_CODE.items()}


class XServer:
    def __init__(self, *options):
        read, write = os.pipe()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
        self.process = subprocess.Popen([*command, *options], pass_fds=[write], **quiet)
        os.close(write)
        with os.fdopen(read) as pipe:
            self.name = ":" + pipe.readline().strip()
        self.environment = {**os.environ, "DISPLAY": self.name}
        self.manager = subprocess.Popen(["openbox", "--sm-disable"], env=self.environment, **quiet)
        self.hands = Hands(self.name)
        wait_for(lambda: self.hands.root_property("_NET_CLIENT_LIST") is not None, seconds=90)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in (self.manager, self.process):
            process.terminate()
            process.wait()


class Hands:
    """Sends input through XTEST. Each call returns once the server has handled it."""

    def __init__(self, name):
        self.name = name
        protocol.Display.event_classes = event.event_class.copy()  # or python-xlib mixes two servers' numbers
        self.display = Display(name)
        self.root = self.display.screen().root
        self._down = set()

    def send(self, kind, detail=0, sync=True, **where):
        xtest.fake_input(self.display, kind, detail, **where)
        if kind in (X.KeyPress, X.ButtonPress):
            self._down.add((kind + 1, detail))
        self._down.discard((kind, detail))
        if sync:
            self.display.sync()

    def press(self, control):
        if isinstance(control, int):
            self.send(X.ButtonPress, control)
            self._wait_for_the_manager()
        else:
            self.send(X.KeyPress, KEYCODES[control])

    def release(self, control):
        self.send(*((X.ButtonRelease, control) if isinstance(control, int) else (X.KeyRelease, KEYCODES[control])))

    def tap(self, *controls):
        for control in controls:
            self.press(control)
            self.release(control)

    def let_go(self):
        for kind, detail in list(self._down):
            self.send(kind, detail)

    def nudge(self, dx, dy, times=1):
        for _ in range(times):
            self.send(X.MotionNotify, 1, sync=False, x=dx, y=dy)
        self.display.sync()

    def move_to(self, window, x, y):
        """To a point in a window, with y down."""
        point = self.root.translate_coords(self.window(window), x, y)
        self.send(X.MotionNotify, x=point.x, y=point.y)

    def window(self, identity):
        return self.display.create_resource_object("window", identity)

    def root_property(self, name):
        found = self.root.get_full_property(self.display.intern_atom(name), X.AnyPropertyType)
        return None if found is None else list(found.value)

    def focused(self):
        return getattr(self.display.get_input_focus().focus, "id", None)

    def focus(self, window, step=lambda: None):
        self._ask_manager(window, "_NET_ACTIVE_WINDOW", 2)
        wait_for(lambda: self.focused() == window, step)

    def close(self, window):
        self._ask_manager(window, "_NET_CLOSE_WINDOW", 0, 2)

    def minimise(self, window):
        self._ask_manager(window, "WM_CHANGE_STATE", 3)

    def resize(self, window, width, height):
        self.window(window).configure(width=width, height=height)
        self.display.sync()

    def open_other_window(self):
        other = self.root.create_window(0, 0, 40, 40, 0, X.CopyFromParent)
        other.set_wm_normal_hints(flags=1)  # the position is meant
        other.map()
        wait_for(lambda: other.id in self.root_property("_NET_CLIENT_LIST"))
        self.focus(other.id)
        return other

    def wait_for_window(self, process):
        """The window of a program, once it has drawn something. None if the program ends first."""

        def drawn():
            window = self.root_property("_NET_CLIENT_LIST")[-1:]
            return window if window and len(set(self._pixels(window[0])[2][::97])) > 3 else None

        window = wait_for(lambda: process.poll() is not None or drawn(), seconds=120)
        return None if window is True else window[0]

    def screenshot(self, window, path):
        from pyglet.extlibs import png

        width, height, pixels = self._pixels(window)
        rgb = bytearray(3 * width * height)
        rgb[0::3], rgb[1::3], rgb[2::3] = pixels[2::4], pixels[1::4], pixels[0::4]
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb") as file:
            png.Writer(width, height, greyscale=False).write_array(file, rgb)

    def _pixels(self, window):
        try:
            size = self.window(window).get_geometry()
            return (
                size.width,
                size.height,
                self.window(window).get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF).data,
            )
        except XError:  # it is not on the screen yet
            return 0, 0, b""

    def set_layout(self, layout, variant="", option=""):
        command = ["setxkbmap", "-display", self.name, "-layout", layout, "-variant", variant, "-option", ""]
        self.tap("key.left_shift")  # or XTEST's keyboard brings its own map back with its first key
        subprocess.run(command + (["-option", option] if option else []), check=True)

    def _wait_for_the_manager(self):
        """It freezes the pointer until it has passed a press on, and a move that is made meanwhile may never arrive."""
        unmapped = self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self._ask_manager(unmapped.id, "_NET_REQUEST_FRAME_EXTENTS")
        extents = self.display.intern_atom("_NET_FRAME_EXTENTS")
        wait_for(lambda: unmapped.get_full_property(extents, X.AnyPropertyType))
        unmapped.destroy()

    def _ask_manager(self, window, name, *data):
        message = event.ClientMessage(
            window=window, client_type=self.display.intern_atom(name), data=(32, [*data, 0, 0, 0, 0, 0][:5])
        )
        self.root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self.display.sync()
