"""The X server's byte stream, decoded in bulk. It is pure: bytes in, records out.

python-xlib would make an object for each event, at twenty times the cost.
"""

import re
from math import isnan, nan
from struct import Struct, pack
from typing import Any

# A record is one of these, then the rest in the order given. Times are the server's milliseconds.
KEY = 0  # time, keycode, state, down
MOVE = 1  # time, x, y, state
BUTTON = 2  # time, x, y, state, button, down
RAW = 3  # time, dx, dy, device; from `absolute_devices` these may be positions, and are None where unchanged
CROSS = 4  # time, x, y, state, entered
FOCUS = 5  # focused
KEYS_DOWN = 6  # a bit for each keycode
LAYOUT = 7  # the new group, or None if the whole keymap changed
PROPERTY = 8  # atom
GRABBED = 9  # another program has taken the keys, as a desktop hotkey does, and the focus stays
RAW_BUTTON = 10  # time, button, down
REPLY = 11  # sequence number, and the packet or None for an error
Record = tuple[Any, ...]

_REPLY, _KEY_PRESS, _KEY_RELEASE = 1, 2, 3
_GENERIC, _XI_PRESS, _XI_RELEASE, _XI_MOTION, _XI_RAW_MOTION = 35, 4, 5, 6, 17
_XI_RAW_PRESS, _XI_RAW_RELEASE = 15, 16
_INFERIOR, _GRAB, _WHILE_GRABBED = 2, 1, 3
_MAX_PACKET = 1 << 20
_EVERYTHING = 1 << 30

_HEADER = Struct("=BBHIH18xH").unpack_from
_WORD = Struct("=I").unpack_from
_CORE = Struct("=4xI16xhhHB").unpack_from
_XI = Struct("=12xII20xii24xI4xB").unpack_from
_XI_SIZE = 81
_RAW_HEADER = Struct("=12xI4xHH8xB").unpack_from
_RAW_BUTTON = Struct("=12xII").unpack_from
_FIXED = Struct("=iI").unpack_from
_WRAP = (1 << 32) / 1000
_PLAUSIBLE_AGE = 60.0


class ProtocolError(Exception):
    """The server sent something impossible."""


