"""Finding a world's players, the devices that each hears, and the claims that come before each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from engine_plugin.components.actions.actions import routes_under
from engine_plugin.components.actions.claimant import Claimant, Rank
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
    """Give each control to the first that wants it, by rank and then the newest first, and the rest to the actions.

    `elsewhere` has the claims of other worlds, each with whether it is the newer. This gives those of this world.
    """
    for player in heard:
        player.take_up_layers(when)
    own = [Claim(Rank.CAPTURE, devices) for player, devices in heard.items() if player.capture]
    newest_first = [*claimants.items()][::-1]
    for player, claimant in sorted(newest_first, key=lambda item: item[1]._rank):
        first = (claim for is_newer, claim in elsewhere if claim.rank < claimant._rank + is_newer)
        before = [*typing, *first, *own]
        if claimant._rank is Rank.MENU:  # only the newest hears a device at all
            before = [Claim(claim.rank, claim.devices) for claim in before]
        player.update(heard[player], before, when, is_the_games=False)
        own += _claims_of(claimant, player)
    # A capture takes only from its own player's actions.
    claims = [claim for claim in (*own, *(claim for _, claim in elsewhere)) if claim.rank is not Rank.CAPTURE]
    for player, devices in heard.items():
        if player not in claimants:
            player.update(devices, [*typing, *claims], when)
    chosen = [player for player in heard if player.actions.map.prompt_family is not None] if claimants else []
    for player in claimants:
        sharing = (other for other in chosen if not set(heard[other]).isdisjoint(heard[player]))
        player.others_family = next((other.actions.map.prompt_family for other in sharing), None)
    return own


def _claims_of(claimant: Claimant, player: Player) -> Iterator[Claim]:
    routes = (route for route in routes_under(player.actions, player.stack) if route.action not in claimant._shared)
    bound = {control for route in routes for part in route.leg.chord for control in part.controls}
    works = {control: player.actions.map._bindings(action) for control, action in claimant._stands_in_for.items()}
    for device in player.state.devices:
        renamed = player.actions._renamed_on([device])
        if player.capture:
            yield Claim(claimant._rank, (device,))
        elif player.stack:
            controls = frozenset(renamed.get(control, control) for control in bound)
            yield Claim(claimant._rank, (device,), controls, works, claimant._wants)
