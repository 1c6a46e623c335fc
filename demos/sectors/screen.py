"""The screen on the hall's wall: a canvas that shows where everyone is."""

import cmath

import numpy as np

import renderer as rn
from renderer.sectors import Pose, World

from .art import ART
from .places import xy
from .robots import Robot

GLASS = 16, 26, 96, 64  # in the picture of its frame
UNITS_PER_PIXEL = 240
ORIGIN = np.array([21, 31])  # the pixel of the world's (0, 0)


class Screen:
    """Give `canvas` to a wall as its image, and the wall shows whatever `redraw` last drew."""

    def __init__(self, r: rn.Renderer) -> None:
        self._frame = r.load_image(ART / "screen_frame.png")
        self.canvas = r.make_canvas(self._frame.size)

    def redraw(self, world: World, eye: Pose, robots: list[Robot], time: float) -> None:
        corners = np.column_stack([world.walls["x"], world.walls["y"]]) / UNITS_PER_PIXEL + ORIGIN
        blips = [(robot.pose.x, robot.pose.y) for robot in robots if robot.health > 0]
        player = np.array([eye.x, eye.y]) / UNITS_PER_PIXEL + ORIGIN
        sweep = cmath.rect(100, time * 3)
        with self.canvas.frame() as f:
            f.sprite(self._frame, (0, 0))
            with f.clip(GLASS):
                f.circle(player, time * 30 % 45 + 1, outline=1, color="#266468")
                f.line(player, player + xy(sweep), color="#3f8f85")
                f.lines(corners, corners[world.walls["point2"]], color="#6fe3f0")
                f.circles(np.reshape(blips, (-1, 2)) / UNITS_PER_PIXEL + ORIGIN, 2, color="#e8502e")
                f.circle(player, 2, color="white")
