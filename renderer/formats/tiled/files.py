"""What the maps of one load share: the files that they name, each opened once, and the limits on them all."""

from pathlib import Path

from renderer.base.files import resolved
from renderer.formats.images import MAX_USED_PIXELS, Picture
from renderer.formats.level import MAX_CELLS, NamedFiles, TileInfo
from renderer.formats.record import Budget, Record
from renderer.formats.tiled.document import open_document
from renderer.formats.tiled.project import ProjectClasses
from renderer.formats.tiled.properties import PropertyReader

MAX_DEFAULT_VALUES = 1 << 22  # that are filled in from classes
MAX_WORLD_TILES = 1 << 23  # each map has a table of all the tiles in its tilesets


class TiledFiles:
    """`project` is the path of a Tiled project, True to look for each map's, or False for none.

    Where a method takes a `referrer`, that is the record which an error is reported against.
    """

    def __init__(self, named: NamedFiles | None, project: Path | bool) -> None:
        self.named = named or NamedFiles()
        self.cells = Budget(MAX_CELLS, "cells")
        self.tiles = Budget(MAX_WORLD_TILES, "tiles")
        # By the reader, the tileset's file and the tile's id: its info, with and without its class's defaults.
        self.tile_info: dict[tuple[PropertyReader, Path, int], tuple[TileInfo, TileInfo]] = {}
        self._project = project
        self._pixels = Budget(MAX_USED_PIXELS, "pixels")
        self._default_values = Budget(MAX_DEFAULT_VALUES, "default values")
        self._documents: dict[tuple[Path, str], Record] = {}
        self._pictures: dict[tuple[Path, str, object], Picture] = {}  # by folder, name and transparent colour
        self._readers: dict[Path, PropertyReader] = {}

    def document(self, referrer: Record, path: Path, kind: str) -> Record:
        """A tileset or a template."""
        key = resolved(path), kind
        if key not in self._documents:
            self.named.documents.append(path)
            with referrer.locating_errors():
                self._documents[key] = open_document(path, kind)
        return self._documents[key]

    def picture(self, owner: Record, *, wanted: bool) -> Picture:
        """The image of a tileset, a tile or an image layer. `wanted` is as in `Picture.open`."""
        if not owner.text("image", ""):
            raise owner.error("images embedded in the file are not supported; save the image as a file")
        path = owner.file("image")
        color = owner.color("transparentcolor")
        key = resolved(path.parent), path.name, color
        if key not in self._pictures:
            self.named.pictures.append(path)
            with owner.locating_errors():
                picture = Picture.open(path, color[:3] if color else None, wanted=wanted)
            self._pixels.spend(owner, *picture.size)
            self._pictures[key] = picture
        return self._pictures[key]

    def property_reader(self, folder: Path) -> PropertyReader:
        """What reads the properties of the maps in a folder, with the classes of their project."""
        if folder not in self._readers:
            classes = ProjectClasses(folder, self._project, self.named)
            self._readers[folder] = PropertyReader(classes, self._default_values)
        return self._readers[folder]
