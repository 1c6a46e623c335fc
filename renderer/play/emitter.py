"""Particles: the light form of entity."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import Color, to_rgba
from renderer.base.errors import ArgumentError, brief
from renderer.play.swarm import MAX_POINTS, Swarm
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid, Material

Spread: TypeAlias = float | tuple[float, float]  # one value, or the range from which each particle draws its own

_STAGES = 256  # of a life, at which size, colour and frame are tabulated


class Emitter:
    """An entity. It draws sprites of `image`, or with `liquid` masks, or with neither squares.

    Lists are over a particle's life, from birth to death: a list of images is its frames, and `sizes` and `colors`
    are evenly spaced stops. `position`, `rate`, `angle`, `gravity`, `drag` and `depth` may be changed at any time.
    """

    def __init__(
        self, position: Point = (0, 0), *, image: Image | Sequence[Image] | None = None, liquid: Liquid | None = None,
        rate: float = 0, life: Spread = 1, speed: Spread = 0, angle: Spread = (0, 360), area: Point = (0, 0),
        gravity: Point = (0, 0), drag: float = 0, spin: Spread = 0, scale: Spread = 1,
        sizes: float | Sequence[float] | None = None, colors: Color | Sequence[Color] = "white", depth: float = 0,
        blend: str = "alpha", material: Material | None = None, limit: int = 1_000_000, seed: int = 0,
    ) -> None:  # fmt: skip
        """`angle` is the direction of flight, clockwise from the right; `area` is a box around `position` in which
        they are born; `drag` is how fast they lose speed, per second; `spin` is in degrees a second.

        `sizes` are widths in pixels, by default the image's, and each particle multiplies them by its own `scale`.
        """
        self.position: Point = checks.point("position", position)
        self.rate, self.angle, self.gravity, self.drag, self.depth = rate, angle, gravity, drag, depth
        self.life, self.speed, self.spin, self.scale, self.area = life, speed, spin, scale, area
        self.liquid, self.blend, self.material = liquid, blend, material
        self.limit = int(checks.number("limit", checks.integer("limit", limit), 0, MAX_POINTS))
        self._images = [] if image is None else list(image) if isinstance(image, Sequence) else [image]
        if not all(isinstance(each, Image) for each in self._images):
            raise ArgumentError(f"image must be an image or a list of them, not {brief(image)}")
        natural = self._images[0].width if self._images else 8 if liquid else 2
        stops = [natural] if sizes is None else sizes if isinstance(sizes, Sequence | np.ndarray) else [sizes]
        self._sizes = _tabulate("sizes", [checks.number("sizes", size, 0) for size in stops]).astype(np.float32)
        self._natural = natural
        one_color = not isinstance(colors, list) or (len(colors) > 0 and isinstance(colors[0], int))
        self._colors = _gradient([colors] if one_color else colors)
        self._frames = np.arange(_STAGES) * len(self._images) // _STAGES
        self._swarm = Swarm()
        self._owed = 0.0
        self._was_at: Point | None = None
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))
        self._spawn(0, self.position, None)  # checks the settings

    def __len__(self) -> int:
        return len(self._swarm)

    @property
    def positions(self) -> Array:
        """Of the living particles, oldest first, in shape (N, 2)."""
        return self._swarm.xy

    def burst(self, count: int, position: Point | None = None) -> None:
        """Past `limit`, new particles are left out."""
        self._spawn(checks.integer("count", count, 0), self.position if position is None else position, None)

    def update(self, dt: float) -> None:
        dt = checks.number("dt", dt, 0)
        self._swarm.advance(dt, complex(*checks.point("gravity", self.gravity)), checks.number("drag", self.drag, 0))
        due, self._owed = divmod(self._owed + checks.number("rate", self.rate, 0) * dt + 1e-9, 1)
        if due:
            self._spawn(int(due), self.position, dt)
        self._was_at = checks.point("position", self.position)

    def render(self, frame: Frame) -> None:
        swarm = self._swarm
        if not len(swarm):
            return
        stage = np.minimum(swarm.spent * np.float32(_STAGES), _STAGES - 1).astype(np.intp)
        size = swarm.size * self._sizes.take(stage, mode="wrap")
        tint = self._colors.take(stage, mode="wrap").view(np.uint8).reshape(-1, 4)
        common: dict[str, Any] = {
            "depth": self.depth,
            "anchor": 0.5,
            "angle": swarm.turn * swarm.spent if swarm.turn.any() else 0,
        }
        if self._images:
            common |= {"scale": size / np.float32(self._natural), "tint": tint}
            common |= {"index": self._frames.take(stage, mode="wrap")} if len(self._images) > 1 else {}
        if self.liquid and self._images:
            frame.masks(self.liquid, swarm.xy, image=self._images, **common)
        elif self.liquid:
            frame.masks(self.liquid, swarm.xy, size=size, tint=tint, soft=True, **common)
        elif self._images:
            frame.sprites(self._images, swarm.xy, blend=self.blend, material=self.material, **common)
        else:
            frame.rects(swarm.xy, size, color=tint, blend=self.blend, **common)

    def _spawn(self, count: int, position: Point, over: float | None) -> None:
        """With `over`, their births are spread through that many past seconds, so that a stream has no gaps."""
        count = max(min(count, self.limit - len(self)), 0)
        life = self._draw("life", self.life, count, 1e-6)
        velocity = self._draw("speed", self.speed, count) * np.exp(
            1j * np.radians(self._draw("angle", self.angle, count))
        )
        scatter = (self._rng.random((count, 2)) - 0.5) * checks.pair("area", self.area)
        place = (scatter + checks.point("position", position)) @ (1, 1j)
        age = np.linspace(over, 0, count, endpoint=False) if over else np.zeros(count)
        if over and self._was_at is not None:  # each is born where the emitter was then
            place = place + np.subtract(self._was_at, position) @ (1, 1j) * age / over
        gravity = complex(*checks.point("gravity", self.gravity))
        self._swarm.add(
            count,
            position=place + (velocity + gravity * age / 2) * age,
            velocity=velocity + gravity * age,
            spent=age / life,
            pace=1 / life,
            size=self._draw("scale", self.scale, count, 0),
            turn=self._draw("spin", self.spin, count) * life,
        )
        if (age >= life).any():
            self._swarm.keep(self._swarm.spent < 1)

    def _draw(self, name: str, spread: Spread, count: int, least: float = -1e9) -> Array:
        low, high = (checks.number(name, end, least, 1e9) for end in checks.pair(name, spread))
        return low + (high - low) * self._rng.random(count)


def _tabulate(name: str, stops: Sequence[float] | Array) -> Array:
    if not len(stops):
        raise ArgumentError(f"{name} must not be empty")
    return np.interp(np.linspace(0, 1, _STAGES), np.linspace(0, 1, len(stops)), stops)


def _gradient(colors: Any) -> Array:
    """Colours as words. They are mixed premultiplied, so that a fade to "transparent" does not pass through grey."""
    stops = np.array([to_rgba(color, "colors") for color in colors], float).reshape(-1, 4)
    alpha = _tabulate("colors", stops[:, 3])
    channels = [_tabulate("colors", channel * stops[:, 3]) / np.maximum(alpha, 1e-9) for channel in stops.T[:3]]
    return np.asarray(np.rint(np.column_stack([*channels, alpha])).astype(np.uint8).view("<u4")[:, 0])
