"""Fine spray, thrown up where thin liquid is struck. It has no volume, and is only drawn."""

from collections.abc import Sequence

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.bodies import Box, in_box
from renderer.play.flow.particles import Particles
from renderer.play.flow.step import Physics
from renderer.play.flow.walls import Wall, slide, walls_near

MOST_DROPS = 2000

_FOAM_RATE = 9.0  # drops a second from a particle that is all foam
_LEAST_FOAM = 0.3
_IMPACT_RATE = 40.0  # and from one that a body strikes
_LEAST_IMPACT = 25.0  # cells a second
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

    def throw_from_foam(self, particles: Particles, physics: Physics, dt: float) -> None:
        """Add drops that keep their particle's velocity."""
        foamy = np.flatnonzero((particles.foam > _LEAST_FOAM) & (particles.position[1] - particles.surface < _DEEPEST))
        if len(foamy):
            parents = self._some_of(particles, foamy, particles.foam[foamy] ** 2 * _FOAM_RATE * dt, physics)
            self._add(parents, parents.velocity, physics)

    def throw_from_body(self, particles: Particles, body: Box, physics: Physics, dt: float) -> None:
        """Add a crown of drops where a fast body meets the surface."""
        speed = np.abs(body.velocity).max()
        if speed < _LEAST_IMPACT:
            return
        is_near = in_box(body.box + [[-1], [1]], particles.position) & (particles.pooled > 0.5)
        struck = np.flatnonzero(is_near & (particles.position[1] - particles.surface < _DEEPEST))
        parents = self._some_of(particles, struck, _IMPACT_RATE * dt * min(speed / _LEAST_IMPACT - 1, 1), physics)
        outwards = np.sign(parents.position[0] - body.box[:, 0].mean()) * [[0.25], [0]]
        self._add(parents, (outwards - 0.55 * np.sign(physics.gravity)[:, None]) * speed, physics)

    def _some_of(self, particles: Particles, candidates: Array, chance: Array | float, physics: Physics) -> Particles:
        chance = chance / (1 + physics.viscosities[particles.kind[candidates]] / _THINNESS)
        return particles.take(candidates[self._rng.random(len(candidates)) < chance][: MOST_DROPS - len(self)])

    def _add(self, parents: Particles, velocity: Array, physics: Physics) -> None:
        """They scatter by a share of their speed, mostly upwards."""
        scatter, life = np.split(self._rng.random((3, len(parents))), [2])
        scatter = (scatter - 0.5 - 0.3 * np.sign(physics.gravity)[:, None]) * (0.8 * np.abs(velocity).max(axis=0))
        self.position = np.hstack([self.position, parents.position])
        self.velocity = np.hstack([self.velocity, velocity + scatter])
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
