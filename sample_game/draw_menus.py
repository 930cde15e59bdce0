"""Drawing the title, the prompts and the menus."""

import esper

from engine_plugin import Gamepad, Key, PadButton, Plugin
from sample_game.arena import GOAL, HEIGHT, MAX_PLAYERS, WIDTH
from sample_game.canvas import Canvas
from sample_game.components import Match
from sample_game.menu import Menu
from sample_game.menu_layout import MIDDLE, ROW_HEIGHT, ROW_WIDTH, panel_height, row_centre
from sample_game.palette import AMBER, MUTED, NIGHT, PANEL, PLAYERS, SLATE, WHITE, faded
from sample_game.roster import LEFT_KEYS, RIGHT_KEYS, keys_are_free, people, players


def draw_menus(canvas: Canvas, plugin: Plugin, menu: Menu) -> None:
    label = menu.shell.label
    if menu.page or not players():
        canvas.box(MIDDLE, WIDTH, HEIGHT, faded(NIGHT, 0.7))
    if menu.page == "name":
        _name(canvas, menu)
    elif menu.page:
        _list(canvas, menu)
    else:
        if not players():
            _title(canvas, plugin)
        if winner := esper.get_component(Match)[0][1].winner:
            canvas.text(MIDDLE + 60j, f"{winner.name} wins!", 64, PLAYERS[winner.number], bold=True)
        hints = [f"{label('pause')}: menu", f"{label('overlay')}: show input"]
        if not players():
            hints += ["F11: fullscreen", "Q: quit"]
        elif len(players()) < MAX_PLAYERS:
            keys = [name for name, scheme in (("Space", LEFT_KEYS), ("Enter", RIGHT_KEYS)) if keys_are_free(scheme)]
            hints.append(f"{' / '.join([*keys, _south(plugin) + ' on a pad'])}: join")
        if has_computer := len(people()) < len(players()):
            hints.append(f"{label('computer')}: send the computer off")
        if 0 < len(players()) < MAX_PLAYERS and not has_computer:
            hints.append(f"{label('computer')}: play the computer")
        canvas.text(complex(WIDTH / 2, 16), "      ".join(hints), 12, MUTED)


def _south(plugin: Plugin) -> str:
    return plugin.gamepads[-1].label(PadButton.SOUTH) if plugin.gamepads else "A"


def _title(canvas: Canvas, plugin: Plugin) -> None:
    canvas.text(MIDDLE + 150j, "SPARK ARENA", 60, WHITE, bold=True)
    canvas.text(MIDDLE + 92j, f"One to four players. The first to shoot down {GOAL} drones wins.", 18, MUTED)
    keys = plugin.keyboard.label
    cards = (
        ("Space", f"{keys(Key.A)} and {keys(Key.D)}, with the mouse"),
        ("Enter", "The arrow keys"),
        (f"Pad {_south(plugin)}", "Sticks and triggers" if plugin.gamepads else "Plug in a pad"),
    )
    for place, (button, what) in enumerate(cards):
        at = MIDDLE + (place - 1) * 250 - 20j
        canvas.box(at, 230, 130, PANEL, 14)
        canvas.box(at + 12j, 150, 40, PLAYERS[place], 9, line=2)
        canvas.text(at + 47j, "Join with", 13, MUTED)
        canvas.text(at + 12j, button, 20, PLAYERS[place], bold=True)
        canvas.text(at - 36j, what, 15)
    canvas.text(MIDDLE - 125j, "Tap a direction twice to dash. Hold the shot to charge it.", 16, MUTED)


def _panel(canvas: Canvas, menu: Menu, title: str, rows: int, hint: str) -> None:
    height = panel_height(rows)
    top = MIDDLE + 0.5j * height
    canvas.box(MIDDLE, 440, height, PANEL, 16)
    winner = esper.get_component(Match)[0][1].winner
    canvas.text(top - 36j, title, 26, PLAYERS[winner.number] if winner else WHITE, bold=True)
    canvas.text(top - 69j, menu.notice, 14, AMBER)
    canvas.text(top - 1j * (height - 24), hint, 12, MUTED)


def _list(canvas: Canvas, menu: Menu) -> None:
    ((_, match),) = esper.get_component(Match)
    label, items = menu.shell.label, menu.items()
    title, hint = "Paused", f"{label('up')} / {label('down')}: move      {label('confirm')}: choose"
    if menu.page == "won" and match.winner:
        title = f"{match.winner.name} wins in {match.seconds:.1f} s"
    else:
        hint += f"      {label('back')}: back"
    if menu.page == "controls":
        title = f"{menu.chosen[1].name}'s controls"
    _panel(canvas, menu, title, len(items), f"{label('pause')}: cancel" if menu.capture else hint)
    accent = PLAYERS[(match.winner or menu.chosen[1]).number] if players() else WHITE
    for row, item in enumerate(items):
        at, is_current = row_centre(row, len(items)), row == menu.cursor
        if is_current:
            canvas.box(at, ROW_WIDTH, ROW_HEIGHT - 4, AMBER if menu.capture else accent, 8)
        value = "Press something..." if is_current and menu.capture else item.value
        canvas.text(at - 178, item.label, 17, NIGHT if is_current else WHITE, "left", bold=is_current)
        canvas.text(at + 178, value, 16, NIGHT if is_current else accent, "right")


def _name(canvas: Canvas, menu: Menu) -> None:
    label = menu.shell.label
    how = "D-pad: spell" if isinstance(menu.shell.last_device, Gamepad) else "Letters and digits"
    _panel(canvas, menu, "Your name", 1, f"{how}      {label('confirm')}: keep      {label('back')}: cancel")
    at = row_centre(0, 1) + 12j
    canvas.box(at, 300, 52, NIGHT, 10)
    canvas.box(at, 300, 52, SLATE, 10, line=2)
    canvas.text(at, menu.draft + "_", 26, PLAYERS[menu.chosen[1].number], bold=True)
