"""Liquid in the shape of a level's cells."""

import math
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from renderer.api.frame import Frame
from renderer.base import checks
from renderer.base.arrays import true_runs
from renderer.base.checks import Array, Pair, Point
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.rect import Rect
from renderer.base.tile_flags import TILE_MASK
from renderer.features.liquids.calls import area_in_sight
from renderer.features.tiles.level import Layer
from renderer.play.foam import Foam
from renderer.play.lake_bodies import LakeBodies
from renderer.play.pool import MAX_COLUMNS, SEAM_OVERLAP, Body, BodyTracker, Pool, wave_columns
from renderer.play.pool_surface import PoolSurface
from renderer.play.terrain_rules import values_called
from renderer.resources.shaders import Liquid

_WAVE_SPACING = 4  # pixels
_TELEPORT_DISTANCE = 2000 / 60  # pixels in a sixtieth of a second. A body that goes further was put there


class Lake:
    """Liquid that fills the cells which are not 0. Call `update` in every step, and draw it as any entity.

    Cells that share a side are one body, whose surface is at its highest row. That ripples and splashes as a `Pool`
    does, by `wave_speed`, `fade` and `spray`. `position` is the top left of the cells, and `velocity` a current that
    the liquid's patterns move with.
    """

    def __init__(
        self,
        liquid: Liquid,
        cells: ArrayLike,
        cell_size: Pair,
        *,
        position: Point = (0, 0),
        depth: float = 0,
        velocity: Point = (0, 0),
        wave_speed: float = 80,
        fade: float = 3,
        spray: float = 1,
        seed: int = 0,
    ) -> None:
        self.liquid = liquid
        self.depth = depth
        self.velocity = checks.point("velocity", velocity)
        self.wave_speed = checks.number("wave_speed", wave_speed, 0, 1e4)
        self.fade = checks.positive("fade", fade)
        self.spray = checks.number("spray", spray, 0, 100)
        self._wet = _array("cells", cells, "biuf") != 0
        if self._wet.ndim != 2:
            raise ArgumentError(f"cells must have the shape (rows, columns), not {self._wet.shape}")
        self._cell = np.array([checks.positive("cell_size", side) for side in checks.pair("cell_size", cell_size)])
        self._corner = np.array(checks.point("position", position))
        self._first_cell = 0, 0  # what `set_cells` calls the top left one
        self._bodies = LakeBodies(self._wet)
        self._rng = np.random.default_rng(checks.integer("seed", seed, 0))
        self._foam = Foam(self._rng)
        self._swimmers = BodyTracker()
        # The stretches of surface that have been disturbed, by their row, first column and the column after their last.
        self._surfaces: dict[tuple[int, int, int], Pool] = {}

    @classmethod
    def from_layer(cls, liquid: Liquid, layer: Layer, *, only: Iterable[int | str] = (), **options: Any) -> Self:
        """Fill the cells of a layer that have a tile, or in an LDtk IntGrid a value. It takes the keywords of `Lake`.

        `only` keeps to some of them: tiles by their numbers or classes, and values by their numbers or names.
        """
        if not isinstance(layer, Layer) or layer.tilemap is None or layer.tilemap.grid.orientation != "orthogonal":
            raise ArgumentError(f"a lake needs a level's layer of square cells, not {brief(layer)}")
        tilemap = layer.tilemap
        cells = tilemap.cells & TILE_MASK if layer.values is None else layer.values
        wanted = [only] if isinstance(only, int | np.integer | str) else list(only)
        if wanted:
            cells = np.isin(cells, [number for each in wanted for number in _numbers_called(each, layer)])
        corner = np.multiply(tilemap.origin, tilemap.grid.cell_size) + layer.offset
        options["position"] = corner + checks.point("position", options.get("position", (0, 0)))
        lake = cls(liquid, cells, tilemap.grid.cell_size, **options)
        lake._first_cell = tilemap.origin
        return lake

    @property
    def cells(self) -> Array:
        """Which are wet, in shape (rows, columns). Change them through `set_cells`."""
        view: Array = self._wet.view()
        view.flags.writeable = False
        return view

    def set_cells(self, column: ArrayLike, row: ArrayLike, cells: ArrayLike) -> None:
        """Fill the cells at these columns and rows, or with 0 empty them. Each argument is a number or an array."""
        given = _array("column", column, "iu"), _array("row", row, "iu"), _array("cells", cells, "biuf")
        try:
            columns, rows, values = np.broadcast_arrays(*given)
        except ValueError:
            raise ArgumentError(f"the arrays' shapes do not go together: {[each.shape for each in given]}") from None
        columns = columns.astype(np.int64) - self._first_cell[0]
        rows = rows.astype(np.int64) - self._first_cell[1]
        outside = ~self._is_inside(columns, rows)
        if outside.any():
            first = np.add((columns[outside][0], rows[outside][0]), self._first_cell).tolist()
            raise ArgumentError(f"the cell {tuple(first)} is outside the lake's {self._wet.shape[1]}x{len(self._wet)}")
        changed = rows[self._wet[rows, columns] != (values != 0)]
        if changed.size:
            self._wet[rows, columns] = values != 0
            self._bodies.note_edit(int(changed.min()), int(changed.max()))
            self._follow_edit()

    def wet(self, points: Point) -> Any:
        """Whether a world position is in the lake, or each of an (N, 2) array."""
        column, row = self._cells_at(checks.point_array("points", points))
        is_inside = self._is_inside(column, row)
        return (is_inside & self._wet[row * is_inside, column * is_inside] if self._wet.size else is_inside)[()]

    def surface(self, point: Point) -> float | None:
        """The y of the surface of the body that a point is in, waves included. None if the point is dry."""
        x, y = checks.point("point", point)
        area = self._water_at((x, y))
        if area is None:
            return None
        waves = (pool for pool in self._surfaces.values() if pool.rect.y == area.y and pool.rect.contains((x, area.y)))
        return next((float(pool.surface(x)) for pool in waves), area.y)

    def splash(self, position: Point, speed: float = 200, *, width: float = 12) -> None:
        """Splash as `Pool.splash` does, in the surface that lies within a cell of `position`, if there is one."""
        x, y = checks.point("position", position)
        for pool in self._surfaces_between(x, y - self._cell[1], y + self._cell[1]):
            pool.splash(x, speed, width=width)

    def update(self, dt: float, bodies: Iterable[Body] = ()) -> None:
        """Move the waves, droplets and foam on by `dt` seconds. `bodies` splash and trail foam, as in a `Pool`."""
        dt = checks.number("dt", dt, 0, 10)
        if not dt:
            return
        for old, new in self._swimmers.moves(bodies):
            if old != new:
                self._react_to_body(old, new, dt)
        for pool in self._surfaces.values():
            pool.update(dt)
        self._surfaces = {key: pool for key, pool in self._surfaces.items() if not pool._is_at_rest}
        self._foam.advance(dt)

    def render(self, frame: Frame) -> None:
        """Draw the cells near the view, and the waves, droplets and foam, all as masks of its liquid."""
        area = area_in_sight(frame.view, self.liquid)
        first_column, first_row = np.maximum(self._cells_at(np.array(area.position)), 0).tolist()
        last_column, last_row = np.maximum(self._cells_at(np.array((area.right, area.bottom))), -1).tolist()
        # Each mask is a run of wet cells down one column.
        column, top, bottom = true_runs(self._wet[first_row : last_row + 1, first_column : last_column + 1].T)
        column += first_column
        top += first_row
        bottom += first_row
        is_flat = np.ones(len(column), bool)
        for (row, start, stop), pool in self._surfaces.items():
            under = (top == row) & (column >= start) & (column < stop)
            if under.any() and not pool._springs.is_calm:
                is_flat &= ~under
                self._render_waves(frame, pool, column[under] - start, bottom[under], cells=stop - start)
            pool.liquid = self.liquid
            pool.depth = self.depth
            pool._render_droplets_and_foam(frame)
        self._render_flat(frame, column[is_flat], top[is_flat], bottom[is_flat])
        self._render_foam(frame)

    def _render_flat(self, frame: Frame, column: Array, top: Array, bottom: Array) -> None:
        if not len(column):
            return
        # Runs that stand side by side, and have the same ends, are one mask.
        order = np.lexsort((column, top, bottom))
        column, top, bottom = column[order], top[order], bottom[order]
        continues = (np.diff(column) == 1) & (np.diff(top) == 0) & (np.diff(bottom) == 0)
        firsts = np.flatnonzero(np.concatenate([[True], ~continues]))
        widths = np.diff(firsts, append=len(column))
        column, top, bottom = column[firsts], top[firsts], bottom[firsts]
        frame.masks(
            self.liquid,
            np.column_stack([column, top]) * self._cell + self._corner,
            size=np.column_stack([widths, bottom - top]) * self._cell + (SEAM_OVERLAP, 0),
            below=(top - self._bodies.top_rows(column, top)) * self._cell[1],
            velocity=tuple(self.velocity),
            depth=self.depth,
        )

    def _render_waves(self, frame: Frame, pool: Pool, column: Array, bottom: Array, *, cells: int) -> None:
        """`column` counts from the left of this stretch of surface, which has that many `cells`."""
        per_cell = pool._springs.columns // cells
        springs = slice(column[0] * per_cell, (column[-1] + 1) * per_cell + 1)
        floors = np.repeat(bottom * self._cell[1] + self._corner[1], per_cell)
        xs = pool._spring_xs[springs]
        positions, shapes = wave_columns(xs, pool.rect.y + pool._springs.offsets[springs], floors)
        frame.masks(self.liquid, positions, **shapes, velocity=tuple(self.velocity), depth=self.depth)

    def _render_foam(self, frame: Frame) -> None:
        """A patch shrinks near the lake's edge, since it would bulge out there."""
        foam = self._foam
        if not len(foam):
            return
        sizes = foam.sizes()
        corners = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) * 0.3
        for _ in range(3):
            fits = (
                self.wet((foam.xy[:, None] + corners * sizes[:, None, None]).reshape(-1, 2)).reshape(-1, 4).all(axis=1)
            )
            sizes = np.where(fits, sizes, sizes / 2)
        strengths = foam.strengths()[fits]
        frame.masks(
            self.liquid,
            foam.xy[fits],
            size=sizes[fits],
            foam=strengths,
            anchor=0.5,
            soft=True,
            velocity=tuple(self.velocity),
            depth=self.depth,
        )

    def _react_to_body(self, old: Rect, new: Rect, dt: float) -> None:
        x, y = new.center
        distance = math.dist(old.center, (x, y))
        if distance > _TELEPORT_DISTANCE * max(dt * 60, 1):
            return
        pools = self._surfaces_between(x, min(old.y, new.y), max(old.bottom, new.bottom))
        for pool in pools:
            pool._react_to_body(old, new, dt)
        if not pools and distance > 20 * dt and self.wet((x, y)):
            self._foam.churn(complex(x, y), distance / 9, size=max(new.width, 1) * 1.6)

    def _surfaces_between(self, x: float, top: float, bottom: float) -> list[Pool]:
        """The stretches of surface at `x` whose cells lie between two heights."""
        (column, _), (first_row, last_row) = self._cells_at(np.array([(x, top), (x, bottom)]))
        if not 0 <= column < self._wet.shape[1] or last_row < 0:
            return []
        first_row = max(first_row, 0)
        rows = first_row + np.flatnonzero(self._wet[first_row : last_row + 1, column])
        return [self._surface_at(column, row) for row in rows[self._bodies.top_rows(column, rows) == rows]]

    def _surface_at(self, column: Array, row: Array) -> Pool:
        start, stop = map(int, self._bodies.run_ends(column, row))
        key = int(row), start, stop
        if key not in self._surfaces:
            width, height = self._cell.tolist()
            per_cell = max(min(round(width / _WAVE_SPACING), MAX_COLUMNS // (stop - start)), 1)
            x, y = ((start, key[0]) * self._cell + self._corner).tolist()
            rect = Rect(x, y, (stop - start) * width, height)
            seed = int(self._rng.integers(1 << 32))
            pool = Pool(
                self.liquid,
                rect,
                spacing=max(rect.width, 1),
                wave_speed=self.wave_speed,
                fade=self.fade,
                spray=self.spray,
                seed=seed,
            )
            # A whole number of columns to a cell, so that each has one floor.
            pool._springs = PoolSurface(per_cell * (stop - start))
            self._surfaces[key] = pool
        return self._surfaces[key]

    def _follow_edit(self) -> None:
        """A stretch that is no longer a surface with the same ends loses its waves."""
        for key in list(self._surfaces):
            row, start, stop = key
            place = np.array(start), np.array(row)
            is_surface = self._wet[row, start] and self._bodies.top_rows(*place) == row
            if not is_surface or not np.array_equal(self._bodies.run_ends(*place), (start, stop)):
                del self._surfaces[key]

    def _water_at(self, point: Point) -> Rect | None:
        """For a swimmer there: the column of water from the surface down to the point's cell."""
        if not self.wet(point):
            return None
        column, row = self._cells_at(np.array(point))
        top = self._bodies.top_rows(column, row)
        x, y = ((column, top) * self._cell + self._corner).tolist()
        return Rect(x, y, float(self._cell[0]), float((row + 1 - top) * self._cell[1]))

    def _cells_at(self, points: Array) -> Array:
        """Their columns, and their rows. Any that is far outside becomes one that is just outside."""
        cells = np.floor((points - self._corner) / self._cell).clip(-1, self._wet.shape[::-1])
        return np.asarray(np.moveaxis(cells.astype(np.int64), -1, 0))

    def _is_inside(self, column: Array, row: Array) -> Array:
        return np.asarray((column >= 0) & (column < self._wet.shape[1]) & (row >= 0) & (row < len(self._wet)))


def _array(name: str, value: Any, kinds: str) -> Array:
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.asarray(None)
    if array.size and (array.dtype.kind not in kinds or (array.dtype.kind == "f" and np.isnan(array).any())):
        raise ArgumentError(f"{name} must be {'numbers' if 'f' in kinds else 'integers'}, not {brief(value)}")
    return array


def _numbers_called(name: int | str, layer: Layer) -> list[int]:
    """The tiles of a class, or the IntGrid values of a name."""
    if not isinstance(name, str):
        return [checks.integer("only", name)]
    assert layer.tilemap
    if layer.values is None:
        found = list(layer.tilemap.tileset.find(name))
        hint = "no tile has that class"
    else:
        found = values_called(layer, name)
        hint = suggest(name, list(layer.value_names.values()))
    if not found:
        raise ArgumentError(f"the layer {layer.name!r} has nothing called {name!r}; {hint}")
    return found
