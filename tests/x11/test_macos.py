"""AppKit's events, replayed in the order that pyglet's source dispatches them. No Mac has been used."""

import importlib
import runpy
import sys
import time
from types import SimpleNamespace

import esper
import pyglet
import pytest

from engine_plugin import ActionMap, Actions, Key, MouseButton, install

CMD, SHIFT, OPTION = 0x100000, 0x20000, 0x80000
Z, W, PERIOD, E, LEFT_CMD, LEFT_SHIFT, LEFT_OPTION, CAPS_LOCK = 6, 13, 47, 14, 55, 56, 58, 57


class Window:
    context = None

    def dispatch_event(self, name, *arguments): ...
    def dispatch_events(self): ...
    def on_key_press(self, symbol, modifiers): ...
    def close(self): ...
    def get_size(self):
        return 400, 300


class Mac:
    """With `native` off, the source has only pyglet's public events."""

    age = 0  # of an event, as it is dispatched

    def __init__(self, monkeypatch, native):
        self.event, self.down, self.flags, self.time, self.window = None, set(), 0, 0, Window()
        application = SimpleNamespace(currentEvent=lambda: self.event)
        cocoapy = SimpleNamespace(
            ObjCClass=lambda name: SimpleNamespace(sharedApplication=lambda: application),
            quartz=SimpleNamespace(CGEventSourceKeyState=lambda session, code: code in self.down),
            cfstring_to_string=str,
        )
        monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=cocoapy))
        module = importlib.reload(importlib.import_module("engine_plugin.hosts.pyglet_private.cocoa"))
        self.plugin = install(sources=[(module.CocoaInput if native else module.PygletInput)(self.window)])
        bindings = {"undo": "key.super + char.z", "descend": "char.>", "wait": "key.period", "euro": "char.€"}
        esper.create_entity(actions := Actions(ActionMap({"gameplay": bindings})))
        self.actions, self.keyboard, self.pointer = actions, self.plugin.keyboard, self.plugin.pointer
        esper.process()

    def send(self, kind, calls, **fields):
        self.time = max(time.monotonic() - self.age, self.time + 1e-6)
        fields |= {"type": kind, "timestamp": self.time, "modifierFlags": self.flags}
        self.event = SimpleNamespace(**{name: lambda value=value: value for name, value in fields.items()})
        for call in calls:
            self.window.dispatch_event(*call)

    def key(self, code, symbol, down, plain="", text="", repeat=False, kind=None):
        (self.down.add if down else self.down.discard)(code)
        modifiers = pyglet.window.key.MOD_COMMAND * bool(self.flags & CMD)
        call = ("on_key_press" if down else "on_key_release", getattr(pyglet.window.key, symbol, None), modifiers)
        calls = [("on_text", text)] * bool(text) + [call] * (not repeat)
        if down or kind or not self.flags & CMD:
            self.send(kind or 11 - down, calls, keyCode=code, isARepeat=repeat, charactersIgnoringModifiers=plain)

    def tap(self, code, symbol, plain, text=""):
        self.key(code, symbol, True, plain, text)
        self.key(code, symbol, False, plain)

    def modifier(self, code, symbol, flag, down):
        self.flags = self.flags | flag if down else self.flags & ~flag
        self.key(code, symbol, down, kind=12)

    def fired(self):
        esper.process()
        return [each.action for each in self.actions.events if each.edge == "pressed"]


@pytest.fixture(params=["native", "public"])
def mac(request, monkeypatch, xserver):
    return Mac(monkeypatch, request.param == "native")


native = pytest.mark.parametrize("mac", ["native"], indirect=True)


def test_text_comes_before_its_key_and_the_symbol_follows_shift(mac):
    mac.modifier(LEFT_SHIFT, "LSHIFT", SHIFT, True)
    mac.key(PERIOD, "GREATER", True, ">", ">")
    mac.key(PERIOD, "GREATER", True, ">", ">", repeat=True)
    mac.modifier(LEFT_SHIFT, "LSHIFT", SHIFT, False)
    mac.key(PERIOD, "PERIOD", False, ".")
    mac.tap(PERIOD, "PERIOD", ".", ".")
    assert mac.fired() == ["descend", "wait"] and mac.keyboard.text == ">>." and not mac.keyboard.held(Key.PERIOD)


