"""Waiting for something that happens in another thread or process."""

import time


def wait_for(condition, step=lambda: None, seconds=10):
    deadline = time.monotonic() + seconds
    while True:
        step()
        if result := condition():
            return result
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.005)
