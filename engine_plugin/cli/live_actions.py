"""A controls file's actions, as the monitor shows them."""

from engine_plugin import ActionMap, Actions

GLOW = 0.12  # seconds for which a tap stays lit


def one_for_each_layer(controls: ActionMap) -> list[Actions]:
    """Each has its own layer on top, so that all can be tried at once."""
    players = [Actions(controls) for _ in controls.layers]
    for actions, layer in zip(players[1:], controls.layers[1:], strict=True):
        actions.push(layer)
    return players


def reading_of(actions: Actions, action: str) -> str | None:
    """An action's name with any direction or charge that it has, or None if it is at rest."""
    (x, y), progress = actions.vector(action), actions.progress(action)
    if (x, y) not in ((0, 0), (1, 0)) or (x and any(slot.part for slot in actions.map.slots(action))):
        return f"{action} {x:+.2f} {y:+.2f}"
    if 0 < progress < 1:
        return f"{action} {progress:.0%}"
    return action if progress or actions.pressed_within(action, GLOW) else None
