"""Reading the clipboard. Its owner is another program, which may never answer, so the wait is short."""

from contextlib import closing
from select import select
from time import monotonic

from Xlib import X
from Xlib.display import Display

_LONGEST_WAIT = 0.25  # seconds
_MOST_WORDS = 20_000  # of four bytes


def read_clipboard(display_name: str) -> str:
    """Its text, or "" if it has none, has more than its owner sends at once, or gives no answer."""
    with closing(Display(display_name)) as display:
        window = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        clipboard, text = display.intern_atom("CLIPBOARD"), display.intern_atom("UTF8_STRING")
        window.convert_selection(clipboard, text, clipboard, X.CurrentTime)
        deadline = monotonic() + _LONGEST_WAIT
        while (left := deadline - monotonic()) > 0:
            if not display.pending_events():
                select([display], [], [], left)
            elif display.next_event().type == X.SelectionNotify:
                answer = window.get_property(clipboard, text, 0, _MOST_WORDS)
                return bytes(answer.value).decode(errors="ignore") if answer and answer.property_type == text else ""
    return ""
