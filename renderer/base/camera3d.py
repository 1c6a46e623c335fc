"""The perspective camera for models. Z is up."""

import math
from dataclasses import dataclass

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.matrices import matrix44

MAX_PITCH = 89.0
_DEPTH_RANGE = 20_000  # the farthest over the nearest, past which 24 bits of depth start to flicker


@dataclass(slots=True)
class Camera3D:
    """A perspective camera for models. It stands at `position` and looks at `target`. Z is up.

    `fov` is the degrees from the top of the view to its bottom. Setting `view_distance` culls what lies further
    than that from the camera. Nothing closer than `near` is drawn; by default that is as close as the scene's
    depth allows.
    """

    position: Point = (0.0, -5.0, 0.0)
    target: Point = (0.0, 0.0, 0.0)
    fov: float = 60.0
    view_distance: float | None = None
    near: float | None = None

    def __post_init__(self) -> None:
        Lens.of(self, (1, 1))  # reports bad values now, not at the first frame

    @property
    def heading(self) -> float:
        """The way it looks, in degrees clockwise from +Y as seen from above."""
        x, y, _ = np.subtract(self.target, self.position)
        return math.degrees(math.atan2(x, y))

    @property
    def pitch(self) -> float:
        """How far it looks up, in degrees above the horizon."""
        x, y, z = np.subtract(self.target, self.position)
        return math.degrees(math.atan2(z, math.hypot(x, y)))

    def move(self, step: Point) -> None:
        """Move the camera and its target together by `step`, (x, y, z) in world units."""
        step = checks.point3("step", step)
        self.position = _as_tuple(np.add(self.position, step))
        self.target = _as_tuple(np.add(self.target, step))

    def turn(self, right: float = 0, up: float = 0) -> None:
        """Look round by these degrees without moving. The pitch stays within 89 degrees of the horizon."""
        self.target = _as_tuple(self.position + self._turned_sight(right, up))

    def orbit(self, right: float = 0, up: float = 0, *, zoom: float = 1) -> None:
        """Go round its target by these degrees, and come `zoom` times closer."""
        sight = self._turned_sight(-checks.number("right", right), -checks.number("up", up))
        self.position = _as_tuple(self.target - sight / checks.positive("zoom", zoom))

    def fit(self, center: Point, radius: float, size: Point) -> None:
        """Move so that the sphere at `center` just fills a view of `size` pixels. The direction is kept."""
        lens = Lens.of(self, size)
        half_angle = math.atan(min(lens.spread))
        distance = checks.positive("radius", radius) / math.sin(half_angle)
        self.target = checks.point3("center", center)
        self.position = _as_tuple(self.target - lens.axes[2] * distance)

    def to_screen(self, points: Point, size: Point) -> Array:
        """The pixels of one point or an (N, 3) array in a view of `size`. NaN for those behind the camera."""
        lens = Lens.of(self, size)
        from_camera = (checks.point_array("points", points, 3) - lens.position) @ lens.axes.T
        ahead = np.where(from_camera[..., 2:] > 0, from_camera[..., 2:], np.nan)
        normalized = from_camera[..., :2] / ahead / lens.spread * (1, -1)  # from -1 to 1 across the view, y down
        return np.asarray((normalized + 1) * size / 2)

    def _turned_sight(self, right: float, up: float) -> Array:
        """The step from the camera to its target, after turning by these degrees."""
        heading = math.radians(self.heading + checks.number("right", right))
        wanted_pitch = self.pitch + checks.number("up", up)
        pitch = math.radians(min(max(wanted_pitch, -MAX_PITCH), MAX_PITCH))
        direction = math.sin(heading) * math.cos(pitch), math.cos(heading) * math.cos(pitch), math.sin(pitch)
        return np.multiply(direction, math.dist(self.position, self.target))


@dataclass(frozen=True, slots=True)
class Lens:
    """A camera frozen for one size of view. `planes` and `matrix` take points measured from its position."""

    position: Array
    axes: Array  # right, up and forward, as rows
    spread: tuple[float, float]  # the tangents of half its angles across and down
    view_distance: float
    near: float | None
    focus: float  # the distance to its target

    @staticmethod
    def of(camera: Camera3D, size: Point) -> "Lens":
        """Check a camera's values and freeze them."""
        if not isinstance(camera, Camera3D):
            raise ArgumentError(f"expected a Camera3D, not {brief(camera)}")
        position = np.array(checks.point3("camera position", camera.position))
        sight = checks.point3("camera target", camera.target) - position
        if not np.linalg.norm(sight):
            raise ArgumentError(f"the camera's target is its own position, {_as_tuple(position)}")
        is_vertical = math.hypot(*sight[:2]) <= 1e-9 * abs(sight[2])
        up = (0.0, 1.0, 0.0) if is_vertical else (0.0, 0.0, 1.0)
        look_at = matrix44.create_look_at(np.zeros(3), sight, up, dtype="f8")
        axes = look_at[:3, :3].T * [[1], [1], [-1]]  # GL's third axis points backward
        width, height = (checks.positive("size", side) for side in checks.point("size", size))
        fov = checks.number("camera fov", camera.fov, 1, 179)
        down = math.tan(math.radians(fov) / 2)
        distance = math.inf if camera.view_distance is None else checks.number("view_distance", camera.view_distance, 0)
        near = None if camera.near is None else checks.positive("camera near", camera.near)
        return Lens(
            position=position,
            axes=axes,
            spread=(down * width / height, down),
            view_distance=distance,
            near=near,
            focus=float(np.linalg.norm(sight)),
        )

    @property
    def planes(self) -> Array:
        """The unit normals of the frustum's four sides, pointing in."""
        across, down = self.spread
        normals = np.array([(1, 0, across), (-1, 0, across), (0, 1, down), (0, -1, down)]) @ self.axes
        return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True))

    def matrix(self, nearest: float, farthest: float) -> Array:
        """The matrix to clip space, top row first, with a depth range that holds `nearest` to `farthest`."""
        far = max(farthest * 1.01, 1e-20)
        closest_allowed = min(far / _DEPTH_RANGE, self.focus / 10)
        near = self.near or max(nearest * 0.99, closest_allowed)
        view = np.identity(4)
        view[:3, :3] = (self.axes * [[1], [-1], [-1]]).T
        across, down = self.spread
        fov = math.degrees(2 * math.atan(down))
        perspective = matrix44.create_perspective_projection(fov, across / down, near, max(far, near * 2), dtype="f8")
        return np.asarray(view @ perspective)


def _as_tuple(point: Array) -> tuple[float, ...]:
    return tuple(point.tolist())
