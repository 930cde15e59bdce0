"""The chaos test and the edge model must notice when the core is broken on purpose."""

from itertools import count

import pytest

from engine_plugin import Key, PadButton
from engine_plugin.components.devices.observation import Kind
from engine_plugin.components.history.view import View
from engine_plugin.systems.actions.resolver import Resolver
from engine_plugin.systems.actions.writer import Writer
from engine_plugin.systems.input import controls, devices
from tests import test_chaos, test_edges_model


def in_switch(change):
    """Break the place where a button's edges are written. `change` gives the kinds to write in place of one."""

    def apply(monkeypatch):
        switch, calls = controls.switch, count()

        def broken(state, time, kind, button, character=None):
            for each in change(kind, button, next(calls)):
                switch(state, time, each, button, character)

        for module in (controls, devices):
            monkeypatch.setattr(module, "switch", broken)

    return apply


def in_view(change):
    """Break the range that a frame or a step shows."""

    def apply(monkeypatch):
        advance, calls = View.advance, count()

        def broken(view, end, now):
            start = view.start
            advance(view, end, now)
            if next(calls) % 7 == 0:
                view.start = change(view, start)

        monkeypatch.setattr(View, "advance", broken)

    return apply


def deaf_to(is_ignored):
    """Break the way from the devices to the actions."""

    def apply(monkeypatch):
        listener = Resolver.listener
        monkeypatch.setattr(
            Resolver, "listener", lambda *args: None if is_ignored(args[1].control) else listener(*args)
        )

    return apply


BREAKS = {
    "all presses but one key's are dropped": in_switch(lambda kind, button, _: [kind] * (button is Key.W)),
    "one change in twenty is dropped": in_switch(lambda kind, _, call: [kind] * (call % 20 > 0)),
    "a press is doubled": in_switch(lambda kind, *_: [kind, Kind.RELEASE, kind] if kind is Kind.PRESS else [kind]),
    "a view shows the last one's edges again": in_view(lambda view, start: start),
    "a view skips its edges": in_view(lambda view, start: view.end),
}
BREAKS_BEYOND_KEYS = {
    "a pad's button is dead": in_switch(lambda kind, button, _: [kind] * (button is not PadButton.WEST)),
    "a key found down is a press": in_switch(lambda kind, *_: [Kind.PRESS if kind is Kind.HOLD else kind]),
    "nothing is cancelled": in_switch(lambda kind, *_: [kind] * (kind is not Kind.CANCEL)),
    "no pad's button reaches an action": deaf_to(lambda control: control.startswith("pad.")),
    "no stick reaches an action": deaf_to(lambda control: control.startswith("axis.") and "stick" in control),
    "an action sticks": lambda monkeypatch: monkeypatch.setattr(Writer, "up", lambda *_: None),
}


@pytest.mark.parametrize("name", BREAKS | BREAKS_BEYOND_KEYS)
def test_the_chaos_test_notices(monkeypatch, name):
    (BREAKS | BREAKS_BEYOND_KEYS)[name](monkeypatch)
    with pytest.raises(AssertionError):
        test_chaos.test_nothing_is_lost_doubled_or_stuck(seed=2)


@pytest.mark.parametrize("name", BREAKS)
def test_the_edge_model_notices(monkeypatch, name):
    BREAKS[name](monkeypatch)
    with pytest.raises(AssertionError):
        test_edges_model.test_frames_and_steps_read_as_the_model_says(seed=1)
