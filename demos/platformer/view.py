"""The camera: it looks ahead of the diver, and shakes."""

import math

import renderer as rn
from renderer.play import Platformer

from .art import SIZE

ABOVE = 34  # how far over the diver's feet it looks


class View:
    def __init__(self, size: tuple[int, int], bounds: rn.Rect, body: Platformer) -> None:
        self._size, self._bounds, self._body = size, bounds, body
        self.camera = rn.Camera(zoom=max(size[0] / SIZE[0], size[1] / SIZE[1]), snap=True)
        self._jolt = self._ahead = self._floor = 0.0
        self.cut()

    def cut(self) -> None:
        """Go straight to the diver."""
        self._ahead, self._floor = 0, self._body.y
        self.camera.follow((self._body.x, self._floor - ABOVE), self._size, bounds=self._bounds)

    def shake(self, pixels: float) -> None:
        self._jolt = max(self._jolt, pixels)

    def update(self, dt: float) -> None:
        self._ahead += (self._body.facing * 50 - self._ahead) * dt * 1.5
        self._jolt = max(self._jolt - 14 * dt, 0)
        # It does not rise with a jump, so that the landing stays in sight.
        self._floor = self._body.y if self._body.ground or self._body.swimming else max(self._floor, self._body.y)
        target = self._body.x + round(self._ahead), self._floor - ABOVE
        self.camera.follow(target, self._size, dt=dt, lag=0.2, slack=(0, 6), bounds=self._bounds)

    @property
    def shaken(self) -> rn.Camera:
        if not self._jolt:
            return self.camera
        (x, y), jolt = self.camera.center, self._jolt
        camera = rn.Camera(zoom=self.camera.zoom, snap=True)
        target = x + jolt * math.sin(jolt * 7), y + jolt * math.cos(jolt * 9)
        camera.follow(target, self._size, bounds=self._bounds)
        return camera
