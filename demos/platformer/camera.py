"""The camera: it looks ahead of the diver, and shakes."""

import math

import renderer as rn
from renderer.play import Platformer

from .art import SIZE

LOOK_ABOVE = 34  # the diver's feet
LOOK_AHEAD = 50


class ChaseCamera:
    """It steers an `rn.Camera` after a body, within the bounds of the room."""

    def __init__(self, body: Platformer, *, size: tuple[int, int], bounds: rn.Rect) -> None:
        self._body = body
        self._size = size
        self._bounds = bounds
        self._steady = rn.Camera(zoom=max(size[0] / SIZE[0], size[1] / SIZE[1]), snap=True)
        self.cut()

    def cut(self) -> None:
        """Go straight to the diver."""
        self._ahead = 0.0
        self._floor = self._body.y
        self._steady.follow((self._body.x, self._floor - LOOK_ABOVE), self._size, bounds=self._bounds)

    def update(self, dt: float) -> None:
        body = self._body
        self._ahead += (body.facing * LOOK_AHEAD - self._ahead) * dt * 1.5
        # It does not rise with a jump, so that the landing stays in sight.
        if body.ground or body.swimming or body.y > self._floor:
            self._floor = body.y
        target = body.x + round(self._ahead), self._floor - LOOK_ABOVE
        self._steady.follow(target, self._size, dt=dt, lag=0.2, slack=(0, 6), bounds=self._bounds)

    def shaken(self, pixels: float) -> rn.Camera:
        """The camera to draw with. A shake moves a copy, so that it does not disturb the easing."""
        if not pixels:
            return self._steady
        x, y = self._steady.center
        target = x + pixels * math.sin(pixels * 7), y + pixels * math.cos(pixels * 9)
        camera = rn.Camera(zoom=self._steady.zoom, snap=True)
        camera.follow(target, self._size, bounds=self._bounds)
        return camera
