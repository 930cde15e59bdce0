"""One contender in a process of its own. For each line that it reads it sleeps, runs a frame, and reports."""

import sys
import time

from benchmarks import contenders

SLEEP = 0.008


def timed(frame):
    """The frame's nanoseconds of CPU time, less the cost of reading the clock."""
    clock = time.thread_time_ns
    before, start = clock(), clock()
    frame()
    return (clock() - start) - (start - before)


def counted(frame):
    """How many Python functions the frame calls, not counting the game's own and esper's."""
    files = []
    sys.setprofile(lambda called, event, _: event == "call" and files.append(called.f_code.co_filename))
    frame()
    sys.setprofile(None)
    return sum(file not in (contenders.__file__, contenders.esper.__file__) for file in files)


def main(name):
    frame = getattr(contenders, name)()
    for line in sys.stdin:
        if line.strip() == "flip":
            contenders.seen.flip()
            print("flipped", flush=True)
            continue
        time.sleep(SLEEP)
        result = counted(frame) if line.strip() == "count" else timed(frame)
        other_threads = time.process_time_ns() - time.thread_time_ns()
        print("frame", result, other_threads, contenders.seen.presses, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
