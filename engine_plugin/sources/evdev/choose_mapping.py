"""Choosing a node's mapping. The first place that has a match wins."""

from engine_plugin.components.records.device import DeviceKind
from engine_plugin.formats.mapping_rows import Row, guid_word, row_of
from engine_plugin.sources.evdev import pandora
from engine_plugin.sources.evdev.convention import NINTENDO, SONY, conventional_bindings
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.evdev.repair import repaired
from engine_plugin.sources.evdev.shape import is_shaped_like_a_pad
from engine_plugin.sources.mapping.stored import Choice, StoredMappings

CONVENTION = "the kernel's convention"


class Mappings(StoredMappings):
    """Chooses for each node."""

    def choose(self, node: Description, layout: Layout, in_pandora: bool) -> Choice:
        """Give the best mapping."""
        choice = self.from_profile(node.guid, node.serial)
        if in_pandora and not choice.row:
            return Choice(row_of(pandora.bindings(node, layout)), pandora.PANDORA.mapping, choice.profile)
        if choice.is_settled:
            return choice
        profile, conventional = choice.profile, row_of(conventional_bindings(node, layout))
        for each in self.from_databases(node.guid, profile):
            if each.row and _fits(each.row, node, layout):
                return each._replace(row=repaired(each.row, conventional, layout)) if each.is_shipped else each
        if conventional.rules and (profile.kind == DeviceKind.GAMEPAD or is_shaped_like_a_pad(node, layout)):
            return Choice(conventional, CONVENTION, profile)
        return next(self.from_databases("default", profile), choice).or_by_numbers()


def _fits(row: Row, node: Description, layout: Layout) -> bool:
    """Pass over a row that was plainly made under another driver."""
    # Sony's and Nintendo's own drivers renumber the buttons, and set the version's top bit to say so.
    if node.vendor in (SONY, NINTENDO) and node.version & 0x8000 and not guid_word(row.guid, 6) & 0x8000:
        return False
    faces = [rule.number for rule in row.rules if rule.kind == "b" and rule.target in ("a", "b", "x", "y")]
    return len(faces) < 4 or min(faces) < len(layout.buttons)
