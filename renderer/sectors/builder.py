"""Write a world in Python: polygons with heights and ordinary images. Portals are found where edges meet."""

import itertools
import os
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.formats.build.maps import SECTOR, SPRITE, WALL, find_excess
from renderer.formats.images import ImageSource
from renderer.sectors.art import Art
from renderer.sectors.plan import BLOCKS, FLOOR_SPRITE, SKY, SLOPED, TURN, WALL_SPRITE, Z_PER_UNIT
from renderer.sectors.surfaces import MASKED_WALL
from renderer.sectors.world import Pose, World

EYE_HEIGHT = 512
UNITS_PER_TEXEL = 16
_FARTHEST = 1 << 20
_FORMS = {"facing": 0, "wall": WALL_SPRITE, "floor": FLOOR_SPRITE}
_TWO_SIDED = "overpicnum", "translucent", "solid"


def z_of(height: float) -> int:
    """The engine's z for a height, which is upward and in the units of x and y."""
    return round(-checks.number("a height", height, -_FARTHEST, _FARTHEST) * Z_PER_UNIT)


@dataclass(slots=True)
class _Room:
    loops: list[list[complex]]
    record: Array
    wall_tile: int
    shade: int
    edges: list[tuple[complex, complex, dict[str, Any]]] = field(default_factory=list)  # with their own settings

    def span(self, point: complex) -> Array:
        """The z of its ceiling and floor."""
        start, stop = self.loops[0][:2]
        away = ((point - start) / (stop - start)).imag * abs(stop - start)
        return np.array(
            [self.record[f"{side}z"] + self.record[f"{side}heinum"] * away / 256 for side in ("ceiling", "floor")]
        )


