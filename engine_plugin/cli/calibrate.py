"""`esper-input calibrate`."""

import math
import time

import click

from engine_plugin.formats.mapping_rows import STICK_TARGETS
from .pad_session import PadSession

_SETTLE_SECONDS, _STILL_SECONDS = 0.5, 1.5
_LEAST_TRAVEL = 0.4  # of the advertised range; an axis that moved less was not exercised
_MOST_DRIFT = 0.3
_MARGIN = 0.08  # a stick does not spring back to quite the same place each time


@click.command()
def calibrate() -> None:
    """Measure a pad's centres, ranges and drift, and save them."""
    session = PadSession()
    _watch(session, _SETTLE_SECONDS)
    click.echo("Keep your hands off it for a moment.")
    still = _watch(session, _STILL_SECONDS)
    click.echo("Now roll each stick round its rim and pull each trigger all the way. Then press Enter.")
    moving = _watch(session, None)

    drifts = {}
    for number, code in enumerate(session.node.layout.axes):
        advertised = session.node.layout.ranges[code]
        (still_low, still_high), (low, high) = (
            [round(advertised.min + (value + 1) / 2 * (advertised.max - advertised.min)) for value in seen[number]]
            for seen in (still, moving)
        )
        if high - low <= _LEAST_TRAVEL * (advertised.max - advertised.min):
            click.echo(f"axis_{number}: it hardly moved, so it is left as it was")
            continue
        rest, travel = (still_low + still_high) / 2, high - low
        has_centre = low + travel / 4 < rest < high - travel / 4  # a trigger rests at an end
        if not has_centre and _rests_in_the_middle(rest, advertised.min, advertised.max):
            click.echo(f"axis_{number}: it moved one way only, so it is left as it was")
            continue
        drifts[number] = (still_high - still_low) / travel
        if drifts[number] > _MOST_DRIFT:
            raise click.ClickException(f"axis_{number} moved while it should have been still, and nothing was saved")
        session.profile.calibration[f"axis_{number}"] = (low, rest if has_centre else (low + high) / 2, high)
        click.echo(f"axis_{number}: from {low} to {high}, rests at {rest:g}, drifts by {drifts[number]:.1%}")
    if not drifts:
        raise click.ClickException("no axis was moved both ways, and nothing was saved")
    session.profile.dead_zones |= _dead_zones(session, drifts)
    session.save(for_this_unit=True)


def _rests_in_the_middle(rest: float, low: int, high: int) -> bool:
    return abs(rest - (low + high) / 2) < (high - low) / 6


def _watch(session: PadSession, seconds: float | None) -> list[tuple[float, float]]:
    """Each axis's lowest and highest value, over that time or until Enter."""
    seen = [(value, value) for value in session.pad.axes]
    end = time.monotonic() + (seconds or math.inf)
    while time.monotonic() < end and (seconds or session.line() is None):
        if not (seconds or session.can_type):
            raise click.ClickException("calibrate needs a terminal to press Enter in, and nothing was saved")
        session.step()
        seen = [(min(low, now), max(high, now)) for (low, high), now in zip(seen, session.pad.axes, strict=True)]
    return seen


def _dead_zones(session: PadSession, drifts: dict[int, float]) -> dict[str, float]:
    node = session.node
    row = session.source.finder.mappings.choose(node.description, node.layout, in_pandora=False).row
    if row is None:
        return {f"axis_{number}": round(2 * drift, 3) for number, drift in drifts.items() if drift}
    zones = {}
    for side in ("left", "right"):
        rules = [rule for rule in row.rules if rule.target in STICK_TARGETS and rule.target.startswith(side)]
        if own := [drifts[rule.number] for rule in rules if rule.kind == "a" and rule.number in drifts]:
            zones[f"{side}_stick"] = round(_MARGIN + 2 * math.hypot(*own), 3)
    return zones
