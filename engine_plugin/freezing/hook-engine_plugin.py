"""What PyInstaller cannot see by following imports."""

from contextlib import suppress
from typing import Any

from engine_plugin.formats.mapping_database import PLATFORM, pyglet_rows_path

excludedimports = ["pygame", "pyglet", "tcod"]  # a game's own import brings the host that it uses
datas = []

if PLATFORM == "Linux":
    excludedimports.append("sdl2dll")
    datas += [(str(rows), "engine_plugin/formats")] if (rows := pyglet_rows_path()) else []


def hook(api: Any) -> None:
    """Add our SDL, unless the game reads its pads through that of pygame or tcod."""
    hosts = {name for name in ("pygame", "pyglet", "tcod") if api.module_graph.find_node(name)}
    if PLATFORM != "Linux" and (not hosts or "pyglet" in hosts):
        with suppress(ImportError):
            from engine_plugin.hosts.sdl.bundled_pads import library_path

            library = library_path()
            api.add_datas([(str(library), "/".join(library.parts[library.parts.index("sdl2dll") : -1]))])
