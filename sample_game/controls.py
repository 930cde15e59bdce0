"""The players' controls and names: loading them, and keeping the changes."""

from contextlib import suppress
from pathlib import Path

from engine_plugin import ActionMap, Slot, TextField
from sample_game.arena import MAX_PLAYERS

HERE = Path(__file__).parent
LEFT_KEYS, RIGHT_KEYS = "controls", "controls_right"
NAME_LENGTH = 8
LAYER = "gameplay"
SIDES = ("left", "right")


class Controls:
    """The players' names and changes are read from the folder `source`, and saved to `target` if there is one."""

    def __init__(self, source: Path, target: Path | None) -> None:
        self.shell, self.target = ActionMap.load(HERE / "shell.toml"), target
        self.maps: dict[str, ActionMap] = {}
        self._former: dict[str, ActionMap] = {}
        self.names = [f"P{number + 1}" for number in range(MAX_PLAYERS)]
        with suppress(OSError, ValueError):
            saved = (source / "names.txt").read_text("utf-8-sig").splitlines()[:MAX_PLAYERS]
            for number, name in enumerate(saved):
                self.names[number] = TextField(name.strip(), NAME_LENGTH).text or self.names[number]
        for scheme in (LEFT_KEYS, RIGHT_KEYS):
            path = source / f"{scheme}.toml"
            self.maps[scheme] = ActionMap.load(HERE / path.name, overrides=path, on_error=print)
            self._former[scheme] = _take_up_sides(self.maps[scheme], path)

    def refusal(self, scheme: str, control: str) -> str | None:
        """Why one scheme cannot have a control, if it cannot. Swapping it would take it from somebody else."""
        if scheme != LEFT_KEYS and not control.startswith("key."):
            return "This player has only the keyboard"
        users = [action for action in self.shell.clashes(control) if action != "click"]
        for other in self.maps.keys() - {scheme}:
            users += [f"the other player's {action}" for action in self.maps[other].clashes(control)]
        return f"That is used for {users[0]}" if users else None

    def save(self, folder: Path) -> None:
        for scheme, controls in self.maps.items():
            controls.save(folder / f"{scheme}.toml")
            self._former[scheme].save(folder / f"{scheme}.toml")
        (new := folder / "names.new").write_text("\n".join([*self.names, ""]), "utf-8")
        new.replace(folder / "names.txt")

    def keep(self) -> str:
        """Save, and give what to tell the player if that fails."""
        try:
            if self.target:
                self.save(self.target)
        except (OSError, ValueError) as error:
            print(f"The settings could not be saved: {error}")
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
