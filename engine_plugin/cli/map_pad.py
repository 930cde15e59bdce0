"""`esper-input map`."""

import click

from engine_plugin import Joystick
from engine_plugin.formats.mapping_rows import HAT_MASKS, STICK_TARGETS, format_row
from .pad_session import PadSession

_PROMPTS = {
    "a": "Press the bottom face button (A, Cross)",
    "b": "Press the right face button (B, Circle)",
    "x": "Press the left face button (X, Square)",
    "y": "Press the top face button (Y, Triangle)",
    "back": "Press Back, Select or Share",
    "guide": "Press Guide or Home",
    "start": "Press Start or Options",
    **{f"dp{way}": f"Press {way} on the d-pad" for way in ("up", "down", "left", "right")},
    **{f"{side}shoulder": f"Press the {side} shoulder button" for side in ("left", "right")},
    **{f"{side}trigger": f"Pull the {side} trigger all the way" for side in ("left", "right")},
    **{f"{side}stick": f"Click the {side} stick" for side in ("left", "right")},
    **{
        f"{side}{axis}": f"Push the {side} stick {way}"
        for side in ("left", "right")
        for axis, way in (("x", "right"), ("y", "down"))
    },
}
_MOVED, _BACK_AT_REST, _RESTS_AT_AN_END = 0.6, 0.3, 0.7
_SKIP, _REDO = "skip", "redo"


@click.command("map")
def map_pad() -> None:
    """Map an unknown pad, control by control.

    It saves a profile for all of this user's games, and prints the SDL row.
    """
    session = PadSession()
    click.echo("Let go after each one. Enter, or the bottom button, skips it. R and Enter does the last one again.")
    rest, targets = session.pad.axes, list(_PROMPTS)
    answers: list[dict[str, str]] = []
    while len(answers) < len(targets):
        target = targets[len(answers)]
        used = {given: name for answer in answers for name, given in answer.items()}
        given = _ask(session, rest, f"[{len(answers) + 1}/{len(targets)}] {_PROMPTS[target]}", used, target)
        if given == _REDO:
            del answers[-1:]
        elif given == _SKIP:
            answers.append({})
        elif target not in STICK_TARGETS:
            answers.append({target: given})
        elif "a" in given:
            answers.append({target: given[1:] + "~" if given[0] == "-" else given.lstrip("+")})
        elif (opposite := _ask(session, rest, "        Now the opposite way", used | {given: target}, target)) != _REDO:
            answers.append({"+" + target: given} | ({} if opposite == _SKIP else {"-" + target: opposite}))
    bindings = {target: given for answer in answers for target, given in answer.items()}
    if not bindings:
        raise click.ClickException("every control was skipped, and nothing was saved")
    session.profile.kind = ""
    session.profile.mapping = format_row(session.pad.guid, session.pad.name, bindings)
    click.echo(session.profile.mapping)
    session.save(for_this_unit=False)


def _ask(session: PadSession, rest: tuple[float, ...], prompt: str, used: dict[str, str], target: str) -> str:
    click.echo(prompt)
    while True:
        given = _gesture(session, rest, prefer_axis=target.endswith("trigger") or target in STICK_TARGETS)
        user = used.get(given) or used.get(given.lstrip("+-")) or used.get(given.lstrip("+-") + "~")
        if user is None:
            return given
        if user == "a":
            return _SKIP
        click.echo(f"        That one is already {user}. Try another.")


def _gesture(session: PadSession, rest: tuple[float, ...], prefer_axis: bool) -> str:
    """Wait for something to be used and let go, and spell it as a row does."""
    pad = session.pad
    pressed: tuple[str, ...] = ()
    furthest, travel = 0, 0.0
    while True:
        session.step()
        if (line := session.line()) is not None:
            return _REDO if line.startswith("r") else _SKIP
        pressed += pad.just_pressed
        offsets = [now - before for now, before in zip(pad.axes, rest, strict=True)]
        for number, offset in enumerate(offsets):
            if abs(offset) > abs(travel):
                furthest, travel = number, offset
        moved = abs(travel) > _MOVED
        if (pressed or moved) and _is_let_go(pad, pressed, offsets):
            break
    if pressed and not (moved and prefer_axis):  # some triggers are a key as well as an axis
        _, number_text, *direction = pressed[0].split("_")
        return f"h{number_text}.{HAT_MASKS[direction[0]]}" if direction else f"b{number_text}"
    if abs(rest[furthest]) > _RESTS_AT_AN_END:
        return f"a{furthest}" if travel > 0 else f"a{furthest}~"
    return f"{'+' if travel > 0 else '-'}a{furthest}"


def _is_let_go(pad: Joystick, pressed: tuple[str, ...], offsets: list[float]) -> bool:
    return not any(map(pad.held, pressed)) and all(abs(offset) < _BACK_AT_REST for offset in offsets)
