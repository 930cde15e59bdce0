"""What profiles and mapping databases say about a controller."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine_plugin.formats.mapping_database import Database, load_databases
from engine_plugin.formats.mapping_rows import Row, parse_row
from engine_plugin.formats.profile import Profile, ProfileError, find_profile, load_profile
from engine_plugin.systems.logger import log


class Choice(NamedTuple):
    """A controller's row (None for a joystick), where that came from, and its profile."""

    row: Row | None
    origin: str
    profile: Profile


class StoredMappings:
    """It goes by the environment as it was when this was made."""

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
            log.warning("a profile is ignored: %s", error)
        row = parse_row(profile.mapping, self.environment) if profile.mapping else None
        return Choice(row, f"the profile {path}" if row else "", profile)

    def from_databases(self, guid: str, profile: Profile) -> Iterator[Choice]:
        """Each row that matches, best first."""
        return (Choice(row, each.origin, profile) for each in self.databases for row in each.rows_for(guid))
