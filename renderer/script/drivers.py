"""How each kind of node answers its keys."""

import math
from dataclasses import replace
from typing import Protocol

import numpy as np

from renderer.base.camera3d import Camera3D
from renderer.base.checks import Array
from renderer.play import Fluid, Platformer, Pool, Terrain, Tuning, Walker
from renderer.play.platformer import Water
from renderer.script.controls import Intent
from renderer.script.model_camera import horizontal_step
from renderer.script.node import Node
from renderer.script.node_kinds import ModelNode, SpriteNode, WorldNode
from renderer.sectors.plan import TURN

_FLAT_SPEED = 120  # pixels a second
_HOP_SECONDS = 0.7
# A Build map's units for turning and for looking up and down.
_ANG_PER_DEGREE = TURN / 360
_HORIZ_PER_DEGREE = 1.8


class Driver(Protocol):
    """Moves one node, or a camera, as the player asks."""

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Move for `dt` seconds. `mode` is the scene's."""

    def reset(self) -> None:
        """Forget what steering has done, other than to the position and angle of its node."""
        return


class ModelDriver:
    """Moves a model. In fps mode it walks the way that it has been turned; in the others, as the camera sees it.

    The `camera` may be a Build map, which the model then stands in.
    """

    def __init__(self, node: ModelNode, camera: Camera3D | WorldNode) -> None:
        self._node = node
        self._camera = camera
        self._radius = node.model.radius * float(np.abs(node.scale).max())
        self._unturned_heading = self._camera_heading() - node.angle[2]
        self._hop_left = 0.0  # the share of a jump that is still to come

    def reset(self) -> None:
        """End any jump."""
        self._hop_left = 0.0

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Turn and walk. In platformer mode it hops, and in the others it flies."""
        node = self._node
        node.angle = node.angle + (intent.look, 0, intent.turn)
        heading = self._unturned_heading + node.angle[2] if mode == "fps" else self._camera_heading()
        speed = self._radius if node.speed is None else node.speed
        distance = speed * dt
        diagonal = max(math.hypot(intent.right, intent.ahead), 1)
        step = horizontal_step(heading, right=intent.right, ahead=intent.ahead) * distance / diagonal
        if isinstance(self._camera, WorldNode):
            step[1] = -step[1]  # a map's y runs down
        node.state = "running" if step.any() else "idle"
        if mode == "platformer":
            step[2] = self._hop(dt, jump=intent.jump)
            if self._hop_left:
                node.state = "jumping" if self._hop_left > 0.5 else "falling"
        else:
            step[2] = intent.rise * distance
        node.position = node.position + step

    def _camera_heading(self) -> float:
        """In degrees clockwise from the top of the plan."""
        if isinstance(self._camera, WorldNode):
            return self._camera.pose.ang / _ANG_PER_DEGREE + 90
        return self._camera.heading

    def _hop(self, dt: float, *, jump: bool) -> float:
        """Start or go on with a jump, and return how far it rises. It is a parabola as high as the model's radius."""
        before = self._hop_left or float(jump)
        after = max(before - dt / _HOP_SECONDS, 0)
        self._hop_left = after
        return 4 * self._radius * (after * (1 - after) - before * (1 - before))


