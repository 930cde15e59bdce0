"""One contender in a process of its own. For each line that it reads it sleeps, runs a frame, and reports."""

import sys
import time

from benchmarks import contenders

SLEEP = 0.008


def main(name):
    frame = getattr(contenders, name)()
    clock = time.thread_time_ns
    for _ in sys.stdin:
        time.sleep(SLEEP)
        before, start = clock(), clock()
        frame()
        end = clock()
        spent = (end - start) - (start - before)  # less the cost of reading the clock
        other_threads = time.process_time_ns() - clock()
        print("frame", spent, other_threads, contenders.seen.presses, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
