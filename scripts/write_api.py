"""Write docs/api.md from the docstrings: `python -m scripts.write_api`. A test checks that it is current."""

import inspect
import re
from enum import Enum
from pathlib import Path

import engine_plugin
from engine_plugin import testing
from engine_plugin.components.common.buttons import ButtonComponent
from engine_plugin.components.pads.pad import Pad
from engine_plugin.components.pointer.gestures import GestureComponent
from engine_plugin.sources.remote.driver import TokenSource
from engine_plugin.systems.platform.built_in import BuiltInSource

PAGE = Path(__file__).parent.parent / "docs" / "api.md"
ORDER = (
    "install Plugin ButtonComponent GestureComponent Keyboard Key Pointer MouseButton Click Drag Cursor "
    "Pad Gamepad PadButton PadAxis Motion Vec3 "
    "Touchpad Finger Joystick Control "
    "Battery BatteryState AppState FixedClock Vec2 ActionMap Actions ActionEvent Slot Capture Prompt glyph "
    "Menu ControlsMenu TextField "
    "Snapshot InputQueue Seat ControlsError Mqtt Replay RecordingError Source BaseSource Observation Kind Fact Device "
    "DeviceKind Turning"
)
BASES = {
    "ButtonComponent": ButtonComponent,
    "GestureComponent": GestureComponent,
    "Pad": Pad,
    "Menu": engine_plugin.Menu,
}
MADE_BY_USERS = (
    "install glyph unreachable Menu ControlsMenu Cursor ActionMap Actions Slot TextField InputQueue Seat Mqtt Replay "
    "Device VirtualInput"
).split()


def signature(function):
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]
    text = str(inspect.Signature(parameters)).replace("<built-in function monotonic>", "time.monotonic")
    return re.sub(r"<[\w.]+: ('[^']*')>", r"\1", text).replace("<factory>", "{}")


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("engine_plugin")]
    for boundary in (*BASES.values(), BuiltInSource, TokenSource, engine_plugin.BaseSource):
        if kind is not boundary and boundary in own:
            own = own[: own.index(boundary)]
    for name in dict.fromkeys(name for base in own for name in vars(base) if not name.startswith("_")):
        member = getattr(kind, name)
        is_documented = isinstance(member, property) or (inspect.isroutine(member) and not inspect.isbuiltin(member))
        if is_documented and not inspect.getdoc(member).startswith("For the systems"):
            call = "" if isinstance(member, property) else signature(member)
            yield f"| `{name}{call}` | {' '.join(inspect.getdoc(member).split())} |"


def section(name, thing, level="##"):
    lines = [f"{level} {name}", ""]
    if name in MADE_BY_USERS:
        lines += [f"`{name}{signature(thing)}`", ""]
    lines += [inspect.getdoc(thing), ""]
    if not inspect.isclass(thing):
        return lines
    if issubclass(thing, Enum):
        return [*lines, " ".join(f"`{member.name}`" for member in thing), ""]
    if bases := [f"[{each}](#{each.lower()})" for each, base in BASES.items() if base in thing.__mro__[1:]]:
        lines += [f"It also has all of {' and '.join(bases)}.", ""]
    if fields := getattr(thing, "_fields", None):
        lines += [f"Fields: {', '.join(f'`{field}`' for field in fields)}.", ""]
    rows = list(members(thing))
    return [*lines, "| member | |", "|---|---|", *rows, ""] if rows else lines


def page():
    things = {name: getattr(engine_plugin, name) for name in engine_plugin.__all__ if not name.isupper()} | BASES
    lines = [
        "# API",
        "",
        "Import these from `engine_plugin`. `ButtonComponent` and `Pad` are base classes, not for import.",
        "",
    ]
    for name in sorted(things, key=ORDER.split().index):
        lines += section(name, things[name])
    lines += [
        "## KEYBOARD, POINTER, WINDOW",
        "",
        "The devices that every source shares.",
        "",
        "## engine_plugin.testing",
        "",
    ]
    for name in ("VirtualInput", "VirtualPad", "unreachable"):
        lines += section(name, getattr(testing, name), "###")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page())
