"""A vessel whose liquid stays level, and sloshes as it moves."""

import cmath
import math
from functools import lru_cache

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid

_GRAVITY = 900.0  # pixels a second squared
_MAX_TILT = 55.0  # degrees
_SLOSH_FREQUENCY = 11.0  # radians a second
_SLOSH_DAMPING = 3.2  # per second
_STEPS_PER_SECOND = 120
_SAMPLES = 4000  # about how many texels of an image are used to measure its area


class Vial:
    """A vessel whose liquid stays level, and sloshes as it moves. Draw it as any entity.

    The image `glass` is drawn at `depth`, and just under it the liquid, in the shape of the image `inside`. Set
    `position` (its middle), `angle` (degrees) and `fill` as you like, and call `update` in every step. `fill` is a
    share of the inside's area, from 0 to 1, so a flask holds as much upside down as upright.
    """

    def __init__(
        self,
        liquid: Liquid,
        inside: Image,
        position: Point,
        *,
        glass: Image | None = None,
        fill: float = 0.6,
        angle: float = 0,
        scale: float = 1,
        depth: float = 0,
    ) -> None:
        if not isinstance(inside, Image):
            raise ArgumentError(f"a vial's inside must be an image, not {brief(inside)}")
        self.liquid = liquid
        self.inside = inside
        self.glass = glass
        self.position: Point = checks.point("position", position)
        self.fill = fill
        self.angle = angle
        self.scale = checks.positive("scale", scale)
        self.depth = depth
        self.tilt = 0.0  # of the surface, in degrees
        self._inner_points = _inner_points(inside)
        self._tilt_speed = 0.0
        self._last_x = self.position[0]
        self._last_angle = angle
        self._last_speed: float | None = None  # along x

    def update(self, dt: float) -> None:
        """Slosh for `dt` seconds, in answer to how `position` and `angle` have changed since the last update."""
        if not checks.number("dt", dt, 0, 10):
            return
        x = checks.point("position", self.position)[0]
        angle = checks.number("angle", self.angle)
        speed = (x - self._last_x) / dt
        speed_change = 0.0 if self._last_speed is None else speed - self._last_speed
        # The surface swings about the slope at which it would rest under this acceleration. Turning drags it along.
        rest_tilt = math.degrees(math.atan2(speed_change, _GRAVITY * dt))
        turned = (angle - self._last_angle + 180) % 360 - 180
        self._tilt_speed += turned * 1.5
        steps = math.ceil(dt * _STEPS_PER_SECOND)
        for _ in range(steps):
            acceleration = (rest_tilt - self.tilt) * _SLOSH_FREQUENCY**2 - self._tilt_speed * _SLOSH_DAMPING
            self._tilt_speed += acceleration * dt / steps
            tilt = self.tilt + self._tilt_speed * dt / steps
            self.tilt = min(max(tilt, -_MAX_TILT), _MAX_TILT)
        self._last_x = x
        self._last_angle = angle
        self._last_speed = speed

    def render(self, frame: Frame) -> None:
        """Draw the liquid, and over it the glass if there is one."""
        depth = np.float32(checks.number("depth", self.depth))
        just_under = float(np.nextafter(depth, np.float32(-np.inf)))
        frame.mask(
            self.liquid,
            self.position,
            image=self.inside,
            anchor=0.5,
            angle=self.angle,
            scale=self.scale,
            fill=self._height_filled(),
            tilt=self.tilt,
            depth=just_under,
        )
        if self.glass is not None:
            frame.sprite(self.glass, self.position, anchor=0.5, angle=self.angle, scale=self.scale, depth=self.depth)

    def _height_filled(self) -> float:
        """Convert the vial's `fill`, a share of its area, to the mask's `fill`, a share of its height."""
        fill = checks.number("fill", self.fill, 0, 1)
        if fill in (0, 1) or not len(self._inner_points):
            return fill
        rotation = cmath.rect(1, math.radians(checks.number("angle", self.angle)))
        points = self._inner_points * rotation
        levels = points.imag - math.tan(math.radians(self.tilt)) * points.real
        dry_count = int(len(levels) * (1 - fill))
        surface = float(np.partition(levels, dry_count)[dry_count]) - 0.25  # in texels below the middle
        height = abs(rotation.imag) * self.inside.width + abs(rotation.real) * self.inside.height
        return min(max(0.5 - surface / height, 0.0), 1.0)


@lru_cache(maxsize=64)
def _inner_points(inside: Image) -> Array:
    """An even sample of the image's solid texels, as complex numbers measured from its middle."""
    stride = max(round(math.sqrt(inside.width * inside.height / _SAMPLES)), 1)
    y, x = np.nonzero(inside.read()[::stride, ::stride, 3] > 127)
    first_texel = complex(1 - inside.width, 1 - inside.height) / 2
    return np.asarray((x + 1j * y) * stride + first_texel)
