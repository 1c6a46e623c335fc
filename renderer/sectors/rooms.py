"""A builder's rooms: their shapes, and the walls and portals that their edges turn into."""

import itertools
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.formats.build.maps import WALL
from renderer.sectors.plan import BLOCKS, Z_PER_UNIT
from renderer.sectors.surfaces import MASKED_WALL, TRANSLUCENT_WALL

if TYPE_CHECKING:
    import shapely

UNITS_PER_TEXEL = 16
FARTHEST = 1 << 20  # from the origin, in any direction


class WallStyle(NamedTuple):
    """What `Builder.wall` can set. None leaves a setting as it is."""

    tile: int | None = None
    masked_tile: int | None = None
    translucent: bool | None = None
    solid: bool | None = None
    mirror: bool | None = None

    def overridden_by(self, other: "WallStyle") -> "WallStyle":
        """This style, with whatever the other one sets."""
        return WallStyle._make(old if new is None else new for old, new in zip(self, other, strict=True))

    @property
    def two_sided(self) -> "WallStyle":
        """The settings that also hold on the other side of a portal."""
        return WallStyle(masked_tile=self.masked_tile, translucent=self.translucent, solid=self.solid)

    @property
    def cstat(self) -> int:
        """The engine's flags for it. Masked walls and mirrors are solid by default."""
        masked = self.masked_tile is not None
        solid = (masked or self.mirror) if self.solid is None else self.solid
        return BLOCKS * bool(solid) | MASKED_WALL * masked | TRANSLUCENT_WALL * bool(self.translucent)


class StyledEdge(NamedTuple):
    """A part of a room's edge that has a style of its own."""

    start: complex
    stop: complex
    style: WallStyle


@dataclass(slots=True, kw_only=True)
class Room:
    """A sector that has no walls yet."""

    loops: list[list[complex]]  # the corners of its outline, then those of each hole
    record: Array  # one SECTOR
    wall_tile: int
    shade: int
    styled_edges: list[StyledEdge] = field(default_factory=list)

    def heights(self, point: complex) -> Array:
        """The z of its ceiling and floor at a point."""
        start, stop = self.loops[0][:2]
        away = ((point - start) / (stop - start)).imag * abs(stop - start)  # from the first edge
        return np.array(
            [self.record[f"{side}z"] + self.record[f"{side}heinum"] * away / 256 for side in ("ceiling", "floor")]
        )

    def has_edge_through(self, start: complex, stop: complex) -> bool:
        """Whether both points are on one of its edges."""
        points = np.array([start, stop])
        return any(_on_edge(points, *edge).all() for loop in self.loops for edge in _edges(loop))


@dataclass(slots=True, kw_only=True)
class RoomWall:
    """A wall on its way to a WALL record."""

    room: int
    start: complex
    stop: complex
    style: WallStyle
    shade: int
    texture_start: complex  # where its texture begins, which carries on over the walls that an edge is cut into
    following: int = 0  # the next wall of its loop
    twin: int = -1  # for a portal, the wall on the other side
    beyond: int = -1  # and that wall's room


def make_loop(points: Sequence[Point], *, outer: bool) -> list[complex]:
    """Whole-numbered corners that run the way the engine wants, still starting with the first edge."""
    array = checks.point_array("a room's points", points)
    if array.ndim != 2:
        raise ArgumentError(f"a room is a list of points, and holes is a list of such lists; this is {brief(points)}")
    checks.number("a room's points", np.abs(array).max(initial=0), 0, FARTHEST)
    corners = np.rint(array) @ (1, 1j)
    corners = corners[corners != np.roll(corners, -1)]
    area = (corners.conj() * np.roll(corners, -1)).imag.sum()
    if not area:
        raise ArgumentError(f"these points enclose nothing: {brief(points)}")
    if (area > 0) != outer:
        corners = np.roll(corners[::-1], 2)
    return list(corners.tolist())


def polygon(*loops: list[complex]) -> "shapely.Polygon":
    """An outline and its holes, as shapely's polygon."""
    import shapely  # a tenth of a second, which programs that build no world need not pay

    outer, *holes = ([(point.real, point.imag) for point in loop] for loop in loops)
    return shapely.Polygon(outer, holes)


def make_walls(rooms: list[Room]) -> list[RoomWall]:
    """The walls of all rooms, in order, with portals where two rooms share one.

    Edges are cut at every corner that lies on them, so that part of an edge can be a portal.
    """
    points = [point for room in rooms for loop in room.loops for point in loop]
    points += [point for room in rooms for edge in room.styled_edges for point in (edge.start, edge.stop)]
    corners = np.unique(points)
    walls: list[RoomWall] = []
    for number, room in enumerate(rooms):
        for loop in room.loops:
            first = len(walls)
            for start, stop in _edges(loop):
                cuts = sorted(corners[_on_edge(corners, start, stop)].tolist(), key=lambda cut: abs(cut - start))
                walls += [_make_wall(room, number, *ends, edge_start=start) for ends in itertools.pairwise(cuts)]
            for place in range(first, len(walls)):
                walls[place].following = place + 1 if place + 1 < len(walls) else first
    _link_portals(rooms, walls)
    return walls