class Builder:
    """Heights are upward, in the units of x and y. A texel is 16 units, and an eye is 512 above the floor.

    An image is anything that `load_image` takes, or a tile number; where none is given, there is a placeholder.
    """

    def __init__(self) -> None:
        self._art = Art()
        self._tiles: dict[object, tuple[int, object]] = {}
        self._rooms: list[_Room] = []
        self._sprites: list[tuple[Array, int | None, float]] = []

    def tile(self, image: ImageSource | int) -> int:
        """An image's tile number, for `picnum`."""
        if isinstance(image, int | np.integer):
            return int(checks.number("a tile number", image, 0, 32767))
        key = os.fspath(image) if isinstance(image, str | os.PathLike) else id(image)
        if key not in self._tiles:
            self._tiles[key] = self._art.add(image), image  # holding the image keeps its id from being used again
        return self._tiles[key][0]

    def room(
        self,
        points: Sequence[Point],
        *,
        floor: float = 0,
        ceiling: float = 1024,
        holes: Sequence[Sequence[Point]] | None = None,
        wall_image: ImageSource | int = 32000,
        floor_image: ImageSource | int = 32001,
        ceiling_image: ImageSource | int = 32002,
        sky: bool = False,
        floor_slope: float = 0,
        ceiling_slope: float = 0,
        shade: int = 0,
    ) -> int:
        """Add a sector, and return its number. A hole is a pillar, unless another room fills it.

        A slope is the rise for each unit away from the first edge. `shade` darkens, to black at about 31.
        """
        record, shade = np.zeros((), SECTOR), round(checks.number("shade", shade, -128, 120))
        if z_of(ceiling) > z_of(floor):
            raise ArgumentError(f"the ceiling, {ceiling:g}, is below the floor, {floor:g}; heights count upward")
        for side, height, image, slope in (
            ("floor", floor, floor_image, floor_slope),
            ("ceiling", ceiling, ceiling_image, ceiling_slope),
        ):
            record[f"{side}z"], record[f"{side}picnum"], record[f"{side}shade"] = z_of(height), self.tile(image), shade
            record[f"{side}heinum"] = round(-4096 * checks.number(f"{side}_slope", slope, -7.9, 7.9))
            record[f"{side}stat"] = SLOPED * bool(slope) | SKY * (bool(sky) and side == "ceiling")
        record["extra"], record["visibility"] = -1, 248  # half the engine's usual fading with distance
        loops = [_loop(points, outer=True), *(_loop(hole, outer=False) for hole in (() if holes is None else holes))]
        for hole in loops[1:]:
            if not _polygon(loops[0]).intersects(_polygon(hole)):
                raise ArgumentError(f"the hole that starts at ({hole[0].real:g}, {hole[0].imag:g}) is outside its room")
        self._rooms.append(_Room(loops, record, self.tile(wall_image), shade))
        return len(self._rooms) - 1

    def wall(
        self,
        room: int,
        start: Point,
        end: Point,
        *,
        image: ImageSource | int | None = None,
        masked: ImageSource | int | None = None,
        translucent: bool = False,
        solid: bool | None = None,
        mirror: bool = False,
    ) -> None:
        """Dress part of a room's edge. `masked` hangs in a portal, facing both ways, and is `solid` by default."""
        if not 0 <= checks.integer("room", room) < len(self._rooms):
            raise ArgumentError(f"there is no room {room}")
        a, b = (complex(*map(round, checks.point(name, point))) for name, point in (("start", start), ("end", end)))
        own = self._rooms[room]
        if a == b or not any(_on(np.array([a, b]), *edge).all() for loop in own.loops for edge in _edges(loop)):
            raise ArgumentError(f"{brief(start)} to {brief(end)} is not along one edge of room {room}")
        settings = {
            "picnum": None if image is None else self.tile(image),
            "overpicnum": None if masked is None else self.tile(masked),
            "translucent": translucent or None,
            "solid": solid,
            "mirror": mirror or None,
        }
        own.edges.append((a, b, {name: value for name, value in settings.items() if value is not None}))

    def sprite(
        self,
        image: ImageSource | int,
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

        `form` is "facing", "wall" or "floor"; `angle` is the way it looks, in degrees. Overlapping rooms need `room`.
        """
        record = np.zeros((), SPRITE)
        record["x"], record["y"] = (
            round(checks.number("position", each, -_FARTHEST, _FARTHEST)) for each in checks.point("position", position)
        )
        record["picnum"], record["shade"] = self.tile(image), checks.number("shade", shade, -128, 127)
        record["cstat"] = _FORMS[checks.choice("form", form, _FORMS)] | 2 * bool(translucent) | BLOCKS * bool(solid)
        record["ang"], size = (
            round(checks.number("angle", angle) / 360 * TURN) % TURN,
            checks.number("texel", texel, 0.25, 51),
        )
        record["xrepeat"], record["yrepeat"] = round(size * (5 if form == "facing" else 4)), round(size * 4)
        record["clipdist"], record["owner"], record["extra"] = 32, -1, -1
        self._sprites.append((record, None if room is None else checks.integer("room", room), z_of(height)))
        return len(self._sprites) - 1

    def build(self, start: Point, *, angle: float = 0) -> World:
        """`start` is where the eye stands, and `angle` the way it looks, in degrees clockwise from +x."""
        rows = self._wall_rows()
        if excess := find_excess(self._rooms, rows, self._sprites):
            raise ArgumentError(f"the world is too large: {excess}")
        self._warn_of_buried_rooms(rows)
        walls, sectors = np.zeros(len(rows), WALL), np.array([room.record for room in self._rooms], SECTOR)
        for name in (
            "x",
            "y",
            "point2",
            "nextwall",
            "nextsector",
            "picnum",
            "overpicnum",
            "shade",
            "xrepeat",
            "xpanning",
        ):
            walls[name] = [row.get(name, 0) for row in rows]
        walls["cstat"] = [_wall_stat(row) for row in rows]
        walls["yrepeat"], walls["extra"] = 2048 // (UNITS_PER_TEXEL * Z_PER_UNIT), -1
        sectors["wallnum"] = counts = np.bincount([row["room"] for row in rows])
        sectors["wallptr"] = counts.cumsum() - counts

        pose = Pose(*checks.point("start", start), 0, checks.number("angle", angle) / 360 * TURN % TURN)
        world = World(sectors, walls, np.array([each[0] for each in self._sprites], SPRITE), start=pose, art=self._art)
        if pose.sector < 0:
            raise ArgumentError(f"the start, {brief(start)}, is in no room")
        top, bottom = world.heights(pose.x, pose.y, pose.sector)
        pose.z = max(bottom + z_of(EYE_HEIGHT), top + (bottom - top) / 8)
        for number, (sprite, (_, room, lift)) in enumerate(zip(world.sprites, self._sprites, strict=True)):
            x, y = sprite["x"].item(), sprite["y"].item()
            around = (
                world.update_sector(x + dx, y + dy) for dx in (0, 0.75, -0.75) for dy in (0, 0.75, -0.75)
            )  # or on a wall
            if (sector := next((each for each in around if each >= 0), -1) if room is None else room) < 0:
                raise ArgumentError(f"sprite {number}, at ({x}, {y}), is in no room")
            sprite["z"], sprite["sectnum"] = round(world.heights(x, y, sector)[1] + lift), sector
        for number in (number for number, row in enumerate(rows) if row.get("mirror")):
            world.set_mirror(number)
        return world

    def _warn_of_buried_rooms(self, rows: list[dict[str, Any]]) -> None:
        """As when a pool is put in a hall that has no hole for it."""
        import shapely

        plans = [_polygon(*room.loops) for room in self._rooms]
        tree, joined = shapely.STRtree(plans), {row["room"] for row in rows if row["nextwall"] >= 0}
        for number in sorted(set(range(len(plans))) - joined):
            room = self._rooms[number]
            for other in tree.query(plans[number], predicate="within").tolist():
                spans = np.array([each.span(room.loops[0][0]) for each in (room, self._rooms[other])])
                if other != number and spans[:, 1].min() > spans[:, 0].max():
                    message = f"room {number} is inside room {other} with no way in; add it to that one's holes"
                    warnings.warn(message, stacklevel=3)

    def _wall_rows(self) -> list[dict[str, Any]]:
        """Edges are cut at every corner that lies on them, so that part of an edge can be a portal."""
        if not self._rooms:
            raise ArgumentError("a world needs at least one room")
        corners = np.unique(
            [p for room in self._rooms for each in (*room.loops, *(edge[:2] for edge in room.edges)) for p in each]
        )
        rows: list[dict[str, Any]] = []
        for number, room in enumerate(self._rooms):
            for loop in room.loops:
                first = len(rows)
                for start, stop in _edges(loop):
                    cuts = sorted(corners[_on(corners, start, stop)].tolist(), key=lambda cut: abs(cut - start))
                    rows += [self._wall_row(number, a, b, start) for a, b in itertools.pairwise(cuts)]
                for place, row in enumerate(rows[first:], first):
                    row["point2"] = place + 1 if place + 1 < len(rows) else first
        self._link(rows)
        return rows

    def _wall_row(self, number: int, start: complex, stop: complex, edge_start: complex) -> dict[str, Any]:
        room = self._rooms[number]
        row = {
            "room": number,
            "ends": (start, stop),
            "x": start.real,
            "y": start.imag,
            "nextwall": -1,
            "nextsector": -1,
        }
        # Walls that run one way are a little darker than those that run the other, so that corners show.
        row |= {"picnum": room.wall_tile, "shade": room.shade + round(3 * abs((stop - start).imag / abs(stop - start)))}
        for a, b, settings in room.edges:
            if _on(np.array([start, stop]), a, b).all():
                row, edge_start = row | settings, min(a, b, key=lambda end: abs(end - edge_start))
        repeats = min(max(round(abs(stop - start) / UNITS_PER_TEXEL / 8), 1), 255)
        return row | {"xrepeat": repeats, "xpanning": round(abs(start - edge_start) / UNITS_PER_TEXEL) % 256}

    def _link(self, rows: list[dict[str, Any]]) -> None:
        """Where rooms lie over each other, a wall joins the one with which it shares the most height."""
        by_ends = defaultdict(list)
        for number, row in enumerate(rows):
            by_ends[row["ends"]].append(number)

        def shared_height(pair: tuple[int, int]) -> float:
            spans = np.array([self._rooms[rows[wall]["room"]].span(sum(rows[wall]["ends"]) / 2) for wall in pair])
            return float(spans[:, 1].min() - spans[:, 0].max())

        pairs = [
            (one, other) for one, row in enumerate(rows) for other in by_ends.get(row["ends"][::-1], ()) if one < other
        ]
        for pair in sorted(pairs, key=shared_height, reverse=True):
            if all(rows[wall]["nextwall"] < 0 for wall in pair):
                for wall, twin in pair, pair[::-1]:
                    rows[wall] |= {"nextwall": twin, "nextsector": rows[twin]["room"]}
                    rows[wall] |= {name: rows[twin][name] for name in _TWO_SIDED if name in rows[twin]}


def _wall_stat(row: dict[str, Any]) -> int:
    masked = "overpicnum" in row
    solid = row.get("solid", masked or "mirror" in row)
    return BLOCKS * bool(solid) | MASKED_WALL * masked | 128 * ("translucent" in row)


def _loop(points: Sequence[Point], *, outer: bool) -> list[complex]:
    """Whole-numbered corners that run the way the engine wants, still starting with the first edge."""
    array = checks.point_array("a room's points", points)
    if array.ndim != 2:
        raise ArgumentError(f"a room is a list of points, and holes is a list of such lists; this is {brief(points)}")
    checks.number("a room's points", np.abs(array).max(initial=0), 0, _FARTHEST)
    corners = np.rint(array) @ (1, 1j)
    corners = corners[corners != np.roll(corners, -1)]
    area = (corners.conj() * np.roll(corners, -1)).imag.sum()
    if not area:
        raise ArgumentError(f"these points enclose nothing: {brief(points)}")
    return list((corners if (area > 0) == outer else np.roll(corners[::-1], 2)).tolist())


def _polygon(*loops: list[complex]) -> Any:
    import shapely  # a tenth of a second, which programs that build no world need not pay

    outer, *holes = ([(point.real, point.imag) for point in loop] for loop in loops)
    return shapely.Polygon(outer, holes)


def _edges(loop: list[complex]) -> list[tuple[complex, complex]]:
    return list(itertools.pairwise([*loop, loop[0]]))


def _on(points: Array, start: complex, stop: complex) -> Array:
    """To within a unit, since corners on a diagonal edge have been rounded."""
    relative, step = (points - start) * (stop - start).conjugate(), stop - start
    along = (relative.real >= 0) & (relative.real <= step.real**2 + step.imag**2)
    return np.asarray(along & (np.abs(relative.imag) < abs(step)))
