"""A frame's lights, in screen pixels."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from renderer.base.area import Area
from renderer.base.checks import Array
from renderer.base.color import premultiplied_rgb
from renderer.engine.call import Glow
from renderer.engine.space import Space
from renderer.features.lights.outlines import without_seams

# As calls give them. A direction is a complex number of length 1, and `spread` is half a cone's angle in radians.
LIGHT = np.dtype(
    [("center", "c16"), ("radius", "f8"), ("height", "f8"), ("tint", "<u4"), ("intensity", "f8"), ("direction", "c16"),
     ("spread", "f8"), ("softness", "f8"), ("shadows", "?"), ("area", "i8", 4)]
)  # fmt: skip
# As light.vert reads them. `own` is where its shadows lie in their map, or half the size of a glowing body.
SHINING = np.dtype(
    [("box", "<f4", 4), ("center", "<c8"), ("radius", "<f4"), ("height", "<f4"), ("color", "<f4", 3), ("spread", "<f4"),
     ("direction", "<c8"), ("own", "<c8")]
)  # fmt: skip
DEFAULT_HEIGHT = 0.4  # of the radius

# Given a box of the screen (left, top, right, bottom), at least the edges in it, as complex pairs in shape (N, 2).
# They run clockwise round what is solid.
Occluder: TypeAlias = Callable[[Array], Array]


class SingleLight(NamedTuple):
    """The fields of one `LIGHT`."""

    center: complex
    radius: float
    height: float
    tint: int
    intensity: float
    direction: complex
    spread: float
    softness: float
    shadows: bool
    area: Area


@dataclass(slots=True)
class Lights:
    """All of a frame's lights and occluders. They have no depth, so they are not calls."""

    singles: list[SingleLight] = field(default_factory=list)
    bulks: list[Array] = field(default_factory=list)
    occluders: list[Occluder] = field(default_factory=list)

    def in_sight(self) -> tuple[Array, Array]:
        """Those that reach the screen, as `LIGHT` and as `SHINING`."""
        lights = np.concatenate([np.array(self.singles, LIGHT), *self.bulks])
        # A cone lies within its tip, its two corners, and the points of the compass that it takes in.
        direction, spread = lights["direction"][:, None], lights["spread"][:, None]
        compass = np.array([1, 1j, -1, -1j])
        taken_in = np.abs(np.angle(compass * direction.conj())) <= spread
        rim = np.hstack([compass * taken_in, direction * np.exp(spread * (1j, -1j)), direction * 0])
        boxes, seen = boxes_around(lights["center"][:, None] + rim * lights["radius"][:, None], 0, lights["area"])
        lights = lights[seen]
        shining = np.zeros(len(lights), SHINING)
        for name in "center", "radius", "height", "spread", "direction":
            shining[name] = lights[name]
        shining["box"], shining["color"] = boxes[seen], premultiplied_rgb(lights["tint"]) * lights["intensity"][:, None]
        return lights, shining

    def edges(self, lights: Array) -> Array:
        """Those that may shade any of these lights."""
        center, reach = lights["center"], lights["radius"] + lights["softness"]
        x, y = center.real, center.imag
        box = np.array([(x - reach).min(), (y - reach).min(), (x + reach).max(), (y + reach).max()])
        edges = np.concatenate([np.empty((0, 2), complex), *(occluder(box) for occluder in self.occluders)])
        return without_seams(edges)


def glowing_bodies(glow: Glow, world: Space, area: Area) -> Array:
    """Those of its rectangles whose light reaches an area of the screen, as `SHINING`."""
    zoom = abs(world.turn)
    centers = world.to_screen(world.origin) + glow.middles * world.turn
    directions = glow.directions * world.turn / zoom
    halves = glow.halves * zoom
    radii = glow.reach * zoom
    to_corners = np.column_stack([halves, -halves, halves.conj(), -halves.conj()]) * directions[:, None]
    bodies = np.zeros(len(centers), SHINING)
    bodies["box"], seen = boxes_around(centers[:, None] + to_corners, radii, np.array(area))
    with np.errstate(over="ignore"):
        bodies["center"] = centers
        bodies["direction"] = directions
        bodies["own"] = halves
        bodies["radius"] = radii
        bodies["height"] = radii * DEFAULT_HEIGHT
    bodies["color"] = glow.colors
    bodies["spread"] = np.pi
    return bodies[seen & (bodies["radius"] > 0)]


def boxes_around(points: Array, margin: Any, areas: Array) -> tuple[Array, Array]:
    """For each row of complex points, its box in whole pixels within an area, and whether anything is left of it."""
    first, last = areas[..., :2], areas[..., :2] + areas[..., 2:]
    low = np.column_stack([points.real.min(axis=1) - margin, points.imag.min(axis=1) - margin]).clip(first, last)
    high = np.column_stack([points.real.max(axis=1) + margin, points.imag.max(axis=1) + margin]).clip(first, last)
    return np.hstack([np.floor(low), np.ceil(high)]), np.asarray((low < high).all(axis=1))
