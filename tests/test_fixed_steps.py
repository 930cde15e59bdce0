"""How frame time becomes steps: jitter, hitches, pauses and slow motion."""

import random

import esper
import pytest

from engine_plugin import Key, install
from engine_plugin.testing import VirtualInput
from tests.rigs.timeline import Call, Timeline, edges


def steps_in(game, seconds):
    before = game.plugin.clock.tick
    game.frame(seconds)
    return game.plugin.clock.tick - before


def test_each_step_of_a_hitch_takes_its_own_share(game):
    steps = game.steps(lambda: game.keyboard.just_pressed)
    for key in (Key.A, Key.B, Key.C):
        game.v.tap(key)
        game.v.advance(1 / 60)
    esper.process()
    assert steps == [(Key.A,), (Key.B,), (Key.C,)]


@pytest.mark.parametrize("hitch", [0.0, 0.0249, 0.0251, 0.0583, 3.0])
def test_sixty_jittery_frames_a_second_run_one_step_each_also_after_a_hitch(game, hitch):
    rng = random.Random(1)
    game.frame(hitch)
    late = [rng.uniform(-0.002, 0.002) for _ in range(700)]
    counts = [steps_in(game, 1 / 60 + now - before) for before, now in zip([0, *late], late, strict=False)]
    assert set(counts[60 if hitch else 0 :]) == {1}


@pytest.mark.parametrize("fps", [30, 50, 55, 62.5, 75, 144])
def test_easing_keeps_the_games_speed(game, fps):
    game.frame(1 / fps, times=int(fps * 20))
    assert game.plugin.clock.tick == pytest.approx(1200, rel=0.015)


def test_catch_up_is_bounded_and_loses_nothing(game):
    steps = game.steps(lambda: game.keyboard.presses(Key.A))
    for _ in range(40):
        game.v.tap(Key.A)
        game.v.advance(0.25)
    esper.process()
    assert (len(steps), sum(steps)) == (15, 40)


def test_a_pause_queues_nothing_and_resumes_at_the_present(game):
    steps = game.steps(lambda: [edges(game.keyboard, key) for key in (Key.A, Key.B, Key.C)] + [game.keyboard.text])
    game.v.press(Key.A)
    game.frame()
    game.plugin.clock.scale = 0
    game.v.release(Key.A)
    game.v.tap(Key.B)
    game.v.press(Key.C)
    game.v.type("x")
    game.frame(times=30)
    game.plugin.clock.scale = 1
    game.frame()
    game.v.release(Key.C)
    game.frame()
    assert steps == [["pressed held", "", "", ""], ["cancelled", "", "held", ""], ["", "", "", ""]]


def test_slow_motion_runs_fewer_steps_of_the_same_dt(game):
    class Dt(esper.Processor):
        def process(self, dt):
            seen.append(dt)

    seen = []
    game.plugin.add_fixed_processor(Dt())
    game.plugin.clock.scale = 0.5
    game.frame(times=60)
    assert seen == [1 / 60] * 30
    game.plugin.remove_fixed_processor(Dt)
    game.frame(times=4)
    assert len(seen) == 30


def test_alpha_is_the_way_to_the_next_step(game):
    game.frame(1 / 240)
    assert game.plugin.clock.alpha == pytest.approx(0.75)


def test_fixed_processors_run_by_priority_and_deleted_entities_go_between_steps(game):
    entity, seen = esper.create_entity("bullet"), []
    game.plugin.add_fixed_processor(Call(lambda: esper.entity_exists(entity) and esper.delete_entity(entity)))
    game.plugin.add_fixed_processor(Call(lambda: seen.append(len(esper.get_component(str)))), priority=1)
    game.frame(2 / 60)
    assert seen == [1, 0]


def test_an_exception_in_a_step_reaches_the_game_and_queries_answer_for_the_frame_again(game):
    game.plugin.add_fixed_processor(Call(lambda: 1 / 0))
    game.v.advance(0.04)
    game.v.tap(Key.A)
    with pytest.raises(ZeroDivisionError):
        esper.process()
    assert game.keyboard.pressed(Key.A)


def test_a_clock_that_jumps_back_costs_one_frames_steps(game):
    game.v.advance(-3600)
    game.v.tap(Key.A)
    assert (steps_in(game, 0), game.keyboard.pressed(Key.A)) == (0, True)
    assert (steps_in(game, 1 / 60), game.keyboard.step.pressed(Key.A)) == (1, True)


@pytest.mark.parametrize("wrong", [0, -1, float("nan"), float("inf")])
def test_impossible_rates_are_refused(wrong):
    with pytest.raises(ValueError, match="fixed_hz"):
        install(sources=[], fixed_hz=wrong)
    with pytest.raises(ValueError, match="scale"):
        Timeline().plugin.clock.scale = wrong - 1


def test_a_clock_may_give_any_kind_of_real_number():
    import numpy

    v = VirtualInput()
    plugin = install(sources=[v], clock=lambda: numpy.float32(v.clock()))
    for _ in range(3):
        v.advance(1 / 60)
        v.tap(Key.A)
        esper.process()
        assert plugin.keyboard.presses(Key.A) == 1
