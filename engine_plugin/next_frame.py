"""Telling a game's author of a mistake, once the next frame shows that it is one."""

from collections.abc import Callable
from typing import Any

from engine_plugin.attachments import Attachments
from engine_plugin.components.actions.state import UnplacedState
from engine_plugin.components.common import logger
from engine_plugin.components.common.component import state_of


class NextFrame:
    """Each job is a trigger that removes itself, so a game that makes no mistake pays nothing."""

    def __init__(self, triggers: dict[Any, Callable[[], Any]], attachments: Attachments) -> None:
        self._triggers, self._attachments = triggers, attachments
        self._said: set[str] = set()
        UnplacedState.READERS.add(self)

    def raise_error(self, error: Exception) -> None:
        """Have an error from one of the game's own functions reach the game."""

        def job() -> None:
            raise error

        self._add(Exception, job)

    def unplaced_was_read(self, state: UnplacedState) -> None:
        """It may be on an entity already, or be put on one before the frame."""

        def job() -> None:
            found = (each.component for attached in self._attachments for each in attached.world.find())
            if not state.is_placed and not any(state_of(each) is state for each in found):
                self.say_once("an Actions was read, but it is on no entity of an attached world, so it stays at rest")

        self._add(state, job)

    def say_once(self, hint: str) -> None:
        """Log a hint, unless it has been logged before."""
        if hint not in self._said:
            self._said.add(hint)
            logger.warning(hint)

    def _add(self, key: object, job: Callable[[], None]) -> None:
        def trigger() -> None:
            del self._triggers[key]
            job()

        self._triggers.setdefault(key, trigger)
