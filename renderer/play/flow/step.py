"""One step of the motion, by the FLIP method: particles lend their velocity to a grid, and take back its change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.bodies import Box
from renderer.play.flow.grid import Grid
from renderer.play.flow.particles import PER_CELL, Particles
from renderer.play.flow.pressure import Projection, project
from renderer.play.flow.room import Room
from renderer.play.flow.sleep import HALF_CALM
from renderer.play.flow.unmixing import trades
from renderer.play.flow.viscosity import thickened
from renderer.play.flow.walls import Wall

# Rates, each for a second.
_SMOOTHING = 5.0  # at which particles take the grid's velocity in place of their own
_EVENING = 24.0  # at which crowding is undone
_DRAG = 0.3  # on liquid that rests on something
_CALM_DRAG = 1.2  # more, as it calms
_FLOOR_DRAG = 2.5  # along a floor, in the cells that lie on it
_FOAM_FADE = 1.4
_UNMIXING = 60.0  # at which particles of different kinds may trade places
_POOLING = 14.0  # at which a particle's look follows whether it rests or falls

_CLUMP = 4  # particles in a quarter of a cell
_SCATTERING = 20.0  # square cells a second
_CREST_SPEED = 22.0  # cells a second, downwards


@dataclass(frozen=True, kw_only=True)
class Physics:
    """A flow's constants, in cells and seconds."""

    gravity: Array
    max_speed: float
    densities: Array  # of each kind
    viscosities: Array

    @property
    def is_upright(self) -> bool:
        """Whether gravity is straight down, so that a calm surface has one y."""
        return bool(self.gravity[1] > 0 and not self.gravity[0])


