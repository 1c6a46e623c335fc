"""A pool of liquid that ripples, and the droplets and foam that it throws up."""

import math
from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.features.liquids.calls import area_in_sight
from renderer.features.liquids.mask_rows import MAX_TILT
from renderer.play.foam import Foam, round_randomly
from renderer.play.particle_arrays import ParticleArrays
from renderer.play.pool_surface import PoolSurface
from renderer.resources.shaders import Liquid

GRAVITY = 520.0  # pixels a second squared
MAX_COLUMNS = 1 << 16
SEAM_OVERLAP = 0.003  # of masks that stand side by side, or rounding could open a seam between two
_MAX_SPLASH_SPEED = 500.0  # pixels a second; anything faster makes no bigger splash
_TELEPORT_SPEED = 2000.0  # a body that seems to move faster was put there, and makes no splash
_DROPLET_LIFE = 4  # seconds


class Body(Protocol):
    """Anything with a `rect`, such as a `Platformer`."""

    @property
    def rect(self) -> Rect:
        """The box that it takes up in the world."""


class BodyTracker:
    """Remembers where bodies were at the last update."""

    def __init__(self) -> None:
        self._rects: dict[int, Rect] = {}  # by the body's id

    def moves(self, bodies: Iterable[Body]) -> list[tuple[Rect, Rect]]:
        """Where each was, and where it is now."""
        rects = {}
        for body in bodies:
            rect = getattr(body, "rect", None)
            if rect is None:
                raise ArgumentError(f"a body in a pool needs a `rect`, and {brief(body)} has none")
            rects[id(body)] = checks.rect("a body's rect", rect)
        moves = [(self._rects.get(key, rect), rect) for key, rect in rects.items()]
        self._rects = rects
        return moves


def wave_columns(xs: Array, ys: Array, floors: Array | float) -> tuple[Array, dict[str, Any]]:
    """The positions and keywords of `Frame.masks` for columns whose surfaces join these springs."""
    top = math.floor(ys.min()) - 1
    heights = np.broadcast_to(floors - top, len(xs) - 1)
    width = (xs[-1] - xs[0]) / len(heights)
    return (xs[:-1] + 1j * top).view(float).reshape(-1, 2), {
        "size": np.column_stack([np.full(len(heights), width + SEAM_OVERLAP), heights]),
        "fill": (floors - (ys[:-1] + ys[1:]) / 2) / heights,
        "tilt": np.degrees(np.arctan2(ys[1:] - ys[:-1], width)).clip(-MAX_TILT, MAX_TILT),
    }


