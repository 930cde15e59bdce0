"""Pads through each SDL: pygame's, tcod's and the bundled one. SDL's own virtual joysticks stand in for devices."""

import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.rigs.sdl import HEADLESS

SDL_HOSTS = ("pygame", "tcod")


def scenario(*hosts):
    """Run a function of sdl_pad_games.py, of the same name, in a process for each host."""

    @pytest.mark.parametrize("host", hosts or (*SDL_HOSTS, "bundled"))
    def test(host, request):
        command = [sys.executable, "-m", "tests.sdl_pad_games", host, request.node.originalname.removeprefix("test_")]
        result = subprocess.run(command, cwd=ROOT, env=os.environ | HEADLESS, capture_output=True, text=True)
        assert "passed" in result.stdout, result.stderr

    return test


test_a_pad_reads_right_and_unplugs = scenario()
test_the_dpad_never_drops_out = scenario()
test_what_is_down_as_it_is_found_is_only_held = scenario()
test_a_flight_stick_is_a_joystick_until_a_row_is_imported = scenario()
test_what_a_menus_own_loop_took_is_put_right = scenario(*SDL_HOSTS)
test_it_works_beside_the_games_own_joystick_code = scenario("pygame")
test_blocked_events_are_polled = scenario("pygame")
test_motion_touch_and_light = scenario("tcod")
test_a_rumble_ends_in_a_hitch = scenario("tcod")
test_a_push_that_ends_in_a_long_frame_fires_no_timer = scenario()
