"""A snapshot as bytes. It is a stream of bits, so that no part of one is also a whole one.

First come three bits for each action, which say how it is held and give its edges. Then come the amounts of the
actions that are more than buttons, the order of the sequences' input if that is not the usual one, and last any stamps.
A viewport's scale, a wheel's turn and a parting aim follow their action's amounts, under a number that no action has.
"""

from contextlib import suppress

from engine_plugin.components.action_map.routes import Outline
from engine_plugin.components.actions.track import WheelTurn
from engine_plugin.components.common.names import ControlsError
from engine_plugin.components.common.vectors import NEUTRAL, WAYS, Pair
from .reading import (
    FLOATS,
    LARGEST,
    MAX_EDGES,
    MAX_MOVES,
    ONE_PIXEL,
    STAMP_BITS,
    STILL,
    Move,
    Reading,
    Stamps,
    button_rate,
    usual_moves,
)

RATE_STEP = 1 / 256

_USUAL = [(False, ""), (True, ""), (True, "P"), (False, "R"), (False, "C"), (False, "PR"), (True, "RP")]
_EDGES, _MOVES = "PRC", [NEUTRAL, *WAYS.values(), None]
_MOST_STEPS = 511
_BYTES_AN_ACTION, _SPARE_BYTES = 448, 1024

Contents = tuple[tuple[Reading, ...], tuple[Move, ...] | None, Stamps]


def encode(outline: Outline, readings: tuple[Reading, ...], moves: tuple[Move, ...] | None, stamps: Stamps) -> bytes:
    """The one spelling of a snapshot."""
    by_action = {reading.action: reading for reading in readings}
    bits, width = _BitPacker(), len(outline.actions).bit_length()
    for action in outline.actions:
        state = by_action[action][1:3] if action in by_action else _USUAL[0]
        bits.put(_USUAL.index(state) if state in _USUAL else len(_USUAL), 3)
        if state not in _USUAL:
            bits.put(state[0], 1)
            bits.put_list([_EDGES.index(edge) for edge in state[1]], MAX_EDGES, 2)
    for reading in readings:
        if reading != Reading(*reading[:3], button_rate(reading.held, reading.edges)):
            bits.put(1, 1)
            bits.put(outline.actions.index(reading.action), width)
            _put_amounts(bits, reading)
        if reading.pixels != ONE_PIXEL or reading.wheel or any(reading.parting):
            bits.put(1, 1)
            bits.put(len(outline.actions), width)
            _put_more(bits, reading)
    bits.put(0, 1)
    if stamps:  # which an empty list of moves announces
        bits.put(1, 1)
        bits.put_list([], MAX_MOVES, 0)
    if bits.put(moves is not None, 1):
        numbers = [outline.actions.index(action) << 4 | _MOVES.index(way) for action, way in moves or ()]
        bits.put_list(numbers, MAX_MOVES, width + 4)
    for stamp in stamps:
        if bits.put(stamp is not None, 1):
            bits.put(stamp or 0, STAMP_BITS)
    return bits.done()


def decode(outline: Outline, data: bytes) -> Contents:
    """The reverse of `encode`. Any other bytes raise `ControlsError`."""
    if len(data) > (limit := _BYTES_AN_ACTION * len(outline.actions) + _SPARE_BYTES):
        raise ControlsError(f"a snapshot of these actions has at most {limit} bytes, not {len(data)}")
    with suppress(IndexError, ValueError):
        contents = _read(outline, _BitUnpacker(data))
        if encode(outline, *contents) == data:
            return contents
    raise ControlsError(f"these {len(data)} bytes are no snapshot of these actions; they may be cut, or another map's")


def _read(outline: Outline, bits: "_BitUnpacker") -> Contents:
    readings, width, moves = [], len(outline.actions).bit_length(), None
    for action in outline.actions:
        if (state := bits.take(3)) < len(_USUAL):
            held, edges = _USUAL[state]
        else:
            held, edges = bool(bits.take(1)), "".join(_EDGES[index] for index in bits.take_list(MAX_EDGES, 2))
        readings.append(Reading(action, held, edges, button_rate(held, edges)))
    latest = len(readings)
    while bits.take(1):
        if (number := bits.take(width)) == len(readings):
            readings[latest] = _take_more(bits, readings[latest])
        else:
            latest, readings[number] = number, _take_amounts(bits, readings[number])
    numbers = bits.take_list(MAX_MOVES, width + 4) if bits.take(1) else None
    if has_stamps := numbers == []:
        numbers = bits.take_list(MAX_MOVES, width + 4) if bits.take(1) else None
    if numbers is not None:
        moves = tuple((outline.actions[move >> 4], _MOVES[move & 15]) for move in numbers)
        if not moves or any(action not in (outline.steered_steps if way else outline.steps) for action, way in moves):
            raise ValueError
    in_use = {reading.action: reading for reading in readings if reading != Reading(reading.action)}
    stamped = (moves or usual_moves(outline, in_use)) if has_stamps else ()
    return tuple(in_use.values()), moves, tuple(bits.take(STAMP_BITS) if bits.take(1) else None for _ in stamped)


