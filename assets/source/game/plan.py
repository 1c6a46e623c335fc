"""A room as it is laid out, in cells, and how it becomes a Tiled map with a tileset of its own."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import tiled
from paint import Grid
from tiles import SIZE

from . import furniture, machines, vistas
from .masonry import depth_in
from .relief import Points, Relief, grown, mottle, sag, shifted

_SHEET_COLUMNS = 48
_PARALLAX = {"far": (0.1, 0.1), "middle": (0.28, 0.2), "near": (0.55, 0.3)}


class Plan:
    def __init__(self, name: str, columns: int, rows: int, **properties: object) -> None:
        self.name, self.properties = name, properties
        self.cells = np.zeros((rows, columns), bool)
        self._one_way = np.zeros_like(self.cells)
        self.wall, self.ground = Relief(columns * SIZE, rows * SIZE), Relief(columns * SIZE, rows * SIZE)
        self._objects: list[tuple[str, str, Points, tuple[float, float], Mapping[str, object]]] = []

    @property
    def solid(self) -> Grid:
        """For each pixel."""
        return self.cells.repeat(SIZE, 0).repeat(SIZE, 1)

    def outline(self, ceiling: Mapping[int, int], floor: Mapping[int, int]) -> None:
        """Each gives its row from a column on."""
        for column, row in ceiling.items():
            self.cells[:, column:] = np.arange(len(self.cells))[:, None] < row
        above = self.cells.copy()
        for column, row in floor.items():
            self.cells[:, column:] = above[:, column:] | (np.arange(len(self.cells))[:, None] >= row)

    def block(self, x: int, y: int, width: int, height: int) -> None:
        self.cells[y : y + height, x : x + width] = True

    def thing(
        self, kind: str, *points: tuple[float, float], size: tuple[float, float] = (0, 0), **given: object
    ) -> None:
        self._objects.append(("Things", kind, points, size, given))

    def route(self, steps: str) -> None:
        """How the game plays itself: "KIND X Y," for each step. The phases of what moves are set to let it by."""
        for step in steps.split(",")[:-1]:
            kind, x, y = step.split()
            self._objects.append(("Route", kind, [(float(x), float(y))], (0, 0), {}))

    def pool(self, liquid: str, left: int, right: int, top: int, bottom: int, **flood: int) -> None:
        self.thing("pool", (left, top + 0.375), size=(right - left, bottom - top - 0.375), liquid=liquid, **flood)

    def valves(self, *places: tuple[float, float]) -> None:
        for place in places:
            self.thing("valve", place)

    def light(self, x: float, y: float, color: str, radius: int) -> None:
        self.thing("light", (x, y), color=color, radius=radius)

    def lamp(self, x: float, y: float) -> None:
        self.wall.box(round(x * SIZE) - 1, 0, 2, round(y * SIZE) - 8, "k").box(
            round(x * SIZE) - 1, 0, 1, round(y * SIZE) - 8, "s"
        )
        self.thing("lamp", (x, y))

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
                furniture.books(self.wall, middle - 8, middle + 10, round(y * SIZE), middle)
            elif item == "skull":
                self.stand(furniture.skull(), middle / SIZE, y)
            else:
                self.vessel(item, middle / SIZE, y)

    def vessel(self, item: str, x: float, y: float) -> None:
        kind, liquid, *specimen = item.split(":")
        settings = {"shape": kind, "liquid": liquid} | ({"specimen": int(specimen[0])} if specimen else {})
        self._objects.append(("Things", "vessel", [(x, y)], (0, 0), settings))

    def pipe(self, ramp: str, bore: int, *points: tuple[float, float]) -> None:
        left, top = (round(min(side) * SIZE) - 12 for side in zip(*points, strict=True))
        inside = [(round(x * SIZE) - left, round(y * SIZE) - top) for x, y in points]
        self.wall.hang(machines.pipe(inside, ramp, bore), left, top)

    def cable(self, start: tuple[float, float], end: tuple[float, float], depth: float) -> None:
        ends = [(x * SIZE, y * SIZE) for x, y in (start, end)]
        self.wall.line(sag(ends[0], ends[1], depth * SIZE), "k", 2).line(sag(ends[0], ends[1], depth * SIZE - 1), "N")

    def window(self, x: float, y: float, width: float, height: float, ramp: str, panes: int) -> None:
        frame, opening = machines.window(round(width * SIZE), round(height * SIZE), ramp, panes)
        rows, columns = np.nonzero(opening.opaque)
        self.wall.pixels[rows + round(y * SIZE), columns + round(x * SIZE)] = 0
        self.wall.hang(frame, round(x * SIZE), round(y * SIZE))

    def breach(self, stones: Grid, x: float, y: float, across: float, down: float) -> None:
        """Knock a ragged hole in the wall, a whole stone at a time."""
        wall = self.wall
        far = np.abs((wall.x / SIZE - x) / across) ** 3 + np.abs((wall.y / SIZE - y) / down) ** 3
        hole = np.isin(stones, stones[far + mottle(wall, 30, 24, 7) * 0.6 < 1.1])
        wall.darken(grown(hole, 3)).where(grown(hole), "k").where(hole, ".")

    def catwalk(self, x: int, y: int, cells: int, *, hung: bool = True) -> None:
        self._one_way[y, x : x + cells] = True
        self.ground.paste(machines.catwalk(cells), x * SIZE, y * SIZE)
        for column in (x + 0.3, x + cells - 0.3) if hung else ():
            self.hang(machines.chain(y * SIZE - 6), column, 0)

    def shards(self, x: float, y: int, cells: float) -> None:
        self.ground.paste(furniture.shards(round(cells * SIZE)), round(x * SIZE), y * SIZE - 14)
        self.thing("shards", (x + 0.2, y - 0.5), size=(cells - 0.4, 0.5))

    def bury(self, piece: Relief, *places: tuple[float, float]) -> None:
        for x, y in places:
            self.ground.paste(piece, round(x * SIZE - piece.width / 2), round(y * SIZE - piece.height / 2))

    def fringe(self, piece: Relief, x: float, y: float) -> None:
        """In front of the diver and behind the ground, by the middle of its top."""
        corner = round(x * SIZE - piece.width / 2), round(y * SIZE)
        self.ground.paste(piece.paste(self.ground.part(*corner, piece.width, piece.height)), *corner)

    def save(self, folder: Path) -> None:
        solid, wall = self.solid, self.wall
        wall.darken(
            (depth_in(~solid, 5) < 4) | shifted(solid, 2, 7) | (shifted(solid, 3, 12) & ((wall.x + wall.y) % 2 == 0))
        )
        kinds = np.where(self.cells, "", np.where(self._one_way, "one_way", "passable"))
        tiles: dict[tuple[bytes, str], tuple[int, Relief]] = {}
        layers = {
            "Wall": _cut(wall.where(solid, "."), np.full(kinds.shape, ""), tiles),
            "Ground": _cut(self.ground, kinds, tiles),
        }
        self._save_tileset(folder, tiles)

        rows, columns = self.cells.shape
        root = tiled.new_map(columns, rows, f"{self.name}.tsx", parallaxoriginx=240, parallaxoriginy=rows * SIZE // 2)
        tiled.add_properties(root, self.properties)
        for part, (across, down) in _PARALLAX.items():
            top = (rows * SIZE - vistas.HEIGHT) // 2
            self._picture(root, part.title(), f"{self.name}_{part}.png", across, down, offsety=top)
            if part == "far" and self.name == "gallery":
                tiled.add_properties(
                    self._picture(root, "Swimmers", "swimmers.png", 0.18, 0.15, offsety=66), {"drift": 7.0}
                )
        for name, cells in layers.items():
            tiled.add_cells(root, name, cells)
        groups = {
            name: tiled.element(root, "objectgroup", name=name, visible=int(name == "Things"))
            for name in ("Things", "Route")
        }
        for group, kind, points, size, settings in self._objects:
            tiled.add_object(root, groups[group], kind, points, size, settings)
        tiled.save_map(root, folder / f"{self.name}.tmx")

    def _picture(self, root: Element, name: str, file: str, across: float, down: float, **more: object) -> Element:
        layer = tiled.element(root, "imagelayer", name=name, parallaxx=across, parallaxy=down, repeatx=1, **more)
        tiled.element(layer, "image", source=file)
        return layer

    def _save_tileset(self, folder: Path, tiles: Mapping[tuple[bytes, str], tuple[int, Relief]]) -> None:
        rows = -(-len(tiles) // _SHEET_COLUMNS)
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


def _cut(art: Relief, kinds: Grid, tiles: dict[tuple[bytes, str], tuple[int, Relief]]) -> Grid:
    """The cells of a layer. Tiles that are new go into `tiles`."""
    cells = np.zeros(kinds.shape, int)
    for y, x in np.ndindex(kinds.shape):
        tile = art.part(x * SIZE, y * SIZE, SIZE, SIZE)
        if tile.opaque.any():
            cells[y, x] = tiles.setdefault((tile.pixels.tobytes(), str(kinds[y, x])), (len(tiles), tile))[0] + 1
    return cells
