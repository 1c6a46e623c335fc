"""How each kind of object answers its keys."""

import math
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from renderer.base.camera3d import Camera3D
from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.play import Platformer, Pool, Terrain, Tuning, Walker
from renderer.script.cameras import level_step
from renderer.script.controls import Intent
from renderer.script.things import Sectors, Solid, Sprite, Thing
from renderer.sectors.plan import TURN

_FLAT_SPEED = 120
_BODY = 0.6, 0.85  # of a sprite's width and height; its feet are at the bottom
_HOP_SECONDS = 0.7
_ANG, _HORIZ = TURN / 360, 1.8  # a Build map's, to a degree


class Driver(Protocol):
    def steer(self, intent: Intent, mode: str, dt: float) -> None: ...

    def reset(self) -> None:
        """Forget what steering has done, other than to the position and angle of its object."""
        return


class ModelDriver:
    """In fps mode it walks the way that it has been turned; in the others, as the camera sees it."""

    def __init__(self, thing: Solid, camera: Camera3D) -> None:
        self._thing, self._camera = thing, camera
        self._size = thing.model.radius * float(np.abs(thing.scale).max())
        self._unturned_heading = camera.heading - thing.angle[2]
        self._hop = 0.0  # the share of a jump that is left

    def reset(self) -> None:
        self._hop = 0.0

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        thing = self._thing
        thing.angle = thing.angle + (intent.look, 0, intent.turn)
        heading = self._unturned_heading + thing.angle[2] if mode == "fps" else self._camera.heading
        reach = (self._size if thing.speed is None else thing.speed) * dt
        step = level_step(heading, intent.right, intent.ahead) * reach / max(math.hypot(intent.right, intent.ahead), 1)
        thing.state = "running" if step.any() else "idle"
        if mode == "platformer":
            before = self._hop or float(intent.jump)
            self._hop = max(before - dt / _HOP_SECONDS, 0)
            step[2] = 4 * self._size * (self._hop * (1 - self._hop) - before * (1 - before))
            thing.state = thing.state if not self._hop else "jumping" if self._hop > 0.5 else "falling"
        else:
            step[2] = intent.rise * reach
        thing.position = thing.position + step


class FlatDriver(Driver):
    """It slides along solid tiles."""

    def __init__(self, thing: Thing, terrains: list[Terrain]) -> None:
        self._thing, self._terrains = thing, terrains if isinstance(thing, Sprite) else []

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        thing, wish = self._thing, np.array([intent.right, -intent.ahead - intent.rise], float)
        thing.angle = thing.angle + (0, 0, intent.turn)
        thing.state = "running" if wish.any() else "idle"
        thing.flipped = wish[0] < 0 if wish[0] else thing.flipped
        step = wish * (_FLAT_SPEED if thing.speed is None else thing.speed) * dt / max(np.linalg.norm(wish), 1)
        for axis, distance in enumerate(step.tolist()):
            for terrain in self._terrains:
                distance = terrain.sweep(body_of(thing), axis, distance, through_one_way=True) if distance else 0
            thing.position = thing.position + np.identity(3)[axis] * distance


class JumperDriver(Driver):
    """The platformer controller. With no level it has a floor where it starts; a long fall brings it back there."""

    def __init__(self, thing: Sprite, terrains: list[Terrain], pools: list[Pool], lowest: float) -> None:
        self._thing, self._pools, self._lowest = thing, pools, lowest
        box = body_of(thing)
        self._start = box.center[0], box.bottom
        floor = Terrain([[1]], (2e6, 1e3), position=(box.x - 1e6, box.bottom))
        self._terrains = terrains or [floor]
        tuning = Tuning() if thing.speed is None else replace(Tuning(), run_speed=thing.speed)
        self._body = Platformer(self._start, box.size, tuning=tuning)
        self._left_at = thing.position

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        thing, body, box = self._thing, self._body, body_of(self._thing)
        body.size = box.size  # if it has been scaled, it grows from its feet
        if math.dist(thing.position, self._left_at) > 1e-6:  # something else has moved it
            body.place((box.center[0], box.bottom))
        rise = intent.up + intent.ahead - intent.crouch
        water = [pool.rect for pool in self._pools]
        body.update(dt, self._terrains, move=intent.right, jump=intent.jump, up=rise > 0, down=rise < 0, water=water)
        if body.y > self._lowest:
            body.place(self._start)
        thing.position, thing.flipped = np.array([body.x, body.y - thing.size[1] / 2, 0]), body.facing < 0
        self._left_at = thing.position
        grounded = "running" if abs(body.vx) > 1 else "idle"
        thing.state = (
            "swimming" if body.swimming else grounded if body.ground else "jumping" if body.vy < 0 else "falling"
        )


class WalkerDriver:
    """It stays exactly at its pose until something is pressed."""

    def __init__(self, thing: Sectors, speed: float | None) -> None:
        self._thing, self._speed, self._start = thing, speed, replace(thing.pose)
        self.reset()

    def reset(self) -> None:
        self._walker, self._stirred = Walker(self._thing.world, replace(self._start)), False
        self._walker.speed = self._walker.speed if self._speed is None else self._speed
        self._thing.pose = self._walker.pose

    def steer(self, intent: Intent, mode: str, dt: float) -> None:
        self._stirred |= any(intent[:7])
        if self._stirred:
            self._walker.update(
                dt,
                forward=intent.ahead + intent.up,
                strafe=intent.right,
                turn=intent.turn * _ANG,
                look=intent.look * _HORIZ,
                jump=intent.jump,
                crouch=intent.crouch,
            )

    def go_to(self, point: Array) -> None:
        """It faces the way that it is going."""
        pose = self._thing.pose
        across, down = point[0] - pose.x, point[1] - pose.y
        pose.ang = math.degrees(math.atan2(down, across)) * _ANG % TURN if across or down else pose.ang
        pose.x, pose.y, pose.z = point.tolist()
        pose.sector = self._thing.world.update_sector(pose.x, pose.y, pose.sector)


def body_of(thing: Any) -> Rect:
    width, height = np.maximum(thing.size * _BODY, 1e-3).tolist()
    return Rect(thing.position[0] - width / 2, thing.position[1] + thing.size[1] / 2 - height, width, height)
