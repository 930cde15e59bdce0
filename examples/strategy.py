"""A small strategy game in pygame, for a mouse or a pad. Its picture is letterboxed in a window of any size."""

from dataclasses import dataclass

import esper
import pygame
from pygame import Vector2

from engine_plugin import ActionMap, Actions, Cursor, Plugin, install

SIZE = (480, 270)
CONTROLS = {
    "select": "mouse.left",
    "add": ["key.shift", "pad.left_shoulder"],
    "order": "mouse.right",
    "zoom": "mouse.wheel",
}
COLOURS = {"scout": (72, 214, 196), "tank": (255, 200, 87)}
RADIUS, SPEED = 7, 80


@dataclass
class Unit:
    kind: str
    at: Vector2
    goal: Vector2
    is_selected: bool = False


@dataclass
class Camera:
    corner: Vector2
    zoom: float = 1.0

    def to_map(self, place: tuple[float, float]) -> Vector2:
        return self.corner + Vector2(place) / self.zoom

    def to_picture(self, point: Vector2) -> Vector2:
        return (point - self.corner) * self.zoom


def units() -> list[Unit]:
    return [unit for _, unit in esper.get_component(Unit)]


def box_between(one: tuple[float, float], other: tuple[float, float]) -> pygame.Rect:
    box = pygame.Rect(one, Vector2(other) - one)
    box.normalize()
    return box


def is_in_the_picture(place: tuple[float, float]) -> bool:
    return 0 <= place[0] < SIZE[0] and 0 <= place[1] < SIZE[1]


class Command(esper.Processor):
    """A click selects a unit, a double click all of its kind, and a drag all in a box. A right click sends them."""

    def __init__(self, actions: Actions, camera: Camera) -> None:
        self.actions, self.camera = actions, camera

    def process(self, *_: object) -> None:
        actions, camera = self.actions, self.camera
        for click in actions.clicks("select"):
            hit = [unit for unit in units() if unit.at.distance_to(camera.to_map(click.position)) <= RADIUS + 2]
            kinds = {unit.kind for unit in hit}
            self.select([unit for unit in units() if unit.kind in kinds] if click.count > 1 else hit[:1])
        drag = actions.drag("select")
        if drag and drag.dropped:
            box = box_between(drag.start, drag.end)
            self.select([unit for unit in units() if box.collidepoint(camera.to_picture(unit.at))])
        for click in actions.clicks("order"):
            if is_in_the_picture(click.position):
                for number, unit in enumerate(unit for unit in units() if unit.is_selected):
                    unit.goal = camera.to_map(click.position) + Vector2(number % 3, number // 3) * 18

    def select(self, chosen: list[Unit]) -> None:
        for unit in units():
            unit.is_selected = unit in chosen or (unit.is_selected and self.actions.held("add"))


class Look(esper.Processor):
    """A right drag pans and the wheel zooms. Both keep the same point of the map under the pointer."""

    def __init__(self, plugin: Plugin, actions: Actions, camera: Camera) -> None:
        self.pointer, self.actions, self.camera = plugin.pointer, actions, camera
        self.grabbed: Vector2 | None = None

    def process(self, *_: object) -> None:
        camera = self.camera
        if notches := self.actions.delta("zoom", 0).y:
            under = camera.to_map(self.pointer.position)
            camera.zoom = min(max(camera.zoom * 1.15**notches, 0.5), 4)
            camera.corner += under - camera.to_map(self.pointer.position)
        if drag := self.actions.drag("order"):
            self.grabbed = camera.to_map(drag.start) if self.grabbed is None else self.grabbed
            camera.corner += self.grabbed - camera.to_map(drag.end)
        if not drag or drag.dropped:
            self.grabbed = None


class March(esper.Processor):
    def process(self, dt: float) -> None:
        for unit in units():
            unit.at.move_towards_ip(unit.goal, SPEED * dt)


class Draw(esper.Processor):
    def __init__(self, plugin: Plugin, actions: Actions, camera: Camera) -> None:
        self.pointer, self.actions, self.camera = plugin.pointer, actions, camera
        self.picture, self.font = pygame.Surface(SIZE), pygame.font.Font(None, 16)

    def process(self, *_: object) -> None:
        picture, camera, label = self.picture, self.camera, self.actions.label
        picture.fill((23, 28, 51))
        for tuft in (Vector2(x, y) for x in range(-480, 960, 40) for y in range(-280, 560, 40)):
            pygame.draw.circle(picture, (52, 62, 104), camera.to_picture(tuft), 1.5)
        for unit in units():
            pygame.draw.circle(picture, COLOURS[unit.kind], camera.to_picture(unit.at), RADIUS * camera.zoom)
            if unit.is_selected:
                pygame.draw.circle(picture, "white", camera.to_picture(unit.at), (RADIUS + 3) * camera.zoom, 1)
        if drag := self.actions.drag("select"):
            pygame.draw.rect(picture, "white", box_between(drag.start, drag.end), 1)
        hints = "    ".join(f"{label(action)}: {action}" for action in CONTROLS).replace("order", "order or pan")
        picture.blit(self.font.render(hints, True, (170, 180, 220)), (8, SIZE[1] - 16))
        if self.pointer.inside:  # on Wayland the system's pointer does not follow a pad
            pygame.draw.circle(picture, "white", self.pointer.position, 2)

        screen = pygame.display.get_surface()
        assert screen
        area = picture.get_rect().fit(screen.get_rect())
        screen.fill("black")
        screen.blit(pygame.transform.scale(picture, area.size), area)
        pygame.display.flip()


def build(plugin: Plugin) -> Camera:
    plugin.set_viewport(SIZE)
    esper.create_entity(Cursor())
    esper.create_entity(actions := Actions(ActionMap({"play": CONTROLS})))
    for number in range(8):
        at = Vector2(100 + 60 * (number % 4), 90 + 70 * (number // 4))
        esper.create_entity(Unit("tank" if number % 2 else "scout", at, at.copy()))
    camera = Camera(Vector2())
    for system in (Command(actions, camera), Look(plugin, actions, camera), Draw(plugin, actions, camera)):
        esper.add_processor(system)
    plugin.add_fixed_processor(March())
    return camera


if __name__ == "__main__":
    pygame.init()
    plugin, clock = install(pygame.display.set_mode((960, 640), pygame.RESIZABLE)), pygame.time.Clock()
    build(plugin)
    while not plugin.app.close_requested:
        clock.tick(60)
        plugin.feed(pygame.event.get())
        esper.process()
    print(sum(unit.is_selected for unit in units()), "selected")
