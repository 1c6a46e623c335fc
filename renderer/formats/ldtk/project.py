"""An LDtk project: its worlds, their levels, and each level's layers."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from renderer.base.checks import Array
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.formats.ldtk.entities import read_entity, read_fields
from renderer.formats.ldtk.old_versions import int_grid_values, updated_entity, updated_layer
from renderer.formats.ldtk.tiles import stack_tiles
from renderer.formats.ldtk.tilesets import TileCatalog, TileStamp
from renderer.formats.level import (
    MAX_CELLS,
    CellBlock,
    LayerData,
    LayerSettings,
    LevelData,
    LevelObject,
    NamedFiles,
    Selection,
    TilesetData,
    level_index,
)
from renderer.formats.level_documents import open_level_document
from renderer.formats.record import Budget, Record

BACKGROUND = "__background"  # LDtk's own names never start so


def read_ldtk(project: Record, only: Selection, named: NamedFiles | None) -> list[LevelData]:
    """Read every level of a project, or `only` the one of that name or number. They share one tileset."""
    if "defs" not in project:
        raise project.error("this is not an LDtk project: it has no 'defs'")
    worlds = project.records("worlds") or [project]  # a project with one world may hold its levels itself
    placed = [pair for world in worlds for pair in _lay_out(world)]
    names = [level.text("identifier") for level, _ in placed]
    if not names:
        raise project.error("the project has no levels")
    if isinstance(only, str | int):
        placed = [placed[level_index(project, only, names)]]
    reader = _LevelReader(project, named)
    levels = [reader.read(level, position) for level, position in placed]
    tileset = reader.catalog.data()
    files = [*reader.files, *reader.catalog.files]
    return [dataclasses.replace(level, tileset=tileset, files=files) for level in levels]


def _lay_out(world: Record) -> Iterator[tuple[Record, tuple[float, float]]]:
    """Each level of a world, with its position. In a linear layout they stand side by side."""
    layout = world.text("worldLayout", "")
    along = 0
    for level in world.records("levels"):
        if layout == "LinearHorizontal":
            yield level, (along, 0)
            along += level.integer("pxWid", low=1)
        elif layout.startswith("Linear"):
            yield level, (0, along)
            along += level.integer("pxHei", low=1)
        else:
            yield level, level.point("worldX", "worldY")


class _LevelReader:
    """Holds what the levels of one project share while they are read."""

    def __init__(self, project: Record, named: NamedFiles | None) -> None:
        self._project = project
        self._named = named
        self.files = [project.path]
        self.catalog = TileCatalog(project, named)
        self._budget = Budget(MAX_CELLS, "cells")
        definitions = project.record("defs")
        self._layer_definitions = {each.integer("uid"): each for each in definitions.records("layers")}
        self._entity_definitions = {each.integer("uid"): each for each in definitions.records("entities")}

    def read(self, level: Record, position: tuple[float, float]) -> LevelData:
        """Read one level. Its tileset is left empty, since later levels may add tiles to it."""
        name = level.text("identifier")
        level = level.labelled(f"level {name!r}")
        if "layerInstances" not in level:
            self.files.append(level.file("externalRelPath"))
            if self._named:
                self._named.documents.append(self.files[-1])
            with level.locating_errors():
                level = open_level_document(self.files[-1]).labelled(level.label)
        size = level.integer("pxWid", low=1), level.integer("pxHei", low=1)
        layers = [self._layer(layer, size) for layer in reversed(level.records("layerInstances"))]
        side = self._project.integer("defaultGridSize", 16, low=1)
        return LevelData(
            path=self._project.path,
            name=name,
            id=level.text("iid", ""),
            world_position=position,
            grid=next((layer.grid for layer in reversed(layers) if layer.grid), Grid((side, side))),
            bounds=Rect(0, 0, *size),
            picture_bounds=Rect(0, 0, *size),
            tileset=TilesetData(),
            layers=[self._background(level, size), *layers],
            background=level.color("__bgColor"),
            properties=read_fields(level, self._project),
        )

    def _background(self, level: Record, size: tuple[int, int]) -> LayerData:
        """A tilemap of one cell for the colour, and one over it for the picture."""
        color = level.color("__bgColor")
        tiles = [self.catalog.color_tile(level, color, size) if color else 0]
        # The editor leaves out the place of a picture that it could not open, and shows none.
        if level.text("bgRelPath", "") and ("__bgPos" in level or level.text("bgPos", "") == "Repeat"):
            tiles.append(self.catalog.number(level, self._background_stamp(level, size)))
        first, *rest = (np.array([[tile]], np.uint32) for tile in tiles)
        settings = LayerSettings(name=BACKGROUND, backdrop=True)
        return LayerData(settings, cells=[CellBlock(first)], stacked=rest, grid=Grid(size))

    def _background_stamp(self, level: Record, size: tuple[int, int]) -> TileStamp:
        """A level's background picture, as the tile of a cell that is as large as the level."""
        picture = self.catalog.image(level, level.text("bgRelPath"))
        placement = level.record("__bgPos")
        if level.text("bgPos", "") == "Repeat":
            repeated = self.catalog.repeated(level, picture, (0, 0, *picture.size), size)
            return TileStamp(repeated, (0, 0, *size), size)
        left, top = placement.numbers("topLeftPx", 2)
        scale_x, scale_y = placement.numbers("scale", 2)
        x, y, crop_width, crop_height = placement.numbers("cropRect", 4)
        width = min(max(round(crop_width), 1), picture.size[0] - int(x))
        height = min(max(round(crop_height), 1), picture.size[1] - int(y))
        drawn = crop_width * scale_x, crop_height * scale_y
        return TileStamp(picture, (int(x), int(y), width, height), size=drawn, offset=(left, top + drawn[1] - size[1]))

    def _layer(self, layer: Record, level_size: tuple[int, int]) -> LayerData:
        name = layer.text("__identifier")
        layer = layer.labelled(f"{layer.label}, layer {name!r}")
        kind = layer.choice("__type", ("Tiles", "AutoLayer", "IntGrid", "Entities"))
        definition = self._layer_definitions.get(layer.integer("layerDefUid", -1), Record({}, layer.path))
        layer = updated_layer(layer, definition)
        factor_x, factor_y = definition.point("parallaxFactorX", "parallaxFactorY")
        scaling = definition.flag("parallaxScaling", True)
        settings = LayerSettings(
            name=name,
            type=kind,
            visible=layer.flag("visible", True),
            opacity=layer.number("__opacity", 1.0, 0, 1),
            offset=layer.point("__pxTotalOffsetX", "__pxTotalOffsetY"),
            parallax=(1 - factor_x, 1 - factor_y),
            parallax_origin=(0, 0) if scaling else (level_size[0] / 2, level_size[1] / 2),
            parallax_scale=max(1 - factor_x, 0.01) if scaling else 1.0,
            exported=kind != "Entities",
        )
        if kind == "Entities":
            entities = layer.records("entityInstances")
            return LayerData(settings, objects=[self._entity(entity, settings) for entity in entities])

        side = layer.integer("__gridSize", low=1)
        settings.crop = Rect(0 - settings.offset[0], 0 - settings.offset[1], *level_size)
        cells, *stacked = stack_tiles(layer, definition, settings.crop, self.catalog, self._budget)
        data = LayerData(settings, cells=[CellBlock(cells)], stacked=stacked, grid=Grid((side, side)))
        if kind == "IntGrid":
            values = int_grid_values(layer, cells.size).reshape(cells.shape)
            listed = enumerate(definition.records("intGridValues"), 1)  # before 0.8, a value is its place in the list
            known = {each.integer("value", place): each for place, each in listed}
            data.values = values
            data.value_names = {value: each.text("identifier", "") for value, each in known.items()}
            if "__tilesetDefUid" not in layer:  # the editor shows these as colours, and exports none
                settings.exported = False
                cells[:] = self._colored_cells(layer, values, known, side)
        return data

    def _entity(self, entity: Record, layer: LayerSettings) -> LevelObject:
        definition = self._entity_definitions.get(entity.integer("defUid", -1), Record({}, entity.path))
        entity = updated_entity(entity, definition)
        return read_entity(
            entity, definition=definition, offset=layer.offset, catalog=self.catalog, project=self._project
        )

    def _colored_cells(self, layer: Record, values: Array, known: dict[int, Record], side: int) -> Array:
        """Cells that show each value of an IntGrid as a square in the colour that `known` gives it."""
        colors = {value: each.color("color") or (0, 0, 0, 255) for value, each in known.items()}
        tiles = {value: self.catalog.color_tile(layer, color, (side, side)) for value, color in colors.items()}
        present, places = np.unique(values, return_inverse=True)
        return np.array([tiles.get(value, 0) for value in present.tolist()])[places].reshape(values.shape)
