"""A room as it is laid out, in cells, and how it becomes a Tiled map with a tileset of its own."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import tiled
from paint import Array
from tiles import SIZE

from . import furniture, machines, plumbing, vistas
from .masonry import depth_in
from .relief import Points, Relief, grown, noise, sag, shifted

_SHEET_COLUMNS = 48
_PARALLAX = {"far": (0.1, 0.1), "middle": (0.28, 0.2), "near": (0.55, 0.3)}


class MapObject(NamedTuple):
    """An object for one of the map's layers, in cells."""

    layer: str
    kind: str
    points: Points
    size: tuple[float, float] = (0, 0)
    properties: Mapping[str, object] = {}


class RoomPlan:
    """A room's solid cells, its objects, and two paintings of its whole size: the wall and the ground."""

    def __init__(self, name: str, columns: int, rows: int, *, vista: str = "", **properties: object) -> None:
        """`vista` names another room whose view this one shares."""
        self.name = name
        self._vista = vista or name
        self.properties = properties
        self.cells = np.zeros((rows, columns), bool)
        self._one_way = np.zeros_like(self.cells)
        self.wall = Relief(columns * SIZE, rows * SIZE)
        self.ground = Relief(columns * SIZE, rows * SIZE)
        self._slopes = np.zeros(self.ground.pixels.shape, bool)
        self._objects: list[MapObject] = []

    @property
    def solid(self) -> Array:
        """For each pixel."""
        return np.asarray(self.cells.repeat(SIZE, 0).repeat(SIZE, 1) | self._slopes)

    def outline(self, ceiling: Mapping[int, int], floor: Mapping[int, int]) -> None:
        """Each gives its row from a column on."""
        for column, row in ceiling.items():
            self.cells[:, column:] = np.arange(len(self.cells))[:, None] < row
        above = self.cells.copy()
        for column, row in floor.items():
            self.cells[:, column:] = above[:, column:] | (np.arange(len(self.cells))[:, None] >= row)

    def block(self, x: int, y: int, width: int, height: int) -> None:
        """Make these cells solid."""
        self.cells[y : y + height, x : x + width] = True

    def slope(self, *corners: tuple[float, float]) -> None:
        """Make a polygon solid."""
        left = round(min(x for x, _ in corners) * SIZE)
        right = round(max(x for x, _ in corners) * SIZE)
        shape = self.ground.polygon([(x * SIZE, y * SIZE) for x, y in corners])
        self._slopes[:, left:right] |= shape[:, left:right]
        self._objects.append(MapObject("Shapes", "slope", corners))

    def ladder(self, x: int, top: int, bottom: int) -> None:
        self.stand(plumbing.ladder((bottom - top) * SIZE), x + 0.5, bottom)
        self._objects.append(MapObject("Shapes", "ladder", [(x, top)], size=(1, bottom - top)))

    def place(
        self, kind: str, *points: tuple[float, float], size: tuple[float, float] = (0, 0), **given: object
    ) -> None:
        """Add an object of that class, for the game to make an entity of. Other keywords are its properties."""
        self._objects.append(MapObject("Things", kind, points, size=size, properties=given))

    def route(self, steps: str) -> None:
        """How the game plays itself. The phases of what moves are set to let it by.

        Each step is "KIND X Y,", or "hold KEYS SECOND,", which is placed on the step before it.
        """
        for step in steps.split(",")[:-1]:
            kind, first, second = step.split()
            if kind == "hold":
                held = {"keys": first, "until": float(second)}
                self._objects.append(MapObject("Route", kind, self._objects[-1].points, properties=held))
            else:
                self._objects.append(MapObject("Route", kind, [(float(first), float(second))]))

    def pool(self, liquid: str, left: int, right: int, top: int, bottom: int, **flood: int) -> None:
        self.place("pool", (left, top + 0.375), size=(right - left, bottom - top - 0.375), liquid=liquid, **flood)

    def valves(self, *places: tuple[float, float]) -> None:
        for place in places:
            self.place("valve", place)

    def light(self, x: float, y: float, color: str, radius: int) -> None:
        self.place("light", (x, y), color=color, radius=radius)

    def lamp(self, x: float, y: float) -> None:
        """A lamp, on a flex from the top of the room."""
        left = round(x * SIZE) - 1
        length = round(y * SIZE) - 8
        self.wall.box(left, 0, 2, length, "k").box(left, 0, 1, length, "s")
        self.place("lamp", (x, y))

    def stand(self, piece: Relief, x: float, y: float) -> None:
        """Against the wall, by the middle of its foot."""
        self.wall.hang(piece, round(x * SIZE - piece.width / 2), round(y * SIZE) - piece.height)

    def hang(self, piece: Relief, x: float, y: float) -> None:
        """On the wall, by the middle of its top."""
        self.stand(piece, x, y + piece.height / SIZE)

    def shelf(self, x: float, y: float, contents: str) -> None:
        """From `x` on: "books", "skull", or a vessel as KIND:LIQUID, with :ORGAN for a jar."""
        items = contents.split()
        self.wall.hang(furniture.shelf(18 * len(items) + 8), round(x * SIZE), round(y * SIZE))
        for number, item in enumerate(items):
            middle = round(x * SIZE) + 13 + 18 * number
            if item == "books":
                furniture.books(self.wall, left=middle - 8, right=middle + 10, floor=round(y * SIZE), seed=middle)
            elif item == "skull":
                self.stand(furniture.skull(), middle / SIZE, y)
            else:
                self.vessel(item, middle / SIZE, y)

    def vessel(self, item: str, x: float, y: float) -> None:
        """`item` is as in `shelf`."""
        kind, liquid, *specimen = item.split(":")
        properties: dict[str, object] = {"shape": kind, "liquid": liquid}
        if specimen:
            properties["specimen"] = int(specimen[0])
        self._objects.append(MapObject("Things", "vessel", [(x, y)], properties=properties))

    def pipe(self, ramp: str, bore: int, *points: tuple[float, float]) -> None:
        left, top = (round(min(side) * SIZE) - 12 for side in zip(*points, strict=True))
        inside = [(round(x * SIZE) - left, round(y * SIZE) - top) for x, y in points]
        self.wall.hang(machines.pipe(inside, ramp, bore), left, top)

    def cable(self, start: tuple[float, float], end: tuple[float, float], depth: float) -> None:
        ends = [(x * SIZE, y * SIZE) for x, y in (start, end)]
        self.wall.line(sag(ends[0], ends[1], depth * SIZE), "k", width=2)
        self.wall.line(sag(ends[0], ends[1], depth * SIZE - 1), "N")

    def window(self, x: float, y: float, width: float, height: float, ramp: str, panes: int) -> None:
        frame, opening = machines.window(round(width * SIZE), round(height * SIZE), ramp, panes)
        rows, columns = np.nonzero(opening.opaque)
        self.wall.pixels[rows + round(y * SIZE), columns + round(x * SIZE)] = 0
        self.wall.hang(frame, round(x * SIZE), round(y * SIZE))

    def breach(self, stones: Array, x: float, y: float, across: float, down: float) -> None:
        """Knock a ragged hole in the wall, a whole stone at a time."""
        wall = self.wall
        far = np.abs((wall.x[:1] / SIZE - x) / across) ** 3 + np.abs((wall.y[:, :1] / SIZE - y) / down) ** 3
        hole = np.isin(stones, stones[far + noise(wall, 30, 24, seed=7) * 0.6 < 1.1])
        wall.darken(grown(hole, 3)).where(grown(hole), "k").where(hole, ".")

    def catwalk(self, x: int, y: int, cells: int, *, hung: bool = True) -> None:
        self._one_way[y, x : x + cells] = True
        self.ground.paste(machines.catwalk(cells), x * SIZE, y * SIZE)
        for column in (x + 0.3, x + cells - 0.3) if hung else ():
            self.hang(machines.chain(y * SIZE - 6), column, 0)

    def shards(self, x: float, y: int, cells: float) -> None:
        self.ground.paste(furniture.shards(round(cells * SIZE)), round(x * SIZE), y * SIZE - 14)
        self.place("shards", (x + 0.2, y - 0.5), size=(cells - 0.4, 0.5))

    def bury(self, piece: Relief, *places: tuple[float, float]) -> None:
        """Paint it into the ground, centred on each place."""
        for x, y in places:
            self.ground.paste(piece, round(x * SIZE - piece.width / 2), round(y * SIZE - piece.height / 2))

    def fringe(self, piece: Relief, x: float, y: float) -> None:
        """In front of the diver and behind the ground, by the middle of its top."""
        corner = round(x * SIZE - piece.width / 2), round(y * SIZE)
        self.ground.paste(piece.paste(self.ground.part(*corner, piece.width, piece.height)), *corner)

    def shade_wall(self) -> None:
        """Paint the ground's shadow on it."""
        solid = self.solid
        wall = self.wall
        near_ground = depth_in(~solid, 5) < 4
        shadow = shifted(solid, 2, 7)
        dithered_shadow = shifted(solid, 3, 12) & ((wall.x + wall.y) % 2 == 0)
        wall.darken(near_ground | shadow | dithered_shadow)

    def save(self, folder: Path) -> None:
        """Write the map and its tileset."""
        self.shade_wall()
        solid = self.solid
        wall = self.wall
        kinds = np.where(self.cells, "", np.where(self._one_way, "one_way", "passable"))
        tiles: dict[tuple[bytes, str], tuple[int, Relief]] = {}
        # Water mirrors what lies behind the ground, which must not be the unlit view.
        wall.where(solid, ".").where(solid & (depth_in(solid, 3 * SIZE + 1) <= 3 * SIZE), "k")
        layers = {"Wall": _cut(wall, np.full(kinds.shape, ""), tiles), "Ground": _cut(self.ground, kinds, tiles)}
        self._save_tileset(folder, tiles)
        self._save_map(folder, layers)

    def _save_map(self, folder: Path, layers: Mapping[str, Array]) -> None:
        rows, columns = self.cells.shape
        root = tiled.new_map(columns, rows, f"{self.name}.tsx", parallaxoriginx=240, parallaxoriginy=rows * SIZE // 2)
        tiled.add_properties(root, self.properties)
        for part, parallax in _PARALLAX.items():
            top = (rows * SIZE - vistas.HEIGHT) // 2
            _add_image_layer(root, part.title(), f"{self._vista}_{part}.png", parallax=parallax, top=top)
            if part == "far" and self._vista == "gallery":
                swimmers = _add_image_layer(root, "Swimmers", "swimmers.png", parallax=(0.18, 0.15), top=66)
                tiled.add_properties(swimmers, {"drift": 7.0})
        for name, cells in layers.items():
            tiled.add_cells(root, name, cells)
        groups = {
            name: tiled.element(root, "objectgroup", name=name, visible=int(name == "Things"))
            for name in ("Things", "Shapes", "Route")
            if any(placed.layer == name for placed in self._objects)
        }
        for group, kind, points, size, settings in self._objects:
            closed = kind == "slope"
            tiled.add_object(root, groups[group], kind, points=points, size=size, properties=settings, closed=closed)
        tiled.save_map(root, folder / f"{self.name}.tmx")

    def _save_tileset(self, folder: Path, tiles: Mapping[tuple[bytes, str], tuple[int, Relief]]) -> None:
        rows = math.ceil(len(tiles) / _SHEET_COLUMNS)
        art = Relief(_SHEET_COLUMNS * SIZE, rows * SIZE)
        root = tiled.element(
            Element("file"), "tileset", version="1.10", name=self.name, tilewidth=SIZE, tileheight=SIZE,
            tilecount=rows * _SHEET_COLUMNS, columns=_SHEET_COLUMNS,
        )  # fmt: skip
        tiled.element(root, "image", source=f"{self.name}.png", width=art.width, height=art.height)
        for (_, kind), (index, tile) in tiles.items():
            art.paste(tile, index % _SHEET_COLUMNS * SIZE, index // _SHEET_COLUMNS * SIZE)
            if kind:
                tiled.element(root, "tile", id=index, type=kind)
        art.save_with_normals(folder / f"{self.name}.png")
        tiled.save(root, folder / f"{self.name}.tsx")


def _add_image_layer(root: Element, name: str, file: str, *, parallax: tuple[float, float], top: int) -> Element:
    across, down = parallax
    layer = tiled.element(root, "imagelayer", name=name, parallaxx=across, parallaxy=down, repeatx=1, offsety=top)
    tiled.element(layer, "image", source=file)
    return layer


def _cut(art: Relief, kinds: Array, tiles: dict[tuple[bytes, str], tuple[int, Relief]]) -> Array:
    """The cells of a layer. Tiles that are new go into `tiles`."""
    cells = np.zeros(kinds.shape, int)
    for y, x in np.ndindex(kinds.shape):
        tile = art.part(x * SIZE, y * SIZE, SIZE, SIZE)
        if tile.opaque.any():
            key = tile.pixels.tobytes(), str(kinds[y, x])
            index, _ = tiles.setdefault(key, (len(tiles), tile))
            cells[y, x] = index + 1
    return cells
