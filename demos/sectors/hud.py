"""What is drawn over the view: the sights, the score, and labels that follow things in the world."""

import numpy as np

import renderer as rn

from .robots import HEALTH, HEIGHT, Robot
from .shots import Wreck

FONT = rn.ASSETS / "platformer/game/font.png"
FONT_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!/-> "
CREAM = "#f6dcb4"
GOLD = "#f5ae45"
DARK = "#0b0e1ab0"
POINTS = 100  # for a robot
LABEL_SECONDS = 1.2


class Hud:
    def __init__(self, r: rn.Renderer) -> None:
        self._font = r.load_grid_font(FONT, (7, 10), FONT_CHARACTERS, spacing=-1)

    def render(self, f: rn.Frame, *, score: int, touring: bool) -> None:
        ticks = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        f.screen.lines(f.view.center + ticks * 3, f.view.center + ticks * 7, color=CREAM)
        f.screen.rect((6, 6), (82, 18), radius=4, color=DARK)
        f.screen.rect((6, 6), (82, 18), radius=4, outline=1, color=GOLD)
        f.screen.text(f"SCORE {score:05}", (47, 15), anchor=0.5, font=self._font, color=CREAM)
        if touring:
            f.screen.text("WASD TO WALK, CLICK TO SHOOT", (8, f.view.height - 16), font=self._font, color=CREAM)

    def label_robot(self, f: rn.Frame, view: rn.WorldView, robot: Robot) -> None:
        """Its health, over its head."""
        top = view.to_screen((robot.pose.x, robot.pose.y, robot.pose.z), height=HEIGHT + 80)
        if np.isfinite(top).all():
            pips = np.arange(HEALTH)
            places = top + np.outer(pips - (HEALTH - 1) / 2, (9, 0))
            f.screen.rects(places, (9, 6), anchor=0.5, color=DARK)
            f.screen.rects(places[: robot.health], (7, 4), anchor=0.5, color="#e8502e")

    def label_wreck(self, f: rn.Frame, view: rn.WorldView, wreck: Wreck) -> None:
        """Its points, floating up."""
        place = view.to_screen((wreck.pose.x, wreck.pose.y, wreck.pose.z), height=HEIGHT + 300 * wreck.age)
        if np.isfinite(place).all():
            f.screen.text(str(POINTS), place, font=self._font, scale=2, anchor=0.5, color=GOLD)
