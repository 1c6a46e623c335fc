"""Terrain as liquid meets it: where it is solid, how it moves, and how far a particle gets before it is stopped."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.grid import Grid
from renderer.play.flow.libraries import scipy
from renderer.play.terrain import Terrain

if TYPE_CHECKING:
    from renderer.play.flow.fine_cells import FineCells

# The middles of a cell's quarters, in reading order.
QUARTERS = np.array([[0.25, 0.75, 0.25, 0.75], [0.25, 0.25, 0.75, 0.75]])

_STRIDE = 0.45  # of a tile. A particle and a wall that each move this far cannot pass through each other
_TELEPORT_DISTANCE = 64  # tiles, or cells if larger. Terrain that goes further in one update takes nothing along
_CLEARANCE = 0.05  # cells, between a wall and a particle that is put out of it
_MOST_IN_A_TABLE = 1 << 16  # tiles. A table is made again after each edit


class Wall:
    """One terrain, measured in the flow's cells. During an update it travels from its old position to its new one.

    If the terrain has shapes, the wall's tiles are the small squares that those are cut into.
    """

    def __init__(self, terrain: Terrain, cell: float) -> None:
        self.terrain = terrain
        self._cell = cell
        self._fine: FineCells | None = None
        self._table: Array | None = None
        self._table_outlines: object = None
        self._table_source: object = None
        self.corner = self.goal = terrain._corner / cell
        self.velocity = np.zeros(2)
        # Of this update.
        self.paths: list[tuple[Array, Array]] = []  # that its corner takes
        self.has_stopped = False
        self.is_reshaped = False  # by a reload, or by other cells
        self._shape: object = None
        self._measure()

    def start_move(self, dt: float) -> None:
        """Set out to reach the terrain's position in `dt`."""
        was_at = self.corner
        self.is_reshaped = self._measure()
        self.goal = self.terrain._corner / self._cell
        had_paths = bool(self.paths)
        if was_at.tolist() == self.goal.tolist():
            self.paths = []
        elif (np.abs(self.goal - was_at) > _TELEPORT_DISTANCE * np.maximum(self.tile, 1)).any():
            self.corner = self.goal
            self.paths = [(was_at, was_at), (self.goal, self.goal)]
        else:
            self.paths = [(was_at, self.goal)]
        self.velocity = (self.goal - self.corner) / dt
        self.has_stopped = had_paths and not self.paths

    def comes_into(self, low: Sequence[float], high: Sequence[float]) -> bool:
        """Whether it meets a box, now or on the way to its goal. Plain numbers are quicker than arrays of two."""
        sides = zip(self.corner.tolist(), self.goal.tolist(), self._size.tolist(), low, high, strict=True)
        return all(
            min(corner, goal) <= last and max(corner, goal) + size >= first for corner, goal, size, first, last in sides
        )

    def swept_boxes(self, low: Array, high: Array) -> list[Array]:
        """Boxes around where its solid tiles go in this update, of those that come into the box given."""
        boxes = []
        for path in self.paths:
            nearest, farthest = np.sort(path, axis=0)
            ends = np.floor([(low - farthest) / self.tile, (high - nearest) / self.tile + 1])
            first, stop = ends.clip(0, self._tile_counts).astype(int)
            tiles = np.indices(stop - first).reshape(2, -1) + first[:, None]
            solid = tiles[:, self.holds(*tiles)]
            if solid.size:
                boxes.append(np.array([solid.min(axis=1), solid.max(axis=1) + 1]) * self.tile + (nearest, farthest))
        return boxes

    def samples_in(self, corners: Array) -> Array:
        """Points that miss no tile in these cells' quarters, in shape (2, samples in a quarter, 4, cells)."""
        count = math.ceil(0.5 / self.tile.min() - 1e-9)
        within = (np.indices((count, count)).reshape(2, -1) + 0.5) / (2 * count) - 0.25
        return np.asarray(corners[:, None, None, :] + (QUARTERS[:, None, :] + within[:, :, None])[..., None])

    @property
    def box(self) -> Array:
        """Its top left and bottom right corners."""
        return np.array([self.corner, self.corner + self._size])

    def tiles_at(self, points: Array) -> Array:
        """The column and row that each point is in."""
        return np.asarray(np.floor((points - self.corner[:, None]) / self.tile[:, None]).astype(np.int64))

    def is_solid(self, points: Array) -> Array:
        table = self._solid_table()
        if table is None:
            return self._look_up(*self.tiles_at(points))
        # As `holds` after `tiles_at`, but in place, since a step spends much of its time here.
        rows, columns = table.shape
        tiles = points - self.corner[:, None]
        tiles /= self.tile[:, None]
        np.floor(tiles, out=tiles)
        np.maximum(tiles, -1, out=tiles)
        column = np.minimum(tiles[0], columns - 2)
        row = np.minimum(tiles[1], rows - 2)
        return np.asarray(table.take((row * columns + column + (columns + 1)).astype(np.intp)))

    def holds(self, column: Array, row: Array, *, wholly: bool = False) -> Array:
        """Whether each of these tiles stops liquid, or with `wholly`, has nothing open in it."""
        table = None if wholly else self._solid_table()
        if table is None:
            return self._look_up(column, row, wholly=wholly)
        rows, columns = table.shape
        # Any tile that is off the table falls on its border. `clip` is several times slower on small arrays.
        row = np.minimum(np.maximum(row + 1, 0), rows - 1)
        column = np.minimum(np.maximum(column + 1, 0), columns - 1)
        return np.asarray(table.take(row * columns + column))

    def _look_up(self, column: Array, row: Array, *, wholly: bool = False) -> Array:
        if self._fine is None:
            return self.terrain._holds_liquid(column, row)
        return self._fine.look_up("is_filled" if wholly else "is_wall", self.terrain.cells, column, row)

    def _solid_table(self) -> Array | None:
        """Which tiles stop liquid, with an open border, or None for terrain that is large or reaches past its cells.

        A step asks about tiles dozens of times. An array gives no notice of an edit, so the cells are compared.
        """
        cells = self.terrain.cells
        outlines = self.terrain._outlines
        if cells.size * self._parts_in_cell > _MOST_IN_A_TABLE:
            return None
        source = self._fine, cells.shape, cells.tobytes()
        if outlines is not self._table_outlines or source != self._table_source:
            self._table_outlines = outlines
            self._table_source = source
            columns, rows = np.multiply(cells.shape[::-1], self._fine.parts if self._fine else 1)
            row, column = np.indices((rows + 2, columns + 2)) - 1
            self._table = self._look_up(column, row)
        return self._table if outlines.margin == (0, 0) else None

    def tangents_ahead(self, points: Array, directions: Array) -> Array:
        """The complex direction of any slope that is just that way from each point, or 0."""
        if self._fine is None:
            return np.zeros(points.shape[1], complex)
        ahead = points + directions * self.tile[:, None] / 2
        return self._fine.look_up("tangent", self.terrain.cells, *self.tiles_at(ahead))

    def _measure(self) -> bool:
        """Returns whether the size of its tiles, or their number, has changed."""
        terrain = self.terrain
        counts = terrain.cells.shape[::-1]
        outlines = terrain._outlines
        if not outlines.has_shapes:
            self._fine = None
        elif self._fine is None or self._fine.outlines is not outlines:
            from renderer.play.flow.fine_cells import FineCells

            self._fine = FineCells(outlines, self._cell / 2)
        parts = self._fine.parts.tolist() if self._fine else [1, 1]
        shape = tuple(terrain.cell_size), counts, parts
        if shape == self._shape:
            return False
        self._shape = shape
        self.tile: Array = np.divide(terrain.cell_size, self._cell) / parts
        self._parts_in_cell = math.prod(parts)
        self._tile_counts = np.multiply(parts, counts)
        self._size = self.tile * self._tile_counts
        return True


