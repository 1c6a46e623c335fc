"""A Tiled map: its grid, and its tree of layers flattened into a list."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from renderer.base.blend_modes import LAYER_MODES
from renderer.base.grid import ORIENTATIONS, RENDER_ORDERS, Grid
from renderer.base.rect import Rect
from renderer.base.tile_flags import CELL_FLAGS, TILE_MASK
from renderer.formats.level import (
    MAX_NESTING,
    CellBlock,
    LayerData,
    LayerSettings,
    LevelData,
    LevelObject,
    Properties,
    TileInfo,
)
from renderer.formats.record import Record
from renderer.formats.tiled.cells import CellReader
from renderer.formats.tiled.document import check_kind
from renderer.formats.tiled.files import TiledFiles
from renderer.formats.tiled.objects import read_object
from renderer.formats.tiled.properties import read_class
from renderer.formats.tiled.tilesets import GidTable, has_image

_BLENDS = {"normal": "alpha", "add": "add", "multiply": "multiply"} | {mode: mode for mode in LAYER_MODES}
_CHUNK = 16  # the side of an infinite map's chunks, in cells


def read_map(document: Record, files: TiledFiles) -> LevelData:
    """Read a map, with the tilesets, templates and images that it refers to."""
    check_kind(document, "map")
    return _MapReader(document, files).read()


class _MapReader:
    """Holds what the layers of one map share while they are read."""

    def __init__(self, document: Record, files: TiledFiles) -> None:
        if "tilewidth" not in document and "tilesets" not in document:
            raise document.error("this is not a Tiled map or an LDtk project: it has no tile size and no tilesets")
        self._map = document
        self._files = files
        self._properties = files.property_reader(document.path.parent)
        self._size = document.integer("width", low=0), document.integer("height", low=0)
        self._infinite = document.flag("infinite")
        self._grid = _read_grid(document, self._size[1])
        self._tilesets = GidTable(document.records("tilesets"), self._grid, files, self._properties)
        self._cells = CellReader(self._size, self._infinite, files.cells)
        self._templates: dict[Path, Record] = {}

    def read(self) -> LevelData:
        document = self._map
        outermost = LayerSettings(parallax_origin=document.point("parallaxoriginx", "parallaxoriginy"))
        layers = list(self._layers(document, outermost, groups=(), group_defaults={}))
        blocks = [block for layer in layers for block in layer.cells]
        bounds = self._grid.bounds(_used_chunks(blocks) if self._infinite else Rect(0, 0, *self._size))
        defaults = self._properties.defaults(document, document.text("class", ""), "map")
        properties = defaults | self._properties.own(document)
        self._files.tiles.spend(document, self._tilesets.cost)
        return LevelData(
            path=document.path,
            name=document.path.stem,
            files=[document.path, *self._tilesets.files, *self._templates, *self._properties.classes.files],
            grid=self._grid,
            bounds=bounds,
            picture_bounds=_picture_bounds(bounds, layers),
            tileset=self._tilesets.finish(),
            layers=layers,
            background=document.color("backgroundcolor"),
            properties=properties,
        )

    def _layers(
        self, parent: Record, inherited: LayerSettings, groups: tuple[str, ...], group_defaults: Properties
    ) -> Iterator[LayerData]:
        """The layers in the map or in a group, back to front. `groups` names the groups around them.

        The defaults of their classes are kept apart, since a value that is set on a group wins over any default.
        """
        if len(groups) > MAX_NESTING:
            raise parent.error(f"groups are nested more than {MAX_NESTING} deep")
        for layer in parent.records("layers"):
            layer = layer.labelled(f"layer {layer.text('name', '')!r}")
            settings = _read_settings(layer, inherited, groups, self._properties.own(layer))
            defaults = group_defaults | self._properties.defaults(layer, settings.type, "layer")
            kind = layer.choice("type", ("tilelayer", "objectgroup", "imagelayer", "group"))
            if kind == "group":
                yield from self._layers(layer, settings, (*groups, settings.name), defaults)
                continue
            settings.properties = defaults | settings.properties
            match kind:
                case "tilelayer":
                    blocks = self._cells.read(layer)
                    for block in blocks:
                        self._tilesets.check_cells(layer, block)
                    yield LayerData(settings, cells=blocks)
                case "objectgroup":
                    yield self._object_layer(layer, settings)
                case _:
                    yield LayerData(settings, picture=self._tilesets.picture(layer) if has_image(layer) else None)

    def _object_layer(self, layer: Record, settings: LayerSettings) -> LayerData:
        placed = [self._object(record, settings) for record in layer.records("objects")]
        data = LayerData(settings, objects=[each for _, each in placed])
        if layer.choice("draworder", ("topdown", "index"), "topdown") == "topdown":
            data.drawn = [each for _, each in sorted(placed, key=lambda pair: pair[0])]
        return data

    def _object(self, record: Record, layer: LayerSettings) -> tuple[float, LevelObject]:
        """The y by which Tiled orders an object, and the object."""
        record = record.labelled(f"{record.label}, object {record.text('id', '?')}")
        cell = record.integer("gid", 0) & 0xFFFFFFFF
        inherited = None
        if "template" in record:
            template = self._template(record)
            base = template.record("object")
            if "gid" not in record:
                cell = self._template_cell(template)
            inherited = TileInfo(read_class(base), self._properties.own(base))
            record = Record(base.values | {"properties": None} | record.values, record.path, record.label)
        tile = self._tilesets.object_tile(record, cell & TILE_MASK) if cell else None
        y = record.number("y", 0.0)
        return y, read_object(
            record, self._properties, grid=self._grid, offset=layer.offset, cell=cell, tile=tile, inherited=inherited
        )

    def _template_cell(self, template: Record) -> int:
        """A template's gid and flags in this map's numbering, or 0 if it has no tile."""
        cell = template.record("object").integer("gid", 0)
        if not cell:
            return 0
        reference = template.record("tileset")
        tile_id = (cell & TILE_MASK) - reference.integer("firstgid", 1)
        gid = tile_id + self._tilesets.first_gid(reference)
        return cell & CELL_FLAGS | max(gid, 0)

    def _template(self, referrer: Record) -> Record:
        path = referrer.file("template")
        if path not in self._templates:
            self._templates[path] = self._files.document(referrer, path, "template")
        return self._templates[path]


def _picture_bounds(bounds: Rect, layers: list[LayerData]) -> Rect:
    """Tiled's export grows on each side by the furthest that any layer is moved that way."""
    xs, ys = zip((0.0, 0.0), *(layer.settings.offset for layer in layers), strict=True)
    left = math.floor(min(xs))
    top = math.floor(min(ys))
    right = math.ceil(max(xs))
    bottom = math.ceil(max(ys))
    return Rect(bounds.x + left, bounds.y + top, bounds.width + right - left, bounds.height + bottom - top)


