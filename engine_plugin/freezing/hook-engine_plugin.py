"""What PyInstaller cannot see by following imports."""

from contextlib import suppress

from engine_plugin.formats.mapping_database import PLATFORM, pyglet_rows_path

excludedimports = ["pygame", "pyglet", "tcod"]  # a game's own import brings the host that it uses
datas = []

if PLATFORM == "Linux":
    excludedimports.append("sdl2dll")
    datas += [(str(rows), "engine_plugin/formats")] if (rows := pyglet_rows_path()) else []
else:
    with suppress(ImportError):
        from engine_plugin.hosts.sdl.bundled_pads import library_path

        library = library_path()
        datas.append((str(library), "/".join(library.parts[library.parts.index("sdl2dll") : -1])))
