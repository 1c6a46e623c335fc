"""Tilemaps and levels."""

from collections.abc import Iterable

import numpy as np

from renderer import checks
from renderer.checks import Point
from renderer.color import Color
from renderer.drawing.calls.base import Calls, Pair
from renderer.drawing.level import Layer, Level
from renderer.drawing.tilemap import Tilemap


class LevelCalls(Calls):
    __slots__ = ()

    def tilemap(
        self,
        tilemap: Tilemap,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        parallax: Pair = 1,
        repeat: bool | tuple[bool, bool] = False,
        scale: float = 1,
        by_row: bool = False,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """Draw a tilemap, with its cells as they are when the frame ends.

        `parallax` is how fast it scrolls: 1 with the world, 0 not at all. `repeat` tiles it without end.
        With `by_row`, each row is drawn at `depth` plus the y on which it stands.
        """
        place = complex(*checks.point("position", position)) + self._lag(parallax, (0, 0))
        self._emit.tilemap(tilemap, place, depth, tint, blend, repeat, scale, by_row)

    def level(
        self,
        level: Level,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        layers: str | Iterable[str | Layer] | None = None,
        parallax: bool = True,
        by_row: bool = False,
    ) -> None:
        """Draw a level's visible layers, or those named, each at `depth` plus its index.

        With `parallax=False` every layer lies where the editor exports it. With `by_row`, rows and objects are
        drawn at `depth` plus the y on which they stand, in place of their layer's index.
        """
        Level._check(level, self._emit.open_device())
        corner, moves = checks.point("position", position), parallax and self._parallax
        for layer in level._selected(layers):
            lag = self._lag(layer.parallax, np.add(layer.parallax_origin, corner)) if moves else 0
            own_depth = self._emit.depth(depth) + (
                level._row_depth(layer, self._emit.space.projection.view) if by_row else layer.index
            )
            scale = layer.parallax_scale if moves else 1
            layer._draw(self._emit, complex(*corner) + lag, own_depth, scale, by_row and not layer.backdrop)

    def _lag(self, parallax: Pair, origin: Point) -> complex:
        """How far a layer that scrolls more slowly than the world has been carried along by the camera."""
        across, down = checks.pair("parallax", parallax)
        if not self._parallax:
            return 0
        x, y = self._emit.space.projection.center
        return complex((1 - across) * (x - origin[0]), (1 - down) * (y - origin[1]))
