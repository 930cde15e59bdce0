"""The input overlay: each player's live controls, and their edges as frames and as steps saw them."""

from collections import deque

import esper

from engine_plugin import Actions, FixedClock, Plugin
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import AMBER, CORAL, MUTED, NIGHT, PLAYERS, SLATE, TEAL, WHITE, faded
from sample_game.roster import players

SHOWN = ("move", "aim", "jump", "shoot")
EDGES = {"pressed": TEAL, "released": AMBER, "cancelled": CORAL}
SECONDS = 2.0
LANE = 150


class EdgeLog(esper.Processor):
    """The same class runs once a frame and once a step, and so records what each kind of system sees."""

    def __init__(self, clock: FixedClock) -> None:
        self.marks: deque[tuple[float, int, str, str]] = deque(maxlen=200)
        self._clock = clock

    def now(self) -> float:
        return (self._clock.tick + self._clock.alpha) * self._clock.dt

    def process(self, *_: object) -> None:
        for entity, actions in esper.get_component(Actions):
            self.marks += ((self.now(), entity, event.action, event.edge) for event in actions.events)


class Overlay:
    def __init__(self, plugin: Plugin) -> None:
        self._clock = plugin.clock
        self._frames, self._steps = EdgeLog(plugin.clock), EdgeLog(plugin.clock)
        esper.add_processor(self._frames)
        plugin.add_fixed_processor(self._steps)

    def draw(self, canvas: Canvas, fps: float) -> None:
        canvas.box(complex(480, 458), 920, 26, faded(NIGHT, 0.9), 8)
        steps = 1 / self._clock.dt
        rates = f"{fps:.0f} frames and {steps:.0f} steps a second. Upper marks: frames. Lower marks: steps."
        canvas.text(complex(34, 458), rates, 12, WHITE, "left")
        for place, (edge, colour) in enumerate(EDGES.items()):
            canvas.text(complex(700 + place * 78, 458), edge, 12, colour, "left")
        for entity, player in players():
            left, actions = 20 + player.number * 236, esper.component_for_entity(entity, Actions)
            canvas.box(complex(left + 106, 357), 212, 164, faded(NIGHT, 0.9), 10)
            for row, action in enumerate(SHOWN):
                at = complex(left + 52, 422 - row * 24)
                canvas.box(at + LANE / 2, LANE, 1, SLATE)
                for log, lift in ((self._frames, 5j), (self._steps, -5j)):
                    for time, whose, name, edge in log.marks:
                        if (whose, name) == (entity, action) and (age := log.now() - time) < SECONDS:
                            nudge = 0 if edge == "pressed" else 3  # or a tap's release would hide its press
                            canvas.box(at + lift + nudge + LANE * (1 - age / SECONDS), 3, 8, EDGES[edge], 1)
                canvas.text(at - 42, action, 11, PLAYERS[player.number] if actions.held(action) else MUTED, "left")
            move = complex(min(max(actions.value("move"), -1), 1))
            for place, (name, vector) in enumerate((("move", move), ("aim", player.aim))):
                at = complex(left + 72 + place * 96, 305)
                canvas.disc(at, 22, SLATE, line=1.5)
                canvas.disc(at + vector * 17, 5, PLAYERS[player.number])
                canvas.text(at - 28, name, 11, MUTED, "right")
