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
    """Cells are (column, row). Each has a box of `cell_size`; in all but square grids, the boxes overlap."""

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
            width, height = max(width & ~1, 2), max(height & ~1, 2)  # as Tiled does, to keep whole pixels
        object.__setattr__(self, "cell_size", (width, height))

    @property
    def staggered(self) -> bool:
        return self.orientation in ("staggered", "hexagonal")

    @property
    def pitch(self) -> tuple[float, float]:
        """The step from one column of boxes on screen to the next, and from one band of them to the next."""
        width, height = self.cell_size
        if not self.staggered:
            return width, height / 2 if self.orientation == "isometric" else height
        side = self.side if self.orientation == "hexagonal" else 0
        if self.stagger_axis == "x":
            return (width - side) // 2 + side, height
        return width, (height - side) // 2 + side

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The top-left corner of the cell's box. Takes numbers or arrays."""
        (width, height), (across, down) = self.cell_size, self.pitch
        if self.orientation == "isometric":
            return (column - row - 1) * (width / 2) + self.top_x, (column + row) * down
        x, y = column * across, row * down
        if self.staggered and self.stagger_axis == "x":
            y = y + (column % 2 == self.stagger_odd) * (height // 2)
        elif self.staggered:
            x = x + (row % 2 == self.stagger_odd) * (width // 2)
        return x, y

    def to_world(self, cells: Point) -> Array:
        """The centre of one cell, or of each in an (N, 2) array."""
        column, row = np.moveaxis(checks.point_array("cells", cells), -1, 0)
        return np.asarray(np.stack(self.corner(column, row), axis=-1) + np.divide(self.cell_size, 2))

    def to_cell(self, points: Point) -> Array:
        """The cell under one point, or under each in an (N, 2) array."""
        points = checks.point_array("points", points)
        width, height = self.cell_size
        if self.orientation == "isometric":
            across, down = (points[..., 0] - self.top_x) / width, points[..., 1] / height
            return np.floor(np.stack([down + across, down - across], axis=-1)).astype(np.int64)
        if not self.staggered:
            return np.asarray(np.floor(points / self.cell_size).astype(np.int64))
        # Of the boxes that may hold the point, take the one whose hexagon (or diamond) it is deepest inside.
        near = np.floor(points / self.pitch).astype(np.int64)[..., None, :] - [(0, 0), (1, 0), (0, 1), (1, 1)]
        away = np.abs(points[..., None, :] - self.to_world(near)) / (width / 2, height / 2)
        axis = "xy".index(self.stagger_axis)
        slant = 1 - (self.side / self.cell_size[axis] if self.orientation == "hexagonal" else 0)
        outside = np.maximum(away[..., 1 - axis], away[..., axis] + slant * away[..., 1 - axis])
        return np.take_along_axis(near, outside.argmin(axis=-1)[..., None, None], axis=-2)[..., 0, :]

    def bounds(self, cells: Rect) -> Rect:
        """The world rectangle around a block of cells."""
        if cells.width <= 0 or cells.height <= 0:
            return Rect(*self.corner(cells.x, cells.y), 0, 0)
        # The outermost boxes are at the block's corners, or one cell in where rows are staggered.
        columns = {cells.x, min(cells.x + 1, cells.right - 1), max(cells.right - 2, cells.x), cells.right - 1}
        rows = {cells.y, min(cells.y + 1, cells.bottom - 1), max(cells.bottom - 2, cells.y), cells.bottom - 1}
        xs, ys = zip(*(self.corner(column, row) for column in columns for row in rows), strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        width, height = self.cell_size
        return Rect(left, top, math.ceil(max(xs)) + width - left, math.ceil(max(ys)) + height - top)
