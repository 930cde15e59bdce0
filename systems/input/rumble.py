"""Mixing the rumbles that one pad is playing."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from engine_plugin.components.devices.device import LONGEST_RUMBLE
from engine_plugin.components.history.edges import ROUNDING

_BETWEEN_FADE_WRITES = 0.03  # seconds; a pad's radio takes little more
_INTO_A_PAUSE = 0.25
_MOST_EFFECTS = 64


@dataclass
class Effect:
    """One rumble. It `is_spared` while the pause in which it began goes on, and any other pause cuts it at `cut_at`."""

    motors: tuple[float, float]
    end: float
    fade: float
    is_paused: Callable[[], bool]
    is_spared: bool
    cut_at: float = inf

    def level(self, motor: int, now: float) -> float:
        """How hard it runs a motor."""
        return self.motors[motor] * (min(1.0, (self.end - now) / self.fade) if self.fade else 1.0)


class Mixer:
    """One pad's effects. Each write lasts only until the effect that it is for ends, so a hung game stops shaking."""

    def __init__(self, write: Callable[[float, float, float], bool]) -> None:
        self.effects: list[Effect] = []
        self._write = write
        self._levels, self._written_at, self._until = (0.0, 0.0), -inf, -inf

    def play(
        self, now: float, motors: tuple[float, float], seconds: float, fade: float, is_paused: Callable[[], bool]
    ) -> bool:
        """Add an effect, and say whether the pad has taken it."""
        seconds = min(seconds, LONGEST_RUMBLE)
        self.effects.append(Effect(motors, now + seconds, min(fade, seconds), is_paused, is_paused()))
        if len(self.effects) > _MOST_EFFECTS:
            self.effects.remove(min(self.effects, key=lambda effect: (max(effect.motors), effect.end)))
        self.update(now)
        return bool(self.effects)

    def stop(self, now: float, even_if_still: bool = False) -> None:
        """End them all."""
        if even_if_still or self._until > now:
            self._write(0.0, 0.0, 0.0)
        self.effects, self._levels, self._until = [], (0.0, 0.0), -inf

    def update(self, now: float, has_paused: bool = False) -> None:
        """Write what has changed. With `has_paused`, the game has run no frame for as long as a pause allows."""
        for effect in self.effects:
            is_paused = has_paused or effect.is_paused()
            effect.is_spared &= is_paused
            cut_at = now if has_paused else min(effect.cut_at, now + _INTO_A_PAUSE)
            effect.cut_at = cut_at if is_paused and not effect.is_spared else inf
        self.effects = [effect for effect in self.effects if min(effect.end, effect.cut_at) > now + ROUNDING]
        if not self.effects:
            return self.stop(now + ROUNDING)
        strongest = [max(self.effects, key=lambda one: (one.level(motor, now), one.end)) for motor in (0, 1)]
        low, high = levels = strongest[0].level(0, now), strongest[1].level(1, now)
        until = min((effect.end for effect, level in zip(strongest, levels, strict=True) if level), default=inf)
        is_fading = until == self._until and low <= self._levels[0] and high <= self._levels[1]
        if is_fading and (levels == self._levels or now - self._written_at < _BETWEEN_FADE_WRITES - ROUNDING):
            return
        self._levels, self._written_at, self._until = levels, now, until
        if not self._write(low, high, round(until - now, 6)):
            self.effects, self._until = [], -inf

    def next_change(self, now: float) -> float:
        """When `update` next has something to write."""
        fades = (max(one.end - one.fade, now + _BETWEEN_FADE_WRITES) for one in self.effects if one.fade)
        cuts = (
            now if one.is_paused() and not one.is_spared and one.cut_at == inf else one.cut_at for one in self.effects
        )
        return min((*fades, *cuts, self._until if len(self.effects) > 1 else inf))
