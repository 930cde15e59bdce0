"""The X11 source: what it selects, and where each record goes."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from time import monotonic
from typing import Any

from Xlib import X
from Xlib.ext import xinput
from Xlib.protocol import request

from engine_plugin.components.devices.controls import Fact
from engine_plugin.hosts.mouse import HostMouse, Pixel
from engine_plugin.sources.window import WindowSource
from engine_plugin.systems.platform.poller import Reader
from . import decoder
from .connection import Connection
from .decoder import RAW, Record, ServerClock
from .extensions import enable_extensions
from .keys import Keys
from .pointer import PointerTrack, RawDeltas

_KEYS = X.KeyPressMask | X.KeyReleaseMask
_TOP_EVENTS = _KEYS | X.FocusChangeMask | X.KeymapStateMask | X.PropertyChangeMask
_VIEW_EVENTS = _KEYS | X.EnterWindowMask | X.LeaveWindowMask | X.KeymapStateMask
_POINTER_EVENTS = xinput.ButtonPressMask | xinput.ButtonReleaseMask | xinput.MotionMask


class X11Source(WindowSource):
    """A source of keys by position, text, the pointer and the focus of a pyglet window, on the server's own stamps."""

    def __init__(self, window: Any) -> None:
        super().__init__()
        if not any(kind.__name__ == "XlibWindow" for kind in type(window).__mro__):
            raise TypeError(f"X11Source takes a pyglet or arcade window on X11, not a {type(window).__name__}")
        from engine_plugin.hosts.pyglet_private.xlib import XlibWindow  # which imports pyglet's X11 parts

        self.latest: float = 0.0
        self._failure: Exception | None = None
        self._focused: bool | None = None
        self._keys_follow_pointer = False
        self._server_clock = ServerClock()
        self._pointer = PointerTrack(self)
        self._window = XlibWindow(window, self)
        self._host_handlers = self._window.handlers
        with ExitStack() as cleanup:
            self._connection = connection = Connection(self._window.display_name)
            cleanup.callback(connection.close)
            self._xinput = enable_extensions(connection)
            self._keys = Keys(self, self._window.display_name)
            cleanup.callback(self._keys.close)
            intern = partial(connection.ask, request.InternAtom, only_if_exists=False)
            self._wm_state, self._hidden = intern(name="_NET_WM_STATE").atom, intern(name="_NET_WM_STATE_HIDDEN").atom
            self._route_records()
            self._bind()
            self.poller.watch(connection.descriptor, Reader(self._read, self._fail))
            cleanup.callback(lambda: self.poller.forget(connection.descriptor))
            cleanup.callback(self._window.unhook)
            self._window.hook(self, connection.descriptor)
            self._cleanup = cleanup.pop_all()

    def poll(self) -> bool:
        """Raise any failure that pyglet's loop has met, and fetch a keymap that has changed."""
        super().poll()
        if self._failure:
            raise self._failure
        self._keys.refresh()
        return bool(self.queue)

    def take_host_events(self) -> list[Any]:
        self._window.dispatch_events()
        return []

    def keep_awake(self) -> None:
        self._connection.send(request.ForceScreenSaver, mode=X.ScreenSaverReset)

    def read_clipboard(self) -> str:
        """Ask its owner. If that is the game's own window, it could not answer during a frame."""
        from engine_plugin.sources.x11.clipboard import read_clipboard

        return self._window.own_clipboard() or read_clipboard(self._window.display_name)

    def lock_pointer(self, locked: bool) -> None:
        self.locked = locked
        self._window.lock(locked)

    def open_mouse(self) -> HostMouse:
        return self._window.open_mouse(self._follow_cursor)

    def close(self) -> None:
        """Close the connection, which gives the pointer's events back to pyglet."""
        self._cleanup.close()
        super().close()

    # The host's loop calls these, so a failure in them is kept for `poll` to raise.

    def escape_is_claimed(self) -> bool:
        """The frame may have seen this press first, and closed the menu or the capture that claimed it."""
        claimed, self._keys.escape_was_claimed = self._keys.escape_was_claimed, False
        return claimed or self.game.uses_escape()

    def measure(self) -> None:
        """Take the window's new size."""
        self._pointer.geometry = self._window.geometry()

    def overhear(self, record: Record) -> None:
        """Take an event that only the host received."""
        self.poller.check()
        self._safely(self._connection.handlers[record[0]], record, False)

    def rebind(self) -> None:
        """Select on the windows that pyglet has made anew."""
        self._safely(self._bind)

    def before_grab(self, exclusive: bool) -> None:
        """Start taking raw deltas, and end the grab that a click gives us, which would make pyglet's fail."""
        if exclusive:
            self._safely(self._start_raw)

    def after_grab(self, exclusive: bool) -> None:
        """Put the pointer back where it was locked, and take positions again."""
        if not exclusive:
            self._safely(self._stop_raw)

    def _safely(self, call: Callable[..., None], *arguments: Any) -> None:
        if self._failure is None:
            try:
                call(*arguments)
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._failure, self.needs_poll = error, True
        self.poller.forget(self._connection.descriptor)

    def _read(self) -> None:
        self._host_handlers.look_for_handlers(self._pointer.at)
        self._connection.read(self.poller.checked_at - self.poller.checked_before)

    def _bind(self) -> None:
        send = self._connection.send
        self._top, self._view = self._window.ids()
        self.measure()
        send(request.ChangeWindowAttributes, window=self._top, attrs={"event_mask": _TOP_EVENTS})
        send(request.ChangeWindowAttributes, window=self._view, attrs={"event_mask": _VIEW_EVENTS})
        self._select(self._view, _POINTER_EVENTS)
        send(request.GetInputFocus, self._found_focus)
        send(request.QueryKeymap, lambda reply: self._keys_down(int.from_bytes(bytes(reply.map), "little")))
        send(request.QueryPointer, self._found_pointer, window=self._view)
        self._connection.sync()

    def _select(self, window: int, mask: int) -> None:
        masks = [(xinput.AllMasterDevices, mask)]
        self._connection.send(xinput.XISelectEvents, opcode=self._xinput, window=window, masks=masks)

    def _start_raw(self) -> None:
        connection, opcode = self._connection, self._xinput
        screen = (connection.screen.width_in_pixels, connection.screen.height_in_pixels)
        scales: dict[int, list[float]] = {}
        either: set[int] = set()
        for device in connection.ask(xinput.XIQueryDevice, opcode=opcode, deviceid=xinput.AllDevices).devices:
            axes = [axis for axis in device.classes if axis.type == xinput.ValuatorClass and axis.number < 2]
            if len(axes) == 2 and all(axis.mode == xinput.ModeAbsolute and axis.max > axis.min for axis in axes):
                scales[device.deviceid] = [screen[axis.number] / (axis.max - axis.min) for axis in axes]
            if device.use == xinput.SlavePointer and "XTEST" in device.name:
                either.add(device.deviceid)
            if device.use == xinput.MasterPointer:
                connection.send(xinput.XIUngrabDevice, opcode=opcode, time=X.CurrentTime, deviceid=device.deviceid)
        connection.decoder.absolute_devices = {*scales, *either}
        at = connection.ask(request.QueryPointer, window=connection.screen.root)
        deltas = RawDeltas(scales, (at.root_x, at.root_y))
        self._select(connection.screen.root, xinput.RawMotionMask)
        connection.send(request.GetInputFocus, lambda _: self._pointer.start_raw(deltas))
        connection.sync()

    def _stop_raw(self) -> None:
        connection = self._connection
        if self._pointer.at and self._focused:
            self._warp(*self._pointer.at)
        self._select(connection.screen.root, 0)
        connection.send(request.GetInputFocus, lambda _: self._pointer.stop_raw())
        connection.send(request.QueryPointer, self._found_pointer, window=self._view)
        connection.sync()

    def _warp(self, x: float, y: float) -> None:
        anywhere: dict[str, Any] = dict.fromkeys(("src_window", "src_x", "src_y", "src_width", "src_height"), 0)
        self._connection.send(request.WarpPointer, dst_window=self._view, dst_x=int(x), dst_y=int(y), **anywhere)

    def _follow_cursor(self, at: Pixel) -> None:
        if self._focused and not self._pointer.raw:
            scale, _, height = self._pointer.geometry
            self._pointer.at = (round(at[0] * scale), round((height - 1 - at[1]) * scale))
            self.warps.append(self._pointer.at)
            self._warp(*self._pointer.at)

    def _route_records(self) -> None:
        self._connection.handlers |= {
            decoder.KEY: self._key,
            decoder.MOVE: self._move,
            decoder.BUTTON: self._button,
            decoder.RAW: self._raw,
            decoder.CROSS: self._cross,
            decoder.FOCUS: lambda record: self._focus(record[1]),
            decoder.GRABBED: lambda record: self._keys.found_down(0),
            decoder.KEYS_DOWN: lambda record: self._keys_down(record[1]),
            decoder.LAYOUT: self._layout,
            decoder.PROPERTY: self._property,
        }

    def _stamp(self, server_time: int) -> float:
        self.latest = self._server_clock.convert(server_time, monotonic())
        return self.latest

    def _key(self, record: Record, forward: bool = True) -> None:
        _, time, keycode, state, down = record
        time = self.latest = self._server_clock.convert(time, monotonic())
        is_escape = self._focused and self._keys.key(time, keycode, state, down)
        if (is_escape or self._host_handlers.hears_keys) and forward:
            self._window.undelivered.append(record)
        elif self._host_handlers.key_states and forward:
            states = self._window.states
            (states.press if down else states.release)(keycode, self._keys.keysym(keycode, state))

    def _move(self, record: Record, forward: bool = True) -> None:
        _, time, x, y, self._pointer.state = record
        time = self.latest = self._server_clock.convert(time, monotonic())
        if self.warps and self.is_an_echo(x, y):
            self._pointer.at = (x, y)
            return
        if forward and not self._pointer.raw:
            if self._host_handlers.hears_motion:
                self._window.undelivered.append(record)
            elif self._host_handlers.mouse_states:
                self._window.states.move(x, y)
        self._pointer.move(time, x, y)

    def _button(self, record: Record, forward: bool = True) -> None:
        self._move(record[:5], forward=False)
        self._pointer.button(self.latest, record[5], record[6])
        if forward:
            self._window.undelivered.append(record)

    def _layout(self, record: Record) -> None:
        self._keys.change_layout(record[1])
        self.needs_poll = True

    def _raw(self, record: Record) -> None:
        if self._pointer.raw:
            delta = self._pointer.move_raw(self._stamp(record[1]), *record[2:])
            if self._host_handlers.hears_motion:
                self._window.undelivered.append((RAW, record[1], *delta, self._pointer.state))

    def _cross(self, record: Record) -> None:
        self._pointer.cross(self._stamp(record[1]), *record[2:])
        if self._keys_follow_pointer and not record[-1]:
            self._keys.found_down(0)

    def _found_focus(self, reply: Any) -> None:
        self._focus(reply.focus in (self._top, self._view, X.PointerRoot))
        self._keys_follow_pointer = reply.focus == X.PointerRoot  # as with no window manager

    def _focus(self, focused: bool) -> None:
        self._keys_follow_pointer = False
        if focused != self._focused:
            self._focused = focused
            self._keys.forget()
            self._window.states.forget()
            if not focused:
                self._pointer.cancel(self.latest)
            self.tell(Fact.FOCUSED, focused)

    def _keys_down(self, keycodes: int) -> None:
        if self._focused:
            self._keys.found_down(keycodes)

    def _found_pointer(self, reply: Any) -> None:
        self._pointer.move(self.latest, reply.win_x, reply.win_y, jump=True)

    def _property(self, record: Record) -> None:
        if record[1] == self._wm_state:
            where: dict[str, Any] = {"window": self._top, "property": self._wm_state, "type": X.AnyPropertyType}
            where |= {"delete": 0, "long_offset": 0, "long_length": 64}
            self._connection.send(request.GetProperty, self._found_state, **where)

    def _found_state(self, reply: Any) -> None:
        self.tell(Fact.MINIMISED, bool(reply.value) and self._hidden in reply.value[1])
