"""The game's command line."""

import os
import sys
from pathlib import Path

import click
import esper

from engine_plugin import ControlsError, RecordingError, Replay, install
from sample_game.controls import Controls
from sample_game.world import build_world

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--fps", type=click.IntRange(1, 1000), default=60, show_default=True, help="Frames a second.")
@click.option("--fixed-hz", type=click.IntRange(10, 1000), default=60, show_default=True, help="Steps a second.")
@click.option("--record", type=_FILE, help="Record the input to this file.")
@click.option("--replay", type=_FILE, help="Play a recording back.")
def play(fps: int, fixed_hz: int, record: Path | None, replay: Path | None) -> None:
    """Start the sample game. Q quits, and F11 is fullscreen."""
    if hasattr(esper, "World"):
        raise click.ClickException("the sample game needs esper 3, though the plugin also works with esper 2")
    if record and replay:
        raise click.UsageError("give --record or --replay, not both")
    try:
        _play(fps, fixed_hz, record, replay)
    except (ControlsError, RecordingError, OSError) as error:
        raise click.ClickException(str(error)) from error


def _play(fps: int, fixed_hz: int, record: Path | None, replay: Path | None) -> None:
    recording = Replay(replay) if replay else None
    # A recording holds keys and not actions, so the controls that it began with are kept beside it.
    saved = Path(click.get_app_dir("esper-input-sample"))
    controls = Controls(Path(f"{replay}.controls"), None) if replay else Controls(saved, saved)
    try:
        import pyglet

        from sample_game.drawing.window import View, open_window

        window = open_window("Spark Arena")
    except Exception as error:
        cause = "DISPLAY is not set" if sys.platform == "linux" and not os.environ.get("DISPLAY") else error
        raise click.ClickException(f"no window could be opened ({cause}). Try `esper-input doctor`") from error

    with install(window, fixed_hz=fixed_hz, sources=[recording] if recording else None) as plugin:
        if record:
            plugin.record(record)
            controls.save(Path(f"{record}.controls"))
        esper.set_handler("news", click.echo)
        view = View(window, plugin, build_world(plugin, controls))

        def frame(dt: float) -> None:
            if window.context:
                view.frame(dt)
            if plugin.app.close_requested or (recording and recording.finished):
                pyglet.app.exit()

        pyglet.clock.schedule_interval(frame, 1 / fps)
        pyglet.app.run(None)
    if recording and recording.error:
        raise recording.error
