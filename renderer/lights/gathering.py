"""A frame's lights, in screen pixels."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from renderer.checks import Array

# As calls give them. A direction is a complex number of length 1, and `spread` is half a cone's angle in radians.
LIGHT = np.dtype(
    [("center", "c16"), ("radius", "f8"), ("height", "f8"), ("tint", "<u4"), ("intensity", "f8"), ("direction", "c16"),
     ("spread", "f8"), ("softness", "f8"), ("shadows", "?")]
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


@dataclass(slots=True)
class Lights:
    singles: list[tuple[Any, ...]] = field(default_factory=list)
    bulks: list[Array] = field(default_factory=list)
    occluders: list[Occluder] = field(default_factory=list)

    def in_sight(self, size: tuple[int, int]) -> tuple[Array, Array]:
        """Those that reach the screen, as `LIGHT` and as `SHINING`."""
        lights = np.concatenate([np.array(self.singles, LIGHT), *self.bulks])
        # A cone lies within its tip, its two corners, and the points of the compass that it takes in.
        direction, spread = lights["direction"][:, None], lights["spread"][:, None]
        compass = np.array([1, 1j, -1, -1j])
        taken_in = np.abs(np.angle(compass * direction.conj())) <= spread
        rim = np.hstack([compass * taken_in, direction * np.exp(spread * (1j, -1j)), direction * 0])
        boxes, seen = boxes_around(lights["center"][:, None] + rim * lights["radius"][:, None], 0, size)
        lights = lights[seen]
        shining = np.zeros(len(lights), SHINING)
        for name in "center", "radius", "height", "spread", "direction":
            shining[name] = lights[name]
        shining["box"], shining["color"] = boxes[seen], colors_of(lights["tint"]) * lights["intensity"][:, None]
        return lights, shining

    def edges(self, lights: Array) -> Array:
        """Those that may shade any of these lights."""
        center, reach = lights["center"], lights["radius"] + lights["softness"]
        x, y = center.real, center.imag
        box = np.array([(x - reach).min(), (y - reach).min(), (x + reach).max(), (y + reach).max()])
        return np.concatenate([np.empty((0, 2), complex), *(occluder(box) for occluder in self.occluders)])


def glowing_bodies(
    center: Array, direction: Any, half: Array, radius: Any, color: Array, size: tuple[int, int]
) -> Array:
    """As `SHINING`: rectangles that light all within `radius` of them."""
    bodies = np.zeros(len(center), SHINING)
    bodies["center"], bodies["direction"], bodies["own"], bodies["color"] = center, direction, half, color
    bodies["radius"], bodies["height"], bodies["spread"] = radius, radius * DEFAULT_HEIGHT, np.pi
    corners = np.column_stack([half, -half, half.conj(), -half.conj()]) * bodies["direction"][:, None]
    bodies["box"], seen = boxes_around(center[:, None] + corners, bodies["radius"], size)
    return bodies[seen & (bodies["radius"] > 0)]


def boxes_around(points: Array, margin: Any, size: tuple[int, int]) -> tuple[Array, Array]:
    """For each row of complex points, its box within the screen on even pixels, and whether anything is left of it."""
    low = np.column_stack([points.real.min(axis=1) - margin, points.imag.min(axis=1) - margin]).clip(0, size)
    high = np.column_stack([points.real.max(axis=1) + margin, points.imag.max(axis=1) + margin]).clip(0, size)
    return np.hstack([np.floor(low / 2), np.ceil(high / 2)]) * 2, np.asarray((low < high).all(axis=1))


def colors_of(tints: Array) -> Array:
    """RGBA8 words as premultiplied red, green and blue."""
    channels = np.ascontiguousarray(tints).view(np.uint8).reshape(-1, 4) / 255
    return np.asarray(channels[:, :3] * channels[:, 3:])


def merged(middles: Array, halves: Array, origin: complex, cell: float) -> tuple[Array, Array]:
    """One box for all those whose middles share a cell of a grid, as complex middles and half sizes.

    A pool is hundreds of thin columns, which would each light nearly the same pixels.
    """
    cells = np.floor((middles - (origin.real, origin.imag)) / cell) @ (1, 1j)
    order = np.argsort(cells)
    starts = np.flatnonzero(np.diff(cells[order], prepend=np.inf))
    low, high = (
        np.minimum.reduceat((middles - halves)[order], starts),
        np.maximum.reduceat((middles + halves)[order], starts),
    )
    return (high + low) @ (0.5, 0.5j), (high - low) @ (0.5, 0.5j)
