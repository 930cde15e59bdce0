"""`esper-input check`."""

import json

import click

from engine_plugin import ActionMap, ControlsError
from engine_plugin.components.records.device import printable


@click.command()
@click.argument("file", type=click.Path())
@click.option("--overrides", type=click.Path(exists=True), help="A player's saved changes to lay over it.")
def check(file: str, overrides: str | None) -> None:
    """Validate a controls file, and print its bindings and clashes.

    A clash is often meant, as with a tap and a hold on one key, so it is not an error.
    """
    try:
        controls = ActionMap.load(file, overrides)
    except ControlsError as error:
        raise click.ClickException(printable(str(error))) from error
    clashes = []
    for layer in controls.layers:
        click.echo(printable(f"[{layer}]"))
        actions = controls.actions(layer)
        for place, action in enumerate(actions):
            bindings = controls.bindings(action, layer)
            options = "".join(
                f", {key} = {json.dumps(value)}" for key, value in controls.options(action, layer).items()
            )
            click.echo(printable(f"  {action} = {json.dumps(bindings, ensure_ascii=False)}{options}"))
            for binding in bindings:
                others = [other for other in controls.clashes(binding, layer=layer) if other != action]
                if later := [other for other in others if actions.index(other) > place]:
                    clashes.append(f"Clash in [{layer}]: {action} shares {binding} with {', '.join(later)}")
    click.echo("\n".join(map(printable, clashes)) or "No clashes.")
