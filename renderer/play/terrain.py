"""A grid of cells that bodies collide with: a level's ground, or one moving platform."""

import math
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.outlined import Outlined
from renderer.base.rect import Rect
from renderer.base.tile_flags import TILE_MASK
from renderer.engine.frame_calls import TOP, FrameCalls
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tilemap
from renderer.features.tiles.tileset import Tileset
from renderer.formats.level import LevelObject
from renderer.play.outlines import grid
from renderer.play.outlines.grid import FREE, TOUCH, Gait
from renderer.play.outlines.outline import Outlines
from renderer.play.outlines.tracing import outer_edges
from renderer.play.terrain_rules import (
    Find,
    Ladders,
    Rules,
    Shapes,
    Tiles,
    checked_ladders,
    checked_tiles,
    values_called,
    without_classes,
)

if TYPE_CHECKING:
    from renderer.api.frame import Frame

_MOST_CELLS_TRACED = 1 << 22
_BLOCK_STEP = 4  # cells. The block that is traced changes by this much, so that its edges can be kept


class RayHit(NamedTuple):
    """Where a ray met a terrain, as `Terrain.ray` gives it."""

    position: tuple[float, float]
    normal: tuple[float, float]  # of length 1, pointing out of the surface
    distance: float  # from the ray's start
    cell: tuple[int, int]  # the column and row, in the terrain's `cells`, of what it met


