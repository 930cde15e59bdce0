"""Draw the manual's sheet of glyphs: `python -m scripts.draw_glyphs`."""

from pathlib import Path

from PIL import Image, ImageDraw

from engine_plugin import glyph

SHEET = Path(__file__).parent.parent / "docs" / "glyphs.png"
BUTTONS = "south east west north left_shoulder right_shoulder left_trigger right_trigger back start guide paddle_1"
MOVES = "dpad dpad_up dpad_left left_stick right_stick left_stick_click left_stick_up right_stick_x touchpad gyro"
MOUSE = "left right middle back forward wheel wheel_up wheel_left motion motion_x position"
ROWS = [
    ("keys", "", ["wasd", "arrows", "key.space", "key.escape", "key.ctrl + key.s", "char.?"]),
    ("mouse", "", [f"mouse.{name}" for name in MOUSE.split()]),
    ("any pad", "", [f"pad.{name}" for name in MOVES.split()]),
    *(
        (family or "no family", family, [f"pad.{name}" for name in BUTTONS.split()])
        for family in ("xbox", "playstation", "nintendo", "steam", "")
    ),
]
BACKGROUNDS = ((23, 28, 51), (246, 244, 238))


def sheet(height=32, width=760):
    step = height + 12
    image = Image.new("RGB", (width + 420, step * len(ROWS) + 12), BACKGROUNDS[1])
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, width, image.height), BACKGROUNDS[0])
    for number, (title, family, controls) in enumerate(ROWS):
        y = 12 + number * step
        draw.text((12, y + height / 2), title, BACKGROUNDS[1], anchor="lm", font_size=15)
        for x, size in ((104, height), (width + 12, height // 2)):
            for control in controls:
                picture = glyph(control, family, size)
                image.paste(picture, (x, y + (height - size) // 2), picture)
                x += picture.width + size // 4
    return image


if __name__ == "__main__":
    sheet().save(SHEET, optimize=True)
