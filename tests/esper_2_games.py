"""Games on esper 2's `World`. `test_any_esper.py` runs these under that version."""

import gc
import weakref

import esper
import pytest

from engine_plugin import ActionMap, Actions, Gamepad, Key, Keyboard, install
from engine_plugin.testing import VirtualInput
from tests.rigs.timeline import Call, Events, edges


class Scene(esper.World):
    def run(self, v, times=1):
        for _ in range(times):
            v.advance(1 / 60)
            self.process()


@pytest.fixture
def v():
    return VirtualInput()


@pytest.fixture
def world():
    return Scene()


@pytest.fixture
def plugin(v, world):
    with install(sources=[v], clock=v.clock, world=world) as plugin:
        world.process()
        yield plugin


def test_actions_fixed_steps_and_clear_database(v, world, plugin):
    world.clear_database()
    world.create_entity(actions := Actions(ActionMap({"gameplay": {"jump": "key.space"}})))
    bullet, seen = world.create_entity("bullet"), []

    class Jump(esper.Processor):
        def process(self, dt):
            seen.append((actions.pressed("jump"), len(self.world.get_component(str))))
            if actions.pressed("jump"):
                self.world.delete_entity(bullet)

    plugin.add_fixed_processor(Jump())
    v.tap(Key.SPACE)
    v.add_pad()
    v.advance(2 / 60)
    world.process("any", arguments=True)
    assert seen == [(True, 1), (False, 0)] and len(world.get_component(Keyboard) + world.get_component(Gamepad)) == 2


def test_scenes_have_their_own_steps_and_miss_each_others_presses(v, world, plugin):
    ran = []
    plugin.add_fixed_processor(Call(lambda: ran.append("level")))
    v.press(Key.A)
    world.run(v)
    plugin.attach(menu := Scene())
    plugin.add_fixed_processor(Call(lambda: ran.append("menu")))
    v.release(Key.A)
    v.tap(Key.B)
    menu.run(v, times=3)
    world.run(v)
    assert ran == ["level", "menu", "menu"] and [edges(plugin.keyboard, key) for key in "ab"] == ["cancelled", ""]


def test_worlds_side_by_side_share_their_handlers_and_so_tell_them_once(v, world):
    events, ui = Events("app_started window_opened window_resized window_closed app_destroyed"), Scene()
    with install(sources=[v], clock=v.clock, world=world) as plugin:
        plugin.attach(ui)
        for size in (100, 200):
            v.resize(size, size)
            v.tap(Key.A)
            for each in (world, ui):
                each.run(v)
                assert plugin.keyboard.presses(Key.A) == 1
    assert events.names == ["app_started", "window_opened", "window_resized", "window_closed", "app_destroyed"]
    with install(sources=[], world=ui) as plugin:
        plugin.attach(world)


def test_a_world_that_the_game_drops_is_freed(v, plugin):
    worlds = weakref.WeakSet()
    for _ in range(20):
        worlds.add(level := Scene())
        plugin.attach(level)
        plugin.add_fixed_processor(Call(lambda: None))
        level.run(v, times=2)
    gc.collect()
    assert len(worlds) == 1


def test_the_world_must_be_named():
    with pytest.raises(TypeError, match="world=world"):
        install(sources=[])
