"""Rumbles mix, fade, end on time, and go to the pad that a player is using."""

from itertools import pairwise

import pytest

from engine_plugin import ActionMap, ControlsError, Key


def played(game, virtual, frames, seconds=0.01):
    """What the motors do after each of some frames, by what they have been sent."""
    levels, known, until = [], 0, 0
    for _ in range(frames):
        if len(virtual.rumbles) > known:
            known, until = len(virtual.rumbles), game.v.clock() + virtual.rumbles[-1][2]
        levels.append(virtual.rumbles[-1][:2] if game.v.clock() < until - 1e-6 else (0, 0))
        game.frame(seconds)
    return levels


def test_each_motor_runs_at_the_strongest_and_what_is_left_goes_on(game):
    virtual, pad = game.pad()
    assert pad.rumble(1, 0.2, 0.1) and pad.rumble(0.3, 0.6, 0.2) and pad.rumble(0.1, 0.1, 0.02)
    assert played(game, virtual, 25) == [(1, 0.6)] * 10 + [(0.3, 0.6)] * 10 + [(0, 0)] * 5
    assert [seconds for _, _, seconds in virtual.rumbles] == [0.1, 0.1, 0.1]


def test_a_fade_is_written_at_most_every_30_ms_and_no_write_outlasts_it(game):
    virtual, pad = game.pad()
    pad.rumble(1, 0.5, 0.5, fade=0.3)
    levels = [low for low, _ in played(game, virtual, 600, 0.001)]
    assert levels[:200] == [1] * 200 and levels[350] == pytest.approx(0.5, abs=0.1) and not any(levels[500:])
    ends = [seconds for _, _, seconds in virtual.rumbles]
    assert len(ends) > 8 and all(before - after > 0.0299 for before, after in pairwise(ends))


def test_zero_seconds_stops_them_all(game):
    virtual, pad = game.pad()
    pad.rumble(1, 1, 1), pad.rumble(0.5, 0.5, 5), pad.rumble(1, 1, 0)
    assert set(played(game, virtual, 20, 0.1)) == {(0, 0)}


@pytest.mark.parametrize(("before", "pause", "frames"), [(True, 100, 25), (False, 100, 100), (True, 10, 10)])
def test_one_from_before_a_pause_stops_a_quarter_of_a_second_into_it(game, before, pause, frames):
    (virtual, pad), clock = game.pad(), game.plugin.clock
    clock.scale = int(before)
    pad.rumble(1, 1, 1)
    clock.scale = 0
    levels = played(game, virtual, pause)
    clock.scale = 1
    game.frame(0.01, times=100)
    assert levels.count((1, 1)) == pytest.approx(frames, abs=1) and (virtual.rumbles[-1] == (0, 0, 0)) == (frames == 25)


def test_so_it_does_in_a_loop_that_only_pumps_but_not_in_a_freeze(game):
    virtual, pad = game.pad()
    game.frame(times=3)
    pad.rumble(1, 1, 9)
    game.plugin.clock.freeze(1)
    game.frame(times=70)
    assert len(virtual.rumbles) == 1
    for _ in range(20):
        game.v.advance(1 / 60), game.plugin.feed([])
    assert virtual.rumbles[-1] == (0, 0, 0)
    pad.rumble(0.5, 0.5, 9)
    for _ in range(30):
        game.v.advance(1 / 60), game.plugin.feed([])
    assert virtual.rumbles[-1][:2] == (0.5, 0.5)


def test_a_players_goes_to_the_pad_in_use_by_their_strength(game, tmp_path):
    (first, _), (second, pad) = game.pad(), game.pad()
    anyone, seated = game.actions(jump=["key.space", "pad.south"]), game.actions(pad, jump="pad.south")
    assert not anyone.rumble(1, 1, 1) and seated.rumble(1, 0, 1)
    first.tap("south"), game.frame()
    anyone.map.rumble_strength = 0.5
    assert anyone.rumble(2, 0.5, 1) and (first.rumbles, second.rumbles) == ([(0.5, 0.25, 1)], [(1, 0, 1)])
    game.v.tap(Key.SPACE), game.frame()
    seated.map.rumble_strength = 0
    assert not anyone.rumble(1, 1, 1) and not seated.rumble(1, 1, 1)
    seated.map.save(tmp_path / "player.toml")
    assert ActionMap({"play": {}}, overrides=tmp_path / "player.toml").rumble_strength == 0
    with pytest.raises(ControlsError, match="from 0 to 1"):
        seated.map.rumble_strength = 2
