"""Drawing the title, the prompts and the menus."""

import esper

from engine_plugin import Gamepad, Key, Plugin
from sample_game.arena import GOAL, HEIGHT, MAX_PLAYERS, WIDTH
from sample_game.components import Match
from sample_game.controls_screen import ControlsScreen
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.controls_screen import draw_controls, hints_for
from sample_game.drawing.palette import AMBER, MUTED, NIGHT, PANEL, PLAYERS, SLATE, WHITE, Colour, faded
from sample_game.drawing.prompts import draw_hints
from sample_game.menu import Menu
from sample_game.menu_layout import CONTROLS, MIDDLE, NAME, Panel
from sample_game.name_box import NameBox
from sample_game.roster import LEFT_KEYS, RIGHT_KEYS, keys_are_free, people, players


def draw_menus(canvas: Canvas, plugin: Plugin, menu: Menu) -> None:
    if menu.page or not players():
        canvas.box(MIDDLE, WIDTH, HEIGHT, faded(NIGHT, 0.7))
    if isinstance(menu.screen, NameBox):
        _name(canvas, menu, menu.screen)
    elif isinstance(menu.screen, ControlsScreen):
        _panel(canvas, menu, CONTROLS, f"{menu.chosen[1].name}'s controls", hints_for(menu.screen), menu.screen.notice)
        draw_controls(canvas, menu.screen, menu.shell, PLAYERS[menu.chosen[1].number])
    elif menu.page:
        _list(canvas, menu)
    else:
        if not players():
            _title(canvas, plugin, menu)
        if winner := esper.get_component(Match)[0][1].winner:
            canvas.text(MIDDLE + 60j, f"{winner.name} wins!", 64, PLAYERS[winner.number], bold=True)
        draw_hints(canvas, complex(WIDTH / 2, 16), menu.shell, _hints_for_play())


def _hints_for_play() -> list[tuple[str, str]]:
    hints = [("pause", "menu"), ("overlay", "show input")]
    if not players():
        return [*hints, ("fullscreen", "fullscreen"), ("quit", "quit")]
    has_room = len(players()) < MAX_PLAYERS
    keys = [key for key, scheme in ((Key.SPACE, LEFT_KEYS), (Key.ENTER, RIGHT_KEYS)) if keys_are_free(scheme)]
    hints += [(" ".join([*keys, "pad.south"]), "join")] * has_room
    if len(people()) < len(players()):
        return [*hints, ("computer", "send the computer off")]
    return hints + [("computer", "play the computer")] * has_room


def _title(canvas: Canvas, plugin: Plugin, menu: Menu) -> None:
    canvas.text(MIDDLE + 150j, "SPARK ARENA", 60, WHITE, bold=True)
    canvas.text(MIDDLE + 92j, f"One to four players. The first to shoot down {GOAL} drones wins.", 18, MUTED)
    cards = (
        ("Keys and mouse", "key.space", "The left of the keyboard"),
        ("Keys", "key.enter", "The right of the keyboard"),
        ("Pad", "pad.south", "Sticks and triggers" if plugin.gamepads else "Plug one in"),
    )
    for place, (name, control, what) in enumerate(cards):
        at = MIDDLE + (place - 1) * 250 - 20j
        canvas.box(at, 230, 130, PANEL, 14)
        canvas.text(at + 38j, name, 20, PLAYERS[place], bold=True)
        canvas.text(at + 8j, what, 14, MUTED)
        draw_hints(canvas, at - 32j, menu.shell, [(control, "to join")], WHITE)
    canvas.text(MIDDLE - 145j, "Tap a direction twice to dash. Hold the shot to charge it.", 16, MUTED)


def _panel(
    canvas: Canvas, menu: Menu, panel: Panel, title: str, hints: list[tuple[str, str]], notice: str = ""
) -> None:
    top = MIDDLE + 0.5j * panel.height
    canvas.box(MIDDLE, panel.width, panel.height, PANEL, 16)
    winner = esper.get_component(Match)[0][1].winner
    canvas.text(top - 28j, title, 24, PLAYERS[winner.number] if winner else WHITE, bold=True)
    canvas.text(top - 54j, notice or menu.notice, 13, AMBER)
    draw_hints(canvas, top - 1j * (panel.height - 26), menu.shell, hints)


def _row(canvas: Canvas, panel: Panel, row: int, label: str, value: str, accent: Colour, is_current: bool) -> None:
    at, inset = panel.row_centre(row), panel.row_width / 2 - 16
    if is_current:
        canvas.box(at, panel.row_width, panel.row_height - 4, accent, 8)
    canvas.text(at - inset, label, 17, NIGHT if is_current else WHITE, "left", bold=is_current)
    canvas.text(at + inset, value, 16, NIGHT if is_current else accent, "right")


def _list(canvas: Canvas, menu: Menu) -> None:
    ((_, match),) = esper.get_component(Match)
    items, title, hints = menu.items(), "Paused", [("up down", "move"), ("confirm", "choose")]
    if menu.page == "won" and match.winner:
        title = f"{match.winner.name} wins in {match.seconds:.1f} s"
    else:
        hints.append(("back", "back"))
    _panel(canvas, menu, panel := Panel(len(items)), title, hints)
    accent = PLAYERS[(match.winner or menu.chosen[1]).number] if people() else WHITE
    for row, item in enumerate(items):
        _row(canvas, panel, row, item.label, item.value, accent, row == menu.cursor)


def _name(canvas: Canvas, menu: Menu, box: NameBox) -> None:
    field, (_, player), has_pad = box.field, menu.chosen, isinstance(menu.shell.last_device, Gamepad)
    hints = [("pad.dpad", "spell")] * has_pad + [("confirm", "keep"), ("back", "cancel")]
    _panel(canvas, menu, NAME, "Your name", hints)
    at, accent = NAME.row_centre(0) - 6j, PLAYERS[player.number]
    canvas.box(at, NAME.row_width, 56, NIGHT, 10)
    canvas.box(at, NAME.row_width, 56, accent, 10, line=2)
    before, left = field.text[: field.caret], at - NAME.row_width / 2 + 16
    line = before + field.composing + field.text[field.caret :]
    canvas.text(left + (0 if line else 5), line or player.name, 26, accent if line else SLATE, "left", bold=True)
    start, caret = (canvas.width_of(text, 26, bold=True) for text in (before, before + field.composing))
    canvas.box(left + caret + 1, 2, 32, WHITE)
    if field.composing:
        canvas.box(left + (start + caret) / 2 - 17j, caret - start, 2, WHITE)
    for row, label in ((2, "Keep"), (3, "Cancel")):
        _row(canvas, NAME, row, label, "", accent, row == menu.cursor)
