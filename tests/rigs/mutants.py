"""Damaged copies of a sample. FUZZ sets how many."""

import os
import random
from contextlib import suppress

ROUNDS = int(os.environ.get("FUZZ", "600"))
PIECES = [
    *"[]{},.:=+-~#\"'\n 019",
    "null",
    "true",
    "1e999",
    "NaN",
    "[]",
    "{}",
    '""',
    "9" * 50,
    "\0",
    "é",
    "bind",
    "char.",
]


def mutants(sample):
    rng = random.Random(0)
    sample = sample if isinstance(sample, bytes) else sample.encode()
    for _ in range(ROUNDS):
        data = bytearray(sample)
        for _ in range(rng.choice([1, 1, 2, 5])):
            at, other = rng.randrange(len(data) + 1), rng.randrange(len(sample))
            piece = rng.choice([rng.choice(PIECES).encode()] * 3 + [rng.randbytes(1), sample[other : other + 12], b""])
            data[at : at + rng.choice([0, 1, 1, len(piece), 8])] = piece
        yield bytes(data)


def both_ways(read, sample, error):
    """Run `read` on each mutant. A fair share must get through, and a fair share must be refused with `error`."""
    accepted = 0
    for data in mutants(sample):
        with suppress(error):
            read(data)
            accepted += 1
    assert ROUNDS * 0.02 < accepted < ROUNDS * 0.98