def wall_records(walls: list[RoomWall]) -> Array:
    """The same walls as an array of WALL."""
    records = np.zeros(len(walls), WALL)
    records["x"] = [wall.start.real for wall in walls]
    records["y"] = [wall.start.imag for wall in walls]
    records["point2"] = [wall.following for wall in walls]
    records["nextwall"] = [wall.twin for wall in walls]
    records["nextsector"] = [wall.beyond for wall in walls]
    records["picnum"] = [wall.style.tile for wall in walls]
    records["overpicnum"] = [wall.style.masked_tile or 0 for wall in walls]
    records["cstat"] = [wall.style.cstat for wall in walls]
    records["shade"] = [wall.shade for wall in walls]
    # `xrepeat` is a wall's length in eights of texels, and `xpanning` the texel that it starts at.
    records["xrepeat"] = [min(max(round(abs(wall.stop - wall.start) / UNITS_PER_TEXEL / 8), 1), 255) for wall in walls]
    records["xpanning"] = [round(abs(wall.start - wall.texture_start) / UNITS_PER_TEXEL) % 256 for wall in walls]
    records["yrepeat"] = 2048 // (UNITS_PER_TEXEL * Z_PER_UNIT)
    records["extra"] = -1
    return records


def buried_rooms(rooms: list[Room], walls: list[RoomWall]) -> Iterator[tuple[int, int]]:
    """Each room that has no portal and is inside another, with that other: a pool in a hall that has no hole for it."""
    import shapely

    plans = [polygon(*room.loops) for room in rooms]
    tree = shapely.STRtree(plans)
    with_portals = {wall.room for wall in walls if wall.twin >= 0}
    for number, room in enumerate(rooms):
        if number in with_portals:
            continue
        for other in tree.query(plans[number], predicate="within").tolist():
            if other != number and _shared_height(room, rooms[other], room.loops[0][0]) > 0:
                yield number, other


def _make_wall(room: Room, number: int, start: complex, stop: complex, *, edge_start: complex) -> RoomWall:
    """One wall of a room. `edge_start` is the start of the edge that it is cut from."""
    style = WallStyle(tile=room.wall_tile)
    texture_start = edge_start
    for edge in room.styled_edges:
        if _on_edge(np.array([start, stop]), edge.start, edge.stop).all():
            style = style.overridden_by(edge.style)
            texture_start = min(edge.start, edge.stop, key=lambda end: abs(end - texture_start))
    # Walls that run one way are a little darker than those that run the other, so that corners show.
    shade = room.shade + round(3 * abs((stop - start).imag / abs(stop - start)))
    return RoomWall(room=number, start=start, stop=stop, style=style, shade=shade, texture_start=texture_start)


def _link_portals(rooms: list[Room], walls: list[RoomWall]) -> None:
    """Join walls that run opposite ways between the same corners.

    Where rooms lie over each other, a wall joins the one with which it shares the most height. If that shuts
    out another, there is a warning.
    """
    by_ends = defaultdict(list)
    for number, wall in enumerate(walls):
        by_ends[wall.start, wall.stop].append(number)
    pairs = [
        (number, twin)
        for number, wall in enumerate(walls)
        for twin in by_ends.get((wall.stop, wall.start), ())
        if number < twin
    ]

    def opening(pair: tuple[int, int]) -> float:
        wall, twin = (walls[number] for number in pair)
        return _shared_height(rooms[wall.room], rooms[twin.room], (wall.start + wall.stop) / 2)

    for pair in sorted(pairs, key=opening, reverse=True):
        if all(walls[number].twin < 0 for number in pair):
            for number, twin in pair, pair[::-1]:
                wall = walls[number]
                wall.twin = twin
                wall.beyond = walls[twin].room
                wall.style = wall.style.overridden_by(walls[twin].style.two_sided)
    sealed = {}  # by a room and its neighbour, the neighbour's wall that another room took
    for pair in pairs:
        free, taken = sorted((walls[number] for number in pair), key=lambda wall: wall.twin)
        if free.twin < 0 and opening(pair) > 0:
            sealed[free.room, taken.room] = taken
    for (room, neighbour), wall in sealed.items():
        warnings.warn(
            f"room {room} is walled off from room {neighbour}, whose edge at ({wall.start.real:g}, {wall.start.imag:g})"
            f" already leads to room {wall.beyond}; an edge leads to one room only, so give each storey its own",
            stacklevel=4,
        )


def _shared_height(one: Room, other: Room, point: complex) -> float:
    """How much z two rooms have in common at a point. It is negative if one is clear of the other."""
    ceilings, floors = np.array([one.heights(point), other.heights(point)]).T
    return float(floors.min() - ceilings.max())


def _edges(loop: list[complex]) -> list[tuple[complex, complex]]:
    return list(itertools.pairwise([*loop, loop[0]]))


def _on_edge(points: Array, start: complex, stop: complex) -> Array:
    """Which points are on an edge, to within a unit, since corners on a diagonal edge have been rounded."""
    step = stop - start
    relative = (points - start) * step.conjugate()
    along = (relative.real >= 0) & (relative.real <= step.real**2 + step.imag**2)
    return np.asarray(along & (np.abs(relative.imag) < abs(step)))
