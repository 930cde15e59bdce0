"""A device's battery, from sysfs. Reading it can wait on Bluetooth, so the frame never does it."""

from pathlib import Path

from engine_plugin.components.records.device import Battery, BatteryState
from engine_plugin.sources.evdev.codes import BUS_USB
from engine_plugin.sources.evdev.description import Description

_STATES = {
    "Discharging": BatteryState.ON_BATTERY,
    "Charging": BatteryState.CHARGING,
    "Full": BatteryState.CHARGED,
    "Not charging": BatteryState.CHARGED,
}


def read_battery(node: Description) -> Battery:
    """The present reading. A wired pad with no power supply has no battery; any other may just not be telling."""
    try:
        supply = next(Path(node.sysfs).glob("device/power_supply/*"), None)
    except OSError:  # it is being unplugged
        return Battery()
    if supply is None:
        is_wired = node.bus == BUS_USB and "wireless" not in node.name.lower()
        return Battery(BatteryState.NO_BATTERY if is_wired else BatteryState.UNKNOWN)
    if _read(supply / "present") == "0":
        return Battery(BatteryState.NO_BATTERY)
    state, capacity = _STATES.get(_read(supply / "status")), _read(supply / "capacity")
    if state is None:  # before its first report a driver makes up 100%
        return Battery()
    return Battery(state, min(100, int(capacity)) if capacity.isdecimal() else -1)


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""