class Terrain(Outlined):
    """A grid of cells for a `Platformer` to collide with: a level's ground, or one moving platform.

    Every cell that is not 0 is solid, unless its tile is listed as `one_way` (solid only from above), `passable` or
    one of the `ladders`. `shapes` makes slopes and part tiles: it maps a tile to its outline, as a list of (x, y)
    from the tile's top left, or to a list of such outlines.

    An array is kept, not copied, so changes to it take effect at once. Set `position`, its top left corner, to move
    the terrain: it carries the bodies that stand on it, and pushes those in its way.
    """

    def __init__(
        self,
        cells: Any,
        cell_size: float | Point,
        *,
        position: Point = (0, 0),
        one_way: Iterable[int] = (),
        passable: Iterable[int] = (),
        shapes: Shapes = None,
        ladders: Ladders = (),
    ) -> None:
        self._cells = np.asarray(cells)
        self._tilemap: Tilemap | None = None
        self._layer: Layer | None = None
        self._objects: tuple[LevelObject, ...] | None = None  # that it was cut from, if its layer is one of objects
        if self.cells.ndim != 2 or self.cells.dtype.kind not in "iub":
            raise ArgumentError(f"cells must be integers in shape (rows, columns), not {brief(cells)}")
        self.cell_size = tuple(checks.positive("cell_size", side) for side in checks.pair("cell_size", cell_size))
        self.position: Point = checks.point("position", position)
        self._first_cell = 0, 0
        self._traced: tuple[Array, Array] | None = None  # the last block of cells that cast shadows, and its edges
        self._offset_in_file = 0.0, 0.0  # the layer's
        self._object_ladders: list[Rect] = []  # from `position`
        open_tiles = checked_tiles("passable", passable)
        self._rules = Rules(checked_tiles("one_way", one_way), open_tiles, checked_ladders(ladders), shapes)
        self._apply_rules(without_classes, None)

    @property
    def cells(self) -> Array:
        """The tile in each cell, in shape (rows, columns)."""
        if self._objects is not None and self._layer and self._layer.objects is not self._objects:
            self._follow_reload()  # a layer of objects has no tileset to give notice of that
        return self._tilemap.cells if self._tilemap else self._cells

    @classmethod
    def from_tilemap(
        cls,
        tilemap: Tilemap | None,
        *,
        position: Point = (0, 0),
        one_way: Tiles = (),
        passable: Tiles = (),
        shapes: Shapes = None,
        ladders: Ladders = (),
    ) -> Self:
        """Make terrain from a tilemap with a square grid. Later changes to its cells take effect at once.

        A tile is solid unless its class in the editor is "one_way" or "passable". The arguments of those names list
        more classes, or tile numbers. So does `ladders`, for tiles to climb; True means every tile.

        With `shapes="editor"`, a tile that has collision shapes in the editor is solid only there. With "alpha", each
        tile is solid where its picture is opaque. `shapes` may also map classes or tile numbers to outlines.
        """
        if not isinstance(tilemap, Tilemap) or tilemap.grid.orientation != "orthogonal":
            raise ArgumentError(
                f"terrain needs a tilemap with a square grid, such as a tile layer's `.tilemap`, not {brief(tilemap)}"
            )
        terrain = cls(tilemap.cells, tilemap.grid.cell_size, position=position)
        terrain._tilemap = tilemap
        terrain._rules = Rules.of_classes(one_way, passable, ladders, shapes)
        terrain._rules.warn_of_misspelt_classes(info.type for info in tilemap.tileset._info.values())
        terrain._follow_reload()
        tilemap.tileset._listeners.add(terrain)
        return terrain

    @classmethod
    def from_layer(
        cls, layer: Layer, *, one_way: Tiles = (), passable: Tiles = (), shapes: Shapes = None, ladders: Ladders = ()
    ) -> Self:
        """Make terrain from a layer of a level, at the layer's offset, by the rules of `from_tilemap`.

        For an LDtk IntGrid layer it is the values that count, not the tiles, and their names act as classes. For a
        layer of objects it is their polygons, polylines, rectangles and ellipses, and each object's own class.
        """
        if not isinstance(layer, Layer):
            raise ArgumentError(f"expected a level's layer, not {brief(layer)}")
        if layer.tilemap and layer.values is None:
            terrain = cls.from_tilemap(
                layer.tilemap, position=layer.offset, one_way=one_way, passable=passable, shapes=shapes, ladders=ladders
            )
        else:
            terrain = cls(np.zeros((0, 0), int), 1, position=layer.offset)
            terrain._rules = Rules.of_classes(one_way, passable, ladders, shapes)
            terrain._rules.warn_of_misspelt_classes(
                [*layer.value_names.values(), *(each.type for each in layer.objects)]
            )
        terrain._layer = layer
        terrain._offset_in_file = layer._in_file.offset
        if terrain._tilemap is None:
            terrain._follow_reload()
            if layer.tilemap:
                layer.tilemap.tileset._listeners.add(terrain)
        if layer._checksum is None:  # it will never be reloaded, and without it the terrain can be pickled
            terrain._layer = None
        return terrain

    def overlaps(self, rect: Rect | Point) -> bool:
        """Whether any part of the rect is in something solid. Touching does not count, and nor does what is one-way."""
        rect = checks.rect("rect", rect)
        cells = self.cells
        outlines = self._outlines
        if not outlines.are_squares:
            self._notice_overhangs(rect)
            return grid.overlaps(cells, outlines, (*self._local(rect[0], rect[1]), rect[2], rect[3]))
        left, right = self._cell_range(rect, 0)
        top, bottom = self._cell_range(rect, 1)
        tiles = {int(cell) & TILE_MASK for cell in cells[top:bottom, left:right].ravel().tolist()}
        return bool(tiles - outlines.passable - outlines.one_way)

    def sweep(self, rect: Rect, axis: int, distance: float, *, through_one_way: bool = False) -> float:
        """How much of `distance` the rect can move along x (axis 0) or y (axis 1) before something stops it.

        Every cell on the way is checked, so a fast body cannot skip a wall. What is one-way stops only a rect that
        comes onto it from above, and with `through_one_way` not even that.
        """
        if axis not in (0, 1):
            raise ArgumentError(f"axis must be 0 for x or 1 for y, not {brief(axis)}")
        distance = checks.number("distance", distance)
        if not self._outlines.are_squares:
            self._notice_overhangs(rect, *((distance, 0), (0, distance))[axis])
            return self._sweep_outlines(rect, axis, distance, through_one_way, FREE)[0]
        start = self._local_start(rect, axis)
        low, high = self._cell_range(rect, 1 - axis)
        size = self.cell_size[axis]
        lines = self.cells.T if axis == 0 else self.cells  # the columns or rows that it may cross
        if distance > 0:
            edge = start + rect[axis + 2]
            first = max(math.ceil((edge - TOUCH) / size), 0)
            stop = min(math.ceil((edge + distance) / size), len(lines))
            entered = range(first, stop)
        else:
            edge = start - size  # it meets the far side of a line
            first = min(math.floor((start + TOUCH) / size), len(lines)) - 1
            last = max(math.floor((start + distance) / size), 0)
            entered = range(first, last - 1, -1)
        one_way_stops_it = axis == 1 and distance > 0 and not through_one_way
        for line in entered:
            tiles = {int(cell) & TILE_MASK for cell in lines[line, low:high].tolist()} - self._outlines.passable
            blocking = tiles if one_way_stops_it else tiles - self._outlines.one_way
            if blocking:
                return float(line * size - edge)
        return distance

    def ray(self, start: Point, end: Point, *, through_one_way: bool = True) -> RayHit | None:
        """The first thing that the line from `start` to `end` meets, or None if the way is clear.

        A ray that starts inside something solid meets it at once. Without `through_one_way`, what is one-way stops a
        ray from above.
        """
        x, y = checks.point("start", start)
        end_x, end_y = checks.point("end", end)
        dx, dy = end_x - x, end_y - y
        length = math.hypot(dx, dy)
        cells = self.cells
        self._notice_overhangs((x, y, 0, 0), dx, dy)
        local = self._local(x, y)
        if grid.contains(cells, self._outlines, *local):
            cell = int(local[0] // self.cell_size[0]), int(local[1] // self.cell_size[1])
            return RayHit((x, y), (-dx / length, -dy / length) if length else (0.0, -1.0), 0.0, cell)
        met = length and grid.cast_ray(cells, self._outlines, local, (local[0] + dx, local[1] + dy), through_one_way)
        if not met:
            return None
        share = max(met[0], 0)
        return RayHit((x + dx * share, y + dy * share), met[1], length * share, met[2])

    def render(self, frame: "Frame", *, depth: float = TOP) -> None:
        """Draw it as bodies feel it, for debugging: what is solid in pink, one-way floors yellow and ladders blue."""
        from renderer.play.outlines.drawing import draw_outlines

        if not isinstance(frame, FrameCalls):
            raise ArgumentError(f"render takes a frame, as in `with r.frame() as f:`, not {brief(frame)}")
        block, corner = self._block(frame.view)
        x, y = self.position
        ladders = [each._replace(x=each.x + x, y=each.y + y) for each in self._object_ladders]
        draw_outlines(frame, block, self._outlines, corner, ladders, depth)

    def _edges_in(self, area: Rect) -> Array:
        block, corner = self._block(area)
        if self._traced is None or not np.array_equal(self._traced[0], block):
            self._traced = block.copy(), outer_edges(block, self._outlines)
        return self._traced[1] + corner

    def _block(self, area: Rect) -> tuple[Array, complex]:
        """The cells in and around a part of the world, and where their top left is."""
        cells = self.cells
        corner = self._corner
        self._notice_overhangs(area)
        spare = np.add(self._outlines.margin, 1)
        low = np.floor(((area.position - corner) / self.cell_size - spare) / _BLOCK_STEP)
        high = np.ceil((((area.right, area.bottom) - corner) / self.cell_size + spare) / _BLOCK_STEP)
        (left, top), (right, bottom) = (np.array([low, high]) * _BLOCK_STEP).clip(0, cells.shape[::-1]).astype(int)
        block = cells[top:bottom, left:right]
        if block.size > _MOST_CELLS_TRACED:
            raise ArgumentError(f"more than the limit of {_MOST_CELLS_TRACED:,} of a terrain's cells are in reach")
        return block, complex(*corner + np.multiply((left, top), self.cell_size))

    def _notice_overhangs(self, box: Point, dx: float = 0, dy: float = 0) -> None:
        """A large tile that was put in since the terrain was made may reach the box, or its way, from far off."""
        outlines = self._outlines
        if outlines.most_margin > min(outlines.margin):
            x, y = self._local(box[0] + min(dx, 0), box[1] + min(dy, 0))
            near = grid.cells_near(self.cells, outlines, x, y, x + box[2] + abs(dx), y + box[3] + abs(dy))
            for cell in set(near.ravel().tolist()) - outlines.keys():
                outlines[cell]

    def _sweep_outlines(
        self, box: Point, axis: int, distance: float, through_one_way: bool, gait: Gait
    ) -> tuple[float, float | None]:
        cells = self.cells
        x, y = self._local(box[0], box[1])
        return grid.sweep(cells, self._outlines, (x, y, box[2], box[3]), axis, distance, through_one_way, gait)

    def _ladder_at(self, x: float, top: float, bottom: float, reach: float, least_width: float) -> Rect | None:
        """The ladder that an upright line is on. It may be cut short `reach` above the line and below it.

        A rope that is drawn as a line is taken to be `least_width` wide.
        """
        cells = self.cells
        left, upper = self.position
        for each in self._object_ladders:
            is_beside = abs(each.center[0] + left - x) <= max(each.width, least_width) / 2
            if is_beside and each.y < bottom - upper and top - upper < each.bottom:
                return each._replace(x=each.x + left, y=each.y + upper)
        if self._outlines.ladders == set():
            return None
        local_x, local_top = self._local(x, top)
        found = grid.ladder_at(cells, self._outlines, local_x, local_top, local_top + bottom - top, reach)
        return found and found._replace(x=found.x + x - local_x, y=found.y + top - local_top)

    @property
    def _corner(self) -> Array:
        """Where the top left of `cells[0, 0]` is in the world."""
        return np.asarray(np.multiply(self._first_cell, self.cell_size) + checks.point("position", self.position))

    def _holds_liquid(self, column: Array, row: Array) -> Array:
        """Whether each of these cells is a wall to liquid, if it has no shapes. Those outside the terrain are not."""
        cells = self.cells
        inside = (column >= 0) & (column < cells.shape[1]) & (row >= 0) & (row < len(cells))
        if not cells.size:
            return np.asarray(inside)
        if cells.flags.c_contiguous:  # twice as quick
            tiles = cells.take(row * cells.shape[1] + column, mode="clip")
        else:
            tiles = cells[row * inside, column * inside]
        tiles = tiles.astype(np.uint32, copy=False) & np.uint32(TILE_MASK)
        outlines = self._outlines
        if outlines.ladders is None:
            return np.zeros(inside.shape, bool)
        open_tiles = outlines.passable | outlines.one_way | outlines.ladders
        return np.asarray(inside & (tiles != 0 if len(open_tiles) == 1 else ~np.isin(tiles, list(open_tiles))))

    def _follow_reload(self) -> None:
        """Read again what was taken from a level. A layer that was moved in the editor moves it by as much."""
        layer = self._layer
        if self._tilemap:
            self.cell_size = self._tilemap.grid.cell_size
            self._first_cell = self._tilemap.origin
            self._apply_rules(self._tilemap.tileset.find, self._tilemap.tileset)
        elif layer and layer.tilemap is None:
            self._cut_objects(layer)
        elif layer and layer.tilemap and layer.values is not None:
            self.cell_size = layer.tilemap.grid.cell_size
            self._cells = layer.values
            self._apply_rules(partial(values_called, layer), None)
        if layer and layer._in_file.offset != self._offset_in_file:
            moved = np.subtract(layer._in_file.offset, self._offset_in_file)
            self.position = tuple((moved + self.position).tolist())
            self._offset_in_file = layer._in_file.offset

    def _apply_rules(self, find: Find, tileset: Tileset | None) -> None:
        self._use_outlines(self._rules.outlines(self.cell_size, find, tileset))
        if self._outlines.has_shapes:
            for cell in np.unique(self.cells).tolist():
                self._outlines[cell]  # so that it is known how far they reach, and none is traced in mid-game

    def _cut_objects(self, layer: Layer) -> None:
        from renderer.play.outlines.objects import CutObjects

        rules = self._rules
        cut = CutObjects(layer.objects, layer._in_file.offset, rules.one_way, rules.passable, rules.ladders)
        self._objects = layer.objects
        self._cells = cut.cells
        self._first_cell = cut.first_cell
        self._object_ladders = cut.ladders
        self.cell_size = cut.cell_size, cut.cell_size
        self._use_outlines(Outlines(self.cell_size, passable={0}, one_way=set(), ladders=set(), shaped=cut))

    def _use_outlines(self, outlines: Outlines) -> None:
        self._outlines = outlines
        self._traced = None

    def _local(self, x: float, y: float) -> tuple[float, float]:
        """In pixels from the first cell's top left."""
        return (
            x - self.position[0] - self._first_cell[0] * self.cell_size[0],
            y - self.position[1] - self._first_cell[1] * self.cell_size[1],
        )

    def _local_start(self, rect: Rect, axis: int) -> float:
        """The rect's left or top edge, in pixels from the first cell's."""
        return float(rect[axis] - self.position[axis] - self._first_cell[axis] * self.cell_size[axis])

    def _cell_range(self, rect: Rect, axis: int) -> tuple[int, int]:
        """The first column or row that the rect is in, and the one after the last."""
        start = self._local_start(rect, axis)
        end = start + rect[axis + 2]
        size = self.cell_size[axis]
        first = max(math.floor((start + TOUCH) / size), 0)
        stop = max(math.ceil((end - TOUCH) / size), 0)
        return first, stop


def checked_terrains(terrain: Terrain | Iterable[Terrain]) -> list[Terrain]:
    """One terrain or several, as a list."""
    terrains = list(terrain) if isinstance(terrain, Iterable) else [terrain]
    for each in terrains:
        if not isinstance(each, Terrain):
            raise ArgumentError(f"expected a Terrain, as Terrain.from_tilemap makes, not {brief(each)}")
    return terrains
