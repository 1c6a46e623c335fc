"""The 3D camera for a scene's models."""

import math
from collections.abc import Sequence

import numpy as np

from renderer.base.camera3d import Camera3D
from renderer.base.checks import Array, Point
from renderer.script.controls import Intent
from renderer.script.node import corners_of
from renderer.script.node_kinds import ModelNode
from renderer.script.scene_state import SceneState

_USUAL_FOV = 50
_WIDEST_FOV = 100
_MARGIN = 1.1  # the view takes in this many times the models' radius
_STEERING_MARGIN = 1.9  # likewise, if they will be steered about
_DRAG_PIXELS = 500  # a drag this long pans as far as the camera is from its target
# In each mode, the direction from the models to a camera that the script does not place.
_VIEW_FROM = {"fps": (0.45, -1, 0.5), "orbit": (0.6, -1, 0.55), "platformer": (0, -1, 0.15), "topdown": (0, -0.3, 1)}


class ModelCamera:
    """Places and moves the `Camera3D` through which models are seen.

    Unless the script places it, it takes in the model that it follows, or else all of them.
    """

    def __init__(self, scene: SceneState, size: tuple[int, int]) -> None:
        settings = scene.camera
        models = scene.all(ModelNode)
        self._settings = settings
        self._followed = settings.follows if isinstance(settings.follows, ModelNode) else None
        self._turns_with_followed = scene.mode == "fps"
        middle, self._radius = _sphere_around([self._followed] if self._followed else models)
        is_steered = self._followed or any(node.standard_keys for node in models)
        margin = _STEERING_MARGIN if is_steered else _MARGIN

        camera = Camera3D(_VIEW_FROM[scene.mode], (0, 0, 0), settings.fov or _USUAL_FOV, scene.view_distance)
        self.camera = camera
        # `turn camera` takes it round the models, or if it has been placed turns it where it stands.
        angle = settings.angle[2]
        camera.orbit(0 if settings.eye else -angle)
        camera.fit(middle, self._radius * margin, size)
        if not settings.eye:
            camera.orbit(zoom=settings.zoom or 1)
            self._come_within_view_distance(size)
        camera.target = settings.target or camera.target
        self._stand_at(np.array(settings.eye or camera.position))
        if settings.eye and angle:
            camera.turn(angle)

        self._start_position = camera.position
        self._start_target = camera.target
        self._followed_at_start = self._followed_position_and_heading()
        self.reset()

    def reset(self) -> None:
        """Go back to the start."""
        self.camera.position = self._start_position
        self.camera.target = self._start_target
        self._followed_last = self._followed_at_start

    def follow(self, dt: float) -> None:
        """Move as the model that it follows has moved, if any. A camera on a path only turns to look at it."""
        if not self._followed:
            return
        last_position, last_heading = self._followed_last
        position, heading = self._followed_position_and_heading()
        self._followed_last = position, heading
        if self._settings.route:
            self._look_at(position)
            return
        self.camera.move(position - last_position)
        if self._turns_with_followed and heading != last_heading:
            self._swing(position, heading - last_heading)

    def go_to(self, point: Array) -> None:
        """Move to a point of the camera's path, still looking at its target.

        If the script gave it keys and no target, it goes on facing the way that it has been turned.
        """
        if self._settings.standard_keys and not self._settings.target:
            self.camera.move(point - self.camera.position)
        else:
            self._stand_at(point)

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Look around in fps mode, and orbit and zoom in the others. Then move."""
        camera = self.camera
        distance = math.dist(camera.position, camera.target)
        if mode == "fps":
            camera.turn(intent.turn, intent.look)
        elif intent.turn or intent.look or intent.zoom != 1:
            closest = self._radius * 1e-3
            farthest = self._radius * 1e4
            new_distance = min(max(distance / intent.zoom, closest), farthest)
            camera.orbit(intent.turn, intent.look, zoom=distance / new_distance)

        speed = self._radius if self._settings.speed is None else self._settings.speed
        units_per_pixel = distance / _DRAG_PIXELS if mode in ("topdown", "platformer") else 0.0
        drag_x, drag_y = np.multiply(intent.drag, units_per_pixel)
        right = intent.right * speed * dt - drag_x
        ahead = intent.ahead * speed * dt + drag_y
        up = intent.rise * speed * dt
        camera.move(horizontal_step(camera.heading, right=right, ahead=ahead) + (0, 0, up))

    def _followed_position_and_heading(self) -> tuple[Array, float]:
        if not self._followed:
            return np.zeros(3), 0
        return self._followed.drawn_position, self._followed.angle[2]

    def _swing(self, pivot: Array, degrees: float) -> None:
        """Turn the camera and its target about a vertical line through `pivot`."""

        def swung(point: Point) -> Array:
            x, y, z = np.subtract(point, pivot)
            return np.asarray(pivot + horizontal_step(degrees, right=x, ahead=y) + (0, 0, z))

        self.camera.position = swung(self.camera.position)
        self.camera.target = swung(self.camera.target)

    def _come_within_view_distance(self, size: tuple[int, int]) -> None:
        """Come closer if the view distance would cull the models, and widen the lens so that they still fit."""
        camera = self.camera
        radius = self._radius
        distance = math.dist(camera.position, camera.target)
        view_distance = camera.view_distance or math.inf
        closer = max(view_distance - radius * 1.001, view_distance / 2, radius * 1e-3)
        if closer >= distance:
            return
        camera.orbit(zoom=distance / closer)
        if radius < closer and not self._settings.fov and not self._settings.zoom:
            width, height = size
            half_fov_tangent = math.tan(math.asin(radius / closer)) * max(height / width, 1)
            needed_fov = 2 * math.degrees(math.atan(half_fov_tangent))
            camera.fov = float(np.clip(needed_fov, camera.fov, _WIDEST_FOV))

    def _stand_at(self, point: Array) -> None:
        self.camera.position = point
        self._look_at(np.array(self.camera.target))

    def _look_at(self, point: Array) -> None:
        """Aim at a point. It cannot look at where it stands, and then looks along y."""
        magnitude = np.abs(point).max()
        if math.dist(point, self.camera.position) > 1e-9 * (1 + magnitude):
            self.camera.target = point
        else:
            self.camera.target = point + (0, self._radius + 1e-6 * magnitude, 0)


def horizontal_step(heading: float, *, right: float, ahead: float) -> Array:
    """A step to the right and ahead, as x, y and z, for something that faces `heading` degrees clockwise from y."""
    sine = math.sin(math.radians(heading))
    cosine = math.cos(math.radians(heading))
    return np.array([right * cosine + ahead * sine, ahead * cosine - right * sine, 0])


def _sphere_around(models: Sequence[ModelNode]) -> tuple[Array, float]:
    """The middle and radius of a sphere that holds all the models."""
    boxes = corners_of(models, axes=3).reshape(-1, 2, 3)  # each is the box around a smaller sphere
    if not len(boxes):
        return np.zeros(3), 1.0
    middle = (boxes.min(axis=(0, 1)) + boxes.max(axis=(0, 1))) / 2
    distances = np.linalg.norm(boxes.mean(axis=1) - middle, axis=1)
    radii = (boxes[:, 1, 0] - boxes[:, 0, 0]) / 2
    least_radius = 1e-6 * (1 + np.abs(middle).max())
    return middle, max(float((distances + radii).max()), least_radius)
