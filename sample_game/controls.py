"""The players' controls: loading them, and keeping the changes."""

from pathlib import Path

from engine_plugin import ActionMap, Slot
from sample_game.roster import LEFT_KEYS, RIGHT_KEYS

HERE = Path(__file__).parent
LAYER = "gameplay"
SIDES = ("left", "right")


class Controls:
    """The players' changes are read from the folder `source`, and saved to `target` if there is one."""

    def __init__(self, source: Path, target: Path | None) -> None:
        self.shell = ActionMap.load(HERE / "shell.toml")
        self.maps: dict[str, ActionMap] = {}
        self._former: dict[str, ActionMap] = {}
        self._target = target
        for scheme in (LEFT_KEYS, RIGHT_KEYS):
            path = source / f"{scheme}.toml"
            self.maps[scheme] = ActionMap.load(HERE / path.name, overrides=path, on_error=print)
            self._former[scheme] = _take_up_sides(self.maps[scheme], path)

    def other_user(self, scheme: str, control: str) -> str | None:
        """What a control does outside one scheme. Swapping it would take it from somebody else."""
        users = self.shell.clashes(control, layer="playing")
        for other in self.maps.keys() - {scheme}:
            users += [f"the other player's {action}" for action in self.maps[other].clashes(control)]
        return users[0] if users else None

    def save(self, folder: Path) -> None:
        for scheme, controls in self.maps.items():
            controls.save(folder / f"{scheme}.toml")
            self._former[scheme].save(folder / f"{scheme}.toml")

    def keep(self) -> str:
        """Save, and give what to tell the player if that fails."""
        try:
            if self._target:
                self.save(self._target)
        except (OSError, ValueError) as error:
            print(f"The controls could not be saved: {error}")
            return "Changed for now, but it could not be saved"
        return ""


def _take_up_sides(controls: ActionMap, path: Path) -> ActionMap:
    """A saved file may have `left` and `right` as actions. Move those to `move`, and give the map that clears them."""
    former = ActionMap({LAYER: {side: [] for side in SIDES}}, overrides=path, on_error=lambda error: None)
    for side in (side for side in SIDES if former.slots(side)):
        for slot in (slot for slot in controls.slots("move") if slot.part == side):
            controls.assign(slot, None)
        for slot in former.slots(side):
            controls.assign(Slot("move", LAYER, side, device=slot.device), slot.control)
    former.reset()
    return former