def test_cmd_z_three_times_is_three_presses_and_sticks_nothing(mac):
    mac.key(W, "W", True, "w", "w")
    mac.modifier(LEFT_CMD, "LCOMMAND", CMD, True)
    mac.key(W, "W", False, "w")
    for _ in range(3):
        mac.tap(Z, "Z", "z")
    mac.modifier(LEFT_CMD, "LCOMMAND", CMD, False)
    assert mac.fired() == ["undo"] * 3 and not any(map(mac.keyboard.held, Key))


@native
def test_under_cmd_a_key_is_held_for_as_long_as_it_is_down(mac):
    mac.key(W, "W", True, "w", "w")
    mac.modifier(LEFT_CMD, "LCOMMAND", CMD, True)
    mac.tap(Z, "Z", "z")
    assert mac.fired() == ["undo"] and mac.keyboard.released(Key.Z)
    mac.modifier(LEFT_CMD, "LCOMMAND", CMD, False)
    assert mac.fired() == [] and mac.keyboard.held(Key.W)


@native
def test_keys_go_by_position_and_show_their_labels_once_pressed(mac):
    mac.tap(W, "Z", "z", "z")
    mac.tap(41, "", "ж", "ж")
    mac.modifier(LEFT_OPTION, "LOPTION", OPTION, True)
    mac.tap(E, "E", "e", "€")
    assert mac.fired() == ["euro"] and mac.keyboard.just_pressed == (Key.W, Key.SEMICOLON, Key.LEFT_ALT, Key.E)
    assert (mac.keyboard.label(Key.W), mac.keyboard.label(Key.SEMICOLON), mac.keyboard.text) == ("Z", "Ж", "zж€")


@native
def test_the_table_of_key_codes_agrees_with_pyglets(mac):
    from engine_plugin.hosts.pyglet_input import _keys_by_symbol
    from engine_plugin.hosts.pyglet_private.cocoa import _KEYS

    path = importlib.util.find_spec("pyglet.libs").submodule_search_locations[0] + "/darwin/quartzkey.py"
    names, by_symbol = runpy.run_path(path), _keys_by_symbol()
    theirs = {code: by_symbol[symbol] for code, symbol in names["keymap"].items() if symbol in by_symbol}
    theirs |= {names[f"QZ_{each}"]: by_symbol[ord(each)] for each in "abcdefghijklmnopqrstuvwxyz0123456789"}
    del theirs[63]  # Fn, whose symbol pyglet also uses for F21
    assert len(theirs) > 90 and theirs.items() <= _KEYS.items()


@native
def test_a_key_that_is_down_as_the_focus_returns_is_only_held(mac):
    mac.window.dispatch_event("on_deactivate")
    mac.down.add(W)
    mac.window.dispatch_event("on_activate")
    assert not mac.fired() and mac.keyboard.held(Key.W) and not mac.keyboard.pressed(Key.W)


@native
def test_caps_lock_is_a_tap_each_way(mac):
    for is_on in (True, False):
        mac.modifier(CAPS_LOCK, "CAPSLOCK", 0x10000, is_on)
        assert not mac.fired() and mac.keyboard.pressed(Key.CAPS_LOCK) and not mac.keyboard.held(Key.CAPS_LOCK)


@native
def test_the_pointer_on_a_retina_screen(mac):
    mac.pointer.locked = True
    mac.send(5, [("on_mouse_motion", 9, 9, 20, -2)], deltaX=10, deltaY=1)
    mac.send(6, [("on_mouse_drag", 9, 9, 10, -1, 1, 0)], deltaX=10, deltaY=1)
    mac.send(22, [("on_mouse_scroll", 9, 9, 0, -1)], deltaX=0, deltaY=1)
    mac.send(25, [("on_mouse_press", 9, 9, pyglet.window.mouse.MIDDLE, 0)], buttonNumber=3)
    esper.process()
    assert (mac.pointer.delta, mac.pointer.scroll) == ((20, -2), (0, 1)) and mac.pointer.pressed(MouseButton.BACK)


@native
def test_a_key_has_its_events_time(mac):
    esper.create_entity(actions := Actions(ActionMap({"play": {"run": {"bind": "key.w", "hold": 0.1}}})))
    esper.process(), time.sleep(0.3)
    for age, is_down in ((0.25, True), (0.1, False)):
        mac.age = age
        mac.key(W, "W", is_down, "w")
    esper.process()
    assert actions.pressed("run") and actions.released("run")
