"""The 2D camera, and the mapping between world and screen that it gives one frame."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect

ZOOM_RANGE = 1e-6, 1e6


@dataclass(slots=True)
class Camera:
    """Chooses which part of a 2D world is seen: the world point `center` is put in the middle of the screen.

    `zoom` is screen pixels per world unit. `angle` turns the camera clockwise, in degrees, so the world seems to
    turn the other way. `snap` scrolls by whole screen pixels, which keeps pixel art from shimmering.
    Methods take the screen's `size`, usually `r.size`, because one camera can serve any target.
    """

    center: Point = (0.0, 0.0)
    zoom: float = 1.0
    angle: float = 0.0
    snap: bool = False
    _followed: tuple[float, float] = field(default=(0.0, 0.0), init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        Projection.of(self, (1, 1))  # reports bad values now, not at the first frame

    def view(self, size: Point) -> Rect:
        """The smallest upright world rectangle that holds all that is in sight."""
        return Projection.of(self, size).view

    def to_screen(self, points: Point, size: Point) -> Array:
        """Screen positions of one world point or an (N, 2) array of them."""
        return Projection.of(self, size).to_screen(checks.point_array("points", points))

    def to_world(self, points: Point, size: Point) -> Array:
        """World positions of one screen point or an (N, 2) array of them."""
        return Projection.of(self, size).to_world(checks.point_array("points", points))

    def follow(
        self,
        target: Point,
        size: Point,
        *,
        dt: float | None = math.inf,
        lag: float = 0.15,
        slack: float | Point = 0.0,
        bounds: Rect | Point | None = None,
    ) -> None:
        """Call this in every update to ease towards `target`, a world point. Without `dt` it jumps there at once.

        `dt` is the seconds since the last update, and None is the same as leaving it out. A larger `lag` trails further
        behind: 63% of the gap is closed in that many seconds, at any frame rate. The target may stray `slack` world
        units from the centre before the camera moves. The view stays inside `bounds` (x, y, width, height), or is
        centred on them along an axis where they are smaller than it.
        """
        lag = checks.number("lag", lag, 0)
        share_of_gap = 1.0
        if lag and dt is not None and dt != math.inf:
            share_of_gap = 1 - math.exp(-checks.number("dt", dt, 0) / lag)
        aim = checks.point("target", target)
        gap = np.subtract(aim, self.center)
        allowed_gap = np.abs(checks.pair("slack", slack))
        excess = gap - np.clip(gap, -allowed_gap, allowed_gap)
        wanted = np.add(self.center, excess * share_of_gap)
        center = wanted
        if bounds is not None:
            area = checks.rect("bounds", bounds)
            room = np.maximum(np.subtract(area.size, self.view(size).size) / 2, 0)
            center = np.clip(wanted, area.center - room, area.center + room)
        self.center = float(center[0]), float(center[1])
        # `snap` rounds relative to the target. On an axis where the camera is at rest, that would make it jitter.
        is_moving = (center == wanted) & (np.abs(gap) > allowed_gap)
        x, y = np.where(is_moving, aim, 0).tolist()
        self._followed = x, y


@dataclass(frozen=True, slots=True)
class Projection:
    """A camera frozen for one screen size. All in float64, so that it is exact far from the origin."""

    size: tuple[float, float]
    center: tuple[float, float]
    zoom: float
    basis: Array  # 2x2, for row vectors: a world step @ basis is a screen step
    inverse: Array
    view: Rect

    @staticmethod
    def of(camera: Camera | None, size: Point) -> "Projection":
        """Check a camera's values and freeze them. With no camera, world units are screen pixels."""
        width, height = checks.point("size", size)
        if camera is None:
            return _project((width, height), center=(width / 2, height / 2), zoom=1.0, angle=0.0, snap_to=None)
        if not isinstance(camera, Camera):
            raise ArgumentError(f"camera must be a Camera or None, not {brief(camera)}")
        return _project(
            (width, height),
            center=checks.point("camera center", camera.center),
            zoom=checks.number("camera zoom", camera.zoom, *ZOOM_RANGE),
            angle=checks.number("camera angle", camera.angle),
            snap_to=camera._followed if camera.snap else None,
        )

    def to_screen(self, points: Point) -> Array:
        """Screen positions of world points."""
        return np.asarray(np.subtract(points, self.center) @ self.basis + np.divide(self.size, 2))

    def to_world(self, points: Point) -> Array:
        """World positions of screen points."""
        return np.asarray((points - np.divide(self.size, 2)) @ self.inverse + self.center)


@lru_cache(maxsize=16)
def _project(
    size: tuple[float, float],
    center: tuple[float, float],
    zoom: float,
    angle: float,
    snap_to: tuple[float, float] | None,
) -> Projection:
    # Rounding makes quarter turns exact, so that they keep the pixel grid.
    radians = math.radians(angle % 360)
    cosine = round(math.cos(radians) * 1e15) / 1e15 * zoom
    sine = round(math.sin(radians) * 1e15) / 1e15 * zoom
    basis = np.array([(cosine, -sine), (sine, cosine)]) + 0.0  # which leaves no negative zero
    inverse = basis.T / zoom**2
    half_width = size[0] / 2
    half_height = size[1] / 2
    x, y = center
    if snap_to is not None:
        # Rounding the target and its distance from the centre separately keeps it still on screen while both move.
        half = np.array([half_width, half_height])
        target = snap_to @ basis
        target_to_corner = center @ basis - target - half
        corner = np.floor(target + 0.5) + np.floor(target_to_corner + 0.5)
        x, y = ((corner + half) @ inverse).tolist()
    along = abs(cosine / zoom**2)
    across = abs(sine / zoom**2)
    reach_x = half_width * along + half_height * across
    reach_y = half_width * across + half_height * along
    view = Rect(x - reach_x, y - reach_y, 2 * reach_x, 2 * reach_y)
    return Projection(size=size, center=(x, y), zoom=zoom, basis=basis, inverse=inverse, view=view)
