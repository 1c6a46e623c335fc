"""The lights and occluders that were added to a frame, and which of them reach the screen. Units are screen pixels."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from renderer.base.area import Area
from renderer.base.checks import Array
from renderer.base.color import premultiplied_rgb
from renderer.engine.call import Glow
from renderer.engine.recorder import Recorder
from renderer.engine.space import Space
from renderer.features.lights.outlines import without_seams

# A light as a call gives it, in the units of its space.
GIVEN_LIGHT = np.dtype(
    [
        ("position", "c16"),
        *((name, "f8") for name in ("radius", "height", "intensity", "angle", "cone", "softness")),
        ("tint", "u4"),
        ("shadows", "?"),
    ]
)
pack_given_light = struct.Struct("=8dI?").pack
# The same on the screen.
LIGHT = np.dtype(
    [
        ("center", "c16"),
        ("radius", "f8"),
        ("height", "f8"),
        ("tint", "<u4"),
        ("intensity", "f8"),
        ("direction", "c16"),  # of length 1
        ("spread", "f8"),  # half of its cone's angle, in radians
        ("softness", "f8"),
        ("shadows", "?"),
        ("area", "i8", 4),  # its clip, or the screen
    ]
)
# A light as light.vert reads it.
GPU_LIGHT = np.dtype(
    [
        ("box", "<f4", 4),  # the left, top, right and bottom of all that it reaches
        ("center", "<c8"),
        ("radius", "<f4"),
        ("height", "<f4"),
        ("color", "<f4", 3),
        ("spread", "<f4"),
        ("direction", "<c8"),
        ("own", "<c8"),  # where its shadows lie in the shadow map, or half the size of a glowing body
    ]
)
DEFAULT_HEIGHT = 0.4  # of the radius

# A function that takes a box of the screen (left, top, right, bottom), and returns at least those of a shape's edges
# that are in it. Edges are complex pairs in shape (N, 2), and run clockwise round what is solid.
Occluder: TypeAlias = Callable[[Array], Array]


@dataclass(slots=True)
class FrameLights:
    """All of a frame's lights and occluders. They have no depth, so they are not calls."""

    occluders: list[Occluder] = field(default_factory=list)
    occluders_are_one_grid: bool = False  # which has no seams
    _given: dict[tuple[Space, Area | None], list[bytes]] = field(default_factory=dict)  # by their space and their clip

    def add(self, recorder: Recorder, given: bytes) -> None:
        """Add any number of `GIVEN_LIGHT` records."""
        self._given.setdefault((recorder.space, recorder.frame.open_clip), []).append(given)

    def add_occluder(self, occluder: Occluder, *, is_grid: bool) -> None:
        self.occluders_are_one_grid = is_grid and not self.occluders
        self.occluders.append(occluder)

    def in_sight(self) -> tuple[Array, Array]:
        """The lights that reach the screen, twice over: as `LIGHT` records and as `GPU_LIGHT` records."""
        groups = [_on_screen(np.frombuffer(b"".join(given), GIVEN_LIGHT), *key) for key, given in self._given.items()]
        lights = groups[0] if len(groups) == 1 else np.concatenate([np.empty(0, LIGHT), *groups])
        boxes, seen = boxes_around(_extreme_points(lights), margin=0, areas=lights["area"])
        lights = lights[seen]
        gpu_lights = np.zeros(len(lights), GPU_LIGHT)
        for name in "center", "radius", "height", "spread", "direction":
            gpu_lights[name] = lights[name]
        gpu_lights["box"] = boxes[seen]
        gpu_lights["color"] = premultiplied_rgb(lights["tint"]) * lights["intensity"][:, None]
        return lights, gpu_lights

    def edges(self, lights: Array) -> Array:
        """The occluders' edges that may cast a shadow from any of these lights."""
        x = lights["center"].real
        y = lights["center"].imag
        reach = lights["radius"] + lights["softness"]
        box = np.array([(x - reach).min(), (y - reach).min(), (x + reach).max(), (y + reach).max()])
        edges = np.concatenate([np.empty((0, 2), complex), *(occluder(box) for occluder in self.occluders)])
        return edges if self.occluders_are_one_grid else without_seams(edges)


def _on_screen(given: Array, space: Space, clip: Area | None) -> Array:
    zoom = space.projection.zoom
    lights = np.empty(len(given), LIGHT)
    lights["center"] = space.to_screen(given["position"])
    for name in "radius", "height", "softness":
        lights[name] = given[name] * zoom
    for name in "tint", "intensity", "shadows":
        lights[name] = given[name]
    lights["direction"] = np.exp(1j * np.radians(given["angle"])) * (space.turn / zoom)
    lights["spread"] = np.radians(given["cone"]) / 2
    lights["area"] = clip or (0, 0, *space.projection.size)
    return lights


def glowing_bodies(glow: Glow, world: Space, area: Area) -> Array:
    """A `GPU_LIGHT` for each glowing rectangle whose light reaches an area of the screen."""
    zoom = abs(world.turn)
    centers = world.to_screen(world.origin) + glow.middles * world.turn
    directions = glow.directions * world.turn / zoom
    halves = glow.halves * zoom
    radii = glow.reach * zoom
    to_corners = np.column_stack([halves, -halves, halves.conj(), -halves.conj()]) * directions[:, None]
    bodies = np.zeros(len(centers), GPU_LIGHT)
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


def boxes_around(points: Array, margin: float | Array, areas: Array) -> tuple[Array, Array]:
    """A box of whole pixels around each row of complex points, grown by `margin` and cut down to an area.

    Returns the boxes as (left, top, right, bottom), and for each whether anything is left of it.
    """
    area_low = areas[..., :2]
    area_high = area_low + areas[..., 2:]
    low = np.column_stack([points.real.min(axis=1) - margin, points.imag.min(axis=1) - margin])
    high = np.column_stack([points.real.max(axis=1) + margin, points.imag.max(axis=1) + margin])
    low = low.clip(area_low, area_high)
    high = high.clip(area_low, area_high)
    return np.hstack([np.floor(low), np.ceil(high)]), np.asarray((low < high).all(axis=1))


def _extreme_points(lights: Array) -> Array:
    """For each light, a row of complex points whose box holds its cone.

    They are its tip, its two corners, and whichever of the circle's right, bottom, left and top it shines on.
    """
    direction = lights["direction"][:, None]
    spread = lights["spread"][:, None]
    axes = np.array([1, 1j, -1, -1j])
    shines_along = np.abs(np.angle(axes * direction.conj())) <= spread
    corners = direction * np.exp(spread * (1j, -1j))
    tip = np.zeros_like(direction)
    unit_points = np.hstack([axes * shines_along, corners, tip])
    return np.asarray(lights["center"][:, None] + unit_points * lights["radius"][:, None])
