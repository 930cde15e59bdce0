"""Having the shared devices answer for whichever world is current."""

from typing import Any, cast

from engine_plugin.components.history.view import Views
from engine_plugin.systems.esper_world import current_name
from engine_plugin.systems.worlds import Loop, Pace


def views_for_devices(loop: Loop) -> Views:
    """The only world's views, or a stand-in that chooses among several at each query."""
    return loop.paces[0].views if len(loop.paces) == 1 else cast(Views, _ViewsByWorld(loop))


class _ViewsByWorld:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._paces: dict[str | None, Pace] = {pace.name: pace for pace in loop.paces if pace.name}

    def __getattr__(self, view: str) -> Any:
        pace = self._paces.get(current_name())
        if pace is None or pace.is_away:
            pace = self._loop.ran_last or self._loop.paces[0]
        return getattr(pace.views, view)
