"""A stream of soft masks that falls into a pool."""

import math

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.play.pool import GRAVITY, Pool

# The stream is a grid of blobs: columns of them side by side, and a new row at every interval.
_COLUMN_SPACING = 5.0  # pixels
_ROW_INTERVAL = 1 / 22  # seconds


class Waterfall:
    """A stream that falls into a pool and stirs it. Call `update` in every step, and draw it as any entity.

    It takes the pool's liquid and depth, so the two merge. `position` is the middle of its lip, and `width` is in
    pixels. `velocity` is how it leaves the lip, in pixels a second: give it some x for a spout. Set `flowing` to stop
    and start it.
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
        columns = max(round(self.width / _COLUMN_SPACING), 1)
        self._column_offsets = ((np.arange(columns) + 0.5) / columns - 0.5) * self.width * 0.85
        self._newest_row_age = 0.0
        # Both have the newest row first. It starts in full flow, or dry.
        self._jitter = self._rng.random((self._row_count, columns, 2))  # of each blob: in time, and sideways
        self._row_is_wet = np.full(len(self._jitter), self.flowing)

    @property
    def _fall_time(self) -> float:
        """Seconds from the lip to just under the surface. The lip and the pool may both be moved."""
        drop = min(max(self.pool.rect.y - self.position[1], 0), 1e5) + 4
        speed = self._velocity.imag
        return (math.sqrt(speed * speed + 2 * GRAVITY * drop) - speed) / GRAVITY

    @property
    def _row_count(self) -> int:
        return math.ceil(self._fall_time / _ROW_INTERVAL) + 1

    @property
    def boxes(self) -> Array:
        """Rows of x, y, width and height that together hold the stream now in the air, from the top down."""
        fall_time = self._fall_time
        row_ages = np.flatnonzero(self._row_is_wet) * _ROW_INTERVAL + self._newest_row_age
        row_ages = row_ages[row_ages < fall_time]
        # Each of these three is a pair of arrays: for where the boxes start, and for where they end.
        age = np.minimum(row_ages + np.array([[0], [_ROW_INTERVAL]]), fall_time)
        x = self.position[0] + self._velocity.real * age
        y = self.position[1] + (self._velocity.imag + GRAVITY * age / 2) * age
        left = np.minimum(x[0], x[1]) - self.width / 2
        top = np.minimum(y[0], y[1])
        width = abs(x[1] - x[0]) + self.width
        height = abs(y[1] - y[0])
        return np.array([left, top, width, height]).T

    def touches(self, rect: Rect | Point) -> bool:
        """Whether the stream that is now in the air overlaps a rectangle, such as a player's."""
        box = checks.rect("rect", rect)
        x, y, width, height = self.boxes.T
        overlaps_in_x = (x < box.right) & (box.x < x + width)
        overlaps_in_y = (y < box.bottom) & (box.y < y + height)
        return bool((overlaps_in_x & overlaps_in_y).any())

    def update(self, dt: float) -> None:
        """Move the stream on by `dt` seconds, and stir the pool where it lands. Update the pool too."""
        dt = checks.number("dt", dt, 0, 10)
        new_rows, self._newest_row_age = divmod(self._newest_row_age + dt, _ROW_INTERVAL)
        landing_x = self.position[0] + self._velocity.real * self._fall_time
        row_count = self._row_count
        if row_count != len(self._jitter):
            self._jitter = np.resize(self._jitter, (row_count, *self._jitter.shape[1:]))
            self._row_is_wet = self._row_is_wet.take(np.arange(row_count), mode="clip")
        for _ in range(int(new_rows)):
            self._add_row()
            if self._row_is_wet[-1] and self.pool.rect.x <= landing_x <= self.pool.rect.right:
                self._stir_pool(landing_x)

    def render(self, frame: Frame) -> None:
        """Draw the stream, as soft masks of the pool's liquid."""
        if not self._row_is_wet.any():
            return
        rows = np.flatnonzero(self._row_is_wet)
        jitter = self._jitter[self._row_is_wet]
        time_jitter = jitter[..., 0]
        side_jitter = jitter[..., 1]
        lip = complex(*self.position)
        age = (rows[:, None] + time_jitter * 0.3) * _ROW_INTERVAL + self._newest_row_age
        velocity = self._velocity + 1j * GRAVITY * age
        position = lip + self._column_offsets + (self._velocity + velocity) / 2 * age
        position += (side_jitter - 0.5) * age * 7  # blobs drift apart as they fall

        # Each blob ends at the lip and the pool, which also makes those just poured grow out smoothly.
        from_lip = np.abs(position - lip - self._column_offsets)
        to_bottom = np.maximum(self.pool.rect.bottom - position.imag, 0)
        length = np.abs(velocity) * _ROW_INTERVAL * 3.4 + 6
        length = np.minimum(length, from_lip * 3 + 5)
        length = np.minimum(length, to_bottom * 3)

        in_air = age < self._fall_time
        thickness = _COLUMN_SPACING * (1.9 + 0.5 * side_jitter[in_air])
        frame.masks(
            self.pool.liquid,
            position[in_air].view(float).reshape(-1, 2),
            size=np.column_stack([length[in_air], thickness]),
            angle=np.angle(velocity[in_air], deg=True),
            anchor=0.5,
            soft=True,
            depth=self.pool.depth,
        )

    def _add_row(self) -> None:
        """Start a row at the lip, in place of the oldest."""
        self._jitter = np.roll(self._jitter, 1, axis=0)
        self._jitter[0] = self._rng.random(self._jitter.shape[1:])
        self._row_is_wet = np.roll(self._row_is_wet, 1)
        self._row_is_wet[0] = self.flowing

    def _stir_pool(self, landing_x: float) -> None:
        """Make the wave and foam, and perhaps the droplet, of one row that lands."""
        pool = self.pool
        rng = self._rng
        x = landing_x + rng.uniform(-0.5, 0.5) * self.width
        pool.push(x, rng.uniform(-25, 45), width=10)
        pool.churn((x, pool.rect.y + rng.uniform(2, 12)), self.width / 22, size=26)
        if rng.random() < pool.spray * 0.7:
            velocity = rng.normal(0, 45), -rng.uniform(50, 130)
            pool.drip((x, pool.surface(x) - 2), velocity, size=6.5)
