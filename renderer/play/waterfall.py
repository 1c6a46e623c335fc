"""A stream of soft masks that falls into a pool."""

import math

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.play.pool import GRAVITY, Pool

_LANE = 5.0  # between the strands of the stream
_BEAT = 1 / 22  # seconds between the blobs of a strand


class Waterfall:
    """An entity. It takes the pool's liquid and depth, so the two merge. `position` is the middle of its lip.

    `velocity` is how it leaves the lip: give it some x for a spout. Set `flowing` to stop and start it.
    """

    def __init__(
        self,
        pool: Pool,
        position: Point,
        *,
        width: float = 16,
        velocity: Point = (0, 60),
        flowing: bool = True,
        seed: int = 0,
    ) -> None:
        if not isinstance(pool, Pool):
            raise ArgumentError(f"a waterfall falls into a Pool, not {brief(pool)}")
        self.pool = pool
        self.position = checks.point("position", position)
        self.width = checks.number("width", width, 1, 4096)
        self.flowing = bool(flowing)
        self._velocity = complex(*checks.point("velocity", velocity))
        checks.number("the height of the waterfall above its pool", pool.rect.y - self.position[1], 1, 1e5)
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))
        lanes = max(round(self.width / _LANE), 1)
        self._across = ((np.arange(lanes) + 0.5) / lanes - 0.5) * self.width * 0.85
        # A row of blobs for each beat that is in the air, newest first. It starts in full flow, or dry.
        self._clock = 0.0
        self._blobs = self._rng.random((math.ceil(self._fall_time / _BEAT) + 1, lanes, 2))
        self._poured = np.full(len(self._blobs), self.flowing)

    @property
    def _fall_time(self) -> float:
        """To just under the surface. The lip and the pool may both be moved."""
        drop, speed = min(max(self.pool.rect.y - self.position[1], 0), 1e5) + 4, self._velocity.imag
        return (math.sqrt(speed * speed + 2 * GRAVITY * drop) - speed) / GRAVITY

    @property
    def boxes(self) -> Array:
        """Rows of x, y, width and height that together hold the stream now in the air, from the top down."""
        youngest = np.flatnonzero(self._poured) * _BEAT + self._clock
        age = np.minimum(youngest[youngest < self._fall_time] + np.array([[0], [_BEAT]]), self._fall_time)
        x = self.position[0] + self._velocity.real * age
        y = self.position[1] + (self._velocity.imag + GRAVITY * age / 2) * age
        return np.array(
            [np.minimum(*x) - self.width / 2, np.minimum(*y), abs(x[1] - x[0]) + self.width, abs(y[1] - y[0])]
        ).T

    def touches(self, rect: Rect | Point) -> bool:
        box, (x, y, width, height) = checks.rect("rect", rect), self.boxes.T
        return bool(((x < box.right) & (box.x < x + width) & (y < box.bottom) & (box.y < y + height)).any())

    def update(self, dt: float) -> None:
        pool, rng = self.pool, self._rng
        beats, self._clock = divmod(self._clock + checks.number("dt", dt, 0, 10), _BEAT)
        foot = self.position[0] + self._velocity.real * self._fall_time
        if (wanted := math.ceil(self._fall_time / _BEAT) + 1) != len(self._blobs):
            self._blobs = np.resize(self._blobs, (wanted, *self._blobs.shape[1:]))
            self._poured = self._poured.take(np.arange(wanted), mode="clip")
        for _ in range(int(beats)):
            self._blobs, self._poured = np.roll(self._blobs, 1, axis=0), np.roll(self._poured, 1)
            self._blobs[0], self._poured[0] = rng.random(self._blobs.shape[1:]), self.flowing
            if self._poured[-1] and pool.rect.x <= foot <= pool.rect.right:
                x = foot + rng.uniform(-0.5, 0.5) * self.width
                pool.push(x, rng.uniform(-25, 45), width=10)
                pool.churn((x, pool.rect.y + rng.uniform(2, 12)), self.width / 22, size=26)
                if rng.random() < pool.spray * 0.7:
                    pool.drip((x, pool.surface(x) - 2), (rng.normal(0, 45), -rng.uniform(50, 130)), size=6.5)

    def render(self, frame: Frame) -> None:
        if not self._poured.any():
            return
        blobs, beats = self._blobs[self._poured], np.flatnonzero(self._poured)
        age = (beats[:, None] + blobs[..., 0] * 0.3) * _BEAT + self._clock
        velocity = self._velocity + 1j * GRAVITY * age
        place = complex(*self.position) + self._across + (self._velocity + velocity) / 2 * age
        place += (blobs[..., 1] - 0.5) * age * 7  # strands wander apart as they fall
        length = np.abs(velocity) * _BEAT * 3.4 + 6
        # Each blob ends at the lip and the pool, which also makes those just poured grow out smoothly.
        length = np.minimum(length, np.abs(place - complex(*self.position) - self._across) * 3 + 5)
        length = np.minimum(length, np.maximum(self.pool.rect.bottom - place.imag, 0) * 3)
        shown = age < self._fall_time
        size = np.column_stack([length[shown], _LANE * (1.9 + 0.5 * blobs[..., 1][shown])])
        xy, angle = place[shown].view(float).reshape(-1, 2), np.angle(velocity[shown], deg=True)
        frame.masks(self.pool.liquid, xy, size=size, angle=angle, anchor=0.5, soft=True, depth=self.pool.depth)
