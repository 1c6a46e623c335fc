"""Particles, such as smoke, dust and embers, which are updated and drawn in bulk."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import Color, to_rgba
from renderer.base.errors import ArgumentError, brief
from renderer.play.particle_arrays import MAX_PARTICLES, ParticleArrays
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid, Material

Spread: TypeAlias = float | tuple[float, float]  # one value, or the range from which each particle picks its own

_TABLE_LENGTH = 256  # size, colour and frame are looked up in tables with this many entries for a life
_MASK_WIDTH = 8  # pixels, when there is neither an image nor `sizes`
_SQUARE_WIDTH = 2


class Emitter:
    """A source of particles. Call `update` in every step, and draw it as you would any entity.

    Particles are born steadily at `rate`, or all at once by `burst`. They are drawn as sprites of `image`, as masks
    of `liquid`, or with neither as squares. `len(emitter)` is how many are alive.

    `position`, `rate`, `angle`, `gravity`, `drag` and `depth` may be changed at any time.
    """

    def __init__(
        self,
        position: Point = (0, 0),
        *,
        image: Image | Sequence[Image] | None = None,
        liquid: Liquid | None = None,
        rate: float = 0,
        life: Spread = 1,
        speed: Spread = 0,
        angle: Spread = (0, 360),
        area: Point = (0, 0),
        gravity: Point = (0, 0),
        drag: float = 0,
        spin: Spread = 0,
        scale: Spread = 1,
        sizes: float | Sequence[float] | None = None,
        colors: Color | Sequence[Color] = "white",
        depth: float = 0,
        blend: str = "alpha",
        material: Material | None = None,
        limit: int = 1_000_000,
        seed: int = 0,
    ) -> None:
        """`rate` particles are born each second, in a box of the size `area` around `position`. At most `limit` live.

        `life` (seconds), `speed` (pixels a second), `angle` (the direction of flight, in degrees clockwise from the
        right), `spin` (degrees a second) and `scale` are each one value, or a range (low, high) from which every
        particle picks its own. `gravity` is in pixels a second squared. A larger `drag` slows particles sooner: they
        lose 63% of their speed in 1 / `drag` seconds.

        Lists run over a particle's life, from birth to death: a list of images is its frames, and `sizes` and
        `colors` are evenly spaced stops. `sizes` are widths in pixels, by default the image's, and each particle
        multiplies them by its own `scale`.
        """
        self.position: Point = checks.point("position", position)
        self.rate = rate
        self.angle = angle
        self.gravity = gravity
        self.drag = drag
        self.depth = depth
        self.life = life
        self.speed = speed
        self.spin = spin
        self.scale = scale
        self.area = area
        self.liquid = liquid
        self.blend = blend
        self.material = material
        self.limit = int(checks.number("limit", checks.integer("limit", limit), 0, MAX_PARTICLES))

        self._images = _image_list(image)
        plain_width = _MASK_WIDTH if liquid else _SQUARE_WIDTH
        self._natural_width = self._images[0].width if self._images else plain_width
        self._size_table = _size_table(self._natural_width if sizes is None else sizes)
        self._color_table = _color_table(colors)
        self._frame_table = np.arange(_TABLE_LENGTH) * len(self._images) // _TABLE_LENGTH

        self._particles = ParticleArrays()
        self._birth_fraction = 0.0  # of a particle, carried over to the next update
        self._last_position: Point | None = None
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))
        self._spawn(0, self.position)  # checks the settings

    def __len__(self) -> int:
        return len(self._particles)

    @property
    def positions(self) -> Array:
        """Where the living particles are, oldest first, in shape (N, 2)."""
        return self._particles.xy

    def burst(self, count: int, position: Point | None = None) -> None:
        """Add `count` particles at once, at `position` or else at the emitter. Any past `limit` are left out."""
        count = checks.integer("count", count, 0)
        self._spawn(count, self.position if position is None else position)

    def update(self, dt: float) -> None:
        """Move the particles on by `dt` seconds, remove the dead, and add those that `rate` calls for."""
        dt = checks.number("dt", dt, 0)
        gravity = complex(*checks.point("gravity", self.gravity))
        drag = checks.number("drag", self.drag, 0)
        self._particles.advance(dt, gravity=gravity, drag=drag)
        rate = checks.number("rate", self.rate, 0)
        births, self._birth_fraction = divmod(self._birth_fraction + rate * dt + 1e-9, 1)
        if births:
            self._spawn(int(births), self.position, during=dt)
        self._last_position = checks.point("position", self.position)

    def render(self, frame: Frame) -> None:
        """Draw all the living particles, in one bulk call."""
        particles = self._particles
        if not len(particles):
            return
        entry = np.minimum(particles.progress * np.float32(_TABLE_LENGTH), _TABLE_LENGTH - 1).astype(np.intp)
        size = particles.size * self._size_table.take(entry, mode="wrap")
        tint = self._color_table.take(entry, mode="wrap").view(np.uint8).reshape(-1, 4)
        angle = particles.total_spin * particles.progress if particles.total_spin.any() else 0
        style: dict[str, Any] = {"depth": self.depth, "anchor": 0.5, "angle": angle}
        if self._images:
            style["scale"] = size / np.float32(self._natural_width)
            style["tint"] = tint
        if len(self._images) > 1:
            style["index"] = self._frame_table.take(entry, mode="wrap")

        if self.liquid and self._images:
            frame.masks(self.liquid, particles.xy, image=self._images, **style)
        elif self.liquid:
            frame.masks(self.liquid, particles.xy, size=size, tint=tint, soft=True, **style)
        elif self._images:
            frame.sprites(self._images, particles.xy, blend=self.blend, material=self.material, **style)
        else:
            frame.rects(particles.xy, size, color=tint, blend=self.blend, **style)

    def _spawn(self, count: int, position: Point, *, during: float = 0) -> None:
        """Add particles. Their births are spread over the last `during` seconds, so that a stream has no gaps."""
        count = max(min(count, self.limit - len(self)), 0)
        life = self._pick("life", self.life, count, least=1e-6)
        speed = self._pick("speed", self.speed, count)
        direction = np.radians(self._pick("angle", self.angle, count))
        velocity = speed * np.exp(1j * direction)
        scatter = (self._rng.random((count, 2)) - 0.5) * checks.pair("area", self.area)
        birthplace = (scatter + checks.point("position", position)) @ (1, 1j)
        age = np.linspace(during, 0, count, endpoint=False) if during else np.zeros(count)
        if during and self._last_position is not None:  # each is born where the emitter was then
            way_back = np.subtract(self._last_position, position) @ (1, 1j)
            birthplace = birthplace + way_back * age / during
        gravity = complex(*checks.point("gravity", self.gravity))
        self._particles.add(
            count,
            position=birthplace + (velocity + gravity * age / 2) * age,
            velocity=velocity + gravity * age,
            progress=age / life,
            progress_rate=1 / life,
            size=self._pick("scale", self.scale, count, least=0),
            total_spin=self._pick("spin", self.spin, count) * life,
        )
        if (age >= life).any():
            self._particles.keep(self._particles.progress < 1)

    def _pick(self, name: str, spread: Spread, count: int, *, least: float = -1e9) -> Array:
        """Check a setting, and return `count` random values from its range."""
        low, high = (checks.number(name, end, least, 1e9) for end in checks.pair(name, spread))
        return low + (high - low) * self._rng.random(count)


def _image_list(image: Image | Sequence[Image] | None) -> list[Image]:
    if image is None:
        return []
    images = list(image) if isinstance(image, Sequence) else [image]
    if not all(isinstance(each, Image) for each in images):
        raise ArgumentError(f"image must be an image or a list of them, not {brief(image)}")
    return images


def _size_table(sizes: float | Sequence[float]) -> Array:
    listed = sizes if isinstance(sizes, Sequence | np.ndarray) else [sizes]
    stops = [checks.number("sizes", size, 0) for size in listed]
    return _interpolate("sizes", stops).astype(np.float32)


def _color_table(colors: Any) -> Array:
    """The colours over a life, each packed into 32 bits.

    They are mixed premultiplied, so that a fade to "transparent" does not pass through grey.
    """
    is_one_color = not isinstance(colors, list) or (len(colors) > 0 and isinstance(colors[0], int))
    listed = [colors] if is_one_color else colors
    stops = np.array([to_rgba(color, "colors") for color in listed], float).reshape(-1, 4)
    alpha = _interpolate("colors", stops[:, 3])
    premultiplied = [_interpolate("colors", channel * stops[:, 3]) for channel in stops.T[:3]]
    rgb = [channel / np.maximum(alpha, 1e-9) for channel in premultiplied]
    rgba = np.rint(np.column_stack([*rgb, alpha])).astype(np.uint8)
    return np.asarray(rgba.view("<u4")[:, 0])


def _interpolate(name: str, stops: Sequence[float] | Array) -> Array:
    """Stretch evenly spaced stops to the length of a table."""
    if not len(stops):
        raise ArgumentError(f"{name} must not be empty")
    return np.interp(np.linspace(0, 1, _TABLE_LENGTH), np.linspace(0, 1, len(stops)), stops)
