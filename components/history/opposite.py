"""`opposite`: adding up an action's pushes, some of which may be against each other."""

from collections.abc import Sequence

AnyPush = tuple[float, float, float]  # as a Push, which costs more to make
ONLY_THE_LAST = "only the last"  # for a grid whose diagonals have keys of their own


def combined(pushes: Sequence[AnyPush], opposite: str) -> AnyPush:
    """Each way, the strongest counts. Opposite ways cancel, unless the "first" or the "last" of them is to win."""
    if opposite == ONLY_THE_LAST and pushes:
        return pushes[-1]
    right = left = up = down = longest = 0.0
    for x, y, limit in pushes:
        right, left = (x if x > right else right), (x if x < left else left)
        up, down = (y if y > up else up), (y if y < down else down)
        longest = limit if limit > longest else longest
    if opposite == "cancel":
        return right + left, up + down, longest
    by_rank = pushes if opposite == "first" else pushes[::-1]
    across, along = (next((push[axis] for push in by_rank if push[axis]), 0.0) for axis in (0, 1))
    return right if across > 0 else left, up if along > 0 else down, longest
