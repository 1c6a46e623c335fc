"""A scene's cameras: the flat one, and the one for its models."""

import math
from collections.abc import Sequence

import numpy as np

from renderer.base.camera import Camera
from renderer.base.camera3d import Camera3D
from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.script.cast import Cast
from renderer.script.controls import Intent
from renderer.script.things import Solid, Thing, Tiles

_ZOOMS = 1e-6, 256.0
_MOST_FITTED_ZOOM = 4
_WIDEST_FOV = 100
_PAN_SPEED = 600  # screen pixels a second
_ROOM = 1.1  # around what is fitted; more for what will be steered about
_STEERING_ROOM = 1.9
_FROM = {"fps": (0.45, -1, 0.5), "orbit": (0.6, -1, 0.55), "platformer": (0, -1, 0.15), "topdown": (0, -0.3, 1)}


class FlatCamera:
    """Where the script does not say, it takes in everything; if that is on screen as it is, it does not move."""

    def __init__(self, cast: Cast, size: tuple[int, int]) -> None:
        self._wishes, self._size = cast.camera, size
        levels = cast.all(Tiles)
        self._bounds = _rect(_corners(levels, 2)) if levels else None
        self._followed = cast.camera.follows if cast.camera.follows and cast.camera.follows.axes == 2 else None
        corners, center, zoom = _corners([t for t in cast.things if t.axes == 2], 2), np.divide(size, 2), 1.0
        placed = cast.camera.center or self._followed or (cast.camera.route and not cast.all(Solid))
        if not placed and len(corners) and (levels or (corners < 0).any() or (corners > size).any()):
            area = _rect(corners)
            center, zoom = np.array(area.center), min(*np.divide(size, np.maximum(area.size, 1)), _MOST_FITTED_ZOOM)
            zoom = max(int(zoom) or zoom, _ZOOMS[0])
        angle = 0 if cast.all(Solid) else float(cast.camera.angle[2])
        self.camera = Camera(cast.camera.center or center, cast.camera.zoom or zoom, angle, snap=True)
        self._start = tuple(self.camera.center), self.camera.zoom, angle
        self.reset()

    def reset(self) -> None:
        self.camera.center, self.camera.zoom, self.camera.angle = self._start
        self.follow(math.inf)

    def follow(self, dt: float) -> None:
        if self._followed:
            self.camera.follow(self._followed.place[:2], self._size, dt=dt, bounds=self._bounds)

    def go_to(self, point: Array) -> None:
        self.camera.center = point[:2]

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        camera, speed = self.camera, self._wishes.speed
        camera.zoom = float(np.clip(camera.zoom * intent.zoom, *_ZOOMS))
        across, down = intent.right, -intent.ahead - intent.rise
        if mode == "topdown":
            camera.angle += intent.turn
        elif not any(intent.drag):  # these modes have few other keys
            across, down = across + np.sign(intent.turn), down - np.sign(intent.look)
        step = np.multiply((across, down), (_PAN_SPEED if speed is None else speed * camera.zoom) * dt) - intent.drag
        if step.any():
            camera.center = (
                camera.to_world(np.divide(self._size, 2) + step, self._size)
                - camera.view(self._size).center
                + camera.center
            )


