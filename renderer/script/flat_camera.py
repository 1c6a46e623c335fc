"""A scene's 2D camera."""

import math

import numpy as np

from renderer.base.camera import Camera
from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.script.controls import Intent
from renderer.script.node import corners_of
from renderer.script.node_kinds import LevelNode, ModelNode
from renderer.script.scene_state import SceneState

_MIN_ZOOM = 1e-6
_MAX_ZOOM = 256.0
_MAX_FITTED_ZOOM = 4
_PAN_SPEED = 600  # screen pixels a second


class FlatCamera:
    """Places and moves the `Camera` through which all flat nodes are seen.

    Unless the script places it, it takes in everything. If there is no level and everything is on screen as it is, it
    does not move, so that positions are screen pixels.
    """

    def __init__(self, scene: SceneState, size: tuple[int, int]) -> None:
        settings = scene.camera
        levels = scene.all(LevelNode)
        has_models = bool(scene.all(ModelNode))  # if so, the camera's path and angle are for the 3D one
        self._settings = settings
        self._size = size
        self._bounds = _rect_around(corners_of(levels, axes=2)) if levels else None
        self._followed = settings.follows if settings.follows and settings.follows.axes == 2 else None

        center = np.divide(size, 2)
        zoom = 1.0
        corners = corners_of([node for node in scene.nodes if node.axes == 2], axes=2)
        is_placed = settings.center or self._followed or (settings.route and not has_models)
        any_off_screen = (corners < 0).any() or (corners > size).any()
        if not is_placed and len(corners) and (levels or any_off_screen):
            area = _rect_around(corners)
            center = np.array(area.center)
            zoom = _zoom_to_fit(area, size)
        angle = 0 if has_models else float(settings.angle[2])
        self.camera = Camera(settings.center or center, settings.zoom or zoom, angle, snap=True)
        self._start_center = tuple(self.camera.center)
        self._start_zoom = self.camera.zoom
        self._start_angle = angle
        self.reset()

    def reset(self) -> None:
        """Go back to the start, or straight to the node that it follows."""
        self.camera.center = self._start_center
        self.camera.zoom = self._start_zoom
        self.camera.angle = self._start_angle
        self.follow(math.inf)

    def follow(self, dt: float) -> None:
        """Ease towards the node that it follows, if any, while staying inside the levels."""
        if self._followed:
            self.camera.follow(self._followed.drawn_position[:2], self._size, dt=dt, bounds=self._bounds)

    def go_to(self, point: Array) -> None:
        """Move to a point of the camera's path."""
        self.camera.center = point[:2]

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Zoom and pan, and in topdown mode turn."""
        camera = self.camera
        camera.zoom = float(np.clip(camera.zoom * intent.zoom, _MIN_ZOOM, _MAX_ZOOM))
        right = intent.right
        down = -intent.ahead - intent.rise
        if mode == "topdown":
            camera.angle += intent.turn
        elif not any(intent.drag):  # the other modes have few keys that pan, so those that turn do too
            right += np.sign(intent.turn)
            down -= np.sign(intent.look)

        world_speed = self._settings.speed
        screen_speed = _PAN_SPEED if world_speed is None else world_speed * camera.zoom
        screen_step = np.multiply((right, down), screen_speed * dt) - intent.drag
        if screen_step.any():
            # The view is snapped to pixels and `center` is not, so the step is measured from the view's own middle.
            destination = camera.to_world(np.divide(self._size, 2) + screen_step, self._size)
            world_step = destination - camera.view(self._size).center
            camera.center = world_step + camera.center


def _zoom_to_fit(area: Rect, size: tuple[int, int]) -> float:
    """The zoom that shows all of an area. Above 1 it is a whole number, to keep pixels even."""
    zoom: float = min(*np.divide(size, np.maximum(area.size, 1)), _MAX_FITTED_ZOOM)
    return int(zoom) if zoom >= 1 else max(zoom, _MIN_ZOOM)


def _rect_around(corners: Array) -> Rect:
    if not len(corners):
        corners = np.zeros((1, 2))
    x, y = corners.min(axis=0).tolist()
    width, height = np.ptp(corners, axis=0).tolist()
    return Rect(x, y, width, height)
