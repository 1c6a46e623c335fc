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

_GRAVITY = 900.0
_STEEPEST = 55.0  # degrees
_SWING, _SETTLING = 11.0, 3.2  # radians a second; per second


class Vial:
    """An entity: `glass` drawn at `depth`, and just under it the liquid, in the shape of `inside`.

    Set `position` (its middle), `angle` and `fill` as you like, and call `update`. `fill` is a share of the
    inside's area, so a flask holds as much upside down as upright.
    """

    def __init__(
        self, liquid: Liquid, inside: Image, position: Point, *, glass: Image | None = None, fill: float = 0.6,
        angle: float = 0, scale: float = 1, depth: float = 0,
    ) -> None:  # fmt: skip
        if not isinstance(inside, Image):
            raise ArgumentError(f"a vial's inside must be an image, not {brief(inside)}")
        self.liquid, self.inside, self.glass = liquid, inside, glass
        self.position: Point = checks.point("position", position)
        self.fill, self.angle, self.scale, self.depth = fill, angle, checks.positive("scale", scale), depth
        self.tilt = 0.0  # of the surface, in degrees
        self._points = _inner_points(inside)
        self._tilt_speed = 0.0
        self._last: tuple[float, float, float | None] = self.position[0], angle, None  # x, angle, speed along x

    def update(self, dt: float) -> None:
        if not checks.number("dt", dt, 0, 10):
            return
        x, angle = checks.point("position", self.position)[0], checks.number("angle", self.angle)
        last_x, last_angle, last_speed = self._last
        speed = (x - last_x) / dt
        # The surface swings about the slope at which it would rest under this acceleration. Turning drags it along.
        rest = math.degrees(math.atan2(speed - (speed if last_speed is None else last_speed), _GRAVITY * dt))
        self._tilt_speed += ((angle - last_angle + 180) % 360 - 180) * 1.5
        steps = math.ceil(dt * 120)
        for _ in range(steps):
            self._tilt_speed += ((rest - self.tilt) * _SWING**2 - self._tilt_speed * _SETTLING) * dt / steps
            self.tilt = min(max(self.tilt + self._tilt_speed * dt / steps, -_STEEPEST), _STEEPEST)
        self._last = x, angle, speed

    def render(self, frame: Frame) -> None:
        place, angle, scale = self.position, self.angle, self.scale
        under = float(np.nextafter(np.float32(checks.number("depth", self.depth)), np.float32(-np.inf)))
        frame.mask(
            self.liquid,
            place,
            image=self.inside,
            anchor=0.5,
            angle=angle,
            scale=scale,
            fill=self._height_filled(),
            tilt=self.tilt,
            depth=under,
        )
        if self.glass is not None:
            frame.sprite(self.glass, place, anchor=0.5, angle=angle, scale=scale, depth=self.depth)

    def _height_filled(self) -> float:
        """The mask's `fill`, a share of its height, that leaves our share of the area under the surface."""
        fill = checks.number("fill", self.fill, 0, 1)
        if fill in (0, 1) or not len(self._points):
            return fill
        turn = cmath.rect(1, math.radians(checks.number("angle", self.angle)))
        points = self._points * turn
        levels = points.imag - math.tan(math.radians(self.tilt)) * points.real
        dry = int(len(levels) * (1 - fill))
        height = abs(turn.imag) * self.inside.width + abs(turn.real) * self.inside.height
        return min(max(0.5 - (float(np.partition(levels, dry)[dry]) - 0.25) / height, 0.0), 1.0)


@lru_cache(maxsize=64)
def _inner_points(inside: Image) -> Array:
    """Up to some thousands of the image's solid texels, measured from its middle."""
    stride = max(round(math.sqrt(inside.width * inside.height / 4000)), 1)
    y, x = np.nonzero(inside.read()[::stride, ::stride, 3] > 127)
    return np.asarray((x + 1j * y) * stride + complex(1 - inside.width, 1 - inside.height) / 2)
