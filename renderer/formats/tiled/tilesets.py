"""Tiled's tilesets, joined into one that is numbered by gid.

A gid is a tile's number in a map: its id in its tileset, plus the first gid that the map gives that tileset.
A tileset is either one sheet that is cut into a grid, or a collection in which each tile has its own image.
"""

import bisect
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import resolved
from renderer.base.grid import Grid
from renderer.base.tile_flags import TILE_MASK
from renderer.formats.images import Picture
from renderer.formats.level import (
    MAX_TILE_NUMBER,
    CellBlock,
    LevelObject,
    TileInfo,
    TilesetData,
    TileSheet,
    cut_grid,
    grid_shape,
)
from renderer.formats.record import Budget, Record
from renderer.formats.tiled.files import TiledFiles
from renderer.formats.tiled.objects import ALIGNMENTS, ObjectTile, read_object
from renderer.formats.tiled.properties import PropertyReader, read_class

_INFO_KEYS = {"type", "class", "properties", "objectgroup", "animation"}


class GidTable:
    """All the tiles of one map, by gid. They are gathered in `data`.

    Where a method takes a `referrer`, that is the record which an error is reported against.
    """

    def __init__(self, references: list[Record], grid: Grid, files: TiledFiles, properties: PropertyReader) -> None:
        self.data = TilesetData()
        self._grid = grid
        self._files = files
        self._properties = properties
        self._picture_paths: dict[Path, None] = {}
        self._tiles = Budget(2 * (MAX_TILE_NUMBER + 1), "tiles")  # tilesets may overlap, so gids do not bound them
        self._own_info: dict[int, TileInfo] = {}  # without the defaults of the tiles' classes
        self._first_by_file: dict[Path, int] = {}
        self._loaded: set[int] = set()  # the gids whose images have been read
        self._first_gids: list[int] = []
        self._tilesets: list[Record] = []  # in the order of their first gids
        self._sizes: Array = np.zeros((1, 2), np.int32)  # by gid; 0 where there is no such tile
        for reference in sorted(references, key=lambda each: each.integer("firstgid", 1, low=1)):
            self._add(reference, reference.integer("firstgid", 1, low=1))

    @property
    def cost(self) -> int:
        """How many tiles the map needs room for."""
        return max(len(self._sizes), sum(len(sheet.numbers) for sheet in self.data.sheets))

    @property
    def files(self) -> list[Path]:
        """The tileset files and images that have been read."""
        return [*self._first_by_file, *self._picture_paths]

    def finish(self) -> TilesetData:
        """All the tiles. Call it last, since a template may add a tileset."""
        for tileset, first, stop in zip(self._tilesets, self._first_gids, [*self._first_gids[1:], None], strict=False):
            widths = self._sizes[first:stop, 0]
            gids = np.where(widths > 0, first + np.arange(len(widths)), 0)
            self.data.numbers.append((tileset.text("name", ""), gids))
        return self.data

    def picture(self, owner: Record, *, wanted: bool = False) -> Picture:
        """The image of a tileset, a tile or an image layer."""
        picture = self._files.picture(owner, wanted=wanted)
        self._picture_paths[owner.file("image")] = None
        return picture

    def first_gid(self, reference: Record) -> int:
        """Where a template's tileset starts in this map, which need not have listed it."""
        path = resolved(reference.file("source"))
        if path not in self._first_by_file:
            self._add(reference, max(len(self._sizes), *self._first_gids, 0) + 1)
        return self._first_by_file[path]

    def check_cells(self, referrer: Record, block: CellBlock) -> None:
        """Raise if a cell has a gid that is in no tileset. Read the images that the cells need."""
        gids = block.cells & TILE_MASK
        count = len(self._sizes)
        used = _distinct_gids(gids, count)
        has_size = self._sizes[np.minimum(used, count - 1), 0] > 0
        known = (used == 0) | ((used < count) & has_size)
        if not known.all():
            row, column = np.unravel_index(np.isin(gids, used[~known]).argmax(), gids.shape)
            place = f"column {column + block.origin[0]}, row {row + block.origin[1]}"
            raise referrer.error(f"the cell at {place} has gid {gids[row, column]}, which is in no tileset")
        if self.data.unread:
            self._load_images(used.tolist())

    def object_tile(self, referrer: Record, gid: int) -> ObjectTile:
        """What an object needs to know to show this tile. Its image is read, if it has not been."""
        if not self._has(gid):
            raise referrer.error(f"its gid {gid} is in no tileset")
        self._load_images([gid])
        tileset = self._tilesets[bisect.bisect_right(self._first_gids, gid) - 1]
        usual = "bottom" if self._grid.orientation == "isometric" else "bottomleft"
        alignment = tileset.choice("objectalignment", [*ALIGNMENTS, "unspecified"], "unspecified")
        return ObjectTile(
            size=tuple(self._sizes[gid].tolist()),
            offset=tileset.record("tileoffset").point("x", "y"),
            anchor=ALIGNMENTS.get(alignment, ALIGNMENTS[usual]),
            keeps_aspect=_keeps_aspect(tileset),
            info=self._own_info.get(gid, TileInfo()),
        )

    def _has(self, gid: int) -> bool:
        return 0 < gid < len(self._sizes) and bool(self._sizes[gid, 0])

    def _add(self, reference: Record, first: int) -> None:
        """Add a tileset, which is in the map or in the file that it refers to, with gids from `first` on."""
        tileset = reference
        if "source" in reference:
            path = reference.file("source")
            tileset = self._files.document(reference, path, "tileset")
            self._first_by_file.setdefault(resolved(path), first)
        name = tileset.text("name", "")
        tileset = tileset.labelled(f"tileset {name!r}")
        defaults = self._properties.defaults(tileset, tileset.text("class", ""), "tileset")
        self.data.properties[name] = defaults | self._properties.own(tileset)
        self._first_gids.append(first)
        self._tilesets.append(tileset)
        self._sizes[first:] = 0  # a sheet that has grown since the map was saved must not claim these gids

        if has_image(tileset):
            self._add_sheet(tileset, first)
        tiles = {first + tile.integer("id", low=0): tile for tile in _tile_records(tileset)}
        self._tiles.spend(tileset, len(tiles))
        with_images = [gid for gid, tile in tiles.items() if has_image(tile)]
        if with_images:
            self._make_room(tileset, max(with_images) + 1)
            self._sizes[with_images] = 1  # marks them as there, until their images are read
            self.data.unread |= {gid: partial(self._read_tile, tileset, tiles[gid], gid) for gid in with_images}
            # A game may ask for any of them later.
            self._files.named.pictures += [
                tiles[gid].file("image") for gid in with_images if tiles[gid].text("image", "")
            ]
        for gid, tile in tiles.items():
            if not _INFO_KEYS.isdisjoint(tile.values):
                self._add_info(tileset, tile, gid, is_shared="source" in reference)
                self._add_animation(tile, gid, first)

    def _add_sheet(self, tileset: Record, first: int) -> None:
        """Cut a tileset's one image into tiles."""
        picture = self.picture(tileset)
        tile_size = tileset.integer("tilewidth", low=1), tileset.integer("tileheight", low=1)
        margin = tileset.integer("margin", 0, low=0)
        spacing = tileset.integer("spacing", 0, low=0)
        columns, rows = grid_shape(picture.size, tile_size, margin, spacing)
        if not columns * rows:
            raise tileset.error(f"{picture.name} is {picture.size[0]}x{picture.size[1]}, too small for one tile")
        self._make_room(tileset, first + columns * rows)
        self._tiles.spend(tileset, columns, rows)
        rects = cut_grid(picture.size, tile_size, margin, spacing)
        self.data.sheets.append(self._sheet(tileset, picture, first, rects))

    def _load_images(self, gids: Iterable[int]) -> None:
        """Read the images of those tiles that are in collections, and of the frames of their animations."""
        for gid in gids:
            frames = () if gid in self._loaded else self.data.animations.get(gid, ())
            self._loaded.add(gid)
            for tile in gid, *(shown for shown, _ in frames):
                if tile in self.data.unread:
                    read_tile = self.data.unread.pop(tile)
                    self.data.sheets.append(read_tile())

    def _read_tile(self, tileset: Record, tile: Record, gid: int) -> TileSheet:
        picture = self.picture(tile, wanted=True)
        return self._sheet(tileset, picture, gid, _source_rect(picture, tile))

    def _make_room(self, tileset: Record, stop: int) -> None:
        """Grow the table of sizes to hold the gids below `stop`."""
        if stop > MAX_TILE_NUMBER + 1:
            raise tileset.error(f"its tiles reach gid {stop - 1:,}; the limit is {MAX_TILE_NUMBER:,}")
        if stop > len(self._sizes):
            more = max(stop - len(self._sizes), len(self._sizes) // 2)
            self._sizes = np.concatenate([self._sizes, np.zeros((more, 2), np.int32)])

    def _sheet(self, tileset: Record, picture: Picture, first: int, rects: Array) -> TileSheet:
        """Number these rectangles of a picture from `first` on, and work out how they are drawn in a cell."""
        stop = first + len(rects)
        self._sizes[first:stop] = rects[:, 2:]

        size = rects[:1, 2:].astype(float)
        offset = np.array([tileset.record("tileoffset").point("x", "y")])
        if tileset.choice("tilerendersize", ("tile", "grid"), "tile") == "grid":
            scale = self._grid.cell_size / size
            if _keeps_aspect(tileset):
                scale = scale.min()
            size = size * scale
            offset = offset * scale + (self._grid.cell_size - size) * (0.5, -0.5)
        return TileSheet(picture, np.arange(first, stop), rects, offset, size)

    def _add_info(self, tileset: Record, tile: Record, gid: int, *, is_shared: bool) -> None:
        """A tile's class, properties and shapes. A tileset that `is_shared` by a world's maps is read only once."""
        known = self._files.tile_info if is_shared else {}
        key = self._properties, tileset.path, tile.integer("id")
        if key not in known:
            own = TileInfo(read_class(tile), self._properties.own(tile))
            defaults = self._properties.defaults(tile, own.type, "tile")
            known[key] = TileInfo(own.type, defaults | own.properties, self._shapes(tileset, tile)), own
        self.data.info[gid], self._own_info[gid] = known[key]

    def _shapes(self, tileset: Record, tile: Record) -> tuple[LevelObject, ...]:
        """A tile's collision shapes, in its own pixels.

        An isometric tileset keeps them as if on a map of one cell, which lies at the bottom left of the tile.
        """
        shapes = tile.record("objectgroup").records("objects")
        stated = tileset.record("grid")
        if not shapes or stated.text("orientation", "") != "isometric":
            return tuple(read_object(shape, self._properties) for shape in shapes)
        # A grid with no size is as large as the tiles.
        width, height = (
            max(stated.integer(side, 0, high=1 << 16) or tileset.integer(f"tile{side}", 1, high=1 << 16), 1)
            for side in ("width", "height")
        )
        grid = Grid((width, height), "isometric", top_x=width // 2)
        offset = 0, _tile_height(tileset, tile) - height
        return tuple(read_object(shape, self._properties, grid=grid, offset=offset) for shape in shapes)

    def _add_animation(self, tile: Record, gid: int, first: int) -> None:
        frames = [
            (first + frame.integer("tileid"), frame.integer("duration", low=0)) for frame in tile.records("animation")
        ]
        for shown, _ in frames:
            if not self._has(shown):
                raise tile.error(f"the animation of tile {gid - first} shows tile {shown - first}, which is missing")
        if frames and self._has(gid):
            if not any(duration for _, duration in frames):  # it would never move on from its first frame
                frames = [(frames[0][0], 1)]
            self.data.animations[gid] = frames


def _distinct_gids(gids: Array, count: int) -> Array:
    """The gids in use, sorted. Few cells are quicker to sort, and many to tick off in a table of `count` gids."""
    if gids.size < count or gids.max() >= count:
        return np.unique(gids)
    seen = np.zeros(count, bool)
    seen[gids] = True
    return np.flatnonzero(seen)


def has_image(record: Record) -> bool:
    """Whether a tileset, a tile or an image layer names a picture, or embeds one."""
    return bool(record.text("image", "")) or record.flag("embedded")


def _keeps_aspect(tileset: Record) -> bool:
    return tileset.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch"


def _tile_records(tileset: Record) -> list[Record]:
    """The tiles that a tileset says something about."""
    if not isinstance(tileset.values.get("tiles", {}), dict):
        return tileset.records("tiles")
    # Before Tiled 1.2, JSON kept tiles and their properties in two objects keyed by id.
    tiles = tileset.record("tiles")
    properties = tileset.record("tileproperties")
    records = []
    for key in {**tiles.values, **properties.values}:
        values = {"id": key, "properties": properties.values.get(key), **tiles.record(key).values}
        records.append(Record(values, tileset.path, tileset.label))
    return records


def _tile_height(tileset: Record, tile: Record) -> int:
    """A tile of a collection is as high as its picture, which need not be there until the tile is used."""
    if not has_image(tile):
        return tileset.integer("tileheight", 0)
    if part_height := tile.integer("height", 0):
        return part_height
    with suppress(AssetError):
        return int(_source_rect(Picture.open(tile.file("image")), tile)[0, 3])
    return tile.integer("imageheight", 0) or tileset.integer("tileheight", 0)


def _source_rect(picture: Picture, tile: Record) -> Array:
    """The part of its image that a tile of a collection shows, in shape (1, 4)."""
    full_width, full_height = picture.size
    x = tile.integer("x", 0, low=0, high=full_width - 1)
    y = tile.integer("y", 0, low=0, high=full_height - 1)
    width = tile.integer("width", 0, low=0) or full_width
    height = tile.integer("height", 0, low=0) or full_height
    return np.array([(x, y, min(width, full_width - x), min(height, full_height - y))])
