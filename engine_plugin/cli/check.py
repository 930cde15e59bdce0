"""`esper-input check`."""

from collections.abc import Iterator
from contextvars import copy_context

import click

from engine_plugin import ActionMap, ControlsError
from engine_plugin.components.common.names import SPELL_VALUE
from engine_plugin.components.devices.device import printable
from .mistakes import MOST_MISTAKES, mistakes_in


@click.command()
@click.argument("file", type=click.Path())
@click.option("--overrides", type=click.Path(exists=True), help="A player's saved changes to lay over it.")
def check(file: str, overrides: str | None) -> None:
    """List every mistake in a controls file, or if there are none, print its bindings and clashes.

    A clash is often meant, as with a tap and a hold on one key, so it is not an error.
    """
    from engine_plugin.components.action_map.file.toml_edits import as_toml, entry_line  # tomlkit is slow to import

    as_in_a_file = copy_context()
    as_in_a_file.run(SPELL_VALUE.set, as_toml)
    controls = as_in_a_file.run(_opened, file, overrides)
    lines = []
    for layer in controls.layers:
        lines.append(f"[{entry_line(layer, 0).removesuffix(' = 0')}]")
        for action in controls.actions(layer):
            options, bindings = controls.options(action, layer), controls.bindings(action, layer)
            entry = options if "sequence" in options else {"bind": bindings, **options} if options else bindings
            lines.append(f"  {entry_line(action, entry)}")
    notes = [line for layer in controls.layers for line in _clashes(controls, layer)] or ["No clashes."]
    for slot in controls.displaced:
        notes.append(f"In [{slot.layer}], {slot.action} goes without {slot.default}, which the player has chosen")
    click.echo("\n".join(map(printable, [*lines, *(f"# {note}" for note in notes)])))


def _opened(file: str, overrides: str | None) -> ActionMap:
    mistakes: list[object] = []
    try:
        controls = ActionMap.load(file, overrides, on_error=mistakes.append)
    except ControlsError as first:
        mistakes = [*mistakes_in(file)] or [first]
    if mistakes:
        count = f"{len(mistakes)} mistakes" if len(mistakes) < MOST_MISTAKES else f"the first {MOST_MISTAKES} mistakes"
        lines = [f"{count}:"] * (len(mistakes) > 1) + [printable(str(one)) for one in mistakes[:MOST_MISTAKES]]
        raise click.ClickException("\n".join(lines))
    return controls


def _clashes(controls: ActionMap, layer: str) -> Iterator[str]:
    """A control is told of once, at the first action that has it, however many more do."""
    seen: set[str] = set()
    told: set[str] = set()
    for action in controls.actions(layer):
        seen.add(action)
        for binding in controls._bindings(action, [layer]):
            new = [leg.name for leg in binding.legs if leg.name not in told]
            told.update(new)
            if later := [other for other in controls.clashes(new, layer=layer) if other not in seen]:
                shared = binding.spelling
                if not isinstance(shared, str):
                    shared = " and ".join(name for name in new if set(controls.clashes(name, layer=layer)) - seen)
                yield f"Clash in [{layer}]: {action} shares {shared} with {', '.join(later)}"
