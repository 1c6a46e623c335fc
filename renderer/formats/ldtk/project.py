"""An LDtk project: its worlds, their levels, and each level's layers."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from renderer.base.errors import brief, suggest
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.formats.documents import open_json
from renderer.formats.ldtk.entities import read_entity, read_fields
from renderer.formats.ldtk.tiles import stack_tiles
from renderer.formats.ldtk.tilesets import Tilesets, Variant
from renderer.formats.level import MAX_CELLS, CellBlock, LayerData, LayerSettings, LevelData, TilesetData
from renderer.formats.record import Budget, Record

BACKGROUND = "__background"  # LDtk's own names never start so


def read_ldtk(path: Path, only: str | int | None = None) -> list[LevelData]:
    """Every level, or `only` the one of that name or number. They share one tileset."""
    project = open_json(path)
    if "defs" not in project:
        hint = "open its project, the .ldtk file, instead" if "layerInstances" in project else "it has no 'defs'"
        raise project.error(f"this is not an LDtk project: {hint}")
    placed = [pair for world in project.records("worlds") or [project] for pair in _lay_out(world)]
    names = [level.text("identifier") for level, _ in placed]
    if not names:
        raise project.error("the project has no levels")
    if only is not None:
        if only not in names and only not in range(len(names)):
            raise project.error(f"there is no level {brief(only)}; {suggest(only, names)}")
        placed = [placed[names.index(only) if isinstance(only, str) else only]]
    reader = _LevelReader(project)
    levels = [reader.read(level, position) for level, position in placed]
    tileset, files = reader.tilesets.data(), [*reader.files, *reader.tilesets.files]
    return [dataclasses.replace(level, tileset=tileset, files=files) for level in levels]


def _lay_out(world: Record) -> Iterator[tuple[Record, tuple[float, float]]]:
    layout, along = world.text("worldLayout", ""), 0
    for level in world.records("levels"):
        if layout.startswith("Linear"):
            horizontal = layout == "LinearHorizontal"
            yield level, (along, 0) if horizontal else (0, along)
            along += level.integer("pxWid" if horizontal else "pxHei", low=1)
        else:
            yield level, level.point("worldX", "worldY")


class _LevelReader:
    def __init__(self, project: Record) -> None:
        self._project = project
        self.files = [project.path]
        self.tilesets = Tilesets(project)
        self._budget = Budget(MAX_CELLS, "cells")
        definitions = project.record("defs")
        self._layers, self._entities = (
            {d.integer("uid"): d for d in definitions.records(key)} for key in ("layers", "entities")
        )

    def read(self, level: Record, position: tuple[float, float]) -> LevelData:
        name = level.text("identifier")
        level = level.labelled(f"level {name!r}")
        if "layerInstances" not in level:
            self.files.append(level.file("externalRelPath"))
            with level.locating_errors():
                level = open_json(self.files[-1]).labelled(level.label)
        size = level.integer("pxWid", low=1), level.integer("pxHei", low=1)
        layers = [self._layer(layer, size) for layer in reversed(level.records("layerInstances"))]
        side = self._project.integer("defaultGridSize", 16, 1)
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
        tiles = [self.tilesets.flat(level, color, size) if color else 0]
        if level.text("bgRelPath", ""):
            picture, place = self.tilesets.image(level, level.text("bgRelPath")), level.record("__bgPos")
            if level.text("bgPos", "") == "Repeat":
                tiled = self.tilesets.repeated(level, picture, (0, 0, *picture.size), size)
                variant = Variant(tiled, (0, 0, *size), (0, 0), size)
            else:
                (left, top), scale = place.numbers("topLeftPx", 2), place.numbers("scale", 2)
                x, y, across, down = place.numbers("cropRect", 4)
                width, height = min(round(across), picture.size[0] - int(x)), min(round(down), picture.size[1] - int(y))
                drawn = across * scale[0], down * scale[1]
                variant = Variant(picture, (int(x), int(y), width, height), (left, top + drawn[1] - size[1]), drawn)
            tiles.append(self.tilesets.number(level, variant))
        first, *rest = (np.array([[tile]], np.uint32) for tile in tiles)
        return LayerData(
            LayerSettings(name=BACKGROUND, backdrop=True), cells=[CellBlock(first)], stacked=rest, grid=Grid(size)
        )

    def _layer(self, layer: Record, level_size: tuple[int, int]) -> LayerData:
        name = layer.text("__identifier")
        layer = layer.labelled(f"{layer.label}, layer {name!r}")
        kind = layer.choice("__type", ("Tiles", "AutoLayer", "IntGrid", "Entities"))
        definition = self._layers.get(layer.integer("layerDefUid", -1), Record({}, layer.path))
        across, down = definition.point("parallaxFactorX", "parallaxFactorY")
        scaling = definition.flag("parallaxScaling", True)
        settings = LayerSettings(
            name=name,
            type=kind,
            visible=layer.flag("visible", True),
            opacity=layer.number("__opacity", 1.0, 0, 1),
            offset=layer.point("__pxTotalOffsetX", "__pxTotalOffsetY"),
            parallax=(1 - across, 1 - down),
            parallax_origin=(0, 0) if scaling else (level_size[0] / 2, level_size[1] / 2),
            parallax_scale=max(1 - across, 0.01) if scaling else 1.0,
            exported=kind != "Entities",
        )
        if kind == "Entities":
            objects = []
            for entity in layer.records("entityInstances"):
                own = self._entities.get(entity.integer("defUid", -1), Record({}, layer.path))
                objects.append(read_entity(entity, own, settings.offset, self.tilesets, self._project))
            return LayerData(settings, objects=objects)

        side = layer.integer("__gridSize", low=1)
        cells, *stacked = stack_tiles(layer, definition, self.tilesets, self._budget)
        data = LayerData(settings, cells=[CellBlock(cells)], stacked=stacked, grid=Grid((side, side)))
        if kind == "IntGrid":
            data.values = values = (
                np.array(layer.numbers("intGridCsv", cells.size)).astype(np.int64).reshape(cells.shape)
            )
            known = {each.integer("value"): each for each in definition.records("intGridValues")}
            data.value_names = {value: each.text("identifier", "") for value, each in known.items()}
            if "__tilesetDefUid" not in layer:  # the editor shows these as colours, and exports none
                settings.exported = False
                present, places = np.unique(values, return_inverse=True)
                colors = {value: each.color("color") or (0, 0, 0, 255) for value, each in known.items()}
                flats = {value: self.tilesets.flat(layer, color, (side, side)) for value, color in colors.items()}
                cells[:] = np.array([flats.get(value, 0) for value in present.tolist()])[places].reshape(cells.shape)
        return data
