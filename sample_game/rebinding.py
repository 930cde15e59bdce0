"""The players' controls: loading them, changing them and keeping the changes."""

from pathlib import Path

from engine_plugin import ActionMap
from sample_game.roster import LEFT_KEYS, RIGHT_KEYS

HERE = Path(__file__).parent
# Each row of the screen, and the actions that follow it.
ROWS = {"left": ("left", "dash_left"), "right": ("right", "dash_right"), "jump": ("jump",), "shoot": ("shoot",)}


class Controls:
    """The players' changes are read from the folder `source`, and saved to `target` if there is one."""

    def __init__(self, source: Path, target: Path | None) -> None:
        self.shell = ActionMap.load(HERE / "shell.toml")
        self.maps = {
            scheme: ActionMap.load(HERE / f"{scheme}.toml", overrides=source / f"{scheme}.toml")
            for scheme in (LEFT_KEYS, RIGHT_KEYS)
        }
        self._target = target

    def rebind(self, scheme: str, row: str, binding: str) -> str:
        """Put a binding in place of those on the same kind of device, and say how it went."""
        users = self.shell.clashes(binding, layer="playing")
        for other, controls in self.maps.items():
            users += [action for action in controls.clashes(binding) if other != scheme or action not in ROWS[row]]
        if users:
            return f"That is already used for {users[0].removeprefix('dash_')}"
        controls = self.maps[scheme]
        kept = [old for old in controls.bindings(row) if old.startswith("pad.") != binding.startswith("pad.")]
        for action in ROWS[row]:
            controls.rebind(action, [binding, *kept])
        return self._keep()

    def reset(self, scheme: str) -> str:
        self.maps[scheme].reset()
        return self._keep()

    def save(self, folder: Path) -> None:
        for scheme, controls in self.maps.items():
            controls.save(folder / f"{scheme}.toml")

    def _keep(self) -> str:
        try:
            if self._target:
                self.save(self._target)
        except (OSError, ValueError) as error:
            print(f"The controls could not be saved: {error}")
            return "Changed for now, but it could not be saved"
        return "Saved"
