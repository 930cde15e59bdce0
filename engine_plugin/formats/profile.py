"""A device's profile: a TOML file in the user's config folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine_plugin.components.common.files import config_folder, locked, write_atomically
from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.common.toml_files import check_toml, read_toml
from .mapping_rows import RowError, parse_row

VERSION = 1

_SETTINGS = ("version", "name", "kind", "mapping", "debounce", "dead_zones", "calibration")
_KINDS = ("gamepad", "joystick")
_PAD_AXES = ("left_stick", "right_stick", "left_trigger", "right_trigger")
_NUMBERED_AXIS = re.compile(r"axis_(0|[1-9][0-9]?)")
_RANGE = ("min", "centre", "max")
_RAW_LIMIT = 2**31


class ProfileError(ValueError):
    """A profile that cannot be used. The message names the file and the cause."""


@dataclass
class Profile:
    """What a player has set for one device. Each part is optional."""

    name: str = ""
    mapping: str = ""  # an SDL row
    debounce: float = 0.0  # seconds
    dead_zones: dict[str, float] = field(default_factory=dict)  # by "left_stick" and so on, or a joystick's "axis_0"
    calibration: dict[str, tuple[float, float, float]] = field(default_factory=dict)  # raw min, centre and max
    kind: str = ""  # "gamepad" or "joystick", whatever it looks like


def profile_path(guid: str, serial: str = "") -> Path:
    """Where the profile of a model is kept, or with a serial, that of one unit."""
    unit = re.sub(r"[^A-Za-z0-9]", "_", serial)[:64]
    return config_folder() / "profiles" / (f"{guid}-{unit}.toml" if unit else f"{guid}.toml")


def find_profile(guid: str, serial: str) -> Path | None:
    """The unit's own profile if it has one, else its model's, else None."""
    return next(filter(os.path.exists, (profile_path(guid, serial), profile_path(guid))), None)


def load_profile(path: Path) -> Profile:
    """Read a profile, or raise `ProfileError`."""
    return _load(path)[1]


def _load(path: Path) -> tuple[str, Profile]:
    text, table = read_toml(path, ProfileError)
    try:
        return text, _profile(table)
    except (ControlsError, ProfileError) as error:
        raise ProfileError(f"{path}: {error}") from None
    except RowError as error:
        raise ProfileError(f"{path}: the mapping is wrong: {error}") from None


def save_profile(path: Path, profile: Profile) -> None:
    """Write a profile atomically, keeping an existing one's comments. A broken one raises, and is left untouched."""
    import tomlkit

    ranges = {axis: dict(zip(_RANGE, values, strict=True)) for axis, values in profile.calibration.items()}
    settings = {"version": VERSION, **vars(profile), "calibration": ranges}
    with locked(path):
        document = tomlkit.parse((_load(path)[0] if path.exists() else "").replace("\r\n", "\n"))
        _update(document, {key: value for key, value in settings.items() if value})
        check_toml(path, text := tomlkit.dumps(document), ProfileError)
        write_atomically(path, text)


def _update(table: Any, values: dict[str, Any]) -> None:
    spelt = {_setting(key): key for key in table}
    for key in spelt.keys() - values.keys():
        del table[spelt[key]]
    for key, value in values.items():
        if key in spelt and isinstance(value, dict):
            _update(table[spelt[key]], value)
        else:
            table[spelt.get(key, key)] = value


def _profile(table: dict[str, Any]) -> Profile:
    version = _table("the profile", table).get("version")
    if type(version) is not int or version != VERSION:
        newer = type(version) is int and version > VERSION
        raise ProfileError(f"version {version} is from a newer release" if newer else f"it needs version = {VERSION}")
    table = _table("the profile", table, _SETTINGS)
    for key in ("name", "kind", "mapping"):
        if not isinstance(table.get(key, ""), str):
            raise ProfileError(f"{key} must be text, not {quote(table[key])}")
    profile = Profile(table.get("name", ""), table.get("mapping", "").strip())
    if profile.mapping and (row := parse_row(profile.mapping, {})) and row.faults:
        raise RowError(row.faults[0])
    profile.kind = tidy(table.get("kind", ""))
    if profile.kind and profile.kind not in _KINDS:
        raise unknown("kind", profile.kind, _KINDS)
    profile.debounce = _number("debounce", table.get("debounce", 0), 0, 0.25)
    for axis, size in _table("dead_zones", table.get("dead_zones", {})).items():
        if axis not in _PAD_AXES and not _NUMBERED_AXIS.fullmatch(axis):
            raise unknown("dead zone", axis, [*_PAD_AXES, "axis_0"])
        profile.dead_zones[axis] = _number(f"dead_zones.{axis}", size, 0, 0.99)
    for axis, limits in _table("calibration", table.get("calibration", {})).items():
        if not _NUMBERED_AXIS.fullmatch(axis):
            raise unknown("calibrated axis", axis, ["axis_0"])
        place = f"calibration.{axis}"
        limits = _table(place, limits, _RANGE)
        low, high = (_number(f"{place}.{end}", limits.get(end), -_RAW_LIMIT, _RAW_LIMIT) for end in ("min", "max"))
        centre = _number(f"{place}.centre", limits.get("centre", (low + high) / 2), -_RAW_LIMIT, _RAW_LIMIT)
        if not low < centre < high:
            raise ProfileError(f"{place} needs min < centre < max")
        profile.calibration[axis] = (low, centre, high)
    return profile


def _table(place: str, value: object, keys: tuple[str, ...] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ProfileError(f"{place} must be a table, not {quote(value)}")
    table = {_setting(key): inner for key, inner in value.items()}
    for key in table:
        if keys and key not in keys:
            raise unknown(f"setting of {place}", key, keys)
    return table


def _setting(key: str) -> str:
    return tidy(key).replace("center", "centre")


def _number(place: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ProfileError(f"{place} must be a number from {low} to {high}, not {quote(value)}")
    return value
