"""An LDtk project's tiles, numbered as one tileset.

LDtk lets each placed tile have its own offset and alpha. Every such variation becomes a tile of its own here,
so that a cell stays one number.
"""

from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import Rgba
from renderer.base.errors import AssetError
from renderer.formats.images import MAX_USED_PIXELS, Picture, check_size
from renderer.formats.level import MAX_TILE_NUMBER, TileInfo, TilesetData, TileSheet
from renderer.formats.record import Budget, Record

Box = tuple[int, int, int, int]


class Variant(NamedTuple):
    picture: Picture
    rect: Box
    offset: tuple[float, float]  # from the cell's bottom-left corner to its own
    size: tuple[float, float]
    alpha: float = 1.0


class Tilesets:
    def __init__(self, project: Record) -> None:
        self._project = project
        self._definitions = {each.integer("uid"): each for each in project.record("defs").records("tilesets")}
        self._pictures: dict[Hashable, Picture] = {}
        self._pixels = Budget(MAX_USED_PIXELS, "pixels")
        self._numbers: dict[Variant, int] = {}
        self._info: dict[int, TileInfo] = {}
        self._notes: dict[int, dict[int, TileInfo]] = {}
        # Plain tiles come first, by tileset and then by id, so that their numbers do not depend on what is placed.
        self._count = 0
        for uid, definition in self._definitions.items():
            self._number_plain_tiles(uid, definition)

    def _number_plain_tiles(self, uid: int, definition: Record) -> None:
        first, columns, rows = self._count + 1, definition.integer("__cWid", 0, 0), definition.integer("__cHei", 0, 0)
        self._count += columns * rows
        if self._count > MAX_TILE_NUMBER:
            raise definition.error(f"the project has more than {MAX_TILE_NUMBER:,} tiles")
        try:
            picture = self.image(definition, definition.text("relPath"))
        except AssetError:
            return  # which is told to any layer that uses it
        side, padding = definition.integer("tileGridSize", low=1), definition.integer("padding", 0, 0)
        pitch, notes = side + definition.integer("spacing", 0, 0), self.notes(uid)
        for tile in range(columns * rows):
            x, y = padding + tile % columns * pitch, padding + tile // columns * pitch
            if x + side <= picture.size[0] and y + side <= picture.size[1]:
                self._numbers.setdefault(Variant(picture, (x, y, side, side), (0, 0), (side, side)), first + tile)
                if tile in notes:
                    self._info[first + tile] = notes[tile]

    @property
    def files(self) -> list[Path]:
        return [key for key in self._pictures if isinstance(key, Path)]

    def data(self) -> TilesetData:
        by_picture: dict[Picture, list[tuple[float, ...]]] = {}
        for each, number in self._numbers.items():
            by_picture.setdefault(each.picture, []).append((number, *each.rect, *each.offset, *each.size, each.alpha))
        sheets = []
        for picture, rows in by_picture.items():
            table = np.array(rows, float)
            whole = table[:, :5].astype(np.int64)
            sheets.append(TileSheet(picture, whole[:, 0], whole[:, 1:], table[:, 5:7], table[:, 7:9], table[:, 9]))
        return TilesetData(sheets, info=self._info)

    def definition(self, user: Record, uid: int) -> Record:
        if uid not in self._definitions:
            raise user.error(f"there is no tileset with the uid {uid}")
        return self._definitions[uid]

    def image(self, user: Record, relative_path: str) -> Picture:
        """Paths are relative to the project, in external level files too."""
        path = self._project.path.parent / relative_path.replace("\\", "/")
        if path.suffix.lower() in (".aseprite", ".ase"):
            raise user.error(f"{path.name} is an Aseprite document, which is not read; export it as a PNG")
        if path not in self._pictures:
            with user.locating_errors():
                picture = Picture.open(path)
            self._pixels.spend(user, *picture.size)
            self._pictures[path] = picture
        return self._pictures[path]

    def repeated(
        self, user: Record, picture: Picture, part: Box, size: tuple[int, int], borders: Box = (0, 0, 0, 0)
    ) -> Picture:
        """A new picture, in which the middle of that part repeats between its top, right, bottom and left borders."""
        (x, y, width, height), (top, right, bottom, left) = part, borders

        def compose() -> Array:
            rows, columns = _repeated(height, size[1], top, bottom), _repeated(width, size[0], left, right)
            return picture.pixels[y : y + height].take(x + columns, axis=1).take(rows, axis=0)

        if (key := (picture, part, size, borders)) not in self._pictures:
            with user.locating_errors():
                check_size("a repeated picture", *size)
            self._pixels.spend(user, size[0], max(size[1], height))
            self._pictures[key] = Picture(self._project.path.name, size, compose)
        return self._pictures[key]

    def flat(self, user: Record, color: Rgba, size: tuple[float, float]) -> int:
        if color not in self._pictures:
            self._pictures[color] = Picture.of(np.array([[color]], np.uint8), self._project.path.name)
        return self.number(user, Variant(self._pictures[color], (0, 0, 1, 1), (0, 0), size))

    def number(self, user: Record, variant: Variant, info: TileInfo | None = None) -> int:
        if variant not in self._numbers:
            (x, y, width, height), picture = variant.rect, variant.picture
            if min(x, y) < 0 or min(width, height) < 1 or x + width > picture.size[0] or y + height > picture.size[1]:
                raise user.error(f"the tile at ({x}, {y}) is not inside {picture.name}, which is {picture.size}")
            if self._count == MAX_TILE_NUMBER:
                raise user.error(f"the project has more than {MAX_TILE_NUMBER:,} different tiles")
            self._numbers[variant] = self._count = self._count + 1
            if info:
                self._info[self._count] = info
        return self._numbers[variant]

    def notes(self, uid: int) -> dict[int, TileInfo]:
        """By tile id. A tile's first enum tag is its class."""
        if uid not in self._notes:
            definition, tags = self._definitions[uid], dict[int, list[str]]()
            for tag in definition.records("enumTags"):
                for tile in tag.numbers("tileIds"):
                    tags.setdefault(int(tile), []).append(tag.text("enumValueId"))
            data = {each.integer("tileId"): each.text("data", "") for each in definition.records("customData")}
            self._notes[uid] = {
                tile: TileInfo(tags.get(tile, [""])[0], {"tags": tags.get(tile, []), "data": data.get(tile, "")})
                for tile in tags.keys() | data.keys()
            }
        return self._notes[uid]


def _repeated(length: int, wanted: int, near: int, far: int) -> Array:
    """Which texel each pixel shows when the middle repeats between two borders."""
    pixel = np.arange(wanted)
    middle = near + (pixel - near) % max(length - near - far, 1)
    shown = np.where(pixel < near, pixel, np.where(pixel >= wanted - far, pixel - wanted + length, middle))
    return shown.clip(0, length - 1)
