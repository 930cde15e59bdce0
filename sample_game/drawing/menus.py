"""Drawing the title, the prompts and the menus."""

import esper

from engine_plugin import Actions, Key, Plugin
from sample_game.arena import GOAL, HEIGHT, MAX_PLAYERS, WIDTH
from sample_game.components import Match
from sample_game.controls import LEFT_KEYS, RIGHT_KEYS
from sample_game.controls_screen import ControlsScreen
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.controls_screen import draw_controls, hints_for
from sample_game.drawing.palette import AMBER, MUTED, NIGHT, PANEL, PLAYERS, SLATE, WHITE, Colour, faded
from sample_game.drawing.prompts import draw_hints
from sample_game.menu import MENU_BUTTON, Menus
from sample_game.menu_layout import MIDDLE, Panel, centre_of
from sample_game.name_box import NameBox
from sample_game.roster import keys_are_free, people, players

_HINTS = {"move": "move", "choose": "choose", "cancel": "back"}


def draw_menus(canvas: Canvas, plugin: Plugin, menus: Menus) -> None:
    menu, ((_, match),) = menus.menu, esper.get_component(Match)
    accent = PLAYERS[(match.winner or menus.chosen[1]).number] if people() else WHITE
    if menus.page or not players():
        canvas.box(MIDDLE, WIDTH, HEIGHT, faded(NIGHT, 0.7))
    if isinstance(menu, NameBox):
        _name(canvas, menus, menu, accent)
    elif isinstance(menu, ControlsScreen):
        _panel(canvas, menus, menu.panel, f"{menus.chosen[1].name}'s controls", hints_for(menu), menu.note)
        draw_controls(canvas, menu, accent)
    elif menus.page:
        title = f"{match.winner.name} wins in {match.seconds:.1f} s" if match.winner else "Paused"
        _list(canvas, menus, title, accent)
    else:
        if not players():
            _title(canvas, plugin, menus.shell)
        if match.winner:
            canvas.text(MIDDLE + 60j, f"{match.winner.name} wins!", 64, accent, bold=True)
        draw_hints(canvas, complex(WIDTH / 2, 16), [(menus.shell, *hint) for hint in _hints_for_play(menus.shell)])
        if not _is_on_a_pad(menus.shell):
            canvas.box(centre_of(MENU_BUTTON), *MENU_BUTTON[2:], SLATE, 8)
            canvas.text(centre_of(MENU_BUTTON), "Menu", 12)


def _is_on_a_pad(shell: Actions) -> bool:
    return shell.prompt("quit") is None


def _hints_for_play(shell: Actions) -> list[tuple[str, str]]:
    hints = [("pause", "menu"), ("overlay", "show input")]
    if not players():
        return [*hints, ("fullscreen", "fullscreen"), ("quit", "quit")]
    has_room = len(players()) < MAX_PLAYERS
    keys = [key for key, scheme in ((Key.SPACE, LEFT_KEYS), (Key.ENTER, RIGHT_KEYS)) if keys_are_free(scheme)]
    hints += [(control, "join") for control in (["pad.south"] if _is_on_a_pad(shell) else keys)] * has_room
    if len(people()) < len(players()):
        return [*hints, ("computer", "send the computer off")]
    return hints + [("computer", "play the computer")] * has_room


def _title(canvas: Canvas, plugin: Plugin, shell: Actions) -> None:
    canvas.text(MIDDLE + 150j, "SPARK ARENA", 60, WHITE, bold=True)
    canvas.text(MIDDLE + 92j, f"One to four players. The first to shoot down {GOAL} drones wins.", 18, MUTED)
    cards = (
        ("Keys and mouse", "key.space", "The left of the keyboard", "or click to join"),
        ("Keys", "key.enter", "The right of the keyboard", "to join"),
        ("Pad", "pad.south", "Sticks and triggers" if plugin.gamepads else "Plug one in", "to join"),
    )
    for place, (name, control, what, words) in enumerate(cards):
        at = MIDDLE + (place - 1) * 250 - 20j
        canvas.box(at, 230, 130, PANEL, 14)
        canvas.text(at + 38j, name, 20, PLAYERS[place], bold=True)
        canvas.text(at + 8j, what, 14, MUTED)
        if _is_on_a_pad(shell) == (name == "Pad"):  # only the device that is in use has pictures
            draw_hints(canvas, at - 32j, [(shell, control, words)], WHITE)
        else:
            canvas.text(at - 32j, f"{shell.label_of(control)} {words}", 12, MUTED)
    canvas.text(MIDDLE - 145j, "Tap a direction twice to dash. Hold the shot to charge it.", 16, MUTED)


def _panel(canvas: Canvas, menus: Menus, panel: Panel, title: str, hints: dict[str, str], notice: str = "") -> None:
    top = MIDDLE + 0.5j * panel.height
    canvas.box(MIDDLE, panel.width, panel.height, PANEL, 16)
    canvas.text(top - 28j, title, 24, WHITE, bold=True)
    canvas.text(top - 54j, (notice or menus.notice)[:100], 13, AMBER)
    draw_hints(canvas, top - 1j * (panel.height - 26), [(menus.menu.actions, *hint) for hint in hints.items()])


def _list(canvas: Canvas, menus: Menus, title: str, accent: Colour) -> None:
    hints = {action: words for action, words in _HINTS.items() if action != "cancel" or menus.page == "paused"}
    _panel(canvas, menus, Panel(len(menus.menu.items)), title, hints)
    values = {"Player": str(menus.chosen[1].number + 1), "Name": menus.chosen[1].name} if people() else {}
    for item, place in menus.menu.items.items():
        at, inset, is_current = centre_of(place), place[2] / 2 - 16, item == menus.menu.current
        canvas.box(at, place[2], place[3] - 4, faded(accent, is_current), 8)
        canvas.text(at - inset, item, 17, NIGHT if is_current else WHITE, "left", bold=is_current)
        canvas.text(at + inset, values.get(item, ""), 16, NIGHT if is_current else accent, "right")


def _name(canvas: Canvas, menus: Menus, box: NameBox, accent: Colour) -> None:
    is_on_a_pad, field, width = _is_on_a_pad(menus.shell), box.field, box.panel.place(0)[2]
    _panel(canvas, menus, box.panel, "Your name", _HINTS if is_on_a_pad else {"choose": "keep", "cancel": "cancel"})
    at = centre_of(box.panel.place(0)) - 6j
    canvas.box(at, width, 56, NIGHT, 10)
    canvas.box(at, width, 56, accent, 10, line=2)
    before, left = field.text[: field.caret], at - width / 2 + 16
    line = before + field.composing + field.text[field.caret :]
    canvas.text(left + (0 if line else 5), line or menus.chosen[1].name, 26, accent if line else SLATE, "left", True)
    start, caret = (canvas.width_of(text, 26, bold=True) for text in (before, before + field.composing))
    canvas.box(left + caret + 1, 2, 32, WHITE)
    canvas.box(left + (start + caret) / 2 - 17j, caret - start, 2, faded(WHITE, caret > start))
    for key, place in box.items.items():
        canvas.box(centre_of(place), place[2] - 4, place[3] - 4, accent if key == box.current else SLATE, 6)
        canvas.text(centre_of(place), key, 15, NIGHT if key == box.current else WHITE)
