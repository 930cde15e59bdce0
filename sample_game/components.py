"""The game's own components. Points and velocities are complex numbers: x + yj."""

from dataclasses import dataclass, field
from random import Random


@dataclass
class Body:
    at: complex
    radius: float
    velocity: complex = 0j
    gravity: float = 0.0
    was_at: complex = field(init=False)  # one step ago, for drawing between steps

    def __post_init__(self) -> None:
        self.was_at = self.at

    def touches(self, other: "Body") -> bool:
        return abs(self.at - other.at) < self.radius + other.radius


@dataclass
class Player:
    number: int
    name: str
    scheme: str  # which controls file it uses
    score: int = 0
    facing: float = 1.0
    aim: complex = 1 + 0j
    grounded: bool = False
    dashing: float = 0.0  # seconds left
    stunned: float = 0.0
    charge: float = 0.0  # from 0 to 1


@dataclass
class Computer:
    random: Random = field(default_factory=lambda: Random(11))
    patience: float = 2.0  # seconds until its next shot
    error: float = 0.0  # of that shot's aim, in radians
    goal: float = 480.0  # where it is walking to


@dataclass
class Shot:
    owner: Player
    charged: bool


@dataclass
class Drone:
    height: float


@dataclass
class Spark:
    player_number: int | None  # whose colour it has
    life: float = 0.45


@dataclass
class Match:
    random: Random = field(default_factory=lambda: Random(7))  # seeded, so that a recording replays exactly
    seconds: float = 0.0
    winner: Player | None = None
    celebration: float = 0.0  # seconds since the win
