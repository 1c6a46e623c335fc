"""A loaded level: its layers as tilemaps and sprites, and its objects as data."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import reduce
from pathlib import Path

import numpy as np

from renderer.base import checks
from renderer.base.cell_store import DenseCells
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, RendererError, brief, suggest
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.base.tile_flags import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK
from renderer.features.tiles.tilemap import Tilemap
from renderer.features.tiles.tileset import Tileset
from renderer.formats.images import Picture
from renderer.formats.level import CellBlock, LayerData, LayerSettings, LevelData, LevelObject, TilesetData, TileSheet
from renderer.resources.image import Image
from renderer.resources.resource import Resource

_BEYOND_ROWS = 1 << 16  # how far outside the view's rows an image layer is put, when drawing by row
_LAYERS_PER_DEPTH = 1024  # layers differ by a small fraction of a depth then, which only settles ties


class TileObjects:
    """The objects of a layer that show a tile, as the arrays of one bulk sprite call. Each turns about its centre."""

    def __init__(self, objects: list[LevelObject], tileset: Tileset, offset: tuple[float, float]) -> None:
        self._tileset = tileset
        self.placed = objects
        self._images: dict[int, Image] = {}
        cells = np.array([each.tile for each in objects], np.uint32)
        self._tiles, self.index = np.unique(cells & TILE_MASK, return_inverse=True)
        self.opacity = np.array([each.opacity * each.visible for each in objects])
        self.rows = {id(each): row for row, each in enumerate(objects)}
        rects = [each.tile_rect or each.rect for each in objects]
        self.size = np.array([rect.size for rect in rects])
        angle = np.array([each.angle for each in objects])
        anchor = np.array([complex(*each.position) for each in objects])
        center = np.array([complex(*rect.center) for rect in rects])

        # A diagonal flip is a quarter turn of a mirrored picture, which keeps its bottom-left corner.
        diagonal, flip_x, flip_y = (cells & flag != 0 for flag in (FLIP_DIAGONAL, FLIP_X, FLIP_Y))
        center += diagonal * (self.size[:, 1] - self.size[:, 0]) * (0.5 + 0.5j)
        center = anchor + (center - anchor) * np.exp(1j * np.radians(angle)) - complex(*offset)
        self.center = np.column_stack([center.real, center.imag])
        self.stands_on = anchor.imag - offset[1]
        self.angle = angle + diagonal * 90
        self.flip_x = np.where(diagonal, flip_y, flip_x)
        self.flip_y = np.where(diagonal, ~flip_x, flip_y)
        tileset._table.fetched(self._tiles)

    def set_visible(self, row: int, visible: bool) -> None:
        """Hide or show the object in that row."""
        self.opacity[row] = self.placed[row].opacity * bool(visible)

    def images(self, time: float) -> list[Image]:
        """The images that `index` counts into, with animated tiles as they are at `time`."""
        shown = self._tileset._table.shown(self._tiles, time).tolist()
        for tile in set(shown) - self._images.keys():
            self._images[tile] = self._tileset.image(tile)
        return [self._images[tile] for tile in shown]


@dataclass(slots=True, kw_only=True, repr=False, eq=False)
class Layer(LayerSettings):
    """One layer of a level: tiles, objects or a picture. Get it from `level.layer(name)` or `level.layers`.

    Change `visible`, `opacity` (0 to 1), `tint`, `blend`, `offset` or `parallax` to change how it is drawn. The
    settings and properties of the groups around it are already folded in.

    `parallax` is how fast it scrolls: 1 with the world, and 0 not at all. `parallax_origin` is the point of the level
    at which the layers line up: while the camera is centred on it, each lies where the editor has it. From there a
    layer is carried along by `(1 - parallax) * (camera.center - parallax_origin)`. `parallax_scale` shrinks a distant
    LDtk layer towards the level's top-left corner.

    `crop` is the rectangle at which its tiles are cut off, or None. LDtk cuts them at the level's edge. It is measured
    from the layer's own corner, so it moves with `offset` and with parallax. It does not cut objects or hexagonal maps.
    """

    index: int  # added to the level's depth
    tilemap: Tilemap | None = None  # of a tile layer; an image layer is a tilemap of one cell
    objects: tuple[LevelObject, ...] = ()  # of an object layer, in the file's order
    stacked: tuple[Tilemap, ...] = ()  # drawn over `tilemap` in turn, where LDtk piles tiles in a cell
    values: Array | None = None  # of an IntGrid, in shape (rows, columns)
    value_names: dict[int, str] = field(default_factory=dict)  # the editor's name for each IntGrid value
    _tile_objects: TileObjects | None = field(default=None)
    _in_file: LayerSettings = field(default_factory=LayerSettings)  # whatever the game has set since
    _checksum: int | None = None  # of the cells in the file, if that is watched

    def __repr__(self) -> str:
        return f"<Layer {self.index} {self.name!r}>"

    @property
    def solid(self) -> Array:
        """A boolean array of which cells are solid, in shape (rows, columns) like `tilemap.cells`.

        A cell is solid if it has a tile, or an IntGrid value, whose class or name is not `passable`.
        """
        tilemap = self._tile_layer()
        rows, columns = tilemap.cells.shape
        row, column = np.indices((rows, columns))
        first_column, first_row = tilemap.origin
        return self._solid(column + first_column, row + first_row)

    def solid_at(self, points: Point) -> Array:
        """Whether the cell under a world position is solid. Takes one position, or an (N, 2) array of them."""
        column, row = np.moveaxis(self.to_cell(points), -1, 0)
        return self._solid(column, row)

    def to_cell(self, points: Point) -> Array:
        """The (column, row) under a world position, or under each of an (N, 2) array. It allows for `offset`."""
        return self._tile_layer().grid.to_cell(checks.point_array("points", points) - self.offset)

    def to_world(self, cells: Point) -> Array:
        """The world position of the centre of a (column, row), or of each in an (N, 2) array, allowing for `offset`."""
        return np.asarray(self._tile_layer().grid.to_world(cells) + self.offset)

    def _tile_layer(self) -> Tilemap:
        if self.tilemap is None:
            raise ArgumentError(f"the layer {self.name!r} has no cells")
        return self.tilemap

    def _solid(self, column: Array, row: Array, unless: tuple[str, ...] = ("passable",)) -> Array:
        """Whether these cells have a tile or an IntGrid value, `unless` its class or name is one of those given."""
        tilemap = self._tile_layer()
        if self.values is not None:
            passable = [value for value, name in self.value_names.items() if name.lower() in unless]
            values = DenseCells(self.values, (0, 0)).get(column, row)
            return ~np.isin(values, [0, *passable])
        by_tilemap = [each._solid(column, row, unless) for each in (tilemap, *self.stacked)]
        return reduce(np.logical_or, by_tilemap)


class Level(Resource):
    """A map from Tiled or LDtk. Load it with `Renderer.load_level`, and draw it with `Frame.level`.

    `layers` run from back to front. `layer` finds one by its name, and `objects` and `object` find what was placed in
    the editor, such as where the player starts. `properties` are the editor's custom ones, and `background` is its
    colour, to pass as a frame's `clear`.

    `bounds` is the level's rectangle in the world, and `picture_bounds` that of the picture that the editor exports.
    To lay out the levels of an LDtk project or a Tiled world side by side, draw each at its `world_position`.
    """

    def __init__(self, data: LevelData, tileset: Tileset, world: list["Level"]) -> None:
        """`world` lists the levels that share the tileset. This one adds itself, and the last to go releases that."""
        super().__init__(tileset._device, data.name)
        self.path = data.path  # the file that it was loaded from
        self._describe(data)
        self._version = 0  # rises with each reload
        self._watched_files: list[Path] = []
        # A game may still hold or name what a reload has removed.
        self._removed_layers: list[Layer] = []
        self._earlier_objects: set[Hashable] = set()
        self.tileset = tileset  # all the tiles that its layers and objects use, under one numbering
        self._world = world
        world.append(self)
        self._on_release(self._stop_sharing_tileset)
        self._backdrops: dict[Picture, Tileset] = {}
        self._on_release(self._release_backdrops)
        try:
            self.layers = tuple(self._build_layer(index, layer) for index, layer in enumerate(data.layers))
        except RendererError:
            with suppress(ArgumentError):  # nothing can be released during a frame
                self.release()
            raise

    def layer(self, name: str) -> Layer:
        """The first layer of that name. Write "group/name" to tell apart layers that share a name."""
        for layer in self.layers:
            if name in _names(layer):
                return layer
        raise self._no_layer_error(name)

    def objects(self, *, name: str | None = None, type: str | None = None) -> list[LevelObject]:
        """The objects of all layers, in the file's order. Give a `name` or a class (`type`) to get only those."""
        return [
            placed
            for layer in self.layers
            for placed in layer.objects
            if name in (None, placed.name) and type in (None, placed.type)
        ]

    def object(self, name: str) -> LevelObject:
        """The first object of that name. Raises `ArgumentError` if there is none."""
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
            objects = layer._tile_objects
            if objects and id(placed) in objects.rows:
                objects.set_visible(objects.rows[id(placed)], visible)
                return
        if not isinstance(placed, LevelObject) or object_key(placed) not in self._earlier_objects:
            raise ArgumentError(f"{brief(placed)} is not a tile object of {self.name}")
        for objects, row, current in self._tile_object_rows():
            if object_key(current) == object_key(placed):
                objects.set_visible(row, visible)

    def _tile_object_rows(self) -> list[tuple[TileObjects, int, LevelObject]]:
        by_layer = [layer._tile_objects for layer in self.layers if layer._tile_objects]
        return [(objects, row, placed) for objects in by_layer for row, placed in enumerate(objects.placed)]

    def _describe(self, data: LevelData) -> None:
        self.name = data.name
        self.id = data.id  # LDtk's iid for it; in a Tiled world its path, and otherwise ""
        self.world_position = data.world_position
        self.files = tuple(data.files)  # all that it was read from
        self.grid = data.grid  # the size and layout of its cells
        self.bounds = data.bounds
        self.picture_bounds = data.picture_bounds
        self.background = data.background
        self.properties = data.properties

    def _release_backdrops(self) -> None:
        for tileset in self._backdrops.values():
            tileset.release()

    def _stop_sharing_tileset(self) -> None:
        self._world.remove(self)
        if not self._world:
            self.tileset.release()

    def _row_depth(self, layer: Layer, view: Rect) -> float:
        """What a layer adds to its depth when the level is drawn by row."""
        if layer.backdrop:  # one picture, which stays behind all rows or in front of them all
            in_front = any(not each.backdrop for each in self.layers[: layer.index])
            return layer.index + (view.bottom + _BEYOND_ROWS if in_front else view.y - _BEYOND_ROWS)
        tie_break = (layer.index - len(self.layers)) / _LAYERS_PER_DEPTH
        # A tile layer that is moved up is an upper floor, and stands where it would unmoved.
        moved_down = layer.offset[1] if layer.tilemap else 0
        return tie_break - moved_down

    def _layers_named(self, names: str | Iterable[str | Layer] | None) -> list[Layer]:
        """Layers named one by one are drawn even if hidden; a group's name stands for its visible layers."""
        if names is None:
            return [layer for layer in self.layers if layer.visible]
        if isinstance(names, str) or not isinstance(names, Iterable):
            names = [names]
        chosen = set()
        for name in names:
            if isinstance(name, Layer) and name in self.layers:
                chosen.add(name.index)
                continue
            matches = [layer for layer in self.layers if name in _names(layer) or name in _group_names(layer)]
            if not matches and not self._was_removed(name):
                raise self._no_layer_error(name)
            chosen |= {layer.index for layer in matches if layer.visible or name in _names(layer)}
        return [self.layers[index] for index in sorted(chosen)]

    def _was_removed(self, name: str | Layer) -> bool:
        return any(name is each or name in (*_names(each), *_group_names(each)) for each in self._removed_layers)

    def _no_layer_error(self, name: str | Layer) -> ArgumentError:
        known = (layer.name for layer in self.layers)
        return ArgumentError(f"{self.name} has no layer {brief(name)}; {suggest(name, known)}")

    def _build_layer(self, index: int, data: LayerData) -> Layer:
        settings = {each.name: getattr(data.settings, each.name) for each in fields(LayerSettings)}
        layer = Layer(
            index=index, objects=tuple(data.objects), values=data.values, value_names=data.value_names, **settings
        )
        layer._in_file = data.settings
        if data.cells:
            grid = data.grid or self.grid
            layer.tilemap = Tilemap._of_blocks(self.tileset, data.cells, grid)
            layer.stacked = tuple(Tilemap._of_blocks(self.tileset, [CellBlock(cells)], grid) for cells in data.stacked)
        elif data.picture:
            tileset = self._backdrop_tileset(data.picture)
            one_cell = CellBlock(np.ones((1, 1), np.uint32))
            layer.tilemap = Tilemap._of_blocks(tileset, [one_cell], Grid(data.picture.size))
        elif with_tiles := [each for each in data.drawn or data.objects if each.tile]:
            layer._tile_objects = TileObjects(with_tiles, self.tileset, layer.offset)
        return layer

    def _backdrop_tileset(self, picture: Picture) -> Tileset:
        """A tileset whose one tile is the picture."""
        if picture not in self._backdrops:
            rect = np.array([(0, 0, *picture.size)])
            sheet = TileSheet(picture, numbers=np.array([1]), rects=rect, offsets=rect[:, :2], sizes=rect[:, 2:])
            shared = self.tileset
            tileset = Tileset(
                shared._atlas, TilesetData([sheet]), name=picture.name, smooth=shared._smooth, normals=shared._normals
            )
            self._backdrops[picture] = tileset
        return self._backdrops[picture]


def object_key(placed: LevelObject) -> Hashable:
    """What tells an object from the others through a reload. Editors give each an id, but other tools may not."""
    return placed.id or (placed.name, placed.type, placed.position)


def _names(layer: Layer) -> tuple[str, str]:
    """The layer's own name, and its path through its groups."""
    return layer.name, "/".join((*layer.groups, layer.name))


def _group_names(layer: Layer) -> list[str]:
    """The name and the path of each group around the layer."""
    paths = ["/".join(layer.groups[:stop]) for stop in range(2, len(layer.groups) + 1)]
    return [*layer.groups, *paths]