class Pool:
    """A rectangle of liquid that ripples and splashes. Call `update` in every step, and draw it as any entity.

    Ripples travel at `wave_speed` pixels a second, bounce off the ends, and die away in about `fade` seconds. `spray`
    scales how many droplets a splash throws. For a thick liquid, lower all three. The surface is made of columns about
    `spacing` pixels wide. `rect` may be changed at any time, as when a pool drains.
    """

    def __init__(
        self,
        liquid: Liquid,
        rect: Rect | Point,
        *,
        depth: float = 0,
        spacing: float = 4,
        wave_speed: float = 80,
        fade: float = 3,
        spray: float = 1,
        seed: int = 0,
    ) -> None:
        self.liquid = liquid
        self.rect = rect
        self.depth = depth
        self.wave_speed = checks.number("wave_speed", wave_speed, 0, 1e4)
        self.fade = checks.positive("fade", fade)
        self.spray = checks.number("spray", spray, 0, 100)
        checks.positive("the pool's height", self.rect.height)
        width = checks.positive("the pool's width", self.rect.width)
        columns = math.ceil(width / checks.number("spacing", spacing, 0.5))
        if columns > MAX_COLUMNS:
            raise ArgumentError(f"the pool would have {columns:,} columns; the limit is {MAX_COLUMNS:,}. Raise spacing")
        self._springs = PoolSurface(columns)
        self._droplets = ParticleArrays()
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))
        self._foam = Foam(self._rng)
        self._swimmers = BodyTracker()

    @property
    def rect(self) -> Rect:
        """Where the liquid lies when it is still. It may be set to a `Rect`, or to (x, y, width, height)."""
        return self._rect

    @rect.setter
    def rect(self, rect: Rect | Point) -> None:
        self._rect = checks.rect("rect", rect)

    @property
    def level(self) -> float:
        """The y of the still surface. Set it to fill or drain the pool: its floor stays, and it is empty at that."""
        return self.rect.y

    @level.setter
    def level(self, y: float) -> None:
        floor = self.rect.bottom
        y = min(checks.number("level", y), floor)
        self.rect = self.rect._replace(y=y, height=floor - y)

    @property
    def _is_at_rest(self) -> bool:
        return self._springs.is_calm and not len(self._droplets) and not len(self._foam)

    @property
    def _spring_xs(self) -> Array:
        return self.rect.x + self._springs.fractions * self.rect.width

    @property
    def _column_width(self) -> float:
        return self.rect.width / self._springs.columns

    @property
    def droplets(self) -> Array:
        """Where the droplets that are in the air are, in shape (N, 2)."""
        return self._droplets.xy

    def surface(self, x: Any) -> Any:
        """The y of the surface at `x`, waves included, for things that float. `x` is a number or an array."""
        return self.rect.y + np.interp(x, self._spring_xs, self._springs.offsets)

    def splash(self, x: float, speed: float = 200, *, width: float = 12) -> None:
        """Make a wave, droplets and foam, as if something `width` pixels wide fell in at `speed` pixels a second.

        With a negative speed it leapt out.
        """
        x = checks.number("x", x)
        speed = checks.number("speed", speed)
        width = checks.positive("width", width)
        force = min(abs(speed), _MAX_SPLASH_SPEED)
        self.push(x, math.copysign(force, speed) * 0.55, width=width)

        expected = force / 16 * math.sqrt(width / 12) * self.spray
        count = round_randomly(expected if speed > 0 else expected * 0.5, self._rng)
        side = self._rng.uniform(-1, 1, count)
        lift = self._rng.uniform(0.45, 1, count)
        surface = self.surface(x)
        positions = np.column_stack([x + side * width * 0.7, np.full(count, surface)])
        velocities = np.column_stack([side * (20 + force * 0.22), -lift * (50 + force * 0.5)])
        self.drip(positions, velocities)
        self.churn((x, surface + width / 3), force / 70, size=width * 2)

    def push(self, x: float, speed: float, *, width: float = 12) -> None:
        """Make just a wave, by pushing about `width` pixels of the surface down at `speed` pixels a second.

        The surface rises on either side, so that the pool keeps its volume.
        """
        x = checks.number("x", x)
        speed = checks.number("speed", speed)
        width = checks.positive("width", width)
        spread = max(width * 0.7, self._column_width * 1.2)
        distance_squared = ((self._spring_xs - x) / spread) ** 2
        self._springs.speeds += speed * (1 - 2 * distance_squared) * np.exp(-np.minimum(distance_squared, 50))

    def drip(self, positions: Any, velocities: Any = (0, 0), *, size: float = 9) -> None:
        """Let go of one droplet, or an (N, 2) array of them. They fall, and join the pool if they land in it.

        `velocities` are in pixels a second, and each droplet is about `size` pixels across.
        """
        position = checks.point_array("positions", positions) @ (1, 1j)
        velocity = checks.point_array("velocities", velocities) @ (1, 1j)
        if 1 not in (np.size(position), np.size(velocity)) and np.size(position) != np.size(velocity):
            raise ArgumentError(
                f"arrays of unequal length: {np.size(position)} positions, {np.size(velocity)} velocities"
            )
        count = np.broadcast(position, velocity).size
        sizes = checks.positive("size", size) * self._rng.uniform(0.55, 1.15, count)
        self._droplets.add(count, position=position, velocity=velocity, progress_rate=1 / _DROPLET_LIFE, size=sizes)

    def churn(self, position: Point, amount: float = 1, *, size: float = 20) -> None:
        """Leave about `amount` patches of foam, each up to `size` pixels across, which rise and fade."""
        middle = complex(*checks.point("position", position))
        self._foam.churn(middle, checks.number("amount", amount, 0, 1000), size=size)

    def update(self, dt: float, bodies: Iterable[Body] = ()) -> None:
        """Move the waves, droplets and foam on by `dt` seconds.

        `bodies` are anything with a `rect`; give the same objects in every step. They splash as they enter and leave,
        and trail foam as they swim.
        """
        dt = checks.number("dt", dt, 0, 10)
        if not dt:
            return
        for old, new in self._swimmers.moves(bodies):
            self._react_to_body(old, new, dt)
        if not self._springs.is_calm:
            self._springs.advance(
                dt,
                columns_per_second=self.wave_speed / self._column_width,
                fade=self.fade,
                pool_height=self.rect.height,
            )
        self._move_droplets(dt)
        self._foam.advance(dt)

    def render(self, frame: Frame) -> None:
        """Draw the pool, its droplets and its foam, all as masks of its liquid."""
        if self._springs.is_calm or self.rect.height <= 0:
            frame.mask(self.liquid, self.rect.position, size=self.rect.size, depth=self.depth)
        else:
            self._render_columns(frame)
        self._render_droplets_and_foam(frame)

    def _render_columns(self, frame: Frame) -> None:
        """Draw the columns that are in view, each as a mask whose surface joins two springs."""
        area = self.rect
        view = area_in_sight(frame.view, self.liquid)
        column_width = self._column_width
        all_xs = self._spring_xs
        first, last = np.searchsorted(all_xs, (view.x - column_width, view.right + column_width)).tolist()
        xs = all_xs[first:last]
        ys = area.y + self._springs.offsets[first:last]
        if len(xs) < 2:
            return
        # When the pool has been lowered, a trough may be deeper than what is left.
        positions, shapes = wave_columns(xs, np.minimum(ys, area.bottom), area.bottom)
        frame.masks(self.liquid, positions, **shapes, depth=self.depth)

    def _render_droplets_and_foam(self, frame: Frame) -> None:
        parts = []
        if len(self._droplets):
            parts.append(self._droplet_rows())
        if len(self._foam):
            parts.append(self._foam_rows())
        if not parts:
            return
        rows = np.concatenate(parts)
        frame.masks(
            self.liquid,
            rows[:, :2],
            size=rows[:, 2:4],
            angle=rows[:, 4],
            foam=rows[:, 5],
            anchor=0.5,
            soft=True,
            depth=self.depth,
        )

    def _droplet_rows(self) -> Array:
        """Rows of x, y, width, height, angle and foam. A fast droplet is stretched along its path."""
        droplets = self._droplets
        x, y = droplets.xy.T
        stretch = 1 + np.minimum(np.abs(droplets.velocity) / 420, 0.7)
        width = droplets.size * stretch
        height = droplets.size / np.sqrt(stretch)
        angle = np.angle(droplets.velocity, deg=True)
        return np.array([x, y, width, height, angle, np.zeros(len(droplets))]).T

    def _foam_rows(self) -> Array:
        """Rows of x, y, width, height, angle and foam. A patch is kept from bulging out of the pool."""
        area = self.rect
        foam = self._foam
        x, y = foam.xy.T
        size = np.minimum(foam.sizes(), min(area.size))
        x = np.minimum(np.maximum(x, area.x + size / 3), area.right - size / 3)
        y = np.minimum(np.maximum(y, self.surface(x) + size * 0.26), area.bottom - size / 3)
        return np.array([x, y, size, size, np.zeros(len(foam)), foam.strengths()]).T

    def _react_to_body(self, old: Rect, new: Rect, dt: float) -> None:
        """Splash or leave foam for a body that has moved from `old` to `new`."""
        x, y = new.center
        velocity = (complex(x, y) - complex(*old.center)) / dt
        speed = abs(velocity)
        is_beside = not self.rect.x <= x <= self.rect.right
        is_below = min(old.y, new.y) > self.rect.bottom
        if is_beside or is_below or speed > _TELEPORT_SPEED:
            return
        level = self.rect.y
        width = max(new.width, 1)
        has_entered = old.bottom < level <= new.bottom
        has_left = new.bottom < level <= old.bottom
        if has_entered or has_left:
            self.splash(x, velocity.imag, width=width)
        elif new.bottom >= level and speed > 20:
            self.churn((x, y), speed * dt / 9, size=width * 1.6)
            if new.y < level:  # it sticks out, so it raises a wave ahead of it
                ahead = x + math.copysign(width, velocity.real)
                self.push(ahead, -abs(velocity.real) * dt * 2.2, width=width)

    def _move_droplets(self, dt: float) -> None:
        """Let the droplets fall. Those that land push the surface, and those that miss vanish at its level."""
        droplets = self._droplets
        if not len(droplets):
            return
        droplets.advance(dt, gravity=GRAVITY * 1j)
        x, y = droplets.xy.T
        over_pool = (x >= self.rect.x) & (x <= self.rect.right)
        lowest = np.where(over_pool, self.surface(x) + droplets.size / 4, self.rect.y - droplets.size / 4)
        finished = (droplets.velocity.imag > 0) & (y > lowest)
        landed = finished & over_pool
        springs = np.rint((x[landed] - self.rect.x) / self._column_width).astype(int)
        impacts = droplets.velocity.imag[landed] * droplets.size[landed] ** 2 / 500
        np.add.at(self._springs.speeds, springs, impacts)
        droplets.keep(~finished)
