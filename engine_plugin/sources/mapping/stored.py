"""What profiles and mapping databases say about a controller."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine_plugin.components.common import logger
from engine_plugin.components.devices.device import DeviceKind
from engine_plugin.formats.mapping_database import Database, load_databases
from engine_plugin.formats.mapping_rows import DPAD_ON_A_HAT, STICK_TARGETS, Row, parse_row, row_of
from engine_plugin.formats.profile import Profile, ProfileError, find_profile, load_profile

_USUAL_ORDER = "a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick guide"


class Choice(NamedTuple):
    """A controller's row (None for a joystick), where that came from, and its profile."""

    row: Row | None
    origin: str
    profile: Profile
    is_shipped: bool = False

    @property
    def is_settled(self) -> bool:
        """Whether there is no need to look for another row."""
        return bool(self.row) or self.profile.kind == DeviceKind.JOYSTICK

    def or_by_numbers(self) -> "Choice":
        """If the profile insists on a gamepad and there is no row, take the controls in their most usual order."""
        if self.row or self.profile.kind != DeviceKind.GAMEPAD:
            return self
        bindings = {target: f"b{number}" for number, target in enumerate(_USUAL_ORDER.split())}
        bindings |= {target: f"a{number}" for number, target in enumerate(STICK_TARGETS)}
        return Choice(row_of(bindings | DPAD_ON_A_HAT), "the order of its controls", self.profile)


class StoredMappings:
    """The profiles and databases, as the environment named them when this was made."""

    def __init__(self) -> None:
        self.environment = dict(os.environ)

    @cached_property
    def databases(self) -> list[Database]:
        """The rows, loaded when the first pad needs them."""
        return load_databases(self.environment)

    def from_profile(self, guid: str, serial: str) -> Choice:
        """The profile, and its row if it has one. A broken profile is reported, and passed over."""
        profile, path = Profile(), find_profile(guid, serial)
        try:
            profile = load_profile(path) if path else profile
        except ProfileError as error:
            logger.warning("a profile is ignored: %s", error)
        is_mapped = profile.mapping and profile.kind != DeviceKind.JOYSTICK
        row = parse_row(profile.mapping, self.environment) if is_mapped else None
        return Choice(row, f"the profile {path}" if row else "", profile)

    def from_databases(self, guid: str, profile: Profile) -> Iterator[Choice]:
        """Each row that matches, best first."""
        for database in self.databases:
            yield from (Choice(row, database.origin, profile, database.is_shipped) for row in database.rows_for(guid))
