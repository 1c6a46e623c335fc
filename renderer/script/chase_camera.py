"""The eye of a Build map, when the script's camera follows a model that stands in it."""

import cmath
import math

from renderer.script.node_kinds import ModelNode, WorldNode
from renderer.script.scene_state import SceneState
from renderer.sectors.plan import TURN, Z_PER_UNIT
from renderer.sectors.rays import Ray, stops_sight, trace

_RADII_BEHIND = 3
_LEAST_DISTANCE = 1536
_LEAST_HEIGHT = 512
_CLEARANCE = 64  # from walls, floors and ceilings


class ChaseCamera:
    """Keeps a map's pose looking at a model from one distance, or from nearer if a wall is in between.

    A camera that the script places keeps the distance and the height that it starts with. One on a path only turns.
    """

    def __init__(self, scene: SceneState, map_node: WorldNode, model: ModelNode) -> None:
        settings = scene.camera
        self._map = map_node
        self._model = model
        self._is_on_path = bool(settings.route)
        self._turns_with_model = scene.mode == "fps"
        self._last_angle = float(model.angle[2])
        radius = model.model.radius * float(abs(model.scale).max())
        self._distance = max(radius * _RADII_BEHIND, _LEAST_DISTANCE)
        self._height = max(radius, _LEAST_HEIGHT)  # above the model's origin
        self._sector = -1  # the model's

        pose = map_node.pose
        if settings.eye or settings.center:
            self._distance = abs(self._place - complex(pose.x, pose.y))
            self._look_at_model()
        if settings.eye and (z := self._locate()) is not None:
            self._height = (z - pose.z) / Z_PER_UNIT
        self.follow()

    def follow(self) -> None:
        """Go behind the model. While that is outside the map, stay and look at it."""
        pose = self._map.pose
        world = self._map.world
        angle = float(self._model.angle[2])
        if self._turns_with_model:
            pose.ang += (angle - self._last_angle) * TURN / 360
        self._last_angle = angle
        z = None if self._is_on_path else self._locate()
        if z is None:
            self._look_at_model()
            return

        place = self._place
        ceiling, floor = world.heights(place.real, place.imag, self._sector)
        margin = min(_CLEARANCE * Z_PER_UNIT, (floor - ceiling) / 2)
        z = min(z - self._height * Z_PER_UNIT, floor - margin)
        if not world._geometry.outline(self._sector).ceiling.sky:
            z = max(z, ceiling + margin)
        backwards = Ray(place, z, -pose.forward, fall=0)
        passed, end = trace(world._geometry, self._sector, backwards, self._distance + _CLEARANCE, stops_sight)
        distance = max(end.distance - _CLEARANCE, 0)
        eye = place - pose.forward * distance
        pose.x = eye.real
        pose.y = eye.imag
        pose.z = z
        pose.sector = next((each.sector for each in passed if distance <= each.far), self._sector)

    @property
    def _place(self) -> complex:
        x, y, _ = self._model.drawn_position
        return complex(x, y)

    def _locate(self) -> float | None:
        """Find the model's sector, as drawing it does, and return the z of its origin. None outside the map."""
        x, y, height = self._model.drawn_position.tolist()
        world = self._map.world
        self._sector = world.update_sector(x, y)
        return None if self._sector < 0 else world.heights(x, y, self._sector)[1] - height * Z_PER_UNIT

    def _look_at_model(self) -> None:
        pose = self._map.pose
        if away := self._place - complex(pose.x, pose.y):
            pose.ang = cmath.phase(away) / math.tau * TURN % TURN