class FlatDriver(Driver):
    """Moves a flat node in any direction, with no gravity. An image slides along solid tiles."""

    def __init__(self, node: Node, terrains: list[Terrain]) -> None:
        self._node = node
        self._terrains = terrains

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Turn, and move along x and then along y."""
        node = self._node
        direction = np.array([intent.right, -intent.ahead - intent.rise], float)
        node.angle = node.angle + (0, 0, intent.turn)
        node.show_motion(direction)
        speed = _FLAT_SPEED if node.speed is None else node.speed
        step = direction * speed * dt / max(np.linalg.norm(direction), 1)
        for axis, distance in enumerate(step.tolist()):
            node.position = node.position + np.identity(3)[axis] * self._allowed(axis, distance)

    def _allowed(self, axis: int, distance: float) -> float:
        """How much of the distance it can go before a tile stops it."""
        if isinstance(self._node, SpriteNode):
            for terrain in self._terrains:
                distance = terrain.sweep(self._node.rect, axis, distance, through_one_way=True) if distance else 0
        return distance


class PlatformerDriver(Driver):
    """Moves an image as a `Platformer`. With no level it has a floor where it starts.

    It swims in `fluids`, and in `pools`, a list that its owner keeps up to date. Past `lowest_y`, it starts again.
    """

    def __init__(
        self, node: SpriteNode, terrains: list[Terrain], pools: list[Pool], fluids: list[Fluid], *, lowest_y: float
    ) -> None:
        self._node = node
        self._pools = pools
        self._fluids = fluids
        self._lowest_y = lowest_y
        box = node.rect
        self._start = box.center[0], box.bottom
        floor = Terrain([[1]], cell_size=(2e6, 1e3), position=(box.x - 1e6, box.bottom))
        self._terrains = terrains or [floor]
        tuning = Tuning() if node.speed is None else Tuning(run_speed=node.speed)
        self._body = Platformer(self._start, box.size, tuning=tuning)
        self._last_position = node.position

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Run, jump, climb and swim, and make the node follow the body."""
        node = self._node
        body = self._body
        box = node.rect
        body.size = box.size  # if it has been scaled, it grows from its feet
        if math.dist(node.position, self._last_position) > 1e-6:  # something else has moved it
            body.place((box.center[0], box.bottom))

        rise = intent.up + intent.ahead - intent.crouch
        water: list[Water] = [*(pool.rect for pool in self._pools), *self._fluids]
        body.update(dt, self._terrains, move=intent.right, jump=intent.jump, up=rise > 0, down=rise < 0, water=water)
        if body.y > self._lowest_y:
            body.place(self._start)

        node.position = np.array([body.x, body.y - node.size[1] / 2, 0])
        node.flipped = body.facing < 0
        node.state = _state_of(body)
        self._last_position = node.position


class WalkerDriver:
    """Walks through a Build map. It stays exactly at its pose until something is pressed."""

    def __init__(self, node: WorldNode, speed: float | None) -> None:
        self._node = node
        self._speed = speed
        self._start = replace(node.pose)
        self.reset()

    def reset(self) -> None:
        """Go back to the pose at which it started."""
        self._walker = Walker(self._node.world, replace(self._start))
        if self._speed is not None:
            self._walker.speed = self._speed
        self._has_started = False
        self._node.pose = self._walker.pose

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        """Walk, turn, look, jump and crouch."""
        self._has_started |= intent.moves_or_turns
        if self._has_started:
            self._walker.update(
                dt,
                forward=intent.ahead + intent.up,
                strafe=intent.right,
                turn=intent.turn * _ANG_PER_DEGREE,
                look=intent.look * _HORIZ_PER_DEGREE,
                jump=intent.jump,
                crouch=intent.crouch,
            )

    def go_to(self, point: Array) -> None:
        """Move to a point of the camera's path, facing the way that it is going."""
        pose = self._node.pose
        dx = point[0] - pose.x
        dy = point[1] - pose.y
        if dx or dy:
            pose.ang = math.degrees(math.atan2(dy, dx)) * _ANG_PER_DEGREE % TURN
        pose.x, pose.y, pose.z = point.tolist()
        sector = self._node.world.update_sector(pose.x, pose.y, pose.sector)
        if sector >= 0:  # outside the map, it keeps the last one
            pose.sector = sector


def _state_of(body: Platformer) -> str:
    if body.climbing:
        return "climbing"
    if body.swimming:
        return "swimming"
    if body.ground:
        return "running" if abs(body.vx) > 1 else "idle"
    return "jumping" if body.vy < 0 else "falling"
