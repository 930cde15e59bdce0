"""The plugin's default clock."""

import sys
import time

# Windows' monotonic clock ticks only every 15.6 ms before Python 3.13. Elsewhere X11 and evdev stamp on that one.
fine_clock = time.perf_counter if sys.platform == "win32" else time.monotonic
