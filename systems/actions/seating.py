"""Finding a world's players, the devices that each hears, and the claims that come before each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from engine_plugin.components.actions.actions import routes_under
from engine_plugin.components.actions.claimant import Claimant
from engine_plugin.components.common.component import Subscriber, state_of
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import Moment
from engine_plugin.components.seat import DeviceComponent, Seat
from .claims import Claim
from .player import Player

Heard = Mapping[Player, tuple[DeviceState, ...]]


def states_of(devices: Iterable[object]) -> tuple[DeviceState, ...]:
    """Those of these components that a player can hear, once each."""
    return tuple(dict.fromkeys(state_of(device) for device in devices if isinstance(device, DeviceComponent)))


def seated(seat: Seat, subscriber: Subscriber) -> tuple[DeviceState, ...]:
    """A seat's devices. The subscriber hears when they change."""
    state_of(seat).add(subscriber)
    own = tuple(state_of(device).component for device in seat.devices)  # in place of a saved game's copies
    if own != seat.devices:
        seat.devices = cast(tuple[DeviceComponent, ...], own)
    return states_of(seat.devices)


def update_in_order(
    heard: Heard,
    claimants: Mapping[Player, Claimant],
    typing: Sequence[Claim],
    elsewhere: Sequence[tuple[bool, Claim]],
    when: Moment,
) -> list[Claim]:
    """Give each control to the first that wants it: a capture, a text field, the newest cursor, and then the actions.

    `elsewhere` has the claims of other worlds, each with whether it is the newer. This gives those of this world.
    """
    for player in heard:
        player.take_up_layers(when)
    own = [Claim(devices) for player, devices in heard.items() if player.capture]
    first = [claim for is_newer, claim in elsewhere if is_newer or claim.controls is None]
    for player, claimant in reversed([*claimants.items()]):
        player.update(heard[player], [*typing, *first, *own], when)
        own.append(_claim_of(claimant, player))
    # A capture takes only from its own player's actions.
    cursors = [claim for claim in (*own, *(claim for _, claim in elsewhere)) if claim.controls is not None]
    for player, devices in heard.items():
        if player not in claimants:
            player.update(devices, [*typing, *cursors], when)
    return own


def _claim_of(claimant: Claimant, player: Player) -> Claim:
    parts = (part for route in routes_under(player.actions, player.stack) for part in route.leg.chord)
    works = {control: player.actions.map._bindings(action) for control, action in claimant.stands_in_for.items()}
    return Claim(tuple(player.state.devices), frozenset(control for part in parts for control in part.controls), works)