def _put_amounts(bits: "_BitPacker", reading: Reading) -> None:
    bits.put(reading.by_length, 1)
    bits.put_pair(reading.rate, RATE_STEP)
    if bits.put(reading[5:10] != Reading("")[5:10], 1):
        if bits.put(reading.distance != STILL, 1):
            bits.put_pair(reading.distance, 1)
        if bits.put(reading.charge > 0, 1):
            bits.put(int(reading.charge / RATE_STEP) - 1, 8)
        if bits.put(reading.point is not None, 1) and reading.point:
            bits.put_pair(reading.point[:2], 1)
            bits.put(reading.point[2], 1)
        if bits.put(bool(reading.ways), 1):
            bits.put_list([_MOVES.index(way) for way in reading.ways], MAX_EDGES, 4)
        if bits.put(reading.waited > 0, 1):
            bits.put(int(reading.waited / RATE_STEP) - 1, 8)


def _take_amounts(bits: "_BitUnpacker", reading: Reading) -> Reading:
    reading = reading._replace(by_length=bool(bits.take(1)), rate=bits.take_pair(RATE_STEP))
    if not bits.take(1):
        return reading
    return reading._replace(
        distance=bits.take_pair(1) if bits.take(1) else STILL,
        charge=(bits.take(8) + 1) * RATE_STEP if bits.take(1) else 0.0,
        point=(*bits.take_pair(1), bool(bits.take(1))) if bits.take(1) else None,
        ways=tuple(_MOVES[way] or NEUTRAL for way in bits.take_list(MAX_EDGES, 4)) if bits.take(1) else (),
        waited=(bits.take(8) + 1) * RATE_STEP if bits.take(1) else 0.0,
    )


def _put_more(bits: "_BitPacker", reading: Reading) -> None:
    if bits.put(reading.pixels != ONE_PIXEL, 1):
        bits.put_pair(reading.pixels, 1)
    if bits.put(reading.wheel is not None, 1) and reading.wheel:
        bits.put_pair(reading.wheel.notches, 1)
        bits.put_pair(reading.wheel.other_rate, RATE_STEP)
    if bits.put(any(reading.parting), 1):
        bits.put_pair(reading.parting, RATE_STEP)


def _take_more(bits: "_BitUnpacker", reading: Reading) -> Reading:
    return reading._replace(
        pixels=bits.take_pair(1) if bits.take(1) else ONE_PIXEL,
        wheel=WheelTurn(bits.take_pair(1), bits.take_pair(RATE_STEP)) if bits.take(1) else None,
        parting=bits.take_pair(RATE_STEP) if bits.take(1) else STILL,
    )


class _BitPacker:
    def __init__(self) -> None:
        self._digits: list[str] = []

    def put(self, number: int, width: int) -> int:
        self._digits.append(format(number, f"0{width}b"))
        return number

    def put_list(self, numbers: list[int], most: int, width: int) -> None:
        self.put(len(numbers), most.bit_length())
        for number in numbers:
            self.put(number, width)

    def put_pair(self, pair: Pair, step: float) -> None:
        """As two small counts of a step if it is such, and else as two floats."""
        counts = [number / step for number in pair]
        if self.put(all(count.is_integer() and abs(count) <= _MOST_STEPS for count in counts), 1):
            for count in counts:
                self.put(int(count) + _MOST_STEPS, 10)
        else:
            self.put(int.from_bytes(FLOATS.pack(*pair)), 64)

    def done(self) -> bytes:
        digits = "".join(self._digits)
        return (int(digits, 2) << -len(digits) % 8).to_bytes(-(-len(digits) // 8))


class _BitUnpacker:
    def __init__(self, data: bytes) -> None:
        self._digits, self._at = format(int.from_bytes(data), f"0{8 * len(data)}b") if data else "", 0

    def take(self, width: int) -> int:
        start, self._at = self._at, self._at + width
        if self._at > len(self._digits):
            raise ValueError
        return int(self._digits[start : self._at], 2)

    def take_list(self, most: int, width: int) -> list[int]:
        if (count := self.take(most.bit_length())) > most:
            raise ValueError
        return [self.take(width) for _ in range(count)]

    def take_pair(self, step: float) -> Pair:
        if self.take(1):
            return (self.take(10) - _MOST_STEPS) * float(step), (self.take(10) - _MOST_STEPS) * float(step)
        x, y = FLOATS.unpack(self.take(64).to_bytes(8))
        if not (abs(x) <= LARGEST and abs(y) <= LARGEST):  # which a NaN is not
            raise ValueError
        return x + 0.0, y + 0.0
