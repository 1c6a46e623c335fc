"""How a hit is shown: the picture shakes, and a shockwave spreads."""

import renderer as rn

from .art import EFFECTS, Art
from .clock import Clock

SHOCKWAVE_SECONDS = 0.35
SHAKE_DECAY = 14  # pixels a second


class Impacts:
    """Entities call `shake` and `blast`, and the camera reads `shake_pixels`."""

    def __init__(self, art: Art, clock: Clock) -> None:
        self.shake_pixels = 0.0
        self._shockwave = art.shockwave
        self._clock = clock
        self._blast_center = (0.0, 0.0)
        self._blast_time = -SHOCKWAVE_SECONDS

    def shake(self, pixels: float) -> None:
        self.shake_pixels = max(self.shake_pixels, pixels)

    def blast(self, center: tuple[float, float], *, shake: float) -> None:
        """Shake the picture, and start a shockwave in place of any earlier one."""
        self._blast_center = center
        self._blast_time = self._clock.seconds
        self.shake(shake)

    def update(self, dt: float) -> None:
        self.shake_pixels = max(self.shake_pixels - SHAKE_DECAY * dt, 0)

    def render(self, f: rn.Frame) -> None:
        age = self._clock.seconds - self._blast_time
        if age < SHOCKWAVE_SECONDS:
            self._shockwave.update(center=self._blast_center, start=f.time - age)
            f.effect(self._shockwave, depth=EFFECTS)
