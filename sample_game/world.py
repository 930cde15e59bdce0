"""Putting the game together. Nothing here needs a window, so a test can replay a recording without one."""

import esper

from engine_plugin import Plugin
from sample_game.arena import HEIGHT, WIDTH
from sample_game.combat import Aim, Fade, Hit, KeepTime, Patrol, Shoot
from sample_game.components import Match
from sample_game.computer import Think
from sample_game.controls import Controls
from sample_game.menu import Menus
from sample_game.movement import Dash, Fall, Jump, Land, Run
from sample_game.roster import Join


def build_world(plugin: Plugin, controls: Controls) -> Menus:
    plugin.set_viewport((WIDTH, HEIGHT))
    esper.create_entity(Match())
    for system in (Think, Run, Dash, Jump, Aim, Shoot, Patrol, Fall, Land, Hit, Fade, KeepTime):
        plugin.add_fixed_processor(system())
    menus = Menus(plugin, controls)
    esper.add_processor(Join(plugin, controls, menus.shell), priority=1)  # so the press that resumes does not join
    esper.add_processor(menus)
    return menus
