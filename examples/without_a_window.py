"""Print what the pads do, with no window. A bot plays one of them. Give a number of seconds, or press Start."""

import sys
import time

import esper

from engine_plugin import Gamepad, PadButton, install
from engine_plugin.testing import VirtualInput


class Report(esper.Processor):
    def process(self):
        for _, pad in esper.get_component(Gamepad):
            for button in pad.just_pressed:
                print(f"{pad.name}: {pad.label(button)}")
            plugin.app.close_requested |= pad.pressed(PadButton.START)


end = time.monotonic() + float(sys.argv[1] if sys.argv[1:] else "inf")
with install() as plugin:
    plugin.add_source(bots := VirtualInput())
    bots.add_pad("Bot").tap(PadButton.SOUTH)
    esper.add_processor(Report())
    while not plugin.app.close_requested and time.monotonic() < end:
        esper.process()
        time.sleep(1 / 60)
