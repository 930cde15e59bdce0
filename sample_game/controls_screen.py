"""The controls screen: the plugin's `ControlsMenu`, with the game's own sliders and switches below."""

from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from engine_plugin import Actions, ControlsMenu, Gamepad
from sample_game.controls import LEFT_KEYS, Controls
from sample_game.menu_layout import Panel


class Slider(NamedTuple):
    actions: tuple[str, ...]
    option: Literal["scale", "dead_zone"] | None  # with none, it is the rumble's strength
    low: float
    high: float
    notch: float


SLIDERS = {
    "Stick sensitivity": Slider(("move",), "scale", 1, 2.5, 0.1),
    "Stick dead zone": Slider(("move", "aim"), "dead_zone", 0, 0.5, 0.05),
    "Rumble": Slider((), None, 0, 1, 0.1),
}
INVERT, PICTURES, TOGGLE, BACK = "Invert the stick's aim", "Pad's pictures", "Charge without holding", "Back"
FAMILIES = (None, "xbox", "playstation", "nintendo", "steam")
TITLES = {"move": "Move", "jump": "Jump", "shoot": "Shoot"}


class ControlsScreen(ControlsMenu):
    """All pads share their controls with the player on the left of the keyboard."""

    def __init__(self, actions: Actions, controls: Controls, scheme: str) -> None:
        has_a_pad, path = scheme == LEFT_KEYS, controls.target and controls.target / f"{scheme}.toml"
        titles = TITLES | {"aim": "Aim", "steady": "Aim by gyro"} if has_a_pad else TITLES
        extra = [*SLIDERS, INVERT, PICTURES] * has_a_pad + [TOGGLE, BACK]
        sliders = [title for title in extra if title in SLIDERS]
        super().__init__(actions, path, titles, extra, sliders, refuse=partial(controls.refusal, scheme))
        self.player, self.map, self.panel = actions, actions.map, Panel(len(self.rows), 780, 27)
        places = {}
        for number, (title, cells) in enumerate(self.rows):
            places[number, 0] = self.panel.place(number, 0.32, 0.58) if title in SLIDERS else self.panel.place(number)
            places |= {(number, n): self.panel.place(number, 0.3 + n * 0.175, 0.175) for n in range(len(cells))}
        self.items, self.current = places, (0, int(isinstance(actions.last_device, Gamepad)))

    def level(self, slider: Slider) -> float:
        if slider.option is None:
            return self.map.rumble_strength
        return float(self.map.option(slider.actions[0], slider.option, "gamepad"))

    def setting(self, title: str) -> str:
        """What a row that is no slider shows."""
        if title == PICTURES:
            return (self.map.prompt_family or "the pad's own").capitalize()
        switches = {INVERT: self.map.option("aim", "invert", "gamepad"), TOGGLE: self.map.option("shoot", "toggle")}
        return "" if title not in switches else "On" if switches[title] else "Off"

    def process(self) -> None:
        if slider := SLIDERS.get(self.rows[self.current[0]].title):
            self._slide(slider)
        if self.chosen == INVERT:
            self.map.set_option("aim", "invert", None if self.setting(INVERT) == "On" else "y", "gamepad")
        elif self.chosen == TOGGLE:
            self.map.set_option("shoot", "toggle", None if self.setting(TOGGLE) == "On" else True)
        elif self.chosen == PICTURES:
            self.map.prompt_family = dict(pairwise(FAMILIES)).get(self.map.prompt_family)
        if self.chosen in (INVERT, TOGGLE, PICTURES):
            self.save()

    def _slide(self, slider: Slider) -> None:
        _, option, low, high, notch = slider
        level = self.level(slider) + self.adjusted * notch if self.slid is None else low + self.slid * (high - low)
        level = round(min(max(round(level / notch) * notch, low), high), 2)
        if (self.adjusted or self.slid is not None) and level != self.level(slider):
            if option is None:
                self.map.rumble_strength = level
                self.player.rumble(1, 1, 0.15)
            else:
                for action in slider.actions:
                    self.map.set_option(action, option, level, "gamepad")
            self.save()
