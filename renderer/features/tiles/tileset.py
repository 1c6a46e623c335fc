"""A tileset: the pictures of tiles, by their numbers."""

from typing import Protocol
from weakref import WeakKeyDictionary, WeakSet

import numpy as np

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.rect import Rect
from renderer.base.tile_flags import TILE_MASK
from renderer.drawlist.rows import OWN_TEXTURE, SMOOTH
from renderer.features.tiles.tile_table import TileTable
from renderer.formats.images import NormalFinder, Picture, premultiply
from renderer.formats.level import TileInfo, TilesetData, TileSheet
from renderer.gpu.atlas import PLACE, Allocation, Atlas, Place
from renderer.gpu.context import borrowing
from renderer.resources.image import Image
from renderer.resources.resource import Resource

_BLANK = Picture.of(np.zeros((1, 1, 4), np.uint8), "a removed tile")


class ReloadListener(Protocol):
    """Something that keeps what it has read from a level, as a `Terrain` does."""

    def _follow_reload(self) -> None:
        """The level has been reloaded."""


class Tileset(Resource):
    """The pictures that a `Tilemap` is made of. Load one with `Renderer.load_tileset`, or take `level.tileset`.

    Tiles are numbered from 1, row by row, as in Tiled. A level's holds all of the editor's tilesets, one after
    another: `number` finds a tile of one of those, and `properties` has the custom properties of each, by its name.
    """

    __slots__ = (
        "_allocations",
        "_atlas",
        "_by_class",
        "_cuts",
        "_info",
        "_last",
        "_listeners",
        "_normals",
        "_numbers",
        "_read_late",
        "_sheet_of",
        "_sheets",
        "_smooth",
        "_table",
        "_unread",
        "properties",
    )

    def __init__(self, atlas: Atlas, data: TilesetData, name: str, smooth: bool, normals: NormalFinder) -> None:
        """Pictures go to the GPU as they are needed, since a level may use few of a large collection."""
        super().__init__(atlas.device, name)
        last_of_sheets = [int(sheet.numbers.max()) for sheet in data.sheets]
        last = max([0, *data.unread, *last_of_sheets])
        self._atlas = atlas
        self._smooth = smooth
        self._info = data.info
        self._numbers = data.numbers
        self._by_class: dict[str, list[int]] | None = None
        self._unread = data.unread  # for each tile whose file has not been opened yet, what reads it
        self._read_late: set[int] = set()  # those that have left `_unread`
        self._last = last
        self._normals = normals
        self._listeners: WeakSet[ReloadListener] = WeakSet()
        # For the images that have outlived a reload: the tile, and the part of it if not all.
        self._cuts: WeakKeyDictionary[Image, tuple[int, Rect | None]] = WeakKeyDictionary()
        self._allocations: dict[Picture, Allocation] = {}  # many sheets may be cut from one
        self._on_release(self._free_allocations)
        self.properties = data.properties
        self._table = TileTable(last + 1, data.animations, self._fetch)
        self._table.promise(list(data.unread))
        self._sheets: list[TileSheet] = []
        self._sheet_of = np.zeros(last + 1, np.int32)
        for sheet in data.sheets:
            self._add_sheet(sheet)

    def __len__(self) -> int:
        """The number of its last tile."""
        return self._last

    def image(self, tile: int, *, time: float | None = None) -> Image:
        """One tile as an image, to draw as a sprite.

        For an animated tile, give `time` in seconds to get the frame that it shows then.
        """
        self._check(self, self._device)
        table = self._table
        numbers = np.array([self._checked_number(tile)])
        if time is not None:
            numbers = table.shown(numbers, checks.number("time", time))
        number = table.fetched(numbers)[0]
        *place, word = table.tiles["place"][number].item()
        sheet = self._sheets[self._sheet_of[number]]
        allocation = self._allocations[sheet.picture]
        image = Image(self._atlas, allocation, Place(*place), f"tile {number} of {self.name}", word & SMOOTH)
        if sheet.picture is _BLANK:  # all removed tiles have one place, so that cannot tell them apart
            self._cuts[image] = int(number), None
        return image

    def info(self, tile: int) -> TileInfo:
        """What the editor says of a tile: its class (`type`), its `properties` and its collision `shapes`."""
        return self._info.get(self._checked_number(tile), TileInfo())

    def find(self, type: str) -> list[int]:
        """The numbers of the tiles that have this class in the editor, in any letter case."""
        if self._by_class is None:
            self._by_class = {}
            for number, info in self._info.items():
                self._by_class.setdefault(info.type.lower(), []).append(number)
        return list(self._by_class.get(str(type).lower(), ()))

    def number(self, name: str, id: int) -> int:
        """The number of a tile that the editor knows by its tileset's name and its id there, which counts from 0.

        So `number("props", 0)` is where that tileset starts. A reload may change the answer, so ask again.
        """
        id = checks.integer("id", id, 0)
        named = [numbers for each, numbers in self._numbers if each == name]
        if not named:
            known = (each for each, _ in self._numbers)
            raise ArgumentError(f"{self.name} has no tileset {brief(name)}; {suggest(name, known)}")
        found = [int(numbers[id]) for numbers in named if id < len(numbers) and numbers[id]]
        if not found:
            raise ArgumentError(f"the tileset {brief(name)} of {self.name} has no tile with the id {id}")
        if len(found) > 1:
            raise ArgumentError(
                f"{self.name} has {len(named)} tilesets called {brief(name)}, so the id {id} could be any of the tiles "
                f"{brief(found)}; rename them in the editor"
            )
        return found[0]

    def _add_sheet(self, sheet: TileSheet) -> None:
        self._table.define(sheet.numbers, sheet.offsets, sheet.sizes)
        self._sheet_of[sheet.numbers] = len(self._sheets)
        self._sheets.append(sheet)

    @borrowing
    def _fetch(self, number: int) -> None:
        """Put a tile's sheet in the atlas, and tell the table where all of that sheet's tiles are."""
        self._activate()
        if number in self._unread:
            self._add_sheet(self._unread[number]())
            del self._unread[number]
            self._read_late.add(number)
        table = self._table
        index = self._sheet_of[number]
        sheet = self._sheets[index]
        picture = sheet.picture
        if picture not in self._allocations:
            pixels = premultiply(picture.pixels)
            normals = None if picture is _BLANK else self._normals(picture)
            self._allocations[picture] = self._atlas.store_once(pixels, picture.name, normals)
            self._allocations[picture].users.add(self)
        allocation = self._allocations[picture]
        x, y, _, _, page, texture = allocation.place
        flags = (SMOOTH if self._smooth else 0) | (OWN_TEXTURE if texture else 0)
        places = np.zeros(len(sheet.numbers), PLACE)
        places["x"], places["y"], places["width"], places["height"] = (sheet.rects + (x, y, 0, 0)).T
        places["page"] = page
        places["texture"] = texture
        faded = np.rint((1 - sheet.alphas) * 255)
        places["word"] = flags + allocation.normal_bits + faded
        own = self._sheet_of[sheet.numbers] == index  # a later sheet may have taken some of its numbers
        table.tiles["place"][sheet.numbers[own]] = places[own]
        table.note_fetch(sheet.numbers[own], flags)

    def _prepare_to_replace(self, old: "Tileset") -> None:
        """Do all of a reload that may fail: load the pictures that `old` has needed, and stand in for its lost tiles.

        The game's own tilemaps and images may still show a tile that is gone, so that becomes a clear one.
        """
        table = self._table
        table.grow(len(old._table.tiles))
        self._sheet_of = np.pad(self._sheet_of, (0, len(table.tiles) - len(self._sheet_of)))
        was_known = np.flatnonzero(old._table.known)
        gone = was_known[~table.known[was_known]]
        if len(gone):
            nothing = np.zeros((1, 2))
            self._add_sheet(TileSheet(_BLANK, gone, np.tile((0, 0, 1, 1), (len(gone), 1)), nothing, nothing))

        old._note_cuts()
        paths_in_use = {picture.path for picture in old._allocations if picture.path}
        wanted = [*old._read_late, *(number for number, _ in old._cuts.values())]
        wanted += [int(sheet.numbers[0]) for sheet in self._sheets if sheet.picture.path in paths_in_use]
        table.fetched(np.array(wanted, np.intp))

    def _note_cuts(self) -> None:
        """Work out from their places which tiles the living images show, so that making one need record nothing."""
        for picture, allocation in self._allocations.items():
            images = [each for each in allocation.users if isinstance(each, Image) and each not in self._cuts]
            if not images:
                continue
            sheets = [sheet for sheet in self._sheets if sheet.picture is picture]
            numbers = np.concatenate([sheet.numbers for sheet in sheets])
            rects = np.concatenate([sheet.rects for sheet in sheets])
            for image in images:
                corner = np.subtract(image._place[:2], allocation.place[:2]) - rects[:, :2]
                holders = np.flatnonzero(((corner >= 0) & (corner + image.size <= rects[:, 2:])).all(axis=1))
                smallest = holders[rects[holders, 2:].prod(axis=1).argmin()]
                is_whole = image.size == tuple(rects[smallest, 2:])
                x, y = corner[smallest].tolist()
                part = None if is_whole else Rect(x, y, *image.size)
                self._cuts[image] = int(numbers[smallest]), part

    def _adopt(self, fresh: "Tileset") -> None:
        """Become the tileset that has been prepared to replace this one, and free the old pictures."""
        for image, (number, part) in list(self._cuts.items()):
            tile = fresh.image(number)
            fits = part is not None and part.right <= tile.width and part.bottom <= tile.height
            image._allocation.users.discard(image)  # so that it outlives the old picture
            image._move_to(tile._allocation, tile._place.part(*map(int, part)) if part and fits else tile._place)
        for allocation in self._allocations.values():
            allocation.users.discard(self)  # or freeing it would mark this tileset as released
        for allocation in fresh._allocations.values():
            allocation.users.discard(fresh)
            allocation.users.add(self)
        self._allocations, fresh._allocations = fresh._allocations, self._allocations
        for name in (
            "_by_class",
            "_info",
            "_last",
            "_normals",
            "_numbers",
            "_read_late",
            "_sheet_of",
            "_sheets",
            "_table",
            "_unread",
            "properties",
        ):
            setattr(self, name, getattr(fresh, name))
        self._table.fetch = self._fetch
        fresh._free()

    def _reload(self, fresh: "Tileset") -> None:
        """Become `fresh`, which is used up. If this raises, nothing has changed."""
        try:
            fresh._prepare_to_replace(self)
            self._adopt(fresh)
        finally:
            fresh._free()

    def _follow(self, old: Place, new: Place) -> None:
        """One of its pictures has moved in the atlas."""
        self._table.forget_places()

    def _free_allocations(self) -> None:
        for allocation in self._allocations.values():
            self._atlas.free(allocation)

    def _checked_number(self, tile: int) -> int:
        number = checks.integer("tile", tile, 1) & TILE_MASK
        self._table.check(np.array([number]))
        return number
