"""Many short-lived points that move, kept in arrays so that all of them are updated at once."""

import math

import numpy as np

from renderer.base.checks import Array

MAX_PARTICLES = 1 << 22


class ParticleArrays:
    """The particles of an emitter, or the droplets or the foam of a pool.

    Each attribute is an array with one item for each living particle, oldest first. Positions and velocities are
    complex numbers, x + yj.
    """

    def __init__(self) -> None:
        self.position: Array = np.empty(0, np.complex128)
        self.velocity: Array = np.empty(0, np.complex64)
        self.progress: Array = np.empty(0, np.float32)  # through its life, from 0 to 1
        self.progress_rate: Array = np.empty(0, np.float32)  # one over its life in seconds
        self.size: Array = np.empty(0, np.float32)
        self.total_spin: Array = np.empty(0, np.float32)  # degrees over its whole life

    def __len__(self) -> int:
        return len(self.progress)

    @property
    def xy(self) -> Array:
        """The positions in shape (N, 2). It is a view, not a copy."""
        return self.position.view(np.float64).reshape(-1, 2)

    def add(
        self,
        count: int,
        *,
        position: Array | complex,
        velocity: Array | complex,
        progress_rate: Array | float,
        size: Array | float,
        progress: Array | float = 0,
        total_spin: Array | float = 0,
    ) -> None:
        """Append `count` particles. Each keyword is one value for all of them, or an array with one for each."""
        self.position = _extended(self.position, count, position)
        self.velocity = _extended(self.velocity, count, velocity)
        self.progress = _extended(self.progress, count, progress)
        self.progress_rate = _extended(self.progress_rate, count, progress_rate)
        self.size = _extended(self.size, count, size)
        self.total_spin = _extended(self.total_spin, count, total_spin)

    def advance(self, dt: float, *, gravity: complex = 0, drag: float = 0) -> None:
        """Move all particles on by `dt` seconds, and remove those whose life is over."""
        if not len(self):
            return
        self.progress += self.progress_rate * np.float32(dt)
        self.keep(self.progress < 1)
        # These are exact for constant gravity and drag, so that the path does not depend on the step.
        if drag > 1e-6:
            velocity_factor = -math.expm1(-drag * dt) / drag
            gravity_factor = (dt - velocity_factor) / drag
        else:
            velocity_factor = dt
            gravity_factor = dt * dt / 2
        self.position += self.velocity * np.float32(velocity_factor) + np.complex64(gravity * gravity_factor)
        if drag:
            self.velocity *= np.float32(math.exp(-drag * dt))
        self.velocity += np.complex64(gravity * velocity_factor)

    def keep(self, wanted: Array) -> None:
        """Remove the particles for which `wanted`, an array of booleans, is false."""
        if not wanted.all():
            rows = np.flatnonzero(wanted)
            for name, array in vars(self).items():
                setattr(self, name, array.take(rows, mode="wrap"))


def _extended(old: Array, count: int, values: Array | complex) -> Array:
    new = np.empty(len(old) + count, old.dtype)
    new[: len(old)] = old
    new[len(old) :] = values
    return new
