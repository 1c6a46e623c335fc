"""Tiled's tilesets, joined into one that is numbered by gid."""

import bisect
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from renderer.base.checks import Array
from renderer.base.files import resolved
from renderer.base.grid import Grid
from renderer.base.tile_flags import TILE_MASK
from renderer.formats.images import MAX_USED_PIXELS, Picture
from renderer.formats.level import MAX_TILE_NUMBER, TileInfo, TilesetData, TileSheet, cut_grid, grid_shape
from renderer.formats.record import Budget, Record
from renderer.formats.tiled.document import open_document
from renderer.formats.tiled.objects import ALIGNMENTS, TileLook, read_object
from renderer.formats.tiled.properties import read_class, read_properties

_DESCRIPTIONS = {"type", "class", "properties", "objectgroup", "animation"}


class Tilesets:
    def __init__(self, references: list[Record], grid: Grid) -> None:
        self.data = TilesetData()
        self._grid = grid
        self._pictures: dict[tuple[Path, object], Picture] = {}
        self._pixels = Budget(MAX_USED_PIXELS, "pixels")
        self._tiles = Budget(2 * (MAX_TILE_NUMBER + 1), "tiles")  # tilesets may overlap, so gids do not bound them
        self._documents: dict[Path, Record] = {}
        self._first_by_file: dict[Path, int] = {}
        self._used: set[int] = set()
        self._firsts: list[int] = []
        self._records: list[Record] = []
        self._sizes: Array = np.zeros((1, 2), np.int32)  # by gid; 0 where there is no such tile
        for reference in sorted(references, key=lambda each: each.integer("firstgid", 1, 1)):
            self._add(reference, reference.integer("firstgid", 1, 1))

    @property
    def files(self) -> list[Path]:
        return [*self._first_by_file, *(path for path, _ in self._pictures)]

    def picture(self, owner: Record, *, wanted: bool = False) -> Picture:
        """The image of a tileset, a tile or an image layer."""
        if not owner.text("image", ""):
            raise owner.error("images embedded in the file are not supported; save the image as a file")
        path, key = owner.file("image"), owner.color("transparentcolor")
        if (path, key) not in self._pictures:
            with owner.locating_errors():
                self._pictures[path, key] = Picture.open(path, key[:3] if key else None, wanted=wanted)
            self._pixels.spend(owner, *self._pictures[path, key].size)
        return self._pictures[path, key]

    def first_gid(self, reference: Record) -> int:
        """Where a template's tileset starts in this map, which need not have listed it."""
        path = resolved(reference.file("source"))
        if path not in self._first_by_file:
            self._add(reference, max(len(self._sizes), *self._firsts, 0) + 1)
        return self._first_by_file[path]

    def check(self, user: Record, cells: Array, origin: tuple[int, int]) -> None:
        gids = cells & TILE_MASK
        used = _distinct(gids, len(self._sizes))
        known = (used == 0) | (used < len(self._sizes)) & (self._sizes[np.minimum(used, len(self._sizes) - 1), 0] > 0)
        if not known.all():
            row, column = np.unravel_index(np.isin(gids, used[~known]).argmax(), gids.shape)
            place = f"column {column + origin[0]}, row {row + origin[1]}"
            raise user.error(f"the cell at {place} has gid {gids[row, column]}, which is in no tileset")
        if self.data.unread:
            self._use(used.tolist())

    def look(self, user: Record, gid: int) -> TileLook:
        if not self._has(gid):
            raise user.error(f"its gid {gid} is in no tileset")
        self._use([gid])
        tileset = self._records[bisect.bisect_right(self._firsts, gid) - 1]
        usual = "bottom" if self._grid.orientation == "isometric" else "bottomleft"
        alignment = tileset.choice("objectalignment", [*ALIGNMENTS, "unspecified"], "unspecified")
        return TileLook(
            tuple(self._sizes[gid].tolist()),
            tileset.record("tileoffset").point("x", "y"),
            ALIGNMENTS.get(alignment, ALIGNMENTS[usual]),
            _keeps_aspect(tileset),
            self.data.info.get(gid, TileInfo()),
        )

    def _has(self, gid: int) -> bool:
        return 0 < gid < len(self._sizes) and bool(self._sizes[gid, 0])

    def _add(self, reference: Record, first: int) -> None:
        tileset = reference
        if "source" in reference:
            path = reference.file("source")
            if (real := resolved(path)) not in self._documents:
                with reference.locating_errors():
                    self._documents[real] = open_document(path, "tileset")
                self._first_by_file[real] = first
            tileset = self._documents[real]
        tileset = tileset.labelled(f"tileset {tileset.text('name', '')!r}")
        self.data.properties[tileset.text("name", "")] = read_properties(tileset)
        self._firsts.append(first)
        self._records.append(tileset)
        self._sizes[first:] = 0  # a sheet that has grown since the map was saved must not claim these gids

        if _has_image(tileset):
            picture = self.picture(tileset)
            size = picture.size
            tile_size = tileset.integer("tilewidth", low=1), tileset.integer("tileheight", low=1)
            layout = size, tile_size, tileset.integer("margin", 0, 0), tileset.integer("spacing", 0, 0)
            columns, rows = grid_shape(*layout)
            if not columns * rows:
                raise tileset.error(f"{picture.name} is {size[0]}x{size[1]}, too small for one tile")
            self._make_room(tileset, first + columns * rows)
            self._tiles.spend(tileset, columns, rows)
            self.data.sheets.append(self._sheet(tileset, picture, first, cut_grid(*layout)))
        tiles = {first + tile.integer("id", low=0): tile for tile in _tile_records(tileset)}
        self._tiles.spend(tileset, len(tiles))
        if pictured := [gid for gid, tile in tiles.items() if _has_image(tile)]:
            self._make_room(tileset, max(pictured) + 1)
            self._sizes[pictured] = 1
            self.data.unread |= {gid: partial(self._read_tile, tileset, tiles[gid], gid) for gid in pictured}
        for gid, tile in tiles.items():
            if not _DESCRIPTIONS.isdisjoint(tile.values):
                self._describe(tile, gid, first)

    def _use(self, gids: Iterable[int]) -> None:
        """Read these tiles of collections, and the frames of their animations."""
        for gid in gids:
            frames = () if gid in self._used else self.data.animations.get(gid, ())
            self._used.add(gid)
            for tile in gid, *(shown for shown, _ in frames):
                if tile in self.data.unread:
                    self.data.sheets.append(self.data.unread.pop(tile)())

    def _read_tile(self, tileset: Record, tile: Record, gid: int) -> TileSheet:
        picture = self.picture(tile, wanted=True)
        return self._sheet(tileset, picture, gid, _part_of(picture, tile))

    def _make_room(self, tileset: Record, stop: int) -> None:
        if stop > MAX_TILE_NUMBER + 1:
            raise tileset.error(f"its tiles reach gid {stop - 1:,}; the limit is {MAX_TILE_NUMBER:,}")
        if stop > len(self._sizes):
            more = max(stop - len(self._sizes), len(self._sizes) // 2)
            self._sizes = np.concatenate([self._sizes, np.zeros((more, 2), np.int32)])

    def _sheet(self, tileset: Record, picture: Picture, first: int, rects: Array) -> TileSheet:
        stop = first + len(rects)
        self._sizes[first:stop] = rects[:, 2:]

        size, offset = rects[:1, 2:].astype(float), np.array([tileset.record("tileoffset").point("x", "y")])
        if tileset.choice("tilerendersize", ("tile", "grid"), "tile") == "grid":
            scale = self._grid.cell_size / size
            scale = scale.min() if _keeps_aspect(tileset) else scale
            size = size * scale
            offset = offset * scale + (self._grid.cell_size - size) * (0.5, -0.5)
        return TileSheet(picture, np.arange(first, stop), rects, offset, size)

    def _describe(self, tile: Record, gid: int, first: int) -> None:
        shapes = tuple(read_object(shape) for shape in tile.record("objectgroup").records("objects"))
        self.data.info[gid] = TileInfo(read_class(tile), read_properties(tile), shapes)
        frames = [(first + f.integer("tileid"), f.integer("duration", low=0)) for f in tile.records("animation")]
        for shown, _ in frames:
            if not self._has(shown):
                raise tile.error(f"the animation of tile {gid - first} shows tile {shown - first}, which is missing")
        if frames and self._has(gid):
            self.data.animations[gid] = frames if any(length for _, length in frames) else [(frames[0][0], 1)]


def _distinct(gids: Array, count: int) -> Array:
    """In time that follows the cells, whether they are a small chunk or a vast layer. Most are less than `count`."""
    if gids.size < count or gids.max() >= count:
        return np.unique(gids)
    seen = np.zeros(count, bool)
    seen[gids] = True
    return np.flatnonzero(seen)


def _has_image(record: Record) -> bool:
    return bool(record.text("image", "")) or record.flag("embedded")


def _keeps_aspect(tileset: Record) -> bool:
    return tileset.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch"


def _tile_records(tileset: Record) -> list[Record]:
    if not isinstance(tileset.values.get("tiles", {}), dict):
        return tileset.records("tiles")
    # Before Tiled 1.2, JSON kept tiles and their properties in two objects keyed by id.
    tiles, properties = tileset.record("tiles"), tileset.record("tileproperties")
    return [
        Record(
            {"id": key, "properties": properties.values.get(key), **tiles.record(key).values},
            tileset.path,
            tileset.label,
        )
        for key in {**tiles.values, **properties.values}
    ]


def _part_of(picture: Picture, tile: Record) -> Array:
    width, height = picture.size
    x, y = tile.integer("x", 0, 0, width - 1), tile.integer("y", 0, 0, height - 1)
    across, down = tile.integer("width", 0, 0) or width, tile.integer("height", 0, 0) or height
    return np.array([(x, y, min(across, width - x), min(down, height - y))])
