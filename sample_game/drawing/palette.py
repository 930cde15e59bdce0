"""The game's colours, as red, green, blue and alpha."""

Colour = tuple[int, int, int, int]

NIGHT: Colour = (13, 16, 30, 255)
SKY: Colour = (23, 28, 51, 255)
HAZE: Colour = (29, 36, 64, 255)
PANEL: Colour = (35, 43, 76, 255)
SLATE: Colour = (66, 78, 122, 255)
MUTED: Colour = (150, 162, 204, 255)
WHITE: Colour = (238, 241, 252, 255)
AMBER: Colour = (255, 200, 87, 255)
CORAL: Colour = (255, 112, 112, 255)
TEAL: Colour = (72, 214, 196, 255)
VIOLET: Colour = (180, 146, 255, 255)
PLAYERS = (TEAL, CORAL, AMBER, VIOLET)


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * min(1.0, max(0.0, opacity))))
