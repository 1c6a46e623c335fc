"""A first-person body in a Build world: it slides along walls, takes steps, falls, jumps and crouches."""

import cmath
import math
from collections.abc import Iterator

from renderer import checks
from renderer.errors import ArgumentError, brief
from renderer.sectors import Pose, World
from renderer.sectors.plan import BLOCKS, Z_PER_UNIT

_HEAD = 64 * Z_PER_UNIT  # room above the eye
_LOOK_LIMITS = -100, 300
_FAST_ENOUGH = 12.0  # how quickly it reaches its speed and its eye height, per second


class Walker:
    """Sizes and speeds are in the units of x and y. `pose` is its eye, and tracks its sector."""

    def __init__(
        self,
        world: World,
        pose: Pose | None = None,
        *,
        radius: float = 164,
        eye_height: float = 512,
        step: float = 288,
        speed: float = 2400,
        jump_height: float = 420,
        gravity: float = 9000,
    ) -> None:
        if not isinstance(world, World) or not isinstance(pose, Pose | None):
            raise ArgumentError(f"expected a World and a Pose, not {brief(world)} and {brief(pose)}")
        self.world, self.pose = world, (pose or world.start)._checked()
        self.radius, self.eye_height = checks.number("radius", radius, 4), checks.positive("eye_height", eye_height)
        self.step, self.speed = checks.number("step", step, 0), checks.number("speed", speed, 0, 1e6)
        self.jump_height, self.gravity = (
            checks.number("jump_height", jump_height, 0),
            checks.positive("gravity", gravity),
        )
        pose = self.pose
        if not world.inside(pose.x, pose.y, pose.sector):
            pose.sector = _locate(world, pose)
        if pose.sector < 0:
            raise ArgumentError(f"({pose.x:g}, {pose.y:g}) is outside every sector")
        self.on_ground = False
        self._feet = min(pose.z + eye_height * Z_PER_UNIT, world.heights(pose.x, pose.y, pose.sector)[1])
        self._velocity, self._fall = 0j, 0.0

    def update(
        self,
        dt: float,
        *,
        forward: float = 0,
        strafe: float = 0,
        turn: float = 0,
        look: float = 0,
        jump: bool = False,
        crouch: bool = False,
    ) -> None:
        """`forward` and `strafe` (to the right) run from -1 to 1. `turn` and `look` are added to `ang` and `horiz`."""
        pose, dt = self.pose, checks.number("dt", dt, 0, 10)
        self._relocate()
        pose.ang = (pose.ang + checks.number("turn", turn)) % 2048
        pose.horiz = min(max(pose.horiz + checks.number("look", look), _LOOK_LIMITS[0]), _LOOK_LIMITS[1])
        wish = complex(checks.number("forward", forward), checks.number("strafe", strafe))
        wish *= cmath.rect(self.speed * (0.5 if crouch else 1) / max(abs(wish), 1), pose.ang * math.tau / 2048)
        eased = 1 - math.exp(-_FAST_ENOUGH * dt)
        self._velocity += (wish - self._velocity) * eased
        height = self.eye_height * Z_PER_UNIT * (0.5 if crouch else 1)
        pieces = max(math.ceil(abs(self._velocity) * dt / (self.radius / 2)), 1)  # so that no wall is skipped
        for _ in range(pieces):
            self._slide(self._velocity * dt / pieces, height)

        spans = [self.world.heights(at.real, at.imag, sector) for sector, at in self._touched(height)]
        ceiling, floor = max(span[0] for span in spans), min(span[1] for span in spans)
        if jump and self.on_ground:
            self._fall, self.on_ground = -math.sqrt(2 * self.gravity * self.jump_height) * Z_PER_UNIT, False
        before, self._fall = self._fall, self._fall + self.gravity * Z_PER_UNIT * dt
        drop = (before + self._fall) / 2 * dt
        self._feet, pose.z = self._feet + drop, pose.z + (0 if self.on_ground else drop)
        # It keeps to the ground down slopes and steps, and on a lift.
        self.on_ground = self._fall >= 0 and self._feet >= floor - (self.step * Z_PER_UNIT if self.on_ground else 0)
        if self.on_ground:
            self._feet, self._fall = floor, 0.0
        elif self._feet - height - _HEAD < ceiling:
            self._feet, self._fall = min(ceiling + height + _HEAD, floor), max(self._fall, 0)
        pose.z += (self._feet - height - pose.z) * eased
        pose.z = min(max(pose.z, ceiling + _HEAD), floor - min(_HEAD, (floor - ceiling) / 2))

    def _slide(self, move: complex, height: float) -> None:
        pose = self.pose
        here, near = complex(pose.x, pose.y), list(self._walls(height, self.radius * 2))
        place = here + move
        barriers = [
            # Having landed on a sprite, it slips off rather than being flung.
            *(
                (a, b, min(gap, abs(here - _nearest(a, b, here)) + self.radius / 32))
                for a, b, gap in self._sprites(height)
            ),
            *((a, b, self.radius) for a, b, beyond in near if beyond < 0),
        ]
        for _ in range(4):  # in a corner, each wall pushes it into the other
            for start, stop, clearance in barriers:
                away = place - _nearest(start, stop, place)
                if 0 < abs(away) < clearance:
                    place += away * (clearance / abs(away) - 1)
        # Only a sector that it can walk into will do, and not one that merely overlaps this.
        for sector in pose.sector, *(beyond for _, _, beyond in near):
            if self.world.inside(place.real, place.imag, sector):
                if self._headroom(place, sector) >= min(height + _HEAD, self._headroom(here, pose.sector)):
                    pose.x, pose.y, pose.sector = place.real, place.imag, sector
                return

    def _headroom(self, place: complex, sector: int) -> float:
        ceiling, floor = self.world.heights(place.real, place.imag, sector)
        return floor - ceiling

    def _relocate(self) -> None:
        """After `pose` was moved by hand, or a wall moved past it."""
        world, pose = self.world, self.pose
        if world.inside(pose.x, pose.y, pose.sector):
            return
        if (sector := _locate(world, pose)) >= 0:
            pose.sector, self.on_ground = sector, False
            self._feet = pose.z + self.eye_height * Z_PER_UNIT
            return
        here, walls = complex(pose.x, pose.y), world._geometry.wall_ends[:, world.walls_of(pose.sector)].T.tolist()
        start, stop = min(walls, key=lambda ends: abs(_nearest(ends[0], ends[1], here) - here))
        inward = cmath.rect(self.radius, cmath.phase(stop - start) + math.pi / 2)
        place = _nearest(start, stop, here) * 0.999 + (start + stop) * 0.0005 + inward  # and off the corner
        pose.x, pose.y = place.real, place.imag

    def _touched(self, height: float) -> list[tuple[int, complex]]:
        """The sectors under its circle, each with its nearest point."""
        here = complex(self.pose.x, self.pose.y)
        near = self._walls(height, self.radius * 0.9)
        return [(self.pose.sector, here), *((beyond, _nearest(a, b, here)) for a, b, beyond in near if beyond >= 0)]

    def _walls(self, height: float, reach: float) -> Iterator[tuple[complex, complex, int]]:
        """Those within reach, each with the sector that it lets into, or -1 if it bars the way."""
        world, here, sectors = self.world, complex(self.pose.x, self.pose.y), [self.pose.sector]
        for sector in sectors:  # which grows
            own = world.walls_of(sector)
            links = world.walls[["nextsector", "cstat"]][own.start : own.stop].tolist()
            for (start, stop), (beyond, stat) in zip(world._geometry.wall_ends[:, own].T.tolist(), links, strict=True):
                if abs((at := _nearest(start, stop, here)) - here) > reach:
                    continue
                if beyond == self.pose.sector and not stat & BLOCKS:
                    continue
                if beyond >= 0 and not stat & BLOCKS:
                    ceiling, floor = world.heights(at.real, at.imag, beyond)
                    if (
                        floor >= self._feet - self.step * Z_PER_UNIT
                        and min(floor, self._feet) - height - _HEAD >= ceiling
                    ):
                        sectors += [beyond] * (beyond not in sectors)
                        yield start, stop, beyond
                        continue
                yield start, stop, -1

    def _sprites(self, height: float) -> Iterator[tuple[complex, complex, float]]:
        """Facing sprites block as posts, and wall sprites as walls."""
        world, here = self.world, complex(self.pose.x, self.pose.y)
        sprites = world.sprites
        near = (sprites["cstat"] & 33 == BLOCKS) & (abs(sprites["x"] + 1j * sprites["y"] - here) < 4096)
        for sprite in sprites[near]:
            width, tall = world.art.sizes[sprite["picnum"]].tolist()
            tall *= 4 * int(sprite["yrepeat"])
            bottom, place = (
                int(sprite["z"]) + (tall // 2 if sprite["cstat"] & 128 else 0),
                complex(sprite["x"], sprite["y"]),
            )
            if bottom > self._feet - height - _HEAD and bottom - tall < self._feet - self.step * Z_PER_UNIT:
                half = 1j * cmath.rect(width * int(sprite["xrepeat"]) / 8, int(sprite["ang"]) * math.tau / 2048)
                yield (
                    (place - half, place + half, self.radius)
                    if sprite["cstat"] & 16
                    else (place, place, self.radius + 4 * int(sprite["clipdist"]))
                )


def _locate(world: World, pose: Pose) -> int:
    found = (world.update_sector(pose.x, pose.y, pose.sector, z=z) for z in (pose.z, None))
    return next((sector for sector in found if sector >= 0), -1)


def _nearest(start: complex, stop: complex, point: complex) -> complex:
    return start if start == stop else start + (stop - start) * min(max(((point - start) / (stop - start)).real, 0), 1)