class Decoder:
    """A decoder that keeps a partial packet between calls, so the stream may be split anywhere."""

    def __init__(self, xinput_opcode: int = -1, xkb_event: int = -1) -> None:
        self.absolute_devices: set[int] = set()
        self._rest = b""
        self.set_extensions(xinput_opcode, xkb_event)

    def set_extensions(self, xinput_opcode: int, xkb_event: int) -> None:
        """Say which numbers the server has given to XInput and XKB."""
        self._xinput, self._xkb = xinput_opcode, xkb_event
        # Only the last of a run of motions matters, and this finds it without a Python step for each.
        sizes = b"|".join(re.escape(pack("=IH", n, _XI_MOTION)) + b".{%d}" % (22 + 4 * n) for n in (26, 24, 28, 30, 22))
        head = re.escape(bytes([_GENERIC, xinput_opcode & 0xFF]))
        another = head + b".{6}" + re.escape(pack("=H", _XI_MOTION))
        self._all_but_the_last: Any = re.compile(b"(?:(?>.{4}(?:%b)(?=%b)))*+" % (sizes, another), re.DOTALL).match

    def decode(self, data: bytes, merge_bytes: int = _EVERYTHING) -> list[Record]:
        """Decode all whole packets. Runs of motion are merged, up to `merge_bytes` of them at a time."""
        if self._rest:
            data = self._rest + data
        records: list[Record] = []
        at, end = 0, len(data)
        raw_until = 0
        while at + 32 <= end:
            kind, detail, sequence, length, subtype, state = _HEADER(data, at)
            if kind == _KEY_PRESS or kind == _KEY_RELEASE:
                records.append((KEY, length, detail, state, kind == _KEY_PRESS))  # a key has its time in that place
                at += 32
                continue
            is_xinput = kind == _GENERIC and detail == self._xinput
            if is_xinput and subtype == _XI_MOTION:
                at = self._all_but_the_last(data, at, at + merge_bytes).end()
                (length,) = _WORD(data, at + 4)
            size = 32 + 4 * length if kind == _GENERIC or kind == _REPLY else 32
            if at + size > end:
                if size > _MAX_PACKET:
                    raise ProtocolError(f"a packet of {size} bytes")
                break
            if not is_xinput:
                self._core(data, at, kind & 0x7F, detail, sequence, size, records)
            elif _XI_PRESS <= subtype <= _XI_MOTION and size >= _XI_SIZE:
                time, button, x, y, modifiers, buttons = _XI(data, at)
                state = modifiers & 0xFF | (buttons & 0x3E) << 7
                if subtype == _XI_MOTION:
                    records.append((MOVE, time, x / 65536, y / 65536, state))
                else:
                    records.append((BUTTON, time, x / 65536, y / 65536, state, button, subtype == _XI_PRESS))
            elif subtype == _XI_RAW_MOTION and self._raw(data, at, size, records, merge=at < raw_until):
                raw_until = at + merge_bytes
            elif subtype == _XI_RAW_PRESS or subtype == _XI_RAW_RELEASE:
                records.append((RAW_BUTTON, *_RAW_BUTTON(data, at), subtype == _XI_RAW_PRESS))
            at += size
        self._rest = data[at:]
        return records

    def _raw(self, data: bytes, at: int, size: int, records: list[Record], merge: bool) -> bool:
        if size <= 32:
            return False
        time, device, mask_words, mask = _RAW_HEADER(data, at)
        # The mask is followed by the accelerated values, and then by as many raw ones.
        offset = at + size - (size - 32 - 4 * mask_words) // 2
        if not mask & 3 or offset + 8 * (mask & 3).bit_count() > at + size:
            return False
        x = y = None
        if mask & 1:
            whole, fraction = _FIXED(data, offset)
            x, offset = whole + fraction / 4294967296, offset + 8
        if mask & 2:
            whole, fraction = _FIXED(data, offset)
            y = whole + fraction / 4294967296
        if device in self.absolute_devices:
            records.append((RAW, time, x, y, device))
        elif merge and (last := records[-1])[0] == RAW and last[4] is None:
            records[-1] = (RAW, time, last[2] + (x or 0.0), last[3] + (y or 0.0), None)
            return False
        else:
            records.append((RAW, time, x or 0.0, y or 0.0, None))
        return True

    def _core(self, data: bytes, at: int, kind: int, detail: int, serial: int, size: int, out: list[Record]) -> None:
        if kind == _KEY_PRESS or kind == _KEY_RELEASE:  # one that another client has sent
            time, _, _, state, _ = _CORE(data, at)
            out.append((KEY, time, detail, state, kind == _KEY_PRESS))
        elif kind == 7 or kind == 8:
            time, x, y, state, mode = _CORE(data, at)
            if mode != _GRAB:  # a window manager's grab for a click does not move the pointer
                out.append((CROSS, time, x, y, state, kind == 7))
        elif kind == 9 or kind == 10:
            # A window that is focused during someone's grab gets no keys, and hears again when the grab ends.
            if kind == 10 and data[at + 8] == _GRAB:
                out.append((GRABBED,))
            elif detail != _INFERIOR and not (kind == 9 and data[at + 8] == _WHILE_GRABBED):
                out.append((FOCUS, kind == 9))
        elif kind == 11:
            out.append((KEYS_DOWN, int.from_bytes(data[at + 1 : at + 32], "little") << 8))
        elif kind == 28:
            out.append((PROPERTY, *_WORD(data, at + 8)))
        elif kind == self._xkb:
            out.append((LAYOUT, data[at + 13] if detail == 2 else None))
        elif kind <= 1:
            out.append((REPLY, serial, data[at : at + size] if kind else None))


class ServerClock:
    """The X server's clock. A local one is the monotonic clock in milliseconds, and a remote one any. Both wrap."""

    def __init__(self) -> None:
        self._latest = 0.0
        self._offset = nan

    def convert(self, stamp: int, now: float) -> float:
        """When an event that has just been read happened: the end of its millisecond. It never runs backwards."""
        time = stamp / 1000 + self._offset
        if not 0.0 <= now - time < _PLAUSIBLE_AGE:
            time = self._convert_afresh(stamp / 1000, now)
        time += 0.001
        if time > self._latest:
            self._latest = time if time < now else now
        return self._latest

    def _convert_afresh(self, seconds: float, now: float) -> float:
        is_first = isnan(self._offset)
        age = (now - seconds - (0.0 if is_first else self._offset) + _WRAP / 2) % _WRAP - _WRAP / 2
        if age < 0 or (is_first and age > _PLAUSIBLE_AGE):
            age = 0.0  # no event has reached us faster than this one
        self._offset = now - age - seconds
        return now - age
