"""Which of a terrain's tiles are open, one-way, ladders or shaped, as a game names them and as numbers."""

import difflib
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tileset import Tileset
from renderer.play.outlines.outline import Outlines

if TYPE_CHECKING:
    from renderer.play.outlines.tiles import TileShapes

Shapes: TypeAlias = str | Mapping[Any, Any] | None
Tiles: TypeAlias = Iterable[int | str]  # by number or by class
Ladders: TypeAlias = Tiles | bool
Find: TypeAlias = Callable[[str], list[int]]  # gives the tiles of a class

_SOURCES = "editor", "alpha"


@dataclass(frozen=True, slots=True)
class Rules:
    """As the game gave them, so that classes can be looked up again after a reload."""

    one_way: Sequence[int | str]
    passable: Sequence[int | str]
    ladders: Sequence[int | str] | bool
    shapes: Shapes

    def __post_init__(self) -> None:
        shapes = self.shapes
        if not (shapes is None or isinstance(shapes, Mapping) or (isinstance(shapes, str) and shapes in _SOURCES)):
            hint = f"; {suggest(shapes, _SOURCES)}" if isinstance(shapes, str) else ""
            raise ArgumentError(f'shapes must be "editor", "alpha" or outlines by tile, not {brief(shapes)}{hint}')

    @classmethod
    def of_classes(cls, one_way: Tiles, passable: Tiles, ladders: Ladders, shapes: Shapes) -> "Rules":
        return cls(
            ["one_way", *_numbers_and_classes("one_way", one_way)],
            ["passable", *_numbers_and_classes("passable", passable)],
            checked_ladders(ladders),
            shapes,
        )

    def warn_of_misspelt_classes(self, classes: Iterable[str]) -> None:
        """A class that is merely absent is no mistake, since one game's levels need not all have ladders."""
        ladders = () if isinstance(self.ladders, bool) else self.ladders
        shaped = self.shapes if isinstance(self.shapes, Mapping) else ()
        named = {each.lower() for each in (*self.one_way[1:], *ladders, *shaped) if isinstance(each, str)}
        present = {each.lower() for each in classes}
        for name in sorted(named - present):
            if alike := difflib.get_close_matches(name, present - named, 1, cutoff=0.85):
                warnings.warn(f"nothing has the class {brief(name)}; the closest is {alike[0]!r}", stacklevel=3)

    def outlines(self, cell_size: tuple[float, ...], find: Find, tileset: Tileset | None) -> Outlines:
        ladders = set() if isinstance(self.ladders, bool) else _numbers(self.ladders, find)
        shaped = self._shaped(cell_size, find, tileset)
        return Outlines(
            cell_size,
            passable={0, *_numbers(self.passable, find)},
            one_way=_numbers(self.one_way, find),
            ladders=None if self.ladders is True else ladders,
            shaped=shaped,
            most_margin=shaped.most_margin if shaped else 0,
        )

    def _shaped(self, cell_size: tuple[float, ...], find: Find, tileset: Tileset | None) -> "TileShapes | None":
        if self.shapes is None:
            return None
        from renderer.play.outlines.tiles import TileShapes, given_area

        if isinstance(self.shapes, Mapping):
            areas = {}
            for key, outline in self.shapes.items():
                tiles = _numbers([key if isinstance(key, str) else checks.integer("a key of shapes", key, 1)], find)
                areas.update(dict.fromkeys(tiles, given_area(key, outline)))
            return TileShapes(areas, cell_size, tileset)
        if tileset is None:
            raise ArgumentError(
                f"shapes={self.shapes!r} needs tiles from a tileset. For an array or an IntGrid, give each number's"
                " outline, as in shapes={2: [(0, 16), (16, 0), (16, 16)]}, or use from_tilemap on the IntGrid's tiles"
            )
        return TileShapes(self.shapes, cell_size, tileset)


def checked_tiles(name: str, tiles: Iterable[int]) -> list[int]:
    listed = tiles if isinstance(tiles, Iterable) else [tiles]
    return [checks.integer(name, tile) for tile in listed]


def checked_ladders(ladders: Ladders) -> list[int | str] | bool:
    return ladders if isinstance(ladders, bool) else _numbers_and_classes("ladders", ladders, lowest=1)


def values_called(layer: Layer, name: str) -> list[int]:
    """An IntGrid's values have names, which act as classes."""
    return [value for value, called in layer.value_names.items() if called.lower() == name.lower()]


def without_classes(name: str) -> list[int]:
    raise ArgumentError(f"an array's tiles have no classes, so give a number in place of {brief(name)}")


def _numbers_and_classes(name: str, tiles: Tiles, lowest: int = 0) -> list[int | str]:
    listed = tiles if isinstance(tiles, Iterable) and not isinstance(tiles, str) else [tiles]
    return [each if isinstance(each, str) else checks.integer(name, each, lowest) for each in listed]


def _numbers(tiles: Iterable[int | str], find: Find) -> set[int]:
    return {number for each in tiles for number in (find(each) if isinstance(each, str) else [each])}
