"""How a tilemap's cells lie in the world: square, isometric, staggered or hexagonal, as Tiled has them."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.rect import Rect

ORIENTATIONS = "orthogonal", "isometric", "staggered", "hexagonal"
RENDER_ORDERS = "right-down", "right-up", "left-down", "left-up"


@dataclass(frozen=True, slots=True)
class Grid:
    """The layout of a tilemap's cells. It converts between cells, which are (column, row), and world points.

    `orientation` is "orthogonal" (square), "isometric", "staggered" or "hexagonal". Each cell has a box of
    `cell_size` world units; in all but square grids, the boxes overlap.
    """

    cell_size: tuple[int, int]
    orientation: str = "orthogonal"
    stagger_axis: Literal["x", "y"] = "y"
    stagger_odd: bool = True  # whether the odd or the even rows (or columns) are shifted
    side: int = 0  # the length of a hexagon's side along the stagger axis
    render_order: str = "right-down"  # for square grids only
    top_x: float = 0.0  # of an isometric grid's top corner

    def __post_init__(self) -> None:
        width, height = checks.pixel_size("cell_size", self.cell_size)
        checks.choice("orientation", self.orientation, ORIENTATIONS)
        checks.choice("stagger axis", self.stagger_axis, ("x", "y"))
        checks.choice("render order", self.render_order, RENDER_ORDERS)
        checks.integer("side", self.side, 0)
        if self.staggered:
            # Rounded down to even sizes, as Tiled does, so that half a cell is whole pixels.
            width = max(width & ~1, 2)
            height = max(height & ~1, 2)
        object.__setattr__(self, "cell_size", (width, height))

    @property
    def staggered(self) -> bool:
        """Whether every other row (or column) is shifted by half a cell, as in staggered and hexagonal grids."""
        return self.orientation in ("staggered", "hexagonal")

    @property
    def pitch(self) -> tuple[float, float]:
        """How far apart the cells' boxes are, across and down, in world units."""
        width, height = self.cell_size
        if self.orientation == "isometric":
            return width, height / 2
        if not self.staggered:
            return width, height
        side = self.side if self.orientation == "hexagonal" else 0
        if self.stagger_axis == "x":
            return (width - side) // 2 + side, height
        return width, (height - side) // 2 + side

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The world position of the top-left corner of a cell's box. Takes numbers or arrays."""
        width, height = self.cell_size
        across, down = self.pitch
        if self.orientation == "isometric":
            return (column - row - 1) * (width / 2) + self.top_x, (column + row) * down
        x = column * across
        y = row * down
        if self.staggered and self.stagger_axis == "x":
            y = y + (column % 2 == self.stagger_odd) * (height // 2)
        elif self.staggered:
            x = x + (row % 2 == self.stagger_odd) * (width // 2)
        return x, y

    def to_world(self, cells: Point) -> Array:
        """The world position of the centre of one cell, or of each in an (N, 2) array."""
        column, row = np.moveaxis(checks.point_array("cells", cells), -1, 0)
        corners = np.stack(self.corner(column, row), axis=-1)
        return np.asarray(corners + np.divide(self.cell_size, 2))

    def to_cell(self, points: Point) -> Array:
        """The column and row of the cell under one world point, or under each in an (N, 2) array."""
        points = checks.point_array("points", points)
        width, height = self.cell_size
        if self.orientation == "isometric":
            across = (points[..., 0] - self.top_x) / width
            down = points[..., 1] / height
            return np.asarray(np.floor(np.stack([down + across, down - across], axis=-1)).astype(np.int64))
        if not self.staggered:
            return np.asarray(np.floor(points / self.cell_size).astype(np.int64))
        # Of the boxes that may hold the point, take the one whose hexagon (or diamond) it is deepest inside.
        last_box = np.floor(points / self.pitch).astype(np.int64)
        candidates = last_box[..., None, :] - [(0, 0), (1, 0), (0, 1), (1, 1)]
        from_center = np.abs(points[..., None, :] - self.to_world(candidates)) / (width / 2, height / 2)
        axis = "xy".index(self.stagger_axis)
        along_axis = from_center[..., axis]
        across_axis = from_center[..., 1 - axis]
        slant = 1 - (self.side / self.cell_size[axis] if self.orientation == "hexagonal" else 0)
        distance = np.maximum(across_axis, along_axis + slant * across_axis)  # 1 on the cell's outline
        best = distance.argmin(axis=-1)
        return np.take_along_axis(candidates, best[..., None, None], axis=-2)[..., 0, :]

    def bounds(self, cells: Rect) -> Rect:
        """The world rectangle around a block of cells, given as (column, row, columns, rows) in a Rect."""
        if cells.width <= 0 or cells.height <= 0:
            return Rect(*self.corner(cells.x, cells.y), 0, 0)
        # The outermost boxes are at the block's corners, or one cell in where rows are staggered.
        columns = {cells.x, min(cells.x + 1, cells.right - 1), max(cells.right - 2, cells.x), cells.right - 1}
        rows = {cells.y, min(cells.y + 1, cells.bottom - 1), max(cells.bottom - 2, cells.y), cells.bottom - 1}
        xs, ys = zip(*(self.corner(column, row) for column in columns for row in rows), strict=True)
        left = math.floor(min(xs))
        top = math.floor(min(ys))
        width, height = self.cell_size
        right = math.ceil(max(xs)) + width
        bottom = math.ceil(max(ys)) + height
        return Rect(left, top, right - left, bottom - top)
