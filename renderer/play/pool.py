"""A pool with a surface of springs, and the droplets and foam that it throws up."""

import math
from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.features.liquids.mask_rows import MAX_TILT
from renderer.play.swarm import Swarm
from renderer.resources.shaders import Liquid

GRAVITY = 520.0
MAX_COLUMNS = 1 << 16
_SPRING = 14.0  # pulls each column back to the rest level, per second squared
_VISCOSITY = 0.006  # seconds; takes out ripples as short as a column
_FASTEST = 500.0  # a body that seems to move faster was put there


class Body(Protocol):
    @property
    def rect(self) -> Rect: ...


class Pool:
    """An entity. Ripples travel at `wave_speed`, bounce off the ends, and fade in about `fade` seconds.

    `spray` scales how many droplets a splash throws. Slow, quick-fading and with little spray is a thick liquid.
    """

    def __init__(
        self, liquid: Liquid, rect: Rect | Point, *, depth: float = 0, spacing: float = 4, wave_speed: float = 80,
        fade: float = 3, spray: float = 1, seed: int = 0,
    ) -> None:  # fmt: skip
        self.liquid = liquid
        self.rect = area = checks.rect("rect", rect)
        self.depth = depth
        self.wave_speed = checks.number("wave_speed", wave_speed, 0, 1e4)
        self.fade = checks.positive("fade", fade)
        self.spray = checks.number("spray", spray, 0, 100)
        checks.positive("the pool's height", area.height)
        count = math.ceil(checks.positive("the pool's width", area.width) / checks.number("spacing", spacing, 0.5))
        if count > MAX_COLUMNS:
            raise ArgumentError(f"the pool would have {count:,} columns; the limit is {MAX_COLUMNS:,}. Raise spacing")
        self._shares = np.linspace(0, 1, count + 1)
        self._dip, self._speed = np.zeros((2, count + 1))  # of the surface, downwards
        self._drops, self._froth = Swarm(), Swarm()
        self._bodies: dict[int, Rect] = {}
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))

    @property
    def _xs(self) -> Array:
        """Of the springs. `rect` may be changed, as when a pool drains."""
        return self.rect.x + self._shares * self.rect.width

    @property
    def _step(self) -> float:
        return self.rect.width / (len(self._shares) - 1)

    @property
    def _calm(self) -> bool:
        """Then it costs no steps, and one mask."""
        return bool(np.abs(self._speed).max() + np.abs(self._dip).max() <= 0.01)

    @property
    def droplets(self) -> Array:
        """Where those in the air are, in shape (N, 2)."""
        return self._drops.xy

    def surface(self, x: Any) -> Any:
        """The surface's y at `x`, a number or an array."""
        return self.rect.y + np.interp(x, self._xs, self._dip)

    def splash(self, x: float, speed: float = 200, *, width: float = 12) -> None:
        """As if something `width` wide fell in at `speed`, or with a negative speed leapt out."""
        x, speed, width = checks.number("x", x), checks.number("speed", speed), checks.positive("width", width)
        force = min(abs(speed), _FASTEST)
        self.push(x, math.copysign(force, speed) * 0.55, width=width)
        count = self._share(force / 16 * math.sqrt(width / 12) * self.spray * (1 if speed > 0 else 0.5))
        side = self._rng.uniform(-1, 1, count)
        velocity = side * (20 + force * 0.22) - 1j * self._rng.uniform(0.45, 1, count) * (50 + force * 0.5)
        self.drip(
            np.column_stack([x + side * width * 0.7, np.full(count, self.surface(x))]),
            velocity.view(float).reshape(-1, 2),
        )
        self.churn((x, self.surface(x) + width / 3), force / 70, size=width * 2)

    def push(self, x: float, speed: float, *, width: float = 12) -> None:
        """Move the surface down here, and up on either side, so that the pool keeps its volume."""
        x, speed, width = checks.number("x", x), checks.number("speed", speed), checks.positive("width", width)
        away = ((self._xs - x) / max(width * 0.7, self._step * 1.2)) ** 2
        self._speed += speed * (1 - 2 * away) * np.exp(-np.minimum(away, 50))

    def drip(self, positions: Any, velocities: Any = (0, 0), *, size: float = 9) -> None:
        """Let go of one droplet, or an (N, 2) array of them. They fall, and join the pool if they land in it."""
        position, velocity = (
            checks.point_array(*pair) @ (1, 1j) for pair in (("positions", positions), ("velocities", velocities))
        )
        if 1 not in (np.size(position), np.size(velocity)) and np.size(position) != np.size(velocity):
            raise ArgumentError(
                f"arrays of unequal length: {np.size(position)} positions, {np.size(velocity)} velocities"
            )
        count = np.broadcast(position, velocity).size
        sizes = checks.positive("size", size) * self._rng.uniform(0.55, 1.15, count)
        self._drops.add(count, position=position, velocity=velocity, pace=1 / 4, size=sizes)

    def churn(self, position: Point, amount: float = 1, *, size: float = 20) -> None:
        """Leave about `amount` patches of foam, which rise and fade."""
        count, rng = self._share(checks.number("amount", amount, 0, 1000)), self._rng
        if count:
            places = complex(*checks.point("position", position)) + rng.normal(0, size / 7, (count, 2)) @ (1, 1j)
            velocity = rng.normal(0, 12, count) - 14j
            self._froth.add(count, position=places, velocity=velocity, pace=rng.uniform(0.9, 1.6, count), size=size)

    def update(self, dt: float, bodies: Iterable[Body] = ()) -> None:
        """Bodies are anything with a `rect`. They splash as they enter and leave, and trail foam as they swim."""
        dt = checks.number("dt", dt, 0, 10)
        if not dt:
            return
        before, self._bodies = self._bodies, {}
        for body in bodies:
            if not isinstance(rect := getattr(body, "rect", None), Rect):
                raise ArgumentError(f"a body in a pool needs a `rect` that is an rn.Rect, and {brief(body)} has none")
            self._bodies[id(body)] = rect
            self._feel(before.get(id(body), rect), rect, dt)
        if not self._calm:
            self._ripple(dt)
        self._fall(dt)
        self._froth.advance(dt, 0, 0.5)

    def render(self, frame: Frame) -> None:
        if self._calm:
            frame.mask(self.liquid, self.rect.position, size=self.rect.size, depth=self.depth)
        else:
            self._render_columns(frame)
        if blobs := [
            make() for swarm, make in ((self._drops, self._droplets), (self._froth, self._foam)) if len(swarm)
        ]:
            rows = np.concatenate(blobs)
            frame.masks(
                self.liquid, rows[:, :2], size=rows[:, 2:4], angle=rows[:, 4], foam=rows[:, 5], anchor=0.5, soft=True,
                depth=self.depth,
            )  # fmt: skip

    def _render_columns(self, frame: Frame) -> None:
        area, xs, view = self.rect, self._xs, frame.view
        first, last = np.searchsorted(xs, (view.x - self._step, view.right + self._step)).tolist()
        xs, ys = xs[first:last], area.y + self._dip[first:last]
        if len(xs) > 1:
            top = math.floor(ys.min()) - 1
            # Columns overlap by a hair, or rounding could open a seam between two.
            size = self._step + 0.003, area.bottom - top
            fill = (area.bottom - (ys[:-1] + ys[1:]) / 2) / (area.bottom - top)
            tilt = np.degrees(np.arctan2(ys[1:] - ys[:-1], self._step)).clip(-MAX_TILT, MAX_TILT)
            corners = (xs[:-1] + 1j * top).view(float).reshape(-1, 2)
            frame.masks(self.liquid, corners, size=size, fill=fill, tilt=tilt, depth=self.depth)

    def _droplets(self) -> Array:
        """Rows of x, y, width, height, angle and foam. A fast drop is drawn out along its path."""
        drops = self._drops
        stretch = 1 + np.minimum(np.abs(drops.velocity) / 420, 0.7)
        size = drops.size * stretch, drops.size / np.sqrt(stretch)
        return np.array([*drops.xy.T, *size, np.angle(drops.velocity, deg=True), np.zeros(len(drops))]).T

    def _foam(self) -> Array:
        """The same rows."""
        area, froth = self.rect, self._froth
        x, y = froth.xy.T
        size = np.minimum(froth.size * np.minimum(0.5 + froth.spent * 3, 1), min(area.size))
        x = np.minimum(np.maximum(x, area.x + size / 3), area.right - size / 3)  # foam must not bulge out of the pool
        y = np.minimum(np.maximum(y, self.surface(x) + size * 0.26), area.bottom - size / 3)
        return np.array([x, y, size, size, np.zeros(len(froth)), 1 - froth.spent**2]).T

    def _feel(self, old: Rect, new: Rect, dt: float) -> None:
        x, y = new.center
        velocity = (complex(x, y) - complex(*old.center)) / dt
        if (
            not self.rect.x <= x <= self.rect.right
            or min(old.y, new.y) > self.rect.bottom
            or abs(velocity) > _FASTEST * 4
        ):
            return
        level, width = self.rect.y, max(new.width, 1)
        if old.bottom < level <= new.bottom or (new.bottom < level <= old.bottom):
            self.splash(x, velocity.imag, width=width)
        elif new.bottom >= level and abs(velocity) > 20:
            self.churn((x, y), abs(velocity) * dt / 9, size=width * 1.6)
            if new.y < level:  # it ploughs the surface up ahead of it
                self.push(x + math.copysign(width, velocity.real), -abs(velocity.real) * dt * 2.2, width=width)

    def _ripple(self, dt: float) -> None:
        # A wave may cross half a column in a step, or the springs would fly apart.
        pull = (self.wave_speed / self._step) ** 2
        steps = max(math.ceil(dt * max(math.sqrt(pull) * 2, pull * _VISCOSITY * 3, 30)), 1)
        step, dip, speed = dt / steps, self._dip, self._speed
        damping = math.exp(-5 * step / self.fade)
        for _ in range(steps):
            level = dip + speed * _VISCOSITY
            slope = (level[1:] - level[:-1]) * (pull * step)
            speed -= dip * (_SPRING * step)
            speed[:-1] += slope
            speed[1:] -= slope
            speed *= damping
            dip += speed * step
        np.clip(dip, -self.rect.height, self.rect.height * 0.9, out=dip)

    def _fall(self, dt: float) -> None:
        drops = self._drops
        if not len(drops):
            return
        drops.advance(dt, GRAVITY * 1j, 0)
        x, y = drops.xy.T
        over = (x >= self.rect.x) & (x <= self.rect.right)
        down = (drops.velocity.imag > 0) & (
            y > np.where(over, self.surface(x) + drops.size / 4, self.rect.y - drops.size / 4)
        )
        landed = down & over
        columns = np.rint((x[landed] - self.rect.x) / self._step).astype(int)
        np.add.at(self._speed, columns, drops.velocity.imag[landed] * drops.size[landed] ** 2 / 500)
        drops.keep(~down)

    def _share(self, expected: float) -> int:
        """A whole number that is `expected` on average."""
        return int(expected + self._rng.random())
