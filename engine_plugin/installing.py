"""`install()`: choosing the sources for a game's window, and making the plugin."""

import atexit
from collections.abc import Callable, Iterable
from typing import Any

from engine_plugin.hosts.choose import host_of, pad_source, window_source
from engine_plugin.plugin import Plugin
from engine_plugin.recording.replay import Replay
from engine_plugin.systems.platform.poller import fine_clock
from engine_plugin.systems.platform.source import Source

_MAX_HZ = 10_000


def install(
    window: Any = None,
    *,
    fixed_hz: float = 60,
    sources: Iterable[Source] | None = None,
    clock: Callable[[], float] = fine_clock,
    auto: bool = True,
    background: bool = False,
    world: Any = None,
) -> Plugin:
    """Add the input systems to the current world, ahead of the game's own, and return the plugin.

    `window` is a pyglet or arcade window, pygame's display surface or window, or tcod's context or root console; with
    none, there are pads only. `sources` replaces the default sources, and `[]` opens nothing. With `auto=False` the
    game calls `plugin.update()` itself. `background` keeps pads live while the window is unfocused. A `Replay` among
    the sources brings its own `clock`, `fixed_hz` and `background`. With esper 2, `world` is the game's `World`.
    On Windows the default `clock` is `time.perf_counter`. If the window's keys cannot be read, it raises.
    """
    host = host_of(window)
    if sources is not None and not isinstance(sources, Iterable):
        raise TypeError(f"sources takes a list, as in sources=[{type(sources).__name__}(...)]")
    given = None if sources is None else list(sources)
    replay = next((source for source in given or () if isinstance(source, Replay)), None)
    if replay:
        clock, fixed_hz, background = replay.clock, replay.header.fixed_hz, replay.header.background
    if not 0 < fixed_hz <= _MAX_HZ:
        raise ValueError(f"fixed_hz must be above 0 and at most {_MAX_HZ}, not {fixed_hz!r}")
    plugin = Plugin(float(fixed_hz), clock, auto, background, replay, world)
    plugin._host_events.needs_a_window = host is None and given is None
    atexit.register(plugin.close)
    try:
        if given is None and host:
            plugin.add_source(window_source(host, window))
        if given is None and (pads := pad_source(host)):
            plugin.add_source(pads)
        for source in sorted(given or (), key=lambda source: source is not replay):
            plugin.add_source(source)
    except BaseException:
        plugin.close()
        raise
    return plugin
