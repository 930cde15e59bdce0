"""Choosing a node's mapping. The first place that has a match wins."""

from engine_plugin.formats.mapping_rows import Row, format_row, guid_word, parse_row
from engine_plugin.sources.evdev import pandora
from engine_plugin.sources.evdev.convention import NINTENDO, SONY, conventional_bindings
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.mapping.stored import Choice, StoredMappings


class Mappings(StoredMappings):
    """Chooses for each node."""

    def choose(self, node: Description, layout: Layout, in_pandora: bool) -> Choice:
        """Give the best mapping."""
        choice = row, _, profile = self.from_profile(node.guid, node.serial)
        if row:
            return choice
        if in_pandora:
            return Choice(_row(node, pandora.bindings(node, layout)), pandora.PANDORA.mapping, profile)
        for each in self.from_databases(node.guid, profile):
            if each.row and _fits(each.row, node, layout):
                return each
        if bindings := conventional_bindings(node, layout):
            return Choice(_row(node, bindings), "the kernel's convention", profile)
        return next(self.from_databases("default", profile), choice)


def _row(node: Description, bindings: dict[str, str]) -> Row | None:
    return parse_row(format_row(node.guid, node.name, bindings), {})


def _fits(row: Row, node: Description, layout: Layout) -> bool:
    """Pass over a row that was plainly made under another driver."""
    # Sony's and Nintendo's own drivers renumber the buttons, and set the version's top bit to say so.
    if node.vendor in (SONY, NINTENDO) and node.version & 0x8000 and not guid_word(row.guid, 6) & 0x8000:
        return False
    faces = [rule.number for rule in row.rules if rule.kind == "b" and rule.target in ("a", "b", "x", "y")]
    return len(faces) < 4 or min(faces) < len(layout.buttons)
