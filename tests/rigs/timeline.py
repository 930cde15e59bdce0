"""A game on virtual input that notes what each frame and each step saw."""

import esper

from engine_plugin import ActionMap, Actions, Seat, install
from engine_plugin.testing import VirtualInput

QUERIES = ("pressed", "released", "cancelled", "held")
_KEPT = []  # esper trips over a handler that dies after its world


def edges(component, control):
    """What a control reads as, such as "pressed held"."""
    return " ".join(query for query in QUERIES if getattr(component, query)(control))


class Call(esper.Processor):
    def __init__(self, function):
        self.function = function

    def process(self, *args, **kwargs):
        self.function()


class Events:
    """Hears the current world's esper events."""

    NAMES = (
        "app_started app_paused app_resumed app_destroyed window_opened window_resized window_closed "
        "device_added device_changed device_removed"
    )

    def __init__(self, names=NAMES):
        self.heard = []
        _KEPT.append(self)
        self._handlers = {name: lambda *args, name=name: self.heard.append((name, *args)) for name in names.split()}
        for name, handler in self._handlers.items():
            esper.set_handler(name, handler)

    @property
    def names(self):
        return [name for name, *_ in self.heard]


class Timeline:
    def __init__(self, **options):
        self.v = VirtualInput()
        self.plugin = install(sources=[self.v], clock=self.v.clock, **options)
        self.keyboard, self.pointer = self.plugin.keyboard, self.plugin.pointer
        esper.process()

    def frame(self, seconds=1 / 60, times=1):
        for _ in range(times):
            self.v.advance(seconds)
            esper.process()

    def steps(self, read):
        """A list that gains `read()` in every step."""
        seen = []
        self.plugin.add_fixed_processor(Call(lambda: seen.append(read())))
        return seen

    def frames(self, read):
        """A list that gains `read()` in every frame."""
        seen = []
        esper.add_processor(Call(lambda: seen.append(read())))
        return seen

    def pad(self, **description):
        virtual = self.v.add_pad(**description)
        self.frame()
        return virtual, self.plugin.gamepads[-1]

    def actions(self, *devices, layers=None, **gameplay):
        actions = Actions(ActionMap({"gameplay": gameplay, **(layers or {})}))
        esper.create_entity(actions, *([Seat(*devices)] if devices else []))
        self.frame()
        return actions
