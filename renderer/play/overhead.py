"""A map of a Build world from above, showing what a view visited."""

import cmath
import colorsys

import numpy as np

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.engine.frame_calls import TOP
from renderer.sectors import View


def draw_overhead(frame: Frame, view: View, *, span: float = 20_000) -> None:
    """Over the whole screen, `span` units high and with the eye looking up.

    Visited sectors are filled, portals are red, and each bunch has a colour of its own.
    """
    if not isinstance(view, View):
        raise ArgumentError(f"expected the View that f.world() returns, not {brief(view)}")
    screen, eye, world = frame.screen, view._eye, view.world
    middle = complex(screen.view.width / 2, screen.view.height * 0.68)
    turn = -1j / eye.forward * screen.view.height / checks.positive("span", span)

    def placed(points: Array) -> Array:
        on_screen = (points - eye.position) * turn + middle
        return np.stack([on_screen.real, on_screen.imag], axis=-1)

    screen.rect((0, 0), screen.view.size, color="#0b0e1ac8", depth=TOP - 1)
    for sector in view.sectors:
        for triangle in world.triangles(sector):
            screen.polygon(placed(triangle @ (1, 1j)), color="#6fe3f038")
    starts, stops = placed(world._geometry.wall_ends)
    screen.lines(
        starts,
        stops,
        color=np.where(world.walls["nextsector"][:, None] < 0, (195, 221, 224), (150, 50, 60)),
        smooth=True,
    )
    for number, bunch in enumerate(view.bunches):
        color = tuple(round(channel * 255) for channel in colorsys.hsv_to_rgb(number * 0.618 % 1, 0.7, 1))
        screen.lines(starts[bunch], stops[bunch], color=color, width=3, smooth=True)
    arrow = [
        middle + cmath.rect(size, angle - cmath.pi / 2) for size, angle in ((9, 0), (7, 2.5), (2, cmath.pi), (7, -2.5))
    ]
    screen.polygon([(corner.real, corner.imag) for corner in arrow], color="#f5ae45", smooth=True)
    counts = f"{len(view.sectors)} visited   {len(view.bunches)} bunches   {len(view.sprites)} sprites"
    screen.text(f"sector {view.sector}   {counts}", (8, 4))