def _read_grid(document: Record, rows: int) -> Grid:
    cell_size = (
        document.integer("tilewidth", low=1, high=1 << 16),
        document.integer("tileheight", low=1, high=1 << 16),
    )
    orientation = document.choice("orientation", ORIENTATIONS, "orthogonal")
    return Grid(
        cell_size,
        orientation,
        stagger_axis="x" if document.choice("staggeraxis", ("x", "y"), "y") == "x" else "y",
        stagger_odd=document.choice("staggerindex", ("odd", "even"), "odd") == "odd",
        side=document.integer("hexsidelength", 0, 0, 1 << 16),
        render_order=document.choice("renderorder", RENDER_ORDERS, "right-down"),
        top_x=rows * cell_size[0] // 2 if orientation == "isometric" else 0,
    )


def _read_settings(
    layer: Record, group: LayerSettings, groups: tuple[str, ...], properties: Properties
) -> LayerSettings:
    """A layer's own settings, combined with those of the group that it is in."""
    offset = layer.point("offsetx", "offsety")
    parallax = layer.point("parallaxx", "parallaxy", 1.0)
    backdrop = layer.text("type", "") == "imagelayer"
    if backdrop and "offsetx" not in layer and "offsety" not in layer:
        offset = layer.point("x", "y")  # as before Tiled 0.15
    tint = layer.color("tintcolor") or (255, 255, 255, 255)
    red, green, blue, alpha = (round(own * outer / 255) for own, outer in zip(tint, group.tint, strict=True))
    mode = layer.choice("mode", _BLENDS, "normal")
    return LayerSettings(
        name=layer.text("name", ""),
        type=layer.text("class", ""),
        groups=groups,
        backdrop=backdrop,
        visible=group.visible and layer.flag("visible", True),
        opacity=group.opacity * layer.number("opacity", 1.0, 0, 1),
        tint=(red, green, blue, alpha),
        blend=group.blend if mode == "normal" else _BLENDS[mode],
        offset=(group.offset[0] + offset[0], group.offset[1] + offset[1]),
        parallax=(group.parallax[0] * parallax[0], group.parallax[1] * parallax[1]),
        parallax_origin=group.parallax_origin,
        repeat=(layer.flag("repeatx"), layer.flag("repeaty")),
        properties=group.properties | properties,
    )


def _used_chunks(blocks: list[CellBlock]) -> Rect:
    """The cells in use, rounded out to whole chunks."""
    corners = []
    for block in blocks:
        columns = np.flatnonzero(block.cells.any(axis=0))
        rows = np.flatnonzero(block.cells.any(axis=1))
        if len(columns):
            corners += [np.add(block.origin, (columns[end], rows[end])) for end in (0, -1)]
    if not corners:
        return Rect(0, 0, _CHUNK, _CHUNK)
    low = np.min(corners, axis=0) // _CHUNK * _CHUNK
    high = (np.max(corners, axis=0) // _CHUNK + 1) * _CHUNK
    return Rect(*low.tolist(), *(high - low).tolist())
