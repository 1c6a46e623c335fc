"""A loaded level: its layers as tilemaps and sprites, and its objects as data."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.cell_store import DenseCells
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, RendererError, brief, suggest
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.base.tile_flags import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK
from renderer.features.tiles.tilemap import Tilemap, Tileset
from renderer.formats.images import Picture
from renderer.formats.level import CellBlock, LayerData, LayerSettings, LevelData, LevelObject, TilesetData, TileSheet
from renderer.resources.image import Image
from renderer.resources.resource import Resource

_BEYOND_ROWS = 1 << 16


class TileObjects:
    """The pictures in an object layer, as the columns of one bulk sprite call. Each turns about its centre."""

    def __init__(self, objects: list[LevelObject], tileset: Tileset, offset: tuple[float, float]) -> None:
        self._tileset = tileset
        self._images: dict[int, Image] = {}
        cells = np.array([each.tile for each in objects], np.uint32)
        self._tiles, self.index = np.unique(cells & TILE_MASK, return_inverse=True)
        self.opacity = np.array([each.opacity * each.visible for each in objects])
        self.rows = {id(each): row for row, each in enumerate(objects)}
        self.size = np.array([(each.tile_rect or each.rect).size for each in objects])
        angle = np.array([each.angle for each in objects])
        anchor = np.array([complex(*each.position) for each in objects])
        center = np.array([complex(*(each.tile_rect or each.rect).center) for each in objects])

        # A diagonal flip is a quarter turn of a mirrored picture, which keeps its bottom-left corner.
        diagonal, flip_x, flip_y = (cells & flag != 0 for flag in (FLIP_DIAGONAL, FLIP_X, FLIP_Y))
        center += diagonal * (self.size[:, 1] - self.size[:, 0]) * (0.5 + 0.5j)
        center = anchor + (center - anchor) * np.exp(1j * np.radians(angle)) - complex(*offset)
        self.center = np.column_stack([center.real, center.imag])
        self.stands_on = anchor.imag - offset[1]
        self.angle = angle + diagonal * 90
        self.flip_x, self.flip_y = np.where(diagonal, flip_y, flip_x), np.where(diagonal, ~flip_x, flip_y)
        tileset._table.fetched(self._tiles)

    def images(self, time: float) -> list[Image]:
        shown = self._tileset._table.shown(self._tiles, time).tolist()
        for tile in set(shown) - self._images.keys():
            self._images[tile] = self._tileset.image(tile)
        return [self._images[tile] for tile in shown]


@dataclass(slots=True, kw_only=True, repr=False, eq=False)
class Layer(LayerSettings):
    """One layer. Its look (`visible`, `opacity`, `tint`, `blend`, `offset`, `parallax`) may be changed."""

    index: int  # added to the level's depth
    tilemap: Tilemap | None = None  # of a tile layer; an image layer is a tilemap of one cell
    objects: tuple[LevelObject, ...] = ()
    stacked: tuple[Tilemap, ...] = ()  # drawn over `tilemap` in turn, where LDtk piles tiles in a cell
    values: Array | None = None  # of an IntGrid, in shape (rows, columns)
    value_names: dict[int, str] = field(default_factory=dict)
    _pictures: TileObjects | None = field(default=None)

    def __repr__(self) -> str:
        return f"<Layer {self.index} {self.name!r}>"

    @property
    def solid(self) -> Array:
        """Which cells are solid, in shape (rows, columns) from the tilemap's origin."""
        tilemap = self._tile_layer()
        row, column = np.indices(tilemap.cells.shape)
        return self._solid(column + tilemap.origin[0], row + tilemap.origin[1])

    def solid_at(self, points: Point) -> Array:
        """Whether the cell under a world position is solid, or under each of an (N, 2) array."""
        return self._solid(*np.moveaxis(self.to_cell(points), -1, 0))

    def to_cell(self, points: Point) -> Array:
        """As the grid's, allowing for the layer's offset."""
        return self._tile_layer().grid.to_cell(checks.point_array("points", points) - self.offset)

    def to_world(self, cells: Point) -> Array:
        return np.asarray(self._tile_layer().grid.to_world(cells) + self.offset)

    def _tile_layer(self) -> Tilemap:
        if self.tilemap is None:
            raise ArgumentError(f"the layer {self.name!r} has no cells")
        return self.tilemap

    def _solid(self, column: Any, row: Any, unless: tuple[str, ...] = ("passable",)) -> Array:
        """Any tile or IntGrid value is, `unless` its class or name is one of those."""
        tilemap = self._tile_layer()
        if self.values is not None:
            passable = [value for value, name in self.value_names.items() if name.lower() in unless]
            return ~np.isin(DenseCells(self.values, (0, 0)).get(column, row), [0, *passable])
        return np.asarray(np.any([each._solid(column, row, unless) for each in (tilemap, *self.stacked)], axis=0))


