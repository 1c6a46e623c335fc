"""A loaded level: its layers as tilemaps and sprites, and its objects as data."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

import numpy as np

from renderer import checks
from renderer.color import to_rgba
from renderer.drawing.emitter import SPRITE_STATE, Emitter
from renderer.drawing.image import Image, Resource
from renderer.drawing.tilemap import Tilemap, Tileset
from renderer.drawlist.columns import Columns
from renderer.drawlist.rows import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK
from renderer.errors import ArgumentError, brief, suggest
from renderer.formats.level import LayerData, LayerSettings, LevelData, LevelObject, TilesetData, TileSheet
from renderer.gpu.atlas import Atlas
from renderer.grid import Grid


class TileObjects:
    """The pictures in an object layer, as the columns of one bulk sprite call. Each turns about its centre."""

    def __init__(self, objects: list[LevelObject], tileset: Tileset, offset: tuple[float, float]) -> None:
        self._tileset = tileset
        self._images: dict[int, Image] = {}
        cells = np.array([each.tile for each in objects], np.uint32)
        self._tiles, self.index = np.unique(cells & TILE_MASK, return_inverse=True)
        self.opacity = np.array([each.opacity for each in objects])
        self.size = np.array([each.rect.size for each in objects])
        angle = np.array([each.angle for each in objects])
        anchor = np.array([complex(*each.position) for each in objects])
        center = np.array([complex(*each.rect.center) for each in objects])

        # A diagonal flip is a quarter turn of a mirrored picture, which keeps its bottom-left corner.
        diagonal, flip_x, flip_y = (cells & flag != 0 for flag in (FLIP_DIAGONAL, FLIP_X, FLIP_Y))
        center += diagonal * (self.size[:, 1] - self.size[:, 0]) * (0.5 + 0.5j)
        center = anchor + (center - anchor) * np.exp(1j * np.radians(angle)) - complex(*offset)
        self.center = np.column_stack([center.real, center.imag])
        self.angle = angle + diagonal * 90
        self.flip_x, self.flip_y = np.where(diagonal, flip_y, flip_x), np.where(diagonal, ~flip_x, flip_y)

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
    _pictures: TileObjects | None = field(default=None)

    def __repr__(self) -> str:
        return f"<Layer {self.index} {self.name!r}>"

    def _draw(self, emit: Emitter, place: complex, depth: float) -> None:
        place += complex(*checks.point("offset", self.offset))
        *rgb, alpha = to_rgba(self.tint, "tint")
        opacity = alpha * checks.number("opacity", self.opacity, 0, 1)
        if self.tilemap:
            emit.tilemap(self.tilemap, place, depth, (*rgb, round(opacity)), self.blend, self.repeat)
        if pictures := self._pictures:
            tints = np.full((len(pictures.index), 4), (*rgb, 0), np.uint8)
            tints[:, 3] = np.rint(pictures.opacity * opacity)
            emit.quads(
                Columns(), pictures.images(emit.job.time), pictures.center + (place.real, place.imag), pictures.index,
                depth, pictures.size, None, pictures.angle, 0.5, pictures.flip_x, pictures.flip_y, tints,
                emit.blend_flags(self.blend), SPRITE_STATE,
            )  # fmt: skip


class Level(Resource):
    """Made by `Renderer.load_level`, and drawn by `Frame.level`."""

    def __init__(self, atlas: Atlas, data: LevelData, smooth: bool) -> None:
        super().__init__(atlas.device, data.path.name)
        self.path = data.path
        self.grid = data.grid
        self.bounds = data.bounds
        self.canvas = data.canvas
        self.background = data.background
        self.parallax_origin = data.parallax_origin
        self.properties = data.properties
        self.tileset = Tileset(atlas, data.tileset, self.name, smooth)
        self.layers = tuple(self._build(index, layer, atlas, smooth) for index, layer in enumerate(data.layers))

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
        known = (each.name for each in self.objects() if each.name)
        raise ArgumentError(f"{self.name} has no object {brief(name)}; {suggest(name, known)}")

    def _selected(self, names: str | Iterable[str] | None) -> list[Layer]:
        """Layers named one by one are drawn even if hidden; a group's name stands for its visible layers."""
        if names is None:
            return [layer for layer in self.layers if layer.visible]
        chosen = set()
        for name in [names] if isinstance(names, str) or not isinstance(names, Iterable) else names:
            matches = [layer for layer in self.layers if name in _names(layer) or name in layer.groups]
            if not matches:
                raise self._no_layer(name)
            chosen |= {layer.index for layer in matches if layer.visible or name in _names(layer)}
        return [self.layers[index] for index in sorted(chosen)]

    def _no_layer(self, name: str) -> ArgumentError:
        known = (layer.name for layer in self.layers)
        return ArgumentError(f"{self.name} has no layer {brief(name)}; {suggest(name, known)}")

    def _build(self, index: int, data: LayerData, atlas: Atlas, smooth: bool) -> Layer:
        settings = {each.name: getattr(data.settings, each.name) for each in fields(LayerSettings)}
        layer = Layer(index=index, objects=tuple(data.objects), **settings)
        if data.cells:
            layer.tilemap = Tilemap._of_blocks(self.tileset, data.cells, self.grid)
        elif data.picture:
            height, width = data.picture.pixels.shape[:2]
            rect = np.array([(0, 0, width, height)])
            sheet = TileSheet(data.picture, np.array([1]), rect, rect[:, :2], rect[:, 2:])
            tileset = Tileset(atlas, TilesetData([sheet]), data.picture.name, smooth)
            layer.tilemap = Tilemap(tileset, [[1]], grid=Grid((width, height)))
        elif pictures := [each for each in data.objects if each.tile and each.visible]:
            layer._pictures = TileObjects(pictures, self.tileset, layer.offset)
        return layer


def _names(layer: Layer) -> tuple[str, str]:
    return layer.name, "/".join((*layer.groups, layer.name))
