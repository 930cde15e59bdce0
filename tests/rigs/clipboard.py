"""Another program that owns an X server's clipboard."""

from contextlib import closing, contextmanager
from threading import Event, Thread

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol.event import SelectionNotify


@contextmanager
def clipboard(display_name, text):
    """It gives this text, or with None, never answers."""

    def serve():
        while not done.wait(0.002):
            while display.pending_events():
                if (asked := display.next_event()).type == X.SelectionRequest and text is not None:
                    answer(asked)

    def answer(asked):
        contents = {utf_8: (utf_8, 8, text.encode()), display.intern_atom("TARGETS"): (Xatom.ATOM, 32, [utf_8])}
        if asked.target in contents:
            asked.requestor.change_property(asked.property, *contents[asked.target])
        fields = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target")}
        asked.requestor.send_event(SelectionNotify(property=asked.property * (asked.target in contents), **fields))
        display.flush()

    with closing(Display(display_name)) as display:
        utf_8, done = display.intern_atom("UTF8_STRING"), Event()
        window = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        window.set_selection_owner(display.intern_atom("CLIPBOARD"), X.CurrentTime)
        display.sync()
        (thread := Thread(target=serve)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()
