"""The controls file: the game's defaults, and the player's changes laid over them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from engine_plugin.components.action_map.bindings.parsing import Specs
from engine_plugin.components.action_map.editing import EditableLayers
from engine_plugin.components.action_map.file.loading import ChangeLoader, OnError
from engine_plugin.components.action_map.file.saving import ChangeSaver, InStep
from engine_plugin.components.action_map.file.settings import Address, Settings
from engine_plugin.components.action_map.layers import located
from engine_plugin.components.common.files import AnyPath, real_path
from engine_plugin.components.common.names import ControlsError
from engine_plugin.components.common.toml_files import read_toml, salvage_toml, write_toml
from engine_plugin.components.snapshots.encoding import decode
from engine_plugin.components.snapshots.snapshot import Snapshot


class ActionMap(EditableLayers):
    """Actions and their bindings, from `{layer: {action: bindings}}` or a file. Mistakes raise `ControlsError`.

    With `on_error`, each mistake in the player's `overrides` is given to that function instead, and the rest loads.
    """

    def __init__(
        self,
        layers: Mapping[Any, Mapping[Any, Specs]],
        overrides: AnyPath | None = None,
        *,
        on_error: OnError | None = None,
    ) -> None:
        super().__init__(layers)
        self._defaults_path: Path | None = None
        self._other_lists: dict[tuple[str, str], Any] = {}  # the player's, for actions that this game does not have
        self._other_settings: dict[Address, Any] = {}
        self._in_step: dict[Path, InStep] = {}  # replaced and never changed, since copies of this map share it
        self._load_overrides(overrides, on_error)

    @classmethod
    def load(cls, path: AnyPath, overrides: AnyPath | None = None, *, on_error: OnError | None = None) -> Self:
        """Read the game's controls file, and lay the player's saved changes over it if that file exists."""
        _, layers = read_toml(path, ControlsError)
        settings = Settings(layers)  # it has some if the game saves over it
        with located(str(path)):
            controls = cls(layers)
        controls._defaults_path = real_path(path)
        if settings.names:
            controls._lay_over(path, {}, settings, None)
        controls._load_overrides(overrides, on_error)
        return controls

    @property
    def fingerprint(self) -> str:
        """It is equal where two maps have the same actions and sequences, whatever their bindings and options."""
        return self._outline.fingerprint

    def decode(self, data: bytes) -> Snapshot:
        """The snapshot that `bytes(snapshot)` was made from. Any other bytes raise `ControlsError`."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise ControlsError(f"decode takes bytes, not {type(data).__name__}")
        return Snapshot(self._outline, *decode(self._outline, bytes(data)))

    def save(self, path: AnyPath) -> None:
        """Write what the player has changed or reset, atomically. All else in an existing file stays as it is.

        If that file is not valid TOML, this raises `ControlsError` and leaves it alone.
        """
        text, tables = read_toml(path, ControlsError, missing_ok=True)
        target = real_path(path)
        before = self._in_step.get(target) if target.exists() else None
        with located(str(path)):
            saver = ChangeSaver(self, text, tables, before or InStep())
        if target == self._defaults_path:
            saver.put_as_defaults()
        else:
            saver.put_changes()
            if before is None:
                saver.put_others(self._other_lists, self._other_settings)
        saver.put_options()
        write_toml(path, saver.text(), ControlsError)
        self._in_step = self._in_step | {target: saver.now}

    def _load_overrides(self, path: AnyPath | None, on_error: OnError | None) -> None:
        if path is None:
            return
        if on_error:
            tables = salvage_toml(path, ControlsError, on_error)
        else:
            _, tables = read_toml(path, ControlsError, missing_ok=True)
        self._lay_over(path, tables, Settings(tables), on_error)

    def _lay_over(self, path: AnyPath, tables: dict[str, Any], settings: Settings, on_error: OnError | None) -> None:
        loader = ChangeLoader(self, str(path), on_error)
        loader.load(tables, settings)
        self._other_lists, self._other_settings = loader.other_lists, loader.other_settings
        self._in_step = self._in_step | {real_path(path): InStep.of(self)}
