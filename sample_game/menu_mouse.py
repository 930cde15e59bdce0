"""What the mouse does in a menu, as points of the arena."""

from engine_plugin import Actions, Pointer


class MenuMouse:
    """`process` fills it for one frame. It reads an action, so a shot that was held into the menu chooses nothing."""

    def __init__(self, pointer: Pointer, shell: Actions) -> None:
        self.hovered: complex | None = None  # only while it moves with no button down
        self.clicked: complex | None = None
        self.pulls: list[tuple[complex, complex]] = []  # where each press began, and where it has got to
        self._pointer, self._shell, self._position = pointer, shell, pointer.position

    def process(self) -> None:
        shell, position = self._shell, self._pointer.position
        has_moved, self._position = position != self._position, position
        clicks, drag = shell.clicks("point"), shell.drag("point")
        self.hovered = complex(*position) if has_moved and not drag else None
        self.clicked = complex(*clicks[0].position) if clicks else None
        self.pulls = [(complex(*place), complex(*place)) for place in shell.pressed_at("point")]
        self.pulls += [(complex(*drag.start), complex(*drag.end))] if drag else []

    @property
    def point(self) -> complex | None:
        """Where it has clicked, or else moved to."""
        return self.hovered if self.clicked is None else self.clicked