class ModelCamera:
    def __init__(self, cast: Cast, size: tuple[int, int]) -> None:
        self._wishes = wishes = cast.camera
        solids = cast.all(Solid)
        self._followed = wishes.follows if isinstance(wishes.follows, Solid) else None
        self._middle, self._radius = _sphere([self._followed] if self._followed else solids)
        room = _STEERING_ROOM if self._followed or any(solid.standard_keys for solid in solids) else _ROOM
        self.camera = camera = Camera3D(_FROM[cast.mode], (0, 0, 0), wishes.fov or 50, cast.view_distance)
        camera.orbit(-wishes.angle[2] * (wishes.eye is None))
        camera.fit(self._middle, self._radius * room, size)
        if not wishes.eye:
            camera.orbit(zoom=wishes.zoom or 1)
            self._come_within_range(size)
        camera.target = wishes.target or camera.target
        self._stand_at(np.array(wishes.eye or camera.position))
        if wishes.eye and wishes.angle[2]:
            camera.turn(wishes.angle[2])
        self._turns_along = cast.mode == "fps"
        self._start = camera.position, camera.target, self._sighting()
        self.reset()

    def reset(self) -> None:
        self.camera.position, self.camera.target, self._last_seen = self._start

    def follow(self, dt: float) -> None:
        if self._followed:
            change, self._last_seen = self._sighting() - self._last_seen, self._sighting()
            if self._wishes.route:
                self._look_at(self._last_seen[:3])
            else:
                self.camera.move(change[:3])
                if self._turns_along and change[3]:
                    self._swing(self._last_seen[:3], change[3])

    def go_to(self, point: Array) -> None:
        """It keeps looking at its target; in the absence of one, with keys to turn it, the way that it faces."""
        if self._wishes.standard_keys and not self._wishes.target:
            self.camera.move(point - self.camera.position)
        else:
            self._stand_at(point)

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        camera = self.camera
        distance = math.dist(camera.position, camera.target)
        if mode == "fps":
            camera.turn(intent.turn, intent.look)
        elif intent.turn or intent.look or intent.zoom != 1:
            closest, farthest = self._radius * 1e-3, self._radius * 1e4
            camera.orbit(intent.turn, intent.look, zoom=distance / min(max(distance / intent.zoom, closest), farthest))
        speed = self._radius if self._wishes.speed is None else self._wishes.speed
        dragged = np.multiply(intent.drag, distance / 500 * (mode in ("topdown", "platformer")))
        across, along = intent.right * speed * dt - dragged[0], intent.ahead * speed * dt + dragged[1]
        camera.move(level_step(camera.heading, across, along) + (0, 0, intent.rise * speed * dt))

    def _sighting(self) -> Array:
        """The place and heading of what it follows."""
        return np.append(self._followed.place, self._followed.angle[2]) if self._followed else np.zeros(4)

    def _swing(self, pivot: Array, degrees: float) -> None:
        camera = self.camera
        arms = np.array([camera.position, camera.target]) - pivot
        camera.position, camera.target = (pivot + level_step(degrees, x, y) + (0, 0, z) for x, y, z in arms)

    def _come_within_range(self, size: tuple[int, int]) -> None:
        """From where a narrow lens takes everything in, the view distance may cull it all."""
        camera = self.camera
        distance, reach = math.dist(camera.position, camera.target), camera.view_distance or math.inf
        if (closer := max(reach - self._radius * 1.001, reach / 2, self._radius * 1e-3)) < distance:
            camera.orbit(zoom=distance / closer)
            if self._radius < closer and not self._wishes.fov and not self._wishes.zoom:
                spread = math.tan(math.asin(self._radius / closer)) * max(size[1] / size[0], 1)
                camera.fov = float(np.clip(2 * math.degrees(math.atan(spread)), camera.fov, _WIDEST_FOV))

    def _stand_at(self, point: Array) -> None:
        self.camera.position = point
        self._look_at(np.array(self.camera.target))

    def _look_at(self, point: Array) -> None:
        """It cannot look at where it stands, and then looks along Y."""
        apart = math.dist(point, self.camera.position) > 1e-9 * (1 + np.abs(point).max())
        self.camera.target = point if apart else point + (0, self._radius + 1e-6 * np.abs(point).max(), 0)


def level_step(heading: float, right: float, ahead: float) -> Array:
    sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    return np.array([right * cosine + ahead * sine, ahead * cosine - right * sine, 0])


def _corners(things: Sequence[Thing], axes: int) -> Array:
    """Of each thing where it stands, and all along its path."""
    found = [np.empty((0, axes))]
    for thing in things:
        if thing.visible and (extent := thing.extent()) is not None:
            found.append(extent + thing.place[:axes])
            if thing.route:
                found += [
                    extent + end(thing.route.points, axis=0) + (thing.place - thing.on_route)[:axes]
                    for end in (np.min, np.max)
                ]
    return np.concatenate(found)


def _rect(corners: Array) -> Rect:
    corners = corners if len(corners) else np.zeros((1, 2))
    return Rect(*corners.min(axis=0).tolist(), *np.ptp(corners, axis=0).tolist())


def _sphere(solids: Sequence[Thing]) -> tuple[Array, float]:
    """One that holds them all. Each pair of their corners is the box around a sphere."""
    boxes = _corners(solids, 3).reshape(-1, 2, 3)
    if not len(boxes):
        return np.zeros(3), 1.0
    middle = (boxes.min(axis=(0, 1)) + boxes.max(axis=(0, 1))) / 2
    radius = (np.linalg.norm(boxes.mean(axis=1) - middle, axis=1) + (boxes[:, 1, 0] - boxes[:, 0, 0]) / 2).max()
    return middle, max(float(radius), 1e-6 * (1 + np.abs(middle).max()))
