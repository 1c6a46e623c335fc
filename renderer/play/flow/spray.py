"""Fine spray, thrown up where thin liquid is struck. It has no volume, and is only drawn."""

from collections.abc import Sequence

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.particles import Particles
from renderer.play.flow.walls import Wall, slide, walls_near

MOST_DROPS = 2000

_RATE = 9.0  # drops a second from a particle that is all foam
_LEAST_FOAM = 0.3
_DEEPEST = 1.0  # cells under the surface
_LIFE = 0.7  # seconds, at most
_AIR_DRAG = 1.5
_THINNESS = 1.0  # the viscosity, in square cells a second, that halves the spray


class Spray:
    """One flow's drops. `life` is the seconds that each has left."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.position = np.zeros((2, 0))
        self.velocity = np.zeros((2, 0))
        self.kind = np.zeros(0, np.int64)
        self.life = np.zeros(0)

    def __len__(self) -> int:
        return len(self.kind)

    def throw_from(self, particles: Particles, viscosities: Array, gravity: Array, dt: float) -> None:
        """Add drops, which keep their particle's velocity and scatter by a share of it, mostly upwards."""
        foamy = np.flatnonzero((particles.foam > _LEAST_FOAM) & (particles.position[1] - particles.surface < _DEEPEST))
        if not len(foamy):
            return
        chance = particles.foam[foamy] ** 2 * _RATE * dt / (1 + viscosities[particles.kind[foamy]] / _THINNESS)
        parents = particles.take(foamy[self._rng.random(len(foamy)) < chance][: MOST_DROPS - len(self)])
        scatter, life = np.split(self._rng.random((3, len(parents))), [2])
        up = -np.sign(gravity)[:, None]
        speed = np.abs(parents.velocity).max(axis=0)
        self.position = np.hstack([self.position, parents.position])
        self.velocity = np.hstack([self.velocity, parents.velocity + (scatter - 0.5 + 0.3 * up) * (speed * 0.8)])
        self.kind = np.append(self.kind, parents.kind)
        self.life = np.append(self.life, _LIFE * (0.3 + 0.7 * life))

    def advance(self, walls: Sequence[Wall], gravity: Array, dt: float) -> None:
        """A drop ends when its time is up, or at a wall."""
        if not len(self):
            return
        self.velocity = (self.velocity + gravity[:, None] * dt) / (1 + _AIR_DRAG * dt)
        moves = self.velocity * dt
        stopped = slide(walls_near(walls, self.position, np.abs(moves).max()), self.position, moves)
        self.life -= dt
        kept = np.flatnonzero((self.life > 0) & ~stopped.any(axis=0))
        self.position = self.position[:, kept]
        self.velocity = self.velocity[:, kept]
        self.kind = self.kind[kept]
        self.life = self.life[kept]
