"""Which of a terrain's tiles are open, one-way, ladders or shaped, as a game names them and as numbers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tileset
from renderer.play.outlines.outline import Outline, Outlines

Shapes: TypeAlias = str | Mapping[Any, Any] | None
Ladders: TypeAlias = Iterable[int | str] | bool
Find: TypeAlias = Callable[[str], list[int]]  # gives the tiles of a class


@dataclass(frozen=True, slots=True)
class Rules:
    """As the game gave them, so that classes can be looked up again after a reload."""

    one_way: Sequence[int | str]
    passable: Sequence[int | str]
    ladders: Sequence[int | str] | bool
    shapes: Shapes

    @classmethod
    def of_classes(cls, passable: Iterable[str], ladders: Ladders, shapes: Shapes) -> "Rules":
        names = [passable] if isinstance(passable, str) else [str(name) for name in passable]
        return cls(["one_way"], ["passable", *names], checked_ladders(ladders), shapes)

    def outlines(self, cell_size: tuple[float, ...], find: Find, tileset: Tileset | None) -> Outlines:
        ladders = set() if isinstance(self.ladders, bool) else _numbers(self.ladders, find)
        return Outlines(
            cell_size,
            passable={0, *_numbers(self.passable, find)},
            one_way=_numbers(self.one_way, find),
            ladders=None if self.ladders is True else ladders,
            shaped=self._shaped(cell_size, find, tileset),
        )

    def _shaped(
        self, cell_size: tuple[float, ...], find: Find, tileset: Tileset | None
    ) -> Callable[[int, bool], Outline | None] | None:
        if self.shapes is None:
            return None
        from renderer.play.outlines.tiles import TileShapes, given_area

        if isinstance(self.shapes, Mapping):
            areas = {}
            for key, outline in self.shapes.items():
                tiles = _numbers([key if isinstance(key, str) else checks.integer("a key of shapes", key, 1)], find)
                areas.update(dict.fromkeys(tiles, given_area(key, outline)))
            return TileShapes(areas, cell_size, tileset)
        if not isinstance(self.shapes, str) or self.shapes not in ("editor", "alpha"):
            hint = f"; {suggest(self.shapes, ('editor', 'alpha'))}" if isinstance(self.shapes, str) else ""
            raise ArgumentError(f'shapes must be "editor", "alpha" or outlines by tile, not {brief(self.shapes)}{hint}')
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
    if isinstance(ladders, bool):
        return ladders
    listed = ladders if isinstance(ladders, Iterable) and not isinstance(ladders, str) else [ladders]
    return [each if isinstance(each, str) else checks.integer("ladders", each, 1) for each in listed]


def values_called(layer: Layer, name: str) -> list[int]:
    """An IntGrid's values have names, which act as classes."""
    return [value for value, called in layer.value_names.items() if called.lower() == name.lower()]


def without_classes(name: str) -> list[int]:
    raise ArgumentError(f"an array's tiles have no classes, so give a number in place of {brief(name)}")


def _numbers(tiles: Iterable[int | str], find: Find) -> set[int]:
    return {number for each in tiles for number in (find(each) if isinstance(each, str) else [each])}