def walls_near(walls: Sequence[Wall], points: Array, margin: float = 0) -> list[Wall]:
    """Those that come within `margin` of the box around the points, now or on the way to their goals."""
    if not points.size:
        return []
    low = (points.min(axis=1) - margin).tolist()
    high = (points.max(axis=1) + margin).tolist()
    return [wall for wall in walls if wall.comes_into(low, high)]


def in_walls(walls: Sequence[Wall], points: Array) -> Array:
    """Whether each point is in a solid tile."""
    solid = np.zeros(points.shape[1], bool)
    for wall in walls if len(solid) else ():
        solid |= wall.is_solid(points)
    return solid


def slide(walls: Sequence[Wall], position: Array, moves: Array) -> Array:
    """Move points in place, one axis at a time, in strides too short to cross a tile. Returns which are stopped."""
    stopped = np.zeros(position.shape, bool)
    if not walls:
        position += moves
        return stopped
    stride = _STRIDE * min(wall.tile.min() for wall in walls)
    strides = np.maximum(np.ceil(np.abs(moves).max(axis=0) / stride), 1)
    steps = moves / strides
    for done in range(int(strides.max(initial=0))):
        going = np.flatnonzero(strides > done) if done else slice(None)
        points = position[:, going]
        for axis in 0, 1:
            stopped[axis, going] |= _advance(walls, points, axis, steps[axis, going])
        position[:, going] = points
    return stopped


def deflect(walls: Sequence[Wall], position: Array, velocity: Array, stopped: Array, went: Array) -> None:
    """What a wall has stopped keeps only the speed at which it `went`, or on a slope, its speed along that.

    To `slide`, a slope is a flight of tiny stairs, on which drops would otherwise stay.
    """
    shaped = [wall for wall in walls if wall.terrain._outlines.has_shapes]
    some = np.flatnonzero(stopped.any(axis=0)) if shaped else np.empty(0, int)
    before = velocity[:, some]
    wanted = velocity[stopped]
    velocity[stopped] = went[stopped].clip(np.minimum(wanted, 0), np.maximum(wanted, 0))
    for wall in shaped:
        tangents = wall.tangents_ahead(position[:, some], np.sign(before) * stopped[:, some])
        on_slope = tangents != 0
        along = np.array([tangents.real, tangents.imag])[:, on_slope]
        relative = before[:, on_slope] - wall.velocity[:, None]
        velocity[:, some[on_slope]] = along * (along * relative).sum(axis=0) + wall.velocity[:, None]