class Level(Resource):
    """Made by `Renderer.load_level`, and drawn by `Frame.level`."""

    def __init__(self, data: LevelData, tileset: Tileset, world: list["Level"]) -> None:
        """It joins `world`: the levels that share its tileset."""
        super().__init__(tileset._device, data.name)
        self.path, self.id = data.path, data.id
        self.world_position = data.world_position
        self.files = tuple(data.files)  # all that it was read from
        self.grid = data.grid
        self.bounds = data.bounds
        self.picture_bounds = data.picture_bounds
        self.background = data.background
        self.properties = data.properties
        self.tileset = tileset
        self._world = world
        world.append(self)
        self._on_release(self._leave_world)
        self._backdrops: dict[Picture, Tileset] = {}
        try:
            self.layers = tuple(self._build(index, layer) for index, layer in enumerate(data.layers))
        except RendererError:
            with suppress(ArgumentError):  # nothing can be released during a frame
                for level in world.copy():  # none of them reaches the caller
                    level.release()
            raise

    def layer(self, name: str) -> Layer:
        """The first layer of that name. "group/name" tells apart layers that share one."""
        for layer in self.layers:
            if name in _names(layer):
                return layer
        raise self._no_layer(name)

    def objects(self, *, name: str | None = None, type: str | None = None) -> list[LevelObject]:
        """The objects in all layers, or those with this name or class."""
        return [o for layer in self.layers for o in layer.objects if name in (None, o.name) and type in (None, o.type)]

    def object(self, name: str) -> LevelObject:
        """The first object of that name."""
        for found in self.objects(name=name):
            return found
        if self.objects(type=name):
            raise ArgumentError(
                f"in {self.name}, {brief(name)} is a class and not a name: use objects(type={brief(name)})"
            )
        known = (each.name for each in self.objects() if each.name)
        raise ArgumentError(f"{self.name} has no object {brief(name)}; {suggest(name, known)}")

    def set_visible(self, placed: LevelObject, visible: bool) -> None:
        """Hide or show one tile object, such as a coin that has been collected."""
        for layer in self.layers:
            if layer._pictures and id(placed) in layer._pictures.rows:
                layer._pictures.opacity[layer._pictures.rows[id(placed)]] = placed.opacity * bool(visible)
                return
        raise ArgumentError(f"{brief(placed)} is not a tile object of {self.name}")

    def _leave_world(self) -> None:
        self._world.remove(self)
        if not self._world:
            self.tileset.release()

    def _row_depth(self, layer: Layer, view: Rect) -> float:
        """What a layer adds to the y of its rows."""
        if not layer.backdrop:
            # A layer that is moved up is a storey, and stands where it would unmoved. Ties go by layer.
            return (layer.index - len(self.layers)) / 1024 - layer.offset[1] * bool(layer.tilemap)
        in_front = any(not each.backdrop for each in self.layers[: layer.index])
        return layer.index + (view.bottom + _BEYOND_ROWS if in_front else view.y - _BEYOND_ROWS)

    def _selected(self, names: str | Iterable[str | Layer] | None) -> list[Layer]:
        """Layers named one by one are drawn even if hidden; a group's name stands for its visible layers."""
        if names is None:
            return [layer for layer in self.layers if layer.visible]
        chosen = set()
        for name in [names] if isinstance(names, str) or not isinstance(names, Iterable) else names:
            if isinstance(name, Layer) and name in self.layers:
                chosen.add(name.index)
                continue
            matches = [layer for layer in self.layers if name in _names(layer) or name in _group_names(layer)]
            if not matches:
                raise self._no_layer(name)
            chosen |= {layer.index for layer in matches if layer.visible or name in _names(layer)}
        return [self.layers[index] for index in sorted(chosen)]

    def _no_layer(self, name: Any) -> ArgumentError:
        known = (layer.name for layer in self.layers)
        return ArgumentError(f"{self.name} has no layer {brief(name)}; {suggest(name, known)}")

    def _build(self, index: int, data: LayerData) -> Layer:
        settings = {each.name: getattr(data.settings, each.name) for each in fields(LayerSettings)}
        layer = Layer(
            index=index, objects=tuple(data.objects), values=data.values, value_names=data.value_names, **settings
        )
        if data.cells:
            layer.tilemap = Tilemap._of_blocks(self.tileset, data.cells, grid := data.grid or self.grid)
            layer.stacked = tuple(Tilemap._of_blocks(self.tileset, [CellBlock(cells)], grid) for cells in data.stacked)
        elif data.picture:
            cells = [CellBlock(np.ones((1, 1), np.uint32))]
            layer.tilemap = Tilemap._of_blocks(self._backdrop(data.picture), cells, Grid(data.picture.size))
        elif pictures := [each for each in data.drawn or data.objects if each.tile]:
            layer._pictures = TileObjects(pictures, self.tileset, layer.offset)
        return layer

    def _backdrop(self, picture: Picture) -> Tileset:
        """A tileset whose one tile is the picture."""
        if picture not in self._backdrops:
            rect, shared = np.array([(0, 0, *picture.size)]), self.tileset
            data = TilesetData([TileSheet(picture, np.array([1]), rect, rect[:, :2], rect[:, 2:])])
            self._backdrops[picture] = Tileset(shared._atlas, data, picture.name, shared._smooth, shared._normals)
            self._on_release(self._backdrops[picture].release)
        return self._backdrops[picture]


def _names(layer: Layer) -> tuple[str, str]:
    return layer.name, "/".join((*layer.groups, layer.name))


def _group_names(layer: Layer) -> list[str]:
    return [*layer.groups, *("/".join(layer.groups[:stop]) for stop in range(2, len(layer.groups) + 1))]
