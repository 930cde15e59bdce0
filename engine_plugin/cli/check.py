"""`esper-input check`."""

import json
from collections.abc import Iterator

import click

from engine_plugin import ActionMap
from engine_plugin.components.action_map.bindings.parsing import parse_bindings
from engine_plugin.components.devices.device import printable
from .opening import open_controls


@click.command()
@click.argument("file", type=click.Path())
@click.option("--overrides", type=click.Path(exists=True), help="A player's saved changes to lay over it.")
def check(file: str, overrides: str | None) -> None:
    """Validate a controls file, and print its bindings and clashes.

    A clash is often meant, as with a tap and a hold on one key, so it is not an error.
    """
    controls = open_controls(file, overrides)
    lines = []
    for layer in controls.layers:
        lines.append(f"[{layer}]")
        for action in controls.actions(layer):
            options = (f", {key} = {json.dumps(value)}" for key, value in controls.options(action, layer).items())
            bindings = json.dumps(controls.bindings(action, layer), ensure_ascii=False)
            lines.append(f"  {action} = {bindings}{''.join(options)}")
    lines += [line for layer in controls.layers for line in _clashes(controls, layer)] or ["No clashes."]
    for slot in controls.displaced:
        lines.append(f"In [{slot.layer}], {slot.action} goes without {slot.default}, which the player has chosen")
    click.echo("\n".join(map(printable, lines)))


def _clashes(controls: ActionMap, layer: str) -> Iterator[str]:
    """A control is told of once, at the first action that has it, however many more do."""
    seen: set[str] = set()
    told: set[str] = set()
    for action in controls.actions(layer):
        seen.add(action)
        for binding in parse_bindings(controls.bindings(action, layer)):
            new = [leg.name for leg in binding.legs if leg.name not in told]
            told.update(new)
            if later := [other for other in controls.clashes(new, layer=layer) if other not in seen]:
                yield f"Clash in [{layer}]: {action} shares {binding.spec()} with {', '.join(later)}"
