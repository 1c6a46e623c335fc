"""An LDtk project's tiles, numbered as one tileset.

LDtk lets each placed tile have its own offset and alpha. Every such variation becomes a tile of its own here,
so that a cell stays one number.
"""

from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import Rgba
from renderer.base.errors import AssetError
from renderer.formats.images import MAX_USED_PIXELS, Picture, check_size
from renderer.formats.level import MAX_TILE_NUMBER, CutOffTile, NamedFiles, TileInfo, TilesetData, TileSheet
from renderer.formats.record import Budget, Record

Box = tuple[int, int, int, int]  # x, y, width, height


class Borders(NamedTuple):
    """The edges of a nine-slice picture, which are not repeated, in pixels."""

    top: int = 0
    right: int = 0
    bottom: int = 0
    left: int = 0


NO_BORDERS = Borders()


class TileStamp(NamedTuple):
    """One way in which a part of a picture is drawn in a cell. Each different stamp gets a tile number."""

    picture: Picture
    rect: Box
    size: tuple[float, float]  # as drawn
    offset: tuple[float, float] = (0, 0)  # from the cell's bottom-left corner to its own
    alpha: float = 1.0
    stands_for: tuple[int, int, int] | None = None  # of a tile with no picture: its tileset's uid, and its x and y


class TileCatalog:
    """Gives numbers to the tiles of a project as its levels are read, and opens each picture once.

    Where a method takes a `referrer`, that is the record which an error is reported against.
    """

    def __init__(self, project: Record, named: NamedFiles | None) -> None:
        self._project = project
        self._named = named
        self._definitions = {each.integer("uid"): each for each in project.record("defs").records("tilesets")}
        self._pictures: dict[Hashable, Picture] = {}
        self._pixels = Budget(MAX_USED_PIXELS, "pixels")
        self._cut_off_pixels = Budget(MAX_USED_PIXELS, "pixels of cut-off tiles")
        self._numbers: dict[TileStamp, int] = {}
        self._info: dict[int, TileInfo] = {}
        self._info_by_tileset: dict[int, dict[int, TileInfo]] = {}
        self._numbers_by_id: list[tuple[str, Array]] = []
        self._without_picture: dict[int, tuple[int, Array]] = {}  # by uid: the first number, and the numbers by id
        self._clear = Picture.of(np.zeros((1, 1, 4), np.uint8), project.path.name)
        # Plain tiles come first, by tileset and then by id, so that their numbers do not depend on what is placed.
        self._count = 0
        for uid, definition in self._definitions.items():
            self._add_tileset(uid, definition)

    def _add_tileset(self, uid: int, definition: Record) -> None:
        """Set a run of numbers aside for a tileset, one for each id."""
        first = self._count + 1
        count = definition.integer("__cWid", 0, low=0) * definition.integer("__cHei", 0, low=0)
        if self._count + count > MAX_TILE_NUMBER:  # a grid of a pixel or two, which lets entities show any rectangle
            count = 0
        self._count += count
        numbers = np.zeros(count, np.int64)
        self._numbers_by_id.append((definition.text("identifier", ""), numbers))
        if not self.has_picture(uid):
            self._without_picture[uid] = first, numbers
            return
        with suppress(AssetError):  # a layer that uses this tileset will raise the error again
            self._number_plain_tiles(uid, first, numbers, self.image(definition, definition.text("relPath")))

    def _number_plain_tiles(self, uid: int, first: int, numbers: Array, picture: Picture | None) -> None:
        """Number every tile of one tileset as it is when placed with no offset and full alpha."""
        definition = self._definitions[uid]
        columns = definition.integer("__cWid", 0)
        side = definition.integer("tileGridSize", low=1)
        padding = definition.integer("padding", 0, low=0)
        pitch = side + definition.integer("spacing", 0, low=0)
        info = self.tile_info(uid)
        for tile in range(len(numbers)):
            rect = padding + tile % columns * pitch, padding + tile // columns * pitch, side, side
            stamp = self._part(definition, picture, rect) if picture else self._clear_stamp(uid, rect)
            if stamp:
                numbers[tile] = self._numbers.setdefault(stamp, first + tile)  # tilesets of one picture share theirs
                if tile in info:
                    self._info[first + tile] = info[tile]

    @property
    def files(self) -> list[Path]:
        """The image files that have been opened."""
        return [key for key in self._pictures if isinstance(key, Path)]

    def data(self) -> TilesetData:
        """All the tiles that have been numbered, as a sheet for each picture."""
        by_picture: dict[Picture, list[TileStamp]] = {}
        for stamp in self._numbers:
            by_picture.setdefault(stamp.picture, []).append(stamp)
        sheets = [
            TileSheet(
                picture,
                numbers=np.array([self._numbers[stamp] for stamp in stamps], np.int64),
                rects=np.array([stamp.rect for stamp in stamps], np.int64),
                offsets=np.array([stamp.offset for stamp in stamps], float),
                sizes=np.array([stamp.size for stamp in stamps], float),
                alphas=np.array([stamp.alpha for stamp in stamps], float),
            )
            for picture, stamps in by_picture.items()
        ]
        return TilesetData(sheets, info=self._info, numbers=self._numbers_by_id)

    def definition(self, uid: int) -> Record:
        """A tileset's definition. It is empty if the tileset has been deleted, which leaves its uses in the file."""
        return self._definitions.get(uid) or Record({}, self._project.path)

    def has_picture(self, uid: int) -> bool:
        """The editor's own icons are a tileset with none, since they are no part of the project."""
        return bool(self.definition(uid).text("relPath", ""))

    def stamp(self, referrer: Record, uid: int, rect: Box) -> TileStamp:
        """A rectangle of a tileset, at its own size. Where there is no picture it is clear, but a tile all the same."""
        if not self.has_picture(uid):
            if uid in self._without_picture:  # most projects list the icons, and few place any
                self._number_plain_tiles(uid, *self._without_picture.pop(uid), picture=None)
            return self._clear_stamp(uid, rect)
        definition = self._definitions[uid]
        picture = self.image(referrer, definition.text("relPath"))
        if stamp := self._part(referrer, picture, rect):
            return stamp
        if picture.size == definition.point("pxWid", "pxHei"):  # the editor keeps tiles that its picture has lost
            return self._clear_stamp(uid, rect)
        raise referrer.error(
            f"the tile at {rect[:2]} is not inside {picture.name}, which is {picture.size}; "
            "if the picture has changed size, open the project in LDtk and save it"
        )

    def _part(self, referrer: Record, picture: Picture, rect: Box) -> TileStamp | None:
        """None if it starts outside the picture. LDtk counts a last column or row that is cut off as tiles too."""
        x, y, width, height = rect
        if not (0 <= x < picture.size[0] and 0 <= y < picture.size[1]):
            return None
        if x + width <= picture.size[0] and y + height <= picture.size[1]:
            return TileStamp(picture, rect, size=(width, height))
        if (picture, rect) not in self._pictures:
            with referrer.locating_errors():
                check_size("a tile", width, height)
            self._cut_off_pixels.spend(referrer, width, height)
            self._pictures[picture, rect] = CutOffTile(picture, rect)
        return TileStamp(self._pictures[picture, rect], (0, 0, width, height), size=(width, height))

    def _clear_stamp(self, uid: int, rect: Box) -> TileStamp:
        return TileStamp(self._clear, (0, 0, 1, 1), size=rect[2:], stands_for=(uid, rect[0], rect[1]))

    def image(self, referrer: Record, relative_path: str) -> Picture:
        """Open an image. Paths are relative to the project, in external level files too."""
        path = self._project.path.parent / relative_path.replace("\\", "/")
        if path not in self._pictures:
            if self._named:
                self._named.pictures.append(path)
            with referrer.locating_errors():
                picture = Picture.open(path)
            self._pixels.spend(referrer, *picture.size)
            self._pictures[path] = picture
        return self._pictures[path]

    def repeated(
        self, referrer: Record, picture: Picture, part: Box, size: tuple[int, int], borders: Borders = NO_BORDERS
    ) -> Picture:
        """A new picture of `size`, filled by repeating the middle of `part` between its borders."""
        x, y, width, height = part

        def compose() -> Array:
            rows = _repeated_texels(height, size[1], borders.top, borders.bottom)
            columns = _repeated_texels(width, size[0], borders.left, borders.right)
            return np.asarray(picture.pixels[y : y + height].take(x + columns, axis=1).take(rows, axis=0))

        key = picture, part, size, borders
        if key not in self._pictures:
            with referrer.locating_errors():
                check_size("a repeated picture", *size)
            self._pixels.spend(referrer, size[0], max(size[1], height))
            self._pictures[key] = Picture(self._project.path.name, size, compose)
        return self._pictures[key]

    def color_tile(self, referrer: Record, color: Rgba, size: tuple[float, float]) -> int:
        """The number of a tile that is all one colour."""
        if color not in self._pictures:
            self._pictures[color] = Picture.of(np.array([[color]], np.uint8), self._project.path.name)
        return self.number(referrer, TileStamp(self._pictures[color], (0, 0, 1, 1), size))

    def number(self, referrer: Record, stamp: TileStamp, info: TileInfo | None = None) -> int:
        """A stamp's tile number. One that is new is checked, and gets the next number and this `info`."""
        if stamp not in self._numbers:
            x, y, width, height = stamp.rect
            picture = stamp.picture
            if min(x, y) < 0 or min(width, height) < 1 or x + width > picture.size[0] or y + height > picture.size[1]:
                raise referrer.error(f"the tile at ({x}, {y}) is not inside {picture.name}, which is {picture.size}")
            if self._count == MAX_TILE_NUMBER:
                raise referrer.error(f"the project has more than {MAX_TILE_NUMBER:,} different tiles")
            self._count += 1
            self._numbers[stamp] = self._count
            if info:
                self._info[self._count] = info
        return self._numbers[stamp]

    def tile_info(self, uid: int) -> dict[int, TileInfo]:
        """The tags and custom data of one tileset's tiles, by tile id."""
        if uid not in self._info_by_tileset:
            self._info_by_tileset[uid] = _read_tile_info(self.definition(uid))
        return self._info_by_tileset[uid]


def _read_tile_info(definition: Record) -> dict[int, TileInfo]:
    """A tile's first enum tag is its class."""
    tags: dict[int, list[str]] = {}
    for tag in definition.records("enumTags"):
        for tile in tag.numbers("tileIds"):
            tags.setdefault(int(tile), []).append(tag.text("enumValueId"))
    data = {each.integer("tileId"): each.text("data", "") for each in definition.records("customData")}
    return {
        tile: TileInfo(tags.get(tile, [""])[0], {"tags": tags.get(tile, []), "data": data.get(tile, "")})
        for tile in tags.keys() | data.keys()
    }


def _repeated_texels(length: int, wanted: int, first_border: int, last_border: int) -> Array:
    """Which of `length` texels each of `wanted` pixels shows, when the middle repeats between two borders."""
    pixel = np.arange(wanted)
    shown = first_border + (pixel - first_border) % max(length - first_border - last_border, 1)
    shown = np.where(pixel >= wanted - last_border, pixel - wanted + length, shown)
    shown = np.where(pixel < first_border, pixel, shown)
    return shown.clip(0, length - 1)
