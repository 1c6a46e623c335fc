"""A mask that is a grid of amounts. Only the part near the view is read, checked and uploaded."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from renderer.base.arrays import true_runs
from renderer.base.checks import FLOAT32_MAX, Array
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.drawlist.rows import ROW

MAX_CELLS_IN_VIEW = 1 << 22
WET = 0.5  # the amount at a liquid's edge

_ROWS_AT_ONCE = 64  # in the search for a surface above the view


@dataclass(slots=True, kw_only=True)
class FieldArrays:
    """The arrays of a `Frame.field` call, as the user gave them."""

    amount: Any
    solid: Any
    below: Any
    velocity: Any
    foam: Any
    sharpness: float


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    """Its textures are as liquids/field.frag reads them. All but `solid` are multiplied by the amount."""

    corner: complex
    cell: complex
    cells: Array  # the amount, the surface's y from the corner, 1 if there is a surface, and foam
    solid: Array | None
    velocity: Array | None
    sharpness: float

    @property
    def size(self) -> tuple[float, float]:
        rows, columns = self.cells.shape[:2]
        return columns * self.cell.real, rows * self.cell.imag

    def rows(self, row: np.void, *, least: float, grow: float) -> Array:
        """Copies of its mask's row that cover the cells which hold more than `least`, grown by some cells."""
        line, start, stop = true_runs(self.cells[..., 0] > least)
        rows = np.full(len(line), row, ROW)
        rows["position"] += (start - grow) * self.cell.real + 1j * (line - grow) * self.cell.imag
        rows["size"] = (stop - start + 2 * grow) * self.cell.real + 1j * (1 + 2 * grow) * self.cell.imag
        return rows


def field_in(area: Rect, corner: complex, cell: complex, given: FieldArrays, max_speed: float) -> Field | None:
    """The part of a field that touches `area`, or None if that is dry."""
    whole = _grid("amount", given.amount, None)
    all_solid = None if given.solid is None else _grid("solid", given.solid, whole.shape)
    all_below = None if given.below is None else _grid("below", given.below, whole.shape)
    all_foam = None if given.foam is None else _grid("foam", given.foam, whole.shape)
    all_velocity = None if given.velocity is None else _grid("velocity", given.velocity, (*whole.shape, 2))

    rows = _span(area.y - corner.imag, area.height, cell.imag, whole.shape[0])
    columns = _span(area.x - corner.real, area.width, cell.real, whole.shape[1])
    part = rows, columns
    if whole[part].size > MAX_CELLS_IN_VIEW:
        raise ArgumentError(f"the field has {whole[part].size:,} cells in view; the limit is {MAX_CELLS_IN_VIEW:,}")
    amount = _finite("amount", whole[part]).clip(0, 1)
    solid = None if all_solid is None else all_solid[part] != 0
    if solid is not None:
        amount[solid] = 0
    if not amount.any():
        return None

    cells = np.zeros((*amount.shape, 4), np.float32)
    cells[..., 0] = amount
    if all_below is None:
        surface = (surface_rows(whole, all_solid, rows, columns) - rows.start) * cell.imag
        cells[..., 2] = amount
    else:
        below = _finite("below", all_below[part])
        surface = (np.arange(len(amount))[:, None] + 0.5) * cell.imag - below
        cells[..., 2] = amount * (below != 0)
    cells[..., 1] = cells[..., 2] * surface
    if all_foam is not None:
        cells[..., 3] = amount * _finite("foam", all_foam[part]).clip(0, 1)
    velocity = None
    if all_velocity is not None:
        velocity = _finite("velocity", all_velocity[part]).clip(-max_speed, max_speed) * amount[..., None]
    first = corner + complex(columns.start * cell.real, rows.start * cell.imag)
    moves = velocity is not None and velocity.any()
    return Field(first, cell, cells, solid, velocity if moves else None, given.sharpness)


def _grid(name: str, value: Any, shape: tuple[int, ...] | None) -> Array:
    """With a `shape`, one value may stand for all cells."""
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "biuf" or (shape is None and array.ndim != 2):
        raise ArgumentError(f"{name} must be an array of numbers in shape (rows, columns), not {brief(value)}")
    if shape is not None and array.shape not in (shape, shape[2:]):
        raise ArgumentError(f"{name} must have the shape {shape}, to go with amount, not {array.shape}")
    return array if shape is None else np.broadcast_to(array, shape)


def _finite(name: str, values: Array) -> Array:
    if not (np.abs(values) <= np.float64(FLOAT32_MAX)).all():
        raise ArgumentError(f"{name} must be finite, and has NaN or too large a number")
    return values.astype(np.float32)


def _span(start: float, length: float, cell: float, count: int) -> slice:
    """One cell more on each side, since a pixel is mixed from the cells around it."""
    first = math.floor(start / cell) - 1
    last = math.ceil((start + length) / cell) + 1
    return slice(min(max(first, 0), count), min(max(last, 0), count))


def surface_rows(amount: Array, solid: Array | None, rows: slice, columns: slice) -> Array:
    """For each cell of the part, where the surface above it lies, in rows from the top of the whole."""
    top = max(rows.start - 1, 0)
    surfaces = _surfaces_within(amount, solid, slice(top, rows.stop), columns)
    # Where the liquid goes on above the part, look further up.
    step = _ROWS_AT_ONCE
    while top > 0 and (unknown := np.isnan(surfaces)).any():
        stop = top + 1
        top = max(top - step, 0)
        step *= 2
        surfaces = np.where(unknown, _surfaces_within(amount, solid, slice(top, stop), columns)[-1], surfaces)
    return np.nan_to_num(surfaces[rows.start - rows.stop :])


def _surfaces_within(amount: Array, solid: Array | None, rows: slice, columns: slice) -> Array:
    """NaN where these rows have no air above the cell. A cell of air has the surface at its own foot."""
    with_next = slice(rows.start, rows.stop + 1)
    values = np.nan_to_num(amount[with_next, columns].astype(np.float32)).clip(0, 1)
    if solid is not None:
        values[solid[with_next, columns] != 0] = 1
    count = rows.stop - rows.start
    here = values[:count]
    under = np.vstack([values[1:], values[-1:]])[:count]

    # The amount is mixed between the middles of two cells, and the surface is where that comes to a half.
    is_air = here < WET
    crossing = np.where(under >= WET, (WET - here) / np.maximum(under - here, 1e-6), 0.5)
    numbers = np.arange(count)[:, None]
    surface_under = rows.start + numbers + 0.5 + crossing
    last_air = np.maximum.accumulate(np.where(is_air, numbers, -1), axis=0)
    return np.where(last_air < 0, np.nan, np.take_along_axis(surface_under, last_air, axis=0))
