"""The state behind an `Actions` that hears devices."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, Self

from engine_plugin.components.common.names import Names
from engine_plugin.components.devices.state import DeviceEdge, DeviceState
from engine_plugin.components.history.edges import NOTHING, PRESSED, AnyEdge, by_position
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import HasViews, View
from engine_plugin.components.pointer.gestures import EndedBy
from engine_plugin.components.pointer.path import Path
from engine_plugin.components.pointer.pointer import PointerState
from engine_plugin.components.pointer.viewport import AS_IT_IS, Fit
from engine_plugin.components.prompts.prompts import StandIns
from .consuming import Consumed, buffered_edges
from .track import ActionEdge, LiveTrack

ConsumedBy = dict[tuple[bool, str], Consumed]  # by whether it is the steps', and the action


class PlayerHandle(Protocol):
    """The way from an `Actions` to the system that writes it."""

    @property
    def pointer(self) -> PointerState:
        """The one pointer."""

    @property
    def stand_ins(self) -> StandIns:
        """What the cursors on its devices take, and what they work."""

    @property
    def others_family(self) -> str | None:
        """For a menu's: the `prompt_family` that a player who works it has chosen."""

    @property
    def expects_a_pad(self) -> bool:
        """Whether the machine is mostly played with one."""

    @property
    def is_capturing(self) -> bool:
        """Whether its next input goes to a capture."""

    def before_a_change(self) -> None:
        """Its layers or its capture are about to change."""


class LiveState:
    """One player's actions in one world, the devices that they hear, and the one that was used last."""

    def __init__(self, actions: Iterable[str], views: HasViews, handle: PlayerHandle | None = None) -> None:
        self.buttons = Names("action", {action: LiveTrack(action) for action in actions})
        self.views = views
        self.log: Log[None] = Log((views.frame, views.step))
        self.devices: Sequence[DeviceState] = ()
        self.last_device: DeviceState | None = None
        self.consumed: ConsumedBy = {}
        self.ended: EndedBy = {}
        self.handle = handle

    def __reduce__(self) -> tuple[Callable[..., "LiveState"], tuple[tuple[str, ...]]]:
        return unplaced_state, (tuple(self.buttons),)  # a copy is at rest until it is on an entity

    def button_edges(self) -> list[ActionEdge]:
        """Every press, release and cancel that the current view shows, in order."""
        return self.log.button_edges(self.views.current, None, self.buttons.values())

    def with_consumed(self, key: tuple[bool, str], consumed: Consumed) -> Self:
        """Use a press up."""
        self.consumed[key] = consumed
        return self

    def with_ended(self, ended: EndedBy) -> Self:
        """Note what some releases came to."""
        self.ended = ended
        return self

    def path(self) -> Path[DeviceEdge] | None:
        """The pointer's, whether or not it hears that."""
        return self.handle.pointer.path() if self.handle else None

    def fit(self, view: View) -> Fit:
        """The pointer's."""
        return self.handle.pointer.fit(view) if self.handle else AS_IT_IS

    def trim(self) -> None:
        """Drop the edges that no view needs any more."""
        kept: set[AnyEdge] = set()
        for track in {self.buttons[edge.track.control] for edge in self.log.edges}:
            edges: set[ActionEdge] = set()
            for view in self.log.views:
                edges.update(edge for start, _ in view.ranges() for edge in buffered_edges(track.before(start), view))
                if view.missed.skips:  # a timer that fires during a pause is shown after it
                    unshown = (edge for edge in track.history() if edge.position >= view.start and not edge.began)
                    edges.update(edge for edge in unshown if edge.kind is PRESSED and view.missed.saw_press(edge))
            kept.update(edges, track.way_edges_of(sorted(edges - {NOTHING}, key=by_position)) if track.grid else ())
        self.log.trim(kept)


class UnplacedViews:
    """The views of an `Actions` that is on no entity. They are at rest, and join `READ_UNPLACED` when first read."""

    def __init__(self) -> None:
        self.frame = self.step = View()
        self._was_read = False

    @property
    def current(self) -> View:
        """A view of nothing."""
        if not self._was_read:
            self._was_read = True
            READ_UNPLACED.append(self)
        return self.frame


READ_UNPLACED: deque[HasViews] = deque(maxlen=64)  # the next frame warns of those that are still on no entity


def unplaced_state(actions: Iterable[str]) -> LiveState:
    """The state of an `Actions` that no plugin has found on an entity."""
    return LiveState(actions, UnplacedViews())
