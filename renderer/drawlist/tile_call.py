"""One placing of a tilemap in a frame. Its rows say which of the mesh's slots each draws."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import changes
from renderer.drawlist.tile_mesh import Window, build_slots
from renderer.drawlist.tile_table import TileTable
from renderer.grid import Grid
from renderer.rect import Rect


class Tiles(Protocol):
    @property
    def extent(self) -> Rect: ...
    def tiles_at(self, column: Array, row: Array) -> Array: ...


@dataclass(slots=True)
class TileCall:
    name: str
    tiles: Tiles
    table: TileTable
    grid: Grid
    window: Window | None  # None if it is out of sight
    corner: complex  # of the window's first cell, in the world, which float32 could not hold
    scale: float
    repeat: tuple[bool, bool]
    gathered: Any = None  # by the pass, once for all of its rows


@lru_cache(maxsize=32)
def slot_rows(grid: Grid, columns: int, bands: int) -> tuple[Array, Array, Array]:
    """The first slot of each row of a mesh, how many it has, and the y at which it stands from the mesh's corner.

    That is the bottom of a square cell. Diamonds and hexagons stand on their middles.
    """
    bottoms = build_slots(grid, columns, bands).corners[:, 1]
    starts = np.concatenate([[0], changes(bottoms) + 1])
    lift = 0 if grid.orientation == "orthogonal" else grid.cell_size[1] / 2
    return starts, np.diff(starts, append=len(bottoms)), bottoms[starts].astype(np.float64) - lift