class Step:
    """Made for particles where they now are. `advance` changes all but their positions, and says how far they go."""

    def __init__(
        self, particles: Particles, grid: Grid, physics: Physics, walls: Sequence[Wall], boxes: Sequence[Box]
    ) -> None:
        self._particles = particles
        self._grid = grid
        self._physics = physics
        self._walls = walls
        self._room = Room(grid, walls, boxes, physics.max_speed)
        self._cells = grid.cell_stencil(self._room.cells)
        self._faces = grid.face_stencil()
        self._count = self._cells.spread(np.ones(len(particles)))
        self._fullness = self._count / (PER_CELL * np.maximum(self._room.cells, 1e-3))

    def advance(self, dt: float, rng: np.random.Generator) -> Array:
        particles = self._particles
        physics = self._physics
        fall = physics.gravity * dt
        viscosity = physics.viscosities[particles.kind]
        if viscosity.any():
            particles.velocity = thickened(
                self._grid,
                self._room,
                self._cells,
                count=self._count,
                velocity=particles.velocity,
                spread=viscosity * dt,
            )
        own_density = physics.densities[particles.kind]
        density = np.where(self._count > 1e-6, self._cell_mean(own_density), 1)
        lent, is_lent = self._face_velocity(own_density)
        projection = project(
            self._grid, self._room, fullness=self._fullness, density=density, velocity=lent + fall[:, None], fall=fall
        )
        change = self._extended(projection.velocity - lent, projection.is_solved & is_lent, default=fall)

        # Spray is too sparse for the grid, and flies by itself.
        surrounded = self._cells.gather(self._fullness)
        in_liquid = ((surrounded - 0.25) / 0.2).clip(0, 1)
        flying = particles.velocity + fall[:, None]
        gain = self._at_particles(change)
        current = self._at_particles(lent + change)
        velocity = particles.velocity + gain
        velocity += (current - velocity) * _share(_SMOOTHING + 30 * particles.calm, dt)
        velocity = flying + (velocity - flying) * in_liquid
        moves = (flying + (current - flying) * in_liquid) * dt
        moves += self._at_particles(projection.shift) * (_share(_EVENING, dt) * in_liquid)
        # The grid moves particles that are in one place as one, so only chance can part them.
        clumped = np.flatnonzero(self._grid.quarter_counts() >= _CLUMP)
        scatter = in_liquid[clumped] * (1 - particles.calm[clumped] / HALF_CALM).clip(0) * math.sqrt(_SCATTERING * dt)
        moves[:, clumped] += (rng.random((2, len(clumped))) - 0.5) * scatter
        if particles.kind.min() != particles.kind.max() and rng.random() < _UNMIXING * dt:
            self._unmix(rng)

        self._update_looks(projection, jolt=(gain - fall[:, None] * (1 - particles.pooled)) * in_liquid, dt=dt)
        particles.velocity = self._slowed(velocity, dt).clip(-physics.max_speed, physics.max_speed)
        return np.asarray(moves.clip(-physics.max_speed * dt, physics.max_speed * dt))

    def _slowed(self, velocity: Array, dt: float) -> Array:
        """By drag, which leaves what falls freely alone. With no gravity, all of it lies on a floor."""
        particles = self._particles
        gravity = self._physics.gravity
        drag = _DRAG * (particles.pooled if gravity.any() else 1) + _CALM_DRAG * particles.calm
        velocity = velocity / (1 + drag * dt)
        down = int(np.abs(gravity).argmax())
        along = 1 - down
        face = self._grid.after[down][self._grid.cell_of] if gravity[down] > 0 else self._grid.cell_of
        grip = (1 - self._room.faces[down][face]) * _share(_FLOOR_DRAG, dt)
        velocity[along] += (self._room.solid_vectors[along, down][face] - velocity[along]) * grip
        return np.asarray(velocity)

    def _cell_mean(self, values: Array) -> Array:
        return np.asarray(self._cells.spread(values) / np.maximum(self._count, 1e-6))

    def _at_particles(self, on_faces: Array) -> Array:
        return self._faces.gather(on_faces.ravel()).reshape(2, -1)

    def _face_velocity(self, mass: Array) -> tuple[Array, Array]:
        """The particles' mean velocity across each face, and whether any is near enough to give one."""
        weight = self._faces.spread(np.concatenate([mass, mass])).reshape(2, -1)
        momentum = self._faces.spread((mass * self._particles.velocity).ravel()).reshape(2, -1)
        return momentum / np.maximum(weight, 1e-12), weight > 0

    def _extended(self, on_faces: Array, is_known: Array, *, default: Array) -> Array:
        """Carry known values one face further, into the air and the walls, where particles at the edge read them."""
        grid = self._grid
        known = on_faces * is_known
        total = np.zeros_like(known)
        count = np.zeros_like(known)
        for neighbours in (*grid.before, *grid.after):
            total += known.take(neighbours, axis=1)
            count += is_known.take(neighbours, axis=1)
        return np.where(is_known, on_faces, np.where(count > 0, total / np.maximum(count, 1), default[:, None]))

    def _unmix(self, rng: np.random.Generator) -> None:
        particles = self._particles
        physics = self._physics
        kind = particles.kind
        shares = np.zeros((len(physics.densities), len(kind)))
        for each in np.flatnonzero(np.bincount(kind)):
            shares[each] = self._cells.gather(self._cell_mean((kind == each).astype(float)))
        down = physics.gravity / max(np.abs(physics.gravity).max(), 1e-9)
        some, others = trades(particles, shares, densities=physics.densities, down=down, walls=self._walls, rng=rng)
        kind[some], kind[others] = kind[others], kind[some]
        in_pool = some[self._fullness[self._grid.cell_of[some]] > 0.9]
        particles.calm[in_pool] = np.minimum(particles.calm[in_pool], HALF_CALM)

    def _update_looks(self, projection: Projection, *, jolt: Array, dt: float) -> None:
        """Set what only drawing and swimmers read. `jolt` is each particle's change of velocity, less its falling."""
        particles = self._particles
        grid = self._grid
        is_wet = projection.is_wet
        wet_weight = self._cells.gather(is_wet.astype(float))
        surface = self._cells.gather(projection.surface * is_wet) / np.maximum(wet_weight, 1e-9)
        particles.surface = np.where(wet_weight > 1e-6, surface, particles.position[1] - 0.25)

        # In a pool the surface's y is the same all the way down. In a falling stream it is each cell's own.
        below = grid.after[1]
        has_floor = self._room.faces[1][below] < 0.5
        rises = np.where(is_wet[below], projection.surface[below] - projection.surface, 1)
        rests = np.where(has_floor, 1, (1.5 - 2 * rises).clip(0, 1) * is_wet)
        rests = np.where(is_wet | has_floor, rests, rests[below] * is_wet[below])
        # The crest of a wave rests on nothing either, but it is still the pool until it thins out or gathers speed.
        is_crest = wet_weight * (2 - particles.velocity[1] / _CREST_SPEED).clip(0, 1)
        pooled = np.maximum(self._cells.gather(rests), np.minimum(particles.pooled, 2 * is_crest))
        particles.pooled += (pooled - particles.pooled) * _share(_POOLING, dt)

        # Air is beaten in by jolts near the surface.
        gravities = np.sqrt((jolt * jolt).sum(axis=0)) / (dt * max(np.abs(self._physics.gravity).max(), 30))
        is_shallow = (1 - (particles.position[1] - particles.surface) / 8).clip(0, 1)
        particles.foam += (gravities - 1.5).clip(0, 10) * is_shallow * (2.2 * dt)
        particles.foam = (particles.foam * (1 - _share(_FOAM_FADE, dt)) - 0.05 * dt).clip(0, 1)


def _share(rate: float | Array, dt: float) -> float | Array:
    """How much of a gap closes in `dt`."""
    return rate * dt / (1 + rate * dt)
