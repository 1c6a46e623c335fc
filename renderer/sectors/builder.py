"""Write a world in Python: polygons with heights and ordinary images. Portals are found where edges meet."""

import itertools
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.formats.build.maps import SECTOR, SPRITE, find_excess
from renderer.sectors.art import Art, TileSource
from renderer.sectors.plan import BLOCKS, FLOOR_SPRITE, SKY, SLOPED, TRANSLUCENT_SPRITE, TURN, WALL_SPRITE, Z_PER_UNIT
from renderer.sectors.rooms import (
    FARTHEST,
    UNITS_PER_TEXEL,
    Room,
    StyledEdge,
    WallStyle,
    buried_rooms,
    make_loop,
    make_walls,
    polygon,
    wall_records,
)
from renderer.sectors.surfaces import visibility_for
from renderer.sectors.world import Pose, World

EYE_HEIGHT = 512
_FORMS = {"facing": 0, "wall": WALL_SPRITE, "floor": FLOOR_SPRITE}
_LEAST_VIEW_DISTANCE = 2056  # that a sector's byte can hold
_SEARCH_STEPS = 0, 0.75, -0.75  # in x and y, to find the room of a sprite that stands on a wall


def z_of(height: float) -> int:
    """The engine's z for a height, which is upward and in the units of x and y."""
    return round(-checks.number("a height", height, -FARTHEST, FARTHEST) * Z_PER_UNIT)


class _Sprite(NamedTuple):
    """A sprite whose sector and z are not known until the world is built."""

    record: Array  # one SPRITE
    room: int | None
    z_from_floor: int


