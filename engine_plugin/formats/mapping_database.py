"""Where mapping rows come from, and which one a pad gets."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from engine_plugin.components.common import logger
from engine_plugin.components.common.files import AnyPath, config_folder, read_text
from engine_plugin.components.devices.device import model_of
from .mapping_rows import Row, RowError, guid_ids, guid_of, parse_row, split_guid

MAX_DATABASE_BYTES = 16_000_000

PLATFORM = {"win32": "Windows", "darwin": "Mac OS X"}.get(sys.platform, "Linux")  # as rows name it

_PYGLETS = "pyglet's database"
_FOR_HERE = re.compile(r"platform\s*:\s*" + PLATFORM.replace(" ", r"\s*"), re.IGNORECASE)
_FOR_ELSEWHERE = tuple(
    f"{system}," for system in ("Windows", "Mac OS X", "Linux", "Android", "iOS") if system != PLATFORM
)


def imported_path() -> Path:
    """The file that `esper-input import-mappings` adds to."""
    return config_folder() / "gamecontrollerdb.txt"


def read_database(path: AnyPath) -> str:
    """A database's text. Only a pad's name can be other than ASCII, so a stray byte is replaced and not refused."""
    return read_text(path, MAX_DATABASE_BYTES, RowError, errors="replace")


def numbered_rows(text: str, *, in_file: bool) -> Iterator[tuple[int, str]]:
    """The lines that are meant as rows, with their numbers. In a file, those must be marked as this platform's."""
    for number, line in enumerate(text.splitlines(), start=1):
        if in_file and line.endswith(_FOR_ELSEWHERE):
            continue
        line = line.strip()
        if line and line[0] != "#" and (not in_file or f"platform:{PLATFORM}" in line or _FOR_HERE.search(line)):
            yield number, line


class Database:
    """The rows from one place, by GUID. A row is parsed only when a pad might use it, which keeps loading quick."""

    def __init__(self, origin: str, text: str, environment: Mapping[str, str], *, in_file: bool) -> None:
        self.origin = origin
        self.is_shipped = origin in (_PYGLETS, str(imported_path()))  # and not this user's own say
        self._environment = environment
        self._lines: dict[str, list[tuple[int, str]]] = {}
        self._rows: dict[str, list[Row]] = {}
        for number, line in numbered_rows(text, in_file=in_file):
            guid = guid_of(line)
            if guid is None:
                self._parse(number, line)  # to report it now, since no pad will ever ask for it
            else:
                self._lines.setdefault(model_of(guid), []).append((number, line))

    def rows_for(self, guid: str) -> list[Row]:
        """The rows that match a pad's GUID by SDL's rules, best first."""
        bare, crc = split_guid(guid)
        model = model_of(bare)
        if model not in self._rows:
            parsed = (self._parse(*line) for line in self._lines.get(model, ()))
            self._rows[model] = list({(row.guid, row.crc): row for row in parsed if row}.values())
        has_ids = all(guid_ids(bare))
        rows = (row for row in self._rows[model] if row.crc in (0, crc) and (has_ids or row.guid == bare))
        return sorted(rows, key=lambda row: (row.guid != bare, not row.crc))

    def _parse(self, number: int, line: str) -> Row | None:
        try:
            row = parse_row(line, self._environment)
        except RowError as error:
            logger.warning("%s: line %d is skipped: %s", self.origin, number, error)
            return None
        if row and row.faults:
            logger.warning("%s: line %d is used in part: %s", self.origin, number, row.faults[0])
        return row


def load_databases(environment: Mapping[str, str]) -> list[Database]:
    """Every place that has rows, the one that wins first."""
    variable = "SDL_GAMECONTROLLERCONFIG"
    databases = [Database(variable, environment.get(variable, ""), environment, in_file=False)]
    imported = os.path.isfile(imported_path()) and imported_path()
    for path in filter(None, (environment.get(variable + "_FILE"), imported)):
        try:
            databases.append(Database(str(path), read_database(str(path)), environment, in_file=True))
        except (OSError, RowError) as error:
            logger.warning("mappings are skipped: %s", error)
    if PLATFORM == "Linux":  # elsewhere SDL has its own
        databases.append(Database(_PYGLETS, _pyglet_rows(), environment, in_file=False))
    return databases


def pyglet_rows_path() -> Path | None:
    """The file that has pyglet's rows. A frozen build has a copy beside this module."""
    if (copy := Path(__file__).with_name("controller_db.py")).is_file():
        return copy
    package = find_spec("pyglet")
    path = Path(package.origin).with_name("input") / copy.name if package and package.origin else None
    return path if path and path.is_file() else None


def _pyglet_rows() -> str:
    """Read pyglet's table as text, since importing `pyglet.input` opens a display."""
    if not (path := pyglet_rows_path()):
        logger.warning("pyglet's mapping rows were not found")
        return ""
    linux = path.read_text(encoding="utf-8").partition('"linux"')[2].partition("\nelif")[0]
    return "\n".join(re.findall(r'^\s*"(.*)",?$', linux, re.MULTILINE))
