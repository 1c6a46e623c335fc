"""The UVs of every tile in a tileset, ready to be gathered by cell."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.base.tile_flags import CELL_FLAGS, TILE_MASK
from renderer.drawlist.rows import RAW_ROW, SMOOTH
from renderer.gpu.atlas import PLACE

# A cell's UVs, as long as a row: the tile's offset from the cell's bottom-left corner, its size, its rectangle.
# The low byte of its word is how far it is faded.
TILE = np.dtype([("offset", "<f4", 2), ("size", "<f4", 2), ("place", PLACE)])
_FADE = 0xFF


class TileTable:
    """`tiles` has a `TILE` for each tile number. Number 0, and any that no sheet defines, has no size.

    An animation lists the (tile, milliseconds) that stand in for a tile, on one clock for all cells.
    """

    def __init__(
        self, length: int, animations: Mapping[int, Sequence[tuple[int, int]]], fetch: Callable[[int], None]
    ) -> None:
        """`fetch` is asked to fill in a tile's place the first time that it is shown."""
        self.tiles: Array = np.zeros(length, TILE)
        self.known = np.arange(length) == 0
        self.unfetched = np.zeros(length, bool)
        self.flags = 0  # that any fetched tile has
        self.fetch = fetch
        self._drawn_areas: dict[Grid, Rect] = {}

        # All animations are laid end to end on one timeline, so that one search serves them all.
        frames = np.array([frame for animation in animations.values() for frame in animation], np.int64).reshape(-1, 2)
        self._animated = np.array(list(animations), np.intp)
        self._frame_tiles = frames[:, 0]
        self._frame_ends = frames[:, 1].cumsum()
        self._periods = np.array(
            [sum(length for _, length in animation) for animation in animations.values()], np.int64
        )
        self._starts = self._periods.cumsum() - self._periods
        self._shown = np.arange(length, dtype=np.uint32)

    def grow(self, length: int) -> None:
        """Make room for the tile numbers below `length`."""
        more = max(length - len(self.tiles), 0)
        self.tiles = np.concatenate([self.tiles, np.zeros(more, TILE)])
        self.known = np.pad(self.known, (0, more))
        self.unfetched = np.pad(self.unfetched, (0, more))
        self._shown = np.arange(len(self.tiles), dtype=np.uint32)

    def promise(self, numbers: Sequence[int] | Array) -> None:
        """Note that these tiles exist, and must be fetched before they are shown."""
        self.known[numbers] = True
        self.unfetched[numbers] = True

    def define(self, numbers: Array, offsets: Array, sizes: Array) -> None:
        """Give tiles their sizes, and their offsets from the bottom-left corners of their cells."""
        self.promise(numbers)
        self.tiles["offset"][numbers] = offsets
        self.tiles["size"][numbers] = sizes
        self._drawn_areas.clear()

    @cached_property
    def plain_page(self) -> tuple[int, int] | None:
        """The texture and the page of the fetched tiles, if they share one and are not smooth, scaled or faded."""
        tiles = self.tiles[self.known & ~self.unfetched][1:]
        places = tiles["place"]
        is_plain = (places["word"] & (SMOOTH | _FADE) == 0) & (tiles["size"][:, 0] == places["width"])
        is_plain &= tiles["size"][:, 1] == places["height"]
        is_plain &= (places["texture"] == places["texture"][:1]) & (places["page"] == places["page"][:1])
        return (int(places["texture"][0]), int(places["page"][0])) if is_plain.all() and len(tiles) else None

    def note_fetch(self, numbers: Array, flags: int) -> None:
        """These tiles have been given their places."""
        self.unfetched[numbers] = False
        self.flags |= flags
        vars(self).pop("plain_page", None)

    def forget_places(self) -> None:
        """Have every tile fetched again when it is next shown."""
        self.unfetched[1:] = self.known[1:]

    def check(self, numbers: Array) -> None:
        """Raise `ArgumentError` unless all of these tiles exist."""
        if numbers.size and (numbers.max() >= len(self.known) or not self.known.take(numbers).all()):
            unknown = numbers[~np.isin(numbers, np.flatnonzero(self.known))].flat[0]
            raise ArgumentError(f"there is no tile {unknown}: the tileset's last is {len(self.tiles) - 1}")

    def shown(self, numbers: Array, time: float) -> Array:
        """The tiles that stand in for these at `time`."""
        if not len(self._animated):
            return numbers
        # On an exact boundary the earlier frame still shows, as in Tiled.
        millisecond = max(math.ceil(math.fmod(time, 2**40) * 1000 - 1e-6), 0) - (time > 0)
        on_timeline = self._starts + max(millisecond, 0) % self._periods
        frames = np.searchsorted(self._frame_ends, on_timeline, side="right")
        self._shown[self._animated] = self._frame_tiles[frames]
        return self._shown.take(numbers)

    def fetched(self, numbers: Array) -> Array:
        """Fetch those of these tiles that are not on the GPU yet. Returns the same numbers."""
        missing = self.unfetched.take(numbers)
        if missing.any():
            for number in np.unique(numbers[missing]).tolist():
                if self.unfetched[number]:  # one fetch brings in a whole sheet
                    self.fetch(number)
        return numbers

    def look_up(self, cells: Array, time: float, out: Array) -> None:
        """Write to `out` the `TILE` that each cell shows at `time`, with the cell's flips."""
        numbers = cells & TILE_MASK
        self.check(numbers)
        shown = self.fetched(self.shown(numbers, time))
        self.tiles.view(RAW_ROW).take(shown, out=out, mode="wrap")
        out.view(np.uint32)[7::8] |= cells & CELL_FLAGS  # each place's word

    def drawn_area(self, grid: Grid) -> Rect:
        """All that any tile may cover, flipped or turned, from the top-left corner of its cell's box."""
        if grid not in self._drawn_areas:
            defined = self.tiles[self.tiles["size"][:, 0] > 0]
            defined = defined if len(defined) else self.tiles[:1]
            x, y, width, height = np.hstack([defined["offset"], defined["size"]], dtype=np.float64).T
            longest = np.maximum(width, height)
            swing = longest / 2 if grid.orientation == "hexagonal" else 0
            left = (x - swing).min()
            right = (x + longest + swing).max()
            top = (y - longest - swing).min()
            bottom = (y + swing).max()
            self._drawn_areas[grid] = Rect(*map(float, (left, top + grid.cell_size[1], right - left, bottom - top)))
        return self._drawn_areas[grid]
