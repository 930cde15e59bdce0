"""Turning on XInput2 and XKB. python-xlib has no XKB module, so its three requests are defined here."""

from typing import Any

from Xlib.ext import xinput
from Xlib.protocol import request, rq

from .connection import Connection

_CORE_KEYBOARD = 0x100
_DETECTABLE_AUTO_REPEAT = 1
_NEW_KEYBOARD, _MAP, _STATE, _GROUP_STATE, _WHOLE_MAP = 1, 2, 4, 1 << 4, 0xFF


def _request(minor: int, *fields: Any) -> Any:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(minor), rq.RequestLength(), *fields)


class _UseExtension:
    _request = _request(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = rq.Struct(rq.Pad(1), rq.Card8("supported"), rq.Pad(30))


class _SelectEvents:
    _request = _request(1, *map(rq.Card16, ("device", "which", "clear", "all", "affect_map", "map", "affect", "state")))


class _PerClientFlags:
    _request = _request(21, rq.Card16("device"), rq.Pad(2), rq.Card32("change"), rq.Card32("value"), rq.Pad(12))
    _reply = rq.Struct(rq.Pad(32))


def enable_extensions(connection: Connection) -> int:
    """Ask for XInput 2.2, for key repeats without phantom releases, and to hear of layout changes.

    It gives the number that this server has for XInput.
    """
    xi, xkb = (connection.ask(request.QueryExtension, name=name) for name in ("XInputExtension", "XKEYBOARD"))
    if not xkb.present or not connection.ask(_UseExtension, opcode=xkb.major_opcode, major=1, minor=0).supported:
        raise RuntimeError("the X server lacks the XKEYBOARD extension")
    # Only from 2.1 on do raw events arrive during another client's grab.
    version = xi.present and connection.ask(
        xinput.XIQueryVersion, opcode=xi.major_opcode, major_version=2, minor_version=2
    )
    if not version or (version.major_version, version.minor_version) < (2, 2):
        raise RuntimeError("the X server lacks XInput 2.2")
    connection.decoder.set_extensions(xi.major_opcode, xkb.first_event)
    keyboard: dict[str, Any] = {"opcode": xkb.major_opcode, "device": _CORE_KEYBOARD}
    connection.send(_PerClientFlags, change=_DETECTABLE_AUTO_REPEAT, value=_DETECTABLE_AUTO_REPEAT, **keyboard)
    events = {"which": _NEW_KEYBOARD | _MAP | _STATE, "clear": 0, "all": _NEW_KEYBOARD | _MAP}
    details = {"affect_map": _WHOLE_MAP, "map": _WHOLE_MAP, "affect": _GROUP_STATE, "state": _GROUP_STATE}
    connection.send(_SelectEvents, None, **events, **details, **keyboard)
    return int(xi.major_opcode)
