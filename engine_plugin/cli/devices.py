"""`esper-input devices`."""

import json
from typing import TYPE_CHECKING, Any, cast

import click

from .opening import open_pads

if TYPE_CHECKING:
    from engine_plugin.sources.evdev import EvdevSource

_BATTERY_WAIT = 0.5  # seconds


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def devices(as_json: bool) -> None:
    """List the controllers, and each node that was skipped."""
    source = open_pads()
    finder: Any = getattr(source, "finder", None)  # only Linux has nodes
    opened, passed_over = (finder.opened, finder.skipped) if finder else ({}, {})
    sensors = [(path, sensor) for (path, *_), sensor in finder.sensors.opened.items() if sensor] if finder else []
    if finder:
        cast("EvdevSource", source).wait_for_batteries(_BATTERY_WAIT)
    found: list[dict[str, Any]] = [
        {
            "name": device.name,
            "kind": device.kind,
            "nodes": [f"/dev/input/{name}" for name, (_, node) in opened.items() if node.device is device],
            "sensors": {
                sensor.fact.removeprefix("has_"): path for path, sensor in sensors if sensor.pad.device is device
            },
            "guid": device.guid,
            "vendor": device.vendor,
            "product": device.product,
            "serial": device.serial,
            "battery": source.power(device)._asdict(),
            "mapping": device.mapping or None,
        }
        for device in source.devices()
    ]
    skipped = [
        {"node": f"/dev/input/{name}", "name": finder.known[name].name, "reason": reason}
        for name, reason in passed_over.items()
        if f"/dev/input/{name}" not in dict(sensors)
    ]
    if as_json:
        click.echo(json.dumps({"devices": found, "skipped": skipped}, indent=2))
        return
    fix = "map" if finder else "import-mappings"
    for pad in found:
        state, percent = pad["battery"].values()
        click.echo(f"{pad['name']} ({pad['kind']})")
        if pad["nodes"]:
            click.echo(f"  node     {', '.join(pad['nodes'])}")
        for sensor, path in pad["sensors"].items():
            click.echo(f"  {sensor:8} {path}")
        click.echo(f"  ids      {pad['vendor']:04x}:{pad['product']:04x} {pad['guid']} {pad['serial']}".rstrip())
        click.echo(f"  battery  {state}{f', {percent}%' if percent >= 0 else ''}")
        click.echo(f"  mapping  {pad['mapping'] or f'none; if it is a gamepad, run `esper-input {fix}`'}")
    if not found:
        click.echo("No gamepad or joystick was found.")
    for node in skipped:
        click.echo(f"Skipped {node['node']} ({node['name']}): {node['reason']}")
