"""The controls file: the game's defaults, and the player's changes laid over them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from engine_plugin.components.action_map.bindings.parsing import Specs
from engine_plugin.components.action_map.file.loading import ChangeLoader, OnError
from engine_plugin.components.action_map.file.saving import ChangeSaver, EditCounts
from engine_plugin.components.action_map.file.settings import SETTINGS, Settings
from engine_plugin.components.common.files import AnyPath, locked, real_path, write_atomically
from engine_plugin.components.common.names import ControlsError
from engine_plugin.components.common.toml_files import check_toml, read_toml, salvage_toml
from engine_plugin.components.snapshots.encoding import decode
from engine_plugin.components.snapshots.snapshot import Snapshot
from .editing import EditableLayers
from .layers import Layers, checked_layers, located


class ActionMap(EditableLayers):
    """A game's actions and bindings, from `{layer: {action: bindings}}` or a file. Mistakes raise `ControlsError`.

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
        self._others = Settings({})  # the player's entries for actions that this game does not have
        # These two are replaced and never changed, since copies of this map share them.
        self._saved_at: dict[Path, EditCounts] = {}
        self._unreadable: frozenset[Path] = frozenset()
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

        A file that is not TOML tables raises `ControlsError`, unless `on_error` was told so: then it is set aside under
        another name. If the file cannot be written, this raises `OSError`.
        """
        target = real_path(path)
        with locked(path):
            try:
                (old, tables), is_ruined = read_toml(path, ControlsError, missing_ok=True), False
                with located(str(path)):
                    list(checked_layers({name: tables[name] for name in (*self.layers, SETTINGS) if name in tables}))
            except ControlsError:
                if target not in self._unreadable or not target.is_file():
                    raise
                old, tables, is_ruined = "", {}, True
            before = self._saved_at.get(target) if tables else None
            saver = ChangeSaver(self, old, tables, before or EditCounts())
            if target == self._defaults_path:
                saver.put_as_defaults()
            else:
                saver.put_changes()
                saver.put_others(Settings({}) if before else self._others)
            saver.put_options()
            new = saver.text()
            if (mistakes := self._mistakes_in(path, new)) and len(mistakes) > len(self._mistakes_in(path, old)):
                raise ControlsError(f"{path}: it is left as it was, since it would not load again: {mistakes[-1]}")
            write_atomically(path, new, set_aside=is_ruined)
        self._saved_at, self._unreadable = self._saved_at | {target: saver.now}, self._unreadable - {target}

    def _mistakes_in(self, path: AnyPath, text: str) -> list[ControlsError]:
        tables = check_toml(path, text, ControlsError)
        settings, mistakes = Settings(tables), list[ControlsError]()
        if real_path(path) != self._defaults_path:
            ChangeLoader(self.copy(), "", mistakes.append).load(tables, settings)
        elif tables:
            try:
                Layers(tables)
            except ControlsError as mistake:
                mistakes.append(mistake)
        return mistakes

    def _load_overrides(self, path: AnyPath | None, on_error: OnError | None) -> None:
        if path is None:
            return

        def on_damage(error: ControlsError) -> None:
            if on_error is None:
                raise error
            self._unreadable = frozenset({real_path(path)})
            on_error(error)

        tables = salvage_toml(path, ControlsError, on_damage)
        self._lay_over(path, tables, Settings(tables), on_damage)

    def _lay_over(self, path: AnyPath, tables: dict[str, Any], settings: Settings, on_error: OnError | None) -> None:
        loader = ChangeLoader(self, str(path), on_error)
        loader.load(tables, settings)
        loader.warn_of_misspellings()
        self._others, self._saved_at = loader.others, self._saved_at | {real_path(path): EditCounts.of(self)}