def move_together(walls: Sequence[Wall], position: Array, moves: Array, dt: float) -> tuple[Array, Array]:
    """Move particles while the walls move for `dt`. Returns where they were stopped, and which have no room left."""
    near = walls_near(walls, position, np.abs(moves).max(initial=0) + 1)
    travels = [np.abs(wall.velocity * dt / wall.tile).max() for wall in near]
    rounds = max(math.ceil(max(travels, default=0) / _STRIDE), 1)
    stopped = np.zeros(moves.shape, bool)
    crushed = np.zeros(position.shape[1], bool)
    for _ in range(rounds):
        start = position.copy()
        for wall in walls:
            if wall.velocity.any():
                _move_wall(wall, near, position, wall.velocity * (dt / rounds))
        stopped |= slide(near, position, moves / rounds - (position - start))
        # One that has moved along its last axis has found room there, so only the others can be inside a wall.
        suspects = np.flatnonzero(stopped[1] & ~crushed)
        buried = suspects[in_walls(near, position[:, suspects])]
        if len(buried):
            crushed[_dig_out(near, position, buried, crushed)] = True
    return stopped, crushed


def _move_wall(wall: Wall, near: Sequence[Wall], position: Array, move: Array) -> None:
    """The particles that it runs into go with it, as far as other walls let them."""
    wall.corner = wall.corner + move
    if wall in near:
        struck = np.flatnonzero(wall.is_solid(position))
        places = position[:, struck]
        slide([other for other in near if other is not wall], places, np.zeros_like(places) + move[:, None])
        position[:, struck] = places


def _advance(walls: Sequence[Wall], points: Array, axis: int, steps: Array) -> Array:
    """Take one stride, or else what fits of it. Returns which were stopped."""
    start = points[axis].copy()
    points[axis] += steps
    stopped = in_walls(walls, points)
    if stopped.any():
        some = np.flatnonzero(stopped)
        start = start[some]
        steps = steps[some]
        # Half the stride is tried, and then a quarter more. All three places are looked up at once.
        half = start + steps * 0.5
        tries = np.array([half, half + steps * 0.25, start + steps * 0.25])
        places = np.empty((2, *tries.shape))
        places[axis] = tries
        places[1 - axis] = points[1 - axis, some]
        is_open = ~in_walls(walls, places.reshape(2, -1)).reshape(tries.shape)
        points[axis, some] = np.where(
            is_open[0], np.where(is_open[1], tries[1], half), np.where(is_open[2], tries[2], start)
        )
    return stopped


def _dig_out(walls: Sequence[Wall], position: Array, buried: Array, crushed: Array) -> Array:
    """Make room for particles that a wall was built on, or has run over. Returns those for which there is none."""
    before = position.copy()
    for wall in walls:
        inside = buried[wall.is_solid(position[:, buried])]
        if len(inside):
            position[:, inside] = _out_of_tile(wall, walls, position[:, inside])
    buried = buried[in_walls(walls, position[:, buried])]
    if not len(buried):
        return buried

    # The rest join the nearest liquid of their own body, which is sure to be on their side of every wall.
    part = Grid(before).parts()
    is_free = ~crushed & np.isin(part, part[buried])
    is_free[buried] = False
    free = np.flatnonzero(is_free)
    if not len(free):
        return buried
    apart = np.vstack([position, part * 1e10]).T
    count = min(16, len(free))
    nearest = scipy.spatial.KDTree(apart[free]).query(apart[buried], list(range(1, count + 1)))[1]
    hosts = free[nearest[np.arange(len(buried)), np.arange(len(buried)) % count]]
    has_host = part[hosts] == part[buried]
    places = position[:, hosts[has_host]]
    slide(walls, places, (position[:, buried[has_host]] % 1 - 0.5))  # or they would move as one for ever
    position[:, buried[has_host]] = places
    return np.asarray(buried[~has_host])


def _out_of_tile(wall: Wall, walls: Sequence[Wall], points: Array) -> Array:
    """The nearest open places just beside the tiles that these points are in. One that has none stays."""
    others = [other for other in walls if other is not wall]
    low = wall.tiles_at(points) * wall.tile[:, None] + wall.corner[:, None]
    clearance = min(_CLEARANCE, wall.tile.min() / 4)
    best = points.copy()
    least = np.full(points.shape[1], np.inf)
    for axis, sign in (1, -1), (0, -1), (0, 1), (1, 1):
        if wall.velocity[axis] * sign < 0:
            continue  # that is through the wall, to its back
        moves = np.zeros_like(points)
        moves[axis] = low[axis] + (sign > 0) * wall.tile[axis] + sign * clearance - points[axis]
        places = points.copy()
        slide(others, places, moves)
        better = (np.abs(moves[axis]) < least) & ~in_walls(walls, places)
        best[:, better] = places[:, better]
        least[better] = np.abs(moves[axis, better])
    return best
