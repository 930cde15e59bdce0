"""Finding a node's profile and its mapping. The first place that has a match wins."""

import os
from functools import cached_property
from typing import NamedTuple

from engine_plugin.formats.mapping_database import Database, load_databases
from engine_plugin.formats.mapping_rows import Row, format_row, guid_word, parse_row
from engine_plugin.formats.profile import Profile, ProfileError, find_profile, load_profile
from engine_plugin.sources.evdev import pandora
from engine_plugin.sources.evdev.convention import NINTENDO, SONY, conventional_bindings
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.systems.logger import log


class Choice(NamedTuple):
    """A node's row (None for a joystick), where that came from, and the node's profile."""

    row: Row | None
    origin: str
    profile: Profile


class Mappings:
    """Chooses for each node, by the environment as it was when this was made."""

    def __init__(self) -> None:
        self.environment = dict(os.environ)

    @cached_property
    def databases(self) -> list[Database]:
        """The rows, loaded when the first pad needs them."""
        return load_databases(self.environment)

    def choose(self, node: Description, layout: Layout, in_pandora: bool) -> Choice:
        """Give the best mapping. A broken profile is reported, and passed over."""
        profile, path = Profile(), find_profile(node.guid, node.serial)
        try:
            profile = load_profile(path) if path else profile
        except ProfileError as error:
            log.warning("a profile is ignored: %s", error)
        if row := profile.mapping and parse_row(profile.mapping, self.environment):
            return Choice(row, f"the profile {path}", profile)
        if in_pandora:
            return Choice(_row(node, pandora.bindings(node, layout)), pandora.PANDORA.mapping, profile)
        for database in self.databases:
            for row in database.rows_for(node.guid):
                if _fits(row, node, layout):
                    return Choice(row, database.origin, profile)
        if bindings := conventional_bindings(node, layout):
            return Choice(_row(node, bindings), "the kernel's convention", profile)
        defaults = (Choice(row, each.origin, profile) for each in self.databases for row in each.rows_for("default"))
        return next(defaults, Choice(None, "", profile))


def _row(node: Description, bindings: dict[str, str]) -> Row | None:
    return parse_row(format_row(node.guid, node.name, bindings), {})


def _fits(row: Row, node: Description, layout: Layout) -> bool:
    """Pass over a row that was plainly made under another driver."""
    # Sony's and Nintendo's own drivers renumber the buttons, and set the version's top bit to say so.
    if node.vendor in (SONY, NINTENDO) and node.version & 0x8000 and not guid_word(row.guid, 6) & 0x8000:
        return False
    faces = [rule.number for rule in row.rules if rule.kind == "b" and rule.target in ("a", "b", "x", "y")]
    return len(faces) < 4 or min(faces) < len(layout.buttons)