class Builder:
    """Makes a `World`: add rooms, style their walls, stand sprites in them, and then call `build`.

    Heights are upward, in the units of x and y. A texel is 16 units, and an eye is 512 above the floor.
    An image is anything that `tile` takes; where none is given, there is a placeholder.
    """

    def __init__(self) -> None:
        self._art = Art()
        self._rooms: list[Room] = []
        self._sprites: list[_Sprite] = []

    def tile(self, image: TileSource) -> int:
        """The tile number of an image, to write to a `picnum` field. A new image is added to the world's art.

        It takes whatever `load_image` does, a tile number, or a loaded image, sheet frame or canvas, whose changes the
        world then shows. A list of 8 or 5 of these is a sprite as it looks from each side: see `world.art.tile`.
        """
        return self._art.tile(image)

    def room(
        self,
        points: Sequence[Point],
        *,
        floor: float = 0,
        ceiling: float = 1024,
        holes: Sequence[Sequence[Point]] | None = None,
        wall_image: TileSource = 32000,
        floor_image: TileSource = 32001,
        ceiling_image: TileSource = 32002,
        sky: bool = False,
        floor_slope: float = 0,
        ceiling_slope: float = 0,
        shade: int = 0,
        view_distance: float = 65536,
    ) -> int:
        """Add a sector, and return its number. `points` are its corners, and `floor` and `ceiling` are heights.

        Each of `holes` is a list of corners too. A hole is a pillar, unless another room fills it. `wall_image`,
        `floor_image` and `ceiling_image` repeat over those surfaces; with `sky`, the last is drawn as a distant sky.
        `floor_slope` and `ceiling_slope` are the rise for each unit away from the first edge.

        `shade` darkens, to black at about 31. Walls get up to 3 more, by their direction, so that corners show. What
        is in the room fades with distance, to black or to the view's fog, and is gone at about `view_distance`.
        """
        record = np.zeros((), SECTOR)
        shade = round(checks.number("shade", shade, -128, 120))
        if z_of(ceiling) > z_of(floor):
            raise ArgumentError(f"the ceiling, {ceiling:g}, is below the floor, {floor:g}; heights count upward")
        for side, height, image, slope in (
            ("floor", floor, floor_image, floor_slope),
            ("ceiling", ceiling, ceiling_image, ceiling_slope),
        ):
            record[f"{side}z"] = z_of(height)
            record[f"{side}picnum"] = self.tile(image)
            record[f"{side}shade"] = shade
            record[f"{side}heinum"] = round(-4096 * checks.number(f"{side}_slope", slope, -7.9, 7.9))
            record[f"{side}stat"] = SLOPED if slope else 0
        if sky:
            record["ceilingstat"] |= SKY
        record["extra"] = -1
        record["visibility"] = visibility_for(checks.number("view_distance", view_distance, _LEAST_VIEW_DISTANCE))

        loops = [make_loop(points, outer=True)]
        if holes is not None:
            loops += [make_loop(hole, outer=False) for hole in holes]
        for hole in loops[1:]:
            if not polygon(loops[0]).intersects(polygon(hole)):
                raise ArgumentError(f"the hole that starts at ({hole[0].real:g}, {hole[0].imag:g}) is outside its room")
        self._rooms.append(Room(loops=loops, record=record, wall_tile=self.tile(wall_image), shade=shade))
        return len(self._rooms) - 1

    def wall(
        self,
        room: int,
        start: Point,
        end: Point,
        *,
        image: TileSource | None = None,
        masked: TileSource | None = None,
        translucent: bool = False,
        solid: bool | None = None,
        mirror: bool = False,
    ) -> None:
        """Give the part of a room's edge from `start` to `end` its own image, or make it a mirror.

        `masked` is an image that hangs in a portal, such as a grate. It faces both ways, and is `solid` by default.
        """
        if not 0 <= checks.integer("room", room) < len(self._rooms):
            raise ArgumentError(f"there is no room {room}")
        first = complex(*map(round, checks.point("start", start)))
        last = complex(*map(round, checks.point("end", end)))
        if first == last or not self._rooms[room].has_edge_through(first, last):
            raise ArgumentError(f"{brief(start)} to {brief(end)} is not along one edge of room {room}")
        style = WallStyle(
            tile=None if image is None else self.tile(image),
            masked_tile=None if masked is None else self.tile(masked),
            translucent=translucent or None,
            solid=solid,
            mirror=mirror or None,
        )
        self._rooms[room].styled_edges.append(StyledEdge(first, last, style))

    def sprite(
        self,
        image: TileSource,
        position: Point,
        *,
        room: int | None = None,
        height: float = 0,
        form: str = "facing",
        angle: float = 0,
        texel: float = UNITS_PER_TEXEL,
        translucent: bool = False,
        solid: bool = False,
        shade: int = 0,
    ) -> int:
        """Stand a sprite `height` above the floor, and return its number.

        `form` is "facing", "wall" or "floor". `angle` is the way it looks, in degrees. `texel` is the size of one of
        its image's pixels. Where rooms overlap, say which one it is in with `room`.
        """
        record = np.zeros((), SPRITE)
        record["x"], record["y"] = (
            round(checks.number("position", each, -FARTHEST, FARTHEST)) for each in checks.point("position", position)
        )
        record["picnum"] = self.tile(image)
        record["shade"] = checks.number("shade", shade, -128, 127)
        form_bits = _FORMS[checks.choice("form", form, _FORMS)]
        record["cstat"] = form_bits | TRANSLUCENT_SPRITE * bool(translucent) | BLOCKS * bool(solid)
        record["ang"] = round(checks.number("angle", angle) / 360 * TURN) % TURN
        texel = checks.number("texel", texel, 0.25, 51)
        record["xrepeat"] = round(texel * (5 if form == "facing" else 4))  # the engine draws facing sprites narrower
        record["yrepeat"] = round(texel * 4)
        record["clipdist"] = 32
        record["owner"] = -1
        record["extra"] = -1
        if room is not None:
            room = checks.integer("room", room)
        self._sprites.append(_Sprite(record, room, z_from_floor=z_of(height)))
        return len(self._sprites) - 1

    def build(self, start: Point, *, angle: float = 0) -> World:
        """Make the world. `start` is where the eye stands; `angle` the way it looks, in degrees clockwise from +x."""
        if not self._rooms:
            raise ArgumentError("a world needs at least one room")
        walls = make_walls(self._rooms)
        if excess := find_excess(self._rooms, walls, self._sprites):
            raise ArgumentError(f"the world is too large: {excess}")
        for inner, outer in buried_rooms(self._rooms, walls):
            message = f"room {inner} is inside room {outer} with no way in; add it to that one's holes"
            warnings.warn(message, stacklevel=2)

        sectors = np.array([room.record for room in self._rooms], SECTOR)
        counts = np.bincount([wall.room for wall in walls])
        sectors["wallnum"] = counts
        sectors["wallptr"] = counts.cumsum() - counts
        sprites = np.array([sprite.record for sprite in self._sprites], SPRITE)
        x, y = checks.point("start", start)
        pose = Pose(x, y, z=0, ang=checks.number("angle", angle) / 360 * TURN % TURN)
        world = World(sectors, wall_records(walls), sprites, start=pose, art=self._art)  # which finds the pose's sector

        if pose.sector < 0:
            raise ArgumentError(f"the start, {brief(start)}, is in no room")
        ceiling, floor = world.heights(x, y, pose.sector)
        pose.z = max(floor + z_of(EYE_HEIGHT), ceiling + (floor - ceiling) / 8)  # lower, if the room is low
        self._place_sprites(world)
        for number, wall in enumerate(walls):
            if wall.style.mirror:
                world.set_mirror(number)
        return world

    def _place_sprites(self, world: World) -> None:
        """Give each of the world's sprites its sector, and its z above that sector's floor."""
        for number, (record, sprite) in enumerate(zip(world.sprites, self._sprites, strict=True)):
            x = record["x"].item()
            y = record["y"].item()
            sector = _sector_near(world, x, y) if sprite.room is None else sprite.room
            if sector < 0:
                raise ArgumentError(f"sprite {number}, at ({x}, {y}), is in no room")
            _, floor = world.heights(x, y, sector)
            record["z"] = round(floor + sprite.z_from_floor)
            record["sectnum"] = sector


def _sector_near(world: World, x: float, y: float) -> int:
    """The sector at a point or right beside it, or -1."""
    for dx, dy in itertools.product(_SEARCH_STEPS, repeat=2):
        sector = world.update_sector(x + dx, y + dy)
        if sector >= 0:
            return sector
    return -1
