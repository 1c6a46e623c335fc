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

_GOLDEN_RATIO = 0.618  # steps of this much round the hues keep neighbouring bunches apart
_ARROW = (9, 0), (7, 2.5), (2, cmath.pi), (7, -2.5)  # its corners: pixels from the eye, and radians from straight up


def draw_overhead(frame: Frame, view: View, *, span: float = 20_000) -> None:
    """Draw a map of a Build world from above, to show what a view visited. `view` is what `frame.world` returned.

    The map covers the screen, is `span` world units high, and turns so that the eye looks up the screen. Visited
    sectors are filled, portals are red, and each bunch of walls has a colour of its own.
    """
    if not isinstance(view, View):
        raise ArgumentError(f"expected the View that f.world() returns, not {brief(view)}")
    screen = frame.screen
    eye = view._eye
    world = view.world
    eye_on_screen = complex(screen.view.width / 2, screen.view.height * 0.68)
    turn_and_scale = -1j / eye.forward * screen.view.height / checks.positive("span", span)

    def to_screen(points: Array) -> Array:
        on_screen = (points - eye.position) * turn_and_scale + eye_on_screen
        return np.stack([on_screen.real, on_screen.imag], axis=-1)

    screen.rect((0, 0), screen.view.size, color="#0b0e1ac8", depth=TOP - 1)
    for sector in view.sectors:
        for triangle in world.triangles(sector):
            screen.polygon(to_screen(triangle @ (1, 1j)), color="#6fe3f038")

    starts, stops = to_screen(world._geometry.wall_ends)
    is_solid = world.walls["nextsector"][:, None] < 0
    screen.lines(starts, stops, color=np.where(is_solid, (195, 221, 224), (150, 50, 60)), smooth=True)
    for number, bunch in enumerate(view.bunches):
        hue = number * _GOLDEN_RATIO % 1
        color = tuple(round(channel * 255) for channel in colorsys.hsv_to_rgb(hue, 0.7, 1))
        screen.lines(starts[bunch], stops[bunch], color=color, width=3, smooth=True)

    arrow = [eye_on_screen + cmath.rect(distance, angle - cmath.pi / 2) for distance, angle in _ARROW]
    screen.polygon([(corner.real, corner.imag) for corner in arrow], color="#f5ae45", smooth=True)
    counts = f"{len(view.sectors)} visited   {len(view.bunches)} bunches   {len(view.sprites)} sprites"
    screen.text(f"sector {view.sector}   {counts}", (8, 4))
